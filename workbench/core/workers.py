"""Runs the blocks of a stage side by side."""

import os
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import TypeVar

from workbench.core.progress import Progress

Block = TypeVar("Block")
Output = TypeVar("Output")


@dataclass(frozen=True)
class Workers:
    """An executor with the progress that its work reports to. A block must not itself call `map`."""

    executor: Executor
    progress: Progress

    def map(self, work: Callable[[Block], Output], blocks: Iterable[Block], stage: str = "") -> list[Output]:
        futures = [self.executor.submit(work, block) for block in blocks]
        try:
            outputs = []
            for future in futures:
                self.progress.check()
                outputs.append(future.result())
                if stage:
                    self.progress.report(stage, len(outputs) / len(futures))
            return outputs
        finally:
            for future in futures:
                future.cancel()

    def part(self, start: float, end: float) -> "Workers":
        return replace(self, progress=self.progress.part(start, end))


@contextmanager
def thread_pool(threads: int, progress: Progress) -> Iterator[Workers]:
    executor = ThreadPoolExecutor(threads or os.cpu_count(), thread_name_prefix="engine")
    try:
        yield Workers(executor, progress)
    finally:
        # Blocks only read their inputs, so a cancelled run need not wait for them.
        executor.shutdown(wait=False, cancel_futures=True)
