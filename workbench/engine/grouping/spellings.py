"""Finds the rows of a group whose value is a slip for another row's, or a shorter form of it.

Only like values are rivals, so two people of one family, or a mover's two streets, say nothing about each other.
"""

from functools import cached_property

import numpy as np
import pyarrow.compute as pc
from rapidfuzz.distance import OSA
from rapidfuzz.process import cpdist

from workbench.core.arrays import (
    Ints,
    Mask,
    first_of_each,
    flags_at,
    is_among,
    number_rows,
    order_by,
    spans,
    to_numpy,
)
from workbench.core.coded import Coded
from workbench.core.pairwise import among, once_each, ordered_pair_keys
from workbench.engine.grouping.members import Groups
from workbench.engine.prepare.fields import Fields
from workbench.parsing.names.forenames import census, equivalents
from workbench.parsing.names.tables import KNOWN_SURNAME, surname_table
from workbench.parsing.text.words import WordList, dictionary_words

_MOST_RIVALS = 8  # of a group's values, those that most rows hold
_LONG_ENOUGH_FOR_TWO_SLIPS = 5
_LEAST_CUT = 3  # letters that a shortened value has lost; fewer may be a slip
_BEARERS_FOR_A_ROW = 300  # a built-in count weighs as a list of a million would
_CLEARLY_COMMONER = 2
_A_NAME = 1000  # bearers
_INITIAL = r"^[^\p{Han}\p{Hangul}]$"  # in those scripts one character is a whole name
_MADE_OF_WORDS = ("Street", "Building", "Town", "NormalisedCompany")
_UNLIKE, _LIKE, _SHORTER, _LONGER = range(4)


