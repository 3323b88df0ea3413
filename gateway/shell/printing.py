"""What a command prints, where that follows from its own text."""

import base64
import re
from collections.abc import Mapping

from gateway.shell.options import arguments_of
from gateway.shell.syntax import Command, Word, joined

_ESCAPE = re.compile(r"\\(?:x([0-9a-fA-F]{1,2})|u([0-9a-fA-F]{4})|U0000([0-9a-fA-F]{4})|(0?[0-7]{1,3})|(.))", re.DOTALL)
_NAMED = {"n": "\n", "t": "\t", "r": "\r", "\\": "\\", "'": "'", '"': '"'}
_ECHO_FLAGS = re.compile(r"-[neE]+")
_CONVERSION = re.compile(r"%[sbqd]")
_MAX_FORMATTED = 100_000


def unescape(text: str) -> str:
    """Reads backslash escapes as `$'...'`, `printf` and most languages do."""

    def character(match: re.Match[str]) -> str:
        if match[5]:
            return _NAMED.get(match[5], match[0])
        return chr(int(match[4], 8) if match[4] else int(match[1] or match[2] or match[3], 16))

    return _ESCAPE.sub(character, text)


def printed_words(command: Command) -> list[Word]:
    """The text arguments of `echo` or `printf`."""
    if command.name not in ("echo", "printf"):
        return []
    first = 1
    while first < len(command.words) and (_ECHO_FLAGS.fullmatch(command.words[first]) or command.words[first] == "--"):
        first += 1
    return command.words[first:]


def output_of(command: Command, files: Mapping[str, Word]) -> Word | None:
    """`files` holds the text of the files that the script has written so far."""
    match command.name, command.words[1:]:
        case "echo", given:
            text = joined(printed_words(command))
            return text.rewritten(unescape(text)) if "\\" in text and given[0] in ("-e", "-ne", "-en") else text
        case "printf", _:
            return _formatted(printed_words(command))
        case ("cat", [] | ["-"]) | ("tee", _):
            return command.stdin
        case "cat", [path]:
            return files.get(command.path(path.removeprefix("./")))
        case "base64", _ if command.stdin and arguments_of(command).has("-d", "-D", "--decode"):
            return _decoded(command.stdin)
        case ("pwd", _) | ("git", ["rev-parse", "--show-toplevel"]):
            return Word(command.cwd)
        case "mktemp", _:
            return Word("/tmp/new")
        case ("which", [program]) | ("command", ["-v", program]):
            return Word(program)
    return command.inner[0].output if len(command.inner) == 1 else None


def _formatted(words: list[Word]) -> Word | None:
    if not words or len(words[0]) * len(words) > _MAX_FORMATTED:
        return None
    template, values = unescape(words[0]), words[:0:-1]
    pieces = [_CONVERSION.sub(lambda _: values.pop() if values else "", template)]
    while values and _CONVERSION.search(template):
        pieces.append(_CONVERSION.sub(lambda _: values.pop() if values else "", template))
    return joined(words).rewritten("".join(pieces).replace("\0", "\n").rstrip("\n"))


def _decoded(encoded: Word) -> Word | None:
    try:
        return encoded.rewritten(base64.b64decode(encoded).decode().rstrip("\n"))
    except ValueError:
        return None
