from concurrent.futures import ThreadPoolExecutor

import pytest

from redactors import MOST_CHARACTERS, Audience, RedactionError, Redactor, Settings
from tests.redactors.support import for_agent, for_jev, made

TOKEN, OTHER = made("github"), made("github", 2)


def test_a_value_keeps_its_number():
    redactor = Redactor()
    assert for_agent(f"{TOKEN} {OTHER}", redactor) == "[REDACTED_GITHUB_TOKEN_1] [REDACTED_GITHUB_TOKEN_2]"
    assert for_agent(OTHER, redactor) == "[REDACTED_GITHUB_TOKEN_2]"


def test_only_placeholders_that_the_agent_was_given_count_as_issued():
    redactor = Redactor()
    for_agent(TOKEN, redactor)
    written = "[REDACTED_GITHUB_TOKEN_1] [REDACTED_GITHUB_TOKEN_2] [GITHUB_TOKEN_1]"
    assert redactor.issued_in(written) == ["[REDACTED_GITHUB_TOKEN_1]"]


def test_a_restart_takes_up_the_old_numbers():
    [finding] = Redactor(fingerprint=str.upper).scan(TOKEN, Audience.AGENT).findings()
    restarted = Redactor(fingerprint=str.upper)
    restarted.restore({finding.placeholder: finding.fingerprint})
    assert for_agent(f"{OTHER} {TOKEN}", restarted) == "[REDACTED_GITHUB_TOKEN_2] [REDACTED_GITHUB_TOKEN_1]"


def test_a_key_is_one_finding_and_later_lines_keep_their_numbers():
    text = f"a\r\n-----BEGIN PRIVATE KEY-----\n{made('body')}\n-----END PRIVATE KEY-----\n{TOKEN}"
    scanned = Redactor().scan(text, Audience.AGENT)
    assert [(finding.kind, finding.line) for finding in scanned.findings()] == [
        ("private_key", 3),
        ("github_token", 17),
    ]
    assert scanned.show().count("\n") == text.count("\n")


def test_nested_values_are_read_with_their_keys():
    value = {"env": [{"name": "DB_PASSWORD", "value": "tiger"}], "password": ["lemon"], "pin": 4821, TOKEN: True}
    redacted, findings = Redactor().redact_value(value, Audience.JEV)
    assert redacted == {
        "env": [{"name": "DB_PASSWORD", "value": "[PASSWORD_1]"}],
        "password": ["[PASSWORD_2]"],
        "pin": "[PIN_1]",
        "[GITHUB_TOKEN_1]": True,
    }
    assert len(findings) == 4


def test_headers_as_an_object_lose_only_their_credentials():
    headers = {
        "Cookie": f"lang=en; sid={made('hex32')}",
        "Authorization": f"Bearer {made('token')}",
        "key": made("guid"),
    }
    masked = {"Cookie": "lang=en; sid=[REDACTED_COOKIE_1]", "Authorization": "Bearer [REDACTED_TOKEN_1]"}
    assert Redactor().redact_value(headers, Audience.AGENT)[0] == headers | masked


def test_a_view_shares_knowledge_but_not_settings():
    redactor = Redactor()
    view = redactor.under(Settings(terms=("initech",)))
    assert for_jev("initech PASSWORD=tiger4411", view) == "[TERM_1] PASSWORD=[PASSWORD_1]"
    assert for_jev("initech tiger4411", redactor) == "initech [PASSWORD_1]"


def test_a_released_value_reaches_the_agent_but_not_jev():
    redactor = Redactor()
    [finding] = redactor.scan(TOKEN, Audience.AGENT).findings()
    view = redactor.under(Settings(), frozenset({finding.fingerprint}))
    assert (for_agent(TOKEN, view), for_jev(TOKEN, view)) == (TOKEN, "[GITHUB_TOKEN_1]")


@pytest.mark.parametrize(
    ("settings", "text", "agent", "jev"),
    [
        (Settings(patterns=(r"ord-\d+",)), "é\ud800 ord-7", "é\ud800 ord-7", "é\ufffd [CUSTOM_1]"),
        (Settings(secret_patterns=(r"vlt\d+",)), "a vlt7", "a [REDACTED_SECRET_1]", "a [SECRET_1]"),
        (Settings(terms=("Blue Heron",)), "BLUE%20heron blue-heron", "BLUE%20heron blue-heron", "[TERM_1] [TERM_2]"),
        (
            Settings(terms=("a+b.example", "株式会社山")),
            "a+b.example 株式会社山",
            "a+b.example 株式会社山",
            "[TERM_1] [TERM_2]",
        ),
        (Settings(exempt=(TOKEN,)), f"TOKEN={TOKEN}", f"TOKEN={TOKEN}", f"TOKEN={TOKEN}"),
        (Settings(patterns=(r"[A-Z]+_\d",)), "[EMAIL_1]", "[EMAIL_1]", "[EMAIL_1]"),
        (Settings(patterns=("(x+x+)+y",)), "x" * 19 + " " * 9999, "x" * 19 + " " * 9999, "x" * 19 + " " * 9999),
    ],
    ids=["pattern", "secret pattern", "term", "literal term", "exempt", "placeholder", "no backtracking"],
)
def test_the_users_own(settings, text, agent, jev):
    assert (for_agent(text, Redactor(settings)), for_jev(text, Redactor(settings))) == (agent, jev)


def test_the_working_directory_becomes_a_dot():
    cwd = f"/tmp/{made('hex32')}/shop"
    assert for_jev(f"cd {cwd} && ls {cwd}/src {cwd}2", cwd=cwd) == "cd . && ls ./src /tmp/[HEX_1]/shop2"


def test_other_peoples_homes_stay_apart():
    redactor = Redactor()
    assert for_jev("mv /home/alice/a /home/jsmith/a", redactor, cwd="/home/jsmith/shop") == "mv ~[USER_1]/a ~/a"
    assert for_jev("rm -r /home/alice/a", redactor) == "rm -r ~[USER_1]/a"
    assert for_jev("mv /home/alice/a /home/jsmith/a") == "mv ~/a ~[USER_1]/a"


def test_threads_share_one_numbering():
    redactor, tokens = Redactor(), [made("github", seed) for seed in range(40)]
    with ThreadPoolExecutor(8) as pool:
        shown = list(pool.map(lambda token: for_agent(token, redactor), tokens * 5))
    assert shown == shown[:40] * 5
    assert len(set(shown)) == 40


def test_limits_are_named(monkeypatch):
    monkeypatch.setitem(MOST_CHARACTERS, Audience.AGENT, 10)
    with pytest.raises(RedactionError, match="longer than the limit of 10 characters"):
        for_agent("x" * 11)
    nested = []
    for _ in range(5000):
        nested = [nested]
    with pytest.raises(RedactionError, match="nested deeper than the limit of 200 levels"):
        Redactor().redact_value(nested, Audience.AGENT)


def test_a_failure_quotes_nothing(monkeypatch):
    monkeypatch.setattr("redactors.redactor.find_opaque", int)
    with pytest.raises(RedactionError, match=r"^redaction could not finish \(ValueError\)$") as raised:
        for_jev("private words")
    assert raised.value.__suppress_context__
