"""The rules that look at a pair's components together: what outweighs a veto or a threshold, and the joint vetoes.

They go by the points that a pair has from identifiers. The more it has, the more they make up for.
"""

from typing import Self

import numpy as np

from workbench.core.arrays import Ints, Mask
from workbench.core.matching import Component, Grade
from workbench.core.pairwise import among
from workbench.engine.scoring import tuning
from workbench.engine.scoring.components import IDENTIFIER_FIELDS, kind_of
from workbench.engine.scoring.rule_lists import Facts, FirstRuleWins, Holds, Rule, VetoRules, fact
from workbench.engine.scoring.scorer import Scored, Scorer
from workbench.engine.scoring.vetoes import OTHER_DOOR_VETOES, PLACE_VETOES, Veto, has_any

_OF_A_PERSON = ("name", "birth_date")
_OF_A_PLACE = ("address", "postcode")
_NEVER_OUTWEIGHED = Veto.JOINT_NAME | Veto.COMPANY_NUMBER


class ScoredFacts(Facts[Scorer]):
    """Scored pairs of rows. *Who* is the first component: the name or company, where the level has one."""

    def __init__(self, scorer: Scorer, scored: Scored) -> None:
        super().__init__(scorer, scored.a, scored.b)
        self.scored, self.model = scored, scorer.model

    def rebuilt(self, places: Ints) -> Self:
        return type(self)(self.source, self.scored.take(places))

    def grade(self, component: str) -> Ints:
        return self.scored.grades[:, self.source.components.index(component)]

    def weight(self, component: str) -> Ints:
        """The points of the grade alone, without rarity."""
        return self.source.tables[component][self.grade(component)]

    @property
    def who_grade(self) -> Ints:
        return self.scored.grades[:, 0]

    @fact
    def who_partly_agrees(self) -> Mask:
        """It has a grade, or earns points for something rare in common."""
        return (self.who_grade <= Grade.POSSIBLE) | (self.scored.points[:, 0] > self.weight(self.source.components[0]))

    @fact
    def identifier_points(self) -> Ints:
        return self._points_from(tuple(name for name in self.source.components if name in IDENTIFIER_FIELDS))

    @fact
    def own_identifier_points(self) -> Ints:
        """From the identifiers that others at the same address do not share."""
        return self._points_from(self.model.identifying)

    @fact
    def identified(self) -> Mask:
        """Identifiers alone show one person or firm."""
        return IDENTIFIED.holds(self)

    @fact
    def who_is_settled(self) -> Mask:
        """The names or companies need not agree."""
        return self.identified if self.model.relatives else self.identified | CORROBORATED.holds(self)

    @fact
    def where_is_settled(self) -> Mask:
        """The addresses need not agree."""
        return ADDRESS_NEED_NOT_AGREE.holds(self)

    @fact
    def raised_vetoes(self) -> Ints:
        return self.scored.vetoes | JOINT_VETOES.vetoes(self)

    @fact
    def standing_vetoes(self) -> Ints:
        return self.raised_vetoes & ~OUTWEIGHED_VETOES.vetoes(self)

    def _points_from(self, components: tuple[str, ...]) -> Ints:
        """Custom columns count once between them, since a household's number and its year of joining go together."""
        total, custom = np.zeros((2, len(self)), np.int16)
        for name in components:
            # Rarity can weaken a shared value, but never make one identifier count as two.
            points = np.minimum(self.scored.points[:, self.source.components.index(name)], self.weight(name))
            if kind_of(name) is Component.CUSTOM:
                np.maximum(custom, points, out=custom)
            else:
                total += points.clip(min=0)
        return total + custom


# Whether identifiers alone show one person or firm


def strong_own_identifiers(pairs: ScoredFacts) -> Mask:
    """At the fixed weights, this takes two."""
    return pairs.own_identifier_points >= pairs.model.strong


def id_that_is_never_shared(pairs: ScoredFacts) -> Holds:
    """As the list itself shows. It outweighs a clash of names or of birth dates, but not both."""
    if not pairs.model.personal:
        return False
    agrees = np.logical_or.reduce([pairs.grade(name) <= worst for name, worst in pairs.model.personal.items()])
    clashes = sum(pairs.grade(name) == Grade.NO_MATCH for name in _OF_A_PERSON if name in pairs.source.components)
    return agrees & (clashes <= tuning.MOST_CLASHES_BESIDE_AN_ID)


IDENTIFIED = FirstRuleWins(
    "identified",
    Rule(strong_own_identifiers, True),
    Rule(id_that_is_never_shared, True),
    otherwise=False,
)


# In a list with no relatives or co-tenants, part of a name and one other thing in common are enough


def part_of_name_and_an_identifier(pairs: ScoredFacts) -> Mask:
    return pairs.who_partly_agrees & (pairs.own_identifier_points >= pairs.model.strong / tuning.SLIGHT_DIVISOR)


def part_of_name_and_address(pairs: ScoredFacts) -> Holds:
    if not (pairs.source.description.address_corroborates_name and pairs.source.where):
        return False
    return pairs.who_partly_agrees & (pairs.grade("address") <= Grade.LIKELY)


def part_of_name_and_postcode(pairs: ScoredFacts) -> Holds:
    """Where the postcode is all the address that the lists have."""
    if pairs.source.where or "postcode" not in pairs.source.components:
        return False
    return pairs.who_partly_agrees & (pairs.grade("postcode") <= Grade.LIKELY)


