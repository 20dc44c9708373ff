"""The two rounds of yes-or-no questions: the review queue and the spot check."""

from dataclasses import dataclass
from typing import Protocol

import numpy as np

from workbench.core.arrays import Ints, Mask
from workbench.core.matching import Level
from workbench.engine import NO_GROUP, NO_SCORE, Status
from workbench.export.error_rates import Estimate, Population
from workbench.project.review import spot_check
from workbench.project.review.cases import Cases, Kind, answer, pending, review_queue
from workbench.project.review.state import Review, Step
from workbench.ui.review.words import badge, list_name
from workbench.ui.widgets.plain_text import counted

_SAMPLE_STEP = 50
_SUBJECTS = {
    Level.INDIVIDUAL: "person",
    Level.NAME_ONLY: "name",
    Level.FAMILY: "family",
    Level.ADDRESS: "address",
    Level.BUSINESS: "business",
    Level.COMPANY_ONLY: "company",
}


class Round(Protocol):
    @property
    def when_empty(self) -> str: ...

    def draw(self, review: Review) -> Cases: ...

    def pending(self, cases: Cases, review: Review) -> Mask: ...

    def answer(self, review: Review, cases: Cases, index: int, rows: Ints, *, same: bool) -> Step: ...

    def detail(self, review: Review, cases: Cases, index: int | None) -> str: ...


@dataclass(frozen=True)
class Queue:
    every_group: bool = False
    scores: tuple[int, int] | None = None
    when_empty: str = "Nothing doubtful is left to review.\nTo go through the rest too, tick Every group."

    def draw(self, review: Review) -> Cases:
        cases = review_queue(review, every_group=self.every_group or self.scores is not None)
        return cases.take((cases.score >= self.scores[0]) & (cases.score <= self.scores[1])) if self.scores else cases

    def pending(self, cases: Cases, review: Review) -> Mask:
        return pending(cases, review)

    def answer(self, review: Review, cases: Cases, index: int, rows: Ints, *, same: bool) -> Step:
        return answer(review, cases, index, rows, same=same)

    def detail(self, review: Review, cases: Cases, index: int | None) -> str:
        if index is None:
            return ""
        kind, score, minimum = cases.kind[index], int(cases.score[index]), review.plan.model.minimum_score
        if cases.again[index]:
            return "Asked again: a row has changed, joined or been suppressed since you decided."
        if kind == Kind.HIT:
            hits = review.hits
            hit = np.flatnonzero((hits.row == cases.a[index]) & (hits.suppressor == cases.b[index]))[0]
            if hits.half[hit]:
                return "It fits one half of a joint name. Yes mails only the other half; No mails both."
            return f"{'A doubtful hit' if hits.applied[hit] else 'A near miss'}. Yes stops its mail; No mails it."
        if kind == Kind.GROUP:
            exact = score in (review.plan.model.exact_score, NO_SCORE)
            return (
                "An exact match." if exact else f"Grouped: the weakest pair scores {score}; the minimum is {minimum}."
            )
        rows = np.array([cases.a[index], cases.b[index]])
        joined = len(review.members(rows)) if (review.ledger.group[rows] != NO_GROUP).any() else 2
        why = f"under the minimum of {minimum}" if score < minimum else "but a rule keeps them apart"
        return f"Not grouped: they score {score}, {why}." + (f" Yes makes one group of {joined} rows." * (joined > 2))


@dataclass(frozen=True)
class SpotCheck:
    when_empty: str = "This run has no drops or near misses to check."

    def draw(self, review: Review) -> Cases:
        return spot_check.draw(review).take(slice((len(review.checks) // _SAMPLE_STEP + 1) * _SAMPLE_STEP))

    def pending(self, cases: Cases, review: Review) -> Mask:
        return spot_check.unchecked(cases, review)

    def answer(self, review: Review, cases: Cases, index: int, rows: Ints, *, same: bool) -> Step:
        return spot_check.judge(review, cases, index, same=same)

    def detail(self, review: Review, cases: Cases, index: int | None) -> str:
        if not review.checks:
            return "Judge a random sample of drops and near misses, to learn this file's error rates."
        return "\n".join(map(_estimate_text, spot_check.estimates(review)))


def question(review: Review, cases: Cases, index: int) -> str:
    kind = cases.kind[index]
    if kind == Kind.HIT and review.ledger.status[cases.b[index]] != Status.SUPPRESSOR:
        return "Is the first row the person whom the second marks as not to be mailed?"
    if kind == Kind.HIT:
        return f"Is this row the one on {list_name(review, int(cases.b[index]))}?"
    if kind == Kind.ROW:
        return f"Is this row still right, as {badge(review, int(cases.a[index])).word.lower()}?"
    return f"Are these the same {_SUBJECTS[review.plan.level]}?"


def _estimate_text(estimate: Estimate) -> str:
    drops = estimate.kind is Population.DROPS
    title = "Wrongly dropped" if drops else "Duplicates among near misses"
    if not estimate.judged:
        return f"{title}: {'none judged yet' if estimate.population else 'there are none to judge'}."
    everyone = counted(estimate.population, "drop" if drops else "near miss", "drops" if drops else "near misses")
    return (
        f"{title}: {estimate.wrong} of {estimate.judged}, so {estimate.rate:.1%} of {everyone} "
        f"(95% interval {estimate.low:.1%} to {estimate.high:.1%})."
    )
