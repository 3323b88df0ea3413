"""Everything that adds to the record."""

import hashlib
import json
import math
import sqlite3
import time
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache, partial
from typing import Any

from gateway.home import Home
from gateway.ledger import chain, erasure
from gateway.ledger.chain import Entry, Kind, compact_json, storable, timestamp
from gateway.ledger.records import Attempt, BudgetSpent, Decision, Exposure, LedgerError, Origin, Outcome
from gateway.ledger.store import PATIENCE_SECONDS, Store
from gateway.ledger.totals import SUMS, Tally, Totals, counts_of

DAY_SECONDS = 86_400


class Ledger:
    """Opens on first use. Safe across threads and processes. Every failure is a `LedgerError`."""

    def __init__(self, home: Home, clock: Callable[[], float] = time.time) -> None:
        self._store = Store(home)
        self._clock = clock
        self._log_holds_erased = False

    def record_attempt(self, origin: Origin, attempt: Attempt, session_limit: int | None = None) -> int:
        """Returns the entry's number once it is on disk. Raises `BudgetSpent` instead of passing the limit."""
        detail = {
            "purpose": attempt.purpose,
            "destination": attempt.destination,
            "model": attempt.model,
            "number": attempt.number,
            "bytes": len(attempt.body),
            "sha256": hashlib.sha256(attempt.body).hexdigest(),
            "raw_bytes": attempt.raw_bytes,
            "fields": [{**vars(field), "redactions": dict(field.redactions)} for field in attempt.fields],
        }

        def work(db: sqlite3.Connection) -> int:
            if session_limit is not None:
                spent = _session_totals(db, origin.agent, origin.session).sent_bytes
                if spent + len(attempt.body) > session_limit:
                    raise BudgetSpent
            now = self._now()
            seq = self._append(db, origin, now, "attempt", [detail])
            db.execute("INSERT INTO bodies VALUES (?, ?, CAST(? AS TEXT))", (seq, now, attempt.body))
            return seq

        return self._store.write(work, durable=True)

    def record_outcome(self, origin: Origin, attempt_id: int, outcome: Outcome) -> None:
        """An outcome bears the time of its attempt, so that no period holds one without the other."""

        def work(db: sqlite3.Connection) -> None:
            attempt = db.execute(
                "SELECT time, detail FROM entries WHERE seq = ? AND kind = 'attempt' AND call = ?",
                (attempt_id, storable(origin.call)),
            ).fetchone()
            if attempt is None:
                raise LedgerError("the ledger was replaced while a request was under way")
            detail = dict(vars(outcome))
            if outcome.result == "unreachable":
                detail["takes_back"] = counts_of("attempt", json.loads(attempt[1]))
            self._append(db, origin, attempt[0], "outcome", [detail], attempt_id)

        self._store.write(work)

    def record_decision(self, origin: Origin, decision: Decision) -> None:
        self._record(origin, "decision", [vars(decision)])

    def record_exposures(self, origin: Origin, exposures: Iterable[Exposure]) -> None:
        if details := [vars(exposure) for exposure in exposures]:
            self._record(origin, "exposure", details)

    def record_choice(self, origin: Origin, allowed: bool) -> None:
        """The user's answer to a confirmation, or their approval, of the check `origin.call`."""
        self._record(origin, "choice", [{"allowed": allowed, "decided_by": "user"}])

    def record_label(self, decision: int, risky: bool) -> None:
        """The user's later opinion of a call, which is named by the number of its decision."""

        def work(db: sqlite3.Connection) -> None:
            query = "SELECT agent, session, project, tool, call, policy FROM entries WHERE seq = ?"
            entry = Entry(self._now(), "label", *db.execute(query, (decision,)).fetchone())
            chain.append(db, self._store.key, [entry._replace(detail=compact_json({"risky": risky}))])

        self._store.write(work, durable=True)

    def placeholders(self, agent: str, session: str) -> dict[str, str]:
        """The fingerprint behind each placeholder that an agent session was given."""
        query = (
            "SELECT json_extract(detail, '$.placeholder'), json_extract(detail, '$.fingerprint') FROM entries"
            " WHERE kind = 'exposure' AND agent = ? AND session = ? ORDER BY seq"
        )
        return self._store.use(lambda db: dict(db.execute(query, (storable(agent), storable(session)))))

    def masked_as(self, placeholder: str) -> list[tuple[str, str, str, str, str]]:
        """Time, agent, session, kind and fingerprint of the latest exposures that a placeholder hid, newest first."""
        query = (
            "SELECT time, agent, session, json_extract(detail, '$.kind'), json_extract(detail, '$.fingerprint')"
            " FROM entries INDEXED BY exposures WHERE kind = 'exposure' AND json_extract(detail, '$.masked')"
            " AND json_extract(detail, '$.placeholder') = ? ORDER BY seq DESC LIMIT 100"
        )
        return self._store.use(lambda db: db.execute(query, (storable(placeholder),)).fetchall())

    def totals(self, agent: str, session: str) -> Totals:
        return self._store.use(lambda db: _session_totals(db, agent, session))

    def apply_retention(self, days: int) -> None:
        """Erase bodies that are older than `days`. A tool call is waiting, so a backlog goes a part at a time."""
        self._erase_before(timestamp(max(0, self._clock() - days * DAY_SECONDS)), "retention", 5 * erasure.BATCH)
        if self._log_holds_erased:
            self._log_holds_erased = not self._store.use(erasure.empty_log)

    def prune(self, before: str) -> int:
        """Erase the bodies recorded before a `timestamp`, and return how many."""
        erased = self._erase_before(before, "prune")
        self._await_empty_log()
        return erased

    def erase_session(self, session: str, agent: str | None = None) -> int:
        subject = Entry("", "erasure", storable(agent or ""), storable(session))
        seqs = self._store.use(lambda db: erasure.of_session(db, subject.session, subject.agent or None))
        batches = (seqs[start : start + erasure.BATCH] for start in range(0, len(seqs), erasure.BATCH))
        erased = sum(self._erase(subject, {"reason": "request"}, batch) for batch in batches)
        self._await_empty_log()
        return erased

    def close(self) -> None:
        self._store.close()

    def _now(self) -> str:
        return timestamp(self._clock())

    def _record(self, origin: Origin, kind: Kind, details: list[dict[str, Any]]) -> None:
        self._store.write(lambda db: self._append(db, origin, self._now(), kind, details))

    def _append(
        self,
        db: sqlite3.Connection,
        origin: Origin,
        now: str,
        kind: Kind,
        details: list[dict[str, Any]],
        attempt: int | None = None,
    ) -> int:
        digest = _policy_digest(origin.policy)
        entries = []
        if not db.execute("SELECT 1 FROM entries WHERE kind = 'policy' AND policy = ?", (digest,)).fetchone():
            entries.append(Entry(now, "policy", policy=digest, detail=storable(origin.policy)))
        agent, session, project, tool, call = map(
            storable, (origin.agent, origin.session, origin.project, origin.tool, origin.call)
        )
        tally = Tally(db, "totals")
        for detail in details:
            entries.append(Entry(now, kind, agent, session, project, tool, call, digest, attempt, compact_json(detail)))
            tally.add(entries[-1], detail)
        tally.flush()
        return chain.append(db, self._store.key, entries)

    def _erase_before(self, before: str, reason: str, enough: float = math.inf) -> int:
        erased = 0
        while erased < enough and (seqs := self._store.use(partial(erasure.older_than, time=before))):
            erased += self._erase(Entry("", "erasure"), {"reason": reason, "before": before}, seqs)
        return erased

    def _erase(self, subject: Entry, why: Mapping[str, str], seqs: list[int]) -> int:
        def work(db: sqlite3.Connection) -> int:
            if erased := erasure.overwrite(db, seqs):
                entry = subject._replace(time=self._now(), detail=compact_json({**why, "entries": erased}))
                chain.append(db, self._store.key, [entry])
            return len(erased)

        self._log_holds_erased = True
        count = self._store.write(work, durable=True)
        if len(seqs) == erasure.BATCH:
            time.sleep(0.01)  # Longer than a waiting writer sleeps, so that it gets in before the next batch.
        return count

    def _await_empty_log(self) -> None:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not self._store.use(erasure.empty_log):
            if time.monotonic() > deadline:
                raise LedgerError(
                    "the erasure is recorded, but the old bytes stay on disk while another program reads the ledger:"
                    " close it and run this again"
                )
            time.sleep(0.02)
        self._log_holds_erased = False


@lru_cache(maxsize=64)
def _policy_digest(policy: str) -> str:
    return hashlib.sha256(storable(policy).encode()).hexdigest()


def _session_totals(db: sqlite3.Connection, agent: str, session: str) -> Totals:
    query = f"SELECT {SUMS} FROM totals WHERE agent = ? AND session = ?"
    return Totals(*db.execute(query, (storable(agent), storable(session))).fetchone())
