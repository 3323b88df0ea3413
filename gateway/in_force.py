"""The policy in force for a call, read again whenever one of its files changes."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

from gateway.redaction import settings_for
from policies import LoadedPolicy, Policy, PolicyFiles, combine, policy_files
from policies.files import Stamp, stamp
from redactors import Audience, Redactor, Settings


@dataclass(frozen=True)
class InForce:
    loaded: LoadedPolicy
    redaction: Settings
    # As the ledger keeps it.
    recorded: str


class Policies:
    def __init__(
        self,
        user_file: Path,
        fingerprint: Callable[[str], str],
        preset: str | None = None,
        adjust: Callable[[Policy], Policy] | None = None,
    ) -> None:
        self._user_file, self._fingerprint, self._preset, self._adjust = user_file, fingerprint, preset, adjust
        self._load = lru_cache(maxsize=64)(self._read)

    def around(self, folders: Iterable[str], mode: str | None = None) -> InForce:
        """Every repository that holds one of the folders has its say."""
        files = policy_files(self._user_file, *folders)
        return self._load(files, mode, tuple(map(stamp, files.user + files.repository)))

    def _read(self, files: PolicyFiles, mode: str | None, _stamps: tuple[Stamp, ...]) -> InForce:
        loaded = combine(files, self._preset, mode)
        if self._adjust:
            loaded = replace(loaded, policy=self._adjust(loaded.policy))
        return InForce(loaded, settings_for(loaded.policy), self._for_the_record(loaded.policy))

    def _for_the_record(self, policy: Policy) -> str:
        """What a policy hides must not reach the ledger through the policy itself."""
        hidden = {
            name: tuple(map(self._fingerprint, getattr(policy.redaction, name)))
            for name in ("patterns", "secret_patterns", "terms", "exempt")
        }
        rules = Redactor().redact_value(policy.rules.model_dump(), Audience.AGENT)[0]
        safe = {
            "redaction": policy.redaction.model_copy(update=hidden),
            "rules": policy.rules.model_validate(rules),
        }
        return policy.shown().model_copy(update=safe).model_dump_json()
