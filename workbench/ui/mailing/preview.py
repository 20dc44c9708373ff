"""Works out what the preview shows. It has no widgets, and runs on a worker."""

from collections import Counter
from dataclasses import dataclass, replace

import numpy as np

from workbench.core.arrays import Ints
from workbench.core.progress import Progress
from workbench.core.wording import counted
from workbench.export.job import Columns
from workbench.export.mailing.counts import Counts, counts_of, notices_of
from workbench.export.mailing.mailshot import Mailshot, PrintFile
from workbench.export.mailing.records import Records
from workbench.export.mailing.tables import long_values, unmailable
from workbench.settings.output.mailing import Mailing

VIEWS = ("In Order", "Longest Lines", "Random Proof", "Overseas", "Unmailable")
MOST_ROWS, PROOFS = 1000, 50


@dataclass(frozen=True)
class View:
    """Some rows of one of the files, in the printer's layout."""

    file: PrintFile
    columns: Columns
    about: str


@dataclass(frozen=True)
class Preview:
    counts: Counts
    views: list[View]  # one for each of VIEWS
    line_limit: int
    warnings: list[str]


def preview_of(records: Records, settings: Mailing, progress: Progress) -> Preview:
    """Raises SettingError for a layout, selection or order that cannot be followed."""
    shot = Mailshot(records, settings)
    progress.check()
    mailing, counts = shot.mailing, counts_of(shot)
    reasons = ", ".join(f"{reason} {count:,}" for reason, count in counts.unmailable_reasons.items())
    set_aside = _start_of(shot.unmailable, f"Set aside, in a file of their own: {reasons}.", "No row is unmailable.")
    *layout, typed, reason = unmailable(shot)
    # Why comes first, where it is seen without scrolling.
    explained = [(heading, cells[:MOST_ROWS]) for heading, cells in (reason, typed, *layout)]
    unposted = f"Unmailable: {reasons}." if reasons else ""
    views = [
        _start_of(mailing, "The printer's file, in its order.", f"No one is left to mail. {unposted}".strip()),
        _view(mailing, mailing.longest(PROOFS), "The envelopes with the longest lines, the longest first."),
        _view(mailing, mailing.sample(PROOFS), "A random sample to read through, the same each time."),
        _start_of(shot.overseas, "Addresses abroad go in a file of their own.", "No address is abroad."),
        replace(set_aside, columns=explained),
    ]
    progress.check()
    return Preview(counts, views, shot.line_limit, [*_too_long(shot), *notices_of(shot)])


def _view(file: PrintFile, positions: Ints, about: str) -> View:
    taken = file.take(positions)
    return View(taken, taken.columns(), about)


def _start_of(file: PrintFile, about: str, if_empty: str) -> View:
    if len(file) > MOST_ROWS:
        about += f" These are the first {MOST_ROWS:,} rows."
    return _view(file, np.arange(min(len(file), MOST_ROWS)), about if len(file) else if_empty)


def _too_long(shot: Mailshot) -> list[str]:
    counts = Counter[tuple[str, int]]()
    for one in long_values(shot):
        counts[one.heading, one.limit] += int(np.count_nonzero(~one.fits_now))
    found = [f"{heading} has {counted(count, 'value')} over {limit}" for (heading, limit), count in (+counts).items()]
    outcome = (
        "Nothing is cut, so a fixed-width file needs wider columns." if shot.settings.fixed_width else "Nothing is cut."
    )
    return [f"{'; '.join(found)} characters. {outcome}"] if found else []
