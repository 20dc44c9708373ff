"""Reading a file of any format as records."""

import codecs
import dataclasses
import hashlib
import io
import os
import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from zipfile import ZipFile

from msgspec.structs import replace

from workbench.core.errors import InputError
from workbench.core.progress import Progress
from workbench.files import limits
from workbench.files.archives import GZIP, ZIP, Contents, document_format, is_archive, on_disk, unpacked
from workbench.files.formats.delimited import choose_delimiter, is_certain, read_delimited
from workbench.files.formats.fixed_width import column_starts, read_fixed_width
from workbench.files.grid import READING, Grid, with_garbled_rows
from workbench.files.limits import FileProblem
from workbench.files.records import Records, records_of
from workbench.files.sheets import damage_explained, read_sheet
from workbench.files.text import replaced, to_utf8
from workbench.settings.sources import Source

_SAMPLE_BYTES = 1 << 17
_MOST_LAST_BLANKS = 10_000
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
# A version, a date, the sizes and the first field, whose name ends in a zero and is followed by its type.
_DBASE = re.compile(
    rb"[\x02-\x05\x30-\x32\x43\x63\x83\x8b\x8c\xcb\xf5\xfb].[\0-\x0c][\0-\x1f].{8}\0\0.{18}"
    rb"(?:[^\0].{10}|.{36}[^\0].{31})[A-Z+@]",
    re.DOTALL,
)
_DOCUMENT = re.compile(rb"\s*(?:%PDF-|\{\\rtf|\[?\s*\{\s*\"[^\"]*\"\s*:)")
# A mail merge's headings may be <Title> or <Address>, so other tags count only if a table follows.
_MARKUP = re.compile(r"(?is)\s*<(?:(?:\?xml|!doctype|html|head|meta|\w*:?Workbook)\b|(?:.*?<)?table\b)")
_WEB_ARCHIVE = re.compile(rb"\s*MIME-Version:", re.IGNORECASE)
_CHARSET = re.compile(rb"\s*<.{0,2000}?(?:charset|encoding)=[\"']?(?:windows-|cp)(125[013-8])", re.I | re.DOTALL)
_VCARD = re.compile(r"\s*BEGIN:VCARD\s", re.IGNORECASE)
_FOLD_WITHIN_CHARACTER = rb"([\x80-\xf4])\r?\n[ \t]([\x80-\xbf])"


def read_records(source: Source, progress: Progress) -> tuple[Records, str]:
    """The file's records and its SHA-256."""
    path = Path(source.path)
    progress.report(READING, 0)
    try:
        data = _read_bytes(path)
        with ThreadPoolExecutor(1) as beside:
            digest = beside.submit(hashlib.sha256, data)
            records = records_of(_read_file(on_disk(path, data), source, progress), source.header_row)
    except MemoryError:
        raise InputError(f"There is not enough memory to read {path.name}.") from None
    except FileProblem as problem:
        problem.name_file(path.name)
        raise
    progress.report(READING, 1)
    return records, digest.result().hexdigest()


def first_lines(path: str, encoding: str, sheet: str | None = None) -> list[str]:
    """The start of a text file, or of the one that is packed in it, for a person to look at."""
    try:
        with Path(path).open("rb") as file:
            start = file.read(_SAMPLE_BYTES)
            if start.startswith((GZIP, ZIP)):
                start = unpacked(start + file.read(), sheet, Progress()).contents.data[:_SAMPLE_BYTES]
    except (OSError, FileProblem):
        return []
    return codecs.decode(start, encoding, "replace").removeprefix("\ufeff").splitlines()


def _read_bytes(path: Path) -> bytes:
    if (shown := str(path).encode(errors="replace").decode()) != str(path):
        # No project, summary or report could name it.
        raise InputError(f"The name of {shown} is not UTF-8 text. Rename it, or its folder.")
    try:
        if path.stat().st_size > limits.MAX_FILE_BYTES:
            raise FileProblem(f"is over the limit of {limits.MAX_FILE_BYTES / 1e9:.0f} GB.")
        if not path.is_file():
            raise InputError(f"{path} is {'a folder, ' if path.is_dir() else ''}not a file.")
        data = path.read_bytes()
    except (FileNotFoundError, ValueError):
        missing = path if os.path.exists(path.anchor or ".") else f"The drive of {path}"  # noqa: PTH110
        raise InputError(f"{missing} does not exist.") from None
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None
    return data


