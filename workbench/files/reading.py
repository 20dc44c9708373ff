"""Reading a file of any format as records."""

import hashlib
from pathlib import Path

from workbench.core.errors import InputError
from workbench.core.progress import Progress
from workbench.files import limits
from workbench.files.formats.delimited import choose_delimiter, read_delimited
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
        records = records_of(_read_text(data, source, progress), source.header_row)
    except FileProblem as problem:
        raise InputError(f"{path.name} {problem}") from None
    return records, hashlib.sha256(data).hexdigest()


def _read_bytes(path: Path) -> bytes:
    try:
        if path.stat().st_size > limits.MAX_FILE_BYTES:
            raise FileProblem(f"is over the limit of {limits.MAX_FILE_BYTES / 1e9:.0f} GB.")
        data = path.read_bytes()
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None
    if not data:
        raise FileProblem("is empty.")
    return data


def _read_text(data: bytes, source: Source, progress: Progress) -> Grid:
    encoding = encoding_of(data, source.encoding)
    data = to_utf8(data, encoding, progress)
    sample = data[:_SAMPLE_BYTES].decode(errors="ignore")
    return read_delimited(data, sample, choose_delimiter(sample, source.delimiter), encoding, progress)
