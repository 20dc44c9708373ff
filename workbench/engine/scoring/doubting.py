"""The rules that give a pair its kinds of doubt, once the evidence for and against it has been weighed.

A pair is in doubt if it matches with nothing to show that it is one person, or if it would match but for the doubt.
"""

from collections.abc import Collection
from functools import partial

import numpy as np

from workbench.core.arrays import Ints, Mask
from workbench.core.matching import DROPPED_BY_DEFAULT, Doubt, Grade
from workbench.core.pairwise import among
from workbench.engine.scoring.allowances import AT_ONE_DOOR
from workbench.engine.scoring.comparers.companies.comparer import CompanyComparer
from workbench.engine.scoring.components import movers_of
from workbench.engine.scoring.holders import contact_is_one_persons
from workbench.engine.scoring.outweighing import OF_A_PLACE, OUTWEIGHED_THRESHOLD, ThresholdFacts, WeighedFacts
from workbench.engine.scoring.rule_lists import DoubtRules, FirstRuleWins, Holds, Rule, fact
from workbench.engine.scoring.vetoes import PLACE_VETOES, Veto, has_any

_OF_FIRMS = Doubt.RENAMED | Doubt.RELATED_ORGANISATION


class DoubtFacts(WeighedFacts):
    @fact
    def failures(self) -> Ints:
        """A bit for each component that is under its threshold, with nothing to outweigh that."""
        bits = np.zeros(len(self), np.uint32)
        for one in self.thresholds():
            bits |= (one.under_threshold & ~OUTWEIGHED_THRESHOLD.holds(one)) * self._bits([one.component])
        return bits

    def fails(self, *components: str) -> Mask:
        """On any of these."""
        failing: Mask = self.failures & self._bits(components) != 0
        return failing

    def _bits(self, components: Collection[str]) -> np.uint32:
        return np.uint32(sum(1 << column for column, name in enumerate(self.source.components) if name in components))

    @fact
    def matches_by_score(self) -> Mask:
        """Whatever the settings say of its doubts."""
        matches: Mask = (self.standing_vetoes == 0) & (self.failures == 0)
        return matches & (self.scored.total >= self.model.minimum_score)

    @fact
    def doubts(self) -> Ints:
        if not self.source.who:
            return self.scored.doubts
        raised = self.scored.doubts * ~self.where(has_any(self.scored.doubts, _OF_FIRMS), DISMISSED.holds)
        incomplete = self.own_contact & has_any(raised, DROPPED_BY_DEFAULT)
        vouched = among(incomplete, partial(contact_is_one_persons, self.source.fields), self.a, self.b)
        vouched |= (self.own_contact & ~incomplete) | self.own_identifier | self.who_is_settled
        open_to_doubt = np.where(
            self.matches_by_score, ~vouched, has_any(raised, ~DROPPED_BY_DEFAULT) & self.all_but_who
        )
        doubts: Ints = raised * open_to_doubt
        if len(places := np.flatnonzero(~self.matches_by_score)):
            doubts[places] |= DOUBTS.doubts(self.take(places))
        return doubts

    @fact
    def all_but_who(self) -> Mask:
        """It would match if its names or companies agreed."""
        return self.would_match(self.source.components[:1], Veto(0))

    def would_match(self, agreeing: Collection[str], lifted: Veto) -> Mask:
        """If these components were sure, and these vetoes were lifted."""
        others = [column for column, name in enumerate(self.source.components) if name not in agreeing]
        total = self.scored.points[:, others].sum(axis=1)
        total += sum(int(table[Grade.SURE]) for name, table in self.source.tables.items() if name in agreeing)
        allowed = ~has_any(self.standing_vetoes, ~lifted) & (self.failures & ~self._bits(agreeing) == 0)
        holds: Mask = allowed & (total >= self.model.minimum_score)
        return holds

    def thresholds(self) -> list[ThresholdFacts]:
        return [ThresholdFacts(self, component) for component, least in self.model.thresholds.items() if least]


# Whether the doubt that two names raise is settled against them


def neighbours_with_own_phones(pairs: DoubtFacts) -> Holds:
    """The practices in a health centre, which are all named after it."""
    firms = pairs.source.who
    if not isinstance(firms, CompanyComparer):
        return False
    other_phones = pairs.graded("phone", Grade.NO_MATCH) | pairs.graded("phone", Grade.POSSIBLE)
    return among(other_phones, firms.share_only_a_place, pairs.a, pairs.b)


