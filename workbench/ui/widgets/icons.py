"""Icons from the Lucide set (lucide.dev), drawn in the theme's colours at any scale."""

from functools import cache
from importlib.resources import files

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QGuiApplication, QIcon, QIconEngine, QPainter, QPalette, QPixmap
from PySide6.QtSvg import QSvgRenderer

from workbench.ui.widgets.theme import Tone, colour

_ICONS = files("workbench.resources") / "icons"


@cache
def icon(name: str, tone: Tone | None = Tone.TEXT) -> QIcon:
    """The icon of that name in resources/icons/lucide/. With no tone it suits a highlighted background."""
    return QIcon(_ThemedIcon((_ICONS / "lucide" / f"{name}.svg").read_text("utf-8"), tone))


def application_icon() -> QIcon:
    return QIcon(str(_ICONS / "workbench.svg"))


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
