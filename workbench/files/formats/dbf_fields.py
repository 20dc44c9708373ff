"""The text of each type of dBase field, including the memos that are kept in a file beside the table."""

import struct
from collections.abc import Callable
from datetime import datetime, timedelta
from decimal import Decimal
from functools import cached_property, partial
from pathlib import Path

from workbench.files.limits import FileProblem
from workbench.files.text import errors_for

_VISUAL_FOXPRO = (0x30, 0x31, 0x32)  # versions of the table
_JULIAN_DAY_BEFORE_YEAR_1 = 1_721_425
_DBT_BLOCK_BYTES = 512
_DBASE_4_MEMO = b"\xff\xff\x08\x00"
_FOXPRO_TEXT_MEMO = 1


class FieldReaders:
    """For one table, the function that turns a field's bytes into text. Damage raises ValueError or struct.error."""

    def __init__(self, path: Path, version: int, encoding: str) -> None:
        self._path, self._version = path, version
        self.decode = partial(str, encoding=encoding, errors=errors_for(encoding))

    def for_type(self, letter: str) -> Callable[[bytes], str]:
        match letter:
            case "C" | "V":
                return lambda cell: self.decode(cell.rstrip(b" \0"))
            case "N" | "F" | "L":
                return _as_written
            case "D":
                return _date
            case "T" | "@":
                return _date_and_time
            case "I" | "+":
                return lambda cell: str(struct.unpack("<i", cell)[0])
            case "Y":
                return lambda cell: str(Decimal(struct.unpack("<q", cell)[0]) / 10_000)
            case "O" | "B" if letter == "O" or self._version in _VISUAL_FOXPRO:
                return lambda cell: str(struct.unpack("<d", cell)[0])
            case "M" | "B" | "G" | "P":
                return partial(self._memo, letter == "M")
            case "0":  # Visual FoxPro's flags for null values
                return repr
        raise FileProblem(f"has a field of the unknown type {letter!r}. Save the list as CSV or xlsx.")

    def _memo(self, holds_text: bool, cell: bytes) -> str:
        """A picture or other object is spelt out as its bytes."""
        suffix, memos = self._memo_file
        block = int.from_bytes(cell, "little") if len(cell) == 4 else int(cell.strip(b" \0") or 0)
        if block <= 0:
            return ""
        memo, is_text = _foxpro_memo(memos, block) if suffix == ".fpt" else (_dbase_memo(memos, block), True)
        return self.decode(memo) if holds_text and is_text else repr(memo)

    @cached_property
    def _memo_file(self) -> tuple[str, bytes]:
        beside = {path.name.lower(): path for path in self._path.parent.iterdir()}
        for suffix in ".fpt", ".dbt":
            if path := beside.get(self._path.stem.lower() + suffix):
                return suffix, path.read_bytes()
        raise FileProblem("needs its memo file (.dbt or .fpt) in the same folder.")


def _as_written(cell: bytes) -> str:
    return cell.strip(b" \0").decode("latin-1")


def _date(cell: bytes) -> str:
    text = _as_written(cell)
    return f"{text[:4]}-{text[4:6]}-{text[6:]}" if len(text) == 8 and text.isdigit() and int(text) else text


def _date_and_time(cell: bytes) -> str:
    day, milliseconds = struct.unpack("<II", cell)
    if not day or cell.isspace():
        return ""
    return str(datetime.fromordinal(day - _JULIAN_DAY_BEFORE_YEAR_1) + timedelta(milliseconds=milliseconds))


def _foxpro_memo(memos: bytes, block: int) -> tuple[bytes, bool]:
    """The memo, and whether it is text."""
    start = block * int.from_bytes(memos[6:8], "big") + 8
    kind, length = int.from_bytes(memos[start - 8 : start - 4], "big"), int.from_bytes(memos[start - 4 : start], "big")
    _require_length(memos, start + length)
    return memos[start : start + length], kind == _FOXPRO_TEXT_MEMO


def _dbase_memo(memos: bytes, block: int) -> bytes:
    start = block * _DBT_BLOCK_BYTES
    _require_length(memos, start)
    if memos.startswith(_DBASE_4_MEMO, start):
        length = int.from_bytes(memos[start + 4 : start + 8], "little")  # with these eight bytes
        return memos[start + 8 : start + length].partition(b"\x1f")[0]
    end = memos.find(b"\x1a", start)
    return memos[start : end if end >= 0 else None]


def _require_length(memos: bytes, length: int) -> None:
    if len(memos) < length:
        raise FileProblem("has a memo file that is cut short, or belongs to another table. Copy both files again.")
