"""Tests a condition on the grid's columns: as edited, and lined up across lists whatever their headings."""

from collections.abc import Iterator, Mapping

import numpy as np

from workbench.core.arrays import Mask
from workbench.core.coded import Coded
from workbench.core.headings import find_heading
from workbench.core.progress import Progress
from workbench.engine import Batch, RowValues, holds, prepare_batch
from workbench.project.review.display.columns import WHOLES, GridColumn, column_cells, column_heading
from workbench.project.review.state import Review


def testable_columns(review: Review) -> dict[GridColumn, str]:
    """The heading by which a condition names each column that holds cells."""
    names: dict[GridColumn, str] = {}
    for place, own in enumerate(review.cells.columns):
        for name in (*own.names.values(), column_heading(review, place)):
            if place not in names and find_heading(name, names.values()) is None:
                names[place] = name
    wholes = {column: column_heading(review, column) for column, one in WHOLES.items() if one.is_spread(review.cells)}
    free: dict[GridColumn, str] = {one: name for one, name in wholes.items() if not find_heading(name, names.values())}
    return free | names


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
