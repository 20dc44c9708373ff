"""The table of rows, banded by group."""

import re
from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QEvent, QItemSelectionModel, QModelIndex, QPoint, QRect, Qt, Signal
from PySide6.QtGui import QAction, QFocusEvent, QKeyEvent, QKeySequence, QPainter, QPaintEvent, QShortcut
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QStyle, QStyleOptionViewItem, QTableView

from workbench.core.arrays import Ints, spans
from workbench.project.review.display.columns import MarkColumn
from workbench.ui.results.headings import Headings
from workbench.ui.results.model import GridModel
from workbench.ui.results.painting import ICON_SIDE, PADDING, CellPainter
from workbench.ui.widgets.actions import make_action
from workbench.ui.widgets.tables import ModelIndex
from workbench.ui.widgets.theme import Tone, colour

_MEASURED_LINES = 25
_WIDEST_IN_LETTERS = 34
_WIDEST_ADDRESS_IN_LETTERS = 80
_MARK_SAMPLES = {
    MarkColumn.STATUS: "Suppressed",
    MarkColumn.NAME: "MRS MARGARET ANN ROBINSON",
    MarkColumn.SCORE: "Exact",
    MarkColumn.CAUTION: "Jr on one row only",
    MarkColumn.CHANGE: "Now grouped",
    MarkColumn.REASON: "Reviewer's decision",
}


