"""`ask`, `mcp` and `serve`: three ways to put one's own questions to Jev."""

import json
import os
import sys
import threading
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from gateway.cli.terminal import fail, warn

if TYPE_CHECKING:
    from gateway import Gateway, Session

_MAX_INPUT_BYTES = 1024 * 1024


def ask(
    context: typer.Context,
    question: Annotated[
        str | None,
        typer.Argument(help='A yes-or-no question. Without one, the input is {"state": ..., "questions": ...}.'),
    ] = None,
    state: Annotated[str | None, typer.Option(help="What the question is about. Default: the input.")] = None,
    file: Annotated[Path | None, typer.Option(help="Read the input from here, not from standard input.")] = None,
    option: Annotated[
        list[str] | None, typer.Option(metavar="NAME[=MEANING]", help="Make it a choice; repeat for each option.")
    ] = None,
    level: Annotated[list[str] | None, typer.Option(help="Make it a score; repeat, lowest level first.")] = None,
    session: Annotated[str, typer.Option(help="The name under which the ledger keeps it.")] = "ask",
) -> None:
    """Ask Jev typed questions, redacted and recorded. Prints the answers as JSON."""
    from gateway import AskError, Gateway

    if option and level:
        fail("a question has options or levels, not both")
    try:
        if question is None:
            asked = _whole_request(_input(file))
        else:
            asked = _input(file) if state is None else state, {"answer": _question(question, option, level)}
        with Gateway(context.obj) as gateway:
            answers = _session(gateway, "ask", session).ask(*asked)
    except AskError as error:
        fail(str(error))
    print(json.dumps({"model": answers.model, "answers": answers.answers, "usage": answers.usage}))


def mcp(context: typer.Context) -> None:
    """Offer the tool jev_ask to an MCP client, over standard input and output."""
    from gateway import Gateway
    from gateway.mcp_server import serve_stdio

    with Gateway(context.obj) as gateway:
        serve_stdio(_lasting_session(gateway, "mcp"))


def serve(
    context: typer.Context,
    port: Annotated[int, typer.Option(min=0, max=65535, help="On 127.0.0.1; 0 takes a free one.")] = 8787,
) -> None:
    """Be a drop-in /v1/systemone on loopback, under this directory's policy."""
    from gateway import Gateway
    from gateway.proxy import Proxy

    with Gateway(context.obj) as gateway:
        session = _lasting_session(gateway, "proxy")
        try:
            proxy = Proxy(lambda token: None if token else session, port)
        except OSError as error:
            fail(f"cannot listen on port {port}: {os.strerror(error.errno or 0)}")
        print(f"Listening. Point a Jev client here with TYPESAFE_BASE_URL=http://127.0.0.1:{proxy.port}", flush=True)
        proxy.run()


def _lasting_session(gateway: "Gateway", agent: str) -> "Session":
    threading.Thread(target=gateway.warm_up).start()
    return _session(gateway, agent, f"{agent}-{os.urandom(4).hex()}")


def _session(gateway: "Gateway", agent: str, name: str) -> "Session":
    session = gateway.session(name, agent=agent)
    loaded = session.policy()
    for message in (*loaded.errors, *loaded.ignored):
        warn(message)
    return session


def _input(file: Path | None) -> str:
    if file is None and sys.stdin.isatty():
        fail("pipe in what to ask about, or give --state or --file")
    try:
        with file.open("rb") if file else sys.stdin.buffer as stream:
            data = stream.read(_MAX_INPUT_BYTES + 1)
        if len(data) > _MAX_INPUT_BYTES:
            fail(f"the input is larger than {_MAX_INPUT_BYTES >> 20} MiB")
        return data.decode("utf-8-sig")
    except OSError as error:
        fail(f"{file}: {error.strerror}")
    except UnicodeDecodeError:
        fail("the input is not UTF-8 text")


def _whole_request(text: str) -> tuple[Any, Any]:
    from gateway.jev.listed import questions_from_list

    try:
        request = json.loads(text)
    except (ValueError, RecursionError):
        request = None
    if not isinstance(request, dict) or request.keys() - {"model"} != {"state", "questions"}:
        fail('give a question, or a JSON object with "state" and "questions" as the input')
    questions = request["questions"]
    return request["state"], questions_from_list(questions) if isinstance(questions, list) else questions


def _question(text: str, options: list[str] | None, levels: list[str] | None) -> dict[str, Any]:
    if options:
        criteria = {name: meaning or None for name, _, meaning in (option.partition("=") for option in options)}
        return {"type": "choice", "instructions": text, "criteria": criteria}
    return (
        {"type": "score", "instructions": text, "criteria": levels}
        if levels
        else {"type": "noul", "instructions": text}
    )
