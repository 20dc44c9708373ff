"""One level's matching, from keys to groups. Each step is reused while what it reads is unchanged."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
from msgspec import structs

from workbench.core.columnar import end_to_end
from workbench.core.matching import Level
from workbench.core.workers import Workers
from workbench.engine.candidates.automatic_keys import automatic_exact_key, automatic_fuzzy_keys, compared_fields
from workbench.engine.candidates.scope import Scope
from workbench.engine.candidates.search import Candidates, KeySet, find_candidates, score_candidates
from workbench.engine.grouping.groups import form_groups
from workbench.engine.prepare.fields import Fields
from workbench.engine.prepare.normalise.blocking import chosen_fuzzy_keys
from workbench.engine.result import KeyReport, LevelPlan, LevelResult, Pairs, in_one_group
from workbench.engine.scoring.judging import Judge
from workbench.engine.scoring.linking import link
from workbench.engine.scoring.scorer import Scorer
from workbench.settings.schema import Settings


def keys_of(fields: Fields, level: Level, settings: Settings) -> KeySet:
    own, chosen = settings.keys, chosen_fuzzy_keys(fields.batch, settings)
    return KeySet(
        automatic_exact_key(fields, level, settings) if own.exact is None else (),
        automatic_fuzzy_keys(fields, level, settings) if chosen is None else chosen,
    )


def candidates_of(fields: Fields, level: Level, scope: Scope, settings: Settings, workers: Workers) -> Candidates:
    keys, rules = keys_of(fields, level, settings), settings.rules.of(level)
    unscored = structs.replace(rules, minimum_score=None, review_score=None, weights={}, thresholds={})
    read = (
        keys,
        scope,
        unscored,
        settings.keys,
        settings.large_groups,
        settings.mode,
        settings.names,
        settings.addresses,
    )
    return fields.memo.get(
        ("candidates", level),
        lambda: find_candidates(fields, level, keys, scope, settings, workers),
        depends_on=(*read, compared_fields(fields, level, settings)),
    )


def match_level(
    fields: Fields,
    plan: LevelPlan,
    scope: Scope,
    settings: Settings,
    workers: Workers,
    on_keys: Callable[[KeyReport], None] | None,
) -> LevelResult:
    level, model, order = plan.level, plan.model, fields.batch.ref_order
    candidates = candidates_of(fields, level, scope, settings, workers.part(0, 0.25))
    report = fields.memo.get(("key report", level), candidates.report, depends_on=candidates)
    if on_keys:
        on_keys(report)

    scorer = Scorer(fields, level, model, settings)
    scored = fields.memo.get(
        ("scores", level),
        lambda: score_candidates(candidates, scorer, model.floor, workers.part(0.25, 0.85)),
        depends_on=(candidates, model.weights, model.floor, scorer.outweighing),
    )
    workers.progress.report("Forming groups", 0.85)
    links, conflict = link(fields, candidates, scored, scorer), Judge(scorer).conflict
    group = form_groups(links, candidates.exact.twin, order, conflict, settings.grouping.aggressive_splitting, workers)

    def in_ref_order(pairs: Pairs) -> Pairs:
        return pairs.take(np.argsort(order[pairs.a].astype(np.int64) * len(order) + order[pairs.b]))

    matches = links.pairs.take(in_one_group(group, links.pairs.a, links.pairs.b))
    kept = end_to_end([links.pairs, links.near_misses])
    near_misses = in_ref_order(kept.take(~in_one_group(group, kept.a, kept.b)))
    return LevelResult(plan, group, in_ref_order(matches), near_misses, _with_findings(report, candidates, matches))


def _with_findings(report: KeyReport, candidates: Candidates, matches: Pairs) -> KeyReport:
    """Count the matches that each key alone found."""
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
