"""Reading Excel workbooks. Calamine gives the values, but not the formats that hold leading zeros and dates."""

import io
import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache, partial
from typing import IO
from xml.etree import ElementTree
from zipfile import ZipFile

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from python_calamine import CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum

from workbench.core.arrays import Ints, Mask, to_numpy
from workbench.core.progress import Progress
from workbench.files import limits
from workbench.files.cells import text_bytes
from workbench.files.grid import READING, gather
from workbench.files.number_formats import BUILT_IN, GENERAL, shown
from workbench.files.sheets import Sheet

_BYTES_AT_ONCE = 1 << 21


def xlsx_sheets(data: bytes, archive: ZipFile, progress: Progress) -> list[Sheet]:
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    parts, codes = _sheet_parts(archive)
    return [
        Sheet(
            one.name,
            one.visible != SheetVisibleEnum.Visible,
            partial(_read, book, one.name, archive, parts[one.name], codes, progress),
        )
        for one in book.sheets_metadata
        if one.typ == SheetTypeEnum.WorkSheet
    ]


def _sheet_parts(archive: ZipFile) -> tuple[dict[str, str], list[str]]:
    """Where each sheet is kept, and the number format of each cell style, with General last for cells of no style."""
    members = {name.lower().replace("\\", "/"): name for name in archive.namelist()}

    def links(of: str) -> dict[str, tuple[str, str]]:
        folder, name = posixpath.split(of)
        found = ElementTree.fromstring(archive.read(members[posixpath.join(folder, "_rels", f"{name}.rels")]))
        paths = ((one, posixpath.normpath(posixpath.join("/", folder, one.attrib["Target"].lower()))) for one in found)
        return {one.attrib["Id"]: (one.attrib["Type"].rpartition("/")[2], path[1:]) for one, path in paths}

    workbook = dict(links("").values())["officeDocument"]
    linked = links(workbook)
    parts = {
        sheet.attrib["name"]: members.get(linked[link][1], "")
        for sheet in ElementTree.fromstring(archive.read(members[workbook])).iterfind("{*}sheets/{*}sheet")
        for attribute, link in sheet.items()
        if attribute.endswith("}id") and link in linked
    }
    if (styles_part := dict(linked.values()).get("styles", "")) not in members:
        return parts, [GENERAL]
    styles = ElementTree.fromstring(archive.read(members[styles_part]))
    own = {int(one.attrib["numFmtId"]): one.attrib["formatCode"] for one in styles.iterfind("{*}numFmts/{*}numFmt")}
    codes = BUILT_IN | own
    cell_styles = styles.iterfind("{*}cellXfs/{*}xf")
    return parts, [codes.get(int(style.get("numFmtId", 0)), GENERAL) for style in cell_styles] + [GENERAL]


def _read(
    book: CalamineWorkbook, name: str, archive: ZipFile, part: str, codes: list[str], progress: Progress
) -> pa.Table:
    with archive.open(part) as xml:
        styles = _survey(xml, archive.getinfo(part).file_size, codes, progress.part(0, 0.4))
    sheet = book.get_sheet_by_name(name, load_merged_cells=False)
    if sheet.start is None or sheet.end is None:
        return pa.table({})
    left = sheet.start[1]
    text = lru_cache(maxsize=1 << 16, typed=True)(shown)

    def rows() -> Iterator[list[str]]:
        for number, row in enumerate(sheet.iter_rows(preserve_errors=True)):
            cells = []
            for column, value in enumerate(row, left):
                if isinstance(value, str):
                    cells.append(value)
                elif isinstance(value, CellError):
                    cells.append(value.value)
                else:
                    cells.append(text(value, codes[styles[column][number]] if column in styles else GENERAL))
            yield cells

    return gather(rows(), progress.part(0.6, 1), sheet.end[0] + 1)


