"""The variables of a `.env` file. Loaders disagree on comments and escapes, so each reading of a value is given."""

import re
from collections.abc import Iterator

from redactors.lazy import regex

_ASSIGNMENT = regex(
    r"""(?:^|(?<=\r))[^\S\r\n]*+(?:\#[ \t]*+)?(?:(?i:export|set)[ \t]++|\$env:)?
    (?P<name>[\w.-]++)[^\S\r\n]*+[=:][^\S\r\n]*+
    (?:"(?P<double>(?:[^"\\]|\\.){0,8192}+)"|'(?P<single>[^']{0,8192}+)'|[“‘`](?P<other>[^\r\n”’`]*+)[”’`]|(?P<bare>[^\r\n]*+))""",
    re.MULTILINE | re.VERBOSE | re.DOTALL,
)
_COMMENT = regex(r"\s#")


def variables_in(text: str) -> Iterator[tuple[str, str]]:
    """Also those that are commented out: an old password often still works."""
    for match in _ASSIGNMENT.finditer(text.removeprefix("\ufeff")):
        value = match[match.lastgroup or 0]
        readings = [value]
        if match.lastgroup == "double":
            readings.append(re.sub(r"""\\(["\\$`])""", r"\1", value.replace("\\n", "\n")))
        elif match.lastgroup == "bare":
            value = _COMMENT.split(value, 1)[0].strip()
            readings = [value, value.partition("#")[0].strip("\"'")]
        yield from ((match["name"], reading) for reading in dict.fromkeys(readings) if reading)
