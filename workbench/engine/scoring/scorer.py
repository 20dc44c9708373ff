"""Gives pairs of rows their grades, points and vetoes."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from workbench.core.arrays import Ints, Mask
from workbench.core.columnar import taken
from workbench.core.matching import Grade, Level
from workbench.core.store.pageable import Pageable, Paged
from workbench.engine.levels import describe_level
from workbench.engine.prepare.fields import Fields
from workbench.engine.result import Model
from workbench.engine.scoring.allowances import (
    FOR_ANY_PAIR,
    FOR_OTHER_ADDRESSES,
    ElsewhereFacts,
    Evidence,
    with_allowances,
)
from workbench.engine.scoring.comparers.addresses.comparer import AddressComparer
from workbench.engine.scoring.comparers.companies.comparer import CompanyComparer
from workbench.engine.scoring.comparers.graded import Comparer, Graded
from workbench.engine.scoring.comparers.identifiers import IdentifierComparer
from workbench.engine.scoring.comparers.names.comparer import NameComparer
from workbench.engine.scoring.components import IDENTIFIER_FIELDS, comparer_of
from workbench.engine.scoring.rule_lists import Facts
from workbench.engine.scoring.vetoes import DoubtBits, no_vetoes
from workbench.engine.scoring.weights import POINTS_PER_BIT, points_table
from workbench.settings.schema import Settings


@dataclass(frozen=True)
class Scored(Pageable):
    """`grades` and `points` have a column for each of the model's components."""

    a: Paged[Ints]
    b: Paged[Ints]
    grades: Paged[Ints]
    points: Paged[Ints]
    vetoes: Paged[Ints]
    doubts: Paged[Ints]  # those that the names or companies raise
    allowances: Paged[Ints]  # bits of `Allowance`

    def __len__(self) -> int:
        return len(self.a)

    @property
    def total(self) -> Ints:
        total = np.zeros(len(self), np.int16)
        for points in self.points.T:  # many times as fast as a sum along short rows
            total += points
        return total

    def take(self, chosen: Ints | Mask) -> "Scored":
        return taken(self, chosen)


