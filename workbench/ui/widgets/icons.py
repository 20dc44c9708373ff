"""Icons from the Lucide set (lucide.dev), drawn in the theme's colours at any scale."""

from functools import cache
from importlib.resources import files
from zipfile import ZipFile

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QGuiApplication, QIcon, QIconEngine, QPainter, QPalette, QPixmap
from PySide6.QtSvg import QSvgRenderer

from workbench.ui.widgets.theme import Tone, colour


@cache
def icon(name: str, tone: Tone | None = Tone.TEXT) -> QIcon:
    """The icon of that Lucide name. With no tone it suits a highlighted background."""
    return QIcon(_ThemedIcon(_archive().read(f"{name}.svg").decode(), tone))


def application_icon() -> QIcon:
    return QIcon(str(files("workbench.resources") / "icons" / "workbench.svg"))


@cache
def _archive() -> ZipFile:
    return ZipFile(str(files("lucide") / "lucide.zip"))


@cache
def _renderer(svg: str, shade: str) -> QSvgRenderer:
    return QSvgRenderer(svg.replace("currentColor", shade).encode())


class _ThemedIcon(QIconEngine):
    def __init__(self, svg: str, tone: Tone | None) -> None:
        super().__init__()
        self._svg, self._tone = svg, tone

    def clone(self) -> QIconEngine:
        return _ThemedIcon(self._svg, self._tone)

    def paint(self, painter: QPainter, rect: QRect, mode: QIcon.Mode, state: QIcon.State) -> None:
        palette = QGuiApplication.palette()
        if mode == QIcon.Mode.Disabled:
            shade = palette.color(QPalette.ColorGroup.Disabled, QPalette.ColorRole.Text)
        elif self._tone is None or (mode == QIcon.Mode.Selected and self._tone is Tone.TEXT):
            shade = palette.highlightedText().color()
        else:
            shade = colour(self._tone)
        side = min(rect.width(), rect.height())
        square = QRectF(0, 0, side, side)
        square.moveCenter(QRectF(rect).center())
        _renderer(self._svg, shade.name()).render(painter, square)

    def pixmap(self, size: QSize, mode: QIcon.Mode, state: QIcon.State) -> QPixmap:
        pixmap = QPixmap(size)
        pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(pixmap) as painter:
            self.paint(painter, pixmap.rect(), mode, state)
        return pixmap
