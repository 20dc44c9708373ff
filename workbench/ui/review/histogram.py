"""The chart of scores. It imports pyqtgraph, so it is imported only when first shown."""

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, Qt, Signal
from PySide6.QtGui import QMouseEvent

from workbench.core.arrays import Ints
from workbench.ui.widgets.charts import Plot
from workbench.ui.widgets.theme import Tone, colour, tint

_LEAST_DRAG_PIXELS = 4


class Histogram(Plot):
    dragged = Signal(object)  # a range of scores, or None for a plain click

    def __init__(self) -> None:
        super().__init__("Score", "Number")
        self.setCursor(Qt.CursorShape.CrossCursor)
        self._series: dict[Tone, Ints] = {}
        self._minimum = 0
        self._pressed_at: QPointF | None = None
        self._region = pg.LinearRegionItem(movable=False)
        self._trial = pg.InfiniteLine()
        self._region.hide()
        self.recoloured.connect(self._draw)

    def show_scores(self, groups: Ints, near_misses: Ints, minimum: int) -> None:
        self._series, self._minimum = {Tone.ACCENT: groups, Tone.WARNING: near_misses}, minimum
        self._draw()

    def show_range(self, scores: tuple[int, int] | None) -> None:
        self._region.setVisible(scores is not None)
        if scores:
            self._region.setRegion((scores[0] - 0.5, scores[1] + 0.5))

    def show_trial(self, minimum: int) -> None:
        self._trial.setValue(minimum - 0.5)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed_at = event.position()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._pressed_at is not None:
            self.show_range(self._between(self._pressed_at, event.position()))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._pressed_at is not None:
            self.dragged.emit(self._between(self._pressed_at, event.position()))
            self._pressed_at = None

    def _between(self, *ends: QPointF) -> tuple[int, int] | None:
        if abs(ends[0].x() - ends[1].x()) < _LEAST_DRAG_PIXELS:
            return None
        box = self.getViewBox()
        low, high = sorted(round(box.mapSceneToView(self.mapToScene(end.toPoint())).x()) for end in ends)
        return low, high

    def _draw(self) -> None:
        self.plotItem.clear()
        everything = np.concatenate([[self._minimum], *self._series.values()])
        low, high = int(everything.min()), int(everything.max())
        base = np.zeros(high - low + 1)
        for tone, scores in self._series.items():
            heights = np.bincount(scores.astype(np.int64) - low, minlength=len(base))
            if len(held := np.flatnonzero(heights)):
                bars = pg.BarGraphItem(x=low + held, y0=base[held], height=heights[held], width=0.9, pen=(0, 0, 0, 0))
                bars.setOpts(brush=colour(tone))
                self.addItem(bars)
            base += heights
        self._region.setBrush(tint(Tone.ACCENT, 0.16))
        for edge in self._region.lines:
            edge.setPen(colour(Tone.ACCENT))
        self._trial.setPen(colour(Tone.TEXT), style=Qt.PenStyle.DashLine)
        marker = pg.InfiniteLine(self._minimum - 0.5, pen=colour(Tone.MUTED))
        pg.InfLineLabel(marker, "Minimum", position=0.9, color=colour(Tone.MUTED), anchors=[(0, 0.5), (0, 0.5)])
        for item in self._region, self._trial, marker:
            self.addItem(item)
        self.setRange(xRange=(low - 2, high + 2), yRange=(0, max(base.max(), 5) * 1.05), padding=0)
