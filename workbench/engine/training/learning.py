"""Estimates a level's weights from the lists themselves, with no labels. The more duplicates, the further they move.

A grade's weight is how much likelier it is between duplicates than between strangers. Strangers are random pairs.
Duplicates are found by expectation and maximisation over the pairs that the keys bring together. The vetoes hold
throughout, since left free this learns to merge relatives.
"""

from dataclasses import replace

import numpy as np
from msgspec import structs

from workbench.core.arrays import Floats, Ints
from workbench.core.columnar import end_to_end
from workbench.core.matching import Grade, Level
from workbench.core.workers import Workers
from workbench.engine.cache import LEARNED_WEIGHTS, remembered
from workbench.engine.candidates.scope import FREE, Scope
from workbench.engine.candidates.search import candidates_of, choose_keys, score_candidates
from workbench.engine.levels import describe_level
from workbench.engine.prepare.fields import Fields
from workbench.engine.scoring.comparers.names.comparer import NameComparer
from workbench.engine.scoring.components import IDENTIFIER_FIELDS, has_streets, is_id
from workbench.engine.scoring.matcher import Matcher, build_matcher
from workbench.engine.scoring.scorer import Scored
from workbench.engine.scoring.tuning import STRONG_POINTS
from workbench.engine.scoring.weights import (
    POINTS_PER_BIT,
    RANKED,
    Weighting,
    fixed_weighting,
    points_table,
)
from workbench.engine.training.sharing import study_sharing
from workbench.settings.rules import LevelRules, Weights
from workbench.settings.schema import Settings

_ROUNDS = 6
_SAMPLED_COMPARISONS = 500_000
_RANDOM_PAIRS = 100_000
_DUPLICATES_FOR_HALF_TRUST = 50
_MOST_RARITY = 40
_EMPTY = [Grade.ONE_EMPTY, Grade.BOTH_EMPTY]
_USUAL_AMONG_DUPLICATES = np.array([8, 1.5, 0.3, 0, 0, 0.2])  # as if ten pairs had been seen before any data
_UNSEEN_AMONG_STRANGERS = 0.5  # pairs added to every grade, so that no weight is infinite
_LEAST_BESIDE_FIXED = -10
_MOST_FOR_AN_IDENTIFIER = STRONG_POINTS - 15 - np.arange(len(Grade))  # by grade, so that they still fall
_CHANCE_STEPS = 1024


def weighting_of(fields: Fields, level: Level, settings: Settings, workers: Workers) -> Weighting:
    """Learned where there is something beyond names and addresses to learn from; else fixed."""
    fixed = fixed_weighting(fields, level)
    identifiers = [name for name in fixed.weights if is_id(fields, name)]
    named = {"name", "company"} & fixed.weights.keys()
    if not describe_level(level).learning or not identifiers or not named:
        return fixed
    return _learn(fields, level, settings, workers)


@remembered(LEARNED_WEIGHTS)
def _learn(fields: Fields, level: Level, settings: Settings, workers: Workers) -> Weighting:
    # What is learned is a fact about the lists, so the user's scoring and list priorities play no part.
    plain = build_matcher(fields, level, Settings(names=settings.names, addresses=settings.addresses))
    fixed, learning = fixed_weighting(fields, level), plain.description.learning
    assert learning

    # With no weights, a pair's points are its rarity alone.
    unweighted = dict.fromkeys(fixed.weights, Weights(0, 0, 0, 0, 0, 0, _MOST_RARITY))
    grader = plain.with_model(structs.replace(plain.model, weights=unweighted))
    pairs, every = _sample_of_candidates(grader, workers)
    a, b, times_drawn = _random_pairs(fields.batch.ref_order)
    strangers = grader.score(a, b)

    sharing = study_sharing(fields, learning, grader.components, pairs)
    ids = fixed.identifying if sharing.relatives else [name for name in fixed.weights if is_id(fields, name)]
    identifying = tuple(name for name in ids if name not in sharing.shared)
    fixed = replace(fixed, identifying=identifying, personal=sharing.personal)
    weighting = replace(fixed, relatives=sharing.relatives)
    # In an ordinary mailing list the likeliest wrong match is a relative, whom no comparison with strangers models.
    ordinary = sharing.relatives and has_streets(fields)
    for _ in range(_ROUNDS):
        workers.progress.check()
        matcher = plain.weighted(weighting, "loose", LevelRules())
        chance = _chance_of_match(pairs, matcher, weighting.minimum)
        if not chance.any():
            return fixed
        trust = chance.sum() ** 2 / (chance.sum() ** 2 + _DUPLICATES_FOR_HALF_TRUST**2)
        unrelated = times_drawn * (1 - _chance_of_match(strangers, matcher, weighting.minimum))
        weights = dict(fixed.weights)
        for column, name in enumerate(matcher.components):
            among_strangers = _among_strangers(matcher, name, strangers.grades[:, column], unrelated)
            estimate = _weights(pairs.grades[:, column], chance, among_strangers)
            if name in IDENTIFIER_FIELDS:
                weights[name] = _restrained(estimate, fixed.weights[name] if ordinary else None)
            elif not ordinary:
                weights[name] = estimate
        odds = len(fields) ** 2 / 2 / (chance.sum() * every)  # against any two rows being duplicates
        minimum = fixed.minimum if ordinary else round(POINTS_PER_BIT * np.log2(max(odds, 2)))
        weights = {name: _between(fixed.weights[name], one, trust) for name, one in weights.items()}
        minimum = round(fixed.minimum + (minimum - fixed.minimum) * trust)
        learned = weights != fixed.weights or minimum != fixed.minimum
        before, weighting = weighting, replace(weighting, weights=weights, minimum=minimum, learned=learned)
        if weighting == before:
            break
    return weighting


