"""Grades phones, emails, websites, birth dates and custom values. In the rules, a pair is two codes."""

from collections.abc import Sequence
from functools import partial
from itertools import product

import numpy as np

from workbench.core.arrays import Floats, Ints, Mask
from workbench.core.coded import Coded
from workbench.core.matching import Grade
from workbench.engine.scoring import tuning
from workbench.engine.scoring.comparers.graded import Graded, both_blank, one_blank
from workbench.engine.scoring.comparers.text import Spellings
from workbench.engine.scoring.rule_lists import Facts, FirstRuleWins, Rule, VetoRules, fact
from workbench.engine.scoring.vetoes import Veto
from workbench.settings.reading import Compare

_FIRST_OF_JANUARY = 101


class IdentifierFacts(Facts["IdentifierComparer"]):
    @fact
    def grade(self) -> Ints:
        return self.source.grades.decide(self)


def equal(pairs: IdentifierFacts) -> Mask:
    holds: Mask = (pairs.a == pairs.b) & (pairs.a != 0)
    return holds


def one_slip(pairs: IdentifierFacts) -> Mask:
    """In a value that is too long for the next one to be a slip away."""
    spellings = pairs.source.spellings
    return spellings.within(pairs.a, pairs.b, 1) & (pairs.most(spellings.length) >= tuning.SHORTEST_ID_FOR_ONE_SLIP)


def two_slips(pairs: IdentifierFacts) -> Mask:
    spellings = pairs.source.spellings
    return spellings.within(pairs.a, pairs.b, 2) & (pairs.most(spellings.length) >= tuning.SHORTEST_ID_FOR_TWO_SLIPS)


def no_area_code(pairs: IdentifierFacts) -> Mask:
    return pairs.source.spellings.ends(pairs.a, pairs.b, tuning.SHORTEST_LOCAL_PHONE)


def day_and_month_swapped(pairs: IdentifierFacts) -> Mask:
    dates = _dates(pairs)
    return pairs.same(dates.year) & (dates.day_then_month[pairs.a] == dates.month_then_day[pairs.b])


def other_years_with_no_day(pairs: IdentifierFacts) -> Mask:
    """The first of January stands for a year alone, so it does not show a parent's and a child's to be one date."""
    left, right = pairs.sides(_dates(pairs).year)
    return pairs.both(_dates(pairs).month_then_day == _FIRST_OF_JANUARY) & (
        np.abs(left - right) > tuning.MOST_YEARS_BETWEEN_AGES
    )


def one_slip_in_date(pairs: IdentifierFacts) -> Mask:
    return pairs.source.spellings.within(pairs.a, pairs.b, 1)


def years_close(pairs: IdentifierFacts) -> Mask:
    left, right = pairs.sides(_dates(pairs).year)
    return np.abs(left - right) <= tuning.MOST_YEARS_APART


def same_day_of_another_year(pairs: IdentifierFacts) -> Mask:
    return pairs.same(_dates(pairs).month_then_day)


def dates_clash(pairs: IdentifierFacts) -> Mask:
    clash: Mask = pairs.grade == Grade.NO_MATCH
    return clash


_PLAIN_CASES: tuple[Rule[IdentifierFacts], ...] = (
    Rule(both_blank, Grade.BOTH_EMPTY),
    Rule(one_blank, Grade.ONE_EMPTY),
    Rule(equal, Grade.SURE),
)


