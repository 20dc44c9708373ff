"""Draws the grid's cells and headings."""

import unicodedata
from functools import cache

from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPalette, QPixmap, QPolygon
from PySide6.QtWidgets import (
    QHeaderView,
    QLineEdit,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionHeader,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from workbench.project.review.display.listing import WORD, GridCell
from workbench.project.review.display.rows import Badge
from workbench.project.review.display.views import MarkColumn
from workbench.ui.results.model import GridModel
from workbench.ui.widgets.icons import icon
from workbench.ui.widgets.tables import ModelIndex
from workbench.ui.widgets.theme import Tone, colour, is_dark, tint

PADDING = 6
ICON_SIDE = 15
PINNED_WIDTH = ICON_SIDE + 2 * PADDING  # of the status icons that stay at the left edge

_MOST_CHARACTERS = 300
_SELECTED, _FOCUSED = QStyle.StateFlag.State_Selected, QStyle.StateFlag.State_HasFocus
_LEFT = (Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter).value | Qt.TextFlag.TextSingleLine.value
_RIGHT_TO_LEFT = (
    (Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignAbsolute | Qt.AlignmentFlag.AlignVCenter).value
    | Qt.TextFlag.TextSingleLine.value
    | Qt.TextFlag.TextForceRightToLeft.value
)
_ELIDE = Qt.TextElideMode.ElideRight
_BADGES = {
    Badge.UNIQUE: ("mail", Tone.MUTED),
    Badge.SELECT: ("circle-check", Tone.GOOD),
    Badge.DROP: ("circle-x", Tone.DANGER),
    Badge.SUPPRESSED: ("ban", Tone.WARNING),
    Badge.EXCLUDED: ("mail-x", Tone.WARNING),
    Badge.SUPPRESSOR: ("corner-down-right", Tone.MUTED),
    Badge.SEED: ("sprout", Tone.GOOD),
    Badge.KEPT: ("circle-plus", Tone.GOOD),
    Badge.HALF_MAILED: ("user-minus", Tone.WARNING),
}


class CellPainter(QStyledItemDelegate):
    """Paints a cell in one call, where the stock delegate would ask the model seven questions."""

    def __init__(self, grid: QTableView, model: GridModel) -> None:
        super().__init__(grid)
        self._grid, self._model = grid, model
        self.held_row: int | None = None
        self.take_colours()

    def take_colours(self) -> None:
        palette = self._grid.palette()
        self._bands = palette.base().color(), palette.alternateBase().color()
        self._rule, self._text = (
            palette.mid().color(),
            palette.color(QPalette.ColorGroup.Active, QPalette.ColorRole.Text),
        )
        self._tones = {tone: colour(tone) for tone in Tone}
        self._chosen, self._differs, self._word = tint(Tone.ACCENT, 0.2), _amber(0.13), _amber(0.4)
        self._metrics, self._dark = self._grid.fontMetrics(), is_dark()

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: ModelIndex) -> None:
        line, column, box, state = self._model.line(index.row()), index.column(), option.rect, option.state
        cell, kind = line.cells[column], self._model.columns[column]
        painter.fillRect(box, self._bands[line.band % 2])
        if state & _SELECTED:
            painter.fillRect(box, self._chosen)
        elif cell.other is not None:
            painter.fillRect(box, self._differs)
        if line.heads_band:
            painter.fillRect(box.x(), box.y(), box.width(), 1, self._rule)
        inner, pen = box.adjusted(PADDING, 0, -PADDING, 0), self._text
        if kind is MarkColumn.STATUS:
            icon_name, tone = _BADGES[line.badge]
            held = line.row == self.held_row
            self._icon(painter, inner.left(), inner, *(("pin", Tone.ACCENT) if held else (icon_name, tone)))
            inner.setLeft(inner.left() + ICON_SIDE + 4)
            pen = self._tones[tone]
        elif isinstance(kind, MarkColumn) and kind is not MarkColumn.NAME:
            pen = self._tones[Tone.WARNING if kind is MarkColumn.CAUTION else Tone.MUTED]
            if kind is MarkColumn.GROUP and line.reviewed:
                self._icon(painter, box.right() - ICON_SIDE - 2, inner, "check", Tone.GOOD)
        if cell.text:
            painter.setPen(pen)
            self._write(painter, inner, cell)
        if cell.original is not None:
            corner = box.topRight()
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(self._tones[Tone.ACCENT])
            painter.drawPolygon(QPolygon([corner, corner + QPoint(-7, 0), corner + QPoint(0, 7)]))
        if state & _FOCUSED:
            painter.setPen(self._tones[Tone.ACCENT])
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRect(box.adjusted(0, 0, -1, -1))

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: ModelIndex) -> QWidget:
        editor = QLineEdit(parent, maxLength=1 << 30)
        editor.setAccessibleName("Cell")
        return editor

    def _write(self, painter: QPainter, box: QRect, cell: GridCell) -> None:
        whole = " ".join(cell.text[:_MOST_CHARACTERS].split())
        text = self._metrics.elidedText(whole, _ELIDE, box.width())
        backwards = reads_right_to_left(text)
        # In mixed directions, a word's place on screen does not follow from the text before it.
        if cell.other and not any(map(reads_right_to_left, text.split())):
            shared, advance = (
                {word[0].casefold() for word in WORD.finditer(cell.other)},
                self._metrics.horizontalAdvance,
            )
            for word in WORD.finditer(whole):
                if word[0].casefold() not in shared:
                    # A differing word that is cut off lights up the ellipsis.
                    start = min(word.start(), len(text) - 1)
                    left, width = box.left() + advance(text[:start]), advance(text[start : word.end()])
                    painter.fillRect(left - 1, box.top() + 3, width + 2, box.height() - 5, self._word)
                    if word.end() >= len(text):
                        break
        elif cell.other:
            painter.fillRect(box.left() - 1, box.bottom() - 2, box.width() + 2, 2, self._word)
        painter.drawText(box, _RIGHT_TO_LEFT if backwards else _LEFT, text)

    def _icon(self, painter: QPainter, left: int, box: QRect, name: str, tone: Tone) -> None:
        picture = _picture(name, tone, self._dark, self._grid.devicePixelRatioF())
        painter.drawPixmap(left, box.top() + (box.height() - ICON_SIDE + 1) // 2, picture)


class Headings(QHeaderView):
    """The stock header asks whether each of a million rows is selected before it draws a section."""

    def __init__(self, grid: QTableView) -> None:
        super().__init__(Qt.Orientation.Horizontal, grid)
        self.setSectionsClickable(True)
        self.setSectionsMovable(True)
        self.setStretchLastSection(True)
        self.sorted_by: tuple[int, bool] | None = None  # the column, and whether descending

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.count() and self.sectionViewportPosition(0) < 0:
            with QPainter(self.viewport()) as painter:
                self.paintSection(painter, QRect(0, 0, PINNED_WIDTH, self.height()), -1)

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
        painter.drawText(inner, _LEFT, self.fontMetrics().elidedText(heading, _ELIDE, inner.width()))
        painter.restore()


def reads_right_to_left(text: str) -> bool:
    """As Unicode decides it: by the first letter."""
    directions = map(unicodedata.bidirectional, text[:200])
    return not text.isascii() and next((one for one in directions if one in ("L", "R", "AL")), "L") != "L"


def _amber(strength: float) -> QColor:
    return QColor.fromRgbF(1, 0.72, 0.1, strength * (0.8 if is_dark() else 1))


@cache
def _picture(name: str, tone: Tone, dark: bool, scale: float) -> QPixmap:
    return icon(name, tone).pixmap(QSize(ICON_SIDE, ICON_SIDE), scale)
