"""Taking bodies out of the file for good, without rewriting the file.

Deleting a row makes SQLite move its neighbours, which can leave stray copies of them that `secure_delete` misses.
So a body never moves: it is overwritten where it lies, and its row goes only once no kept body is near it.
"""

import sqlite3

# Bodies for each erasure entry, which is one transaction: other writers get their turn in between.
BATCH = 1000
# More rows than fit in the three pages that SQLite rebalances together.
_MARGIN = 512

KEPT = "typeof(body) = 'text'"


def older_than(db: sqlite3.Connection, time: str) -> list[int]:
    return [seq for (seq,) in db.execute(f"SELECT seq FROM bodies WHERE {KEPT} AND time < ? LIMIT {BATCH}", (time,))]


def of_session(db: sqlite3.Connection, session: str, agent: str | None) -> list[int]:
    rows = db.execute(
        f"SELECT seq FROM bodies INDEXED BY kept_bodies CROSS JOIN entries USING (seq)"
        f" WHERE {KEPT} AND session = ? AND agent = coalesce(?, agent)",
        (session, agent),
    )
    return [seq for (seq,) in rows]


def overwrite(db: sqlite3.Connection, seqs: list[int]) -> list[int]:
    """Returns those that still had a body: another process may have been quicker."""
    zero = f"UPDATE bodies SET body = zeroblob(length(CAST(body AS BLOB))) WHERE seq = ? AND {KEPT}"
    erased = [seq for seq in sorted(seqs) if db.execute(zero, (seq,)).rowcount]
    first_kept = db.execute(f"SELECT seq FROM bodies NOT INDEXED WHERE {KEPT} ORDER BY seq LIMIT 1").fetchone()
    if first_kept is None:
        db.execute("DELETE FROM bodies")
    else:
        last_distant = f"SELECT seq FROM bodies WHERE seq < ? ORDER BY seq DESC LIMIT 1 OFFSET {_MARGIN}"
        db.execute(f"DELETE FROM bodies WHERE seq <= ({last_distant})", first_kept)
    return erased


def empty_log(db: sqlite3.Connection) -> bool:
    """Until the write-ahead log is applied and emptied, the old bytes are still on disk. A reader can prevent it."""
    return not db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]