def equal_identifier_and_no_clash(pairs: ScoredFacts) -> Mask:
    """Even with a blank name."""
    fair = pairs.own_identifier_points >= pairs.model.strong / tuning.FAIR_DIVISOR
    return fair & (pairs.who_grade != Grade.NO_MATCH)


CORROBORATED = FirstRuleWins(
    "corroborated",
    Rule(part_of_name_and_an_identifier, True),
    Rule(part_of_name_and_address, True),
    Rule(part_of_name_and_postcode, True),
    Rule(equal_identifier_and_no_clash, True),
    otherwise=False,
)


# Whether the addresses need not agree


def another_branch(pairs: ScoredFacts) -> Holds:
    """Branches share their identifiers, so only a postcode of a few doors can show two addresses to be one."""
    addresses = pairs.source.where
    if not (pairs.source.description.has_branches and addresses):
        return False
    elsewhere = (pairs.grade("address") == Grade.NO_MATCH) | has_any(pairs.scored.vetoes, OTHER_DOOR_VETOES)
    return elsewhere & ~addresses.pinpointed(pairs.a, pairs.b)


def same_person_or_firm(pairs: ScoredFacts) -> Mask:
    return pairs.who_is_settled


def strong_identifiers(pairs: ScoredFacts) -> Mask:
    """A household's phone and email count here, since they follow someone who moves."""
    return pairs.identifier_points >= pairs.model.strong


ADDRESS_NEED_NOT_AGREE = FirstRuleWins(
    "address_need_not_agree",
    Rule(another_branch, False),
    Rule(same_person_or_firm, True),
    Rule(strong_identifiers, True),
    otherwise=False,
)


# Vetoes that rest on more than one component


def other_delivery_points(pairs: ScoredFacts) -> Holds:
    """Unless the address is strong enough to override them."""
    scorer, options = pairs.source, pairs.source.settings.addresses
    if not (scorer.where and options.match_delivery_points):
        return False
    least = options.delivery_point_threshold
    weak = pairs.weight("address") < (scorer.tables["address"][Grade.SURE] if least is None else least)
    return weak & scorer.where.delivery_points_differ(pairs.a, pairs.b)


def near_birth_dates_with_no_forename(pairs: ScoredFacts) -> Holds:
    """Two J Smiths born a year apart are brothers; two John Smiths are a slip."""
    names = pairs.source.names
    if not names or "birth_date" not in pairs.source.components:
        return False
    return among(pairs.grade("birth_date") == Grade.POSSIBLE, names.lacks_forename, pairs.a, pairs.b)


def nothing_but_the_name(pairs: ScoredFacts) -> Holds:
    """With learned weights, a rare name can reach the minimum by itself."""
    return pairs.model.learned and pairs.scored.points[:, 1:].max(axis=1) <= 0


JOINT_VETOES = VetoRules(
    "pair_veto",
    (other_delivery_points, Veto.DELIVERY_POINT),
    (near_birth_dates_with_no_forename, Veto.BIRTH_DATE),
    (nothing_but_the_name, Veto.NAME_ALONE),
)


# The vetoes that are lifted


def list_has_no_relatives(pairs: ScoredFacts) -> Holds:
    """With no fathers and sons, another birth date only costs its points."""
    return not pairs.model.relatives


def address_need_not_agree(pairs: ScoredFacts) -> Mask:
    return pairs.where_is_settled


OUTWEIGHED_VETOES = VetoRules(
    "outweighs_veto",
    (list_has_no_relatives, Veto.BIRTH_DATE),
    (address_need_not_agree, PLACE_VETOES),
    (same_person_or_firm, ~(PLACE_VETOES | _NEVER_OUTWEIGHED)),
)


# The thresholds that are waived. A few points make up for something incomplete; a clash needs strong ones.


class ThresholdFacts(Facts[ScoredFacts]):
    """Scored pairs, as one component's threshold sees them."""

    def __init__(self, pairs: ScoredFacts, component: str) -> None:
        super().__init__(pairs, pairs.a, pairs.b)
        self.component = component

    def rebuilt(self, places: Ints) -> Self:
        return type(self)(self.source.take(places), self.component)

    @fact
    def under_threshold(self) -> Mask:
        return self.source.weight(self.component) < self.source.model.thresholds[self.component]

    @fact
    def no_clash(self) -> Mask:
        return self.source.grade(self.component) != Grade.NO_MATCH


def place_need_not_agree(pairs: ThresholdFacts) -> Holds:
    return pairs.component in _OF_A_PLACE and pairs.source.where_is_settled


def vague_place_and_an_identifier(pairs: ThresholdFacts) -> Holds:
    some = pairs.source.model.strong / tuning.SOME_DIVISOR
    return pairs.component in _OF_A_PLACE and pairs.no_clash & (pairs.source.identifier_points >= some)


def name_need_not_agree(pairs: ThresholdFacts) -> Holds:
    return pairs.component in ("name", "company") and pairs.source.who_is_settled


def incomplete_name_and_an_identifier(pairs: ThresholdFacts) -> Holds:
    scored, names = pairs.source, pairs.source.source.names
    if pairs.component != "name" or not names:
        return False
    fair = scored.own_identifier_points >= scored.model.strong / tuning.FAIR_DIVISOR
    return among(pairs.under_threshold & pairs.no_clash & fair, names.lacks_part, pairs.a, pairs.b)


OUTWEIGHED_THRESHOLD = FirstRuleWins(
    "outweighs_threshold",
    Rule(place_need_not_agree, True),
    Rule(vague_place_and_an_identifier, True),
    Rule(name_need_not_agree, True),
    Rule(incomplete_name_and_an_identifier, True),
    otherwise=False,
)