class RivalSpellings:
    """One column's values in each group. `name` is the field that the column is, if any. Masks are of every row."""

    def __init__(self, fields: Fields, groups: Groups, column: Coded, name: str) -> None:
        self._fields, self._groups, self._column, self._name = fields, groups, column, name
        codes = column.codes.take(groups.rows)
        highest, filled = groups.highest(codes), codes != 0
        self._lacking = groups.rows.compress(~filled & (highest != 0))
        contested = np.flatnonzero(groups.any(filled & (codes != highest)) & filled)
        self._rows = groups.rows.take(contested)
        # An entry is one value of one group.
        self._entry = number_rows([groups.group.take(contested), codes.take(contested)])
        examples = contested.take(first_of_each(self._entry))
        self._group, self._code = groups.group.take(examples), codes.take(examples)
        self._copies = np.bincount(self._entry, minlength=len(examples))

    def shortened(self) -> Mask:
        """Blank where another row is not, or part of another row's value; or an initial, or a nickname."""
        own, _, likeness = self._pairs
        rows = self._rows_of(own.compress(likeness == _SHORTER))
        rows[self._lacking] = True
        if self._name == "Forename":
            rows |= self._column.matches(_INITIAL)
        return rows

    def unusual(self) -> Mask:
        """Like a value that more of the group's rows hold or, where as many do, that is clearly commoner."""
        own, _, likeness = self._pairs
        return self._rows_of(own.compress(self._beaten & (likeness == _LIKE)))

    def misspelt(self) -> Mask:
        """Unusual, but for a name in its own right that is only the rarer of two: Pryce may be no slip for Price."""
        own, rival, likeness = self._pairs
        outvoted = self._copies.take(rival) > self._copies.take(own)
        beaten = self._beaten
        rows = self._rows_of(
            own.compress(beaten & (likeness == _LIKE) & (outvoted | (self._bearers.take(own) < _A_NAME)))
        )
        if self._name == "Forename":
            rows |= self._fields.parsed.names.swapped
        if self._name == "Surname":  # the better surname is where the forename should be
            better = np.sort(ordered_pair_keys(own, self._code.take(rival)).compress(beaten))
            forenames = self._fields.parsed.names.forename.codes.take(self._rows)
            rows[self._rows] |= is_among(ordered_pair_keys(self._entry, forenames), better)
        if self._name == "Postcode":
            rows |= self._column.filled & ~self._fields.parsed.addresses.postcode.as_typed
        return rows

    def _rows_of(self, entries: Ints) -> Mask:
        return flags_at(self._rows.compress(flags_at(entries, len(self._code)).take(self._entry)), self._groups.length)

    @cached_property
    def _pairs(self) -> tuple[Ints, Ints, Ints]:
        """Each entry with each rival in its group, and how it compares with that rival."""
        first_ref = np.full(len(self._code), self._groups.length, np.int32)
        np.minimum.at(first_ref, self._entry, self._fields.batch.ref_order.take(self._rows))
        ranked = order_by([self._group, self._copies.max(initial=0) - self._copies, first_ref])
        rivals = np.minimum(np.bincount(self._group).take(self._group), _MOST_RIVALS)
        own = np.repeat(np.arange(len(ranked)), rivals)
        rival = ranked.take(spans(np.searchsorted(self._group, self._group), rivals))
        own, rival = own.compress(own != rival), rival.compress(own != rival)
        mine, theirs = self._code.take(own), self._code.take(rival)
        likeness = once_each(self._likeness, np.minimum(mine, theirs), np.maximum(mine, theirs))
        turned = (mine > theirs) & (likeness >= _SHORTER)
        return own, rival, np.where(turned, _SHORTER + _LONGER - likeness, likeness)

    def _likeness(self, left: Ints, right: Ints) -> Ints:
        if not len(left):
            return np.zeros(0, np.int8)
        texts = [self._column.values.take(codes) for codes in (left, right)]
        lengths = [to_numpy(pc.utf8_length(text)) for text in texts]
        is_shorter, least, most = lengths[0] < lengths[1], np.minimum(*lengths), np.maximum(*lengths)
        short, long = (pc.if_else(is_shorter, *pair).to_pylist() for pair in (texts, texts[::-1]))
        edits = cpdist(short, long, scorer=OSA.distance, score_cutoff=2)
        like = (least > 1) & (edits <= 1 + (most >= _LONG_ENOUGH_FOR_TWO_SLIPS))
        likeness = np.where(like, _LIKE, _UNLIKE).astype(np.int8)
        cut = np.flatnonzero(most - least >= _LEAST_CUT).tolist()
        cut = [at for at in cut if long[at].startswith(short[at]) or long[at].endswith(short[at])]
        if self._name == "Forename":
            formal = equivalents(WordList.edited("equivalents", self._fields.words)).stands_for
            apart = np.flatnonzero((edits > 1) & (least > 1) & (most > least)).tolist()
            cut += [at for at in apart if long[at] in formal.get(short[at], ())]
        likeness[cut] = np.where(is_shorter[cut], _SHORTER, _LONGER)
        return likeness

    @cached_property
    def _beaten(self) -> Mask:
        """For each of `_pairs`, whether the rival has more copies, or as many and is clearly commoner."""
        own, rival, likeness = self._pairs
        elsewhere = self._column.counts().take(self._code) - self._copies
        common = elsewhere + self._bearers / _BEARERS_FOR_A_ROW + 0.5
        lead = self._copies.take(rival) - self._copies.take(own)
        beaten: Mask = (lead > 0) | ((lead == 0) & (common.take(rival) >= _CLEARLY_COMMONER * common.take(own)))
        if self._name in _MADE_OF_WORDS:
            tied = ~beaten & (lead == 0) & (likeness == _LIKE) & (elsewhere.take(own) == 0)
            beaten |= among(tied, self._has_more_unknown_words, self._code.take(own), self._code.take(rival))
        return beaten

    def _has_more_unknown_words(self, own: Ints, rival: Ints) -> Mask:
        """Than its rival: Chruch Lane, beside Church Lane. Places and firms are named after things and people."""
        split = pc.ascii_split_whitespace(self._column.values.take(np.concatenate([own, rival])))
        words = split.values
        known = to_numpy(pc.is_in(words, dictionary_words())) | (surname_table().count(words) >= KNOWN_SURNAME)
        unknown = np.bincount(to_numpy(pc.list_parent_indices(split))[~known], minlength=len(split))
        more: Mask = unknown[: len(own)] > unknown[len(own) :]
        return more

    @cached_property
    def _bearers(self) -> Ints:
        """For each entry, the built-in count of people with that name."""
        if self._name not in ("Forename", "Surname") or not len(self._code):
            return np.zeros(len(self._code), np.int32)
        table = census().table if self._name == "Forename" else surname_table()
        return table.count(self._column.values).take(self._code)
