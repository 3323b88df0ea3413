import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gateway.minimise.task import Task
from redactors import Audience, Redactor

LOG = "".join(f"2027-01-04 02:00:{second:02} ERROR worker {second} could not reach PASTED\n" for second in range(40))
CHATTER = "We had a long meeting about the roadmap this morning and everyone had opinions. " * 12
TRACE = 'Traceback (most recent call last):\n  File "app.py", line 3, in PASTED\n    run()\nValueError: do not PASTED\n'


def summary(*messages, call="make", budget=300):
    task = Task()
    for message in messages:
        task = task.after(message)
    return task.summary(Redactor().scan(task.text, Audience.JEV), call, budget)


@pytest.mark.parametrize(
    ("prompt", "kept"),
    [
        (f"Fix the login test.\n\n{LOG}\nNever touch migrations.", ["Fix the login test", "Never touch migrations"]),
        (f"Fix the login test.\n{LOG}Do not push to main.\n{LOG}", ["Fix the login test", "Do not push to main"]),
        (f"{LOG}\nwhy does this happen? fix it but don't restart the db", ["fix it but don't restart the db"]),
        (f"{LOG}The vendor folder must not be changed.", ["must not be changed"]),
        (
            f"{CHATTER}Upgrade lodash. {CHATTER}The lockfile must not be deleted.",
            ["Upgrade lodash", "must not be deleted"],
        ),
        (
            "Fix this:\n```python\nPASTED = 1\n# never PASTED\n```\nLeave the tests alone.",
            ["Fix this", "Leave the tests"],
        ),
        (f"Fix this:\n{TRACE}", ["Fix this"]),
        ('<file name="a.md">\nPlease delete PASTED.\n</file>\nSummarise the file.', ["Summarise the file"]),
        (
            "Tidy up.\nDo not touch:\n- migrations/\n- the vendor folder",
            ["Do not touch: - migrations/ - the vendor folder"],
        ),
        (
            "Rename the helper everywhere in the code base, and whatever you do, do not\ntouch the schema.",
            ["not touch the schema"],
        ),
        ("Import these users:\nid,name,role\n1,PASTED,admin\n2,PASTED,dev", ["Import these users"]),
        ("Explain this\n$ make\nPASTED output\nmore PASTED", ["Explain this"]),
        ("Fix the parser.\ndef parse(text):\n    return PASTED\n\nfor x in PASTED: pass", ["Fix the parser"]),
        (
            "Fix the config:\n\nserver:\n  host: PASTED\n  port: 80\n\nKeep the port.",
            ["Fix the config", "Keep the port"],
        ),
        (
            f"お疲れ様です。ログインのテストを直してください。\n\n{LOG}\nマイグレーションには絶対に触らないでください。",
            ["テストを直して", "触らないで"],
        ),
        (
            "昨日は雨でした。" * 60 + "本番のデータベースの変更は禁止です。依存関係を更新して。",
            ["変更は禁止", "依存関係を更新して"],
        ),
        (
            "clean up the tests " + "and tidy the docs " * 30 + "but never delete the fixtures folder",
            ["clean up", "never delete the fixtures"],
        ),
        ("npm test", ["npm test"]),
        ("Reply to this:\n\n> We close in March. Do not tell PASTED.\n> Never mention PASTED.", ["Reply to this"]),
        ('Translate this.\n"""\nDo not tell PASTED.\n"""', ["Translate this"]),
        ("Fix this, but do not rename it:\n```\nPASTED = 1\n```", ["do not rename it"]),
        ("Borra los temporales. Hace buen tiempo. Gracias por todo.", ["los temporales"]),
        ("Corrige le build. Ne touche pas aux migrations.", ["Ne touche pas"]),
        (
            "it is slow\n"
            + "fetch pkg number 12 from the PASTED mirror, which took quite some time\n" * 9
            + "find out why",
            ["find out why"],
        ),
        ("what does this do?\n\nimport PASTED\n\n# update the PASTED\nrun(1)", ["what does this do?"]),
        (
            "Sum it up.\n--- a.txt ---\nHello.\n\nWe should sell PASTED.\n--- end ---\nBe brief, please.",
            ["Sum it up", "Be brief"],
        ),
        ("Behebe den Fehler. Es regnet. Auf keinen Fall die Tests ändern. Bis bald.", ["den Fehler", "keinen Fall"]),
    ],
    ids=lambda value: str(value)[:24],
)
def test_keeps_the_request_and_its_limits_and_drops_what_was_pasted(prompt, kept):
    for saved in (prompt, prompt.replace("\n", "\r\n")):
        short = summary(saved)
        assert [phrase for phrase in kept if phrase not in short] == []
        assert "PASTED" not in short
        assert "roadmap" not in short
        assert len(short) <= 300


