"""Lines of the grid as whole columns of text, for the clipboard and for files."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from workbench.core.arrays import Ints, first_of_each, flags_at, number_rows
from workbench.core.errors import InputError
from workbench.core.progress import Progress
from workbench.core.roles import Role
from workbench.engine import NO_GROUP, NO_ROW, Status
from workbench.export.job import group_numbers, words
from workbench.files.writing import OutputFolder
from workbench.project.review.display.columns import GridColumn, MarkColumn, column_cells, column_heading, holds_cells
from workbench.project.review.display.listing import Listing
from workbench.project.review.state import Review
from workbench.tools.tables import format_for


def shown_cells(listing: Listing, lines: Ints, columns: Sequence[GridColumn], progress: Progress) -> list[pa.Array]:
    """The text of these lines in each of these columns, as the grid shows it."""
    review, rows, found = listing.review, listing.bands.rows[lines], []
    bands = listing.bands.starts.searchsorted(lines, side="right") - 1
    for column in columns:
        progress.check()
        if isinstance(column, int) or holds_cells(column):
            found.append(column_cells(review, column).take(rows).combine_chunks())
        elif column is MarkColumn.GROUP:
            found.append(group_numbers(listing.groups[rows]).cast(pa.string()).fill_null(""))
        elif column is MarkColumn.ROW:
            found.append(_refs(review).take(rows))
        else:
            kinds = number_rows(
                [one.astype(np.int64) - one.min(initial=0) for one in _facts(listing, column, rows, bands)]
            )
            texts = [listing.mark_text(column, int(rows[one]), int(bands[one])) for one in first_of_each(kinds)]
            found.append(words(texts, kinds))
    return found


def write_shown(
    listing: Listing, lines: Ints, columns: Sequence[GridColumn], path: Path, inputs: list[str], progress: Progress
) -> tuple[int, int]:
    """Returns how many rows were written, and how many cells guarded. A suppression record reaches no file."""
    review, like = listing.review, format_for(path)
    lines = lines[review.ledger.status[listing.bands.rows[lines]] != int(Status.SUPPRESSOR)]
    if not len(lines):
        raise InputError("These rows are all of suppression lists, which are never exported.")
    table = pa.table(shown_cells(listing, lines, columns, progress), names=list(map(str, range(len(columns)))))
    headings = [column_heading(review, column) for column in columns]
    with OutputFolder(path.parent, protect=inputs) as folder:
        return len(lines), folder.write_table(path.stem, table, like, progress, headings, name=path.name)


def _facts(listing: Listing, column: MarkColumn, rows: Ints, bands: Ints) -> list[Ints]:
    """All that a column's words depend on, so that they are worked out once for each kind of row."""
    review, ledger, hits = listing.review, listing.review.ledger, listing.review.hits
    status, cause = ledger.status[rows], ledger.cause[rows]
    if column is MarkColumn.SCORE:
        return [status, ledger.score[rows] if listing.case_scores is None else listing.case_scores[bands]]
    if column is MarkColumn.CHANGE:
        return [listing.changes[rows]]
    detail = np.pad(review.result.stops.detail, (0, len(ledger) - len(review.result.stops.detail)))
    halved = flags_at(hits.row[hits.applied & (hits.half != 0)], len(ledger))
    of_cause = [np.where(cause == NO_ROW, -1, one[cause]) for one in (ledger.status, detail)]
    segments = [review.cells.segment_of(one) for one in (rows, cause)]
    own = [ledger.seed, ledger.verdict, ledger.reason, ledger.group != NO_GROUP, detail, halved, listing.doubts]
    return [status, *of_cause, *segments, *(one[rows] for one in own)]


def _refs(review: Review) -> pa.Array:
    """`Cells.ref` of every row."""
    cells, chunks = review.cells, []
    for index, segment in enumerate(cells.segments):
        if names := segment.mailing.columns(Role.REF):
            chunks.append(cells.cells_at(index, names[0], cells.rows_in(index)))
        else:
            numbers = pa.array(np.arange(1, len(segment) + 1)).cast(pa.string())
            chunks.append(
                pc.if_else(segment.added, cells.ref(int(cells.starts[index])), numbers) if len(segment) else numbers
            )
    return pa.concat_arrays(chunks)
