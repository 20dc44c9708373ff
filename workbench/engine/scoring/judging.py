"""Says which scored pairs may match, and which may never share a group."""

from dataclasses import dataclass

import numpy as np

from workbench.core.arrays import Ints, Mask
from workbench.core.matching import Component, Grade, Level
from workbench.engine.scoring.comparers.graded import PLACE_VETOES, Veto, among, veto_flags
from workbench.engine.scoring.comparers.identifiers import BirthDateComparer
from workbench.engine.scoring.comparers.names import NameComparer
from workbench.engine.scoring.components import IDENTIFIER_FIELDS, kind_of
from workbench.engine.scoring.scorer import Scored, Scorer

_POINTS_FOR_A_DETAIL = 8
_OF_A_PERSON = ("name", "birth_date")
_PLACE = ("address", "postcode")
_OTHER_DOOR = Veto.PREMISE | Veto.DIRECTIONAL | Veto.NUMERIC_STREET
_NEVER_OUTWEIGHED = Veto.JOINT_NAME | Veto.COMPANY_NUMBER
# These say that a pair is not known to agree. Only a real clash keeps two rows out of one group.
_NOT_CLASHES = Veto.LOCATION | Veto.NO_PREMISE | Veto.NAME_ALONE


@dataclass(frozen=True)
class Verdicts:
    vetoes: Ints  # those that were not outweighed
    short: dict[str, Mask]  # for each component, under its threshold and not outweighed
    identified: Mask  # strong independent evidence of one person or firm
    reach_minimum: Mask

    @property
    def allowed(self) -> Mask:
        allowed: Mask = np.logical_and.reduce([self.vetoes == 0, *(~short for short in self.short.values())])
        return allowed

    @property
    def matched(self) -> Mask:
        """Before any post-matching rule."""
        return self.allowed & self.reach_minimum


