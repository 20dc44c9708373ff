"""Builds the filter's condition by picking: from a dialog, a column's heading or a cell."""

from functools import partial

from PySide6.QtCore import QObject

from workbench.core.progress import Progress
from workbench.engine import Batch, Status
from workbench.project.review.display.conditions import rows_passing, testable_columns
from workbench.project.review.state import Review
from workbench.ui.form.conditions.builder import ConditionBuilder, ConditionDialog, how_many_hold
from workbench.ui.form.conditions.clauses import Clause, Clauses, read_clauses
from workbench.ui.form.conditions.subjects import Subject, column_subject
from workbench.ui.form.draft import Draft
from workbench.ui.results.filter_bar import FilterBar
from workbench.ui.results.grid import ResultsGrid
from workbench.ui.review.session import ReviewSession
from workbench.ui.widgets.actions import make_action

_HELP = "Show the rows that pass, with the rest of their groups."


class _GridDraft(Draft):
    """The run's lists, with the grid's columns as their headings."""

    def __init__(self, review: Review, batch: Batch) -> None:
        super().__init__()
        self.replace(review.result.settings)
        self.set_lists(batch, None)
        self._shown = list(testable_columns(review).values())

    @property
    def headings(self) -> list[str]:
        return list(dict.fromkeys([*self._shown, *super().headings]))


class ColumnFilter(QObject):
    def __init__(self, session: ReviewSession, grid: ResultsGrid, filters: FilterBar) -> None:
        super().__init__(grid)
        self._session, self._grid, self._filters = session, grid, filters
        self.dialog: ConditionDialog | None = None
        self.by_column = make_action(
            self,
            "F&ilter by Column…",
            lambda: self.ask(self._subject()),
            icon_name="funnel",
            keys="Ctrl+G",
            tip="Pick a column, a test and a value",
        )
        self.by_cell = grid.command("Filter by This &Value", self._filter_by_cell, "", "Ctrl+Shift+G", "")
        filters.condition_requested.connect(self.ask)

    def ask(self, subject: Subject | None = None) -> None:
        """With a `subject`, a test of it is begun after those that are already there."""
        review, batch = self._session.review, self._session.batch
        draft = _GridDraft(review, batch)
        builder = ConditionBuilder(draft, trial=partial(_count, review, batch))
        draft.setParent(builder)
        builder.show_expression(self._filters.condition)
        dialog = self.dialog = ConditionDialog(self._grid.window(), "Filter by Column", _HELP, builder)
        if subject and not builder.typing.isChecked():
            if builder.lines[-1].clause:
                builder.add_button.click()
            line = builder.lines[-1]
            line.column.show_subject(subject)
            line.column.activated.emit(line.column.currentIndex())
            line.value.setFocus()
        dialog.accepted.connect(lambda: self._filters.set_condition(dialog.value()))
        dialog.accepted.connect(self._grid.setFocus)
        self._session.restarted.connect(dialog.reject)
        dialog.open()

    def _subject(self) -> Subject | None:
        """The cursor's column, if it holds cells."""
        index = self._grid.currentIndex()
        heading = index.isValid() and testable_columns(self._session.review).get(
            self._grid.rows.columns[index.column()]
        )
        return column_subject(heading) if heading else None

    def _filter_by_cell(self) -> None:
        if not (subject := self._subject()):
            self._session.refused.emit("Move to a cell of a list, with the arrow keys, to filter by its value.")
            return
        value, before = self._grid.currentIndex().data().strip(), self._filters.condition
        clause = Clause(subject, "==" if value else "empty", value).expression
        needs_brackets = (read_clauses(before) or Clauses(any_will_do=True)).any_will_do
        self._filters.set_condition(" and ".join(filter(None, (f"({before})" if needs_brackets else before, clause))))


def _count(review: Review, batch: Batch, condition: str, progress: Progress) -> str:
    passing = rows_passing(review, batch, condition, progress)[review.ledger.status != int(Status.SUPPRESSOR)]
    return how_many_hold(passing)
