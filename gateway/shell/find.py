"""The parts of a `find` command."""

import re
from itertools import takewhile

from gateway.shell.flow import upstream
from gateway.shell.syntax import Command, Find, Word

FINDS = ("find", "gfind")
_BEFORE_ROOTS = re.compile(r"-[HLPEXdsx]+|-O\d|--")
_RUNS = ("-exec", "-execdir", "-ok", "-okdir")
_NAMES = ("-name", "-iname", "-path", "-ipath", "-wholename", "-iwholename", "-regex", "-iregex", "-lname", "-ilname")
_WRITES = ("-fprint", "-fprint0", "-fprintf", "-fls")
_FILTERS = re.compile(r"-(?:[acmB](?:time|min|newer)|newer\w*|size|user|group|uid|gid|perm|inum|samefile|links|fstype)")
_OTHER_VALUED = ("-type", "-xtype", "-maxdepth", "-mindepth", "-printf", "-regextype")


def find_behind(command: Command) -> Find | None:
    """The `find` that supplies a command's arguments, through `-exec` or through a pipe to `xargs`."""
    return next((read_find(step) for step in upstream(command) if step.name in FINDS), None)


def read_find(command: Command) -> Find:
    if command.find:
        return command.find
    words = command.words[1:]
    words = words[len(list(takewhile(_BEFORE_ROOTS.fullmatch, words))) :]
    roots = list(takewhile(lambda word: not word.startswith(("-", "(", "!")), words))
    find = command.find = Find(roots or [Word(".")])
    rest, previous = iter(words[len(roots) :]), ""
    for word in rest:
        if word in _RUNS:
            find.runs.append(list(takewhile(lambda word: word not in (";", "+"), rest)))
        elif word in _NAMES:
            name = next(rest, Word())
            # After `-delete`, a test no longer narrows what is deleted.
            if previous not in ("!", "-not") and not find.deletes:
                find.names.append(name)
                find.filtered |= bool(name.strip("*"))
        elif word in _WRITES:
            find.writes.append(next(rest, Word()))
        elif word in _OTHER_VALUED or _FILTERS.fullmatch(word):
            next(rest, None)
            find.filtered |= word not in _OTHER_VALUED
        elif previous == "-prune" and word in ("-o", "-or"):
            find.names.clear()
        find.deletes |= word == "-delete"
        previous = word
    return find
