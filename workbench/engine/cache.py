"""Remembers the outputs of stages, so that a re-run repeats only what a change touches."""

from collections.abc import Callable, Hashable
from threading import RLock
from typing import Any, TypeVar

from workbench.core.store.pageable import keep
from workbench.core.store.store import Store

T = TypeVar("T")


class Memo:
    """Holds one output for each name. Threads that ask for the same name wait for one computation."""

    def __init__(self, store: Store | None = None) -> None:
        self._store = store or Store()
        self._outputs: dict[Hashable, tuple[object, Any]] = {}
        self._locks: dict[Hashable, RLock] = {}

    def get(self, name: Hashable, compute: Callable[[], T], depends_on: object = None) -> T:
        with self._locks.setdefault(name, RLock()):
            if name not in self._outputs or self._outputs[name][0] != depends_on:
                self._outputs.pop(name, None)
                self._outputs[name] = (depends_on, compute())
                keep(self._outputs[name][1], self._store)
                self._store.relieve()
            output: T = self._outputs[name][1]
            return output
