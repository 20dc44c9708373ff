"""The grid's rows. Only the lines on screen are ever turned into Python strings."""

from typing import Any

from PySide6.QtCore import QAbstractTableModel, QObject, Qt, Signal

from workbench.core.roles import STOP_ROLES, Role
from workbench.project.review.display.bands import NO_BANDS
from workbench.project.review.display.columns import GridColumn, MarkColumn, column_blocks, column_heading
from workbench.project.review.display.listing import GridLine, Listing
from workbench.project.review.state import Review
from workbench.ui.form.captions import caption
from workbench.ui.widgets.plain_text import plain_tip
from workbench.ui.widgets.tables import ROOT_INDEX, ModelIndex

_ROLE = Qt.ItemDataRole
_TEXT_ROLES = frozenset({_ROLE.DisplayRole, _ROLE.EditRole, _ROLE.AccessibleTextRole})
_SELECTABLE = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
_EDITABLE = _SELECTABLE | Qt.ItemFlag.ItemIsEditable
_MOST_CACHED_LINES = 2000
_MARK_TIPS = {
    MarkColumn.STATUS: "Whether the row is mailed",
    MarkColumn.GROUP: "The row's group, ticked once you have reviewed it",
    MarkColumn.SCORE: "The row's best pair score. Groups sort by their weakest pair.",
    MarkColumn.CAUTION: "The kind of doubt that the row is in, or the cause of its being suppressed or excluded",
    MarkColumn.LIST: "The list that the row is in",
    MarkColumn.ROW: "The row's ref; in a list with no ref column, its number",
    MarkColumn.NAME: "The name, however its list lays it out. F2 edits its parts.",
    MarkColumn.ADDRESS: "The address, however its list lays it out. F2 edits its parts.",
    MarkColumn.CHANGE: "What has become of this row since the previous edition, or the run before",
    MarkColumn.REASON: "Why the row has its status",
}


class GridModel(QAbstractTableModel):
    edited = Signal(int, str, str)  # row, column name, text

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.listing: Listing | None = None
        self.bands = NO_BANDS
        self.columns: list[GridColumn] = []
        self._headings: list[tuple[str, str]] = []
        self._lines: dict[int, GridLine] = {}

    def show(self, listing: Listing | None) -> None:
        self.beginResetModel()
        self.listing, self._lines = listing, {}
        self.bands, self.columns = (listing.bands, listing.columns) if listing else (NO_BANDS, [])
        self._headings = [_heading(listing.review, column) for column in self.columns] if listing else []
        self.endResetModel()

    def follow(self, listing: Listing) -> None:
        """Show the same view after a step. Unless its length has changed, the scroll position and selection stay."""
        lines = len(listing.bands.rows)
        if lines != len(self.bands.rows):
            self.show(listing)
            return
        self.listing, self.bands, self._lines = listing, listing.bands, {}
        if lines:
            self.dataChanged.emit(self.index(0, 0), self.index(lines - 1, len(self.columns) - 1))

    def line(self, number: int) -> GridLine:
        if number not in self._lines:
            assert self.listing
            if len(self._lines) > _MOST_CACHED_LINES:
                self._lines.clear()
            self._lines[number] = self.listing.line(number)
        return self._lines[number]

    def heading(self, column: int) -> str:
        return self._headings[column][0]

    def rowCount(self, parent: ModelIndex = ROOT_INDEX) -> int:
        return 0 if parent.isValid() else len(self.bands.rows)

    def columnCount(self, parent: ModelIndex = ROOT_INDEX) -> int:
        return 0 if parent.isValid() else len(self.columns)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _ROLE.DisplayRole) -> str | None:
        if orientation is not Qt.Orientation.Horizontal or not 0 <= section < len(self._headings):
            return None
        heading, tip = self._headings[section]
        return heading if role in _TEXT_ROLES else plain_tip(tip) if role == _ROLE.ToolTipRole else None

    def flags(self, index: ModelIndex) -> Qt.ItemFlag:
        if not index.isValid():
            return Qt.ItemFlag.NoItemFlags
        # Qt asks this of every line in a selection, so it must not fetch one. A cell is on screen before it is edited.
        line = self._lines.get(index.row())
        return _EDITABLE if line and line.cells[index.column()].name is not None else _SELECTABLE

    def data(self, index: ModelIndex, role: int = _ROLE.DisplayRole) -> str | None:
        if not index.isValid() or (role not in _TEXT_ROLES and role != _ROLE.ToolTipRole):
            return None
        cell = self.line(index.row()).cells[index.column()]
        if role in _TEXT_ROLES:
            return cell.text
        notes = [cell.text[:500]]
        if cell.other is not None:
            notes.append(f"Differs from: {cell.other[:500] or '(blank)'}")
        if cell.original is not None:
            notes.append(f"Edited. The file has: {cell.original[:500] or '(blank)'}")
        return plain_tip("\n".join(filter(None, notes)))

    def setData(self, index: ModelIndex, value: Any, role: int = _ROLE.EditRole) -> bool:
        if not index.isValid():
            return False
        line = self.line(index.row())
        cell = line.cells[index.column()]
        if cell.name is None or value == cell.text:
            return False
        self.edited.emit(line.row, cell.name, value)
        return True


def _heading(review: Review, column: GridColumn) -> tuple[str, str]:
    """The column's heading and tooltip."""
    heading = column_heading(review, column)
    if isinstance(column, MarkColumn):
        return heading, _MARK_TIPS[column]
    role = review.cells.columns[column].role
    facts = ["Not compared" if role is Role.IGNORE else caption(role)]
    facts += ["read for who must not be mailed"] * (role in STOP_ROLES)
    facts += [f"address block {block}" for block in column_blocks(review, column)]
    return heading, f"{heading}\n{', '.join(facts)}"
