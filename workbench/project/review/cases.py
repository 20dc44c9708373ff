"""The review queue: yes-or-no questions about groups, near misses and suppression hits, the most doubtful first."""

from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from workbench.core.arrays import Ints, Mask, lowest_in_group
from workbench.core.columnar import end_to_end, taken
from workbench.core.pairwise import pair_keys
from workbench.engine import NO_GROUP, NO_ROW, NO_SCORE, Pairs, Status, in_one_group
from workbench.project.review import marking
from workbench.project.review.ledger import Verdict
from workbench.project.review.state import Review, Step


class Kind(IntEnum):
    GROUP = 0  # `a` and `b` are its weakest pair
    NEAR_MISS = 1
    HIT = 2  # `b` is on a suppression list
    DROP = 3  # `b` is the select of `a`
    ROW = 4  # one row's own mark or edit


@dataclass(frozen=True)
class Cases:
    kind: Ints
    a: Ints
    b: Ints
    score: Ints
    again: Mask  # decided before, but something in it has changed

    @staticmethod
    def of(kind: Kind | Ints, a: Ints, b: Ints, score: Ints, again: bool = False) -> "Cases":
        return Cases(np.full(len(a), kind, np.int8), a, b, score.astype(np.int16), np.full(len(a), again))

    def __len__(self) -> int:
        return len(self.a)

    def take(self, chosen: Ints | Mask | slice) -> "Cases":
        return taken(self, chosen)


def review_queue(review: Review, *, every_group: bool = False) -> Cases:
    """What is still to be decided: anything asked again, then hits, then whatever lies nearest the minimum."""
    ledger, model, hits = review.ledger, review.plan.model, review.hits
    groups, misses = _groups(review), near_misses(review, ledger.group)
    if not every_group:
        groups = groups.take(groups.score < model.review_score)
    scored = end_to_end([groups, Cases.of(Kind.NEAR_MISS, misses.a, misses.b, misses.score)])
    scored = scored.take(np.argsort(np.abs(scored.score.astype(np.int32) - model.minimum_score), kind="stable"))
    # A doubtful hit that was applied may be stopping someone's mail, so it comes before one that was not.
    is_best = np.arange(len(hits.row)) < len(review.result.hits.row)
    doubtful = np.flatnonzero(hits.doubtful & (is_best | (ledger.cause[hits.row] == hits.suppressor)))
    doubtful = doubtful[np.lexsort((hits.score[doubtful], ~hits.applied[doubtful]))]
    fresh = end_to_end([Cases.of(Kind.HIT, hits.row, hits.suppressor, hits.score).take(doubtful), scored])
    again = _asked_again(review)
    repeated = np.isin(pair_keys(fresh.a, fresh.b), pair_keys(again.a, again.b))
    repeated |= (fresh.kind == Kind.GROUP) & np.isin(ledger.group[fresh.a], ledger.group[again.a])
    return end_to_end([again, fresh.take(~repeated & pending(fresh, review))])


def near_misses(review: Review, group: Ints) -> Pairs:
    """The best near miss between each two groups."""
    misses = review.result.levels[0].near_misses
    misses = misses.take(np.argsort(-misses.score.astype(np.int32), kind="stable"))
    a, b = (np.where(group[rows] == NO_GROUP, rows, group[rows] + len(group)) for rows in (misses.a, misses.b))
    return misses.take(np.sort(np.unique(pair_keys(a, b), return_index=True)[1]))


def pending(cases: Cases, review: Review) -> Mask:
    ledger, a, b = review.ledger, cases.a, cases.b
    ruled = np.logical_or(*review.rulings.on(a, b))
    group_a, group_b = ledger.group[a], ledger.group[b]
    apart = (group_a != group_b) | (group_a == NO_GROUP)
    # Two groups that the operator has just parted need no asking about.
    parted = ledger.reviewed[a] & ledger.reviewed[b] & (ledger.found_group[a] == ledger.found_group[b])
    parted &= ledger.found_group[a] != NO_GROUP
    open_miss = ~ruled & apart & ~parted & (np.maximum(ledger.status[a], ledger.status[b]) <= Status.DROP)
    still_open = np.where(cases.kind == Kind.NEAR_MISS, open_miss, ~ledger.reviewed[a])
    still_open = np.where(cases.kind == Kind.HIT, ~ruled & ~ledger.seed[a], still_open)
    return np.where(cases.again, ledger.asked[a] != NO_ROW, still_open)


