"""A control for a value too big for the form: a button that sums it up and opens its editor."""

from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QVBoxLayout, QWidget

from workbench.settings.catalogue import Setting
from workbench.ui.form.controls.basic import Control
from workbench.ui.widgets.actions import make_button
from workbench.ui.widgets.plain_text import plain_label
from workbench.ui.widgets.theme import Tone


class ValueDialog(QDialog):
    """An OK-or-Cancel dialog that gives one `value`. Subclasses put their editor in `body`."""

    def __init__(self, parent: QWidget, title: str, help_text: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.body = QVBoxLayout()
        self.buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel)
        self.buttons.accepted.connect(self.accept)
        self.buttons.rejected.connect(self.reject)
        column = QVBoxLayout(self)
        column.addWidget(plain_label(help_text, wrap=True, tone=Tone.MUTED))
        column.addLayout(self.body, 1)
        column.addWidget(self.buttons)

    def value(self) -> Any:
        raise NotImplementedError


class DialogControl(Control):
    def __init__(self, setting: Setting) -> None:
        super().__init__(setting)
        self._value = setting.default
        self.button = make_button("Edit…", self._open, setting.help)
        self.fill_with(self.button)

    def make_dialog(self) -> ValueDialog:
        raise NotImplementedError

    def summary(self) -> str:
        """How the value differs from the built-in one; empty if it does not."""
        raise NotImplementedError

    def value(self) -> Any:
        return self._value

    def show_value(self, value: Any) -> None:
        self._value = value
        self.button.setText(f"{self.summary() or 'Edit'}…")

    def _open(self) -> None:
        self.dialog = self.make_dialog()
        self.dialog.accepted.connect(self._take_edit)
        self.dialog.open()

    def _take_edit(self) -> None:
        self.show_value(self.dialog.value())
        self.edited.emit()
