"""Runs the detectors over one text and turns their findings into spans of the original."""

from functools import cache

from redactors.decoding import decode
from redactors.personal.accounts import HOME, account_of
from redactors.personal.detectors import detect
from redactors.personal.fields import find_under_key
from redactors.personal.finding import Finding
from redactors.personal.memory import Memory
from redactors.personal.patterns import compile_all
from redactors.spans import Category, Span

ENTITIES = ("email", "phone", "card", "iban", "national_id", "ip", "mac", "address", "birth_date", "user", "name")

# Where findings overlap, the earliest of these names the result.
_PRECEDENCE = {
    entity: rank
    for rank, entity in enumerate(
        (HOME, "email", "iban", "card", "national_id", "mac", "ip", "birth_date", "phone", "address", "name", "user")
    )
}


class PersonalFinder:
    """Finds personal data in the texts of one agent session. Cheap to make, and safe to share between threads."""

    def __init__(self) -> None:
        self._memory = Memory()
        self._own_account = ""

    def find(
        self,
        text: str,
        *,
        key: str | None = None,
        shell: bool = False,
        cwd: str | None = None,
        entities: tuple[str, ...] | None = None,
        spacy_model: str | None = None,
    ) -> list[Span]:
        """Spans in order, none overlapping.

        `key` is the object key that the text sits under, and `shell` says that it is a command. The home directory
        that holds `cwd`, or else the first one seen, becomes `~`, and any other `~[USER_1]`.
        """
        wanted = _wanted(entities)
        decoded = decode(text)
        findings = list(detect(decoded.text, wanted, shell=shell, spacy_model=spacy_model))
        if key is not None:
            findings += find_under_key(key, decoded.text)
        findings += self._memory.recurrences(decoded.text, findings)
        joined = _join([finding for finding in findings if finding.entity in wanted])
        parts = (part for finding in joined for part in self._told_apart(finding, decoded.text, cwd))
        return [_span(*decoded.source_span(start, end), entity) for start, end, entity, _ in parts]

    def _told_apart(self, finding: Finding, text: str, cwd: str | None) -> list[Finding]:
        if finding.entity != HOME or not (account := account_of(text[finding.start : finding.end])):
            return [finding]
        self._own_account = self._own_account or account_of(cwd or "") or account
        if account.lower() == self._own_account.lower() or not text.endswith(account, 0, finding.end):
            return [finding]
        middle = finding.end - len(account)
        return [Finding(finding.start, middle, HOME), Finding(middle, finding.end, "user")]


def warm_up(spacy_model: str | None = None) -> None:
    """Loads now what would otherwise load on first use: Presidio, the word lists and the patterns."""
    compile_all()
    PersonalFinder().find("Ask Maria about 4111 1111 1111 1111", spacy_model=spacy_model)


@cache
def _wanted(entities: tuple[str, ...] | None) -> frozenset[str]:
    wanted = frozenset(ENTITIES if entities is None else entities)
    if unknown := wanted.difference(ENTITIES):
        raise ValueError(f"unknown entity {min(unknown)!r}; choose from {', '.join(ENTITIES)}")
    return wanted | {HOME} if "user" in wanted else wanted


def _join(findings: list[Finding]) -> list[Finding]:
    """Overlapping findings become one, and so do the words of one name."""
    joined: list[Finding] = []
    for finding in sorted(findings):
        if joined and finding.start < joined[-1].end:
            last = joined[-1]
            entity = min(last.entity, finding.entity, key=_PRECEDENCE.__getitem__)
            joined[-1] = Finding(last.start, max(last.end, finding.end), entity)
        else:
            joined.append(finding)
    return joined


def _span(start: int, end: int, entity: str) -> Span:
    if entity == HOME:
        return Span(start, end, "user", Category.PATH, replacement="~")
    return Span(start, end, entity, Category.PERSONAL)
