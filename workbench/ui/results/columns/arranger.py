"""Keeps the grid's columns as the operator arranged them, from run to run and from day to day."""

from collections.abc import Iterable

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from workbench.core.roles import NAME_ROLES, Role
from workbench.project.review.display.columns import MarkColumn, column_keys, column_role
from workbench.ui.preferences import ColumnLayout, Preferences
from workbench.ui.results.grid import ResultsGrid

_WHO = NAME_ROLES | {Role.COMPANY}
_USUALLY_FROZEN = 3  # status, group and name


class ColumnArranger(QObject):
    """A layout belongs to a set of headings, so next month's file has it too. Columns are named by model index."""

    changed = Signal()

    def __init__(self, grid: ResultsGrid) -> None:
        super().__init__(grid)
        self._grid, self._headings, self._preferences = grid, grid.headings, Preferences()
        self._keys: list[str] = []
        self._own_keys: list[str] = []
        self._layout = ColumnLayout()
        self._measured: dict[str, int] = {}
        self._applying = False
        grid.rows.modelAboutToBeReset.connect(self._stop_listening)
        grid.rows.modelReset.connect(self._take_columns)
        grid.headings.sectionMoved.connect(self._note_order)
        grid.headings.sectionResized.connect(self._note_width)

    @property
    def order(self) -> list[int]:
        """Every column, hidden or not. One that the layout does not know follows its usual neighbour."""
        order = [self._keys.index(key) for key in self._layout.order if key in self._keys]
        for column in sorted(set(range(len(self._keys))) - set(order)):
            order.insert(order.index(column - 1) + 1 if column else 0, column)
        return order

    def can_hide(self, column: int) -> bool:
        """Without its status, a row that must not be mailed would look like any other."""
        return self._grid.rows.columns[column] is not MarkColumn.STATUS

    def set_hidden(self, column: int, hidden: bool) -> None:
        if self.can_hide(column) and hidden != self._headings.isSectionHidden(column):
            count, key, order = self._headings.frozen_count, self._keys[column], self.order
            shown_before = sum(not self._headings.isSectionHidden(one) for one in order[: order.index(column)])
            count += (-1 if hidden else 1) * (shown_before < count)
            others = tuple(one for one in self._layout.hidden if one != key)
            self._change(replace(self._layout, hidden=others + (key,) * hidden, frozen=count))

    def set_order(self, columns: Iterable[int]) -> None:
        self._change(replace(self._layout, order=tuple(self._keys[column] for column in columns)))

    def move(self, column: int, by: int) -> None:
        """Past the next column shown, to the left (-1) or the right (1)."""
        shown, order = self._headings.in_order(), self.order
        if 0 <= (place := shown.index(column) + by) < len(shown):
            order.insert(order.index(shown[place]), order.pop(order.index(column)))
            self.set_order(order)

    def freeze(self, count: int) -> None:
        """Keep the first columns in sight."""
        self._change(replace(self._layout, frozen=count))

    def reset(self) -> None:
        self._change(ColumnLayout())

    def measure_afresh(self) -> None:
        """The next rows are another run's, whose cells may be wider."""
        self._measured = {}

    def _change(self, layout: ColumnLayout) -> None:
        self._remember(layout)
        self._apply()
        self.changed.emit()

    def _remember(self, layout: ColumnLayout) -> None:
        self._layout = layout
        self._preferences.save_column_layout(self._own_keys, layout)

    def _stop_listening(self) -> None:
        self._applying = True

    def _take_columns(self) -> None:
        listing = self._grid.rows.listing
        keys = column_keys(listing.review) if listing else {}
        self._keys = [keys[column] for column in self._grid.rows.columns]
        own = sorted(key for column, key in keys.items() if isinstance(column, int))
        if own != self._own_keys:
            self._own_keys, self._layout, self._measured = own, self._preferences.column_layout(own), {}
        self._apply()

    def _apply(self) -> None:
        grid, headings, layout = self._grid, self._headings, self._layout
        self._applying = True
        for place, column in enumerate(self.order):
            key = self._keys[column]
            headings.moveSection(headings.visualIndex(column), place)
            headings.setSectionHidden(column, key in layout.hidden and self.can_hide(column))
            # Measured once, so that sorting and filtering do not make the columns jump.
            if key not in self._measured and grid.rows.rowCount():
                self._measured[key] = grid.sizeHintForColumn(column)
            if width := layout.widths.get(key) or self._measured.get(key):
                grid.setColumnWidth(column, width)
        headings.frozen_count = self._usually_frozen() if layout.frozen is None else layout.frozen
        self._applying = False
        grid.leave_hidden_column()
        grid.viewport().update()
        headings.viewport().update()

    def _usually_frozen(self) -> int:
        """As far as the name, if that is in its usual place."""
        listing = self._grid.rows.listing
        if not listing or len(listing.columns) < _USUALLY_FROZEN:
            return 0
        column = listing.columns[_USUALLY_FROZEN - 1]
        return _USUALLY_FROZEN if column is MarkColumn.NAME or column_role(listing.review, column) in _WHO else 1

    def _note_order(self) -> None:
        if not self._applying:
            self.set_order(map(self._headings.logicalIndex, range(self._headings.count())))

    def _note_width(self, column: int, before: int, width: int) -> None:
        # The last column is stretched, so its width is no one's choice.
        if not self._applying and width and column != self._headings.in_order()[-1]:
            self._remember(replace(self._layout, widths={**self._layout.widths, self._keys[column]: width}))
            self._grid.viewport().update()
            self._headings.viewport().update()
