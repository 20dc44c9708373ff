"""Text in which each column has a set number of characters."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from typing import BinaryIO

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from workbench.core.arrays import text_bytes, to_numpy
from workbench.core.progress import Progress
from workbench.files import limits
from workbench.files.cells import as_text
from workbench.files.formats.delimited_output import guard_formulas
from workbench.files.formats.delimited_rows import split_lines
from workbench.files.grid import READING, WRITING, Grid, ReadAs, table_of
from workbench.files.limits import FileProblem
from workbench.files.text import from_utf8, line_end_of

_SAMPLE_LINES = 500
_LONGEST_LINE = 5_000
_ROWS_AT_ONCE = 50_000


def column_starts(sample: str) -> list[int]:
    """Where the columns after the first begin, if the text is laid out in columns; otherwise nothing."""
    lines = [line[:_LONGEST_LINE] for line in sample.splitlines()[:_SAMPLE_LINES] if line.strip()]
    if len(lines) < 2 or sum("  " in line.strip() for line in lines) < 0.8 * len(lines):
        return []
    width = max(3, *map(len, lines))
    codes = np.array([line.ljust(width) for line in lines]).view(np.uint32).reshape(len(lines), width)
    inked, digit = codes != ord(" "), (codes >= ord("0")) & (codes <= ord("9"))
    count = inked.sum(axis=0)
    after_gap = (inked[:, 2:] & ~inked[:, 1:-1] & ~inked[:, :-2]).sum(axis=0)
    before, here = count[1:-1], count[2:]
    # A column starts where text often follows padding, or follows a gap that no line crosses and that splits no number.
    padded = (after_gap >= np.maximum(0.5 * here, 1)) & (before <= 0.1 * here)
    margin = (before == 0) & (here >= max(0.3 * len(lines), 2)) & inked[0, 2:] & ~(digit[0, :-2] & digit[0, 2:])
    # Right-aligned numbers start raggedly, so the first character past a margin begins their column.
    margin |= (before == 0) & (count[:-2] == 0) & (here > 0)
    return [start for start in (np.flatnonzero(padded | margin) + 2).tolist() if count[:start].any()]


def read_fixed_width(data: bytes, sample: str, widths: Sequence[int] | None, encoding: str, progress: Progress) -> Grid:
    """The file's cells, cut at `widths` or at those found in the sample. Text past the last makes a row ragged."""
    lines = split_lines(data, progress)
    if widths is None:
        edges = [0, *column_starts(sample), pc.max(pc.utf8_length(lines)).as_py()]
        widths = [max(end - start, 1) for start, end in pairwise(edges)]
    if not widths or not 0 < min(widths) <= max(widths) <= limits.MAX_CELL_BYTES:
        raise FileProblem(f"cannot be cut at those widths: each must be from 1 to {limits.MAX_CELL_BYTES:,}.")
    limits.check_shape(len(lines), len(widths))
    columns: list[pa.ChunkedArray] = []
    for start, end in pairwise([0, *accumulate(widths), None]):
        progress.report(READING, len(columns) / (len(widths) + 1))
        columns.append(pc.utf8_trim(pc.utf8_slice_codeunits(lines, start, end), " "))
    lengths = len(widths) + (to_numpy(pc.binary_length(columns[-1])) > 0)
    read_as = ReadAs("fixed_width", encoding=encoding, widths=tuple(widths), line_end=line_end_of(sample))
    return Grid(table_of(columns), read_as, lengths=lengths)


def write_fixed_width(
    file: BinaryIO, table: pa.Table, headings: Sequence[str], like: ReadAs, guard: bool, progress: Progress
) -> int:
    """The file's own columns keep their widths; any added are as wide as they need. Returns the cells guarded."""
    columns, guarded = [], 0
    for number, (heading, column) in enumerate(zip(headings, table.columns, strict=True)):
        progress.check()
        chunks = ([pa.array([heading])] if like.header_row != 0 else []) + as_text(column).chunks
        # Opened in a spreadsheet, each line is one cell, so only the first column can start a formula.
        if guard and number == 0:
            checked = [guard_formulas(chunk) for chunk in chunks]
            chunks, guarded = [cells for cells, _ in checked], sum(count for _, count in checked)
        cells = pc.replace_substring_regex(pa.chunked_array(chunks, pa.string()), r"\r\n|[\r\n]", " ")
        needed = pc.max(pc.utf8_length(cells)).as_py() or 0
        own = like.widths or ()
        if number < len(own) and needed > own[number]:
            raise FileProblem(
                f'needs {needed} characters in column "{heading or number + 1}", which is {own[number]} wide. '
                "Export as CSV or xlsx."
            )
        columns.append((cells, own[number] if number < len(own) else needed + 1))

    def pieces() -> Iterator[memoryview]:
        rows = len(columns[0][0])
        for start in range(0, rows, _ROWS_AT_ONCE):
            progress.report(WRITING, start / rows)
            padded = [pc.utf8_rpad(cells.slice(start, _ROWS_AT_ONCE), width) for cells, width in columns]
            for lines in pc.binary_join_element_wise(*padded, like.line_end or "\r\n", "").chunks:
                yield text_bytes(lines)[0]

    file.writelines(from_utf8(pieces(), like.encoding or "utf-8"))
    return guarded
