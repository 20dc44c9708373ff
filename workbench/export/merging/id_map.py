"""Which row each drop became, for a CRM to merge by."""

import numpy as np

from workbench.engine import NO_ROW, Status
from workbench.export.job import Columns, FinishedJob


def id_map(job: FinishedJob) -> Columns:
    """Every drop, in input order. One that was dropped by hand became no row, so its last two cells are blank."""
    drop, select = job.drops
    survivor = np.full(len(job.batch), NO_ROW)
    survivor[drop] = select
    rows = np.flatnonzero(job.marks.status == Status.DROP)
    return [("source", job.sources(rows)), ("ref", job.refs(rows)), *job.survivors(survivor[rows])]
