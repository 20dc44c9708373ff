"""How the scores are spread, and what another minimum would do."""

from dataclasses import dataclass

import numpy as np

from workbench.core.arrays import Ints, connected
from workbench.engine import NO_GROUP, NO_SCORE, Pairs
from workbench.project.review.cases import near_misses
from workbench.project.review.state import Review


@dataclass(frozen=True)
class Spread:
    groups: Ints  # each group's base score
    near_misses: Ints


@dataclass(frozen=True)
class MinimumPreview:
    """An estimate: a run also applies constraints, bridging rules and the operator's decisions."""

    pairs_gained: int
    pairs_lost: int
    more_drops: int  # negative for fewer


def score_range(review: Review) -> tuple[int, int]:
    """The scores between which every pair that the run kept lies."""
    model, level = review.plan.model, review.result.levels[0]
    return model.floor, max(int(one.score.max(initial=model.exact_score)) for one in (level.matches, level.near_misses))


def spread(review: Review) -> Spread:
    group = review.ledger.group
    by_group = np.full(int(group.max(initial=0)) + 1, NO_SCORE, np.int16)
    by_group[group] = review.base_scores
    by_group[NO_GROUP] = NO_SCORE
    return Spread(by_group[by_group != NO_SCORE], near_misses(review, group).score)


def preview_minimum(review: Review, minimum: int) -> MinimumPreview:
    level, count = review.result.levels[0], review.rows_run
    matches, misses = level.matches, level.near_misses
    kept = matches.take(matches.exact | (matches.score >= minimum))
    # A near miss at or over the present minimum was parted by a rule, which would part it again.
    gained = misses.take((misses.score >= minimum) & (misses.score < level.plan.model.minimum_score))
    return MinimumPreview(len(gained), len(matches) - len(kept), _drops(count, kept, gained) - _drops(count, matches))


def _drops(count: int, *links: Pairs) -> int:
    label = connected(count, np.concatenate([one.a for one in links]), np.concatenate([one.b for one in links]))
    return int(np.count_nonzero(label != np.arange(count)))
