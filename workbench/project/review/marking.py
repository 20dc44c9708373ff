"""The operator's actions. Each takes a review and some rows, changes nothing, and returns the step to take."""

from collections.abc import Callable, Mapping

import numpy as np
import pyarrow as pa

from workbench.core.arrays import Ints, Mask, first_of_each, lowest_in_group, number_rows
from workbench.core.columnar import end_to_end
from workbench.core.errors import InputError
from workbench.core.roles import STOP_ROLES, Role
from workbench.engine import BOTH_HALVES, NO_GROUP, NO_ROW, Status, in_one_group, with_state_cleared
from workbench.project.review.cells import PASSING_ROLES
from workbench.project.review.ledger import Arrival, Ledger, Rulings, Verdict
from workbench.project.review.requests import asks_to_stop
from workbench.project.review.state import Review, Step

Action = Callable[[Review, Ints], Step]

# An action on more groups than this is taken as made without looking at each.
_MOST_SEEN_GROUPS = 20
# When a group is broken up, each row is ruled different from this many neighbours, and from the first row.
_NEIGHBOURS = 8


class Refused(InputError):
    """An action that makes no sense for these rows."""


class LastKeptRow(Refused):
    """Dropping these rows would leave someone with no copy to mail."""

    def __init__(self, people: int) -> None:
        who = "this addressee" if people == 1 else f"{people:,} addressees"
        super().__init__(f"That would drop the last kept row for {who}, who would then get no mail at all.")


class _Draft:
    """The entries of some rows and the rest of their groups, to be changed and made into a step."""

    def __init__(self, review: Review, rows: Ints) -> None:
        rows = rows[review.ledger.status[rows] != Status.SUPPRESSOR]
        if not len(rows):
            raise Refused("Choose a row of a list to be mailed. Rows of a suppression list cannot be marked.")
        self.review = review
        self.rows = review.members(rows)
        self.before, self.entries = review.ledger.take(self.rows), review.ledger.take(self.rows)
        self.chosen: Mask = np.isin(self.rows, rows, kind="table")
        self.grouped: Mask = self.before.group != NO_GROUP
        self.team = _teams(self.before.group)
        self.in_bulk = bool(self.team.max() >= _MOST_SEEN_GROUPS)
        self.rulings = [Rulings.of()]

    def any_in_team(self, flags: Mask) -> Mask:
        held: Mask = (np.bincount(self.team, flags) > 0)[self.team]
        return held

    def new_groups(self, numbers: Ints) -> Ints:
        first = max(self.review.last_group, int(self.review.ledger.group.max())) + 1
        ids: Ints = first + np.unique(numbers, return_inverse=True)[1]
        return ids

    def rule(self, a: Ints, b: Ints, *, same: bool) -> None:
        self.rulings.append(Rulings.of(a, b, same, self.in_bulk))

    def lift_bars(self) -> None:
        """Let the chosen rows be mailed despite what suppresses or excludes them today."""
        lifted = self.chosen & self.entries.barred
        rows, cause, hits = self.rows[lifted], self.entries.cause[lifted], self.review.hits
        self.rule(rows, np.where(cause == NO_ROW, rows, cause), same=False)
        hit = hits.stops_row & np.isin(hits.row, rows)
        self.rule(hits.row[hit], hits.suppressor[hit], same=False)
        self.entries.status[lifted] = Status.UNIQUE

    def rule_parts_different(self) -> None:
        order = np.argsort(self.team, kind="stable")
        rows, team, part = self.rows[order], self.team[order], _teams(self.entries.group)[order]
        places, first = np.arange(len(rows)), first_of_each(team)[team]
        for gap in range(1, min(_NEIGHBOURS + 1, int((places - first).max())) + 1):
            a = places[places - first >= gap]
            b = a - gap if gap <= _NEIGHBOURS else first[a]
            parted = part[a] != part[b]
            self.rule(rows[a[parted]], rows[b[parted]], same=False)

    def _disputed(self) -> bool:
        rulings, found = end_to_end([self.review.rulings, *self.rulings]), self.review.ledger.found_group
        a, b = rulings.a[~rulings.same], rulings.b[~rulings.same]
        has_a, has_b = np.isin(a, self.rows), np.isin(b, self.rows)
        return bool(((has_a & has_b) | ((has_a | has_b) & in_one_group(found, a, b))).any())

    def step(self, label: str, seen: Ints | None = None) -> Step:
        """`seen` are the only rows that the operator was shown, if not the whole groups."""
        entries, team = self.entries, _teams(self.entries.group)
        judged = held = np.ones(len(team), bool) if seen is None else np.isin(self.rows, seen)
        entries.asked[judged], entries.in_bulk[judged] = NO_ROW, self.in_bulk
        if seen is not None:
            # The next run must form these same groups. Where it will meet a dispute, it must be told how.
            decided = (entries.decided_group != NO_GROUP) & np.isin(
                entries.decided_group, entries.decided_group[judged]
            )
            held = judged | decided | self._disputed()
            entries.in_bulk[held & ~judged & ~decided] = True
            judged = judged | (decided & entries.reviewed)
        entries.decided_group[held] = int(self.review.ledger.decided_group.max()) + 1 + team[held]
        entries.reviewed[:] = (np.bincount(team, ~judged) == 0)[team]
        entries.settle(self.rows)
        entries.left_off[entries.mailed] = False
        # Once a dropped group has a select again, its other rows are ordinary copies.
        revived = (entries.verdict == Verdict.DROP) & (entries.status == Status.DROP) & (entries.cause != NO_ROW)
        entries.verdict[revived] = Verdict.NONE
        entries.verdict[np.isin(self.rows, entries.cause[revived])] = Verdict.SELECT
        return Step(label, self.rows, entries, end_to_end(self.rulings))


