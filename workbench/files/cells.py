"""Whole-column work on text cells."""

from typing import TypeVar

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from workbench.core.arrays import Ints, Mask, flags_at, text_bytes, to_numpy
from workbench.files.time_zones import zoned_text

Rows = TypeVar("Rows", bound=pa.Array | pa.ChunkedArray | pa.Table)


def cells_at(cells: Rows, rows: Ints) -> Rows:
    """These rows of a column or a table."""
    if not len(rows):
        return cells.slice(0, 0)
    if not (rows[1:] > rows[:-1]).all():
        return cells.take(rows)
    # A run of rows, such as a whole list, needs no copy; and `take` would first copy the whole column into one chunk.
    span = cells.slice(int(rows[0]), int(rows[-1] - rows[0]) + 1)
    return span if len(span) == len(rows) else span.filter(pa.array(flags_at(rows - rows[0], len(span))))


def text_size(cells: pa.Array) -> int:
    """How many bytes the cells hold between them, found without reading them."""
    if not len(cells):
        return 0
    bounds = np.frombuffer(cells.buffers()[1], np.int32)
    return int(bounds[cells.offset + len(cells)] - bounds[cells.offset])


def filled_rows(column: pa.ChunkedArray) -> Ints:
    """The rows whose cells are not empty. It is quickest where few are."""
    found, start = [np.empty(0, np.int64)], 0
    for chunk in column.chunks:
        if text_size(chunk):
            found.append(start + np.flatnonzero(to_numpy(pc.binary_length(chunk))))
        start += len(chunk)
    return np.concatenate(found)


def any_cell_holds(cells: pa.Array, characters: str) -> bool:
    """Whether any cell has one of these characters. Far quicker than `cells_holding`."""
    data = text_bytes(cells)[0].tobytes()
    return any(character.encode() in data for character in characters)


def cells_holding(cells: pa.Array, characters: str) -> Mask:
    """Which cells have one of these characters."""
    view, bounds = text_bytes(cells)
    data, holding = view.tobytes(), np.zeros(len(cells), bool)
    for character in characters:
        if not character.isascii():
            holding |= to_numpy(pc.match_substring(cells, character))
        elif ord(character) in data:
            places = np.flatnonzero(np.frombuffer(data, np.uint8) == ord(character))
            holding[np.searchsorted(bounds, places.astype(bounds.dtype), side="right") - 1] = True
    return holding


def as_text(column: pa.Array | pa.ChunkedArray) -> pa.Array | pa.ChunkedArray:
    """Values of any type as text, with blanks for nulls."""
    kind = column.type
    if kind == pa.string() and not column.null_count:
        return column
    if pa.types.is_dictionary(kind):
        return as_text(column.cast(kind.value_type))
    if pa.types.is_floating(kind):
        # Phone numbers and postcodes become floats wherever a column of them has a gap.
        whole = pc.and_(pc.equal(pc.floor(column), column), pc.less(pc.abs(column), 1e18))
        digits = pc.if_else(whole, column, None).cast(pa.int64()).cast(pa.string())
        column = pc.coalesce(digits, pc.if_else(pc.is_nan(column), None, column).cast(pa.string()))
    elif pa.types.is_timestamp(kind) and kind.tz:
        column = zoned_text(column)
    elif pa.types.is_timestamp(kind):
        column = pc.replace_substring_regex(column.cast(pa.string()), r"( 00:00:00(\.0+)?|\.0+)$", "")
    try:
        text = column.cast(pa.string())
    except (pa.ArrowInvalid, pa.ArrowNotImplementedError):
        text = pa.array([None if value is None else str(value) for value in column.to_pylist()], pa.string())
    return text.fill_null("") if text.null_count else text
