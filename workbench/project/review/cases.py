"""The review queue: yes-or-no questions about doubts, groups, near misses and suppression hits, riskiest first."""

from dataclasses import dataclass
from enum import Enum, IntEnum, auto

import numpy as np

from workbench.core.arrays import Ints, Mask, connected, is_among, lowest_in_group, order_by
from workbench.core.columnar import end_to_end, taken
from workbench.core.matching import DROPPED_BY_DEFAULT, Doubt
from workbench.core.pairwise import pair_keys
from workbench.engine import NO_GROUP, NO_ROW, NO_SCORE, Pairs, Status, in_one_group
from workbench.project.review import marking
from workbench.project.review.doubts import group_pair_keys, open_doubts, unanswered
from workbench.project.review.ledger import Verdict
from workbench.project.review.state import Review, Step


class Kind(IntEnum):
    GROUP = 0  # `a` and `b` are its doubtful pair, or else its weakest
    NEAR_MISS = 1
    HIT = 2  # `b` is on a suppression list
    DROP = 3  # `b` is the select of `a`
    ROW = 4  # one row's own mark or edit


class Topic(Enum):
    """Why a case is in the queue, unless that is a kind of `Doubt`."""

    ASKED_AGAIN = auto()
    HITS = auto()
    WEAK_GROUPS = auto()
    NEAR_MISSES = auto()
    SURE_GROUPS = auto()


# What may be losing someone their mail comes before what may be wasting a stamp.
TOPICS: tuple[Topic | Doubt, ...] = (
    Topic.ASKED_AGAIN,
    Topic.HITS,
    *DROPPED_BY_DEFAULT,
    Topic.WEAK_GROUPS,
    *~DROPPED_BY_DEFAULT,
    Topic.NEAR_MISSES,
    Topic.SURE_GROUPS,
)
_IS_DOUBT = np.array([isinstance(topic, Doubt) for topic in TOPICS])


@dataclass(frozen=True)
class Cases:
    kind: Ints
    a: Ints
    b: Ints
    score: Ints
    topic: Ints  # an index in `TOPICS`

    @staticmethod
    def of(kind: Kind | Ints, a: Ints, b: Ints, score: Ints, topic: Topic | Doubt) -> "Cases":
        kinds, topics = (np.full(len(a), value, np.int8) for value in (kind, TOPICS.index(topic)))
        return Cases(kinds, a, b, score.astype(np.int16), topics)

    @property
    def again(self) -> Mask:
        """Decided before, but something in it has changed."""
        again: Mask = self.topic == TOPICS.index(Topic.ASKED_AGAIN)
        return again

    def doubt(self, index: int) -> Doubt | None:
        topic = TOPICS[self.topic[index]]
        return topic if isinstance(topic, Doubt) else None

    def __len__(self) -> int:
        return len(self.a)

    def take(self, chosen: Ints | Mask | slice) -> "Cases":
        return taken(self, chosen)


def review_queue(review: Review, *, every_group: bool = False) -> Cases:
    """What is still to be decided, in the order of `TOPICS`. Within a topic, the least certain come first."""
    ledger = review.ledger
    fresh = end_to_end([_hits(review), _pairs_and_groups(review, every_group)])
    again = _asked_again(review)
    repeated = np.isin(pair_keys(fresh.a, fresh.b), pair_keys(again.a, again.b))
    repeated |= (fresh.kind == Kind.GROUP) & np.isin(ledger.group[fresh.a], ledger.group[again.a])
    return end_to_end([again, fresh.take(~repeated & pending(fresh, review))])


def near_misses(review: Review, group: Ints) -> Pairs:
    """The best near miss between each two groups."""
    misses = review.result.levels[0].near_misses.best_first()
    return misses.take(_firsts(group_pair_keys(group, misses.a, misses.b)))


def pending(cases: Cases, review: Review) -> Mask:
    """Which of the cases are still to be answered."""
    doubts, still_open = _IS_DOUBT.take(cases.topic), np.empty(len(cases), bool)
    still_open[doubts] = unanswered(review, cases.a[doubts], cases.b[doubts])
    still_open[~doubts] = _pending_but_for_doubts(cases.take(~doubts), review)
    return still_open


