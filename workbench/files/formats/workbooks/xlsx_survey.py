"""A quick pass over the XML of an xlsx sheet, for what Calamine does not tell."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import IO, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from workbench.core.arrays import Ints, Mask, text_bytes, to_numpy
from workbench.core.progress import Progress
from workbench.files import limits
from workbench.files.formats.workbooks.number_formats import GENERAL
from workbench.files.formats.workbooks.package import column_letters
from workbench.files.grid import READING

_BYTES_AT_ONCE = 1 << 21
_ADDRESS = re.compile(rb"(<(?:\w+:)?(?:c|row)\s(?:[^>]*?\s)?r=.)([A-Z]*)(\d+)")


class _Cells(NamedTuple):
    rows: Ints  # from 1, like the columns
    columns: Ints
    styles: Ints
    unsolved_rows: Ints
    last_row: int
    is_addressed: bool


class Survey(NamedTuple):
    styles: dict[int, Ints]  # each row's style, in the columns that have number formats; both from 0
    unsolved: list[int]  # the rows with formulas that were never worked out
    is_addressed: bool  # whether every cell states its place
    rows: Ints  # those that are filled, from 1
    columns: Ints


def survey(xml: IO[bytes], size: int, codes: list[str], progress: Progress) -> Survey:
    """What Calamine does not tell of a sheet.

    A sheet too large to hold is refused here, since Calamine would end the program.
    """
    is_formatted = np.array([code not in (GENERAL, "@") for code in codes])
    formatted: list[Ints] = []
    unsolved: set[int] = set()
    used_rows, used_columns = [], np.empty(0, np.int64)
    is_addressed = True
    last_row = height = width = filled = 0
    for piece in _whole_rows(xml):
        progress.report(READING, xml.tell() / size)
        rows, columns, styles, unsolved_rows, last_row, addressed = _filled_cells(piece, last_row)
        is_addressed &= addressed
        height, width = int(rows.max(initial=height)), int(columns.max(initial=width))
        filled += len(rows)
        limits.check_sheet(height, width, filled)
        used_rows.append(rows[np.diff(rows, prepend=0) != 0])
        used_columns = np.union1d(used_columns, np.flatnonzero(np.bincount(columns)))
        wanted = is_formatted.take(styles, mode="clip")
        formatted.append(np.stack([rows - 1, columns - 1, styles])[:, wanted].astype(np.int32))
        unsolved.update(unsolved_rows.tolist())
    by_column: dict[int, Ints] = defaultdict(lambda: np.full(height, -1, np.int32))
    for rows, columns, styles in formatted:
        for column in np.unique(columns).tolist():
            by_column[column][rows[columns == column]] = styles[columns == column]
    return Survey(by_column, sorted(unsolved), is_addressed, np.unique(np.concatenate(used_rows)), used_columns)


def without_gaps(xml: bytes, rows: Ints, columns: Ints) -> bytes:
    """A sheet's XML with these rows and columns moved up against each other, and the empty ones after them."""
    new_rows = {b"%d" % row: b"%d" % place for place, row in enumerate(rows.tolist(), 1)}
    new_columns = {column_letters(old - 1).encode(): column_letters(new).encode() for new, old in enumerate(columns)}
    spare_row, spare_column = b"%d" % (len(rows) + 1), column_letters(len(columns)).encode()

    def moved(found: re.Match[bytes]) -> bytes:
        return found[1] + (found[2] and new_columns.get(found[2], spare_column)) + new_rows.get(found[3], spare_row)

    return _ADDRESS.sub(moved, re.sub(rb"<(?:\w+:)?dimension\s[^>]*/>", b"", xml, count=1))


def _whole_rows(xml: IO[bytes]) -> Iterator[bytes]:
    held = b""
    while piece := xml.read(_BYTES_AT_ONCE):
        held += piece
        cut = max(held.rfind(b"</row>"), held.rfind(b":row>"), 0)
        yield held[:cut]
        held = held[cut:]
        if len(held) > 32 * _BYTES_AT_ONCE:
            raise limits.oversized_cell()
    yield held


def _filled_cells(xml: bytes, last_row: int) -> _Cells:
    """`xml` holds whole rows, which follow the row numbered `last_row`."""
    tags = pc.split_pattern(pa.array([xml], pa.binary()), b"<").values
    prefix = found[1] if (found := re.search(rb"<(\w+:|)row[\s>]", xml)) else b""
    is_row, is_cell, is_formula, is_value = (_opens(tags, prefix + name) for name in (b"row", b"c", b"f", b"v"))
    cells = tags.filter(is_cell)
    stated = _numbers(_attribute(tags.filter(is_row), rb"r=.(?P<row>\d{1,9})"))
    row_numbers = _count_on(stated, np.arange(len(stated)) == 0, last_row + 1)
    row_of = np.cumsum(is_row)[is_cell] - 1
    letters = pc.ascii_lpad(_attribute(cells, rb"r=.(?P<column>[A-Z]{1,4})"), 4, "@")
    digits = np.frombuffer(text_bytes(letters)[0], np.uint8).reshape(-1, 4) - ord("@")
    columns = _count_on(digits @ np.array([26**3, 26**2, 26, 1]), np.diff(row_of, prepend=-1) != 0, 1)
    styles = _numbers(_attribute(cells, rb"s=.(?P<style>\d{1,9})"))
    filled = np.append(~(to_numpy(pc.starts_with(tags, b"/")) | is_cell)[1:], False)[is_cell]

    cell_of = np.cumsum(is_cell) - 1
    unsolved = np.setdiff1d(cell_of[is_formula], cell_of[is_value & ~to_numpy(pc.ends_with(tags, b">"))])
    # A formula whose value is empty text says so.
    unsolved = unsolved[~to_numpy(pc.match_substring_regex(cells.take(unsolved), rb"\st=.str"))]
    rows = row_numbers[row_of]
    last_row, is_addressed = int(row_numbers.max(initial=last_row)), bool(digits[:, -1].all() and stated.all())
    return _Cells(rows[filled], columns[filled], styles[filled], rows[unsolved], last_row, is_addressed)


def _opens(tags: pa.Array, name: bytes) -> Mask:
    openings = pa.array([name + after for after in (b" ", b">", b"/", b"\n", b"\r", b"\t")])
    return to_numpy(pc.is_in(pc.binary_slice(tags, 0, len(name) + 1), openings))


def _attribute(tags: pa.Array, pattern: bytes) -> pa.Array:
    return pc.struct_field(pc.extract_regex(tags, rb"\s" + pattern), 0).fill_null(b"").cast(pa.string())


def _numbers(digits: pa.Array) -> Ints:
    return to_numpy(pc.ascii_lpad(digits, 1, "0").cast(pa.int64()))


def _count_on(stated: Ints, restarts: Mask, first: int) -> Ints:
    """A row or cell may leave out its number, which is then one more than the last."""
    stated = np.where(restarts & (stated == 0), first, stated)
    places = np.arange(len(stated))
    last_stated = np.maximum.accumulate(np.where(stated > 0, places, 0))
    counted: Ints = stated[last_stated] + places - last_stated
    return counted
