"""The start of every `jev-gateway` process. Hooks and the plain filter skip the command-line library."""

import os
import sys

from gateway.agents import AGENTS

PACKAGES_FOLDER = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))


def isolated_python(module: str) -> list[str]:
    """A command that runs a module's `main`, whatever a repository put in the directory or the environment.

    With a script's path Python would exit with 2 once the package is gone, and agents read 2 as a block.
    The folder is named because `-I` leaves out the one that `pip install --user` fills.
    """
    code = f'import sys; sys.path.append("{_escaped(PACKAGES_FOLDER)}"); from {module} import main; main()'
    return [sys.executable, "-I", "-c", code]


def _escaped(text: str) -> str:
    return text.encode("unicode_escape").decode().replace('"', '\\"')


def main() -> None:
    home, arguments = None, sys.argv[1:]
    if len(arguments) > 1 and arguments[0] == "--home":
        home, arguments = arguments[1], arguments[2:]
    if len(arguments) == 2 and arguments[0] == "hook" and arguments[1] in AGENTS:
        from gateway.service.hook import run_hook

        # As `Home.locate` does, whose imports would double a hook's time.
        home = home or os.environ.get("JEV_GATEWAY_HOME") or "~/.jev-gateway"
        run_hook(os.path.abspath(os.path.expanduser(home)), arguments[1])
    if arguments[:1] == ["redact"]:
        from gateway.cli.filtering import run_if_plain

        if run_if_plain(home, arguments[1:]):
            return

    from gateway.cli.app import main as run_command

    try:
        run_command()
    except SystemExit as ending:
        # To an agent, the status of a usage error means "block this call".
        sys.exit(1 if ending.code == 2 and "hook" in sys.argv else ending.code)
