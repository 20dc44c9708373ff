"""What the operator's decisions teach about the scoring, and what a run with that would change."""

from dataclasses import dataclass

import numpy as np
from msgspec import structs

from workbench.core.arrays import Mask
from workbench.core.errors import InputError
from workbench.core.pairwise import pair_keys
from workbench.core.progress import Progress
from workbench.engine import WRONG_DROP, Batch, Judged, Model, Result, automatic_rules, refined_rules, run
from workbench.project.review.editions.carrying import next_review
from workbench.project.review.editions.lineage import trace
from workbench.project.review.ledger import Ledger
from workbench.project.review.state import Review
from workbench.settings.rules import LevelRules, Rules

FEWEST_DECISIONS = 10
_DEVIATIONS = 2


@dataclass(frozen=True)
class Standing:
    """A model, and how a run with it fares against the decisions."""

    model: Model
    wrongly_joined: int
    missed: int

    @property
    def wrong(self) -> int:
        return self.wrongly_joined + self.missed

    @property
    def cost(self) -> int:
        return WRONG_DROP * self.wrongly_joined + self.missed


@dataclass(frozen=True)
class Proposal:
    rules: Rules
    standing: Standing
    # Against the marks as they stand, with the decisions applied to both.
    newly_dropped: int
    newly_kept: int
    newly_suppressed: int
    no_longer_suppressed: int


@dataclass(frozen=True)
class Lesson:
    judged: Judged
    now: Standing
    proposal: Proposal | None  # None if nothing else was found that does as well


def learn(review: Review, batch: Batch, progress: Progress) -> Lesson:
    """`batch` is that of the review's run, and no cell has been edited since."""
    judged, settings = _judged(review), review.result.settings
    if len(judged) < FEWEST_DECISIONS:
        raise InputError(
            f"There are too few decisions to learn from: it takes {FEWEST_DECISIONS} judged pairs, and you have "
            f"{len(judged)}. "
            "Answer more of the review queue or the spot check. Marks made in bulk do not count."
        )

    def tried(own: LevelRules, part: Progress) -> tuple[Result, Standing]:
        rules = structs.replace(settings.rules, **{review.plan.level.value: own})
        trial = run(batch, structs.replace(settings, rules=rules), part)
        return trial, _standing(trial, judged)

    progress.report("Fitting the weights", 0)
    now = best = _standing(review.result, judged)
    chosen, own = None, settings.rules.of(review.plan.level)
    refined = refined_rules(batch, review.result, judged, progress.part(0, 0.1)) if now.wrong else []
    for index, rules in enumerate(refined):
        if best.wrong:
            trial, standing = tried(rules, progress.part(0.1 + 0.3 * index, 0.4 + 0.3 * index))
            agreed = judged.agreed_by(trial), judged.agreed_by(chosen or review.result)
            if standing.cost < best.cost and _beyond_chance(*agreed):
                chosen, best = trial, standing
    # Bad values can push duplicates under the floor, where no one is asked about them and no decision can tell.
    if not chosen and automatic_rules(own) != own:
        trial, standing = tried(automatic_rules(own), progress.part(0.7, 0.9))
        differs = not np.array_equal(trial.marks.status, review.result.marks.status)
        if differs and standing.wrong <= now.wrong and standing.cost <= now.cost:
            chosen, best = trial, standing
    return Lesson(judged, now, _proposal(review, chosen, best, progress.part(0.9, 1)) if chosen else None)


def _beyond_chance(agreed: Mask, agreed_before: Mask) -> bool:
    """A sign test. With so many values to move, a fit can always explain away a few slips of the finger."""
    won, lost = int(np.sum(agreed & ~agreed_before)), int(np.sum(~agreed & agreed_before))
    return won > lost and (won - lost) ** 2 >= _DEVIATIONS**2 * (won + lost)


def _standing(result: Result, judged: Judged) -> Standing:
    wrong = ~judged.agreed_by(result)
    return Standing(result.levels[0].plan.model, int(np.sum(wrong & ~judged.same)), int(np.sum(wrong & judged.same)))


def ledger_after(review: Review, trial: Result, progress: Progress) -> Ledger:
    """The entries that the review's rows would have after a trial run of the same lists, with the decisions applied."""
    progress.report("Applying your decisions", 0)
    lineage = trace(review, review.cells.lists, progress)
    return next_review(review, lineage, trial, progress).ledger.take(lineage.new_row)


def _proposal(review: Review, trial: Result, standing: Standing, progress: Progress) -> Proposal:
    was, will = review.ledger, ledger_after(review, trial, progress)
    return Proposal(
        trial.settings.rules,
        standing,
        newly_dropped=int(np.sum(was.mailed & ~will.mailed & ~will.barred)),
        newly_kept=int(np.sum(will.mailed & ~was.mailed & ~was.barred)),
        newly_suppressed=int(np.sum(will.barred & ~was.barred)),
        no_longer_suppressed=int(np.sum(was.barred & ~will.barred)),
    )


def _judged(review: Review) -> Judged:
    """Each pair once."""
    a, b, same = review.judged_pairs()
    once = np.unique(pair_keys(a, b), return_index=True)[1]
    return Judged(a[once], b[once], same[once])
