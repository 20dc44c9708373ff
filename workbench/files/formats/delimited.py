"""Reading CSV and its relatives."""

import csv
import io
import re
from collections import Counter

from workbench.core.progress import Progress
from workbench.files import limits
from workbench.files.formats.delimited_rows import split_cells, substituted, unused_character
from workbench.files.grid import Grid, ReadAs, RowNote
from workbench.files.headers import HEAD_ROWS, is_heading
from workbench.files.limits import FileProblem
from workbench.files.text import line_end_of

_USUAL = "\t;,|"
_UNUSUAL = "¬¦~^§\x1f\x01"
_NAMED = {"tab": "\t", "\\t": "\t", "comma": ",", "semicolon": ";", "pipe": "|", "space": " "}
_DECLARED = re.compile(r'"?sep=(.)"?\r?$', re.IGNORECASE | re.MULTILINE)
_SAMPLE_ROWS = 200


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


def _sample_rows(sample: str, delimiter: str, spaced: bool = False) -> list[list[str]]:
    rows = []
    lines = io.StringIO(sample[: csv.field_size_limit() - 1], newline="")
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=spaced)
    for row in filter(None, reader):
        rows.append(row)
        if len(rows) == _SAMPLE_ROWS:
            break
    return rows


def _spaced_share(rows: list[list[str]]) -> float:
    later = [cell for row in rows for cell in row[1:] if cell]
    return sum(cell.startswith(" ") for cell in later) / max(len(later), 1)


def _familiar_header(rows: list[list[str]]) -> int:
    """The place of the first row with familiar headings, or else of the first row."""
    return next((place for place, row in enumerate(rows[:HEAD_ROWS]) if sum(map(is_heading, row[:20])) > 1), 0)


def _fit(sample: str, delimiter: str) -> float:
    rows = _sample_rows(sample, delimiter)
    # Lines above a familiar header have no say.
    rows = rows[_familiar_header(rows) :]
    counts = Counter(len(row) for row in rows if len(row) > 1)
    if not counts:
        return 0
    width, alike = counts.most_common(1)[0]
    # A comma that is followed by a space is more often punctuation, and a wrong separator leaves quotes behind.
    quoted = sum(cell.endswith('"') for row in rows for cell in row) / sum(map(len, rows))
    share = (counts.total() + alike) / 2 / len(rows)
    return share + 0.25 * (1 - 1 / width) - 0.15 * _spaced_share(rows) - 0.25 * quoted


def read_delimited(data: bytes, sample: str, delimiter: str | None, encoding: str, progress: Progress) -> Grid:
    """The file's cells. `data` is UTF-8, and `sample` its start."""
    splitter = delimiter if delimiter and delimiter.isascii() else unused_character(data)
    if delimiter and splitter != delimiter:
        # Arrow splits at single bytes only.
        data = data.replace(delimiter.encode(), splitter.encode())
    spaced = delimiter is not None and _spaced_share(_sample_rows(sample, delimiter)) > 0.8
    if spaced:
        # In `Smith, "14 High Street, Margate"` the quote is meant to open the cell.
        data = re.sub(
            f'{re.escape(splitter)} "(?!"[^{re.escape(splitter)}\r\n])'.encode(), lambda found: found[0][::2], data
        )
    rows = (_sample_rows(sample, delimiter, spaced) if delimiter else []) or [[""]]
    width = Counter(map(len, rows)).most_common(1)[0][0]
    limits.check_shape(1, width)

    cells, lengths, faults = split_cells(data, splitter, width, len(rows[_familiar_header(rows)]), progress)
    if delimiter and splitter != delimiter:
        cells = substituted(cells, splitter, delimiter)
    read_as = ReadAs("delimited", encoding=encoding, delimiter=delimiter or ",", line_end=line_end_of(sample))
    declaration = [RowNote(1, "names the separator")] if _DECLARED.match(sample) else []
    return Grid(cells, read_as, lengths=lengths, faults=faults, left_out=declaration)
