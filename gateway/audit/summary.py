"""What a stretch of the record amounts to, beyond the sums that the ledger keeps."""

from collections import Counter, defaultdict, deque
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field

from gateway.audit.requests import purpose_of
from gateway.ledger.faults import FAULTS
from gateway.ledger.reader import Record


@dataclass
class Credential:
    """One value that tool output exposed, known by its keyed fingerprint. The place is where it was last seen."""

    kind: str
    fingerprint: str
    first: str
    last: str = ""
    times: int = 0
    unmasked: int = 0
    session: str = ""
    project: str = ""
    tool: str = ""
    line: int = 0


@dataclass
class PolicyUse:
    first: str
    last: str
    checks: int = 0
    requests: int = 0


@dataclass
class FieldVolume:
    requests: int = 0
    raw_chars: int = 0
    sent_chars: int = 0


@dataclass
class Summary:
    # Bytes sent, by the first 13 characters of their time.
    hours: Counter[str] = field(default_factory=Counter)
    deliveries: Counter[str] = field(default_factory=Counter)
    results: Counter[str] = field(default_factory=Counter)
    destinations: Counter[tuple[str, str]] = field(default_factory=Counter)
    purposes: Counter[str] = field(default_factory=Counter)
    redactions: Counter[str] = field(default_factory=Counter)
    fields: defaultdict[str, FieldVolume] = field(default_factory=lambda: defaultdict(FieldVolume))
    not_sent: Counter[str] = field(default_factory=Counter)
    # Of calls that were flagged or stopped: the action, and who decided.
    interventions: Counter[tuple[str, str]] = field(default_factory=Counter)
    # Each with its reasons.
    latest_interventions: deque[tuple[Record, str]] = field(default_factory=lambda: deque(maxlen=8))
    choices: Counter[bool] = field(default_factory=Counter)
    credentials: dict[str, Credential] = field(default_factory=dict)
    policies: dict[str, PolicyUse] = field(default_factory=dict)

    @classmethod
    def of(cls, records: Iterable[Record]) -> "Summary":
        summary = cls()
        for record in records:
            # Verification names an altered entry. It must not hide the sound ones.
            with suppress(*FAULTS):
                summary.add(record)
        return summary

    def add(self, record: Record) -> None:
        match record.kind:
            case "attempt":
                self._add_attempt(record)
            case "decision":
                self._add_decision(record)
            case "exposure":
                self._add_exposure(record)
            case "choice":
                self.choices[record.detail["allowed"]] += 1

    def _add_attempt(self, record: Record) -> None:
        self.deliveries[record.delivery] += 1
        self.results[record.outcome.get("result", "unknown")] += 1
        if not record.was_sent:
            return
        self._use(record).requests += 1
        self.hours[record.time[:13]] += record.detail["bytes"]
        self.destinations[record.detail["destination"], record.detail["model"]] += 1
        self.purposes[purpose_of(record)] += 1
        for sizes in record.detail["fields"]:
            volume = self.fields[sizes["name"]]
            volume.requests += 1
            volume.raw_chars += sizes["raw_chars"]
            volume.sent_chars += sizes["sent_chars"]
            for kind, count in sizes["redactions"].items():
                self.redactions[kind] += count

    def _add_decision(self, record: Record) -> None:
        detail = record.detail
        self._use(record).checks += 1
        if detail["not_sent"]:
            self.not_sent[detail["not_sent"]] += 1
        if purpose_of(record) == "gate" and (detail["flagged"] or detail["action"] != "allow"):
            self.interventions[detail["action"], detail["decided_by"]] += 1
            self.latest_interventions.append((record, "; ".join(detail["reasons"])))

    def _add_exposure(self, record: Record) -> None:
        detail = record.detail
        new = Credential(detail["kind"], detail["fingerprint"], record.time)
        seen = self.credentials.setdefault(new.fingerprint, new)
        seen.times += 1
        seen.unmasked += not detail["masked"]
        seen.last, seen.session, seen.project = record.time, record.session, record.project
        seen.tool, seen.line = record.tool, detail["line"]

    def _use(self, record: Record) -> PolicyUse:
        use = self.policies.get(record.policy)
        if use is None:
            use = self.policies[record.policy] = PolicyUse(record.time, record.time)
        use.last = record.time
        return use


def by_urgency(credentials: Iterable[Credential]) -> list[Credential]:
    """Those that an agent could read come first, then the most recent."""
    return sorted(credentials, key=lambda seen: (seen.unmasked > 0, str(seen.last)), reverse=True)
