"""Starts the review of a run, with the decisions of the review before it."""

from dataclasses import replace

import numpy as np

from workbench.core.arrays import Ints, Mask, first_of_each
from workbench.core.progress import Progress
from workbench.engine import NO_GROUP, NO_ROW, Result, Status
from workbench.project.review.cells import Cells
from workbench.project.review.group_ids import changes, stable_ids
from workbench.project.review.identity import Lineage
from workbench.project.review.ledger import NO_CIRCLE, Ledger, Rulings, Verdict, pair_keys
from workbench.project.review.regrouping import regroup
from workbench.project.review.state import Review, Turnover


def first_review(result: Result, cells: Cells) -> Review:
    count = len(result.rank)
    ledger = Ledger.undecided(result.marks, result.rank, cells.rows_of("seed")[:count])
    # Like the rows of a suppression list, absent rows are never counted or written.
    ledger = ledger.followed_by(Ledger.alone(np.arange(count, len(cells)), Status.SUPPRESSOR))
    return Review(result, cells, ledger, Rulings.of(), int(ledger.group.max(initial=0)))


def decided_rows(review: Review) -> Mask:
    decided: Mask = (review.ledger.circle != NO_CIRCLE) | (review.ledger.verdict != Verdict.NONE)
    decided[review.rulings.a] = decided[review.rulings.b] = True
    return decided


def next_review(old: Review, lineage: Lineage, result: Result, progress: Progress) -> Review:
    review = first_review(result, lineage.cells)
    ledger, was = review.ledger, old.ledger
    olds = np.flatnonzero(lineage.new_row != NO_ROW)
    news = lineage.new_row[olds]
    for name in "verdict", "circle", "reviewed", "in_bulk":
        getattr(ledger, name)[news] = getattr(was, name)[olds]
    changed = lineage.new_row[lineage.changed]
    # A changed row may now be someone else. Until it is asked again, only decisions that keep mail going hold.
    ledger.circle[changed], ledger.reviewed[changed] = NO_CIRCLE, False
    ledger.verdict[changed[ledger.verdict[changed] != Verdict.KEEP]] = Verdict.NONE
    review = replace(review, rulings=_carried_rulings(old, lineage, ledger))
    _apply_decisions(review)
    progress.check()

    present = olds[news < review.rows_run]
    is_new = np.ones(len(ledger), bool)
    is_new[lineage.new_row[present[old.cells.owners[present] >= 0]]] = False
    is_new[review.rows_run :] = False
    earlier = np.zeros(len(ledger), np.int32)
    earlier[lineage.new_row[present]] = was.group[present]
    last_group = max(old.last_group, int(was.group.max(initial=0)))
    ledger.group[:] = stable_ids(ledger.group, earlier, last_group)
    ledger.change[:] = changes(ledger.group, earlier, np.bincount(was.group, minlength=1), is_new)
    progress.check()
    _ask_again(review, old, lineage, is_new)

    counted = was.status != Status.SUPPRESSOR
    turnover = Turnover(
        new_rows=int(np.count_nonzero(is_new & (ledger.status != Status.SUPPRESSOR))),
        gone_rows=int(np.count_nonzero(counted)) - int(np.count_nonzero(counted[present])),
        changed_rows=int(np.count_nonzero(lineage.changed & counted)),
        gone_groups=old.counts.groups - np.count_nonzero(np.bincount(earlier[ledger.group != NO_GROUP])[1:]).item(),
    )
    return replace(review, last_group=max(last_group, int(ledger.group.max(initial=0))), turnover=turnover)


def _carried_rulings(old: Review, lineage: Lineage, ledger: Ledger) -> Rulings:
    rulings = old.rulings.latest()
    a, b = lineage.new_row[rulings.a], lineage.new_row[rulings.b]
    about_bar = old.cells.rows_of("suppress")[rulings.b] | (ledger.found_status[a] == Status.EXCLUDED)
    lapsed = (lineage.changed[rulings.a] | lineage.changed[rulings.b]) & (rulings.same | about_bar)
    return replace(rulings, a=a, b=b).take(~lapsed)


