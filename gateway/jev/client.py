"""The only module that opens a connection to Jev.

It uses httpx's transport without a client around it, so there are no redirects, cookies or settings from the
environment. Requests run on an event loop, because only cancellation ends a server that drips its bytes.
"""

import asyncio
import threading
from urllib.parse import urlsplit

import httpx

from gateway.jev import replies
from gateway.jev.replies import Reply
from gateway.payload import Payload
from policies.schema import Jev, is_loopback

MAX_REPLY_BYTES = 2 * 1024 * 1024
# Lets httpx's own time-out come first, which knows whether the connection was ever made.
_GRACE_SECONDS = 0.02
_HEADERS = {"User-Agent": "jev-gateway", "Accept": "application/json", "Accept-Encoding": "identity"}


class Client:
    def __init__(self, transport: httpx.AsyncBaseTransport | None = None) -> None:
        self._given = transport
        self._transports: dict[tuple[str, str | None], httpx.AsyncBaseTransport] = {}
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()

    def send(self, payload: Payload, jev: Jev, key: str, seconds: float) -> Reply:
        """One attempt, which is over within `seconds`."""
        if not isinstance(payload, Payload):
            raise TypeError("only a redacted Payload can be sent")
        return asyncio.run_coroutine_threadsafe(self._attempt(payload, jev, key, seconds), self._loop).result()

    def close(self) -> None:
        for transport in self._transports.values():
            asyncio.run_coroutine_threadsafe(transport.aclose(), self._loop).result()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    async def _attempt(self, payload: Payload, jev: Jev, key: str, seconds: float) -> Reply:
        headers = {**_HEADERS, "Authorization": f"Bearer {key}"}
        if payload.body:
            headers["Content-Type"] = "application/json"
        try:
            request = httpx.Request(
                "POST" if payload.body else "GET",
                jev.base_url + payload.path,
                headers=headers,
                content=payload.body,
                extensions={"timeout": httpx.Timeout(seconds).as_dict()},
            )
            transport = self._transport(jev)
        except (httpx.InvalidURL, ValueError):
            return replies.UNREACHABLE
        try:
            async with asyncio.timeout(seconds + _GRACE_SECONDS):
                return await _exchange(transport, request, payload)
        except (httpx.ConnectError, httpx.ConnectTimeout, httpx.PoolTimeout, httpx.ProxyError):
            return replies.UNREACHABLE
        except (httpx.TimeoutException, TimeoutError):
            return replies.TIMED_OUT
        except (httpx.HTTPError, OSError):
            return replies.INTERRUPTED

    def _transport(self, jev: Jev) -> httpx.AsyncBaseTransport:
        route = (jev.base_url, jev.proxy)
        if route not in self._transports:
            url = urlsplit(jev.base_url)
            self._transports[route] = self._given or httpx.AsyncHTTPTransport(
                # Plain http, which is for loopback only, has no use for the certificates that take so long to load.
                verify=url.scheme != "http",
                proxy=None if is_loopback(url.hostname or "") else jev.proxy,
                trust_env=False,
                limits=httpx.Limits(max_connections=None, max_keepalive_connections=8, keepalive_expiry=60),
            )
        return self._transports[route]


async def _exchange(transport: httpx.AsyncBaseTransport, request: httpx.Request, payload: Payload) -> Reply:
    response = await transport.handle_async_request(request)
    body = bytearray()
    try:
        async for piece in response.aiter_bytes():
            body += piece
            if len(body) > MAX_REPLY_BYTES:
                body.clear()
                break
    finally:
        await response.aclose()
    return replies.read_reply(response.status_code, response.headers, bytes(body), payload.questions)
