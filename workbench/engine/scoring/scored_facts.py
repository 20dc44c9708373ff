"""What the rules on whole pairs read of their grades and points."""

from typing import Self

import numpy as np

from workbench.core.arrays import Ints, Mask
from workbench.core.matching import Component, Grade
from workbench.engine.scoring.allowances import Allowance
from workbench.engine.scoring.components import IDENTIFIER_FIELDS, kind_of
from workbench.engine.scoring.rule_lists import Facts, fact
from workbench.engine.scoring.scorer import Scored, Scorer
from workbench.engine.scoring.vetoes import has_any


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
    def own_contact(self) -> Mask:
        """The rows share a personal email or mobile."""
        return has_any(self.scored.allowances, Allowance.OWN_CONTACT)

    @fact
    def own_identifier(self) -> Mask:
        """They share a birth date or an id."""
        return np.logical_or.reduce(
            [np.zeros(len(self), bool), *(self.graded(name, Grade.SURE) for name in self.model.identifying)]
        )

    def graded(self, component: str, grade: Grade) -> Mask:
        """False throughout if the lists lack the component."""
        return self.grade(component) == grade if component in self.source.components else np.zeros(len(self), bool)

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