def _apply_decisions(review: Review) -> None:
    ledger, run = review.ledger, review.rows_run
    if not decided_rows(review).any():
        return
    _lift_overruled_bars(review)
    listed = ledger.status != Status.SUPPRESSOR
    circle = np.where(listed, ledger.circle, NO_CIRCLE)
    label = regroup(ledger.found_group, circle, review.rulings, review.result.levels[0].matches)
    _suppress_confirmed(review, label)
    rows = np.flatnonzero((ledger.found_group != NO_GROUP) | decided_rows(review))
    entries = ledger.take(rows)
    entries.group[:] = label[rows] + 1
    entries.settle(rows)
    ledger.with_entries(rows, entries, shared=None)
    # A group is still reviewed if all its rows were, together.
    team = np.where(ledger.group == NO_GROUP, len(ledger) + 1 + np.arange(len(ledger)), ledger.group)
    stray = ~ledger.reviewed | (circle != circle[first_of_each(team)[team]])
    ledger.reviewed[:run] = ~np.isin(team, team[stray], kind="table")[:run]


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
    halves = np.isin(pair_keys(rulings.a, rulings.b), pair_keys(hits.row, hits.suppressor)[hits.half != 0])
    confirmed = rulings.take(rulings.same & on_list & ~halves & free[rulings.a])
    _bar(review, confirmed.a, confirmed.b)
    if review.groups_are_people:
        cause, barred = np.full(len(ledger), NO_ROW), np.flatnonzero(ledger.barred)
        cause[label[barred]] = np.where(ledger.cause[barred] == NO_ROW, barred, ledger.cause[barred])
        copies = np.flatnonzero(free & ~ledger.barred & (cause[label] != NO_ROW))
        copies = copies[~rulings.on(copies, cause[label[copies]])[1]]
        _bar(review, copies, cause[label[copies]])


def _bar(review: Review, rows: Ints, causes: Ints) -> None:
    review.ledger.status[rows], review.ledger.cause[rows] = review.bar_by(causes), causes


def _ask_again(review: Review, old: Review, lineage: Lineage, is_new: Mask) -> None:
    ledger, was, new_row = review.ledger, old.ledger, lineage.new_row
    partner = np.where(was.cause == NO_ROW, np.arange(len(was)), was.cause)
    partner[old.rulings.b], partner[old.rulings.a] = old.rulings.a, old.rulings.b
    copies = np.flatnonzero((was.status == Status.DROP) & (was.cause != NO_ROW))
    partner[was.cause[copies]], partner[copies] = copies, was.cause[copies]
    partner = np.where(was.asked == NO_ROW, partner, was.asked)
    decided = decided_rows(old)
    newly_barred = decided & was.mailed & ledger.barred[new_row]
    olds = np.flatnonzero((decided & lineage.changed) | lineage.lapsed | newly_barred | (was.asked != NO_ROW))
    olds = olds[new_row[olds] != NO_ROW]
    rows, others = new_row[olds], new_row[partner[olds]]
    ledger.asked[rows] = np.where((others == NO_ROW) | (others >= review.rows_run), rows, others)
    # With no ref, a changed row looks like a new one: so a newcomer to decided rows is asked about too.
    decided_groups = np.setdiff1d(ledger.group[decided_rows(review) & ~is_new], [NO_GROUP])
    newcomers = np.flatnonzero(is_new & ~ledger.reviewed & np.isin(ledger.group, decided_groups))
    ledger.asked[newcomers] = newcomers
    ledger.asked[ledger.status == Status.SUPPRESSOR] = NO_ROW
    ledger.reviewed[review.members(np.flatnonzero(ledger.asked != NO_ROW))] = False
