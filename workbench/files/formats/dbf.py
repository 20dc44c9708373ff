"""dBase and FoxPro tables.

They are read here because the `dbf` package refuses dBase IV memos, repeated field names and impossible dates, and
gives neither headings nor numbers as they were written.
"""

import re
import struct
from collections.abc import Iterator, Sequence
from datetime import date
from operator import call
from pathlib import Path
from typing import BinaryIO, NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from workbench.core.arrays import text_bytes
from workbench.core.progress import Progress
from workbench.files import limits
from workbench.files.cells import as_text
from workbench.files.formats.dbf_fields import FieldReaders
from workbench.files.grid import WRITING, Grid, ReadAs, RowNote, gather, table_of
from workbench.files.limits import FileProblem
from workbench.files.text import encoding_of, from_utf8, not_encoded_as

_HEADER = struct.Struct("<4BIHH17xB2x")
_FIELD = struct.Struct("<11sc4xBB14x")
_MAX_FIELDS, _MAX_WIDTH, _MAX_NAME = 255, 254, 10
_ROWS_AT_ONCE = 50_000
# The header's "language driver" bytes that declare each encoding. The first is the one written.
_LANGUAGE_DRIVERS = {
    "cp437": (0x01, 0x09, 0x0B, 0x0D, 0x0F, 0x11, 0x15, 0x18, 0x19, 0x1B),
    "cp737": (0x6A,),
    "cp850": (0x02, 0x0A, 0x0E, 0x10, 0x12, 0x14, 0x16, 0x1A, 0x1D, 0x25, 0x37),
    "cp852": (0x1F, 0x22, 0x23, 0x40, 0x64),
    "cp857": (0x6B,),
    "cp860": (0x24,),
    "cp861": (0x67,),
    "cp863": (0x1C,),
    "cp865": (0x08, 0x17, 0x66),
    "cp866": (0x26, 0x65),
    "cp874": (0x50, 0x7C),
    "cp932": (0x13, 0x7B),
    "cp936": (0x4D, 0x7A),
    "cp949": (0x4E, 0x79),
    "cp950": (0x4F, 0x78),
    "cp1250": (0xC8,),
    "cp1251": (0xC9,),
    "cp1252": (0x03, 0x57, 0x58, 0x59),
    "cp1253": (0xCB,),
    "cp1254": (0xCA,),
    "cp1255": (0x7D,),
    "cp1256": (0x7E,),
    "mac_greek": (0x98,),
    "mac_roman": (0x04,),
    "mac_latin2": (0x97,),
    "mac_cyrillic": (0x96,),
}


class _Field(NamedTuple):
    name: bytes
    type: str
    width: int


def read_dbf(path: Path, data: bytes, chosen_encoding: str | None, progress: Progress) -> Grid:
    """The table in `data`, deleted records included. `path` serves only to find its memo file."""
    version, *_, count, start, length, language = _HEADER.unpack_from(data)
    records = memoryview(data)[start : start + count * length]
    if len(data) < start + count * length:
        raise FileProblem(f"is cut short: it should have {count:,} records.")
    fields = list(_fields(data[:start]))
    limits.check_shape(count, len(fields))
    marks, spare = bytes(records[::length]), length - 1 - sum(field.width for field in fields)
    if spare < 0 or marks.translate(None, b" *\0"):
        raise FileProblem("is damaged: its records do not fit its header. Save or download it again.")
    declared = next((name for name, drivers in _LANGUAGE_DRIVERS.items() if language in drivers), None)
    encoding = encoding_of(data[start:].translate(None, bytes(range(32))), chosen_encoding or declared)
    table = FieldReaders(path, version, encoding)
    readers = [table.for_type(field.type) for field in fields]
    layout = "x" + "".join(f"{field.width}s" for field in fields) + f"{spare}x"
    try:
        headings = [table.decode(field.name) for field in fields]
        rows = (list(map(call, readers, record)) for record in struct.iter_unpack(layout, records))
        cells = gather(rows, progress, count)
    except UnicodeError:
        raise not_encoded_as(encoding) from None
    return Grid(
        cells if count else table_of([pa.array([], pa.string())] * len(fields)),
        ReadAs("dbf", encoding=encoding),
        headings=headings,
        left_out=[RowNote(row, "marked as deleted") for row, mark in enumerate(marks, 1) if mark == ord("*")],
    )


def _fields(header: bytes) -> Iterator[_Field]:
    for start in range(_HEADER.size, len(header), _FIELD.size):
        if header[start] in b"\r\n":
            return
        name, letter, width, decimals = _FIELD.unpack_from(header, start)
        if letter == b"C":
            width += decimals << 8  # Clipper's way to pass 255 characters
        yield _Field(name.partition(b"\0")[0], letter.decode("latin-1"), width)


def write_dbf(file: BinaryIO, table: pa.Table, headings: Sequence[str], like: ReadAs, progress: Progress) -> None:
    """Write a dBase III table in which every field is of characters."""
    encoding = like.encoding or "utf-8"
    measure, pad = (pc.binary_length, pc.ascii_rpad) if encoding == "utf-8" else (pc.utf8_length, pc.utf8_rpad)
    columns = [as_text(column) for column in table.columns]
    widths = [pc.max(measure(column)).as_py() or 1 for column in columns]
    if len(widths) > _MAX_FIELDS or max(widths) > _MAX_WIDTH:
        raise FileProblem(f"would pass dBase's {_MAX_FIELDS} fields of {_MAX_WIDTH} characters. Export as CSV or xlsx.")
    language = _LANGUAGE_DRIVERS.get(encoding, (0,))[0]
    today, start = date.today(), _HEADER.size + _FIELD.size * len(widths) + 1
    file.write(
        _HEADER.pack(3, today.year - 1900, today.month, today.day, table.num_rows, start, sum(widths) + 1, language)
    )
    for name, width in zip(_field_names(headings, encoding), widths, strict=True):
        file.write(_FIELD.pack(name, b"C", width, 0))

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
