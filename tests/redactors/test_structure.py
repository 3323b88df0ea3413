"""Values that only their place in a JSON structure gives away."""

import json
import re

import pytest

from redactors import PLACEHOLDER, Audience, Redactor, Settings
from tests.redactors.support import made

KEY_LINES = [f"«{line}»" for line in made("body").split("\n")]


def redacted(value, audience):
    return PLACEHOLDER.sub("«»", json.dumps(Redactor().redact_value(value, audience)[0]))


@pytest.mark.parametrize("audience", Audience)
@pytest.mark.parametrize(
    "value",
    [
        {"lines": ["-----BEGIN PRIVATE KEY-----", *KEY_LINES, "-----END PRIVATE KEY-----"]},
        {"args": ["mysql", "--password", "«tiger44»", "shop"]},
        ["curl", "-u", "ops:«tiger44»", "localhost"],
        {"columns": ["role", "password"], "rows": [["ops", "«tiger44»"], ["dev", "«lemon55»"]]},
        [["role", "password"], ["ops", "«tiger44»"]],
        [["password", "«tiger44»"], ["host", "db"]],
        {"sessions": {f"«{made('github')}»": {"role": "ops"}}},
        {"passwords": {"ops": "«tiger44»"}},
        {"password": {"type": "string", "minLength": 8, "format": "password"}, "required": ["password", "username"]},
        [["id", "integer"], ["password", "varchar(255)"]],
        {"secret": {"secretName": "db-creds", "defaultMode": 420}},
    ],
    ids=lambda value: ascii(value)[:40],
)
def test_only_the_marked_values_go(value, audience):
    marked = json.dumps(value, ensure_ascii=False)
    assert redacted(json.loads(re.sub("[«»]", "", marked)), audience) == re.sub("«.*?»", "«»", marked)


def test_a_number_can_be_a_password():
    assert redacted({"password": 48291377, "port": 5432}, Audience.AGENT) == '{"password": "«»", "port": 5432}'


def test_a_key_that_only_mentions_credentials_passes_nothing_down():
    value = {"credentials": {"ops": "tiger4411"}, "token-providers": {"mirror": "eu4west9"}}
    assert json.loads(redacted(value, Audience.AGENT)) == value | {"credentials": {"ops": "«»"}}


def test_the_agents_field_names_stay():
    masked, _ = Redactor(Settings(secret_patterns=("stdout",))).redact_value({"stdout": "stdout"}, Audience.AGENT)
    assert masked == {"stdout": "[REDACTED_SECRET_1]"}


def test_a_birth_date_in_parts_stays_home():
    value = {"dob": {"year": 1984, "month": 3}, "released": {"year": 1984}}
    assert redacted(value, Audience.JEV) == '{"dob": {"year": "«»", "month": "«»"}, "released": {"year": 1984}}'
