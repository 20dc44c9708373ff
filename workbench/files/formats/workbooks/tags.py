"""The tags of a long XML document as arrays, a piece at a time. No entity is expanded but XML's own five."""

import codecs
import re
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from html import escape
from string import ascii_letters, digits
from typing import IO

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from workbench.core.arrays import Ints, Mask
from workbench.core.coded import map_where
from workbench.files import limits
from workbench.files.cells import any_cell_holds, cells_holding

_BYTES_AT_ONCE = 1 << 20
_LONGEST_ITEM = 1 << 26
_LONGEST_RUN = 64  # of a prefix's letters, or of spaces beside a value
_MOST_DIGITS = 10
_LOWER_CASE = 0x20  # a bit that digits have already
_PREFIX = r"(?:[\w.-]+:)?"
_ENCODING = re.compile(rb"\s*<\?xml[^>]*encoding\s*=\s*.([\w-]+)")
_NOT_TAGS = re.compile(rb"<!(?:--.*?(-->|\Z)|\[CDATA\[(.*?)(]]>|\Z))", re.DOTALL)
_REFERENCE = re.compile(r"&(?:#x([0-9A-Fa-f]+);|#([0-9]+);|(\w+);)?")
_ENTITIES = {"amp": "&", "lt": "<", "gt": ">", "quot": '"', "apos": "'"}


def _byte_table(characters: str) -> Mask:
    return np.isin(np.arange(256), list(characters.encode()))


_IS_SPACE = _byte_table(" \t\r\n")
_IN_NAME = _byte_table(ascii_letters + digits + "_.-")


class Tags:
    """Tags are numbered in order, closing ones included, and are known by their names without any prefix."""

    def __init__(self, xml: bytes) -> None:
        # The last "<" ends the last text, and the zeros let any place be read ahead of.
        self._xml = xml + b"<>" + bytes(_LONGEST_RUN)
        self.bytes = np.frombuffer(self._xml, np.uint8)
        marks = np.flatnonzero(self.bytes | 1 == ord("="))  # "<" and "=" differ only in their last bit
        is_sign = self.bytes.take(marks) == ord("=")
        self._starts, signs = marks.compress(~is_sign), np.flatnonzero(is_sign)
        self._signs, self._tag_of_sign = marks.take(signs), signs - np.arange(1, len(signs) + 1)
        self._names = self._past_prefixes(self._starts + 1)
        self._initials = self.bytes.take(self._names)

    def __len__(self) -> int:
        return len(self._starts)

    def named(self, name: str) -> Ints:
        """The opening tags of this name. With a "/" before it, the closing ones."""
        found = np.flatnonzero(self._initials == ord(name[0]))
        places = self._names.take(found) + 1
        if name[0] == "/":
            places = self._past_prefixes(places)
        for letter in name[1:].encode():
            same = self.bytes.take(places) == letter
            found, places = found.compress(same), places.compress(same) + 1
        return found.compress(~_IN_NAME.take(self.bytes.take(places)))

    def attributes(self, tags: Ints, letters: str) -> list[Ints]:
        """For each one-letter attribute, where its value starts in each of these tags, which must hold no text.

        Where a tag lacks it, the place is that of a zero byte.
        """
        position = np.full(len(self), -1, np.int32)
        position[tags] = np.arange(len(tags), dtype=np.int32)
        owners = position.take(self._tag_of_sign)
        signs, owners = self._signs.compress(owners >= 0), owners.compress(owners >= 0)
        names, values = self._past(_IS_SPACE, signs - 1, -1), self._past(_IS_SPACE, signs + 1) + 1
        found = self.bytes.take(names) * (self.bytes.take(names - 1) <= ord(" "))
        places = [np.full(len(tags), len(self.bytes) - _LONGEST_RUN) for _ in letters]
        for letter, place in zip(letters.encode(), places, strict=True):
            stated = np.flatnonzero(found == letter)
            place[owners.take(stated)] = values.take(stated)
        return places

    def have_attributes(self, tags: Ints) -> Mask:
        """Whether each of these tags, which have names of one letter, has any."""
        following = self.bytes.take(self._past(_IS_SPACE, self._names.take(tags) + 1))
        return _IN_NAME.take(following)

    def numbers(self, places: Ints, zero: str = "0", base: int = 10) -> tuple[Ints, Ints]:
        """The number that is written at each place, and how many digits it has. Letters count in either case."""
        numbers, lengths = np.zeros(len(places), np.int64), np.zeros(len(places), np.uint8)
        going = np.ones(len(places), bool)
        for offset in range(_MOST_DIGITS):
            digit = (self.bytes[offset:].take(places) | _LOWER_CASE) - np.uint8(ord(zero))
            going &= digit < base
            if not going.any():
                break
            numbers *= going * np.uint8(base - 1) + np.uint8(1)
            numbers += digit * going
            lengths += going
        return numbers, lengths

    def text_places(self, tags: Ints, name: str) -> tuple[Ints, Ints]:
        """Where the text starts and ends that follows each of these tags, all of this name."""
        closes, ends = self._names.take(tags) + len(name), self._starts.take(tags + 1)
        is_closed = self._initials.take(tags + 1) == ord("/")
        if len(longer := np.flatnonzero(self.bytes.take(closes) != ord(">"))):
            closes[longer] = self._closes.take(np.searchsorted(self._closes, closes.take(longer)))
            if (closes >= ends).any():
                raise ValueError("a tag is not closed")
            is_empty = self.bytes.take(closes - 1) == ord("/")
            closes, is_closed = np.where(is_empty, ends - 1, closes), is_closed | is_empty
        if not is_closed.all():
            raise ValueError("a text has a < in it")
        return closes + 1, ends

    def trimmed(self, starts: Ints, ends: Ints) -> tuple[Ints, Ints]:
        """These places of texts, moved in past any spaces."""
        starts = self._past(_IS_SPACE, starts.copy())
        return starts, np.maximum(self._past(_IS_SPACE, ends - 1, -1) + 1, starts)

    def raw(self, starts: Ints, ends: Ints) -> pa.Array:
        """The text between these places, which are in order, as it is written."""
        bounds = np.append(np.column_stack([starts, ends]), [len(self._xml)]).astype(np.int32)
        stretches = pa.StringArray.from_buffers(len(bounds) - 1, pa.py_buffer(bounds), pa.py_buffer(self._xml))
        texts = stretches.take(np.arange(0, len(stretches), 2))
        texts.validate(full=True)
        return texts

    @cached_property
    def _closes(self) -> Ints:
        return np.flatnonzero(self.bytes == ord(">"))

    def _past_prefixes(self, names: Ints) -> Ints:
        if b":" in self._xml and len(names):
            maybe = np.searchsorted(names, np.flatnonzero(self.bytes == ord(":"))) - 1
            ends = self._past(_IN_NAME, names.take(maybe))
            is_prefix = self.bytes.take(ends) == ord(":")
            names[maybe.compress(is_prefix)] = ends.compress(is_prefix) + 1
        return names

    def _past(self, skipped: Mask, places: Ints, step: int = 1) -> Ints:
        going = np.flatnonzero(skipped.take(self.bytes.take(places)))
        for _ in range(_LONGEST_RUN):
            if not len(going):
                break
            places[going] += step
            going = going.compress(skipped.take(self.bytes.take(places.take(going))))
        return places


