"""The grid's rows. Only the lines on screen are ever turned into Python strings."""

import re
import unicodedata
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, Qt, Signal

from workbench.core.arrays import Ints, Mask
from workbench.core.roles import NAME_ROLES, Role
from workbench.engine import NO_GROUP, NO_ROW, NO_SCORE, Status
from workbench.project.review.display.bands import Bands
from workbench.project.review.display.views import Mark
from workbench.project.review.ledger import NO_ROWS, Change
from workbench.project.review.state import Review
from workbench.ui.form.captions import caption
from workbench.ui.review.words import CHANGES, Badge, badge, list_name, reason_text, score_text
from workbench.ui.widgets.plain_text import plain_tip

Index = QModelIndex | QPersistentModelIndex

_ROLE = Qt.ItemDataRole
_TEXT_ROLES = frozenset({_ROLE.DisplayRole, _ROLE.EditRole, _ROLE.AccessibleTextRole})
_SELECTABLE = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
_EDITABLE = _SELECTABLE | Qt.ItemFlag.ItemIsEditable
_ROOT = QModelIndex()
_MOST_CACHED_LINES = 2000
_WORD = re.compile(r"[^\W_]+")
_MARK_TIPS = {
    Mark.STATUS: "Whether the row is mailed",
    Mark.GROUP: "The row's group, ticked once you have reviewed it",
    Mark.SCORE: "The row's best pair score. Groups sort by their weakest pair.",
    Mark.LIST: "The list that the row is in",
    Mark.ROW: "The row's ref; in a list with no ref column, its number",
    Mark.NAME: "The name, however its list lays it out. Its parts, which can be edited, are further right.",
    Mark.CHANGE: "What became of the row's group since the run before",
    Mark.REASON: "Why the row has its status",
}
NO_BANDS = Bands(NO_ROWS, NO_ROWS.searchsorted([0]))


@dataclass(frozen=True)
class Cell:
    text: str
    name: str | None = None  # its column in the row's list, if it may be edited
    other: str | None = None  # the text that it differs from
    original: str | None = None  # if edited


@dataclass(frozen=True)
class Line:
    row: int
    band: int
    heads_band: bool
    badge: Badge
    reviewed: bool
    cells: list[Cell]


class GridModel(QAbstractTableModel):
    edited = Signal(int, str, str)  # row, column name, text

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.review: Review | None = None
        self.bands = NO_BANDS
        self.columns: list[Mark | int] = []
        self._headings: list[tuple[str, str]] = []
        self._group: Ints | None = None  # a further level's groups, when those are the bands
        self._scores: Ints | None = None  # a score for each band, when the bands are cases
        self.waiting: Mask | None = None  # and whether each case is still to be answered
        self._lines: dict[int, Line] = {}

    def show(self, review: Review | None, bands: Bands, group: Ints | None = None, scores: Ints | None = None) -> None:
        self.beginResetModel()
        self.review, self.bands, self._group, self._scores, self._lines = review, bands, group, scores, {}
        self.columns = _columns(review) if review else []
        self._headings = [self._heading(column) for column in self.columns]
        self.endResetModel()

    def follow(self, review: Review, bands: Bands) -> None:
        """Show the same view after a step. Unless its length has changed, the scroll position and selection stay."""
        if len(bands.rows) != len(self.bands.rows):
            self.show(review, bands, self._group, self._scores)
            return
        self.review, self.bands, self._lines = review, bands, {}
        if len(bands.rows):
            self.dataChanged.emit(self.index(0, 0), self.index(len(bands.rows) - 1, len(self.columns) - 1))

    def line(self, number: int) -> Line:
        if number not in self._lines:
            if len(self._lines) > _MOST_CACHED_LINES:
                self._lines.clear()
            self._lines[number] = self._make_line(number)
        return self._lines[number]

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.bands.rows)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.columns)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _ROLE.DisplayRole) -> str | None:
        if orientation is not Qt.Orientation.Horizontal or not 0 <= section < len(self._headings):
            return None
        heading, tip = self._headings[section]
        return heading if role in _TEXT_ROLES else plain_tip(tip) if role == _ROLE.ToolTipRole else None

    def flags(self, index: Index) -> Qt.ItemFlag:
        if not index.isValid():
            return Qt.ItemFlag.NoItemFlags
        # Qt asks this of every line in a selection, so it must not fetch one. A cell is on screen before it is edited.
        line = self._lines.get(index.row())
        return _EDITABLE if line and line.cells[index.column()].name is not None else _SELECTABLE

    def data(self, index: Index, role: int = _ROLE.DisplayRole) -> str | None:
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

    def setData(self, index: Index, value: Any, role: int = _ROLE.EditRole) -> bool:
        if not index.isValid():
            return False
        line = self.line(index.row())
        cell = line.cells[index.column()]
        if cell.name is None or value == cell.text:
            return False
        self.edited.emit(line.row, cell.name, value)
        return True

    def _heading(self, column: Mark | int) -> tuple[str, str]:
        if isinstance(column, Mark):
            return column.name.title(), _MARK_TIPS[column]
        assert self.review
        own = self.review.cells.columns[column]
        heading = " ".join((own.heading.strip() or next(iter(own.names.values()))).split())
        return heading, f"{heading}\n{'Not compared' if own.role is Role.IGNORE else caption(own.role)}"

    def _make_line(self, number: int) -> Line:
        review, bands = self.review, self.bands
        assert review
        ledger = review.ledger
        row, band = int(bands.rows[number]), bands.band_at(number)
        head = int(bands.rows[bands.starts[band]])
        select = int(ledger.cause[row]) if ledger.status[row] == Status.DROP else NO_ROW
        against = select if select != NO_ROW and self._group is None and self._scores is None else head
        group = (ledger.group if self._group is None else self._group)[row]
        score = ledger.score[row] if ledger.status[row] != Status.UNIQUE and self._group is None else NO_SCORE
        sign = badge(review, row)
        marks = {
            Mark.STATUS: sign.word,
            Mark.GROUP: "" if group == NO_GROUP else str(group),
            Mark.SCORE: score_text(review, int(score if self._scores is None else self._scores[band])),
            Mark.LIST: list_name(review, row),
            Mark.ROW: review.cells.ref(row) if Mark.ROW in self.columns else "",
            Mark.CHANGE: CHANGES[Change(ledger.change[row])],
            Mark.REASON: reason_text(review, row),
        }
        cells: dict[Mark | int, Cell] = {mark: Cell(text) for mark, text in marks.items()}
        cells.update(enumerate(_own_cells(review, row, against)))
        if Mark.NAME in self.columns:
            name = review.cells.name(row)
            cells[Mark.NAME] = Cell(name, other=_if_different(review.cells.name(against), name))
        shown = [cells[column] for column in self.columns]
        reviewed = (ledger.reviewed[row] and self._group is None) if self.waiting is None else not self.waiting[band]
        return Line(row, band, number == bands.starts[band], sign, bool(reviewed), shown)


