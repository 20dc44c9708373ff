"""A run's result as it is in memory: its pairs, hits and weights. Nothing that an operator did is in it."""

from collections.abc import Iterator, Sequence
from dataclasses import fields
from typing import Any

import msgspec
import numpy as np
import pyarrow as pa
from msgspec import inspect

from workbench.core.workers import in_turn
from workbench.engine import Result
from workbench.settings.schema import Settings

# Raise it, and bring the earlier version up to date in `cached_result`, when a field is renamed or changes its meaning.
CACHE_VERSION = 2

_ARRAY, _PIECES = 1, 2
_LARGEST_INLINE_BYTES = 1 << 14
BYTES_A_PIECE = 1 << 22  # SQLite copies a piece while it holds the GIL
_OPTIONS = pa.ipc.IpcWriteOptions(compression="zstd")
_BLANKS: dict[type, type] = {
    **dict.fromkeys((inspect.DataclassType, inspect.StructType, inspect.DictType), dict),
    inspect.VarTupleType: tuple,
    inspect.BoolType: bool,
    inspect.IntType: int,
    inspect.FloatType: float,
    inspect.StrType: str,
}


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
    yield from in_turn(_packed, pieces)


def _packed(piece: np.ndarray) -> memoryview:
    sink, table = pa.BufferOutputStream(), pa.table({"values": piece})
    with pa.ipc.new_stream(sink, table.schema, options=_OPTIONS) as writer:
        writer.write_table(table)
    return memoryview(sink.getvalue())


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
    """What was unpacked, as this version holds a result. Raises one of `DAMAGE` if it cannot be made to fit."""
    if version == 1:
        plain = _from_version_1(plain, settings)
    elif version != CACHE_VERSION:
        return None
    whole = _with_blanks(plain | {"settings": {}}, inspect.type_info(Result))
    result: Result = msgspec.convert(whole | {"settings": settings}, Result, dec_hook=lambda _, array: array)
    return result


def _from_version_1(plain: dict[str, Any], settings: Settings) -> dict[str, Any]:
    """Its notices were bare text, and it did not say why a row was stopped."""
    stops = {"detail": np.zeros(len(plain["rank"]), np.int8), "matched_on": [[]] * len(settings.sources)}
    return plain | {"notices": [{"text": text} for text in plain["notices"]], "stops": stops}


def _with_blanks(plain: Any, kind: inspect.Type) -> Any:
    """With a blank for each field that has been added since: what a version did not look for, it did not find."""
    if isinstance(kind, inspect.VarTupleType):
        return [_with_blanks(item, kind.item_type) for item in plain]
    if not isinstance(kind, inspect.DataclassType | inspect.StructType):
        return plain
    length = next((len(value) for value in plain.values() if isinstance(value, np.ndarray)), 0)
    return {
        one.name: _with_blanks(plain[one.name] if one.name in plain else _blank(one.type, length), one.type)
        for one in kind.fields
        if one.name in plain or one.required
    }


def _blank(kind: inspect.Type, length: int) -> Any:
    """An array is as long as those beside it."""
    if isinstance(kind, inspect.CustomType):
        return np.zeros(length, np.int16)
    return _BLANKS[type(kind)]()
