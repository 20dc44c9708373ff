"""The files with one line for each row of a list: marked, dropped and uncompared."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from workbench.core.arrays import Ints
from workbench.engine.result import NO_ROW, Reason, Status
from workbench.project.outputs.outcome import Outcome, Sheet, group_numbers, words

REASONS = {
    Reason.NONE: "",
    Reason.EXACT_MATCH: "exact match",
    Reason.FUZZY_MATCH: "fuzzy match",
    Reason.SUPPRESSION: "on a suppression list",
    Reason.EXCLUSION_PHRASE: "marked not to be mailed",
    Reason.COPY_OF_EXCLUDED: "copy of an excluded row",
    Reason.REVIEWER: "reviewer's decision",
}


def marked(outcome: Outcome) -> Sheet:
    rows = np.flatnonzero(outcome.written)
    return outcome.own_columns(rows) + verdicts(outcome, rows)


def dropped(outcome: Outcome) -> Sheet:
    rows = np.flatnonzero(outcome.written & ~outcome.mailed)
    cause = outcome.marks.cause[rows]
    survives = (outcome.marks.status[rows] == Status.DROP) & (cause != NO_ROW)
    select = np.where(survives, cause, rows)
    return [
        *outcome.own_columns(rows),
        *verdicts(outcome, rows),
        ("dedupe_surviving_source", pc.if_else(survives, outcome.sources(select), "")),
        ("dedupe_surviving_ref", pc.if_else(survives, outcome.refs(select), "")),
    ]


def uncompared(outcome: Outcome) -> Sheet:
    rows = np.sort(outcome.uncompared(outcome.result.levels[0]))
    return outcome.own_columns(rows) + outcome.identity(rows)


def verdicts(outcome: Outcome, rows: Ints) -> Sheet:
    """The columns that `marked` adds."""
    marks, (first, *further) = outcome.marks, outcome.result.levels
    score = marks.score[rows]
    return [
        *outcome.identity(rows),
        ("dedupe_group", group_numbers(marks.group[rows])),
        ("dedupe_status", words([status.name.lower() for status in Status], marks.status[rows])),
        ("dedupe_score", outcome.scores(score, score == first.plan.model.exact_score)),
        ("dedupe_reason", _reasons(outcome, rows)),
        *((f"dedupe_group_{level.plan.level}", group_numbers(level.group[rows])) for level in further),
    ]


def _reasons(outcome: Outcome, rows: Ints) -> pa.Array:
    """Each row's reason. A suppression names its list."""
    reason, cause = outcome.marks.reason[rows].astype(np.int32), outcome.marks.cause[rows]
    named = (reason == Reason.SUPPRESSION) & (cause != NO_ROW) & ~outcome.written[cause]
    reason[named] = len(Reason) + outcome.batch.list_of[cause[named]]
    lists = [f"on suppression list {one.name}" for one in outcome.batch.lists]
    return words([*(REASONS[reason] for reason in Reason), *lists], reason)
