"""Holds the scores that docs/personal-data.md reports, and properties that every generated case must have."""

from functools import cache

import pytest

from fixtures.personal_cases import cases, tally
from redactors import Audience, Redactor
from redactors.personal.detectors import DETECTORS, Gate
from tests.redactors.personal.support import shown


def redact(text):
    return Redactor().redact(text, Audience.JEV)


@cache
def texts():
    return [case.text for case in cases("tuning", per_template=2)]


@pytest.mark.parametrize("batch", ["tuning", "held_out"])
def test_scores(batch):
    groups = tally(cases(batch, per_template=10), redact)
    for name, counts in groups.items():
        assert counts["hidden"] >= (0.96 if name == "all" else 0.93) * counts["hide"], name
        assert counts["kept"] >= 0.97 * counts["keep"], name
        assert counts["untouched"] >= 0.85 * counts["clean"], name


def test_redacting_twice_changes_nothing_more():
    once = [redact(text) for text in texts()]
    assert [redact(text) for text in once] == once


def test_line_ends_make_no_difference():
    assert [shown(f"{text}\n".replace("\n", "\r\n")).replace("\r", "") for text in texts()] == [
        shown(f"{text}\n") for text in texts()
    ]


def test_a_trigger_never_keeps_a_detector_from_a_finding():
    gate, missed = Gate(DETECTORS), []
    for text in texts():
        fired = gate.triggered(text.encode())
        missed += [(text, one.trigger) for one in DETECTORS if one not in fired and any(one.find(text))]
    assert missed == []
