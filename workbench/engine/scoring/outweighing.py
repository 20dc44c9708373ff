"""The rules that look at a pair's components together: what outweighs a veto or a threshold.

They go by the points that a pair has from identifiers. The more it has, the more they make up for.
"""

from functools import partial
from typing import Self

import numpy as np

from workbench.core.arrays import Ints, Mask
from workbench.core.matching import DROPPED_BY_DEFAULT, Doubt, Grade
from workbench.core.pairwise import among
from workbench.engine.scoring import tuning
from workbench.engine.scoring.allowances import AT_ONE_DOOR, Allowance
from workbench.engine.scoring.holders import mailbox_is_named_for_them
from workbench.engine.scoring.joint_vetoes import JOINT_VETOES
from workbench.engine.scoring.rule_lists import Facts, FirstRuleWins, Holds, Rule, VetoRules, fact
from workbench.engine.scoring.scored_facts import ScoredFacts
from workbench.engine.scoring.vetoes import OTHER_DOOR_VETOES, PLACE_VETOES, DoubtBits, Veto, has_any

_OF_A_PERSON = ("name", "birth_date")
OF_A_PLACE = ("address", "postcode")
_OF_NAMES = Doubt.NEUTRAL_TITLE | Doubt.LIKE_FORENAMES | Doubt.LIKE_SURNAMES
_NEVER_OUTWEIGHED = Veto.JOINT_NAME | Veto.COMPANY_NUMBER | Veto.KEPT_APART


class WeighedFacts(ScoredFacts):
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


# Whether identifiers alone show one person or firm


def strong_own_identifiers(pairs: WeighedFacts) -> Mask:
    """At the fixed weights, this takes two."""
    return pairs.own_identifier_points >= pairs.model.strong


def id_that_is_never_shared(pairs: WeighedFacts) -> Holds:
    """As the list itself shows. It outweighs a clash of names or of birth dates, but not both."""
    if not pairs.model.personal:
        return False
    agrees = np.logical_or.reduce([pairs.grade(name) <= worst for name, worst in pairs.model.personal.items()])
    clashes = sum(pairs.grade(name) == Grade.NO_MATCH for name in _OF_A_PERSON if name in pairs.source.components)
    return agrees & (clashes <= tuning.MOST_CLASHES_BESIDE_AN_ID)


def forename_birth_date_and_contact(pairs: WeighedFacts) -> Holds:
    """Miss Jane Barr and Mrs Jane Holt. Twins share all but the forename."""
    names = pairs.source.names
    if not names:
        return False
    return among(pairs.own_contact & pairs.graded("birth_date", Grade.SURE), names.same_forename, pairs.a, pairs.b)


IDENTIFIED = FirstRuleWins(
    "identified",
    Rule(strong_own_identifiers, True),
    Rule(id_that_is_never_shared, True),
    Rule(forename_birth_date_and_contact, True),
    otherwise=False,
)


# In a list with no relatives, part of a name and one other thing in common are enough


def part_of_name_and_an_identifier(pairs: WeighedFacts) -> Mask:
    return pairs.who_partly_agrees & (pairs.own_identifier_points >= pairs.model.strong / tuning.SLIGHT_DIVISOR)


def part_of_name_and_postcode(pairs: WeighedFacts) -> Holds:
    """Where the postcode is all the address that the lists have."""
    if pairs.source.where or "postcode" not in pairs.source.components:
        return False
    return pairs.who_partly_agrees & (pairs.grade("postcode") <= Grade.LIKELY)


def equal_identifier_and_no_clash(pairs: WeighedFacts) -> Mask:
    """Even with a blank name."""
    fair = pairs.own_identifier_points >= pairs.model.strong / tuning.FAIR_DIVISOR
    return fair & (pairs.who_grade != Grade.NO_MATCH)


CORROBORATED = FirstRuleWins(
    "corroborated",
    Rule(part_of_name_and_an_identifier, True),
    Rule(part_of_name_and_postcode, True),
    Rule(equal_identifier_and_no_clash, True),
    otherwise=False,
)


# Whether the addresses need not agree


def another_branch(pairs: WeighedFacts) -> Holds:
    """Branches share their identifiers, so only a postcode of a few doors can show two addresses to be one."""
    addresses = pairs.source.where
    if not (pairs.source.description.has_branches and addresses):
        return False
    elsewhere = (pairs.grade("address") == Grade.NO_MATCH) | has_any(pairs.scored.vetoes, OTHER_DOOR_VETOES)
    return elsewhere & ~addresses.pinpointed(pairs.a, pairs.b)


def same_person_or_firm(pairs: WeighedFacts) -> Mask:
    return pairs.who_is_settled


def strong_identifiers(pairs: WeighedFacts) -> Mask:
    """A household's phone and email count here, since they follow someone who moves."""
    return pairs.identifier_points >= pairs.model.strong


def own_contact_or_birth_date(pairs: WeighedFacts) -> Mask:
    return has_any(pairs.scored.allowances, Allowance.OWN_CONTACT | Allowance.OWN_BIRTH_DATE)


ADDRESS_NEED_NOT_AGREE = FirstRuleWins(
    "address_need_not_agree",
    Rule(another_branch, False),
    Rule(same_person_or_firm, True),
    Rule(strong_identifiers, True),
    Rule(own_contact_or_birth_date, True),
    otherwise=False,
)


