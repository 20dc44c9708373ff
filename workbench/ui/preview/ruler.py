"""The ruler on which the columns of a fixed-width file are marked."""

from collections.abc import Sequence
from itertools import accumulate, pairwise

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QFontDatabase, QFontMetricsF, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from workbench.ui.widgets.plain_text import set_help
from workbench.ui.widgets.theme import Tone, colour, tint

HELP = "Click to add or remove a break, or drag one. By keyboard: Left and Right, then Space."
_LINES = 7
_LONGEST_LINE = 2_000
_INSET = 8


class Ruler(QWidget):
    widths_chosen = Signal(tuple)
    caret_moved = Signal(int)  # its x

    def __init__(self) -> None:
        super().__init__(focusPolicy=Qt.FocusPolicy.StrongFocus, mouseTracking=True)
        set_help(self, "Column ruler", HELP)
        self.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        metrics = QFontMetricsF(self.font())
        self._pitch, self._line_height = metrics.horizontalAdvance("0"), metrics.height() + 2
        self.breaks: set[int] = set()
        self._lines: Sequence[str] = ()
        self._length = self._caret = 1
        self._held: int | None = None

    def show_lines(self, lines: Sequence[str], widths: Sequence[int]) -> None:
        *inner, end = accumulate(widths)
        self._lines = [line[:_LONGEST_LINE] for line in lines[:_LINES]]
        self._length = max([end, *map(len, lines)])
        self.breaks = {place for place in (*inner, end) if place < self._length}
        shown = min(self._length, _LONGEST_LINE)
        self.setFixedSize(int(self.x_of(shown)) + 3 * _INSET, int(self._line_height * (_LINES + 1.8)))
        self.update()

    def x_of(self, place: int) -> float:
        return _INSET + place * self._pitch

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(event.rect(), self.palette().base())
            top = self._line_height * 1.5
            edges = [0, *sorted(self.breaks), self._length]
            for start, end in list(pairwise(edges))[1::2]:
                band = QRectF(self.x_of(start), top, (end - start) * self._pitch, self.height())
                painter.fillRect(band, tint(Tone.ACCENT, 0.08))
            visible = range(self._place_at(event.rect().left() - 40) - 1, self._place_at(event.rect().right() + 40) + 2)
            painter.setPen(colour(Tone.MUTED))
            for place in visible:
                x = self.x_of(place)
                painter.drawLine(QPointF(x, top), QPointF(x, top - (3 if place % 5 else 7)))
                if place and place % 10 == 0:
                    painter.drawText(QRectF(x - 30, 0, 60, self._line_height), Qt.AlignmentFlag.AlignCenter, str(place))
            painter.setPen(colour(Tone.TEXT))
            # One character at a time, so that Hebrew and wide letters keep to the places that they are cut at.
            for row, line in enumerate(self._lines, 1):
                for place, character in enumerate(line[visible.start : visible.stop], visible.start):
                    if character != " ":
                        painter.drawText(QPointF(self.x_of(place), top + row * self._line_height - 3), character)
            marks = [(place, QPen(colour(Tone.ACCENT), 2)) for place in self.breaks]
            if self.hasFocus() or self.underMouse():
                marks.append((self._caret, QPen(colour(Tone.TEXT), 1, Qt.PenStyle.DashLine)))
            for place, pen in marks:
                painter.setPen(pen)
                painter.drawLine(QPointF(self.x_of(place), top - 7), QPointF(self.x_of(place), self.height()))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() is Qt.MouseButton.LeftButton:
            self._held = self._caret = self._place_at(event.position().x())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._caret = self._place_at(event.position().x())
        self.setCursor(Qt.CursorShape.SplitHCursor if self._caret in self.breaks else Qt.CursorShape.ArrowCursor)
        self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        held, self._held, place = self._held, None, self._place_at(event.position().x())
        if held is not None:
            self._choose(self.breaks ^ {place} if place == held else self.breaks - {held} | {place})

    def leaveEvent(self, event: object) -> None:
        self.update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space:
            self._choose(self.breaks ^ {self._caret})
        elif event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            step = 10 if event.modifiers() & Qt.KeyboardModifier.ControlModifier else 1
            self._caret = self._within(self._caret + (step if event.key() == Qt.Key.Key_Right else -step))
            self.caret_moved.emit(int(self.x_of(self._caret)))
            self.update()
        else:
            super().keyPressEvent(event)

    def _place_at(self, x: float) -> int:
        return self._within(round((x - _INSET) / self._pitch))

    def _within(self, place: int) -> int:
        return max(min(place, self._length - 1), 1)

    def _choose(self, breaks: set[int]) -> None:
        self.breaks = {place for place in breaks if place < self._length}
        self.update()
        self.widths_chosen.emit(tuple(end - start for start, end in pairwise([0, *sorted(self.breaks), self._length])))
