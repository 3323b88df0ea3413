"""The recorded calls that a benchmark runs on."""

import sys
from pathlib import Path

from gateway.recorded import RecordedCall, read_calls
from tests.support import ROOT


def recorded_calls():
    """From the file named on the command line, else from the sample session."""
    path = Path(sys.argv[1]) if len(sys.argv) > 1 else ROOT / "fixtures" / "session.jsonl"
    with path.open("rb") as file:
        calls = [item for item in read_calls(file) if isinstance(item, RecordedCall)]
    print(f"{len(calls)} calls from {path.name}")
    return calls