def accept(review: Review, rows: Ints) -> Step:
    """Agree with these rows' groups, or their suppression, as they stand."""
    draft = _Draft(review, _in_question(review, rows))
    suppressed = (draft.before.status == Status.SUPPRESSED) & (draft.before.cause != NO_ROW)
    draft.rule(draft.rows[suppressed], draft.before.cause[suppressed], same=True)
    return draft.step("Accept")


def make_select(review: Review, rows: Ints) -> Step:
    """Of several chosen rows in one group, the best becomes the select."""
    draft = _Draft(review, rows)
    entries = draft.entries
    draft.chosen &= ~entries.barred
    if not draft.chosen.any():
        raise Refused("A suppressed or excluded row cannot be a select. Use Keep to mail it.")
    best = lowest_in_group(draft.team, (~draft.chosen).astype(np.int64) << 32 | entries.rank)
    entries.verdict[draft.any_in_team(draft.chosen) & (entries.verdict == Verdict.SELECT)] = Verdict.NONE
    entries.verdict[draft.chosen & (best == np.arange(len(best)))] = Verdict.SELECT
    return draft.step("Make select")


def keep(review: Review, rows: Ints) -> Step:
    """Mail these rows, as well as whatever is mailed already."""
    draft = _Draft(review, rows)
    draft.lift_bars()
    verdict, mailed = draft.entries.verdict, draft.before.mailed
    is_select = mailed & ~draft.before.seed & (verdict != Verdict.KEEP)
    verdict[draft.chosen & is_select] = Verdict.SELECT
    verdict[draft.chosen & ~mailed] = Verdict.KEEP
    return draft.step("Keep")


def drop(review: Review, rows: Ints, *, even_last: bool = False) -> Step:
    draft = _Draft(review, rows)
    entries, mailed = draft.entries, draft.before.mailed
    if entries.seed[draft.chosen].all():
        raise Refused("A seed is always mailed, so it cannot be dropped.")
    leaving = draft.chosen & mailed & ~entries.seed
    staying = mailed & ~leaving
    emptied = draft.any_in_team(leaving) & ~draft.any_in_team(staying)
    if emptied.any() and not even_last:
        raise LastKeptRow(len(np.unique(draft.team[emptied])))
    heir = lowest_in_group(draft.team, np.where(staying, entries.verdict, 9).astype(np.int64) << 32 | entries.rank)
    entries.verdict[leaving] = Verdict.NONE
    entries.verdict[heir[leaving]] = Verdict.SELECT
    entries.verdict[emptied] = Verdict.DROP
    if not review.groups_are_people:
        entries.left_off[draft.chosen & ~entries.seed & ~entries.barred] = True
    return draft.step("Drop")


