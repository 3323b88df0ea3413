"""A placeholder that is written back would replace the real value that it stands for."""

import re
from collections.abc import Iterator

from gateway.calls import patch_changes
from gateway.rules.context import Hit
from gateway.rules.scene import Scene
from gateway.shell import Command
from gateway.shell.files import PATCHERS
from gateway.shell.flow import Fate, fates
from gateway.shell.options import arguments_of
from gateway.shell.readers import SEARCHERS, changes_nothing

_ADVICE = (
    "would store {}, which only stands for a masked value, and so lose the real one. Leave that value where it is:"
    " edit only the text around it, or copy it without showing it (with cp, sed or a variable). If it is no secret,"
    " the user can lift the mask with `jev-gateway approve`"
)
_ONLY_SEARCH = SEARCHERS | {"ag", "ack", "find", "test", "["}
_SUBSTITUTION = re.compile(r"\bs([/|#,@!])(?:(?!\1)[^\\\n]|\\.){0,500}+\1")
_ADDRESS = re.compile(r"^/(?:[^/\\\n]|\\.)*+/")
_UPLOADS = ("-d", "-F", "-T", "--data", "--data-raw", "--data-binary", "--data-urlencode", "--form", "--json")


def placeholder_hits(scene: Scene, text: str) -> Iterator[Hit]:
    """`text` is the shell command, if the call is one."""
    issued_in = scene.context.issued_in
    if scene.call.changes:
        stored = [change.added for change in scene.call.changes]
    elif scene.commands:
        stored = list(_stored_by(scene.commands)) if issued_in(text.replace("\\", "")) else []
    else:
        stored = list(_strings(scene.call.input)) if scene.tool_changes_things else []
    if issued := [placeholder for text in stored for placeholder in issued_in(text)]:
        yield Hit("deny", "placeholder", _ADVICE.format(issued[0]))


def _stored_by(commands: list[Command]) -> Iterator[str]:
    fate = fates(commands)
    for command in commands:
        # A wrapper's words are those of the commands it starts, and a variable counts where it is used.
        if not command.words or _only_searches(command) or (command.inner and command.language in ("", "shell")):
            continue
        texts: list[str] = [*command.words[1:], *command.assignments, *command.code]
        texts += [target for _, operator, target in command.redirects if operator.startswith("<<")]
        if command.name in PATCHERS:
            texts = [change.added for change in patch_changes("\n".join(texts))] or texts
        elif command.language in ("sed", "perl"):
            texts = [_ADDRESS.sub("", _SUBSTITUTION.sub("", text)) for text in texts]
        if fate[command] is not Fate.SHOWN or not changes_nothing(command):
            yield from (text.replace("\\", "") for text in texts)


def _only_searches(command: Command) -> bool:
    if command.name == "git":
        return changes_nothing(command)
    # A request with a placeholder in its header fails, and nothing is lost.
    return command.name in _ONLY_SEARCH or (command.name == "curl" and not arguments_of(command).has(*_UPLOADS))


def _strings(value: object) -> Iterator[str]:
    pending = [value]
    while pending:
        value = pending.pop()
        if isinstance(value, str):
            yield value
        elif isinstance(value, dict):
            pending += [item for key, item in value.items() if not str(key).lower().startswith(("old", "search"))]
        elif isinstance(value, list):
            pending += value
