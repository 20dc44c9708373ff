"""What table models share, and a small read-only table that needs no model."""

from collections.abc import Sequence

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRect, QSize, Qt
from PySide6.QtWidgets import QHeaderView, QStyledItemDelegate, QStyleOptionViewItem, QTreeWidget, QTreeWidgetItem

from workbench.ui.widgets.plain_text import plain_tip, set_help

ModelIndex = QModelIndex | QPersistentModelIndex  # as Qt passes it to a model, view or delegate
ROOT_INDEX = QModelIndex()  # the parent of every cell

_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


class _Wrapping(QStyledItemDelegate):
    def __init__(self, table: QTreeWidget) -> None:
        super().__init__(table)
        self._table = table

    def sizeHint(self, option: QStyleOptionViewItem, index: ModelIndex) -> QSize:
        """A tree asks with no width, so it would get the height of one line."""
        fitted = QStyleOptionViewItem(option)
        fitted.rect = QRect(0, 0, self._table.columnWidth(index.column()), 1)
        return super().sizeHint(fitted, index)


class RecordTable(QTreeWidget):
    """Text on the left and numbers on the right. The first column takes the spare width."""

    def __init__(self, name: str, headings: Sequence[str]) -> None:
        super().__init__()
        self.setRootIsDecorated(False)
        self.setUniformRowHeights(True)
        self.setAlternatingRowColors(True)
        set_help(self, name)
        self.setHeaderLabels(list(headings))
        self.header().setStretchLastSection(False)
        self.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)

    def wrap_first_column(self) -> None:
        """Long text there takes more lines, in place of losing its end."""
        self.setWordWrap(True)
        self.setUniformRowHeights(False)
        self.setItemDelegateForColumn(0, _Wrapping(self))
        self.header().sectionResized.connect(self.scheduleDelayedItemsLayout)

    def show_records(self, records: Sequence[Sequence[str | int]]) -> None:
        items = []
        for record in records:
            items.append(item := QTreeWidgetItem())
            for column, value in enumerate(record):
                if isinstance(value, str):
                    item.setText(column, value)
                    item.setToolTip(column, plain_tip(value))
                else:
                    item.setText(column, f"{value:,}")
                    item.setTextAlignment(column, _RIGHT)
        self.clear()
        self.addTopLevelItems(items)
