"""The results grid's columns and lines, as text. A line is worked out only when it is asked for."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cached_property

from workbench.core.arrays import Ints, Mask
from workbench.core.matching import Doubt
from workbench.core.roles import CONTACT_ROLES, STOP_ROLES, Role
from workbench.engine import NO_GROUP, NO_ROW, NO_SCORE, Status
from workbench.export.doubts import doubt_setting
from workbench.parsing.roles.blocks import BLOCK_ROLES
from workbench.project.review.display.bands import Bands
from workbench.project.review.display.columns import WHOLES, GridColumn, MarkColumn
from workbench.project.review.display.differences import differs
from workbench.project.review.display.row_changes import RowChange, has_changes, row_changes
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
from workbench.project.review.display.views import doubts_raised, level_groups
from workbench.project.review.display.wholes import Whole
from workbench.project.review.doubts import doubts_by_row
from workbench.project.review.state import Review

_OFTEN_LEFT_OUT = frozenset({Role.REGION, Role.COUNTRY})
_UNREAD_ROLES = frozenset({Role.IGNORE, Role.UPDATED, Role.NOTES})


@dataclass(frozen=True)
class GridCell:
    text: str
    name: str | None = None  # its column in the row's list, if it may be edited
    other: str | None = None  # the text that it differs from
    original: str | None = None  # if edited
    parts: tuple[str, ...] = ()  # for a whole name or address, the columns in which it may be edited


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
    columns: list[GridColumn]
    further_groups: Ints | None = None  # each row's group, when the bands are those of a further level
    case_scores: Ints | None = None  # one for each band, when the bands are cases
    pending: Mask | None = None  # and whether each case is still to be answered

    @staticmethod
    def of_level(review: Review, bands: Bands, level: int = 0) -> "Listing":
        """For bands that are the groups of the level with this index."""
        return Listing(review, bands, grid_columns(review), level_groups(review, level) if level else None)

    @staticmethod
    def of_cases(review: Review, bands: Bands, scores: Ints, pending: Mask) -> "Listing":
        return Listing(review, bands, grid_columns(review), case_scores=scores, pending=pending)

    def line(self, number: int) -> GridLine:
        """Its cells are compared with those of its select or, failing that, of its band's first row."""
        review, bands, ledger = self.review, self.bands, self.review.ledger
        row, band = int(bands.rows[number]), bands.band_at(number)
        against = int(bands.rows[bands.starts[band]])
        if self._is_first_level and ledger.status[row] == Status.DROP and ledger.cause[row] != NO_ROW:
            against = int(ledger.cause[row])
        cells: dict[GridColumn, GridCell] = dict(enumerate(_own_cells(review, row, against)))
        for column in self.columns:
            if isinstance(column, MarkColumn):
                whole = WHOLES.get(column)
                cells[column] = (
                    _whole_cell(review, whole, row, against) if whole else GridCell(self.mark_text(column, row, band))
                )
        reviewed = (self._is_first_level and ledger.reviewed[row]) if self.pending is None else not self.pending[band]
        shown = [cells[column] for column in self.columns]
        return GridLine(row, band, number == bands.starts[band], badge(review, row), bool(reviewed), shown)

    def mark_text(self, column: MarkColumn, row: int, band: int) -> str:
        """What a column that holds no cells says of a row."""
        review = self.review
        match column:
            case MarkColumn.STATUS:
                return badge(review, row).value
            case MarkColumn.GROUP:
                return "" if self.groups[row] == NO_GROUP else str(self.groups[row])
            case MarkColumn.SCORE:
                return score_text(review, self._score(row, band))
            case MarkColumn.CAUTION:
                return self._caution(row)
            case MarkColumn.LIST:
                return list_name(review, row)
            case MarkColumn.ROW:
                return review.cells.ref(row)
            case MarkColumn.CHANGE:
                return RowChange(int(self.changes[row])).words
        return reason_text(review, row)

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

    @property
    def groups(self) -> Ints:
        return self.review.ledger.group if self.further_groups is None else self.further_groups

    @cached_property
    def doubts(self) -> Ints:
        return doubts_by_row(self.review)

    @cached_property
    def changes(self) -> Ints:
        return row_changes(self.review)

    @cached_property
    def _is_first_level(self) -> bool:
        return self.further_groups is None and self.case_scores is None

    def _caution(self, row: int) -> str:
        if doubt := Doubt(int(self.doubts[row])):
            return doubt_setting(doubt).label
        return detail_text(self.review, row).capitalize()

    def _score(self, row: int, band: int) -> int:
        if self.case_scores is not None:
            return int(self.case_scores[band])
        ledger = self.review.ledger
        return int(ledger.score[row]) if self._is_first_level and ledger.status[row] != Status.UNIQUE else NO_SCORE


