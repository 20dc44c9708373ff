"""The rules that say which scored pairs may match, which are near misses, and which may never share a group."""

from dataclasses import dataclass
from enum import IntEnum
from typing import Self

import numpy as np

from workbench.core.arrays import Ints, Mask
from workbench.core.matching import DROPPED_BY_DEFAULT, Doubt, Grade
from workbench.core.pairwise import among
from workbench.engine.scoring import tuning
from workbench.engine.scoring.comparers.identifiers import BirthDateComparer
from workbench.engine.scoring.doubting import DoubtFacts, neighbours_with_own_phones
from workbench.engine.scoring.rule_lists import FirstRuleWins, Holds, Rule, VetoRules, fact
from workbench.engine.scoring.vetoes import PLACE_VETOES, Veto, has_any


class Stretch(IntEnum):
    """What a link joins in spite of. The other rows of its two groups may then differ in the same way."""

    NONE = 0
    TWO_DOORS = 1
    TWO_NAMES = 2  # by a kind of doubt that is set to drop


@dataclass(frozen=True)
class Verdicts:
    vetoes: Ints  # those that were not outweighed
    under_threshold: dict[str, Mask]  # for each component that has one, unless that was outweighed
    identified: Mask  # identifiers alone show one person or firm
    reach_minimum: Mask
    matched: Mask  # before any post-matching rule

    @property
    def allowed(self) -> Mask:
        """By the vetoes and thresholds."""
        return np.logical_and.reduce([self.vetoes == 0, *(~under for under in self.under_threshold.values())])


class JudgedFacts(DoubtFacts):
    stretch = Stretch.NONE  # of the links whose groups are being tested for conflict

    def rebuilt(self, places: Ints) -> Self:
        some = super().rebuilt(places)
        some.stretch = self.stretch
        return some

    @fact
    def matched(self) -> Mask:
        """Before any post-matching rule. A kind of doubt that the settings settle overrides the score."""
        keep, drop = (self.source.settings.doubts.settled_as(answer) for answer in ("keep", "drop"))
        if not keep | drop:
            return self.matches_by_score
        dropped = has_any(self.doubts, drop) & ~has_any(self.doubts, ~(DROPPED_BY_DEFAULT | drop))
        return (self.matches_by_score | dropped) & ~has_any(self.doubts, keep)

    @property
    def stretches(self) -> Ints:
        """Each pair's `Stretch`, should it match."""
        two_doors = has_any(self.raised_vetoes, PLACE_VETOES) | self.graded("address", Grade.NO_MATCH)
        two_names = ~self.matches_by_score & has_any(self.doubts, ~(DROPPED_BY_DEFAULT | Doubt.MOVED))
        return np.select([two_names, two_doors], [Stretch.TWO_NAMES, Stretch.TWO_DOORS]).astype(np.int8)

    @property
    def verdicts(self) -> Verdicts:
        under = {one.component: self.fails(one.component) for one in self.thresholds()}
        reach = self.scored.total >= self.model.minimum_score
        return Verdicts(self.standing_vetoes, under, self.identified, reach, self.matched)

    @fact
    def clashing_vetoes(self) -> Ints:
        return self.standing_vetoes & ~VETOES_THAT_DO_NOT_PART.vetoes(self)

    @property
    def prevents_bridging(self) -> bool:
        """Whether the settings keep clashing names, or clashing companies, out of one group."""
        grouping = self.source.settings.grouping
        return grouping.prevent_name_bridging if self.source.names else grouping.prevent_company_bridging


# Whether a pair that does not match is a near miss. One that scores only by living together is not.


def no_name_to_tell_apart(pairs: JudgedFacts) -> Holds:
    return pairs.source.who is None


def an_own_identifier(pairs: JudgedFacts) -> Mask:
    return pairs.own_identifier_points >= pairs.model.strong / tuning.SOME_DIVISOR


def other_names(pairs: JudgedFacts) -> Mask:
    return pairs.who_grade == Grade.NO_MATCH


def other_gender_or_generation(pairs: JudgedFacts) -> Mask:
    return has_any(pairs.scored.vetoes, Veto.GENDER | Veto.SUFFIX)


NEAR_MISS = FirstRuleWins(
    "near_miss",
    Rule(no_name_to_tell_apart, True),
    Rule(an_own_identifier, True),
    Rule(other_names, False),
    Rule(other_gender_or_generation, False),
    otherwise=True,
)


# Vetoes that stop a pair from matching, but let other rows join it in one group


