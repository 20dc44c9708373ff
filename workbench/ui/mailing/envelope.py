"""One piece of the mailing, as its reader will see it."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

# Paper is the same in either theme.
_PAPER, _INK, _FAINT_INK, _EDGE, _TOO_LONG = map(QColor, ("#fdfbf5", "#1c2330", "#6b675a", "#b9b4a4", "#bf2b2b"))
_WIDTH, _LINES, _MARGIN = 520, 9, 14
_STAMP_WIDTH, _STAMP_HEIGHT = 34, 42


class Envelope(QWidget):
    """Painted, so that nothing in an address is read as markup. Long lines shrink to fit, and are never cut."""

    def __init__(self) -> None:
        super().__init__()
        self.lines: Sequence[str] = ()
        self._limit, self._key_line = 0, ""
        self.setAccessibleName("Envelope")
        self.setFixedHeight(self.fontMetrics().lineSpacing() * (_LINES + 1) + 2 * _MARGIN)
        self.setMinimumWidth(_WIDTH * 2 // 3)
        self.setMaximumWidth(_WIDTH)

    def show_lines(self, lines: Sequence[str], limit: int = 0, key_line: str = "") -> None:
        """A line longer than `limit` is underlined in red. The key line says where the piece came from."""
        self.lines, self._limit, self._key_line = lines, limit, key_line
        self.setAccessibleDescription("\n".join(lines))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(_EDGE)
            painter.setBrush(_PAPER)
            painter.drawRoundedRect(self.rect().toRectF().adjusted(0.5, 0.5, -0.5, -0.5), 4, 4)
            painter.setPen(QPen(_EDGE, 1, Qt.PenStyle.DashLine))
            painter.drawRect(self.width() - _MARGIN - _STAMP_WIDTH, _MARGIN, _STAMP_WIDTH, _STAMP_HEIGHT)
            painter.setPen(_FAINT_INK)
            key_line = self.fontMetrics().elidedText(
                self._key_line, Qt.TextElideMode.ElideLeft, self.width() - 2 * _MARGIN
            )
            painter.drawText(_MARGIN, self.height() - _MARGIN // 2 - 2, key_line)
            self._paint_lines(painter)

    def _paint_lines(self, painter: QPainter) -> None:
        metrics, font = self.fontMetrics(), self.font()
        room = self.width() - _STAMP_WIDTH - 5 * _MARGIN
        widest = max([room, *map(metrics.horizontalAdvance, self.lines)])
        painter.translate(3 * _MARGIN, self.height() / 2)
        scale = min(room / widest, _LINES / max(len(self.lines), 1))
        painter.scale(scale, scale)
        top = metrics.ascent() - metrics.lineSpacing() * len(self.lines) // 2
        for place, line in enumerate(self.lines):
            font.setUnderline(is_too_long := 0 < self._limit < len(line))
            painter.setFont(font)
            painter.setPen(_TOO_LONG if is_too_long else _INK)
            painter.drawText(0, top + place * metrics.lineSpacing(), line)
