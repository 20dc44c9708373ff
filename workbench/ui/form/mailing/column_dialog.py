"""The dialog for one of the printer's columns."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtWidgets import QCheckBox, QFormLayout, QLineEdit, QSpinBox, QWidget

from workbench.core.errors import InputError
from workbench.core.headings import find_heading
from workbench.settings.grammar import unquote
from workbench.ui.form.captions import reason_of
from workbench.ui.form.conditions.clauses import quoted
from workbench.ui.form.conditions.picker import SubjectPicker
from workbench.ui.form.conditions.subjects import Subject
from workbench.ui.form.controls.basic import SteadyComboBox
from workbench.ui.form.controls.dialog_control import ValueDialog
from workbench.ui.form.controls.expression_edit import ExpressionEdit
from workbench.ui.form.draft import Draft
from workbench.ui.form.mailing.subjects import OWN_SUBJECTS, mailing_subject, mailing_subjects
from workbench.ui.widgets.plain_text import plain_label, set_help
from workbench.ui.widgets.theme import Tone

_NAME = r"[^\W\d]\w*|`(?:``|[^`])+`"
_PICKED = re.compile(rf"({_NAME})|UPPER\(\s*({_NAME})\s*\)", re.IGNORECASE)
_FIXED = re.compile(r"'(?:''|[^'])*'")
_KINDS = PICKED, FIXED, TYPED = "A column or field", "The same text on every row", "An expression"


@dataclass(frozen=True)
class Holding:
    """What a column holds, as the dialog offers it."""

    kind: str
    text: str = ""
    subject: Subject | None = None
    in_capitals: bool = False

    @property
    def words(self) -> str:
        if self.subject:
            return self.subject.label + (", in capitals" if self.in_capitals else "")
        return (f"“{self.text}”" if self.text else "Nothing") if self.kind == FIXED else self.text


def read_value(value: str) -> Holding:
    if found := _PICKED.fullmatch(value.strip()):
        return Holding(PICKED, subject=mailing_subject(found[1] or found[2]), in_capitals=bool(found[2]))
    if found := _FIXED.fullmatch(value.strip()):
        return Holding(FIXED, unquote(found[0]))
    return Holding(TYPED, value)


class ColumnDialog(ValueDialog):
    """Its `value` is the heading, the expression and the width, each as text."""

    def __init__(self, parent: QWidget, title: str, draft: Draft, other_headings: Sequence[str]) -> None:
        super().__init__(parent, title, "A column holds part of the envelope, a value from the lists, or fixed text.")
        self.setMinimumWidth(460)
        self._others = other_headings
        self.kind, self.column = SteadyComboBox(), SubjectPicker(mailing_subjects(draft))
        self.kind.addItems(_KINDS)
        self.capitals = QCheckBox("In capitals")
        self.text = QLineEdit(placeholderText="Such as a source code")
        self.typed = ExpressionEdit(draft, "value", [one.text for one in OWN_SUBJECTS])
        self.typed.setPlaceholderText("For example: 'SPR27-' + Cell")
        self.heading = QLineEdit()
        self.column_width = QSpinBox(minimum=0, maximum=10_000)
        self.column_width.setSpecialValueText("No limit")
        self.problem = plain_label(wrap=True, tone=Tone.DANGER)
        self._form = QFormLayout()
        for label, widget, tip in (
            ("Holds", self.kind, "Where the column's values come from."),
            ("Column", self.column, "The value of the record that is mailed."),
            ("", self.capitals, "Write the value in capital letters."),
            ("Text", self.text, "It is written as typed. Leave it blank for an empty column."),
            ("Expression", self.typed, "Join names and 'quoted text' with +. Press Down for the names."),
            ("Heading", self.heading, "What the printer calls the column."),
            ("Width", self.column_width, "The most characters that the printer has room for."),
        ):
            set_help(widget, label or self.capitals.text(), tip)
            self._form.addRow(plain_label(label), widget)
        self.body.addLayout(self._form)
        self.body.addWidget(self.problem)
        self.body.addStretch()
        self.kind.activated.connect(self._follow_kind)
        self.column.activated.connect(self._suggest_heading)
        self._follow_kind()
        self.column.setFocus()

    def show_column(self, heading: str, value: str, width: str) -> None:
        holding = read_value(value)
        self.kind.setCurrentText(holding.kind)
        if holding.subject:
            self.column.show_subject(holding.subject)
        self.capitals.setChecked(holding.in_capitals)
        self.text.setText(holding.text if holding.kind == FIXED else "")
        self.typed.setText(value)
        self.heading.setText(heading)
        self.column_width.setValue(int(width[:5]) if width.isdecimal() else 0)
        self._follow_kind()

    def value(self) -> tuple[str, str, str]:
        value, heading = self._expression(), self.heading.text().strip() or self.heading.placeholderText()
        if not heading:
            raise InputError("Give the column a heading.")
        if find_heading(heading, self._others):
            raise InputError(f"Another column is headed {heading}.")
        return heading, value, str(self.column_width.value() or "")

    def accept(self) -> None:
        try:
            self.value()
        except InputError as problem:
            self.problem.setText(reason_of(problem))
        else:
            super().accept()

    def _expression(self) -> str:
        if self.kind.currentText() == FIXED:
            return quoted(self.text.text())
        if self.kind.currentText() == PICKED:
            if not (subject := self.column.subject):
                raise InputError("Choose a column.")
            self.typed.setText(f"UPPER({subject.text})" if self.capitals.isChecked() else subject.text)
        if fault := self.typed.check():
            raise fault
        if not self.typed.text().strip():
            raise InputError("Type an expression.")
        return self.typed.text().strip()

    def _follow_kind(self) -> None:
        for widget, kind in (self.column, PICKED), (self.capitals, PICKED), (self.text, FIXED), (self.typed, TYPED):
            self._form.setRowVisible(widget, self.kind.currentText() == kind)
        self._suggest_heading()

    def _suggest_heading(self) -> None:
        subject = self.column.subject if self.kind.currentText() == PICKED else None
        self.heading.setPlaceholderText((subject.heading or subject.text) if subject else "")
