"""What the Why pane says of two rows."""

from collections.abc import Callable

import numpy as np

from workbench.core.progress import Progress
from workbench.core.roles import STOP_ROLES
from workbench.engine import NO_GROUP, NO_ROW, Batch, Explanation, Status, explain, why_preferred
from workbench.project.review.display.rows import reason_text, row_name
from workbench.project.review.state import Review


def explain_pair(review: Review, batch: Batch, level_index: int, a: int, b: int, progress: Progress) -> Explanation:
    """How the run judged two of its rows at one of its levels. `batch` is the run's."""
    return explain(batch, review.result, review.result.levels[level_index].plan.level, a, b, progress)


def why_select(review: Review, batch: Batch, a: int, b: int, in_words: Callable[[str], str], progress: Progress) -> str:
    """Why the run preferred a select to the first of these that is its drop; blank unless both are of its record.

    `in_words` words a condition.
    """
    ledger = review.ledger
    for drop, other in (a, b), (b, a):
        select = int(ledger.cause[drop])
        is_its_drop = ledger.status[drop] == Status.DROP and select != NO_ROW and select in (other, ledger.cause[other])
        if is_its_drop and (found := why_preferred(batch, review.result, select, drop, progress)):
            instead = f", not {row_name(review, drop)}," * (select != other)
            points = ", ".join(
                f"{one.score:+} for {'it' if one.score > 0 else 'the other'} ({in_words(one.when)})"
                for one in found.priorities
            )
            return f"{row_name(review, select)} is mailed{instead} because {found.reason}{points and ': '}{points}."
    return ""


def partner_of(review: Review, row: int, level_index: int) -> int | None:
    """The row that best explains this one's status: what stopped it, its strongest link or its nearest miss."""
    ledger, hits, level = review.ledger, review.result.hits, review.result.levels[level_index]
    cause = int(ledger.cause[row])
    if ledger.status[row] == Status.SUPPRESSOR:
        return next(iter(np.flatnonzero(ledger.cause == row).tolist()), None)
    if ledger.status[row] > Status.DROP:
        return None if cause in (NO_ROW, row) else cause
    if len(hit := hits.suppressor[(hits.row == row) & (hits.applied | (ledger.group[row] == NO_GROUP))]):
        return int(hit[0])
    for pairs in level.matches, level.near_misses:
        if len(own := pairs.take(np.flatnonzero((pairs.a == row) | (pairs.b == row)))):
            others = own.a + own.b - row
            return cause if cause in others else int(others[own.score.argmax()])
        if not level_index and ledger.group[row] != NO_GROUP:
            return cause if cause != NO_ROW else next(o for o in review.members(np.array([row])).tolist() if o != row)
    return None


def exclusion_text(review: Review, row: int) -> str:
    """Why a row is excluded, with its own flags and notes, which the grid has far to the right. Blank for any other."""
    if review.ledger.status[row] != Status.EXCLUDED:
        return ""
    roles = review.cells.locate(row)[0].mailing.roles
    cells = [(name, text.strip()) for name, text in review.cells.row(row).items() if roles[name] in STOP_ROLES]
    said = "".join(f" {name}: “{text}”." for name, text in cells if text)
    return f"{row_name(review, row)}: {reason_text(review, row)}.{said}"


def pair_notes(review: Review, a: int, b: int) -> list[str]:
    """Sentences on what the run's explanation leaves out: what stops a row, and the operator's decisions and edits."""
    ledger, notes = review.ledger, list(filter(None, (exclusion_text(review, row) for row in (a, b))))
    same, different = (bool(ruled[0]) for ruled in review.rulings.on(np.array([a]), np.array([b])))
    together = ledger.group[a] == ledger.group[b] != NO_GROUP
    for row, other in (a, b), (b, a):
        if ledger.status[other] == Status.SUPPRESSOR and ledger.status[row] != Status.SUPPRESSOR:
            stopped = ledger.status[row] == Status.SUPPRESSED or review.hits.applied[review.hits.row == row].any()
            notes.append(f"{row_name(review, row)}: {reason_text(review, row) if stopped else 'Not suppressed'}.")
    if (together and ledger.decided_group[a] == ledger.decided_group[b] != 0) or (same and not different):
        notes.append("You decided that they are the same.")
    elif different and not together:
        notes.append("You decided that they are different.")
    if a in review.cells.edits or b in review.cells.edits:
        notes.append("This explains the rows as the last run saw them; an edit counts from the next run.")
    return notes
