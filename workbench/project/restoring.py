"""Turns what a project file holds into a review, running the stored lists again if the result is not there."""

from dataclasses import dataclass, replace

import numpy as np
from msgspec import structs

from workbench.core.errors import InputError
from workbench.core.progress import Progress
from workbench.core.store.store import Store
from workbench.engine import Batch, Notice, Result, run
from workbench.parsing.mailing_list import MailingList
from workbench.project.review.cells import Cells
from workbench.project.review.editions.carrying import next_review
from workbench.project.review.editions.lineage import trace
from workbench.project.review.history import History
from workbench.project.review.state import Review
from workbench.project.sources.batches import batch_of
from workbench.project.storage.project_file import Contents
from workbench.project.storage.schema import SavedRun
from workbench.settings.schema import Settings

_MATCHED_AFRESH = (
    "This project's results were worked out again when it was opened, and some differ from those that it was saved "
    "with. Your decisions, edits and group ids have been carried over, as after a run."
)


@dataclass(frozen=True)
class Restored:
    history: History
    batch: Batch  # the rows as the history's run saw them
    ran_again: bool
    hindrance: InputError | None = None  # why it could not be run again with its own settings


def restore(contents: Contents, saved: SavedRun, store: Store, progress: Progress) -> Restored:
    """If the run comes out as it did, the undo history is kept too."""
    batch, settings = batch_of(saved.cells.edited_lists(), store), saved.settings
    notices, hindrance = [_MATCHED_AFRESH], None
    if contents.result and _is_as_saved(contents.result, saved):
        return Restored(_history(contents, saved, contents.result), batch, ran_again=False)
    try:
        result = run(batch, settings, progress)
    except InputError as problem:
        # A lookup rule's file may have gone, and that must not lock the decisions away.
        notices.append(f"The default settings were used for that. {problem}")
        hindrance = InputError(f"{problem} The project's file is left as it was until you run it or use Save As.")
        settings = Settings(levels=settings.levels)
        saved = replace(saved, cells=_without_own_rules(saved.cells))
        batch = batch_of(saved.cells.edited_lists(), store)
        result = run(batch, settings, progress)
    history = _history(contents, saved, result)
    if not hindrance and _is_as_saved(result, saved):
        return Restored(history, batch, ran_again=True)
    earlier = history.review
    if earlier.cells is not saved.cells:
        batch = batch_of(earlier.cells.edited_lists(), store)
        result = run(batch, settings, progress)
    review = next_review(earlier, trace(earlier, earlier.cells.lists, progress), result, progress)
    result = replace(review.result, notices=(*map(Notice, notices), *review.result.notices))
    return Restored(History(replace(review, result=result)), batch, ran_again=True, hindrance=hindrance)


def _history(contents: Contents, saved: SavedRun, result: Result) -> History:
    start = Review(result, saved.cells, saved.ledger, saved.rulings, saved.last_group, saved.turnover)
    return History(start, contents.steps, contents.done)


def _without_own_rules(cells: Cells) -> Cells:
    def plain(mailing: MailingList) -> MailingList:
        return replace(mailing, source=structs.replace(mailing.source, normalise=None))

    return replace(cells, lists=tuple(replace(one, mailing=plain(one.mailing)) for one in cells.lists))


def _is_as_saved(result: Result, saved: SavedRun) -> bool:
    ledger, marks, count = saved.ledger, result.marks, len(result.rank)
    found = ledger.found_group, ledger.found_status, ledger.found_reason, ledger.rank
    now = marks.group, marks.status, marks.reason, result.rank
    return all(np.array_equal(then[:count], column) for then, column in zip(found, now, strict=True))
