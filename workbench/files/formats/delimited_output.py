"""Writing CSV and its relatives."""

import codecs
from collections import deque
from collections.abc import Generator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from itertools import groupby, starmap
from typing import BinaryIO

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from workbench.core.arrays import Ints, Mask, is_among, text_bytes, to_numpy
from workbench.core.coded import Text, strings
from workbench.core.progress import Progress
from workbench.files.cells import any_cell_holds, as_text, cells_at, cells_holding
from workbench.files.excerpts import Excerpt, SharedColumns, Stretch
from workbench.files.grid import WRITING, ReadAs
from workbench.files.text import from_utf8

_PAST_THE_END = 1 << 31  # of any cell
_CALL = r"[A-Za-z][\w.]*"
_FORMULA = rf"(?s)^[\t\r\n]*(=|[-+@](.*([|!]|{_CALL}\()|(.*[-+*/&^=<>(,;])?\s*{_CALL}\s+\())"
_MAY_START_FORMULA = np.isin(np.arange(256), list(b"=+-@\t\r\n"))


def write_delimited(
    file: BinaryIO,
    table: Excerpt,
    headings: Sequence[str],
    like: ReadAs,
    guard: bool,
    in_flight: int,
    progress: Progress,
) -> int:
    """Write the table, as UTF-8 if no encoding is given, and return how many cells were guarded."""
    delimiter, line_end = like.delimiter or ",", like.line_end or "\r\n"
    header = Excerpt.of(pa.table([strings([heading]) for heading in headings], names=list(headings)))
    excerpts = [table] if like.header_row == 0 else [header, table]
    stretches = [(one.shared, stretch) for one in excerpts for stretch in one.stretches()]
    if like.encoding is None and any(starmap(_goes_beyond_ascii, stretches)):
        # Without the mark, Excel shows Zoë as ZoÃ«.
        file.write(codecs.BOM_UTF8)
    guarded = 0

    def pieces() -> Generator[memoryview, None, None]:
        nonlocal guarded
        with ThreadPoolExecutor(in_flight) as pool:
            coming: deque[Future[tuple[pa.Array, int]]] = deque()
            for done in range(len(stretches)):
                if done % in_flight == 0:
                    progress.report(WRITING, done / len(stretches))
                for shared, stretch in stretches[done + len(coming) : done + in_flight]:
                    coming.append(pool.submit(_lines, shared, stretch, delimiter, line_end, guard))
                lines, count = coming.popleft().result()
                guarded += count
                yield text_bytes(lines)[0]

    # Closed here even if the write fails. Left to the garbage collector, joining its pool can deadlock.
    with closing(pieces()) as lines:
        file.writelines(lines if like.encoding in (None, "utf-8") else from_utf8(lines, like.encoding))
    return guarded


def guard_formulas(cells: pa.Array) -> tuple[pa.Array, int]:
    """An apostrophe before each cell that a spreadsheet would run, and how many there were."""
    if not _may_be_formulas(cells).any():
        return cells, 0
    runs = pc.match_substring_regex(cells, _FORMULA)
    if not runs.true_count:
        return cells, 0
    return pc.if_else(runs, pc.binary_join_element_wise("'", cells, ""), cells), runs.true_count


def _may_be_formulas(cells: pa.Array) -> Mask:
    data, bounds = text_bytes(cells)
    starts: Mask = _MAY_START_FORMULA.take(np.frombuffer(data or b" ", np.uint8).take(bounds[:-1], mode="clip"))
    return starts


def _goes_beyond_ascii(shared: SharedColumns, stretch: Stretch) -> bool:
    suspects = shared.once(stretch.batch, _columns_beyond_ascii)
    return bool(_columns_beyond_ascii([*(cells_at(cells, stretch.rows) for cells in suspects), *stretch.further]))


