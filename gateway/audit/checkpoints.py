"""Checkpoints as lines of JSON, so that a scheduled job can append each new one to a file kept elsewhere."""

import json

from gateway.ledger.verification import Checkpoint


def to_line(checkpoint: Checkpoint, time: str) -> str:
    return json.dumps({"format": 1, "time": time, **checkpoint._asdict()})


def from_lines(text: str) -> list[Checkpoint]:
    """Raises ValueError rather than verify against less than the file was meant to hold."""
    checkpoints = [_from_line(line, number) for number, line in enumerate(text.splitlines(), 1) if line.strip()]
    if not checkpoints:
        raise ValueError("it holds no checkpoint")
    return checkpoints


def _from_line(line: str, number: int) -> Checkpoint:
    try:
        fields = json.loads(line)
    except (ValueError, RecursionError):
        fields = None
    match fields:
        case {"entry": int(entry), "seal": str(seal)} if entry >= 0:
            return Checkpoint(entry, seal.lower())
    raise ValueError(f"line {number} is not a line from `audit checkpoint`")
