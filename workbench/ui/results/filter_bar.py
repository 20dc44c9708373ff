"""The search box and filters above the grid."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QLineEdit, QSpinBox, QWidget

from workbench.core.arrays import Ints
from workbench.core.matching import Doubt
from workbench.export.doubts import doubt_setting
from workbench.project.review.display.rows import mailed_lists
from workbench.project.review.display.views import Filter, Show, doubts_raised, run_levels
from workbench.project.review.state import Review
from workbench.ui.form.captions import caption
from workbench.ui.widgets.actions import icon_button, make_button
from workbench.ui.widgets.icons import icon
from workbench.ui.widgets.plain_text import plain_caption, set_help
from workbench.ui.widgets.theme import Tone, set_tone

_TYPING_PAUSE_MS = 150
_CHOICE_FRAME = 36  # its padding and arrow
_SINCE_LAST_RUN = (Show.CHANGED, Show.NEW, Show.GONE, Show.MERGED, Show.SPLIT)


class FilterBar(QWidget):
    changed = Signal()
    limit_changed = Signal()  # `among` is no longer what it was
    finished = Signal()  # Enter was pressed, so the grid should take the keyboard

    def __init__(self) -> None:
        super().__init__()
        self.among: Ints | None = None
        self.scores: tuple[int, int] | None = None
        self._expression = ""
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
        self.expression = QLineEdit(placeholderText="Condition", clearButtonEnabled=True)
        set_help(
            self.expression, "Condition", "Such as Town in ('Leeds', 'York') and not empty(Email). Enter applies it."
        )
        self._chip = make_button(
            "", self._drop_limits, "Stop limiting the rows in this way", icon_name="x", look="link"
        )
        self._chip.setAccessibleName("Remove this limit")
        self._clear = icon_button("funnel-x", "Clear the filters", self.clear)
        row = QHBoxLayout(self)
        row.setContentsMargins(6, 4, 6, 4)
        row.setSpacing(4)
        for widget in (
            self.search,
            self.showing,
            self.reviewed,
            self.source,
            self.level,
            self.least_size,
            self.expression,
        ):
            row.addWidget(widget, isinstance(widget, QLineEdit))
        row.addWidget(self._chip)
        row.addWidget(self._clear)
        self._chip.hide()
        self.showing.currentTextChanged.connect(self._fit_showing)
        self.search.textChanged.connect(lambda: self._pause.start())
        self.search.returnPressed.connect(self._enter)
        self.least_size.valueChanged.connect(lambda: self._pause.start())
        self.expression.returnPressed.connect(self._enter)
        self.expression.textChanged.connect(lambda text: None if text else self._apply())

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
            expression=self._expression,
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
        _fill(self.reviewed, [("Any review", None), ("Not reviewed", False), ("Reviewed", True)])
        _fill(self.source, [("Every list", None), *(mailed if len(mailed) > 1 else [])])
        _fill(self.level, levels)
        self.among = self.scores = None
        self._chip.hide()

    def limit_to(self, rows: Ints, title: str) -> None:
        self._reset()
        self.among = rows
        self._show_chip(title)

    def limit_scores(self, scores: tuple[int, int] | None) -> None:
        self.among, self.scores = None, scores
        self.limit_changed.emit()
        self._show_chip(f"Scores {scores[0]} to {scores[1]}" if scores else "")

    def show_only(self, show: Show) -> None:
        self._reset()
        self.showing.setCurrentText(show.value)
        self._apply()

    def clear(self) -> None:
        self.show_only(Show.ALL)

    def mark_fault(self, position: int | None) -> None:
        set_tone(self.expression, None if position is None else Tone.DANGER)
        if position is not None:
            self.expression.setFocus()
            self.expression.setCursorPosition(position)

    def _reset(self) -> None:
        self.blockSignals(True)
        self.among = self.scores = None
        self._chip.hide()
        self.search.clear()
        self.expression.clear()
        self.least_size.setValue(1)
        for choice in self.showing, self.reviewed, self.source, self.level:
            choice.setCurrentIndex(0)
        self.blockSignals(False)
        self.limit_changed.emit()

    def _choice(self, name: str, tip: str) -> QComboBox:
        choice = QComboBox(minimumContentsLength=10, maxVisibleItems=25)
        choice.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        set_help(choice, name, tip)
        choice.currentIndexChanged.connect(self._apply)
        return choice

    def _fit_showing(self, text: str) -> None:
        """Wide enough for the choice made; room for the longest would crowd the bar."""
        self.showing.setMinimumWidth(self.fontMetrics().horizontalAdvance(text) + _CHOICE_FRAME)

    def _show_chip(self, title: str) -> None:
        self._chip.setText(plain_caption(title if len(title) < 30 else title[:28] + "…"))
        self._chip.setVisible(bool(title))
        self._apply()

    def _drop_limits(self) -> None:
        self.limit_scores(None)

    def _enter(self) -> None:
        if self._pause.isActive() or self._expression != self.expression.text():
            self._apply()
        self.finished.emit()

    def _apply(self) -> None:
        self._pause.stop()
        self._expression = self.expression.text()
        self.changed.emit()


def _fill(choice: QComboBox, entries: Sequence[tuple[str, Any]]) -> None:
    chosen = choice.currentText()
    choice.blockSignals(True)
    choice.clear()
    for text, value in entries:
        choice.addItem(text, value)
    choice.setCurrentText(chosen)
    choice.blockSignals(False)
    choice.view().setMinimumWidth(choice.view().sizeHintForColumn(0) + 30)
    choice.setVisible(len(entries) > 1)
