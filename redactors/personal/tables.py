"""Values under a column header: CSV and its kin, database and Markdown tables, aligned columns, SQL inserts."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import islice

from redactors.personal.fields import LABELLED_ENTITIES
from redactors.personal.finding import Detector, Finding
from redactors.personal.labels import Role, may_end_label, role_of
from redactors.personal.patterns import regex
from redactors.personal.values import find_value

Cell = tuple[int, int]
Roles = list[Role | None]

_MOST_COLUMNS = 200
_HEADING = r"""["'`*]{0,2}+(?:[\w#][\w.#()/-]{0,40}+(?:[ ][\w(][\w.#()/-]{0,20}+){0,3}+)?+["'`*]{0,2}+"""
# A header fills its line, but for what `cat -n`, `grep -n` and `diff` put before it.
_HEADER = regex(
    rf"""^(?=.)(?:[ ]*+\d++[\t:→]|[\w./-]{{1,80}}+:\d++:|[+>-])?+[ ]*+(?:
      {_HEADING}[ ]*+(?P<delimiter>[,;\t|│┃┆])(?:[ ]*+{_HEADING}[ ]*+(?P=delimiter)){{0,200}}+[ ]*+{_HEADING}
    | (?P<terse>(?:USER|UID|PID|COMMAND)(?:[ ]++[A-Z%/@+]{{1,12}}+){{2,20}}+)
    | {_HEADING}(?:[ ]{{2,}}+{_HEADING}){{0,200}}+
    )[ ]*+$(?=\n)""",
    re.VERBOSE | re.MULTILINE,
)
_LETTERS = regex("[A-Za-z]+")
_LONE_LABEL = regex(r"[ |│\"]*(?:[A-Za-z_]{1,24}(?: [A-Za-z]{1,8})?|\w{1,6})[ |│\"]*")
_NEXT_LINE = regex(r" *+\n(?P<blank>(?: *+\n)++)?(?P<row>[^\n]++)")
_RULE = regex(r"[\s+|:=\u2500-\u257f-]*+")
_ALIGNED_CELL = regex(r"(\S++(?: \S++)*+)")
_PADDING = " \"'`*"
_VAGUE = (Role.TITLE, Role.PERSON, Role.USER, Role.ADDRESS)

_COLUMN_LIST = regex(r"\(([\w\s,.\"`\[\]]{1,2000}+)\)\s{0,40}+(?i:(values)|from stdin;)")
_SQL_TOKEN = regex(r"""\s*+(?:[NE]?'((?:[^']|'')*+)'|"([^"]*+)"|([^\s(),'";]++)|[(),])""")


def _find_in_tables(text: str) -> Iterator[Finding]:
    position = 0
    while header := _HEADER.search(text, position):
        position = header.end()
        if header[0].isascii() and not any(map(may_end_label, _LETTERS.findall(header[0]))):
            continue
        # `ps` and `top` part their columns with as little as one space.
        delimiter = " " if header["terse"] else header["delimiter"]
        headings = _cells(text, *header.span(), delimiter)
        labels = [text[start:end] for start, end in headings]
        roles = _roles(labels)
        if not any(roles) or (sum(map(bool, labels)) == 1 and not _heads_a_list(header[0], roles)):
            continue
        for start, end, cells in _rows(text, position, delimiter, len(roles)):
            position = end
            if _is_header(text, cells):
                position = start
                break
            if delimiter or len(cells) == len(roles):
                yield from _find_in_row(text, cells, roles)
            else:
                # Some cells are empty, so each of the others goes to the last heading that starts before it ends.
                columns = [heading[0] - header.start() for heading in headings]
                places = [max(0, bisect_left(columns, cell[1] - start) - 1) for cell in cells]
                yield from _find_in_row(text, cells, [roles[place] for place in places])


def _find_in_sql(text: str) -> Iterator[Finding]:
    position = 0
    while columns := _COLUMN_LIST.search(text, position):
        position = columns.end()
        roles = _roles(columns[1].split(","))
        if any(roles):
            for _, end, cells in _tuples(text, position) if columns[2] else _rows(text, position, "\t", len(roles)):
                position = end
                yield from _find_in_row(text, cells, roles)


def _roles(headings: list[str]) -> Roles:
    roles = [role_of(heading) for heading in headings]
    about_people = any(role and role not in _VAGUE for role in roles)
    return [Role.PERSON if about_people and role is Role.TITLE else role for role in roles]


def _heads_a_list(line: str, roles: Roles) -> bool:
    """A lone label may be the end of a sentence, or one line of a query or an argument list."""
    return _LONE_LABEL.fullmatch(line) is not None and not any(role in _VAGUE for role in roles)


def _is_header(text: str, cells: list[Cell]) -> bool:
    """Whether another table begins here without a blank line before it."""
    labels = (text[start:end] for start, end in cells[:8])
    return sum(not label.istitle() and label[:1].isalpha() and role_of(label) is not None for label in labels) > 1


def _find_in_row(text: str, cells: Sequence[Cell], roles: Roles) -> Iterator[Finding]:
    for role, (start, end) in zip(roles, cells, strict=False):
        if role is not None:
            yield from find_value(role, text, start, min(end, start + 400), whole=True)


def _rows(text: str, position: int, delimiter: str | None, columns: int) -> Iterator[tuple[int, int, list[Cell]]]:
    """A table goes on past a blank line only with a row that fills every column."""
    while line := _NEXT_LINE.match(text, position):
        position = line.end()
        if not _RULE.fullmatch(line["row"]):
            cells = _cells(text, *line.span("row"), delimiter)
            if len(cells) < min(2, columns) or (line["blank"] and not (delimiter and len(cells) == columns > 1)):
                return
            yield *line.span("row"), cells


def _cells(text: str, start: int, end: int, delimiter: str | None) -> list[Cell]:
    cells = []
    for cell in islice(_cell_pattern(delimiter).finditer(text, start, end), _MOST_COLUMNS):
        left = cell.end(1) - len(cell[1].lstrip(_PADDING))
        cells.append((left, left + len(cell[1].strip(_PADDING))))
        if cell.end(1) == end:
            break
    return cells


@cache
def _cell_pattern(delimiter: str | None) -> re.Pattern[str]:
    if delimiter is None:
        return _ALIGNED_CELL
    if delimiter == " ":
        return regex(r"(\S++)")
    return regex(rf'((?: ?"(?:[^"]|""){{0,2000}}+")?[^{delimiter}]*+)[{delimiter}]?')


def _tuples(text: str, position: int) -> Iterator[tuple[int, int, list[Cell]]]:
    """The rows after `VALUES`. A call such as `now()` is one cell, whatever commas it holds."""
    depth, start = 0, position
    cells: list[Cell] = []
    while (token := _SQL_TOKEN.match(text, position)) and (depth or not token.lastindex):
        position, mark = token.end(), "" if token.lastindex else token[0][-1]
        depth += (mark == "(") - (mark == ")")
        if depth == 1 and mark == "(":
            start, cells = position, [(position, position)]
        elif depth == 1 and mark == ",":
            cells.append((position, position))
        elif (
            depth > 0
            and token.lastindex
            and cells[-1][0] == cells[-1][1]
            and (token.lastindex < 3 or token[3].isdigit())
        ):
            cells[-1] = token.span(token.lastindex)
        elif depth <= 0 and mark == ")":
            yield start, position, cells
            depth, cells = 0, []
    yield start, position, cells


DETECTORS = [
    Detector(LABELLED_ENTITIES, r"\n", _find_in_tables, far_sighted=True),
    Detector(LABELLED_ENTITIES, r"(?i)\)\s*(values|from stdin)", _find_in_sql, far_sighted=True),
]
