"""What is really in force in one directory: the policy, the key, the service and each installed adapter."""

import os
from collections.abc import Iterator
from pathlib import Path

from gateway import Gateway
from gateway.agents import AGENTS
from gateway.agents.setup import setup_for
from gateway.agents.setup.changes import SetupError
from gateway.agents.setup.findings import Finding
from gateway.display import counted
from gateway.home import Home
from gateway.ledger.records import LedgerError
from gateway.service import control


def examine(home: Home, cwd: Path) -> dict[str, list[Finding]]:
    was_running = control.status(str(home.path)) is not None
    adapters = {agent: list(_adapter(agent, home, cwd)) for agent in AGENTS}
    general = list(_policy(home, cwd))
    if any(adapters.values()):
        general.append(_service(home, was_running))
    else:
        general.append(Finding("warning", "no agent is protected yet; run `jev-gateway install AGENT`"))
    return {"gateway": general} | {
        agent: found or [Finding("note", "not installed")] for agent, found in adapters.items()
    }


def _policy(home: Home, cwd: Path) -> Iterator[Finding]:
    session = Gateway(home, record=False).session("doctor", cwd=str(cwd), environ=os.environ)
    loaded = session.policy()
    policy = loaded.policy
    yield from (Finding("problem", f"nothing is sent until this is fixed: {error}") for error in loaded.errors)
    yield from (Finding("note", remark) for remark in (*loaded.narrowed, *loaded.ignored))
    effect = "flagged calls need your approval" if policy.mode == "enforce" else "flagged calls are reported, and run"
    yield Finding("ok", f"mode {policy.mode} ({effect}), preset {policy.extends}")
    try:
        session.totals()
    except LedgerError as error:
        yield Finding("problem", f"nothing is sent until this is fixed: {error}")
    if session.has_key():
        yield Finding("ok", f"an API key is set, for {policy.jev.base_url} (it was not tried)")
    else:
        yield Finding("warning", "no API key in TYPESAFE_API_KEY or jev.api_key_file: only the local checks run")


def _service(home: Home, was_running: bool) -> Finding:
    if not (status := control.status(str(home.path))):
        return Finding("warning", "the service does not answer, which makes hooks slow; try `jev-gateway stop`")
    if was_running:
        return Finding("ok", f"the service is process {status['pid']}, with {counted(status['sessions'], 'session')}")
    control.stop(str(home.path))
    return Finding("ok", "the service starts on demand")


def _adapter(agent: str, home: Home, cwd: Path) -> Iterator[Finding]:
    setup = setup_for(agent)
    try:
        if setup.is_installed():
            yield from setup.examine(home, cwd)
            yield Finding("note", f"not covered: {setup.GAPS}")
    except SetupError as error:
        yield Finding("problem", str(error))