# The vetoes that are lifted


def list_has_no_relatives(pairs: WeighedFacts) -> Holds:
    """With no fathers and sons, another birth date only costs its points."""
    return not pairs.model.relatives


def address_need_not_agree(pairs: WeighedFacts) -> Mask:
    return pairs.where_is_settled


def at_one_door(pairs: WeighedFacts) -> Mask:
    return has_any(pairs.scored.allowances, AT_ONE_DOOR)


OUTWEIGHED_VETOES = VetoRules(
    "outweighs_veto",
    (list_has_no_relatives, Veto.BIRTH_DATE),
    (address_need_not_agree, PLACE_VETOES),
    (at_one_door, PLACE_VETOES & ~(Veto.NO_PREMISE | Veto.DELIVERY_POINT)),
    (same_person_or_firm, ~(PLACE_VETOES | _NEVER_OUTWEIGHED)),
)


# The thresholds that are waived. A few points make up for something incomplete; a clash needs strong ones.


class ThresholdFacts(Facts[WeighedFacts]):
    """Scored pairs, as one component's threshold sees them."""

    def __init__(self, pairs: WeighedFacts, component: str) -> None:
        super().__init__(pairs, pairs.a, pairs.b)
        self.component = component

    def rebuilt(self, places: Ints) -> Self:
        return type(self)(self.source.take(places), self.component)

    @fact
    def under_threshold(self) -> Mask:
        return self.source.weight(self.component) < self.source.model.thresholds[self.component]

    @property
    def likely_is_enough(self) -> bool:
        return bool(
            self.source.source.tables[self.component][Grade.LIKELY] >= self.source.model.thresholds[self.component]
        )

    @fact
    def no_clash(self) -> Mask:
        return self.source.grade(self.component) != Grade.NO_MATCH


def place_need_not_agree(pairs: ThresholdFacts) -> Holds:
    return pairs.component in OF_A_PLACE and pairs.source.where_is_settled


def vague_place_and_an_identifier(pairs: ThresholdFacts) -> Holds:
    some = pairs.source.model.strong / tuning.SOME_DIVISOR
    return pairs.component in OF_A_PLACE and pairs.no_clash & (pairs.source.identifier_points >= some)


def one_door_counts_as_likely(pairs: ThresholdFacts) -> Holds:
    return pairs.component == "address" and pairs.likely_is_enough and at_one_door(pairs.source)


def name_need_not_agree(pairs: ThresholdFacts) -> Holds:
    return pairs.component in ("name", "company") and pairs.source.who_is_settled


def incomplete_name_and_an_identifier(pairs: ThresholdFacts) -> Holds:
    scored, names = pairs.source, pairs.source.source.names
    if pairs.component != "name" or not names:
        return False
    fair = scored.own_identifier_points >= scored.model.strong / tuning.FAIR_DIVISOR
    return among(pairs.under_threshold & pairs.no_clash & fair, names.lacks_part, pairs.a, pairs.b)


def incomplete_name_and_own_contact(pairs: ThresholdFacts) -> Holds:
    """A blank, or a forename alone."""
    scored, names = pairs.source, pairs.source.source.names
    if pairs.component != "name" or not names:
        return False
    undoubted = pairs.under_threshold & pairs.no_clash & scored.own_contact & (scored.scored.doubts == 0)
    blank = (scored.who_grade == Grade.ONE_EMPTY) | (scored.who_grade == Grade.BOTH_EMPTY)
    return undoubted & (blank | among(undoubted, names.lacks_part, pairs.a, pairs.b))


def no_names_and_one_contact(pairs: ThresholdFacts) -> Holds:
    """With no name or address on either row, the email or phone is the addressee, whoever reads it."""
    scored = pairs.source
    if not scored.source.description.identifies_a_person or pairs.component not in ("name", "address"):
        return False
    return has_any(scored.scored.allowances, Allowance.CONTACT_ALONE)


def doubtful_name_and_own_contact(pairs: ThresholdFacts) -> Holds:
    """Relatives with like names may give one email, so it must be named for one of the two."""
    scored = pairs.source
    if pairs.component != "name" or not pairs.likely_is_enough:
        return False
    doubted = has_any(scored.scored.doubts, _OF_NAMES) & (scored.who_grade == Grade.POSSIBLE) & scored.own_contact
    return among(doubted, partial(mailbox_is_named_for_them, scored.source.fields), pairs.a, pairs.b)


def like_surnames_and_an_identifier(pairs: ThresholdFacts) -> Holds:
    scored = pairs.source
    only_doubt = scored.scored.doubts & ~DoubtBits(DROPPED_BY_DEFAULT) == Doubt.LIKE_SURNAMES
    return pairs.component == "name" and pairs.likely_is_enough and only_doubt & pairs.no_clash & scored.own_identifier


OUTWEIGHED_THRESHOLD = FirstRuleWins(
    "outweighs_threshold",
    Rule(place_need_not_agree, True),
    Rule(vague_place_and_an_identifier, True),
    Rule(one_door_counts_as_likely, True),
    Rule(name_need_not_agree, True),
    Rule(incomplete_name_and_an_identifier, True),
    Rule(incomplete_name_and_own_contact, True),
    Rule(no_names_and_one_contact, True),
    Rule(doubtful_name_and_own_contact, True),
    Rule(like_surnames_and_an_identifier, True),
    otherwise=False,
)
