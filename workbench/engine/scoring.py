"""Scores pairs of rows, and says which may match and which may never share a group."""

from dataclasses import dataclass

import numpy as np

from workbench.core.arrays import Ints, Mask
from workbench.core.matching import Component, Grade, Level
from workbench.core.store.pageable import pageable
from workbench.engine.compare.addresses import AddressComparer
from workbench.engine.compare.companies import CompanyComparer
from workbench.engine.compare.graded import PLACE_VETOES, Graded, Veto, among, veto_flags
from workbench.engine.compare.identifiers import BirthDateComparer
from workbench.engine.compare.names import NameComparer
from workbench.engine.components import IDENTIFIER_FIELDS, comparer_of, kind_of
from workbench.engine.fields import Fields
from workbench.engine.result import Model
from workbench.engine.weights import POINTS_PER_BIT, points_table
from workbench.settings.schema import Settings

_POINTS_FOR_A_DETAIL = 8
_OTHER_DOOR = Veto.PREMISE | Veto.DIRECTIONAL | Veto.NUMERIC_STREET
_OF_A_PERSON = ("name", "birth_date")
_PLACE = ("address", "postcode")
# These say that a pair is not known to agree. Only a real clash keeps two rows out of one group.
_NOT_CLASHES = Veto.LOCATION | Veto.NO_PREMISE | Veto.NAME_ALONE


@pageable
@dataclass(frozen=True)
class Scored:
    """`grades` and `points` have a column for each of the model's components."""

    a: Ints
    b: Ints
    grades: Ints
    points: Ints
    vetoes: Ints

    def __len__(self) -> int:
        return len(self.a)

    @property
    def total(self) -> Ints:
        total: Ints = self.points.sum(axis=1, dtype=np.int16)
        return total

    def take(self, chosen: Ints | Mask) -> "Scored":
        return Scored(*(column[chosen] for column in (self.a, self.b, self.grades, self.points, self.vetoes)))

    @staticmethod
    def end_to_end(blocks: "list[Scored]") -> "Scored":
        return Scored(*(np.concatenate([getattr(block, name) for block in blocks]) for name in Scored.__annotations__))


@dataclass(frozen=True)
class Verdicts:
    vetoes: Ints  # those that were not outweighed
    short: dict[str, Mask]  # for each component, under its threshold and not outweighed
    identified: Mask  # strong independent evidence of one person or firm

    @property
    def allowed(self) -> Mask:
        allowed: Mask = np.logical_and.reduce([self.vetoes == 0, *(~short for short in self.short.values())])
        return allowed


