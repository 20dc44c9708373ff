"""Tests a condition on the grid's columns: as edited, and lined up across lists whatever their headings."""

from functools import partial

import numpy as np

from workbench.core.arrays import Mask
from workbench.core.coded import Coded
from workbench.core.headings import heading_key
from workbench.core.lazy import Lazy
from workbench.core.progress import Progress
from workbench.engine import Batch, RowValues, holds, prepare_batch
from workbench.project.review.display.columns import WHOLES, GridColumn, column_cells, column_heading
from workbench.project.review.state import Review


def testable_columns(review: Review) -> dict[GridColumn, str]:
    """The heading by which a condition names each column that holds cells."""
    wholes = [column for column, one in WHOLES.items() if one.is_spread(review.cells)]
    offered: dict[GridColumn, list[str]] = {
        place: [*own.names.values()] for place, own in enumerate(review.cells.columns)
    }
    names, taken = {}, set()
    for column in *offered, *wholes:
        free = (
            name
            for name in (*offered.get(column, ()), column_heading(review, column))
            if heading_key(name) not in taken
        )
        if name := next(free, None):
            names[column] = name
            taken.add(heading_key(name))
    return {column: names[column] for column in (*wholes, *offered) if column in names}


def rows_passing(review: Review, batch: Batch, condition: str, progress: Progress) -> Mask:
    """`batch` is the run's, so a row that was added since does not pass. Raises ExpressionError."""
    fields = prepare_batch(batch, review.result.settings, progress).fields()
    edited = Lazy({name: partial(_edited_cells, review, column) for column, name in testable_columns(review).items()})
    passing = holds(RowValues(fields, replaced=edited), condition)
    return np.pad(passing, (0, len(review.ledger) - len(passing)))


def _edited_cells(review: Review, column: GridColumn) -> Coded:
    return Coded.of(column_cells(review, column)[: review.rows_run])
