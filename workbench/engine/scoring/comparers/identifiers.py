"""Grades phones, emails, websites, birth dates and custom values."""

import numpy as np

from workbench.core.arrays import Ints, Mask
from workbench.core.coded import Coded
from workbench.core.matching import Grade
from workbench.engine.scoring.comparers.graded import (
    Frequencies,
    Graded,
    Veto,
    among,
    grade_of_blanks,
    same,
    veto_flags,
)
from workbench.engine.scoring.comparers.text import Spellings
from workbench.settings.reading import Compare

_SHORTEST_FOR_A_SLIP = 6


class IdentifierComparer:
    """Sure when equal, likely one slip apart, possible two."""

    def __init__(self, column: Coded, compare: Compare) -> None:
        self.codes = column.codes
        self._spellings = Spellings(column.values, compare)
        self._frequencies = Frequencies(column)

    def grade(self, a: Ints, b: Ints) -> Graded:
        left, right = self.codes[a], self.codes[b]
        grade = grade_of_blanks(left == 0, right == 0)
        equal = (left == right) & (left != 0)
        grade[equal] = Grade.SURE
        grade[among(grade == Grade.NO_MATCH, self._likely, left, right)] = Grade.LIKELY
        grade[among(grade == Grade.NO_MATCH, self._possible, left, right)] = Grade.POSSIBLE
        return Graded(grade, self._vetoes(grade), rarity=lambda: self._frequencies.beyond_usual(left, right) * equal)

    def _likely(self, left: Ints, right: Ints) -> Mask:
        return self._slips(left, right, 1)

    def _possible(self, left: Ints, right: Ints) -> Mask:
        return self._slips(left, right, 2)

    def _slips(self, left: Ints, right: Ints, count: int) -> Mask:
        length = np.maximum(self._spellings.length[left], self._spellings.length[right])
        return self._spellings.within(left, right, count) & (length >= _SHORTEST_FOR_A_SLIP + count - 1)

    def _vetoes(self, grade: Ints) -> Ints:
        return veto_flags(len(grade))


class PhoneComparer(IdentifierComparer):
    """Neighbouring numbers are other people's, so a slip is only possible. A missing area code is likely."""

    def _likely(self, left: Ints, right: Ints) -> Mask:
        return self._spellings.ends(left, right, _SHORTEST_FOR_A_SLIP)

    def _possible(self, left: Ints, right: Ints) -> Mask:
        return self._slips(left, right, 1)


class BirthDateComparer(IdentifierComparer):
    """Likely with day and month swapped or one slip; possible within a year, or on the same day of another."""

    def __init__(self, column: Coded, compare: Compare) -> None:
        super().__init__(column, compare)
        digits = np.array([0, *map(int, column.values[1:].to_pylist())])
        self._year, self._day_month = digits // 10_000, digits % 10_000
        self._turned = self._day_month % 100 * 100 + self._day_month // 100

    def excuses(self, a: Ints, b: Ints) -> Mask:
        """Two dates that may each be one slip from the true one."""
        return self._spellings.within(self.codes[a], self.codes[b], 2)

    def _likely(self, left: Ints, right: Ints) -> Mask:
        swapped: Mask = same(self._year, left, right) & (self._turned[left] == self._day_month[right])
        return swapped | self._spellings.within(left, right, 1)

    def _possible(self, left: Ints, right: Ints) -> Mask:
        near: Mask = (np.abs(self._year[left] - self._year[right]) <= 1) | same(self._day_month, left, right)
        return near

    def _vetoes(self, grade: Ints) -> Ints:
        return veto_flags(len(grade), (Veto.BIRTH_DATE, grade == Grade.NO_MATCH))
