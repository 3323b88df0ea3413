"""Personal data: where it is in a text, and of which kind."""

import re

from redactors.spans import Category, Span

_EMAIL = re.compile(r"(?<![\w.+-])(?!git@)[\w.+-]{1,64}@[\w-]{1,63}(?:\.[a-zA-Z][\w-]{1,62}){1,6}")
_HOME = re.compile(r"/(?:home|Users)/(?!runner\b)[\w.-]{1,64}")


class PersonalFinder:
    """Finds personal data in the texts of one agent session."""

    def find(
        self,
        text: str,
        *,
        key: str | None = None,
        shell: bool = False,
        entities: tuple[str, ...] | None = None,
        spacy_model: str | None = None,
    ) -> list[Span]:
        spans = []
        if entities is None or "email" in entities:
            spans += [Span(*match.span(), "email", Category.PERSONAL) for match in _EMAIL.finditer(text)]
        if entities is None or "user" in entities:
            spans += [Span(*match.span(), "user", Category.PATH, "~") for match in _HOME.finditer(text)]
        return spans