def take_out(review: Review, rows: Ints, seen: Ints | None = None) -> Step:
    """Each of these rows stands alone."""
    draft = _Draft(review, rows)
    if not (leaving := draft.chosen & draft.grouped).any():
        raise Refused("Only a row in a group can be taken out.")
    draft.entries.group[leaving], draft.entries.verdict[leaving] = NO_GROUP, Verdict.NONE
    draft.rule_parts_different()
    return draft.step("Take out", seen)


def split(review: Review, rows: Ints) -> Step:
    """The chosen rows of each group become a group of their own."""
    draft = _Draft(review, rows)
    if not (leaving := draft.chosen & draft.any_in_team(~draft.chosen)).any():
        raise Refused("To split a group, choose the rows that should leave it together, but not all of them.")
    draft.entries.group[leaving] = draft.new_groups(draft.team[leaving])
    draft.rule_parts_different()
    return draft.step("Split")


def merge(review: Review, rows: Ints, seen: Ints | None = None) -> Step:
    """The groups of these rows become one, under the lowest of their ids."""
    draft = _Draft(review, rows)
    entries = draft.entries
    if entries.barred.any():
        raise Refused("A suppressed or excluded row cannot join a group. Use Keep on it first.")
    if draft.team.max() == 0:
        raise Refused("To merge, choose rows of two groups or more.")
    entries.group[:] = entries.group[draft.grouped].min() if draft.grouped.any() else draft.new_groups(draft.team[:1])
    # One chosen select may survive. A row that was kept beside its select was kept on purpose.
    selects = np.flatnonzero(entries.verdict == Verdict.SELECT)
    entries.verdict[selects[np.argsort(entries.rank[selects])[1:]]] = Verdict.NONE
    entries.verdict[~draft.grouped & (entries.verdict == Verdict.KEEP)] = Verdict.NONE
    return draft.step("Merge", seen)


def not_duplicates(review: Review, rows: Ints) -> Step:
    """Break up these rows' groups, and set aside what suppresses them."""
    draft = _Draft(review, _in_question(review, rows))
    draft.chosen &= draft.before.status == Status.SUPPRESSED
    if not draft.grouped.any() and not draft.chosen.any():
        raise Refused("Only a group or a suppression can be marked as not duplicates.")
    draft.lift_bars()
    # New copies that were stopped for someone who was dropped by hand are let go, and that person is not.
    dropped = draft.before.verdict == Verdict.DROP
    stopped = dropped & (draft.before.decided_group == NO_GROUP)
    draft.entries.group[:] = NO_GROUP
    draft.entries.verdict[draft.grouped & ~(dropped & ~stopped & draft.any_in_team(stopped))] = Verdict.NONE
    draft.rule_parts_different()
    return draft.step("Not duplicates")


def rule_on_pair(review: Review, a: int, b: int, *, same: bool) -> Step:
    """Say whether two rows are the same, and regroup them if need be. The rest of their groups stay unreviewed."""
    ledger, rows = review.ledger, np.array([a, b])
    together = ledger.group[a] == ledger.group[b] != NO_GROUP
    if together and not same:
        return take_out(review, rows[:1], seen=rows)
    if same and not together:
        return merge(review, rows, seen=rows)
    entries = ledger.take(rows)
    entries.asked[:] = NO_ROW
    return Step("Same" if same else "Not duplicates", rows, entries, Rulings.of(rows[:1], rows[1:], same))


def rule_on_hit(review: Review, row: int, suppressor: int, *, same: bool) -> Step:
    """Say whether a row is the person on a suppression list, or the one in an excluded row."""
    hits, pair = review.hits, (np.array([row]), np.array([suppressor]))
    mine = hits.row == row
    this = mine & (hits.suppressor == suppressor)
    draft = _Draft(review, pair[0])
    entries = draft.entries
    draft.rule(*pair, same=same)
    half = np.bitwise_or.reduce(hits.half[this])
    if same and (not half or half | review.halves_stopped(pair[0])[0] == BOTH_HALVES):
        copies = (review.halves_stopped(draft.rows) == 0) & review.groups_are_people
        barred = (draft.chosen | copies) & ~entries.seed & ~entries.barred
        entries.status[barred], entries.cause[barred] = review.bar_by(pair[1]), suppressor
    elif not same and review.ledger.status[row] > Status.DROP and review.ledger.cause[row] == suppressor:
        others = hits.suppressor[mine & ~this & hits.stops_row]
        if len(others):
            entries.status[draft.chosen], entries.cause[draft.chosen] = review.bar_by(others[:1]), others[0]
        else:
            entries.status[draft.chosen] = Status.UNIQUE
    return draft.step("Suppress" if same else "Do not suppress", seen=pair[0])


