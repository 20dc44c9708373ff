"""Sorting, searching and filtering the rows. A group is shown whole if any of its rows passes."""

from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from workbench.core.arrays import Ints, Mask, flags_at, sort_with_order
from workbench.core.matching import Doubt, Level
from workbench.core.progress import Progress
from workbench.engine import NO_GROUP, NO_SCORE, Batch, Status, find, with_their_groups
from workbench.export.doubts import count_kinds, unsettled
from workbench.export.job import dropped_by_hand, stop_details
from workbench.project.review.display.bands import Bands, arrange, band_heads, with_suppressors
from workbench.project.review.display.columns import GridColumn, MarkColumn, column_cells, holds_cells
from workbench.project.review.display.conditions import rows_passing
from workbench.project.review.display.row_changes import RowChange, row_changes
from workbench.project.review.display.text_search import rows_holding, text_order
from workbench.project.review.doubts import doubts_by_row
from workbench.project.review.ledger import Change
from workbench.project.review.state import Review


class Show(StrEnum):
    ALL = "All rows"
    GROUPS = "Groups"
    UNIQUE = "Unique"
    SELECT = "Selects"
    DROP = "Drops"
    BY_HAND = "Dropped by hand"
    SUPPRESSED = "Suppressed"
    EXCLUDED = "Excluded"
    IN_DOUBT = "In doubt"
    EDITED = "Edited or added"
    CHANGED = "What changed"
    NEW_ROWS = "New rows"
    NEW = "New groups"
    GONE = "Groups that are gone"
    MERGED = "Merged groups"
    SPLIT = "Split groups"


@dataclass(frozen=True)
class Filter:
    show: Show | Doubt = Show.ALL
    level: int = 0  # whose groups are the bands, as an index in the result's levels
    source: int | None = None
    scores: tuple[int, int] | None = None  # the range of the group's base score
    least_size: int = 1
    reviewed: bool | None = None
    search: str = ""
    expression: str = ""


@dataclass(frozen=True)
class Sort:
    by: GridColumn = MarkColumn.GROUP
    descending: bool = False


@dataclass(frozen=True)
class View:
    bands: Bands
    passing: Ints  # the rows that pass the filter themselves


def run_levels(review: Review) -> list[Level]:
    """The levels that `Filter.level` counts."""
    return [level.plan.level for level in review.result.levels]


def doubts_raised(review: Review) -> list[Doubt]:
    """The kinds of doubt that the run left open."""
    pairs = unsettled(review.result.levels[0].doubts, review.result.settings.doubts)
    return [kind for kind, count in count_kinds(pairs.kinds).items() if count]


def can_sort(review: Review, sort: Sort) -> bool:
    """False for a column that an earlier run had and this one lacks."""
    return isinstance(sort.by, MarkColumn) or sort.by < len(review.cells.columns)


def level_groups(review: Review, level: int) -> Ints:
    """The first level's groups are the operator's; a further level's are as the run left them."""
    if level == 0:
        return review.ledger.group
    group = np.pad(review.result.levels[level].group, (0, len(review.ledger) - review.rows_run))
    return np.where(review.ledger.status <= Status.DROP, group, NO_GROUP)


def build_view(
    review: Review, batch: Batch, wanted: Filter, sort: Sort, progress: Progress, among: Ints | None = None
) -> View:
    """`batch` is the run's; `among` limits the view to some rows and their groups."""
    ledger, group = review.ledger, level_groups(review, wanted.level)
    # A suppression record is otherwise shown only under a row that it stops.
    offered = ledger.status != int(Status.SUPPRESSOR) if among is None else flags_at(among, len(ledger))
    passing = offered & _passing(review, batch, wanted, group, progress)
    progress.check()
    rows = with_suppressors(ledger, np.flatnonzero(with_their_groups(group, np.flatnonzero(passing))))
    heads = band_heads(ledger, rows, group[rows])
    leading = np.flatnonzero(heads == np.arange(len(rows)))
    place = np.zeros(len(rows), np.int32)
    place[leading[sort_with_order(_sort_values(review, rows[leading], group, sort))[1]]] = np.arange(len(leading))
    progress.check()
    for one in review.cells.segments:
        if one.mailing.blocks:
            _ = one.mailing.block_of_row  # slow, and a line's whole address needs it
    return View(arrange(ledger, rows, heads, place[heads]), np.flatnonzero(passing))


def rows_like(review: Review, batch: Batch, text: str, progress: Progress) -> Ints:
    """The rows that a typed name or address may mean, best first. `batch` is the run's."""
    return find(batch, review.result.settings, text, progress)


