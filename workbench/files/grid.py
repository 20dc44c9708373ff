"""A file's cells before any row is known to be a heading or a record, and what was understood on the way."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice, repeat, zip_longest
from typing import Literal

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from msgspec import Struct

from workbench.core.arrays import Ints, to_numpy
from workbench.core.progress import Progress
from workbench.files import limits
from workbench.files.cells import cells_at, filled_rows

FileFormat = Literal[
    "delimited", "fixed_width", "xlsx", "xlsb", "xls", "ods", "html", "xml", "dbf", "parquet", "vcard", "table"
]

READING = "Reading"
WRITING = "Writing"
_ROWS_AT_ONCE = 2_000
SPARE_COLUMNS = 20  # how many columns a stray row may add


class ReadAs(Struct, frozen=True, omit_defaults=True):
    """How a file was read, which is also enough to write another like it."""

    format: FileFormat
    sheet: str | None = None
    sheets: tuple[str, ...] = ()
    encoding: str | None = None
    delimiter: str | None = None
    widths: tuple[int, ...] | None = None
    line_end: str | None = None
    header_row: int | None = None  # from 1; 0 for none; None where the format names its columns itself
    layout: str | None = None  # the saved layout that was applied


class RowNote(Struct, frozen=True, gc=False):
    row: int  # from 1, as a spreadsheet would number it
    reason: str


@dataclass(frozen=True)
class Grid:
    cells: pa.Table  # text with no nulls; its first row is the file's first
    read_as: ReadAs
    headings: Sequence[str] | None = None  # where the format keeps them apart from the rows
    lengths: Ints | None = None  # how many cells each row was written with, where rows can differ
    faults: Sequence[RowNote] = ()
    left_out: Sequence[RowNote] = ()  # rows of `cells` that the format says are not records


def with_garbled_rows(grid: Grid, signs: Sequence[str]) -> Grid:
    """The grid, with a fault for each row that holds any of these."""
    pattern = "|".join(signs)  # which are not ASCII, so need no escapes
    matches = (pc.match_substring_regex(column, pattern) for column in grid.cells.columns if signs)
    rows = {row for column in matches for row in np.flatnonzero(to_numpy(column)).tolist()}
    notes = [RowNote(row + 1, "has garbled text, which is kept as it came") for row in sorted(rows)]
    return replace(grid, faults=[*notes, *grid.faults])


def table_of(columns: Sequence[pa.Array | pa.ChunkedArray]) -> pa.Table:
    """These columns as a table, named by their positions."""
    return pa.table(list(columns), names=[str(index) for index in range(len(columns))])


def rows_of(table: pa.Table) -> list[tuple[str, ...]]:
    """A small table as Python rows."""
    return list(zip(*(column.to_pylist() for column in table.columns), strict=True))


def stack(parts: Sequence[pa.Table]) -> pa.Table:
    """Tables end to end, the narrower ones filled out with blanks."""
    width = max((part.num_columns for part in parts), default=0)
    limits.check_shape(sum(part.num_rows for part in parts), width)
    blank = pa.repeat("", max((part.num_rows for part in parts), default=0))
    filled = [table_of(part.columns + [blank[: part.num_rows]] * (width - part.num_columns)) for part in parts]
    return pa.concat_tables(filled) if filled else table_of([])


def gather(rows: Iterable[Sequence[str]], progress: Progress, expected: int = 0) -> pa.Table:
    """Python rows as a table, a few at a time, so that limits and a cancel act early. Empty rows cost little."""
    rows = iter(rows)
    parts: list[pa.Table] = []
    count = width = empty = held = 0
    while some := list(islice(rows, _ROWS_AT_ONCE)):
        widest = max(map(len, some))
        count, width, held = count + len(some), max(width, widest), held + len(some) * widest
        limits.check_shape(count, width)
        if widest:
            parts += _empty_rows(empty)
            parts.append(table_of([pa.array(column, pa.string()) for column in zip_longest(*some, fillvalue="")]))
        empty = 0 if widest else empty + len(some)
        progress.report(READING, min(count / expected, 1) if expected else 0)
    table = stack(parts + _empty_rows(empty))
    # The blanks that fill out a sparse table share their memory only while it is in pieces.
    return table.combine_chunks() if held > count * width / 2 else table


def placed_rows(rows: Iterable[tuple[int, Mapping[int, str]]]) -> Iterator[Sequence[str]]:
    """A sheet's rows from its first, given those that are filled, each with its place and its cells by column."""
    height = width = filled = 0
    for place, cells in rows:
        if cells:
            blanks, end = max(place - height, 0), max(cells) + 1
            height, width, filled = height + blanks + 1, max(width, end), filled + len(cells)
            limits.check_sheet(height, width, filled)
            yield from repeat((), blanks)
            yield [cells.get(column, "") for column in range(end)]


def _empty_rows(count: int) -> list[pa.Table]:
    return [table_of([pa.repeat("", count)])] if count else []


def are_stray(rows: int, among: int) -> bool:
    """Whether so few rows are too few to decide how wide a table is."""
    return rows <= max(1, among / 100)


def folded(table: pa.Table, width: int, separator: str) -> pa.Table:
    """The table cut to `width` columns, and one more in which the cells beyond them are joined."""
    beyond: dict[int, list[str]] = defaultdict(list)
    for column in table.columns[width:]:
        rows = filled_rows(column)
        for row, cell in zip(rows.tolist(), cells_at(column, rows).to_pylist(), strict=True):
            beyond[row].append(cell)
    joined = [""] * table.num_rows
    for row, cells in beyond.items():
        joined[row] = separator.join(cells)
    return table_of([*table.columns[:width], pa.array(joined, pa.string())])