def _pending_but_for_doubts(cases: Cases, review: Review) -> Mask:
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
    if stands_as_same(review, cases, index, rows) == same:
        return marking.accept(review, rows)
    if same:
        return marking.merge(review, rows)
    return _part_doubtful(review, a, b) if cases.doubt(index) else marking.not_duplicates(review, rows)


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
    if kind == Kind.GROUP and not cases.doubt(index):
        return bool((group[rows] != NO_GROUP).any())
    return bool(kind == Kind.ROW or group[a] == group[b] != NO_GROUP)


def _hits(review: Review) -> Cases:
    hits = review.hits
    is_best = np.arange(len(hits.row)) < len(review.result.hits.row)
    doubtful = np.flatnonzero(hits.doubtful & (is_best | (review.ledger.cause[hits.row] == hits.suppressor)))
    # A doubtful hit that was applied may be stopping someone's mail, so it comes before one that was not.
    doubtful = doubtful[np.lexsort((hits.score[doubtful], ~hits.applied[doubtful]))]
    return Cases.of(Kind.HIT, hits.row, hits.suppressor, hits.score, Topic.HITS).take(doubtful)


def _pairs_and_groups(review: Review, every_group: bool) -> Cases:
    """One case for each group, and for each two groups, under the first topic that it fits."""
    level, group, model = review.result.levels[0], review.ledger.group, review.plan.model
    doubtful = np.sort(pair_keys(level.doubts.a, level.doubts.b))

    def without_doubts(pairs: Pairs) -> Pairs:
        """A doubtful pair is asked about as that or, once its kind is settled, not at all."""
        return pairs.take(~is_among(pair_keys(pairs.a, pairs.b), doubtful))

    misses = without_doubts(near_misses(review, group))
    weak = without_doubts(level.matches.take(level.matches.score < model.review_score))
    parts = [
        _doubts(review),
        _groups(weak, group, Topic.WEAK_GROUPS),
        Cases.of(Kind.NEAR_MISS, misses.a, misses.b, misses.score, Topic.NEAR_MISSES),
    ]
    cases = end_to_end([*parts, _groups(level.matches, group, Topic.SURE_GROUPS)] if every_group else parts)
    cases = cases.take(order_by([cases.topic, np.abs(cases.score.astype(np.int32) - model.minimum_score)]))
    return cases.take(_firsts(group_pair_keys(group, cases.a, cases.b)))


def _doubts(review: Review) -> Cases:
    pairs = open_doubts(review)
    kind = np.where(in_one_group(review.ledger.group, pairs.a, pairs.b), Kind.GROUP, Kind.NEAR_MISS)
    return end_to_end(
        [Cases.of(kind, pairs.a, pairs.b, pairs.score, doubt).take(pairs.kinds == int(doubt)) for doubt in Doubt]
    )


def _groups(matches: Pairs, group: Ints, topic: Topic) -> Cases:
    """The weakest of these matches in each group."""
    inside = matches.take(in_one_group(group, matches.a, matches.b))
    places = np.arange(len(inside))
    weakest = inside.take(lowest_in_group(group[inside.a], (inside.score.astype(np.int64) << 32) + places) == places)
    return Cases.of(Kind.GROUP, weakest.a, weakest.b, weakest.score, topic)


def _firsts(subjects: Ints) -> Ints:
    """The first place of each value, in order."""
    return np.sort(np.unique(subjects, return_index=True)[1])


def _part_doubtful(review: Review, a: int, b: int) -> Step:
    """Take the lower-ranking row of a doubtful pair out of its group, with the rows that are sure copies of it."""
    level, pair = review.result.levels[0], np.array([a, b])
    rows = review.members(pair)
    links, doubts = (one.take(np.isin(one.a, rows) & np.isin(one.b, rows)) for one in (level.matches, level.doubts))
    sure = links.take(~np.isin(pair_keys(links.a, links.b), pair_keys(doubts.a, doubts.b)))
    side = connected(len(rows), rows.searchsorted(sure.a), rows.searchsorted(sure.b))
    staying, leaving = rows.searchsorted(pair[np.argsort(review.ledger.rank[pair])])
    if side[staying] == side[leaving] or np.count_nonzero(side == side[leaving]) == 1:
        return marking.take_out(review, rows[[leaving]], seen=pair)
    return marking.split(review, rows[side == side[leaving]])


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
    cases = Cases.of(kind, a, b, np.where(kind == Kind.GROUP, review.base_scores[a], NO_SCORE), Topic.ASKED_AGAIN)
    subject = np.where(kind == Kind.GROUP, -ledger.group[a], pair_keys(a, b))
    return cases.take(_firsts(subject))
