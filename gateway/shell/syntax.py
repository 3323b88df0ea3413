"""The values that a parsed command is made of. They hold raw text, so the larger ones have no `repr`."""

from bisect import bisect_right
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, pairwise
from typing import NamedTuple

# The directory in which the call starts, in the shell's own notation.
START = "~+"
# Stands for an argument that `xargs`, `parallel`, `find` or `awk` takes from its input.
INPUT = "${input}"

# No system opens a longer path.
MAX_PATH = 4096

NO_FILE = ("/dev/null", "/dev/stdout", "/dev/stderr", "/dev/tty", "/dev/fd/1", "/dev/fd/2")


class Word(str):
    """An argument as the program would get it. An expansion whose value is not known keeps its spelling."""

    # Where it is written in the script's text. A word that is written nowhere has an empty range.
    start = 0
    end = 0
    # Whether it holds a variable or a substitution.
    expands = False
    # Whether it is all in one pair of quotes, so that the shell leaves its wildcards alone.
    quoted = False
    # Whether it takes the place of the word before it in a later round of a loop.
    is_alternative = False
    # The commands whose output is in it, and the words written elsewhere whose text is in it.
    sources: tuple["Command", ...] = ()
    parts: tuple["Word", ...] = ()
    trace: Callable[[int], int] | None = None

    def locate(self, index: int) -> int:
        """The offset in the script's text of one of its characters, or -1 if that is not written there."""
        return self.trace(index) if self.trace else min(self.start + index, self.end - 1)

    def after(self, skipped: int) -> "Word":
        rest = self.rewritten(self[skipped:])
        if skipped < len(self) and (start := self.locate(skipped)) >= 0:
            rest.start, rest.end, rest.parts = start, self.end, self.parts
            rest.trace = lambda index: self.locate(skipped + index)
        return rest

    def rewritten(self, text: str) -> "Word":
        word = Word(text)
        word.expands, word.sources, word.parts = self.expands, self.sources, (self,)
        return word

    def origins(self, seen: set[int]) -> Iterator["Word"]:
        """Itself and every word that its text came from, but for those whose `id` has been seen."""
        pending = [self]
        while pending:
            word = pending.pop()
            if id(word) not in seen:
                seen.add(id(word))
                pending += word.parts
                yield word


def joined(words: Sequence[Word], separator: str = " ") -> Word:
    """Several words as one text, as `echo`, `eval` and `ssh` join them."""
    if len(words) == 1:
        return words[0]
    text = Word(separator.join(words))
    text.parts = tuple(words)
    text.expands = any(word.expands for word in words)
    text.sources = tuple(dict.fromkeys(source for word in words for source in word.sources))

    def trace(index: int) -> int:
        which = bisect_right(starts, index) - 1
        is_written = which < len(words) and index - starts[which] < len(words[which])
        return words[which].locate(index - starts[which]) if is_written else -1

    # A range of the text is only a range of the script if nothing stands between the words.
    if all(second.start - first.end == 1 for first, second in pairwise(words)):
        starts = list(accumulate((len(word) + len(separator) for word in words), initial=0))
        text.trace = trace
    return text


class Redirect(NamedTuple):
    """The target of `<<` or `<<<` is the text itself."""

    descriptor: str
    operator: str
    target: Word

    @property
    def writes_file(self) -> bool:
        if self.operator == ">&" and self.target.rstrip("-").isdigit():
            return False
        return ">" in self.operator and self.target not in (*NO_FILE, "-")


@dataclass(slots=True, eq=False, repr=False)
class Command:
    """One program with its arguments. A group, a loop or a bare assignment is a command with no words."""

    words: list[Word]
    # The program without its folder, in lower case.
    name: str
    cwd: str
    assignments: Sequence[Word] = ()
    redirects: Sequence[Redirect] = ()
    # Whether it runs on another host or in a container.
    remote: bool = False
    # The wrapper that starts it, and the commands that it starts or groups whose output is its own.
    parent: "Command | None" = None
    inner: Sequence["Command"] = ()
    # Whether anything is connected to its input, the command that is, and the text if that is known.
    fed: bool = False
    piped: "Command | None" = None
    stdin: Word | None = None
    # What it prints, if that is known.
    output: Word | None = None
    # For a shell, an interpreter or a database client: where its program comes from.
    language: str = ""
    code: Sequence[Word] = ()
    script: Word | None = None
    runs_input: bool = False
    # Kept here by `arguments_of`, `read_find` and `named_paths`.
    arguments: "Arguments | None" = None
    find: "Find | None" = None
    paths: list[str] | None = None

    def path(self, word: str) -> str:
        return join_path(self.cwd, word)


class Started(NamedTuple):
    """A command that another starts. `what` is a list of arguments, or text for a shell."""

    what: list[Word] | Word
    directory: str | None = None
    remote: bool = False
    shares_input: bool = True


@dataclass(slots=True, repr=False)
class Arguments:
    """`-rf` is the flags `-r` and `-f`, and `--out=x` is the flag `--out` with a value."""

    flags: set[str] = field(default_factory=set)
    values: list[tuple[str, Word]] = field(default_factory=list)
    operands: list[Word] = field(default_factory=list)

    def has(self, *names: str) -> bool:
        """Whether one of these flags is given. A long one may be abbreviated."""
        return not self.flags.isdisjoint(names) or any(is_named(flag, names) for flag in self.flags)

    def values_of(self, *names: str) -> list[Word]:
        return [value for flag, value in self.values if is_named(flag, names)]


@dataclass(slots=True, repr=False)
class Find:
    roots: list[Word]
    # The name patterns that select files, as against those that leave files out.
    names: list[Word] = field(default_factory=list)
    filtered: bool = False
    deletes: bool = False
    runs: list[list[Word]] = field(default_factory=list)
    writes: list[Word] = field(default_factory=list)


@dataclass(slots=True, repr=False)
class Script:
    """`commands` holds all that would run, wrapped or substituted ones too, each after those that feed it."""

    text: str
    commands: list[Command] = field(default_factory=list)
    gaps: list[str] = field(default_factory=list)
    # Whether a limit ended the reading, so that commands may be missing.
    too_large: bool = False
    # Whether it is only simple commands joined by `|`, `&&`, `||` and `;`.
    plain: bool = True
    # Ranges of the text: comments and spare white space, each with what may replace it; and substitutions.
    blanks: list[tuple[int, int, str]] = field(default_factory=list)
    substitutions: list[tuple[int, int]] = field(default_factory=list)

    def note(self, gap: str) -> None:
        if gap not in self.gaps:
            self.gaps.append(gap)


def names_in(text: str) -> frozenset[str]:
    return frozenset(text.split())


def is_named(flag: str, names: Collection[str]) -> bool:
    return flag in names or (len(flag) > 2 and flag[1] == "-" and any(name.startswith(flag) for name in names))


def join_path(folder: str, path: str) -> str:
    """A path that starts with `/`, with `~`, with START, or with an expansion whose value is not known."""
    return str(path) if path.startswith(("/", "~", "$", "`")) else f"{folder}/{path}"


def program_name(word: str) -> str:
    return word.rpartition("/")[2].lower().removesuffix(".exe")
