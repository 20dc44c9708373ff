"""Bytes to text and back."""

import codecs
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from workbench.core.progress import Progress
from workbench.files.encodings import UNASSIGNED, is_garbled, recognise
from workbench.files.limits import FileProblem

_BYTES_AT_ONCE = 1 << 20
_HEAD_BYTES = 1 << 17
_DOS_END = b"\x1a"
_LINE_END = re.compile(rb"[\r\n]")
_MARKS = {codecs.BOM_UTF32_LE: "utf-32", codecs.BOM_UTF16_LE: "utf-16", codecs.BOM_UTF16_BE: "utf-16"}
# Lists are split, padded and paged by some control characters. The others mean binary data.
_BINARY = bytes([0, *range(2, 8), *range(14, 26)])


def _as_windows_does(error: UnicodeError) -> tuple[str | bytes, int]:
    """Pass the bytes that cp1252 leaves unassigned straight through."""
    if isinstance(error, UnicodeDecodeError):
        return chr(error.object[error.start]), error.start + 1
    if isinstance(error, UnicodeEncodeError) and error.object[error.start] in UNASSIGNED.decode("latin-1"):
        return error.object[error.start].encode("latin-1"), error.start + 1
    raise error


codecs.register_error("windows", _as_windows_does)


def errors_for(encoding: str) -> str:
    """The name of the error handler to encode and decode with."""
    return "windows" if encoding == "cp1252" else "strict"


class Text(NamedTuple):
    data: bytes  # UTF-8, with no byte order mark
    encoding: str  # what it was in
    garbled: tuple[str, ...] = ()  # stray signs that make no sense in any encoding


def codec_named(name: str) -> str:
    """Python's own name for a text encoding."""
    try:
        "".encode(name)
    except (LookupError, ValueError):
        raise FileProblem(f'cannot be read as "{name}": there is no such encoding.') from None
    return codecs.lookup(name).name


def to_utf8(
    data: bytes, chosen: str | None, progress: Progress, declared: str | None = None, unit: str = "line"
) -> Text:
    """The text of some bytes.

    Unless one is chosen, lines of UTF-8 are read as such, since lists get joined end to end. The others are in the
    `declared` encoding, else the one recognised. Bytes that fit none are refused, naming their line as a `unit`.
    """
    if encoding := codec_named(chosen) if chosen else _wide_encoding(data):
        return Text(_trimmed(_converted(data, encoding, progress, unit)), encoding)
    encoding = "utf-8-sig" if data.startswith(codecs.BOM_UTF8) else "utf-8"
    data = _trimmed(data)
    if not (telling := _lines_not_utf8(data, progress)):
        return Text(data, encoding)
    other = declared or recognise(telling)
    garbled = () if other else _stray_signs(data, telling, unit)
    other = other or "cp1252"
    converted: list[bytes] = []
    mixed = False
    for piece in _pieces(data, progress):
        has_utf8 = not piece.decode(errors="ignore").isascii()
        for text in piece.splitlines(keepends=True) if has_utf8 else [piece]:
            is_utf8 = has_utf8 and not text.isascii() and _is_utf8(text)
            try:
                converted.append(text if is_utf8 else text.decode(other, errors_for(other)).encode())
            except UnicodeDecodeError as error:
                raise _not_encoded_as(other, b"".join(converted) + text[: error.start], unit) from None
            mixed |= is_utf8
    return Text(b"".join(converted), encoding if mixed else other, garbled)


def _stray_signs(data: bytes, lines: list[bytes], unit: str) -> tuple[str, ...]:
    """What fits no encoding, if it is a sign or two in long lines, as an older program leaves in notes."""
    runs = [run for line in lines for run in re.findall(rb"[\x80-\xff]+", line)]
    if sum(map(len, runs)) <= sum(map(len, lines)) / 100:
        return tuple(sorted({run.decode("cp1252", "windows") for run in runs}))
    line = next((one for one in lines if is_garbled(one.decode("cp1252", "replace"))), lines[0])
    raise FileProblem(
        f"has text in {unit} {_line_number(data[: data.find(line)]):,} that is not UTF-8 or any other usual encoding. "
        f"Choose the encoding that it was saved in, or mend that {unit}."
    )


def _trimmed(data: bytes) -> bytes:
    return data.removeprefix(codecs.BOM_UTF8).removesuffix(_DOS_END)


