"""Gathers what one level found into its result."""

from dataclasses import replace
from typing import TypeVar

import numpy as np
from msgspec import structs

from workbench.core.arrays import Ints, connected, order_by
from workbench.core.columnar import end_to_end
from workbench.core.workers import Workers
from workbench.engine.candidates.search import Candidates
from workbench.engine.grouping.linking import Links
from workbench.engine.result import DoubtfulPairs, KeyReport, LevelPlan, LevelResult, Pairs, in_one_group

_Pairs = TypeVar("_Pairs", Pairs, DoubtfulPairs)


def level_result(
    plan: LevelPlan, candidates: Candidates, links: Links, group: Ints, order: Ints, workers: Workers
) -> LevelResult:
    """A link inside a group is a match, and any other is a near miss. Both are sorted by `order`."""

    def in_ref_order(pairs: _Pairs) -> _Pairs:
        return pairs.take(order_by([order.take(pairs.a), order.take(pairs.b)]))

    joined = in_one_group(group, links.pairs.a, links.pairs.b)
    matches = links.pairs.take(joined)
    report = workers.executor.submit(_with_findings, candidates, matches)
    # A doubt is idle if links that carry none join its rows anyway.
    undoubted = links.pairs.take(joined & ~links.doubted)
    sure = connected(len(group), undoubted.a, undoubted.b)
    doubts = links.doubts.take(sure.take(links.doubts.a) != sure.take(links.doubts.b))
    kept = end_to_end([links.pairs, links.near_misses])
    near_misses = in_ref_order(kept.take(~in_one_group(group, kept.a, kept.b)))
    matches, doubts = in_ref_order(matches), in_ref_order(doubts)
    return LevelResult(plan, group, matches, near_misses, workers.wait(report), doubts)


def _with_findings(candidates: Candidates, matches: Pairs) -> KeyReport:
    """The key report, with the matches that each key alone found."""
    report = candidates.report
    fuzzy, exact = matches.take(~matches.exact), matches.take(matches.exact)
    by_exact = [
        (key.numbers[exact.a] == key.numbers[exact.b]) & (key.numbers[exact.a] >= 0) for key in candidates.exact.keys
    ]
    counts = []
    for found in by_exact, list(candidates.sharing(fuzzy.a, fuzzy.b)):
        alone = sum(found) == 1
        counts += [int(np.count_nonzero(shared & alone)) for shared in found]
    keys = tuple(structs.replace(key, only_found=count) for key, count in zip(report.keys, counts, strict=True))
    return replace(report, keys=keys)