_REACHED_BY = {"email": {Role.EMAIL}, "phone": {Role.PHONE}}  # by channel


def grid_columns(review: Review) -> list[GridColumn]:
    """In their usual order. Who and where come first, so that a group is judged without scrolling sideways."""
    cells, lists = review.cells, [one.mailing for one in review.cells.lists]
    left = dict(enumerate(column.role for column in cells.columns))

    def take(roles: Collection[Role]) -> list[GridColumn]:
        places = [place for place, role in left.items() if role in roles]
        for place in places:
            del left[place]
        return [*places]

    def whole(column: MarkColumn) -> list[GridColumn]:
        return [column] if WHOLES[column].is_spread(cells) else take(WHOLES[column].roles)

    has_refs = all(one.columns(Role.REF) for one in lists if one.source.role != "suppress")
    optional = {
        MarkColumn.CHANGE: has_changes(review),
        MarkColumn.SCORE: True,
        MarkColumn.CAUTION: doubts_raised(review) or review.result.stops.detail.any(),
        MarkColumn.LIST: len(lists) > 1,
        MarkColumn.ROW: not has_refs,
    }
    parts = {role for one in WHOLES.values() for role in one.roles}
    return [
        MarkColumn.STATUS,
        MarkColumn.GROUP,
        *whole(MarkColumn.NAME),
        *take({Role.COMPANY}),
        *take(_REACHED_BY.get(review.result.stops.channel, ())),
        *whole(MarkColumn.ADDRESS),
        *(column for column, wanted in optional.items() if wanted),
        *take({Role.REF} if has_refs else ()),
        *take(set(Role) - UNCOMPARED_ROLES - parts - {Role.REF}),
        MarkColumn.REASON,
        *take(STOP_ROLES),  # these bear out the reason
        *take(set(Role) - parts),
        *take(parts),
    ]


def _whole_cell(review: Review, whole: Whole, row: int, against: int) -> GridCell:
    cells = review.cells
    parts, roles = whole.parts(cells, row), cells.locate(row)[0].mailing.roles
    other = original = None
    if against != row:
        theirs, their_roles = whole.parts(cells, against), cells.locate(against)[0].mailing.roles
        if _wholes_differ(_by_role(parts, roles), _by_role(theirs, their_roles)):
            other = whole.joined(theirs, their_roles)
    if cells.edits.get(row, {}).keys() & parts.keys():
        original = whole.joined({name: cells.original(row)[name] for name in parts}, roles)
    names = () if review.ledger.status[row] == Status.SUPPRESSOR else tuple(parts)
    return GridCell(whole.joined(parts, roles), names[0] if len(names) == 1 else None, other, original, names)


def _by_role(parts: Mapping[str, str], roles: Mapping[str, Role]) -> dict[Role, str]:
    found: dict[Role, str] = {}
    for name, text in parts.items():
        if text.strip():
            found[roles[name]] = f"{found.get(roles[name], '')} {text}"
    return found


def _wholes_differ(own: dict[Role, str], theirs: dict[Role, str]) -> bool:
    """Part by part or, where the lists cut it up differently, end to end."""
    left_out = (own.keys() ^ theirs.keys()) & _OFTEN_LEFT_OUT
    own, theirs = ({role: text for role, text in one.items() if role not in left_out} for one in (own, theirs))
    if own.keys() == theirs.keys() and not any(differs(own[role], theirs[role], role) for role in own):
        return False
    return differs(" ".join(own.values()), " ".join(theirs.values()), Role.ADDRESS)


def _if_different(text: str, other: str | None, role: Role) -> str | None:
    """Each row has a ref of its own, and a blank in a column that is not read is no news."""
    if other is None or role is Role.REF or (role in _UNREAD_ROLES and not (text.strip() and other.strip())):
        return None
    return other if differs(text, other, role) else None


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
        other = _if_different(text, others.get(column.names.get(other_owner, "")), column.role)
        # A phone, an email or a block's cell is no different for being in another of the other row's columns.
        if (
            other is not None
            and text
            and (column.role in CONTACT_ROLES or (theirs.blocks and column.role in BLOCK_ROLES))
        ):
            held = (others[place] for place in theirs.columns(column.role))
            other = other if all(differs(text, one, column.role) for one in held) else None
        found.append(GridCell(text, name if editable else None, other, original[name] if name in edits else None))
    return found
