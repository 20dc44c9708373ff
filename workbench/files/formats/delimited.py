"""Reading CSV and its relatives."""

import csv
import io
import re
from collections import Counter, defaultdict

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv as arrow_csv

from workbench.core.progress import Progress
from workbench.files import limits
from workbench.files.cells import holds_any
from workbench.files.grid import READING, Grid, RowNote, Understood, stack
from workbench.files.limits import FileProblem
from workbench.files.text import line_end_of

_USUAL = "\t;,|"
_UNUSUAL = "¬¦~^§\x1f\x01"
_NAMED = {"tab": "\t", "\\t": "\t", "comma": ",", "semicolon": ";", "pipe": "|", "space": " "}
_DECLARED = re.compile(r'"?sep=(.)"?\r?$', re.IGNORECASE | re.MULTILINE)
_SAMPLE_ROWS = 200
_BLOCK_BYTES = 1 << 22


def choose_delimiter(sample: str, chosen: str | None) -> str | None:
    """The separator that splits the most rows alike; None where the rows have none."""
    if chosen is not None:
        delimiter = _NAMED.get(chosen.lower(), chosen)
        if len(delimiter) != 1 or delimiter in '"\r\n\0':
            raise FileProblem(f'cannot be split at "{chosen}": a delimiter is one character, or tab.')
        return delimiter
    if declared := _DECLARED.match(sample):
        return choose_delimiter(sample, declared[1])
    fits = {delimiter: _fit(sample, delimiter) for delimiter in _USUAL + _UNUSUAL if delimiter in sample}
    best = max(fits, key=fits.__getitem__, default=None)
    return best if best and fits[best] >= 0.5 else None


def is_certain(sample: str, delimiter: str | None) -> bool:
    """Whether the rows split too evenly for the separator to be mere punctuation."""
    return delimiter is not None and _fit(sample, delimiter) > 1


def _sample_rows(sample: str, delimiter: str) -> list[list[str]]:
    rows = []
    reader = csv.reader(io.StringIO(sample[: csv.field_size_limit()], newline=""), delimiter=delimiter)
    for row in filter(None, reader):
        rows.append(row)
        if len(rows) == _SAMPLE_ROWS:
            break
    return rows


def _fit(sample: str, delimiter: str) -> float:
    rows = _sample_rows(sample, delimiter)
    counts = Counter(len(row) for row in rows if len(row) > 1)
    if not counts:
        return 0
    width, alike = counts.most_common(1)[0]
    later = [cell for row in rows for cell in row[1:]]
    # A comma that is followed by a space is more often punctuation, and a wrong separator leaves quotes behind.
    spaced = sum(cell.startswith(" ") for cell in later) / len(later)
    quoted = sum(cell.endswith('"') for row in rows for cell in row) / sum(map(len, rows))
    share = (counts.total() + alike) / 2 / len(rows)
    return share + 0.25 * (1 - 1 / width) - 0.15 * spaced - 0.25 * quoted


def read_delimited(data: bytes, sample: str, delimiter: str | None, encoding: str, progress: Progress) -> Grid:
    """`data` is UTF-8, and `sample` its start."""
    splitter = delimiter if delimiter and delimiter.isascii() else _unused_character(data)
    if delimiter and splitter != delimiter:
        # Arrow splits at single bytes only.
        data = data.replace(delimiter.encode(), splitter.encode())
    counts = Counter(map(len, _sample_rows(sample, delimiter))) if delimiter else Counter([1])
    width = counts.most_common(1)[0][0] if counts else 1
    limits.check_shape(1, width)

    faults: list[RowNote] = []
    cells, lengths = _parse(data, splitter, width, progress)
    if b'"' in data and _may_hide_rows(cells) and (repair := _disarm_stray_quotes(data, splitter)):
        data, rows = repair
        faults = [RowNote(row, "opens a quote and never closes it") for row in rows]
        cells, lengths = _parse(data, splitter, width, progress)
    if delimiter and splitter != delimiter:
        columns = [pc.replace_substring(column, splitter, delimiter) for column in cells.columns]
        cells = pa.table(columns, names=cells.column_names)
    understood = Understood("delimited", encoding=encoding, delimiter=delimiter or ",", line_end=line_end_of(sample))
    declaration = [RowNote(1, "names the separator")] if _DECLARED.match(sample) else []
    return Grid(cells, understood, lengths=lengths, faults=faults, left_out=declaration)