def _columns_beyond_ascii(columns: Sequence[Text]) -> list[Text]:
    def highest_byte(column: Text) -> int:
        return int(np.frombuffer(text_bytes(_in_one_piece(column))[0], np.uint8).max(initial=0))

    return [column for column in columns if not pa.types.is_integer(column.type) and highest_byte(column) > 127]


def _in_one_piece(column: Text) -> pa.Array:
    text = as_text(column)
    if isinstance(text, pa.ChunkedArray):
        return text.chunk(0) if text.num_chunks == 1 else text.combine_chunks()
    return text


def _lines(shared: SharedColumns, stretch: Stretch, delimiter: str, line_end: str, guard: bool) -> tuple[pa.Array, int]:
    """A line for each row, and how many cells were guarded."""
    starts, guarded_rows = shared.once(stretch.batch, _joined, delimiter, guard)
    lines, guarded = cells_at(starts, stretch.rows), int(is_among(guarded_rows, stretch.rows).sum())
    if stretch.further:
        parts, more = _fit_to_write(stretch.further, delimiter, guard)
        parts[-1] = _ended(parts[-1], line_end)
        return _side_by_side([lines, *parts], delimiter), guarded + len(more)
    if shared.table.num_columns == 1:
        # An empty line would not be read back as a row.
        lines = pc.if_else(pc.equal(lines, ""), '""', lines)
    return _ended(lines, line_end), guarded


def _ended(cells: pa.Array, line_end: str) -> pa.Array:
    return pc.binary_replace_slice(cells, _PAST_THE_END, _PAST_THE_END, line_end)


def _joined(columns: Sequence[Text], delimiter: str, guard: bool) -> tuple[pa.Array, Ints]:
    """Each row's cells as one text, and the row of each cell that was guarded."""
    parts, guarded = _fit_to_write(columns, delimiter, guard)
    return _side_by_side(parts, delimiter), guarded


def _fit_to_write(columns: Sequence[Text], delimiter: str, guard: bool) -> tuple[list[pa.Array], Ints]:
    """The columns guarded and quoted, and the row of each cell that was guarded."""
    written, guarded = list(map(_in_one_piece, columns)), [np.zeros(0, np.intp)]
    # All the columns are searched in one go, since there may be hundreds and few need any change.
    cells, shape = pa.concat_arrays(written), (len(written), len(written[0]))
    for place in np.flatnonzero(_may_be_formulas(cells).reshape(shape).any(axis=1)) if guard else ():
        safe, count = guard_formulas(written[place])
        if count:
            guarded.append(np.flatnonzero(to_numpy(pc.not_equal(safe, written[place]))))
            written[place] = safe
    if len(guarded) > 1:
        cells = pa.concat_arrays(written)
    # Other separators are quoted too, so that a program that tries them splits no cell.
    needs_quotes = cells_holding(cells, f'{delimiter}"\r\n;\t').reshape(shape)
    for place in np.flatnonzero(needs_quotes.any(axis=1)):
        written[place] = _quoted(written[place], needs_quotes[place])
    return written, np.concatenate(guarded)


def _side_by_side(columns: list[pa.Array], delimiter: str) -> pa.Array:
    # Blank columns side by side are joined as one piece of text, since each piece costs the same.
    parts: list[pa.Array | str] = columns[:1]
    for is_blank, run in groupby(columns[1:], lambda column: not text_bytes(column)[0]):
        alike = list(run)
        parts += [delimiter * (len(alike) - 1)] if is_blank else alike
    return pc.binary_join_element_wise(*parts, delimiter)


def _quoted(cells: pa.Array, needed: Mask) -> pa.Array:
    rows, places = np.flatnonzero(needed), np.arange(len(cells))
    chosen = cells.take(rows)
    escaped = pc.replace_substring(chosen, '"', '""') if any_cell_holds(chosen, '"') else chosen
    places[rows] = len(cells) + np.arange(len(rows))
    return pa.concat_arrays([cells, pc.binary_join_element_wise('"', escaped, '"', "")]).take(places)
