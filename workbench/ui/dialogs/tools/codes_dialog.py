"""The match codes of a column, with the rules that make them."""

from collections.abc import Sequence
from functools import partial
from typing import get_args

from PySide6.QtWidgets import QSpinBox, QWidget

from workbench.core.errors import InputError
from workbench.engine import DEFINITION_ROLES
from workbench.files.loading import LoadedList
from workbench.settings.catalogue import catalogue
from workbench.settings.codes import HIGHEST_SENSITIVITY, LOWEST_SENSITIVITY, TOKENS, USUAL_SENSITIVITY
from workbench.tools.match_codes.clusters import Aggregate, CodeOptions, Over
from workbench.tools.match_codes.table import codes_table
from workbench.ui.dialogs.tools.picker import Picker
from workbench.ui.dialogs.tools.tool_dialog import Task, ToolDialog, choice_box, side_by_side
from workbench.ui.form.controls.code_rules import CodeRuleList
from workbench.ui.form.draft import Draft
from workbench.ui.form.row import SettingRow
from workbench.ui.widgets.plain_text import set_help


class CodesDialog(ToolDialog):
    """The Match Codes dialog. It edits the project's own rules, so keys that use MATCHCODE follow them."""

    def __init__(self, parent: QWidget, lists: Sequence[LoadedList], draft: Draft) -> None:
        about = "Each rule gives a value a code. Rows that share a code form a cluster, and a row may be in several."
        super().__init__(parent, "Match Codes", about, "codes")
        self._draft = draft
        self.list = Picker("File", lists)
        self.definition = choice_box("Definition", "What the column holds.", tuple(TOKENS))
        self.sensitivity = QSpinBox(minimum=LOWEST_SENSITIVITY, maximum=HIGHEST_SENSITIVITY, singleStep=5)
        self.sensitivity.setValue(USUAL_SENSITIVITY)
        set_help(self.sensitivity, "Sensitivity", "A lower sensitivity gives coarser codes, which more values share.")
        merging = "Merge clusters that have the same members, and combine their scores in this way."
        self.aggregate = choice_box("Aggregate", merging, ("none", *get_args(Aggregate)))
        self.over = choice_box(
            "Aggregate over", "Combine each record's scores, or the whole cluster's.", get_args(Over)
        )
        self.rules = {name: SettingRow(draft, CodeRuleList(catalogue()[f"codes.{name}"], draft)) for name in TOKENS}
        self.form.addRow("File and column", self.list)
        self.form.addRow("Definition", side_by_side(self.definition, "at sensitivity", self.sensitivity))
        self.form.addRow("Aggregate", side_by_side(self.aggregate, "over each", self.over))
        for row in self.rules.values():
            self.form.addRow(row)
        self.list.changed.connect(self._guess_definition)
        self.finished.connect(self._retire_rules)
        boxes = self.definition, self.aggregate, self.over
        for signal in self.list.changed, self.sensitivity.valueChanged, *(box.currentIndexChanged for box in boxes):
            signal.connect(self._follow_form)
        draft.edited.connect(self.forget_results)
        if loaded := self.list.loaded:
            columns = [name for role in DEFINITION_ROLES.values() for name in loaded.mailing.columns(role)]
            self.list.choose_column(next(iter(columns), ""))
        self._guess_definition()
        self._follow_form()

    def task(self) -> Task:
        if not self.list.chosen:
            raise InputError("Choose a file.")
        definition = self.definition.currentData()
        if problem := self._draft.problems.get(f"codes.{definition}"):
            raise problem
        aggregate = self.aggregate.currentData() if self.aggregate.currentIndex() else None
        options = CodeOptions(definition, self.sensitivity.value(), aggregate, self.over.currentData())
        return partial(codes_table, self.list.chosen, options, self._draft.settings)

    def _guess_definition(self) -> None:
        if chosen := self.list.chosen:
            for definition, role in DEFINITION_ROLES.items():
                if chosen[0].mailing.roles[chosen[1]] is role:
                    self.definition.setCurrentIndex(self.definition.findData(definition))

    def _follow_form(self) -> None:
        self.over.setEnabled(self.aggregate.currentIndex() > 0)
        for name, row in self.rules.items():
            self.form.setRowVisible(row, name == self.definition.currentData())
        self.forget_results()

    def _retire_rules(self) -> None:
        for row in self.rules.values():
            row.retire()
