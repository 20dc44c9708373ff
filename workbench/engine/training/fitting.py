"""Fits a weight table and minimum score to labelled pairs: a regularised logistic fit in whole points."""

from dataclasses import dataclass

import numpy as np
from msgspec import structs

from workbench.core.arrays import Floats, Ints, Mask
from workbench.core.matching import Grade
from workbench.engine.result import Model
from workbench.engine.scoring.components import IDENTIFIER_FIELDS, kind_of
from workbench.engine.scoring.scorer import Scored
from workbench.engine.scoring.weights import RANKED, points_table
from workbench.settings.rules import MAX_POINTS, MAX_SCORE

# Steep, because the queue's pairs crowd the minimum: a gentle curve would push it away even where all are right.
_POINTS_TO_DOUBLE_ODDS = 1
_SLIPS = 0.02  # the share of labels taken to be wrong, so that no one label can drag the fit far
_WEIGHT_SPREAD, _MINIMUM_SPREAD = 8, 15  # how far, in points, each is expected to move
_REACH = 4  # spreads
_ANY_CHANGE = 0.7  # so that a value stays as it is unless moving it is of some use
_MOST_SWEEPS = 30


@dataclass(frozen=True)
class Labelled:
    """Pairs as one model sees them."""

    scored: Scored
    allowed: Mask  # by the vetoes, thresholds and post-matching rules
    same: Mask
    stakes: Floats  # what it costs to get each wrong

    def loss(self, minimum: int) -> float:
        return float(_losses(np.where(self.allowed, self.scored.total - minimum, -np.inf), self.same) @ self.stakes)


def fit(model: Model, pairs: Labelled) -> tuple[Model, float]:
    """The model with new weights and minimum, and its loss with the price of the changes. One value moves at a time."""
    names = list(model.weights)
    start = np.array([points_table(weights) for weights in model.weights.values()], np.int64)
    table, minimum = start.copy(), model.minimum_score
    grades, same, stakes = pairs.scored.grades[pairs.allowed], pairs.same[pairs.allowed], pairs.stakes[pairs.allowed]
    margin = pairs.scored.total[pairs.allowed].astype(np.int64) - minimum
    before = _losses(margin, same) @ stakes

    def move(value: int, first: int, bounds: tuple[int, int], spread: int, touched: Mask, sign: int) -> int:
        low, high = max(bounds[0], first - _REACH * spread), min(bounds[1], first + _REACH * spread)
        values = np.append(value, np.arange(low, high + 1))  # a tie leaves it where it is
        losses = _losses(margin[touched] + sign * (values[:, None] - value), same[touched]) @ stakes[touched]
        best = int(values[np.argmin((losses + _price(values - first, spread)).round(6))])
        margin[touched] += sign * (best - value)
        return best

    # Custom columns share one setting, so several cannot each have weights of their own.
    kinds = [kind_of(name) for name in names]
    cells = [(row, grade) for row, kind in enumerate(kinds) if kinds.count(kind) == 1 for grade in RANKED]
    for _ in range(_MOST_SWEEPS):
        was = table.tolist(), minimum
        minimum = move(minimum, model.minimum_score, (1, MAX_SCORE), _MINIMUM_SPREAD, np.ones_like(same), -1)
        for row, grade in cells:
            bounds, touched = _bounds(names[row], grade, table[row], start[row]), grades[:, row] == grade
            table[row, grade] = move(table[row, grade], start[row, grade], bounds, _WEIGHT_SPREAD, touched, 1)
        if was == (table.tolist(), minimum):
            break
    price = _price(table - start, _WEIGHT_SPREAD).sum()
    price += _price(np.array(minimum - model.minimum_score), _MINIMUM_SPREAD)
    loss = pairs.loss(model.minimum_score) - before + _losses(margin, same) @ stakes + price
    weights = {
        name: structs.replace(model.weights[name], **{grade.name.lower(): int(points[grade]) for grade in RANKED})
        for name, points in zip(names, table, strict=True)
    }
    return structs.replace(model, weights=weights, minimum_score=minimum), float(loss)


def _losses(margin: Floats | Ints, same: Mask) -> Floats:
    chance = (1 + np.tanh((margin + 0.5) * np.log(2) / _POINTS_TO_DOUBLE_ODDS / 2)) / 2
    losses: Floats = -np.log(_SLIPS + (1 - 2 * _SLIPS) * np.where(same, chance, 1 - chance))
    return losses


def _price(change: Ints, spread: int) -> Floats:
    price: Floats = (change / spread) ** 2 / 2 + _ANY_CHANGE * (change != 0)
    return price


def _bounds(name: str, grade: Grade, points: Ints, start: Ints) -> tuple[int, int]:
    """Thresholds tell grades apart by their weights, so these keep their order. Vetoes go by their signs."""
    low, high = (1, MAX_POINTS) if start[grade] > 0 else (-MAX_POINTS, 0)
    if name in IDENTIFIER_FIELDS and grade is not Grade.NO_MATCH:
        high = start[grade]  # any more, and it might outweigh a veto
    place = RANKED.index(grade)
    for better in RANKED[:place]:
        high = min(high, points[better] - min(1, start[better] - start[grade]))
    for worse in RANKED[place + 1 :]:
        low = max(low, points[worse] + min(1, start[grade] - start[worse]))
    return low, high
