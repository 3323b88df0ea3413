"""What recording costs, and how the audit commands grow with the ledger. Takes some minutes and 2 GB of disk.

python -m tests.benchmarks.ledger
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from gateway.display import size
from gateway.home import Home
from gateway.ledger.reader import reading
from gateway.ledger.records import Decision, Outcome
from tests.gateway.audit.invented import fill
from tests.gateway.ledger.sample import Recorder, answers, attempt

# A month of one person's work, ten times that, and a million entries.
SESSIONS = {"usual": 135, "ten times": 1_350, "million": 13_500}
COMMANDS = ("sessions", "sessions --json", "verify", "export", "export --format csv", "report --out -")
# A child inherits its parent's peak memory, so the command is started by a process that holds nothing.
_MEASURE = """
import os, sys, time
quiet = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
start = time.perf_counter()
child = os.posix_spawn(sys.executable, [sys.executable, *sys.argv[1:]], os.environ, file_actions=quiet)
_, status, used = os.wait4(child, 0)
megabytes = used.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
print(time.perf_counter() - start, used.ru_utime + used.ru_stime, megabytes)
sys.exit(status != 0)
"""


def main():
    with tempfile.TemporaryDirectory() as folder:
        recording(Home(Path(folder, "recording")))
        usual = {}
        for name, sessions in SESSIONS.items():
            home = Home(Path(folder, name))
            fill(home, sessions)
            with reading(home) as reader:
                entries = reader.db.execute("SELECT seq FROM head").fetchone()[0]
            print(f"\n{name}: {entries:,} entries, {sessions:,} sessions, {size(os.path.getsize(home.ledger_file))}")
            for command in COMMANDS:
                wall, cpu, memory = measured(home, command)
                first_cpu, first_memory = usual.setdefault(command, (cpu, memory))
                print(
                    f"  audit {command:<20} {wall:6.2f} s  CPU {cpu:6.2f} s ({cpu / first_cpu:5.1f}x usual)"
                    f"  {memory:4.0f} MB ({memory / first_memory:.2f}x usual)"
                )


def recording(home, rounds=2000):
    recorder = Recorder(home)
    ledger, origin, made = recorder.ledger, recorder.origin(), attempt({"command": "x" * 900})
    decision = Decision("gate", "allow", False, "jev", "jev", answers=answers())
    outcome, attempts = Outcome("answered", 120, 200, "req-1", made.model, answers()), []
    steps = {
        "decision": lambda: ledger.record_decision(origin, decision),
        "attempt, synced to disk": lambda: attempts.append(ledger.record_attempt(origin, made)),
        "outcome": lambda: ledger.record_outcome(origin, attempts.pop(), outcome),
    }
    print(f"recording, median of {rounds:,}")
    for name, step in steps.items():
        seconds = median(timed(step) for _ in range(rounds))
        print(f"  {name:<26} {seconds * 1e6:5.0f} µs ({seconds / 1e-3:.2f}x the millisecond that a call may take)")
    ledger.close()


def timed(step):
    start = time.perf_counter()
    step()
    return time.perf_counter() - start


def measured(home, command):
    arguments = ["-m", "gateway", "--home", str(home.path), "audit", *command.split()]
    done = subprocess.run([sys.executable, "-c", _MEASURE, *arguments], capture_output=True, text=True, check=True)
    return map(float, done.stdout.split())


if __name__ == "__main__":
    main()
