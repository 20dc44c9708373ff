"""dBase and FoxPro tables.

They are read here because the `dbf` package refuses dBase IV memos, repeated field names and impossible dates, and
gives neither headings nor numbers as they were written.
"""

import io
import re
import struct
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from datetime import date
from itertools import islice
from operator import call
from typing import BinaryIO, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from workbench.core.arrays import text_bytes
from workbench.core.progress import Progress
from workbench.files import limits
from workbench.files.archives import Contents
from workbench.files.cells import as_text
from workbench.files.formats.dbf_fields import VISUAL_FOXPRO, FieldReaders
from workbench.files.grid import READING, WRITING, Grid, ReadAs, RowNote, rows_of, stack, table_of, with_garbled_rows
from workbench.files.limits import FileProblem
from workbench.files.text import codec_named, from_utf8, to_utf8

_HEADER = struct.Struct("<4BIHH17xB2x")
_FIELD = struct.Struct("<11sc4xBBB13x")
_DBASE_7_FIELD, _DBASE_7_FIELDS_START = struct.Struct("<32scBBB12x"), 68
_NULL_FLAGS, _MAY_BE_NULL = "0", 2  # Visual FoxPro's hidden field, and the mark of a field that it has a bit for
_MAX_FIELDS, _MAX_WIDTH, _MAX_NAME = 255, 254, 10
_ROWS_AT_ONCE, _BYTES_AT_ONCE = 50_000, 1 << 22
_UNSTATED_CODE_PAGE = 0x57
_INTO_LINE, _OUT_OF_LINE = bytes.maketrans(b"\r\n", b"\x1d\x1e"), bytes.maketrans(b"\x1d\x1e\n", b"\r\n\x1f")
_DROPPED = bytes([*range(9), *range(14, 32)])  # control characters, which are no part of any text
# The header's "language driver" bytes that declare each encoding. The first is the one written.
_LANGUAGE_DRIVERS = {
    "cp437": (0x01, 0x09, 0x0B, 0x0D, 0x0F, 0x11, 0x15, 0x18, 0x19, 0x1B),
    "cp737": (0x6A,),
    "cp850": (0x02, 0x0A, 0x0E, 0x10, 0x12, 0x14, 0x16, 0x1A, 0x1D, 0x25, 0x37),
    "cp852": (0x1F, 0x22, 0x23, 0x40, 0x64),
    "cp857": (0x6B,),
    "cp860": (0x24,),
    "cp861": (0x67,),
    "cp862": (0x85,),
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
    flags: int


def read_dbf(contents: Contents, chosen_encoding: str | None, progress: Progress) -> Grid:
    """The table, deleted records included."""
    data = contents.data
    version, *_, count, start, length, language = _HEADER.unpack_from(data)
    records = memoryview(data)[start : start + count * length]
    if len(data) < start + count * length:
        raise FileProblem(f"is cut short: it should have {count:,} records.")
    # It has a longer header, with a name for its language where other versions have their first field.
    is_dbase_7 = version & 7 == 4 and not data[43:44].isupper()
    fields = list(_fields(data[:start], is_dbase_7))
    limits.check_shape(count, len(fields))
    marks, spare = bytes(records[::length]), length - 1 - sum(field.width for field in fields)
    if spare < 0 or marks.translate(None, b" *\0"):
        raise FileProblem("is damaged: its records do not fit its header. Save or download it again.")
    layout = "x" + "".join(f"{field.width}s" for field in fields) + f"{spare}x"
    read = _record_reader(fields, FieldReaders(contents, is_dbase_7), version in VISUAL_FOXPRO)
    names = [field.name for field in fields if field.type != _NULL_FLAGS]
    lines, pieces = map(_as_line, map(read, struct.iter_unpack(layout, records))), []
    for first in range(0, count, _ROWS_AT_ONCE):
        progress.report(READING, 0.9 * first / count)
        pieces.append(b"".join(islice(lines, _ROWS_AT_ONCE)))
    declared = _code_page_file(contents) or _language(data[32:64] if is_dbase_7 else b"", language)
    text = to_utf8(b"".join([*pieces, _as_line(names)]), chosen_encoding, progress, declared, "record")
    cells = stack(list(_tables(text.data, len(names) or 1, progress)))
    grid = Grid(
        cells.slice(0, count),
        ReadAs("dbf", encoding=text.encoding),
        headings=rows_of(cells.slice(count))[0],
        left_out=[RowNote(row, "marked as deleted") for row, mark in enumerate(marks, 1) if mark == ord("*")],
    )
    return with_garbled_rows(grid, text.garbled)


def _fields(header: bytes, is_dbase_7: bool) -> Iterator[_Field]:
    form, first = (_DBASE_7_FIELD, _DBASE_7_FIELDS_START) if is_dbase_7 else (_FIELD, _HEADER.size)
    for start in range(first, len(header), form.size):
        if header[start] in b"\r\n":
            return
        name, letter, width, decimals, flags = form.unpack_from(header, start)
        if letter == b"C":
            width += decimals << 8  # Clipper's way to pass 255 characters
        yield _Field(name.partition(b"\0")[0], letter.decode("latin-1"), width, flags)


def _record_reader(
    fields: list[_Field], table: FieldReaders, is_foxpro: bool
) -> Callable[[Sequence[bytes]], list[bytes]]:
    """Visual FoxPro has a bit for each varchar that ends in its length, and for each field that is null."""
    readers = [table.for_type(field.type) for field in fields if field.type != _NULL_FLAGS]
    hidden = [place for place, field in enumerate(fields) if field.type == _NULL_FLAGS]
    bits = [
        (place, is_null)
        for place, field in enumerate(fields if is_foxpro and hidden else ())
        for is_null, applies in ((False, field.type in "VQ"), (True, field.flags & _MAY_BE_NULL))
        if applies and place not in hidden
    ]

    def read(record: Sequence[bytes]) -> list[bytes]:
        cells: list[bytes | None] = list(record)
        flags = int.from_bytes(record[hidden[0]], "little")
        for bit, (place, is_null) in enumerate(bits):
            if flags >> bit & 1:
                cells[place] = None if is_null else record[place][: min(record[place][-1], len(record[place]) - 1)]
        shown = (cell for place, cell in enumerate(cells) if place not in hidden)
        return [b"" if cell is None else reader(cell) for reader, cell in zip(readers, shown, strict=True)]

    return read if hidden else lambda record: list(map(call, readers, record))


def _code_page_file(contents: Contents) -> str | None:
    """The encoding that mapping programs name in a file beside the table: UTF-8, 1252, ANSI 1252, 88591."""
    stated = (contents.beside(".cpg") or b"").decode("ascii", "ignore").strip()
    name = re.sub(r"(?i)^(?:ansi|oem)? ?(?=\d)", "cp", re.sub(r"^8859-?", "iso8859-", stated))
    with suppress(FileProblem):
        return codec_named({"cp65001": "utf-8"}.get(name, name)) if name else None
    return None


def _language(driver: bytes, language: int) -> str | None:
    """The encoding that the header declares. dBase 7 names its driver: DB850US0, DBWINUS0."""
    if named := re.match(rb"DB(\d{3}|WIN)", driver):
        name = f"cp{named[1].decode()}".replace("WIN", "1252")
        return name if name in _LANGUAGE_DRIVERS else None
    # Some programs write "the computer's own code page" whatever the text is.
    drivers = _LANGUAGE_DRIVERS if language != _UNSTATED_CODE_PAGE else {}
    return next((name for name, known in drivers.items() if language in known), None)


def _as_line(cells: Sequence[bytes]) -> bytes:
    """A record, memos and all, as a line that is decoded like those of a text file."""
    return b"\x1f".join([cell.translate(_INTO_LINE, _DROPPED) for cell in cells]) + b"\n"


def _tables(lines: bytes, width: int, progress: Progress) -> Iterator[pa.Table]:
    """Arrow splits them. A quick loop that hands it Python's cells lets go of the GIL too briefly for a window."""
    stream = io.BytesIO(lines)
    while piece := stream.read(_BYTES_AT_ONCE) + stream.readline():
        progress.check()
        cells = pc.split_pattern(pa.array([piece[:-1].translate(_OUT_OF_LINE)], pa.string()), "\x1f").flatten()
        yield table_of([cells.take(places) for places in np.arange(len(cells)).reshape(-1, width).T.copy()])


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
        file.write(_FIELD.pack(name, b"C", width, 0, 0))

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
