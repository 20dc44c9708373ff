"""Gives every row its status, reason and score."""

import numpy as np

from workbench.core.arrays import Ints, Mask
from workbench.engine.batch import Batch
from workbench.engine.grouping.selects import choose_selects
from workbench.engine.hits import Hits
from workbench.engine.result import NO_ROW, NO_SCORE, LevelResult, Marks, People, Reason, Status


def mailable_rows(batch: Batch, hits: Hits) -> Mask:
    rows = ~batch.rows_of("suppress")
    rows[hits.row[hits.stops_row]] = False
    return rows


def mark_rows(batch: Batch, first: LevelResult, hits: Hits, rank: Ints, people: People) -> Marks:
    suppressors = batch.rows_of("suppress")
    status = np.where(suppressors, Status.SUPPRESSOR, Status.UNIQUE).astype(np.int8)
    reason = np.zeros(len(batch), np.int8)
    score, cause = np.full(len(batch), NO_SCORE, np.int16), np.full(len(batch), NO_ROW, np.int32)

    matches = first.matches
    for rows in matches.a, matches.b:
        np.maximum.at(score, rows, matches.score)
        reason[rows] = Reason.FUZZY_MATCH
    for rows in matches.a[matches.exact], matches.b[matches.exact]:
        score[rows], reason[rows] = first.plan.model.exact_score, Reason.EXACT_MATCH

    stopping = hits.stops_row
    rows, by = hits.row[stopping], hits.suppressor[stopping]
    status[rows] = np.where(suppressors[by], Status.SUPPRESSED, Status.EXCLUDED)
    reason[rows] = np.select(
        [suppressors[by], rows == by], [Reason.SUPPRESSION, Reason.EXCLUSION_PHRASE], Reason.COPY_OF_EXCLUDED
    )
    score[rows], cause[rows] = np.where(rows == by, NO_SCORE, hits.score[stopping]), np.where(rows == by, NO_ROW, by)
    return choose_selects(Marks(first.group, status, reason, score, cause), rank, batch.rows_of("seed"), people)
