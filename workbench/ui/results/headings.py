"""The grid's headings, of which the first few stay put while the rest scroll."""

from PySide6.QtCore import QEvent, QPointF, QRect, Qt
from PySide6.QtGui import QHelpEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QHeaderView, QStyle, QStyleOptionHeader, QTableView

from workbench.ui.results.painting import LEFT, PADDING
from workbench.ui.widgets.icons import icon
from workbench.ui.widgets.theme import Tone

_MOST_FROZEN = 0.6  # of the width, so that the other columns can still be reached
_GRIP = 4  # pixels on either side of a column's edge


class Headings(QHeaderView):
    """The stock header asks whether each of a million rows is selected before it draws a section."""

    def __init__(self, grid: QTableView) -> None:
        super().__init__(Qt.Orientation.Horizontal, grid)
        self.setSectionsClickable(True)
        self.setSectionsMovable(True)
        self.setStretchLastSection(True)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.sorted_by: tuple[int, bool] | None = None  # the column, and whether descending
        self.frozen_count = 0
        self._held: int | None = None  # the frozen column whose edge is being dragged

    def in_order(self) -> list[int]:
        """The columns that are not hidden, from the left."""
        return [column for column in map(self.logicalIndex, range(self.count())) if not self.isSectionHidden(column)]

    def frozen(self) -> list[int]:
        """As many of the frozen columns as there is room for."""
        found: list[int] = []
        for column in map(self.logicalIndex, range(self.count())):
            if len(found) == self.frozen_count or self._end_of(column) > _MOST_FROZEN * self.width():
                break
            found += [column] * (not self.isSectionHidden(column))
        return found

    def frozen_width(self) -> int:
        return max(map(self._end_of, self.frozen()), default=0)

    def shift_at(self, x: float) -> int:
        """How far right of its scrolled place the column at this point is drawn."""
        return self.offset() if x < self.frozen_width() else 0

    def column_at(self, x: int) -> int:
        return self.logicalIndexAt(x - self.shift_at(x))

    def viewportEvent(self, event: QEvent) -> bool:
        """Qt knows nothing of frozen columns, so it is told that the pointer is at their scrolled place."""
        if isinstance(event, QMouseEvent):
            if self._resize_frozen(event):
                return True
            place = event.position() - QPointF(self.shift_at(event.position().x()), 0)
            state = event.button(), event.buttons(), event.modifiers()
            event = QMouseEvent(event.type(), place, event.globalPosition(), *state)
        elif isinstance(event, QHelpEvent):
            point = event.pos()
            point.setX(point.x() - self.shift_at(point.x()))
            event = QHelpEvent(event.type(), point, event.globalPos())
        return super().viewportEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with QPainter(self.viewport()) as painter:
            for column in self.frozen() if self.offset() else ():
                box = QRect(self.sectionPosition(column), 0, self.sectionSize(column), self.height())
                self.paintSection(painter, box, column)

    def paintSection(self, painter: QPainter, box: QRect, column: int) -> None:
        option = QStyleOptionHeader()
        option.initFrom(self)
        option.state &= ~QStyle.StateFlag.State_MouseOver
        option.rect, option.section, option.orientation = box, column, Qt.Orientation.Horizontal
        painter.save()
        self.style().drawControl(QStyle.ControlElement.CE_HeaderSection, option, painter, self)
        inner = box.adjusted(PADDING, 0, -2, 0)
        if self.sorted_by and self.sorted_by[0] == column:
            arrow = QRect(inner.right() - 12, inner.top(), 12, inner.height())
            icon("arrow-down" if self.sorted_by[1] else "arrow-up", Tone.MUTED).paint(painter, arrow)
            inner.setRight(arrow.left())
        heading = self.model().headerData(column, Qt.Orientation.Horizontal) or ""
        painter.setPen(self.palette().buttonText().color())
        painter.drawText(
            inner, LEFT, self.fontMetrics().elidedText(heading, Qt.TextElideMode.ElideRight, inner.width())
        )
        painter.restore()

    def _resize_frozen(self, event: QMouseEvent) -> bool:
        """Qt ignores a drag left of its first pixel. Returns whether the event was about a frozen column's edge."""
        x = round(event.position().x())
        if self._held is not None:
            self.resizeSection(self._held, max(x - self.sectionPosition(self._held), self.minimumSectionSize()))
            self._held = self._held if event.buttons() else None
            return True
        frozen = self.frozen() if self.offset() else []
        edge = next((column for column in frozen if abs(self._end_of(column) - x) <= _GRIP), None)
        if event.type() == QEvent.Type.MouseButtonPress and event.button() == Qt.MouseButton.LeftButton:
            self._held = edge
            return edge is not None
        if event.type() == QEvent.Type.MouseMove and not event.buttons() and self.shift_at(x - _GRIP):
            self.unsetCursor() if edge is None else self.setCursor(Qt.CursorShape.SplitHCursor)
            return True
        return False

    def _end_of(self, column: int) -> int:
        return self.sectionPosition(column) + self.sectionSize(column)
