"""A block: an array that may be in memory, archived in memory, or in the paging file."""

import time
import weakref
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import count
from threading import Lock
from typing import Any

import numpy as np
import pyarrow as pa

from workbench.core.store.paging_file import Extent, PagingError
from workbench.core.store.sealing import Sealer

_USES = count()


@dataclass(frozen=True)
class Piece:
    """Some rows of a block, sealed."""

    place: bytes | Extent
    sealer: Sealer
    size: int  # before sealing

    def plain(self) -> pa.Buffer:
        try:
            return self.sealer.unseal(self.place if isinstance(self.place, bytes) else self.place.read(), self.size)
        except (OSError, ValueError) as error:
            raise PagingError(f"The paging file cannot be read back: {error}. Open the lists again.") from None


class Block:
    """Holds a run of text cells or a NumPy array, which must never be changed."""

    def __init__(self, value: Any, make_room: Callable[[int], None]) -> None:
        """`make_room` is called with the value's size in bytes before the value is read back."""
        self.value: Any = value  # None while it is out of memory
        self.size: int = value.nbytes
        self.pieces: tuple[Piece, ...] = ()
        self._note_use()
        self.read_back = False
        self._make_room, self._lock = make_room, Lock()
        self._layout = (value.shape, value.dtype) if isinstance(value, np.ndarray) else None
        # Someone may still be using a value that the block has let go of, and then no second copy is needed.
        self.in_use = weakref.ref(value)

    @property
    def is_paged(self) -> bool:
        return bool(self.pieces) and isinstance(self.pieces[0].place, Extent)

    @property
    def archived_size(self) -> int:
        return sum(len(piece.place) for piece in self.pieces if isinstance(piece.place, bytes))

    def get(self) -> Any:
        self._note_use()
        if (value := self.value) is not None:
            return value
        with self._lock:
            if (value := self.in_use()) is None:
                self._make_room(self.size)
                value = self._joined(piece.plain() for piece in self.pieces)
                self.in_use = weakref.ref(value)
            self._note_use()
            self.value, self.read_back = value, True
        return value

    def seal(self, rows: int, sealer: Sealer, put: Callable[[bytes], bytes | Extent]) -> None:
        """Give the block a sealed copy, in place of any that it has."""
        plains = (piece.plain() for piece in self.pieces) if self.pieces else self._cut(rows)
        self.pieces = tuple(Piece(put(sealer.seal(plain)), sealer, plain.size) for plain in plains)

    def _note_use(self) -> None:
        # The clock cannot give the order, as on Windows it ticks only every 16 ms.
        self.last_used, self.turn = time.monotonic(), next(_USES)

    def _cut(self, rows: int) -> Iterator[pa.Buffer]:
        if self._layout:
            for start in range(0, len(self.value), rows):
                yield pa.py_buffer(np.ascontiguousarray(self.value[start : start + rows]).reshape(-1).view(np.uint8))
        else:
            sink, table = pa.BufferOutputStream(), pa.table([self.value], names=["cells"])
            with pa.ipc.new_stream(sink, table.schema) as writer:
                writer.write_table(table)
            yield sink.getvalue()

    def _joined(self, plains: Iterable[pa.Buffer]) -> Any:
        if not self._layout:
            (plain,) = plains
            return pa.ipc.open_stream(plain).read_all().column(0)
        array, done = np.empty(*self._layout), 0
        for plain in plains:
            array.reshape(-1).view(np.uint8)[done : done + plain.size] = np.frombuffer(plain, np.uint8)
            done += plain.size
        return array
