"""Applies the values that the operator picked by hand."""

import numpy as np

from workbench.core.arrays import Ints, Mask, flags_at, run_starts
from workbench.export.job import FinishedJob
from workbench.export.merging.donors import Donors
from workbench.export.merging.plan import Unit, plan_merge


def picked_members(donors: Donors, unit: Unit) -> Ints:
    """The members, rising, whose values of the unit were picked. In each record the last pick counts."""
    members = _members_named(donors, unit)[::-1]
    if not len(members):
        return members
    members = members[_may_give(donors, unit, members)]
    members = members[np.argsort(donors.record[members], kind="stable")]
    return members[run_starts(donors.record[members])]


def barred_picks(job: FinishedJob) -> list[int]:
    """The row of each pick that may not give its value, as when it has since opted out of email."""
    rows: list[int] = []
    for unit in plan_merge(job.columns, job.settings) if job.picks else ():
        donors = job.once(Donors)
        if len(members := _members_named(donors, unit)):
            rows += donors.rows[members[~_may_give(donors, unit, members)]].tolist()
    return rows


def _may_give(donors: Donors, unit: Unit, members: Ints) -> Mask:
    return np.asarray(donors.may_give(unit, flags_at(members, len(donors.rows)))[members])


def _members_named(donors: Donors, unit: Unit) -> Ints:
    """In the order of the picks. A row with no group is no member, and has its own values anyway."""
    job = donors.job
    names = {named for place in unit.places for named in job.columns[place].names.items()}
    rows = np.array([row for row, name in job.picks if (int(job.batch.list_of[row]), name) in names], np.int64)
    if not len(rows):
        return rows
    member = np.full(len(job.batch), -1)
    member[donors.rows] = np.arange(len(donors.rows))
    found: Ints = member[rows]
    return found[found >= 0]
