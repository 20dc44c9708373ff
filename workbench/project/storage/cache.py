"""A run's result as it is in memory, kept only to spare running again. Nothing that an operator did is in it."""

from collections.abc import Iterator, Sequence
from dataclasses import fields
from typing import Any

import msgspec
import numpy as np
import pyarrow as pa

from workbench.engine import Result
from workbench.settings.schema import Settings

# Raise it when a result keeps its shape but changes its meaning. A change of shape is noticed without it.
CACHE_VERSION = 1

_ARRAY, _PIECES = 1, 2
_LARGEST_INLINE_BYTES = 1 << 14
BYTES_A_PIECE = 1 << 22  # SQLite copies a piece while it holds the GIL
_OPTIONS = pa.ipc.IpcWriteOptions(compression="zstd")


def pack_result(result: Result) -> Iterator[bytes | memoryview]:
    """An outline in MessagePack, then its large arrays in pieces. The settings are stored elsewhere."""
    pieces: list[np.ndarray] = []

    def encode(value: Any) -> object:
        if isinstance(value, np.generic):
            return value.item()
        if value.nbytes <= _LARGEST_INLINE_BYTES:
            return msgspec.msgpack.Ext(_ARRAY, value.dtype.str.encode() + value.tobytes())
        first = len(pieces)
        pieces.extend(np.array_split(value, value.nbytes // BYTES_A_PIECE + 1))
        return msgspec.msgpack.Ext(_PIECES, msgspec.msgpack.encode([first, len(pieces), True]))

    outline = {field.name: getattr(result, field.name) for field in fields(result) if field.type is not Settings}
    yield msgspec.msgpack.encode(outline, enc_hook=encode)
    for piece in pieces:
        sink, table = pa.BufferOutputStream(), pa.table({"values": piece})
        with pa.ipc.new_stream(sink, table.schema, options=_OPTIONS) as writer:
            writer.write_table(table)
        yield memoryview(sink.getvalue())


def unpack(pieces: Sequence[bytes]) -> Any:
    """Plain data, with arrays and tables. Nothing in it is run."""
    built: dict[tuple[int, int], Any] = {}

    def decode(code: int, packed: memoryview) -> Any:
        if code == _ARRAY:
            return np.frombuffer(packed, bytes(packed[:3]).decode(), offset=3).copy()
        first, end, is_array = msgspec.msgpack.decode(packed)
        if (first, end) not in built:
            table = pa.concat_tables(pa.ipc.open_stream(piece).read_all() for piece in pieces[1 + first : 1 + end])
            table.validate(full=True)
            built[first, end] = np.require(table["values"].to_numpy(), requirements="W") if is_array else table
        return built[first, end]

    return msgspec.msgpack.decode(pieces[0], ext_hook=decode)


def cached_result(plain: Any, version: int, settings: Settings) -> Result | None:
    """None unless what was unpacked is a result as this version holds one."""
    if plain is None or version != CACHE_VERSION:
        return None
    held = {field.name: settings for field in fields(Result) if field.type is Settings}
    try:
        return msgspec.convert(plain | held, Result, dec_hook=lambda _, array: array)
    except msgspec.ValidationError:
        return None
