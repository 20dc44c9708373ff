"""The results grid's columns and lines, as text. A line is worked out only when it is asked for."""

import re
from dataclasses import dataclass
from functools import cached_property

from workbench.core.arrays import Ints, Mask
from workbench.core.matching import Doubt
from workbench.core.roles import CONTACT_ROLES, NAME_ROLES, STOP_ROLES, Role
from workbench.engine import NO_GROUP, NO_ROW, NO_SCORE, Status
from workbench.export.doubts import doubt_setting
from workbench.project.review.display.bands import Bands
from workbench.project.review.display.rows import (
    UNCOMPARED_ROLES,
    Badge,
    badge,
    detail_text,
    list_index,
    list_name,
    reason_text,
    score_text,
)
from workbench.project.review.display.views import MarkColumn, doubts_raised, has_changed_groups, level_groups
from workbench.project.review.doubts import doubts_by_row
from workbench.project.review.ledger import Change
from workbench.project.review.state import Review

WORD = re.compile(r"[^\W_]+")  # two cells differ only if their words do, in any case

_CHANGES = {
    Change.NONE: "",
    Change.NEW: "New",
    Change.GONE: "Group gone",
    Change.MERGED: "Merged",
    Change.SPLIT: "Split",
    Change.ALTERED: "Rows came or went",
}


@dataclass(frozen=True)
class GridCell:
    text: str
    name: str | None = None  # its column in the row's list, if it may be edited
    other: str | None = None  # the text that it differs from
    original: str | None = None  # if edited


@dataclass(frozen=True)
class GridLine:
    row: int
    band: int
    heads_band: bool
    badge: Badge
    reviewed: bool
    cells: list[GridCell]


@dataclass(frozen=True)
class Listing:
    """Bands of a review's rows, in the columns that `grid_columns` chose when they were first shown."""

    review: Review
    bands: Bands
    columns: list[MarkColumn | int]
    further_groups: Ints | None = None  # each row's group, when the bands are those of a further level
    case_scores: Ints | None = None  # one for each band, when the bands are cases
    pending: Mask | None = None  # and whether each case is still to be answered

    @staticmethod
    def of_level(review: Review, bands: Bands, level: int = 0) -> "Listing":
        """For bands that are the groups of the level with this index."""
        return Listing(review, bands, grid_columns(review), level_groups(review, level) if level else None)

    @staticmethod
    def of_cases(review: Review, bands: Bands, scores: Ints, pending: Mask) -> "Listing":
        return Listing(review, bands, _case_columns(review), case_scores=scores, pending=pending)

    def line(self, number: int) -> GridLine:
        """Its cells are compared with those of its select or, failing that, of its band's first row."""
        review, bands, ledger = self.review, self.bands, self.review.ledger
        row, band = int(bands.rows[number]), bands.band_at(number)
        against = int(bands.rows[bands.starts[band]])
        if self._is_first_level and ledger.status[row] == Status.DROP and ledger.cause[row] != NO_ROW:
            against = int(ledger.cause[row])
        group = (ledger.group if self.further_groups is None else self.further_groups)[row]
        row_badge = badge(review, row)
        marks = {
            MarkColumn.STATUS: row_badge.value,
            MarkColumn.GROUP: "" if group == NO_GROUP else str(group),
            MarkColumn.SCORE: score_text(review, self._score(row, band)),
            MarkColumn.CAUTION: self._caution(row) if MarkColumn.CAUTION in self.columns else "",
            MarkColumn.LIST: list_name(review, row),
            MarkColumn.ROW: review.cells.ref(row) if MarkColumn.ROW in self.columns else "",
            MarkColumn.CHANGE: _CHANGES[Change(ledger.change[row])],
            MarkColumn.REASON: reason_text(review, row),
        }
        cells: dict[MarkColumn | int, GridCell] = {mark: GridCell(text) for mark, text in marks.items()}
        cells.update(enumerate(_own_cells(review, row, against)))
        if MarkColumn.NAME in self.columns:
            name = review.cells.name(row)
            cells[MarkColumn.NAME] = GridCell(name, other=_if_different(review.cells.name(against), name))
        reviewed = (self._is_first_level and ledger.reviewed[row]) if self.pending is None else not self.pending[band]
        shown = [cells[column] for column in self.columns]
        return GridLine(row, band, number == bands.starts[band], row_badge, bool(reviewed), shown)

    def place_of(self, list_index: int, name: str) -> int | None:
        """Where one list's column is shown. None for one that a normalise rule makes."""
        own = (index for index, one in enumerate(self.review.cells.columns) if one.names.get(list_index) == name)
        return next(map(self.columns.index, own), None)

    def next_open_band(self, start: int) -> int | None:
        """The first band from `start` that is still to be reviewed, going round to the top; None if none is."""
        is_open, ledger = self.pending, self.review.ledger
        if is_open is None:
            heads = self.bands.rows[self.bands.starts[:-1]]
            is_open = (~ledger.reviewed & ((ledger.group != NO_GROUP) | ledger.barred)).take(heads)
        if is_open[start:].any():
            return start + int(is_open[start:].argmax())
        return int(is_open.argmax()) if is_open.any() else None

    @cached_property
    def _is_first_level(self) -> bool:
        return self.further_groups is None and self.case_scores is None

    @cached_property
    def _doubts(self) -> Ints:
        return doubts_by_row(self.review)

    def _caution(self, row: int) -> str:
        if doubt := Doubt(int(self._doubts[row])):
            return doubt_setting(doubt).label
        return detail_text(self.review, row).capitalize()

    def _score(self, row: int, band: int) -> int:
        if self.case_scores is not None:
            return int(self.case_scores[band])
        ledger = self.review.ledger
        return int(ledger.score[row]) if self._is_first_level and ledger.status[row] != Status.UNIQUE else NO_SCORE


