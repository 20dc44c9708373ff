"""The search box and filters above the grid."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import (
    QComboBox,
    QHBoxLayout,
    QLineEdit,
    QPushButton,
    QSpinBox,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from workbench.core.arrays import Ints
from workbench.core.matching import Doubt
from workbench.core.wording import counted
from workbench.export.doubts import doubt_setting
from workbench.project.review.display.rows import mailed_lists
from workbench.project.review.display.views import Filter, Show, doubts_raised, run_levels
from workbench.project.review.state import Review
from workbench.ui.form.captions import caption
from workbench.ui.form.conditions.clauses import in_words
from workbench.ui.widgets.actions import make_button
from workbench.ui.widgets.icons import icon
from workbench.ui.widgets.plain_text import plain_caption, plain_label, plain_tip, set_help
from workbench.ui.widgets.theme import Tone

_TYPING_PAUSE_MS = 150
_CHOICE_FRAME = 36  # its padding and arrow
_WIDEST_CHOICE, _WIDEST_CHIP = 190, 380
_SINCE_LAST_RUN = (Show.CHANGED, Show.NEW_ROWS, Show.NEW, Show.GONE, Show.MERGED, Show.SPLIT)


class FilterBar(QWidget):
    changed = Signal()
    limit_changed = Signal()  # `among` is no longer what it was
    condition_requested = Signal()
    finished = Signal()  # Enter was pressed, so the grid should take the keyboard

    def __init__(self) -> None:
        super().__init__()
        self.among: Ints | None = None
        self.scores: tuple[int, int] | None = None
        self.condition = ""
        self._shows: dict[str, Show | Doubt] = {}
        self._pause = QTimer(self, singleShot=True, interval=_TYPING_PAUSE_MS)
        self._pause.timeout.connect(self.changed)
        self.search = QLineEdit(placeholderText="Search", clearButtonEnabled=True)
        self.search.addAction(icon("search", Tone.MUTED), QLineEdit.ActionPosition.LeadingPosition)
        set_help(self.search, "Search", "Show the groups with a row that holds every one of these words. (Ctrl+F)")
        self.showing = self._choice("Show", "Which rows to show. Their groups are shown whole.")
        self.reviewed = self._choice("Reviewed", "Show what you have, or have not, reviewed.")
        self.source = self._choice("List", "Show the groups with a row from this list.")
        self.level = self._choice("Level", "Band the rows by this level's groups. Marks act on the first level's.")
        self.least_size = QSpinBox(minimum=1, maximum=99_999, suffix="+ rows")
        self.least_size.setSpecialValueText("Any size")
        set_help(self.least_size, "Group size", "Show the groups with at least this many rows.")
        self.by_column = make_button(
            "Filter…", self.condition_requested.emit, "Pick a column, a test and a value (Ctrl+G)", icon_name="funnel"
        )
        self.count = plain_label()
        self.count.setAccessibleName("Rows that pass")
        self.condition_chip = _chip(lambda: self.set_condition(""), "Remove this condition")
        self._limit_chip = _chip(self._drop_limits, "Remove this limit")
        self.export = make_button(
            "Export", lambda: None, "Write these rows to a file", icon_name="download", look="link"
        )
        self._lay_out()
        self.search.textChanged.connect(lambda: self._pause.start())
        self.search.returnPressed.connect(self._enter)
        self.least_size.valueChanged.connect(lambda: self._pause.start())

    @property
    def wanted(self) -> Filter:
        return Filter(
            show=self._shows.get(self.showing.currentText(), Show.ALL),
            level=self.level.currentData() or 0,
            source=self.source.currentData(),
            scores=self.scores,
            least_size=self.least_size.value(),
            reviewed=self.reviewed.currentData(),
            search=self.search.text(),
            expression=self.condition,
        )

    def offer(self, review: Review) -> None:
        """Offer the choices that suit a run, keeping those made for the run before where they still apply."""
        self._shows = {}
        for show in Show:
            if review.turnover or show not in _SINCE_LAST_RUN:
                self._shows[show.value] = show
            if show is Show.IN_DOUBT:
                self._shows |= {f"Doubt: {doubt_setting(kind).label}": kind for kind in doubts_raised(review)}
        mailed = [(one.name, one.index) for one in mailed_lists(review)]
        levels = [(caption(level), index) for index, level in enumerate(run_levels(review))]
        _fill(self.showing, [(text, text) for text in self._shows])
        _fill(self.reviewed, [("Reviewed or not", None), ("Not reviewed", False), ("Reviewed", True)])
        _fill(self.source, [("Every list", None), *(mailed if len(mailed) > 1 else [])])
        _fill(self.level, levels)
        self.among = self.scores = None
        self._limit_chip.hide()

    def limit_to(self, rows: Ints, title: str) -> None:
        self._reset()
        self.among = rows
        self._show_limit(title)

    def limit_scores(self, scores: tuple[int, int] | None) -> None:
        self.among, self.scores = None, scores
        self.limit_changed.emit()
        self._show_limit(f"Scores {scores[0]} to {scores[1]}" if scores else "")

    def show_only(self, show: Show) -> None:
        self._reset()
        self.showing.setCurrentText(show.value)
        self._apply()

    def clear(self) -> None:
        self.show_only(Show.ALL)

    def set_condition(self, condition: str) -> None:
        self.condition = condition
        _show_chip(self.condition_chip, in_words(condition))
        self._apply()

    def show_count(self, passing: int | None, shown: int = 0) -> None:
        """The line of counts is there only while something is filtered out. None is for a condition with a fault."""
        self._outcome.setVisible(replace(self.wanted, level=0) != Filter() or self.among is not None)
        text = "" if passing is None else f"{counted(passing, 'row')} {'passes' if passing == 1 else 'pass'}"
        self.count.setText(text + f"; {shown:,} are shown, with their groups" * (shown > (passing or 0)))
        self.export.setEnabled(bool(passing))

    def add_tool(self, action: QAction) -> None:
        button = QToolButton(autoRaise=True)
        button.setDefaultAction(action)
        button.setAccessibleName(action.iconText())
        self._controls.addWidget(button)

    def _lay_out(self) -> None:
        self._controls, self._outcome = QHBoxLayout(), QWidget()
        for widget in (
            self.search,
            self.showing,
            self.reviewed,
            self.source,
            self.level,
            self.least_size,
            self.by_column,
        ):
            self._controls.addWidget(widget, widget is self.search)
        outcome = QHBoxLayout(self._outcome)
        outcome.setContentsMargins(2, 0, 0, 0)
        for part in self.count, self.condition_chip, self._limit_chip:
            outcome.addWidget(part)
        outcome.addStretch()
        outcome.addWidget(self.export)
        outcome.addWidget(
            make_button("Clear", self.clear, "Clear the filters (Ctrl+K)", icon_name="funnel-x", look="link")
        )
        self._outcome.hide()
        column = QVBoxLayout(self)
        column.setContentsMargins(6, 4, 6, 3)
        column.setSpacing(3)
        column.addLayout(self._controls)
        column.addWidget(self._outcome)

    def _reset(self) -> None:
        self.blockSignals(True)
        self.among = self.scores = None
        self._limit_chip.hide()
        self.search.clear()
        self.set_condition("")
        self.least_size.setValue(1)
        for choice in self.showing, self.reviewed, self.source, self.level:
            choice.setCurrentIndex(0)
        self.blockSignals(False)
        self.limit_changed.emit()

    def _choice(self, name: str, tip: str) -> QComboBox:
        choice = QComboBox(minimumContentsLength=4, maxVisibleItems=25)
        choice.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        set_help(choice, name, tip)
        choice.currentIndexChanged.connect(self._apply)
        choice.currentTextChanged.connect(lambda: _fit(choice))
        return choice

    def _show_limit(self, title: str) -> None:
        _show_chip(self._limit_chip, title)
        self._apply()

    def _drop_limits(self) -> None:
        self.limit_scores(None)

    def _enter(self) -> None:
        if self._pause.isActive():
            self._apply()
        self.finished.emit()

    def _apply(self) -> None:
        self._pause.stop()
        self.changed.emit()


def _chip(remove: Callable[[], object], name: str) -> QPushButton:
    chip = make_button("", remove, name, icon_name="x", look="chip")
    chip.setAccessibleName(name)
    chip.setMinimumWidth(60)
    chip.hide()
    return chip


def _show_chip(chip: QPushButton, title: str) -> None:
    shown = chip.fontMetrics().elidedText(" ".join(title.split()), Qt.TextElideMode.ElideRight, _WIDEST_CHIP)
    chip.setText(plain_caption(shown))
    chip.setToolTip(plain_tip(f"{title}\nClick to remove it."))
    chip.setVisible(bool(title))


def _fit(choice: QComboBox) -> None:
    """Wide enough for the choice made; room for the longest would crowd the bar."""
    choice.setMinimumWidth(
        min(choice.fontMetrics().horizontalAdvance(choice.currentText()), _WIDEST_CHOICE) + _CHOICE_FRAME
    )


def _fill(choice: QComboBox, entries: Sequence[tuple[str, Any]]) -> None:
    chosen = choice.currentText()
    choice.blockSignals(True)
    choice.clear()
    for text, value in entries:
        choice.addItem(text, value)
    choice.setCurrentText(chosen)
    choice.blockSignals(False)
    choice.view().setMinimumWidth(choice.view().sizeHintForColumn(0) + 30)
    _fit(choice)
    choice.setVisible(len(entries) > 1)