def _passing(review: Review, batch: Batch, wanted: Filter, group: Ints, progress: Progress) -> Mask:
    ledger, cells = review.ledger, review.cells
    passing = _showing(review, wanted.show, group)
    if wanted.source is not None:
        passing &= cells.owners == wanted.source
    if wanted.scores:
        passing &= (review.base_scores >= wanted.scores[0]) & (review.base_scores <= wanted.scores[1])
    if wanted.least_size > 1:
        passing &= (group != NO_GROUP) & (np.bincount(group)[group] >= wanted.least_size)
    if wanted.reviewed is not None:
        passing &= ledger.reviewed if wanted.reviewed else ~ledger.reviewed & ((group != NO_GROUP) | ledger.barred)
    if wanted.expression.strip():
        passing &= rows_passing(review, batch, wanted.expression, progress)
    if wanted.search.strip():
        passing &= rows_holding([cells.column(column.names) for column in cells.columns], wanted.search, progress)
    return passing


def _showing(review: Review, show: Show | Doubt, group: Ints) -> Mask:
    ledger = review.ledger
    showing: Mask = np.full(len(ledger), show is Show.ALL)
    if isinstance(show, Doubt):
        showing = doubts_by_row(review) == int(show)
    elif show is Show.IN_DOUBT:
        showing = doubts_by_row(review) != 0
    elif show is Show.BY_HAND:
        showing = dropped_by_hand(ledger.status, ledger.cause)
    elif show is Show.GROUPS:
        showing = group != NO_GROUP
    elif show is Show.EDITED:
        showing[list(review.cells.edits)] = True
    elif show is Show.CHANGED:
        showing = row_changes(review) != RowChange.NONE
    elif show is Show.NEW_ROWS:
        showing = row_changes(review) == RowChange.NEW_ROW
    elif show.name in Change.__members__:
        showing = ledger.change == Change[show.name]
    elif show.name in Status.__members__:
        showing = ledger.status == Status[show.name]
    return showing


def _first_in_band(kinds: Ints, heads: Ints, group: Ints) -> Ints:
    """For each band, the lowest of its rows' kinds other than 0; 0 if there is none."""
    kinds, none = kinds.astype(np.int64), int(kinds.max(initial=0)) + 1
    rows = np.flatnonzero((kinds != 0) & (group != NO_GROUP))
    lowest = np.full(int(group.max(initial=0)) + 1, none)
    np.minimum.at(lowest, group[rows], kinds[rows])
    return np.where(group[heads] == NO_GROUP, kinds[heads], lowest[group[heads]] % none)


def _cautions(review: Review, heads: Ints, group: Ints) -> Ints:
    """For each band, its riskiest doubt, or a higher number for each cause of exclusion; 0 if it has neither."""
    ledger = review.ledger
    details = stop_details(ledger.status, ledger.cause, review.result.stops.detail, heads).astype(np.int64)
    return np.where(details, 2 * max(Doubt) + details, _first_in_band(doubts_by_row(review), heads, group))


def _sort_values(review: Review, heads: Ints, group: Ints, sort: Sort) -> Ints:
    """A non-negative number for each band, from its head row. Bands that lack the value come last either way."""
    ledger = review.ledger
    if isinstance(sort.by, int) or holds_cells(sort.by):
        return text_order(column_cells(review, sort.by).take(heads), descending=sort.descending)
    if sort.by is MarkColumn.SCORE:
        values = np.where(ledger.barred, ledger.score, review.base_scores)[heads].astype(np.int64)
        lacking = values == NO_SCORE
    elif sort.by is MarkColumn.CAUTION:
        values = _cautions(review, heads, group)
        lacking = values == 0
    elif sort.by is MarkColumn.CHANGE:
        values = _first_in_band(row_changes(review), heads, group)
        lacking = values == 0
    else:
        marks = {
            MarkColumn.GROUP: group,
            MarkColumn.STATUS: ledger.status,
            MarkColumn.REASON: ledger.reason,
        }
        values = (marks[sort.by][heads] if sort.by in marks else heads).astype(np.int64)  # rows are in list order
        lacking = (values == 0) & (sort.by not in (MarkColumn.STATUS, MarkColumn.LIST, MarkColumn.ROW))
    values = -values if sort.descending else values
    values -= values.min(initial=0)
    # After the groups come the rows that are not mailed, and only then the many that stand alone.
    return np.where(lacking, values.max(initial=0) + 1 + ledger.mailed[heads], values)
