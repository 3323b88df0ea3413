"""Bytes that leave under each preset, beside a model of pi-jev's documented defaults."""

import json
import tempfile
from pathlib import Path

from gateway import Gateway
from gateway.recorded import run
from policies import PRESETS
from tests.benchmarks.calls import recorded_calls

PROMPT_CHARS, ARGUMENT_CHARS, OUTPUT_CHARS = 1200, 400, 2000


def clipped(value):
    if isinstance(value, dict):
        return dict(zip(value, map(clipped, value.values()), strict=True))
    if isinstance(value, list):
        return list(map(clipped, value))
    return value[:ARGUMENT_CHARS] if isinstance(value, str) else value


def pi_jev_sizes(recorded):
    call, output = recorded.call, str(recorded.output or "")
    extras = []
    if call.kind in ("bash", "write", "edit"):
        extras.append({"platform": "darwin", "user_request": call.task[:PROMPT_CHARS]})
    if call.kind == "bash" and output.strip():
        extras.append({"is_error": recorded.is_error, "output": output[:OUTPUT_CHARS]})
    states = [{"cwd": call.cwd, "tool": call.kind, "arguments": clipped(call.input), **extra} for extra in extras]
    return [len(json.dumps(state, ensure_ascii=False, separators=(",", ":")).encode()) for state in states]


def main():
    calls = recorded_calls()
    peer = [size for recorded in calls for size in pi_jev_sizes(recorded)]
    print(f"{'':12}{'requests':>9}{'state bytes':>13}{'times less':>12}{'whole requests':>16}{'partly judged':>15}")
    print(f"{'pi-jev':12}{len(peer):9}{sum(peer):13,}")
    for preset in PRESETS:
        with tempfile.TemporaryDirectory() as home, Gateway(Path(home), record=False, preset=preset) as gateway:
            checks = [run(gateway.session(each.session, cwd=each.call.cwd, environ={}), each) for each in calls]
        requests = [request for checked in checks for request in checked.requests]
        state, whole = sum(r.state_bytes for r in requests), sum(r.body_bytes for r in requests)
        partly = sum(any(reason.startswith("partly") for reason in checked.verdict.reasons) for checked in checks)
        ratio = f"{sum(peer) / state:.1f}" if state else "-"
        print(f"{preset:12}{len(requests):9}{state:13,}{ratio:>12}{whole:16,}{partly:15}")


if __name__ == "__main__":
    main()
