"""Bytes to text and back."""

import codecs
import re
from collections.abc import Iterable, Iterator

import chardet

from workbench.core.progress import Progress
from workbench.files.limits import FileProblem

_RECOGNISED = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")
_HEBREW_WORD = re.compile(rb"(?<![A-Za-z\x80-\xff])[\xe0-\xfa]{2,}+(?![A-Za-z])")
_BYTES_AT_ONCE = 1 << 20
_HEAD_BYTES = 1 << 17
_DOS_END = b"\x1a"
_ASCII = re.compile(rb"[\0-\x7f]")


def _as_windows_does(error: UnicodeError) -> tuple[str | bytes, int]:
    """Windows passes the five bytes that cp1252 leaves unassigned straight through, and real files hold them."""
    if isinstance(error, UnicodeDecodeError):
        return chr(error.object[error.start]), error.start + 1
    if isinstance(error, UnicodeEncodeError) and error.object[error.start] in "\x81\x8d\x8f\x90\x9d":
        return error.object[error.start].encode("latin-1"), error.start + 1
    raise error


codecs.register_error("windows", _as_windows_does)


def errors_for(encoding: str) -> str:
    """The name of the error handler to encode and decode with."""
    return "windows" if encoding == "cp1252" else "strict"


def encoding_of(data: bytes, chosen: str | None) -> str:
    """Python's name for the chosen encoding or, with none chosen, for the one recognised."""
    name = chosen or _recognised(_non_ascii_lines(data))
    if name is None:
        raise FileProblem("is not a list: it is not text, a workbook, dBase or Parquet.")
    try:
        "".encode(name)
    except (LookupError, ValueError):
        raise FileProblem(f'cannot be read as "{name}": there is no such encoding.') from None
    return codecs.lookup(name).name


def _recognised(sample: bytes) -> str | None:
    # In a short sample, the é of Chloé passes for a Hebrew letter.
    candidates = _RECOGNISED + ("cp1255",) * bool(_HEBREW_WORD.search(sample))
    return chardet.detect(sample, include_encodings=candidates, max_bytes=_BYTES_AT_ONCE)["encoding"]


def _non_ascii_lines(data: bytes) -> bytes:
    """The lines that tell encodings apart, wherever they are: among a million plain ones they would be outvoted."""
    head = data[:_HEAD_BYTES]
    if head.startswith((codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) or head.count(0) > len(head) / 100:
        return head
    telling, start = b"", 0
    while start < len(data) and len(telling) < _HEAD_BYTES:
        # A piece ends at an ASCII byte, so that no character is split.
        end = found.end() if (found := _ASCII.search(data, start + _HEAD_BYTES)) else len(data)
        if not (piece := data[start:end]).isascii():
            telling += b"".join(line for line in piece.splitlines(keepends=True) if not line.isascii())
        start = end
    # Some lists are split by control characters, which would pass for binary data.
    return telling.translate(None, b"\0\x01\x1f")


def not_encoded_as(encoding: str) -> FileProblem:
    return FileProblem(f"is not {encoding} text. Choose the encoding that it was saved in.")


def to_utf8(data: bytes, encoding: str, progress: Progress) -> bytes:
    """The text as UTF-8, with no byte order mark. It works in pieces: one long call would freeze the window."""
    if encoding == "utf-8" and data.isascii():
        return data.removesuffix(_DOS_END)
    pieces = (data[start : start + _BYTES_AT_ONCE] for start in range(0, len(data), _BYTES_AT_ONCE))
    converted = []
    try:
        for text in codecs.iterdecode(pieces, encoding, errors_for(encoding)):
            progress.check()
            converted.append(text.encode())
    except UnicodeError:
        raise not_encoded_as(encoding) from None
    return b"".join(converted).removeprefix(codecs.BOM_UTF8).removesuffix(_DOS_END)


def from_utf8(pieces: Iterable[bytes | memoryview], encoding: str) -> Iterator[bytes]:
    """Encode pieces of UTF-8, each of whole characters. A character that the encoding lacks is a `FileProblem`."""
    try:
        yield from codecs.iterencode((str(piece, "utf-8") for piece in pieces), encoding, errors_for(encoding))
    except UnicodeEncodeError as error:
        character = error.object[error.start]
        raise FileProblem(f'would hold "{character}", which {encoding} lacks. Export as CSV or xlsx.') from None


def line_end_of(text: str) -> str:
    found = re.search(r"\r\n|\n|\r", text)
    return found[0] if found else "\r\n"
