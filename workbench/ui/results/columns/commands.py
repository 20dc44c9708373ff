"""The commands that act on one column: from its heading's menu, or on the cursor's column from the Review menu."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, QPoint, Qt, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu

from workbench.ui.results.columns.arranger import ColumnArranger
from workbench.ui.results.columns.dialog import ColumnsDialog
from workbench.ui.results.grid import ResultsGrid
from workbench.ui.widgets.actions import make_action


class ColumnCommands(QObject):
    sort_requested = Signal(int)

    def __init__(self, grid: ResultsGrid, by_column: QAction) -> None:
        super().__init__(grid)
        self._grid, self.arranger = grid, ColumnArranger(grid)
        self.dialog: ColumnsDialog | None = None
        self.sort = self._on_column("Sort &by This Column", self.sort_requested.emit, "", "Alt+B")
        self.hide = self._on_column("&Hide This Column", partial(self.arranger.set_hidden, hidden=True), "", "Ctrl+0")
        self.freeze = self._on_column("Free&ze up to This Column", self._freeze, "pin", "Ctrl+9")
        self.unfreeze = make_action(self, "U&nfreeze Columns", partial(self.arranger.freeze, 0))
        self.moves = [
            self._on_column(f"Move Column {side}", partial(self.arranger.move, by=by), "", f"Alt+Shift+{side}")
            for side, by in (("Left", -1), ("Right", 1))
        ]
        self.arrange = make_action(
            self,
            "Arran&ge Columns…",
            self._arrange,
            icon_name="columns-3",
            keys="Ctrl+4",
            tip="Hide, move and freeze the grid's columns",
        )
        self._by_column = by_column
        self.all = [self.sort, self.hide, self.freeze, self.unfreeze, *self.moves, self.arrange]
        grid.headings.sectionClicked.connect(self.sort_requested)
        grid.headings.customContextMenuRequested.connect(self._show_menu)

    def _on_column(self, text: str, slot: Callable[[int], object], icon_name: str, key: str) -> QAction:
        def act() -> None:
            if (index := self._grid.currentIndex()).isValid():
                slot(index.column())

        return self._grid.command(text, act, icon_name, key, "")

    def _freeze(self, column: int) -> None:
        self.arranger.freeze(self._grid.headings.in_order().index(column) + 1)

    def _arrange(self) -> None:
        self.dialog = ColumnsDialog(self._grid, self.arranger)
        self.dialog.open()

    def _show_menu(self, place: QPoint) -> None:
        headings, menu = self._grid.headings, QMenu(self._grid)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        if (column := headings.column_at(place.x())) >= 0 and self._grid.go_to_column(column):
            menu.addAction(self._by_column)
            menu.addActions([one for one in self.all[:-1] if one is not self.hide or self.arranger.can_hide(column)])
            menu.addSeparator()
        menu.addAction(self.arrange)
        menu.popup(headings.viewport().mapToGlobal(place))
