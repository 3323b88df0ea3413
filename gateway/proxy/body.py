"""Reading a request's body, within a limit that holds after decompression too."""

import gzip
import io
import json
import zlib
from typing import Any

import zstandard
from starlette.requests import Request

from gateway.proxy.refusals import Refusal

MAX_BODY_BYTES = 4 * 1024 * 1024
_ZSTD_WINDOW_BYTES = 8 * 1024 * 1024
_NO_IMAGES = "images are refused, because they cannot be redacted"
_TOO_LARGE = f"the body is larger than {MAX_BODY_BYTES >> 20} MiB"


async def read_request(request: Request) -> dict[str, Any]:
    """Raises Refusal."""
    body = bytearray()
    # The rest is read and dropped, or a client that is still writing would never see the refusal.
    async for piece in request.stream():
        if len(body) <= MAX_BODY_BYTES:
            body += piece
    if request.headers.get("content-type", "").lower().startswith("multipart/"):
        raise Refusal(415, _NO_IMAGES)
    if len(body) > MAX_BODY_BYTES:
        raise Refusal(413, _TOO_LARGE)
    try:
        document = json.loads(_decompressed(bytes(body), request.headers.get("content-encoding", "identity")))
    except (ValueError, RecursionError):
        raise Refusal(422, "the body is not valid JSON, or is nested too deeply") from None
    if not isinstance(document, dict):
        raise Refusal(422, "the body must be a JSON object")
    if document.pop("assets", None):
        raise Refusal(422, _NO_IMAGES)
    if document.keys() - {"model", "state", "questions"}:
        raise Refusal(422, "the body has an unknown field; only model, state and questions can be redacted")
    return document


def _decompressed(body: bytes, encoding: str) -> bytes:
    try:
        match encoding.strip().lower():
            case "identity" | "":
                return body
            case "gzip" | "x-gzip":
                plain = gzip.GzipFile(fileobj=io.BytesIO(body)).read(MAX_BODY_BYTES + 1)
            case "zstd":
                decompressor = zstandard.ZstdDecompressor(max_window_size=_ZSTD_WINDOW_BYTES)
                plain = decompressor.stream_reader(body, read_across_frames=True).read(MAX_BODY_BYTES + 1)
            case _:
                raise Refusal(415, "the body may be compressed once, with gzip or zstd")
    except (OSError, EOFError, zlib.error, zstandard.ZstdError):
        raise Refusal(400, "the body does not decompress as its Content-Encoding says") from None
    if len(plain) > MAX_BODY_BYTES:
        raise Refusal(413, f"{_TOO_LARGE} once decompressed")
    return plain
