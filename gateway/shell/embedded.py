"""The shell commands inside a program in another language. A string that is only printed is not one."""

import re
from collections.abc import Iterator
from itertools import islice

from gateway.shell.limits import MAX_WORDS, Allowance
from gateway.shell.printing import unescape
from gateway.shell.syntax import INPUT, MAX_PATH, Word

# An unclosed quote takes the rest of its line, so that no text is read twice.
_STRING = r"""(?:'''(?s:.*?)(?:'''|\Z)|\"\"\"(?s:.*?)(?:\"\"\"|\Z)
    |'(?:[^'\\\n]|\\(?s:.))*+'?|"(?:[^"\\\n]|\\(?s:.))*+"?|`(?:[^`\\]|\\(?s:.))*+`?)"""
_RUNS = (
    "system|[pP]open[23]?|exec(?:File)?(?:Sync)?|exec[lv]p?e?|execa|execute|spawn(?:Sync)?|run|call|check_call"
    "|check_output|get(?:status)?output|shell_exec|passthru|proc_open|capture[23]e?|create_subprocess_(?:shell|exec)"
    r"|Command|eval|shell[ ]script"
)
_DELETES = "rmtree|remove_tree|rm_rf?|remove_dir|rm(?:dir)?(?:Sync)?|remove(?:Sync)?|rimraf(?:Sync)?"
_PIECE = re.compile(
    rf"""(?P<string>{_STRING}) | (?<!\S)(?:\#|//)[^\n]*+
    | (?<!\w)(?:qx|%x|(?:system|exec)[ (]{{1,2}}qq?)[({{\[/](?P<quoted>[^)}}\]\n]*+)
    | \b(?:(?P<runs>{_RUNS})|(?P<deletes>{_DELETES}))\b[ ]?\(?
    | \b(?P<assigned>\w++)[ ]?=[ ]?(?=\[?[rfb]?['"`])""",
    re.VERBOSE,
)
_ARGUMENT = re.compile(
    rf"""[\s,\[\]]*+(?:args=\[?|(?:[\w.]{{0,20}}(?:expanduser|expand_path|Path|split|resolve)|str)\()*+
    (?:[rfb]{{0,2}}(?P<string>{_STRING})|(?P<home>(?:\w+\.)*(?:homedir|home)\b(?:\(\))?)|(?P<name>[$\w]++)(?![\w=(.]))
    (?P<more>[ ]*+[+.%/]|[ ]*+(?=[$\w"]))?""",
    re.VERBOSE,
)
_STRINGS = re.compile(_STRING, re.VERBOSE)
_WORTH_READING = re.compile(rf"{_RUNS}|{_DELETES}|[`|]|qx|%x")
_AWK_PIPE = re.compile(
    r"""(?P<before>\|&?[ ]*+)?"(?P<text>(?:[^"\\\n]|\\.)*+)"?(?P<after>[ ]*+\|[ ]*+(?:getline|"(?:ba)?sh"))?"""
)
_SED_RUNS = re.compile(r"(?:^|[;\n])[ \d$]*+e[ ]([^\n]++)")
_INTERPOLATION = re.compile(r"[$#]?\{(\w++)\}")
_UNKNOWN = "${value}"


def embedded_commands(code: Word, language: str, allowance: Allowance) -> Iterator[list[Word] | Word]:
    """Each is either a list of arguments or shell text. A recursive deletion is given as `rm -r`."""
    allowance.spend(words=sum(map(code.count, "'\"`")) // 2)
    if language == "sed":
        yield from (Word(match[1]) for match in _SED_RUNS.finditer(code))
        return
    if not _WORTH_READING.search(code):
        return
    if language == "awk":
        yield from (Word(unescape(one["text"])) for one in _AWK_PIPE.finditer(code) if one["before"] or one["after"])
    variables: dict[str, list[str]] = {}
    unknown = INPUT if language == "awk" else _UNKNOWN
    for piece in _PIECE.finditer(code):
        allowance.check_time()
        kind = piece.lastgroup
        if kind == "quoted" or (kind == "string" and piece[0][0] == "`" and language in ("perl", "ruby", "php")):
            yield Word(piece["quoted"] or piece[0].strip("`"))
        elif kind == "assigned":
            variables[piece[kind]] = _arguments(code, piece.end(), variables, unknown)
        elif kind in ("runs", "deletes") and (given := _arguments(code, piece.end(), variables, unknown)):
            yield from _called(piece, given, language, allowance)


def string_literals(code: str) -> list[str]:
    return [_unquoted(literal[0]) for literal in islice(_STRINGS.finditer(code), MAX_WORDS)]


def _called(call: re.Match[str], given: list[str], language: str, allowance: Allowance) -> Iterator[list[Word] | Word]:
    if call["deletes"]:
        always = call["deletes"].startswith(("rmtree", "remove_", "rm_", "rimraf"))
        if always or "recursive" in call.string[call.end() : call.end() + len(given[0]) + 80]:
            yield [Word("rm"), Word("-r"), Word("--"), Word(given[0])]
    elif call["runs"] == "eval" or (call["runs"] == "exec" and language == "python"):
        allowance.descend()
        yield from embedded_commands(Word(given[0]), language, allowance)
        allowance.ascend()
    elif given[0] != _UNKNOWN:
        yield Word(given[0]) if len(given) == 1 or " " in given[0] else [Word(argument) for argument in given]


def _arguments(code: str, position: int, variables: dict[str, list[str]], unknown: str) -> list[str]:
    """The leading arguments of a call, lists flattened and concatenations joined."""
    arguments: list[str] = []
    joins = False
    while len(arguments) < 64 and (match := _ARGUMENT.match(code, position)):
        if arguments and "\n" in match[0][:2] and not joins and code[position - 1] != ",":
            break
        if match["string"]:
            text = _unquoted(match["string"])
            values = [_INTERPOLATION.sub(lambda name: (variables.get(name[1]) or [name[0]])[0][:MAX_PATH], text, 16)]
        else:
            values = ["~"] if match["home"] else variables.get(match["name"].lstrip("$")) or [unknown]
        if joins:
            values = [(arguments.pop() + values[0])[:MAX_PATH], *values[1:]]
        arguments += values
        position, joins = match.end(), match["more"] is not None
        if joins and "/" in match["more"]:
            arguments[-1] += "/"
    if joins and arguments:
        arguments[-1] += unknown
    return arguments


def _unquoted(literal: str) -> str:
    quote = literal[:3] if literal[:3] in ("'''", '"""') else literal[0]
    return unescape(literal[len(quote) :].removesuffix(quote))
