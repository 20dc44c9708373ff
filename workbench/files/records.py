"""Telling a file's records from its titles, headings, blank rows and totals."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from msgspec.structs import replace

from workbench.core.arrays import Ints, Mask, to_numpy
from workbench.files import limits
from workbench.files.cells import cells_at, filled_rows, text_size
from workbench.files.footers import TAIL_ROWS, closing_rows
from workbench.files.grid import SPARE_COLUMNS, Grid, ReadAs, RowNote, are_stray, folded, rows_of
from workbench.files.headers import HEAD_ROWS, completed_from_above, find_header
from workbench.files.limits import FileProblem
from workbench.parsing.heading_languages import reading_headings

_RESERVED_PREFIX = "dedupe_"
_LONGEST_LISTED_GAP = 100


@dataclass(frozen=True)
class Records:
    table: pa.Table  # each column under a name of its own
    headings: tuple[str, ...]  # as in the file; blank where it has none
    read_as: ReadAs
    row_numbers: Ints
    bad_rows: tuple[RowNote, ...]
    skipped_rows: tuple[RowNote, ...]


def records_of(grid: Grid, header_row: int | None) -> Records:
    """The grid's records. Every other row is the header, or is listed as skipped."""
    cells = grid.cells
    _check_cell_sizes(cells)
    is_filled = ~_rows_where(cells, lambda _, column: _is_blank(column))
    skipped = _blank_rows(is_filled) | {note.row - 1: note.reason for note in grid.left_out}
    filled = _without(is_filled, skipped)
    read_as = grid.read_as
    if grid.headings is not None:
        headings = list(grid.headings)
    else:
        if not len(filled):
            raise FileProblem("is empty.")
        if header_row is None:
            found = find_header(rows_of(cells_at(cells, filled[:HEAD_ROWS])))
            header_row = 0 if found is None else int(filled[found]) + 1
        if header_row > cells.num_rows:
            raise FileProblem(f"has {cells.num_rows:,} rows, so its header_row cannot be {header_row:,}.")
        read_as = replace(read_as, header_row=header_row)
        headings = list(rows_of(cells.slice(header_row - 1, 1))[0]) if header_row else [""] * cells.num_columns
        skipped = _non_record_rows(grid, filled, header_row, headings) | skipped
        if header_row > 1:
            headings = completed_from_above(headings, rows_of(cells.slice(header_row - 2, 1))[0])
        skipped.pop(header_row - 1, None)

    kept = _without(is_filled, [*skipped, *([read_as.header_row - 1] if read_as.header_row else [])])
    body = cells_at(cells, kept)
    bad_rows = {note.row: note for note in (*_ragged_rows(grid, kept, read_as, headings), *grid.faults)}
    if (width := _width_without_strays(body, headings)) < body.num_columns:
        body, headings = folded(body, width, read_as.delimiter or ", "), headings[: width + 1]
    used = _used_columns(body, headings)
    names = column_names(headings[used])
    return Records(
        pa.table(body.columns[used], names=names),
        tuple(headings[used]),
        read_as,
        kept + 1,
        tuple(bad_rows[row] for row in sorted(bad_rows) if row - 1 not in skipped),
        tuple(RowNote(row + 1, skipped[row]) for row in sorted(skipped)),
    )


def column_names(headings: Sequence[str]) -> list[str]:
    """A distinct name for each column, none of which an output's own columns can clash with."""
    wanted = [" ".join(heading.split()) for heading in headings]
    wanted = [f"earlier_{name}" if name.lower().startswith(_RESERVED_PREFIX) else name for name in wanted]
    spoken_for = set(wanted)
    names: dict[str, None] = {}
    for number, heading in enumerate(wanted, 1):
        name = stem = heading or f"Column {number}"
        copy = 1
        while name in names or (name != heading and name in spoken_for):
            copy += 1
            name = f"{stem} ({copy})"
        names[name] = None
    return list(names)


def _check_cell_sizes(cells: pa.Table) -> None:
    for number, column in enumerate(cells.columns, 1):
        if any(text_size(chunk) > limits.MAX_CELL_BYTES for chunk in column.chunks):
            sizes = to_numpy(pc.binary_length(column))
            if sizes.max() > limits.MAX_CELL_BYTES:
                raise limits.oversized_cell(f" in row {sizes.argmax() + 1:,}, column {number},")


