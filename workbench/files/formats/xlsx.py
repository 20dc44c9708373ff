"""Reading Excel workbooks. Calamine gives the values, but not the formats that hold leading zeros and dates."""

import io
import posixpath
from collections.abc import Iterator
from functools import lru_cache, partial
from typing import Any
from xml.etree import ElementTree
from zipfile import ZipFile

import pyarrow as pa
from python_calamine import CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum

from workbench.core.progress import Progress
from workbench.files.formats.xlsx_survey import survey
from workbench.files.grid import RowNote, gather
from workbench.files.number_formats import BUILT_IN, GENERAL, displayed_text
from workbench.files.sheets import Sheet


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
) -> tuple[pa.Table, list[RowNote]]:
    with archive.open(part) as xml:
        styles, unsolved = survey(xml, archive.getinfo(part).file_size, codes, progress.part(0, 0.4))
    sheet = book.get_sheet_by_name(name, load_merged_cells=False)
    if sheet.start is None or sheet.end is None:
        return pa.table({}), []
    left = sheet.start[1]
    text = lru_cache(maxsize=1 << 16, typed=True)(displayed_text)

    def rows() -> Iterator[list[str]]:
        values: Iterator[Any] = sheet.iter_rows(preserve_errors=True)
        for number, row in enumerate(values):
            cells = []
            for column, value in enumerate(row if row.count("") < len(row) else (), left):
                if isinstance(value, str):
                    cells.append(value)
                elif isinstance(value, CellError):
                    cells.append(value.value)
                else:
                    cells.append(text(value, codes[styles[column][number]] if column in styles else GENERAL))
            yield cells

    faults = [RowNote(row, "has a formula that was saved without its value") for row in unsolved]
    return gather(rows(), progress.part(0.6, 1), sheet.end[0] + 1), faults
