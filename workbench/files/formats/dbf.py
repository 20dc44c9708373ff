"""dBase and FoxPro tables."""

import re
import struct
from collections.abc import Iterator, Sequence
from datetime import date
from pathlib import Path
from typing import Any, BinaryIO

import dbfread
import pyarrow as pa
import pyarrow.compute as pc
from dbfread.codepages import codepages

from workbench.core.arrays import text_bytes
from workbench.core.progress import Progress
from workbench.files import limits
from workbench.files.cells import as_text
from workbench.files.grid import WRITING, Grid, ReadAs, RowNote, gather, table_of
from workbench.files.limits import FileProblem
from workbench.files.text import encoding_of, errors_for, from_utf8, not_encoded_as

_HEADER = struct.Struct("<4BIHH17xB2x")
_FIELD = struct.Struct("<11sc4xB15x")
_MAX_FIELDS, _MAX_WIDTH, _MAX_NAME = 255, 254, 10
_ROWS_AT_ONCE = 50_000


class _AsWritten(dbfread.FieldParser):
    def parseN(self, field: Any, data: bytes) -> str:
        return data.strip(b" \0").decode("latin-1")

    parseF = parseL = parseN

    def parseD(self, field: Any, data: bytes) -> str:
        text = self.parseN(field, data)
        return f"{text[:4]}-{text[4:6]}-{text[6:]}" if len(text) == 8 and text.isdigit() and int(text) else text


def read_dbf(path: Path, data: bytes, chosen_encoding: str | None, progress: Progress) -> Grid:
    *_, count, start, length, language = _HEADER.unpack_from(data)
    if len(data) < start + count * length:
        raise FileProblem(f"is cut short: it should have {count:,} records.")
    declared = codepages[language][0] if language and language in codepages else None
    encoding = encoding_of(data[start:].translate(None, bytes(range(32))), chosen_encoding or declared)
    try:
        table = dbfread.DBF(
            path,
            encoding,
            parserclass=_AsWritten,
            recfactory=lambda fields: ["" if value is None else str(value) for _, value in fields],
            char_decode_errors=errors_for(encoding),
        )
        limits.check_shape(count, len(table.fields))
        marks = data[start : start + count * length : length]
        live, deleted = iter(table), iter(table.deleted)
        cells = gather((next(deleted if mark == ord("*") else live) for mark in marks), progress, count)
    except dbfread.MissingMemoFile:
        raise FileProblem("needs its memo file (.dbt or .fpt) in the same folder.") from None
    except UnicodeError:
        raise not_encoded_as(encoding) from None
    return Grid(
        cells if count else table_of([pa.array([], pa.string())] * len(table.fields)),
        ReadAs("dbf", encoding=encoding),
        headings=table.field_names,
        left_out=[RowNote(row, "marked as deleted") for row, mark in enumerate(marks, 1) if mark == ord("*")],
    )


def write_dbf(file: BinaryIO, table: pa.Table, headings: Sequence[str], like: ReadAs, progress: Progress) -> None:
    """Every field is of characters."""
    encoding = like.encoding or "utf-8"
    measure, pad = (pc.binary_length, pc.ascii_rpad) if encoding == "utf-8" else (pc.utf8_length, pc.utf8_rpad)
    columns = [as_text(column) for column in table.columns]
    widths = [pc.max(measure(column)).as_py() or 1 for column in columns]
    if len(widths) > _MAX_FIELDS or max(widths) > _MAX_WIDTH:
        raise FileProblem(f"would pass dBase's {_MAX_FIELDS} fields of {_MAX_WIDTH} characters. Export as CSV or xlsx.")
    language = next((code for code, (name, _) in codepages.items() if name == encoding), 0)
    today, start = date.today(), _HEADER.size + _FIELD.size * len(widths) + 1
    file.write(
        _HEADER.pack(3, today.year - 1900, today.month, today.day, table.num_rows, start, sum(widths) + 1, language)
    )
    for name, width in zip(_field_names(headings, encoding), widths, strict=True):
        file.write(_FIELD.pack(name, b"C", width))

    def pieces() -> Iterator[memoryview]:
        for first in range(0, table.num_rows, _ROWS_AT_ONCE):
            progress.report(WRITING, first / table.num_rows)
            padded = [pad(one.slice(first, _ROWS_AT_ONCE), width) for one, width in zip(columns, widths, strict=True)]
            for records in pc.binary_join_element_wise(" ", *padded, "").chunks:
                yield text_bytes(records)[0]

    file.write(b"\r")
    for piece in from_utf8(pieces(), encoding):
        file.write(piece)
    if file.tell() != start + table.num_rows * (sum(widths) + 1):
        raise FileProblem(f"cannot be written in {encoding}. Export as CSV or xlsx.")
    file.write(b"\x1a")


def _field_names(headings: Sequence[str], encoding: str) -> list[bytes]:
    names: list[bytes] = []
    for heading in headings:
        whole = re.sub(r"\s", "_", heading or "FIELD").encode(encoding, "replace")
        name = stem = whole[:_MAX_NAME].decode(encoding, "ignore").encode(encoding)
        number = 1
        while name.upper() in map(bytes.upper, names):
            number += 1
            name = stem[: _MAX_NAME - len(str(number))].decode(encoding, "ignore").encode(encoding) + b"%d" % number
        names.append(name)
    return names
