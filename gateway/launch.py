"""The start of every `jev-gateway` process. A hook runs on each tool call, so it skips the command-line library."""

import sys


def main() -> None:
    arguments = sys.argv[1:]
    home = None
    if len(arguments) == 4 and arguments[0] == "--home":
        home, arguments = arguments[1], arguments[2:]
    if len(arguments) == 2 and arguments[0] == "hook" and arguments[1] in ("claude-code", "codex", "pi"):
        from gateway.service.hook import run_hook

        run_hook(home, arguments[1])
    else:
        from gateway.cli.app import main as run_command

        run_command()
