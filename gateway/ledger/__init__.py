"""The record of everything that left the machine, in one SQLite file.

    entries   numbered, append-only, each sealed with a keyed hash over itself and the entry before it
    bodies    the exact bytes of each attempt, apart from the chain so that they can be erased
    totals    sums of the entries by agent session, day, project and tool, so that volume is quick to read
    head      where the chain ends, in a form that only the key's holder can produce

One transaction changes all four. Only `entries` is authoritative: `verification` derives the rest from it again.
"""

from gateway.ledger.totals import Totals
from gateway.ledger.writer import Ledger

__all__ = ["Ledger", "Totals"]
