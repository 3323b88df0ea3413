from random import Random

from fixtures.secret_cases.values import SECRETS
from redactors import Audience, Redactor


def made(kind, seed=1):
    """An invented credential of a kind that `fixtures/secret_cases/values.py` lists."""
    return SECRETS[kind](Random(seed))


def for_agent(text, redactor=None):
    return (redactor or Redactor()).redact(text, Audience.AGENT)


def for_jev(text, redactor=None, **options):
    return (redactor or Redactor()).redact(text, Audience.JEV, **options)


def survives(value, text, length=8):
    return any(value[at : at + length] in text for at in range(max(1, len(value) - length + 1)))
