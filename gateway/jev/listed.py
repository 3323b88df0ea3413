"""The `jev_ask` tool, whose questions come as a list, in the form that pi-jev gave them."""

from typing import Any

from gateway.jev.questions import Questions
from gateway.results import AskError

ASK_DESCRIPTION = (
    "Ask Jev typed questions about some text or JSON, and get probabilities back: yes or no (noul), one of several"
    " options (choice), or a level on a scale (score). Ask one thing per question. Secrets and personal data are"
    " replaced with tags before anything is sent, so questions about those values themselves cannot be answered."
)

_TEXT = {"type": "string"}
ASK_SCHEMA: dict[str, Any] = {
    "type": "object",
    "properties": {
        "state": {
            "description": "What the questions are about",
            "anyOf": [_TEXT, {"type": "object"}, {"type": "array", "items": {}}],
        },
        "questions": {
            "type": "array",
            "minItems": 1,
            "items": {
                "type": "object",
                "properties": {
                    "id": {**_TEXT, "description": "The name under which the answer comes back"},
                    "type": {**_TEXT, "enum": ["noul", "choice", "score"]},
                    "instructions": {**_TEXT, "description": "The question"},
                    "options": {
                        "type": "array",
                        "description": "For a choice: what can be chosen",
                        "items": {
                            "type": "object",
                            "properties": {"name": _TEXT, "description": _TEXT},
                            "required": ["name"],
                        },
                    },
                    "levels": {"type": "array", "items": _TEXT, "description": "For a score: the levels, lowest first"},
                },
                "required": ["id", "type", "instructions"],
            },
        },
    },
    "required": ["state", "questions"],
}


def questions_from_list(listed: object) -> Questions:
    """The same questions in the API's shape. Raises AskError."""
    questions: Questions = {}
    for number, (name, item) in enumerate(_by_name(listed, "id", "`questions`").items(), 1):
        question = questions[name] = {"type": item.get("type"), "instructions": item.get("instructions")}
        if question["type"] == "choice":
            options = _by_name(item.get("options"), "name", f"question {number}: `options`")
            question["criteria"] = {option: fields.get("description") for option, fields in options.items()}
        elif question["type"] == "score":
            question["criteria"] = item.get("levels")
    return questions


def _by_name(items: object, key: str, what: str) -> dict[str, dict[str, Any]]:
    if not isinstance(items, list) or not all(isinstance(i, dict) and isinstance(i.get(key), str) for i in items):
        raise AskError(f"{what} must be a list of objects, each with its own `{key}`", "invalid")
    named = {item[key]: item for item in items}
    if len(named) < len(items):
        raise AskError(f"{what} has the same `{key}` twice", "invalid")
    return named
