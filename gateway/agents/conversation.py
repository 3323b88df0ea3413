"""One agent session as its adapter sees it: the `Session`, and what has to be remembered from one event to the next."""

from collections import OrderedDict, deque
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from gateway import Call, Session
from gateway.agents import media
from gateway.agents.events import Event
from gateway.ledger import Totals
from gateway.ledger.records import LedgerError
from gateway.results import OutputCheck, Verdict
from gateway.transcripts import last_prompt

FLAGS_KEPT = 10
_QUESTIONS_KEPT = 16


class Conversation:
    def __init__(self, session: Session, proxy_url: Callable[[], str | None]) -> None:
        self.session = session
        self.proxy_url = proxy_url
        self.ended = False
        self.last_verdict: tuple[str, Verdict] | None = None
        self.last_output: tuple[str, OutputCheck] | None = None
        self.flags: deque[tuple[str, Verdict]] = deque(maxlen=FLAGS_KEPT)
        self._has_prompt = False
        self._questions: OrderedDict[str, tuple[Call, Verdict]] = OrderedDict()

    def hear(self, prompt: str) -> None:
        self.session.hear(prompt)
        self._has_prompt = True

    def recall_prompt(self, event: Event, words_of: Callable[[str], str] = str) -> None:
        """A service that started in mid-conversation has missed the user's message."""
        if not self._has_prompt and (path := event.text("transcript_path")):
            self.hear(words_of(last_prompt(path)))

    def gate(self, event: Event, *, attended: bool) -> Verdict:
        call = _call(event)
        verdict = self.session.before(call, attended=attended)
        self.last_verdict = (call.tool, verdict)
        if verdict.flagged:
            self.flags.append(self.last_verdict)
        if verdict.action == "ask":
            self._questions[event.text("tool_use_id")] = (call, verdict)
            if len(self._questions) > _QUESTIONS_KEPT:
                self._questions.popitem(last=False)
        return verdict

    def settle(self, event: Event, *, allowed: bool) -> None:
        """Record the user's answer, if they were asked about this call."""
        if question := self._questions.pop(event.text("tool_use_id"), None):
            self.session.confirmed(*question, allowed)

    def inspect(
        self, event: Event, output: Any, *, is_error: bool | None, text: str | None = None, maskable: bool = True
    ) -> OutputCheck:
        """A tool's own output."""
        check = self._after(event, output, is_error, text=text, maskable=maskable)
        self.last_output = (event.tool, replace(check, output=None))
        return check

    def mask(self, event: Event, output: Any) -> OutputCheck:
        """Any other text on its way to the model. Nothing is sent."""
        return self._after(event, output, False)

    def totals(self) -> Totals | None:
        """A ledger that cannot be read has its own notice, and must not cost the agent its reply."""
        try:
            return self.session.totals()
        except LedgerError:
            return None

    def _after(self, event: Event, output: Any, is_error: bool | None, **options: Any) -> OutputCheck:
        text_only, restore = media.set_aside(output)
        check = self.session.after(_call(event), text_only, is_error, **options)
        return replace(check, output=restore(check.output))


def _call(event: Event) -> Call:
    return Call(event.tool, event.input, event.cwd)