class Scorer:
    """The half of a `Matcher` that gives points, and all that the rules see of it. Comparers are built on first use."""

    def __init__(self, fields: Fields, level: Level, settings: Settings, model: Model) -> None:
        self.fields, self.level, self.settings, self.model = fields, level, settings, model
        self.description, self.components = describe_level(level), list(model.weights)
        self.tables = {name: points_table(weights) for name, weights in model.weights.items()}
        self._best = {name: int(self.tables[name].max()) + (one.rarity or 0) for name, one in model.weights.items()}
        self._identifiers = [name for name in self.components if name in IDENTIFIER_FIELDS]
        self._who_name = "name" if "name" in self.components else "company"

    def comparer(self, component: str) -> Comparer:
        return comparer_of(self.fields, self.level, self.settings, component)

    @cached_property
    def comparers(self) -> dict[str, Comparer]:
        """Those of the model's components."""
        return {name: self.comparer(name) for name in self.components}

    @property
    def who(self) -> NameComparer | CompanyComparer | None:
        """Compares the name or company, which is then the first component. None where there is neither."""
        who = self.comparers.get(self._who_name)
        return who if isinstance(who, NameComparer | CompanyComparer) else None

    @property
    def names(self) -> NameComparer | None:
        """`who`, if it compares personal names."""
        return self.who if isinstance(self.who, NameComparer) else None

    @property
    def where(self) -> AddressComparer | None:
        where = self.comparers.get("address")
        return where if isinstance(where, AddressComparer) else None

    def identifier(self, component: str) -> IdentifierComparer:
        comparer = self.comparers[component]
        assert isinstance(comparer, IdentifierComparer)
        return comparer

    @cached_property
    def evidence(self) -> Evidence:
        return Evidence(self.fields, self.description, self.who, self.where)

    @property
    def outweighing(self) -> dict[str, tuple[str, ...]]:
        """For a name or address whose clash fails its threshold: the identifiers, one of which must then be equal."""
        model = self.model
        if not self._identifiers or not model.relatives or any(model.personal.values()):
            return {}
        by = {self._who_name: (*model.identifying, *model.personal), "address": tuple(self._identifiers)}
        least = model.thresholds
        return {
            name: ids for name, ids in by.items() if least.get(name) and self.tables[name][Grade.NO_MATCH] < least[name]
        }

    def screen(self, a: Ints, b: Ints, floor: int) -> tuple[Ints, Ints]:
        """Drop the pairs whose name or address, by integer tests alone, leaves them no hope."""
        outweighing = self.outweighing
        for name, comparer in (self._who_name, self.who), ("address", self.where):
            if not comparer:
                continue
            # An identifier in common may spare the address its penalty.
            worst = 0 if name == "address" and self._identifiers else self.tables[name][Grade.NO_MATCH]
            hopeless = worst + sum(self._best.values()) - self._best[name] < floor
            if hopeless or name in outweighing:
                hopeful = comparer.may_agree(a, b)
                for identifier in () if hopeless else outweighing[name]:
                    hopeful |= self.identifier(identifier).share_any(a, b)
                a, b = a.compress(hopeful), b.compress(hopeful)
        return a, b

    def score(self, a: Ints, b: Ints, floor: int | None = None) -> Scored:
        """With a floor, pairs are dropped as soon as they cannot reach it."""
        best = list(self._best.values())
        shape = len(a), len(self.components)
        allowances = FOR_ANY_PAIR.flags(Facts(self.evidence, a, b), np.uint8)
        grades, points, doubts = np.zeros(shape, np.int8), np.zeros(shape, np.int16), np.zeros(len(a), DoubtBits)
        scored = Scored(a, b, grades, points, no_vetoes(len(a)), doubts, allowances)
        so_far = np.zeros(len(a), np.int16)
        for column, name in enumerate(self.components):
            graded = self.comparers[name].grade(scored.a, scored.b)
            if name == "address" and self.who and self.description.mover_key:
                places, elsewhere = self.elsewhere(scored, graded)
                scored.allowances[places] |= FOR_OTHER_ADDRESSES.flags(elsewhere, np.uint8)
            points = with_allowances(
                name, self.points(name, graded), graded.grade, scored.allowances, self.tables[name]
            )
            scored.grades[:, column], scored.points[:, column] = graded.grade, points
            scored.vetoes[:] |= graded.vetoes
            if graded.doubts is not None:
                scored.doubts[:] |= graded.doubts
            so_far += scored.points[:, column]
            if floor is not None:
                reachable = np.flatnonzero(so_far >= floor - sum(best[column + 1 :]))
                scored, so_far = scored.take(reachable), so_far[reachable]
        return scored

    def elsewhere(self, scored: Scored, address: Graded) -> tuple[Ints, ElsewhereFacts]:
        """The places of the pairs whose addresses do not agree, and those pairs."""
        apart = (address.grade == Grade.POSSIBLE) | (address.grade == Grade.NO_MATCH) | (address.vetoes != 0)
        places = np.flatnonzero(apart)
        known = scored.a, scored.b, scored.grades[:, 0], address.grade, address.vetoes
        return places, ElsewhereFacts(self.evidence, *(column.take(places) for column in known))

    def points(self, name: str, graded: Graded) -> Ints:
        if not self.model.weights[name].rarity:
            return self.tables[name].take(graded.grade)
        return self.with_rarity(name, graded.grade, np.rint(graded.rarity() * POINTS_PER_BIT))

    def with_rarity(self, name: str, grade: Ints, rarity: Ints) -> Ints:
        """The grades' weights, with as many of these points for rarity as the model allows."""
        weights, by_grade = self.model.weights[name], self.tables[name].take(grade)
        most = weights.rarity or 0
        points: Ints = by_grade + np.clip(rarity, -most, most).astype(np.int16)
        if weights.sure:  # so that no pair outscores an exact match
            points = np.minimum(points, np.maximum(by_grade, weights.sure))
        return points
