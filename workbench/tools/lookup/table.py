"""A main list with the matches that each row has in a reference list."""

import pyarrow as pa
import pyarrow.compute as pc

from workbench.core.progress import Progress
from workbench.files.loading import LoadedList
from workbench.tools.lookup.join import LookupOptions, look_up
from workbench.tools.tables import ToolResult, reading_faults, with_blank_values

ADDED = ("MATCHING", "VALUE")


def lookup_table(
    main: tuple[LoadedList, str], reference: tuple[LoadedList, str], options: LookupOptions, progress: Progress
) -> ToolResult:
    """The main list with MATCHING and VALUE added. Each list comes with the name of its column."""
    (rows, column), (known, known_column) = main, reference
    rows = with_blank_values(rows)
    table = rows.mailing.table.slice()
    matching, value = look_up(table[column], known.mailing.table[known_column], options, progress)
    own = table.column_names if rows.read_as.header_row == 0 else rows.headings
    headings = (*(f"earlier_{name}" if name in ADDED else name for name in own), *ADDED)
    report = f"Rows read: {table.num_rows:,}. Rows matched: {pc.not_equal(matching, '').true_count:,}. "
    return ToolResult(
        pa.table([*table.columns, matching, value], names=list(headings)),
        headings,
        report + reading_faults(rows, known),
        (rows.mailing.source.path, known.mailing.source.path),
    )
