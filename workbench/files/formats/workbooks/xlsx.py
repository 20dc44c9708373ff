"""Reading Excel workbooks.

Calamine and fastexcel give the values, but not the formats that hold leading zeros and dates. The pass that finds those
reads both, in arrays.
"""

from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime, time
from functools import partial
from zipfile import ZipFile

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from workbench.core.arrays import Ints, distinct, to_numpy
from workbench.core.coded import Coded, group_by_group, strings
from workbench.core.progress import Progress
from workbench.files import limits
from workbench.files.formats.workbooks.format_codes import BUILT_IN, GENERAL
from workbench.files.formats.workbooks.number_columns import displayed_numbers
from workbench.files.formats.workbooks.number_formats import displayed_text
from workbench.files.formats.workbooks.package import Package
from workbench.files.formats.workbooks.tags import pieces
from workbench.files.formats.workbooks.xlsx_cells import DATE, FLAG, NUMBER, Cells, cells_in, shared_strings
from workbench.files.grid import READING, RowNote, table_of
from workbench.files.sheets import Sheet

_NUMBER = r"^[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?$"


def xlsx_sheets(archive: ZipFile, progress: Progress) -> list[Sheet]:
    package = Package(archive)
    workbook = package.tree(package.workbook)
    from_1904 = any(one.get("date1904") in ("1", "true") for one in workbook.iterfind("{*}workbookPr"))
    book = _Book(archive, package, from_1904, progress)
    return [
        Sheet(
            sheet.attrib["name"], sheet.get("state", "visible") != "visible", partial(book.read, package.by_link[link])
        )
        for sheet in workbook.iterfind("{*}sheets/{*}sheet")
        for attribute, link in sheet.items()
        if attribute.endswith("}id") and link in package.by_link
    ]


def _format_codes(package: Package) -> Coded:
    """The number format of each cell style, with General last for a style that the workbook lacks."""
    if "styles" not in package.by_kind:
        return Coded.of(strings([GENERAL]))
    styles = package.tree(package.by_kind["styles"])
    own = {int(one.attrib["numFmtId"]): one.attrib["formatCode"] for one in styles.iterfind("{*}numFmts/{*}numFmt")}
    codes = BUILT_IN | own
    cell_styles = styles.iterfind("{*}cellXfs/{*}xf")
    return Coded.of(strings([codes.get(int(style.get("numFmtId", 0)), GENERAL) for style in cell_styles] + [GENERAL]))


class _Book:
    def __init__(self, archive: ZipFile, package: Package, from_1904: bool, progress: Progress) -> None:
        self._archive, self._from_1904, self._progress = archive, from_1904, progress
        self._formats = _format_codes(package)
        part = package.by_kind.get("sharedStrings")
        xml = self._pieces(part, ["sst"], "si", progress.part(0, 0.1)) if part else ()
        self._shared = pa.concat_arrays([strings([]), *map(shared_strings, xml)])

    def read(self, part: str) -> tuple[pa.Table, list[RowNote]]:
        found: list[Cells] = []
        height = width = filled = 0
        for xml in self._pieces(part, ["sheetData", "worksheet"], "row", self._progress.part(0.1, 0.8)):
            cells = cells_in(xml, found[-1].last_row if found else 0)
            height, width = int(cells.rows.max(initial=height)), int(cells.columns.max(initial=width))
            filled += len(cells.rows)
            limits.check_sheet(height, width, filled)
            found.append(cells)
        unsolved = distinct(np.concatenate([cells.unsolved_rows for cells in found])).tolist()
        faults = [RowNote(row, "has a formula that was saved without its value") for row in unsolved]
        return (self._table(found, height, width), faults) if filled else (table_of([]), [])

    def _pieces(self, part: str, parents: list[str], item: str, progress: Progress) -> Iterator[bytes]:
        size = self._archive.getinfo(part).file_size
        with self._archive.open(part) as file:
            yield from pieces(file, parents, item, lambda: progress.report(READING, file.tell() / max(size, 1)))

    def _table(self, found: list[Cells], height: int, width: int) -> pa.Table:
        """The sheet from its first row and its first filled column."""
        own = self._displayed(
            pa.concat_arrays([cells.values for cells in found]),
            np.concatenate([cells.types for cells in found]),
            np.concatenate([cells.styles for cells in found]),
        )
        texts = pa.concat_arrays([strings([""]), self._shared, own])
        sizes = to_numpy(pc.binary_length(texts))
        places = np.zeros((width, height), np.int32)  # of each cell's text
        left, next_own, size = width, 1 + len(self._shared), 0
        for cells in found:
            if cells.shared.max(initial=-1) >= len(self._shared):
                raise ValueError("a shared string is missing")
            place = np.concatenate([np.arange(next_own, next_own + len(cells.values)), cells.shared + 1])
            places[cells.columns - 1, cells.rows - 1] = place
            left, next_own = int(cells.columns.min(initial=left)), next_own + len(cells.values)
            size += int(sizes.take(place).sum(dtype=np.int64))
        limits.check_unpacked(size, limits.MAX_UNPACKED_BYTES)  # one long string may be shared by every cell
        blank = pa.repeat("", height)
        return table_of([texts.take(column) if column.any() else blank for column in places[left - 1 :]])

    def _displayed(self, values: pa.Array, types: Ints, styles: Ints) -> pa.Array:
        """The values as the sheet shows them. One that is not of its stated type stays as it is."""
        formats = self._formats.codes.take(styles, mode="clip")

        def shown(alike: Ints) -> pa.Array:
            texts, code = values.take(alike), self._formats.values[formats[alike[0]]].as_py()
            if (kind := types[alike[0]]) == NUMBER:
                is_number = pc.match_substring_regex(texts, _NUMBER)
                numbers = to_numpy(texts.filter(is_number).cast(pa.float64()))
                displayed = displayed_numbers(numbers, code, self._from_1904, self._progress)
                return pc.replace_with_mask(texts, is_number, displayed)
            if kind in (FLAG, DATE):
                return Coded.of(texts).map(_flag if kind == FLAG else partial(_date, code)).text()
            return texts

        return group_by_group([types, formats], shown)


def _flag(value: str) -> str:
    return displayed_text(value.lower() not in ("0", "false"))


def _date(code: str, value: str) -> str:
    """Strict workbooks hold dates and times in ISO's form."""
    for kind in datetime, time:
        with suppress(ValueError):
            return displayed_text(kind.fromisoformat(value).replace(tzinfo=None), code)
    return value
