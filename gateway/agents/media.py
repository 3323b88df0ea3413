"""Pictures, sound and documents inside a tool's output. Their base64 is no text, and masking would corrupt it."""

import re
from collections.abc import Callable
from typing import Any

_TYPES = ("image", "audio", "pdf", "document")
_DATA_KEYS = ("data", "base64", "stdout")
_ENCODED = re.compile(r"(?:data:[\w/+.-]+;base64,)?[A-Za-z0-9+/]{64,}+={0,2}")


def set_aside(output: Any) -> tuple[Any, Callable[[Any], Any]]:
    """The output without its media, and a function that puts them back into a masked copy of that."""
    kept: dict[str, str] = {}

    def take(data: str) -> str:
        if not _ENCODED.fullmatch(data):
            return data
        kept[stub := f"media {len(kept)}"] = data
        return stub

    text_only = _map_media(output, take)
    return text_only, lambda masked: _map_media(masked, lambda stub: kept.get(stub, stub)) if kept else masked


def _map_media(value: Any, change: Callable[[str], str], in_media: bool = False) -> Any:
    if isinstance(value, list):
        return [_map_media(item, change) for item in value]
    if not isinstance(value, dict):
        return value
    in_media = in_media or value.get("type") in _TYPES or value.get("isImage") is True
    return {
        key: change(item)
        if in_media and key in _DATA_KEYS and isinstance(item, str)
        else _map_media(item, change, in_media)
        for key, item in value.items()
    }
