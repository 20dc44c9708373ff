"""Chooses the row of each group that is mailed."""

import zlib
from dataclasses import replace

import numpy as np
import pyarrow.compute as pc

from workbench.core.arrays import Ints, Mask, combined, flags_at, lowest_in_group, number_rows, order_by, to_numpy
from workbench.core.matching import Doubt
from workbench.engine.cache import MERIT, remembered
from workbench.engine.prepare.conditions import holds
from workbench.engine.prepare.fields import Fields
from workbench.engine.prepare.row_values import RowValues
from workbench.engine.result import NO_GROUP, NO_ROW, LevelResult, Marks, People, Status, in_one_group
from workbench.engine.scoring.vetoes import has_any
from workbench.settings.schema import Settings
from workbench.settings.validation import blaming


@remembered(MERIT)
def rank_by_merit(fields: Fields, settings: Settings) -> Ints:
    """Every row's place by what it holds, and then by its ref. It needs no groups, so it can be made beside them."""
    options, preferences = settings.grouping, []
    if options.identify_master:
        merit = np.zeros(len(fields), np.int64)
        with blaming("grouping.master_priorities"):
            for priority in options.master_priorities:
                merit += holds(RowValues(fields), priority.when) * priority.score
        preferences = [more.max(initial=0) - more for more in (merit, fields.parsed.address_length)]
    return _ranked(preferences, fields.batch.ref_order)


def rank_rows(fields: Fields, first: LevelResult, settings: Settings) -> Ints:
    """Every row's place in the order of preference."""
    batch, options = fields.batch, settings.grouping
    preferences: list[Ints] = [~batch.rows_of("seed")]
    if options.identify_master:
        preferences.append(np.array([one.source.priority for one in batch.lists], np.int16).take(batch.list_of))
    if options.share_drops:
        preferences.append(_draw(fields, first.group))
    if options.identify_master:
        preferences += [newer.max(initial=0) - newer for newer in _how_new(fields, first)]
    return _ranked(preferences, rank_by_merit(fields, settings))


def _ranked(preferences: list[Ints], ties: Ints) -> Ints:
    """Each row's place by these columns, lowest first, and then by its place in `ties`."""
    if not (telling := [column for column in preferences if (column != column[:1]).any()]):
        return ties
    in_order, rank = np.empty(len(ties), np.intp), np.empty(len(ties), np.int32)
    in_order[ties] = places = np.arange(len(ties), dtype=np.int32)
    rank[in_order.take(order_by([combined(telling).take(in_order)]))] = places
    return rank


def choose_selects(
    marks: Marks, rank: Ints, seeds: Mask, people: People | None = None, passed_over: Mask | None = None
) -> Marks:
    """Set the status and cause of every row that can be mailed, from its group.

    Where a group mails several `people`, a drop's cause is the select of its own person, if there is one. A person who
    has a row that is `passed_over` is not among the further selects.
    """
    status, cause = marks.status.copy(), marks.cause.copy()
    mailable = status <= Status.DROP
    status[mailable], cause[mailable] = Status.UNIQUE, NO_ROW
    rows = np.flatnonzero(mailable & (marks.group != NO_GROUP))
    select = rows[lowest_in_group(marks.group[rows], rank[rows])]
    if people and len(rows) and people.keep.max() > 1:
        person = number_rows([marks.group[rows], people.person[rows]])
        own = rows[lowest_in_group(person, rank[rows])]
        further = (own == rows) & (people.person[rows] != 0) & (own != select)
        if passed_over is not None:
            further &= ~flags_at(person[passed_over[rows]], len(rows))[person]
        kept = _first_few(rows[further], marks.group, rank, int(people.keep.max()) - 1)
        select = np.where(flags_at(kept, len(rank))[own], own, select)
    dropped = (rows != select) & ~seeds[rows]
    status[rows] = np.where(dropped, Status.DROP, Status.SELECT)
    cause[rows[dropped]] = select[dropped]
    return replace(marks, status=status, cause=cause)


def _first_few(rows: Ints, group: Ints, rank: Ints, count: int) -> Ints:
    """The `count` of lowest rank in each group."""
    rows = rows[np.lexsort((rank[rows], group[rows]))]
    place = np.arange(len(rows)) - np.searchsorted(group[rows], group[rows])
    return rows.compress(place < count)


def _how_new(fields: Fields, level: LevelResult) -> list[Ints]:
    """How new each grouped row's address is: by its latest update or, for movers with no dates, its highest ref."""
    group, doubts = level.group, level.doubts
    moved = doubts.a[has_any(doubts.kinds, Doubt.MOVED) & in_one_group(group, doubts.a, doubts.b)]
    if fields.has("Updated"):
        dates = fields.coded("Updated")
        when = to_numpy(pc.rank(dates.values)).astype(np.int32).take(dates.codes)
    elif len(moved):
        when = (fields.batch.ref_order + 1) * flags_at(group[moved], len(group) + 1).take(group)
    else:
        return []
    door = fields.compound("AddressKey")
    rows, newest = np.flatnonzero((group != NO_GROUP) & door.filled & (when > 0)), np.zeros(len(group), np.int32)
    address = number_rows([group[rows], *(column.codes[rows] for column in door.columns)])
    latest = np.zeros(len(rows), np.int32)
    np.maximum.at(latest, address, when[rows])
    newest[rows] = latest[address]
    return [newest]


def _draw(fields: Fields, group: Ints) -> Ints:
    """A ticket for each list in each group, the same on every run."""
    batch = fields.batch
    tickets = [
        np.random.default_rng(zlib.crc32(one.name.encode())).integers(
            1 << 16, size=group.max(initial=0) + 1, dtype=np.int32
        )
        for one in batch.lists
    ]
    return np.array(tickets)[batch.list_of, group]
