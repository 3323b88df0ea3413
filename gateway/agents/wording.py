"""What the user and the model are told, whichever agent shows it."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from gateway.display import counted, harmless

if TYPE_CHECKING:
    from gateway.results import OutputCheck, Verdict

NAME = "jev-gateway"


def flagged(verdict: "Verdict") -> str:
    return f"{NAME} flagged this call: {printable('; '.join(verdict.reasons))}"


def blocked(verdict: "Verdict") -> str:
    return f"{NAME} blocked this call: {printable('; '.join(verdict.reasons))}"


def declined(verdict: "Verdict") -> str:
    return f"The user did not confirm this call. {flagged(verdict)}"


def unchecked(cause: str) -> str:
    return f"{NAME} could not check this call: {cause}."


def withheld(cause: str) -> str:
    return f"[{NAME} withheld this output, as it could not be checked for credentials: {cause}. The tool did run.]"


def verdict_notices(verdict: "Verdict") -> list[str]:
    """For the user. A flag that stops nothing would otherwise go unseen."""
    return _signed(verdict.notices) + ([flagged(verdict)] if verdict.flagged and verdict.action == "allow" else [])


def output_notices(check: "OutputCheck") -> list[str]:
    notices = _signed(check.notices)
    for masked, verb in ((True, "masked"), (False, "found, and did not mask,")):
        if kinds := [exposure.kind for exposure in check.exposures if exposure.masked is masked]:
            notices.append(f"{NAME} {verb} {counted(len(kinds), 'credential')}: {', '.join(dict.fromkeys(kinds))}")
    return notices


def advice(check: "OutputCheck") -> str:
    """For the model."""
    return f"[{NAME}] {check.advice}" if check.advice else ""


def _signed(notices: Iterable[str]) -> list[str]:
    return [f"{NAME}: {printable(notice)}" for notice in notices]


def printable(text: str) -> str:
    """A repository's policy can supply text, and must not drive the user's terminal."""
    return harmless(" ".join(text.splitlines()))
