"""The one owner-only folder that holds everything the gateway keeps."""

import hmac
import os
import stat
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

KEY_BYTES = 32


@dataclass(frozen=True)
class Home:
    path: Path

    @classmethod
    def locate(cls, option: str | Path | None = None) -> "Home":
        chosen = option or os.environ.get("JEV_GATEWAY_HOME") or "~/.jev-gateway"
        return cls(Path(os.path.abspath(os.path.expanduser(chosen))))

    def option(self, user_home: str) -> list[str]:
        """What a command line needs in order to use this folder."""
        return [] if self.path == Path(user_home, ".jev-gateway") else ["--home", str(self.path)]

    @property
    def policy_file(self) -> Path:
        return self.path / "policy.yaml"

    @property
    def ledger_file(self) -> Path:
        return self.path / "ledger.sqlite3"

    @property
    def key_file(self) -> Path:
        return self.path / "ledger.key"

    @property
    def cache(self) -> Path:
        return self.path / "cache"

    def create(self) -> None:
        self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
        mode = stat.S_IMODE(self.path.stat().st_mode)
        if mode & 0o077:
            self.path.chmod(mode & 0o700)

    @cached_property
    def key(self) -> bytes:
        """The key of the ledger's chain and of all fingerprints, made on first use. Raises OSError."""
        if not self.key_file.exists():
            self.create()
            write_private(self.key_file, os.urandom(KEY_BYTES), replace=False)
        key = self.key_file.read_bytes()
        if len(key) != KEY_BYTES:
            raise OSError(0, "the key file is damaged", str(self.key_file))
        return key


def fingerprint(key: bytes, value: str) -> str:
    """Tells equal values apart from others, and is useless for guessing one without the key."""
    return hmac.digest(key, b"fingerprint\0" + value.encode(errors="surrogatepass"), "sha256")[:8].hex()


def write_private(path: Path, data: bytes, *, replace: bool = True) -> None:
    """Write an owner-only file that appears whole or not at all. Without `replace`, the first writer wins."""
    draft = path.with_name(f".{path.name}.{os.urandom(6).hex()}")
    try:
        with open(os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600), "wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        (os.replace if replace else os.link)(draft, path)
    except FileExistsError:
        pass
    finally:
        draft.unlink(missing_ok=True)
