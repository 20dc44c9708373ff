"""What settling a kind of doubt for the whole list would change, found by trial runs."""

from dataclasses import dataclass

import numpy as np

from workbench.core.matching import Doubt
from workbench.core.progress import Progress
from workbench.engine import Batch, run
from workbench.export.doubts import doubt_setting
from workbench.project.review.lessons import ledger_after
from workbench.project.review.state import Review
from workbench.settings.doubts import Answer
from workbench.settings.editing import with_value


@dataclass(frozen=True)
class Forecast:
    """Against the marks as they stand, with the operator's decisions applied to both."""

    to_mail: int
    newly_mailed: int
    no_longer_mailed: int


def forecast(review: Review, batch: Batch, kind: Doubt, answer: Answer | None, progress: Progress) -> Forecast:
    """`batch` is that of the review's run, and no cell has been edited since."""
    settings = with_value(review.result.settings, doubt_setting(kind).name, answer)
    after = ledger_after(review, run(batch, settings, progress.part(0, 0.9)), progress.part(0.9, 1))
    was, will = review.ledger.mailed, after.mailed
    return Forecast(*(int(np.count_nonzero(rows)) for rows in (will, will & ~was, was & ~will)))
