"""`policy show` and `policy check`."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from gateway.cli.terminal import warn
from gateway.display import harmless

if TYPE_CHECKING:
    from policies import LoadedPolicy

app = typer.Typer(help="The settings in force here, and whether they are valid.", no_args_is_help=True)


@app.command()
def show(
    context: typer.Context, as_json: Annotated[bool, typer.Option("--json", help="One JSON object.")] = False
) -> None:
    """Every setting in force in this directory, with its origin."""
    from policies import load

    loaded = load(context.obj.policy_file, Path.cwd())
    settings = {key: {"value": value, "origin": loaded.origins[key]} for key, value in _settings(loaded)}
    if as_json:
        print(json.dumps(settings, indent=2))
    else:
        for key, setting in settings.items():
            line = f"{key}: {json.dumps(setting['value'], ensure_ascii=False)}"
            print(harmless(f"{line:<48} # {setting['origin']}"))
    for message in loaded.ignored:
        warn(message)
    _stop_on_errors(loaded)


@app.command()
def check(context: typer.Context) -> None:
    """Validate the user's and the repository's files. Exits 1 on an error."""
    from policies import combine, policy_files

    files = policy_files(context.obj.policy_file, Path.cwd())
    loaded = combine(files)
    for message in (*loaded.narrowed, *loaded.ignored):
        print(harmless(message))
    _stop_on_errors(loaded)
    if loaded.shell_withheld:
        print(
            "Shell commands are flagged as unjudged until your policy lists this repository in accept_unjudged_shell."
        )
    valid = ", ".join(files.user + files.repository)
    print(harmless(f"Valid: {valid}") if valid else "There is no policy file, so the default preset applies.")


def _settings(loaded: "LoadedPolicy") -> Iterator[tuple[str, Any]]:
    from policies.layer import KEYS, TOOLS

    policy = loaded.policy
    document = policy.shown().model_dump(mode="json")
    for key in KEYS:
        section, _, name = key.rpartition(".")
        value = (document[section] if section else document)[name]
        # An exemption is a value that looks like a secret.
        yield key, [f"(value {number})" for number in range(1, len(value) + 1)] if name == "exempt" else value
        if key == "scope.task":
            tools = (name.removeprefix(TOOLS) for name in loaded.origins if name.startswith(TOOLS))
            yield from ((TOOLS + tool, policy.scope.fields(tool)) for tool in tools)


def _stop_on_errors(loaded: "LoadedPolicy") -> None:
    for message in loaded.errors:
        warn(message)
    if loaded.errors:
        warn("nothing is sent until that is fixed; masking and fixed rules go on")
        raise typer.Exit(1)
