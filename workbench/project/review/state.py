"""A review at one moment. It never changes, so workers can read it while the operator carries on."""

from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from workbench.core.arrays import Ints, Mask, first_of_each, is_among
from workbench.core.columnar import end_to_end
from workbench.core.pairwise import pair_keys
from workbench.engine import (
    NO_GROUP,
    NO_ROW,
    NO_SCORE,
    Hits,
    LevelPlan,
    Marks,
    Result,
    Status,
    describe_level,
    in_one_group,
    with_their_groups,
)
from workbench.export.error_rates import Population
from workbench.project.review.cells import Cells, Edit
from workbench.project.review.ledger import Arrival, Change, Ledger, Rulings, Verdict


@dataclass(frozen=True)
class Check:
    """One answer in the spot check."""

    sample: Population
    a: int
    b: int
    same: bool


@dataclass(frozen=True)
class Pick:
    """A row's cell, chosen by hand as its group's value. A later pick of the same cell replaces an earlier."""

    row: int
    column: str  # as the row's own list names it
    picked_for: tuple[int, ...]  # the other rows of its record at the time, less any that have been forgotten
    withdrawn: bool = False


@dataclass(frozen=True)
class Step:
    """One action of the operator's: one undo step, and one record in the project file."""

    label: str
    rows: Ints
    entries: Ledger  # those rows' entries afterwards
    rulings: Rulings = field(default_factory=Rulings.of)
    edits: tuple[Edit, ...] = ()
    adds_to: int | None = None  # the list that gains `rows`
    check: Check | None = None
    picks: tuple[Pick, ...] = ()


@dataclass(frozen=True)
class Counts:
    rows: int
    unique: int
    select: int
    drop: int
    suppressed: int
    excluded: int
    cleaned: int
    groups: int
    reviewed: int  # groups


@dataclass(frozen=True)
class Turnover:
    """How the lists differ from the *baseline*: their previous edition or, until there is one, the run before."""

    editions: tuple[str, ...]  # the SHA-256 of each list in the baseline; none if that is only the run before
    groups_left: Ints  # for each row that has gone from a group, that group's id
    new_rows: int
    gone_rows: int
    changed_rows: int
    gone_groups: int


