"""Starts the review of a run, with the decisions of the review before it."""

from dataclasses import replace

import numpy as np

from workbench.core.arrays import Ints, Mask, connected_by, first_of_each, only_in_first
from workbench.core.columnar import end_to_end
from workbench.core.pairwise import pair_keys
from workbench.core.progress import Progress
from workbench.engine import BOTH_HALVES, NO_GROUP, NO_ROW, Detail, Result, Status
from workbench.project.review.cells import ABSENT, Cells
from workbench.project.review.editions.asking import ask_again
from workbench.project.review.editions.changes import with_changes
from workbench.project.review.editions.likeness import Likeness
from workbench.project.review.editions.lineage import Lineage
from workbench.project.review.editions.regrouping import NO_SIDE, regroup
from workbench.project.review.ledger import NO_ROWS, Ledger, Rulings, Verdict
from workbench.project.review.requests import newly_asking
from workbench.project.review.state import Review


def first_review(result: Result, cells: Cells) -> Review:
    count = len(result.rank)
    ledger = Ledger.undecided(result.marks, result.rank, cells.rows_of("seed")[:count], result.people)
    if len(cells) > count:
        # Like the rows of a suppression list, absent rows are never counted or written.
        ledger = ledger.followed_by(Ledger.alone(np.arange(count, len(cells)), Status.SUPPRESSOR))
    return Review(result, cells, ledger, Rulings.of(), int(ledger.group.max(initial=0)))


def next_review(old: Review, lineage: Lineage, result: Result, progress: Progress) -> Review:
    review = first_review(result, lineage.cells)
    _carry_marks(old, lineage, review.ledger)
    rulings, lapsed = _carried_rulings(old, lineage, review)
    review = replace(review, rulings=rulings, picks=lineage.picks)
    side = _sides(old, lineage, review.ledger)
    is_new = np.ones(len(review.ledger), bool)
    is_new[lineage.new_row[lineage.new_row != NO_ROW]] = False
    stopped = _apply_decisions(review, side, is_new) if review.decided.any() else NO_ROWS
    progress.check()
    review = with_changes(review, old, lineage)
    progress.check()
    ask_again(review, old, lineage, lapsed, side, stopped)
    return review


def _carry_marks(old: Review, lineage: Lineage, ledger: Ledger) -> None:
    was, likeness = old.ledger, lineage.likeness
    # A group that has been reviewed keeps its select, whatever rows join it. A stand-in gives way when that returns.
    stands = was.reviewed & (was.status == Status.SELECT) & (was.verdict == Verdict.NONE) & ~was.seed
    away = (old.cells.owners == ABSENT) & (was.verdict == Verdict.SELECT)
    verdict = np.where(stands & ~np.isin(was.decided_group, was.decided_group[away]), Verdict.SELECT, was.verdict)
    olds = np.flatnonzero(lineage.new_row != NO_ROW)
    news = lineage.new_row[olds]
    ledger.verdict[news], ledger.decided_group[news] = verdict[olds], was.decided_group[olds]
    ledger.reviewed[news], ledger.in_bulk[news] = was.reviewed[olds], was.in_bulk[olds]
    ledger.left_off[news] = was.left_off[olds]
    # A row that may be a relative takes over only what keeps mail going.
    ledger.verdict[lineage.successor[(likeness == Likeness.SIMILAR) & (verdict == Verdict.KEEP)]] = Verdict.KEEP
    # Neither it nor a row that has moved is bound to the old group. Each still keeps away from what was parted from it.
    loosed = np.isin(likeness, (Likeness.MOVED, Likeness.SIMILAR)) & (was.decided_group != NO_GROUP)
    rows = lineage.successor[loosed]
    ledger.decided_group[rows] = int(was.decided_group.max(initial=0)) + 1 + np.arange(len(rows))
    ledger.reviewed[rows] = False


def _carried_rulings(old: Review, lineage: Lineage, review: Review) -> tuple[Rulings, Rulings]:
    """The rulings that hold, by new row, and those that have lapsed, by old row."""
    rulings, likeness, ledger = old.rulings.latest(), lineage.likeness, review.ledger
    a, b = lineage.new_row[rulings.a], lineage.new_row[rulings.b]
    about_bar = old.cells.rows_of("suppress")[rulings.b] | (ledger.found_status[a] == Status.EXCLUDED)
    about_bar |= (old.ledger.found_status[rulings.a] == Status.EXCLUDED) | old.are_hits(rulings.a, rulings.b)
    about_bar |= (a == b) | review.are_hits(a, b)
    # A bar that was overruled comes back at the least change, since it may now be another request to stop.
    stands_up_to = np.where(about_bar & ~rulings.same, Likeness.TWIN, Likeness.UPDATED)
    parting = ~rulings.same & ~about_bar
    ends = likeness[rulings.a], likeness[rulings.b]
    lapsed = ~parting & np.any([(end > stands_up_to) & (end <= Likeness.MOVED) for end in ends], axis=0)
    edited = old.ledger.edited_since_run[rulings.a] | old.ledger.edited_since_run[rulings.b]
    by_note = (ledger.found_status[a] == Status.EXCLUDED) | (
        review.are_hits(a, b) & ~review.cells.rows_of("suppress")[b]
    )
    lapsed |= edited & ~rulings.same & by_note
    overruled = np.flatnonzero(about_bar & ~rulings.same)
    lapsed[overruled] |= newly_asking(
        old.cells, rulings.b[overruled], review.cells, b[overruled], review.result.settings
    )
    heir = np.where(likeness == Likeness.SIMILAR, lineage.successor, lineage.new_row)
    passed_on = parting & np.any([end == Likeness.SIMILAR for end in ends], axis=0)
    inherited = replace(rulings, a=heir[rulings.a], b=heir[rulings.b]).take(passed_on)
    left_behind = ~parting & np.isin(ends[1], (Likeness.SIMILAR, Likeness.IN_ITS_PLACE))
    return end_to_end([replace(rulings, a=a, b=b).take(~lapsed), inherited]), rulings.take(lapsed | left_behind)


