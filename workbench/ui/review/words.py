"""How a row's marks read on screen."""

from dataclasses import dataclass

import numpy as np

from workbench.engine import NO_ROW, NO_SCORE, Reason, Status
from workbench.export.row_files import REASONS
from workbench.project.review.ledger import Change, Verdict
from workbench.project.review.state import Review
from workbench.ui.form.captions import sentence
from workbench.ui.widgets.theme import Tone

CHANGES = {
    Change.NONE: "",
    Change.NEW: "New",
    Change.GONE: "Group gone",
    Change.MERGED: "Merged",
    Change.SPLIT: "Split",
    Change.ALTERED: "Rows came or went",
}


@dataclass(frozen=True)
class Badge:
    word: str
    icon: str
    tone: Tone


_BADGES = {
    Status.UNIQUE: Badge("Unique", "mail", Tone.MUTED),
    Status.SELECT: Badge("Select", "circle-check", Tone.GOOD),
    Status.DROP: Badge("Drop", "circle-x", Tone.DANGER),
    Status.SUPPRESSED: Badge("Suppressed", "ban", Tone.WARNING),
    Status.EXCLUDED: Badge("Excluded", "mail-x", Tone.WARNING),
    Status.SUPPRESSOR: Badge("Do not mail", "corner-down-right", Tone.MUTED),
}


def badge(review: Review, row: int) -> Badge:
    ledger = review.ledger
    status = Status(ledger.status[row])
    if ledger.seed[row]:
        return Badge("Seed", "sprout", Tone.GOOD)
    if status is Status.SELECT and ledger.verdict[row] == Verdict.KEEP:
        return Badge("Kept", "circle-plus", Tone.GOOD)
    if status <= Status.SELECT and _is_halved(review, row):
        return Badge("Half mailed", "user-minus", Tone.WARNING)
    return _BADGES[status]


def _is_halved(review: Review, row: int) -> bool:
    hits = review.hits
    own = np.flatnonzero(hits.row == row)
    return bool(hits.half[own[hits.applied[own]]].any())


def list_name(review: Review, row: int) -> str:
    return review.cells.locate(row)[0].mailing.name


def row_name(review: Review, row: int) -> str:
    ref = review.cells.ref(row) or "with no ref"
    return f"{list_name(review, row)} {ref}" if len(review.cells.lists) > 1 else f"Row {ref}"


def score_text(review: Review, score: int) -> str:
    return "" if score == NO_SCORE else "Exact" if score == review.plan.model.exact_score else str(score)


def reason_text(review: Review, row: int) -> str:
    ledger = review.ledger
    cause, reason = int(ledger.cause[row]), Reason(ledger.reason[row])
    if ledger.status[row] == Status.SUPPRESSOR:
        return f"Record on {list_name(review, row)}"
    if ledger.status[row] == Status.SUPPRESSED and cause != NO_ROW and ledger.status[cause] == Status.SUPPRESSOR:
        return f"On suppression list {list_name(review, cause)}"
    if row >= review.rows_run:
        return "Added; not yet compared"
    if ledger.status[row] <= Status.DROP and _is_halved(review, row):
        return "Half of the joint name is suppressed"
    return sentence(REASONS[reason])