class IdentifierComparer:
    """For emails, websites and custom values. A subclass has other rules."""

    grades = FirstRuleWins(
        "identifier",
        *_PLAIN_CASES,
        Rule(one_slip, Grade.LIKELY, costly=True),
        Rule(two_slips, Grade.POSSIBLE, costly=True),
        otherwise=Grade.NO_MATCH,
    )
    vetoes = VetoRules[IdentifierFacts]("identifier_veto")

    def __init__(self, columns: Sequence[Coded], holders: Ints, compare: Compare) -> None:
        """`holders` counts the people or firms that hold each value, so that one's own rows never make it common."""
        self._columns = [column.codes for column in columns]
        self.spellings = Spellings(columns[0].values, compare)
        usual = (holders.astype(np.float64) ** 2).sum() / max(int(holders.sum()), 1)
        self._rarity = np.log2(max(usual, 1) / np.maximum(holders, 1)).astype(np.float32)

    def grade(self, a: Ints, b: Ints) -> Graded:
        pairs = IdentifierFacts(self, *self._closest(a, b))
        return Graded(
            grade=pairs.grade,
            vetoes=self.vetoes.vetoes(pairs),
            rarity=lambda: self._rarity[pairs.a] * equal(pairs),
            deciding_rules=partial(self.grades.deciding_rules, pairs),
            veto_rules=partial(self.vetoes.rules_behind, pairs),
        )

    def share_any(self, a: Ints, b: Ints) -> Mask:
        return np.logical_or.reduce([equal(IdentifierFacts(self, *codes)) for codes in self._each_with_each(a, b)])

    def _closest(self, a: Ints, b: Ints) -> tuple[Ints, Ints]:
        """Of two rows' several values, the two that agree best, and of those the rarest."""
        (left, right), *others = self._each_with_each(a, b)
        for one, other in others:
            places = np.flatnonzero((one != 0) & (other != 0))
            best, new = (self._merit(x[places], y[places]) for x, y in ((left, right), (one, other)))
            better, left, right = places[new > best], left.copy(), right.copy()
            left[better], right[better] = one[better], other[better]
        return left, right

    def _merit(self, left: Ints, right: Ints) -> Floats:
        pairs = IdentifierFacts(self, left, right)
        merit: Floats = np.tanh(self._rarity[left]) / 3 * equal(pairs) - pairs.grade
        return merit

    def _each_with_each(self, a: Ints, b: Ints) -> list[tuple[Ints, Ints]]:
        return list(product([codes.take(a) for codes in self._columns], [codes.take(b) for codes in self._columns]))


class PhoneComparer(IdentifierComparer):
    grades = FirstRuleWins(
        "phone",
        *_PLAIN_CASES,
        Rule(no_area_code, Grade.LIKELY, costly=True),
        Rule(one_slip, Grade.POSSIBLE, costly=True),  # neighbouring numbers are other people's
        otherwise=Grade.NO_MATCH,
    )


class BirthDateComparer(IdentifierComparer):
    """The values are YYYYMMDD."""

    grades = FirstRuleWins(
        "birth_date",
        *_PLAIN_CASES,
        Rule(other_years_with_no_day, Grade.NO_MATCH),
        Rule(one_slip_in_date, Grade.LIKELY, costly=True),
        Rule(day_and_month_swapped, Grade.LIKELY),
        Rule(years_close, Grade.POSSIBLE),
        Rule(same_day_of_another_year, Grade.POSSIBLE),
        otherwise=Grade.NO_MATCH,
    )
    vetoes = VetoRules("birth_date_veto", (dates_clash, Veto.BIRTH_DATE))

    def __init__(self, columns: Sequence[Coded], holders: Ints, compare: Compare) -> None:
        self.year, self.month_then_day = np.divmod([0, *map(int, columns[0].values[1:].to_pylist())], 10_000)
        month, day = np.divmod(self.month_then_day, 100)
        self.day_then_month = day * 100 + month
        # A date that far more people have than chance allows is a form's default. Years alone have fewer values.
        year_alone, real = self.month_then_day == _FIRST_OF_JANUARY, np.ones(len(holders), bool)
        for kind, fewest in (year_alone, tuning.FEWEST_YEARS_OF_BIRTH), (~year_alone, tuning.FEWEST_DAYS_OF_BIRTH):
            usual = holders[kind].sum() / max(np.count_nonzero(holders[kind]), fewest)
            real[kind] = holders[kind] <= tuning.HOLDERS_OF_A_DEFAULT_DATE * (1 + usual)
        real |= holders < tuning.LEAST_SHARE_OF_A_DEFAULT_DATE * holders.sum()
        super().__init__([column.only(real.take(column.codes)) for column in columns], holders, compare)

    def may_be_slips(self, a: Ints, b: Ints) -> Mask:
        """Rows whose dates, though they do not match each other, may both be slips for one true date."""
        return self.spellings.within(*self._closest(a, b), tuning.MOST_SLIPS_BETWEEN_COPIES)


def _dates(pairs: IdentifierFacts) -> BirthDateComparer:
    assert isinstance(pairs.source, BirthDateComparer)
    return pairs.source