@dataclass(frozen=True)
class Review:
    result: Result
    cells: Cells
    ledger: Ledger
    rulings: Rulings
    last_group: int  # the highest id that any run has given, so that none is given twice
    turnover: Turnover | None = None  # None for a first run
    checks: tuple[Check, ...] = ()
    from_earlier_version: bool = False  # whether this version's roles and matching may give other results
    picks: tuple[Pick, ...] = ()  # in the order made

    @property
    def plan(self) -> LevelPlan:
        return self.result.levels[0].plan

    @property
    def groups_are_people(self) -> bool:
        return describe_level(self.plan.level).group_is_one_person

    @property
    def rows_run(self) -> int:
        """Rows from here on were not in the run."""
        return len(self.result.rank)

    @cached_property
    def decided(self) -> Mask:
        """The rows that any mark or answer is about."""
        decided: Mask = (self.ledger.decided_group != NO_GROUP) | (self.ledger.verdict != Verdict.NONE)
        decided[self.rulings.a] = decided[self.rulings.b] = True
        return decided

    @cached_property
    def standing_picks(self) -> tuple[Pick, ...]:
        """Those that have not been withdrawn or replaced, in the order made."""
        latest: dict[tuple[int, str], Pick] = {}
        for pick in reversed(self.picks):
            latest.setdefault((pick.row, pick.column), pick)
        return tuple(pick for pick in reversed(latest.values()) if not pick.withdrawn)

    @cached_property
    def worked_on(self) -> Mask:
        """The rows that are decided on, edited, added or picked from: all that a project must not lose."""
        worked_on = self.decided.copy()
        worked_on[[*self.cells.edits, *(pick.row for pick in self.standing_picks)]] = True
        return worked_on

    @property
    def unjudged(self) -> Mask:
        """The rows that the run did not see as they now are."""
        unjudged = self.ledger.edited_since_run.copy()
        unjudged[self.rows_run :] = True
        return unjudged

    @property
    def holds_work(self) -> bool:
        return bool(self.worked_on.any())

    @cached_property
    def counts(self) -> Counts:
        ledger = self.ledger
        unique, select, drop, suppressed, excluded = (
            int(np.count_nonzero(ledger.status == status)) for status in range(Status.SUPPRESSOR)
        )
        rows, cleaned = unique + select + drop + suppressed + excluded, unique + select
        groups, reviewed = int(np.count_nonzero(ledger.leads)), int(np.count_nonzero(ledger.leads & ledger.reviewed))
        return Counts(rows, unique, select, drop, suppressed, excluded, cleaned, groups, reviewed)

    @property
    def groups_by_change(self) -> dict[Change, int]:
        counts = np.bincount(self.ledger.change[np.flatnonzero(self.ledger.leads)], minlength=len(Change))
        return dict(zip(Change, counts.tolist(), strict=True))

    @property
    def new_addressees(self) -> Mask | None:
        """The rows of the groups, and the single rows, that the previous edition lacked; None if there was none."""
        if not self.turnover or not self.turnover.editions:
            return None
        ledger = self.ledger
        known = ledger.arrival != Arrival.NEW
        known[self.members(np.flatnonzero(known & (ledger.group != NO_GROUP)))] = True
        return np.asarray(~known)

    @cached_property
    def base_scores(self) -> Ints:
        """For each row, the lowest pair score inside its group."""
        matches, group = self.result.levels[0].matches, self.ledger.group
        inside = matches.take(in_one_group(group, matches.a, matches.b))
        highest = np.iinfo(np.int16).max
        lowest = np.full(int(group.max(initial=0)) + 1, highest, np.int16)
        np.minimum.at(lowest, group[inside.a], inside.score)
        lowest[lowest == highest] = NO_SCORE
        scores: Ints = lowest[group]
        return scores

    @property
    def marks(self) -> Marks:
        return self.ledger.marks

    @cached_property
    def hits(self) -> Hits:
        """All the run's hits, each row's best first, applied or not as the operator ruled."""
        hits = end_to_end([self.result.hits, self.result.further_hits])
        same, different = self.rulings.on(hits.row, hits.suppressor)
        # Where a row stops both itself and half of its name, a ruling is about the whole row alone.
        own = hits.row == hits.suppressor
        different &= ~(own & (hits.half != 0) & np.isin(hits.row, hits.row[own & (hits.half == 0)]))
        return replace(hits, applied=(hits.applied | same) & ~different)

    def are_hits(self, a: Ints, b: Ints) -> Mask:
        """Which of these pairs are a row and what stops it, or half of its name, or may do."""
        hits = end_to_end([self.result.hits, self.result.further_hits])
        return is_among(pair_keys(a, b), np.sort(pair_keys(hits.row, hits.suppressor)))

    def bar_by(self, causes: Ints) -> Ints:
        """The status that a hit by each of these rows gives: a suppression record suppresses, any other excludes."""
        return np.where(self.ledger.found_status[causes] == Status.SUPPRESSOR, Status.SUPPRESSED, Status.EXCLUDED)

    def halves_stopped(self, rows: Ints) -> Ints:
        return self.hits.halves_stopped(len(self.ledger))[rows]

    def members(self, rows: Ints) -> Ints:
        """These rows and the rest of their groups, in order."""
        return np.flatnonzero(with_their_groups(self.ledger.group, rows))

    def judged_pairs(self) -> tuple[Ints, Ints, Mask]:
        """Pairs of the run's rows that the operator looked at, and whether each is the same: no bulk marks."""
        ledger, rulings = self.ledger, self.rulings.latest()
        together = in_one_group(ledger.group, rulings.a, rulings.b)
        # Lifting an exclusion is about a phrase, not about who is who.
        about_phrase = (ledger.found_status[rulings.a] == Status.EXCLUDED) | (rulings.a == rulings.b)
        overruled = together & ~rulings.same
        rulings = rulings.take(~rulings.in_bulk & ~overruled & ~about_phrase & (ledger.asked[rulings.a] == NO_ROW))
        # A row that is kept beside its select may be kept because it is someone else.
        seen = np.flatnonzero((ledger.decided_group != NO_GROUP) & ~ledger.in_bulk & (ledger.verdict != Verdict.KEEP))
        first = seen[first_of_each(ledger.decided_group[seen])[ledger.decided_group[seen]]]
        copies = seen[seen != first]
        a, b = np.append(rulings.a, copies), np.append(rulings.b, first[seen != first])
        in_run = np.maximum(a, b) < self.rows_run
        return a[in_run], b[in_run], np.append(rulings.same, np.ones(len(copies), bool))[in_run]
