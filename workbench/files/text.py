"""Bytes to text and back."""

import codecs
import re
from collections.abc import Iterable, Iterator

import chardet

from workbench.core.progress import Progress
from workbench.files.limits import FileProblem

_RECOGNISED = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "cp1255")
_BYTES_AT_ONCE = 1 << 20


def _as_windows_does(error: UnicodeError) -> tuple[str | bytes, int]:
    """Windows passes the five bytes that cp1252 leaves unassigned straight through, and real files hold them."""
    if isinstance(error, UnicodeDecodeError):
        return chr(error.object[error.start]), error.start + 1
    if isinstance(error, UnicodeEncodeError) and error.object[error.start] in "\x81\x8d\x8f\x90\x9d":
        return error.object[error.start].encode("latin-1"), error.start + 1
    raise error


codecs.register_error("windows", _as_windows_does)


def errors_for(encoding: str) -> str:
    return "windows" if encoding == "cp1252" else "strict"


def encoding_of(data: bytes, chosen: str | None) -> str:
    """Python's name for the chosen encoding or, with none chosen, for the one recognised."""
    name = chosen or chardet.detect(data, include_encodings=_RECOGNISED, max_bytes=len(data) or 1)["encoding"]
    if name is None:
        raise FileProblem("is not a list: it is not text, a workbook, dBase or Parquet.")
    try:
        "".encode(name)
    except (LookupError, ValueError):
        raise FileProblem(f'cannot be read as "{name}": there is no such encoding.') from None
    return "utf-8" if name == "ascii" else codecs.lookup(name).name


def not_encoded_as(encoding: str) -> FileProblem:
    return FileProblem(f"is not {encoding} text. Choose the encoding that it was saved in.")


def to_utf8(data: bytes, encoding: str, progress: Progress) -> bytes:
    """Converted piece by piece, since one long call would freeze the window."""
    pieces = (data[start : start + _BYTES_AT_ONCE] for start in range(0, len(data), _BYTES_AT_ONCE))
    converted = []
    try:
        for text in codecs.iterdecode(pieces, encoding, errors_for(encoding)):
            progress.check()
            converted.append(text.encode())
    except UnicodeError:
        raise not_encoded_as(encoding) from None
    # Ctrl-Z ends the files of old DOS programs.
    return b"".join(converted).removeprefix(codecs.BOM_UTF8).removesuffix(b"\x1a")


def from_utf8(pieces: Iterable[bytes | memoryview], encoding: str) -> Iterator[bytes]:
    """Each piece holds whole characters."""
    try:
        yield from codecs.iterencode((str(piece, "utf-8") for piece in pieces), encoding, errors_for(encoding))
    except UnicodeEncodeError as error:
        character = error.object[error.start]
        raise FileProblem(f'would hold "{character}", which {encoding} lacks. Export as CSV or xlsx.') from None


def line_end_of(text: str) -> str:
    found = re.search(r"\r\n|\n|\r", text)
    return found[0] if found else "\r\n"
