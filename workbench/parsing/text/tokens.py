"""Splits distinct cells into tokens, and cuts them into pieces by the pattern of their tokens' classes.

A class is one ASCII character, so a cell's pattern is a short string: "14 High Street" is `nwt`. A million cells
have a few thousand patterns, so a plain parser can read each pattern once.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from workbench.core.arrays import Ints, offsets_of, spans, to_numpy
from workbench.core.coded import Coded, change_where, replaced_in_turn, strings
from workbench.parsing.text.folding import fold

MAX_CELL_LENGTH = 300  # no name or address is longer; the rest of a cell is not parsed

Span = tuple[int, int, int]  # kind, first token, one past the last
Rewrite = tuple[str, str]  # an RE2 pattern and its replacement


@dataclass(frozen=True)
class Pieces:
    """Runs of tokens, cell by cell."""

    offsets: Ints
    kinds: Ints
    text: Coded

    def first(self, kind: int) -> Coded:
        """Each cell's first piece of a kind."""
        chosen = np.flatnonzero(self.kinds == kind)[::-1]
        return self.text.take(chosen).compact().placed(self.cells.take(chosen), len(self.offsets) - 1)

    @cached_property
    def cells(self) -> Ints:
        """The cell of each piece."""
        return np.repeat(np.arange(len(self.offsets) - 1), np.diff(self.offsets))


@dataclass(frozen=True)
class Tokens:
    offsets: Ints
    words: Coded

    def classes(self, default: str, rules: Iterable[tuple[str, str | Iterable[str]]]) -> Ints:
        """Each distinct token's class: that of the first rule whose regular expression or words it fits."""
        classes = np.full(len(self.words.values), ord(default), np.uint8)
        for letter, test in reversed(list(rules)):
            if isinstance(test, str):
                fits = pc.match_substring_regex(self.words.values, f"^(?:{test})$")
            else:
                fits = pc.is_in(self.words.values, strings(test))
            classes[to_numpy(fits)] = ord(letter)
        return classes

    def cut(self, classes: Ints, read: Callable[[str], Sequence[Span]]) -> Pieces:
        pattern = patterns(self.offsets, classes.take(self.words.codes))
        readings = [read(text) for text in pattern.values.to_pylist()]
        table = np.array([span for reading in readings for span in reading], np.int32).reshape(-1, 3)
        counts = np.array([len(reading) for reading in readings])
        per_cell = counts.take(pattern.codes)
        chosen = spans(offsets_of(counts).take(pattern.codes), per_cell)
        starts = np.repeat(self.offsets[:-1], per_cell)
        starts += table[:, 1].take(chosen)
        lengths = (table[:, 2] - table[:, 1]).take(chosen)
        return Pieces(offsets_of(per_cell), table[:, 0].astype(np.uint8).take(chosen), self._text(starts, lengths))

    def _text(self, starts: Ints, lengths: Ints) -> Coded:
        codes = self.words.codes.take(starts)
        long = np.flatnonzero(lengths > 1)
        lengths = lengths.take(long)
        phrases = join_runs(offsets_of(lengths), self.words.take(spans(starts.take(long), lengths)), " ")
        codes[long] = phrases.codes + (len(self.words.values) - 1)
        return Coded(codes, pa.concat_arrays([self.words.values, phrases.values[1:]]))


def listed_classes(lists: Sequence[tuple[str, Iterable[str]]], otherwise: int) -> tuple[pa.Array, Ints]:
    """The words of some lists; and the class of the first list that has each, followed by that of any other word."""
    classes = {word: ord(letter) for letter, words in reversed(lists) for word in words}
    return strings(classes), np.array([*classes.values(), otherwise], np.uint8)


def tokenise(cells: pa.Array, rewrites: Sequence[Rewrite]) -> Tokens:
    """Folded tokens. The rewrites turn punctuation into spaces; they run on distinct words, not on cells."""
    if (pc.max(pc.binary_length(cells)).as_py() or 0) > MAX_CELL_LENGTH:
        cells = pc.utf8_slice_codeunits(cells, 0, MAX_CELL_LENGTH)
    typed = pc.split_pattern(pc.ascii_upper(cells), " ")
    words = Coded.of(typed.values)
    cleaned = fold(words.values)
    marked = pc.invert(pc.or_(pc.ascii_is_alpha(cleaned), pc.ascii_is_decimal(cleaned)))
    marked = pc.and_(marked, pc.cast(pc.binary_length(cleaned), pa.bool_()))
    split = pc.ascii_split_whitespace(change_where(cleaned, marked, lambda some: replaced_in_turn(some, rewrites)))
    parts = Coded.of(split.values)
    part_offsets = offsets_of(parts.filled).take(to_numpy(split.offsets))
    offsets, codes = _runs_at(part_offsets, parts.codes.compress(parts.filled), words.codes)
    return Tokens(offsets.take(to_numpy(typed.offsets)), Coded(codes, parts.values))


def _runs_at(offsets: Ints, values: Ints, chosen: Ints) -> tuple[Ints, Ints]:
    """The offsets and values of the chosen runs, end to end. It is quickest where most are of one value."""
    counts = np.diff(offsets).astype(np.int32).take(chosen)
    starts, long = offsets_of(counts), np.flatnonzero(counts > 1)
    taken = np.empty(starts[-1] + 1, values.dtype)
    # What an empty run leaves is overwritten by the next, or falls off the end.
    taken[starts[:-1]] = np.append(values, values.dtype.type(0)).take(offsets[:-1]).take(chosen)
    lengths = counts.take(long)
    taken[spans(starts.take(long), lengths)] = values.take(spans(offsets.take(chosen.take(long)), lengths))
    return starts, taken[:-1]


def patterns(offsets: Ints, classes: Ints) -> Coded:
    """Each run of ASCII class codes as a string."""
    buffers = pa.py_buffer(offsets.astype(np.int32)), pa.py_buffer(np.ascontiguousarray(classes, np.uint8))
    return Coded.of(pa.StringArray.from_buffers(len(offsets) - 1, *buffers))


def join_runs(offsets: Ints, words: Coded, separator: str) -> Coded:
    runs = pa.ListArray.from_arrays(pa.array(offsets.astype(np.int32)), words.text())
    return Coded.of(pc.binary_join(runs, separator))
