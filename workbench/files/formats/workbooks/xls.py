"""Reading Excel 97–2003 workbooks."""

import gc
import io
from collections.abc import Iterator
from contextlib import contextmanager

import pyarrow as pa
import xlrd

from workbench.core.progress import Progress
from workbench.files.formats.workbooks.format_codes import BUILT_IN, GENERAL
from workbench.files.formats.workbooks.number_formats import displayed_text
from workbench.files.grid import gather
from workbench.files.sheets import Sheet


@contextmanager
def _collector_paused() -> Iterator[None]:
    """xlrd holds a whole sheet as Python objects, and each full collection would freeze the window to walk them."""
    was_running = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_running:
            gc.enable()


@_collector_paused()
def xls_sheets(data: bytes, progress: Progress) -> list[Sheet]:
    book = xlrd.open_workbook(
        file_contents=data, formatting_info=True, ragged_rows=True, on_demand=True, logfile=io.StringIO()
    )
    stated = {key: form.format_str for key, form in book.format_map.items() if form.format_str}
    codes = [(stated | BUILT_IN).get(style.format_key, GENERAL) for style in book.xf_list]

    def sheet_at(index: int) -> Sheet:
        loaded = book.sheet_by_index(index)
        table = _table(loaded, codes, progress.part(index / book.nsheets, (index + 1) / book.nsheets))
        sheet = Sheet(loaded.name, bool(loaded.visibility), lambda: (table, ()))
        # It refers to itself. Left to the collector, every sheet's cells would be freed in one hold of the GIL.
        vars(loaded).clear()
        return sheet

    return [sheet_at(index) for index in range(book.nsheets)]


def _table(sheet: xlrd.sheet.Sheet, codes: list[str], progress: Progress) -> pa.Table:
    def texts(row: int) -> Iterator[str]:
        for column, (kind, value) in enumerate(zip(sheet.row_types(row), sheet.row_values(row), strict=True)):
            if kind in (xlrd.XL_CELL_NUMBER, xlrd.XL_CELL_DATE):
                yield displayed_text(value, codes[sheet.cell_xf_index(row, column)], bool(sheet.book.datemode))
            elif kind == xlrd.XL_CELL_ERROR:
                yield xlrd.error_text_from_code.get(value, "#N/A")
            else:
                yield displayed_text(bool(value)) if kind == xlrd.XL_CELL_BOOLEAN else value

    return gather((list(texts(row)) for row in range(sheet.nrows)), progress, sheet.nrows)
