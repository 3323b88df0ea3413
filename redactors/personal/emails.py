"""Email addresses, and their lookalikes: remotes, SSH targets and package versions."""

from collections.abc import Iterator

from redactors.personal.accounts import is_personal_account
from redactors.personal.finding import Detector, Finding
from redactors.personal.patterns import follows, regex
from redactors.personal.words import LETTER

_AT = r"(?:@| ?[\[({]at[\])}] ?)"
_DOT = r"(?:\.| ?[\[({]dot[\])}] ?)"
_LABEL = rf"[{LETTER}0-9][{LETTER}0-9-]{{0,62}}+"
# The search starts from the sign and looks back, so that a long run of letters is read only once.
_DOMAIN = regex(rf"{_AT}(?P<domain>{_LABEL}(?:{_DOT}{_LABEL}){{0,8}})")
_MAILBOX_BACKWARDS = regex(rf"(?:[{LETTER}0-9_.%+-]|(?<=[a-zA-Z])'(?=[oOdD]\b)){{1,64}}")
_TOP_LEVEL = regex(rf"{_DOT}(?:[{LETTER}]{{2,24}}|xn--[\w-]+)(?=-|$)")
_NOT_A_DOMAIN = regex(r"\.(?:png|jpe?g|gif|svg|webp|[cm]?js|tsx?|json|css|tgz|zip|patch|service|socket|timer|lock)$")
_RESERVED = regex(r"(?i)(?:^|\.)example\.(?:com|org|net)$|\.(?:example|invalid|test)$")
_SAMPLE = regex(r"(?i)(?:user|test|admin|foo|bar|you|me|someone|e?mail|name|example|info|dev|ci|bot|[a-z])\d?")
_NO_READER = regex(r"(?i)git|hg|no-?reply|do-?not-?reply|mailer-daemon")
_LOGIN_CUE = regex(r"\b(?:ssh|scp|sftp|rsync|mosh|ssh-copy-id)(?: (?:-\S+|[^\s\"';|&]*[\d/.=][^\s\"';|&]*|ssh))* \Z")
_URL_CUE = regex(r"://(?:[^\s/:@]{0,64}:[^\s/@]{0,200})?\Z")
_REMOTE_PATH = regex(r":(?:[~/]|[\w.-]+/)")


def _find(text: str) -> Iterator[Finding]:
    for at in _DOMAIN.finditer(text):
        backwards = _MAILBOX_BACKWARDS.match(text[max(0, at.start() - 66) : at.start()][::-1])
        mailbox = backwards[0][::-1].lstrip(".+-") if backwards else ""
        if not mailbox or _NO_READER.fullmatch(mailbox):
            continue
        start = at.start() - len(mailbox)
        if follows(_URL_CUE, text, start, 280):
            if text[start - 1] == "/" and is_personal_account(mailbox):
                yield Finding(start, at.start(), "user", certain=True)
        elif _REMOTE_PATH.match(text, at.end()) or follows(_LOGIN_CUE, text, start, 160):
            # The judge needs to see where a connection goes.
            if is_personal_account(mailbox):
                yield Finding(start, at.start(), "user", certain=True)
        elif length := _domain_length(at["domain"], mailbox):
            yield Finding(start, at.start("domain") + length, "email", certain=True)


def _domain_length(domain: str, mailbox: str) -> int:
    """No suffix list is consulted: private domains such as `.corp` hold real addresses too."""
    length = max((match.end() for match in _TOP_LEVEL.finditer(domain)), default=0)
    if _NOT_A_DOMAIN.search(domain) or (_RESERVED.search(domain) and _SAMPLE.fullmatch(mailbox)):
        return 0
    return length


EMAILS = Detector(("email", "user"), r"[^\s@]@[^\s@]|[\[({]at[\])}]", _find)
