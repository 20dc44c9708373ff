"""The preview's headings, with the boxes in which each column's role and block are chosen."""

from typing import NamedTuple

from PySide6.QtCore import QEvent, QObject, QSize, Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QComboBox, QHeaderView, QWidget

from workbench.core.roles import Role
from workbench.parsing.mailing_list import MailingList
from workbench.parsing.roles.blocks import BLOCK_ROLES, MOST_BLOCKS
from workbench.ui.form.captions import caption
from workbench.ui.form.controls.basic import SteadyComboBox
from workbench.ui.widgets.icons import icon
from workbench.ui.widgets.plain_text import set_help
from workbench.ui.widgets.theme import Tone

_MARGIN = 3
_ROLES_IN_VIEW = 24


class _Column(NamedTuple):
    name: str
    role: Role
    block: int


class _Boxes(NamedTuple):
    role: QComboBox
    block: QComboBox


class RoleHeader(QHeaderView):
    """Boxes are made as columns come into view, since there may be thousands."""

    role_chosen = Signal(str, str)  # the column's name, and the role
    block_chosen = Signal(str, int)
    column_focused = Signal(int)

    def __init__(self, parent: QWidget) -> None:
        super().__init__(Qt.Orientation.Horizontal, parent)
        self._columns: list[_Column] = []
        self._boxes: dict[int, _Boxes] = {}
        self._shows_blocks = False
        self._row_height = SteadyComboBox().sizeHint().height() + _MARGIN
        self.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignBottom)
        self.setTextElideMode(Qt.TextElideMode.ElideRight)
        self.setMinimumSectionSize(60)
        self.sectionResized.connect(self.place_boxes)

    def sizeHint(self) -> QSize:
        plain = super().sizeHint()
        return QSize(plain.width(), plain.height() + self._row_height * (1 + self._shows_blocks))

    def box(self, column: int) -> QComboBox:
        return self._boxes_of(column).role

    def block_box(self, column: int) -> QComboBox:
        return self._boxes_of(column).block

    def show_list(self, mailing: MailingList | None) -> None:
        blocks = mailing.blocks if mailing else {}
        self._columns = [_Column(*one, blocks.get(one[0], 0)) for one in mailing.roles.items()] if mailing else []
        for column in [column for column in self._boxes if column >= len(self._columns)]:
            for box in self._boxes.pop(column):
                box.hide()
                box.deleteLater()
        for column in self._boxes:
            self._label(column)
        self.place_boxes()

    def show_blocks(self, shown: bool) -> None:
        self._shows_blocks = shown
        self.place_boxes()

    def place_boxes(self) -> None:
        count = min(self.count(), len(self._columns))
        first, last = self.logicalIndexAt(0), self.logicalIndexAt(self.width())
        # One more on each side gives the Tab key somewhere to go.
        for column in range(max(first - 1, 0), count if last < 0 else min(last + 2, count)):
            if self.sectionViewportPosition(column) < self.width() + 1000:
                self._boxes_of(column)
        for column, boxes in self._boxes.items():
            left, width = self.sectionViewportPosition(column) + _MARGIN, self.sectionSize(column) - 2 * _MARGIN - 1
            for row, box in enumerate(boxes):
                box.setGeometry(left, _MARGIN + row * self._row_height, width, self._row_height - _MARGIN)
            boxes.role.show()
            boxes.block.setVisible(self._shows_blocks and self._columns[column].role in BLOCK_ROLES)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.place_boxes()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() is QEvent.Type.FocusIn:
            for column in [column for column, boxes in self._boxes.items() if watched in boxes]:
                self.column_focused.emit(column)
        return super().eventFilter(watched, event)

    def _boxes_of(self, column: int) -> _Boxes:
        if column not in self._boxes:
            roles, blocks = self._boxes[column] = _Boxes(SteadyComboBox(), SteadyComboBox())
            for box in roles, blocks:
                box.setParent(self.viewport())
                box.setMaxVisibleItems(_ROLES_IN_VIEW)
                box.installEventFilter(self)
            roles.addItem(icon("minus", Tone.MUTED), caption(Role.IGNORE), Role.IGNORE.value)
            for role in (role for role in Role if role is not Role.IGNORE):
                roles.addItem(icon("check", Tone.GOOD), caption(role), role.value)
            roles.view().setMinimumWidth(roles.view().sizeHintForColumn(0) + 30)
            roles.activated.connect(lambda: self.role_chosen.emit(self._columns[column].name, roles.currentData()))
            blocks.activated.connect(lambda block: self.block_chosen.emit(self._columns[column].name, block))
            self._label(column)
            self._chain_tabs()
        return self._boxes[column]

    def _label(self, column: int) -> None:
        (name, role, block), (roles, blocks) = self._columns[column], self._boxes[column]
        roles.setCurrentIndex(roles.findData(role.value))
        set_help(roles, f"Role of {name}", f'What the column "{name}" holds. An ignored column is still exported.')
        offered = min(max(1, *(one.block for one in self._columns)) + 1, MOST_BLOCKS)
        blocks.clear()
        blocks.addItems(["Every block", *(f"Block {number}" for number in range(1, offered + 1))])
        blocks.setCurrentIndex(block)
        set_help(
            blocks,
            f"Block of {name}",
            f'Which of the row\'s names and addresses "{name}" is part of. A row is mailed at its first filled block.',
        )

    def _chain_tabs(self) -> None:
        before = self.parentWidget()
        for box in (box for column in sorted(self._boxes) for box in self._boxes[column]):
            if before:
                self.setTabOrder(before, box)
            before = box
