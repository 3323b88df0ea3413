"""Finding the API key."""

import os
import re
from collections.abc import Mapping
from pathlib import Path

from policies.schema import Jev

VARIABLE = "TYPESAFE_API_KEY"
_FITS_A_HEADER = re.compile(r"[!-~]{1,4096}")


class NoKey(Exception):
    """The message says what to do, and holds nothing of the key."""


def api_key(jev: Jev, environ: Mapping[str, str], home: Path) -> str:
    """The policy's key file wins, since a repository can set an agent's environment."""
    if jev.api_key_file is None:
        return checked_key(environ.get(VARIABLE, ""), VARIABLE)
    try:
        text = (home / os.path.expanduser(jev.api_key_file)).read_text(encoding="utf-8-sig")
    except OSError as error:
        raise NoKey(f"no API key: jev.api_key_file cannot be read ({error.strerror})") from None
    except ValueError:
        raise NoKey("no API key: jev.api_key_file is not UTF-8 text") from None
    return checked_key(text, "jev.api_key_file")


def checked_key(text: str, source: str) -> str:
    key = text.strip()
    if not key:
        raise NoKey(f"no API key in {source}")
    if not _FITS_A_HEADER.fullmatch(key):
        raise NoKey(f"no API key: {source} must hold the key alone, with no spaces or line breaks")
    return key
