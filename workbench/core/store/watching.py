"""Keeps a store within its limits while a task runs."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event, Thread

from workbench.core.progress import Progress
from workbench.core.store.store import Store

_SECONDS_BETWEEN_LOOKS = 0.1


@contextmanager
def watching(store: Store, progress: Progress) -> Iterator[Progress]:
    """A stage can take much memory between two reports, so a thread looks meanwhile. A failure ends the task at its
    next report."""
    ended, failures = Event(), list[Exception]()

    def watch() -> None:
        try:
            while not ended.wait(_SECONDS_BETWEEN_LOOKS):
                store.relieve()
        except Exception as failure:
            failures.append(failure)

    def report(stage: str, done: float) -> None:
        if failures:
            raise failures[0]
        store.relieve()
        progress.report(stage, done)

    Thread(target=watch, name="store", daemon=True).start()
    try:
        yield progress.heard_by(report)
    finally:
        ended.set()
