"""Writing xlsx and ods. Every cell is text, so the XML is simple enough to build a whole column at a time."""

import re
from collections.abc import Iterator, Sequence
from typing import BinaryIO
from xml.sax.saxutils import quoteattr
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from workbench.core.arrays import text_bytes
from workbench.core.progress import Progress
from workbench.files.cells import any_cell_holds, as_text
from workbench.files.formats.workbooks.package import column_letters
from workbench.files.grid import WRITING, ReadAs
from workbench.files.limits import FileProblem

MAX_ROWS = 1_048_576
MAX_COLUMNS = 16_384
MAX_CELL_CHARACTERS = 32_767
_CELLS_AT_ONCE = 200_000
_NOT_IN_XML = "".join(chr(code) for code in (*range(9), 11, 12, *range(14, 32), 0xFFFE, 0xFFFF))

_XML = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'
_OPEN_XML = "http://schemas.openxmlformats.org"
_MAIN = f'xmlns="{_OPEN_XML}/spreadsheetml/2006/main"'
_LINK = f"{_OPEN_XML}/officeDocument/2006/relationships"
_PART = "application/vnd.openxmlformats-officedocument.spreadsheetml"
_XLSX_PARTS = {
    "[Content_Types].xml": f'<Types xmlns="{_OPEN_XML}/package/2006/content-types">'
    '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
    '<Default Extension="xml" ContentType="application/xml"/>'
    f'<Override PartName="/xl/workbook.xml" ContentType="{_PART}.sheet.main+xml"/>'
    f'<Override PartName="/xl/worksheets/sheet1.xml" ContentType="{_PART}.worksheet+xml"/>'
    f'<Override PartName="/xl/styles.xml" ContentType="{_PART}.styles+xml"/></Types>',
    "_rels/.rels": f'<Relationships xmlns="{_OPEN_XML}/package/2006/relationships">'
    f'<Relationship Id="rId1" Type="{_LINK}/officeDocument" Target="xl/workbook.xml"/></Relationships>',
    "xl/_rels/workbook.xml.rels": f'<Relationships xmlns="{_OPEN_XML}/package/2006/relationships">'
    f'<Relationship Id="rId1" Type="{_LINK}/worksheet" Target="worksheets/sheet1.xml"/>'
    f'<Relationship Id="rId2" Type="{_LINK}/styles" Target="styles.xml"/></Relationships>',
    # Styles 1 and 2 (bold) have the Text format, so a cell stays text when it is edited.
    "xl/styles.xml": f'<styleSheet {_MAIN}><fonts count="2"><font><sz val="11"/><name val="Calibri"/></font>'
    '<font><b/><sz val="11"/><name val="Calibri"/></font></fonts><fills count="2"><fill>'
    '<patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>'
    '<borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>'
    '<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs><cellXfs count="3">'
    '<xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0"/>'
    '<xf numFmtId="49" fontId="0" fillId="0" borderId="0" xfId="0" applyNumberFormat="1"/>'
    '<xf numFmtId="49" fontId="1" fillId="0" borderId="0" xfId="0" applyNumberFormat="1" applyFont="1"/></cellXfs>'
    '<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>',
}
_FROZEN_HEADER = (
    '<sheetViews><sheetView workbookViewId="0">'
    '<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews>'
)
_ODS_TYPE = "application/vnd.oasis.opendocument.spreadsheet"
_ODS = "urn:oasis:names:tc:opendocument:xmlns"
_ODS_MANIFEST = (
    f'<manifest:manifest xmlns:manifest="{_ODS}:manifest:1.0" manifest:version="1.2">'
    f'<manifest:file-entry manifest:full-path="/" manifest:media-type="{_ODS_TYPE}"/>'
    '<manifest:file-entry manifest:full-path="content.xml" manifest:media-type="text/xml"/></manifest:manifest>'
)


def write_workbook(file: BinaryIO, table: pa.Table, headings: Sequence[str], like: ReadAs, progress: Progress) -> None:
    headed = like.header_row != 0
    if table.num_rows + headed > MAX_ROWS or table.num_columns > MAX_COLUMNS:
        raise FileProblem(
            f"would have {table.num_rows + headed:,} rows of {table.num_columns:,} columns, but Excel holds "
            f"{MAX_ROWS:,} rows of {MAX_COLUMNS:,}. Export as CSV or Parquet."
        )
    batches = _batches(table, headings if headed else None, progress)
    name = quoteattr(re.sub(r"[][:*?/\\\x00-\x1f]", " ", like.sheet or "")[:31].strip("' ") or "List")
    # Excel has been known to reject the 64-bit form of a part that did not need it.
    huge = 5 * table.nbytes + 100 * table.num_rows * table.num_columns > 2**31
    with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        if like.format == "ods":
            archive.writestr("mimetype", _ODS_TYPE, ZIP_STORED)
            parts, body, pieces = (
                {"META-INF/manifest.xml": _ODS_MANIFEST},
                "content.xml",
                _ods(batches, name, len(headings)),
            )
        else:
            # A sheet's view belongs to one of the workbook's, and Excel fails at printing if that is missing.
            book = (
                f'<bookViews><workbookView/></bookViews><sheets><sheet name={name} sheetId="1" r:id="rId1"/></sheets>'
            )
            parts = _XLSX_PARTS | {"xl/workbook.xml": f'<workbook {_MAIN} xmlns:r="{_LINK}">{book}</workbook>'}
            body, pieces = "xl/worksheets/sheet1.xml", _xlsx(batches, _widths(table, headings), headed)
        for part, text in parts.items():
            archive.writestr(part, _XML + text)
        with archive.open(body, "w", force_zip64=huge) as stream:
            for piece in pieces:
                stream.write(piece.encode() if isinstance(piece, str) else text_bytes(piece)[0])


