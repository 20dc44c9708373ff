"""Tests a condition on the grid's columns: as edited, and lined up across lists whatever their headings."""

from collections.abc import Iterator, Mapping

import numpy as np

from workbench.core.arrays import Mask
from workbench.core.coded import Coded
from workbench.core.headings import heading_key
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
    passing = holds(RowValues(fields, replaced=_CellsOnDemand(review)), condition)
    return np.pad(passing, (0, len(review.ledger) - len(passing)))


class _CellsOnDemand(Mapping[str, Coded]):
    def __init__(self, review: Review) -> None:
        self._review = review
        self._columns = {name: column for column, name in testable_columns(review).items()}
        self._cells: dict[str, Coded] = {}

    def __getitem__(self, name: str) -> Coded:
        if name not in self._cells:
            self._cells[name] = Coded.of(column_cells(self._review, self._columns[name])[: self._review.rows_run])
        return self._cells[name]

    def __contains__(self, name: object) -> bool:
        return name in self._columns

    def __iter__(self) -> Iterator[str]:
        return iter(self._columns)

    def __len__(self) -> int:
        return len(self._columns)
