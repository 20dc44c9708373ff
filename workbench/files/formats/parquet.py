"""Parquet files."""

from collections.abc import Sequence
from typing import BinaryIO

import pyarrow as pa
from pyarrow import parquet

from workbench.core.progress import Progress
from workbench.files import limits
from workbench.files.cells import as_text
from workbench.files.grid import READING, WRITING, Grid, ReadAs, table_of
from workbench.files.limits import FileProblem

_CELLS_AT_ONCE = 1_000_000
_TEXT = (pa.string(), pa.large_string(), pa.string_view())


def read_parquet(data: bytes, progress: Progress) -> Grid:
    file = parquet.ParquetFile(pa.BufferReader(data))
    rows, schema = file.metadata.num_rows, file.schema_arrow
    limits.check_shape(rows, len(schema))
    # pandas stores a frame's unnamed index as if it were a column.
    kept = [index for index, name in enumerate(schema.names) if not name.startswith("__index_level_")]
    parts = [table_of([pa.array([], pa.string())] * len(kept))]
    done = size = 0
    for batch in file.iter_batches(min(_CELLS_AT_ONCE // max(len(schema), 1), 5_000)):
        progress.report(READING, done / rows)
        parts.append(table_of([_text(batch.column(index), schema.names[index], done) for index in kept]))
        done, size = done + batch.num_rows, size + parts[-1].nbytes
        limits.check_unpacked(size, limits.MAX_FILE_BYTES)
    return Grid(pa.concat_tables(parts), ReadAs("parquet"), headings=[schema.names[index] for index in kept])


def _text(column: pa.Array, name: str, rows_before: int) -> pa.Array:
    if pa.types.is_dictionary(column.type):
        column = column.dictionary_decode()
    if column.type in _TEXT:
        # Arrow does not check that text is UTF-8 as it reads.
        try:
            column.validate(full=True)
        except pa.ArrowInvalid:
            cells = (cell or b"" for cell in column.cast(pa.large_binary()).to_pylist())
            row = next(row for row, cell in enumerate(cells, 1) if cell.decode(errors="ignore").encode() != cell)
            raise FileProblem(
                f'has text that is not UTF-8 in row {rows_before + row:,} of column "{name}", '
                "which Parquet does not allow. Export it again as UTF-8, or as CSV."
            ) from None
    return as_text(column)


def write_parquet(file: BinaryIO, table: pa.Table, headings: Sequence[str], progress: Progress) -> None:
    """Write the table. Its own names replace blank or repeated headings, which few programs could read."""
    if all(headings) and len(set(headings)) == len(headings):
        table = table.rename_columns(list(headings))
    step = 4 * _CELLS_AT_ONCE // max(table.num_columns, 1)
    with parquet.ParquetWriter(file, table.schema, store_schema=False) as writer:
        for start in range(0, table.num_rows, step):
            progress.report(WRITING, start / table.num_rows)
            writer.write_table(table.slice(start, step))
