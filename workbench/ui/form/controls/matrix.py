"""The editor of a name or company matrix: a table of the first two parts for each state of the third."""

from collections.abc import Mapping
from functools import partial
from itertools import product

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QComboBox, QHBoxLayout, QHeaderView, QTableWidget, QTableWidgetItem, QWidget

from workbench.core.matching import Grade, Level, Part
from workbench.core.wording import counted
from workbench.settings.catalogue import Setting
from workbench.settings.matrices import COMPANY_PARTS, NAME_PARTS, cell_name, grade_table
from workbench.ui.form.captions import caption
from workbench.ui.form.controls.dialog_control import DialogControl, ValueDialog
from workbench.ui.widgets.actions import make_button
from workbench.ui.widgets.plain_text import plain_label, set_help
from workbench.ui.widgets.theme import Tone, colour, tint

_TONES = {Grade.SURE: Tone.GOOD, Grade.LIKELY: Tone.ACCENT, Grade.POSSIBLE: Tone.WARNING}
_STATES = [caption(part.name.lower()) for part in Part]


class MatrixDialog(ValueDialog):
    def __init__(self, parent: QWidget, level: Level, component: str, overrides: Mapping[str, str]) -> None:
        down, across, third = NAME_PARTS if component == "name" else COMPANY_PARTS
        super().__init__(
            parent,
            f"{caption(component)} matrix: {caption(level)} level",
            f"Rows say how the {down.lower()}s compare, and columns the {across.lower()}s. "
            "Choose cells, then a grade. Changed cells are bold.",
        )
        self._level, self._component = level, component
        self._overrides = dict(overrides)
        self.third = QComboBox()
        self.third.addItems(_STATES)
        self.third.setCurrentIndex(Part.BOTH_EMPTY)
        self.third.currentIndexChanged.connect(self._fill)
        set_help(self.third, third, "The state of the third part, for which the table is shown.")
        self.every_third = QCheckBox("Change the cells for every state of this part")
        set_help(self.every_third, "Change every state", "A new grade holds whatever the third part is.")
        self.table = QTableWidget(len(Part), len(Part))
        self.table.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.table.setTabKeyNavigation(False)
        set_help(self.table, "Grades", "The grade of each combination.")
        self.table.setHorizontalHeaderLabels([f"{across}\n{state.lower()}" for state in _STATES])
        self.table.setVerticalHeaderLabels([f"{down} {state.lower()}" for state in _STATES])
        for header in self.table.horizontalHeader(), self.table.verticalHeader():
            header.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self._lay_out(third)
        self.resize(900, 480)
        self._fill()

    def value(self) -> dict[str, str]:
        return self._overrides

    def set_grade(self, grade: Grade | None) -> None:
        """Give the chosen cells a grade, or None for the built-in one."""
        built_in, grades = (grade_table(self._level, self._component, one) for one in ({}, self._overrides))
        thirds = list(Part) if self.every_third.isChecked() else [self.third.currentIndex()]
        for index, third in product(self.table.selectedIndexes(), thirds):
            cell = index.row(), index.column(), third
            grades[cell] = built_in[cell] if grade is None else grade
        self._overrides = {
            cell_name(*cell): Grade(grades[cell]).name.lower()
            for cell in product(Part, repeat=3)
            if grades[cell] != built_in[cell]
        }
        self._fill()

    def _lay_out(self, third: str) -> None:
        top, bottom = QHBoxLayout(), QHBoxLayout()
        for widget in plain_label(third), self.third, self.every_third:
            top.addWidget(widget)
        bottom.addWidget(plain_label("Grade the chosen cells"))
        for grade in *_TONES, Grade.NO_MATCH, None:
            name = "Built-in" if grade is None else caption(grade.name.lower())
            bottom.addWidget(make_button(f"&{name}", partial(self.set_grade, grade), f"Grade them: {name.lower()}"))
        for row in top, bottom:
            row.addStretch()
        self.body.addLayout(top)
        self.body.addWidget(self.table)
        self.body.addLayout(bottom)

    def _fill(self) -> None:
        built_in, grades = (grade_table(self._level, self._component, one) for one in ({}, self._overrides))
        for row, column in product(Part, repeat=2):
            cell = row, column, self.third.currentIndex()
            grade = Grade(grades[cell])
            item = QTableWidgetItem(caption(grade.name.lower()))
            item.setTextAlignment(Qt.AlignmentFlag.AlignCenter)
            item.setForeground(colour(Tone.TEXT if grade in _TONES else Tone.MUTED))
            if grade in _TONES:
                item.setBackground(tint(_TONES[grade], 0.22))
            font = item.font()
            font.setBold(bool(grade != built_in[cell]))
            item.setFont(font)
            self.table.setItem(row, column, item)


class MatrixControl(DialogControl):
    def __init__(self, setting: Setting, level: Level, component: str) -> None:
        super().__init__(setting)
        self._level, self._component = level, component

    def make_dialog(self) -> MatrixDialog:
        return MatrixDialog(self, self._level, self._component, self.value())

    def summary(self) -> str:
        return counted(len(self.value()), "change") if self.value() else ""
