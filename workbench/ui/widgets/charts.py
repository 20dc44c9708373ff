"""A pyqtgraph plot in the window's colours. pyqtgraph is slow to import, so import this module only where used."""

import pyqtgraph as pg
from PySide6.QtCore import QEvent, Signal

from workbench.ui.widgets.theme import Tone, colour


class Plot(pg.PlotWidget):
    """A still plot, with no menu or zoom. Draw again on `recoloured`."""

    recoloured = Signal()

    def __init__(self, across: str, up: str) -> None:
        super().__init__(background=None, enableMenu=False)
        self._titles = {"bottom": across, "left": up}
        self.setMouseEnabled(x=False, y=False)
        self.hideButtons()
        self._colour_axes()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange and "_titles" in vars(self) and self.plotItem:
            self._colour_axes()
            self.recoloured.emit()

    def _colour_axes(self) -> None:
        for side, title in self._titles.items():
            axis = self.getAxis(side)
            axis.enableAutoSIPrefix(False)
            axis.setPen(self.palette().mid().color())
            axis.setTextPen(colour(Tone.MUTED))
            axis.setLabel(title, color=colour(Tone.MUTED).name())
