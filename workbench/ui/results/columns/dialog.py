"""Chooses which columns the grid shows, and their order. The grid follows each change."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QHBoxLayout, QListWidget, QListWidgetItem, QSpinBox, QVBoxLayout

from workbench.ui.results.columns.arranger import ColumnArranger
from workbench.ui.results.grid import ResultsGrid
from workbench.ui.widgets.actions import make_button
from workbench.ui.widgets.plain_text import plain_label, set_help
from workbench.ui.widgets.theme import set_look

_COLUMN = Qt.ItemDataRole.UserRole


class ColumnsDialog(QDialog):
    def __init__(self, grid: ResultsGrid, arranger: ColumnArranger) -> None:
        super().__init__(grid.window())
        self.setWindowTitle("Arrange Columns")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._grid, self._arranger = grid, arranger
        self.list = QListWidget()
        self.list.setDragDropMode(QListWidget.DragDropMode.InternalMove)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setSpacing(1)
        set_look(self.list, "card")
        set_help(self.list, "Columns", "Tick the columns to show (Space), and drag them into order.")
        self.frozen = QSpinBox()
        set_help(self.frozen, "Frozen columns", "How many of the first columns stay in sight as you scroll sideways.")
        self.up = make_button("Move &Up", partial(self._move, -1), "Further left in the grid", icon_name="arrow-up")
        self.down = make_button("Move &Down", partial(self._move, 1), "Further right", icon_name="arrow-down")
        self.reset = make_button("&Reset", self._reset, "Show every column, in the usual order", icon_name="rotate-ccw")
        self._lay_out()
        self._fill()
        self.list.itemChanged.connect(self._take_tick)
        self.list.model().rowsMoved.connect(self._take_order)
        self.frozen.valueChanged.connect(arranger.freeze)
        grid.rows.modelReset.connect(self._fill)

    def _lay_out(self) -> None:
        close = make_button("Close", self.accept, "The columns stay as you have arranged them")
        close.setDefault(True)
        side = QVBoxLayout()
        for button in self.up, self.down, self.reset:
            side.addWidget(button)
        side.addSpacing(10)
        side.addWidget(plain_label("Frozen columns"))
        side.addWidget(self.frozen)
        side.addStretch()
        side.addWidget(close)
        row = QHBoxLayout(self)
        row.addWidget(self.list, 1)
        row.addLayout(side)
        self.resize(420, 480)

    def _fill(self) -> None:
        self.list.blockSignals(True)
        self.list.clear()
        for column in self._arranger.order:
            item = QListWidgetItem(self._grid.rows.heading(column), self.list)
            item.setData(_COLUMN, column)
            item.setCheckState(Qt.CheckState.Unchecked if self._grid.isColumnHidden(column) else Qt.CheckState.Checked)
            if not self._arranger.can_hide(column):
                item.setFlags(item.flags() & ~Qt.ItemFlag.ItemIsUserCheckable)
                item.setToolTip("Always shown")
        self.list.setCurrentRow(0)
        self.list.blockSignals(False)
        self._show_frozen()

    def _show_frozen(self) -> None:
        self.frozen.blockSignals(True)
        self.frozen.setMaximum(self.list.count())
        self.frozen.setValue(self._grid.headings.frozen_count)
        self.frozen.blockSignals(False)

    def _take_tick(self, item: QListWidgetItem) -> None:
        self._arranger.set_hidden(item.data(_COLUMN), item.checkState() == Qt.CheckState.Unchecked)
        self._show_frozen()

    def _take_order(self) -> None:
        self._arranger.set_order(self.list.item(place).data(_COLUMN) for place in range(self.list.count()))

    def _move(self, by: int) -> None:
        if 0 <= (place := self.list.currentRow() + by) < self.list.count():
            self.list.insertItem(place, self.list.takeItem(place - by))
            self.list.setCurrentRow(place)
            self._take_order()

    def _reset(self) -> None:
        self._arranger.reset()
        self._fill()
