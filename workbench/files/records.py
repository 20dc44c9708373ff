"""Telling a file's records from its titles, headings, blank rows and totals."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from statistics import median

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from msgspec.structs import replace

from workbench.core.arrays import Ints, Mask, to_numpy
from workbench.core.roles import Role
from workbench.files import limits
from workbench.files.cells import cells_at
from workbench.files.grid import Grid, ReadAs, RowNote, rows_of
from workbench.files.limits import FileProblem
from workbench.parsing.roles.by_content import is_detail, is_figure
from workbench.parsing.roles.by_heading import read_heading
from workbench.parsing.text.words import cell_words

_RESERVED_PREFIX = "dedupe_"
_TAIL_ROWS = 20
_AMOUNT = r"[-(]?[£$€₪]? ?\d[\d,. ]*[%)]?"
_COUNTED = r"(?:records?|rows?|contacts?|entries|items|results?|lines)"
_FOOTER = re.compile(
    r"\W*(?:(?:report )?(?:generated|exported|printed|created|run|downloaded) (?:by|on|at|from)\b|page \d+"
    r"|end of (?:report|file|list|data)|copyright\b|confidential\b|(?:source|notes?|generated|exported):).*|[-=_*` ]+",
    re.IGNORECASE | re.DOTALL,
)
HEAD_ROWS = 100
_RECORDS_BEFORE_GIVING_UP = 5
_NUMBERED_IN_ADDRESSES = (Role.FLAT, Role.PO_BOX, Role.BUILDING)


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
    blank = _rows_where(cells, lambda _, column: _is_blank(column))
    skipped = dict.fromkeys(blank.tolist(), "blank") | {note.row - 1: note.reason for note in grid.left_out}
    filled = _without(cells.num_rows, skipped)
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
        skipped = _non_record_rows(cells, filled, header_row, headings) | skipped
        if header_row > 1:
            headings = completed_from_above(headings, rows_of(cells.slice(header_row - 2, 1))[0])
        skipped.pop(header_row - 1, None)

    kept = _without(cells.num_rows, [*skipped, *([read_as.header_row - 1] if read_as.header_row else [])])
    body = cells_at(cells, kept)
    bad_rows = {note.row: note for note in (*_ragged_rows(grid, kept, read_as, headings), *grid.faults)}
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
        sizes = to_numpy(pc.binary_length(column))
        if sizes.max(initial=0) > limits.MAX_CELL_BYTES:
            raise limits.oversized_cell(f" in row {sizes.argmax() + 1:,}, column {number},")


def _is_blank(column: pa.ChunkedArray) -> pa.ChunkedArray:
    return pc.or_(pc.equal(pc.binary_length(column), 0), pc.utf8_is_space(column))


def _rows_where(cells: pa.Table, test: Callable[[int, pa.ChunkedArray], pa.ChunkedArray]) -> Ints:
    """The rows whose every cell passes. The fullest column goes first, which leaves few rows for the others."""
    rows = np.arange(cells.num_rows)
    for index in sorted(range(cells.num_columns), key=lambda index: -cells.column(index).nbytes):
        if not len(rows):
            break
        rows = rows[to_numpy(test(index, cells_at(cells.column(index), rows)))]
    return rows


def _without(count: int, rows: Sequence[int] | dict[int, str]) -> Ints:
    wanted = np.ones(count, bool)
    wanted[list(rows)] = False
    return np.flatnonzero(wanted)


def _non_record_rows(cells: pa.Table, filled: Ints, header_row: int, headings: list[str]) -> dict[int, str]:
    """The filled rows that are not records, each with what it is."""
    found: dict[int, str] = {}
    below = filled[filled >= header_row]
    if header_row:
        repeats = _rows_where(cells, lambda index, column: pc.equal(column, headings[index]))
        found |= dict.fromkeys(repeats.tolist(), "repeats the header")
        found |= dict.fromkeys(filled[filled < header_row - 1].tolist(), "above the header")
        for row in rows_of(cells_at(cells, below[:1])):
            if re.fullmatch(r"[-=+ ]*(--|==)[-=+ ]*", "".join(row)):
                found[int(below[0])] = "underlines the header"
    tail = below[-_TAIL_ROWS:]
    for number, row in reversed(list(zip(tail.tolist(), rows_of(cells_at(cells, tail)), strict=True))):
        if not (reason := _closing_row([cell.strip() for cell in row if cell.strip()])):
            break
        found[number] = reason
    return found


def _closing_row(values: list[str]) -> str | None:
    words = [value for value in values if not re.fullmatch(rf"{_AMOUNT}(?: {_COUNTED})?", value)] or values[:1]
    if len(words) == 1 and len(words[0]) < 200 and _total_line().fullmatch(words[0]):
        return "a total"
    return "a footer" if len(values) == 1 and _FOOTER.fullmatch(values[0]) else None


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
        ragged |= ~to_numpy(_is_blank(column))[kept]
    return [
        RowNote(row + 1, f"has {length} {'cell' if length == 1 else 'cells'}, not {least}")
        for row, length in zip(kept[ragged].tolist(), lengths[ragged].tolist(), strict=True)
    ]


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


@cache
def _total_line() -> re.Pattern[str]:
    totals = "|".join(map(re.escape, sorted(cell_words("totals"))))
    return re.compile(
        rf"(?:(?:grand |sub-? ?)?totals?(?: (?:number of )?(?:{_COUNTED}|count))?|(?:{_COUNTED} )?count|{_COUNTED}|sum"
        rf"|{totals})\W*(?:{_AMOUNT}(?: {_COUNTED})?\W*)?|\(?\d[\d,]* {_COUNTED}\b.*",
        re.IGNORECASE,
    )


def find_header(rows: Sequence[Sequence[str]]) -> int | None:
    """The header's place among a file's first filled rows; None if the file starts with its records."""
    counts = Counter(cell for row in set(map(tuple, rows)) for cell in enumerate(row))
    filled = [
        [(cell.strip(), counts[index, cell] > 1) for index, cell in enumerate(row) if cell.strip()] for row in rows
    ]
    usual = median(map(len, filled[len(filled) // 2 :]))
    best, best_known, records = None, 0, 0
    for place, cells in enumerate(filled):
        # "Mobile" or "Customer" is a value if the column has it again.
        known = sum(is_heading(cell) and not recurs for cell, recurs in cells)
        others = [cell for cell, _ in cells if not is_heading(cell)]
        details, figures = sum(map(is_detail, others)), sum(map(is_figure, others))
        if known > max(best_known, details) and (known > 1 or (len(cells) >= usual and not figures)):
            best, best_known = place, known
        elif details + figures and len(cells) > 0.6 * usual:
            records += 1
            if best_known > 1 or records == _RECORDS_BEFORE_GIVING_UP:
                break
    first_full = next(place for place, cells in enumerate(filled) if len(cells) > 0.6 * usual)
    if best is not None and (best_known > 1 or best <= first_full):
        return best
    # Unfamiliar headings are told by what they are not. A record above them would be lost as a title.
    above = [cell for cells in filled[:first_full] if len(cells) > 1 for cell, _ in cells]
    is_record = any(recurs or is_detail(cell) or is_figure(cell) for cell, recurs in filled[first_full])
    return None if is_record or any(map(is_detail, above)) else first_full


def completed_from_above(headings: Sequence[str], above: Sequence[str]) -> list[str]:
    """In a header of two rows, a heading that spans both is stored in the upper one."""
    return [
        upper if not heading.strip() and is_heading(upper) else heading
        for heading, upper in zip(headings, above, strict=True)
    ]


def is_heading(cell: str) -> bool:
    """Whether a cell is a familiar heading, and not a value such as "Flat 2"."""
    heading = read_heading(cell)
    if heading is None or heading.loose or is_figure(cell.strip()):
        return False
    return heading.role not in _NUMBERED_IN_ADDRESSES or not any(map(str.isdigit, cell))
