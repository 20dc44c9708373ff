"""Draws the grid's cells."""

import unicodedata
from functools import cache

from PySide6.QtCore import QAbstractItemModel, QEvent, QObject, QPoint, QRect, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter, QPalette, QPixmap, QPolygon
from PySide6.QtWidgets import (
    QLineEdit,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from workbench.project.review.display.columns import GridColumn, MarkColumn, holds_cells
from workbench.project.review.display.differences import differing_words
from workbench.project.review.display.listing import GridCell
from workbench.project.review.display.rows import Badge
from workbench.ui.results.model import GridModel
from workbench.ui.widgets.icons import icon
from workbench.ui.widgets.tables import ModelIndex
from workbench.ui.widgets.theme import Tone, amber, colour, is_dark, tint

PADDING = 6
ICON_SIDE = 15

_MOST_CHARACTERS = 300
_CONFIRMING_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Tab, Qt.Key.Key_Backtab)
_SELECTED, _FOCUSED = QStyle.StateFlag.State_Selected, QStyle.StateFlag.State_HasFocus
LEFT = (Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter).value | Qt.TextFlag.TextSingleLine.value
_RIGHT_TO_LEFT = (
    (Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignAbsolute | Qt.AlignmentFlag.AlignVCenter).value
    | Qt.TextFlag.TextSingleLine.value
    | Qt.TextFlag.TextForceRightToLeft.value
)
_MARK_TONES: dict[GridColumn, Tone] = {MarkColumn.CAUTION: Tone.WARNING, MarkColumn.CHANGE: Tone.ACCENT}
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

    left_unconfirmed = Signal()

    def __init__(self, grid: QTableView, model: GridModel) -> None:
        super().__init__(grid)
        self._grid, self._model = grid, model
        self.held_row: int | None = None
        self.needs_enter = False  # for an edit begun by typing, which may have been a slip
        self.take_colours()

    def take_colours(self) -> None:
        palette = self._grid.palette()
        self._bands = palette.base().color(), palette.alternateBase().color()
        self._rule, self._text = (
            palette.mid().color(),
            palette.color(QPalette.ColorGroup.Active, QPalette.ColorRole.Text),
        )
        self._tones = {tone: colour(tone) for tone in Tone}
        glare = 0.8 if is_dark() else 1
        self._chosen, self._differs, self._word = tint(Tone.ACCENT, 0.2), amber(0.13 * glare), amber(0.4 * glare)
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
        elif not holds_cells(kind):
            pen = self._tones[_MARK_TONES.get(kind, Tone.MUTED)]
            if kind is MarkColumn.GROUP and line.reviewed:
                self._icon(painter, box.right() - ICON_SIDE - 2, inner, "check", Tone.GOOD)
        if cell.text:
            painter.setPen(pen)
            self._write(painter, inner, cell, keeps_end=kind is MarkColumn.ADDRESS)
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
        self.needs_enter = False
        editor = QLineEdit(parent, maxLength=1 << 30)
        editor.setAccessibleName("Cell")
        return editor

    def eventFilter(self, editor: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and event.key() in _CONFIRMING_KEYS:
            self.needs_enter = False
        return super().eventFilter(editor, event)

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: ModelIndex) -> None:
        if self.needs_enter:
            self.left_unconfirmed.emit()
        else:
            super().setModelData(editor, model, index)

    def _write(self, painter: QPainter, box: QRect, cell: GridCell, *, keeps_end: bool) -> None:
        """An address `keeps_end`, which is its postcode."""
        whole = " ".join(cell.text[:_MOST_CHARACTERS].split())
        elide = Qt.TextElideMode.ElideMiddle if keeps_end else Qt.TextElideMode.ElideRight
        text = self._metrics.elidedText(whole, elide, box.width())
        backwards = reads_right_to_left(text)
        # In mixed directions, a word's place on screen does not follow from the text before it.
        if cell.other and not any(map(reads_right_to_left, text.split())):
            advance, lost = self._metrics.horizontalAdvance, len(whole) - len(text)
            cut = next((place for place, letter in enumerate(text) if letter != whole[place]), len(text))
            # A differing word that is cut off lights up the ellipsis.
            for start, end in {
                (start if start <= cut else max(start - lost, cut), end if end <= cut else max(end - lost, cut + 1))
                for start, end in differing_words(whole, cell.other[:_MOST_CHARACTERS])
            }:
                left, width = box.left() + advance(text[:start]), advance(text[start:end])
                painter.fillRect(left - 1, box.top() + 3, width + 2, box.height() - 5, self._word)
        elif cell.other:
            painter.fillRect(box.left() - 1, box.bottom() - 2, box.width() + 2, 2, self._word)
        painter.drawText(box, _RIGHT_TO_LEFT if backwards else LEFT, text)

    def _icon(self, painter: QPainter, left: int, box: QRect, name: str, tone: Tone) -> None:
        picture = _picture(name, tone, self._dark, self._grid.devicePixelRatioF())
        painter.drawPixmap(left, box.top() + (box.height() - ICON_SIDE + 1) // 2, picture)


def reads_right_to_left(text: str) -> bool:
    """As Unicode decides it: by the first letter."""
    directions = map(unicodedata.bidirectional, text[:200])
    return not text.isascii() and next((one for one in directions if one in ("L", "R", "AL")), "L") != "L"


@cache
def _picture(name: str, tone: Tone, dark: bool, scale: float) -> QPixmap:
    return icon(name, tone).pixmap(QSize(ICON_SIDE, ICON_SIDE), scale)
