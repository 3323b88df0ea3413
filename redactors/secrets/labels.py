"""What a name, such as `DB_PASSWORD` or `nextPageToken`, says about the value under it."""

import re
from functools import lru_cache
from typing import NamedTuple

from redactors.secrets.values import Look
from redactors.secrets.vocabulary import DESCRIBING, HARMLESS_QUALIFIERS, KEY_QUALIFIERS, PASSWORD_STEMS


class Label(NamedTuple):
    kind: str
    needs: Look

    def at_least(self, needs: Look) -> "Label":
        return self if self.needs >= needs else Label(self.kind, needs)


PASSWORD = Label("password", Look.WORD)

_WORD = re.compile(r"[A-Z]?[a-zß-ÿĀ-ž]+|[A-ZÀ-Þ]+(?![a-z])|[^\W\da-zA-Z_]+")
_SPACED = re.compile(r"(?i)mot[ _-]?de[ _-]?passe|pass[ _-]?(?:phrase|word)|palavra[ -]passe|mật khẩu|kata sandi")
# Each kind of last word, with what it needs alone and what it needs with a qualifier, as in `DB_PASS`.
_ENDINGS = [
    (re.compile(ending), kind, alone, qualified)
    for ending, kind, alone, qualified in [
        (rf".*(?:{PASSWORD_STEMS})(?:[sen]{{0,2}}|[^a-z]*)", "password", Look.WORD, Look.WORD),
        (r"(?!by|com|sur|tres|over|under|multi|render|(?:low|high|band|sub|ask|one)).*pass", "password", 3, 2),
        (r".{0,12}pwd?|psk|mdp|clave", "password", Look.COINED, Look.WORD),
        (r"pin(?:code)?", "pin", Look.WORD, Look.WORD),
        (r".*(?:secrets?|シークレット|密钥|密鑰|秘密鍵).*(?<![a-z]{2}ary)", "secret", Look.COINED, Look.WORD),
        (r".*(?:api|secret|access|auth|app|private|master|license)keys?|.*api.?キー.*", "api_key", 3, 3),
        (r".*(?:tokens?|トークン.*|令牌.*|토큰.*)|jeton|токен.?", "token", Look.MIXED, Look.MIXED),
        (r"cred(?:ential)?s?|credenciales|.*認証情報.*|auth|authorization", "credential", Look.MIXED, Look.MIXED),
        (r"(?!mon|tur|hot|pub|don|hoc).*keys?|.*schl(?:ü|ue)ssel|clé|chiave|chave|.*sleutel|klucz|ключ.?", "key", 5, 5),
        (r".*キー.*|salt|pepper|hmac|licen[cs]e|sig", "key", Look.RANDOM, Look.RANDOM),
        (r"cookie|.*sessid|.?sessionid", "session", Look.RANDOM, Look.RANDOM),
    ]
]
_NEUTRAL_ENDINGS = frozenset({"value", "val", "string", "str", "plain", "data", "b", "base", "hex", "raw", "again"})
_NOT_PASSWORDS = frozenset({"proxy", "fastcgi", "uwsgi", "grpc", "render", "first", "second", "test", "tests", "gpio"})


@lru_cache(maxsize=4096)
def label_of(name: str) -> Label | None:
    parts = [part.lower() for part in _WORD.findall(_SPACED.sub("_password_", name[-100:]))]
    while len(parts) > 1 and parts[-1] in _NEUTRAL_ENDINGS:
        parts.pop()
    for at in reversed(range(len(parts))):
        if label := _label_of_ending(parts[at], parts[:at]):
            if at == len(parts) - 1:
                return label
            # `PASSWORD_REPLICA` holds one, though less surely; `PASSWORD_FILE` does not.
            return label.at_least(Look.MIXED) if DESCRIBING.isdisjoint(parts[at + 1 :]) else None
    return None


def _label_of_ending(last: str, before: list[str]) -> Label | None:
    qualifier = before[-1] if before else ""
    for ending, kind, alone, qualified in _ENDINGS:
        if not ending.fullmatch(last):
            continue
        if kind in ("key", "token", "secret") and qualifier in HARMLESS_QUALIFIERS:
            return None
        if kind in ("key", "token") and qualifier in KEY_QUALIFIERS:
            return Label("api_key" if (qualifier, kind) == ("api", "key") else kind, Look.COINED)
        if qualifier in _NOT_PASSWORDS and last == "pass":
            return Label(kind, Look.MIXED)
        return Label(kind, Look(qualified if before or len(last) > 6 else alone))
    return None
