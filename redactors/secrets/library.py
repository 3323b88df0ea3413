"""detect-secrets, asked about the places where one of its vendor formats may stand.

Its plugins are used one by one. Its scanner is not: that reads process-wide settings, obeys allowlist comments, and
can send a finding to the vendor to verify it. A plugin reports no offset and often only a prefix, so the span is ours.
"""

from collections.abc import Iterator
from functools import cache
from importlib import import_module
from typing import Any, NamedTuple

from redactors.lazy import regex
from redactors.secrets.rules import WORD_CHARACTERS, Rule, around, reach, reach_back
from redactors.secrets.values import Look, look
from redactors.spans import Category, Span


class Plugin(NamedTuple):
    kind: str
    name: str
    cue: str


PLUGINS = (
    Plugin("aws_access_key", "aws.AWSKeyDetector", r"(?:A3T[A-Z0-9]|ABIA|ACCA|AKIA|ASIA)[0-9A-Z]{16}"),
    Plugin("discord_token", "discord.DiscordBotTokenDetector", r"\.G[\w-]{5}\.[\w-]{27}"),
    Plugin("github_token", "github_token.GitHubTokenDetector", r"gh[pousr]_\w{36}"),
    Plugin(
        "gitlab_token",
        "gitlab_token.GitLabTokenDetector",
        r"(?:gl(?:pat|dt|ft|soat|rt|cbt|imt|ptt|agent|oas)-|GR1348941)[\w-]{20}",
    ),
    Plugin("jwt", "jwt.JwtTokenDetector", r"eyJ[\w=-]{8,}\.[\w=-]{2}"),
    Plugin("mailchimp_key", "mailchimp.MailchimpDetector", r"[0-9a-f]{8}-us\d"),
    Plugin("openai_key", "openai.OpenAIDetector", r"T3BlbkFJ"),
    Plugin("pypi_token", "pypi_token.PypiTokenDetector", r"pypi-AgE"),
    Plugin("sendgrid_key", "sendgrid.SendGridDetector", r"SG\.[\w-]{22}\."),
    Plugin("slack_token", "slack.SlackDetector", r"xox[abposr]-\d"),
    Plugin("square_secret", "square_oauth.SquareOAuthDetector", r"sq0csp-"),
    Plugin("stripe_key", "stripe.StripeDetector", r"[rs]k_live_\w{24}"),
    Plugin("telegram_token", "telegram_token.TelegramBotTokenDetector", r"\d{8}:AA[\w-]{33}"),
    Plugin("twilio_key", "twilio.TwilioKeyDetector", r"\bSK[0-9a-f]{32}"),
)

_CHARACTERS = WORD_CHARACTERS + ".:"
_REST = regex(r"[A-Za-z0-9_.:=-]*")
_TAIL = regex(r"[A-Za-z0-9_-]*+(?:\.[A-Za-z0-9_-]{6,}+)*+")
_JWT_TAIL = regex(r"[A-Za-z0-9_=-]*+(?:\.{1,2}[A-Za-z0-9_+/-]{6,}+=*)*+")
# Some of the library's patterns take quadratic time, so they see a long run one window at a time.
_WINDOW = 1024


@cache
def detector(name: str) -> Any:
    """Loaded on first need, because the library imports an HTTP client."""
    module, _, plugin = name.partition(".")
    return getattr(import_module(f"detect_secrets.plugins.{module}"), plugin)()


def _candidate(text: str, at: int, floor: int) -> tuple[int, int]:
    return reach_back(_CHARACTERS, text, at, max(floor, at - _WINDOW)), reach(_REST, text, at, at + _WINDOW)


def _rule(plugin: Plugin) -> Rule:
    @around(_candidate, plugin.cue)
    def read(text: str, start: int, end: int) -> Iterator[Span]:
        for pattern in detector(plugin.name).denylist:
            for match in pattern.finditer(text, start, end):
                last = reach(_JWT_TAIL if plugin.kind == "jwt" else _TAIL, text, match.end(), end + 16 * _WINDOW)
                if _is_token(plugin.kind, text, match.start(), last):
                    yield Span(match.start(), last, plugin.kind, Category.SECRET)

    return read


def _is_token(kind: str, text: str, start: int, end: int) -> bool:
    token = text[start:end]
    if kind == "aws_access_key":  # Its form also turns up by chance inside longer runs of capitals.
        return (
            len(token) == 20
            and not text[start - 1 : start].isupper()
            and "EXAMPLE" not in token
            and len(set(token)) > 5
        )
    plain = token.replace(".", "").replace(":", "")
    return max(look(plain), look(plain[:26])) >= Look.MIXED  # Words may run on from the token.


RULES = tuple(map(_rule, PLUGINS))
