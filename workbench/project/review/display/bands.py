"""Rows in the order in which the grid shows them, cut into bands."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from workbench.core.arrays import (
    Ints,
    distinct,
    in_either,
    lowest_in_group,
    offsets_of,
    only_in_first,
    run_starts,
    sort_with_order,
    spans,
)
from workbench.engine import NO_GROUP, NO_ROW, Status
from workbench.project.review.cases import Cases, Kind
from workbench.project.review.ledger import NO_ROWS, Ledger
from workbench.project.review.state import Review


@dataclass(frozen=True)
class Bands:
    """A band is a group, the rows that one suppression record stops, a row alone, or a case in a queue.

    A *line* is a position in `rows`.
    """

    rows: Ints
    starts: Ints  # each band's first line, and then the number of lines

    @cached_property
    def count(self) -> int:
        return len(self.starts) - 1

    def band_at(self, line: int) -> int:
        return int(self.starts.searchsorted(line, side="right")) - 1

    def rows_in(self, band: int) -> Ints:
        return self.rows[self.starts[band] : self.starts[band + 1]]

    def nearest_line(self, rows: Ints, to_line: int) -> int | None:
        """Of the lines that show any of these rows, the nearest to `to_line`."""
        lines = np.flatnonzero(self.rows == rows[0] if len(rows) == 1 else np.isin(self.rows, rows))
        return int(lines[np.abs(lines - to_line).argmin()]) if len(lines) else None


NO_BANDS = Bands(NO_ROWS, NO_ROWS.searchsorted([0]))


def with_suppressors(ledger: Ledger, rows: Ints) -> Ints:
    """These rows, which are in order, and the suppression records that stop any of them."""
    records = distinct(_suppressors(ledger, rows[ledger.status[rows] == int(Status.SUPPRESSED)]))
    records = only_in_first(records, rows[ledger.status[rows] == int(Status.SUPPRESSOR)])
    return np.insert(rows, rows.searchsorted(records), records)


def _suppressors(ledger: Ledger, rows: Ints) -> Ints:
    causes = ledger.cause[rows]
    records: Ints = causes[(causes != NO_ROW) & (ledger.status[causes] == Status.SUPPRESSOR)]
    return records


def band_heads(ledger: Ledger, rows: Ints, group: Ints) -> Ints:
    """For each of these rows, the position in `rows` of the one that heads its band. `group` is by position."""
    status, heads = ledger.status[rows], np.arange(len(rows))
    banded = np.flatnonzero(
        (group != NO_GROUP) | (status == int(Status.SUPPRESSED)) | (status == int(Status.SUPPRESSOR))
    )
    members, status, group = rows[banded], status[banded], group[banded]
    stopper = np.where(
        (status == Status.SUPPRESSED) & (ledger.cause[members] != NO_ROW), ledger.cause[members], members
    )
    key = np.where(group != NO_GROUP, group, int(group.max(initial=0)) + 1 + stopper)
    standing = (status.astype(np.int64) * 4 + ledger.verdict[members] + 1) << 32 | ledger.rank[members]
    heads[banded] = banded[lowest_in_group(key, standing)]
    return heads


def arrange(ledger: Ledger, rows: Ints, heads: Ints, place: Ints) -> Bands:
    """Bands in the order of `place`, which is distinct for each band: the head first, then the kept rows."""
    within = np.where(heads == np.arange(len(rows)), 0, ledger.status[rows] + 1)
    ordered, order = sort_with_order(place.astype(np.int64) * 8 + within)
    return Bands(rows[order].astype(np.int32), np.append(np.flatnonzero(run_starts(ordered >> 3)), [len(rows)]))


def patched(bands: Bands, review: Review, touched: Ints) -> Bands:
    """The bands after a step on these rows. They stay where they were, even if they no longer pass the filter."""
    ledger = review.ledger
    is_touched = np.zeros(len(ledger) + 1, bool)  # one over, for a row whose adding has been undone
    is_touched[touched] = True
    is_touched[_suppressors(ledger, touched[touched < len(ledger)])] = True
    held = distinct(bands.starts.searchsorted(np.flatnonzero(is_touched.take(bands.rows)), side="right") - 1)
    lines = spans(bands.starts[held], bands.starts[held + 1] - bands.starts[held])
    rows = in_either(bands.rows[lines], touched)
    rows = rows[rows < len(ledger)]
    rows = with_suppressors(ledger, rows[ledger.status[rows] != int(Status.SUPPRESSOR)])
    heads = band_heads(ledger, rows, ledger.group[rows])

    # A band takes the place of its first row to have been shown. An added row goes at the end.
    end, nowhere = len(bands.rows), len(bands.rows) + len(rows)
    was_at = np.where(rows >= review.rows_run, end + np.arange(len(rows)), nowhere)
    shown = lines[np.isin(bands.rows[lines], rows)]
    was_at[rows.searchsorted(bands.rows[shown])] = shown
    place = np.full(len(rows), nowhere)
    np.minimum.at(place, heads, was_at)
    fresh = arrange(ledger, rows, heads, place[heads])
    place = np.sort(place[place != nowhere])
    if not len(place) + len(held) or (
        np.array_equal(fresh.rows, bands.rows[lines]) and np.array_equal(place, bands.starts[held])
    ):
        return bands
    return _spliced(bands, held, lines, Bands(fresh.rows, fresh.starts[: len(place) + 1]), np.minimum(place, end))


def _spliced(bands: Bands, held: Ints, lines: Ints, fresh: Bands, place: Ints) -> Bands:
    """Take out the `held` bands, which have these lines, and put each fresh band in at its place."""
    low, high = (held[0], held[-1] + 1) if len(held) else (bands.count, bands.count)
    high = bands.count if len(bands.rows) in place else high
    top, bottom = bands.starts[low], bands.starts[high]
    sizes, fresh_sizes = np.diff(bands.starts[low : high + 1]), np.diff(fresh.starts)
    before = bands.starts.searchsorted(place)
    sizes = np.insert(np.delete(sizes, held - low), before - held.searchsorted(before) - low, fresh_sizes)
    gaps = np.repeat(place - lines.searchsorted(place) - top, fresh_sizes)
    rows = np.insert(np.delete(bands.rows[top:bottom], lines - top), gaps, fresh.rows[: len(gaps)])
    starts = [bands.starts[:low], top + offsets_of(sizes)[:-1], bands.starts[high:] + (top + len(rows) - bottom)]
    return Bands(np.concatenate([bands.rows[:top], rows, bands.rows[bottom:]]), np.concatenate(starts))


def case_bands(review: Review, cases: Cases) -> Bands:
    """A band for each case: the whole of a group, or else just the rows in question."""
    ledger = review.ledger
    grouped = np.flatnonzero(ledger.group != NO_GROUP)
    group = ledger.group[grouped]
    groups = arrange(ledger, grouped, band_heads(ledger, grouped, group), group)
    pairs, drops = np.column_stack([cases.a, cases.b]), cases.kind == Kind.DROP
    pairs[drops] = pairs[drops, ::-1]  # the select first
    starts, sizes = len(grouped) + 2 * np.arange(len(cases)), np.where(cases.a == cases.b, 1, 2)
    whole = (cases.kind == Kind.GROUP) & (ledger.group[cases.a] != NO_GROUP)
    band = ledger.group[groups.rows[groups.starts[:-1]]].searchsorted(ledger.group[cases.a[whole]])
    starts[whole], sizes[whole] = groups.starts[band], np.diff(groups.starts)[band]
    return Bands(np.append(groups.rows, pairs)[spans(starts, sizes)], offsets_of(sizes))