class ResultsGrid(QTableView):
    moved = Signal()  # the cursor or the selection
    typed_in_vain = Signal()  # on a cell that cannot be typed over
    _focused = Signal(bool)

    def __init__(self) -> None:
        super().__init__(showGrid=False, wordWrap=False)
        self.setTabKeyNavigation(False)
        self.setAccessibleName("Results")
        self.rows = GridModel(self)
        self.cell_painter = CellPainter(self, self.rows)
        self.headings = Headings(self)
        self.placeholder, self.asks_questions = "", False
        self.letters_mark = False  # whether, on the Status column, the letter of an Alt key is enough
        self._by_letter: dict[int, QAction] = {}
        self.setHorizontalHeader(self.headings)
        self.setModel(self.rows)
        self.setItemDelegate(self.cell_painter)
        self.setFrameShape(QTableView.Shape.NoFrame)
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.setEditTriggers(QAbstractItemView.EditTrigger.DoubleClicked | QAbstractItemView.EditTrigger.AnyKeyPressed)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.verticalHeader().hide()
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 8)
        self.selectionModel().selectionChanged.connect(self.moved)
        self.selectionModel().currentRowChanged.connect(self.moved)
        self.selectionModel().currentRowChanged.connect(lambda: self.viewport().update())
        self.horizontalScrollBar().valueChanged.connect(lambda: self.viewport().update())
        self.horizontalScrollBar().valueChanged.connect(lambda: self.headings.viewport().update())

    @property
    def line(self) -> int | None:
        return self.currentIndex().row() if self.currentIndex().isValid() else None

    @property
    def row(self) -> int | None:
        return None if self.line is None else int(self.rows.bands.rows[self.line])

    @property
    def band(self) -> int | None:
        return None if self.line is None else self.rows.bands.band_at(self.line)

    def chosen_lines(self) -> Ints:
        """Read from the selection's ranges: asking for its rows would make an object for each."""
        selection = self.selectionModel().selection()
        ranges = [(part.top(), part.height()) for part in map(selection.at, range(selection.count()))]
        if not ranges and self.line is not None:
            ranges = [(self.line, 1)]
        starts, lengths = np.array(sorted(set(ranges)), np.int64).reshape(-1, 2).T
        return spans(starts, lengths)

    def chosen_rows(self) -> Ints:
        rows: Ints = self.rows.bands.rows[self.chosen_lines()]
        return rows

    def go_to_line(self, line: int) -> None:
        across = self.horizontalScrollBar().value()
        index = self.rows.index(min(line, self.rows.rowCount() - 1), max(self.currentIndex().column(), 0))
        flags = QItemSelectionModel.SelectionFlag
        self.selectionModel().setCurrentIndex(index, flags.ClearAndSelect | flags.Rows)
        self.horizontalScrollBar().setValue(across)

    def go_to_row(self, row: int) -> bool:
        """Go to the row's nearest line, if it is in the view."""
        line = self.rows.bands.nearest_line(np.array([row]), self.line or 0)
        if line is not None:
            self.go_to_line(line)
        return line is not None

    def go_to_band(self, band: int) -> None:
        """Bring the whole band into sight, and a little of what follows."""
        if 0 <= band < self.rows.bands.count:
            first, end = self.rows.bands.starts[band : band + 2].tolist()
            bar = self.verticalScrollBar()
            # Questions always appear in the same place, with the last line of the one before above them.
            lowest = first - 1 if self.asks_questions else bar.value()
            bar.setValue(min(first, max(lowest, end + 2 - bar.pageStep())))
            self.go_to_line(first)

    def go_to_column(self, column: int) -> bool:
        """Move the cursor along its line, if it has one."""
        if (line := self.line) is not None:
            self.selectionModel().setCurrentIndex(
                self.rows.index(line, column), QItemSelectionModel.SelectionFlag.NoUpdate
            )
        return line is not None

    def leave_hidden_column(self) -> None:
        if (column := self.currentIndex().column()) >= 0 and self.isColumnHidden(column):
            shown, place = self.headings.in_order(), self.headings.visualIndex
            self.go_to_column(next((one for one in shown if place(one) > place(column)), shown[-1]))

    def show_column(self, column: int) -> None:
        """Scroll sideways, no further than is needed to show it."""
        self.doItemsLayout()
        end = self.headings.sectionPosition(column) + self.columnWidth(column)
        self.horizontalScrollBar().setValue(end - self.viewport().width())

    def command(
        self,
        text: str,
        slot: Callable[[], object],
        icon_name: str,
        key: str,
        tip: str,
        *,
        repeats: bool = False,
        also: str = "",
    ) -> QAction:
        """An action whose key works only while the grid has the keyboard. See also `letters_mark`.

        A shortcut on the action itself would also fire in an open menu, where letters choose items.
        """
        action = make_action(self, text, slot, icon_name=icon_name, keys=key, tip=tip)
        action.setIconText(action.iconText())
        keys = [QKeySequence(one) for one in (key, also) if one]
        action.setText(f"{text}\t{' or '.join(one.toString(QKeySequence.SequenceFormat.NativeText) for one in keys)}")
        action.setShortcut(QKeySequence())
        shortcut = QShortcut(self)
        shortcut.setKeys(keys)
        shortcut.setContext(Qt.ShortcutContext.WidgetShortcut)
        shortcut.setAutoRepeat(repeats)
        shortcut.activated.connect(action.trigger)
        self._focused.connect(shortcut.setEnabled)
        if re.fullmatch(r"Alt\+[A-Z]", key):
            self._by_letter[ord(key[-1])] = action
        return action

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self._focused.emit(True)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self._focused.emit(False)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # Qt would move the cursor and leave the selection, which the next key marks, far out of sight.
        if event.matches(QKeySequence.StandardKey.MoveToStartOfDocument):
            self.go_to_line(0)
        elif event.matches(QKeySequence.StandardKey.MoveToEndOfDocument):
            self.go_to_line(self.rows.rowCount() - 1)
        elif event.matches(QKeySequence.StandardKey.MoveToStartOfLine):
            super().keyPressEvent(event)
            self.horizontalScrollBar().setValue(0)  # a frozen column is in sight already, so Qt would not scroll
        elif event.key() in self._by_letter and not event.modifiers() and self.letters_mark and self._is_on_status():
            if not event.isAutoRepeat():
                self._by_letter[event.key()].trigger()
        else:
            was_editing = self.state() == QAbstractItemView.State.EditingState
            super().keyPressEvent(event)
            self.cell_painter.needs_enter |= not was_editing and self.state() == QAbstractItemView.State.EditingState

    def keyboardSearch(self, search: str) -> None:
        """Qt would look for the letters, one line at a time."""
        if search.isprintable():
            self.typed_in_vain.emit()

    def indexAt(self, point: QPoint) -> QModelIndex:
        return super().indexAt(point - QPoint(self.headings.shift_at(point.x()), 0))

    def visualRect(self, index: ModelIndex) -> QRect:
        shift = self.headings.offset()
        return (
            super().visualRect(index).translated(shift if shift and index.column() in self.headings.frozen() else 0, 0)
        )

    def scrollTo(self, index: ModelIndex, hint: QTableView.ScrollHint = QTableView.ScrollHint.EnsureVisible) -> None:
        bar = self.horizontalScrollBar()
        across = bar.value()
        super().scrollTo(index, hint)
        if index.column() in self.headings.frozen():
            bar.setValue(across)
        elif index.isValid():
            bar.setValue(min(bar.value(), self.headings.sectionPosition(index.column()) - self.headings.frozen_width()))

    def sizeHintForColumn(self, column: int) -> int:
        metrics, kind, model = self.fontMetrics(), self.rows.columns[column], self.rows
        lines = {
            *range(min(model.rowCount(), _MEASURED_LINES)),
            *range(0, model.rowCount(), model.rowCount() // _MEASURED_LINES + 1),
        }
        texts = [model.line(line).cells[column].text[:80] for line in lines]
        if kind is MarkColumn.GROUP and model.listing:
            texts = ["0" * len(str(model.listing.review.last_group))]
        elif kind is MarkColumn.ROW and model.listing:
            texts.append("0" * len(str(model.listing.review.rows_run)))
        texts.append(_MARK_SAMPLES.get(kind, "") if isinstance(kind, MarkColumn) else "")
        width = max(map(metrics.horizontalAdvance, texts)) + (ICON_SIDE + 4) * (
            kind in (MarkColumn.STATUS, MarkColumn.GROUP)
        )
        heading = metrics.horizontalAdvance(model.heading(column)) + 6
        widest = _WIDEST_ADDRESS_IN_LETTERS if kind is MarkColumn.ADDRESS else _WIDEST_IN_LETTERS
        return min(max(width, heading), widest * metrics.averageCharWidth()) + 2 * PADDING + 4

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        self._paint_frozen()
        if (band := self.band) is not None:
            first, end = self.rows.bands.starts[band : band + 2].tolist()
            top, height = self.rowViewportPosition(first), (end - first) * self.rowHeight(first)
            with QPainter(self.viewport()) as painter:
                painter.fillRect(0, top, 3, height, colour(Tone.ACCENT))
                if self.asks_questions:
                    painter.setPen(colour(Tone.ACCENT))
                    painter.drawRect(0, top, self.viewport().width() - 1, height - 1)
        elif not self.rows.rowCount():
            with QPainter(self.viewport()) as painter:
                painter.setPen(colour(Tone.MUTED))
                flags = Qt.AlignmentFlag.AlignCenter.value | Qt.TextFlag.TextWordWrap.value
                painter.drawText(self.viewport().rect().adjusted(40, 0, -40, 0), flags, self.placeholder)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() in (QEvent.Type.PaletteChange, QEvent.Type.FontChange) and "cell_painter" in vars(self):
            self.cell_painter.take_colours()

    def _is_on_status(self) -> bool:
        return self.line is not None and self.rows.columns[self.currentIndex().column()] is MarkColumn.STATUS

    def _paint_frozen(self) -> None:
        """Over the columns that have scrolled under them."""
        headings, states = self.headings, QStyle.StateFlag
        if not (self.rows.rowCount() and headings.offset() and (frozen := headings.frozen())):
            return
        option, last, width = QStyleOptionViewItem(), self.rowAt(self.viewport().height()), headings.frozen_width()
        with QPainter(self.viewport()) as painter:
            for line in range(max(self.rowAt(0), 0), self.rows.rowCount() if last < 0 else last + 1):
                top, height = self.rowViewportPosition(line), self.rowHeight(line)
                for column in frozen:
                    index = self.rows.index(line, column)
                    option.state = (
                        states.State_Selected if self.selectionModel().isSelected(index) else states.State_None
                    )
                    if index == self.currentIndex() and self.hasFocus():
                        option.state |= states.State_HasFocus
                    option.rect = QRect(headings.sectionPosition(column), top, self.columnWidth(column), height)
                    self.cell_painter.paint(painter, option, index)
                painter.fillRect(width - 2, top, 2, height, self.palette().mid())
