"""The forms for a row to be added to a list, and for the parts of a name or address."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QLineEdit,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

from workbench.project.review.display.rows import MailedList
from workbench.ui.widgets.plain_text import plain_label, set_help
from workbench.ui.widgets.theme import Tone


class NewRowDialog(QDialog):
    entered = Signal(int, object)  # the list's index, and the cells by column

    def __init__(self, parent: QWidget, lists: Sequence[MailedList], first_choice: int | None) -> None:
        super().__init__(parent)
        self.setWindowTitle("Add a row")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._lists = lists
        self.fields: dict[str, QLineEdit] = {}
        self.list = QComboBox()
        set_help(self.list, "List", "The list that gains the row")
        for one in lists:
            self.list.addItem(one.name, one.index)
        self.list.setCurrentIndex(max(self.list.findData(first_choice), 0))
        self._area = QScrollArea(widgetResizable=True)
        self._area.setFrameShape(QScrollArea.Shape.NoFrame)
        self._area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        choices = QDialogButtonBox.StandardButton
        self._buttons = QDialogButtonBox(choices.Ok | choices.Cancel)
        self._buttons.accepted.connect(self.accept)
        self._buttons.rejected.connect(self.reject)
        column = QVBoxLayout(self)
        column.addWidget(self.list)
        column.addWidget(self._area, 1)
        column.addWidget(plain_label("The row is kept in the project. Your file is not changed.", tone=Tone.MUTED))
        column.addWidget(self._buttons)
        self.list.setVisible(self.list.count() > 1)
        self.list.currentIndexChanged.connect(self._show_fields)
        self._show_fields()
        next(iter(self.fields.values())).setFocus()
        self.resize(440, min(130 + 32 * len(self.fields), 560))

    def accept(self) -> None:
        self.entered.emit(self.list.currentData(), {name: field.text() for name, field in self.fields.items()})
        super().accept()

    def _show_fields(self) -> None:
        page = QWidget()
        form = QFormLayout(page)
        self.fields = {name: QLineEdit() for name in self._lists[self.list.currentIndex()].columns}
        self._area.setWidget(page)
        before: QWidget = self.list
        for name, field in self.fields.items():
            set_help(field, name)
            form.addRow(plain_label(name[:40]), field)
            self.setTabOrder(before, before := field)


class PartsDialog(QDialog):
    entered = Signal(object)  # the cells that were changed, by column

    def __init__(self, parent: QWidget, title: str, parts: Mapping[str, str]) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.fields = {name: QLineEdit(text) for name, text in parts.items()}
        self._shown = {name: field.text() for name, field in self.fields.items()}
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        form = QFormLayout(self)
        for name, field in self.fields.items():
            set_help(field, name)
            form.addRow(plain_label(name[:40]), field)
        form.addRow(plain_label("The change is kept in the project. Your file is not changed.", tone=Tone.MUTED))
        form.addRow(buttons)

    def accept(self) -> None:
        if changed := {name: one.text() for name, one in self.fields.items() if one.text() != self._shown[name]}:
            self.entered.emit(changed)
        super().accept()
