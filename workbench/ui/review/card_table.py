"""The group card's two tables, which scroll as one: the merged record stays put beside the group's rows."""

from PySide6.QtCore import QModelIndex, QPoint, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter, QResizeEvent
from PySide6.QtWidgets import (
    QAbstractItemView,
    QHBoxLayout,
    QHeaderView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from workbench.ui.review.card_model import MERGED, CardModel, rule_of, short_heading
from workbench.ui.widgets.tables import ModelIndex
from workbench.ui.widgets.theme import Tone, colour

_NARROWEST, _WIDEST, _FOR_THE_RULE = 26, 48, 12  # in characters
_PADDING = 6
_TAKING_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
_RETURNING_KEYS = (Qt.Key.Key_Delete, Qt.Key.Key_Backspace)


class _CellPainter(QStyledItemDelegate):
    """Names the rule beside a merged value, and rings the current cell without hiding its tint."""

    def __init__(self, table: QTableView, model: CardModel) -> None:
        super().__init__(table)
        self._table, self._model = table, model

    def initStyleOption(self, option: QStyleOptionViewItem, index: ModelIndex) -> None:
        super().initStyleOption(option, index)
        option.decorationPosition = QStyleOptionViewItem.Position.Right  # so that the values line up

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: ModelIndex) -> None:
        box, plain = option.rect, QStyleOptionViewItem(option)
        plain.state &= ~(QStyle.StateFlag.State_HasFocus | QStyle.StateFlag.State_MouseOver)
        painter.save()
        if index.column() == MERGED and (rule := rule_of(field := self._model.field(index.row()))):
            plain.rect = box.adjusted(0, 0, -option.fontMetrics.horizontalAdvance(rule) - 2 * _PADDING, 0)
            beside = box.adjusted(plain.rect.width(), 0, 0, 0)
            painter.fillRect(beside, index.data(Qt.ItemDataRole.BackgroundRole))
            painter.setPen(colour(Tone.ACCENT if field.by_hand else Tone.MUTED))
            painter.drawText(beside, Qt.AlignmentFlag.AlignCenter, rule)
        super().paint(painter, plain, index)
        if index.column() != MERGED and index == self._table.currentIndex():
            painter.setPen(colour(Tone.ACCENT if self._table.hasFocus() else Tone.MUTED))
            painter.drawRect(box.adjusted(0, 0, -1, -1))
        painter.restore()


class _Table(QTableView):
    def __init__(self, model: CardModel, name: str) -> None:
        super().__init__()
        self.setModel(model)
        self.setAccessibleName(name)
        self.setItemDelegate(_CellPainter(self, model))
        self.setFrameShape(QTableView.Shape.NoFrame)
        self.setSelectionMode(QAbstractItemView.SelectionMode.NoSelection)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        # By lines, each table would end its last at its own foot, and put values beside the wrong headings.
        self.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.setCornerButtonEnabled(False)
        self.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        self.horizontalHeader().setTextElideMode(Qt.TextElideMode.ElideMiddle)
        lines = self.verticalHeader()
        lines.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        lines.setMinimumSectionSize(1)
        lines.setDefaultSectionSize(self.fontMetrics().height() + _PADDING)
        self.verticalScrollBar().setSingleStep(lines.defaultSectionSize())
        for header in lines, self.horizontalHeader():
            header.setSectionsClickable(False)
            header.setHighlightSections(False)


class RowsTable(_Table):
    take_pressed, return_pressed = Signal(), Signal()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in (*_TAKING_KEYS, *_RETURNING_KEYS):
            super().keyPressEvent(event)
        elif not event.isAutoRepeat():
            (self.take_pressed if event.key() in _TAKING_KEYS else self.return_pressed).emit()

    def keyboardSearch(self, search: str) -> None:
        """A stray letter moves nothing."""


class CardTables(QWidget):
    def __init__(self, model: CardModel) -> None:
        super().__init__()
        self.merged, self.rows, self._model = (
            _Table(model, "Merged record"),
            RowsTable(model, "Rows of the group"),
            model,
        )
        self.merged.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.merged.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.merged.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.merged.horizontalScrollBar().valueChanged.connect(lambda _: self.merged.horizontalScrollBar().setValue(0))
        self.merged.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.merged.setAutoScroll(False)
        self.rows.verticalHeader().hide()
        self.rows.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        own, theirs = self.merged.verticalScrollBar(), self.rows.verticalScrollBar()
        own.valueChanged.connect(theirs.setValue)
        theirs.valueChanged.connect(own.setValue)
        # The rows lose a line to their scroll bar, and so may scroll further than the merged record would.
        for bar in own, theirs:
            bar.rangeChanged.connect(self._scroll_alike)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(3)
        row.addWidget(self.merged)
        row.addWidget(self.rows, 1)
        self.setFocusProxy(self.rows)
        model.modelReset.connect(self._fit)

    @property
    def scrolled(self) -> QPoint:
        return QPoint(self.rows.horizontalScrollBar().value(), self.rows.verticalScrollBar().value())

    def go_to(self, index: QModelIndex, scrolled: QPoint) -> None:
        self.rows.setCurrentIndex(index)
        for table in self.merged, self.rows:
            table.doItemsLayout()
        self.rows.horizontalScrollBar().setValue(scrolled.x())
        self.rows.verticalScrollBar().setValue(scrolled.y())

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def _scroll_alike(self) -> None:
        own, theirs = self.merged.verticalScrollBar(), self.rows.verticalScrollBar()
        wanted = theirs.value()
        own.setMaximum(theirs.maximum())
        theirs.setValue(wanted)
        own.setValue(wanted)

    def _fit(self) -> None:
        """The headings' width is that of all the fields, so that it is the same from one group to the next."""
        if not (record := self._model.record):
            return
        metrics, lines = self.fontMetrics(), self.merged.verticalHeader()
        headings = (short_heading(field) for field in record.fields)
        lines.setFixedWidth(max(map(metrics.horizontalAdvance, headings), default=0) + 3 * _PADDING)
        character = metrics.averageCharWidth()
        # Room is always left for the scroll bar, so that its coming and going moves no column.
        spare = lines.width() + self.rows.verticalScrollBar().sizeHint().width() + _FOR_THE_RULE * character + _PADDING
        width = min(max((self.width() - spare) // (1 + len(record.rows)), _NARROWEST * character), _WIDEST * character)
        self.rows.horizontalHeader().setDefaultSectionSize(width)
        self.rows.setColumnHidden(MERGED, True)
        self.merged.horizontalHeader().setDefaultSectionSize(width + _FOR_THE_RULE * character)
        self.merged.setFixedWidth(lines.width() + width + _FOR_THE_RULE * character)
