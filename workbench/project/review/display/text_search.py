"""Searching and sorting whole columns of text."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from workbench.core.arrays import Ints, Mask, sort_with_order, to_numpy
from workbench.core.progress import Progress

_NUMBER = r"^[+-]?\d{1,15}(\.\d+)?$"


def rows_holding(columns: Sequence[pa.ChunkedArray], text: str, progress: Progress) -> Mask:
    """The rows that hold every word of the text, in any case, each in any column."""
    found = np.ones(len(columns[0]), bool)
    words = {word.rstrip(",") or word for word in text.split()}  # a whole address has commas that no cell does
    with ThreadPoolExecutor(pa.cpu_count()) as pool:
        for word in sorted(words, key=len, reverse=True):
            progress.check()
            among = None if found.all() else pa.array(found)
            found[found] = np.logical_or.reduce(list(pool.map(lambda c, w=word, a=among: _holds(c, w, a), columns)))
    return found


def _holds(column: pa.ChunkedArray, word: str, among: pa.Array | None) -> Mask:
    cells = column if among is None else column.filter(among)
    # Arrow's own ignore_case goes through a regular expression, which is several times slower.
    lower = pc.ascii_lower if word.isascii() else pc.utf8_lower
    return to_numpy(pc.match_substring(lower(cells), lower(word).as_py()))


def text_order(cells: pa.ChunkedArray, *, descending: bool) -> Ints:
    """Each cell's place: numbers as numbers, then text in any case. Blanks come last either way."""
    encoded = pc.dictionary_encode(cells.combine_chunks())
    values = pc.utf8_lower(pc.utf8_trim_whitespace(encoded.dictionary))
    is_number, is_blank = to_numpy(pc.match_substring_regex(values, _NUMBER)), to_numpy(pc.equal(values, ""))
    numbers, words = np.flatnonzero(is_number), np.flatnonzero(~is_number & ~is_blank)
    # Arrow sorts text much faster once it is nearly in order, so it is first sorted by its opening bytes.
    padded = pc.binary_join_element_wise(values.take(words).cast(pa.binary()), bytes(8), b"")
    openings = pc.binary_slice(padded, 0, 8).buffers()[2] or b""
    words = words[sort_with_order((np.frombuffer(openings, ">u8", len(words)) >> 28).astype(np.int64))[1]]
    order = np.append(
        numbers[np.argsort(to_numpy(values.take(numbers).cast(pa.float64())), kind="stable")],
        words[to_numpy(pc.sort_indices(values.take(words)))],
    )
    place = np.full(len(values), len(values))
    place[order[::-1] if descending else order] = np.arange(len(order))
    return place[to_numpy(encoded.indices)]
