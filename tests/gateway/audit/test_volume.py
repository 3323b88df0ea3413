from datetime import date

import pytest

from gateway.audit.period import days_of


@pytest.fixture
def size(recorder):
    """Four requests of this size, around the month of March."""
    recorder.on("2026-02-28T23:59:59").send(session="old")
    recorder.on("2026-03-01").send(session="s1")
    recorder.on("2026-03-31T23:59:59").send(session="s1", tool="write", project="~/work/blog")
    recorder.send(session="s1", results=["unreachable"])
    recorder.skip(session="quiet")
    return len(recorder.on("2026-04-01").send(session="s1", agent="pi"))


def test_one_row_for_each_agent_session(rows, size):
    assert [(r["session"], r["agent"], r["requests"], r["sent_bytes"]) for r in rows("sessions", "--json")] == [
        ("old", "codex", 1, size),
        ("s1", "codex", 2, 2 * size),
        ("quiet", "codex", 0, 0),
        ("s1", "pi", 1, size),
    ]


@pytest.mark.parametrize(
    ("by", "filters", "requests"),
    [
        ("tool", "", {"bash": 3, "write": 1}),
        ("project", "", {"~/shop": 3, "~/work/blog": 1}),
        ("day", "--since 2026-03 --until 2026-03", {"2026-03-01": 1, "2026-03-31": 1}),
        ("day", "--until 2026-02-28", {"2026-02-28": 1}),
        ("day", "--session old", {"2026-02-28": 1}),
        ("tool", "--tool Write_File", {"write": 1}),
        ("tool", "--project blog/", {"write": 1}),
        ("tool", "--project log", {}),
    ],
)
def test_groups_and_filters(rows, size, by, filters, requests):
    assert {row[by]: row["requests"] for row in rows("sessions", "--json", "--by", by, *filters.split())} == requests


def test_the_table_ends_with_a_total(audit, size):
    assert audit("sessions").splitlines()[-1].split()[:6] == ["Total", "6", "0", "0", "0", "4"]


@pytest.mark.parametrize(
    ("text", "first", "last"),
    [
        ("2024-02", "2024-02-01", "2024-02-29"),
        ("2025", "2025-01-01", "2025-12-31"),
        (" 2026/3/7 ", "2026-03-07", "2026-03-07"),
        ("Yesterday", "2026-03-09", "2026-03-09"),
        ("10d", "2026-02-28", "2026-02-28"),
    ],
)
def test_periods(text, first, last):
    assert tuple(map(str, days_of(text, date(2026, 3, 10)))) == (first, last)


@pytest.mark.parametrize("text", ["03/04/2026", "2026-13", "2026-02-30", "March", "", "2026-03-01T10:00"])
def test_a_period_is_never_guessed(audit, text):
    assert "--since" in audit("sessions", "--since", text, status=2)


def test_a_backward_period_is_refused(audit):
    assert "later than" in audit("verify", "--since", "2026-04", "--until", "2026-03", status=2)


def test_exposures_are_one_row_a_credential_and_the_unmasked_come_first(recorder, rows):
    recorder.expose("aws_key", "aa", masked=False)
    recorder.on("2026-03-11").expose("aws_key", "aa", session="s2")
    recorder.on("2026-03-12").expose("password", "bb")
    listed = [(r["kind"], r["times"], r["unmasked"], r["session"]) for r in rows("exposures", "--json")]
    assert listed == [("aws_key", 2, 1, "s2"), ("password", 1, 0, "s1")]
