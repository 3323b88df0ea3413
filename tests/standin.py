"""A loopback server that speaks Jev's API. It judges nothing: its answers are whatever a test sets."""

import json
import socket
import struct
import threading
from collections import deque
from contextlib import suppress
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

MODELS = {"models": [{"name": "jev-1.14.0", "description": "stand-in", "release_date": "2026-10-14"}]}


@dataclass
class Received:
    path: str
    headers: dict
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)


class StandIn:
    def __init__(self):
        self.requests = []
        # Each takes the handler and answers one request in place of the usual answer.
        self.replies = deque()
        self.closing = threading.Event()
        self._values = {}
        self._server = _Server(("127.0.0.1", 0), _Handler)
        self._server.standin = self
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()

    @property
    def received(self):
        return b"".join(request.body for request in self.requests)

    @property
    def states(self):
        return [request.json["state"] for request in self.requests]

    def answer_with(self, **values):
        """By question name: a noul's probability, a score, or a choice's option."""
        self._values = values

    def answer(self, request):
        answers = {name: _answer(question, self._values.get(name)) for name, question in request["questions"].items()}
        return {"model": "jev-1.14.0", "answers": answers, "usage": {"input_tokens": 100, "output_tokens": 4}}

    def close(self):
        self.closing.set()
        self._server.shutdown()
        self._server.server_close()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()


def _answer(question, value):
    if question["type"] == "noul":
        return {"type": "noul", "noul": 0.02 if value is None else value}
    if question["type"] == "choice":
        choice = value or next(iter(question["criteria"]))
        probabilities = {option: int(option == choice) for option in question["criteria"]}
        return {"type": "choice", "choice": choice, "probabilities": probabilities, "confidence": 0.9}
    legend = {str(level): text for level, text in enumerate(question["criteria"])}
    probabilities = {level: int(level == str(round(value or 0))) for level in legend}
    return {"type": "score", "score": value or 0, "legend": legend, "probabilities": probabilities, "confidence": 0.9}


def status(code, body=None, **headers):
    return lambda handler: handler.respond(code, {"detail": "stand-in"} if body is None else body, headers)


def late(seconds):
    """The usual answer, after a wait."""
    return lambda handler: handler.server.standin.closing.wait(seconds) or handler.respond_as_usual()


def drip(start):
    """Sends the start of a response, then one byte at a time for good."""

    def reply(handler):
        handler.wfile.write(start)
        while not handler.server.standin.closing.wait(0.05):
            handler.wfile.write(b"x")

    return reply


def reset(handler):
    handler.connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
    handler.close_connection = True


class _Server(ThreadingHTTPServer):
    request_queue_size = 256

    def handle_error(self, *_):
        """Clients hang up on purpose here."""


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_POST(self):
        standin = self.server.standin
        length = int(self.headers.get("content-length", 0))
        self.body = self.rfile.read(length)
        if len(self.body) < length:
            return
        standin.requests.append(Received(self.path, {k.lower(): v for k, v in self.headers.items()}, self.body))
        reply = _Handler.respond_as_usual
        with suppress(IndexError):
            reply = standin.replies.popleft()
        reply(self)

    do_GET = do_POST  # noqa: N815

    def respond_as_usual(self):
        self.respond(200, self.server.standin.answer(json.loads(self.body)) if self.body else MODELS, {})

    def respond(self, code, body, headers):
        data = body if isinstance(body, bytes) else json.dumps(body).encode()
        self.send_response(code)
        self.send_header("content-type", "text/html" if data.startswith(b"<") else "application/json")
        self.send_header("content-length", str(len(data)))
        self.send_header("x-typesafe-request-id", f"standin-{len(self.server.standin.requests)}")
        for name, value in headers.items():
            self.send_header(name.replace("_", "-"), value)
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, *_):
        pass
