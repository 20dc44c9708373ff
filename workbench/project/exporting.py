"""Exports a review: its decisions, edits and added rows laid over the run's result."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
import pyarrow as pa
from msgspec import structs

from workbench.core.arrays import Ints
from workbench.core.columnar import taken
from workbench.core.progress import Progress
from workbench.core.store.store import Store
from workbench.engine import NO_ROW, Batch, DoubtfulPairs, LevelResult, Marks, Pairs, Result
from workbench.export import export
from workbench.export.job import FinishedJob
from workbench.export.merging.picked import barred_picks
from workbench.project.review.doubts import open_doubts
from workbench.project.review.outstanding import notices_of, outstanding
from workbench.project.review.picks import picks_in_force
from workbench.project.review.spot_check import estimates
from workbench.project.review.state import Pick, Review
from workbench.project.sources.batches import batch_of
from workbench.settings.schema import Settings

AnyPairs = TypeVar("AnyPairs", Pairs, DoubtfulPairs)


def finished_job(review: Review, batch: Batch | None, store: Store, settings: Settings) -> FinishedJob:
    """`batch` is the run's own, if no cell has changed since."""
    lists = review.cells.edited_lists()
    first, *further = review.result.levels
    levels = (replace(first, doubts=open_doubts(review)), *further)
    result, marks = replace(review.result, hits=review.hits, levels=levels), review.marks
    picks, new_rows, edited = _picked_cells(review, review.standing_picks), review.new_addressees, review.unjudged
    if len(review.cells) > review.rows_run:
        order = review.cells.in_list_order()
        result, marks = _renumbered(result, marks, review.ledger.rank, order)
        place = _places(order, len(review.cells))
        picks, edited = [(int(place[row]), name) for row, name in picks], edited[order]
        new_rows = None if new_rows is None else new_rows[order]
    job = FinishedJob(lists, batch_of(lists, store) if batch is None else batch, result, marks, settings)
    return replace(job, picks=picks, new_rows=new_rows, edited_rows=np.flatnonzero(edited))


def job_of_group(review: Review, rows: Ints, settings: Settings, read_table: Callable[[str], pa.Table]) -> FinishedJob:
    """A job of just these rows, in list order, which is fit for merging alone: its pairs and counts are not theirs."""
    ledger, hits, result, lists = review.ledger.take(rows), review.hits, review.result, review.cells.lists_of(rows)
    place = {row: position for position, row in enumerate(rows.tolist())}

    def renumbered(old: Ints) -> Ints:
        return np.array([place.get(row, NO_ROW) for row in old.tolist()], np.int32)

    marks = replace(ledger.marks, cause=renumbered(ledger.marks.cause))
    hits = taken(hits, np.isin(hits.row, rows))
    result = replace(
        result,
        settings=structs.replace(result.settings, nationality=result.nationality),  # so few rows could not show it
        marks=marks,
        rank=ledger.rank,
        hits=replace(hits, row=renumbered(hits.row), suppressor=renumbered(hits.suppressor)),
        stops=replace(result.stops, detail=result.stops.detail.take(rows, mode="clip") * (rows < review.rows_run)),
    )
    picks = _picked_cells(review, [pick for pick in review.standing_picks if pick.row in place])
    job = FinishedJob(lists, Batch([one.mailing for one in lists], read_table), result, marks, settings)
    return replace(
        job, picks=[(place[row], name) for row, name in picks], edited_rows=np.flatnonzero(review.unjudged[rows])
    )


def export_review(
    review: Review,
    batch: Batch | None,
    store: Store,
    settings: Settings,
    folder: Path,
    progress: Progress,
    *,
    own_layout: bool,
) -> dict[str, Any]:
    job = finished_job(review, batch, store, settings)
    barred = barred_picks(replace(job, progress=progress.unheard()))
    decisions = outstanding(review, review.cells.in_list_order()[barred].tolist() if barred else ())
    return export(
        replace(job, result=replace(job.result, notices=notices_of(review, decisions))),
        folder,
        progress,
        own_layout=own_layout,
        protect=files_named_in(settings),
        spot_check=estimates(review) if review.checks else None,
        decisions=decisions.summary(),
    )


def files_named_in(settings: Settings) -> list[str]:
    """The lists and lookup tables, including any that no run has read yet."""
    rules = [rule for one in settings.sources for rule in settings.normalise.for_list(one.normalise).rules]
    return [*(source.path for source in settings.sources), *(rule.file for rule in rules if rule.file)]


def _picked_cells(review: Review, picks: Iterable[Pick]) -> list[tuple[int, str]]:
    return [(pick.row, pick.column) for pick in picks_in_force(review, picks)]


def _places(order: Ints, count: int) -> Ints:
    """Where each of `count` rows is in `order`, or NO_ROW."""
    place = np.full(count + 1, NO_ROW, np.int32)  # the extra entry is what NO_ROW indexes
    place[order] = np.arange(len(order))
    return place


def _renumbered(result: Result, marks: Marks, rank: Ints, order: Ints) -> tuple[Result, Marks]:
    """The same result for a batch in which added rows follow their own lists, and absent rows are left out."""
    place = _places(order, len(rank))

    def pairs(old: AnyPairs) -> AnyPairs:
        return replace(old, a=place[old.a], b=place[old.b])

    def per_row(old: Ints) -> Ints:
        """A row that the run did not see has 0, which is no group and no detail."""
        return np.pad(old, (0, len(rank) - len(old)))[order]

    def level(old: LevelResult) -> LevelResult:
        large = tuple(replace(one, rows=place[one.rows]) for one in old.keys.large_groups)
        keys = replace(old.keys, large_groups=large, uncompared=place[old.keys.uncompared])
        return LevelResult(
            old.plan, per_row(old.group), pairs(old.matches), pairs(old.near_misses), keys, pairs(old.doubts)
        )

    marks = Marks(
        marks.group[order], marks.status[order], marks.reason[order], marks.score[order], place[marks.cause[order]]
    )
    hits, further = result.hits.renumbered(place), result.further_hits.renumbered(place)
    levels = tuple(map(level, result.levels))
    result = replace(result, stops=replace(result.stops, detail=per_row(result.stops.detail)))
    return replace(result, marks=marks, levels=levels, rank=rank[order], hits=hits, further_hits=further), marks
