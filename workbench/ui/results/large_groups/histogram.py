"""How many key groups there are of each size, with the size bands and the ceiling."""

from bisect import bisect_right
from collections.abc import Mapping

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Qt

from workbench.settings.schema import LargeGroups
from workbench.ui.widgets.charts import Plot
from workbench.ui.widgets.plain_text import set_help
from workbench.ui.widgets.theme import Tone, colour

_SMALL_SIZES = (2, 3, 5, 10, 20)


class SizeHistogram(Plot):
    """Heights are logarithmic, so that one huge group shows beside a million pairs; each bar carries its count."""

    def __init__(self) -> None:
        super().__init__("Rows in a key group", "")
        set_help(self, "Group sizes", "The number of key groups of each size. Dotted lines mark the size bands.")
        self.hideAxis("left")
        self._sizes: Mapping[int, int] = {}
        self._used = LargeGroups()
        self.counts: dict[int, int] = {}  # by the size at which each bar begins
        self.recoloured.connect(self._draw)

    def show_sizes(self, sizes: Mapping[int, int], used: LargeGroups) -> None:
        self._sizes, self._used = sizes, used
        self._draw()

    def _draw(self) -> None:
        bands, ceiling = self._used.bands, self._used.max_size
        starts = sorted({2, *bands, *(size for size in _SMALL_SIZES if size < min(bands, default=ceiling))})
        every, large = np.zeros((2, len(starts)), np.int64)
        for size, groups in self._sizes.items():
            if size > 1:
                every[bisect_right(starts, size) - 1] += groups
                large[bisect_right(starts, size) - 1] += groups * (size > ceiling)
        self.counts = dict(zip(starts, every.tolist(), strict=True))
        self.getPlotItem().clear()
        middles = np.arange(len(starts)) + 0.5
        for counts, tone in (every, Tone.ACCENT), (large, Tone.WARNING):
            bars = pg.BarGraphItem(x=middles, height=np.log1p(counts), width=0.84, brush=colour(tone), pen=(0, 0, 0, 0))
            self.addItem(bars)
        for middle, count in zip(middles[every > 0], every[every > 0], strict=True):
            label = pg.TextItem(f"{count // 1000:,}k" if count >= 10_000 else f"{count:,}", colour(Tone.TEXT))
            label.setAnchor((0.5, 0.9))
            label.setPos(middle, np.log1p(count))
            self.addItem(label)
        for band in bands:
            self.addItem(
                pg.InfiniteLine(starts.index(band), pen=pg.mkPen(colour(Tone.MUTED), style=Qt.PenStyle.DotLine))
            )
        place = np.interp(ceiling, [*starts, 10 * starts[-1]], range(len(starts) + 1))
        line = pg.InfiniteLine(place, pen=pg.mkPen(colour(Tone.DANGER), width=2))
        pg.InfLineLabel(line, f"Ceiling {ceiling:,}", position=0.92, color=colour(Tone.DANGER))
        self.addItem(line)
        self.getAxis("bottom").setTicks([[(at, f"{start:,}") for at, start in enumerate(starts)]])
        self.setRange(xRange=(-0.2, len(starts)), yRange=(0, np.log1p(max(every.max(), 1)) * 1.35), padding=0)