def _between(fixed: Weights, learned: Weights, trust: float) -> Weights:
    """The fixed weights, moved this share of the way to the learned ones."""
    both = zip(structs.astuple(fixed), structs.astuple(learned), strict=True)
    return Weights(*(round(start + (end - start) * trust) for start, end in both))


def _sample_of_candidates(grader: Matcher, workers: Workers) -> tuple[Scored, int]:
    """One in so many of the pairs that the keys bring together, within lists and across them, and that number."""
    fields, level, settings = grader.fields, grader.level, grader.settings
    everyone = Scope(np.ones(len(fields), bool), np.full(len(fields), FREE, np.int16))
    candidates = candidates_of(fields, level, choose_keys(fields, level, settings), everyone, settings, workers)
    every = sum(key.comparisons for key in candidates.buckets) // _SAMPLED_COMPARISONS + 1
    sampled = np.flatnonzero(fields.batch.ref_order[candidates.exact.b] % every == 0)
    identical = grader.score(candidates.exact.a[sampled], candidates.exact.b[sampled])
    return end_to_end([identical, score_candidates(candidates, grader, None, workers, every)]), every


def _random_pairs(order: Ints) -> tuple[Ints, Ints, Ints]:
    """Each pair once, with how often it was drawn. A short list has far fewer pairs than there are draws."""
    in_order = np.argsort(order)
    a, b = np.random.default_rng(0).integers(len(order), size=(2, _RANDOM_PAIRS))
    drawn, times = np.unique((a * len(order) + b).compress(a != b), return_counts=True)
    a, b = np.divmod(drawn, len(order))
    return in_order[a], in_order[b], times


def _chance_of_match(graded: Scored, matcher: Matcher, even_odds: int) -> Floats:
    """`graded` has only rarity for its points."""
    points = np.empty_like(graded.points)
    for column, name in enumerate(matcher.components):
        points[:, column] = matcher.with_rarity(name, graded.grades[:, column], graded.points[:, column])
    scored = replace(graded, points=points)
    odds_against = np.exp2((even_odds - scored.total) / POINTS_PER_BIT)
    # Whole steps add up the same in any order, which keeps the weights independent of the rows' order.
    chance = np.rint(_CHANCE_STEPS / (1 + odds_against)) / _CHANCE_STEPS
    allowed: Floats = chance * matcher.verdicts(scored).allowed
    return allowed


def _among_strangers(matcher: Matcher, name: str, grades: Ints, unrelated: Floats) -> Floats:
    comparer = matcher.comparers[name]
    if isinstance(comparer, NameComparer):
        return comparer.chance_by_grade()  # whole names agree too seldom to count in a sample
    seen = np.bincount(grades, unrelated, len(Grade)) + _UNSEEN_AMONG_STRANGERS
    seen[_EMPTY] = 0
    shares: Floats = seen / seen.sum()
    return shares


def _weights(grades: Ints, chance: Floats, among_strangers: Floats) -> Weights:
    seen = np.bincount(grades, chance, len(Grade))
    seen[_EMPTY] = 0
    among_duplicates = (seen + _USUAL_AMONG_DUPLICATES) / (seen + _USUAL_AMONG_DUPLICATES).sum()
    told = list(RANKED)
    sure, likely, possible, clash = np.rint(POINTS_PER_BIT * np.log2(among_duplicates[told] / among_strangers[told]))
    # Thresholds tell grades apart by their weights, so these must fall, and a grade never seen must not stand out.
    clash = min(clash, 0)
    possible = max(possible, clash + 1)
    likely = max(likely, 2)
    sure = max(sure, possible + 2, 3)
    likely = min(max(likely, possible + 1), sure - 1)
    return Weights(int(sure), int(likely), int(possible), 0, 0, int(clash), _MOST_RARITY)


def _restrained(estimate: Weights, fixed: Weights | None) -> Weights:
    """An identifier may be shared, so its points are never strong by themselves.

    Beside fixed weights for name and address, it also counts for no more than its own fixed weight, and a clash
    cannot part a sure name at a sure address: people change their phones and emails.
    """
    learned = points_table(estimate)
    most = points_table(fixed) if fixed else _MOST_FOR_AN_IDENTIFIER
    sure, likely, possible = np.minimum(learned, most)[: Grade.ONE_EMPTY].tolist()
    clash = max(int(learned[Grade.NO_MATCH]), _LEAST_BESIDE_FIXED) if fixed else estimate.no_match
    return Weights(sure, likely, max(possible, clash or 0), 0, 0, clash, (fixed or estimate).rarity)
