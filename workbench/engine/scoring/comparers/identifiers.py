"""Grades phones, emails, websites, birth dates and custom values. In the rules, a pair is two codes."""

from functools import partial

import numpy as np

from workbench.core.arrays import Ints, Mask
from workbench.core.coded import Coded
from workbench.core.matching import Grade
from workbench.engine.scoring import tuning
from workbench.engine.scoring.comparers.graded import Frequencies, Graded, both_blank, one_blank
from workbench.engine.scoring.comparers.text import Spellings
from workbench.engine.scoring.rule_lists import Facts, FirstRuleWins, Rule, VetoRules, fact
from workbench.engine.scoring.vetoes import Veto
from workbench.settings.reading import Compare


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

    def __init__(self, column: Coded, compare: Compare) -> None:
        self.codes = column.codes
        self.spellings = Spellings(column.values, compare)
        self._frequencies = Frequencies(column)

    def grade(self, a: Ints, b: Ints) -> Graded:
        pairs = IdentifierFacts(self, self.codes[a], self.codes[b])
        return Graded(
            grade=pairs.grade,
            vetoes=self.vetoes.vetoes(pairs),
            rarity=lambda: self._frequencies.beyond_usual(pairs.a, pairs.b) * equal(pairs),
            deciding_rules=partial(self.grades.deciding_rules, pairs),
            veto_rules=partial(self.vetoes.rules_behind, pairs),
        )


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
        Rule(one_slip_in_date, Grade.LIKELY, costly=True),
        Rule(day_and_month_swapped, Grade.LIKELY),
        Rule(years_close, Grade.POSSIBLE),
        Rule(same_day_of_another_year, Grade.POSSIBLE),
        otherwise=Grade.NO_MATCH,
    )
    vetoes = VetoRules("birth_date_veto", (dates_clash, Veto.BIRTH_DATE))

    def __init__(self, column: Coded, compare: Compare) -> None:
        super().__init__(column, compare)
        self.year, self.month_then_day = np.divmod([0, *map(int, column.values[1:].to_pylist())], 10_000)
        month, day = np.divmod(self.month_then_day, 100)
        self.day_then_month = day * 100 + month

    def may_be_slips(self, a: Ints, b: Ints) -> Mask:
        """Rows whose dates, though they do not match each other, may both be slips for one true date."""
        return self.spellings.within(self.codes[a], self.codes[b], tuning.MOST_SLIPS_BETWEEN_COPIES)


def _dates(pairs: IdentifierFacts) -> BirthDateComparer:
    assert isinstance(pairs.source, BirthDateComparer)
    return pairs.source
