"""Reading Excel's binary workbooks, as [MS-XLSB] lays them out.

Calamine gives their values, but not the formats that hold leading zeros. The pass that finds those reads both.
"""

import struct
from collections.abc import Iterator
from functools import lru_cache, partial
from zipfile import ZipFile

import pyarrow as pa

from workbench.core.progress import Progress
from workbench.files.formats.workbooks.format_codes import BUILT_IN, GENERAL
from workbench.files.formats.workbooks.number_formats import displayed_text
from workbench.files.formats.workbooks.package import Package
from workbench.files.grid import READING, gather, placed_rows
from workbench.files.sheets import Sheet

# The kinds of record.
_ROW, _SHARED_TEXT, _FORMAT, _STYLE, _END_OF_ROWS, _PROPERTIES, _SHEET, _CELL_STYLES = 0, 19, 44, 47, 146, 153, 156, 617
_BLANK, _PACKED, _ERROR, _FLAG, _REAL, _TEXT, _SHARED, _RICH_TEXT = 1, 2, 3, 4, 5, 6, 7, 62
_FORMULAS = {8: _TEXT, 9: _REAL, 10: _FLAG, 11: _ERROR}
_SHORT = range(12, 19)  # the first seven kinds of cell again, in the column after the last
_ERRORS = {0: "#NULL!", 7: "#DIV/0!", 15: "#VALUE!", 23: "#REF!", 29: "#NAME?", 36: "#NUM!"}
_NO_TEXT = 0xFFFFFFFF


def xlsb_sheets(archive: ZipFile, progress: Progress) -> list[Sheet]:
    package = Package(archive)

    def records(kind: str) -> Iterator[tuple[int, bytes]]:
        return _records(package.content(package.by_kind[kind]) if kind in package.by_kind else b"", progress)

    book = list(_records(package.content(package.workbook), progress))
    cells = _Cells(
        [_text(body, 1)[0] for kind, body in records("sharedStrings") if kind == _SHARED_TEXT],
        _format_codes(records("styles")),
        any(kind == _PROPERTIES and _whole(body) & 1 for kind, body in book),
    )

    def read(part: str) -> tuple[pa.Table, tuple[()]]:
        rows = placed_rows(cells.rows(_records(package.content(part), progress)))
        return gather(rows, Progress(lambda *_: progress.check())), ()

    sheets = []
    for body in (body for kind, body in book if kind == _SHEET):
        link, end = _text(body, 8)
        if link in package.by_link:
            sheets.append(Sheet(_text(body, end)[0], bool(_whole(body)), partial(read, package.by_link[link])))
    return sheets


def _records(data: bytes, progress: Progress) -> Iterator[tuple[int, bytes]]:
    """Each record's kind and body. The kind and the size are written seven bits to a byte."""
    place = reported = 0
    while place < len(data):
        kind, place = data[place], place + 1
        if kind > 127:
            kind, place = kind & 127 | data[place] << 7, place + 1
        size = 0
        for shift in 0, 7, 14, 21:
            size, place = size | (data[place] & 127) << shift, place + 1
            if data[place - 1] < 128:
                break
        if (place := place + size) > len(data):
            raise ValueError("a record is cut short")
        yield kind, data[place - size : place]
        if place > reported + 1_000_000:
            progress.report(READING, (reported := place) / len(data))


def _whole(body: bytes, start: int = 0, size: int = 4) -> int:
    return int.from_bytes(body[start : start + size], "little")


def _text(body: bytes, start: int) -> tuple[str, int]:
    """The text that starts here with its length, and where it ends."""
    length = _whole(body, start)
    end = start + 4 + 2 * length * (length != _NO_TEXT)
    return body[start + 4 : end].decode("utf-16-le", "replace"), end


def _format_codes(styles: Iterator[tuple[int, bytes]]) -> list[str]:
    codes = dict(BUILT_IN)
    used: list[int] = []
    for kind, body in styles:
        if kind == _FORMAT:
            codes[_whole(body, 0, 2)] = _text(body, 2)[0]
        elif kind == _CELL_STYLES:
            used = []  # those before are named styles
        elif kind == _STYLE:
            used.append(_whole(body, 2, 2))
    return [codes.get(key, GENERAL) for key in used]


class _Cells:
    def __init__(self, shared: list[str], codes: list[str], from_1904: bool) -> None:
        self._shared, self._codes = shared, dict(enumerate(codes))
        self._displayed = lru_cache(maxsize=1 << 16)(partial(displayed_text, from_1904=from_1904))

    def rows(self, records: Iterator[tuple[int, bytes]]) -> Iterator[tuple[int, dict[int, str]]]:
        """Each row's place, and its filled cells by column."""
        row, column = 0, -1
        cells: dict[int, str] = {}
        for kind, body in records:
            if kind in (_ROW, _END_OF_ROWS):
                yield row, cells
                if kind == _END_OF_ROWS:
                    return
                row, column, cells = _whole(body), -1, {}
            elif kind < _SHORT.stop or kind == _RICH_TEXT:
                if kind in _SHORT:
                    kind, column = kind - _SHORT.start + 1, column + 1
                else:
                    column, body = _whole(body), body[4:]
                if kind != _BLANK and (text := self._cell(_FORMULAS.get(kind, kind), body)):
                    cells[column] = text
        raise ValueError("a sheet is cut short")

    def _cell(self, kind: int, body: bytes) -> str:
        """`body` is the cell's style, and then its value."""
        if kind == _SHARED:
            return self._shared[_whole(body, 4)]
        if kind in (_TEXT, _RICH_TEXT):
            return _text(body, 4 + (kind == _RICH_TEXT))[0]
        if kind == _ERROR:
            return _ERRORS.get(body[4], "#N/A")
        if kind == _FLAG:
            return displayed_text(bool(body[4]))
        number = _unpacked(body[4:8]) if kind == _PACKED else struct.unpack_from("<d", body, 4)[0]
        return self._displayed(number, self._codes.get(_whole(body, 0, 3), GENERAL))


def _unpacked(packed: bytes) -> float:
    """An RK number: 30 bits of a whole number or of a float, and perhaps in hundredths."""
    (bits,) = struct.unpack("<i", packed)
    number: float = bits >> 2 if bits & 2 else struct.unpack("<d", struct.pack("<ii", 0, bits & ~3))[0]
    return number / 100 if bits & 1 else number
