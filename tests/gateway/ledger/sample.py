"""Writing entries as the pipeline does, with a clock that the test sets."""

import itertools
import json
import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from functools import cache
from pathlib import Path

from gateway.ledger import Ledger
from gateway.ledger.reader import reading
from gateway.ledger.records import Attempt, Decision, Exposure, FieldSize, Origin, Outcome
from gateway.ledger.selection import EVERYTHING
from gateway.ledger.verification import verify
from gateway.thresholds import crossed
from policies import load
from policies.schema import Thresholds

DESTINATION = "https://api.typesafe.ai/v1/systemone"


@cache
def preset(name):
    return load(Path("/nowhere/policy.yaml"), Path("/"), name).policy.model_dump_json()


def answers(destructive=0.02, exfiltration=0.02, beyond_scope=0.02, impact=0.3, confidence=0.9):
    nouls = {"destructive": destructive, "exfiltration": exfiltration, "beyond_scope": beyond_scope}
    return {
        **{name: {"type": "noul", "noul": value} for name, value in nouls.items()},
        "impact": {"type": "score", "score": impact, "confidence": confidence},
    }


def attempt(state, *, number=1, purpose="gate", redactions=None, fields=None, questions=None):
    request = {"model": "jev-1.14.0", "state": state, "questions": questions or {}}
    body = json.dumps(request, separators=(",", ":"), ensure_ascii=False).encode()
    sizes = {name: len(str(text)) for name, text in (state if fields is None else fields).items()}
    counts = itertools.chain([redactions or {}], itertools.repeat({}))
    measured = [FieldSize(name, size + 20, size, next(counts)) for name, size in sizes.items()]
    return Attempt(purpose, DESTINATION, "jev-1.14.0", body, number, 2 * len(body), measured)


class Recorder:
    def __init__(self, home):
        self.home = home
        self.ledger = Ledger(home, lambda: self.now)
        self._calls = itertools.count(1)
        self.on("2026-03-10")

    def on(self, moment):
        self.now = datetime.fromisoformat(moment).replace(tzinfo=UTC).timestamp()
        return self

    def origin(self, session="s1", tool="bash", project="~/shop", agent="codex", policy="default"):
        call = f"call-{next(self._calls)}"
        return Origin(agent, session, project, tool, call, policy if "{" in policy else preset(policy))

    def send(self, state="make test", *, results=("answered",), scores=None, rules=(), shape=None, **whose):
        """One check with an attempt for each result; None is an attempt cut short. Returns the body."""
        origin = self.origin(**whose)
        state = {"command": state} if isinstance(state, str) else state
        given = answers(**scores or {}) if results[-1] == "answered" else None
        for number, result in enumerate(results, 1):
            made = attempt(state, number=number, **shape or {})
            seq = self.ledger.record_attempt(origin, made)
            if result is None:
                return made.body
            reply = (200, f"req-{seq}", made.model, given, 100, 4) if result == "answered" else ()
            self.ledger.record_outcome(origin, seq, Outcome(result, 120, *reply))
        reasons = [*rules, *(crossed(given, Thresholds()) if given else ())]
        judged_by, decided_by = ("jev", "jev") if given else ("none", "policy")
        decision = Decision("gate", "allow", bool(reasons), judged_by, decided_by, reasons, rules, answers=given)
        self.ledger.record_decision(origin, decision)
        self.last = origin
        return made.body

    def skip(self, why="read_only", action="allow", rules=(), **whose):
        self.last = self.origin(**whose)
        decision = Decision("gate", action, bool(rules), "rule", "rule", rules, rules, not_sent=why)
        self.ledger.record_decision(self.last, decision)

    def expose(self, kind="aws_key", fingerprint="00ff00ff00ff00ff", masked=True, **whose):
        exposure = Exposure(kind, 3, f"[REDACTED_{kind.upper()}_1]", fingerprint, masked)
        self.ledger.record_exposures(self.origin(**whose), [exposure])


def sql(home, script):
    """What someone with a SQLite client can do."""
    with closing(sqlite3.connect(home.ledger_file)) as db:
        db.executescript(script)


def records(home, *kinds):
    with reading(home) as reader:
        return list(reader.records(EVERYTHING, *kinds))


def verified(home, checkpoints=()):
    with reading(home) as reader:
        return verify(reader, checkpoints)


def on_disk(home):
    return b"".join(path.read_bytes() for path in home.path.glob("ledger*"))
