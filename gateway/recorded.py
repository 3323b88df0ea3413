"""Calls that were recorded earlier, and their run through both checks. They are never executed."""

import json
import os
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, BinaryIO

from gateway.calls import Call
from gateway.results import OutputCheck, Request, Verdict

if TYPE_CHECKING:
    from gateway.session import Session

MAX_LINE_BYTES = 64 * 1024 * 1024
_FIELDS = {"tool": str, "input": dict, "session": str | int, "task": str, "cwd": str, "is_error": bool}
_EXPECTED = {"input": "an object", "is_error": "true or false"}


@dataclass(frozen=True)
class BadLine:
    """`cause` quotes nothing of the line."""

    line: int
    cause: str


@dataclass(frozen=True)
class RecordedCall:
    """`output` is None for a call that has not run."""

    line: int
    session: str
    call: Call
    output: Any = None
    is_error: bool = False
    # What the user said since the last call, before `call.task`.
    earlier: tuple[str, ...] = ()


@dataclass(frozen=True)
class Checked:
    recorded: RecordedCall
    verdict: Verdict
    after: OutputCheck

    @property
    def requests(self) -> list[Request]:
        return [request for request in (self.verdict.request, self.after.request) if request]

    def as_json(self) -> dict[str, Any]:
        verdict, after = self.verdict, self.after
        return {
            "line": self.recorded.line,
            "action": verdict.action,
            "flagged": verdict.flagged,
            "judged_by": verdict.judged_by,
            "reasons": verdict.reasons,
            "not_sent": verdict.not_sent,
            "sent_bytes": verdict.sent_bytes + after.sent_bytes,
            "states": [request.state for request in self.requests],
            "exposures": [{"kind": found.kind, "line": found.line} for found in after.exposures],
            "failure_class": after.failure_class,
            "advice": after.advice,
            "output": after.output,
        }


def json_objects(file: BinaryIO) -> Iterator[tuple[int, dict[str, Any]] | BadLine]:
    """Each line of JSON Lines with its number. Blank lines are skipped."""
    for number, line in enumerate(iter(lambda: file.readline(MAX_LINE_BYTES + 1), b""), 1):
        if len(line) > MAX_LINE_BYTES:
            while line and not line.endswith(b"\n"):
                line = file.readline(MAX_LINE_BYTES)
            yield BadLine(number, f"is longer than {MAX_LINE_BYTES >> 20} MiB")
            continue
        try:
            if text := line.decode("utf-8-sig").strip():
                value = json.loads(text)
                yield (number, value) if isinstance(value, dict) else BadLine(number, "is not a JSON object")
        except UnicodeDecodeError:
            yield BadLine(number, "is not UTF-8 text; save the file as UTF-8")
        except json.JSONDecodeError as error:
            yield BadLine(number, f"is not valid JSON ({error.msg.removesuffix(' at')} at column {error.colno})")
        except (RecursionError, ValueError):
            yield BadLine(number, "is nested too deeply, or holds a number that is too long")


def read_calls(file: BinaryIO) -> Iterator[RecordedCall | BadLine]:
    for item in json_objects(file):
        yield item if isinstance(item, BadLine) else _recorded(*item)


def _recorded(number: int, row: dict[str, Any]) -> RecordedCall | BadLine:
    row = {key.strip().lower(): value for key, value in row.items() if value is not None}
    for key, kind in _FIELDS.items():
        if key not in row and key in ("tool", "input"):
            return BadLine(number, f"has no `{key}`")
        if key in row and not isinstance(row[key], kind):
            return BadLine(number, f"`{key}` must be {_EXPECTED.get(key, 'text')}")
    cwd = os.path.abspath(row.get("cwd", "."))
    call = Call(row["tool"], row["input"], cwd, row.get("task", ""))
    return RecordedCall(number, str(row.get("session", "check")), call, row.get("output"), row.get("is_error", False))


def run(session: "Session", recorded: RecordedCall) -> Checked:
    from redactors import RedactionError

    for prompt in recorded.earlier:
        session.hear(prompt)
    verdict = session.before(recorded.call)
    after = OutputCheck(None, changed=False)
    if recorded.output is not None:
        try:
            after = session.after(recorded.call, recorded.output, recorded.is_error)
        except RedactionError as error:
            notice = f"line {recorded.line}: the output is withheld, because {error}"
            after = OutputCheck(f"[jev-gateway withheld this output, because {error}]", changed=True, notices=(notice,))
    return Checked(recorded, verdict, after)
