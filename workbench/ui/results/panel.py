"""The results page's centre: the grid, what fills it, and its commands and panes."""

from functools import partial

from PySide6.QtCore import QPoint, Qt, QTimer, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import (
    QApplication,
    QDockWidget,
    QHBoxLayout,
    QMenu,
    QTabBar,
    QVBoxLayout,
    QWidget,
)

from workbench.core.arrays import Ints
from workbench.project.project import Project
from workbench.project.review.display.row_changes import has_changes
from workbench.project.review.display.views import Show
from workbench.ui.results.asking import Asking
from workbench.ui.results.browser import Browser, Mode
from workbench.ui.results.column_filter import ColumnFilter
from workbench.ui.results.columns.commands import ColumnCommands
from workbench.ui.results.extracting import ExtractCommands
from workbench.ui.results.filter_bar import FilterBar
from workbench.ui.results.grid import ResultsGrid
from workbench.ui.results.marker import MarkingCommands, mark_bar
from workbench.ui.results.tallies import counts_text, turnover_text
from workbench.ui.review.card import GroupCard
from workbench.ui.review.find_pane import FindPane
from workbench.ui.review.learn_dialog import LearnDialog
from workbench.ui.review.scores_pane import ScoresPane
from workbench.ui.review.session import ReviewSession
from workbench.ui.review.settling import Settling
from workbench.ui.review.topic_list import SETTLE_TIP
from workbench.ui.review.tuning import Tuning
from workbench.ui.review.why_pane import WhyPane
from workbench.ui.widgets.actions import make_action, make_button
from workbench.ui.widgets.notice import Notice, Offer
from workbench.ui.widgets.plain_text import plain_label, set_help
from workbench.ui.widgets.theme import Tone

_TITLES = {Mode.ROWS: "Rows", Mode.QUEUE: "Review queue", Mode.SPOT_CHECK: "Spot check"}


