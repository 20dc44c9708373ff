"""A read-only view of a table of any length."""

from collections.abc import Sequence
from typing import Any

import pyarrow as pa
from PySide6.QtCore import QAbstractTableModel, QObject, Qt
from PySide6.QtWidgets import QHeaderView, QTableView

from workbench.ui.widgets.plain_text import plain_tip, set_help
from workbench.ui.widgets.tables import ROOT_INDEX, ModelIndex

_DISPLAY, _TIP = Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.ToolTipRole
_LONGEST_SHOWN = 1000
_ROWS_MEASURED = 50
_WIDEST = 320


class ArrowModel(QAbstractTableModel):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._columns: list[pa.ChunkedArray] = []
        self._headings: Sequence[str] = ()

    def show_columns(self, headings: Sequence[str], columns: Sequence[pa.ChunkedArray]) -> None:
        self.beginResetModel()
        self._headings, self._columns = headings, list(columns)
        self.endResetModel()

    def rowCount(self, parent: ModelIndex = ROOT_INDEX) -> int:
        return len(self._columns[0]) if self._columns and not parent.isValid() else 0

    def columnCount(self, parent: ModelIndex = ROOT_INDEX) -> int:
        return 0 if parent.isValid() else len(self._columns)

    def text(self, row: int, column: int) -> str:
        return str(self._columns[column][row].as_py())[:_LONGEST_SHOWN]

    def data(self, index: ModelIndex, role: int = _DISPLAY) -> Any:
        if role not in (_DISPLAY, _TIP) or not index.isValid():
            return None
        text = self.text(index.row(), index.column())
        return text if role == _DISPLAY else plain_tip(text)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _DISPLAY) -> Any:
        return self._headings[section] if role == _DISPLAY and orientation is Qt.Orientation.Horizontal else None


class ArrowView(QTableView):
    def __init__(self, name: str) -> None:
        super().__init__(wordWrap=False, showGrid=False)
        self.setAlternatingRowColors(True)
        self.setTabKeyNavigation(False)
        set_help(self, name)
        self.setToolTip("")
        self.rows = ArrowModel(self)
        self.setModel(self.rows)
        # Selecting a whole column of a million rows would stall the window.
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.verticalHeader().hide()
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 8)
        self.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        self.horizontalHeader().setHighlightSections(False)
        self.horizontalHeader().setStretchLastSection(True)

    def show_columns(self, headings: Sequence[str], columns: Sequence[pa.ChunkedArray]) -> None:
        self.rows.show_columns(headings, columns)
        for column, heading in enumerate(headings):
            texts = [heading, *(self.rows.text(row, column) for row in range(min(len(columns[0]), _ROWS_MEASURED)))]
            self.setColumnWidth(column, min(self.fontMetrics().horizontalAdvance(max(texts, key=len)) + 28, _WIDEST))
