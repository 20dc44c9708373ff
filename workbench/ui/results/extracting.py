"""Takes what the grid shows elsewhere: to the clipboard, or to a file."""

import csv
import io
from functools import partial
from pathlib import Path

import numpy as np
import pyarrow as pa
from PySide6.QtCore import QObject, QUrl
from PySide6.QtGui import QDesktopServices, QGuiApplication
from PySide6.QtWidgets import QMenu

from workbench.core.errors import InputError
from workbench.core.progress import Progress
from workbench.core.wording import counted
from workbench.files.formats.delimited_output import guard_formulas
from workbench.project.exporting import files_named_in
from workbench.project.review.display.columns import GridColumn
from workbench.project.review.display.extracts import shown_cells, write_shown
from workbench.ui.dialogs.saving import TABLE_KINDS, ask_where_to_save
from workbench.ui.form.captions import guarded_text
from workbench.ui.preferences import Preferences
from workbench.ui.results.browser import Browser, Mode
from workbench.ui.results.grid import ResultsGrid
from workbench.ui.review.session import ReviewSession
from workbench.ui.widgets.actions import make_action
from workbench.ui.widgets.notice import Notice
from workbench.ui.widgets.tasks import Worker
from workbench.ui.widgets.theme import Tone

_MOST_COPIED_AT_ONCE, _MOST_COPIED_ROWS = 40, 20_000


class ExtractCommands(QObject):
    def __init__(self, session: ReviewSession, grid: ResultsGrid, browser: Browser, notice: Notice) -> None:
        super().__init__(grid)
        self._session, self._grid, self._browser, self._notice = session, grid, browser, notice
        self._copier, self._writer = Worker(self), Worker(self)
        self.copy = grid.command("&Copy", self._copy, "copy", "Ctrl+C", "The cell or, if several are chosen, the rows")
        self.copy_rows = grid.command("Copy Ro&ws", self._copy_rows, "", "Ctrl+Shift+C", "With the columns shown")
        self.export_shown = make_action(
            self,
            "Export Rows as S&hown…",
            partial(self._export, False),
            tip="With their groups, in this order and these columns",
        )
        self.export_passing = make_action(
            self,
            "Export Only the Rows That &Pass…",
            partial(self._export, True),
            tip="Without the rest of their groups",
        )
        self.exports = QMenu(grid)
        self.exports.addActions([self.export_shown, self.export_passing])
        browser.shown.connect(self._refresh)
        self._writer.busy_changed.connect(self._refresh)

    def _refresh(self) -> None:
        has_rows = self._grid.rows.rowCount() > 0
        for action in self.copy, self.copy_rows:
            action.setEnabled(has_rows)
        self.export_shown.setEnabled(has_rows and not self._writer.busy)
        self.export_passing.setEnabled(self.export_shown.isEnabled() and self._browser.mode is Mode.ROWS)

    def _columns(self) -> list[GridColumn]:
        return [self._grid.rows.columns[column] for column in self._grid.headings.in_order()]

    def _copy(self) -> None:
        index = self._grid.currentIndex()
        if self._grid.chosen_lines()[:2].tolist() != [index.row()]:
            self._copy_rows()
            return
        self._copier.cancel()
        cell = pa.array([index.data()], pa.string())
        text = guard_formulas(cell)[0][0].as_py()
        # Quoted only where a spreadsheet would not paste it whole into one cell.
        needs_quotes = bool(set(text) & set("\t\r\n")) or text.startswith('"')
        QGuiApplication.clipboard().setText(_tabbed([cell]).removesuffix("\n") if needs_quotes else text)

    def _copy_rows(self) -> None:
        listing, lines, columns = self._grid.rows.listing, self._grid.chosen_lines(), self._columns()
        if len(lines) > _MOST_COPIED_ROWS:
            self._session.refused.emit(
                f"Up to {_MOST_COPIED_ROWS:,} rows can be copied. For more, export them as shown."
            )
        elif len(lines) <= _MOST_COPIED_AT_ONCE:  # in time for a paste that follows at once
            self._copier.cancel()
            cells = [self._grid.rows.line(line).cells for line in lines.tolist()]
            order = self._grid.headings.in_order()
            QGuiApplication.clipboard().setText(
                _tabbed([pa.array([one[column].text for one in cells], pa.string()) for column in order])
            )
        elif listing:
            self._copier.start(
                lambda progress: _tabbed(shown_cells(listing, lines, columns, progress)),
                QGuiApplication.clipboard().setText,
            )

    def _export(self, only_passing: bool) -> None:
        listing, columns, passing = self._grid.rows.listing, self._columns(), self._browser.passing
        project = self._session.project
        if not (listing and project and (path := self._ask_where())):
            return
        inputs = [*files_named_in(project.settings), *files_named_in(listing.review.result.settings)]

        def work(progress: Progress) -> tuple[int, int]:
            rows = listing.bands.rows
            lines = np.flatnonzero(np.isin(rows, passing)) if only_passing else np.arange(len(rows))
            return write_shown(listing, lines, columns, path, inputs, progress)

        self._notice.tell(f"Writing {path.name}…", Tone.ACCENT, [("Cancel", self._cancel)])
        self._writer.start(work, lambda counts: self._tell_written(path, *counts), self._tell_problem)

    def _ask_where(self) -> Path | None:
        preferences = Preferences()
        try:
            path = ask_where_to_save(self._grid, "Export these rows", preferences.folder / "rows.csv", TABLE_KINDS)
        except InputError as problem:
            self._session.refused.emit(str(problem))
            return None
        if path:
            preferences.folder = path.parent
        return path

    def _cancel(self) -> None:
        self._writer.stop()
        self._notice.hide()

    def _tell_written(self, path: Path, rows: int, guarded: int) -> None:
        text = f"Exported {counted(rows, 'row')} to {path}. Check their Status before you mail any."
        if guarded:
            text += f" {guarded_text(guarded)}"
        show = partial(QDesktopServices.openUrl, QUrl.fromLocalFile(path.parent))
        self._notice.tell(text, Tone.GOOD, [("Open the Folder", show)])

    def _tell_problem(self, problem: InputError) -> None:
        self._notice.tell(str(problem), Tone.DANGER)


def _tabbed(columns: list[pa.Array]) -> str:
    text, guarded = io.StringIO(), [guard_formulas(cells)[0].to_pylist() for cells in columns]
    csv.writer(text, dialect="excel-tab", lineterminator="\n").writerows(zip(*guarded, strict=True))
    return text.getvalue()