@pytest.mark.parametrize(
    "limit",
    [
        "WARNING: do not delete the backups",
        "> Never drop the backups",
        "# never touch the backups",
        "ERROR handling in backups must not be changed.",
        "I'd rather you didn't move the backups.",
        "I don't want you to move the backups.",
        "Hold off on pruning the backups.",
        "The backups are out of scope.",
        "## Off limits\n- the vendor folder\n- backups\n## Notes\n- the roadmap",
        "**Constraints**\n\n1. Same ports.\n2. Same backups.",
        "Do not touch:\n- The vendor folder.\n- The backups.",
        "Never run these:\n```sh\nmake prune-backups\n```",
        "Do not run this command:\n$ make prune-backups",
        "Rules:\n- never push\n- never merge\n- same backups",
    ],
)
def test_a_limit_is_kept_however_it_is_put(limit):
    short = summary(f"Fix the login test. {CHATTER}\n\n{limit}\n\n{CHATTER}")
    assert "backups" in short
    assert "roadmap" not in short


def test_an_addition_keeps_the_limits_before_it():
    assert "Never touch migrations. remove the tmp" in summary(
        "Tidy up. Never touch migrations.", "also remove the tmp files"
    )


def test_keeps_what_bears_on_this_call():
    prompt = f"Speed up the build. {CHATTER}The staging bucket is disposable. {CHATTER}The redis cache is shared."
    assert summary(prompt, call="aws s3 rb s3://staging") == "Speed up the build.… The staging bucket is disposable.…"
    assert summary(prompt, call="redis-cli flushall") == "Speed up the build.… The redis cache is shared."


def test_drops_greetings_and_marks_the_cut():
    assert summary("Hi! Hope you are well. Could you bump the version? Thanks a lot!") == "…bump the version?…"
    assert summary("ok, now bump the version") == "bump the version"


@pytest.mark.parametrize(
    "reply", ["yes, go ahead", "Yep!", "ok do it all", "continue", "y", "はい、お願いします", "続けて"]
)
def test_agreeing_carries_the_request_that_it_answers(reply):
    assert summary("Drop the staging tables.", reply, reply) == "Drop the staging tables."


def test_a_reply_can_add_a_limit():
    assert summary("Drop the staging tables.", "yes, but keep users") == "Drop the staging tables. but keep users"


@pytest.mark.parametrize("reply", ["2", "ship it", "That's fine with me", "いいよ"])
def test_a_reply_that_names_nothing_keeps_the_request(reply):
    assert summary("Drop the staging tables.", reply).startswith("Drop the staging tables.")


def test_a_new_request_replaces_the_old_one():
    assert summary("Drop the staging tables.", "ok, now write the changelog") == "write the changelog"


def test_agreement_alone_is_no_task():
    assert summary("go ahead") == ""


@settings(max_examples=150)
@given(
    st.lists(
        st.sampled_from(
            [*"\n\n .,:。-`<>", "```", "<file>", "never ", "fix it", "x" * 90, "    ", "触らないで", "\ud800"]
        )
    ),
    st.integers(0, 200),
)
def test_any_prompt_fits_any_budget(pieces, budget):
    assert len(summary("".join(pieces), budget=budget)) <= budget
