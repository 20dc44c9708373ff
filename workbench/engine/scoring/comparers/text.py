"""Typos and containment between the distinct values of a column, by code."""

from collections.abc import Callable
from functools import cached_property, partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from rapidfuzz.distance import OSA, DamerauLevenshtein
from rapidfuzz.process import cpdist

from workbench.core.arrays import Ints, Mask, text_bytes, to_numpy
from workbench.core.coded import Coded
from workbench.core.matching import Part
from workbench.core.pairwise import among, once_each
from workbench.engine.scoring import tuning
from workbench.engine.scoring.rule_lists import F, FirstRuleWins
from workbench.settings.reading import Compare

_CHUNK = 20_000  # pairs turned into Python strings in one hold of the GIL
_VALUES_IN_THE_CACHE = 10_000  # at sixteen bytes of work for each letter
_LETTER_BITS = np.array([1 << (byte % 64) if byte < 128 else 0 for byte in range(256)], np.uint64)


class Spellings:
    """The distinct values of a column. The methods take two arrays of their codes, and compare pairwise."""

    def __init__(self, values: pa.Array, compare: Compare) -> None:
        self.values = values
        self.length = np.minimum(to_numpy(pc.utf8_length(values)), 9999).astype(np.int16)
        self.letters = _letter_masks(values)
        self._scorer = OSA.distance if compare.fuzzy == "adaptive" else DamerauLevenshtein.distance
        if compare.fuzzy == "adaptive":
            allowed = np.searchsorted(tuning.LENGTHS_FOR_ANOTHER_EDIT, self.length, side="right")
        else:
            allowed = np.minimum(compare.max_edit_distance, (1 - compare.minimum_similarity) * self.length + 1e-9)
        size = to_numpy(pc.binary_length(values))
        self.foreign = size > self.length  # not in Latin letters
        # In ideographs and syllables, which take three bytes each, another character is another word.
        self._allowed = np.where(size > 2 * self.length, 0, allowed).astype(np.int16)

    def typo(self, left: Ints, right: Ints, extra: int = 0) -> Mask:
        """Within the edits that the longer of the two allows, plus `extra`."""
        return self.within(left, right, self._edits(left, right) + extra)

    def garbled(self, left: Ints, right: Ints) -> Mask:
        """As near as two words can be that are each a slip or two from a third."""
        length = np.maximum(self.length[left], self.length[right])
        by_length = np.minimum(length // tuning.LETTERS_FOR_A_GARBLED_EDIT, tuning.MOST_GARBLED_EDITS)
        return self.within(left, right, np.maximum(self._edits(left, right) + 1, by_length))

    def may_be_typo(self, left: Ints, right: Ints) -> Mask:
        """True wherever `typo` is, or the two are one edit apart; at the cost of integer tests only."""
        return self._may_be_within(left, right, np.maximum(self._edits(left, right), 1))

    def _edits(self, left: Ints, right: Ints) -> Ints:
        edits: Ints = np.maximum(self._allowed.take(left), self._allowed.take(right))
        return edits

    def _may_be_within(self, left: Ints, right: Ints, edits: Ints | int) -> Mask:
        # An edit adds one letter at most, and takes one away.
        one, other = self.letters.take(left), self.letters.take(right)
        near: Mask = np.maximum(np.bitwise_count(one & ~other), np.bitwise_count(other & ~one)) <= edits
        near &= np.abs(self.length.take(left) - self.length.take(right)) <= edits
        return near & (left != 0) & (right != 0)

    def within(self, left: Ints, right: Ints, edits: Ints | int) -> Mask:
        """Both filled, and at most this many edits apart."""
        near = self._may_be_within(left, right, edits)
        unsure = np.flatnonzero(near & (left != right))
        if len(unsure):
            limits = np.broadcast_to(edits, len(left))[unsure]
            near[unsure] = once_each(partial(self._distances, int(limits.max())), left[unsure], right[unsure]) <= limits
        return near

    def _distances(self, most: int, left: Ints, right: Ints) -> Ints:
        """Edits, counted to one more than `most`."""
        chunks = (slice(start, start + _CHUNK) for start in range(0, len(left), _CHUNK))
        texts = ((self._strings(left[chunk]), self._strings(right[chunk])) for chunk in chunks)
        return np.concatenate([cpdist(*pair, scorer=self._scorer, score_cutoff=most) for pair in texts])

    @cached_property
    def initial(self) -> Ints:
        """Each value's first code point."""
        letters = Coded.of(pc.utf8_slice_codeunits(self.values, 0, 1))
        return np.array([ord(letter or "\0") for letter in letters.values.to_pylist()], np.int32).take(letters.codes)

    def other_letter(self, left: Ints, right: Ints) -> Mask:
        """For two values a slip apart: one letter stands for another, rather than being added, lost or moved."""
        replaced: Mask = (self.length[left] == self.length[right]) & (self.letters[left] != self.letters[right])
        return replaced

    def other_first_letter(self, left: Ints, right: Ints) -> Mask:
        """Hall and Ball: people seldom mistype the first letter."""
        first: Mask = self.other_letter(left, right) & (self.initial[left] != self.initial[right])
        return first

    def begins(self, left: Ints, right: Ints, shortest: int) -> Mask:
        """One, of at least this length, is the start of the other, which is longer."""
        return self._overlap(left, right, shortest, np.strings.startswith)

    def ends(self, left: Ints, right: Ints, shortest: int) -> Mask:
        """One, of at least this length, is the end of the other, which is longer."""
        return self._overlap(left, right, shortest, np.strings.endswith)

    def _overlap(self, left: Ints, right: Ints, shortest: int, holds: Callable[..., Mask]) -> Mask:
        swap = self.length[left] > self.length[right]
        short, long = np.where(swap, right, left), np.where(swap, left, right)
        possible = (self.length[short] >= shortest) & (self.letters[short] & ~self.letters[long] == 0) & (short != long)

        def test(short: Ints, long: Ints) -> Mask:
            found: Mask = holds(*(self._strings(codes).astype(np.dtypes.StringDType()) for codes in (long, short)))
            return found

        return among(possible, partial(once_each, test), short, long)

    def _strings(self, codes: Ints) -> Ints:
        return to_numpy(self.values.take(codes))


def plain_parts(left: Ints, right: Ints) -> Ints:
    """Equal, empty or unequal, for a comparer to refine."""
    blanks = (left == 0).view(np.int8) + (right == 0).view(np.int8)
    states = np.array([Part.UNEQUAL, Part.ONE_EMPTY, Part.BOTH_EMPTY, Part.EQUAL, Part.EQUAL, Part.BOTH_EMPTY], np.int8)
    return states.take(blanks + (left == right).view(np.int8) * np.int8(3))


def compare_codes(rules: FirstRuleWins[F], pairs: F) -> Ints:
    """The `Part` of each pair of codes. The rules see only those that are both filled and not equal."""
    parts = plain_parts(pairs.a, pairs.b)
    return rules.refine(parts, parts == Part.UNEQUAL, pairs)


def compare_column(rules: FirstRuleWins[F], pairs: F, codes: Ints) -> Ints:
    """The `Part` of a column for each pair of rows. The rules see only the rows that both fill it, and differ."""
    parts = plain_parts(*pairs.sides(codes))
    return rules.refine(parts, parts == Part.UNEQUAL, pairs)


def _letter_masks(values: pa.Array) -> Ints:
    masks = np.zeros(len(values), np.uint64)
    for start in range(0, len(values), _VALUES_IN_THE_CACHE):
        data, bounds = text_bytes(values.slice(start, _VALUES_IN_THE_CACHE))
        if len(filled := np.flatnonzero(np.diff(bounds))):
            bits = _LETTER_BITS.take(np.frombuffer(data, np.uint8))
            masks[start + filled] = np.bitwise_or.reduceat(bits, bounds.take(filled))
    return masks