class Scorer:
    def __init__(self, fields: Fields, level: Level, model: Model, settings: Settings) -> None:
        self.model, self.components = model, list(model.weights)
        self.comparers = {name: comparer_of(fields, level, settings, name) for name in model.weights}
        self.ref_order = fields.batch.ref_order
        self._level, self._settings = level, settings
        self._tables = {name: points_table(weights) for name, weights in model.weights.items()}
        self._best = {name: int(self._tables[name].max()) + (one.rarity or 0) for name, one in model.weights.items()}
        self._identifiers = tuple(name for name in model.weights if name in IDENTIFIER_FIELDS)
        who, where = self.comparers.get("name") or self.comparers.get("company"), self.comparers.get("address")
        self._who = who if isinstance(who, NameComparer | CompanyComparer) else None
        self._who_name = "name" if "name" in self.comparers else "company"
        self._where = where if isinstance(where, AddressComparer) else None

    def screen(self, a: Ints, b: Ints, floor: int) -> tuple[Ints, Ints]:
        """Drop the pairs whose name or address, by integer tests alone, puts the floor out of reach."""
        for name, comparer in (self._who_name, self._who), ("address", self._where):
            if comparer and self._tables[name][Grade.NO_MATCH] + sum(self._best.values()) - self._best[name] < floor:
                hopeful = np.flatnonzero(comparer.may_agree(a, b))
                a, b = a[hopeful], b[hopeful]
        return a, b

    def score(self, a: Ints, b: Ints, floor: int | None = None) -> Scored:
        """With a floor, pairs are dropped as soon as they cannot reach it."""
        best = list(self._best.values())
        shape = len(a), len(self.components)
        scored = Scored(a, b, np.zeros(shape, np.int8), np.zeros(shape, np.int16), np.zeros(len(a), np.uint16))
        so_far = np.zeros(len(a), np.int16)
        for column, name in enumerate(self.components):
            graded = self.comparers[name].grade(scored.a, scored.b)
            scored.grades[:, column], scored.points[:, column] = graded.grade, self.points(name, graded)
            scored.vetoes[:] |= graded.vetoes
            so_far += scored.points[:, column]
            if floor is not None:
                reachable = np.flatnonzero(so_far >= floor - sum(best[column + 1 :]))
                scored, so_far = scored.take(reachable), so_far[reachable]
        return scored

    def judge(self, scored: Scored) -> Verdicts:
        """Apply the vetoes and thresholds, less those that independent evidence outweighs."""
        model = self.model
        identifying = self._evidence(scored, model.identifying)
        identified = identifying >= model.strong
        # A slip can turn one person's id into another's, so an id alone outweighs one clash, not two.
        clashes = sum(self._grade(scored, name) == Grade.NO_MATCH for name in _OF_A_PERSON if name in model.weights)
        for name, grade in model.personal.items():
            identified |= (self._grade(scored, name) <= grade) & (clashes < 2)
        same_who = identified if model.relatives else identified | self._corroborated(scored, identifying)
        independent = self._evidence(scored, self._identifiers)
        same_where = same_who | (independent >= model.strong)  # a phone or email also follows someone who moves

        if self._level is Level.BUSINESS and self._where:  # but a firm's branches share all that
            elsewhere = (self._grade(scored, "address") == Grade.NO_MATCH) | (
                scored.vetoes & np.uint16(_OTHER_DOOR) != 0
            )
            same_where &= ~elsewhere | self._where.pinpointed(scored.a, scored.b)

        vetoes: Ints = scored.vetoes | self._joint_vetoes(scored)
        if not model.relatives:  # no fathers and sons, so another birth date only costs its points
            vetoes &= np.uint16(~Veto.BIRTH_DATE)
        vetoes[same_where] &= np.uint16(~PLACE_VETOES)
        vetoes[same_who] &= np.uint16(Veto.JOINT_NAME | Veto.COMPANY_NUMBER | PLACE_VETOES)

        short = {}
        for name, least in model.thresholds.items():
            if not least:
                continue
            # Some evidence makes up for a name or address that is incomplete. A clash needs strong evidence.
            short[name], vague = self._weight(scored, name) < least, self._grade(scored, name) != Grade.NO_MATCH
            if name in _PLACE:
                short[name] &= ~same_where & ~(vague & (independent * 3 >= model.strong))
            elif name not in self._identifiers:
                short[name] &= ~same_who
            if name == "name" and isinstance(self._who, NameComparer):
                supported = short[name] & vague & (identifying * 2 >= model.strong)
                short[name] &= ~among(supported, self._who.lacks_part, scored.a, scored.b)
        return Verdicts(vetoes, short, identified)

    def _corroborated(self, scored: Scored, identifying: Ints) -> Mask:
        """With no relatives or co-tenants, part of a name and one other thing in common are enough."""
        grade = scored.grades[:, 0]
        partly = (grade <= Grade.POSSIBLE) | (scored.points[:, 0] > self._weight(scored, self.components[0]))
        other = identifying * 5 >= self.model.strong
        if self._level is Level.BUSINESS and self._where:
            other |= self._grade(scored, "address") <= Grade.LIKELY
        if self._where is None and "postcode" in self.components:
            other |= self._grade(scored, "postcode") <= Grade.LIKELY
        corroborated: Mask = (partly & other) | ((grade != Grade.NO_MATCH) & (identifying * 2 >= self.model.strong))
        return corroborated

    def _joint_vetoes(self, scored: Scored) -> Ints:
        """The vetoes that rest on more than one component."""
        options, reasons = self._settings.addresses, []
        if self._where and options.match_delivery_points:
            least = options.delivery_point_threshold
            weak = self._weight(scored, "address") < (self._tables["address"][Grade.SURE] if least is None else least)
            reasons.append((Veto.DELIVERY_POINT, weak & self._where.delivery_points_differ(scored.a, scored.b)))
        if "birth_date" in self.components and isinstance(self._who, NameComparer):
            # Two J Smiths born a year apart are brothers; two John Smiths are a slip.
            near = self._grade(scored, "birth_date") == Grade.POSSIBLE
            reasons.append((Veto.BIRTH_DATE, among(near, self._who.lacks_forename, scored.a, scored.b)))
        if self.model.learned:  # a rare name can reach the minimum by itself
            reasons.append((Veto.NAME_ALONE, scored.points[:, 1:].max(axis=1) <= 0))
        return veto_flags(len(scored), *reasons)

    def worth_a_look(self, scored: Scored) -> Mask:
        """False for pairs that score only by living together: they are no near miss."""
        if not self._who:
            return np.ones(len(scored), bool)
        others = (scored.grades[:, 0] == Grade.NO_MATCH) | (scored.vetoes & np.uint16(Veto.GENDER | Veto.SUFFIX) != 0)
        worth: Mask = ~others | (self._evidence(scored, self.model.identifying) * 3 >= self.model.strong)
        return worth

    def strength(self, a: Ints, b: Ints, score: Ints) -> Ints:
        """Orders the links of a row that could join either of two groups."""
        if isinstance(self._who, NameComparer) and self._level is not Level.FAMILY:
            return score + _POINTS_FOR_A_DETAIL * self._who.details_shared(a, b)
        return score

    def conflict(self, a: Ints, b: Ints) -> Mask:
        """Rows that are plainly not one person, family, door or firm, whatever other rows link them."""
        scored, grouping = self.score(a, b), self._settings.grouping
        verdicts = self.judge(scored)
        ignored = _NOT_CLASHES | (Veto(0) if grouping.prevent_prefix_bridging else Veto.MRS_AND_MISS)
        vetoes = verdicts.vetoes & np.uint16(~ignored)
        if isinstance(births := self.comparers.get("birth_date"), BirthDateComparer):
            vetoes[among(vetoes & np.uint16(Veto.BIRTH_DATE) != 0, births.excuses, a, b)] &= np.uint16(~Veto.BIRTH_DATE)
        by_name = isinstance(self._who, NameComparer)
        prevent = grouping.prevent_name_bridging if by_name else grouping.prevent_company_bridging
        if isinstance(self._who, NameComparer) and not prevent:
            vetoes[~self._who.stated_genders_differ(a, b)] &= np.uint16(~Veto.GENDER)
        conflict: Mask = vetoes != 0
        if self._who and prevent:
            grade = scored.grades[:, 0]
            poor = (grade == Grade.NO_MATCH) | (
                (grade == Grade.POSSIBLE) & verdicts.short.get(self.components[0], False)
            )
            poor &= ~verdicts.identified & ~conflict
            conflict |= poor & ~among(poor, self._who.excuses, a, b)
        conflict &= ~(verdicts.allowed & (scored.total >= self.model.minimum_score))
        return conflict if self.model.relatives else conflict & (scored.total < 0)

    def points(self, name: str, graded: Graded) -> Ints:
        points: Ints = self._tables[name][graded.grade]
        most = self.model.weights[name].rarity
        if most and graded.rarity is not None:
            points += np.clip(np.rint(graded.rarity() * POINTS_PER_BIT), -most, most).astype(np.int16)
            if sure := self.model.weights[name].sure:  # so that no pair outscores an exact match
                points = np.minimum(points, np.maximum(self._tables[name][graded.grade], sure))
        return points

    def _weight(self, scored: Scored, name: str) -> Ints:
        return self._tables[name][self._grade(scored, name)]

    def _grade(self, scored: Scored, name: str) -> Ints:
        return scored.grades[:, self.components.index(name)]

    def _evidence(self, scored: Scored, names: tuple[str, ...]) -> Ints:
        """Custom columns count once between them, since a household's number and its year of joining go together."""
        total, custom = np.zeros((2, len(scored)), np.int16)
        for name in names:
            # Rarity can weaken a shared value, but never make one identifier count as two.
            points = np.minimum(scored.points[:, self.components.index(name)], self._weight(scored, name)).clip(min=0)
            if kind_of(name) is Component.CUSTOM:
                np.maximum(custom, points, out=custom)
            else:
                total += points
        evidence: Ints = total + custom
        return evidence
