"""Keeps the question, and the list of kinds beside it, in step with the grid's cursor during a round."""

from PySide6.QtCore import QObject, Signal

from workbench.project.review.cases import Cases, pending, review_queue
from workbench.project.review.display.questions import question
from workbench.project.review.display.topics import count_topics
from workbench.ui.results.browser import Browser, Mode
from workbench.ui.results.grid import ResultsGrid
from workbench.ui.review.rounds import QuestionBar, QueueRound
from workbench.ui.review.session import ReviewSession
from workbench.ui.review.topic_list import TopicList
from workbench.ui.widgets.tasks import Worker


class Asking(QObject):
    counted = Signal()  # `left` may have changed

    def __init__(self, session: ReviewSession, grid: ResultsGrid, browser: Browser) -> None:
        super().__init__(grid)
        self._session, self._grid, self._browser = session, grid, browser
        self.questions, self.topics = QuestionBar(), TopicList()
        self._queue: Cases | None = None
        self._counter = Worker(self)
        self.questions.answered.connect(self._answer)
        self.topics.every_group.toggled.connect(self._choose_every_group)
        self.topics.chosen.connect(self._go_to_topic)
        self.topics.clicked.connect(grid.setFocus)

    @property
    def left(self) -> int | None:
        """How many cases of the review queue are open; None until it has been drawn up."""
        return None if self._queue is None else int(pending(self._queue, self._session.review).sum())

    def restart(self) -> None:
        self._queue = None
        self._counter.cancel()
        if self._session.history:
            review = self._session.review
            self._counter.start(lambda _: review_queue(review), self._take_queue)

    def follow_cursor(self) -> tuple[int, int] | None:
        """Returns the two rows that the question is about, if there is one."""
        review, grid, cases, band = self._session.review, self._grid, self._browser.cases, self._grid.band
        if cases is None:
            self.questions.ask("", "", answerable=False)
            return None
        among, heading = self._show_topics(cases), "All done."
        if band is not None:
            heading = f"{band - among.start + 1:,} of {len(among):,}.  {question(review, cases, band)}"
            heading += "  (answered)" * grid.rows.line(grid.line or 0).reviewed
        self.questions.ask(heading, self._browser.round.detail(review, cases, band), answerable=band is not None)
        return None if band is None else (int(cases.a[band]), int(cases.b[band]))

    def _take_queue(self, queue: Cases) -> None:
        self._queue = queue
        self.counted.emit()

    def _show_topics(self, cases: Cases) -> range:
        """Returns the places of the cases that the one under the cursor is counted among."""
        listing, band = self._grid.rows.listing, self._grid.band
        if self._browser.mode is not Mode.QUEUE or not listing or listing.pending is None:
            return range(len(cases))
        if cases is not self._queue and self._browser.round == QueueRound():
            self._take_queue(cases)  # an answer may have uncovered more
        topics = count_topics(self._session.review, cases, listing.pending)
        self.topics.show_topics(topics, band)
        return next((one.cases for one in topics if (band or 0) in one.cases), range(0))

    def _go_to_topic(self, cases: range) -> None:
        """To its first open case or, if all are answered, to its first."""
        if listing := self._grid.rows.listing:
            band = listing.next_open_band(cases.start)
            self._grid.go_to_band(band if band is not None and band in cases else cases.start)

    def _answer(self, same: bool) -> None:
        self._browser.answer(same)
        self._grid.setFocus()

    def _choose_every_group(self, every: bool) -> None:
        self._browser.every_group = every
        self._browser.refill()
        self._grid.setFocus()
