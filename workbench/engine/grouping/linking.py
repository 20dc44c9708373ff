"""Decides which scored pairs match: the minimum, thresholds, vetoes and post-matching rules."""

from dataclasses import dataclass

import numpy as np

from workbench.core.arrays import Ints, Mask, lowest_in_group
from workbench.core.columnar import end_to_end
from workbench.core.matching import Doubt
from workbench.core.pairwise import in_order
from workbench.engine.candidates.search import Candidates
from workbench.engine.result import DoubtfulPairs, Pairs
from workbench.engine.scoring.judging import NEAR_MISS
from workbench.engine.scoring.matcher import Matcher
from workbench.engine.scoring.scorer import Scored
from workbench.engine.scoring.vetoes import has_any


@dataclass(frozen=True)
class Links:
    pairs: Pairs
    binding: Mask  # exact, or shown by identifiers to be one: no clash elsewhere in the group parts them
    stretch: Ints  # `Stretch`
    doubted: Mask
    strength: Ints
    near_misses: Pairs
    doubts: DoubtfulPairs  # linked or not


def link(candidates: Candidates, scored: Scored, matcher: Matcher, leads: Scored | None = None) -> Links:
    """The exact links, the scored pairs that match, and the near misses and doubts among the rest."""
    if leads:
        scored = end_to_end([scored, leads.take(has_any(matcher.judged(leads).doubts, Doubt.MOVED | Doubt.RENAMED))])
    exact, judged = candidates.exact, matcher.judged(scored)
    doubts, matched = judged.doubts.copy(), judged.matched.copy()
    open_to_rules = np.flatnonzero(matched | (doubts != 0))
    deleted = open_to_rules[matcher.deleted_by_rules(scored.take(open_to_rules))]
    matched[deleted], doubts[deleted] = False, 0

    fuzzy = Pairs(scored.a, scored.b, scored.total, np.zeros(len(scored), bool))
    count = len(exact.a)
    exact_pairs = Pairs(exact.a, exact.b, np.full(count, matcher.model.exact_score, np.int16), np.ones(count, bool))
    matches = fuzzy.take(matched)
    inherited, inherited_from = _inherit(matches, candidates, matcher.fields.batch.ref_order)
    pairs = end_to_end([exact_pairs, matches, inherited])
    sources = np.flatnonzero(matched)[inherited_from]

    def of_each_link(of_exact: bool, of_scored: Ints) -> Ints:
        return np.concatenate([np.full(count, of_exact), of_scored.compress(matched), of_scored[sources]])

    in_doubt = end_to_end(
        [
            DoubtfulPairs(one.a, one.b, one.score, kinds)
            for one, kinds in ((fuzzy, doubts), (inherited, doubts[sources]))
        ]
    )
    return Links(
        pairs,
        binding=of_each_link(True, judged.identified),
        stretch=of_each_link(False, judged.stretches),
        doubted=of_each_link(False, doubts != 0),
        strength=matcher.strength(pairs.a, pairs.b, pairs.score),
        near_misses=fuzzy.take(~matched & (NEAR_MISS.holds(judged) | (doubts != 0))),
        doubts=in_doubt.take(in_doubt.kinds != 0),
    )


def _inherit(matches: Pairs, candidates: Candidates, order: Ints) -> tuple[Pairs, Ints]:
    """A copy that may not pair with its own twin takes the twin's best match. Also gives which matches those are."""
    exact, scope = candidates.exact, candidates.scope
    copies = np.flatnonzero(scope.rows & ~exact.compared).astype(np.int32)
    copies = copies[~scope.may_pair(copies, exact.twin[copies])]
    if not len(copies) or not len(matches):
        return matches.take(copies[:0]), copies[:0]
    own, other = np.concatenate([matches.a, matches.b]), np.concatenate([matches.b, matches.a])
    score = np.tile(matches.score, 2)
    best = np.full(len(order), -1)
    best[own] = lowest_in_group(own, order[other] - score.astype(np.int64) * len(order))
    copies = copies[best[exact.twin[copies]] >= 0]
    chosen = best[exact.twin[copies]]
    a, b = in_order(order, copies, other[chosen])
    return Pairs(a, b, score[chosen], np.zeros(len(copies), bool)), chosen % len(matches)
