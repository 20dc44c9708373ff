"""The grid's columns: those that it adds, and the lists' own."""

from collections import Counter
from enum import Enum, auto

import pyarrow as pa

from workbench.core.roles import Role
from workbench.project.review.display.wholes import WHOLE_ADDRESS, WHOLE_NAME
from workbench.project.review.state import Review


class MarkColumn(Enum):
    """The columns that the grid shows beside the lists' own."""

    STATUS = auto()
    GROUP = auto()
    SCORE = auto()
    CAUTION = auto()  # a row's doubt or, if it is suppressed or excluded, the cause
    LIST = auto()
    ROW = auto()
    NAME = auto()
    ADDRESS = auto()
    CHANGE = auto()
    REASON = auto()


GridColumn = MarkColumn | int  # a number is an index in `Cells.columns`

WHOLES = {MarkColumn.NAME: WHOLE_NAME, MarkColumn.ADDRESS: WHOLE_ADDRESS}
_HEADINGS = {
    MarkColumn.ROW: "Record",
    MarkColumn.CAUTION: "Doubt or cause",
    MarkColumn.NAME: "Whole name",
    MarkColumn.ADDRESS: "Whole address",
}


def holds_cells(column: GridColumn) -> bool:
    """Whether it shows what the lists say, and not what the run made of them."""
    return isinstance(column, int) or column in WHOLES


def column_heading(review: Review, column: GridColumn) -> str:
    """On one line, and never blank."""
    if isinstance(column, MarkColumn):
        return _HEADINGS.get(column, column.name.title())
    own = review.cells.columns[column]
    return " ".join((own.heading.strip() or next(iter(own.names.values()))).split())


def column_role(review: Review, column: GridColumn) -> Role | None:
    return review.cells.columns[column].role if isinstance(column, int) else None


def column_keys(review: Review) -> dict[GridColumn, str]:
    """What each column is known by from one run, or one day, to the next."""
    keys: dict[GridColumn, str] = {column: column.name for column in MarkColumn}
    seen = Counter[str]()
    for place, own in enumerate(review.cells.columns):
        name = next(iter(own.names.values()))
        keys[place] = f"{seen[name]}:{name}"
        seen[name] += 1
    return keys


def column_blocks(review: Review, column: int) -> list[int]:
    """The address blocks that one of the lists' own columns belongs to, in any of the lists."""
    lists, names = review.cells.lists, review.cells.columns[column].names
    return sorted({lists[index].mailing.blocks.get(name, 0) for index, name in names.items()} - {0})


def column_cells(review: Review, column: GridColumn) -> pa.ChunkedArray:
    """Every row's cell, as edited, in a column that `holds_cells`."""
    cells = review.cells
    return cells.column(cells.columns[column].names) if isinstance(column, int) else WHOLES[column].column(cells)
