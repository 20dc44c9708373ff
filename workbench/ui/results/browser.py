"""Keeps the grid filled: with a sorted and filtered view of the rows, or with a round of questions."""

from collections.abc import Callable
from dataclasses import replace
from enum import IntEnum

import numpy as np
from PySide6.QtCore import QObject, Signal

from workbench.core.arrays import Ints
from workbench.core.errors import InputError
from workbench.core.progress import Progress
from workbench.project.review.cases import Cases, stands_as_same
from workbench.project.review.display.bands import NO_BANDS, Bands, case_bands, patched
from workbench.project.review.display.listing import Listing
from workbench.project.review.display.rows import row_count
from workbench.project.review.display.views import Sort, View, build_view, can_sort
from workbench.project.review.state import Review, Step
from workbench.ui.form.captions import reason_of
from workbench.ui.results.filter_bar import FilterBar
from workbench.ui.results.grid import ResultsGrid
from workbench.ui.review.rounds import QueueRound, Round, SpotCheckRound
from workbench.ui.review.session import ReviewSession
from workbench.ui.widgets.tasks import Worker

# A step on more rows than this is worked out, and its view made again, on a worker.
MOST_ROWS_AT_ONCE = 20_000


class Mode(IntEnum):
    ROWS = 0
    QUEUE = 1
    SPOT_CHECK = 2


