"""A project's slow work, as plain functions for a worker thread."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from workbench.core.errors import InputError
from workbench.core.progress import Progress
from workbench.core.store.store import Store
from workbench.core.store.tables import stored
from workbench.engine import Batch, KeyReport, run
from workbench.export.layout import line_up
from workbench.export.mailing.checking import check_mailing
from workbench.export.merging.plan import plan_merge
from workbench.files.loading import LoadedList
from workbench.project.debug_log import log_lists
from workbench.project.memory import check_paging_folder
from workbench.project.review.cells import Cells
from workbench.project.review.editions.carrying import first_review, next_review
from workbench.project.review.editions.lineage import Lineage, first_cells, trace
from workbench.project.review.state import Review
from workbench.project.sources.batches import batch_of, read_table
from workbench.project.sources.list_names import called, list_names
from workbench.project.sources.readings import Reading, read_all
from workbench.settings.schema import Settings


@dataclass(frozen=True)
class Loaded:
    readings: tuple[Reading, ...]
    batch: Batch | None  # None unless every list has been read
    store: Store


def load(known: Loaded, settings: Settings, progress: Progress) -> Loaded:
    return with_readings(known, read_all(known.readings, settings.normalise, known.store, progress))


def with_readings(known: Loaded, readings: Sequence[Reading]) -> Loaded:
    """The batch is kept while its lists are, because it holds the stages of the last run."""
    readings = [
        replace(one, held=called(one.held, name)) if isinstance(one.held, LoadedList) else one
        for one, name in zip(readings, list_names([one.source for one in readings]), strict=True)
    ]
    lists = [one.held for one in readings if isinstance(one.held, LoadedList)]
    if not lists or len(lists) < len(readings):
        return Loaded(tuple(readings), None, known.store)
    if known.batch is not None and _identical(lists, [one.held for one in known.readings]):
        return Loaded(tuple(readings), known.batch, known.store)
    return Loaded(tuple(readings), batch_of(lists, known.store), known.store)


@dataclass(frozen=True)
class ReadyRun:
    """The rows of a run, with any edits made to them, and where each was in the review before."""

    loaded: Loaded
    batch: Batch
    cells: Cells
    earlier: tuple[Review, Lineage] | None

    def review(
        self, settings: Settings, on_keys: Callable[[KeyReport], None] | None, last: bool, progress: Progress
    ) -> Review:
        """Run it, and carry the earlier decisions over."""
        result = run(self.batch, settings, progress, on_keys, last=last)
        if not self.earlier:
            return first_review(result, self.cells)
        progress.report("Applying your decisions", 1)
        return next_review(*self.earlier, result, progress)


def make_ready(
    known: Loaded, settings: Settings, earlier: Review | None, earlier_batch: Batch | None, progress: Progress
) -> ReadyRun:
    """`earlier_batch` is the batch of the earlier review's run, if no cell has changed since."""
    check_paging_folder(settings)
    loaded = load(known, settings, progress)
    if problem := next((one.held for one in loaded.readings if isinstance(one.held, InputError)), None):
        raise problem
    lists = [one.held for one in loaded.readings if isinstance(one.held, LoadedList)]
    if loaded.batch is None:
        raise InputError("There is no list to dedupe. Open a file first.")
    # What the export would refuse for a missing column is refused before the work.
    plan_merge(line_up(lists), settings)
    check_mailing(settings, [one.mailing for one in lists])
    log_lists(known.store.log, lists)
    lineage = earlier and trace(earlier, lists, progress.part(1, 1))
    cells, batch = lineage.cells if lineage else first_cells(lists), loaded.batch
    if earlier and earlier_batch is not None and _identical(lists, earlier.cells.lists):
        batch = earlier_batch
    elif not _identical(mailings := [one.mailing for one in cells.edited_lists()], batch.lists):
        batch = Batch([replace(one, table=stored(one.table, known.store)) for one in mailings], read_table, known.store)
    return ReadyRun(replace(loaded, batch=batch), batch, cells, (earlier, lineage) if earlier and lineage else None)


def _identical(first: Sequence[object], second: Sequence[object]) -> bool:
    return len(first) == len(second) and all(one is other for one, other in zip(first, second, strict=True))
