"""Jev's answers, rebuilt from the parts that fit the question, so that no text of the server's is passed on."""

from collections.abc import Collection, Mapping
from typing import Any

from gateway.jev.questions import Questions


def valid_answers(questions: Questions, answers: object) -> dict[str, dict[str, Any]]:
    """An answer that is missing or does not fit its question is left out, never read as zero."""
    valid = {}
    for name, question in questions.items():
        try:
            valid[name] = _answer(question, _mapping(_mapping(answers)[name]))
        except (KeyError, ValueError):
            continue
    return valid


def _answer(question: Mapping[str, Any], answer: Mapping[str, Any]) -> dict[str, Any]:
    kind = question["type"]
    if answer["type"] != kind:
        raise ValueError
    if kind == "noul":
        return {"type": kind, "noul": _number(answer["noul"])}
    criteria = question["criteria"]
    if kind == "choice":
        outcomes = list(criteria)
        if answer["choice"] not in outcomes:
            raise ValueError
        verdict = {"choice": answer["choice"]}
    else:
        outcomes = [str(level) for level in range(len(criteria))]
        verdict = {"score": _number(answer["score"], highest=len(criteria) - 1)}
    return {
        "type": kind,
        **verdict,
        "confidence": _number(answer["confidence"]),
        "probabilities": _probabilities(_mapping(answer["probabilities"]), outcomes),
    }


def _probabilities(given: Mapping[str, Any], outcomes: Collection[str]) -> dict[str, float]:
    return {outcome: _number(given[outcome]) for outcome in outcomes if outcome in given}


def _mapping(value: object) -> Mapping[str, Any]:
    if not isinstance(value, dict):
        raise ValueError
    return value


def _number(value: object, highest: int = 1) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float) or not 0 <= value <= highest:
        raise ValueError
    return float(value)
