"""Runs every rule over a text, and again over whatever part of it can be decoded."""

import threading
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from pathlib import Path

from redactors.decoding import decode
from redactors.lazy import regex
from redactors.prefilter import Hits, Prefilter
from redactors.secrets import commands, library, named, private_keys, prose, records, tables, tokens, web
from redactors.secrets.encodings import BLOB_CUES, ESCAPE_CUES, escaped_stretches, readable_blobs
from redactors.secrets.labels import label_of
from redactors.secrets.rules import Rule
from redactors.secrets.values import Look, judge
from redactors.spans import Category, Span

Finder = Callable[[str], Iterable[Span]]

# Where two rules find the same span, the earlier one names it.
RULES: tuple[Rule, ...] = (
    *library.RULES,
    *(private_keys.from_the_top, private_keys.from_the_bottom, private_keys.without_armour),
    *(private_keys.dumped_number, private_keys.wallet_key),
    *(tokens.password_hash, tokens.unsalted_hash, tokens.vendor_token, tokens.azure_client_secret),
    named.named_values,
    *(tokens.prefixed, tokens.secret_after_key_id, tokens.login_token, tokens.word_year_and_mark),
    *(web.url_user_info, web.driver_address, web.signed_parameter, web.webhook),
    *(web.authorization, web.bearer, web.cookies, web.cookie_jar),
    *commands.RULES,
    *(records.pgpass, records.netrc, records.network_device, records.mail_relay),
    *(records.key_parameter, records.account_setting, records.access_list),
    *(records.recovery_phrase, records.login_call, records.hash_call, records.client_key, records.kubernetes_secret),
    tables.sql_rows,
    prose.account_and_password,
)
# Each cue is compiled once, however many rules share it. Its number is its place here.
CUES = tuple(dict.fromkeys(chain(*(rule.cues for rule in RULES), ESCAPE_CUES, BLOB_CUES)))
_RULES_OF = [[at for at, rule in enumerate(RULES) if cue in rule.cues] for cue in CUES]
_NUMBER_OF = {cue: number for number, cue in enumerate(CUES)}

MOST_LAYERS = 4
_ACCOUNT_AND_PASSWORD = regex(r"[\w.@+-]{0,64}:(\S{4,200})\s?")


class Scanner:
    def __init__(self, find_cues: Callable[[str], Hits]) -> None:
        self._find_cues = find_cues

    def find(self, text: str, key: str | None = None, known: Finder = lambda _: ()) -> list[Span]:
        """Secrets, and as `OPAQUE` what may be one. `known` is asked about each stretch that had to be decoded."""
        spans = list(self._find(text, known, MOST_LAYERS))
        if key and "\n" not in text.strip():
            spans += self._under_key(key, text)
        return spans

    def _under_key(self, key: str, text: str) -> Iterator[Span]:
        label = label_of(key)
        if label and label.needs < Look.RANDOM:
            yield from judge(text, len(text) - len(text.lstrip()), len(text.rstrip()), *label)
        if label or key.lower().endswith("cookie"):
            lead = f'{key}: "'
            for span in self._find(f'{lead}{text}"', lambda _: (), 0):
                if span.start >= len(lead):
                    yield span._replace(start=span.start - len(lead), end=min(len(text), span.end - len(lead)))

    def _find(self, text: str, known: Finder, layers: int) -> Iterator[Span]:
        hits = self._find_cues(text)
        if not hits:
            return
        for at in sorted({at for number in hits for at in _RULES_OF[number]}):
            yield from RULES[at].read(text, _ends(hits, RULES[at].cues))
        if layers:
            yield from self._in_escapes(text, sorted(chain(*hits.values())), known, layers - 1)
            yield from self._in_blobs(text, _ends(hits, BLOB_CUES), known, layers - 1)

    def _in_escapes(self, text: str, ends: list[int], known: Finder, layers: int) -> Iterator[Span]:
        for start, end in escaped_stretches(text, ends):
            stretch = text[start:end]
            decoded = decode(stretch, 1)
            if decoded.text != stretch.replace("\r", " "):
                for span in chain(self._find(decoded.text, known, layers), known(decoded.text)):
                    first, last = decoded.source_span(span.start, span.end)
                    yield span._replace(start=start + first, end=start + last)

    def _in_blobs(self, text: str, ends: list[int], known: Finder, layers: int) -> Iterator[Span]:
        for start, end, plain in readable_blobs(text, ends):
            inside = chain(self._find(plain, known, layers), known(plain))
            if pair := _ACCOUNT_AND_PASSWORD.fullmatch(plain):
                inside = chain(
                    inside, judge(plain, *pair.span(1), "password", Look.COINED) if not pair[1].isdigit() else ()
                )
            if secret := next((span for span in inside if span.category is Category.SECRET), None):
                yield secret._replace(start=start, end=end)


def _ends(hits: Hits, cues: Iterable[str]) -> list[int]:
    return sorted(chain.from_iterable(hits.get(_NUMBER_OF[cue], ()) for cue in cues))


_compiling = threading.Lock()
_shared: list[Scanner] = []


def shared_scanner(cache: Path | None = None) -> Scanner:
    """The process's one scanner. Its cues are compiled on first use, or read from a folder that keeps them."""
    if _shared:
        return _shared[0]
    with _compiling:
        if not _shared:
            _shared.append(Scanner(Prefilter([(number, cue.encode()) for number, cue in enumerate(CUES)], cache).hits))
        return _shared[0]
