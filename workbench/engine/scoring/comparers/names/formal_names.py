"""Looks up short forms for many pairs at once: Bill stands for William."""

import numpy as np
import pyarrow as pa

from workbench.core.arrays import Ints, Mask, flags_at, offsets_of, spans
from workbench.core.coded import Coded, places_in
from workbench.engine.scoring.comparers.text import Spellings
from workbench.parsing.names.forenames import FormsOfNames
from workbench.settings.reading import Compare


class FormalNames:
    """For each word, the formal names that it stands for. The methods take codes of `words`, and compare pairwise."""

    def __init__(self, words: Spellings, table: FormsOfNames, compare: Compare) -> None:
        forms, formal, initials = table.pairs
        code = places_in(forms, words.values)
        order = np.argsort(code, kind="stable")[np.count_nonzero(code == 0) :]
        self._count = np.bincount(code[order], minlength=len(words.values))
        self._start = offsets_of(self._count)
        # Formal names are numbered after the words, so that one `Spellings` holds both.
        joint = Coded.of(pa.concat_arrays([words.values, formal.values]))
        formal_codes = joint.codes[len(words.values) :][formal.codes]
        self._formal = formal_codes[order]
        self._spellings = Spellings(joint.values, compare)
        self._initial = self._spellings.initial
        self._form_initials = _bit(self._initial)
        np.bitwise_or.at(self._form_initials, formal_codes, _bit(initials))

        # A bit for each formal name, and for the word itself: words with no bit in common share nothing.
        self.bits = _bit(np.arange(len(words.values)))
        np.bitwise_or.at(self.bits, code[order], _bit(self._formal))

    def listed(self, codes: Ints) -> Mask:
        listed: Mask = self._count[codes] > 0
        return listed

    def is_formal_of(self, form: Ints, other: Ints) -> Mask:
        pair, formal = self._expand(form)
        return _any(pair, formal == other[pair], len(form))

    def share_formal(self, left: Ints, right: Ints) -> Mask:
        pair, formal = self._expand(left)
        return _any(pair, self.is_formal_of(right[pair], formal), len(left))

    def near_formal_of(self, form: Ints, other: Ints) -> Mask:
        pair, formal = self._expand(form)
        return _any(pair, self._spellings.typo(formal, other[pair]), len(form))

    def has_initial(self, name: Ints, initial: Ints) -> Mask:
        """Whether any form of the name starts with the initial: B for Rebecca, R for Becky."""
        pair, formal = self._expand(name)
        return _any(pair, self._form_initials[formal] & _bit(self._initial[initial[pair]]) != 0, len(name))

    def _expand(self, codes: Ints) -> tuple[Ints, Ints]:
        counts = self._count.take(codes)
        return np.repeat(np.arange(len(codes)), counts), self._formal.take(spans(self._start.take(codes), counts))


def _bit(initials: Ints) -> Ints:
    return np.uint64(1) << (initials % 64).astype(np.uint64)


def _any(pair: Ints, holds: Mask, count: int) -> Mask:
    return flags_at(pair[holds], count)
