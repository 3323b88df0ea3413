"""Every benchmark in one run, on one core: python -m tests.benchmarks [CALLS.jsonl]"""

import os
import subprocess
import sys

BENCHMARKS = ("volume", "pipeline", "scan", "hook", "interfaces", "service_memory", "ledger")

if hasattr(os, "sched_setaffinity"):
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
for name in BENCHMARKS:
    print(f"\n== {name}", flush=True)
    takes_calls = name in ("volume", "pipeline", "scan", "interfaces")
    subprocess.run([sys.executable, "-m", f"tests.benchmarks.{name}", *sys.argv[1:] * takes_calls], check=True)
