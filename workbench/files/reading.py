"""Reading a file of any format as records."""

import codecs
import hashlib
import io
import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from zipfile import ZipFile

from workbench.core.errors import InputError
from workbench.core.progress import Progress
from workbench.files import limits
from workbench.files.formats.delimited import choose_delimiter, is_certain, read_delimited
from workbench.files.formats.fixed_width import column_starts, read_fixed_width
from workbench.files.grid import READING, Grid
from workbench.files.limits import FileProblem
from workbench.files.records import Records, records_of
from workbench.files.sheets import damage_explained, read_sheet
from workbench.files.text import encoding_of, to_utf8
from workbench.settings.sources import Source

_SAMPLE_BYTES = 1 << 17
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
# A version, a date, the sizes and the first field, whose name ends in a zero and is followed by its type.
_DBASE = re.compile(
    rb"[\x02-\x05\x30-\x32\x43\x63\x83\x8b\xcb\xf5\xfb].[\0-\x0c][\0-\x1f].{8}\0\0.{18}[^\0].{10}[A-Z]", re.DOTALL
)
_OTHER_TEXT = re.compile(
    r"\s*(?:%PDF-|\{\\rtf|<(?:\?xml|!doctype|html|head|table|meta)\b|\[?\s*\{\s*\"[^\"]*\"\s*:)", re.IGNORECASE
)
_PASSWORD = "is protected by a password. Save a copy without one."


def read_records(source: Source, progress: Progress) -> tuple[Records, str]:
    """The file's records and its SHA-256."""
    path = Path(source.path)
    progress.report(READING, 0)
    try:
        data = _read_bytes(path)
        with ThreadPoolExecutor(1) as beside:
            digest = beside.submit(hashlib.sha256, data)
            records = records_of(_read_grid(data, source, progress), source.header_row)
    except MemoryError:
        raise InputError(f"There is not enough memory to read {path.name}.") from None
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
    """The file's cells. Its content decides the format, not its name, and a format's library loads only if needed."""
    if data.startswith(b"PK\x03\x04"):
        with damage_explained("workbook"), ZipFile(io.BytesIO(data)) as archive:
            return _read_zipped(data, archive, source, progress)
    if data.startswith(_OLD_OFFICE):
        from workbench.files.formats.xls import xls_sheets

        if "EncryptedPackage".encode("utf-16-le") in data:
            raise FileProblem(_PASSWORD)
        with damage_explained("workbook, or has a password"):
            return read_sheet("xls", xls_sheets(data, progress), source.sheet)
    if data.startswith(b"PAR1") and (data.endswith(b"PAR1") or b"\0" in data[:1000]):
        from workbench.files.formats.parquet import read_parquet

        with damage_explained("Parquet file"):
            return read_parquet(data, progress)
    if _DBASE.match(data):
        from workbench.files.formats.dbf import read_dbf

        with damage_explained("dBase file"):
            return read_dbf(Path(source.path), data, source.encoding, progress)
    return _read_text(data, source, progress)


def _read_zipped(data: bytes, archive: ZipFile, source: Source, progress: Progress) -> Grid:
    limits.check_unpacked(sum(member.file_size for member in archive.infolist()), limits.MAX_UNPACKED_BYTES)
    members = {name.lower() for name in archive.namelist()}
    if "meta-inf/manifest.xml" in members:
        from workbench.files.formats.ods import ods_sheets

        if b"encryption-data" in archive.read("META-INF/manifest.xml"):
            raise FileProblem(_PASSWORD)
        return read_sheet("ods", ods_sheets(archive, progress), source.sheet)
    if members.isdisjoint(("xl/workbook.xml", "xl\\workbook.xml")):
        raise FileProblem("is a zip archive, but no xlsx or ods workbook. Unpack the list, or save it as xlsx or CSV.")
    from workbench.files.formats.xlsx import xlsx_sheets

    return read_sheet("xlsx", xlsx_sheets(data, archive, progress), source.sheet)


def _read_text(data: bytes, source: Source, progress: Progress) -> Grid:
    encoding = encoding_of(data, source.encoding)
    data = to_utf8(data, encoding, progress)
    if not data:
        raise FileProblem("is empty.")
    sample = data[:_SAMPLE_BYTES].decode(errors="ignore")
    if source.delimiter is None and _OTHER_TEXT.match(sample):
        raise FileProblem("is a web page, XML, JSON or a document, not a table. Save the list as CSV or xlsx.")
    delimiter = choose_delimiter(sample, source.delimiter)
    looks_fixed = source.delimiter is None and not is_certain(sample, delimiter) and column_starts(sample)
    if source.widths is not None or looks_fixed:
        return read_fixed_width(data, sample, source.widths, encoding, progress)
    return read_delimited(data, sample, delimiter, encoding, progress)
