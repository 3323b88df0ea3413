import json

import pytest

from gateway.redaction import settings_for
from policies import PRESETS, load
from redactors import Settings
from redactors.personal import ENTITIES
from tests.redactors.support import made

TOKEN = made("github")


def lines(*texts):
    return "".join(json.dumps({"text": text}) + "\n" for text in texts)


def texts(done):
    return [json.loads(line)["text"] for line in done.stdout.splitlines()]


def test_jev_is_the_default_reader(cli, project):
    (project / "note.txt").write_text(f"mail ann@corp.test {TOKEN} from {project}/src\n")
    assert cli("redact", "note.txt").stdout == "mail [EMAIL_1] [GITHUB_TOKEN_1] from ./src\n"


@pytest.mark.parametrize("arguments", [("--for", "agent"), ("--for=AGENT", "-")])
def test_the_agent_gets_every_other_byte(cli, arguments):
    around = b"\xef\xbb\xbfann@corp.test\r\n\xff\xfe\0 \xe6\x97\xa5 %s\r\n\rend"
    done = cli("redact", *arguments, stdin=around % TOKEN.encode())
    assert (done.returncode, done.stdout, done.stderr) == (0, around % b"[REDACTED_GITHUB_TOKEN_1]", b"")


def test_it_knows_the_environment_and_the_projects_dotenv_files(cli, project):
    (project / ".env.local").write_bytes(b"\xef\xbb\xbfDB_PASSWORD=tiger4411\r\n")
    (project / ".env.example").write_text("DB_PASSWORD=sample4411\n")
    (project / "src").mkdir()
    stdin = "tiger4411 lemon5522 sample4411"
    done = cli("redact", "--for", "agent", stdin=stdin, cwd=project / "src", env={"SMTP_PASS": "lemon5522"})
    assert done.stdout == "[REDACTED_PASSWORD_1] [REDACTED_PASSWORD_2] sample4411"


def test_each_line_stands_alone(cli):
    stdin = lines("PASSWORD=tiger4411", "tiger4411", "PASSWORD=marble6633", "lemon5522 \ud800")
    done = cli("redact", "--jsonl", "--for", "agent", stdin=stdin, env={"SMTP_PASS": "lemon5522"})
    masked = "[REDACTED_PASSWORD_1]"
    assert texts(done) == [f"PASSWORD={masked}", "tiger4411", f"PASSWORD={masked}", f"{masked} \ud800"]


def test_a_bad_line_is_named_and_the_others_are_done(cli):
    stdin = f'\ufeff{lines("one")}\r\n{{"text": "{TOKEN}\n{{"text": 5}}\n{lines("two")}'
    done = cli("redact", "--jsonl", "--for", "agent", stdin=stdin)
    assert (done.returncode, texts(done)) == (1, ["one", "two"])
    assert "line 3 is not valid JSON" in done.stderr
    assert "line 4 needs `text`" in done.stderr
    assert TOKEN not in done.stderr


def test_a_broken_policy_is_reported_and_masking_goes_on(cli, set_policy):
    set_policy(mode="loud", redaction={"secret_patterns": [r"vlt\d+"]})
    done = cli("redact", "--for", "agent", stdin=f"{TOKEN} vlt7")
    assert (done.returncode, done.stdout) == (0, "[REDACTED_GITHUB_TOKEN_1] [REDACTED_SECRET_1]")
    assert "mode" in done.stderr


def test_a_repositorys_policy_applies_without_one_of_the_users(cli, home, project):
    home.policy_file.unlink()
    (project / ".jev-gateway.yaml").write_text("redaction: {secret_patterns: ['vlt[0-9]+']}")
    assert cli("redact", "--for", "agent", stdin="vlt7").stdout == "[REDACTED_SECRET_1]"


@pytest.mark.parametrize("preset", PRESETS)
def test_no_policy_file_means_the_default_settings(tmp_path, preset):
    assert settings_for(load(tmp_path / "policy.yaml", tmp_path, preset).policy) == Settings(entities=ENTITIES)


def test_the_plain_filter_loads_nothing_heavy(cli, home):
    home.policy_file.unlink()
    done = cli("redact", "--for", "agent", stdin="PASSWORD=tiger4411", env={"PYTHONPROFILEIMPORTTIME": "1"})
    loaded = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "hyperscan" in loaded
    assert loaded.isdisjoint({"typer", "pydantic", "presidio_analyzer", "detect_secrets", "re2"})


def test_a_missing_file_is_named(cli):
    done = cli("redact", "--for", "agent", "absent.txt")
    assert (done.returncode, done.stderr) == (1, "jev-gateway: absent.txt: No such file or directory\n")
