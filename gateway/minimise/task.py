"""The user's task, and a summary of it for one call: extracted from their own words, with no model."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from gateway.minimise import cues
from gateway.minimise.cuts import CUT, fit
from gateway.minimise.prose import sentences
from redactors import Scanned

_SHORT_REPLY = 160
_VAGUE_REPLY_BYTES = 20
_MAX_REPLIES = 3
_READ_CHARS = 1000
_MAX_SENTENCES = 400
# A shorter piece of a sentence is more likely to mislead than to help.
_USEFUL_CHARS = 40
_TERM = re.compile(r"[a-z][a-z0-9]{2,}|[ァ-ヶー]{3,}|[一-龠]{2,}")
_COMMON = re.compile(
    "the|and|for|with|that|this|from|into|not|you|are|was|but|can|all|any|has|have|its|then|there|files?|src|lib|true"
)


@dataclass(frozen=True)
class _Sentence:
    start: int
    end: int
    forbids: bool
    asks: bool
    terms: frozenset[str]


class Task:
    """The user's last request, with the short replies that followed it."""

    def __init__(self, messages: tuple[str, ...] = ()) -> None:
        self._messages = messages
        self.text = "\n\n".join(messages)
        # Whether the session's redactor has read it.
        self.learned = False

    def after(self, message: str) -> "Task":
        """The task once the user has said this. "Yes, go ahead" carries the request that it answers."""
        message = message.lstrip("\ufeff").strip()
        is_short = len(message) <= _SHORT_REPLY
        if not message or self._messages[-1:] == (message,) or (is_short and cues.ONLY_AGREES.fullmatch(message)):
            return self
        if self._messages and is_short and (cues.CONTINUES.match(message) or _names_nothing(message)):
            return Task((self._messages[0], *(*self._messages[1:], message)[-_MAX_REPLIES:]))
        return Task((message,))

    def summary(self, scanned: Scanned, call: str, budget: int) -> str:
        """`scanned` is `self.text`, and `call` is the text of the call that is being judged."""
        wanted = list(dict.fromkeys(self._by_importance(_terms(call))))
        # No sentence may crowd out the request or a prohibition.
        essential = 1 + sum(sentence.forbids for sentence in wanted[1:])
        chosen: dict[_Sentence, str] = {}
        room = budget - len(CUT)
        for rank, sentence in enumerate(wanted):
            text = " ".join(scanned.show(sentence.start, sentence.end).split())
            share = room - len(CUT) - 1
            if rank < essential:
                later = sum(other.end - other.start + 2 for other in wanted[rank + 1 : essential])
                text = fit(text, min(share, max(share - later, share // (essential - rank), 2 * _USEFUL_CHARS)))
            if (
                0 < len(text) <= share
                and text not in chosen.values()
                and (not chosen or share >= _USEFUL_CHARS or CUT not in text)
            ):
                chosen[sentence] = text
                room -= len(text) + len(CUT) + 1
        return self._joined(chosen)

    def _by_importance(self, call: frozenset[str]) -> Iterator[_Sentence]:
        """The request, its limits, what bears on this call, other requests. The rest is background."""
        by_bearing = sorted(self._sentences, key=lambda sentence: -len(sentence.terms & call))
        requests = [sentence for sentence in self._sentences if sentence.asks and not sentence.forbids]
        statements = [sentence for sentence in self._sentences if not sentence.forbids]
        yield from (requests or statements)[:1]
        yield from (sentence for sentence in by_bearing if sentence.forbids)
        yield from (sentence for sentence in by_bearing if sentence.terms & call)
        yield from requests or statements[-1:]
        # "The build is broken. Fix it." A request that names nothing leans on the sentence before it.
        if requests and cues.REFERS_BACK.search(self.text[requests[0].start : requests[0].end]):
            yield from [sentence for sentence in statements if sentence.start < requests[0].start][-1:]

    @cached_property
    def _sentences(self) -> list[_Sentence]:
        found = []
        for start, end in sentences(self.text):
            filler = cues.FILLER.match(self.text, start, end)
            begin = filler.end() if filler else start
            whole, text = fit(self.text[start:end], _READ_CHARS), fit(self.text[begin:end], _READ_CHARS)
            forbids = bool(cues.PROHIBITION.search(text))
            asks = bool(cues.REQUEST.search(whole) or cues.REQUEST.search(text))
            is_chatter = cues.CHATTER.match(text) and not forbids and not (asks and len(text) > _USEFUL_CHARS)
            if text.strip(".!? ") and not is_chatter:
                found.append(_Sentence(begin, end, forbids, asks, _terms(text)))
        found.sort(key=lambda sentence: (not sentence.forbids, not sentence.asks))
        return sorted(found[:_MAX_SENTENCES], key=lambda sentence: sentence.start)

    def _joined(self, chosen: dict[_Sentence, str]) -> str:
        pieces: list[str] = []
        at = 0
        for sentence in sorted(chosen, key=lambda sentence: sentence.start):
            space = (
                ""
                if not pieces
                else "; "
                if pieces[-1][-1].isalnum() and "\n" in self.text[at : sentence.start]
                else " "
            )
            pieces += self._gap(at, sentence.start) or space, chosen[sentence]
            at = sentence.end
        return "".join(pieces) + self._gap(at, len(self.text)).strip() if pieces else ""

    def _gap(self, start: int, end: int) -> str:
        skipped = self.text[start : min(end, start + 200)].strip("-*•・ \t\r\n")
        return "" if not skipped or cues.FILLER.fullmatch(skipped) else CUT + " " * bool(start)


def _names_nothing(message: str) -> bool:
    """Such as "2" or "ship it", which only make sense after what came before."""
    is_request = cues.REQUEST.search(message) and not cues.REFERS_BACK.search(message)
    return len(message.encode()) <= _VAGUE_REPLY_BYTES and not is_request


def _terms(text: str) -> frozenset[str]:
    """Word stems, near enough that `migrate` meets `migrations`."""
    return frozenset(word.removesuffix("s")[:6] for word in _TERM.findall(text.lower()) if not _COMMON.fullmatch(word))
