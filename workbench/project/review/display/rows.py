"""What the window says of one row, and of the lists that rows belong to."""

from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from workbench.core.roles import STOP_ROLES, Role
from workbench.engine import NO_ROW, NO_SCORE, Detail, Reason, Status
from workbench.export.job import dropped_by_hand, stop_details
from workbench.export.row_files import BY_HAND, DETAILS, REASONS
from workbench.project.review.ledger import Verdict
from workbench.project.review.state import Review

_LONGEST_IN_A_SUMMARY = 100  # characters of one cell
UNCOMPARED_ROLES = frozenset({Role.IGNORE, Role.UPDATED, *STOP_ROLES})


class Badge(StrEnum):
    """The word for a row's status. The last three refine the status of a row that is mailed."""

    UNIQUE = "Unique"
    SELECT = "Select"
    DROP = "Drop"
    SUPPRESSED = "Suppressed"
    EXCLUDED = "Excluded"
    SUPPRESSOR = "Do not mail"
    SEED = "Seed"
    KEPT = "Kept"
    HALF_MAILED = "Half mailed"


@dataclass(frozen=True)
class RowSummary:
    text: str  # its compared cells, on one line
    list_name: str
    ref: str
    badge: Badge


@dataclass(frozen=True)
class MailedList:
    index: int  # among all the lists
    name: str
    columns: tuple[str, ...]


def row_count(review: Review) -> int:
    """Every row number is below this. It changes as rows are added, and as that is undone."""
    return len(review.ledger)


def badge(review: Review, row: int) -> Badge:
    ledger = review.ledger
    status = Status(ledger.status[row])
    if ledger.seed[row]:
        return Badge.SEED
    if status is Status.SELECT and ledger.verdict[row] == Verdict.KEEP:
        return Badge.KEPT
    if status <= Status.SELECT and _is_half_suppressed(review, row):
        return Badge.HALF_MAILED
    return Badge[status.name]


def reason_text(review: Review, row: int) -> str:
    """Why the row has its status; empty for a row that simply matched nothing."""
    ledger = review.ledger
    cause, detail = int(ledger.cause[row]), detail_text(review, row)
    bracketed = f" ({detail})" if detail else ""
    if ledger.status[row] == Status.SUPPRESSOR:
        return f"Record on {list_name(review, row)}"
    if ledger.status[row] == Status.SUPPRESSED and cause != NO_ROW and ledger.status[cause] == Status.SUPPRESSOR:
        return f"On suppression list {list_name(review, cause)}{bracketed}"
    if dropped_by_hand(ledger.status[row], ledger.cause[row]):
        return BY_HAND.capitalize()
    if row >= review.rows_run:
        return "Added; not yet compared"
    if ledger.status[row] <= Status.DROP and _is_half_suppressed(review, row):
        return "Half of the joint name is suppressed"
    return REASONS[Reason(ledger.reason[row])].capitalize() + bracketed


def detail_text(review: Review, row: int) -> str:
    """Why a suppressed or excluded row must not be mailed, where the lists say: `deceased`, `gone away`."""
    if row >= review.rows_run:
        return ""
    ledger = review.ledger
    return DETAILS[Detail(stop_details(ledger.status, ledger.cause, review.result.stops.detail, np.array([row]))[0])]


def score_text(review: Review, score: int) -> str:
    return "" if score == NO_SCORE else "Exact" if score == review.plan.model.exact_score else str(score)


def row_name(review: Review, row: int) -> str:
    """`Record 17` or, where there are several lists, `donors #17`. A list's name may end in a number."""
    ref, several = review.cells.ref(row), len(review.cells.lists) > 1
    kind = list_name(review, row) if several else "Record"
    return f"{kind} {'#' * several}{ref}" if ref else f"{kind} with no ref"


def row_summary(review: Review, row: int) -> RowSummary:
    roles = review.cells.locate(row)[0].mailing.roles
    cells = [text for name, text in review.cells.row(row).items() if roles[name] not in {Role.REF, *UNCOMPARED_ROLES}]
    text = "  ·  ".join(" ".join(cell[:_LONGEST_IN_A_SUMMARY].split()) for cell in cells if cell.strip())
    return RowSummary(text, list_name(review, row), review.cells.ref(row), badge(review, row))


def is_in_grid(review: Review, row: int) -> bool:
    """Whether some view shows the row: all do but the suppression records that stop no row."""
    return bool(review.ledger.status[row] != Status.SUPPRESSOR or (review.ledger.cause == row).any())


def list_index(review: Review, row: int) -> int:
    return review.cells.locate(row)[0].owner


def list_name(review: Review, row: int) -> str:
    return review.cells.locate(row)[0].mailing.name


def mailed_lists(review: Review) -> list[MailedList]:
    """The mail and seed lists, in order."""
    lists = enumerate(one.mailing for one in review.cells.lists)
    return [MailedList(index, one.name, tuple(one.roles)) for index, one in lists if one.source.role != "suppress"]


def _is_half_suppressed(review: Review, row: int) -> bool:
    hits = review.hits
    own = np.flatnonzero(hits.row == row)
    return bool(hits.half[own[hits.applied[own]]].any())
