"""Measures how rare it is for two rows' names to agree as they do."""

from functools import partial

import numpy as np

from workbench.core.arrays import Floats, Ints
from workbench.core.matching import Grade, Part
from workbench.core.pairwise import among
from workbench.engine.scoring.comparers.graded import Frequencies
from workbench.engine.scoring.comparers.names import tuning
from workbench.engine.scoring.comparers.names.columns import NameColumns
from workbench.engine.scoring.comparers.names.parts import NameParts


class NameRarity:
    def __init__(self, columns: NameColumns) -> None:
        self._columns, self._initial = columns, columns.fields.coded("Initial")
        self._of_surname, self._of_forename, self._of_initial = map(
            Frequencies, (columns.parsed.surname, columns.parsed.forename, self._initial)
        )
        surname, forename = (max(one.usual, tuning.FEWEST_USUAL_BITS) for one in (self._of_surname, self._of_forename))
        whole = surname + forename if columns.level.compares_forenames else surname
        self._usual_bits = np.zeros(len(Grade), np.float32)
        self._usual_bits[[Grade.SURE, Grade.LIKELY]] = whole
        self._usual_bits[Grade.POSSIBLE] = whole * tuning.SHARE_FOR_PART_OF_A_NAME

    def chance_by_grade(self) -> Floats:
        """How often two strangers get each grade, before rarity."""
        chances: Floats = np.exp2(-self._usual_bits)
        chances[Grade.LIKELY] *= tuning.SPELLINGS_OF_A_NAME
        return chances

    def of_whole_names(self, rows: Ints) -> Floats:
        names = self._columns.parsed
        first, last = names.forename.codes[rows], names.surname.codes[rows]
        whole = (self._columns.words.length[first] > 1) & (last != 0)
        bits: Floats = (self._of_forename.bits[first] + self._of_surname.bits[last]) * whole
        return bits

    def beyond_usual(self, pairs: NameParts, grade: Ints) -> Floats:
        """Bits. Names that clash still earn some for a badly garbled surname, or one in another place."""
        columns, clash = self._columns, grade == Grade.NO_MATCH
        surnames = pairs.sides(columns.parsed.surname.codes)
        garbled = among(clash & (pairs.surname == Part.UNEQUAL), partial(columns.words.typo, extra=1), *surnames)
        same_surname = (pairs.surname <= Part.CONTAINS) | garbled
        bits = self._of_surname.shared(*surnames) * same_surname
        if columns.level.compares_forenames:
            bits += self._forename_bits(pairs)
            places = np.flatnonzero(clash & ~same_surname)
            a, b = pairs.a[places], pairs.b[places]
            bits[places] += np.maximum(self._bits_elsewhere(a, b), self._bits_elsewhere(b, a))
        return bits - self._usual_bits[grade]

    def _forename_bits(self, pairs: NameParts) -> Floats:
        is_initial, (left, right) = self._columns.forenames.is_initial, pairs.sides(self._columns.parsed.forename.codes)
        initials = is_initial[left] | is_initial[right]
        of_initial = self._of_initial.bits[self._initial.codes[pairs.a]]
        alike = (pairs.forename <= Part.CONTAINS) | ((pairs.forename == Part.DOUBTFUL) & ~initials)
        return np.where(initials, of_initial, self._of_forename.shared(left, right)) * alike

    def _bits_elsewhere(self, a: Ints, b: Ints) -> Floats:
        """For a surname of `a` that is a forename or middle name of `b`."""
        names, words = self._columns.parsed, self._columns.words
        surname = names.surname.codes[a]
        found = words.typo(surname, names.forename.codes[b]) | words.typo(surname, names.middle.codes[b])
        return self._of_surname.bits[surname] * found * tuning.SHARE_FOR_PART_OF_A_NAME
