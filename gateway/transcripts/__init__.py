"""Agents' own transcripts, read as recorded calls. Each format turns its rows into the same few events."""

import io
import os
from collections import deque
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import BinaryIO

from gateway.calls import Call
from gateway.recorded import BadLine, RecordedCall, json_objects
from gateway.transcripts import claude_code, codex, pi
from gateway.transcripts.events import Event, Prompt, Result, Setting, ToolUse

_FORMATS = (pi, claude_code, codex)
_TAIL_BYTES = 4 * 1024 * 1024
# Past this many calls still waiting, the first is taken never to have run.
_MAX_WAITING = 100


def read_transcript(file: BinaryIO, name: str) -> Iterator[RecordedCall | BadLine]:
    """Calls in the order they were made, each with its output. `name` stands in if no row names the session."""
    session, cwd, prompts = name, os.getcwd(), deque[str](maxlen=8)
    waiting: dict[str, RecordedCall] = {}
    is_transcript = False
    for line, event in _events(file):
        is_transcript |= not isinstance(event, BadLine)
        match event:
            case BadLine():
                yield event
            case Setting():
                session, cwd = event.session or session, event.cwd or cwd
            case Prompt(text):
                prompts.append(text)
            case ToolUse(call_id, tool, arguments):
                call = Call(tool, arguments, cwd, prompts.pop() if prompts else "")
                waiting[call_id if call_id not in waiting else f"{line}:{len(waiting)}"] = RecordedCall(
                    line, session, call, earlier=tuple(prompts)
                )
                prompts.clear()
            case Result(call_id, output, is_error) if call_id in waiting and waiting[call_id].output is None:
                waiting[call_id] = replace(waiting[call_id], output=output, is_error=is_error)
        while waiting and (waiting[first := next(iter(waiting))].output is not None or len(waiting) > _MAX_WAITING):
            yield waiting.pop(first)
    yield from waiting.values()
    if not is_transcript:
        yield BadLine(1, "this is not a transcript of Pi, Claude Code or Codex (for recorded calls, use `check`)")


def last_prompt(path: str | Path) -> str:
    """The user's last message near the end of a transcript, or "" if none can be read."""
    try:
        if not os.path.isfile(path):
            return ""
        with open(path, "rb") as file:
            file.seek(max(0, file.seek(0, io.SEEK_END) - _TAIL_BYTES))
            prompts = [event.text for _, event in _events(file) if isinstance(event, Prompt)]
    except OSError:
        return ""
    return prompts[-1] if prompts else ""


def recent_transcripts(user_home: Path, environ: Mapping[str, str]) -> list[Path]:
    """Newest first."""
    folders = [(Path(environ.get(form.VARIABLE) or user_home / form.FOLDER), form.GLOB) for form in _FORMATS]
    paths = [path for folder, glob in folders for path in folder.glob(glob) if path.is_file()]
    return sorted(paths, key=lambda path: -path.stat().st_mtime)


def _events(file: BinaryIO) -> Iterator[tuple[int, Event | BadLine]]:
    for item in json_objects(file):
        if isinstance(item, BadLine):
            yield item.line, item
        else:
            yield from ((item[0], event) for form in _FORMATS for event in form.events(item[1]))
