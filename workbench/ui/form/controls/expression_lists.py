"""Editors of expressions: a list of keys, or of post-matching rules."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from msgspec import inspect
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QGridLayout, QWidget

from workbench.core.errors import InputError
from workbench.settings.catalogue import Setting, unwrap
from workbench.ui.form.controls.basic import Control, control_for
from workbench.ui.form.controls.expression_edit import ExpressionEdit, ExpressionKind
from workbench.ui.form.controls.lines import RemovableLines
from workbench.ui.form.draft import Draft
from workbench.ui.widgets.actions import icon_button
from workbench.ui.widgets.plain_text import plain_label, plain_tip, set_help
from workbench.ui.widgets.theme import Tone

NAMES_TIP = "Press Down for the names that can be used."
_EXAMPLES: dict[ExpressionKind, str] = {
    "key": "PostOut + NameKey",
    "pair": "not matches(Town)",
}


class ExpressionLine(QWidget):
    removed = Signal()

    def __init__(self, edit: ExpressionEdit, outcome: Control | None) -> None:
        super().__init__()
        self.edit, self.outcome = edit, outcome
        self.reason = plain_label(wrap=True, tone=Tone.DANGER)
        self.remove_button = icon_button("x", "Remove", self.removed.emit)
        self._grid = grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(3)
        grid.addWidget(edit, 0, 0)
        if outcome:
            outcome.setFixedWidth(76)
            grid.addWidget(outcome, 0, 1)
        grid.addWidget(self.remove_button, 0, 2)
        grid.addWidget(self.reason, 1, 0, 1, 3)
        self.reason.hide()

    def end_with(self, button: QWidget) -> None:
        """Put another button in the place of Remove."""
        self.remove_button.hide()
        self._grid.replaceWidget(self.remove_button, button)

    def check(self) -> InputError | None:
        fault = self.edit.check()
        self.reason.setText(fault.reason if fault else "")
        self.reason.setVisible(fault is not None)
        return fault


class ExpressionList(RemovableLines):
    """Lines that can be added and removed. A blank line counts for nothing."""

    lines: list[ExpressionLine]

    def __init__(self, setting: Setting, draft: Draft, kind: ExpressionKind, noun: str) -> None:
        super().__init__(setting, f"Add a {noun}", first_row=1)
        self._draft, self._kind = draft, kind

    def show_problem(self, problem: InputError | None) -> None:
        faulty = [line.edit for line in self.lines if not line.edit.isReadOnly() and line.check()]
        self.setFocusProxy(faulty[0] if faulty else self.add_button)

    def filled_lines(self) -> list[ExpressionLine]:
        for line in self.lines:
            if fault := line.check():
                raise fault
        return [line for line in self.lines if line.edit.text().strip()]

    def add_line(self, text: str = "") -> ExpressionLine:
        line = ExpressionLine(ExpressionEdit(self._draft, self._kind), self.make_outcome())
        set_help(line.edit, self.setting.label, f"{self.setting.help}\n{NAMES_TIP}")
        line.edit.setPlaceholderText(f"For example: {_EXAMPLES[self._kind]}")
        line.edit.setText(text)
        line.edit.setCursorPosition(0)
        line.edit.edited.connect(self.edited)
        self.append(line)
        return line

    def make_outcome(self) -> Control | None:
        """The control that stands beside each expression."""
        return None

    def add_new(self) -> None:
        self.add_line().edit.setFocus()


class RuleList(ExpressionList):
    """Post-matching rules: a condition on a pair, `when`, and the action that follows from it."""

    def __init__(self, setting: Setting, draft: Draft) -> None:
        super().__init__(setting, draft, "pair", "rule")
        assert isinstance(setting.kind, inspect.VarTupleType) and isinstance(setting.kind.item_type, inspect.StructType)
        field = setting.kind.item_type.fields[1]
        self._outcome = Setting(field.name, field.name.title(), setting.help, unwrap(field.type), None, False, "")

    def make_outcome(self) -> Control:
        outcome = control_for(self._outcome)
        outcome.show_value("delete")
        outcome.edited.connect(self.edited)
        return outcome

    def value(self) -> list[dict[str, Any]]:
        lines = self.filled_lines()
        return [{"when": one.edit.text(), self._outcome.name: one.outcome.value()} for one in lines if one.outcome]

    def show_value(self, value: Sequence[Any]) -> None:
        self.clear()
        for entry in value:
            if outcome := self.add_line(entry.when).outcome:
                outcome.show_value(getattr(entry, self._outcome.name))


class KeyList(ExpressionList):
    """Keys, which show the automatic ones until the user takes over."""

    chosen = Signal(str)  # the key under the cursor; empty while it has a fault

    def __init__(self, setting: Setting, draft: Draft) -> None:
        super().__init__(setting, draft, "key", "key")
        self._automatic: Sequence[str] = ()
        self.automatic_box = QCheckBox("Choose them from the columns")
        set_help(self.automatic_box, f"Automatic {setting.label.lower()}", "Untick this to write your own keys.")
        self.automatic_box.clicked.connect(self._switch)
        self.grid.addWidget(self.automatic_box, 0, 0)

    def value(self) -> list[str] | None:
        return None if self.automatic_box.isChecked() else [line.edit.text() for line in self.filled_lines()]

    def show_value(self, value: Sequence[str] | None) -> None:
        self.automatic_box.setChecked(value is None)
        self.add_button.setVisible(value is not None)
        self.clear()
        for key in self._automatic if value is None else value:
            line = self.add_line(key)
            line.edit.setReadOnly(value is None)
            line.edit.setFrame(value is not None)
            if value is None:
                line.edit.setToolTip(plain_tip(key))
            line.remove_button.setVisible(value is not None)

    def show_automatic(self, value: Sequence[str] | None) -> None:
        if self.automatic_box.isChecked() and (value or ()) != self._automatic:
            self._automatic = value or ()
            self.show_value(None)

    def add_line(self, text: str = "") -> ExpressionLine:
        line = super().add_line(text)
        for signal in line.edit.entered, line.edit.edited:
            signal.connect(partial(self._choose, line.edit))
        return line

    def _choose(self, edit: ExpressionEdit) -> None:
        self.chosen.emit("" if edit.fault else edit.text().strip())

    def _switch(self, automatic: bool) -> None:
        # The automatic exact key is no starting point: written out, it would join rows without its level's checks.
        own = self._automatic if self.setting.name == "keys.fuzzy" else ()
        self.show_value(None if automatic else own)
        self.edited.emit()
