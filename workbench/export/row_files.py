"""The files with one line for each row of a list: marked, dropped and uncompared."""

import numpy as np
import pyarrow as pa

from workbench.core.arrays import Ints
from workbench.engine import NO_ROW, Detail, Reason, Status
from workbench.export.doubts import KINDS
from workbench.export.job import Columns, FinishedJob, dropped_by_hand, group_numbers, words
from workbench.files.excerpts import Excerpt

REASONS = {
    Reason.NONE: "",
    Reason.EXACT_MATCH: "exact match",
    Reason.FUZZY_MATCH: "fuzzy match",
    Reason.SUPPRESSION: "on a suppression list",
    Reason.EXCLUSION_PHRASE: "marked not to be mailed",
    Reason.COPY_OF_EXCLUDED: "copy of an excluded row",
    Reason.REVIEWER: "reviewer's decision",
}
BY_HAND = "dropped by hand"
DETAILS = {detail: detail.name.lower().replace("_", " ") if detail else "" for detail in Detail}


def marked(job: FinishedJob) -> Excerpt:
    rows = np.flatnonzero(job.written)
    return job.excerpt(rows, verdicts(job, rows))


def dropped(job: FinishedJob) -> Excerpt:
    rows = np.flatnonzero(job.written & ~job.mailed)
    selects = np.where(job.marks.status[rows] == Status.DROP, job.marks.cause[rows], NO_ROW)
    return job.excerpt(rows, verdicts(job, rows) + job.survivors(selects, "dedupe_"))


def uncompared(job: FinishedJob) -> Excerpt:
    rows = np.sort(job.uncompared(job.result.levels[0]))
    return job.excerpt(rows, job.identity(rows))


def verdicts(job: FinishedJob, rows: Ints) -> Columns:
    """The columns that `marked` adds."""
    marks, (first, *further) = job.marks, job.result.levels
    score = marks.score.take(rows)
    return [
        *job.identity(rows),
        ("dedupe_group", group_numbers(marks.group.take(rows))),
        ("dedupe_status", words([status.name.lower() for status in Status], marks.status.take(rows))),
        ("dedupe_score", job.scores(score, score == first.plan.model.exact_score)),
        ("dedupe_reason", _reasons(job, rows)),
        ("dedupe_detail", words(list(DETAILS.values()), job.details.take(rows))),
        ("dedupe_doubt", _doubts(job.doubts.take(rows))),
        *((f"dedupe_group_{level.plan.level}", group_numbers(level.group[rows])) for level in further),
    ]


def _doubts(kinds: Ints) -> pa.Array:
    names = {int(kind): kind.word for kind in KINDS}
    return words([names.get(bits, "") for bits in range(max(names) + 1)], kinds)


def _reasons(job: FinishedJob, rows: Ints) -> pa.Array:
    """Each row's reason. A suppression names its list."""
    reason, cause = job.marks.reason.take(rows).astype(np.int32), job.marks.cause.take(rows)
    named = (reason == int(Reason.SUPPRESSION)) & (cause != NO_ROW) & ~job.written.take(cause)
    reason[named] = len(Reason) + 1 + job.batch.list_of[cause[named]]
    reason[dropped_by_hand(job.marks.status[rows], cause)] = len(Reason)
    lists = [f"on suppression list {one.name}" for one in job.batch.lists]
    return words([*(REASONS[reason] for reason in Reason), BY_HAND, *lists], reason)
