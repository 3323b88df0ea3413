"""The scores in docs/redaction.md. `python -m tests.redactors.test_scores` prints them."""

from collections import Counter, defaultdict
from functools import cache

import pytest

from fixtures.secret_cases import BATCHES, cases
from redactors import Audience, Redactor

GROUPS = ("vendors", "commands", "urls", "files", "http", "private_keys", "encoded", "prose")


@cache
def scores(audience):
    groups = defaultdict(Counter)
    for batch in BATCHES:
        for case in cases(batch, seed=7, per_template=5):
            redacted = Redactor().redact(case.text, audience)
            passed = redacted == case.text if case.group == "clean" else not case.leaks(redacted)
            kept = sum(word in redacted for word in case.keep)
            groups[case.group].update(cases=1, passed=passed, words=len(case.keep), kept=kept)
    return groups


@pytest.mark.parametrize("group", GROUPS)
@pytest.mark.parametrize(("audience", "least"), [(Audience.AGENT, 0.94), (Audience.JEV, 0.99)])
def test_secrets_are_hidden_whole(audience, least, group):
    score = scores(audience)[group]
    assert score["passed"] >= least * score["cases"] > 0


def test_the_agent_gets_lookalikes_untouched():
    score = scores(Audience.AGENT)["clean"]
    assert score["passed"] == score["cases"] > 0


@pytest.mark.parametrize(("audience", "least"), [(Audience.AGENT, 0.99), (Audience.JEV, 0.96)])
def test_the_words_around_a_secret_are_kept(audience, least):
    score = sum(scores(audience).values(), Counter())
    assert score["kept"] >= least * score["words"]


if __name__ == "__main__":
    for group in (*GROUPS, "clean"):
        agent, jev = (scores(audience)[group] for audience in (Audience.AGENT, Audience.JEV))
        shares = (
            f"{score['passed'] / score['cases']:.1%} | {score['kept'] / score['words']:.1%}" for score in (agent, jev)
        )
        print(f"| {group} | {agent['cases']} |", " | ".join(shares), "|")