def edit(review: Review, row: int, cells: Mapping[str, str]) -> Step:
    if review.ledger.status[row] == Status.SUPPRESSOR:
        raise Refused("Rows of a suppression list cannot be edited.")
    rows = np.array([row])
    mailing = review.cells.locate(row)[0].mailing
    cells = with_state_cleared(mailing, review.cells.row(row), cells, review.result.settings)
    entries = review.ledger.take(rows)
    entries.edited_since_run[:] |= any(mailing.roles[name] not in (Role.IGNORE, *PASSING_ROLES) for name in cells)
    if said := {name: pa.array([text]) for name, text in cells.items() if mailing.roles[name] in STOP_ROLES}:
        entries.edited_since_run[:] |= asks_to_stop(review.cells, mailing, said, review.result.settings)
    return Step("Edit", rows, entries, edits=tuple((row, *cell) for cell in cells.items()))


def add_row(review: Review, owner: int, cells: Mapping[str, str]) -> Step:
    """A new row at the end of a list. It stands alone until the next run compares it."""
    role, row = review.cells.lists[owner].mailing.source.role, len(review.cells)
    if role == "suppress":
        raise Refused("Rows cannot be added to a suppression list.")
    if not any(text.strip() for text in cells.values()):
        raise Refused("A new row needs something in it.")
    rows = np.array([row])
    entries = Ledger.alone(rows, Status.UNIQUE, seed=role == "seed")
    entries.arrival[:] = Arrival.NEW
    return Step("Add row", rows, entries, edits=tuple((row, *cell) for cell in cells.items()), adds_to=owner)


VERDICTS_ON_GROUPS = (accept, not_duplicates)


def in_bulk(action: Action, review: Review, rows: Ints) -> Step:
    """The action, on rows that the operator has not looked at.

    Their groups are no more reviewed than they were, unless the action is itself a verdict on whole groups.
    """
    step = action(review, rows)
    before, entries = review.ledger.take(step.rows), step.entries
    entries.in_bulk[:] = before.in_bulk | ~before.reviewed
    step.rulings.in_bulk[:] = True
    if action not in VERDICTS_ON_GROUPS:
        team = _teams(entries.group)
        entries.reviewed[:] = (np.bincount(team, ~before.reviewed) == 0)[team]
        entries.asked[:] = np.where(entries.status == before.status, before.asked, NO_ROW)
        # Only a reviewed group keeps its select unbidden, and the next run must not choose a row just dropped.
        stands = (entries.status == Status.SELECT) & (entries.verdict == Verdict.NONE) & ~entries.seed
        entries.verdict[stands] = Verdict.SELECT
    return step


def spans_unseen_groups(review: Review, rows: Ints) -> bool:
    """Whether these rows are in more groups than anyone looks at before one key."""
    group = review.ledger.group[rows]
    return bool(np.count_nonzero(np.bincount(group)[1:]) + np.count_nonzero(group == NO_GROUP) > _MOST_SEEN_GROUPS)


def _in_question(review: Review, rows: Ints) -> Ints:
    """After Select All, the many rows that matched nothing need no decision recorded."""
    asked = rows[(review.ledger.status[rows] != int(Status.UNIQUE)) | (review.ledger.asked[rows] != NO_ROW)]
    return asked if len(rows) > _MOST_SEEN_GROUPS and len(asked) else rows


def _teams(group: Ints) -> Ints:
    """Number the groups from 0, with each row that has none as a group of its own."""
    return number_rows([group, np.where(group == NO_GROUP, np.arange(len(group)), 0)])
