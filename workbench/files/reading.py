"""Reading a file of any format as records."""

import codecs
import hashlib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from workbench.core.errors import InputError
from workbench.core.progress import Progress
from workbench.files import limits
from workbench.files.formats.delimited import choose_delimiter, is_certain, read_delimited
from workbench.files.formats.fixed_width import column_starts, read_fixed_width
from workbench.files.grid import READING, Grid
from workbench.files.limits import FileProblem
from workbench.files.records import Records, records_of
from workbench.files.text import encoding_of, to_utf8
from workbench.settings.sources import Source

_SAMPLE_BYTES = 1 << 17


def read_records(source: Source, progress: Progress) -> tuple[Records, str]:
    """The file's records and its SHA-256."""
    path = Path(source.path)
    progress.report(READING, 0)
    try:
        data = _read_bytes(path)
        with ThreadPoolExecutor(1) as beside:
            digest = beside.submit(hashlib.sha256, data)
            records = records_of(_read_grid(data, source, progress), source.header_row)
    except FileProblem as problem:
        problem.name_file(path.name)
        raise
    progress.report(READING, 1)
    return records, digest.result().hexdigest()


def first_lines(path: str, encoding: str) -> list[str]:
    """The start of a text file, for a person to look at."""
    try:
        with Path(path).open("rb") as file:
            start = file.read(_SAMPLE_BYTES)
    except OSError:
        return []
    return codecs.decode(start, encoding, "replace").removeprefix("\ufeff").splitlines()


def _read_bytes(path: Path) -> bytes:
    try:
        if path.stat().st_size > limits.MAX_FILE_BYTES:
            raise FileProblem(f"is over the limit of {limits.MAX_FILE_BYTES / 1e9:.0f} GB.")
        if not path.is_file():
            raise InputError(f"{path} is {'a folder, ' if path.is_dir() else ''}not a file.")
        data = path.read_bytes()
    except (FileNotFoundError, ValueError):
        raise InputError(f"{path} does not exist.") from None
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None
    if not data:
        raise FileProblem("is empty.")
    return data


def _read_grid(data: bytes, source: Source, progress: Progress) -> Grid:
    return _read_text(data, source, progress)


def _read_text(data: bytes, source: Source, progress: Progress) -> Grid:
    encoding = encoding_of(data, source.encoding)
    data = to_utf8(data, encoding, progress)
    if not data:
        raise FileProblem("is empty.")
    sample = data[:_SAMPLE_BYTES].decode(errors="ignore")
    delimiter = choose_delimiter(sample, source.delimiter)
    looks_fixed = source.delimiter is None and not is_certain(sample, delimiter) and column_starts(sample)
    if source.widths is not None or looks_fixed:
        return read_fixed_width(data, sample, source.widths, encoding, progress)
    return read_delimited(data, sample, delimiter, encoding, progress)