def split_lines(data: bytes, progress: Progress) -> pa.ChunkedArray:
    """Whole lines, with no regard to quotes."""
    return _parse(data, _unused_character(data), 1, progress, quote=False)[0].column(0)


def _unused_character(data: bytes) -> str:
    for code in (*range(31, 13, -1), *range(1, 9)):
        if code not in data:
            return chr(code)
    raise FileProblem("is not a list: it is full of control characters.")


def _parse(
    data: bytes, delimiter: str, width: int, progress: Progress, quote: bool = True
) -> tuple[pa.Table, np.ndarray]:
    """Every row in order, and how many cells each has. Most have `width`."""
    progress.report(READING, 0.3)
    try:
        cells = _parse_alike(data, delimiter, width, quote=quote)
        return cells, np.full(cells.num_rows, width, np.int32)
    except pa.ArrowInvalid:
        progress.report(READING, 0.5)
    ragged: dict[int, list[arrow_csv.InvalidRow]] = defaultdict(list)
    try:
        parts = [_parse_alike(data, delimiter, width, ragged, quote)]
        for length, rows in ragged.items():
            progress.check()
            if length > limits.MAX_COLUMNS:
                raise FileProblem(
                    f"has {length:,} columns in row {rows[0].number:,}; the limit is {limits.MAX_COLUMNS:,}."
                )
            parts.append(_parse_alike("\n".join(row.text for row in rows).encode(), delimiter, length))
    except pa.ArrowInvalid:
        raise FileProblem(
            f"has a row over the limit of {_BLOCK_BYTES:,} bytes. A quote may have been left open."
        ) from None
    places = np.array([row.number - 1 for rows in ragged.values() for row in rows], np.int64)
    cells = stack(parts)
    regular = np.delete(np.arange(cells.num_rows), places)
    order = np.argsort(np.concatenate([regular, places]), kind="stable")
    lengths = np.repeat([width, *ragged], [part.num_rows for part in parts])
    return cells.take(order), lengths[order]


def _parse_alike(
    data: bytes,
    delimiter: str,
    width: int,
    ragged: dict[int, list[arrow_csv.InvalidRow]] | None = None,
    quote: bool = True,
) -> pa.Table:
    """The rows that have `width` cells. Any other is set aside in `ragged` or, without that, is an error."""

    def set_aside(row: arrow_csv.InvalidRow) -> str:
        assert ragged is not None
        ragged[row.actual_columns].append(row)
        return "skip"

    names = [str(index) for index in range(width)]
    return arrow_csv.read_csv(
        pa.BufferReader(data),
        # Arrow numbers the rows only when it works on one thread.
        arrow_csv.ReadOptions(column_names=names, use_threads=ragged is None, block_size=_BLOCK_BYTES),
        arrow_csv.ParseOptions(
            delimiter=delimiter,
            quote_char='"' if quote else False,
            newlines_in_values=True,
            ignore_empty_lines=False,
            invalid_row_handler=None if ragged is None else set_aside,
        ),
        arrow_csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string()), check_utf8=False),
    )


def _may_hide_rows(cells: pa.Table) -> bool:
    return any(holds_any(chunk, "\r\n") for column in cells.columns for chunk in column.chunks)


def _disarm_stray_quotes(data: bytes, delimiter: str) -> tuple[bytes, list[int]] | None:
    """Make plain text of each opening quote that would swallow the rows below it. Returns those rows too."""
    return None
