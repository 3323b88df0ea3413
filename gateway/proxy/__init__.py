"""A drop-in Jev endpoint on loopback. It passes on the caller's key, and never lends the gateway's."""

import socket
import threading

import uvicorn

from gateway.proxy.app import SessionFor, create_app


class Proxy:
    """Listens from the moment it is made. `session_for` gets the token that leads the path, or "" if there is none."""

    def __init__(self, session_for: SessionFor, port: int = 0) -> None:
        self._listener = socket.create_server(("127.0.0.1", port), backlog=512)
        # Accepted sockets inherit this; without it each answer waits 40 ms between its head and its body.
        self._listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.port: int = self._listener.getsockname()[1]
        config = uvicorn.Config(
            create_app(session_for),
            # A logged path or traceback could quote a request.
            log_config=None,
            log_level="critical",
            access_log=False,
            lifespan="off",
            proxy_headers=False,
            server_header=False,
            ws="none",
            timeout_graceful_shutdown=5,
        )
        self._server = uvicorn.Server(config)

    def run(self) -> None:
        self._server.run([self._listener])

    def close(self) -> None:
        self._server.should_exit = True


def start_proxy(session_for: SessionFor, port: int = 0) -> Proxy:
    """A proxy in a background thread."""
    proxy = Proxy(session_for, port)
    threading.Thread(target=proxy.run, daemon=True).start()
    return proxy
