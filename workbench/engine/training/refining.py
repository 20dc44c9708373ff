"""Refines a level's weights, thresholds and minimum score from pairs that the operator has judged.

The judged pairs are no fair sample: they lie near the minimum, or are the faults that caught someone's eye.
So the run's other pairs have a small say too, in favour of staying as they are.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
from msgspec import structs

from workbench.core.arrays import Floats, Ints, Mask
from workbench.core.columnar import end_to_end, taken
from workbench.core.matching import Grade
from workbench.core.progress import Progress
from workbench.core.workers import thread_pool
from workbench.engine.batch import Batch
from workbench.engine.prepare.prepared import prepare_batch
from workbench.engine.result import Model, Pairs, Result, Status, in_one_group
from workbench.engine.scoring.components import kind_of
from workbench.engine.scoring.matcher import Matcher, build_matcher
from workbench.engine.scoring.weights import RANKED, Weighting, points_table
from workbench.engine.training.fitting import Labelled, fit
from workbench.engine.training.learning import weighting_of
from workbench.locales import reading_as
from workbench.settings.rules import LevelRules, Weights

WRONG_DROP = 3  # costs as much as this many missed duplicates
FEWEST_OF_A_KIND = 3

_SAMPLED = 400
_SAY_OF_MATCHES, _SAY_OF_NEAR_MISSES, _MOST_SAY_EACH = 100, 5, 0.2  # in decisions
# In the fit's units, where a miss costs about 4.
_TO_SET_ASIDE_A_VALUE, _TO_MOVE_A_THRESHOLD = 5, 12


@dataclass(frozen=True)
class Judged:
    """Pairs of rows, and whether the operator holds each to be a duplicate."""

    a: Ints
    b: Ints
    same: Mask

    def __len__(self) -> int:
        return len(self.a)

    def take(self, chosen: Mask) -> "Judged":
        return taken(self, chosen)

    @property
    def one_sided(self) -> bool:
        return bool(min(self.same.sum(), (~self.same).sum()) < FEWEST_OF_A_KIND)

    @property
    def stakes(self) -> Floats:
        return np.where(self.same, 1.0, WRONG_DROP)

    def agreed_by(self, result: Result) -> Mask:
        """Which of these a run gets right unaided."""
        together, count = in_one_group(result.marks.group, self.a, self.b), len(result.rank)
        for hits in result.hits, result.further_hits:
            applied = (hits.row.astype(np.int64) * count + hits.suppressor)[hits.applied]
            together |= np.isin(self.a.astype(np.int64) * count + self.b, applied)
        agreed: Mask = together == self.same
        return agreed


@dataclass(frozen=True)
class _Bench:
    """Tries rules on some pairs."""

    matcher: Matcher
    weighting: Weighting
    pairs: Judged
    stakes: Floats
    progress: Progress

    def model(self, rules: LevelRules) -> Model:
        return self.matcher.weighted(self.weighting, self.matcher.settings.tightness, rules).model

    def labelled(self, model: Model) -> Labelled:
        self.progress.check()
        matcher = self.matcher.with_model(model)
        scored = matcher.score(self.pairs.a, self.pairs.b)
        deleted = matcher.deleted_by_rules(scored)
        return Labelled(scored, matcher.verdicts(scored).allowed & ~deleted, self.pairs.same, self.stakes)

    def matches(self, model: Model) -> Mask:
        pairs = self.labelled(model)
        return pairs.allowed & (pairs.scored.total >= model.minimum_score)

    def loss(self, rules: LevelRules) -> float:
        model = self.model(rules)
        return self.labelled(model).loss(model.minimum_score)


def refined_rules(batch: Batch, result: Result, judged: Judged, progress: Progress) -> list[LevelRules]:
    """Other rules for the run's first level that are worth a trial run: without a fit, and then with one.

    Decisions of one kind cannot show where the line lies, so they only lead back towards the automatic values.
    """
    settings, level = result.settings, result.levels[0].plan.level
    fields = prepare_batch(batch, settings, progress).fields()
    with reading_as(fields.parsed.locales):
        with thread_pool(settings.engine.threads, progress) as workers:
            weighting = weighting_of(fields, level, settings, workers)
        matcher = build_matcher(fields, level, settings)
        bench = _with_examples(_Bench(matcher, weighting, judged, judged.stakes, progress), result)
        own = settings.rules.of(level)
        start = _best_start(bench, own)

        def unfitted(rules: LevelRules) -> tuple[LevelRules, float]:
            return rules, bench.loss(rules)

        def fitted(rules: LevelRules) -> tuple[LevelRules, float]:
            model = bench.model(rules)
            model, loss = fit(model, bench.labelled(model))
            return _as_rules(bench, rules, model), loss

        starts = [start, *_thresholds(bench, start, [Grade.LIKELY] if judged.one_sided else RANKED[:-1])]
        found: list[LevelRules] = []
        for refine in [unfitted] if judged.one_sided else [unfitted, fitted]:
            tried, losses = zip(*map(refine, starts), strict=True)
            best = tried[np.argmin(np.round(losses, 6) + _TO_MOVE_A_THRESHOLD * (np.arange(len(starts)) > 0))]
            if best not in (own, *found):
                found.append(best)
        return found


def automatic_rules(rules: LevelRules) -> LevelRules:
    """Without the user's own minimum, weights and thresholds."""
    return structs.replace(rules, minimum_score=None, weights={}, thresholds={})


