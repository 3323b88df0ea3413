"""A value printed alone has no name beside it, but the call that asked for it may have one: `gh auth token`."""

import re

from gateway.calls import Call
from gateway.shell import parse
from gateway.shell.flow import FILTERS
from gateway.shell.readers import SHOW_NO_CONTENT
from gateway.shell.syntax import names_in
from redactors import Audience, Redactor

_LONE_VALUE = re.compile(r"\s*+(\S{6,4096}+)\s*+")
_FORMATS = names_in("text tsv raw plain json")
_PRINT_OTHER_THINGS = (SHOW_NO_CONTENT - {"echo", "printf", "tr"}) | names_in("git md5sum shasum sha256sum")


def learn_printed_value(redactor: Redactor, call: Call, output: str) -> None:
    if value := _LONE_VALUE.fullmatch(output):
        for name in _asked_for(call):
            # A name that does not end in the credential's word asks more of the value: it must not be a plain word.
            redactor.scan(value[1], Audience.AGENT, key=f"{name} printed")


def _asked_for(call: Call) -> list[str]:
    """The last argument of the program that fetches the value, and of each filter after it."""
    if call.command is None:
        return [call.named_path.rpartition("/")[2]] if call.kind == "read" and call.named_path else []
    names = []
    for command in reversed(parse(call.command).commands):
        if command.name in _PRINT_OTHER_THINGS:
            return []
        named = [word for word in command.words[1:] if word not in _FORMATS and (word[:1] != "-" or "=" in word)]
        names += [word.rpartition("/")[2] for word in named[-1:]]
        if command.name not in FILTERS or not command.piped:
            break
    return names