def _read_file(contents: Contents, source: Source, progress: Progress) -> Grid:
    if not is_archive(contents.data):
        return _read_grid(contents, source, progress)
    member = unpacked(contents.data, source.sheet, progress)
    try:
        grid = _read_grid(member.contents, replace(source, sheet=member.sheet), progress)
    except FileProblem as problem:
        member.explain(problem)
        raise
    return dataclasses.replace(grid, read_as=member.within_archive(grid.read_as))


def _read_grid(contents: Contents, source: Source, progress: Progress) -> Grid:
    """The file's cells. Its content decides the format, not its name, and a format's library loads only if needed."""
    data = contents.data
    if data.startswith(ZIP):
        with damage_explained("workbook"), ZipFile(io.BytesIO(data)) as archive:
            return _read_zipped(archive, source, progress)
    if data.startswith(GZIP):
        raise _not_a_table()
    if data.startswith(_OLD_OFFICE):
        from workbench.files.formats.workbooks.xls import xls_sheets

        if "EncryptedPackage".encode("utf-16-le") in data:
            raise limits.password_protected()
        with damage_explained("workbook, or has a password"):
            return read_sheet("xls", xls_sheets(data, progress), source.sheet)
    if data.startswith(b"PAR1") and (data.endswith(b"PAR1") or b"\0" in data[:1000]):
        from workbench.files.formats.parquet import read_parquet

        with damage_explained("Parquet file"):
            return read_parquet(data, progress)
    if _DBASE.match(data):
        from workbench.files.formats.dbf import read_dbf

        with damage_explained("dBase file"):
            return read_dbf(contents, source.encoding, progress)
    if _WEB_ARCHIVE.match(data):
        from workbench.files.formats.workbooks.markup import pages_in_web_archive

        with damage_explained("web page"):
            data = pages_in_web_archive(data)
    return _read_text(data, source, progress)


def _read_zipped(archive: ZipFile, source: Source, progress: Progress) -> Grid:
    limits.check_unpacked(sum(member.file_size for member in archive.infolist()), limits.MAX_UNPACKED_BYTES)
    form = document_format(archive)
    if form == "ods":
        from workbench.files.formats.workbooks.ods import ods_sheets

        return read_sheet("ods", ods_sheets(archive, progress), source.sheet)
    if form == "xlsb":
        from workbench.files.formats.workbooks.xlsb import xlsb_sheets

        return read_sheet("xlsb", xlsb_sheets(archive, progress), source.sheet)
    if form == "xlsx":
        from workbench.files.formats.workbooks.xlsx import xlsx_sheets

        return read_sheet("xlsx", xlsx_sheets(archive, progress), source.sheet)
    raise _not_a_table()


def _read_text(data: bytes, source: Source, progress: Progress) -> Grid:
    if source.delimiter is None and _DOCUMENT.match(data[:_SAMPLE_BYTES].removeprefix(codecs.BOM_UTF8)):
        raise _not_a_table()
    if _VCARD.match(data[:100].decode(errors="ignore").removeprefix("\ufeff")):
        data = replaced(data, _FOLD_WITHIN_CHARACTER, rb"\1\2")
    # Pages claim UTF-8 or Latin-1 whatever they hold, so only the other code pages are believed.
    declared = f"cp{found[1].decode()}" if (found := _CHARSET.match(data[:_SAMPLE_BYTES])) else None
    text = to_utf8(data, source.encoding, progress, declared)
    return with_garbled_rows(_split(text.data, text.encoding, source, progress), text.garbled)


def _split(data: bytes, encoding: str, source: Source, progress: Progress) -> Grid:
    """The cells of some UTF-8."""
    unasked = source.delimiter is None and source.widths is None
    if data[-_MOST_LAST_BLANKS:].isspace():
        data = data.rstrip(b"\r\n")
    if not data:
        raise FileProblem("is empty.")
    sample = data[:_SAMPLE_BYTES].decode(errors="ignore")
    if unasked and _VCARD.match(sample):
        from workbench.files.formats.vcard import read_vcards

        return read_vcards(data, encoding, progress)
    if unasked and _MARKUP.match(sample):
        from workbench.files.formats.workbooks.markup import markup_sheets

        with damage_explained("web page or XML spreadsheet"):
            return read_sheet(*markup_sheets(data, progress), source.sheet, encoding)
    delimiter = choose_delimiter(sample, source.delimiter)
    looks_fixed = source.delimiter is None and not is_certain(sample, delimiter) and column_starts(sample)
    if source.widths is not None or looks_fixed:
        return read_fixed_width(data, sample, source.widths, encoding, progress)
    return read_delimited(data, sample, delimiter, encoding, progress)


def _not_a_table() -> FileProblem:
    return FileProblem("is JSON, a document or an archive within another, not a table. Save the list as CSV or xlsx.")
