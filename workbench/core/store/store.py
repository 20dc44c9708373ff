"""Decides which blocks stay in memory: the least recently used are archived, then paged."""

import os
import time
import weakref
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial
from logging import Logger
from operator import attrgetter
from threading import Lock
from typing import Any, TypeVar

import pyarrow as pa

from workbench.core.store.blocks import Block
from workbench.core.store.limits import MEGABYTE, Limits
from workbench.core.store.paging_file import PagingFile
from workbench.core.store.sealing import Sealer

T = TypeVar("T")

# A block that had to be read back stays for this long after its last use, or a low limit would never let a stage end.
WORKING_SECONDS = 2.0
_SECONDS_BETWEEN_SWEEPS = 0.05
_GROWTH_BEFORE_TIDYING = 700 * MEGABYTE
_SLACK = 0.1  # of the threshold, freed beyond what is needed so that the next allocation does not pass it again


class Store:
    """Blocks belong to whoever holds them, and leave the store when they are let go of."""

    def __init__(self, limits: Limits | None = None) -> None:
        self.limits = limits or Limits()
        self.log = Logger(__name__, "WARNING")  # a task may put its own here
        self.file: PagingFile | None = None
        self._blocks: weakref.WeakValueDictionary[int, Block] = weakref.WeakValueDictionary()
        self._known: weakref.WeakValueDictionary[int, Block] = weakref.WeakValueDictionary()
        self._listing, self._moving = Lock(), Lock()
        self._swept, self._tidied = 0.0, 0

    @property
    def block_count(self) -> int:
        return len(self._blocks)

    def set_limits(self, limits: Limits) -> None:
        """Blocks that are already sealed stay as they are."""
        with self._moving:
            if (limits.paging_folder, limits.paging) != (self.limits.paging_folder, self.limits.paging):
                self.file = None
            self.limits = limits

    def put(self, value: Any) -> Block:
        """An array that is put twice has one block."""
        with self._listing:
            block = self._known.get(id(value))
            if block is None or block.in_use() is not value:
                block = self._known[id(value)] = Block(value, self.make_room)
                self._blocks[id(block)] = block
            return block

    def get(self, blocks: Sequence[Block]) -> list[Any]:
        if sum(block.value is None for block in blocks) < 2:
            return [block.get() for block in blocks]
        return _side_by_side(Block.get, blocks, self.limits.blocks_in)

    @property
    def blocks(self) -> list[Block]:
        """The least recently used first."""
        with self._listing:
            return sorted(self._blocks.values(), key=attrgetter("turn"))

    def relieve(self) -> None:
        """Archive what is past the cache limit, and page what is past the threshold. Raises PagingError."""
        with self._moving:
            if self.limits.cache:
                self._archive()
            self._tidy()
            if excess := self._excess():
                self._page(excess)

    def make_room(self, size: int) -> None:
        """Let go of blocks that have a sealed copy. This writes nothing, so it is quick and cannot fail."""
        if time.monotonic() - self._swept < _SECONDS_BETWEEN_SWEEPS:
            return
        self._swept, blocks = time.monotonic(), self.blocks
        needed = max(self._excess(size), self._over_cache(blocks) + size if self.limits.cache else 0)
        for block in _enough(needed, [one for one in blocks if one.pieces], _size_in_memory):
            block.value = None

    def _archive(self) -> None:
        limits, blocks = self.limits, self.blocks
        if chosen := _enough(self._over_cache(blocks), blocks, _size_in_memory):
            sealer = Sealer(limits.archive.compression, limits.archive.key_bits)
            self._move(chosen, lambda block: bool(block.pieces), sealer, lambda sealed: sealed)
            self.log.info(f"Archived {_amount(chosen)}")

    def _page(self, excess: int) -> None:
        limits = self.limits
        if chosen := _enough(excess, self.blocks, lambda block: _size_in_memory(block) + block.archived_size):
            file = self.file = self.file or PagingFile(limits.paging_folder)
            sealer = Sealer(limits.paging.compression, limits.paging.key_bits)
            self._move(chosen, attrgetter("is_paged"), sealer, partial(file.write, limit=limits.paging_limit))
            self._return_freed_memory()
            self.log.info(f"Paged {_amount(chosen)}; the paging file holds {file.size / MEGABYTE:,.1f} MB")

    def _move(self, blocks: list[Block], has_copy: Callable[[Block], bool], sealer: Sealer, put: Any) -> None:
        def move(block: Block) -> None:
            if not has_copy(block):
                block.seal(self.limits.block_rows, sealer, put)
            block.value = None

        _side_by_side(move, blocks, self.limits.blocks_out)

    def _tidy(self) -> None:
        """Memory that is returned is slow to take again, so this waits for the process to grow."""
        if self.limits.cache or self._excess():
            due = self._tidied * (1 + _SLACK)
        else:
            due = max(self._tidied, _GROWTH_BEFORE_TIDYING) + _GROWTH_BEFORE_TIDYING
        if memory_in_use() > due:
            self._return_freed_memory()

    def _return_freed_memory(self) -> None:
        for pool in pa.default_memory_pool(), pa.system_memory_pool():
            pool.release_unused()
        self._tidied = memory_in_use()

    def _over_cache(self, blocks: list[Block]) -> int:
        return sum(map(_size_in_memory, blocks)) - self.limits.cache

    def _excess(self, coming: int = 0) -> int:
        threshold = self.limits.threshold
        over = memory_in_use() + coming - threshold if threshold else 0
        return over + int(threshold * _SLACK) if over > 0 else 0


def memory_in_use() -> int:
    return int(_process(os.getpid()).memory_info().rss)


@cache
def _process(pid: int) -> Any:
    """Finding the process takes longer than measuring it."""
    import psutil

    return psutil.Process(pid)


def memory_within_reach() -> int:
    """What the process holds, and what it could have without the computer swapping."""
    import psutil

    return memory_in_use() + int(psutil.virtual_memory().available)


def _size_in_memory(block: Block) -> int:
    return 0 if block.value is None else block.size


def _enough(needed: int, blocks: list[Block], size_of: Callable[[Block], int]) -> list[Block]:
    chosen, idle_since = [], time.monotonic() - WORKING_SECONDS
    for block in blocks:
        if needed <= 0:
            break
        if (size := size_of(block)) and not (block.read_back and block.last_used > idle_since):
            chosen.append(block)
            needed -= size
    return chosen


def _side_by_side(work: Callable[[Block], T], blocks: Sequence[Block], in_flight: int) -> list[T]:
    with ThreadPoolExecutor(in_flight, thread_name_prefix="store") as pool:
        return list(pool.map(work, blocks))


def _amount(blocks: list[Block]) -> str:
    return f"{len(blocks):,} blocks of {sum(block.size for block in blocks) / MEGABYTE:,.1f} MB in all"
