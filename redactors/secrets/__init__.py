"""Credentials, by form and by position."""

import re

from redactors.spans import Category, Span

_RULES = {
    "github_token": r"(gh[pousr]_\w{36,})",
    "aws_access_key": r"((?:AKIA|ASIA)[A-Z0-9]{16})",
    "api_key": r"\b(sk[-_][\w-]{20,}|xox[a-z]-[\w-]{20,})",
    "token": r"Bearer ([\w.~+/=-]{16,})",
    "private_key": r"PRIVATE KEY-----\s+([\w+/=\s]{40,}[\w=])",
    "password": r"(?i)(?:password|secret|token|_key)[\"']? ?[=:] ?[\"']?([^\s\"'$\[<]{6,})",
    "url_password": r"://[^\s:/]*:([^\s@/$\[]+)@",
}


def find_secrets(text: str, *, key: str | None = None, doubtful: bool = False) -> list[Span]:
    if text and key and re.search("(?i)password|secret|token$|_key$", key):
        return [Span(0, len(text), "secret", Category.SECRET)]
    return [Span(*m.span(1), kind, Category.SECRET) for kind, rule in _RULES.items() for m in re.finditer(rule, text)]
