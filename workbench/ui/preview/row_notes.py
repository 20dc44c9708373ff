"""The list of a file's ragged and skipped rows."""

from typing import Any

from PySide6.QtCore import QAbstractTableModel, QObject, Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QTableView, QVBoxLayout, QWidget

from workbench.files.loading import LoadedList
from workbench.ui.widgets.tables import ROOT_INDEX, ModelIndex

_HEADINGS = ("Row", "What was done", "Why")


class _Notes(QAbstractTableModel):
    """Ragged rows first, since they are the ones to look into."""

    def __init__(self, loaded: LoadedList, parent: QObject) -> None:
        super().__init__(parent)
        self._notes, self._kept = loaded.bad_rows + loaded.skipped_rows, len(loaded.bad_rows)

    def rowCount(self, parent: ModelIndex = ROOT_INDEX) -> int:
        return 0 if parent.isValid() else len(self._notes)

    def columnCount(self, parent: ModelIndex = ROOT_INDEX) -> int:
        return 0 if parent.isValid() else len(_HEADINGS)

    def data(self, index: ModelIndex, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role != Qt.ItemDataRole.DisplayRole or not index.isValid():
            return None
        note = self._notes[index.row()]
        return (f"{note.row:,}", "Kept" if index.row() < self._kept else "Skipped", note.reason)[index.column()]

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        wanted = role == Qt.ItemDataRole.DisplayRole and orientation is Qt.Orientation.Horizontal
        return _HEADINGS[section] if wanted else None


class RowNotesDialog(QDialog):
    def __init__(self, loaded: LoadedList, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Ragged and skipped rows")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.table = QTableView(showGrid=False)
        self.table.setTabKeyNavigation(False)
        self.table.setAlternatingRowColors(True)
        self.table.setAccessibleName(self.windowTitle())
        self.table.setModel(_Notes(loaded, self))
        self.table.verticalHeader().hide()
        self.table.horizontalHeader().setStretchLastSection(True)
        self.table.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        self.table.setColumnWidth(1, 130)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        buttons.rejected.connect(self.reject)
        column = QVBoxLayout(self)
        column.addWidget(self.table)
        column.addWidget(buttons)
        self.resize(540, 380)
