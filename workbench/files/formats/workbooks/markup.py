"""Reading the web pages and XML spreadsheets that programs save under the name .xls.

No entity is expanded, and nothing that a file refers to is opened.
"""

import email
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime
from functools import partial
from typing import Any

import pyarrow as pa
from lxml import etree

from workbench.core.progress import Progress
from workbench.files import limits
from workbench.files.formats.workbooks.format_codes import BUILT_IN, GENERAL
from workbench.files.formats.workbooks.number_formats import displayed_text, without_loss
from workbench.files.grid import READING, FileFormat, gather, placed_rows
from workbench.files.limits import FileProblem
from workbench.files.packed_rows import PackedRows
from workbench.files.sheets import Sheet

_SPREADSHEET = re.compile(rb"<(?:\w+:)?Workbook\b[^>]*urn:schemas-microsoft-com:office:spreadsheet")
_SS = "{urn:schemas-microsoft-com:office:spreadsheet}"
_NAMED_FORMATS = {
    **dict.fromkeys(("Short Date", "Medium Date", "Long Date"), BUILT_IN[14]),
    **dict.fromkeys(("Short Time", "Medium Time", "Long Time"), BUILT_IN[21]),
    **dict.fromkeys(("Standard", "Currency", "Euro Currency"), BUILT_IN[4]),
    **dict.fromkeys(("General Date", "General Number", "Scientific", "Yes/No", "True/False", "On/Off"), GENERAL),
    **{"Fixed": BUILT_IN[2], "Percent": BUILT_IN[10]},
}
_BYTES_AT_ONCE = 1 << 18
_LINE_BREAKING = ("br", "p", "div", "li")
_UNSEEN = ("script", "style")
_WHITE_SPACE = re.compile(r"[ \t\r\n\f]+")
_BREAK = "\0"  # which no page's text can hold

_Rows = PackedRows[tuple[int, dict[int, str]]]


def pages_in_web_archive(data: bytes) -> bytes:
    """The pages of a "single file web page", end to end."""
    parts = (part for part in email.message_from_bytes(data).walk() if part.get_content_type() == "text/html")
    return b"".join(page for part in parts if isinstance(page := part.get_payload(decode=True), bytes))


def markup_sheets(data: bytes, progress: Progress) -> tuple[FileFormat, list[Sheet]]:
    """Which kind of markup this UTF-8 is, and its sheets. Each table of a page is one."""
    if _SPREADSHEET.search(data[:_BYTES_AT_ONCE]):
        return "xml", list(_worksheets(data, progress))
    # The older libxml2 in lxml for Windows reads no further than this tag, though more pages may follow.
    page, data = _Page(), re.sub(rb"(?i)</html\s*>", b"", data)
    parser = etree.HTMLParser(target=page, encoding="utf-8", no_network=True, huge_tree=True)
    for start in range(0, len(data), _BYTES_AT_ONCE):
        progress.report(READING, 0.9 * start / len(data))
        parser.feed(data[start : start + _BYTES_AT_ONCE])
    parser.close()
    if not (tables := [table.rows for table in page.tables if any(cells for _, cells in table.rows)]):
        raise FileProblem("is a web page or XML with no table in it. Save the list as CSV or xlsx.")
    return "html", [_sheet(f"Table {number}", False, rows, progress) for number, rows in enumerate(tables, 1)]


def _sheet(name: str, hidden: bool, rows: _Rows, progress: Progress) -> Sheet:
    return Sheet(name, hidden, partial(_read, rows, progress.part(0.9, 1)))


def _read(rows: _Rows, progress: Progress) -> tuple[pa.Table, tuple[()]]:
    return gather(placed_rows(rows), progress, len(rows)), ()


@dataclass
class _Table:
    rows: _Rows = field(default_factory=PackedRows)
    cells: dict[int, str] = field(default_factory=dict)  # of the last row
    column: int = 0  # where the row's next cell may go
    spanned: dict[int, int] = field(default_factory=dict)  # for a column, the first row past a cell that spans rows
    cell: tuple[int, str | None] | None = None  # the open cell's column, and the number that Excel keeps beside it
    texts: list[str] = field(default_factory=list)

    def start_row(self) -> None:
        self.end_cell()
        self.cells, self.column = {}, 0
        self.rows.append((len(self.rows), self.cells))

    def start_cell(self, attributes: dict[str, str]) -> None:
        self.end_cell()
        if not self.rows:
            self.start_row()
        row = len(self.rows) - 1
        while self.spanned.get(self.column, 0) > row:
            self.column += 1
        self.cell = self.column, attributes.get("x:num") or attributes.get("sdval")
        start, self.column = self.column, self.column + _span(attributes, "colspan")
        if (height := _span(attributes, "rowspan")) > 1:
            self.spanned |= dict.fromkeys(range(start, self.column), row + height)

    def end_cell(self) -> None:
        if self.cell:
            column, number = self.cell
            lines = (line.strip(" \xa0") for line in _WHITE_SPACE.sub(" ", "".join(self.texts)).split(_BREAK))
            if text := "\n".join(filter(None, lines)):
                self.cells[column] = without_loss(text, number) if number else text
        self.cell, self.texts = None, []