class Browser(QObject):
    """Works out the grid's bands on a worker, and keeps them and the cursor in step with each decision."""

    shown = Signal()

    def __init__(self, session: ReviewSession, grid: ResultsGrid, filters: FilterBar) -> None:
        super().__init__(grid)
        self._session, self._grid, self._filters = session, grid, filters
        self.worker = Worker(self)
        self.mode, self.sort, self.every_group = Mode.ROWS, Sort(), False
        self.cases: Cases | None = None  # one for each band, in a round
        self.passing: Ints = NO_BANDS.rows
        self._level = 0
        self._seeking: int | None = None  # the row to go to when the rows are next shown
        session.stepped.connect(self._follow)
        filters.changed.connect(self.refill)

    @property
    def round(self) -> Round:
        return SpotCheckRound() if self.mode is Mode.SPOT_CHECK else QueueRound(self.every_group, self._filters.scores)

    def restart(self) -> None:
        self._seeking = None
        self._empty()
        self.refill()

    def set_mode(self, mode: Mode) -> None:
        if mode is not self.mode:
            self._seeking, self.mode = self._grid.row, mode
            self._grid.asks_questions = mode is not Mode.ROWS
            self._grid.horizontalScrollBar().setValue(0)
            self._empty()
            self.refill()

    def sort_by(self, column: int) -> None:
        if self.mode is Mode.ROWS and column >= 0:
            by = self._grid.rows.columns[column]
            self.sort = Sort(by, self.sort == Sort(by))
            self.refill(from_top=True)

    def reveal(self, row: int) -> None:
        """Go to a row, clearing the filters if they hide it."""
        if not self._grid.go_to_row(row):
            self._seeking = row
            self._filters.clear()

    def refill(self, from_top: bool = False) -> None:
        if not self._session.history:
            self.worker.cancel()
            return
        review, batch, wanted, sort = self._session.review, self._session.batch, self._filters.wanted, self.sort
        among, asking = self._filters.among, self.round
        if self.mode is Mode.ROWS:
            if not can_sort(review, sort):
                sort = self.sort = Sort()
            self.worker.start(
                lambda progress: build_view(review, batch, wanted, sort, progress, among),
                lambda view: self._show_view(view, wanted.level, from_top),
                self._show_problem,
            )
            return

        def draw(_: Progress) -> tuple[Cases, Bands]:
            cases = asking.draw(review)
            return cases, case_bands(review, cases)

        self.worker.start(draw, lambda drawn: self._show_cases(*drawn))

    def answer(self, same: bool | None) -> None:
        """Answer the question under the cursor, and go on. None agrees with how it stands."""
        cases, band = self.cases, self._grid.band
        if cases is not None and band is not None:
            rows = self._grid.rows.bands.rows_in(band)
            given = stands_as_same(self._session.review, cases, band, rows) if same is None else same
            if self._session.take(lambda review: self.round.answer(review, cases, band, rows, same=given)):
                self.go_to_next_open(band + 1)

    def go_to_next_open(self, start: int) -> None:
        """The next band from `start` that is still to be reviewed, going round to the top if need be."""
        listing = self._grid.rows.listing
        if listing and (band := listing.next_open_band(start)) is not None:
            self._grid.go_to_band(band)
        elif self.cases is None:
            self._grid.go_to_band(start)
        elif start:
            self.refill()  # the spot check draws more, and a finished queue says so

    def _empty(self) -> None:
        """Until the new rows arrive there is nothing to mark by mistake."""
        self.cases, self.passing, self._grid.placeholder = None, NO_BANDS.rows, ""
        self._grid.rows.show(Listing.of_level(self._session.review, NO_BANDS) if self._session.history else None)
        self.shown.emit()

    def _show_view(self, view: View, level: int, from_top: bool) -> None:
        grid, review = self._grid, self._session.review
        row = self._seeking if self._seeking is not None else None if from_top else grid.row
        self.passing, self._level, self._seeking = view.passing, level, None
        grid.placeholder = "No row passes these filters."
        self._filters.show_count(len(view.passing), len(view.bands.rows))
        self._keeping_column(lambda: grid.rows.show(Listing.of_level(review, view.bands, level)))
        columns = grid.rows.columns
        grid.headings.sorted_by = (
            (columns.index(self.sort.by), self.sort.descending) if self.sort.by in columns else None
        )
        if row is None or not grid.go_to_row(row):
            grid.go_to_band(0)
        elif grid.band is not None:
            grid.go_to_band(grid.band)
            grid.go_to_row(row)
        self.shown.emit()

    def _show_cases(self, cases: Cases, bands: Bands) -> None:
        self.cases, self._grid.placeholder, self._grid.headings.sorted_by = cases, self.round.when_empty, None
        review = self._session.review
        self._grid.rows.show(Listing.of_cases(review, bands, cases.score, self.round.pending(cases, review)))
        self._grid.go_to_band(0)
        self.go_to_next_open(0)
        self.shown.emit()

    def _show_problem(self, problem: InputError) -> None:
        self._empty()
        self._grid.placeholder = f"This filter cannot be used. {reason_of(problem)}"
        self._filters.show_count(None)

    def _keeping_column(self, reset: Callable[[], None]) -> None:
        grid = self._grid
        column, across = grid.currentIndex().column(), grid.horizontalScrollBar().value()
        reset()
        grid.doItemsLayout()
        if not grid.currentIndex().isValid() and column >= 0:
            grid.setCurrentIndex(grid.rows.index(0, column))
        grid.horizontalScrollBar().setValue(across)

    def _follow(self, step: Step, undone: bool) -> None:
        grid, review = self._grid, self._session.review
        bands, row, line, down = grid.rows.bands, grid.row, grid.line, grid.verticalScrollBar().value()
        in_rows = self.mode is Mode.ROWS and not self._level
        if (step.adds_to is not None and not in_rows) or len(step.rows) > MOST_ROWS_AT_ONCE:
            self._seeking = row if row is not None and row < row_count(review) else None
            self._empty()
            self.refill()
            return
        if in_rows:
            bands = patched(bands, review, step.rows)
            if step.adds_to is not None:
                self.passing = self.passing[self.passing < row_count(review)]
        assert grid.rows.listing
        pending = None if self.cases is None else self.round.pending(self.cases, review)
        listing = replace(grid.rows.listing, review=review, bands=bands, pending=pending)
        if bands is grid.rows.bands:
            grid.rows.follow(listing)
        else:
            self._keeping_column(lambda: grid.rows.follow(listing))
            grid.verticalScrollBar().setValue(down)
            if row is None or not grid.go_to_row(row):
                grid.go_to_line(line or 0)
        if not _shows_step(step, review, grid.row):
            self._go_to_step(step)
        if self.worker.busy or (undone and self.cases is not None and not len(self.cases)):
            self.refill()
        self.shown.emit()

    def _go_to_step(self, step: Step) -> None:
        """Show what an undo or redo has changed."""
        grid = self._grid
        if (line := grid.rows.bands.nearest_line(step.rows[:100], grid.line or 0)) is not None:
            grid.go_to_band(grid.rows.bands.band_at(line))


def _shows_step(step: Step, review: Review, row: int | None) -> bool:
    """Whether the cursor is on what a step changed. A picked value belongs to its whole group."""
    return row is not None and bool(np.any((review.members(step.rows) if step.picks else step.rows) == row))
