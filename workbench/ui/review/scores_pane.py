"""The score histogram: drag over it to filter, or try another minimum before running with it."""

from importlib import import_module
from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QGridLayout, QHBoxLayout, QSpinBox, QWidget

from workbench.core.errors import InputError
from workbench.core.wording import counted
from workbench.project.review.display.scores import MinimumPreview, Spread, preview_minimum, score_range, spread
from workbench.project.review.state import Review
from workbench.settings.editing import with_value
from workbench.settings.rules import MAX_SCORE
from workbench.ui.review.session import ReviewSession
from workbench.ui.widgets.actions import icon_button, make_button
from workbench.ui.widgets.plain_text import plain_label, set_help
from workbench.ui.widgets.tasks import Worker
from workbench.ui.widgets.theme import Tone

if TYPE_CHECKING:
    from workbench.ui.review.histogram import Histogram


class ScoresPane(QWidget):
    range_chosen = Signal(object)  # the lowest and highest score, or None
    settings_proposed = Signal(object)

    def __init__(self, session: ReviewSession) -> None:
        super().__init__()
        self._session, self._stale, self._shown = session, False, False
        self.chart: Histogram | None = None
        self._drawer, self._previewer = Worker(self), Worker(self)
        self.groups, self.misses = plain_label(tone=Tone.ACCENT), plain_label(tone=Tone.WARNING)
        self.low, self.high, self.minimum = (QSpinBox(maximum=MAX_SCORE) for _ in range(3))
        set_help(self.low, "Lowest score", "Show the groups and near misses from this score. Or drag over the chart.")
        set_help(self.high, "Highest score", "Show the groups and near misses up to this score.")
        set_help(self.minimum, "Minimum score to try", "See what another minimum would change.")
        self.effect = plain_label(wrap=True, tone=Tone.MUTED)
        self.apply = make_button("Run With It", self._propose, "Set this minimum score, and run again")
        side = QWidget(maximumWidth=24 * self.fontMetrics().height())
        form = QGridLayout(side)
        form.setContentsMargins(0, 0, 0, 0)
        form.setVerticalSpacing(3)
        form.addWidget(self.groups, 0, 0, 1, 4)
        form.addWidget(self.misses, 1, 0, 1, 4)
        clear = icon_button("x", "Show every score", lambda: self.range_chosen.emit(None))
        for column, widget in enumerate([plain_label("Show scores"), self.low, self.high, clear]):
            form.addWidget(widget, 2, column)
        form.addWidget(plain_label("Try a minimum"), 3, 0)
        form.addWidget(self.minimum, 3, 1)
        form.addWidget(self.apply, 3, 2, 1, 2)
        form.addWidget(self.effect, 4, 0, 1, 4)
        form.setRowStretch(5, 1)
        self._row = QHBoxLayout(self)
        self._row.setContentsMargins(4, 4, 8, 2)
        self._row.addWidget(side)
        self.setFocusProxy(self.low)
        for end in self.low, self.high:
            end.setKeyboardTracking(False)
            end.valueChanged.connect(lambda: self.range_chosen.emit((self.low.value(), self.high.value())))
        self.minimum.valueChanged.connect(self._preview)
        session.restarted.connect(self._restart)
        session.stepped.connect(self._redraw)

    def show_range(self, scores: tuple[int, int] | None) -> None:
        if self._session.history:
            for end, score in zip((self.low, self.high), scores or score_range(self._session.review), strict=True):
                end.blockSignals(True)
                end.setValue(score)
                end.blockSignals(False)
        if self.chart:
            self.chart.show_range(scores)

    def set_shown(self, shown: bool) -> None:
        self._shown = shown
        if self._stale:
            self._redraw()

    def _restart(self) -> None:
        self._drawer.cancel()
        self._previewer.cancel()
        self.setEnabled(self._session.history is not None)
        self.show_range(None)
        if self._session.history:
            model = self._session.review.plan.model
            self.minimum.setMinimum(max(model.floor, 0))  # no pair under the floor was kept, so none can be previewed
            self.minimum.setValue(model.minimum_score)
            self._preview()
        self._redraw()

    def _redraw(self) -> None:
        self._stale = not self._shown
        if self._session.history and not self._stale:
            review = self._session.review
            self._drawer.start(lambda _: _spread_and_chart(review), self._draw)
        elif self.chart and not self._session.history:
            self.chart.hide()

    def _draw(self, scores: Spread) -> None:
        if not self.chart:
            from workbench.ui.review.histogram import Histogram

            self.chart = Histogram()
            set_help(self.chart, "Score histogram", "Drag to show a range of scores; click to show them all.")
            self.chart.dragged.connect(self.range_chosen)
            self._row.insertWidget(0, self.chart, 1)
        model = self._session.review.plan.model
        exact = scores.groups == model.exact_score
        self.groups.setText(
            f"■ {counted(int(np.sum(~exact)), 'group')} by weakest pair; {int(exact.sum()):,} more are exact"
        )
        self.misses.setText(f"■ {counted(len(scores.near_misses), 'near miss', 'near misses')}")
        self.chart.show_scores(scores.groups[~exact], scores.near_misses, model.minimum_score)
        self.chart.show_trial(self.minimum.value())
        self.chart.show()

    def _preview(self) -> None:
        review, minimum = self._session.review, self.minimum.value()
        differs = minimum != review.plan.model.minimum_score
        self.apply.setEnabled(differs)
        if self.chart:
            self.chart.show_trial(minimum)
        if differs:
            self._previewer.start(lambda _: preview_minimum(review, minimum), self._show_effect)
        else:
            self._previewer.cancel()
            self.effect.setText("This is the minimum of the last run.")

    def _show_effect(self, preview: MinimumPreview) -> None:
        if preview.pairs_gained:
            pairs, drops = counted(preview.pairs_gained, "more pair"), counted(preview.more_drops, "more drop")
            effect = f"Up to {pairs} would match: about {drops}."
        elif preview.pairs_lost:
            pairs, drops = counted(preview.pairs_lost, "pair"), counted(-preview.more_drops, "fewer drop")
            effect = f"{pairs} would no longer match: about {drops}."
        else:
            effect = "No pair would change."
        self.effect.setText(effect)

    def _propose(self) -> None:
        if project := self._session.project:
            name = f"rules.{self._session.review.plan.level}.minimum_score"
            try:
                self.settings_proposed.emit(with_value(project.settings, name, self.minimum.value()))
            except InputError as problem:
                self.effect.setText(str(problem))


def _spread_and_chart(review: Review) -> Spread:
    import_module("pyqtgraph")  # here, so that the window does not stall on it
    return spread(review)
