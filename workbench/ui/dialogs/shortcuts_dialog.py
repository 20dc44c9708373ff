"""The list of keyboard shortcuts, read from the menus so that it cannot go stale."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QMenu, QVBoxLayout, QWidget

from workbench.ui.widgets.tables import RecordTable


class ShortcutsDialog(QDialog):
    def __init__(self, parent: QWidget, menus: Sequence[QMenu]) -> None:
        super().__init__(parent)
        self.setWindowTitle("Keyboard shortcuts")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        native = QKeySequence.SequenceFormat.NativeText
        self.table = RecordTable("Keyboard shortcuts", ["Command", "Keys", "Menu"])
        self.table.show_records(
            [
                (
                    action.text().partition("\t")[0].replace("&", "").rstrip("…"),
                    " or ".join(keys.toString(native) for keys in action.shortcuts())
                    or action.text().partition("\t")[2],
                    menu.title().replace("&", ""),
                )
                for menu in menus
                for action in menu.actions()
                if not action.shortcut().isEmpty() or "\t" in action.text()  # the grid's keys are written after a tab
            ]
        )
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        buttons.rejected.connect(self.reject)
        column = QVBoxLayout(self)
        column.addWidget(self.table)
        column.addWidget(buttons)
        self.resize(560, 580)
