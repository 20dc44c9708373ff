"""Writing CSV and its relatives."""

import codecs
from collections import deque
from collections.abc import Generator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from itertools import groupby
from typing import BinaryIO

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from workbench.core.arrays import Mask, text_bytes
from workbench.core.progress import Progress
from workbench.files.cells import any_cell_holds, as_text, cells_holding
from workbench.files.grid import WRITING, ReadAs
from workbench.files.text import from_utf8

_CELLS_AT_ONCE = 300_000
_CALL = r"[A-Za-z][\w.]*"
_FORMULA = rf"(?s)^[\t\r\n]*(=|[-+@](.*([|!]|{_CALL}\()|(.*[-+*/&^=<>(,;])?\s*{_CALL}\s+\())"
_MAY_START_FORMULA = np.isin(np.arange(256), list(b"=+-@\t\r\n"))


def write_delimited(
    file: BinaryIO,
    table: pa.Table,
    headings: Sequence[str],
    like: ReadAs,
    guard: bool,
    in_flight: int,
    progress: Progress,
) -> int:
    """Write the table, as UTF-8 if no encoding is given, and return how many cells were guarded."""
    delimiter, line_end = like.delimiter or ",", like.line_end or "\r\n"
    batches = [batch.columns for batch in table.to_batches(_CELLS_AT_ONCE // max(table.num_columns, 1))]
    if like.header_row != 0:
        batches.insert(0, [pa.array([heading], pa.string()) for heading in headings])
    if like.encoding is None and any(_beyond_ascii(column) for batch in batches for column in batch):
        # Without the mark, Excel shows Zoë as ZoÃ«.
        file.write(codecs.BOM_UTF8)
    guarded = 0

    def pieces() -> Generator[memoryview, None, None]:
        nonlocal guarded
        with ThreadPoolExecutor(in_flight) as pool:
            coming: deque[Future[tuple[pa.Array, int]]] = deque()
            for done in range(len(batches)):
                if done % in_flight == 0:
                    progress.report(WRITING, done / len(batches))
                for columns in batches[done + len(coming) : done + in_flight]:
                    coming.append(pool.submit(_lines, columns, delimiter, line_end, guard))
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


def _beyond_ascii(column: pa.Array) -> bool:
    if pa.types.is_integer(column.type):
        return False
    words = column.dictionary if pa.types.is_dictionary(column.type) else column
    return bool(np.frombuffer(text_bytes(as_text(words))[0], np.uint8).max(initial=0) > 127)


def _lines(columns: Sequence[pa.Array], delimiter: str, line_end: str, guard: bool) -> tuple[pa.Array, int]:
    written, guarded = list(map(as_text, columns)), 0
    # All the columns are searched in one go, since there may be hundreds and few need any change.
    cells, shape = pa.concat_arrays(written), (len(written), len(written[0]))
    for place in np.flatnonzero(_may_be_formulas(cells).reshape(shape).any(axis=1)) if guard else ():
        written[place], count = guard_formulas(written[place])
        guarded += count
    if guarded:
        cells = pa.concat_arrays(written)
    # Other separators are quoted too, so that a program that tries them splits no cell.
    needs_quotes = cells_holding(cells, f'{delimiter}"\r\n;\t').reshape(shape)
    for place in np.flatnonzero(needs_quotes.any(axis=1)):
        written[place] = _quoted(written[place], needs_quotes[place])
    if len(written) == 1:
        # An empty line would not be read back as a row.
        written[0] = pc.if_else(pc.equal(written[0], ""), '""', written[0])
    # Blank columns side by side are joined as one piece of text, since each piece costs the same.
    parts: list[pa.Array | str] = written[:1]
    for is_blank, run in groupby(written[1:], lambda column: not text_bytes(column)[0]):
        alike = list(run)
        parts += [delimiter * (len(alike) - 1)] if is_blank else alike
    parts[-1] = pc.binary_join_element_wise(parts[-1], line_end, "")
    return pc.binary_join_element_wise(*parts, delimiter), guarded


def _quoted(cells: pa.Array, needed: Mask) -> pa.Array:
    rows, places = np.flatnonzero(needed), np.arange(len(cells))
    chosen = cells.take(rows)
    escaped = pc.replace_substring(chosen, '"', '""') if any_cell_holds(chosen, '"') else chosen
    places[rows] = len(cells) + np.arange(len(rows))
    return pa.concat_arrays([cells, pc.binary_join_element_wise('"', escaped, '"', "")]).take(places)
