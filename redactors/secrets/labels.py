"""What a name, such as `DB_PASSWORD` or `nextPageToken`, says about the value under it."""

from functools import lru_cache
from typing import NamedTuple

from redactors.lazy import regex
from redactors.secrets.values import Look
from redactors.secrets.vocabulary import DESCRIBING, HARMLESS_QUALIFIERS, KEY_QUALIFIERS, OWNERS, PASSWORD_STEMS


class Label(NamedTuple):
    kind: str
    needs: Look

    def at_least(self, needs: Look) -> "Label":
        return self if self.needs >= needs else Label(self.kind, needs)


_PART = regex(r"[A-Z]?[a-zß-ÿĀ-ž]+|[A-ZÀ-Þ]+(?![a-z])|[^\W\da-zA-Z_]+")
_SPACED = regex(r"(?i)mot[ _-]?de[ _-]?passe|pass[ _-]?(?:phrase|word)|palavra[ -]passe|mật khẩu|kata sandi")
_WORD, _COINED, _MIXED, _RANDOM = Look.WORD, Look.COINED, Look.MIXED, Look.RANDOM
# Each kind of last word, with what it needs alone and what it needs with a qualifier, as in `DB_PASS`.
_ENDINGS = [
    (regex(ending), kind, alone, qualified)
    for ending, kind, alone, qualified in [
        (rf".*(?:{PASSWORD_STEMS})(?:s|e?[nt]|e?r|[^a-z]*)", "password", _WORD, _WORD),
        (rf"(?:{OWNERS})(?:pass|pwd?)|pwd|psk", "password", _WORD, _WORD),
        (r"pass|pw|mdp|clave|[a-z]{2,12}pwd", "password", _COINED, _WORD),
        (r"pin(?:code)?|cv[vc]", "pin", _WORD, _WORD),
        (r".*(?:secrets?|(?:シークレット|密钥|密鑰|秘密鍵).*)", "secret", _COINED, _WORD),
        (r".*(?:api|secret|access|auth|app|private|master|license)keys?", "api_key", _COINED, _COINED),
        (r".*(?:tokens?|(?:トークン|令牌|토큰).*)|jeton|токен.?", "token", _MIXED, _MIXED),
        (r"cred(?:ential)?s?|credenciales|.*認証情報.*|(?:master)?auth|authorization", "credential", _MIXED, _COINED),
        (r"(?!mon|tur|hot|pub|don|hoc).*keys?|.*schl(?:ü|ue)ssel|clé|chiave|chave|.*sleutel", "key", _RANDOM, _RANDOM),
        (r"klucz|ключ.?|.*キー.*|salt|pat|pepper|hmac|licen[cs]e", "key", _RANDOM, _RANDOM),
        (r"bearer|authentication", "token", _RANDOM, _RANDOM),
        (r".*sessid|.?sessionid", "session", _RANDOM, _RANDOM),
    ]
]
_NEUTRAL_ENDINGS = frozenset({"value", "val", "string", "str", "plain", "data", "b", "base", "hex", "raw", "again"})
# In a manifest, a file's name is the key of its checksum. `credentials.json` may be the key of its content.
_SOURCE_FILE = regex(r"\.(?:[cm]?[jt]sx?|py|rb|go|rs|java|php|[ch]|cpp|cs|md|html|css|map|svg|png)\Z")
_DATA_FILE = regex(r"\.(?:json|ya?ml|txt|xml|toml)\Z")
# What a value needs where `pass` seldom means a password.
_OTHER_PASSES = dict.fromkeys(("proxy", "test", "tests"), _MIXED)
_OTHER_PASSES |= dict.fromkeys(("fastcgi", "uwsgi", "grpc", "render", "first", "second", "gpio"), _RANDOM)


@lru_cache(maxsize=4096)
def label_of(name: str) -> Label | None:
    parts = [part.lower() for part in _PART.findall(_SPACED.sub("_password_", name[-100:]))]
    while len(parts) > 1 and parts[-1] in _NEUTRAL_ENDINGS:
        parts.pop()
    if parts[-2:] == ["secret", "id"]:  # Vault's and Consul's name for the secret itself.
        return Label("secret", Look.RANDOM)
    for at in reversed(range(len(parts))):
        if label := _label_of_ending(parts[at], parts[:at]):
            if at == len(parts) - 1:
                return label
            # `PASSWORD_REPLICA` holds one, though less surely; `PASSWORD_FILE` does not.
            rest = parts[at + 1 :]
            is_described = any(part in DESCRIBING or part.removesuffix("s") in DESCRIBING for part in rest)
            is_file = _SOURCE_FILE.search(name) or (len(rest) > 1 and _DATA_FILE.search(name))
            return None if is_described or is_file else label.at_least(Look.MIXED)
    return None


def _label_of_ending(last: str, before: list[str]) -> Label | None:
    qualifier = before[-1] if before else ""
    for ending, kind, alone, qualified in _ENDINGS:
        if not ending.fullmatch(last):
            continue
        if kind == "secret" and qualifier in ("existing", "pull", "has", "is", "use"):
            return None
        if kind in ("key", "token") and (qualifier in HARMLESS_QUALIFIERS or "public" in before):
            return None
        if kind == "key" and qualifier in ("wifi", "wpa", "wep", "network"):
            return Label("password", _COINED)
        if kind in ("key", "token") and qualifier in KEY_QUALIFIERS:
            return Label("api_key" if (qualifier, kind) == ("api", "key") else kind, Look.COINED)
        if qualifier in _OTHER_PASSES and last == "pass":
            return Label(kind, _OTHER_PASSES[qualifier])
        return Label(kind, qualified if before or len(last) > 6 else alone)
    return None
