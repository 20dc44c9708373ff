"""The report that goes to a client. It holds counts and row numbers, and never a cell of any list."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any

import jinja2
import numpy as np

from workbench.core.arrays import Ints
from workbench.core.matching import DROPPED_BY_DEFAULT, Doubt
from workbench.core.roles import Role
from workbench.engine import NO_GROUP, Status
from workbench.export.doubts import doubt_setting
from workbench.export.error_rates import Estimate
from workbench.export.job import FinishedJob
from workbench.export.summary import Summary
from workbench.settings.editing import to_plain

MOST_LISTED = 12


@dataclass(frozen=True)
class ListDetails:
    name: str
    file: str
    sha256: str
    roles: list[str]
    bad_rows: list[int]
    skipped_rows: list[int]


@dataclass(frozen=True)
class ScoreChart:
    """The figures behind the histogram of pair scores."""

    low: int
    high: int
    step: int  # the width of a bar
    minimum: int
    bars: list[tuple[int, int, int]]  # its lowest score, its matches and its near misses
    score_ticks: range
    count_ticks: range


@cache
def _template() -> jinja2.Template:
    pages = jinja2.Environment(autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    pages.filters["count"] = "{:,}".format
    pages.filters["percent"] = "{:.1%}".format
    return pages.from_string((files("workbench.resources") / "report" / "report.html").read_text("utf-8"))


def report(job: FinishedJob, summary: Summary, spot_check: Sequence[Estimate] | None) -> str:
    first = job.result.levels[0]
    matches, near = job.matches(first), first.near_misses
    near = near.take(job.written[near.a] & job.written[near.b] & ~near.exact)
    return _template().render(
        today=date.today(),
        summary=summary,
        notices=[_without_lists_words(job, text) for text in summary["notices"]],
        channel=job.result.stops.channel,
        overlap=_overlap(job),
        causes=list(_causes(summary)),
        doubts=list(_doubts(job, summary)),
        chart=score_chart(matches.score[~matches.exact], near.score, first.plan.model.minimum_score),
        exact_pairs=int(matches.exact.sum()),
        large_groups=sorted(job.large_groups, key=lambda found: -len(found[1].rows)),
        spot_check=[estimate for estimate in spot_check or () if estimate.judged],
        changed_settings=list(_changed_settings(to_plain(job.settings))),
        details=list(_details(job)),
        most=MOST_LISTED,
    )


def _without_lists_words(job: FinishedJob, notice: str) -> str:
    """A heading may be the first record's name, in a file that has no header, and so may a phrase in a word list."""
    headings = sorted({name for one in job.batch.lists for name in one.roles}, key=len, reverse=True)
    heading = f'"?(?:{"|".join(map(re.escape, headings))})"?(?= |:)'
    notice = re.sub(
        f"the (ignored )?column {heading}", lambda found: "an ignored column" if found[1] else "a column", notice
    )
    return re.sub(r' \(".*"\)', "", notice)


def _causes(summary: Summary) -> Iterator[tuple[str, int, int]]:
    """Each cause, with how many rows it excluded and suppressed."""
    excluded, suppressed = summary["causes"]["excluded"], summary["causes"]["suppressed"]
    yield from ((cause, excluded[cause], suppressed[cause]) for cause in excluded)
    yield "none given", summary["excluded"] - sum(excluded.values()), summary["suppressed"] - sum(suppressed.values())


def _doubts(job: FinishedJob, summary: Summary) -> Iterator[tuple[str, str, int]]:
    """Each kind that is settled or has rows in doubt: its name, what was done with its pairs, and those rows."""
    for kind in Doubt:
        answer, rows = job.settings.doubts.answer_to(kind), summary["doubts"][kind.word]
        drops = answer == "drop" if answer else kind in DROPPED_BY_DEFAULT
        if answer or rows:
            done = "one row mailed" if drops else "both rows mailed"
            yield doubt_setting(kind).label, f"{'Settled' if answer else 'By default'}: {done}", rows


def _overlap(job: FinishedJob) -> list[list[int]]:
    """How many rows of one list match another row in, or are suppressed by, each list."""
    marks, list_of, lists = job.marks, job.batch.list_of, len(job.lists)
    counts = np.zeros((lists, lists), np.int64)
    grouped = np.flatnonzero(job.written & (marks.group != NO_GROUP))
    group, own = marks.group[grouped], list_of[grouped]
    for other in range(lists):
        held = np.bincount(group[own == other], minlength=int(group.max(initial=0)) + 1)
        counts[:, other] = np.bincount(own[held[group] > (own == other)], minlength=lists)
    hit = np.flatnonzero((marks.status == Status.SUPPRESSED) & (marks.cause >= 0) & ~job.written[marks.cause])
    np.add.at(counts, (list_of[hit], list_of[marks.cause[hit]]), 1)
    table: list[list[int]] = counts.tolist()
    return table


def _changed_settings(table: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    """Word lists and the quoted text in rules may hold names, so they are only mentioned."""
    for key, value in table.items():
        name = prefix + key
        if name == "sources":
            continue
        if isinstance(value, dict):
            yield from _changed_settings(value, f"{name}.")
        elif name.startswith("words.") or name == "mailing.columns":
            yield name, f"{len(value)} in all"
        else:
            yield name, _shown(value)


def _shown(value: object) -> str:
    if isinstance(value, list):
        return "; ".join(map(_shown, value)) or "none"
    if isinstance(value, dict):
        return ", ".join(f"{key} {_shown(item)}" for key, item in value.items())
    return str(value).lower() if isinstance(value, bool) else re.sub(r"""(['"]).*?\1""", "'…'", str(value), flags=re.S)


def _details(job: FinishedJob) -> Iterator[ListDetails]:
    for one in job.lists:
        # Roles, not headings: in a file with no header, a heading may be someone's name.
        roles = dict.fromkeys(role.replace("_", " ") for role in one.mailing.roles.values() if role is not Role.IGNORE)
        yield ListDetails(
            one.mailing.name,
            Path(one.mailing.source.path).name,
            one.sha256,
            list(roles),
            [bad.row for bad in one.bad_rows],
            [skipped.row for skipped in one.skipped_rows],
        )


def score_chart(matches: Ints, near_misses: Ints, minimum: int) -> ScoreChart | None:
    scores = np.concatenate([matches, near_misses])
    if not len(scores):
        return None
    least, most = min(int(scores.min()), minimum), max(int(scores.max()), minimum)
    step = _round_up((most - least) / 30)
    # An edge falls on the minimum, so that no bar holds scores from both sides of it.
    low = minimum + ((least - minimum) // step - 1) * step
    edges = np.arange(low, most + 2 * step + 1, step)
    matched, missed = (np.histogram(values, edges)[0] for values in (matches, near_misses))
    tallest, high = int((matched + missed).max()), int(edges[-1])
    across, up = _round_up((high - low) / 10), _round_up(tallest / 5)
    return ScoreChart(
        low,
        high,
        step,
        minimum,
        list(zip(edges[:-1].tolist(), matched.tolist(), missed.tolist(), strict=True)),
        range(math.ceil(low / across) * across, high + 1, across),
        range(0, tallest + up, up),
    )


def _round_up(size: float) -> int:
    """The first of 1, 2, 5, 10, 20, 50… that is at least `size`."""
    power: int = 10 ** math.floor(math.log10(max(size, 1)))
    return next(factor * power for factor in (1, 2, 5, 10) if factor * power >= size)
