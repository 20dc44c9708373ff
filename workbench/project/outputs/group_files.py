"""The files about groups of duplicates, and about oversized key groups."""

import numpy as np
import pyarrow as pa

from workbench.core.arrays import Ints
from workbench.engine.result import NO_GROUP, NO_SCORE, Status
from workbench.project.outputs.outcome import Outcome, Sheet
from workbench.project.outputs.row_files import verdicts


def groups(outcome: Outcome) -> Sheet:
    """Group by group, the select first, then in ref order."""
    marks = outcome.marks
    rows = np.flatnonzero(outcome.written & (marks.group != NO_GROUP))
    rows = rows[np.lexsort((outcome.batch.ref_order[rows], marks.status[rows] != Status.SELECT, marks.group[rows]))]
    group = marks.group[rows]
    sheet = [] if outcome.output.refs_only else outcome.own_columns(rows)
    sheet += verdicts(outcome, rows) + group_scores(outcome, group)
    if outcome.output.duplicates_count:
        sheet.append(("dedupe_duplicates", pa.array(np.bincount(group)[group] - 1)))
    return sheet


def group_scores(outcome: Outcome, group: Ints) -> Sheet:
    """The lowest and, if wanted, the highest pair score of each of these groups."""
    first = outcome.result.levels[0]
    matches = outcome.matches(first)
    if not outcome.output.exact_match_scores:
        matches = matches.take(~matches.exact)
    of_pair = outcome.marks.group[matches.a]
    highest = np.full(int(outcome.marks.group.max(initial=0)) + 1, NO_SCORE, np.int16)
    np.maximum.at(highest, of_pair, matches.score)
    lowest = highest.copy()
    np.minimum.at(lowest, of_pair, matches.score)
    wanted = {"dedupe_base_score": lowest} | (
        {"dedupe_highest_score": highest} if outcome.output.highest_scores else {}
    )
    return [(heading, pa.array(score[group], mask=score[group] == NO_SCORE)) for heading, score in wanted.items()]


def large_groups(outcome: Outcome) -> Sheet:
    found = [group for _, group in outcome.large_groups]
    return [
        ("key", pa.array([group.key for group in found], pa.string())),
        ("value", pa.array([group.value for group in found], pa.string())),
        ("rows", pa.array([len(group.rows) for group in found], pa.int64())),
        ("pairs", pa.array([group.pairs for group in found], pa.int64())),
        ("action", pa.array([group.action for group in found], pa.string())),
        ("level", pa.array([level.value for level, _ in outcome.large_groups], pa.string())),
    ]
