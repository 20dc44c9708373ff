"""The rows that make up each mailed record, and what each of them may give to it."""

from collections.abc import Iterator
from contextlib import AbstractContextManager
from enum import Enum
from functools import cached_property, reduce
from operator import or_

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from workbench.core.arrays import Ints, Mask, flags_at, lowest_in_group, run_starts, to_numpy
from workbench.core.coded import Coded
from workbench.core.roles import STOP_ROLES, Role
from workbench.export.addressees import stopped_halves
from workbench.export.job import FinishedJob
from workbench.export.merging.plan import Unit
from workbench.locales import locale_named, reading_as
from workbench.parsing.heading_languages import lexicons_of_headings
from workbench.parsing.notes.flags import Flag, flag_of, read_flag
from workbench.parsing.notes.vocabulary import Channel
from workbench.parsing.roles.blocks import NAME_PARTS

_PERSONAL_ROLES = NAME_PARTS | {
    *(Role.GENDER, Role.BIRTH_DATE, Role.BIRTH_YEAR, Role.AGE),
    *(Role.JOB_TITLE, Role.DEPARTMENT, Role.CUSTOM, Role.NAME_AND_ADDRESS),
}
_CHANNELS = {Role.EMAIL: Channel.EMAIL, Role.PHONE: Channel.PHONE}
# What these give is a figure or an answer, and never someone's name.
_RULES_OF_ALL_ROWS = frozenset({"sum", "min", "max", "strictest"})


class Bar(Enum):
    """Why a drop may not give a value."""

    OTHER_PERSON = "That row may be another person. To mail them instead, make it the select."
    HALF_STOPPED = "Half of a joint name is not to be mailed, and this value may be theirs."
    MARKED = "That row is marked not to be mailed."
    REFUSED = "That row asks not to be contacted in this way."


class Donors:
    """Each select that has drops, followed by those drops, best first. A *member* is a position among these rows.

    Suppressed and excluded rows, and those dropped by hand, are no one's drops, so nothing is ever taken from them.
    """

    def __init__(self, job: FinishedJob) -> None:
        self.job = job
        drop, select = job.drops
        starts = np.flatnonzero(run_starts(select))
        self.selects: Ints = select[starts]  # one row for each record, rising
        self.heads: Ints = starts + np.arange(len(starts))  # the member that each record's select is
        self.rows: Ints = np.insert(drop, starts, self.selects)
        self.record: Ints = np.repeat(np.arange(len(starts)), np.diff(self.heads, append=len(self.rows)))
        self.head: Ints = self.heads[self.record]
        self.is_select: Mask = self.head == np.arange(len(self.rows))

    def cells(self, place: int) -> pa.Array:
        """Each member's cell, without the space around it."""
        return pc.utf8_trim_whitespace(self.job.own_cells[place].take(self.rows).combine_chunks())

    def best(self, offers: Mask, worse: Ints | None = None) -> Ints:
        """For each record, the offering member that is least `worse`, and then first; or its select, if none offers."""
        offering, best = np.flatnonzero(offers), self.heads.copy()
        record = self.record[offering]
        if worse is None:
            winners = offering[run_starts(record)]
        else:
            order = np.unique(worse[offering], return_inverse=True)[1].astype(np.int64) * len(self.rows) + offering
            winners = offering[lowest_in_group(record, order)]
        best[self.record[winners]] = winners
        return best

    def reading_flags(self) -> AbstractContextManager[None]:
        """Within this, answers are understood in the languages of the lists' country and headings."""
        lexicons = lexicons_of_headings(column.heading for column in self.job.columns)
        return reading_as([locale_named(self.job.result.nationality)], lexicons)

    def may_give(self, unit: Unit, picked: Mask | None = None) -> Mask:
        """By the unit's rule or, if some members were `picked`, by hand."""
        barred = np.zeros(len(self.rows), bool)
        for _, members in self.bars(unit, picked):
            barred |= members
        return ~barred

    def bars(self, unit: Unit, picked: Mask | None = None) -> Iterator[tuple[Bar, Mask]]:
        """The drops that may not give the unit's values, for each reason that applies to it."""
        roles, by_rule = {self.job.columns[place].role for place in unit.places}, picked is None
        drops = ~self.is_select if picked is None else picked & ~self.is_select
        of_all_rows = by_rule and not _RULES_OF_ALL_ROWS.isdisjoint(unit.rules.values())
        is_personal, channels = bool(roles & _PERSONAL_ROLES), [_CHANNELS[role] for role in roles & _CHANNELS.keys()]
        is_flag = bool(roles & (STOP_ROLES - {Role.NOTES})) and not of_all_rows
        if (is_personal or is_flag) and not self.job.one_person_to_a_group:
            yield Bar.OTHER_PERSON, drops
        if is_personal or not (unit.block or of_all_rows):
            yield Bar.HALF_STOPPED, drops & self._has_stopped_half
        if is_personal or channels or unit.block or (unit.fills_blanks and by_rule):
            yield Bar.MARKED, drops & self._is_marked
        for channel in channels:
            # Notes are slow to read, so only those of rows with something new to give are.
            cells = self.cells(unit.places[0])
            own = cells.take(self.head)
            is_new = ~is_filled(own) if unit.fills_blanks and by_rule else to_numpy(pc.not_equal(cells, own))
            yield Bar.REFUSED, self._refuses(drops & is_filled(cells) & (is_new | (not by_rule)), channel)

    @cached_property
    def _is_marked(self) -> Mask:
        """A row that says it is not to be mailed is a drop only where that was overruled, or is not acted on."""
        job = self.job
        marked: Mask = job.result.stops.detail[self.rows] != 0
        unread = flags_at(job.edited_rows, len(job.batch))[self.rows] | (not job.settings.text.drop_excluded)
        return np.where(unread, job.fields.parsed.stops.noted[self.rows], marked) if unread.any() else marked

    @cached_property
    def _has_stopped_half(self) -> Mask:
        halved = stopped_halves(self.job)[self.rows] != 0
        return np.asarray(halved | halved[self.head])

    def _refuses(self, members: Mask, channel: Channel) -> Mask:
        """Those of them with a flag or note against a channel. Their email or phone would travel without it."""
        refuses, rows = np.zeros(len(self.rows), bool), self.rows[members]
        for column, cells in zip(self.job.columns, self.job.own_cells, strict=True):
            if column.role in STOP_ROLES and len(rows):
                said = Coded.of(cells.take(rows))
                with self.reading_flags():
                    refused = channels_refused(said.values, flag_of(column.heading, column.role))
                refuses[members] |= said.look_up(refused.clip(0) & channel.value != 0)
        return refuses


def channels_refused(values: pa.Array, flag: Flag) -> Ints:
    """For each cell of a flag or notes column, the bits of the channels that it stops; -1 if it is not understood."""
    readings = (read_flag(text, flag) for text in values.to_pylist())
    return np.array(
        [-1 if notes is None else reduce(or_, (note.channels.value for note in notes), 0) for notes in readings],
        np.int32,
    )


def is_filled(cells: pa.Array) -> Mask:
    return to_numpy(pc.not_equal(cells, ""))


def squeezed(cells: pa.Array) -> pa.Array:
    """Equal for cells that differ only in case or spacing."""
    return pc.utf8_upper(pc.replace_substring(cells, " ", ""))
