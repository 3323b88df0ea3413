"""One agent session: its task, its known values and its placeholders, and the checks that use them."""

import json
import os
import shlex
import threading
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING, Literal

from gateway import asking, gate, output
from gateway.approvals import BlockedCall
from gateway.calls import Call
from gateway.check import Check
from gateway.decision import decide
from gateway.jev.cache import Cache
from gateway.jev.keys import NoKey, api_key
from gateway.knowledge import Knowledge
from gateway.ledger import Totals
from gateway.ledger.records import Decision, LedgerError, Origin
from gateway.minimise.cuts import fit
from gateway.minimise.task import Task
from gateway.outbound import Delivery, Route
from gateway.printed import learn_printed_value
from gateway.project import Place
from gateway.redaction import scan_command
from gateway.results import UNJUDGED_NOTICE, Answers, OutputCheck, Verdict
from gateway.shell import parse
from policies import LoadedPolicy, Policy
from redactors import JSON, RedactionError, Redactor

if TYPE_CHECKING:
    from gateway.core import Gateway

_NOTICE_SECONDS = 60
_MAX_POLICY_FOLDERS = 32
_SHOWN_CHARS = 2000


class Session:
    """Comes from `Gateway.session`. Safe to share between threads."""

    def __init__(self, gateway: "Gateway", agent: str, id: str, cwd: str) -> None:
        self.agent, self.id, self.cwd = agent, id, cwd
        self.environ: Mapping[str, str] = dict(os.environ)
        # While this is off nothing leaves, and the local checks go on.
        self.sending = True
        # Replaces the user's mode for this session. A repository's `enforce` still holds.
        self.mode: Literal["shadow", "enforce"] | None = None
        self._gateway = gateway
        self._task = Task()
        self._hearing = threading.Lock()
        self._knowledge = Knowledge(Redactor(fingerprint=gateway.fingerprint), gateway.fingerprint)
        self._cache: Cache[Delivery] = Cache(lambda delivery: delivery.is_answered, gateway.clock)
        self._noticed: dict[str, float] = {}
        if gateway.live:
            with suppress(LedgerError):
                self._knowledge.redactor.restore(gateway.ledger.placeholders(agent, self.label))

    def hear(self, prompt: str) -> None:
        """Take note of the user's latest message."""
        with self._hearing:
            self._task = self._task.after(prompt)

    def before(self, call: Call, *, attended: bool = True) -> Verdict:
        """Judge a call. `attended` says whether the user can be asked. Never raises."""
        check = self._check(call)
        try:
            self._learn(check)
            self.hear(call.task)
            decision, delivery = self._approved(check, call) or gate.judge(
                check, call, self._task, str(self._gateway.home.path), attended
            )
        except Exception as error:  # Its text could quote the call.
            problem = f"the check could not finish ({type(error).__name__})"
            delivery = Delivery(not_sent="redaction_failed", problem=problem)
            decision = decide((), delivery, (), check.policy, attended)
        check.record(lambda ledger, origin: ledger.record_decision(origin, decision))
        if delivery.problem and not decision.gaps:
            check.notices.append(f"{UNJUDGED_NOTICE}: {delivery.problem}")
        verdict = Verdict(
            check.origin.call,
            decision.action,
            decision.flagged,
            decision.judged_by,
            tuple(decision.reasons),
            self._due(check),
            decision.not_sent,
            delivery.sent_bytes,
            check.request(delivery),
            decision.answers,
        )
        return self.blocked(call, verdict) if verdict.action == "block" else verdict

    def after(
        self, call: Call, result: JSON, is_error: bool | None = False, *, text: str | None = None, maskable: bool = True
    ) -> OutputCheck:
        """Mask credentials in a call's output, of any JSON shape, and ask why a command failed.

        `text` is the plain form of a structured output. Raises RedactionError: the output must then be withheld.
        """
        check = self._check(call)
        self._learn(check)
        text = text or output.plain_text(result)
        learn_printed_value(check.redactor, call, text)
        checked = output.mask(check, result, maskable)
        if is_error and call.command is not None:
            checked = output.explain_failure(check, checked, call.command, text)
        return replace(checked, notices=self._due(check))

    def ask(
        self, state: JSON, questions: JSON, *, tool: str = "jev_ask", model: JSON = None, key: str | None = None
    ) -> Answers:
        """Typed questions in the API's shape. A caller with its own `key` does its own retries. Raises AskError."""
        return asking.ask(self._asking(tool, key), tool, state, questions, model)

    def models(self, *, tool: str = "jev_ask", key: str | None = None) -> tuple[Mapping[str, str], ...]:
        return asking.list_models(self._asking(tool, key), tool)

    def confirmed(self, call: Call, verdict: Verdict, allowed: bool) -> None:
        """Record the user's answer to an `ask`."""
        self._check(call).record_choice(verdict.call_id, allowed)

    def blocked(self, call: Call, verdict: Verdict) -> Verdict:
        """The verdict as a block, which the user can lift once with `approve`."""
        verdict = replace(verdict, action="block")
        if not self._gateway.live:
            return verdict
        try:
            waiting = BlockedCall(
                self._approval_id(call),
                verdict.call_id,
                self._gateway.clock(),
                self.agent,
                self._knowledge.label(call.cwd),
                self.describe(call),
                list(verdict.reasons),
            )
            self._gateway.approvals.add(waiting)
        except OSError:
            return verdict
        command = shlex.join(["jev-gateway", *self._gateway.home.option(self._user_home), "approve", waiting.id])
        return replace(verdict, reasons=(*verdict.reasons, f"the user can allow it once with `{command}`"))

    def describe(self, call: Call) -> str:
        """The call as a person may be shown it, without secrets or personal data."""
        try:
            scanned = scan_command(self._check(call).redactor, parse(call.description), call.cwd)
        except RedactionError:
            return "(a call that cannot be redacted)"
        return fit(scanned.show(), _SHOWN_CHARS)

    def policy(self) -> LoadedPolicy:
        return self._gateway.policies.around([self.cwd], self.mode).loaded

    def has_key(self) -> bool:
        try:
            return bool(api_key(self.policy().policy.jev, self.environ, self._gateway.home.path))
        except NoKey:
            return False

    def totals(self) -> Totals:
        """What this session has sent. Raises LedgerError."""
        return self._gateway.ledger.totals(self.agent, self.label)

    @property
    def label(self) -> str:
        """The session's name in the ledger: its id, unless that holds a secret."""
        return self._knowledge.label(self.id)

    @property
    def _user_home(self) -> str:
        return self.environ.get("HOME") or os.path.expanduser("~")

    def _check(self, call: Call, key: str | None = None) -> Check:
        gateway, label = self._gateway, self._knowledge.label
        here = Place.around(call.cwd, self._user_home)
        place = replace(here, cwd=os.path.abspath(call.directory))
        touched = {os.path.dirname(os.path.join(place.cwd, change.path)) for change in call.changes}
        in_force = gateway.policies.around(
            [self.cwd, here.cwd, place.cwd, *sorted(touched)[:_MAX_POLICY_FOLDERS]], self.mode
        )
        redactor = self._knowledge.redactor.under(in_force.redaction, gateway.approvals.released())
        gateway.apply_retention(in_force.loaded)
        origin = Origin(
            self.agent, self.label, label(place.project), label(call.kind), os.urandom(8).hex(), in_force.recorded
        )
        route = self._route(in_force.loaded.policy, key)
        ledger = gateway.ledger if gateway.record else None
        return Check(here.cwd, place, in_force.loaded, origin, redactor, route, gateway.outbound, self._cache, ledger)

    def _asking(self, tool: str, key: str | None) -> Check:
        check = self._check(Call(tool, {}, self.cwd), key)
        try:
            self._learn(check)
        except RedactionError as error:
            check.route = Delivery(not_sent="redaction_failed", problem=str(error))
        return check

    def _learn(self, check: Check) -> None:
        own_key = {"JEV_API_KEY": check.route.key} if isinstance(check.route, Route) else {}
        self._knowledge.refresh(
            {**self.environ, **own_key}, (self.cwd, check.place.project, check.cwd, check.place.cwd)
        )

    def _route(self, policy: Policy, key: str | None) -> Route | Delivery:
        if self._gateway.offline:
            return Delivery(not_sent="offline", problem="the gateway is offline")
        if not self.sending:
            return Delivery(not_sent="switched_off", problem="sending is switched off for this session")
        limit = policy.budgets.session_bytes
        if key:
            return Route(policy.jev.model_copy(update={"retries": 0}), key, limit)
        try:
            return Route(policy.jev, api_key(policy.jev, self.environ, self._gateway.home.path), limit)
        except NoKey as error:
            return Delivery(not_sent="no_key", problem=str(error))

    def _approved(self, check: Check, call: Call) -> tuple[Decision, Delivery] | None:
        approvals = self._gateway.approvals
        overruled = self._gateway.live and approvals.has_grants() and approvals.take_grant(self._approval_id(call))
        if not overruled:
            return None
        check.record_choice(overruled, allowed=True)
        decision = Decision("gate", "allow", False, "rule", "user", ("approved by the user",), not_sent="approved")
        return decision, Delivery(not_sent="approved")

    def _approval_id(self, call: Call) -> str:
        """The same for the same call in a later session, since a headless agent is simply run again."""
        what = call.input if call.command is None else call.command
        return self._gateway.fingerprint(
            json.dumps([self.agent, call.kind, call.directory, what], sort_keys=True, default=str)
        )

    def _due(self, check: Check) -> tuple[str, ...]:
        """What is wrong is said once a minute, and what a repository narrowed once."""
        now, loaded = self._gateway.clock(), check.loaded
        repeated = [text for text in (*loaded.errors, *check.notices) if self._noticed.get(text, 0) <= now]
        once = [text for text in (*loaded.ignored, *loaded.narrowed) if text not in self._noticed]
        self._noticed |= dict.fromkeys((*repeated, *once), now + _NOTICE_SECONDS)
        return tuple(dict.fromkeys((*repeated, *once)))
