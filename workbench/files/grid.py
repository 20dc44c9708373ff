"""A file's cells before any row is known to be a heading or a record, and what was understood on the way."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice, zip_longest
from typing import Literal

import pyarrow as pa
from msgspec import Struct

from workbench.core.arrays import Ints
from workbench.core.progress import Progress
from workbench.files import limits

FileFormat = Literal["delimited", "fixed_width", "xlsx", "xls", "ods", "dbf", "parquet", "table"]

READING = "Reading"
WRITING = "Writing"
_ROWS_AT_ONCE = 2_000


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
    filled = [table_of(part.columns + [pa.repeat("", part.num_rows)] * (width - part.num_columns)) for part in parts]
    return pa.concat_tables(filled) if filled else table_of([])


def gather(rows: Iterable[Sequence[str]], progress: Progress, expected: int = 0) -> pa.Table:
    """Python rows as a table, a few at a time, so that limits and a cancel act early."""
    rows = iter(rows)
    parts, count, width = [], 0, 0
    while some := list(islice(rows, _ROWS_AT_ONCE)):
        count, width = count + len(some), max(width, *map(len, some))
        limits.check_shape(count, width)
        columns = list(zip_longest(*some, fillvalue="")) or [("",) * len(some)]
        parts.append(table_of([pa.array(column, pa.string()) for column in columns]))
        progress.report(READING, min(count / expected, 1) if expected else 0)
    return stack(parts).combine_chunks()
