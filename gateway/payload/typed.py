"""A caller's own typed questions: checked, redacted under other names, and answered under theirs."""

import math
import re
from collections.abc import Iterable, Mapping
from typing import Any

from gateway.jev.questions import Questions
from gateway.payload.draft import Draft, Payload
from gateway.results import AskError
from redactors import JSON

MAX_NESTING = 60
_MAX_CRITERIA = {"choice": 255, "score": 10}
_JEV_MODEL = re.compile(r"(?:~?typesafe(?:-ai)?/)?jev(?:-latest|-preview|-free|-\d\d?(?:\.\d\d?){0,2}|-20\d{6})*")


def typed_payload(draft: Draft, state: JSON, questions: JSON, model: str) -> Payload:
    """Raises AskError. A caller's request is refused when it is too long, never cut."""
    budget = draft.room
    _check_shape(state, questions)
    parts = [_parts(name, question) for name, question in questions.items()]
    size = _size([state, parts])
    if size <= budget:
        # One pass, so that a value found anywhere is hidden everywhere.
        shown_state, shown_parts = draft.redact([state, parts])
        draft.count("request", [state, parts], [shown_state, shown_parts])
        size = _size([shown_state, shown_parts])
    if size > budget:
        raise AskError(f"the request has {size:,} characters, and budgets.request allows {budget:,}", "too_large")
    names = _distinct(part[0] for part in shown_parts)
    shown = map(_question, questions.values(), shown_parts)
    return draft.seal("ask", model, shown_state, dict(zip(names, shown, strict=True)))


def checked_model(draft: Draft, model: object) -> str:
    """A caller's model name leaves as it is, so it must hold nothing that redaction would remove."""
    is_name = isinstance(model, str) and re.fullmatch(r"[\w.:/~@+-]{1,80}", model, re.ASCII)
    if not is_name or not (_JEV_MODEL.fullmatch(str(model)) or draft.redact(model) == model):
        raise AskError("`model` must be the name of a model", "invalid")
    return str(model)


def in_callers_names(answers: Mapping[str, Any], sent: Questions, asked: Questions) -> dict[str, Any]:
    restored = {}
    for (name, question), (sent_name, sent_question) in zip(asked.items(), sent.items(), strict=True):
        answer = restored[name] = dict(answers[sent_name])
        if question["type"] == "choice":
            options = dict(zip(sent_question["criteria"], question["criteria"], strict=True))
            answer["choice"] = options[answer["choice"]]
            answer["probabilities"] = {options[option]: p for option, p in answer["probabilities"].items()}
        elif question["type"] == "score":
            answer["legend"] = {str(level): text for level, text in enumerate(question["criteria"])}
    return restored


def _check_shape(state: JSON, questions: JSON) -> None:
    if not isinstance(state, str | dict | list):
        raise AskError("`state` must be text, an object or a list", "invalid")
    if not isinstance(questions, dict) or not questions:
        raise AskError("`questions` must hold at least one named question", "invalid")
    # Questions are numbered in messages, since a name could be a secret.
    for number, question in enumerate(questions.values(), 1):
        if fault := _question_fault(question):
            raise AskError(f"question {number}: {fault}", "invalid")


def _question_fault(question: JSON) -> str | None:
    kind = question.get("type") if isinstance(question, dict) else None
    if kind == "box":
        return "a box question needs an image, and images cannot be redacted"
    if kind not in ("noul", "choice", "score"):
        return "`type` must be noul, choice or score"
    if question.keys() - {"type", "instructions", "criteria"}:
        return "has a field other than `type`, `instructions` and `criteria`"
    if not isinstance(question.get("instructions"), str | dict | list | None):
        return "`instructions` must be text, an object or a list"
    criteria = question.get("criteria")
    if kind == "noul":
        fits = criteria is None or (isinstance(criteria, dict) and criteria.keys() <= {"true", "false"})
        return None if fits else "the `criteria` of a noul are `true` and `false`"
    if isinstance(criteria, dict if kind == "choice" else list) and 1 <= len(criteria) <= _MAX_CRITERIA[kind]:
        return None
    return f"a {kind} needs 1 to {_MAX_CRITERIA[kind]} {'named options' if kind == 'choice' else 'levels, in a list'}"


def _parts(name: str, question: Mapping[str, Any]) -> list[JSON]:
    """All of a question's free text. In lists, so that an option called `password` does not hide its description."""
    criteria = question.get("criteria") or []
    options = list(criteria) if question["type"] == "choice" else []
    descriptions = list(criteria.values()) if isinstance(criteria, dict) else criteria
    return [name, question.get("instructions"), options, descriptions]


def _question(asked: Mapping[str, Any], parts: list[JSON]) -> dict[str, Any]:
    _, instructions, options, descriptions = parts
    question = {"type": asked["type"]}
    if "instructions" in asked:
        question["instructions"] = instructions
    if asked["type"] == "score":
        question["criteria"] = descriptions
    elif descriptions:
        question["criteria"] = dict(zip(_distinct(options) or asked["criteria"], descriptions, strict=True))
    return question


def _distinct(names: Iterable[str]) -> list[str]:
    """Two names can be redacted to the same text."""
    taken: dict[str, None] = {}
    for name in names:
        while name in taken:
            name = f"{name}#{len(taken) + 1}"
        taken[name] = None
    return list(taken)


def _size(value: JSON, depth: int = 0) -> int:
    """Characters of text. Anything else that takes up room counts as at least one."""
    if depth > MAX_NESTING:
        raise AskError(f"the request is nested more than {MAX_NESTING} levels deep", "invalid")
    if isinstance(value, dict):
        return sum(_size(key) + _size(item, depth + 1) for key, item in value.items()) or 1
    if isinstance(value, list | tuple):
        return sum(_size(item, depth + 1) for item in value) or 1
    if not isinstance(value, str | int | float | None) or (isinstance(value, float) and not math.isfinite(value)):
        raise AskError("the request holds a value that JSON does not have, such as NaN", "invalid")
    return len(str(value)) or 1