def _survey(xml: IO[bytes], size: int, codes: list[str], progress: Progress) -> dict[int, Ints]:
    """Each row's style, for the columns with number formats. Refuses a sheet too large for Calamine to hold."""
    is_formatted = np.array([code not in (GENERAL, "@") for code in codes])
    formatted: list[Ints] = []
    last_row = height = width = 0
    for piece in _whole_rows(xml):
        progress.report(READING, xml.tell() / size)
        rows, columns, styles, last_row = _filled_cells(piece, last_row)
        height, width = max(height, rows.max(initial=0)), max(width, columns.max(initial=0))
        limits.check_sheet(int(height), int(width))
        wanted = (styles < len(codes)) & is_formatted.take(styles, mode="clip")
        formatted.append(np.stack([rows - 1, columns - 1, styles])[:, wanted].astype(np.int32))
    by_column: dict[int, Ints] = defaultdict(lambda: np.full(height, -1, np.int32))
    for rows, columns, styles in formatted:
        for column in np.unique(columns).tolist():
            by_column[column][rows[columns == column]] = styles[columns == column]
    return by_column


def _whole_rows(xml: IO[bytes]) -> Iterator[bytes]:
    held = b""
    while piece := xml.read(_BYTES_AT_ONCE):
        held += piece
        cut = max(held.rfind(b"</row>"), held.rfind(b":row>"), 0)
        yield held[:cut]
        held = held[cut:]
        if len(held) > 32 * _BYTES_AT_ONCE:
            raise limits.oversized_cell()
    yield held


def _filled_cells(xml: bytes, last_row: int) -> tuple[Ints, Ints, Ints, int]:
    """The row and column, from 1, and the style of each cell that has a value; and the last row's number."""
    tags = pc.split_pattern(pa.array([xml], pa.binary()), b"<").values
    prefix = found[1] if (found := re.search(rb"<(\w+:|)row[\s>]", xml)) else b""
    is_cell = to_numpy(pc.is_in(pc.binary_slice(tags, 0, len(prefix) + 2), _openings(prefix + b"c")))
    is_row = to_numpy(pc.is_in(pc.binary_slice(tags, 0, len(prefix) + 4), _openings(prefix + b"row")))
    opens_value = ~(to_numpy(pc.starts_with(tags, b"/")) | is_cell)
    cells = tags.filter(is_cell)
    stated = _attribute(tags.filter(is_row), rb"r=.(?P<row>\d{1,9})")
    row_numbers = _count_on(_numbers(stated), np.arange(len(stated)) == 0, last_row + 1)
    row_of = np.cumsum(is_row)[is_cell] - 1
    letters = pc.ascii_lpad(_attribute(cells, rb"r=.(?P<column>[A-Z]{1,4})"), 4, "@")
    digits = np.frombuffer(text_bytes(letters)[0], np.uint8).reshape(-1, 4) - ord("@")
    columns = _count_on(digits @ np.array([26**3, 26**2, 26, 1]), np.diff(row_of, prepend=-1) != 0, 1)
    styles = _numbers(_attribute(cells, rb"s=.(?P<style>\d{1,9})"))
    filled = np.append(opens_value[1:], False)[is_cell]
    return row_numbers[row_of][filled], columns[filled], styles[filled], int(row_numbers.max(initial=last_row))


def _openings(tag: bytes) -> pa.Array:
    return pa.array([tag + after for after in (b" ", b">", b"/", b"\n", b"\r", b"\t")])


def _attribute(tags: pa.Array, pattern: bytes) -> pa.Array:
    return pc.struct_field(pc.extract_regex(tags, rb"\s" + pattern), 0).fill_null(b"").cast(pa.string())


def _numbers(digits: pa.Array) -> Ints:
    return to_numpy(pc.ascii_lpad(digits, 1, "0").cast(pa.int64()))


def _count_on(stated: Ints, restarts: Mask, first: int) -> Ints:
    """A row or cell may leave out its number, which is then one more than the last."""
    stated = np.where(restarts & (stated == 0), first, stated)
    places = np.arange(len(stated))
    last_stated = np.maximum.accumulate(np.where(stated > 0, places, 0))
    counted: Ints = stated[last_stated] + places - last_stated
    return counted
