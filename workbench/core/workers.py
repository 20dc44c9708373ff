"""Runs the chunks of a stage's work side by side."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from contextvars import copy_context
from dataclasses import dataclass, replace
from typing import Any, TypeVar

import numpy as np

from workbench.core.arrays import Ints
from workbench.core.progress import Progress

_SECONDS_BETWEEN_CHECKS = 0.05

Chunk = TypeVar("Chunk")
Output = TypeVar("Output")


@dataclass(frozen=True)
class Workers:
    """An executor with the progress that its work reports to. A chunk must not itself call `map`."""

    executor: Executor
    progress: Progress
    threads: int

    def map(
        self,
        work: Callable[[Chunk], Output],
        chunks: Iterable[Chunk],
        stage: str = "",
        size: Callable[[Chunk], int] = lambda _: 0,
    ) -> list[Output]:
        """Outputs are in order. The largest chunks by `size` start first, so that none is left to run alone."""
        largest_first = sorted(enumerate(chunks), key=lambda placed: -size(placed[1]))
        started = {place: self.executor.submit(work, chunk) for place, chunk in largest_first}
        return self.gather([started[place] for place in range(len(started))], stage)

    def stream(self, work: Callable[[Chunk], Output], chunks: Iterable[Chunk]) -> Iterator[Output]:
        """Outputs in order. Few chunks are started ahead, so what is submitted meanwhile does not wait for the rest."""
        started: deque[Future[Output]] = deque()
        for chunk in chunks:
            started.append(self.executor.submit(work, chunk))
            if len(started) > self.threads:
                yield self.wait(started.popleft())
        while started:
            yield self.wait(started.popleft())

    def gather(self, futures: "list[Future[Output]]", stage: str = "") -> list[Output]:
        """The outputs of chunks that have been submitted. If one fails, the rest are not started."""
        try:
            outputs = []
            for future in futures:
                outputs.append(self.wait(future))
                if stage:
                    self.progress.report(stage, len(outputs) / len(futures))
            return outputs
        finally:
            for future in futures:
                future.cancel()

    def wait(self, future: "Future[Output]") -> Output:
        """A chunk's output. Cancel acts meanwhile, however long the chunk takes."""
        self.progress.check()
        while not wait([future], _SECONDS_BETWEEN_CHECKS).done:
            self.progress.check()
        return future.result()

    def split(self, pairs: Ints, most: int) -> list[Ints]:
        """As few chunks as will each hold at most so many pairs.

        Rules make thousands of short array calls, so two threads that score spend their gain handing over the GIL.
        """
        return np.array_split(pairs, max(-(-pairs.shape[1] // most), 1), axis=1)

    def part(self, start: float, end: float) -> "Workers":
        return replace(self, progress=self.progress.part(start, end))


class _InheritingExecutor(ThreadPoolExecutor):
    """Work sees the context variables of the code that submitted it."""

    def submit(self, work: Callable[..., Output], /, *args: Any, **named: Any) -> "Future[Output]":
        return super().submit(copy_context().run, work, *args, **named)


@contextmanager
def thread_pool(threads: int, progress: Progress) -> Iterator[Workers]:
    threads = threads or os.cpu_count() or 1
    executor = _InheritingExecutor(threads, thread_name_prefix="engine")
    try:
        yield Workers(executor, progress, threads)
    finally:
        # Chunks only read their inputs, so a cancelled run need not wait for them.
        executor.shutdown(wait=False, cancel_futures=True)


def in_turn(work: Callable[[Chunk], Output], chunks: Iterable[Chunk]) -> Iterator[Output]:
    """Outputs in order, made on every core while the caller uses the earlier ones."""
    with thread_pool(0, Progress()) as workers:
        yield from workers.stream(work, chunks)
