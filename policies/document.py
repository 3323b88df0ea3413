"""A policy file as plain YAML data, read with the care that a stranger's file needs."""

import re
from collections.abc import Hashable
from contextlib import suppress
from pathlib import Path
from typing import Any

import yaml

MAX_BYTES = 256 * 1024
MAX_ALIASES = 24
_MAX_SECTIONS = 50
_SECTION_START = re.compile(r"^(?=[\w\"'])", re.MULTILINE)

Document = dict[object, object]


class UnreadablePolicy(Exception):
    """The file is not valid as a whole. The message quotes none of its text."""

    def __init__(self, message: str) -> None:
        super().__init__(message)
        # The top-level sections that are valid by themselves, so that a slip in one does not switch off the rules.
        self.intact: Document = {}


class _Loader(yaml.SafeLoader):
    aliases = 0

    def compose_node(self, parent: yaml.Node | None, index: yaml.Node | int | None) -> yaml.Node:
        # Nested merge keys grow exponentially.
        self.aliases += self.check_event(yaml.AliasEvent)
        if self.aliases > MAX_ALIASES:
            raise UnreadablePolicy(f"uses more than {MAX_ALIASES} YAML aliases")
        return super().compose_node(parent, index)

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Hashable, Any]:
        # YAML keeps the last of two equal keys, which would silently drop a list of rules.
        seen = set()
        for key, _ in node.value:
            name = str(key.value).lower()
            if name in seen:
                raise UnreadablePolicy(f"line {key.start_mark.line + 1}: {name[:40]} is set twice; join the two")
            seen.add(name)
        return super().construct_mapping(node, deep)


# No setting is a date, so one that looks like a date is text.
_Loader.add_constructor("tag:yaml.org,2002:timestamp", lambda _, node: node.value)


def read_document(path: Path) -> Document:
    text = _read(path)
    try:
        return _parse(text)
    except UnreadablePolicy as error:
        for section in _SECTION_START.split(text)[:_MAX_SECTIONS]:
            with suppress(UnreadablePolicy):
                error.intact = _parse(section) | error.intact
        raise


def _read(path: Path) -> str:
    try:
        if not path.is_file():
            raise UnreadablePolicy("is not a regular file")
        if path.stat().st_size > MAX_BYTES:
            raise UnreadablePolicy(f"is larger than {MAX_BYTES // 1024} KiB")
        return path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise UnreadablePolicy(f"cannot be read: {error.strerror}") from None
    except UnicodeDecodeError:
        raise UnreadablePolicy("is not UTF-8 text; save it as UTF-8") from None


def _parse(text: str) -> Document:
    try:
        document = yaml.load(text, _Loader)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise UnreadablePolicy(f"line {line}: is not valid YAML: {str(error.problem)[:80]}") from None
    except (yaml.YAMLError, RecursionError, ValueError, TypeError, AttributeError, LookupError):
        raise UnreadablePolicy("is not valid YAML") from None
    if not isinstance(document, dict | None):
        raise UnreadablePolicy("must hold `key: value` settings, such as `extends: default`")
    return document or {}
