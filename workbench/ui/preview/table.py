"""A list's first rows, with a role to choose over each column."""

from collections.abc import Collection
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QObject, Qt
from PySide6.QtWidgets import QHeaderView, QTableView

from workbench.core.roles import Role
from workbench.files.loading import LoadedList
from workbench.ui.form.captions import caption
from workbench.ui.preview.header import RoleHeader
from workbench.ui.widgets.plain_text import plain_tip
from workbench.ui.widgets.tables import ROOT_INDEX, ModelIndex
from workbench.ui.widgets.theme import Tone, colour, tint

PREVIEW_ROWS = 1_000
_LONGEST_SHOWN = 500
_Data = Qt.ItemDataRole


class PreviewModel(QAbstractTableModel):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.loaded: LoadedList | None = None
        self.roles: list[tuple[str, Role]] = []
        self._ragged: dict[int, str] = {}
        self._columns: list[Any] = []

    def show_list(self, loaded: LoadedList | None) -> None:
        self.beginResetModel()
        self.loaded = loaded
        self._columns = loaded.mailing.table.slice(0, PREVIEW_ROWS).columns if loaded else []
        self.roles = list(loaded.mailing.roles.items()) if loaded else []
        self._ragged = {note.row: note.reason for note in loaded.bad_rows[:PREVIEW_ROWS]} if loaded else {}
        self.endResetModel()

    def rowCount(self, parent: ModelIndex = ROOT_INDEX) -> int:
        return min(self.loaded.mailing.table.num_rows, PREVIEW_ROWS) if self.loaded and not parent.isValid() else 0

    def columnCount(self, parent: ModelIndex = ROOT_INDEX) -> int:
        return 0 if parent.isValid() else len(self.roles)

    def text(self, row: int, column: int) -> str:
        return str(self._columns[column][row].as_py()[:_LONGEST_SHOWN])

    def data(self, index: ModelIndex, role: int = _Data.DisplayRole) -> Any:
        if not self.loaded or not index.isValid():
            return None
        if role == _Data.DisplayRole:
            return " ↵ ".join(self.text(index.row(), index.column()).splitlines())
        if role == _Data.ForegroundRole and self.roles[index.column()][1] is Role.IGNORE:
            return colour(Tone.MUTED)
        if role in (_Data.BackgroundRole, _Data.ToolTipRole):
            fault = self._ragged.get(int(self.loaded.row_numbers[index.row()]))
            if role == _Data.BackgroundRole:
                return tint(Tone.WARNING) if fault else None
            return plain_tip(self.text(index.row(), index.column()) + (f"\n\nThis row {fault}." if fault else ""))
        return None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _Data.DisplayRole) -> Any:
        if not self.loaded or role not in (_Data.DisplayRole, _Data.ToolTipRole):
            return None
        if orientation is Qt.Orientation.Vertical:
            return str(self.loaded.row_numbers[section]) if role == _Data.DisplayRole else None
        name = self.roles[section][0][:_LONGEST_SHOWN]
        return name if role == _Data.DisplayRole else plain_tip(name)


class PreviewTable(QTableView):
    def __init__(self) -> None:
        super().__init__(wordWrap=False, cornerButtonEnabled=False)
        self.setTabKeyNavigation(False)
        self.setAlternatingRowColors(True)
        self.setAccessibleName("The list's first rows")
        self.rows = PreviewModel(self)
        self.roles = RoleHeader(self)
        self.setHorizontalHeader(self.roles)
        self.setModel(self.rows)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 8)
        self.verticalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.roles.column_focused.connect(self._reveal)

    def show_blocks(self, shown: bool) -> None:
        self.roles.show_blocks(shown)
        self.updateGeometries()

    def show_list(self, loaded: LoadedList | None) -> None:
        """The same columns under other roles keep their widths and place."""
        before = [name for name, _ in self.rows.roles], self.rows.loaded and self.rows.loaded.read_as
        widths = [self.columnWidth(column) for column in range(len(before[0]))]
        across, down = self.horizontalScrollBar().value(), self.verticalScrollBar().value()
        self.rows.show_list(loaded)
        names = [name for name, _ in self.rows.roles]
        same = before == (names, loaded and loaded.read_as)
        self.roles.blockSignals(True)
        for column, width in enumerate(widths if same else self._fitted_widths(names)):
            self.setColumnWidth(column, width)
        self.roles.blockSignals(False)
        self.updateGeometries()
        self.horizontalScrollBar().setValue(across if same else 0)
        self.verticalScrollBar().setValue(down if same else 0)
        self.roles.show_list(loaded.mailing if loaded else None)

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        super().scrollContentsBy(dx, dy)
        self.roles.place_boxes()

    def _fitted_widths(self, names: Collection[str]) -> list[int]:
        measure = self.fontMetrics().horizontalAdvance
        rows = range(min(self.rows.rowCount(), 30, 1_000 // max(len(names), 1)))
        widths = []
        for column, (name, role) in enumerate(self.rows.roles):
            texts = [name, *(self.rows.text(row, column) for row in rows)]
            widest = min(max(measure(text[:60]) for text in texts) + 18, 260)
            widths.append(max(widest, measure(caption(role)) + 62, 112))
        return widths

    def _reveal(self, column: int) -> None:
        left = self.columnViewportPosition(column)
        beyond = max(left + self.columnWidth(column) - self.viewport().width(), 0)
        self.horizontalScrollBar().setValue(self.horizontalScrollBar().value() + (left if left < 0 else beyond))
