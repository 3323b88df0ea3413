"""The programs that start a command for each item of a list: `xargs`, `parallel`, `find` and `fd`."""

import re
import shlex
from collections.abc import Iterator, Sequence
from itertools import groupby, islice, product, takewhile

from gateway.shell.find import read_find
from gateway.shell.options import split_arguments
from gateway.shell.syntax import INPUT, MAX_PATH, Command, Started, Word, joined, names_in

_XARGS_VALUED = names_in("-a -d -E -I -J -L -n -P -R -s -S --arg-file --delimiter --max-args --max-procs --max-chars")
_PARALLEL_VALUED = names_in(
    "-a -C -d -E -I -j -L -n -N -P -S --arg-file --colsep --delay --delimiter --env --halt --joblog --jobs --max-args"
    " --results --retries --sshlogin --tagstring --timeout --tmpdir --wd --workdir"
)
_PARALLEL_SLOT = re.compile(r"\{(-?\d{0,2})(?:\.|/|//|/\.)?\}")
# Past this many, the rest of the items count as not known.
_MAX_ITEMS = 64


def by_find(command: Command) -> Iterator[Started]:
    for words in read_find(command).runs:
        yield Started(_filled(words, "{}", INPUT), shares_input=False)


def by_fd(command: Command) -> Iterator[Started]:
    before = list(takewhile(lambda word: word not in ("-x", "-X", "--exec", "--exec-batch"), command.words))
    if words := command.words[len(before) + 1 :]:
        yield Started(_filled(words, "{}", INPUT) if "{}" in words else [*words, Word(INPUT)], shares_input=False)


def by_xargs(command: Command) -> Iterator[Started]:
    # The value of `-i` is optional, and so always attached.
    words = [Word(f"-I{word[2:] or '{}'}") if word[:2] == "-i" else word for word in command.words[1:]]
    arguments = split_arguments(words, _XARGS_VALUED, leading=True)
    template = command.words[len(command.words) - len(arguments.operands) :]
    slot = next(iter(arguments.values_of("-I", "-J", "--replace")), "") or ("{}" if arguments.has("--replace") else "")
    items = _items(command, by_line=bool(slot) or arguments.has("-0", "-d", "--null", "--delimiter"))
    if arguments.has("-a", "--arg-file"):
        items = [Word(INPUT)]
    if slot and any(slot in word for word in template):
        yield from (Started(_filled(template, slot, item), shares_input=False) for item in items)
    elif template:
        yield Started([*template, *items], shares_input=False)


def by_parallel(command: Command) -> Iterator[Started]:
    arguments = split_arguments(command.words[1:], _PARALLEL_VALUED, leading=True)
    if arguments.has("--dry-run", "--version", "--help"):
        return
    template = list(takewhile(lambda word: not word.startswith(":::"), arguments.operands))
    listed = arguments.operands[len(template) :]
    lists = [list(items) for is_mark, items in groupby(listed, lambda word: word.startswith(":::")) if not is_mark]
    if "::::" in listed or arguments.has("-a", "--arg-file"):
        lists = [[Word(INPUT)]]
    elif not listed:
        lists = [_items(command, by_line=True)]
    for slot in filter(None, arguments.values_of("-I")):
        template = _filled(template, slot, "{}")
    directory = next(iter(arguments.values_of("--wd", "--workdir")), None)
    for number, items in enumerate(islice(product(*lists), _MAX_ITEMS + 1) if lists else ()):
        job = _job(template, items if number < _MAX_ITEMS else [Word(INPUT)])
        yield Started(job, directory, shares_input=False)


def _job(template: list[Word], items: Sequence[Word]) -> list[Word] | Word:
    if template in ([], ["{}"]):
        return joined(items)
    is_text = " " in template[0] or any(word in (";", "&&", "|") for word in template)
    spelled = [shlex.quote(item) if is_text and item != INPUT else item for item in items]

    def item_for(slot: re.Match[str]) -> str:
        number = int(slot[1]) if slot[1].strip("-") else 0
        return (spelled[(number - (number > 0)) % len(items)] if number else " ".join(spelled))[:MAX_PATH]

    words = [word.rewritten(_PARALLEL_SLOT.sub(item_for, word, _MAX_ITEMS)) for word in template]
    if words == template:
        words += map(Word.rewritten, items, spelled)
    return joined(words) if is_text else words


def _items(command: Command, by_line: bool) -> list[Word]:
    if command.stdin is None:
        return [Word(INPUT)]
    items = command.stdin.split("\n" if by_line else None, _MAX_ITEMS)
    known = [command.stdin.rewritten(item if by_line else item.strip("'\"")) for item in items[:_MAX_ITEMS]]
    return known if len(items) <= _MAX_ITEMS else [*known, Word(INPUT)]


def _filled(template: Sequence[Word], slot: str, item: str) -> list[Word]:
    # No real argument is this long, and a product of two long texts would be.
    item = item[:MAX_PATH]
    return [word.rewritten(word.replace(slot, item, _MAX_ITEMS)) if slot in word else word for word in template]
