"""The text of each type of dBase field, including the memos that are kept in a file beside the table."""

import struct
from collections.abc import Callable
from datetime import datetime, timedelta
from decimal import Decimal
from functools import cached_property, partial

from workbench.files.archives import Contents
from workbench.files.limits import FileProblem

VISUAL_FOXPRO = (0x30, 0x31, 0x32)  # versions of the table
_JULIAN_DAY_BEFORE_YEAR_1 = 1_721_425
_DBT_BLOCK_BYTES = 512
_DBASE_4_MEMO = b"\xff\xff\x08\x00"
_FOXPRO_TEXT_MEMO = 1


class FieldReaders:
    """For one table, the function that turns a field's bytes into text, which is still in the table's encoding.

    Damage raises ValueError or struct.error.
    """

    def __init__(self, contents: Contents, is_dbase_7: bool) -> None:
        self._contents, self._is_dbase_7 = contents, is_dbase_7

    def for_type(self, letter: str) -> Callable[[bytes], bytes]:
        match letter:
            case "C" | "V":
                return lambda cell: cell.rstrip(b" \0")
            case "N" | "F":
                return _as_written
            case "L":
                return lambda cell: cell.strip(b" \0?")
            case "D":
                return _date
            case "@" if self._is_dbase_7:
                return _timestamp
            case "T" | "@":
                return _date_and_time
            case "I" | "+" if self._is_dbase_7:
                return lambda cell: b"%d" % (struct.unpack(">I", cell)[0] - 2**31) if any(cell) else b""
            case "I" | "+":
                return lambda cell: b"%d" % struct.unpack("<i", cell)[0]
            case "Y":
                return lambda cell: str(Decimal(struct.unpack("<q", cell)[0]) / 10_000).encode()
            case "O" if self._is_dbase_7:
                return lambda cell: b"%a" % _sortable_double(cell) if any(cell) else b""
            case "O" | "B" if letter == "O" or self._contents.data[0] in VISUAL_FOXPRO:
                return lambda cell: b"%a" % struct.unpack("<d", cell)
            case "Q":
                return lambda cell: cell.hex().encode()
            case "M" | "B" | "G" | "P" | "W":
                return partial(self._memo, letter == "M")
        raise FileProblem(f"has a field of the unknown type {letter!r}. Save the list as CSV or xlsx.")

    def _memo(self, holds_text: bool, cell: bytes) -> bytes:
        """A picture or other object is spelt out as its bytes."""
        block = int.from_bytes(cell, "little") if len(cell) == 4 else int(cell.strip(b" \0") or 0)
        if block <= 0 or cell.isspace():
            return b""
        suffix, memos = self._memo_file
        memo, is_text = _foxpro_memo(memos, block) if suffix == ".fpt" else (_dbase_memo(memos, block), True)
        return memo if holds_text and is_text else b"%a" % memo

    @cached_property
    def _memo_file(self) -> tuple[str, bytes]:
        for suffix in ".fpt", ".dbt":
            if (memos := self._contents.beside(suffix)) is not None:
                return suffix, memos
        raise FileProblem("needs its memo file (.dbt or .fpt) in the same folder.")


def _as_written(cell: bytes) -> bytes:
    return cell.strip(b" \0")


def _date(cell: bytes) -> bytes:
    text = _as_written(cell)
    return b"-".join((text[:4], text[4:6], text[6:])) if len(text) == 8 and text.isdigit() and int(text) else text


def _date_and_time(cell: bytes) -> bytes:
    day, milliseconds = struct.unpack("<II", cell)
    if not day or cell.isspace():
        return b""
    return str(datetime.fromordinal(day - _JULIAN_DAY_BEFORE_YEAR_1) + timedelta(milliseconds=milliseconds)).encode()


def _sortable_double(cell: bytes) -> float:
    """dBase 7 flips the sign of a positive number, and every bit of a negative one."""
    plain = bytes([cell[0] ^ 0x80]) + cell[1:] if cell[0] & 0x80 else bytes(byte ^ 0xFF for byte in cell)
    number: float = struct.unpack(">d", plain)[0]
    return number


def _timestamp(cell: bytes) -> bytes:
    """Milliseconds, in which the first day of year 1 is day 1."""
    if not any(cell) or cell.isspace():
        return b""
    return str(datetime.min + timedelta(days=-1, milliseconds=abs(struct.unpack(">d", cell)[0]))).encode()


def _foxpro_memo(memos: bytes, block: int) -> tuple[bytes, bool]:
    """The memo, and whether it is text."""
    start = block * int.from_bytes(memos[6:8], "big") + 8
    kind, length = int.from_bytes(memos[start - 8 : start - 4], "big"), int.from_bytes(memos[start - 4 : start], "big")
    _require_length(memos, start + length)
    return memos[start : start + length], kind == _FOXPRO_TEXT_MEMO


def _dbase_memo(memos: bytes, block: int) -> bytes:
    # From dBase IV on, the file states the size of its blocks, and each memo its length.
    start = block * (int.from_bytes(memos[20:22], "little") or _DBT_BLOCK_BYTES)
    if memos.startswith(_DBASE_4_MEMO, start):
        length = int.from_bytes(memos[start + 4 : start + 8], "little")  # with these eight bytes
        return memos[start + 8 : start + length].partition(b"\x1f")[0]
    start = block * _DBT_BLOCK_BYTES
    _require_length(memos, start)
    end = memos.find(b"\x1a", start)
    return memos[start : end if end >= 0 else None]


def _require_length(memos: bytes, length: int) -> None:
    if len(memos) < length:
        raise FileProblem("has a memo file that is cut short, or belongs to another table. Copy both files again.")
