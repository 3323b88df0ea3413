from redactors.personal import PersonalFinder


def shown(text, finder=None, **options):
    """The text with `<kind>` in place of each value found."""
    for span in reversed((finder or PersonalFinder()).find(text, **options)):
        text = text[: span.start] + (span.replacement or f"<{span.kind}>") + text[span.end :]
    return text
