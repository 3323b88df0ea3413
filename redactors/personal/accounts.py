"""User names: in home directories, and wherever else a system prints one."""

import re
from collections.abc import Iterator

from redactors.personal.finding import Detector, Finding
from redactors.personal.lexicon import is_coined, look_up, word_list
from redactors.personal.patterns import regex
from redactors.personal.plain_names import is_made_from_name
from redactors.personal.words import LETTER, UNSPACED

# The finder writes this entity as `~`. Policies know it as part of `user`.
HOME = "home"

_ACCOUNT = rf"(?:[{LETTER}\d_][{LETTER}\d_.@-]{{0,63}}(?<![.@-])|[{UNSPACED}]{{1,16}})"
_CAPITALISED = rf"[A-ZÀ-Þ][{LETTER}.'-]{{0,30}}"
_HOME = regex(
    rf"""
    (?: (?:\b[A-Za-z]:|(?:/mnt|/cygdrive)?/[A-Za-z]:?)[\\/]{{1,4}}(?i:users|documents[ ]and[ ]settings)
      | (?:/var|/usr|/export|/System/Volumes/Data)?/(?:home|Users) | \\(?:home|Users)
    )[\\/]{{1,4}}+
    (?P<account>{_CAPITALISED}(?:\\?[ ]{_CAPITALISED}){{1,2}}(?=[\\/"'])|{_ACCOUNT}(?:~\d)?)
    """,
    re.VERBOSE,
)
# Agents name their per-project folders after the path, with dashes for slashes.
_DASHED_HOME = regex(
    rf"(?<![^\s/\\\"'=])(?:[A-Za-z]-)?-{{1,2}}(?:home|Users)-([{LETTER}\d_.]{{1,40}})(?:-([{LETTER}]+))?"
)
_USER_FOLDER = regex(rf"[\\/](?:users?|homes|people|scratch)[\\/]({_ACCOUNT})")
_INSIDE_A_PATH = regex(r"(?<![\s:=]-[IL])(?<!^-[IL])(?<=[A-Za-z0-9_.$~)}\]*@-])")
_FILE = regex(r"\.(?:html?|[jt]sx?|vue|py|php|rb|css|md|json|ya?ml|txt|png|svg|aspx?|cshtml|go|java)$|^\d+$")

_LOGIN = r"([a-z][\w.-]{1,31}\w|[a-z]\w)"
# Where systems print a login. Each is written so that it can be its own trigger.
_POSITIONS = (
    r"(?:^|[\s\"'=:])~LOGIN/|(?:/var/(?:spool/)?mail/|/run/media/|\s/media/|/pytest-of-|/crontabs/)LOGIN",
    r"[-r][-w][-xsS][-r][-w][-xtT][@+.]? +\d+ +LOGIN",
    r"\buid=\d+\(LOGIN\)|\b(?:TODO|FIXME|XXX|HACK)\(@?LOGIN\)|\bsudo: +LOGIN :|request #\d+ from LOGIN/",
    r"(?:(?:password|publickey|/pam) for(?: invalid user)?|(?:for|[Ii]nvalid) user|denied to|[Ll]ogged in as) LOGIN",
    r"\b(?:chown|su|passwd|sudo -i?u) (?:-[\w-]* )*LOGIN(?:$|[^\w/.])",
    r"(?m)\b(?:useradd|userdel|usermod|adduser|deluser) (?:[^\s;&|]+ ){0,8}LOGIN(?: ?$|;| &)",
    r"(?m)^LOGIN(?::[x*]:\d{4}| +(?:pts/|tty|console )| is not in the sudoers)|^r\d+ \| LOGIN \|",
    r"\bLOGIN@[A-Za-z][\w-]*(?::[~/]| [\w~./-]+(?: %|\][$#]))",
    r"[A-Za-z:,] @LOGIN(?:$|[\s,:!?]|\.\s|\.$)",
)
_PIECE = regex(r"[^\W\d_]+")


def is_personal_account(account: str) -> bool:
    """Whether a login is likelier a person's than a program's, such as `postgres` or `billing_reader`."""
    if account.lower() in word_list("service_accounts"):
        return False
    return any(_is_personal_piece(piece) for piece in _PIECE.findall(account) if len(piece) > 2)


def account_of(path: str) -> str:
    """Whose home directory the path starts with, if anybody's."""
    home = _HOME.match(path)
    return home["account"] if home and home["account"].lower() not in word_list("service_accounts") else ""


def _is_personal_piece(piece: str) -> bool:
    word = look_up(piece)
    if word.innocent:
        return word.popular and not word.technical and (word.given or not word.core)
    return word.listed or is_made_from_name(piece.lower()) or not is_coined(piece)


def _find_homes(text: str) -> Iterator[Finding]:
    for home in _HOME.finditer(text):
        account = home["account"]
        if account.lower() in word_list("service_accounts") or _FILE.search(account):
            continue
        if is_personal_account(account) or not look_up(account).innocent:
            yield Finding(*home.span("account"), "user", certain=is_personal_account(account))
        # `src/pages/home/hero` and `/backup/home/kim` are not homes, though the second still names a user.
        if not _INSIDE_A_PATH.match(text, home.start()):
            yield Finding(*home.span(), HOME)


def _find_dashed_homes(text: str) -> Iterator[Finding]:
    for home in _DASHED_HOME.finditer(text):
        first, second = home[1], look_up(home[2] or "")
        is_flag = home[0].startswith("--home") and not is_personal_account(first)
        if first.lower() not in word_list("service_accounts") and not is_flag:
            dotted = home[2] and (len(first) == 1 or (look_up(first).given and (second.family or not second.innocent)))
            end = home.end(2 if dotted else 1)
            yield Finding(home.start(1), end, "user", certain=is_personal_account(first))
            yield Finding(home.start(), end, HOME)


def _position(pattern: str) -> Detector:
    compiled = regex(pattern.replace("LOGIN", _LOGIN))

    def find(text: str) -> Iterator[Finding]:
        for match in compiled.finditer(text):
            group = match.lastindex or 0
            if is_personal_account(match[group]) and not _FILE.search(match[group]):
                yield Finding(*match.span(group), "user", certain=True)

    return Detector(("user",), pattern.replace("LOGIN", r"[a-z][\w.-]+"), find)


def _find_user_folders(text: str) -> Iterator[Finding]:
    """`users` is also a folder of many programs, so what follows it must read as a name."""
    for folder in _USER_FOLDER.finditer(text):
        if any(map(_reads_as_name, _PIECE.findall(folder[1]))):
            yield Finding(*folder.span(1), "user", certain=True)


def _reads_as_name(piece: str) -> bool:
    after_initial = look_up(piece[1:])
    is_listed = look_up(piece).listed or (len(piece) > 4 and after_initial.family and not after_initial.innocent)
    return is_made_from_name(piece) or (is_listed and is_personal_account(piece))


DETECTORS = [
    Detector(("user", HOME), r"(?i)[\\/](home|users|documents and settings)[\\/]", _find_homes),
    Detector(("user", HOME), r"-(home|Users)-", _find_dashed_homes),
    Detector(("user",), r"[\\/](users?|homes|people|scratch)[\\/]", _find_user_folders),
    *map(_position, _POSITIONS),
]
