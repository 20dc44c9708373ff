"""What is known about each row, and about each pair of rows that the operator has ruled on."""

from dataclasses import dataclass, fields
from enum import IntEnum

import numpy as np

from workbench.core.arrays import Ints, Mask, first_of_each, lowest_in_group, number_rows
from workbench.core.columnar import columns_of, end_to_end, taken
from workbench.core.pairwise import pair_keys
from workbench.engine import NO_GROUP, NO_ROW, NO_SCORE, Marks, People, Reason, Status, choose_selects

NO_ROWS = np.zeros(0, np.int32)


class Verdict(IntEnum):
    """What the operator asked for one row. The order is that in which rows are preferred as the select."""

    SELECT = -1
    NONE = 0
    KEEP = 1  # mailed beside its group's select
    DROP = 2  # not mailed, even with no other copy left


class Change(IntEnum):
    """What has become of a row's group since the baseline (see `Turnover`)."""

    NONE = 0
    NEW = 1
    GONE = 2
    MERGED = 3
    SPLIT = 4
    ALTERED = 5  # it gained or lost rows, and that is all


class Arrival(IntEnum):
    """How a row itself compares with the baseline."""

    AS_BEFORE = 0
    NEW = 1
    CHANGED = 2
    STOPPED = 3  # it is now suppressed or excluded, whether or not it has changed
    RELEASED = 4  # it no longer is


class Query(IntEnum):
    """Why the operator is asked again about a row. Of several reasons, the highest is kept."""

    NONE = 0
    UNRECORDED = 1  # it was asked by a version that kept no reason
    NEW_COPY = 2  # it is new, and has joined rows that were decided on
    NOW_MATCHES = 3  # the run would join it to rows that were decided on apart from it
    CHANGED = 4  # it has changed, and its decisions hold meanwhile
    TWIN = 5  # it cannot be told from another row, so the two may have changed places
    NOW_BARRED = 6  # it was mailed by decision, and is now suppressed or excluded
    LAPSED = 7  # a decision or an edit no longer applies to it


