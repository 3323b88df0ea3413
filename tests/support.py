"""Small builders that many tests share."""

import json
import string
from pathlib import Path
from random import Random

from gateway.calls import Call

ROOT = Path(__file__).parent.parent
API_KEY = "standin-key-0001"


def github_token(seed=0):
    """Invented, and built here so that no scanner finds one in the source."""
    return "gh" + "p_" + "".join(Random(seed).choices(string.ascii_letters + string.digits, k=36))


def bash(command, cwd, task=""):
    return Call("bash", {"command": command}, str(cwd), task)


def json_lines(*rows):
    return "".join(json.dumps(row) + "\n" for row in rows)


def parsed_lines(text):
    return [json.loads(line) for line in text.splitlines()]


def bytes_under(folder):
    return b"".join(path.read_bytes() for path in Path(folder).rglob("*") if path.is_file())
