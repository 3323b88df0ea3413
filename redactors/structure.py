"""The texts in a nested JSON value, each with the key that says what it is."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, TypeAlias

from redactors.lazy import regex
from redactors.secrets.labels import label_of
from redactors.secrets.values import Look, look
from redactors.spans import RedactionError, Span

JSON: TypeAlias = Any
Change = Callable[[str, str | None], str]

MOST_NESTING = 200
# An agent ignores a masked output that has lost its shape. Any other key is data.
_FIELD_NAME = regex(r"[a-z_]{1,16}(?:[A-Z_][a-z]{1,12}){0,4}")
_PARTS_OF_A_DATE = ("year", "month", "day")
_COLUMN_NAMES = ("columns", "cols", "fields", "header", "headers")
# A list may hold the lines of a file, or the arguments of a command.
_JOINTS = ("\n", '", "')


class Walk:
    """Rebuilds a value with each text changed. With `everything`, field names and all numbers count as texts."""

    def __init__(self, change: Change, everything: bool) -> None:
        self._change, self._everything = change, everything
        self.lists: list[list[str]] = []

    def over(self, value: JSON, key: str | None = None, depth: int = 0, columns: Sequence[str] = ()) -> JSON:
        if isinstance(value, str):
            return self._change(value, key)
        if depth > MOST_NESTING:
            raise RedactionError(f"the value is nested deeper than the limit of {MOST_NESTING} levels")
        if isinstance(value, list | tuple):
            return self._items(value, key, depth + 1, columns)
        if isinstance(value, Mapping):
            return self._members(value, key, depth + 1)
        if isinstance(value, int | float) and not isinstance(value, bool) and (self._everything or _is_password(key)):
            shown = self._change(str(value), key)
            return value if shown == str(value) else shown
        return value

    def _items(self, items: Sequence[JSON], key: str | None, depth: int, columns: Sequence[str]) -> list[JSON]:
        self._note(items)
        changed = []
        for item in items:
            if not _is_row(item):
                changed.append(self.over(item, key, depth))
                continue
            keys = columns if len(columns) == len(item) else [key] * len(item)
            if len(item) == 2 and isinstance(item[0], str) and label_of(item[0]):
                keys = [key, item[0]]
            changed.append(self._row(item, keys, depth + 1))
            if len(changed) == 1 and not columns:
                columns = _headings(item)
        return changed

    def _row(self, cells: Sequence[JSON], keys: Sequence[str | None], depth: int) -> list[JSON]:
        self._note(cells)
        return [self.over(cell, key, depth) for cell, key in zip(cells, keys, strict=True)]

    def _note(self, items: Sequence[JSON]) -> None:
        if len(texts := [item for item in items if isinstance(item, str)]) > 1:
            self.lists.append(texts)

    def _members(self, members: Mapping[Any, JSON], outer: str | None, depth: int) -> dict[str, JSON]:
        columns = next((_headings(members[name]) for name in _COLUMN_NAMES if name in members), ())
        changed: dict[str, JSON] = {}
        for name, item in members.items():
            is_shape = not self._everything and _FIELD_NAME.fullmatch(str(name))
            shown = name if is_shape else self._change(str(name), None)
            if shown in changed:
                shown = f"{shown}#{len(changed)}"
            changed[shown] = self.over(item, _key_of(str(name), members, outer), depth, columns)
        return changed


def across(texts: Sequence[str], find: Callable[[str], list[Span]]) -> Iterator[tuple[str, Span]]:
    """What shows only when the items of a list are read together, as spans of single items."""
    for joint in _JOINTS:
        spans = sorted(find(f"{joint[-1]}{joint.join(texts)}{joint[0]}"), reverse=True)
        start, reaching = 1, []
        for text in texts:
            end = start + len(text)
            while spans and spans[-1].start < end:
                reaching.append(spans.pop())
            reaching = [span for span in reaching if span.end > start]
            for span in reaching if text.strip() else ():
                yield text, span._replace(start=max(span.start, start) - start, end=min(span.end, end) - start)
            start = end + len(joint)


def _is_row(item: JSON) -> bool:
    return isinstance(item, list | tuple) and not any(isinstance(cell, list | tuple | Mapping) for cell in item)


def _headings(row: JSON) -> Sequence[str]:
    if not isinstance(row, list | tuple):
        return ()
    names = [cell.get("name") if isinstance(cell, Mapping) else cell for cell in row]
    are_names = all(isinstance(name, str) and look(name) < Look.MIXED for name in names[:2])
    return list(map(str, names)) if are_names else ()


def _is_password(key: str | None) -> bool:
    label = label_of(key) if key else None
    return label is not None and label.kind in ("password", "pin")


def _key_of(name: str, siblings: Mapping[str, JSON], outer: str | None) -> str:
    """In `{"name": "DB_PASSWORD", "value": …}` and `{"passwords": {"ops": …}}`, the value's real key is another."""
    if name in ("value", "Value"):
        names = (siblings.get(other) for other in ("name", "Name", "key", "Key"))
        return next((other for other in names if isinstance(other, str)), outer or name)
    is_part = outer and (name in _PARTS_OF_A_DATE or (label_of(outer) and not label_of(name)))
    return f"{outer}_{name}" if is_part else name
