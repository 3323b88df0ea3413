"""Private keys: whole, indented, escaped, on one line, or with either end cut off."""

import re
from collections.abc import Iterator

from redactors.lazy import regex
from redactors.secrets.randomness import is_random
from redactors.secrets.rules import LINE_PREFIX, after
from redactors.spans import Category, Span

_TITLE = r"(?:[A-Z0-9]+ ){0,3}(?:(?:PRIVATE|SECRET) KEY(?: BLOCK)?|OpenVPN (?:Static key V1|tls-crypt[\w -]{0,16}))"
# Between two lines of a key: line breaks however escaped, the quotes of string literals, and line prefixes.
_GAP = regex(
    rf"""(?: (?:\n|\\{{1,8}}n|&\#(?:10|xA);|<br\ ?/?>|%0A){LINE_PREFIX}
    | \\{{1,8}}[rt] | \x1b\[[\d;]*[mK] | \+(?=\s|") | [\s"'`,\\.#*>;|] | //\  | b(?=["']) )*+""",
    re.VERBOSE,
)
_HEADER = regex(r"(?:Proc-Type|DEK-Info|Version|Comment|Hash|Charset): (?:[^\n\\]{0,100}(?=[\n\\])|\S+)")
_LINE = regex(r"(?:[A-Za-z0-9+/=]++|\\{1,8}/|\\u00(?:2[bBfF]|3[dD])|%(?:2[BF]|3D))++")
_ELISION = regex(r"(?:[\[<(][^\n]{0,60}[\]>)]|…)")
_FULL_LINE = 16


def _body(text: str, at: int) -> Iterator[Span]:
    """From the first line of base64 after `at` to the last."""
    start, end = -1, 0
    while gap := _GAP.match(text, at):
        at = gap.end()
        if skipped := (_ELISION if end else _HEADER).match(text, at):
            at = skipped.end()
            continue
        line = _LINE.match(text, at)
        if not line:
            break
        closing = _GAP.match(text, line.end())
        is_last = closing and text.startswith(("--", "="), closing.end()) and (end or len(line[0]) > 7)
        is_cut = end and line.end() == len(text) and not line[0][1:].islower()
        if not (is_last or is_cut or (end and line[0].endswith("=")) or _is_key_material(line[0])):
            break
        start, end, at = start if end else at, line.end(), line.end()
    if end and len(set(text[start : start + 200])) > 6:
        yield Span(start, end, "private_key", Category.SECRET)


def _is_key_material(line: str) -> bool:
    return len(line) >= 40 or (len(line) >= _FULL_LINE and (is_random(line) or "AAAA" in line))


@after(rf"BEGIN {_TITLE} ?-----?", r"Private-Lines: \d+\b", r"Private-MAC: ")
def from_the_top(text: str, at: int) -> Iterator[Span]:
    return _body(text, at)


_RUN = regex(r"[A-Za-z0-9+/=]{40,}")
_LONGEST_KEY = 16_384


@after(rf"---- ?END {_TITLE}")
def from_the_bottom(text: str, at: int) -> Iterator[Span]:
    """The body that leads up to a closing line, when the opening one was cut off."""
    closing = text.rindex("--", 0, text.rindex("END ", 0, at))
    closing = len(text[max(0, closing - 8) : closing].rstrip("-")) + max(0, closing - 8)
    floor = max(0, closing - _LONGEST_KEY)
    at = max(floor, text.rfind("----", floor, closing))
    while run := _RUN.search(text, at, closing):
        start = run.start() + (text[run.start()] == "n" and text[run.start() - 1] == "\\")
        body = next(_body(text, start), None)
        at = max(run.end(), body.end if body else 0)
        if body and closing - body.end < 80:
            yield body


# How the base64 of a PKCS #1, PKCS #8, SEC 1 or OpenSSH key begins, for one that has lost its armour.
_OPENING = (
    r"MII[A-Za-z0-9+/]{2}[AQgw]IBA(?:A[KJ]|DAN)|MIG[A-Za-z0-9+/]AgE[AB][BM]|M[CH][4cQ]CAQ[AE]|b3BlbnNzaC1rZXktdjE"
)
_BARE_KEY = regex(_OPENING)


@after(_OPENING)
def without_armour(text: str, at: int) -> Iterator[Span]:
    if opening := _BARE_KEY.search(text, max(0, at - 20), at):
        yield from _body(text, opening.start())


_DUMPED = regex(r"\s{1,40}+((?:[0-9a-f]{2}:\s{0,40}+(?=[0-9a-f]{2}\b))++[0-9a-f]{2})")


@after(r"\n *(?:priv|private-key|privateExponent|prime[12]|exponent[12]|coefficient):\r?\n")
def dumped_number(text: str, at: int) -> Iterator[Span]:
    """As `openssl pkey -text` prints a key."""
    if number := _DUMPED.match(text, at - 1):
        yield Span(*number.span(1), "private_key", Category.SECRET)


@after(r"(?:accounts\"?: ?\[\s*|Wallet\(|ToAccount\(|from_key\()[\"']0x[0-9a-fA-F]{64}")
def wallet_key(text: str, at: int) -> Iterator[Span]:
    yield Span(at - 66, at, "private_key", Category.SECRET)
