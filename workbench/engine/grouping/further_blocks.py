"""Links rows through their further blocks: one's work address may be the other's only one."""

from dataclasses import replace

import numpy as np

from workbench.core.arrays import Ints, Mask, first_of_each, is_among, number_rows
from workbench.core.columnar import end_to_end
from workbench.core.matching import Grade
from workbench.core.pairwise import in_order, pair_keys
from workbench.core.workers import Workers
from workbench.engine.candidates.scope import FREE, Scope
from workbench.engine.candidates.search import choose_keys, find_candidates, score_candidates
from workbench.engine.grouping.linking import Links, link
from workbench.engine.prepare.blocks import every_block
from workbench.engine.result import DoubtfulPairs, Pairs
from workbench.engine.scoring.judging import Stretch
from workbench.engine.scoring.matcher import Matcher, build_matcher


def with_further_blocks(links: Links, scope: Scope, matcher: Matcher, workers: Workers) -> Links:
    """A block counts only if it names the row's own addressee. Two people may send gifts to a third."""
    fields, level, settings = matcher.fields, matcher.level, matcher.settings
    # Two families may share a workplace, so only what can be at two addresses is followed.
    followed = matcher.who and matcher.where and matcher.description.mover_key
    blocks = every_block(fields, settings, workers) if followed else None
    if not blocks:
        return links
    of_blocks = build_matcher(blocks.fields, level, settings).with_model(matcher.model)
    assert of_blocks.who
    further = np.arange(len(fields), len(blocks.row))
    graded = of_blocks.who.grade(further, blocks.row[further])
    own = (graded.grade <= Grade.LIKELY) & (graded.vetoes == 0) & scope.rows[blocks.row[further]]
    own &= graded.doubts is None or graded.doubts == 0
    # The rows as they are mailed have been compared with each other already.
    sides = np.concatenate([np.ones(len(fields), np.int16), np.full(len(further), FREE, np.int16)])
    among_blocks = Scope(np.concatenate([scope.rows, own]), sides)
    keys = choose_keys(blocks.fields, level, settings)
    candidates = find_candidates(blocks.fields, level, keys, among_blocks, settings, workers)
    found = link(candidates, score_candidates(candidates, of_blocks, matcher.model.floor, workers), of_blocks)
    known = np.sort(pair_keys(links.pairs.a, links.pairs.b))

    def as_rows(pairs: Pairs | DoubtfulPairs) -> tuple[Ints, Ints, Ints]:
        """The pairs' rows in ref order, and the best pair of blocks for each two rows that are not yet linked."""
        a, b = in_order(fields.batch.ref_order, blocks.row[pairs.a], blocks.row[pairs.b])
        new: Mask = (a != b) & scope.may_pair(a, b) & ~is_among(pair_keys(a, b), known)
        places = np.flatnonzero(new)[np.argsort(-pairs.score[new], kind="stable")]
        return a, b, places[first_of_each(number_rows([a[places], b[places]]))]

    a, b, new = as_rows(found.pairs)
    pairs = Pairs(a, b, np.minimum(found.pairs.score, matcher.model.exact_score - 1), np.zeros(len(a), bool)).take(new)
    a, b, doubted = as_rows(found.doubts)
    return replace(
        links,
        pairs=end_to_end([links.pairs, pairs]),
        binding=np.append(links.binding, np.zeros(len(new), bool)),
        stretch=np.append(links.stretch, np.maximum(found.stretch[new], Stretch.TWO_DOORS)),
        doubted=np.append(links.doubted, found.doubted[new]),
        strength=np.append(links.strength, found.strength[new]),
        doubts=end_to_end([links.doubts, replace(found.doubts, a=a, b=b).take(doubted)]),
    )
