"""The bar that loads, saves and deletes printers' layouts."""

from msgspec.structs import replace
from PySide6.QtCore import Qt, Slot
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QGridLayout, QLineEdit, QMessageBox, QWidget

from workbench.core.errors import InputError
from workbench.export.mailing.layouts import delete_layout, layout_names, save_layout, with_layout
from workbench.settings.output.mailing import Mailing
from workbench.ui.form.controls.basic import SteadyComboBox
from workbench.ui.form.controls.dialog_control import ValueDialog
from workbench.ui.form.draft import Draft
from workbench.ui.widgets.actions import icon_button, make_button
from workbench.ui.widgets.plain_text import plain_label, set_help
from workbench.ui.widgets.theme import Tone

_STANDARD, _UNSAVED = "Standard layout", "This job's own layout"
LAYOUT_SETTINGS = ("max_line_length", "fixed_width", "file_per_cell", "columns")


def _with_layout_of(mailing: Mailing, other: Mailing) -> Mailing:
    return replace(mailing, **{name: getattr(other, name) for name in LAYOUT_SETTINGS})


class NameDialog(ValueDialog):
    def __init__(self, parent: QWidget, taken: list[str]) -> None:
        super().__init__(
            parent, "Save the layout", "It is saved on this computer, for any job that goes to this printer."
        )
        self._taken = [name.casefold() for name in taken]
        self.name = QLineEdit(placeholderText="The printer's name", maxLength=80)
        set_help(self.name, "The printer's name")
        self.body.addWidget(self.name)
        self.save_button = self.buttons.button(self.buttons.StandardButton.Ok)
        self.name.textChanged.connect(self._follow_name)
        self._follow_name()
        self.setMinimumWidth(380)
        self.name.setFocus()

    def value(self) -> str:
        return self.name.text().strip()

    def _follow_name(self) -> None:
        self.save_button.setEnabled(bool(self.value()))
        self.save_button.setText("Replace" if self.value().casefold() in self._taken else "Save")


class SavedLayouts(QWidget):
    """A layout that has not been saved stays on the list, so that looking at another loses nothing."""

    def __init__(self, draft: Draft) -> None:
        super().__init__()
        self._draft = draft
        self._saved: dict[str, Mailing] = {}
        self._unsaved: Mailing | None = None
        self._latest = ""  # of two names for the same layout, the one to show
        self.choice = SteadyComboBox()
        set_help(self.choice, "Printer's layout", "Load the columns and widths that were saved for a printer.")
        self.choice.activated.connect(self._load)
        self.save_button = make_button("Save As…", self._ask_to_save, "Save this layout under a printer's name")
        self.delete_button = icon_button("trash-2", "Delete the saved layout", self._ask_to_delete)
        self.problem = plain_label(wrap=True, tone=Tone.DANGER)
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 4)
        grid.setSpacing(3)
        grid.setColumnStretch(0, 1)
        for place, widget in enumerate([self.choice, self.save_button, self.delete_button]):
            grid.addWidget(widget, 0, place)
        grid.addWidget(self.problem, 1, 0, 1, 3)
        draft.updated.connect(self._refresh)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._read()

    def _read(self, problem: InputError | None = None) -> None:
        try:
            self._saved = {name: with_layout(Mailing(), name) for name in layout_names()}
        except InputError as unreadable:
            self._saved, problem = {}, unreadable
        self.problem.setText(str(problem or ""))
        self.problem.setVisible(problem is not None)
        self._refresh()

    def _offered(self) -> list[tuple[str, Mailing]]:
        return [*self._saved.items(), (_STANDARD, Mailing()), *([(_UNSAVED, self._unsaved)] if self._unsaved else [])]

    @Slot()
    def _refresh(self) -> None:
        layout, known = _with_layout_of(Mailing(), self._draft.settings.mailing), [Mailing(), *self._saved.values()]
        if layout not in known:
            self._unsaved = layout
        elif self._unsaved in known:
            self._unsaved = None
        offered = self._offered()
        fitting = [place for place, (_, one) in enumerate(offered) if one == layout]
        self.choice.clear()
        self.choice.addItems([name for name, _ in offered])
        self.choice.setCurrentIndex(max(fitting, key=lambda place: offered[place][0] == self._latest))
        self.delete_button.setEnabled(self.choice.currentIndex() < len(self._saved))
        self.save_button.setEnabled(not any(f"mailing.{name}" in self._draft.problems for name in LAYOUT_SETTINGS))

    def _load(self, place: int) -> None:
        self._latest, layout = self._offered()[place]
        settings = self._draft.settings
        self._draft.replace(replace(settings, mailing=_with_layout_of(settings.mailing, layout)))
        self._draft.edited.emit()

    def _ask_to_save(self) -> None:
        self.dialog = NameDialog(self, list(self._saved))
        self.dialog.name.setText(self._latest if self._latest in self._saved else "")
        self.dialog.name.selectAll()
        self.dialog.accepted.connect(self._save)
        self.dialog.open()

    def _save(self) -> None:
        self._latest = self.dialog.value()
        try:
            save_layout(self._latest, self._draft.settings.mailing)
        except InputError as problem:
            self._read(problem)
        else:
            self._read()

    def _ask_to_delete(self) -> None:
        name, answers = self.choice.currentText(), QMessageBox.StandardButton
        text = f"Delete the saved layout “{name}”? This job keeps its columns."
        self.question = QMessageBox(
            QMessageBox.Icon.Question, "Delete the layout", text, answers.Yes | answers.No, self
        )
        self.question.setTextFormat(Qt.TextFormat.PlainText)
        self.question.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.question.button(answers.Yes).clicked.connect(lambda: self._delete(name))
        self.question.open()

    def _delete(self, name: str) -> None:
        try:
            delete_layout(name)
        except InputError as problem:
            self._read(problem)
        else:
            self._read()
