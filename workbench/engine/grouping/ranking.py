"""Puts rows in the order in which they are preferred as a select, and says why one comes before another."""

import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow.compute as pc

from workbench.core.arrays import Ints, Mask, combined, flags_at, order_by, to_numpy
from workbench.core.progress import Progress
from workbench.core.roles import Role
from workbench.core.workers import Workers
from workbench.engine.batch import Batch
from workbench.engine.cache import derived
from workbench.engine.grouping.members import Groups
from workbench.engine.grouping.newest import address_ages
from workbench.engine.grouping.spellings import RivalSpellings
from workbench.engine.prepare.conditions import check_value, holds
from workbench.engine.prepare.fields import Fields
from workbench.engine.prepare.prepared import prepare_batch
from workbench.engine.prepare.row_values import RowValues, check_names
from workbench.engine.result import LevelResult, Result, Status
from workbench.locales import reading_as
from workbench.settings import expressions as ast
from workbench.settings.grammar import parse_condition
from workbench.settings.grouping import MasterPriority, list_ranks
from workbench.settings.schema import Settings
from workbench.settings.validation import blaming

_POINTS = "it has more points"
_CASED_ROLES = (Role.FULL_NAME, Role.SURNAME, Role.ADDRESS, Role.STREET)  # a firm may well be IBM
_STRAY_SIGNS = {Role.FULL_NAME: "(", Role.SURNAME: "(", Role.EMAIL: ":"}  # Hale (duplicate); mailto:


@dataclass(frozen=True)
class Advantage:
    """Why one row ranks before another."""

    reason: str  # to follow "because"
    priorities: tuple[MasterPriority, ...] = ()  # that give the better row points, or take them from the other


def check_ranking(fields: Fields, settings: Settings) -> None:
    """Raises SettingError for a column that no list has, so that the run does not fail at its end."""
    options = settings.grouping
    for preference in options.prefer if options.identify_master else ():
        with blaming("grouping.prefer"):
            check_value(fields, preference.expression)
    for priority in options.master_priorities if options.identify_master else ():
        with blaming("grouping.master_priorities"):
            check_names(fields, ast.values_in(parse_condition(priority.when)), priority.when)


def rank_rows(
    fields: Fields, first: LevelResult, mailable: Mask, ties: Ints, settings: Settings, workers: Workers
) -> Ints:
    """Every row's place in the order of preference. Raises SettingError for a mailable row that cannot be compared."""
    ranking = _Ranking(fields, first, first.group, mailable, settings)
    if settings.grouping.identify_master:
        ranking.read_spellings(workers)
    return _ranked([column for _, column in ranking.preferences()], ties)


def why_preferred(batch: Batch, result: Result, better: int, worse: int, progress: Progress) -> Advantage | None:
    """None if the run does not rank them in that order."""
    if max(better, worse) >= len(result.rank) or result.rank[better] >= result.rank[worse]:
        return None
    fields, first = prepare_batch(batch, result.settings, progress).fields(), result.levels[0]
    own_groups = first.group * np.isin(first.group, first.group[[better, worse]])
    ranking = _Ranking(fields, first, own_groups, result.marks.status <= Status.DROP, result.settings)
    with reading_as(fields.parsed.locales):
        for reason, column in ranking.preferences():
            if column[better] != column[worse]:
                return Advantage(reason, tuple(ranking.in_favour(better, worse)) if reason == _POINTS else ())
    ties = _tie_breaks(fields) if ranking.by_merit else {}
    reasons = (reason for reason, column in ties.items() if column[better] != column[worse])
    return Advantage(next(reasons, "its ref is lower"))


@derived
def tie_order(fields: Fields, by_merit: bool) -> Ints:
    """Every row's place by what breaks a tie, and then by its ref. It needs no groups."""
    return _ranked(list(_tie_breaks(fields).values()) if by_merit else [], fields.batch.ref_order)


def _tie_breaks(fields: Fields) -> dict[str, Ints]:
    """Columns in which the lower number wins, by the reason that each gives."""
    length, in_one_case = fields.parsed.address_length, np.zeros(len(fields.batch), np.int8)
    for cells in (one for role in _CASED_ROLES for one in fields.batch.cells(role)[:1]):
        in_one_case += to_numpy(pc.or_(pc.ascii_is_upper(cells), pc.ascii_is_lower(cells)))
    stray = np.zeros(len(fields.batch), np.int8)
    for role, sign in _STRAY_SIGNS.items():
        for cells in fields.batch.cells(role)[:1]:
            stray += to_numpy(pc.match_substring(cells, sign))
    return {
        "its address is longer": length.max(initial=0) - length,
        "its name and email have less stray text": stray,
        "it is better capitalised": in_one_case,
    }


