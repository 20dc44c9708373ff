"""Turns what a project file holds into a review, running the stored lists again if the result is not there."""

from dataclasses import dataclass, replace

import numpy as np
from msgspec import structs

from workbench.core.columnar import end_to_end, taken
from workbench.core.errors import InputError
from workbench.core.progress import Progress
from workbench.core.store.store import Store
from workbench.engine import (
    NO_ROW,
    Batch,
    Hits,
    Marks,
    Notice,
    People,
    Result,
    Status,
    choose_selects,
    in_one_group,
    run,
)
from workbench.parsing.mailing_list import MailingList
from workbench.project.review.cells import Cells
from workbench.project.review.history import History
from workbench.project.review.state import Review
from workbench.project.sources.batches import batch_of
from workbench.project.storage.project_file import Contents
from workbench.project.storage.schema import SavedRun
from workbench.settings.schema import Settings

_PAIRS_AFRESH = (
    "This project's pairs and weights were worked out again when it was opened, and may not be those that it was saved "
    "with. Its groups and your decisions are as you left them."
)


@dataclass(frozen=True)
class Restored:
    history: History
    batch: Batch  # the rows as the history's run saw them
    ran_again: bool
    hindrance: InputError | None = None  # why it could not be run again with its own settings


def restore(contents: Contents, saved: SavedRun, store: Store, progress: Progress) -> Restored:
    """The marks and every step are as they were saved, whatever this version's matcher would find."""
    batch, is_earlier = batch_of(saved.cells.edited_lists(), store), not contents.by_this_matcher
    if contents.result and _is_as_saved(contents.result, saved):
        return Restored(_history(contents, saved, contents.result, is_earlier), batch, ran_again=False)
    notices, hindrance = [_PAIRS_AFRESH], None
    try:
        result = run(batch, saved.settings, progress)
    except InputError as problem:
        # A lookup rule's file may have gone, and that must not lock the decisions away.
        notices.append(f"The default settings were used for that. {problem}")
        hindrance = InputError(f"{problem} The project's file is left as it was until you run it or use Save As.")
        saved = replace(saved, cells=_without_own_rules(saved.cells))
        batch = batch_of(saved.cells.edited_lists(), store)
        result = run(batch, Settings(levels=saved.settings.levels), progress)
    if hindrance or not _is_as_saved(result, saved):
        is_earlier |= not hindrance
        result = replace(_with_saved_marks(result, saved), notices=(*map(Notice, notices), *result.notices))
    return Restored(_history(contents, saved, result, is_earlier), batch, ran_again=True, hindrance=hindrance)


def _history(contents: Contents, saved: SavedRun, result: Result, is_earlier: bool) -> History:
    start = Review(result, saved.cells, saved.ledger, saved.rulings, saved.last_group, saved.turnover)
    return History(replace(start, from_earlier_version=is_earlier, picks=saved.picks), contents.steps, contents.done)


def _with_saved_marks(result: Result, saved: SavedRun) -> Result:
    """A new run's pairs and hits, fitted to what the saved run found."""
    was = saved.ledger.take(slice(len(result.rank)))
    group, barred = was.found_group, np.isin(was.found_status, (Status.SUPPRESSED, Status.EXCLUDED))
    cause = np.where(barred, np.where(was.barred, was.cause, result.marks.cause), np.int32(NO_ROW))
    found = Marks(group, was.found_status, was.found_reason, was.score, cause)
    marks = choose_selects(found, was.rank, was.seed, People(was.person, was.keep))
    first, *further = result.levels
    pairs = end_to_end([first.matches, first.near_misses])
    inside = in_one_group(group, pairs.a, pairs.b)
    first = replace(first, group=group, matches=pairs.take(inside), near_misses=pairs.take(~inside & ~pairs.exact))

    def fitting(hits: Hits) -> Hits:
        return taken(hits, ~hits.stops_row | barred[hits.row])

    result = replace(result, hits=fitting(result.hits), further_hits=fitting(result.further_hits))
    return replace(result, marks=marks, levels=(first, *further), rank=was.rank)


def _without_own_rules(cells: Cells) -> Cells:
    def plain(mailing: MailingList) -> MailingList:
        return replace(mailing, source=structs.replace(mailing.source, normalise=None))

    return replace(cells, lists=tuple(replace(one, mailing=plain(one.mailing)) for one in cells.lists))


def _is_as_saved(result: Result, saved: SavedRun) -> bool:
    ledger, marks, count = saved.ledger, result.marks, len(result.rank)
    found = ledger.found_group, ledger.found_status, ledger.found_reason, ledger.rank
    now = marks.group, marks.status, marks.reason, result.rank
    return all(np.array_equal(then[:count], column) for then, column in zip(found, now, strict=True))