def answer(review: Review, cases: Cases, index: int, rows: Ints, *, same: bool) -> Step:
    """`rows` are those shown for the case: for a group, its rows when the queue was drawn up."""
    kind, a, b = cases.kind[index], int(cases.a[index]), int(cases.b[index])
    if kind == Kind.HIT:
        return marking.rule_on_hit(review, a, b, same=same)
    if kind == Kind.ROW and not same and follows_a_drop(review, a):
        return marking.drop(review, rows, even_last=True)
    if kind == Kind.ROW:
        return (marking.accept if same else marking.keep)(review, rows)
    if kind != Kind.GROUP:
        return marking.rule_on_pair(review, a, b, same=same)
    if stands_as_same(review, cases, index, rows):
        return (marking.accept if same else marking.not_duplicates)(review, rows)
    return (marking.merge if same else marking.accept)(review, rows)


def follows_a_drop(review: Review, row: int) -> bool:
    """Whether the row is mailed in the place of one that the operator dropped."""
    earlier = review.ledger.in_place_of[row]
    return bool(
        earlier != NO_ROW
        and review.ledger.verdict[earlier] == Verdict.DROP
        and review.ledger.status[row] == Status.UNIQUE
    )


def stands_as_same(review: Review, cases: Cases, index: int, rows: Ints) -> bool:
    """The answer that would change nothing."""
    kind, a, b, group = cases.kind[index], cases.a[index], cases.b[index], review.ledger.group
    if kind == Kind.HIT:
        hits = review.hits
        return bool(review.ledger.cause[a] == b or hits.applied[(hits.row == a) & (hits.suppressor == b)].any())
    if kind == Kind.GROUP:
        return bool((group[rows] != NO_GROUP).any())
    return bool(kind == Kind.ROW or group[a] == group[b] != NO_GROUP)


def _groups(review: Review) -> Cases:
    matches, group = review.result.levels[0].matches, review.ledger.group
    inside = matches.take(in_one_group(group, matches.a, matches.b))
    places = np.arange(len(inside))
    weakest = inside.take(lowest_in_group(group[inside.a], (inside.score.astype(np.int64) << 32) + places) == places)
    return Cases.of(Kind.GROUP, weakest.a, weakest.b, weakest.score)


def _asked_again(review: Review) -> Cases:
    ledger = review.ledger
    a = np.flatnonzero(ledger.asked != NO_ROW)
    hit = (ledger.status[a] == Status.SUPPRESSED) & (ledger.cause[a] != NO_ROW)
    b = np.where(hit, ledger.cause[a], ledger.asked[a])
    grouped = ledger.group[a] != NO_GROUP
    no_pair = (a == b) | (ledger.status[a] == Status.EXCLUDED) | ledger.barred[b]
    kind = np.select(
        [
            ~no_pair & (ledger.status[b] == Status.SUPPRESSOR),
            grouped & (no_pair | (ledger.group[a] == ledger.group[b])),
            no_pair,
        ],
        [Kind.HIT, Kind.GROUP, Kind.ROW],
        Kind.NEAR_MISS,
    )
    b = np.where(no_pair, a, b)
    cases = Cases.of(kind, a, b, np.where(kind == Kind.GROUP, review.base_scores[a], NO_SCORE), again=True)
    subject = np.where(kind == Kind.GROUP, -ledger.group[a], pair_keys(a, b))
    return cases.take(np.sort(np.unique(subject, return_index=True)[1]))
