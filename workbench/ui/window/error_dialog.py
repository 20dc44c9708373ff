"""What the user sees when something goes wrong that no part of the window expected."""

import sys
from traceback import format_exception
from types import TracebackType

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMessageBox, QWidget

from workbench.core.errors import InputError, is_lack_of_memory
from workbench.ui.preferences import APPLICATION_NAME


class ErrorDialog(QMessageBox):
    """`report` serves as `sys.excepthook`. There is one dialog, so a fault that repeats cannot bury the window."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(QMessageBox.Icon.Warning, APPLICATION_NAME, "", QMessageBox.StandardButton.Close, parent)
        self.setTextFormat(Qt.TextFormat.PlainText)

    def report(self, kind: type[BaseException], error: BaseException, traceback: TracebackType | None) -> None:
        details = "" if isinstance(error, InputError) else "".join(format_exception(kind, error, traceback))
        if sys.stderr:
            sys.stderr.write(details)
        if self.isVisible():
            return
        if isinstance(error, InputError):
            self.setText(str(error))
        elif is_lack_of_memory(error):
            self.setText("There is not enough memory for this. Close other programs, or use fewer lists or levels.")
        else:
            self.setText(
                "The last action failed because of a fault in the program. Your lists have not been changed.\n\n"
                "If you report it, include the details, but read them first: they may quote your data."
            )
        self.setDetailedText(details)
        self.open()
