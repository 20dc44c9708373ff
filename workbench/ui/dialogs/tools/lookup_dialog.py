"""Fuzzy lookup of one file's column in another's."""

from collections.abc import Sequence
from functools import partial
from typing import get_args

from PySide6.QtWidgets import QCheckBox, QLineEdit, QSpinBox, QWidget

from workbench.core.errors import InputError
from workbench.files.loading import LoadedList
from workbench.tools.lookup.join import MAX_DISTANCE, LookupOptions, Method
from workbench.tools.lookup.table import ADDED, lookup_table
from workbench.tools.tables import ToolResult
from workbench.ui.dialogs.tools.picker import Picker
from workbench.ui.dialogs.tools.tool_dialog import Task, ToolDialog, choice_box, side_by_side
from workbench.ui.widgets.plain_text import set_help


class LookupDialog(ToolDialog):
    def __init__(self, parent: QWidget, lists: Sequence[LoadedList]) -> None:
        about = "Every main row gains the reference values that match its column, and their distance or sound."
        super().__init__(parent, "Fuzzy Lookup", about, "lookup")
        self.main, self.reference = Picker("Main file", lists), Picker("Reference file", lists, first=1)
        self.method = choice_box("Method", "Levenshtein counts edits; the others compare sounds.", get_args(Method))
        self.least, self.most = QSpinBox(maximum=MAX_DISTANCE), QSpinBox(maximum=MAX_DISTANCE)
        set_help(self.least, "Least distance", "From 1, exact matches are left out.")
        set_help(
            self.most, "Greatest distance", "How many letters may be added, removed or changed. 0 is a plain join."
        )
        self.case_sensitive, self.unique = QCheckBox("Case sensitive"), QCheckBox("Only the nearest")
        set_help(self.case_sensitive, "Case sensitive", "Count a difference of case as an edit.")
        set_help(self.unique, "Only the nearest", "Keep only the first match of each row.")
        self.separator = QLineEdit(",")
        self.separator.setFixedWidth(48)
        set_help(self.separator, "Separator", "What goes between a row's matches.")
        self.form.addRow("Main file and column", self.main)
        self.form.addRow("Reference file and column", self.reference)
        self.form.addRow(
            "Method", side_by_side(self.method, "from", self.least, "to", self.most, "edits", self.case_sensitive)
        )
        self.form.addRow("Between matches", side_by_side(self.separator, self.unique))
        self.least.valueChanged.connect(lambda least: self.most.setValue(max(least, self.most.value())))
        self.most.valueChanged.connect(lambda most: self.least.setValue(min(most, self.least.value())))
        self.main.changed.connect(lambda: self.reference.choose_column(self.main.column.currentText()))
        self.method.currentIndexChanged.connect(self._follow_method)
        self.unique.toggled.connect(self.separator.setDisabled)
        for signal in (
            *(self.main.changed, self.reference.changed, self.method.currentIndexChanged, self.separator.textChanged),
            *(self.least.valueChanged, self.most.valueChanged, self.case_sensitive.toggled, self.unique.toggled),
        ):
            signal.connect(self.forget_results)

    def task(self) -> Task:
        if not (self.main.chosen and self.reference.chosen):
            raise InputError("Choose a main file and a reference file.")
        least, most = (box.value() if box.isEnabled() else 0 for box in (self.least, self.most))
        unique, separator = self.unique.isChecked(), self.separator.text()
        options = LookupOptions(
            self.method.currentData(), least, most, unique, separator, self.case_sensitive.isChecked()
        )
        return partial(lookup_table, self.main.chosen, self.reference.chosen, options)

    def show_made(self, made: ToolResult) -> None:
        """The column that was looked up comes first on screen, with its matches beside it."""
        own, looked_up = range(len(made.headings) - len(ADDED)), self.main.column.currentIndex()
        order = [looked_up, *range(len(own), len(made.headings)), *(place for place in own if place != looked_up)]
        self.results.show_columns([made.headings[place] for place in order], [made.table[place] for place in order])

    def _follow_method(self) -> None:
        for widget in self.least, self.most, self.case_sensitive:
            widget.setEnabled(self.method.currentData() == "levenshtein")
