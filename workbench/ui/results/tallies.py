"""The live counts, and what has changed since the baseline, in words."""

import numpy as np

from workbench.core.wording import counted
from workbench.export.job import dropped_by_hand
from workbench.project.review.display.row_changes import stopped_and_released
from workbench.project.review.ledger import Change
from workbench.project.review.state import Review


def counts_text(review: Review) -> tuple[str, str]:
    """A line that always adds up, and a fuller account for its tooltip."""
    counts = review.counts
    by_hand = int(np.count_nonzero(dropped_by_hand(review.ledger.status, review.ledger.cause)))
    drops = [counted(counts.drop - by_hand, "duplicate"), f"{by_hand:,} dropped by hand"]
    parts = [f"{counts.cleaned:,} to mail", *(drops if by_hand else [f"{counts.drop:,} dropped"])]
    parts += [
        f"{count:,} {word}"
        for count, word in ((counts.suppressed, "suppressed"), (counts.excluded, "excluded"))
        if count
    ]
    line = f"{counted(counts.rows, 'row')} = {' + '.join(parts)}"
    reviewed = f"{counts.reviewed:,} of {counted(counts.groups, 'group')} reviewed"
    return (
        f"{line}   ·   {reviewed}",
        f"{line}\nTo mail: {counts.unique:,} unique and {counts.select:,} selects\n{reviewed}",
    )


def turnover_text(review: Review) -> str:
    if not (turnover := review.turnover):
        return ""
    kinds, (stopped, released) = review.groups_by_change, stopped_and_released(review)
    facts = [
        (turnover.new_rows, "row", "new"),
        (turnover.changed_rows, "row", "changed"),
        (turnover.gone_rows, "row", "gone"),
        (stopped, "row", "now stopped"),
        (released, "row", "no longer stopped"),
        (kinds[Change.NEW], "group", "new"),
        (turnover.gone_groups, "group", "gone"),
        (kinds[Change.MERGED], "group", "merged"),
        (kinds[Change.SPLIT], "group", "split"),
        (kinds[Change.ALTERED], "group", "larger or smaller"),
    ]
    said = [f"{counted(int(count), noun)} {word}" for count, noun, word in facts if count]
    since = "the previous edition" if turnover.editions else "the run before"
    return f"Since {since}: {', '.join(said)}." if said else ""
