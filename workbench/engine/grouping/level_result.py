"""Gathers what one level found into its result."""

from dataclasses import replace
from typing import TypeVar

import numpy as np
from msgspec import structs

from workbench.core.arrays import Ints, connected
from workbench.core.columnar import end_to_end
from workbench.engine.candidates.search import Candidates
from workbench.engine.grouping.linking import Links
from workbench.engine.result import DoubtfulPairs, KeyReport, LevelPlan, LevelResult, Pairs, in_one_group

_Pairs = TypeVar("_Pairs", Pairs, DoubtfulPairs)


def level_result(plan: LevelPlan, candidates: Candidates, links: Links, group: Ints, order: Ints) -> LevelResult:
    """A link inside a group is a match, and any other is a near miss. Both are sorted by `order`."""

    def in_ref_order(pairs: _Pairs) -> _Pairs:
        return pairs.take(np.argsort(order[pairs.a].astype(np.int64) * len(order) + order[pairs.b]))

    joined = in_one_group(group, links.pairs.a, links.pairs.b)
    matches = links.pairs.take(joined)
    # A doubt is idle if links that carry none join its rows anyway.
    sure = connected(len(group), links.pairs.a[joined & ~links.doubted], links.pairs.b[joined & ~links.doubted])
    doubts = links.doubts.take(sure[links.doubts.a] != sure[links.doubts.b])
    kept = end_to_end([links.pairs, links.near_misses])
    near_misses = in_ref_order(kept.take(~in_one_group(group, kept.a, kept.b)))
    return LevelResult(
        plan, group, in_ref_order(matches), near_misses, _with_findings(candidates, matches), in_ref_order(doubts)
    )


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
