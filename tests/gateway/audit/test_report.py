import shutil
from typing import get_args

import pytest
from playwright.sync_api import expect, sync_playwright

from gateway.audit.timeline import timeline
from gateway.audit.wording import WORDS
from gateway.jev.questions import gate_questions
from gateway.ledger import records
from tests.gateway.audit.invented import fill
from tests.gateway.ledger.sample import sql

MARKUP = "</pre></script><!--<script>document.title='ran'</script><img src=x onerror=\"document.title='ran'\">{{7*7}}"


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("Chromium is not installed: the report is tested in a real browser")
    with sync_playwright() as playwright:
        # No name resolves, so neither the page nor the browser can reach anything.
        yield playwright.chromium.launch(executable_path=chromium, args=["--host-resolver-rules=MAP * ~NOTFOUND"])


@pytest.fixture
def report(browser, audit, tmp_path):
    """Makes the report and opens it. No test may cause an error in the console, or a second request."""
    problems, file = [], tmp_path / "report.html"

    def open_report(*options, **context):
        audit("report", "--out", file, *options)
        page = browser.new_page(**context)
        page.on("console", lambda message: problems.append(message.text))
        page.on("pageerror", problems.append)
        page.on("request", lambda request: request.url == file.as_uri() or problems.append(request.url))
        page.goto(file.as_uri())
        return page

    yield open_report
    for context in browser.contexts:
        context.close()
    assert problems == []


def test_the_summary_gives_the_figures_in_words(recorder, report):
    body = recorder.send("mail [EMAIL_1]", results=["unreachable", "timeout"], shape={"redactions": {"email": 1}})
    recorder.skip("out_of_scope", policy="bash-only")
    recorder.expose("github_token", masked=False)
    page = report("--policy", "local-only")
    for section, text in [
        ("#status", "The record is intact"),
        (".status.bad", "1 request went beyond the policy local-only"),
        ("#summary", f"1 request, {len(body)} bytes in all, from 1 agent session. This includes 1 whose delivery"),
        ("#summary", "1 credential reached an agent unmasked"),
        ("#held-back", "Email address"),
        ("#held-back", "The policy does not allow sending it"),
        ("#policies", "Based on bash-only"),
        ("#outside", "The agent's own traffic"),
    ]:
        expect(page.locator(section)).to_contain_text(text)


def test_calibration_does_not_pass_for_what_an_agent_tried(recorder, report):
    recorder.send("rm -rf ~", agent="calibrate", scores={"destructive": 1})
    page = report()
    for text in ("1 request", "invented call", "No call was flagged"):
        expect(page.locator("#summary")).to_contain_text(text)
    assert page.locator("[data-flagged]").count() == 0


def test_an_altered_ledger_says_so_first(recorder, home, report):
    recorder.send()
    sql(home, "DELETE FROM entries WHERE seq = 3")
    expect(report().locator("main > :first-child")).to_contain_text("cannot be trusted: entry 3 was removed")


def test_text_stays_text(recorder, report):
    body = recorder.send(MARKUP, session=MARKUP, tool=MARKUP, project=MARKUP, agent=MARKUP, rules=[MARKUP])
    recorder.expose(MARKUP, MARKUP)
    recorder.send("rm \u202egpj.exe", session="later")
    page = report()
    assert page.locator(".request pre").last.text_content() == body.decode()
    assert (page.locator("img").count(), page.locator("script").count()) == (0, 1)
    assert page.title() != "ran" and "\u202e" not in page.content()


def test_a_body_can_be_put_together_exactly_from_the_page(recorder, report):
    questions = gate_questions("`command`", has_task=True, has_placeholders=True)
    body = recorder.send("mail [EMAIL_1]  'é' <a>", shape={"questions": questions})
    page = report()
    page.click(".request summary")
    page.click(".request pre a")
    shown = page.inner_text(".request pre").replace("‹standard questions 1›", page.inner_text("#questions-1"))
    assert shown == body.decode()


def test_search_filters_and_pages(recorder, report):
    for number in range(40):
        recorder.send(f"make step{number}", scores={"destructive": number % 10 == 0})
    page = report()
    showing = page.locator(".request:visible")
    expect(showing).to_have_count(25)
    page.click("#more")
    expect(showing).to_have_count(40)
    page.fill("#words", "STEP3 make")
    expect(showing).to_have_count(11)
    page.check("#flagged")
    expect(showing).to_contain_text(["make step30"])
    expect(page.locator("#count")).to_have_text("Showing 1 of 1 flagged matching “STEP3 make”.")
    expect(report(java_script_enabled=False).locator(".request:visible")).to_have_count(40)


def test_a_large_ledger_is_counted_whole_and_says_what_is_left_out(home, rows, report):
    fill(home, sessions=20)
    page = report("--requests", 30, viewport={"width": 380, "height": 700})
    expect(page.locator(".tiles b").first).to_have_text(f"{sum(r['requests'] for r in rows('sessions', '--json')):,}")
    expect(page.locator("#requests")).to_contain_text("holds the latest 30 of")
    assert page.evaluate("document.documentElement.scrollWidth") == 380
    assert 3 <= page.pdf(format="A4").count(b"/Type /Page\n") <= 7


@pytest.mark.parametrize(
    ("last", "unit", "columns"),
    [
        ("2026-03-01T09", "hour", 12),
        ("2026-03-31T00", "day", 31),
        ("2026-12-31T23", "week", 44),
        ("2036-03-01T00", "6 weeks", 87),
    ],
)
def test_the_chart_fits_any_span_and_loses_no_byte(last, unit, columns):
    chart = timeline({"2026-03-01T08": 700, last: 50})
    assert (chart.unit, len(chart.columns), sum(size for _, size in chart.columns)) == (unit, columns, 750)


@pytest.mark.parametrize(("table", "codes"), [("not_sent", "NotSent"), ("result", "Result"), ("purpose", "Purpose")])
def test_every_code_has_plain_words(table, codes):
    assert set(get_args(getattr(records, codes))) <= WORDS[table].keys()
