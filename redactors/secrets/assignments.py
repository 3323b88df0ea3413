"""The value that code, a setting, a flag or a markup element gives to a credential's name."""

import re
from collections.abc import Callable, Iterator
from itertools import islice
from typing import NamedTuple

from redactors.lazy import regex
from redactors.secrets.labels import Label
from redactors.secrets.literals import Literal, literal_at
from redactors.secrets.rules import LINE_PREFIX, after_prefix, line_end, line_start, lines_after, reach
from redactors.secrets.values import DIGEST, Look, is_passphrase, judge, look
from redactors.spans import Category, Span


class Name(NamedTuple):
    text: str
    start: int
    end: int
    label: Label

    @property
    def written(self) -> str:
        return self.text[self.start : self.end]

    @property
    def lead(self) -> str:
        """What the line holds before the name, without a prefix such as a line number."""
        return self.text[after_prefix(self.text, line_start(self.text, self.start), self.start) : self.start]

    @property
    def is_variable(self) -> bool:
        """Whether it is written as in a shell or an env file, where what follows is never an expression."""
        return self.text.startswith("=", self.end) and self.written.isupper()

    def judge(self, value: Literal, needs: Look = Look.WORD) -> Iterator[Span]:
        start, end, _ = value
        start = reach(_SCHEME, self.text, start, end)
        if self.label.kind == "credential" and (account := _ACCOUNT.match(self.text, start, end)):
            return judge(self.text, account.end(), end, "password", Look.COINED)
        if self._is_no_secret(start, end):
            return iter(())
        if self.is_variable and self.label.needs < Look.RANDOM and is_passphrase(self.text[start:end]):
            return iter([Span(start, end, self.label.kind, Category.SECRET)])
        return judge(self.text, start, end, self.label.kind, max(needs, self.label.needs))

    def _is_no_secret(self, start: int, end: int) -> bool:
        written = self.written.lower()
        if self.label.needs is Look.RANDOM and _STORED_OBJECT.fullmatch(self.text, start, min(end, start + 300)):
            return True
        if self.written in ("PWD", "OLDPWD") and _TOP_FOLDER.fullmatch(self.text, start, end):
            return True
        if written == "key" and self.label.needs is Look.RANDOM:  # Lists, caches and stores all have keys.
            return bool(DIGEST.match(self.text, start, end)) and not self.lead.endswith(("?", "&"))
        # A constant that stands for its own name: `TXT_kPSK = "kPSK"`.
        value = self.text[start : min(end, start + 100)].lower()
        return written.endswith("_" + value) and value not in ("password", "secret")


_SCHEME = regex(r"(?i)(?:bearer|basic|token|bot|ssws|api-?key|oauth|splunk) +(?=\S+\Z)|(?:base64|pass):(?=.{6})")
_ACCOUNT = regex(r"[a-z][\w.@-]{1,23}[:/](?=[^/]{4,}\Z)")
_TOP_FOLDER = regex(r"/[a-z]{1,12}")
_STORED_OBJECT = regex(r"[a-z][\w.=-]*+/[\w./=-]+\.[a-z][a-z0-9]{1,6}")
_CALL_OR_INDEX = regex(r"[&*!(\[{]*+[A-Za-z_$][\w$]*+(?:(?:\??\.|::|->)[\w$]++)*+!?[(\[<{]|[(\[{]")
_FILE_NAME = regex(r"\.[a-z]{1,4}(?<!\.pass|[a-z]\.key|[a-z]\.pwd|.[a-z]\.pw|\.auth)\Z")
_ENDS_LINE = regex(r"[ \t]*(?:\r?\n|\Z|\\[nr]|[ \t](?:#|//|;))")
_HAS_LITERAL = regex(r"""\$\{|[^\n"']++["']""")
# What may stand between the operator and the string: `SecretStr(`, `env.PASSWORD || ` or `${PASSWORD:-`.
_WRAPPER = regex(
    r"""(?i)(?:new\ )?(?:\[\]byte|some|[\w.:]{0,30}?(?:secret(?:str|string)?|string|from|of|(?:hash|encode)\w*|_t))
        \((?=[bru]?["'])
    | [\w$][\w.$\[\]"'()]{1,80}(?:\ ?\|\|\ ?|\ \?[?:]\ |\ or\ )(?=["'])
    | \$\{\w+:[-=]?(?=[^}?])""",
    re.VERBOSE,
)
_UNSPACED_VALUE = regex(r"[^\x00-\x7f]\S{3,100}")
_VARIABLE = regex(r"[A-Za-z_]\w*(?<!\d\d)")
_REPLACED_BY = regex(r"[\"']? +(?:->|=>|→) +")
_LIST_GAP = regex(r"[\"']?\s{0,80}[\[,]\s{0,80}(?=[\"'])")
_YAML_MARK = regex(r"(?:&[\w-]{1,40}|!!str|!unsafe) +(?=\S)")
_BLOCK_OPENER = regex(r"(?:[|>][-+]?|\\)?[ \t]*\r?\n")
_ITEM = regex(r"[ \t]*(?:- +)?")
_SWITCH = regex(r"--?(?:no|ask|show|remove|with|skip|prompt|use|force|generate|rotate)-")
_MOST_ITEMS = 200
_READS = regex(r"(?i)(?:\w*\.)*_*(?:get|read|load|fetch|ask|prompt|find|has|is|del|remove|require|next|expect)")
_SETS = regex(r"(?i)(?:^|[\s#])(?:set[xq]?|setenv|env|arg|define|export|config|--global|set-\w+)(?: -\w+)? +[\"']?\Z")


