"""One setting on the form: its label, its control, a way to reset it and the reason when it is refused."""

from typing import Any

from PySide6.QtCore import Slot
from PySide6.QtWidgets import QGridLayout, QWidget

from workbench.core.errors import ExpressionError, InputError, SettingError
from workbench.ui.form.captions import sentence
from workbench.ui.form.controls.basic import CONTROL_WIDTH, RESET_SIZE, Control, Switch
from workbench.ui.form.draft import Draft
from workbench.ui.widgets.actions import icon_button
from workbench.ui.widgets.icons import icon
from workbench.ui.widgets.plain_text import plain_label, plain_tip
from workbench.ui.widgets.theme import Tone, set_look

_NOTHING = object()


class SettingRow(QWidget):
    def __init__(self, draft: Draft, control: Control) -> None:
        super().__init__()
        self.setting, self.control, self.draft = control.setting, control, draft
        self.problem = plain_label(wrap=True, tone=Tone.DANGER)
        self.reset_button = icon_button("rotate-ccw", f"Reset {self.setting.label}", self.reset)
        self.reset_button.setIcon(icon("rotate-ccw", Tone.ACCENT))
        self.reset_button.setFixedSize(RESET_SIZE, RESET_SIZE)
        self._label = control.box if isinstance(control, Switch) else plain_label(self.setting.label, wrap=True)
        self._label.setToolTip(plain_tip(f"{self.setting.help}\nIn a job file: {self.setting.name}"))
        self._shown: Any = _NOTHING
        self._editing = self._retired = False
        self._lay_out()
        self.setFocusProxy(control)
        control.edited.connect(self._take_edit)
        draft.updated.connect(self._refresh)
        draft.lists_changed.connect(self._retry)
        draft.replaced.connect(self._forget_typing)
        self._refresh()

    @property
    def is_changed(self) -> bool:
        name = self.setting.name
        return name in self.draft.problems or bool(self.draft.value(name) != self.setting.default)

    def commit(self, value: Any) -> None:
        self.draft.set(self.setting.name, value)

    def reset(self) -> None:
        self._forget_typing()
        self.setFocus()
        self.commit(None)

    def retire(self) -> None:
        """Leave the form, because what the row edits has gone."""
        self._retired = True
        self.draft.forget_problems(self.setting.name)
        self.hide()
        self.deleteLater()

    def _lay_out(self) -> None:
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(3)
        grid.setColumnStretch(0, 1)
        grid.setColumnMinimumWidth(2, RESET_SIZE)
        grid.setRowMinimumHeight(0, RESET_SIZE)
        if isinstance(self.control, Switch):
            grid.addWidget(self.control, 0, 0, 1, 2)
        elif self.control.wide:
            grid.addWidget(self._label, 0, 0, 1, 2)
            grid.addWidget(self.control, 1, 0, 1, 3)
        else:
            self.control.setFixedWidth(CONTROL_WIDTH)
            grid.addWidget(self._label, 0, 0)
            grid.addWidget(self.control, 0, 1)
        grid.addWidget(self.reset_button, 0, 2)
        grid.addWidget(self.problem, 2, 0, 1, 3)

    @Slot()
    def _take_edit(self) -> None:
        self._editing = True
        try:
            value = self.control.value()
        except InputError as problem:
            self.draft.refuse(self.setting.name, problem)
        else:
            self.commit(value)
        finally:
            self._editing = False

    @Slot()
    def _retry(self) -> None:
        """An expression may name a column of a list that has only now been read."""
        if self.draft.batch is not None and isinstance(self.draft.problems.get(self.setting.name), ExpressionError):
            self._take_edit()

    @Slot()
    def _forget_typing(self) -> None:
        self._shown = _NOTHING

    @Slot()
    def _refresh(self) -> None:
        if self._retired:
            return
        value, problem = self.draft.value(self.setting.name), self.draft.problems.get(self.setting.name)
        # What is being typed is left as typed: "0." must not turn into "0.0" under the cursor.
        if not self._editing and value != self._shown:
            self.control.show_value(value)
        self._shown = value
        self.control.show_automatic(self.draft.automatic(self.setting.name))
        self.control.show_problem(problem)
        self.problem.setText(sentence(problem.reason if isinstance(problem, SettingError) else str(problem or "")))
        # An expression's editor gives its own reason, on the line at fault.
        self.problem.setVisible(problem is not None and not isinstance(problem, ExpressionError))
        self.reset_button.setVisible(self.is_changed)
        # By the style sheet, because a change of theme would undo a font set here.
        if (self._label.property("look") or "") != (look := "heading" if self.is_changed else ""):
            set_look(self._label, look)
            self._label.style().polish(self._label)
