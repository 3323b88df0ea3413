import gzip
import json
import subprocess
import sys

import httpx
import pytest
import zstandard
from typesafe_sdk import TypeSafeClient, TypeSafeError

from gateway.proxy import start_proxy
from tests import standin
from tests.support import ROOT, bytes_under, github_token

EMAIL = "al@corp.example"
REQUEST = {"model": "jev-latest", "state": EMAIL, "questions": {"q": {"type": "noul", "instructions": "Urgent?"}}}
BODY = json.dumps(REQUEST).encode()
KEY = {"authorization": "Bearer callers-key-1"}


@pytest.fixture
def url(session):
    proxy = start_proxy({"ticket": session}.get)
    yield f"http://127.0.0.1:{proxy.port}/ticket"
    proxy.close()


def post(url, body=BODY, **headers):
    headers = {name.replace("_", "-"): value for name, value in {**KEY, **headers}.items()}
    content = body if isinstance(body, bytes) else json.dumps(body)
    return httpx.post(
        f"{url}/v1/systemone", content=content, headers=headers, trust_env=False, verify=False, timeout=60
    )


def test_the_official_sdk_needs_only_another_base_url(home, project, user_environ, jev):
    command = [sys.executable, "-m", "gateway", "--home", home.path, "serve", "--port", "0"]
    environ = {**user_environ, "PYTHONPATH": str(ROOT)}
    questions = {EMAIL: {"type": "choice", "instructions": "Who?", "criteria": {EMAIL: "the sender", "nobody": None}}}
    with subprocess.Popen(command, cwd=project, env=environ, stdout=subprocess.PIPE, text=True) as server:
        try:
            base_url = server.stdout.readline().strip().rpartition("=")[2]
            with TypeSafeClient(api_key="callers-key-1", base_url=base_url) as client:
                response = client.system_one(state=f"{github_token()} " + "some words " * 200, questions=questions)
                assert [model.name for model in client.models.list().models] == ["jev-1.14.0"]
                with pytest.raises(TypeSafeError, match=r"budgets\.request allows 8,000"):
                    client.system_one(state="some words " * 900, questions=questions)
        finally:
            server.terminate()
    assert response.answers[EMAIL].choice == EMAIL
    assert jev.requests[0].json["state"].startswith("[GITHUB_TOKEN_1] some words")
    assert [request.headers["authorization"] for request in jev.requests] == ["Bearer callers-key-1"] * 2
    assert not any(name.startswith("x-") for name in jev.requests[0].headers)
    for planted in (EMAIL, github_token(), "callers-key-1"):
        assert planted.encode() not in jev.received + bytes_under(home.path)


@pytest.mark.parametrize(("encoding", "compress"), [("gzip", gzip.compress), ("ZSTD", zstandard.compress)])
def test_compressed_bodies(url, jev, session, encoding, compress):
    response = post(url, compress(BODY), content_encoding=encoding)
    assert (response.status_code, response.headers["x-typesafe-request-id"]) == (200, "standin-1")
    assert jev.requests[0].json == {**REQUEST, "state": "[EMAIL_1]"}
    assert session.totals().sent_bytes == len(jev.received)


@pytest.mark.parametrize(
    ("body", "headers", "status", "says"),
    [
        (BODY, {"origin": "https://page.example"}, 403, "web page"),
        (BODY, {"host": "rebound.example"}, 403, "web page"),
        (BODY, {"authorization": ""}, 401, "no API key"),
        (BODY, {"content_type": "multipart/form-data; boundary=x"}, 415, "images"),
        ({**REQUEST, "assets": {"a": {"type": "image"}}}, {}, 422, "images"),
        ({**REQUEST, EMAIL: 1}, {}, 422, "unknown field"),
        ({**REQUEST, "model": EMAIL}, {}, 422, "name of a model"),
        ({**REQUEST, "state": "word " * 2000}, {}, 413, "budgets.request"),
        (b"{" + EMAIL.encode(), {}, 422, "not valid JSON"),
        (b"[" * 100_000, {}, 422, "nested"),
        (b" " * 5_000_000, {}, 413, "4 MiB"),
        (zstandard.compress(bytes(50_000_000)), {"content_encoding": "zstd"}, 413, "decompressed"),
        (gzip.compress(bytes(5_000_000)), {"content_encoding": "gzip"}, 413, "decompressed"),
        (BODY, {"content_encoding": "gzip"}, 400, "does not decompress"),
        (BODY, {"content_encoding": "br"}, 415, "gzip or zstd"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals_have_the_apis_shape_and_send_nothing(url, jev, body, headers, status, says):
    response = post(url, body, **headers)
    detail = response.json()["detail"]
    assert response.status_code == status
    assert says in (detail[0]["msg"] if status == 422 else detail["message"])
    assert EMAIL not in response.text
    assert jev.requests == []


def test_an_address_that_was_not_given_out(url):
    assert post(url.replace("ticket", "guess")).status_code == 404


def test_the_projects_policy_holds(url, project, jev):
    (project / ".jev-gateway.yaml").write_text("extends: bash-only")
    assert (post(url).status_code, jev.requests) == (403, [])


def test_jevs_refusal_is_passed_on_without_its_body_and_the_caller_retries(url, jev):
    jev.replies.append(standin.status(429, {"detail": "ECHO"}, retry_after="0"))
    response = post(url)
    assert (response.status_code, response.headers["retry-after"], len(jev.requests)) == (429, "0", 1)
    assert "ECHO" not in response.text
