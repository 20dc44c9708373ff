"""Runs a task under the memory and logging settings."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from workbench.core.progress import Progress
from workbench.core.store.limits import MEGABYTE, Limits, Packing
from workbench.core.store.paging_file import PagingFile
from workbench.core.store.store import Store, memory_within_reach
from workbench.core.store.tables import stored
from workbench.core.store.watching import watching
from workbench.files.loading import LoadedList
from workbench.project.debug_log import debug_log
from workbench.settings.schema import Settings

# The rest is for the working arrays of a stage, which cannot be paged.
_SHARE_OF_FREE_MEMORY = 0.75


@contextmanager
def under_limits(task: str, store: Store, settings: Settings, progress: Progress) -> Iterator[Progress]:
    """Yields the progress that the task is to report to."""
    store.set_limits(limits_of(settings))
    with debug_log(task, settings) as log, watching(store, progress) as watched:
        store.log, stages = log, set()

        def report(stage: str, done: float) -> None:
            if stage not in stages:
                stages.add(stage)
                log.info("Stage: %s", stage)
            watched.report(stage, done)

        yield watched.heard_by(report)


def limits_of(settings: Settings) -> Limits:
    engine, paging = settings.engine, settings.paging
    return Limits(
        block_rows=engine.block_size,
        blocks_in=engine.input_buffer,
        blocks_out=engine.output_buffer,
        cache=engine.cache_limit_mb * MEGABYTE,
        archive=Packing(engine.compression, engine.encryption),
        threshold=(engine.memory_threshold_mb or 0) * MEGABYTE or int(_SHARE_OF_FREE_MEMORY * memory_within_reach()),
        paging=Packing(paging.compression, paging.encryption),
        paging_folder=paging.location or None,
        paging_limit=paging.limit_mb * MEGABYTE,
    )


def check_paging_folder(settings: Settings) -> None:
    """Refuse before a run, not when memory runs short in the middle of it."""
    if settings.paging.location:
        PagingFile(settings.paging.location)


def in_store(loaded: LoadedList, store: Store) -> LoadedList:
    table = stored(loaded.mailing.table, store)
    return loaded if table is loaded.mailing.table else replace(loaded, mailing=replace(loaded.mailing, table=table))
