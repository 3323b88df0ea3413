"""The arguments that are only text for people to read, such as a commit message."""

from gateway.shell.options import arguments_of
from gateway.shell.printing import printed_words
from gateway.shell.syntax import Command, Word

_GIT_WITH_MESSAGES = ("commit", "tag", "merge", "stash", "notes")
_FORGE_FLAGS = ("-b", "-t", "-n", "-m", "--body", "--title", "--notes", "--message")


def prose_of(command: Command) -> list[Word]:
    """What `echo` prints is included, although a pipe may make more of it."""
    if command.name not in ("git", "gh"):
        return printed_words(command)
    arguments = arguments_of(command)
    subcommand = arguments.operands[0] if arguments.operands else ""
    if command.name == "git" and subcommand in _GIT_WITH_MESSAGES:
        messages = arguments.values_of("-m", "--message")
    elif command.name == "gh" and subcommand in ("pr", "issue", "release"):
        messages = arguments.values_of(*_FORGE_FLAGS)
    else:
        return []
    return messages if command.stdin is None else [*messages, command.stdin]
