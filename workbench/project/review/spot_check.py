"""A random sample of the run's drops and near misses, and the error rates that the operator's answers give."""

from dataclasses import replace

import numpy as np

from workbench.core.arrays import Mask
from workbench.core.columnar import end_to_end
from workbench.core.pairwise import pair_keys
from workbench.engine import Status
from workbench.export.error_rates import Estimate, Population, estimate
from workbench.project.review import marking
from workbench.project.review.cases import Cases, Kind, Topic, near_misses
from workbench.project.review.state import Check, Review, Step

_SEED = 20_240_601  # fixed, so that a reopened project goes on with the same sample


def draw(review: Review) -> Cases:
    """Every drop and near miss, taken in turn and in random order: wherever the operator stops, it is a fair sample."""
    shuffled = [one.take(np.random.default_rng(_SEED).permutation(len(one))) for one in _populations(review).values()]
    turn = np.concatenate([np.arange(len(one)) for one in shuffled])
    return end_to_end(shuffled).take(np.argsort(turn, kind="stable"))


def unchecked(cases: Cases, review: Review) -> Mask:
    a, b = (np.array([getattr(check, side) for check in review.checks], np.int64) for side in "ab")
    return ~np.isin(pair_keys(cases.a, cases.b), pair_keys(a, b))


def judge(review: Review, cases: Cases, index: int, *, same: bool) -> Step:
    """An answer counts towards the estimate, and puts the pair right as well."""
    a, b = int(cases.a[index]), int(cases.b[index])
    sample = Population.DROPS if cases.kind[index] == Kind.DROP else Population.NEAR_MISSES
    rows = np.array([a, b])
    if review.ledger.barred[rows].any():
        step = Step("", rows, review.ledger.take(rows))
    else:
        step = marking.rule_on_pair(review, a, b, same=same)
    return replace(step, label="Spot check", check=Check(sample, a, b, same))


def estimates(review: Review) -> list[Estimate]:
    answers = {(check.a, check.b): check for check in review.checks}.values()
    found = []
    for sample, population in _populations(review).items():
        wrong = [check.same == (sample is Population.NEAR_MISSES) for check in answers if check.sample is sample]
        found.append(estimate(sample, len(population), len(wrong), sum(wrong)))
    return found


def _populations(review: Review) -> dict[Population, Cases]:
    marks = review.result.marks
    drops = np.flatnonzero(marks.status == Status.DROP)
    misses = near_misses(review, marks.group)
    misses = misses.take(np.maximum(marks.status[misses.a], marks.status[misses.b]) <= Status.DROP)
    return {
        Population.DROPS: Cases.of(Kind.DROP, drops, marks.cause[drops], marks.score[drops], Topic.SURE_GROUPS),
        Population.NEAR_MISSES: Cases.of(Kind.NEAR_MISS, misses.a, misses.b, misses.score, Topic.NEAR_MISSES),
    }
