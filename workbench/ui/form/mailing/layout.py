"""The editor of the printer's columns: a table of headings, what each holds, and widths."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHeaderView, QTableWidget, QTableWidgetItem

from workbench.core.errors import InputError
from workbench.settings.catalogue import Setting
from workbench.settings.output.mailing import MailingColumn
from workbench.ui.form.controls.entries import ListWithButtons
from workbench.ui.form.draft import Draft
from workbench.ui.form.mailing.column_dialog import ColumnDialog, read_value
from workbench.ui.widgets.plain_text import plain_tip, set_help

HEADING, HOLDS, WIDTH = range(3)
_MOST_SHOWN = 14


class LayoutTable(ListWithButtons):
    """A heading or a width is typed over in place. What a column holds is chosen in a dialog."""

    def __init__(self, setting: Setting, draft: Draft) -> None:
        super().__init__(setting)
        self._draft = draft
        self._values: list[str] = []
        self.table = QTableWidget(0, 3)
        self.table.setTabKeyNavigation(False)
        self.table.setShowGrid(False)
        self.table.setWordWrap(False)
        self.table.setHorizontalHeaderLabels(["Heading", "Holds", "Width"])
        self.table.setAlternatingRowColors(True)
        self.table.setSelectionMode(QTableWidget.SelectionMode.SingleSelection)
        self.table.setSelectionBehavior(QTableWidget.SelectionBehavior.SelectRows)
        self.table.verticalHeader().hide()
        self.table.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 6)
        header = self.table.horizontalHeader()
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        header.setHighlightSections(False)
        header.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        header.setSectionResizeMode(WIDTH, QHeaderView.ResizeMode.ResizeToContents)
        set_help(self.table, setting.label, "Double-click a heading or a width to change it.")
        self.table.itemChanged.connect(self.edited)
        self.table.cellActivated.connect(self._activate)
        self.table.currentCellChanged.connect(self._follow_choice)
        self.grid.addLayout(self.make_buttons("column", "earlier", "later"), 0, 0)
        self.grid.addWidget(self.table, 1, 0)
        self.setFocusProxy(self.table)

    def value(self) -> list[MailingColumn]:
        columns = []
        for place, value in enumerate(self._values):
            heading, width = self._text(place, HEADING), self._text(place, WIDTH) or "0"
            if not (width.isascii() and width.isdecimal() and len(width) < 10):
                raise InputError(f"The width of {heading} must be a whole number, not “{width}”.")
            columns.append(MailingColumn(heading, value, int(width)))
        return columns

    def show_value(self, value: Sequence[MailingColumn]) -> None:
        rows = [(one.heading, one.value, str(one.width or "")) for one in value]
        self._show(rows, max(self.table.currentRow(), 0))

    def _rows(self) -> list[tuple[str, str, str]]:
        return [(self._text(at, HEADING), value, self._text(at, WIDTH)) for at, value in enumerate(self._values)]

    def _text(self, place: int, part: int) -> str:
        item = self.table.item(place, part)
        return item.text().strip() if item else ""

    def _show(self, rows: Sequence[tuple[str, str, str]], current: int) -> None:
        self._values = [value for _, value, _ in rows]
        self.table.blockSignals(True)
        self.table.setRowCount(len(rows))
        for place, (heading, value, width) in enumerate(rows):
            holds = QTableWidgetItem(read_value(value).words)
            holds.setFlags(holds.flags() & ~Qt.ItemFlag.ItemIsEditable)
            holds.setToolTip(plain_tip(value))
            for part, item in enumerate([QTableWidgetItem(heading), holds, QTableWidgetItem(width)]):
                self.table.setItem(place, part, item)
        self.table.setCurrentCell(min(current, len(rows) - 1), max(self.table.currentColumn(), 0))
        self.table.blockSignals(False)
        body = self.table.verticalHeader().defaultSectionSize() * min(len(rows), _MOST_SHOWN)
        self.table.setFixedHeight(body + self.table.horizontalHeader().sizeHint().height() + 4)
        self._follow_choice()

    def _follow_choice(self) -> None:
        place = self.table.currentRow()
        self.edit_button.setEnabled(place >= 0)
        self.up_button.setEnabled(place > 0)
        self.down_button.setEnabled(0 <= place < len(self._values) - 1)
        self.remove_button.setEnabled(len(self._values) > 1)

    def _activate(self, _: int, part: int) -> None:
        if part == HOLDS:
            self._edit()

    def _add(self) -> None:
        self._open(len(self._values), "Add a column")

    def _edit(self) -> None:
        self._open(self.table.currentRow(), "Edit the column")

    def _open(self, place: int, title: str) -> None:
        rows = self._rows()
        others = [heading for at, (heading, _, _) in enumerate(rows) if at != place]
        self.dialog = ColumnDialog(self, title, self._draft, others)
        if place < len(rows):
            self.dialog.show_column(*rows[place])
        self.dialog.accepted.connect(
            lambda: self._change([*rows[:place], self.dialog.value(), *rows[place + 1 :]], place)
        )
        self.dialog.open()

    def _move(self, step: int) -> None:
        rows, place = self._rows(), self.table.currentRow()
        rows.insert(place + step, rows.pop(place))
        self._change(rows, place + step)

    def _remove(self) -> None:
        rows, place = self._rows(), self.table.currentRow()
        self._change(rows[:place] + rows[place + 1 :], place)

    def _change(self, rows: Sequence[tuple[str, str, str]], current: int) -> None:
        self._show(rows, current)
        self.edited.emit()
