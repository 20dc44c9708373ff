"""Decides which scored pairs match: the minimum, thresholds, vetoes and post-matching rules."""

from dataclasses import dataclass

import numpy as np

from workbench.core.arrays import Ints, Mask, lowest_in_group
from workbench.core.columnar import end_to_end
from workbench.engine.candidates.search import Candidates
from workbench.engine.result import DoubtfulPairs, Pairs
from workbench.engine.scoring.matcher import Matcher
from workbench.engine.scoring.scorer import Scored


@dataclass(frozen=True)
class Links:
    pairs: Pairs
    binding: Mask  # exact, or shown by identifiers to be one: no clash elsewhere in the group parts them
    strength: Ints
    near_misses: Pairs
    doubts: DoubtfulPairs  # linked or not


def link(candidates: Candidates, scored: Scored, matcher: Matcher) -> Links:
    """The exact links, the scored pairs that match, and the near misses among the rest."""
    exact = candidates.exact
    verdicts = matcher.verdicts(scored)
    matched = verdicts.matched.copy()
    matched[matched] = ~matcher.deleted_by_rules(scored.take(matched))
    fuzzy = Pairs(scored.a, scored.b, scored.total, np.zeros(len(scored), bool))
    count = len(exact.a)
    exact_pairs = Pairs(exact.a, exact.b, np.full(count, matcher.model.exact_score, np.int16), np.ones(count, bool))
    inherited = _inherit(fuzzy.take(matched), candidates, matcher.fields.batch.ref_order)
    pairs = end_to_end([exact_pairs, fuzzy.take(matched), inherited])
    binding = np.concatenate([exact_pairs.exact, verdicts.identified[matched], inherited.exact])
    return Links(
        pairs,
        binding,
        matcher.strength(pairs.a, pairs.b, pairs.score),
        fuzzy.take(~matched & matcher.may_be_near_miss(scored)),
        DoubtfulPairs(fuzzy.a, fuzzy.b, fuzzy.score, verdicts.doubts).take(verdicts.doubts != 0),
    )


def _inherit(matches: Pairs, candidates: Candidates, order: Ints) -> Pairs:
    """A copy that may not pair with its own twin takes the twin's best match."""
    exact, scope = candidates.exact, candidates.scope
    copies = np.flatnonzero(scope.rows & ~exact.compared).astype(np.int32)
    copies = copies[~scope.may_pair(copies, exact.twin[copies])]
    if not len(copies) or not len(matches):
        return matches.take(copies[:0])
    own, other = np.concatenate([matches.a, matches.b]), np.concatenate([matches.b, matches.a])
    score = np.tile(matches.score, 2)
    best = np.full(len(order), -1)
    best[own] = lowest_in_group(own, order[other] - score.astype(np.int64) * len(order))
    copies = copies[best[exact.twin[copies]] >= 0]
    chosen = best[exact.twin[copies]]
    a, b = np.where(order[copies] < order[other[chosen]], [copies, other[chosen]], [other[chosen], copies])
    return Pairs(a, b, score[chosen], np.zeros(len(copies), bool))
