"""The files about groups of duplicates, and about oversized key groups."""

import numpy as np
import pyarrow as pa

from workbench.core.arrays import Ints
from workbench.engine import NO_GROUP, NO_SCORE, Status
from workbench.export.job import Columns, FinishedJob
from workbench.export.row_files import verdicts


def groups(job: FinishedJob) -> Columns:
    """Group by group, the select first, then in ref order."""
    marks = job.marks
    rows = np.flatnonzero(job.written & (marks.group != NO_GROUP))
    rows = rows[np.lexsort((job.batch.ref_order[rows], marks.status[rows] != Status.SELECT, marks.group[rows]))]
    group = marks.group[rows]
    columns = [] if job.output.refs_only else job.own_columns(rows)
    columns += verdicts(job, rows) + group_scores(job, group)
    if job.output.duplicates_count:
        columns.append(("dedupe_duplicates", pa.array(np.bincount(group)[group] - 1)))
    return columns


def group_scores(job: FinishedJob, group: Ints) -> Columns:
    """The lowest and, if wanted, the highest pair score of each of these groups."""
    first = job.result.levels[0]
    matches = job.matches(first)
    if not job.output.exact_match_scores:
        matches = matches.take(~matches.exact)
    of_pair = job.marks.group[matches.a]
    highest = np.full(int(job.marks.group.max(initial=0)) + 1, NO_SCORE, np.int16)
    np.maximum.at(highest, of_pair, matches.score)
    lowest = highest.copy()
    np.minimum.at(lowest, of_pair, matches.score)
    wanted = {"dedupe_base_score": lowest} | ({"dedupe_highest_score": highest} if job.output.highest_scores else {})
    return [(heading, pa.array(score[group], mask=score[group] == NO_SCORE)) for heading, score in wanted.items()]


def large_groups(job: FinishedJob) -> Columns:
    found = [group for _, group in job.large_groups]
    return [
        ("key", pa.array([group.key for group in found], pa.string())),
        ("value", pa.array([group.value for group in found], pa.string())),
        ("rows", pa.array([len(group.rows) for group in found], pa.int64())),
        ("pairs", pa.array([group.pairs for group in found], pa.int64())),
        ("action", pa.array([group.action for group in found], pa.string())),
        ("level", pa.array([level.value for level, _ in job.large_groups], pa.string())),
    ]
