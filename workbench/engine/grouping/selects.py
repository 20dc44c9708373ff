"""Chooses the rows of each group that are mailed."""

from dataclasses import replace

import numpy as np

from workbench.core.arrays import Ints, Mask, flags_at, lowest_in_group, number_rows
from workbench.engine.result import NO_GROUP, NO_ROW, Marks, People, Status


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
