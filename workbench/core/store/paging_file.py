"""A scratch file that the operating system removes when the process ends, however it ends."""

import tempfile
import weakref
from collections import deque
from pathlib import Path
from threading import Lock

from workbench.core.disk import scratch_file
from workbench.core.errors import InputError
from workbench.core.store.limits import MEGABYTE


class PagingError(InputError):
    """The paging file cannot take a block, or give one back."""


class Extent:
    """A stretch of the file. It is free for other blocks once nothing refers to it."""

    def __init__(self, file: "PagingFile", offset: int, size: int) -> None:
        self._file, self._offset, self._size = file, offset, size

    def read(self) -> bytes:
        return self._file.read(self._offset, self._size)

    def __del__(self) -> None:
        self._file.released.append((self._offset, self._size))


class PagingFile:
    def __init__(self, folder: str | None) -> None:
        self.folder, self.size = folder or tempfile.gettempdir(), 0
        # Taking no lock, since the garbage collector may release an extent in the middle of a write.
        self.released: deque[tuple[int, int]] = deque()
        self._gaps: list[tuple[int, int]] = []
        self._lock = Lock()
        try:
            self._file = scratch_file(Path(self.folder), "dedupe-paging-")
        except (OSError, ValueError) as error:
            raise self._failure("made", error) from None
        weakref.finalize(self, self._file.close)

    def write(self, data: bytes, limit: int) -> Extent:
        with self._lock:
            extent = Extent(self, offset := self._place(len(data), limit), len(data))
            try:
                self._file.seek(offset)
                left = memoryview(data)
                while left:
                    left = left[self._file.write(left) :]
            except OSError as error:
                raise self._failure("written", error) from None
            return extent

    def read(self, offset: int, size: int) -> bytes:
        with self._lock:
            self._file.seek(offset)
            return self._file.read(size)

    def _place(self, size: int, limit: int) -> int:
        if self.released:
            self._join_gaps()
        for index, (offset, room) in enumerate(self._gaps):
            if room >= size:
                self._gaps[index : index + 1] = [(offset + size, room - size)] * (room > size)
                return offset
        if limit and self.size + size > limit:
            raise PagingError(
                f"The paging file has reached its limit of {limit // MEGABYTE:,} MB, so the work was stopped. "
                "Raise paging.limit_mb or engine.memory_threshold_mb."
            )
        self.size += size
        return self.size - size

    def _join_gaps(self) -> None:
        gaps: list[tuple[int, int]] = []
        for offset, size in sorted(self._gaps + [self.released.pop() for _ in range(len(self.released))]):
            if gaps and sum(gaps[-1]) == offset:
                gaps[-1] = gaps[-1][0], gaps[-1][1] + size
            else:
                gaps.append((offset, size))
        if sum(gaps[-1]) == self.size:
            self.size = gaps.pop()[0]
        self._gaps = gaps

    def _failure(self, verb: str, error: Exception) -> PagingError:
        reason = getattr(error, "strerror", None) or error
        return PagingError(f"A paging file cannot be {verb} in {self.folder}: {reason}. Set paging.location.")