DISMISSED = FirstRuleWins("doubt_dismissed", Rule(neighbours_with_own_phones, True), otherwise=False)


# Whether a firm's name at two addresses is two bodies, however rare it is


def both_named_for_the_place(pairs: DoubtFacts) -> Holds:
    """Kelby Medical Center and Kelby Memorial Hospital, on two streets of Kelby."""
    firms = pairs.source.who
    if not isinstance(firms, CompanyComparer):
        return False
    apart = pairs.graded("address", Grade.NO_MATCH) & ~pairs.graded("phone", Grade.SURE)
    return among(apart, firms.share_only_a_place, pairs.a, pairs.b)


def towns_body_in_another_state(pairs: DoubtFacts) -> Holds:
    """Each Newport has its Newport Historical Society."""
    scorer = pairs.source
    firms = scorer.who
    if not isinstance(firms, CompanyComparer):
        return False
    far = movers_of(scorer.fields, scorer.level, firms).in_other_states(pairs.a, pairs.b)
    return among(far, lambda a, b: firms.named_for_its_town(a) | firms.named_for_its_town(b), pairs.a, pairs.b)


def other_departments(pairs: DoubtFacts) -> Holds:
    """Two chapters or divisions, each at its own address. At one address, they are still one business."""
    fields = pairs.source.fields
    if not (pairs.source.description.has_branches and fields.has("Department")):
        return False
    return pairs.differ(fields.coded("Department").codes)


TWO_BODIES = FirstRuleWins(
    "not_a_move",
    Rule(both_named_for_the_place, True),
    Rule(towns_body_in_another_state, True),
    Rule(other_departments, True),
    otherwise=False,
)


# The doubts of whole pairs


def rare_name_at_two_addresses(pairs: DoubtFacts) -> Holds:
    scorer = pairs.source
    if not (scorer.who and scorer.where and scorer.description.mover_key):
        return False
    elsewhere = (pairs.grade("address") == Grade.NO_MATCH) | (pairs.grade("address") == Grade.POSSIBLE)
    elsewhere |= has_any(pairs.standing_vetoes, PLACE_VETOES)
    movers = movers_of(scorer.fields, scorer.level, scorer.who)
    elsewhere |= (pairs.grade("address") == Grade.ONE_EMPTY) & pairs.both(movers.placed)  # a suite with no street
    one_name = elsewhere & (pairs.who_grade <= Grade.LIKELY) & (pairs.scored.doubts == 0)
    one_name = pairs.where(one_name, lambda some: some.would_match(OF_A_PLACE, PLACE_VETOES))
    rare = among(one_name, movers.too_rare_for_chance, pairs.a, pairs.b)
    return pairs.where(rare, lambda some: ~TWO_BODIES.holds(some))


def other_name_at_one_door(pairs: DoubtFacts) -> Holds:
    """With a phone, email, birth date or id in common. A person must also keep their forename."""
    scorer = pairs.source
    if not (scorer.where and scorer.description.mover_key):
        return False
    in_common = pairs.graded("phone", Grade.SURE) | pairs.graded("email", Grade.SURE) | pairs.own_identifier
    in_common |= pairs.graded("phone", Grade.LIKELY)
    differ = (pairs.who_grade == Grade.NO_MATCH) | (pairs.who_grade == Grade.POSSIBLE)
    one_door = (pairs.grade("address") <= Grade.LIKELY) | has_any(pairs.scored.allowances, AT_ONE_DOOR)
    suspect = in_common & differ & one_door & (pairs.scored.doubts == 0)
    if scorer.names:
        surnames = scorer.fields.parsed.names.surname.codes
        suspect = among(suspect & pairs.differ(surnames), scorer.names.same_forename, pairs.a, pairs.b)
    return pairs.where(suspect, lambda some: some.would_match(scorer.components[:1], Veto.MRS_AND_MISS))


# For pairs that do not match. The comparers of names and companies raise the other kinds.
DOUBTS = DoubtRules(
    "doubt",
    (rare_name_at_two_addresses, Doubt.MOVED),
    (other_name_at_one_door, Doubt.RENAMED),
)
