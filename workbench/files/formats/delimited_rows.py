"""Splitting text into rows and cells, losing none of the ragged or badly quoted ones."""

import re
from collections import defaultdict

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv as arrow_csv

from workbench.core.arrays import to_numpy
from workbench.core.progress import Progress
from workbench.files import limits
from workbench.files.cells import any_cell_holds
from workbench.files.grid import READING, SPARE_COLUMNS, RowNote, are_stray, folded, stack, table_of
from workbench.files.limits import FileProblem

_BLOCK_BYTES = 1 << 22


def split_lines(data: bytes, progress: Progress) -> pa.ChunkedArray:
    """Whole lines, with no regard to quotes."""
    return _parse(data, unused_character(data), 1, 1, progress, quote=False)[0].column(0)


def unused_character(data: bytes) -> str:
    for code in (*range(31, 13, -1), *range(1, 9)):
        if code not in data:
            return chr(code)
    raise FileProblem("is not a list: it is full of control characters.")


def _parse(
    data: bytes, delimiter: str, width: int, headed: int, progress: Progress, quote: bool = True
) -> tuple[pa.Table, np.ndarray]:
    """Every row in order, and how many cells each has. Most have `width`, and the header has `headed`."""
    progress.report(READING, 0.3)
    try:
        cells = _parse_alike(data, delimiter, width, quote=quote)
        return cells, np.full(cells.num_rows, width, np.int32)
    except pa.ArrowInvalid:
        progress.report(READING, 0.5)
    ragged: dict[int, list[arrow_csv.InvalidRow]] = defaultdict(list)
    try:
        parts = [_parse_alike(data, delimiter, width, ragged, quote)]
        widest = max(width, headed) + SPARE_COLUMNS
        far = sum(len(rows) for length, rows in ragged.items() if length > widest)
        for length, rows in ragged.items():
            progress.check()
            if length > limits.MAX_COLUMNS:
                raise FileProblem(
                    f"has {length:,} columns in row {rows[0].number:,}; the limit is {limits.MAX_COLUMNS:,}."
                )
            part = _parse_alike("\n".join(row.text for row in rows).encode(), delimiter, length)
            # A run of bare separators would give every other row as many empty cells.
            used = [index for index, column in enumerate(part.columns) if pc.max(pc.binary_length(column)).as_py()]
            part = part.select(range(max(used, default=0) + 1))
            is_stray = part.num_columns > widest and are_stray(far, parts[0].num_rows)
            parts.append(folded(part, widest, delimiter) if is_stray else part)
    except pa.ArrowInvalid:
        raise FileProblem(
            f"has a row over the limit of {_BLOCK_BYTES:,} bytes. A quote may have been left open."
        ) from None
    places = np.array([row.number - 1 for rows in ragged.values() for row in rows], np.int64)
    cells = stack(parts)
    regular = np.delete(np.arange(cells.num_rows), places)
    order = np.argsort(np.concatenate([regular, places]), kind="stable")
    lengths = np.repeat([width, *ragged], [part.num_rows for part in parts])
    return cells.take(order), lengths[order]


def _parse_alike(
    data: bytes,
    delimiter: str,
    width: int,
    ragged: dict[int, list[arrow_csv.InvalidRow]] | None = None,
    quote: bool = True,
) -> pa.Table:
    """The rows that have `width` cells. Any other is set aside in `ragged` or, without that, is an error."""

    def set_aside(row: arrow_csv.InvalidRow) -> str:
        assert ragged is not None
        ragged[row.actual_columns].append(row)
        return "skip"

    names = [str(index) for index in range(width)]
    return arrow_csv.read_csv(
        pa.BufferReader(data),
        # Arrow numbers the rows only when it works on one thread.
        arrow_csv.ReadOptions(column_names=names, use_threads=ragged is None, block_size=_BLOCK_BYTES),
        arrow_csv.ParseOptions(
            delimiter=delimiter,
            quote_char='"' if quote else False,
            newlines_in_values=True,
            ignore_empty_lines=False,
            invalid_row_handler=None if ragged is None else set_aside,
        ),
        arrow_csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string()), check_utf8=False),
    )


def split_cells(
    data: bytes, delimiter: str, width: int, headed: int, progress: Progress
) -> tuple[pa.Table, np.ndarray, list[RowNote]]:
    """Split text into rows and cells. A quote that is never closed is read as text, so that it swallows no rows."""
    try:
        cells, lengths = _parse(data, delimiter, width, headed, progress)
        if b'"' not in data or not any(map(_has_line_breaks, cells.columns)):
            return cells, lengths, []
        strays = _stray_quotes(data, delimiter, progress)
    except FileProblem:
        if not (strays := _stray_quotes(data, delimiter, progress)):
            raise
    faults = []
    if strays:
        stand_in = unused_character(data + delimiter.encode())
        mended = bytearray(data)
        for place in strays:
            mended[place] = ord(stand_in)
        cells, lengths = _parse(bytes(mended), delimiter, width, headed, progress)
        rows = {
            row for column in cells.columns for row in pc.indices_nonzero(pc.starts_with(column, stand_in)).to_pylist()
        }
        faults = [RowNote(row + 1, "opens a quote and never closes it") for row in rows]
        cells = substituted(cells, stand_in, '"')
    return cells, lengths, faults + _swallowed_rows(cells, delimiter, width)


def _has_line_breaks(column: pa.ChunkedArray) -> bool:
    return any(any_cell_holds(chunk, "\r\n") for chunk in column.chunks)


def _stray_quotes(data: bytes, delimiter: str, progress: Progress) -> list[int]:
    ends = re.escape(delimiter) + "\r\n"
    within_cell = f'(?<=[^{ends}])"'
    closed_properly = f'"(?:[^"]++|"")*+"(?![^{ends}])'
    closed_on_its_line = '"(?:[^"\r\n]++|"")*+"'
    sound = re.compile(f'(?:[^"]++|{within_cell}|{closed_properly}|{closed_on_its_line}){{1,20000}}+'.encode())
    strays, place = [], 0
    while place < len(data):
        progress.check()
        if not (found := sound.match(data, place)):
            strays.append(place)
        place = found.end() if found else place + 1
    return strays


def _swallowed_rows(cells: pa.Table, delimiter: str, width: int) -> list[RowNote]:
    """Notes on the cells that seem to hold other rows, as two stray quotes in a column (ditto marks) cause."""
    notes = []
    for column in filter(_has_line_breaks, cells.columns if width > 2 else ()):
        breaks = to_numpy(pc.count_substring_regex(column, r"\r\n?|\n"))
        bare = to_numpy(pc.count_substring(column, delimiter)) - to_numpy(pc.count_substring(column, f"{delimiter} "))
        for row in np.flatnonzero((breaks > 0) & (bare >= breaks * (width - 1))).tolist():
            notes.append(RowNote(row + 1, "has a quoted cell that seems to hold other rows"))
    return notes


def substituted(cells: pa.Table, old: str, new: str) -> pa.Table:
    return table_of([pc.replace_substring(column, old, new) for column in cells.columns])