def assigned(name: Name) -> Iterator[Span] | None:
    """None if what follows the name is not syntax, so that it may be prose."""
    for form, read in _FORMS:
        if match := form.match(name.text, name.end, name.end + 400):
            spans = read(name, match)
            if spans is not None:
                return spans
    return None


def _operator(name: Name, match: re.Match[str]) -> Iterator[Span]:
    text, at = name.text, reach(_YAML_MARK, name.text, match.end())
    if _BLOCK_OPENER.match(text, at):
        yield from _block(name, at)
    elif text.startswith("[", at) and _LIST_GAP.match(text, at):
        yield from _list(name, at)
    elif _HAS_LITERAL.match(text, at, at + 120) and (wrapper := _WRAPPER.match(text, at, at + 120)):
        if not _READS.match(wrapper[0]) or not wrapper[0].endswith("("):
            yield from name.judge(literal_at(text, wrapper.end()), Look.COINED)
    else:
        value = literal_at(text, at)
        yield from name.judge(value) if value.quoted else _bare(name, match[0], value)
        if arrow := _REPLACED_BY.match(text, value.end):
            yield from name.judge(literal_at(text, arrow.end()), Look.COINED)


def _bare(name: Name, operator: str, value: Literal) -> Iterator[Span]:
    """Without quotes, a word is as likely a variable as a value. The style of the line says which."""
    text, written, lead = name.text, name.written, name.lead
    if operator == ":" and (_FILE_NAME.search(written) or "arn:" in lead):  # Not an operator at all.
        return
    in_shell = operator == "=" and (written.isupper() or written.startswith("-") or lead.endswith(("?", "&", ";")))
    if _is_expression(text, value, in_shell):
        return
    rest = text[value.start : line_end(text, value.start, 200)].rstrip()
    if " " in rest and (look(rest) is Look.COINED or is_passphrase(rest)) and not (in_shell and _runs_a_program(rest)):
        value = Literal(value.start, value.start + len(rest), False)
    elif name.is_variable and value.start == value.end and (unspaced := _UNSPACED_VALUE.match(text, value.start)):
        yield Span(*unspaced.span(), name.label.kind, Category.OPAQUE)  # As likely "put the password here".
    in_code = written.startswith(("self.", "this.")) or ("=" in operator and lead.isspace() and operator != "=")
    has_the_line = not lead.strip(" \t-") and _ENDS_LINE.match(text, value.end)
    plain = text[value.start : value.end]
    if in_shell or plain.isdigit() or (has_the_line and not in_code and plain.isalnum() and plain.islower()):
        yield from name.judge(value)
    elif not (in_code and _VARIABLE.fullmatch(plain)) or (has_the_line and "_" not in plain and "." not in written):
        yield from name.judge(value, Look.COINED)
    else:
        yield from name.judge(value, Look.RANDOM)


def _runs_a_program(line: str) -> bool:
    """`PGPASSWORD=tiger dropdb shop`"""
    from redactors.personal.lexicon import look_up  # The dictionary takes a while to load.

    second = line.split()[1]
    return second.isalpha() and (look_up(second).technical or not look_up(second).ordinary)


def _is_expression(text: str, value: Literal, in_shell: bool) -> bool:
    """A call or an index, as against a password that happens to hold a bracket."""
    call = _CALL_OR_INDEX.match(text, value.start, value.end + 1)
    if not call:
        return False
    return text[value.end - 1] in ")]([" or not (in_shell or look(call[0][:-1]) >= Look.MIXED)


def _block(name: Name, at: int) -> Iterator[Span]:
    """The lines under the name, for as long as each holds one value alone."""
    text = name.text
    for number, (start, end) in enumerate(islice(lines_after(text, at), _MOST_ITEMS)):
        value = literal_at(text, reach(_ITEM, text, start, end))
        if text[start:end].strip(" `") == "" and number < 2:
            continue
        if value.end == value.start or text[value.end : end].strip("\"', ") or "=" in text[start:end].rstrip("=\"', "):
            return
        if _CALL_OR_INDEX.match(text, value.start, value.end) and not value.quoted:
            return
        yield from name.judge(value, Look.COINED)


def _list(name: Name, at: int) -> Iterator[Span]:
    for _ in range(_MOST_ITEMS):
        if not (gap := _LIST_GAP.match(name.text, at)):
            return
        value = literal_at(name.text, gap.end())
        yield from name.judge(value, Look.MIXED)
        at = value.end