def _sides(old: Review, lineage: Lineage, ledger: Ledger) -> Ints:
    """For each new row that was decided on, a number that it shares with just those it stood with."""
    was = old.ledger
    rows = np.flatnonzero((was.decided_group != NO_GROUP) & ~was.barred)
    together = connected_by(was.decided_group[rows], was.group[rows]) + 1
    side, similar = np.full(len(ledger), NO_SIDE, np.int32), lineage.likeness[rows] == Likeness.SIMILAR
    side[lineage.new_row[rows]] = together
    side[lineage.successor[rows[similar]]] = together[similar]
    return side


def _apply_decisions(review: Review, side: Ints, is_new: Mask) -> Ints:
    """Returns the new rows that are stopped as copies of people who were dropped by hand."""
    ledger, run = review.ledger, review.rows_run
    _lift_overruled_bars(review)
    bound = np.where(ledger.status != Status.SUPPRESSOR, ledger.decided_group, NO_GROUP)
    label = regroup(ledger.found_group, bound, side, review.rulings, review.result.levels[0].matches)
    _suppress_confirmed(review, label)
    stopped = _copies_of_dropped(ledger, label, is_new)
    ledger.verdict[stopped], ledger.decided_group[stopped] = Verdict.DROP, NO_GROUP
    rows = np.flatnonzero((ledger.found_group != NO_GROUP) | review.decided)
    entries = ledger.take(rows)
    entries.group[:] = label[rows] + 1
    entries.settle(rows)
    ledger.with_entries(rows, entries, shared=None)
    # A group is still reviewed if all its rows were, together.
    team = np.where(ledger.group == NO_GROUP, len(ledger) + 1 + np.arange(len(ledger)), ledger.group)
    stray: Mask = ~ledger.reviewed | (bound != bound[first_of_each(team)[team]])
    ledger.reviewed[:run] = ~np.isin(team, team[stray], kind="table")[:run]
    return stopped


def _copies_of_dropped(ledger: Ledger, label: Ints, is_new: Mask) -> Ints:
    """The new rows of the groups in which every other row was dropped by hand."""
    free, dropped = ledger.status <= Status.DROP, ledger.verdict == Verdict.DROP
    newcomer = free & is_new & (ledger.verdict == Verdict.NONE) & ~ledger.seed
    wholly_dropped = only_in_first(label[free & dropped], label[free & ~dropped & ~newcomer])
    return np.flatnonzero(newcomer & np.isin(label, wholly_dropped, kind="table"))


def _lift_overruled_bars(review: Review) -> None:
    """A bar is lifted only if the operator overruled every cause of it, so a new suppression always holds."""
    ledger, hits = review.ledger, review.hits
    rows = np.flatnonzero(ledger.barred)
    cause = np.where(ledger.cause[rows] == NO_ROW, rows, ledger.cause[rows])
    overruled = np.zeros(len(ledger), bool)
    overruled[rows] = review.rulings.on(rows, cause)[1]
    ledger.status[overruled] = Status.UNIQUE
    standing = hits.stops_row & overruled[hits.row]
    _bar(review, hits.row[standing], hits.suppressor[standing])


def _suppress_confirmed(review: Review, label: Ints) -> None:
    """Suppress the near misses that the operator confirmed, and every copy of a suppressed person."""
    ledger, hits, rulings = review.ledger, review.hits, review.rulings
    free = (ledger.status <= Status.DROP) & ~ledger.seed
    on_list = (ledger.found_status[rulings.b] >= Status.EXCLUDED) & (rulings.b < review.rows_run)
    on_list |= review.are_hits(rulings.a, rulings.b)
    halves = np.isin(pair_keys(rulings.a, rulings.b), pair_keys(hits.row, hits.suppressor)[hits.half != 0])
    halves &= review.halves_stopped(rulings.a) != BOTH_HALVES
    confirmed = rulings.take(rulings.same & on_list & ~halves & free[rulings.a])
    _bar(review, confirmed.a, confirmed.b)
    if review.groups_are_people:
        cause, barred = np.full(len(ledger), NO_ROW), np.flatnonzero(ledger.barred)
        causes = np.where(ledger.cause[barred] == NO_ROW, barred, ledger.cause[barred])
        follows = review.result.stops.detail[causes] != Detail.GONE_AWAY  # which holds at one address only
        cause[label[barred[follows]]] = causes[follows]
        copies = np.flatnonzero(free & ~ledger.barred & (cause[label] != NO_ROW))
        # A joint name that has lost its half is still mailed to the other.
        copies = copies[~rulings.on(copies, cause[label[copies]])[1] & (review.halves_stopped(copies) == 0)]
        _bar(review, copies, cause[label[copies]])


def _bar(review: Review, rows: Ints, causes: Ints) -> None:
    review.ledger.status[rows], review.ledger.cause[rows] = review.bar_by(causes), causes
