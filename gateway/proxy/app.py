"""The two routes of Jev's API."""

import json
import re
from collections.abc import Callable

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from gateway.jev.keys import NoKey, checked_key
from gateway.proxy.body import read_request
from gateway.proxy.refusals import Refusal
from gateway.results import AskError
from gateway.session import Session

SessionFor = Callable[[str], Session | None]

_PATH = re.compile(r"(?:/(?P<token>[^/]+))?/v1/(?P<route>systemone|models)/?")
_METHODS = {"systemone": "POST", "models": "GET"}
_LOOPBACK_HOST = re.compile(r"(?:127\.0\.0\.1|localhost|\[::1\])(?::\d+)?", re.IGNORECASE)


def create_app(session_for: SessionFor) -> Starlette:
    async def endpoint(request: Request) -> Response:
        try:
            return await _respond(request, session_for)
        except AskError as error:
            return Refusal.of(error).response()
        except Refusal as refusal:
            return refusal.response()

    return Starlette(routes=[Route("/{path:path}", endpoint, methods=["GET", "POST", "PUT", "DELETE", "OPTIONS"])])


async def _respond(request: Request, session_for: SessionFor) -> Response:
    # A web page can reach loopback too: directly, which sets Origin, or through a name of its own, which shows in Host.
    if "origin" in request.headers or not _LOOPBACK_HOST.fullmatch(request.headers.get("host", "")):
        raise Refusal(403, "only programs on this machine may use the proxy, and no web page (Host or Origin)")
    path = _PATH.fullmatch(request.scope["path"])
    session = session_for(path["token"] or "") if path else None
    if path is None or session is None:
        raise Refusal(404, "the proxy serves /v1/systemone and /v1/models, under the address it gave out")
    if request.method != _METHODS[path["route"]]:
        raise Refusal(405, f"this route takes {_METHODS[path['route']]}")
    key = _callers_key(request)
    if path["route"] == "models":
        return _json({"models": await run_in_threadpool(session.models, tool="proxy", key=key)})
    body = await read_request(request)
    answers = await run_in_threadpool(
        session.ask, body.get("state"), body.get("questions"), tool="proxy", model=body.get("model"), key=key
    )
    return _json({"model": answers.model, "answers": answers.answers, "usage": answers.usage}, answers.request_id)


def _callers_key(request: Request) -> str:
    scheme, _, key = request.headers.get("authorization", "").partition(" ")
    try:
        return checked_key(key if scheme.lower() == "bearer" else "", "the Authorization header")
    except NoKey as error:
        raise Refusal(401, str(error)) from None


def _json(document: object, request_id: str | None = None) -> Response:
    headers = {"x-typesafe-request-id": request_id} if request_id else None
    return Response(json.dumps(document), headers=headers, media_type="application/json")