def _with_examples(bench: _Bench, result: Result) -> _Bench:
    """The judged pairs that scoring decides, and unjudged ones on which the run and the automatic values agree."""
    judged, run = bench.pairs, result.levels[0]
    # An exact key or a third row can join a pair that does not match, and a clash can part one that does.
    indirect = judged.agreed_by(result) & (bench.matches(run.plan.model) != judged.same)
    listed = result.marks.status <= Status.DROP  # a suppression list may have a level of its own
    seen = np.append(judged.a, judged.b)
    judged = judged.take(~indirect & listed[judged.a] & listed[judged.b])
    automatic = bench.matcher.weighted(bench.weighting, "medium", LevelRules()).model
    parts, stakes = [judged], [judged.stakes]
    for pairs, same, say in (run.matches, True, _SAY_OF_MATCHES), (run.near_misses, False, _SAY_OF_NEAR_MISSES):
        sample = _sample(pairs.take(~pairs.exact & ~np.isin(pairs.a, seen) & ~np.isin(pairs.b, seen)), same)
        each = min(say / max(len(sample), 1), _MOST_SAY_EACH)
        parts.append(sample.take(replace(bench, pairs=sample).matches(automatic) == same))
        stakes.append(parts[-1].stakes * each)
    return replace(bench, pairs=end_to_end(parts), stakes=np.concatenate(stakes))


def _sample(pairs: Pairs, same: bool) -> Judged:
    step = len(pairs) // _SAMPLED + 1
    a, b = pairs.a[::step], pairs.b[::step]
    return Judged(a, b, np.full(len(a), same))


def _best_start(bench: _Bench, own: LevelRules) -> LevelRules:
    """The operator's values, less those that the decisions tell against.

    The queue shows only what is near the minimum, so a fit from a value that is far out would mend little of it.
    """
    rules = automatic_rules(own)
    loss, own_loss = bench.loss(rules), bench.loss(own)
    if own_loss < loss + _TO_SET_ASIDE_A_VALUE:
        return own
    values = [(name, kind) for name in ("weights", "thresholds") for kind in getattr(own, name)]
    for name, kind in [*values, ("minimum_score", None)]:
        held = getattr(own, name)
        without = None if kind is None else {other: held[other] for other in held if other != kind}
        restored = structs.replace(rules, **{name: held if kind is None else getattr(rules, name) | {kind: held[kind]}})
        shares_blame = bench.loss(structs.replace(own, **{name: without})) < own_loss - _TO_SET_ASIDE_A_VALUE
        if not shares_blame and bench.loss(restored) < loss + _TO_SET_ASIDE_A_VALUE:
            rules = restored
    return rules


def _thresholds(bench: _Bench, rules: LevelRules, grades: Sequence[Grade]) -> Iterator[LevelRules]:
    """The rules with one threshold at another grade."""
    model = bench.model(rules)
    for name in (name for name in ("name", "company", "address") if model.thresholds.get(name)):
        for grade in grades:
            if (least := _threshold_at(model.weights[name], grade)) != model.thresholds[name]:
                yield structs.replace(rules, thresholds=rules.thresholds | {kind_of(name): least})


def _as_rules(bench: _Bench, rules: LevelRules, fitted: Model) -> LevelRules:
    """`rules` with what the fit changed, and thresholds that let the same grades through as before."""
    start = bench.model(rules)
    changed = {name: weights for name, weights in fitted.weights.items() if weights != start.weights[name]}
    for name, weights in changed.items():
        # All four are set, or next month's automatic values could fall out of order with them.
        ranked = {grade.name.lower(): int(points_table(weights)[grade]) for grade in RANKED}
        own = structs.replace(rules.weights.get(kind_of(name), Weights()), **ranked)
        rules = structs.replace(rules, weights=rules.weights | {kind_of(name): own})
    for name, weights in changed.items():
        if (passing := _passing(start, name)) != _passing(bench.model(rules), name):
            least = _threshold_at(weights, passing[-1]) if passing else int(points_table(weights).max()) + 1
            rules = structs.replace(rules, thresholds=rules.thresholds | {kind_of(name): least})
    if fitted.minimum_score != start.minimum_score:
        rules = structs.replace(rules, minimum_score=fitted.minimum_score)
    return rules


def _passing(model: Model, name: str) -> list[Grade]:
    least, points = model.thresholds[name], points_table(model.weights[name])
    return [grade for grade in RANKED if not least or points[grade] >= least]


def _threshold_at(weights: Weights, grade: Grade) -> int:
    return int(points_table(weights)[grade]) or -1  # 0 would be no threshold