class Judge:
    """*Evidence* is the points that a pair has from identifiers. The more there is, the more it makes up for."""

    def __init__(self, scorer: Scorer) -> None:
        self._scorer, self._model, self._components = scorer, scorer.model, scorer.components
        self._who, self._where = scorer.who, scorer.where
        self._names = scorer.who if isinstance(scorer.who, NameComparer) else None
        self._identifiers = tuple(name for name in scorer.components if name in IDENTIFIER_FIELDS)
        # At the fixed weights, these take:
        self._strong = scorer.model.strong  # two identifiers
        self._fair = self._strong / 2  # one that is equal
        self._some = self._strong / 3  # a birth date with one slip
        self._slight = self._strong / 5  # an email with one slip

    def verdicts(self, scored: Scored) -> Verdicts:
        """Apply the vetoes and thresholds, less those that independent evidence outweighs."""
        model = self._model
        identifying, independent = self._evidence(scored, model.identifying), self._evidence(scored, self._identifiers)
        identified = self._identified(scored, identifying)
        same_who = identified if model.relatives else identified | self._corroborated(scored, identifying)
        same_where = self._same_where(scored, same_who, independent)

        vetoes: Ints = scored.vetoes | self._joint_vetoes(scored)
        if not model.relatives:  # no fathers and sons, so another birth date only costs its points
            vetoes &= np.uint16(~Veto.BIRTH_DATE)
        vetoes[same_where] &= np.uint16(~PLACE_VETOES)
        vetoes[same_who] &= np.uint16(_NEVER_OUTWEIGHED | PLACE_VETOES)

        short = {}
        for name, least in model.thresholds.items():
            if not least:
                continue
            # Some evidence makes up for a name or address that is incomplete. A clash needs strong evidence.
            short[name], vague = self._weight(scored, name) < least, self._grade(scored, name) != Grade.NO_MATCH
            if name in _PLACE:
                short[name] &= ~same_where & ~(vague & (independent >= self._some))
            elif name not in self._identifiers:
                short[name] &= ~same_who
            if name == "name" and self._names:
                supported = short[name] & vague & (identifying >= self._fair)
                short[name] &= ~among(supported, self._names.lacks_part, scored.a, scored.b)
        return Verdicts(vetoes, short, identified, scored.total >= model.minimum_score)

    def worth_a_look(self, scored: Scored) -> Mask:
        """False for pairs that score only by living together: they are no near miss."""
        if not self._who:
            return np.ones(len(scored), bool)
        others = (scored.grades[:, 0] == Grade.NO_MATCH) | _any_of(scored.vetoes, Veto.GENDER | Veto.SUFFIX)
        worth: Mask = ~others | (self._evidence(scored, self._model.identifying) >= self._some)
        return worth

    def strength(self, a: Ints, b: Ints, score: Ints) -> Ints:
        """Orders the links of a row that could join either of two groups."""
        if self._names and self._scorer.level is not Level.FAMILY:
            return score + _POINTS_FOR_A_DETAIL * self._names.details_shared(a, b)
        return score

    def conflict(self, a: Ints, b: Ints) -> Mask:
        """Rows that are plainly not one person, family, door or firm, whatever other rows link them."""
        scored, grouping = self._scorer.score(a, b), self._scorer.settings.grouping
        verdicts = self.verdicts(scored)
        ignored = _NOT_CLASHES | (Veto(0) if grouping.prevent_prefix_bridging else Veto.MRS_AND_MISS)
        vetoes = verdicts.vetoes & np.uint16(~ignored)
        if isinstance(births := self._scorer.comparers.get("birth_date"), BirthDateComparer):
            vetoes[among(_any_of(vetoes, Veto.BIRTH_DATE), births.excuses, a, b)] &= np.uint16(~Veto.BIRTH_DATE)
        prevent = grouping.prevent_name_bridging if self._names else grouping.prevent_company_bridging
        if self._names and not prevent:
            vetoes[~self._names.stated_genders_differ(a, b)] &= np.uint16(~Veto.GENDER)
        conflict: Mask = vetoes != 0
        if self._who and prevent:
            grade, short = scored.grades[:, 0], verdicts.short.get(self._components[0], False)
            poor = (grade == Grade.NO_MATCH) | ((grade == Grade.POSSIBLE) & short)
            poor &= ~verdicts.identified & ~conflict
            conflict |= poor & ~among(poor, self._who.excuses, a, b)
        conflict &= ~verdicts.matched
        return conflict if self._model.relatives else conflict & (scored.total < 0)

    def _identified(self, scored: Scored, identifying: Ints) -> Mask:
        identified: Mask = identifying >= self._strong
        # A slip can turn one person's id into another's, so an id alone outweighs one clash, not two.
        clashes = sum(self._grade(scored, name) == Grade.NO_MATCH for name in _OF_A_PERSON if name in self._components)
        for name, grade in self._model.personal.items():
            identified |= (self._grade(scored, name) <= grade) & (clashes < 2)
        return identified

    def _corroborated(self, scored: Scored, identifying: Ints) -> Mask:
        """With no relatives or co-tenants, part of a name and one other thing in common are enough."""
        grade = scored.grades[:, 0]
        partly = (grade <= Grade.POSSIBLE) | (scored.points[:, 0] > self._weight(scored, self._components[0]))
        other = identifying >= self._slight
        if self._scorer.level is Level.BUSINESS and self._where:
            other |= self._grade(scored, "address") <= Grade.LIKELY
        if self._where is None and "postcode" in self._components:
            other |= self._grade(scored, "postcode") <= Grade.LIKELY
        corroborated: Mask = (partly & other) | ((grade != Grade.NO_MATCH) & (identifying >= self._fair))
        return corroborated

    def _same_where(self, scored: Scored, same_who: Mask, independent: Ints) -> Mask:
        """Where the addresses need not agree. A phone or email also follows someone who moves."""
        same_where: Mask = same_who | (independent >= self._strong)
        if self._scorer.level is Level.BUSINESS and self._where:  # but a firm's branches share all that
            elsewhere = (self._grade(scored, "address") == Grade.NO_MATCH) | _any_of(scored.vetoes, _OTHER_DOOR)
            same_where &= ~elsewhere | self._where.pinpointed(scored.a, scored.b)
        return same_where

    def _joint_vetoes(self, scored: Scored) -> Ints:
        """The vetoes that rest on more than one component."""
        options, reasons = self._scorer.settings.addresses, []
        if self._where and options.match_delivery_points:
            least, sure = options.delivery_point_threshold, self._scorer.tables["address"][Grade.SURE]
            weak = self._weight(scored, "address") < (sure if least is None else least)
            reasons.append((Veto.DELIVERY_POINT, weak & self._where.delivery_points_differ(scored.a, scored.b)))
        if "birth_date" in self._components and self._names:
            # Two J Smiths born a year apart are brothers; two John Smiths are a slip.
            near = self._grade(scored, "birth_date") == Grade.POSSIBLE
            reasons.append((Veto.BIRTH_DATE, among(near, self._names.lacks_forename, scored.a, scored.b)))
        if self._model.learned:  # a rare name can reach the minimum by itself
            reasons.append((Veto.NAME_ALONE, scored.points[:, 1:].max(axis=1) <= 0))
        return veto_flags(len(scored), *reasons)

    def _evidence(self, scored: Scored, names: tuple[str, ...]) -> Ints:
        """Custom columns count once between them, since a household's number and its year of joining go together."""
        total, custom = np.zeros((2, len(scored)), np.int16)
        for name in names:
            # Rarity can weaken a shared value, but never make one identifier count as two.
            points = np.minimum(scored.points[:, self._components.index(name)], self._weight(scored, name)).clip(min=0)
            if kind_of(name) is Component.CUSTOM:
                np.maximum(custom, points, out=custom)
            else:
                total += points
        evidence: Ints = total + custom
        return evidence

    def _weight(self, scored: Scored, name: str) -> Ints:
        """The points of the grade alone, without rarity."""
        return self._scorer.tables[name][self._grade(scored, name)]

    def _grade(self, scored: Scored, name: str) -> Ints:
        return scored.grades[:, self._components.index(name)]


def _any_of(vetoes: Ints, wanted: Veto) -> Mask:
    found: Mask = vetoes & np.uint16(wanted) != 0
    return found
