"""The ledger's codes in plain words. A code that is not listed is shown as it is."""

from collections.abc import Mapping
from typing import Any

WORDS = {
    "purpose": {
        "gate": "Safety check before a tool call",
        "failure": "Advice on a failed command",
        "ask": "A question from the agent or a program",
        "calibration": "A test of Jev on an invented call, which was never run",
        "models": "A request for the list of models",
    },
    "result": {
        "answered": "Answered",
        "invalid_answer": "Delivered, but the answer was unusable",
        "firewall": "Delivered, and stopped by the provider's firewall",
        "refused": "Delivered, and refused",
        "timeout": "Possibly delivered: no answer in time",
        "interrupted": "Possibly delivered: the connection broke",
        "unknown": "Possibly delivered: no outcome was recorded",
        "unreachable": "Not delivered: no connection was made",
    },
    "not_sent": {
        "out_of_scope": "The policy does not allow sending it",
        "read_only": "It only reads, so it was settled locally",
        "rule": "A fixed rule settled it",
        "approved": "The user had approved it",
        "cached": "Jev had just answered the same question",
        "no_key": "No API key was set",
        "budget": "It did not fit a size limit",
        "broken_policy": "The policy file had an error",
        "redaction_failed": "Redaction could not finish",
        "jev_paused": "Jev was paused",
        "offline": "The gateway was run offline",
        "switched_off": "Sending was switched off",
        "ledger_failed": "The request could not be recorded",
    },
    "field": {
        "task": "Summary of the user's request",
        "command": "Shell command",
        "failure": "Excerpt of a failure",
        "path": "File path",
        "size": "Size of a change",
        "content": "Excerpt of file content",
        "request": "Typed question",
        "*": "Every argument",
    },
    "tool": {
        "bash": "Shell",
        "write": "Writing a file",
        "edit": "Editing a file",
        "jev_ask": "The agent asking Jev",
        "proxy": "Other programs asking Jev",
    },
    "action": {"allow": "Flagged, and allowed to go ahead", "ask": "Held for the user to confirm", "block": "Blocked"},
    "decider": {"rule": "a fixed rule", "jev": "Jev", "user": "the user", "policy": "the policy"},
    "mode": {"shadow": "Reports risky calls", "enforce": "Stops risky calls"},
    "kind": {
        "email": "Email address",
        "phone": "Phone number",
        "card": "Payment card number",
        "iban": "Bank account number",
        "national_id": "National ID number",
        "ip": "IP address",
        "mac": "Hardware address",
        "address": "Postal address",
        "birth_date": "Date of birth",
        "user": "User name",
        "name": "Name",
    },
}
_SPELLINGS = {
    word.lower(): word for word in ("API", "AWS", "GCP", "GitHub", "GitLab", "ID", "JWT", "OpenAI", "SSH", "URL")
}


def in_words(code: object, table: str) -> str:
    text = str(code)
    if table == "kind" and text not in WORDS[table]:
        phrase = " ".join(_SPELLINGS.get(word, word) for word in text.lower().split("_"))
        return phrase[:1].upper() + phrase[1:]
    return WORDS[table].get(text, text)


def moment(time: object) -> str:
    """To the second, in UTC."""
    return str(time)[:19].replace("T", " ")


def minute(time: object) -> str:
    return moment(time)[:16]


def decision_in_words(detail: Mapping[str, Any]) -> str:
    clear = detail["action"] == "allow" and not detail["flagged"]
    action = "Not flagged" if clear else in_words(detail["action"], "action")
    reasons = f": {'; '.join(detail['reasons'])}" if detail["reasons"] else ""
    return f"{action}, decided by {in_words(detail['decided_by'], 'decider')}{reasons}"


def answers_in_words(answers: Mapping[str, Any]) -> str:
    return ", ".join(f"{name} {answer.get(answer.get('type'), '')}" for name, answer in answers.items())
