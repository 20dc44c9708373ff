"""Reading Excel workbooks. Calamine gives the values, but not the formats that hold leading zeros and dates."""

import io
from collections.abc import Iterator
from functools import lru_cache, partial
from typing import Any
from xml.etree import ElementTree
from zipfile import ZipFile

import pyarrow as pa
from python_calamine import CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum

from workbench.core.progress import Progress
from workbench.files.formats.workbooks.number_formats import BUILT_IN, GENERAL, displayed_text
from workbench.files.formats.workbooks.package import Package
from workbench.files.formats.workbooks.xlsx_survey import Survey, survey, without_gaps
from workbench.files.grid import RowNote, gather, placed_rows
from workbench.files.sheets import Sheet

_MOST_EMPTY_CELLS = 1_000_000


def xlsx_sheets(data: bytes, archive: ZipFile, progress: Progress) -> list[Sheet]:
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    package = Package(archive)
    parts = {
        sheet.attrib["name"]: package.by_link.get(link, "")
        for sheet in ElementTree.fromstring(archive.read(package.workbook)).iterfind("{*}sheets/{*}sheet")
        for attribute, link in sheet.items()
        if attribute.endswith("}id")
    }
    codes = _format_codes(archive, package)
    return [
        Sheet(
            one.name,
            one.visible != SheetVisibleEnum.Visible,
            partial(_read, book, one.name, archive, parts[one.name], codes, progress),
        )
        for one in book.sheets_metadata
        if one.typ == SheetTypeEnum.WorkSheet
    ]


def _format_codes(archive: ZipFile, package: Package) -> list[str]:
    """The number format of each cell style, with General last for cells of no style."""
    if "styles" not in package.by_kind:
        return [GENERAL]
    styles = ElementTree.fromstring(archive.read(package.by_kind["styles"]))
    own = {int(one.attrib["numFmtId"]): one.attrib["formatCode"] for one in styles.iterfind("{*}numFmts/{*}numFmt")}
    codes = BUILT_IN | own
    cell_styles = styles.iterfind("{*}cellXfs/{*}xf")
    return [codes.get(int(style.get("numFmtId", 0)), GENERAL) for style in cell_styles] + [GENERAL]


def _read(
    book: CalamineWorkbook, name: str, archive: ZipFile, part: str, codes: list[str], progress: Progress
) -> tuple[pa.Table, list[RowNote]]:
    with archive.open(part) as xml:
        found = survey(xml, archive.getinfo(part).file_size, codes, progress.part(0, 0.4))
    styles, height = found.styles, int(found.rows.max(initial=0))
    reach, used = height * int(found.columns.max(initial=0)), len(found.rows) * len(found.columns)
    # Calamine holds every empty cell on the way to a stray one.
    is_closed_up = found.is_addressed and reach > 2 * used + _MOST_EMPTY_CELLS
    if is_closed_up:
        book = _closed_up(archive, part, found)
    sheet = book.get_sheet_by_name(name, load_merged_cells=False)
    if sheet.start is None or sheet.end is None:
        return pa.table({}), []
    left = sheet.start[1]
    numbers = (found.rows - 1).tolist() if is_closed_up else range(sheet.end[0] + 1)
    columns = (found.columns - 1).tolist()[left:] if is_closed_up else range(left, sheet.end[1] + 1)
    text = lru_cache(maxsize=1 << 16, typed=True)(displayed_text)

    def rows() -> Iterator[list[str]]:
        values: Iterator[Any] = sheet.iter_rows(preserve_errors=True)
        for number, row in zip(numbers, values, strict=False):
            cells = []
            for column, value in zip(columns, row if row.count("") < len(row) else (), strict=False):
                if isinstance(value, str):
                    cells.append(value)
                elif isinstance(value, CellError):
                    cells.append(value.value)
                else:
                    cells.append(text(value, codes[styles[column][number]] if column in styles else GENERAL))
            yield cells

    filled = ({column: cell for column, cell in zip(columns, row, strict=False) if cell} for row in rows())
    in_place = placed_rows(zip(numbers, filled, strict=False)) if is_closed_up else rows()
    faults = [RowNote(row, "has a formula that was saved without its value") for row in found.unsolved]
    return gather(in_place, progress.part(0.6, 1), height), faults


def _closed_up(archive: ZipFile, part: str, found: Survey) -> CalamineWorkbook:
    """A copy of the workbook in which this sheet has no empty rows or columns."""
    copy = io.BytesIO()
    with ZipFile(copy, "w") as parts:
        for name in dict.fromkeys(archive.namelist()):
            content = archive.read(name)
            parts.writestr(name, without_gaps(content, found.rows, found.columns) if name == part else content)
    copy.seek(0)
    return CalamineWorkbook.from_filelike(copy)
