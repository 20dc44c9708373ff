"""The cells and strings in a piece of an xlsx workbook's XML."""

import re
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from workbench.core.arrays import Ints, Mask, flags_at, run_starts, text_bytes
from workbench.core.coded import map_where
from workbench.files.formats.workbooks.tags import Tags, decoded

# A cell's type is known by its first letter, but for "str", a formula's text, which "s" for shared would hide.
NUMBER, FLAG, DATE, TEXT = b"nbdi"
_SHARED = ord("s")
_ESCAPE = re.compile(r"_x(00[0-9A-Fa-f]{2})_")
_SPACES = " \t\r\n"
# The number of the first column that has so many letters.
_FIRST_COLUMNS = np.cumsum([0, *26 ** np.arange(10)])


class Cells(NamedTuple):
    """Those that have a value: first the ones that hold it themselves, then the ones that share a string."""

    rows: Ints  # from 1, like the columns
    columns: Ints
    values: pa.Array  # of the first sort, like the types and styles
    types: Ints
    styles: Ints
    shared: Ints  # of the second sort: places among the workbook's strings
    unsolved_rows: Ints  # with formulas that were never worked out
    last_row: int


def shared_strings(xml: bytes) -> pa.Array:
    tags = Tags(xml)
    return _strings(tags, tags.named("si"))


def cells_in(xml: bytes, last_row: int) -> Cells:
    """`xml` holds whole rows, which follow the row numbered `last_row`."""
    tags = Tags(xml)
    cells, inline, values = tags.named("c"), tags.named("is"), tags.named("v")
    addresses, styles, stated_types = tags.attributes(cells, "rst")
    rows, columns, last_row = _places(tags, cells, addresses, last_row)
    types = tags.bytes.take(stated_types)
    types[types == 0] = NUMBER
    is_result = (types == _SHARED) & (tags.bytes.take(stated_types + 1) == ord("t"))
    cell_of = _owners(cells, len(tags))
    with_string = cell_of.take(inline)
    types[is_result] = types[with_string] = TEXT

    starts, ends = tags.text_places(values, "v")
    with_value, has_string = cell_of.take(values), flags_at(with_string, len(cells))
    is_text, is_shared = (types.take(with_value) == kind for kind in (TEXT, _SHARED))
    starts, ends = np.where(is_text, (starts, ends), tags.trimmed(starts, ends))
    counts = (ends > starts) & ~has_string.take(with_value)
    refers, holds = np.flatnonzero(counts & is_shared), np.flatnonzero(counts & ~is_shared)
    own = np.concatenate([with_value.take(holds), with_string])
    filled = np.concatenate([own, with_value.take(refers)])
    unsolved = cell_of.take(tags.named("f"))
    # A formula whose value is empty text says so.
    unsolved = unsolved.compress(~(flags_at(filled, len(cells)) | is_result).take(unsolved))
    return Cells(
        rows.take(filled),
        columns.take(filled),
        pa.concat_arrays([_unescaped(tags.raw(starts.take(holds), ends.take(holds))), _strings(tags, inline)]),
        types.take(own),
        tags.numbers(styles.take(own))[0],
        _references(tags, starts.take(refers), ends.take(refers)),
        rows.take(unsolved),
        last_row,
    )


def _references(tags: Tags, starts: Ints, ends: Ints) -> Ints:
    numbers, lengths = tags.numbers(starts)
    if (starts + lengths != ends).any():
        raise ValueError("a shared string's number is no number")
    return numbers


def _owners(parents: Ints, count: int) -> Ints:
    """For each of so many tags, the last of the parents that is not after it; -1 before the first."""
    return np.repeat(np.arange(-1, len(parents)), np.diff(parents, prepend=0, append=count))


def _places(tags: Tags, cells: Ints, addresses: Ints, last_row: int) -> tuple[Ints, Ints, int]:
    """Each cell's row and column, and the number of the last row."""
    row_tags = tags.named("row")
    stated_rows = tags.numbers(tags.attributes(row_tags, "r")[0])[0]
    row_numbers = _count_on(stated_rows, np.arange(len(row_tags)) == 0, last_row + 1)
    row_of = _owners(np.searchsorted(cells, row_tags), len(cells))
    letters, lengths = tags.numbers(addresses, "a", 26)
    rows = tags.numbers(addresses + lengths)[0]
    if ((rows == 0) & (tags.bytes.take(addresses) != 0)).any():
        raise ValueError("a cell's address is not one")
    rows = np.where(rows, rows, np.append(row_numbers, [last_row + 1]).take(row_of))
    columns = _count_on(letters + _FIRST_COLUMNS.take(lengths), run_starts(row_of), 1)
    return rows, columns, int(row_numbers[-1]) if len(row_numbers) else last_row


def _count_on(stated: Ints, restarts: Mask, first: int) -> Ints:
    """A row or cell may leave out its number, which is then one more than the last."""
    if stated.all():
        return stated
    stated = np.where(restarts & (stated == 0), first, stated)
    places = np.arange(len(stated))
    last_stated = np.maximum.accumulate(np.where(stated > 0, places, 0))
    counted: Ints = stated[last_stated] + places - last_stated
    return counted


def _strings(tags: Tags, items: Ints) -> pa.Array:
    """The text of each item: its runs end to end, without the guides to pronunciation that Japanese text has."""
    runs = tags.named("t") if len(items) else items
    if len(runs) and len(guides := tags.named("rPh")):
        last_guide = np.append(guides, [-1]).take(np.searchsorted(guides, runs) - 1)
        ends = np.sort(np.concatenate([[-1], items, tags.named("/rPh")]))
        runs = runs.compress(last_guide <= ends.take(np.searchsorted(ends, runs) - 1))
    starts, ends = tags.text_places(runs, "t")
    texts = tags.raw(starts, ends)
    # Spaces at either end count only if the tag says xml:space="preserve".
    is_bare = ~tags.have_attributes(runs)
    texts = _unescaped(pc.if_else(is_bare, pc.ascii_trim(texts, _SPACES), texts))
    data, bounds = text_bytes(texts)
    offsets = bounds.take(np.append(np.searchsorted(runs, items), [len(runs)]))
    return pa.StringArray.from_buffers(len(items), pa.py_buffer(offsets), pa.py_buffer(data))


def _unescaped(raw: pa.Array) -> pa.Array:
    """Besides XML's own escapes, Excel writes a character that XML cannot hold as _x000D_."""
    texts = decoded(raw)
    return map_where(
        texts, pc.match_substring(texts, "_x"), lambda text: _ESCAPE.sub(lambda found: chr(int(found[1], 16)), text)
    )
