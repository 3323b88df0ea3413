"""The values under a column that a credential's name heads, in a printed table, a CSV file or an SQL statement."""

from collections.abc import Iterator

from redactors.lazy import regex
from redactors.secrets.assignments import Name
from redactors.secrets.labels import label_of
from redactors.secrets.literals import Literal
from redactors.secrets.rules import after, after_prefix, line_end, line_start, lines_after
from redactors.secrets.values import Look, judge, look
from redactors.spans import Span

_BORDER = regex(r"""["']?(?:[ ]{0,60}[|│]|[,;\t](?! )|  |[ ]*\r?(?:\n|\Z))""")
_HEADER = regex(r"""[\w \t|│,;"'#().:/-]+\r?""")
_NAME = regex(r"[\w -]{2,40}")
_RULER = regex(r"[-=+|:─┼├┤│╞╪╡═ \t]*")
_CELLS = {
    "|": regex(r"(?:^|\|) *+((?:[^| ]| ++(?!\||$))*+) *+"),
    "│": regex(r"(?:^|│) *+((?:[^│ ]| ++(?!│|$))*+) *+"),
    "\t": regex(r"(?:^|\t)([^\t]*)"),
    ",": regex(r'(?:^|,)(?:"((?:[^"]|"")*+)"|([^,]*))'),
    ";": regex(r'(?:^|;)(?:"((?:[^"]|"")*+)"|([^;]*))'),
    "  ": regex(r"((?:\S| (?=\S)(?<=\S ))++)"),
}


def column_under(name: Name) -> Iterator[Span]:
    text = name.text
    if not _BORDER.match(text, name.end):
        return
    top, end = line_start(text, name.start), line_end(text, name.end, 400)
    start = after_prefix(text, top, name.start)
    header = text[start:end].rstrip("\r")
    border = next((border for border in _CELLS if border in header.strip()), None)
    if not border or not _HEADER.fullmatch(header) or header.rstrip().endswith((",", ";")):
        return
    headings = _cells(border, text, start, start + len(header))
    column = next((at for at, cell in enumerate(headings) if cell.start <= name.start < cell.end), None)
    above = text[line_start(text, max(0, top - 1)) : top]
    if column is None or (not _RULER.fullmatch(above.strip()[-20:]) and _is_row(above, border, header)):
        return
    if label := label_of(text[headings[column].start : headings[column].end]):
        yield from _rows(name._replace(label=label), border, column, len(headings), has_prefix=start > top)


def _is_row(line: str, border: str, header: str) -> bool:
    return border != "  " and line.count(border) >= header.count(border) + (border == "\t" and line[:1] == " ")


def _rows(name: Name, border: str, column: int, width: int, has_prefix: bool) -> Iterator[Span]:
    text, under_ruler = name.text, False
    for start, end in lines_after(text, name.end):
        if start < end and _RULER.fullmatch(text, start, end):
            under_ruler = True
            continue
        cells = _cells(border, text, start if has_prefix else line_start(text, start), end)
        if not (len(cells) == width or (border == "  " and column < len(cells) and width - 1 <= len(cells))):
            return
        cell = cells[column]
        written = text[cell.start : cell.end]
        if (
            (under_ruler or border == "  ")
            and look(written) <= Look.WORD
            and _NAME.fullmatch(written)
            and label_of(written)
        ):
            return  # The next header, which reads its own rows.
        under_ruler, ticks = False, written.startswith("`") and written.endswith("`")  # As Markdown quotes it.
        yield from name.judge(Literal(cell.start + ticks, cell.end - ticks, True), Look.COINED)


def _cells(border: str, text: str, start: int, end: int) -> list[Literal]:
    found = (cell.span(cell.lastindex or 0) for cell in _CELLS[border].finditer(text[start:end]))
    return [Literal(start + first, start + last, True) for first, last in found]


_COLUMNS = regex(r"(?i)[^()\n]{1,100}\(([^()]{1,1000})\)\s*(?:values\s*|(from stdin;))")
_SQL_ITEM = regex(
    r"\s*+(?:[NE]?'((?:[^'\\]|\\.|'')*+)'|\"([^\"]*+)\"|\w*\((?:'([^']*+)')?[^()]*+\)|[^,()']*+)\s*+([,)])"
)
_SQL_ROW = regex(r"\s*+,?\s*+\(")


@after(r"(?i)insert (?:ignore )?into [\w`\"\[]", r"COPY [\w.\"]+ \(")
def sql_rows(text: str, at: int) -> Iterator[Span]:
    columns = _COLUMNS.match(text, at - 3, at + 1200)
    labels = [label_of(column) for column in columns[1].split(",")] if columns else []
    if not columns or not any(labels):
        return
    rows = _copied(text, columns.end()) if columns[2] else _inserted(text, columns.end())
    for row in rows:
        for label, (start, end, _) in zip(labels, row, strict=False):
            if label:
                yield from judge(text, start, end, *label)


def _inserted(text: str, at: int) -> Iterator[list[Literal]]:
    while opening := _SQL_ROW.match(text, at, at + 200):
        row, at = [], opening.end()
        while item := _SQL_ITEM.match(text, at, at + 4000):
            row.append(Literal(*max(item.span(1), item.span(2), item.span(3), (0, 0)), True))
            at = item.end()
            if item[4] == ")":
                break
        yield row


def _copied(text: str, at: int) -> Iterator[list[Literal]]:
    for start, end in lines_after(text, at):
        if "\t" not in text[start:end]:
            return
        yield _cells("\t", text, line_start(text, start), end)
