"""The mailing's counts, from rows to mail to pieces out, and what the operator should know of it."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from workbench.core.arrays import Mask
from workbench.core.wording import counted
from workbench.export.mailing.fitting import lines_in_layout
from workbench.export.mailing.mailshot import REASONS, Fate, Mailshot
from workbench.settings.output.mailing import field_named, sources_in


@dataclass(frozen=True)
class Counts:
    """cleaned = mailing + overseas + unmailable + unselected, and pieces = mailing + seed_copies."""

    cleaned: int
    mailing: int
    overseas: int
    unmailable: int
    unselected: int
    seeds: int  # among `mailing`, each once
    seed_copies: int  # for the cells after the first
    pieces: int  # the rows of the mailing file
    cells: dict[str, int]  # the pieces of each, seeds included
    unmailable_reasons: dict[str, int]


def counts_of(mailshot: Mailshot, list_index: int | None = None) -> Counts:
    """Of the whole job, or of one list."""
    records, file = mailshot.records, mailshot.mailing
    own: Mask = np.ones(len(records.rows), bool)
    if list_index is not None:
        own = records.job.batch.list_of.take(records.rows) == list_index
    mailing, overseas, unmailable, unselected = np.bincount(mailshot.fate[own], minlength=len(Fate)).tolist()
    cell = file.cell[own.take(file.held)]
    in_cells = np.bincount(cell[cell >= 0], minlength=len(mailshot.settings.cells)).tolist()
    reasons = np.bincount(mailshot.fault[own & (mailshot.fate == Fate.UNMAILABLE)], minlength=len(REASONS))
    return Counts(
        int(np.count_nonzero(own)),
        mailing,
        overseas,
        unmailable,
        unselected,
        seeds=int(np.count_nonzero(own & records.is_seed & (mailshot.fate == Fate.MAILING))),
        seed_copies=len(cell) - mailing,
        pieces=len(cell),
        cells={one.code: count for one, count in zip(mailshot.settings.cells, in_cells, strict=True)},
        unmailable_reasons={word: int(reasons[fault]) for fault, word in REASONS.items() if reasons[fault]},
    )


def notices_of(mailshot: Mailshot) -> Iterator[str]:
    """They hold no personal data."""
    settings, records, counts = mailshot.settings, mailshot.records, counts_of(mailshot)
    taken = counts.mailing - counts.seeds
    if settings.quantity is not None and taken < settings.quantity:
        yield f"The mailing is to have {counted(settings.quantity, 'row')}, but only {taken:,} can be taken."
    if empty := sum(count == counts.seeds for count in counts.cells.values()):
        yield f"Test cells with no one in them but seeds, because the mailing is too small for their shares: {empty:,}."
    if seeds := np.count_nonzero(records.is_seed & (mailshot.fate == Fate.UNMAILABLE)):
        yield f"Seeds that are unmailable: {seeds:,}."
    if records.job.new_rows is None and any(field_named(one, text) == "IsNew" for _, text, one in sources_in(settings)):
        yield "The lists have no previous edition, so IsNew is true for every row."
    room = lines_in_layout(settings)
    if room and (short := np.count_nonzero(mailshot.wording.lines.counts[mailshot.fate <= Fate.OVERSEAS] > room)):
        yield f"The layout has {counted(room, 'address line')}. Addresses that have more: {short:,}."