def _needing(needs: Look) -> Callable[[Name, re.Match[str]], Iterator[Span]]:
    return lambda name, match: name.judge(literal_at(name.text, match.end()), needs)


def _element(name: Name, match: re.Match[str]) -> Iterator[Span] | None:
    return name.judge(Literal(*match.span(1), True), Look.WORD if name.lead.endswith(("<", ":")) else Look.MIXED)


def _argument(name: Name, match: re.Match[str]) -> Iterator[Span] | None:
    if _READS.match(name.written):
        return iter(())
    return name.judge(literal_at(name.text, match.end()), Look.COINED)


def _next_string(name: Name, match: re.Match[str]) -> Iterator[Span]:
    """`getenv("PASSWORD", "…")` and `["--password", "…"]`, but not a list of names."""
    value = literal_at(name.text, match.end())
    is_pair = (
        name.lead.rstrip("#\"' ").endswith(("(", "{")) and name.text[value.end + 1 : value.end + 3].strip()[:1] in ")}"
    )
    if is_pair and name.written.isupper():
        return name.judge(value)
    return name.judge(value, Look.COINED if is_pair or name.written.startswith("-") else Look.RANDOM)


def _spaced(name: Name, match: re.Match[str]) -> Iterator[Span] | None:
    """A flag and its argument, or a directive that has the line to itself."""
    text, value = name.text, literal_at(name.text, match.end())
    if name.written.startswith("-"):
        plain = text[value.start : value.end]
        if plain.startswith("-") or (plain.isupper() and plain.isalpha()) or _SWITCH.match(name.written):
            return iter(())
        return name.judge(value, Look.WORD if len(match[0]) == 1 else Look.MIXED)
    lead = name.lead
    if not value.quoted and _CALL_OR_INDEX.match(text, value.start, value.end):
        return None
    if _SETS.search(lead) or (not lead.strip() and _ENDS_LINE.match(text, value.end + value.quoted)):
        return name.judge(value, Look.WORD if value.quoted else Look.COINED)
    return None


_TYPING = "(?:type|fill|send_?[kK]eys|set[VT]\\w+|val)"
_GAP = rf"(?:\n{LINE_PREFIX}|\s)*+"
_ATTRIBUTES = rf"""(?:{_GAP}["']?(?:type|sensitive|description)\b[^\n]*+){{0,3}}"""
_VALUE_KEY = r"""["']?(?i:(?:parameter|secret|default)?_?value|default)["']?\ *[:=]\ *"""
_CLOSE = r"""(?:["'`]?\]|["'`]\)?|\*\*|\[\d*\])?"""
_FORMS: list[tuple[re.Pattern[str], Callable[[Name, re.Match[str]], Iterator[Span] | None]]] = [
    (regex(form, re.VERBOSE), read)
    for form, read in [
        # {"name": "DB_PASSWORD", "value": …} and <key>Password</key><string>…
        (rf"""(?:</\w+>|["'][^<>\n]{{0,40}}>){_GAP}<(?i:value|string)>""", _needing(Look.WORD)),
        (rf"""["']?(?:[,:]|\ ?=)?(?:[^\n]{{0,40}}\{{{_ATTRIBUTES})?{_GAP}{_VALUE_KEY}""", _needing(Look.COINED)),
        (r"""["']\ *\r?\n\r?\n""", _needing(Look.COINED)),  # A part of a multipart form.
        (r"""(?:\ [^<>\n]{0,80})?>\s{0,40}(?:<!\[CDATA\[)?([^<\n]{1,300}?)(?:\]\]>)?\s{0,40}</""", _element),
        (rf"""{_CLOSE}\ *(?:[=!]==?|\|\||\?\?|\.equals\(|\bor\b)\ *(?=["'])""", _needing(Look.COINED)),
        # A form's field being filled in, and a prompt being answered.
        (
            rf"""[^\s(),]{{0,12}}["']\)?\)?\.{_TYPING}\((?=["'])|:?\ ?["'][;\s]{{1,20}}send\ (?:--\ )?""",
            _needing(Look.WORD),
        ),
        (r""":[-=](?=[^\s}]+\})""", _needing(Look.WORD)),  # ${PASSWORD:-…}
        (r"""(?:\??:\ ?|\ )[&\w\[\]<>|.'?\ ]{1,30}?\ =\ (?=[bru]?["'`])""", _needing(Look.WORD)),  # With a type.
        (
            rf"""{_CLOSE}[ \t]*(?:\.{{3,}}\ ?)?(?:=>|[:?+]?=(?!=)|<-|::(?=\ )|:(?!:)(?:\*\*)?|[：＝])[ \t]*+""",
            _operator,
        ),
        (r"""\((?=[bru]?["'])""", _argument),
        (r"""["'],\s*(?:default=)?(?=["'])""", _next_string),
        (r"""`?\ +[|│]\ +(?!-)""", _needing(Look.COINED)),
        (r"""["']?[ \t]++(?:\\\r?\n\s*+)?""", _spaced),
    ]
]
