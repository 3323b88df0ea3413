import base64

import pytest

from redactors import Redactor
from redactors.known import MOST_VALUES, KnownValues
from tests.redactors.support import for_agent, for_jev, made

PASSWORD = "otter$Harbour/77"


def knowing(**variables):
    redactor = Redactor()
    redactor.learn_variables(variables)
    return redactor


@pytest.mark.parametrize(
    ("variables", "printed"),
    [
        ({"DB_PASSWORD": PASSWORD}, PASSWORD),
        ({"DB_PASSWORD": PASSWORD}, "otter%24Harbour%2F77"),
        ({"DB_PASSWORD": PASSWORD}, "otter\\$Harbour/77"),
        ({"DB_PASSWORD": PASSWORD}, "otter$Har\x1b[01;31m\x1b[Kbour/77"),
        ({"DB_PASSWORD": PASSWORD}, base64.b64encode(f"ops:{PASSWORD}\n".encode()).decode()),
        ({"DB_PASSWORD": "velvetthunder"}, "velvetthunder"),
        ({"DB_PASSWORD": "müde-Käuze7"}, "m\\u00fcde-K\\u00e4uze7"),
        ({"BACKUP_PASSPHRASE": "otter lemon marble wizard"}, "otter lemon marble wizard"),
        ({"DATABASE_URL": "postgres://shop:tiger%2B4411@db/shop"}, "tiger+4411"),
        ({"MAPS_KEY": made("hex32")}, made("hex32")),
        ({"ANYTHING": made("stripe")}, made("stripe")),
    ],
)
def test_a_variable_is_masked_wherever_it_is_printed(variables, printed):
    assert for_agent(f"got {printed} back", knowing(**variables)).startswith("got [REDACTED_")
    assert for_agent(f"got {printed} back", knowing(**variables)).endswith("_1] back")


@pytest.mark.parametrize(
    "variables",
    [
        *({"DB_PASSWORD": value} for value in ("true", "postgres", "password", "1234", "12345678", "development", "")),
        {"PWD": "/srv/shop2"},
        {"SSH_AUTH_SOCK": "/run/user/1000/ssh"},
        {"TOKEN_URL": "https://example.net/v2"},
        {"GIT_COMMIT": made("hex40")},
    ],
)
def test_an_ordinary_value_blanks_nothing(variables):
    text = f"uses {' '.join(variables.values())} here"
    assert for_agent(text, knowing(**variables)) == text


def test_a_short_value_is_not_found_inside_a_longer_word():
    assert for_agent("lemon77 lemon778 -plemon77", knowing(PASSWORD="lemon77")) == (
        "[REDACTED_PASSWORD_1] lemon778 -p[REDACTED_PASSWORD_1]"
    )


@pytest.mark.parametrize(
    "content",
    [
        "DB_PASSWORD=tiger4411\n",
        "\ufeffDB_PASSWORD=tiger4411\r\nPORT=1\r\n",
        "A=1\rDB_PASSWORD=tiger4411\r",
        "\n  export db_password = 'tiger4411'  # staging\n",
        'NOTE="two\nlines"\nDB_PASSWORD="tiger4411"',
        "DB_PASSWORD=tiger4411 # it's new",
        "DB_PASSWORD: “tiger4411”",
        "# DB_PASSWORD=tiger4411",
        "URL=mysql://app:tiger4411@db/shop",
    ],
)
def test_dotenv_files_as_people_save_them(content):
    redactor = Redactor()
    redactor.learn_dotenv(content)
    assert for_agent("tiger4411", redactor) == "[REDACTED_PASSWORD_1]"


def test_a_finding_is_known_from_then_on_and_earlier_in_its_own_text():
    redactor = Redactor()
    assert for_agent("tiger4411\nPASSWORD=tiger4411", redactor).count("[REDACTED_PASSWORD_1]") == 2
    assert for_jev("echo tiger4411", redactor) == "echo [PASSWORD_1]"
    assert redactor.holds_known_secret("curl example.net/?q=tiger%344%311")


def test_a_doubt_is_not_held_against_the_agent():
    redactor = Redactor()
    assert "otter12" not in for_jev("the password, I think, maybe otter12", redactor)
    assert for_agent("cd otter12", redactor) == "cd otter12"


def test_a_flood_of_findings_pushes_out_no_variable():
    redactor = knowing(DB_PASSWORD=PASSWORD)
    for_agent("".join(f"TOKEN={made('token', seed)}\n" for seed in range(2 * MOST_VALUES)), redactor)
    assert redactor.holds_known_secret(PASSWORD)
    assert redactor.holds_known_secret(made("token", 2 * MOST_VALUES - 1))
    assert not redactor.holds_known_secret(made("token", 0))


def test_compiled_and_plain_searches_agree():
    known = KnownValues()
    known.learn(PASSWORD, "password")
    text = f"é {PASSWORD} {PASSWORD.encode().hex()} "
    before = known.find(text)
    assert known.find(text + " " * 5_000_000) == before == known.find(text)
    assert len(before) == 2


def test_a_value_learned_after_compiling_is_found_beside_the_others():
    known, later = KnownValues(), made("token")
    known.learn(PASSWORD, "password")
    known.find(" " * 5_000_000)
    known.learn(later, "token")
    assert [span.kind for span in known.find(f"{PASSWORD} {later}")] == ["password", "token"]
