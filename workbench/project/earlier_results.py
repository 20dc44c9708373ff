"""Makes the results of an earlier version safe to mail. That version may have ignored a Deceased column, say."""

from dataclasses import replace

import numpy as np

from workbench.core.arrays import Ints
from workbench.core.columnar import end_to_end, taken
from workbench.core.progress import Progress
from workbench.core.store.store import Store
from workbench.engine import NO_GROUP, NO_ROW, Notice, Reason, run
from workbench.files.loading import reload_list
from workbench.project.review.editions.carrying import next_review
from workbench.project.review.editions.lineage import trace
from workbench.project.review.ledger import Ledger, Rulings
from workbench.project.review.state import Review
from workbench.project.sources.batches import batch_of


def with_todays_stops(review: Review, store: Store, progress: Progress) -> Review:
    """The review to export. In an earlier version's, whoever a run of the same rows would now stop is stopped."""
    if not review.from_earlier_version:
        return review
    today, new_row = _run_today(review, store, progress)
    present = np.flatnonzero(new_row != NO_ROW)
    old_row = np.full(len(today.ledger) + 1, NO_ROW, np.int32)  # the extra entry is what NO_ROW indexes
    old_row[new_row[present]] = present

    stopped = present[today.ledger.barred[new_row[present]] & ~review.ledger.barred[present]]
    entries = today.ledger.take(new_row[stopped])
    ledger = _with_bars(review, stopped, replace(entries, cause=old_row[entries.cause]))
    halves = taken(today.hits, today.hits.applied & (today.hits.half != 0)).renumbered(old_row)
    result, detail = review.result, np.zeros(len(ledger), np.int8)
    detail[present] = today.result.stops.detail[new_row[present]]
    text = f"These results come from an earlier version. Rows that this one stops, and are left out: {len(stopped):,}."
    result = replace(
        result,
        further_hits=end_to_end([result.further_hits, halves]),
        stops=replace(result.stops, detail=detail),
        notices=(Notice(text, stopped), *result.notices) if len(stopped) else result.notices,
    )
    rulings = end_to_end([review.rulings, Rulings.of(halves.row, halves.suppressor, same=True)])
    return replace(review, result=result, ledger=ledger, rulings=rulings)


def _run_today(review: Review, store: Store, progress: Progress) -> tuple[Review, Ints]:
    """The review after a run of the stored lists with their roles guessed afresh, and each row's place in it."""
    settings = review.result.settings
    lists = [reload_list(one, one.mailing.source, progress, settings.normalise) for one in review.cells.lists]
    lineage = trace(review, lists, progress)
    result = run(batch_of(lineage.cells.edited_lists(), store), settings, progress)
    return next_review(review, lineage, result, progress), lineage.successor


def _with_bars(review: Review, stopped: Ints, bars: Ledger) -> Ledger:
    """What is left of a stopped row's group gets a select."""
    rows = review.members(stopped)
    entries, places = review.ledger.take(rows), np.searchsorted(rows, stopped)
    reason = entries.reason.copy()
    entries.status[places], entries.cause[places] = bars.status, bars.cause
    entries.settle(rows)
    entries.reason[:] = np.where(entries.group == NO_GROUP, Reason.NONE, reason)
    entries.reason[places] = bars.reason
    return review.ledger.with_entries(rows, entries, shared=review.ledger)