def decoded(raw: pa.Array) -> pa.Array:
    """Text as XML means it: with its references replaced, and its line ends made one."""
    if any_cell_holds(raw, "\r"):
        raw = pc.replace_substring_regex(raw, "\r\n?", "\n")
    return map_where(raw, pa.array(cells_holding(raw, "&")), lambda text: _REFERENCE.sub(_character, text))


def _character(reference: re.Match[str]) -> str:
    in_hex, in_decimal, name = reference.groups()
    return chr(int(in_hex, 16) if in_hex else int(in_decimal)) if in_hex or in_decimal else _ENTITIES[name]


def pieces(file: IO[bytes], parents: Sequence[str], item: str, report: Callable[[], None]) -> Iterator[bytes]:
    """The document until one of the `parents` ends, in UTF-8, cut only before an `item` element."""
    up_to_last_item = re.compile(rf"(?s).*(<){_PREFIX}{item}[\s>/]".encode())
    parent = f"(?:{'|'.join(parents)})"
    end = re.compile(rf"</{_PREFIX}{parent}\s*>|<{_PREFIX}{parent}(?:\s[^<>]*)?/>".encode())
    signs = [re.compile(rf"{name}(?:\s[^<>]*)?/?>".encode()) for name in parents]  # far quicker to seek than `end`
    held = file.read(_BYTES_AT_ONCE)
    to_utf8 = _recoder(held)
    held = to_utf8(held)
    while True:
        report()
        held, unfinished = _only_tags_and_text(held)
        if any(sign.search(held) for sign in signs) and (found := end.search(held)):
            yield held[: found.start()]
            break
        if found := up_to_last_item.match(held):
            yield held[: found.start(1)]
            held = held[found.start(1) :]
        held += unfinished
        if len(held) > _LONGEST_ITEM:
            raise limits.oversized_cell()
        if not (more := file.read(max(_BYTES_AT_ONCE, len(held)))):
            raise ValueError("the XML is cut short")
        held += to_utf8(more)
    while file.read(_BYTES_AT_ONCE):  # an archive checks its sum at the end
        report()


def _recoder(start: bytes) -> Callable[[bytes], bytes]:
    name = found[1].decode() if (found := _ENCODING.match(start)) else "utf-8"
    if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        name = "utf-16"
    elif name.lower().startswith("utf"):  # if it were truly UTF-16, its declaration could not have been read
        return bytes
    decoder = codecs.getincrementaldecoder(name)()
    return lambda data: decoder.decode(data).encode()


def _only_tags_and_text(xml: bytes) -> tuple[bytes, bytes]:
    """Without comments, and with CDATA as plain text. One of those that has not ended yet is given apart."""
    unfinished = b""

    def plain(found: re.Match[bytes]) -> bytes:
        nonlocal unfinished
        if not (found[1] or found[3]):
            unfinished = found[0]
        return escape(found[2].decode(), quote=False).encode() if found[3] else b""

    return _NOT_TAGS.sub(plain, xml) if b"!" in xml else xml, unfinished