def words_of(text: str) -> list[re.Match[str]]:
    return list(_WORD.finditer(text))


def reads_right_to_left(text: str) -> bool:
    """As Unicode decides it: by the first letter."""
    directions = map(unicodedata.bidirectional, text[:200])
    return not text.isascii() and next((one for one in directions if one in ("L", "R", "AL")), "L") != "L"


def _columns(review: Review) -> list[Mark | int]:
    """What was compared comes first, so that a group can be judged without scrolling sideways."""
    cells, lists = review.cells, [one.mailing for one in review.cells.lists]
    columns: list[Mark | int] = [Mark.STATUS, Mark.GROUP, Mark.SCORE]
    later = {Role.IGNORE}
    if review.turnover and review.ledger.change.any():
        columns.append(Mark.CHANGE)
    if len(lists) > 1:
        columns.append(Mark.LIST)
    if not all(one.columns(Role.REF) for one in lists if one.source.role != "suppress"):
        columns.append(Mark.ROW)
        later.add(Role.REF)
    if len({bool(one.columns(Role.FULL_NAME)) for one in lists if NAME_ROLES & set(one.roles.values())}) > 1:
        columns.append(Mark.NAME)
        later.update(column.role for column in cells.name_columns)
    first = [index for index, own in enumerate(cells.columns) if own.role not in later]
    first.sort(key=lambda index: cells.columns[index].role is not Role.REF)
    if Mark.NAME in columns and first and cells.columns[first[0]].role is Role.REF:
        columns.insert(-1, first.pop(0))
    return [*columns, *first, Mark.REASON, *(index for index, own in enumerate(cells.columns) if own.role in later)]


def _if_different(other: str | None, text: str) -> str | None:
    return None if other is None or _WORD.findall(other.casefold()) == _WORD.findall(text.casefold()) else other


def _own_cells(review: Review, row: int, against: int) -> list[Cell]:
    cells = review.cells
    owner, other_owner = cells.locate(row)[0].owner, cells.locate(against)[0].owner
    original, edits = cells.original(row), cells.edits.get(row, {})
    others = cells.row(against) if against != row else {}
    editable, found = review.ledger.status[row] != Status.SUPPRESSOR, []
    for column in cells.columns:
        if (name := column.names.get(owner)) is None:
            found.append(Cell(""))
            continue
        text = edits.get(name, original[name])
        other = others.get(column.names.get(other_owner, "")) if column.role not in (Role.REF, Role.IGNORE) else None
        other = _if_different(other, text)
        found.append(Cell(text, name if editable else None, other, original[name] if name in edits else None))
    return found
