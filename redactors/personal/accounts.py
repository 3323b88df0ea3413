"""User names: in home directories, and wherever else a system prints one."""

import re
from collections.abc import Iterator

from redactors.personal.finding import Detector, Finding
from redactors.personal.lexicon import LETTER, UNSPACED, look_up, word_list

# The finder writes this entity as `~`. Policies know it as part of `user`.
HOME = "home"

_ACCOUNT = rf"(?:[{LETTER}\d_][{LETTER}\d_.@-]{{0,63}}(?<![.@-])|[{UNSPACED}]{{1,16}})"
_HOME = re.compile(
    rf"""
    (?: (?:\b[A-Za-z]:|(?:/mnt|/cygdrive)?/[A-Za-z]:?)[\\/]{{1,4}}(?i:users|documents[ ]and[ ]settings)
      | (?:/var|/usr|/export|/System/Volumes/Data)?/(?:home|Users) | \\(?:home|Users)
    )[\\/]{{1,4}}+
    (?P<account>(?:[A-ZÀ-Þ][{LETTER}.'-]{{0,30}}(?:\\?[ ][A-ZÀ-Þ][{LETTER}.'-]{{0,30}}){{1,2}}(?=[\\/"']))|{_ACCOUNT}(?:~\d)?)
    """,
    re.VERBOSE,
)
# Agents name their per-project folders after the path, with dashes for slashes.
_DASHED_HOME = re.compile(
    rf"(?<![^\s/\\\"'=])(?:[A-Za-z]-)?-{{1,2}}(?:home|Users)-([{LETTER}\d_.]{{1,40}})(?:-([{LETTER}]+))?"
)
_INSIDE_A_PATH = re.compile(r"(?<![\s:=]-[IL])(?<!^-[IL])(?<=[A-Za-z0-9_.$~)}\]*@-])")
_FILE = re.compile(r"\.(?:html?|[jt]sx?|vue|py|php|rb|css|md|json|ya?ml|txt|png|svg|aspx?|cshtml|go|java)$|^\d+$")

_LOGIN = r"[a-z][\w.-]{1,31}(?<![.-])"
_POSITIONS = re.compile(
    rf"""
      (?<![\w/~.-])~({_LOGIN})/
    | (?:/var/(?:spool/)?mail/|/media/|/pytest-of-|/crontabs/)({_LOGIN})
    | [-dl][-r][-w][-xsS][-r][-w][-xsS][-r][-w][-xtT][@+.]?[ ]+\d+[ ]+({_LOGIN})
    | \buid=\d+\(({_LOGIN})\)
    | \b(?:(?:password|publickey|keyboard-interactive/pam)[ ]for(?:[ ]invalid[ ]user)?|(?:for|[Ii]nvalid)[ ]user)[ ]({_LOGIN})
    | \b(?:chown|su|passwd|useradd|userdel|adduser|deluser|sudo[ ]-i?u)[ ](?:-[\w-]{{0,16}}[ ]){{0,3}}({_LOGIN})(?![\w/])
    | (?m:^)({_LOGIN}):[x*]:\d{{4,}}:\d+:
    | (?<![\w.%+-])({_LOGIN})@[A-Za-z][\w-]{{0,62}}(?::[~/]|[ ][\w~./-]{{1,80}}(?:[ ]%|\][$\#]))
    """,
    re.VERBOSE,
)
_PIECE = re.compile(r"[^\W\d_]+")


def is_personal_account(account: str) -> bool:
    """Whether a login is likelier a person's than a program's, such as `postgres` or `billing_reader`."""
    if account.lower() in word_list("service_accounts"):
        return False
    known = [look_up(piece) for piece in _PIECE.findall(account) if len(piece) > 2]
    return any(not word.innocent or (word.popular_given and not word.technical) for word in known)


def _find_homes(text: str) -> Iterator[Finding]:
    for home in _HOME.finditer(text):
        account = home["account"]
        if account.lower() in word_list("service_accounts") or _FILE.search(account):
            continue
        personal = is_personal_account(account)
        if personal:
            yield Finding(*home.span("account"), "user", certain=True)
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


def _find_logins(text: str) -> Iterator[Finding]:
    for match in _POSITIONS.finditer(text):
        group = match.lastindex or 0
        if is_personal_account(match[group]):
            yield Finding(*match.span(group), "user", certain=True)


DETECTORS = [
    Detector(("user", HOME), r"(?i)[\\/](home|users|documents and settings)[\\/]", _find_homes),
    Detector(("user", HOME), r"-(home|Users)-", _find_dashed_homes),
    Detector(
        ("user",),
        r"~[a-z]|/mail/|/media/|/pytest-of-|/crontabs/|[-r][-w][-xtT][@+.]? +\d|uid=|(password|publickey|pam) for |user "
        r"|(chown|su|passwd|useradd|userdel|adduser|deluser|sudo) |:[x*]:|\w@[A-Za-z]",
        _find_logins,
    ),
]