@dataclass(frozen=True)
class Ledger:
    """One entry for each row."""

    # The marks as they stand.
    group: Ints
    status: Ints
    reason: Ints
    cause: Ints
    leads: Mask  # true for one row of each group, so that groups are quick to count
    # The decisions, which are carried from run to run.
    verdict: Ints
    decided_group: Ints  # shared by rows that the operator has put or left together; else NO_GROUP
    left_off: Mask  # dropped by hand from a group that is still mailed, so not to be named on its envelope
    reviewed: Mask  # the operator has seen its whole group
    in_bulk: Mask  # decided along with many others, so not looked at
    asked: Ints  # for a decision that must be made again, the other row in it (or this one); else NO_ROW
    query: Ints  # why it is asked. An absent row is not asked, but keeps this for its return
    in_place_of: Ints  # while it is asked: the absent row whose decisions it did not inherit; else NO_ROW
    edited_since_run: Mask  # in one of its details, or with a flag or note that stops it
    former_group: Ints  # the last group that it was in before this run
    # What the run found.
    found_group: Ints
    found_status: Ints
    found_reason: Ints
    score: Ints
    rank: Ints
    seed: Mask
    person: Ints  # these two are its `People`
    keep: Ints
    # Against the baseline.
    change: Ints
    arrival: Ints
    earlier_group: Ints

    @staticmethod
    def undecided(marks: Marks, rank: Ints, seed: Mask, people: People | None = None) -> "Ledger":
        count = len(rank)
        return Ledger(
            group=marks.group.astype(np.int32),
            status=marks.status.astype(np.int8),
            reason=marks.reason.astype(np.int8),
            cause=marks.cause.astype(np.int32),
            leads=_first_in_group(marks.group),
            verdict=np.zeros(count, np.int8),
            decided_group=np.zeros(count, np.int32),
            left_off=np.zeros(count, bool),
            reviewed=np.zeros(count, bool),
            in_bulk=np.zeros(count, bool),
            asked=np.full(count, NO_ROW, np.int32),
            query=np.zeros(count, np.int8),
            in_place_of=np.full(count, NO_ROW, np.int32),
            edited_since_run=np.zeros(count, bool),
            former_group=np.zeros(count, np.int32),
            found_group=marks.group,
            found_status=marks.status,
            found_reason=marks.reason,
            score=marks.score,
            rank=rank,
            seed=seed,
            person=people.person if people else np.zeros(count, np.int32),
            keep=people.keep if people else np.zeros(count, np.int16),
            change=np.zeros(count, np.int8),
            arrival=np.zeros(count, np.int8),
            earlier_group=np.zeros(count, np.int32),
        )

    @staticmethod
    def alone(rows: Ints, status: Status, seed: bool = False) -> "Ledger":
        """Entries for rows that the run did not see. They rank last."""
        marks = Marks(
            group=np.full(len(rows), NO_GROUP, np.int32),
            status=np.full(len(rows), status, np.int8),
            reason=np.full(len(rows), Reason.NONE, np.int8),
            score=np.full(len(rows), NO_SCORE, np.int16),
            cause=np.full(len(rows), NO_ROW, np.int32),
        )
        return Ledger.undecided(marks, rows.astype(np.int32), np.full(len(rows), seed))

    def __len__(self) -> int:
        return len(self.group)

    def take(self, rows: Ints | slice) -> "Ledger":
        return taken(self, rows)

    def followed_by(self, more: "Ledger") -> "Ledger":
        return end_to_end([self, more])

    def with_entries(self, rows: Ints, entries: "Ledger", shared: "Ledger | None") -> "Ledger":
        """Only the columns that change are written. Those that `shared` holds too are copied first."""
        columns = columns_of(self)
        for index, (one, values) in enumerate(zip(fields(self), columns_of(entries), strict=True)):
            if columns[index][rows].tobytes() != values.tobytes():
                if columns[index] is getattr(shared, one.name, None):
                    columns[index] = columns[index].copy()
                columns[index][rows] = values
        return Ledger(*columns)

    @property
    def marks(self) -> Marks:
        """A row that is left off has no select: no one is mailed in its place."""
        score = np.where(self.status == Status.UNIQUE, np.int16(NO_SCORE), self.score)
        cause = np.where(self.left_off & (self.status == Status.DROP), np.int32(NO_ROW), self.cause)
        return Marks(self.group, self.status, self.reason, score, cause)

    @property
    def mailed(self) -> Mask:
        return self.status <= int(Status.SELECT)

    @property
    def barred(self) -> Mask:
        """Suppressed or excluded."""
        barred: Mask = (self.status == int(Status.SUPPRESSED)) | (self.status == int(Status.EXCLUDED))
        return barred

    def settle(self, rows: Ints) -> None:
        """Work out, in place, the marks of these entries from their groups and verdicts. They are whole groups."""
        free = self.status <= int(Status.DROP)
        self.group[~free] = NO_GROUP
        _, team, sizes = np.unique(self.group, return_inverse=True, return_counts=True)
        self.group[sizes[team] == 1] = NO_GROUP
        self.leads[:] = _first_in_group(self.group)
        marks = Marks(self.group, self.status, self.reason, self.score, self.cause)
        preference = ((self.verdict.astype(np.int64) * 2 + self.left_off) << 32) + self.rank
        passed_over = self.verdict == Verdict.DROP
        if self.keep.any():  # dropping a person's best row by hand gives their place to the next person
            best = lowest_in_group(number_rows([self.group, self.person]), self.rank)
            passed_over |= self.left_off & (best == np.arange(len(best)))
        always = self.seed | (self.verdict == Verdict.KEEP)
        marks = choose_selects(marks, preference, always, People(self.person, self.keep), passed_over)
        refused = free & (self.verdict == Verdict.DROP) & ~self.seed
        select = np.where(free, marks.cause, NO_ROW)
        has_select = (select != NO_ROW) & ~refused[select]
        self.status[:] = np.where(refused, Status.DROP, marks.status)
        self.cause[free] = np.where(has_select, rows[select], NO_ROW)[free]
        found_copy = has_select & (self.found_group != NO_GROUP) & (self.found_group == self.found_group[select])
        as_found = (self.status == self.found_status) & ((self.status != Status.DROP) | found_copy)
        self.reason[:] = np.where(as_found, self.found_reason, Reason.REVIEWER)


@dataclass(frozen=True)
class Rulings:
    """Pairs of rows that the operator said are, or are not, the same. A later ruling on a pair replaces an earlier.

    Rows of one group need none: their decided group says it. For a suppression or exclusion, `b` is its cause.
    """

    a: Ints
    b: Ints
    same: Mask
    in_bulk: Mask

    @staticmethod
    def of(a: Ints = NO_ROWS, b: Ints = NO_ROWS, same: bool = False, in_bulk: bool = False) -> "Rulings":
        return Rulings(a.astype(np.int32), b.astype(np.int32), np.full(len(a), same), np.full(len(a), in_bulk))

    def __len__(self) -> int:
        return len(self.a)

    def take(self, chosen: Ints | Mask | slice) -> "Rulings":
        return taken(self, chosen)

    def latest(self) -> "Rulings":
        """The last ruling on each pair, in the order of `pair_keys`."""
        _, from_end = np.unique(pair_keys(self.a, self.b)[::-1], return_index=True)
        return self.take(len(self) - 1 - from_end)

    def on(self, a: Ints, b: Ints) -> tuple[Mask, Mask]:
        """Which of these pairs were ruled the same, and which different."""
        same, different = np.zeros(len(a), bool), np.zeros(len(a), bool)
        near = self.take(np.isin(self.a, a, kind="table") | np.isin(self.b, a, kind="table")).latest()
        if len(near):
            keys, asked = pair_keys(near.a, near.b), pair_keys(a, b)
            place = np.minimum(np.searchsorted(keys, asked), len(keys) - 1)
            found = keys[place] == asked
            same, different = found & near.same[place], found & ~near.same[place]
        return same, different


def _first_in_group(group: Ints) -> Mask:
    first: Mask = (group != NO_GROUP) & (first_of_each(group)[group] == np.arange(len(group)))
    return first