def column_heading(review: Review, column: int) -> tuple[str, Role]:
    """The heading, on one line and never blank, and the role of one of the lists' own columns."""
    own = review.cells.columns[column]
    return " ".join((own.heading.strip() or next(iter(own.names.values()))).split()), own.role


def column_blocks(review: Review, column: int) -> list[int]:
    """The address blocks that one of the lists' own columns belongs to, in any of the lists."""
    lists, names = review.cells.lists, review.cells.columns[column].names
    return sorted({lists[index].mailing.blocks.get(name, 0) for index, name in names.items()} - {0})


def grid_columns(review: Review) -> list[MarkColumn | int]:
    """The columns in order, a number being one of the lists' own.

    What was compared comes first, so that a group can be judged without scrolling sideways.
    """
    cells, lists = review.cells, [one.mailing for one in review.cells.lists]
    columns: list[MarkColumn | int] = [MarkColumn.STATUS, MarkColumn.GROUP, MarkColumn.SCORE]
    later = set(UNCOMPARED_ROLES)
    if doubts_raised(review) or review.result.stops.detail.any():
        columns.append(MarkColumn.CAUTION)
    if has_changed_groups(review):
        columns.append(MarkColumn.CHANGE)
    if len(lists) > 1:
        columns.append(MarkColumn.LIST)
    if not all(one.columns(Role.REF) for one in lists if one.source.role != "suppress"):
        columns.append(MarkColumn.ROW)
        later.add(Role.REF)
    layouts = {bool(one.columns(Role.FULL_NAME)) for one in lists if NAME_ROLES & set(one.roles.values())}
    # A row that has a name in each of its blocks has no one name to show.
    if len(layouts) > 1 and not any(len(one.columns(role)) > 1 for one in lists for role in NAME_ROLES):
        columns.append(MarkColumn.NAME)
        later.update(column.role for column in cells.name_columns)
    first = [index for index, own in enumerate(cells.columns) if own.role not in later]
    first.sort(key=lambda index: cells.columns[index].role is not Role.REF)
    if MarkColumn.NAME in columns and first and cells.columns[first[0]].role is Role.REF:
        columns.insert(-1, first.pop(0))
    last = [index for index, own in enumerate(cells.columns) if own.role in later]
    last.sort(key=lambda index: cells.columns[index].role not in STOP_ROLES)  # these bear out the reason
    return [*columns, *first, MarkColumn.REASON, *last]


def _case_columns(review: Review) -> list[MarkColumn | int]:
    """A question shares the width with the list of kinds, so what does not help to answer it goes further right."""
    columns = grid_columns(review)
    start, end = columns.index(MarkColumn.SCORE), columns.index(MarkColumn.REASON)
    marks: list[MarkColumn | int] = [
        column
        for column in columns[start:end]
        if (review.cells.columns[column].role is Role.REF if isinstance(column, int) else column is not MarkColumn.NAME)
    ]
    return [*(column for column in columns[:end] if column not in marks), *marks, *columns[end:]]


def _if_different(other: str | None, text: str) -> str | None:
    return None if other is None or WORD.findall(other.casefold()) == WORD.findall(text.casefold()) else other


def _own_cells(review: Review, row: int, against: int) -> list[GridCell]:
    cells = review.cells
    owner, other_owner = list_index(review, row), list_index(review, against)
    original, edits = cells.original(row), cells.edits.get(row, {})
    others, theirs = cells.row(against) if against != row else {}, cells.locate(against)[0].mailing
    editable, found = review.ledger.status[row] != Status.SUPPRESSOR, []
    for column in cells.columns:
        if (name := column.names.get(owner)) is None:
            found.append(GridCell(""))
            continue
        text = edits.get(name, original[name])
        compared = column.role is not Role.REF and column.role not in UNCOMPARED_ROLES
        other = _if_different(others.get(column.names.get(other_owner, "")), text) if compared else None
        # A phone, an email or a block's cell is no different for being in another of the other row's columns.
        if other is not None and text and (column.role in CONTACT_ROLES or theirs.blocks):
            held = (others[place] for place in theirs.columns(column.role))
            other = other if all(_if_different(one, text) is not None for one in held) else None
        found.append(GridCell(text, name if editable else None, other, original[name] if name in edits else None))
    return found