class ResultsPanel(QWidget):
    run_requested = Signal()
    settings_proposed = Signal(object)
    setting_proposed = Signal(str, object)

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.session = ReviewSession(self)
        self.tabs = QTabBar(expanding=False, usesScrollButtons=False)
        self.counts = plain_label(wrap=True)
        self.filters, self.grid, self.notice = FilterBar(), ResultsGrid(), Notice(closable=True)
        self.tuning = Tuning(self, self.session)
        self.settling = Settling(self, self.session, self.notice)
        self.browser = Browser(self.session, self.grid, self.filters)
        self._asking = Asking(self.session, self.grid, self.browser)
        self.questions, self.topics = self._asking.questions, self._asking.topics
        self.column_filter = ColumnFilter(self.session, self.grid, self.filters)
        self.columns = ColumnCommands(self.grid, self.column_filter.by_column)
        self.extracts = ExtractCommands(self.session, self.grid, self.browser, self.notice)
        self.marker = MarkingCommands(self.session, self.grid, self.browser)
        self.why, self.scores, self.finder = WhyPane(self.session), ScoresPane(self.session), FindPane(self.session)
        self.card = GroupCard(self.session)
        panes = {"Why": self.why, "Group": self.card, "Scores": self.scores, "Find": self.finder}
        self.docks = [_dock(title, pane) for title, pane in panes.items()]
        self._settled = QTimer(self, singleShot=True, interval=0)
        self._make_actions()
        self._lay_out()
        self._connect()
        self.set_project(None)

    @property
    def unanswered(self) -> int:
        """The review queue's open cases, once they have been counted."""
        return self._asking.left or 0

    def enter(self, mode: Mode) -> None:
        self.tabs.setCurrentIndex(mode)
        self.grid.setFocus()

    def set_project(self, project: Project | None) -> None:
        self.tabs.setCurrentIndex(Mode.ROWS)
        self.filters.clear()
        self.session.set_project(project)

    def show_rows(self, rows: Ints, title: str) -> None:
        """Show only these rows of the last run, with their groups."""
        if self.session.history:
            self.tabs.setCurrentIndex(Mode.ROWS)
            self.filters.limit_to(rows[rows < self.session.review.rows_run], title)

    def show_column(self, list_index: int, name: str) -> None:
        """Bring one list's column into sight."""
        if self.grid.rows.listing and (column := self.grid.rows.listing.place_of(list_index, name)) is not None:
            self.columns.arranger.set_hidden(column, False)
            self.grid.show_column(column)

    def focus_pane(self, dock: QDockWidget) -> None:
        """Follow a click on a pane's tab. Left in the grid, a name typed for Find would overwrite a cell."""
        if dock in self.docks:
            (self.finder if dock.widget() is self.finder else self.grid).setFocus()

    def shut_down(self) -> None:
        self.session.set_project(None)

    def _make_actions(self) -> None:
        marker, grid, make = self.marker, self.grid, partial(make_action, self)
        # Marks are made with Alt held down, and Alt+Space opens the window's own menu on Windows.
        moves = [
            grid.command("Next &Group", partial(self._move, 1), "", "Space", "", repeats=True, also="Alt+Down"),
            grid.command(
                "&Previous Group", partial(self._move, -1), "", "Shift+Space", "", repeats=True, also="Alt+Up"
            ),
            grid.command("Next &Kind", partial(self._step_topic, 1), "", "Alt+J", "In the review queue"),
            grid.command("Pre&vious Kind", partial(self._step_topic, -1), "", "Alt+I", "In the review queue"),
        ]
        modes = [
            make(f"&{title.title()}", partial(self.enter, mode), keys=f"F{6 + mode}") for mode, title in _TITLES.items()
        ]
        modes[Mode.QUEUE].setText("Review &Queue")
        search = make("&Search", self._start_search, icon_name="search", keys="Ctrl+F")
        clear = make("C&lear Filters", self.filters.clear, icon_name="funnel-x", keys="Ctrl+K")
        find = make(
            "&Find a Name or Address", partial(self._raise, self.finder), icon_name="user-search", keys="Ctrl+Shift+F"
        )
        why = make("&Why?", partial(self._raise, self.why), icon_name="circle-question-mark", keys="Ctrl+J")
        card = make("Group C&ard", self._toggle_card, keys="Ctrl+I", tip="See the whole records, and pick values")
        scores = make("S&cores", partial(self._raise, self.scores), icon_name="chart-column", keys="Ctrl+H")
        self.learn = make("&Learn from My Decisions…", self._learn, tip="Refine the weights and minimum score")
        self.settle = make("S&ettle This Kind…", self._settle, keys="Ctrl+D", tip=SETTLE_TIP)
        filters = [self.column_filter.by_column, self.column_filter.by_cell]
        self._copies = [self.extracts.copy, self.extracts.copy_rows, marker.edit, marker.add]
        self.edit_actions = self._parted(
            [marker.undo, marker.redo], self._copies, [search, *filters, clear], self.columns.all
        )
        self.mark_actions = self._parted(
            [marker.marks[0], marker.yes, marker.marks[1]],
            marker.marks[2:],
            [marker.hold, marker.bulk.menuAction()],
            [marker.letter_keys],
        )
        self.review_actions = self._parted(modes, moves, [why, card, scores, find], [self.settle, self.learn])
        panes = [why, card, scores, find]
        anywhere = [*modes, *panes, search, clear, self.settle, filters[0], self.columns.arrange, marker.letter_keys]
        self._need_results = [*anywhere, *moves, *filters, *self.columns.all, self.learn]
        self.addActions([marker.undo, marker.redo, marker.add, *anywhere])
        for action in filters:
            action.triggered.connect(lambda: self.tabs.setCurrentIndex(Mode.ROWS))
        self.filters.export.setMenu(self.extracts.exports)
        self.filters.add_tool(self.columns.arrange)

    def _parted(self, *groups: list[QAction]) -> list[QAction]:
        actions = list(groups[0])
        for group in groups[1:]:
            actions += [QAction(self), *group]
            actions[-len(group) - 1].setSeparator(True)
        return actions

    def _lay_out(self) -> None:
        for title in _TITLES.values():
            self.tabs.addTab(title)
        set_help(self.tabs, "What to review", "Every row (F6), the doubtful cases (F7), or a random sample (F8).")
        self.counts.setAccessibleName("Counts")
        self.counts.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        top = QHBoxLayout()
        top.setContentsMargins(0, 0, 8, 0)
        top.addWidget(self.tabs)
        top.addWidget(self.counts, 1)
        self._body, self._empty = QWidget(), QWidget()
        body, empty, whole = QVBoxLayout(self._body), QVBoxLayout(self._empty), QVBoxLayout(self)
        body.addLayout(top)
        middle = QHBoxLayout()
        middle.addWidget(self.topics)
        middle.addWidget(self.grid, 1)
        body.addWidget(self.filters)
        body.addWidget(self.questions)
        body.addLayout(middle, 1)
        body.addWidget(self.notice)
        body.addWidget(mark_bar(self.marker))
        empty.setAlignment(Qt.AlignmentFlag.AlignCenter)
        empty.addWidget(plain_label("The groups of duplicates will appear here after a run.", tone=Tone.MUTED))
        run = make_button("Run", self.run_requested.emit, "Find the duplicates", icon_name="play", look="primary")
        empty.addWidget(run, 0, Qt.AlignmentFlag.AlignHCenter)
        whole.addWidget(self._body)
        whole.addWidget(self._empty)
        for layout in middle, body, whole:
            layout.setContentsMargins(0, 0, 0, 0)
            layout.setSpacing(0)
        self.setFocusProxy(self.grid)

    def _connect(self) -> None:
        session, grid, browser = self.session, self.grid, self.browser
        session.restarted.connect(self._restart)
        session.stepped.connect(self.notice.hide)
        session.stepped.connect(self._count)
        session.refused.connect(lambda reason: self.notice.tell(reason, Tone.WARNING))
        self.tabs.currentChanged.connect(self._change_mode)
        self.tabs.tabBarClicked.connect(lambda: grid.setFocus())
        self.filters.finished.connect(grid.setFocus)
        self.filters.changed.connect(lambda: self.scores.show_range(self.filters.scores))
        self._asking.counted.connect(self._count)
        self.questions.skipped.connect(partial(self._move, 1))
        self.topics.settle_requested.connect(self._settle)
        self.settling.setting_proposed.connect(self.setting_proposed)
        self.columns.sort_requested.connect(browser.sort_by)
        self.tuning.settings_proposed.connect(self.settings_proposed)
        grid.customContextMenuRequested.connect(self._show_menu)
        for signal in grid.moved, browser.shown, self.marker.held_changed:
            signal.connect(lambda *_: self._settled.start())
        self._settled.timeout.connect(self._follow_cursor)
        self.scores.range_chosen.connect(self._limit_scores)
        self.scores.settings_proposed.connect(self.settings_proposed)
        # Behind another tab, a pane still counts as visible to itself.
        for pane in self.why, self.card, self.scores:
            self._dock_of(pane).visibilityChanged.connect(pane.set_shown)
        self.finder.row_chosen.connect(self._reveal)

    def _restart(self) -> None:
        has_results = self.session.history is not None
        self._body.setVisible(has_results)
        self._empty.setVisible(not has_results)
        self.notice.hide()
        self._asking.restart()
        self.columns.arranger.measure_afresh()
        for action in self._need_results:
            action.setEnabled(has_results)
        tuned, settled = self.tuning.take_run(), self.settling.tell_outcome()
        if has_results:
            review = self.session.review
            self.filters.offer(review)
            # Against the run before, new settings say all that the count of changed groups would.
            turnover = "" if tuned and not (review.turnover and review.turnover.editions) else turnover_text(review)
            if not settled and (news := f"{tuned} {turnover}".strip()):
                offers: list[Offer] = [("Show Changes", self._show_changes)] if has_changes(review) else []
                offers += [("Go Back", self.tuning.go_back.trigger)] if tuned else []
                self.notice.tell(news, Tone.ACCENT, offers)
        self.browser.restart()
        self._change_mode(self.tabs.currentIndex())
        self._count()

    def _count(self) -> None:
        if self.session.history:
            review = self.session.review
            line, tip = counts_text(review)
            self.counts.setText(line)
            self.counts.setToolTip(tip)
            left = self._asking.left
            self.tabs.setTabText(Mode.QUEUE, _TITLES[Mode.QUEUE] + ("" if left is None else f" ({left:,})"))

    def _change_mode(self, index: int) -> None:
        self.filters.setVisible(index == Mode.ROWS)
        self.questions.setVisible(index != Mode.ROWS)
        self.topics.setVisible(index == Mode.QUEUE)
        self.browser.set_mode(Mode(index))

    def _follow_cursor(self) -> None:
        grid, cases, band = self.grid, self.browser.cases, self.grid.band
        if not self.session.history:
            return
        pair, chosen = self._asking.follow_cursor(), grid.chosen_rows()
        self.card.show_row(grid.row)
        if grid.row is not None and self.marker.held not in (None, grid.row):
            self.why.compare(self.marker.held, grid.row)
        elif len(chosen) == 2:
            self.why.compare(*chosen.tolist())
        elif pair and band is not None and (grid.row in pair or grid.line == grid.rows.bands.starts[band]):
            self.why.compare(*(pair[::-1] if pair[1] == grid.rows.bands.rows_in(band)[0] else pair))
        else:
            self.why.compare(grid.row, None, self.filters.wanted.level if cases is None else 0)

    def _step_topic(self, by: int) -> None:
        if self.browser.mode is Mode.QUEUE:
            self.topics.step(by)
        else:
            self.enter(Mode.QUEUE)

    def _settle(self) -> None:
        if self.browser.mode is Mode.QUEUE and self.topics.doubt:
            self.settling.ask(self.topics.doubt)
        else:
            self.enter(Mode.QUEUE)
            self.notice.tell("Choose a kind of doubt on the left, such as Initial only, and then settle it.")

    def _move(self, bands: int) -> None:
        self.grid.go_to_band((self.grid.band or 0) + bands)
        self.grid.setFocus()

    def _start_search(self) -> None:
        self.tabs.setCurrentIndex(Mode.ROWS)
        self.filters.search.setFocus()
        self.filters.search.selectAll()

    def _show_changes(self) -> None:
        self.enter(Mode.ROWS)
        self.filters.show_only(Show.CHANGED)

    def _limit_scores(self, scores: tuple[int, int] | None) -> None:
        # Only the queue shows near misses in pairs.
        if scores and (
            scores[0] < self.session.review.plan.model.minimum_score or self.browser.mode is Mode.SPOT_CHECK
        ):
            self.tabs.setCurrentIndex(Mode.QUEUE)
        self.filters.limit_scores(scores)

    def _learn(self) -> None:
        assert self.session.project
        dialog = LearnDialog(self, self.session.project)
        dialog.settings_proposed.connect(self.settings_proposed)
        self.session.restarted.connect(dialog.reject)
        dialog.open()

    def _reveal(self, row: int) -> None:
        self.enter(Mode.ROWS)
        self.browser.reveal(row)

    def _dock_of(self, pane: QWidget) -> QDockWidget:
        return next(dock for dock in self.docks if dock.widget() is pane)

    def _toggle_card(self) -> None:
        """From the card, its key goes back to the grid."""
        self.grid.setFocus() if self.card.isAncestorOf(QApplication.focusWidget() or self) else self._raise(self.card)

    def _raise(self, pane: QWidget) -> None:
        dock = self._dock_of(pane)
        dock.show()
        dock.raise_()
        (self.grid if pane is self.why else pane).setFocus()

    def _show_menu(self, place: QPoint) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addActions([*self.marker.marks, self.marker.hold])
        menu.addSeparator()
        menu.addActions(self._copies)
        menu.addSeparator()
        menu.addActions([self.column_filter.by_cell, self.column_filter.by_column])
        menu.popup(self.grid.viewport().mapToGlobal(place))


def _dock(title: str, pane: QWidget) -> QDockWidget:
    dock = QDockWidget(title)
    dock.setObjectName(title.lower())
    dock.setWidget(pane)
    return dock
