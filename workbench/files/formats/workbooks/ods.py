"""Reading OpenDocument spreadsheets, which keep the text that each cell shows."""

from collections.abc import Iterator
from itertools import repeat
from typing import IO
from xml.etree.ElementTree import Element, iterparse
from zipfile import ZipFile

import pyarrow as pa

from workbench.core.progress import Progress
from workbench.files import limits
from workbench.files.formats.workbooks.number_formats import without_loss
from workbench.files.grid import READING, gather
from workbench.files.sheets import Sheet

_OFFICE, _STYLE, _TABLE, _TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("office", "style", "table", "text")
)
_SHEET, _ROW, _PARAGRAPH = f"{_TABLE}table", f"{_TABLE}table-row", f"{_TEXT}p"
_STYLE_RULE = f"{_STYLE}style"
_COLUMNS_REPEATED = f"{_TABLE}number-columns-repeated"
_SPACING = {f"{_TEXT}s": " ", f"{_TEXT}tab": "\t", f"{_TEXT}line-break": "\n"}
_NUMBER, _DATE = f"{_OFFICE}value", f"{_OFFICE}date-value"
_VALUES = [f"{_OFFICE}{name}" for name in ("string-value", "date-value", "boolean-value", "time-value", "value")]


def ods_sheets(archive: ZipFile, progress: Progress) -> list[Sheet]:
    if b"encryption-data" in archive.read("META-INF/manifest.xml"):
        raise limits.password_protected()
    sheets: list[Sheet] = []
    hidden_styles: set[str] = set()
    size = archive.getinfo("content.xml").file_size
    with archive.open("content.xml") as xml:
        elements = _elements(xml)
        reporting = Progress(lambda *_: progress.report(READING, xml.tell() / size))
        while True:
            ended: list[Element] = []
            table = gather(_rows(elements, ended, hidden_styles), reporting)
            if not ended:
                return sheets
            sheets.append(_sheet(ended[0], table, hidden_styles))


def _elements(xml: IO[bytes]) -> Iterator[Element]:
    """Each as it ends. Rows are then taken out of the tree: collecting a million would freeze the window."""
    open_elements = []
    for event, element in iterparse(xml, ("start", "end")):
        if event == "start":
            open_elements.append(element)
        else:
            yield open_elements.pop()
            if element.tag == _ROW:
                open_elements[-1].remove(element)


def _sheet(element: Element, table: pa.Table, hidden_styles: set[str]) -> Sheet:
    return Sheet(
        element.get(f"{_TABLE}name", ""), element.get(f"{_TABLE}style-name") in hidden_styles, lambda: (table, ())
    )


def _rows(elements: Iterator[Element], ended: list[Element], hidden_styles: set[str]) -> Iterator[list[str]]:
    """The rows up to the end of the next sheet, which is put in `ended`. Sheets end in a million repeated blanks."""
    height = width = blanks = filled = 0
    for element in elements:
        if element.tag == _ROW:
            cells, count = _cells(element), int(element.get(f"{_TABLE}number-rows-repeated", 1))
            blanks += 0 if cells else count
            if cells:
                height, width = height + blanks + count, max(width, len(cells))
                filled += len(cells) * count
                limits.check_sheet(height, width, filled)
                yield from repeat([], blanks)
                yield from repeat(cells, count)
                blanks = 0
        elif element.tag == _SHEET:
            ended.append(element)
            return
        elif element.tag == _STYLE_RULE and any(one.get(f"{_TABLE}display") == "false" for one in element):
            hidden_styles.add(element.attrib[f"{_STYLE}name"])


def _cells(row: Element) -> list[str]:
    cells: list[str] = []
    blanks = 0
    for cell in row:
        count = int(cell.get(_COLUMNS_REPEATED) or 1)
        lines = [_text(one) if len(one) else one.text or "" for one in cell if one.tag == _PARAGRAPH]
        if text := "\n".join(lines) if lines else next(filter(None, map(cell.get, _VALUES)), ""):
            if value := cell.get(_NUMBER) or cell.get(_DATE):
                text = without_loss(text, value)
            if blanks or count > 1:
                limits.check_shape(1, len(cells) + blanks + count)
            cells += [""] * blanks + [text] * count
            blanks = 0
        else:
            blanks += count
    return cells


def _text(element: Element) -> str:
    if element.tag in _SPACING:
        return _SPACING[element.tag] * min(int(element.get(f"{_TEXT}c", 1)), limits.MAX_CELL_BYTES + 1)
    return (element.text or "") + "".join(_text(child) + (child.tail or "") for child in element)
