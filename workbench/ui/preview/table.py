"""A list's first rows, with a role to choose over each column."""

from collections.abc import Collection
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QEvent, QObject, QSize, Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QComboBox, QHeaderView, QTableView, QWidget

from workbench.core.roles import Role
from workbench.files.loading import LoadedList
from workbench.ui.form.captions import caption
from workbench.ui.form.controls.basic import SteadyComboBox
from workbench.ui.widgets.icons import icon
from workbench.ui.widgets.plain_text import plain_tip, set_help
from workbench.ui.widgets.tables import ROOT_INDEX, ModelIndex
from workbench.ui.widgets.theme import Tone, colour, tint

PREVIEW_ROWS = 1_000
_LONGEST_SHOWN = 500
_MARGIN = 3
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


class RoleHeader(QHeaderView):
    """Headings with a role box over each. Boxes are made as columns come into view, since there may be thousands."""

    role_chosen = Signal(str, str)  # the column's name, and the role
    column_focused = Signal(int)

    def __init__(self, model: PreviewModel, parent: QWidget) -> None:
        super().__init__(Qt.Orientation.Horizontal, parent)
        self._model = model
        self._boxes: dict[int, QComboBox] = {}
        self._box_height = SteadyComboBox().sizeHint().height()
        self.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignBottom)
        self.setTextElideMode(Qt.TextElideMode.ElideRight)
        self.setMinimumSectionSize(60)
        self.sectionResized.connect(self.place_boxes)

    def sizeHint(self) -> QSize:
        plain = super().sizeHint()
        return QSize(plain.width(), plain.height() + self._box_height + _MARGIN)

    def box(self, column: int) -> QComboBox:
        if column not in self._boxes:
            box = self._boxes[column] = SteadyComboBox()
            box.setParent(self.viewport())
            box.setMaxVisibleItems(len(Role))
            for role in Role.IGNORE, *(role for role in Role if role is not Role.IGNORE):
                used = role is not Role.IGNORE
                box.addItem(icon("check", Tone.GOOD) if used else icon("minus", Tone.MUTED), caption(role), role.value)
            box.activated.connect(lambda: self.role_chosen.emit(self._model.roles[column][0], box.currentData()))
            box.installEventFilter(self)
            self._label(column)
            self._chain_tabs()
        return self._boxes[column]

    def show_roles(self) -> None:
        for column in [column for column in self._boxes if column >= len(self._model.roles)]:
            self._boxes[column].hide()
            self._boxes.pop(column).deleteLater()
        for column in self._boxes:
            self._label(column)
        self.place_boxes()

    def place_boxes(self) -> None:
        count = min(self.count(), len(self._model.roles))
        first, last = self.logicalIndexAt(0), self.logicalIndexAt(self.width())
        # One more on each side gives the Tab key somewhere to go.
        for column in range(max(first - 1, 0), count if last < 0 else min(last + 2, count)):
            if self.sectionViewportPosition(column) < self.width() + 1000:
                self.box(column)
        for column, box in self._boxes.items():
            left, width = self.sectionViewportPosition(column), self.sectionSize(column)
            box.setGeometry(left + _MARGIN, _MARGIN, width - 2 * _MARGIN - 1, self._box_height)
            box.show()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.place_boxes()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() is QEvent.Type.FocusIn:
            for column in [column for column, box in self._boxes.items() if box is watched]:
                self.column_focused.emit(column)
        return super().eventFilter(watched, event)

    def _label(self, column: int) -> None:
        name, role = self._model.roles[column]
        box = self._boxes[column]
        box.setCurrentIndex(box.findData(role.value))
        set_help(box, f"Role of {name}", f'What the column "{name}" holds. An ignored column is still exported.')

    def _chain_tabs(self) -> None:
        before = self.parentWidget()
        for column in sorted(self._boxes):
            if before:
                self.setTabOrder(before, self._boxes[column])
            before = self._boxes[column]


class PreviewTable(QTableView):
    def __init__(self) -> None:
        super().__init__(wordWrap=False, cornerButtonEnabled=False)
        self.setTabKeyNavigation(False)
        self.setAlternatingRowColors(True)
        self.setAccessibleName("The list's first rows")
        self.rows = PreviewModel(self)
        self.roles = RoleHeader(self.rows, self)
        self.setHorizontalHeader(self.roles)
        self.setModel(self.rows)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 8)
        self.verticalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.roles.column_focused.connect(self._reveal)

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
        self.roles.show_roles()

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