class _Ranking:
    """`group` holds the groups whose rows are compared with each other."""

    def __init__(self, fields: Fields, first: LevelResult, group: Ints, mailable: Mask, settings: Settings) -> None:
        self._fields, self._first, self._groups, self._mailable = fields, first, Groups(group), mailable
        self._options, self.by_merit = settings.grouping, settings.grouping.identify_master
        self._values = RowValues(fields)
        self._spellings: dict[ast.Value, dict[str, Mask]] = {}

    def preferences(self) -> Iterator[tuple[str, Ints]]:
        """Columns in which the lower number wins, the weightiest first, each with the reason that it gives."""
        batch, options = self._fields.batch, self._options
        yield "it is a seed", ~batch.rows_of("seed")
        if len(retired := self._fields.parsed.stops.retired) and self.by_merit:
            yield "the other has a note that it is not to be used", flags_at(retired, len(batch))
        if self.by_merit:
            ranks = list_ranks([one.source for one in batch.lists], options)
            yield "its list ranks higher", np.array(ranks, np.int16).take(batch.list_of)
        for preference in options.prefer if self.by_merit else ():
            values, order = RowValues(self._fields, np.flatnonzero(self._mailable)), np.zeros(len(batch), np.int64)
            with blaming("grouping.prefer"):
                order[values.rows] = values.order(preference.expression, counting=True)
            last = order.max(initial=0) + 1
            if preference.highest:
                yield f"it has the highest {preference.highest}", last - order
            else:
                yield f"it has the lowest {preference.lowest}", np.where(order, order, last)
        if options.share_drops:
            yield "its list won the draw that shares the drops", _draw(batch, self._first.group)
        if self.by_merit:
            points = np.zeros(len(batch), np.int64)
            for priority in options.master_priorities:
                points[np.flatnonzero(self._holds(priority.when))] += priority.score
            yield _POINTS, points.max(initial=0) - points
            yield "its address is newer", self._ages

    def in_favour(self, better: int, worse: int) -> Iterator[MasterPriority]:
        """The master priorities that tell in favour of one row."""
        for priority in self._options.master_priorities:
            held = self._holds(priority.when)
            if (int(held[better]) - int(held[worse])) * priority.score > 0:
                yield priority

    def read_spellings(self, workers: Workers) -> None:
        """Work out beforehand, on every core, what the master priorities will ask."""
        asked = {
            test.value: priority.when
            for priority in self._options.master_priorities
            for test in ast.tests_in(parse_condition(priority.when))
            if isinstance(test, ast.AgainstGroup)
        }
        with blaming("grouping.master_priorities"):
            workers.map(lambda one: self._spellings_of(*one), asked.items())

    def _holds(self, condition: str) -> Mask:
        def in_group(test: ast.GroupTest) -> Mask:
            if isinstance(test, ast.OldAddress):
                return self._ages > 0
            return self._spellings_of(test.value, condition)[test.test]

        with blaming("grouping.master_priorities"):
            return holds(self._values, condition, self._mailable, in_group)

    def _spellings_of(self, value: ast.Value, condition: str) -> dict[str, Mask]:
        if value not in self._spellings:
            name = self._values.field_name(value)
            column = self._values.comparable(value, condition)
            found = RivalSpellings(self._fields, self._groups, column, name)
            self._spellings[value] = {
                "misspelt": found.misspelt(),
                "shortened": found.shortened(),
                "unusual": found.unusual(),
            }
        return self._spellings[value]

    @cached_property
    def _ages(self) -> Ints:
        return address_ages(self._fields, self._first)


def _ranked(preferences: list[Ints], ties: Ints) -> Ints:
    """Each row's place by these columns, lowest first, and then by its place in `ties`."""
    if not (telling := [column for column in preferences if (column != column[:1]).any()]):
        return ties
    in_order, rank = np.empty(len(ties), np.intp), np.empty(len(ties), np.int32)
    in_order[ties] = places = np.arange(len(ties), dtype=np.int32)
    rank[in_order.take(order_by([combined(telling).take(in_order)]))] = places
    return rank


def _draw(batch: Batch, group: Ints) -> Ints:
    """A ticket for each list in each group, the same on every run."""
    tickets = [
        np.random.default_rng(zlib.crc32(one.name.encode())).integers(
            1 << 16, size=group.max(initial=0) + 1, dtype=np.int32
        )
        for one in batch.lists
    ]
    return np.array(tickets)[batch.list_of, group]
