"""The work of `redact`. It is a filter in pipelines, so it loads neither the command-line library nor, unless there is
a policy file to read, the policy's schema."""

import json
import os
import sys
from collections.abc import Callable
from contextlib import nullcontext, suppress
from pathlib import Path
from typing import BinaryIO

from gateway.cli.terminal import fail, warn
from gateway.home import Home
from gateway.project import Place
from gateway.redaction import learn_project, settings_for
from policies.files import policy_files
from redactors import MOST_CHARACTERS, Audience, RedactionError, Redactor, Settings, warm_up


def run_if_plain(home: str | None, arguments: list[str]) -> bool:
    """Run `--for agent [FILE] [--jsonl]`, in any order. Anything else is left to the full parser."""
    rest = [argument for argument in arguments if argument != "--jsonl"]
    files = rest[2:] if rest[:2] == ["--for", "agent"] else rest[:1] if rest[1:] == ["--for", "agent"] else None
    if files is None or len(files) > 1 or any(file.startswith("-") for file in files):
        return False
    run_filter(Home.locate(home), files[0] if files else "-", "agent", jsonl=rest != arguments)
    return True


def run_filter(home: Home, path: str, reader: str, jsonl: bool = False) -> None:
    audience, cwd = Audience(reader), os.getcwd()
    try:
        with nullcontext(sys.stdin.buffer) if path == "-" else open(path, "rb") as file:
            redactor = _redactor(home, cwd)
            if jsonl:
                _filter_lines(file, lambda text: redactor.fresh().redact(text, audience, cwd=cwd))
            else:
                _filter_whole(file, MOST_CHARACTERS[audience], lambda text: redactor.redact(text, audience, cwd=cwd))
        sys.stdout.flush()
    except BrokenPipeError:  # As when piped into `head`. Python would complain again on its way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except OSError as error:
        fail(f"{error.filename or 'input or output'}: {error.strerror}")
    except RedactionError as error:
        fail(str(error))


def _redactor(home: Home, cwd: str) -> Redactor:
    with suppress(OSError):  # Only the cache needs the folder.
        home.create()
    warm_up(home.cache)
    redactor = Redactor(_settings(home, cwd))
    redactor.learn_variables(os.environ)
    for folder in {cwd, Place.around(cwd, os.path.expanduser("~")).project}:
        learn_project(redactor, folder)
    return redactor


def _settings(home: Home, cwd: str) -> Settings:
    if not any(policy_files(home.policy_file, cwd)):
        return Settings()
    from policies import load

    loaded = load(home.policy_file, Path(cwd))
    for error in loaded.errors:
        warn(error)
    return settings_for(loaded.policy)


def _filter_whole(file: BinaryIO, limit: int, change: Callable[[str], str]) -> None:
    data = file.read(limit + 1)
    if len(data) > limit:
        fail(f"the input is larger than the limit of {limit:,} bytes")
    text = data.decode(errors="surrogateescape")
    changed = change(text)
    sys.stdout.buffer.write(data if changed is text else changed.encode(errors="surrogateescape"))


def _filter_lines(file: BinaryIO, change: Callable[[str], str]) -> None:
    from gateway.recorded import BadLine, json_objects

    failures, is_pipe = 0, not file.seekable()
    for item in json_objects(file):
        try:
            if isinstance(item, BadLine):
                raise ValueError(item.cause)
            print(json.dumps({"text": change(_text_of(item[1]))}), flush=is_pipe)
        except (ValueError, RedactionError) as error:
            warn(f"line {item.line if isinstance(item, BadLine) else item[0]} {error}")
            failures += 1
    if failures:
        fail(f"{failures} of the lines could not be redacted, and are left out")


def _text_of(row: dict[str, object]) -> str:
    text = next((value for key, value in row.items() if key.strip().lower() == "text"), None)
    if not isinstance(text, str):
        raise ValueError("needs `text`, as a string")
    return text
