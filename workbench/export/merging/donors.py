"""The rows that make up each mailed record, and what each of them may give to it."""

from collections.abc import Iterator
from enum import Enum
from functools import cached_property, reduce
from operator import or_

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from workbench.core.arrays import Ints, Mask, lowest_in_group, run_starts, to_numpy
from workbench.core.coded import Coded
from workbench.core.roles import STOP_ROLES, Role
from workbench.export.addressees import stopped_halves
from workbench.export.job import FinishedJob
from workbench.export.merging.plan import Unit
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

    def may_give(self, unit: Unit, *, by_hand: bool = False) -> Mask:
        barred = np.zeros(len(self.rows), bool)
        for _, members in self.bars(unit, by_hand=by_hand):
            barred |= members
        return ~barred

    def bars(self, unit: Unit, *, by_hand: bool = False) -> Iterator[tuple[Bar, Mask]]:
        """The drops that may not give the unit's values, for each reason that applies to it."""
        roles, rules = {self.job.columns[place].role for place in unit.places}, set(unit.rules.values())
        drops, of_all_rows = ~self.is_select, not by_hand and bool(rules & _RULES_OF_ALL_ROWS)
        is_personal, channels = bool(roles & _PERSONAL_ROLES), [_CHANNELS[role] for role in roles & _CHANNELS.keys()]
        is_flag = bool(roles & (STOP_ROLES - {Role.NOTES})) and not of_all_rows
        if (is_personal or is_flag) and not self.job.one_person_to_a_group:
            yield Bar.OTHER_PERSON, drops
        if is_personal or not (unit.block or of_all_rows):
            yield Bar.HALF_STOPPED, drops & self._has_stopped_half
        # Such a row is a drop only where that was overruled, or is not acted on.
        if is_personal or channels or unit.block or (unit.fills_blanks and not by_hand):
            yield Bar.MARKED, drops & self._is_noted
        for channel in channels:
            yield Bar.REFUSED, drops & (self._refused_channels & channel.value != 0)

    @cached_property
    def _is_noted(self) -> Mask:
        noted: Mask = self.job.fields.parsed.stops.noted[self.rows]
        return noted

    @cached_property
    def _has_stopped_half(self) -> Mask:
        halved = stopped_halves(self.job)[self.rows] != 0
        return np.asarray(halved | halved[self.head])

    @cached_property
    def _refused_channels(self) -> Ints:
        """The bits of those that each member's flags and notes stop. Its email or phone would travel without them."""
        refused = np.zeros(len(self.rows), np.int32)
        for place, column in enumerate(self.job.columns):
            if column.role in STOP_ROLES:
                flag, said = flag_of(column.heading, column.role), Coded.of(self.cells(place))
                refused |= said.look_up(channels_refused(said.values, flag).clip(0))
        return refused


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