def _batches(table: pa.Table, headings: Sequence[str] | None, progress: Progress) -> Iterator[list[pa.Array]]:
    if headings is not None:
        yield [pa.array([heading], pa.string()) for heading in headings]
    done = 0
    for batch in table.to_batches(_CELLS_AT_ONCE // max(table.num_columns, 1)):
        progress.report(WRITING, done / max(table.num_rows, 1))
        done += batch.num_rows
        yield [as_text(column) for column in batch.columns]


def _widths(table: pa.Table, headings: Sequence[str]) -> list[int]:
    longest = (pc.max(pc.utf8_length(as_text(column))).as_py() or 0 for column in table.slice(0, 200).columns)
    return [min(max(length, len(heading), 6) + 2, 45) for length, heading in zip(longest, headings, strict=True)]


def _replaced(cells: pa.Array, replacements: dict[str, str]) -> pa.Array:
    if any_cell_holds(cells, "".join(replacements)):
        for old, new in replacements.items():
            cells = pc.replace_substring(cells, old, new) if any_cell_holds(cells, old) else cells
    return cells


def _escaped(cells: pa.Array) -> pa.Array:
    return _replaced(cells, {"&": "&amp;", "<": "&lt;", ">": "&gt;", "\r": "&#13;"})


def _xlsx(batches: Iterator[list[pa.Array]], widths: list[int], headed: bool) -> Iterator[str | pa.Array]:
    sizes = (f'<col min="{n}" max="{n}" width="{width}" customWidth="1"/>' for n, width in enumerate(widths, 1))
    yield f"{_XML}<worksheet {_MAIN}>{_FROZEN_HEADER * headed}<cols>{''.join(sizes)}</cols><sheetData>"
    done = 0
    for columns in batches:
        numbers = pa.array(np.arange(done, done + len(columns[0])) + 1).cast(pa.string())
        opening = f'" s="{2 if headed and not done else 1}" t="inlineStr"><is><t'
        written = []
        for index, cells in enumerate(columns):
            if (pc.max(lengths := pc.utf8_length(cells)).as_py() or 0) > MAX_CELL_CHARACTERS:
                place = f"{column_letters(index)}{done + int(np.argmax(lengths)) + 1}"
                raise FileProblem(
                    f"would have more in cell {place} than Excel's {MAX_CELL_CHARACTERS:,} characters. "
                    "Export as CSV or Parquet."
                )
            if any_cell_holds(cells, "_"):
                cells = pc.replace_substring_regex(cells, "_(x[0-9A-Fa-f]{4})", r"_x005F_\1")
            text = _replaced(_escaped(cells), {one: f"_x{ord(one):04X}_" for one in _NOT_IN_XML})
            # The schema has no place for this attribute. Like Excel, only a cell that needs it has it.
            is_padded = pc.not_equal(pc.binary_length(pc.ascii_trim_whitespace(cells)), pc.binary_length(cells))
            spacing = pc.if_else(is_padded, ' xml:space="preserve">', ">") if pc.any(is_padded).as_py() else ">"
            cell = pc.binary_join_element_wise(
                f'<c r="{column_letters(index)}', numbers, opening, spacing, text, "</t></is></c>", ""
            )
            written.append(pc.if_else(pc.equal(lengths, 0), "", cell))
        yield pc.binary_join_element_wise('<row r="', numbers, '">', *written, "</row>", "")
        done += len(numbers)
    yield '</sheetData><ignoredErrors><ignoredError sqref="A1:XFD1048576" numberStoredAsText="1"/></ignoredErrors>'
    yield "</worksheet>"


def _ods(batches: Iterator[list[pa.Array]], name: str, width: int) -> Iterator[str | pa.Array]:
    spaces = " ".join(f'xmlns:{one}="{_ODS}:{one}:1.0"' for one in ("office", "table", "text"))
    yield f'{_XML}<office:document-content {spaces} office:version="1.2"><office:body><office:spreadsheet>'
    yield f'<table:table table:name={name}><table:table-column table:number-columns-repeated="{width}"/>'
    for columns in batches:
        written = []
        for cells in columns:
            if any_cell_holds(cells, _NOT_IN_XML):
                raise FileProblem("would hold a control character, which ods cannot. Export as CSV or xlsx.")
            # Every kind of line end starts one paragraph.
            text = _escaped(_replaced(cells, {"\r\n": "\n", "\r": "\n"}))
            text = pc.replace_substring_regex(text, "(?m)(^| ) ", r"\1<text:s/>")
            # LibreOffice drops <text:tab/> from a cell, and keeps the character.
            text = _replaced(text, {"\t": "&#9;", "\n": "</text:p><text:p>"})
            opening, closing = '<table:table-cell office:value-type="string"><text:p>', "</text:p></table:table-cell>"
            cell = pc.binary_join_element_wise(opening, text, closing, "")
            written.append(pc.if_else(pc.equal(cells, ""), "<table:table-cell/>", cell))
        yield pc.binary_join_element_wise("<table:table-row>", *written, "</table:table-row>", "")
    yield "</table:table></office:spreadsheet></office:body></office:document-content>"
