"""Records that hold arrays and tables, as bytes. Unpacking builds only the declared types, and runs nothing."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar

import msgspec
import numpy as np
import pyarrow as pa

from workbench.core.store.store import Store
from workbench.core.store.tables import TextTable, stored

T = TypeVar("T")

_ARRAY, _PIECES = 1, 2
_LARGEST_INLINE_BYTES = 1 << 14
_BYTES_A_PIECE = 1 << 22  # SQLite copies a piece while it holds the GIL
_OPTIONS = pa.ipc.IpcWriteOptions(compression="zstd")


def pack(record: object) -> Iterator[bytes | memoryview]:
    """The record's outline, then its large arrays and tables in pieces. What is held twice is packed once."""
    pieces: list[tuple[TextTable, int, int]] = []  # sliced only when packed, since a table may be paged
    placed: dict[int, msgspec.msgpack.Ext] = {}

    def encode(value: Any) -> object:
        if isinstance(value, np.generic):
            return value.item()
        is_array = isinstance(value, np.ndarray)
        if is_array and value.nbytes <= _LARGEST_INLINE_BYTES:
            return msgspec.msgpack.Ext(_ARRAY, value.dtype.str.encode() + value.tobytes())
        if id(value) not in placed:
            table, first = pa.table({"values": value}) if is_array else value, len(pieces)
            rows = table.num_rows // (table.nbytes // _BYTES_A_PIECE + 1) + 1
            pieces.extend((table, start, rows) for start in range(0, table.num_rows or 1, rows))
            placed[id(value)] = msgspec.msgpack.Ext(_PIECES, msgspec.msgpack.encode([first, len(pieces), is_array]))
        return placed[id(value)]

    yield msgspec.msgpack.encode(record, enc_hook=encode)
    for table, start, rows in pieces:
        sink, piece = pa.BufferOutputStream(), table.slice(start, rows)
        with pa.ipc.new_stream(sink, piece.schema, options=_OPTIONS) as writer:
            writer.write_table(piece)
        yield memoryview(sink.getvalue())


def unpack(pieces: Sequence[bytes], kind: type[T], check: Callable[[], None], store: Store) -> T:
    built: dict[tuple[int, int], Any] = {}

    def decode(_: type, packed: msgspec.msgpack.Ext) -> Any:
        data = bytes(packed.data)
        if packed.code == _ARRAY:
            return np.frombuffer(data, data[:3].decode(), offset=3).copy()
        first, end, is_array = msgspec.msgpack.decode(data)
        if (first, end) not in built:
            check()
            table = pa.concat_tables(pa.ipc.open_stream(piece).read_all() for piece in pieces[1 + first : 1 + end])
            table.validate(full=True)
            built[first, end] = (
                np.require(table["values"].to_numpy(), requirements="W") if is_array else stored(table, store)
            )
        return built[first, end]

    return msgspec.msgpack.decode(pieces[0], type=kind, dec_hook=decode)
