"""A setting that is a list of small tables, such as rules: one line for each, edited in a dialog."""

from collections.abc import Callable, Sequence
from typing import Any

from msgspec import NODEFAULT
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFormLayout, QHBoxLayout, QListWidget, QListWidgetItem, QWidget

from workbench.core.errors import InputError, SettingError
from workbench.settings.catalogue import Setting, describe
from workbench.settings.editing import get_value, with_value
from workbench.ui.form.captions import sentence
from workbench.ui.form.controls.basic import Control, Switch, control_for
from workbench.ui.form.controls.dialog_control import ValueDialog
from workbench.ui.form.draft import Draft
from workbench.ui.widgets.actions import icon_button, make_button
from workbench.ui.widgets.plain_text import plain_label, plain_tip, set_help
from workbench.ui.widgets.theme import Tone, set_look

_MOST_SHOWN = 8


class EntryDialog(ValueDialog):
    """Edits one entry. It closes only when `take` accepts the entry, and otherwise says why not."""

    def __init__(self, parent: QWidget, title: str, help_text: str, controls: Sequence[Control]) -> None:
        super().__init__(parent, title, help_text)
        self.setMinimumWidth(460)
        self.controls = {control.setting.name: control for control in controls}
        self.take: Callable[[dict[str, Any]], object] = lambda _: None
        self.problem = plain_label(wrap=True, tone=Tone.DANGER)
        self._form = QFormLayout()
        for control in controls:
            self._form.addRow(plain_label("" if isinstance(control, Switch) else control.setting.label), control)
        self.body.addLayout(self._form)
        self.body.addWidget(self.problem)
        self.body.addStretch()
        controls[0].setFocus()

    def offer(self, name: str, offered: bool) -> None:
        self._form.setRowVisible(self.controls[name], offered)

    def value(self) -> dict[str, Any]:
        return {name: one.value() for name, one in self.controls.items() if self._form.isRowVisible(one)}

    def accept(self) -> None:
        try:
            self.take(self.value())
        except SettingError as problem:
            at_fault = next(
                (self.controls[step] for step in problem.setting.split(".")[2:] if step in self.controls), None
            )
            self.problem.setText(
                f"{at_fault.setting.label}: {problem.reason}" if at_fault else sentence(problem.reason)
            )
            (at_fault or self).setFocus()
        except InputError as problem:
            self.problem.setText(str(problem))
        else:
            super().accept()


class ListWithButtons(Control):
    """A list whose entries are added, edited, moved and removed by a row of buttons."""

    wide = True

    def make_buttons(self, noun: str, up: str = "up", down: str = "down") -> QHBoxLayout:
        self.add_button = make_button(f"Add a {noun}…", self._add, self.setting.help, icon_name="plus", look="link")
        self.edit_button = icon_button("pencil", f"Edit the {noun}", self._edit)
        self.up_button = icon_button("arrow-up", f"Move the {noun} {up}", lambda: self._move(-1))
        self.down_button = icon_button("arrow-down", f"Move the {noun} {down}", lambda: self._move(1))
        self.remove_button = icon_button("trash-2", f"Remove the {noun}", self._remove)
        row = QHBoxLayout()
        row.setSpacing(2)
        row.addWidget(self.add_button)
        row.addStretch()
        for button in self.edit_button, self.up_button, self.down_button, self.remove_button:
            row.addWidget(button)
        return row

    def _add(self) -> None:
        raise NotImplementedError

    def _edit(self) -> None:
        raise NotImplementedError

    def _move(self, step: int) -> None:
        raise NotImplementedError

    def _remove(self) -> None:
        raise NotImplementedError


class EntryList(ListWithButtons):
    entry_type: type
    noun: str
    is_ordered = True

    def __init__(self, setting: Setting, draft: Draft) -> None:
        super().__init__(setting)
        self.draft = draft
        self._entries: list[Any] = []
        self.view = QListWidget()
        self.view.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        set_look(self.view, "card")
        set_help(self.view, setting.label, setting.help)
        self.view.itemActivated.connect(self._edit)
        self.view.currentRowChanged.connect(self._follow_choice)
        self.grid.addWidget(self.view, 0, 0)
        self.grid.addLayout(self.make_buttons(self.noun), 1, 0)
        self.setFocusProxy(self.add_button)

    def summary(self, entry: Any) -> str:
        raise NotImplementedError

    def parts(self) -> Sequence[Setting]:
        """The settings of one entry."""
        return describe(self.entry_type)

    def control(self, setting: Setting) -> Control:
        return control_for(setting)

    def prepare(self, dialog: EntryDialog) -> None:
        """Called once the dialog shows its entry."""

    def value(self) -> list[Any]:
        return self._entries

    def show_value(self, value: Sequence[Any] | None) -> None:
        self._show(value or (), max(self.view.currentRow(), 0))

    def _show(self, entries: Sequence[Any], current: int) -> None:
        self._entries = list(entries)
        self.view.clear()
        for entry in entries:
            QListWidgetItem(self.summary(entry), self.view).setToolTip(plain_tip(self.summary(entry)))
        self.view.setCurrentRow(min(current, len(entries) - 1))
        self.view.setFixedHeight(self.view.sizeHintForRow(0) * min(len(entries), _MOST_SHOWN) + 2 if entries else 0)
        for widget in self.view, self.edit_button, self.remove_button:
            widget.setVisible(bool(entries))
        for widget in self.up_button, self.down_button:
            widget.setVisible(bool(entries) and self.is_ordered)
        self._follow_choice()

    def _follow_choice(self) -> None:
        self.up_button.setEnabled(self.view.currentRow() > 0)
        self.down_button.setEnabled(self.view.currentRow() < len(self._entries) - 1)

    def _add(self) -> None:
        self._open(len(self._entries), f"Add a {self.noun}")

    def _edit(self) -> None:
        self._open(self.view.currentRow(), f"Edit the {self.noun}")

    def _open(self, place: int, title: str) -> None:
        controls = [self.control(setting) for setting in self.parts()]
        for control in controls:
            setting = control.setting
            value = getattr(self._entries[place], setting.name) if place < len(self._entries) else setting.default
            if value is not NODEFAULT:
                control.show_value(value)
        self.dialog = EntryDialog(self, title, self.setting.help, controls)
        self.dialog.take = lambda entry: self._put(place, entry)
        self.prepare(self.dialog)
        self.dialog.open()

    def _put(self, place: int, entry: dict[str, Any]) -> None:
        entries = [*self._entries[:place], entry, *self._entries[place + 1 :]]
        self._change(get_value(with_value(self.draft.settings, self.setting.name, entries), self.setting.name), place)

    def _move(self, step: int) -> None:
        entries, place = list(self._entries), self.view.currentRow()
        entries.insert(place + step, entries.pop(place))
        self._change(entries, place + step)

    def _remove(self) -> None:
        place = self.view.currentRow()
        self.add_button.setFocus()
        self._change(self._entries[:place] + self._entries[place + 1 :], place)

    def _change(self, entries: Sequence[Any], current: int) -> None:
        self._show(entries, current)
        self.edited.emit()