def _span(attributes: dict[str, str], name: str) -> int:
    stated = attributes.get(name, "").strip()[:9]
    return min(max(int(stated), 1), limits.MAX_COLUMNS) if stated.isdecimal() else 1


class _Page:
    """Takes a page's tables from lxml as it parses them. One table within another is a table of its own."""

    def __init__(self) -> None:
        self.tables: list[_Table] = []
        self._open: list[_Table] = []
        self._unseen = False

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        self._unseen = tag in _UNSEEN
        if tag == "table":
            self.tables.append(_Table())
            self._open.append(self.tables[-1])
        elif self._open and tag == "tr":
            self._open[-1].start_row()
        elif self._open and tag in ("td", "th"):
            self._open[-1].start_cell(attributes)
        elif tag in _LINE_BREAKING:
            self.data(_BREAK)

    def end(self, tag: str) -> None:
        self._unseen = False
        if self._open and tag == "table":
            self._open.pop().end_cell()
        elif tag in _LINE_BREAKING:
            self.data(_BREAK)

    def data(self, text: str) -> None:
        if self._open and not self._unseen:
            self._open[-1].texts.append(text)

    def close(self) -> None:
        for table in self._open:
            table.end_cell()


def _worksheets(data: bytes, progress: Progress) -> Iterator[Sheet]:
    if b"<!ENTITY" in data[:_BYTES_AT_ONCE]:
        raise FileProblem("declares XML entities, which no spreadsheet does. Save the list as CSV or xlsx.")
    stream = io.BytesIO(data.lstrip())
    tags = [f"{_SS}{name}" for name in ("Style", "Row", "Worksheet")]
    elements = etree.iterparse(stream, tag=tags, encoding="utf-8", resolve_entities=False, no_network=True)
    codes: dict[str | None, str] = {}
    rows: _Rows = PackedRows()
    column_styles: dict[int, str | None] = {}
    row = 0
    try:
        for _, element in elements:
            if element.tag == f"{_SS}Style":
                stated = next((_attribute(one, "Format") for one in element.iterfind(f"{_SS}NumberFormat")), None)
                inherited = codes.get(_attribute(element, "Parent"), GENERAL)
                codes[_attribute(element, "ID")] = _NAMED_FORMATS.get(stated, stated) if stated else inherited
            elif element.tag == f"{_SS}Row":
                progress.report(READING, 0.9 * stream.tell() / len(data))
                if not rows:
                    column_styles = _column_styles(element.getparent())
                row = int(_attribute(element, "Index") or row + 1)
                rows.append((row - 1, dict(_cells(element, codes, column_styles))))
                row += int(_attribute(element, "Span") or 0)
                element.clear()
                if (last := element.getprevious()) is not None and last.tag == element.tag:
                    element.getparent().remove(last)
            else:
                hidden = "Hidden" in element.findtext("{*}WorksheetOptions/{*}Visible", "")
                yield _sheet(_attribute(element, "Name") or "", hidden, rows, progress)
                rows, row = PackedRows(), 0
    except etree.XMLSyntaxError as error:
        raise FileProblem(f"is damaged XML from line {error.lineno:,}. Save or download it again.") from None


def _attribute(element: Any, name: str) -> str | None:
    value: str | None = element.get(_SS + name) or element.get(name)
    return value


def _places(parent: Any, tag: str, span: str) -> Iterator[tuple[range, Any]]:
    """The columns, from 0, that each child covers. One that states no place follows the last."""
    end = 0
    for child in parent.iterchildren(_SS + tag):
        start = int(_attribute(child, "Index") or end + 1) - 1
        end = start + 1 + int(_attribute(child, span) or 0)
        yield range(start, end), child


def _column_styles(table: Any) -> dict[int, str | None]:
    covered = _places(table, "Column", "Span")
    return {place: _attribute(one, "StyleID") for places, one in covered for place in places[: limits.MAX_COLUMNS]}


def _cells(row: Any, codes: dict[str | None, str], column_styles: dict[int, str | None]) -> Iterator[tuple[int, str]]:
    for places, cell in _places(row, "Cell", "MergeAcross"):
        for data in cell.iterchildren(f"{_SS}Data"):
            if text := "".join(data.itertext()) if len(data) else data.text:
                style = _attribute(cell, "StyleID") or _attribute(row, "StyleID") or column_styles.get(places.start)
                yield places.start, _displayed(text, _attribute(data, "Type"), codes.get(style, GENERAL))


def _displayed(text: str, kind: str | None, code: str) -> str:
    try:
        # Programs that write this XML by hand call 02134 a number, and a long id too.
        if kind == "Number" and not re.match(r"[0+]\d|\d{16}", text):
            return displayed_text(float(text), code)
        if kind == "DateTime":
            return displayed_text(datetime.fromisoformat(text).replace(tzinfo=None), code)
    except ValueError:
        return text
    return displayed_text(text == "1") if kind == "Boolean" and text in ("0", "1") else text