def _is_blank(column: pa.ChunkedArray) -> pa.ChunkedArray:
    return pc.or_(pc.equal(pc.binary_length(column), 0), pc.utf8_is_space(column))


def _rows_where(cells: pa.Table, test: Callable[[int, pa.ChunkedArray], pa.ChunkedArray]) -> Mask:
    """Which rows have every cell pass. The fullest column goes first, which leaves few rows for the others."""
    passing = np.ones(cells.num_rows, bool)
    sizes = [sum(map(text_size, column.chunks)) for column in cells.columns]
    for index in np.argsort(sizes)[::-1].tolist():
        if not (count := np.count_nonzero(passing)):
            break
        if count > len(passing) / 2:
            passing &= to_numpy(test(index, cells.column(index)))
        else:
            rows = np.flatnonzero(passing)
            passing[rows] = to_numpy(test(index, cells_at(cells.column(index), rows)))
    return passing


def _blank_rows(is_filled: Mask) -> dict[int, str]:
    """Each blank row, but only the first of a long run."""
    found: dict[int, str] = {}
    for start, end in np.flatnonzero(np.diff(is_filled, prepend=True, append=True)).reshape(-1, 2).tolist():
        if end - start > _LONGEST_LISTED_GAP:
            found[start] = f"the first of {end - start:,} blank rows"
        else:
            found.update(dict.fromkeys(range(start, end), "blank"))
    return found


def _without(among: Mask, rows: Sequence[int] | dict[int, str]) -> Ints:
    wanted = among.copy()
    wanted[list(rows)] = False
    return np.flatnonzero(wanted)


def _non_record_rows(grid: Grid, filled: Ints, header_row: int, headings: list[str]) -> dict[int, str]:
    """The filled rows that are not records, each with what it is."""
    found: dict[int, str] = {}
    cells, below = grid.cells, filled[filled >= header_row]
    if header_row:
        repeats = _rows_where(cells, lambda index, column: pc.equal(column, headings[index]))
        found |= dict.fromkeys(below[repeats[below]].tolist(), "repeats the header")
        found |= dict.fromkeys(filled[filled < header_row - 1].tolist(), "above the header")
        for row in rows_of(cells_at(cells, below[:1])):
            if re.fullmatch(r"[-=+ ]+", "".join(row)):
                found[int(below[0])] = "underlines the header"
    tail = below[-TAIL_ROWS:]
    rows = rows_of(cells_at(cells, tail))
    if grid.lengths is not None:
        rows = [row[:length] for row, length in zip(rows, grid.lengths[tail].tolist(), strict=True)]
    with reading_headings(headings):
        return found | closing_rows(dict(zip(tail.tolist(), rows, strict=True)))


def _ragged_rows(grid: Grid, kept: Ints, read_as: ReadAs, headings: list[str]) -> list[RowNote]:
    """Separators after the last heading or the last value are not counted against a row."""
    if grid.lengths is None or not len(kept):
        return []
    lengths = grid.lengths[kept]
    if read_as.header_row:
        most = int(grid.lengths[read_as.header_row - 1])
        least = max((number for number, heading in enumerate(headings, 1) if heading.strip()), default=most)
    else:
        most = least = int(np.bincount(lengths).argmax())
    ragged: Mask = lengths < least
    for column in grid.cells.columns[most:]:
        ragged |= ~to_numpy(_is_blank(cells_at(column, kept)))
    return [
        RowNote(row + 1, f"has {length} {'cell' if length == 1 else 'cells'}, not {least}")
        for row, length in zip(kept[ragged].tolist(), lengths[ragged].tolist(), strict=True)
    ]


def _width_without_strays(body: pa.Table, headings: list[str]) -> int:
    """How many columns to keep apart, so that a stray cell far to the right does not give every row a thousand."""
    width = len(headings)
    while width and not headings[width - 1].strip():
        if len(headings) <= SPARE_COLUMNS or not are_stray(len(filled_rows(body.column(width - 1))), body.num_rows):
            break
        width -= 1
    # In a file of one record, every cell would be a stray.
    return width + SPARE_COLUMNS if body.num_rows > 1 else len(headings)


def _used_columns(body: pa.Table, headings: list[str]) -> slice:
    """All but the empty, unheaded columns at either side."""
    used = [
        index
        for index, heading in enumerate(headings)
        if heading.strip() or pc.all(_is_blank(body.column(index))).as_py() is False
    ]
    if not used:
        raise FileProblem("is empty.")
    return slice(used[0], used[-1] + 1)
