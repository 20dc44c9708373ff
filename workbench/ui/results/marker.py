"""The commands that mark and edit rows, and their bar of buttons under the grid."""

from collections.abc import Callable
from functools import partial

import numpy as np
from PySide6.QtCore import QObject, QSize, Qt, Signal
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QMessageBox, QToolBar, QToolButton

from workbench.core.arrays import Ints
from workbench.core.errors import InputError
from workbench.core.wording import counted
from workbench.project.review import marking
from workbench.project.review.display.columns import MarkColumn
from workbench.project.review.display.rows import list_index, mailed_lists, row_count
from workbench.project.review.state import Step
from workbench.ui.preferences import Preferences
from workbench.ui.results.browser import MOST_ROWS_AT_ONCE, Browser, Mode
from workbench.ui.results.grid import ResultsGrid
from workbench.ui.results.row_dialogs import NewRowDialog, PartsDialog
from workbench.ui.review.session import ReviewSession
from workbench.ui.widgets.actions import make_action
from workbench.ui.widgets.icons import icon
from workbench.ui.widgets.plain_text import set_help
from workbench.ui.widgets.tasks import Worker

# Merging more rows than this at once is more likely a slip after Select All than a wish.
_MOST_MERGED_UNASKED = 20


class MarkingCommands(QObject):
    held_changed = Signal()

    def __init__(self, session: ReviewSession, grid: ResultsGrid, browser: Browser) -> None:
        super().__init__(grid)
        self._session, self._grid, self._browser = session, grid, browser
        self.worker = Worker(self)
        self.held: int | None = None
        self.confirmation: QMessageBox | None = None
        self.new_row: NewRowDialog | None = None
        self.parts: PartsDialog | None = None
        self._make_marks()
        self._make_edits()
        self.bulk = QMenu("All That Pass the &Filter", grid)
        for action, plan in self._plans.items():
            self.bulk.addAction(make_action(self, action.iconText() + "…", partial(self._in_bulk, plan)))
        grid.rows.edited.connect(lambda row, name, text: session.take(lambda now: marking.edit(now, row, {name: text})))
        grid.doubleClicked.connect(self._edit_parts)
        grid.typed_in_vain.connect(self._tell_keys)
        grid.cell_painter.left_unconfirmed.connect(
            lambda: session.refused.emit("The cell was not changed. To keep what you type over a cell, press Enter.")
        )
        session.restarted.connect(lambda: self._hold(None))
        session.stepped.connect(self._let_go_of_missing_row)
        browser.shown.connect(self.refresh)

    def refresh(self) -> None:
        history, has_rows = self._session.history, self._grid.rows.rowCount() > 0
        for action, word, step in (
            (self.undo, "&Undo", history and history.to_undo),
            (self.redo, "&Redo", history and history.to_redo),
        ):
            action.setEnabled(step is not None)
            action.setText(f"{word} {step.label}" if step else word)
        for action in *self.marks, self.yes, self.hold, self.edit:
            action.setEnabled(has_rows)
        self.add.setEnabled(history is not None)
        self.bulk.menuAction().setEnabled(has_rows and self._browser.mode is Mode.ROWS)

    def _make_marks(self) -> None:
        self._plans: dict[QAction, marking.Action] = {}

        def mark(text: str, plan: marking.Action, icon_name: str, key: str, tip: str) -> QAction:
            action = self._grid.command(text, lambda: self._mark(plan), icon_name, key, tip)
            self._plans[action] = plan
            return action

        self.marks = [
            mark("&Accept and Next", marking.accept, "check-check", "Alt+A", "Agree with the group as it stands"),
            mark(
                "&Not Duplicates", marking.not_duplicates, "ungroup", "Alt+N", "Break the group up, and mail every row"
            ),
            mark("Make &Select", marking.make_select, "circle-check", "Alt+S", "Mail this row instead of the select"),
            mark("&Keep", marking.keep, "circle-plus", "Alt+K", "Mail this row as well"),
            mark("&Drop", marking.drop, "circle-x", "Alt+D", "Do not mail this row"),
            mark(
                "Take &Out", marking.take_out, "log-out", "Alt+O", "This row is someone else: take it out of the group"
            ),
            mark("S&plit", marking.split, "split", "Alt+P", "Make the chosen rows a group of their own"),
            mark(
                "Mer&ge",
                marking.merge,
                "merge",
                "Alt+G",
                "Join the groups of the chosen rows, or of this and the held row",
            ),
        ]
        self.marks[0].setIconText("Accept")
        self.yes = self._grid.command(
            "&Yes, the Same", self._say_yes, "check", "Alt+Y", "Answer yes, and go to the next"
        )
        self.hold = self._grid.command(
            "Ho&ld This Row", self._toggle_hold, "pin", "Alt+L", "Compare or merge it with one elsewhere"
        )
        self.hold.setIconText("Hold")
        self.hold.setCheckable(True)
        self.letter_keys = make_action(
            self,
            "Le&tter Keys",
            self._take_letter_keys,
            icon_name="keyboard",
            keys="F9",
            tip="Mark without Alt, while the cursor is in the Status column",
        )
        self.letter_keys.setCheckable(True)
        self._grid.letters_mark = Preferences().letter_keys
        self.letter_keys.setChecked(self._grid.letters_mark)

    def _take_letter_keys(self) -> None:
        on = Preferences().letter_keys = self._grid.letters_mark = self.letter_keys.isChecked()
        if on and self._grid.rows.columns:
            self._grid.go_to_column(self._grid.rows.columns.index(MarkColumn.STATUS))
            self._grid.setFocus()

    def _make_edits(self) -> None:
        self.undo = make_action(self, "&Undo", self._session.undo, icon_name="undo-2", keys="Ctrl+Z")
        self.redo = make_action(self, "&Redo", self._session.redo, icon_name="redo-2", keys="Ctrl+Y")
        self.redo.setShortcuts([QKeySequence("Ctrl+Y"), QKeySequence("Ctrl+Shift+Z")])
        self.edit = self._grid.command("&Edit Cell", self._edit, "pencil", "F2", "Your file is not changed")
        self.add = make_action(self, "&Add Row…", self._ask_for_row, icon_name="plus", keys="Ctrl+Shift+N")

    def _say_yes(self) -> None:
        if self._browser.cases is None:
            self._mark(marking.accept)
        else:
            self._browser.answer(True)

    def _mark(self, plan: marking.Action) -> None:
        grid, browser = self._grid, self._browser
        lines = grid.chosen_lines()
        if not len(lines):
            return
        rows, last = grid.rows.bands.rows[lines], grid.rows.bands.band_at(int(lines[-1]))
        goes_on = plan in (marking.accept, marking.not_duplicates)
        if goes_on and browser.cases is not None:
            if last == grid.rows.bands.band_at(int(lines[0])):
                browser.answer(None if plan is marking.accept else False)
                return
        elif plan is marking.merge and self.held is not None:
            rows = np.append(rows, [self.held])
        if plan is marking.merge and len(rows) > _MOST_MERGED_UNASKED:
            self._ask(f"Merge {len(rows):,} rows into one group?", "Merge", partial(self._apply, plan, rows))
        else:
            self._apply(plan, rows, goes_on, unseen=marking.spans_unseen_groups(self._session.review, rows))

    def _in_bulk(self, plan: marking.Action) -> None:
        rows, word = self._browser.passing, self._word(plan)
        unreviewed = " Their groups will not count as reviewed." * (plan not in marking.VERDICTS_ON_GROUPS)
        self._ask(
            f"{word}: apply this to the {counted(len(rows), 'row')} that the filter lets through?{unreviewed}",
            word,
            partial(self._apply, plan, rows, unseen=True),
        )

    def _word(self, plan: marking.Action) -> str:
        return next(action.iconText() for action, held in self._plans.items() if held is plan)

    def _apply(self, plan: marking.Action, rows: Ints, goes_on: bool = False, *, unseen: bool = False) -> None:
        review, grid, last = self._session.review, self._grid, self._grid.chosen_lines()[-1:]

        def take(step: Step) -> None:
            if not self._session.history or self._session.review is not review:
                self._session.refused.emit(
                    f"{step.label} was not applied, because something else was changed meanwhile."
                )
            elif self._session.take(lambda _: step):
                if plan is marking.merge:
                    self._hold(None)
                if goes_on and len(last) and last[0] < grid.rows.rowCount():
                    self._browser.go_to_next_open(grid.rows.bands.band_at(int(last[0])) + 1)

        def refuse(problem: InputError) -> None:
            if isinstance(problem, marking.LastKeptRow) and self._session.history and self._session.review is review:
                drop_all = partial(self._apply, partial(marking.drop, even_last=True), rows, unseen=unseen)
                self._ask(f"{problem} To mail another copy instead, make that one the select.", "Drop Anyway", drop_all)
            else:
                self._session.refused.emit(str(problem))

        act = partial(marking.in_bulk, plan) if unseen else plan
        if len(rows) > MOST_ROWS_AT_ONCE:
            self.worker.start(lambda _: act(review, rows), take, refuse)
            return
        try:
            take(act(review, rows))
        except InputError as problem:
            refuse(problem)

    def _ask(self, question: str, yes: str, then: Callable[[], object]) -> None:
        """Cancel is the default, so a key pressed from habit does no harm."""
        review = self._session.review
        box = self.confirmation = QMessageBox(QMessageBox.Icon.Warning, yes, question, parent=self._grid)
        box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        box.setTextFormat(Qt.TextFormat.PlainText)
        agree = box.addButton(yes, QMessageBox.ButtonRole.AcceptRole)
        box.setDefaultButton(box.addButton(QMessageBox.StandardButton.Cancel))
        # A run may end while the question is open, and give the rows other numbers.
        agree.clicked.connect(lambda: self._session.history and self._session.review is review and then())
        box.open()

    def _toggle_hold(self) -> None:
        self._hold(self._grid.row if self.held is None else None)

    def _hold(self, row: int | None) -> None:
        self.held = self._grid.cell_painter.held_row = row
        self.hold.setChecked(row is not None)
        self._grid.viewport().update()
        self.held_changed.emit()

    def _let_go_of_missing_row(self) -> None:
        if self.held is not None and self.held >= row_count(self._session.review):
            self._hold(None)

    def _edit(self) -> None:
        index = self._grid.currentIndex()
        if index.isValid() and self._grid.rows.line(index.row()).cells[index.column()].name is not None:
            self._grid.edit(index)
        elif not self._edit_parts():
            self._session.refused.emit("Move to a cell of a list to be mailed, with the arrow keys, to edit it.")

    def _parts_under_cursor(self) -> tuple[str, ...]:
        index = self._grid.currentIndex()
        return self._grid.rows.line(index.row()).cells[index.column()].parts if index.isValid() else ()

    def _edit_parts(self) -> bool:
        """False unless the cursor is on a whole name or address of several parts."""
        grid, names, row = self._grid, self._parts_under_cursor(), self._grid.row
        if len(names) < 2 or row is None:
            return False
        texts, title = self._session.review.cells.row(row), grid.rows.heading(grid.currentIndex().column())
        self.parts = PartsDialog(grid.window(), title, {name: texts[name] for name in names})
        self.parts.entered.connect(lambda cells: self._session.take(lambda now: marking.edit(now, row, cells)))
        self._session.restarted.connect(self.parts.reject)
        self.parts.open()
        return True

    def _tell_keys(self) -> None:
        edit = "F2 edits this cell's parts. " * bool(self._parts_under_cursor())
        alone = "letters alone work in the Status column" if self._grid.letters_mark else "F9 lets you leave Alt out"
        self._session.refused.emit(
            f"Typing here changes nothing. {edit}Ctrl+F searches. Marks need Alt, as in Alt+A; {alone}."
        )

    def _ask_for_row(self) -> None:
        review, row = self._session.review, self._grid.row
        self.new_row = NewRowDialog(
            self._grid.window(), mailed_lists(review), None if row is None else list_index(review, row)
        )
        self.new_row.entered.connect(
            lambda owner, texts: self._session.take(lambda now: marking.add_row(now, owner, texts))
        )
        self.new_row.open()


def mark_bar(marker: MarkingCommands) -> QToolBar:
    bar = QToolBar(iconSize=QSize(15, 15), toolButtonStyle=Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
    bar.setAccessibleName("Marking")
    bar.setStyleSheet("QToolBar { padding: 0; spacing: 0 }")
    bar.addActions([*marker.marks, marker.hold])
    bulk = QToolButton(popupMode=QToolButton.ToolButtonPopupMode.InstantPopup)
    bulk.setText("Bulk")
    bulk.setToolButtonStyle(bar.toolButtonStyle())
    bulk.setIcon(icon("layers"))
    bulk.setMenu(marker.bulk)
    set_help(bulk, "Bulk", "Mark every row that passes the filter")
    marker.bulk.menuAction().enabledChanged.connect(bulk.setEnabled)
    bar.addWidget(bulk)
    bar.addSeparator()
    for action in marker.undo, marker.redo, marker.letter_keys:
        bar.addAction(action)
        bar.widgetForAction(action).setProperty("toolButtonStyle", Qt.ToolButtonStyle.ToolButtonIconOnly)
    return bar
