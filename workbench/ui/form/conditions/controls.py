"""The controls of the settings that are conditions on a row."""

from functools import partial

from workbench.core.errors import InputError
from workbench.core.progress import Progress
from workbench.engine import Batch, rows_where
from workbench.settings.catalogue import Setting
from workbench.settings.schema import Settings
from workbench.ui.form.conditions.builder import ConditionBuilder, ConditionDialog, Trial, how_many_hold
from workbench.ui.form.conditions.clauses import GROUP_TESTS, read_clauses
from workbench.ui.form.conditions.picker import Groups, usual_subjects
from workbench.ui.form.conditions.subjects import OLD_ADDRESS
from workbench.ui.form.controls.basic import Control
from workbench.ui.form.controls.expression_edit import ExpressionEdit
from workbench.ui.form.controls.expression_lists import NAMES_TIP, ExpressionLine
from workbench.ui.form.draft import Draft
from workbench.ui.widgets.actions import make_button
from workbench.ui.widgets.plain_text import set_help


def row_count(draft: Draft, list_index: int | None = None) -> Trial | None:
    """Counts the rows that a condition holds for: of one list, or of all but the suppression lists."""
    return None if draft.batch is None else partial(_count, draft.batch, draft.settings, list_index)


def _count(batch: Batch, settings: Settings, list_index: int | None, expression: str, progress: Progress) -> str:
    among = ~batch.rows_of("suppress") if list_index is None else batch.list_of == list_index
    return how_many_hold(rows_where(batch, settings, expression, progress)[among])


class ConditionLine(Control):
    """One condition or none, which is typed, or built in a dialog."""

    wide = True

    def __init__(self, setting: Setting, draft: Draft, blank: str) -> None:
        """`blank` says what having no condition means."""
        super().__init__(setting)
        self.draft = draft
        names = [one.text for _, subjects in self.subjects() for one in subjects]
        self.line = ExpressionLine(ExpressionEdit(draft, "row", names), None)
        self.line.edit.setPlaceholderText(blank)
        self.line.edit.edited.connect(self.edited)
        set_help(self.line.edit, setting.label, f"{setting.help}\n{NAMES_TIP}")
        self.button = make_button("Choose…", self._open, "Pick a column, a comparison and a value")
        self.line.end_with(self.button)
        self.grid.addWidget(self.line, 0, 0)
        self.setFocusProxy(self.line.edit)

    def subjects(self) -> Groups:
        return usual_subjects(self.draft.headings)

    def trial(self) -> Trial | None:
        return row_count(self.draft)

    def value(self) -> str | None:
        if fault := self.line.check():
            raise fault
        return self.line.edit.text().strip() or None

    def show_value(self, value: str | None) -> None:
        self.line.edit.setText(value or "")
        self.line.edit.setCursorPosition(0)

    def show_problem(self, problem: InputError | None) -> None:
        self.line.check()

    def _open(self) -> None:
        builder = ConditionBuilder(self.draft, self.subjects(), self.trial())
        builder.show_expression(self.line.edit.text())
        self.dialog = ConditionDialog(self, self.setting.label, self.setting.help, builder)
        self.dialog.accepted.connect(self._take_edit)
        self.dialog.open()

    def _take_edit(self) -> None:
        self.show_value(self.dialog.value())
        self.edited.emit()


class ListCondition(ConditionLine):
    """A condition on the rows of one list."""

    def __init__(self, setting: Setting, draft: Draft, list_index: int) -> None:
        self._list_index = list_index
        super().__init__(setting, draft, "No rows are left out")

    def subjects(self) -> Groups:
        lists = self.draft.batch.lists if self.draft.batch is not None else ()
        return usual_subjects(list(lists[self._list_index].roles) if self._list_index < len(lists) else [])

    def trial(self) -> Trial | None:
        return row_count(self.draft, self._list_index)


class _GroupBuilder(ConditionBuilder):
    more_tests = GROUP_TESTS


def _count_unless_of_group(count: Trial, expression: str, progress: Progress) -> str:
    clauses = read_clauses(expression)
    if clauses and not any(one.test in GROUP_TESTS or one.subject == OLD_ADDRESS for one in clauses.clauses):
        return count(expression, progress)
    return ""


class GroupCondition(Control):
    """The builder itself, for a condition that may compare a row with the rest of its group."""

    wide = True

    def __init__(self, setting: Setting, draft: Draft) -> None:
        super().__init__(setting)
        groups, count = [*usual_subjects(draft.mail_headings), ("Within the group", [OLD_ADDRESS])], row_count(draft)
        self.builder = _GroupBuilder(draft, groups, partial(_count_unless_of_group, count) if count else None)
        self.grid.addWidget(self.builder, 0, 0)
        self.setFocusProxy(self.builder)

    def value(self) -> str:
        if not (expression := self.builder.expression()):
            raise InputError("Choose a column to test.")
        return expression

    def show_value(self, value: str) -> None:
        self.builder.show_expression(value)
