"""Where each command's output ends up."""

from collections.abc import Iterator
from enum import IntEnum

from gateway.shell.options import arguments_of
from gateway.shell.syntax import NO_FILE, Command, names_in

# These pass on what they are given, changed or not.
FILTERS = names_in(
    "cat tee sponge dd sed awk tr cut sort uniq head tail grep rev fold nl wc base64 xxd gzip gunzip envsubst iconv"
    " jq yq column less"
)
# Writing here is an action, not a way to keep text.
_NOT_FILES = ("/dev/tcp/", "/dev/udp/", "/proc/", "/sys/")


class Fate(IntEnum):
    """When output has several fates, the highest counts."""

    SHOWN = 0
    STORED = 1
    USED = 2
    RUN = 3


def fates(commands: list[Command]) -> dict[Command, Fate]:
    """The fate of what each command prints or, for one like `tee`, writes."""
    fate = dict.fromkeys(commands, Fate.SHOWN)

    def reaches(source: Command | None, end: Fate) -> None:
        if source in fate:
            fate[source] = max(fate[source], end)

    for command in reversed(commands):
        for path in _written(command):
            reaches(command, Fate.USED if path.startswith(_NOT_FILES) else Fate.STORED)
        for inner in command.inner:
            reaches(inner, fate[command])
        if command.runs_input:
            reaches(command.piped, Fate.RUN)
        elif command.name in FILTERS:
            reaches(command.piped, fate[command])
        elif not command.inner or command.name in ("xargs", "parallel"):
            reaches(command.piped, Fate.USED)
        for word in command.code:
            for source in word.sources:
                reaches(source, Fate.RUN)
    return fate


def upstream(command: Command) -> Iterator[Command]:
    """The wrappers that start a command, and what is piped into them."""
    step = command.parent or command.piped
    while step:
        yield step
        step = step.parent or step.piped


def _written(command: Command) -> list[str]:
    paths: list[str] = [one.target for one in command.redirects if one.writes_file and one.descriptor in ("", "1")]
    if command.name in ("tee", "sponge"):
        paths += [path for path in arguments_of(command).operands if path not in NO_FILE]
    elif command.name == "dd":
        paths += [word[3:] for word in command.words if word.startswith("of=")]
    return paths
