"""The decisions that are not simply applied: those to be made again, and those whose rows are not in the lists."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any

import numpy as np

from workbench.core.arrays import Ints, only_in_first
from workbench.core.wording import counted
from workbench.engine import NO_ROW, Notice, Status
from workbench.project.review.cells import ABSENT
from workbench.project.review.ledger import NO_ROWS, Query
from workbench.project.review.picks import picks_in_force
from workbench.project.review.state import Review

# Each reason's word in the summary, and what is said of its rows.
QUERIES = {
    Query.LAPSED: ("lapsed", "A decision or edit has lapsed, because of a change in the lists"),
    Query.NOW_BARRED: ("now stopped", "Mailed by your decision, but now suppressed or excluded"),
    Query.TWIN: ("twin", "Cannot be told from another row for certain; the decision holds meanwhile"),
    Query.CHANGED: ("changed", "Changed since you decided; the decision holds meanwhile"),
    Query.NOW_MATCHES: ("now matches", "Now matches rows that you decided on separately; kept apart meanwhile"),
    Query.NEW_COPY: ("new copy", "New, and has joined rows that you decided on"),
    Query.UNRECORDED: ("not recorded", "A row has changed, joined or been suppressed since you decided"),
}
_ROWS_NAMED, _ROWS_LISTED = 5, 1000


@dataclass(frozen=True)
class AskedRows:
    query: Query
    rows: Ints
    first: list[tuple[str, int | None]]  # each one's list, and its row in the file; None for an added row

    @property
    def count(self) -> int:
        return len(self.rows)


@dataclass(frozen=True)
class Outstanding:
    """It names rows by number alone, so that it can go in the summary and the report."""

    asked: list[AskedRows]
    waiting_in: dict[str, int]  # for each list, how many rows with decisions or edits it no longer holds
    picked: int  # values picked by hand that are applied
    unused_picks: AskedRows  # the row of each that is not, unless that row is absent

    @property
    def waiting(self) -> int:
        return sum(self.waiting_in.values())

    def notices(self) -> list[str]:
        """One for each entry of `asked`, then any about picks, and then those about absent rows."""
        notices = [
            f"To review again, {counted(one.count, 'row')}. {QUERIES[one.query][1]}: {_named(one)}."
            for one in self.asked
        ]
        if count := self.unused_picks.count:
            notices.append(
                f"Not applied: {counted(count, 'value')} that you picked. The row has since left its group, is not to "
                f"be mailed, or may no longer give that value: {_named(self.unused_picks)}."
            )
        notices += [
            f"Decisions or edits for {counted(count, 'row')} were not applied, because {name} no longer has "
            f"{'that row as it was' if count == 1 else 'those rows as they were'}. They are kept in case of a return."
            for name, count in self.waiting_in.items()
        ]
        return notices

    def summary(self) -> dict[str, Any] | None:
        if not (self.asked or self.waiting or self.picked or self.unused_picks.count):
            return None
        rows = [
            {"list": name, "row": row, "why": QUERIES[one.query][0]} for one in self.asked for name, row in one.first
        ]
        unused = self.unused_picks.count
        return {
            "asked_again": sum(one.count for one in self.asked),
            "lapsed": sum(one.count for one in self.asked if one.query is Query.LAPSED),
            "waiting": self.waiting,
            "first_asked_again": rows[:_ROWS_LISTED],
        } | ({"picked": self.picked, "picks_not_applied": unused} if self.picked or unused else {})


def notices_of(review: Review, decisions: Outstanding | None = None) -> tuple[Notice, ...]:
    """All that the operator should know: about the run, and then about their decisions."""
    decisions = decisions or outstanding(review)
    unused = [decisions.unused_picks] if decisions.unused_picks.count else []
    about = zip_longest(decisions.notices(), [*decisions.asked, *unused])
    of_decisions = (Notice(text, asked.rows if asked else NO_ROWS) for text, asked in about)
    return (*review.result.notices, *of_decisions, *overruled_stops(review))


def overruled_stops(review: Review) -> list[Notice]:
    """Such a decision holds from month to month, so it is told each time."""
    ledger = review.ledger
    stopped = (ledger.found_status == int(Status.SUPPRESSED)) | (ledger.found_status == int(Status.EXCLUDED))
    rows = np.flatnonzero(stopped & ledger.mailed)
    text = f"Mailed by your decision, though the run suppressed or excluded them: {counted(len(rows), 'row')}."
    return [Notice(text, rows)] if len(rows) else []


def outstanding(review: Review, barred_picks: Sequence[int] = ()) -> Outstanding:
    """`barred_picks` has the row of each pick that the export found it may not apply."""
    cells, rows = review.cells, np.flatnonzero(review.ledger.asked != NO_ROW)

    file_rows = [one.row_numbers for one in cells.lists]

    def places(rows: Ints) -> list[tuple[str, int | None]]:
        indexes = cells.starts.searchsorted(rows, side="right") - 1
        located = zip(map(cells.segments.__getitem__, indexes), rows - cells.starts[indexes], strict=True)
        return [(one.mailing.name, None if one.added else int(file_rows[one.owner][line])) for one, line in located]

    by_query = {query: rows[review.ledger.query[rows] == query] for query in QUERIES}
    asked = [AskedRows(query, held, places(held[:_ROWS_LISTED])) for query, held in by_query.items() if len(held)]
    waiting = Counter[str]()
    for index, segment in enumerate(cells.segments):
        if segment.owner == ABSENT:
            # A row whose successor is being asked about has been told of already.
            untold = only_in_first(cells.rows_in(index), review.ledger.in_place_of[rows])
            waiting[segment.mailing.name] += int(np.count_nonzero(review.worked_on[untold]))
    present = [pick for pick in review.standing_picks if cells.owners[pick.row] != ABSENT]
    in_force = set(picks_in_force(review, present))
    unused = np.array(sorted([*barred_picks, *(pick.row for pick in present if pick not in in_force)]), np.int64)
    unused_picks = AskedRows(Query.NONE, unused, places(unused[:_ROWS_NAMED]))
    return Outstanding(asked, dict(+waiting), len(present) - len(unused), unused_picks)


def _named(asked: AskedRows) -> str:
    places = [f"{name} row {row}" if row else f"a row added to {name}" for name, row in asked.first[:_ROWS_NAMED]]
    return ", ".join(places) + (f" and {asked.count - len(places):,} more" if asked.count > len(places) else "")
