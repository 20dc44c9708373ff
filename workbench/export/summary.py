"""The counts of a job, as `summary.json` holds them."""

from dataclasses import asdict
from importlib.metadata import version
from typing import Any

import msgspec
import numpy as np

from workbench.core.arrays import Mask
from workbench.engine import NO_GROUP, NO_ROW, LevelResult, Status
from workbench.export.doubts import count_kinds
from workbench.export.job import FinishedJob, dropped_by_hand
from workbench.export.mailing.counts import counts_of, notices_of
from workbench.export.mailing.mailshot import Mailshot
from workbench.export.mailing.tables import long_values, mailshot_of
from workbench.export.normalised import rule_summaries
from workbench.export.row_files import DETAILS
from workbench.settings.editing import to_plain
from workbench.settings.grouping import list_ranks

Summary = dict[str, Any]
MOST_LISTED_ROWS = 1000


def summarise(job: FinishedJob) -> Summary:
    result = job.result
    lists = [_list_summary(job, index) for index in range(len(job.lists))]
    levels = [_level_summary(job, level) for level in result.levels]
    doubts = count_kinds(job.doubts)
    mailshot = job.once(mailshot_of) if "mailing" in job.output.files else None
    return {
        **_counts(job, job.written),
        **({**asdict(counts_of(mailshot)), **_long_counts(mailshot)} if mailshot else {}),
        "in_doubt": sum(doubts.values()),
        "doubts": {kind.word: count for kind, count in doubts.items()},
        "causes": _causes(job),
        **{name: levels[0][name] for name in ("groups", "pairs", "uncompared")},
        "large_groups": len(job.large_groups),
        "bad_rows": sum(len(one.bad_rows) for one in job.lists),
        "notices": [*(notice.text for notice in result.notices), *(notices_of(mailshot) if mailshot else ())],
        "lists": lists,
        "columns": {one.name: {name: role.value for name, role in one.roles.items()} for one in job.batch.lists},
        "nationality": result.nationality,
        "channel": result.stops.channel,
        "levels": levels,
        "settings": to_plain(job.settings, defaults=True),
        "version": version("dedupe-workbench"),
    }


def _counts(job: FinishedJob, rows: Mask | slice) -> dict[str, int]:
    status = job.marks.status[rows]
    by_hand = int(np.count_nonzero(dropped_by_hand(job.marks.status, job.marks.cause)[rows]))
    cause, list_of = job.marks.cause[rows], job.batch.list_of
    drops = np.flatnonzero((status == int(Status.DROP)) & (cause != NO_ROW))
    within = int(np.count_nonzero(list_of[rows].take(drops) == list_of.take(cause.take(drops))))
    tally = np.bincount(status, minlength=len(Status))
    counts = {kind.name.lower(): int(tally[kind]) for kind in Status if kind is not Status.SUPPRESSOR}
    return {
        "rows": len(status),
        **counts,
        "cleaned": counts["unique"] + counts["select"],
        "duplicates": counts["drop"] - by_hand,
        "duplicates_within": within,
        "duplicates_between": len(drops) - within,
        "dropped_by_hand": by_hand,
    }


def _long_counts(mailshot: Mailshot) -> dict[str, int]:
    fits = [one.fits_now for one in long_values(mailshot)]
    return {"long_lines": sum(map(len, fits)), "still_too_long": sum(int(np.count_nonzero(~one)) for one in fits)}


def _causes(job: FinishedJob) -> dict[str, dict[str, int]]:
    """How many of the excluded rows, and of the suppressed, have each `dedupe_detail`."""
    causes = {}
    for status in Status.EXCLUDED, Status.SUPPRESSED:
        tally = np.bincount(job.details[job.marks.status == int(status)], minlength=len(DETAILS))
        causes[status.name.lower()] = {word: int(tally[detail]) for detail, word in DETAILS.items() if detail}
    return causes


def _list_summary(job: FinishedJob, index: int) -> Summary:
    loaded, marks = job.lists[index], job.marks
    source = loaded.mailing.source
    start, end = job.batch.starts[index : index + 2]
    if source.role == "suppress":
        hit = (marks.status == Status.SUPPRESSED) & (marks.cause >= start) & (marks.cause < end)
        matched_on = list(job.result.stops.matched_on[index])
        counts: Summary = {"rows": int(end - start), "hits": int(hit.sum()), "matched_on": matched_on}
    else:
        counts = _counts(job, slice(start, end))
        if "mailing" in job.output.files:
            counts |= asdict(counts_of(job.once(mailshot_of), index))
    return {
        "name": loaded.mailing.name,
        "role": source.role,
        "priority": list_ranks([one.source for one in job.batch.lists], job.settings.grouping)[index],
        **counts,
        "read_as": msgspec.to_builtins(loaded.read_as),
        "sha256": loaded.sha256,
        "bad_rows": len(loaded.bad_rows),
        "skipped_rows": len(loaded.skipped_rows),
        "first_bad_rows": msgspec.to_builtins(list(loaded.bad_rows[:MOST_LISTED_ROWS])),
        "first_skipped_rows": msgspec.to_builtins(list(loaded.skipped_rows[:MOST_LISTED_ROWS])),
        **rule_summaries(job, index, MOST_LISTED_ROWS),
    }


def _level_summary(job: FinishedJob, level: LevelResult) -> Summary:
    group = job.groups_at(level)[job.written]
    return {
        "level": level.plan.level.value,
        "groups": int(np.count_nonzero(np.bincount(group[group != NO_GROUP]))),
        "pairs": len(job.matches(level)),
        "uncompared": len(job.uncompared(level)),
        **msgspec.to_builtins(level.plan.model),
        "keys": [
            {name: value for name, value in msgspec.to_builtins(key).items() if name != "sizes"}
            for key in level.keys.keys
        ],
    }