def _wide_encoding(data: bytes) -> str | None:
    """UTF-16 or UTF-32, where a mark or the zeros between letters show it. Binary data is refused."""
    head = data[:_HEAD_BYTES]
    if marked := next((name for mark, name in _MARKS.items() if head.startswith(mark)), None):
        return marked
    if head.startswith(codecs.BOM_UTF8):
        return None
    even, odd = head[::2].count(0), head[1::2].count(0)
    if abs(even - odd) > max(len(head) / 20, min(even, odd)):
        return "utf-16-le" if odd > even else "utf-16-be"
    if len(head) - len(head.translate(None, _BINARY)) > len(head) / 100 + 2:
        raise FileProblem("is not a list: it is not text, a workbook, dBase or Parquet.")
    return None


def _pieces(data: bytes, progress: Progress) -> Iterator[bytes]:
    """Whole lines, some at a time: one long call would freeze the window."""
    start = 0
    while start < len(data):
        progress.check()
        end = found.end() if (found := _LINE_END.search(data, start + _HEAD_BYTES)) else len(data)
        yield data[start:end]
        start = end


def _lines_not_utf8(data: bytes, progress: Progress) -> list[bytes]:
    """The first lines that tell encodings apart, wherever they are: among a million others they would be outvoted."""
    telling: list[bytes] = []
    for piece in () if data.isascii() else _pieces(data, progress):
        try:
            piece.decode()
        except UnicodeDecodeError:
            telling += (line for line in piece.splitlines() if not line.isascii() and not _is_utf8(line))
            if sum(map(len, telling)) > _HEAD_BYTES:
                break
    return telling


def _is_utf8(line: bytes) -> bool:
    """Whether a line among others that are not UTF-8 is so by more than chance, as the É’ of CAFÉ’S is not."""
    try:
        text = line.decode()
    except UnicodeDecodeError:
        return False
    beyond_ascii = [character for character in text if not character.isascii()]
    return len(beyond_ascii) > 2 or not any("\u0220" <= character < "\u0800" for character in beyond_ascii)


def _converted(data: bytes, encoding: str, progress: Progress, unit: str) -> bytes:
    decoder = codecs.getincrementaldecoder(encoding)(errors_for(encoding))
    converted = []
    for start in range(0, len(data), _BYTES_AT_ONCE):
        progress.check()
        end = start + _BYTES_AT_ONCE
        try:
            converted.append(decoder.decode(data[start:end], end >= len(data)).encode())
        except UnicodeError as error:
            is_placed = isinstance(error, UnicodeDecodeError)
            sound = data[: start + getattr(error, "start", 0)].decode(encoding, "replace") if is_placed else ""
            raise _not_encoded_as(encoding, sound.encode(errors="replace"), unit) from None
    return b"".join(converted)


def _line_number(before: bytes) -> int:
    return 1 + before.count(b"\n") + before.count(b"\r") - before.count(b"\r\n")


def _not_encoded_as(encoding: str, before: bytes, unit: str) -> FileProblem:
    return FileProblem(
        f"is not {encoding} text, in {unit} {_line_number(before):,}. Choose the encoding that it was saved in."
    )


def from_utf8(pieces: Iterable[bytes | memoryview], encoding: str) -> Iterator[bytes]:
    """Encode pieces of UTF-8, each of whole characters. A character that the encoding lacks is a `FileProblem`."""
    try:
        yield from codecs.iterencode((str(piece, "utf-8") for piece in pieces), encoding, errors_for(encoding))
    except UnicodeEncodeError as error:
        character = error.object[error.start]
        raise FileProblem(f'would hold "{character}", which {encoding} lacks. Export as CSV or xlsx.') from None


def replaced(data: bytes, pattern: bytes, replacement: bytes) -> bytes:
    """`re.sub` in RE2's syntax. Python's own would freeze the window for as long as a whole file takes."""
    bounds = pa.array([0, len(data)], pa.int64()).buffers()[1]
    whole = pa.Array.from_buffers(pa.large_binary(), 1, [None, bounds, pa.py_buffer(data)])
    changed: bytes = pc.replace_substring_regex(whole, pattern, replacement)[0].as_py()
    return changed


def line_end_of(text: str) -> str:
    found = re.search(r"\r\n|\n|\r", text)
    return found[0] if found else "\r\n"
