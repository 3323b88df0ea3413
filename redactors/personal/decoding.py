"""Reads text as a person would, through escapes and full-width forms, and maps offsets back."""

import html
import json
import re
from array import array
from bisect import bisect_right
from dataclasses import dataclass
from io import StringIO
from urllib.parse import unquote

from redactors.personal.patterns import regex

# JSON inside JSON inside a URL is the deepest that real traffic goes.
_MOST_LAYERS = 3

_NARROW = {code + 0xFEE0: code for code in range(0x21, 0x7F)}
_NARROW |= dict.fromkeys(map(ord, "\u3000\u00a0\u2009\u202f\r"), ord(" "))
_NARROW |= dict.fromkeys(map(ord, "‐‑‒–−"), ord("-"))
_WIDE = regex(f"[{''.join(map(chr, _NARROW))}]+")
# Japanese keyboards give the long-vowel mark for a hyphen.
_VOWEL_MARK_AS_HYPHEN = regex(r"[ーｰ―](?<=\d.)(?=\d)")

_INVISIBLE = "\u00ad\u200b-\u200f\u2060\ufeff"
_MAY_ESCAPE = regex(rf"[\\%&\x1b{_INVISIBLE}]")
_HEX = "[0-9a-fA-F]"
_ESCAPE = regex(
    rf"""
          (?P<path>(?:(?<=\b[A-Za-z]:)\\(?![\\"nt])|\\(?=[Uu]sers\\[^\\]|home\\[^\\]))(?:[\w.$ -]{{1,80}}+\\(?![\\"]))*+)
    | (?P<hidden>(?:\x1b|\\u001[bB]|\\033|\\x1b)\[[\d;]{{0,24}}[mK]|[{_INVISIBLE}])
    | (?P<json>\\u[dD][89abAB]{_HEX}{{2}}\\u[dD][c-fC-F]{_HEX}{{2}}|\\u{_HEX}{{4}}|\\[nrt"/\\])
    | (?P<percent>(?i:%[2-7]{_HEX}|%0[9AD]|%[CD]{_HEX}%[89AB]{_HEX}|%E{_HEX}(?:%[89AB]{_HEX}){{2}}))
    | (?P<html>&(?:\#[0-9]{{2,5}}|\#x{_HEX}{{2,4}}|quot|apos|lt|gt|amp|nbsp|commat|[A-Za-z](?:uml|acute|grave|tilde));)
    """,
    re.VERBOSE,
)


@dataclass(frozen=True)
class Decoded:
    """`text`, and for each layer removed, where each stretch begins in that layer's result and in its source."""

    text: str
    layers: tuple[tuple["array[int]", "array[int]"], ...]

    def source_span(self, start: int, end: int) -> tuple[int, int]:
        for results, sources in reversed(self.layers):
            first, last = bisect_right(results, start) - 1, bisect_right(results, end - 1) - 1
            start = sources[first] + start - results[first]
            # Odd stretches are escapes: one character that stands for the whole of its source.
            end = sources[last + 1] if last % 2 else sources[last] + end - results[last]
        return start, end


def decode(text: str) -> Decoded:
    text = _narrow(text)
    layers = []
    for _ in range(_MOST_LAYERS):
        if not _MAY_ESCAPE.search(text):
            break
        plain, results, sources = _unescape(text)
        if len(results) == 1:
            break
        text = _narrow(plain)
        layers.append((results, sources))
    return Decoded(text, tuple(layers))


def _narrow(text: str) -> str:
    """Replaces characters one for one, so offsets do not move."""
    if text.isascii():
        return text.replace("\r", " ")
    return _VOWEL_MARK_AS_HYPHEN.sub("-", _WIDE.sub(lambda run: run[0].translate(_NARROW), text))


def _unescape(text: str) -> tuple[str, "array[int]", "array[int]"]:
    plain = StringIO(newline="")
    results, sources = array("I", [0]), array("I", [0])
    position = 0
    while sign := _MAY_ESCAPE.search(text, position):
        escape = _ESCAPE.match(text, sign.start())
        position = (escape or sign).end()
        # In a Windows path, the `\n` of `C:\Users\nora` is not a line break.
        if escape and escape.lastgroup != "path":
            start = results[-1] + plain.write(text[sources[-1] : escape.start()])
            results.extend((start, start + plain.write(_character(escape))))
            sources.extend(escape.span())
    plain.write(text[sources[-1] :])
    return plain.getvalue(), results, sources


def _character(escape: re.Match[str]) -> str:
    match escape.lastgroup:
        case "json":
            return str(json.loads(f'"{escape[0]}"'))
        case "percent":
            return unquote(escape[0])[:1]
        case "html":
            return html.unescape(escape[0])[:1]
    return ""