def only_unknown(pairs: JudgedFacts) -> Holds:
    """These vetoes say that a pair is not known to agree, which is no clash."""
    return True


def titles_may_bridge(pairs: JudgedFacts) -> Holds:
    return not pairs.source.settings.grouping.prevent_prefix_bridging


def slips_of_one_birth_date(pairs: JudgedFacts) -> Holds:
    dates = pairs.source.comparers.get("birth_date")
    if not isinstance(dates, BirthDateComparer):
        return False
    return among(has_any(pairs.standing_vetoes, Veto.BIRTH_DATE), dates.may_be_slips, pairs.a, pairs.b)


def slips_of_one_building(pairs: JudgedFacts) -> Holds:
    """Only where a name vouches for it: Beech House is as near to Birch House."""
    where = pairs.source.where
    if not (where and pairs.source.who):
        return False
    return among(has_any(pairs.standing_vetoes, Veto.BUILDING), where.buildings_may_be_slips, pairs.a, pairs.b)


def guessed_genders_may_bridge(pairs: JudgedFacts) -> Holds:
    """Where forenames may bridge, so may the genders that were guessed from them."""
    names = pairs.source.names
    return names is not None and not pairs.prevents_bridging and ~names.stated_genders_differ(pairs.a, pairs.b)


VETOES_THAT_DO_NOT_PART = VetoRules(
    "veto_does_not_part",
    (only_unknown, Veto.LOCATION | Veto.NO_PREMISE | Veto.NAME_ALONE),
    (titles_may_bridge, Veto.MRS_AND_MISS),
    (slips_of_one_birth_date, Veto.BIRTH_DATE),
    (slips_of_one_building, Veto.BUILDING),
    (guessed_genders_may_bridge, Veto.GENDER),
)


# Whether two rows may never share a group


def they_match(pairs: JudgedFacts) -> Mask:
    return pairs.matched


def clash_is_a_fault_in_the_data(pairs: JudgedFacts) -> Holds:
    """In a list with no relatives, unless the pair has more against it than for it."""
    return not pairs.model.relatives and pairs.scored.total >= 0


def doubt_settled_as_keep(pairs: JudgedFacts) -> Holds:
    keep = pairs.source.settings.doubts.settled_as("keep") & ~Doubt.MOVED
    return bool(keep) and has_any(pairs.doubts, keep)


def clashing_veto(pairs: JudgedFacts) -> Mask:
    lifted = PLACE_VETOES | Veto.MRS_AND_MISS if pairs.stretch is Stretch.TWO_NAMES else PLACE_VETOES
    return has_any(pairs.clashing_vetoes, ~lifted)


def clashing_doors(pairs: JudgedFacts) -> Holds:
    return pairs.stretch < Stretch.TWO_DOORS and has_any(pairs.clashing_vetoes, PLACE_VETOES)


def clashing_names(pairs: JudgedFacts) -> Holds:
    """Names or companies that fail, and cannot both be slips for a third."""
    who = pairs.source.who
    if not (who and pairs.prevents_bridging and pairs.stretch < Stretch.TWO_NAMES):
        return False
    fail = (pairs.who_grade == Grade.NO_MATCH) | (
        (pairs.who_grade == Grade.POSSIBLE) & pairs.fails(pairs.source.components[0])
    )
    fail &= ~pairs.identified
    return fail & ~among(fail, who.may_be_slips, pairs.a, pairs.b)


def neighbours_under_other_names(pairs: JudgedFacts) -> Holds:
    """A row that names only the building does not join the firms in it."""
    if not (pairs.stretch is Stretch.TWO_NAMES and pairs.prevents_bridging):
        return False
    return pairs.where(pairs.who_grade > Grade.LIKELY, neighbours_with_own_phones)


def siblings_at_other_doors(pairs: JudgedFacts) -> Holds:
    """Nor does a row that names only the parent join its North and South sites."""
    if not (pairs.stretch is Stretch.TWO_NAMES and pairs.prevents_bridging):
        return False
    return has_any(pairs.clashing_vetoes, PLACE_VETOES) & has_any(pairs.scored.doubts, Doubt.RELATED_ORGANISATION)


CONFLICT = FirstRuleWins(
    "conflict",
    Rule(they_match, False),
    Rule(clash_is_a_fault_in_the_data, False),
    Rule(doubt_settled_as_keep, True),
    Rule(clashing_veto, True),
    Rule(clashing_doors, True),
    Rule(neighbours_under_other_names, True),
    Rule(siblings_at_other_doors, True),
    Rule(clashing_names, True, costly=True),
    otherwise=False,
)
