"""The files of matching pairs."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from workbench.core.arrays import Ints, connected, distinct, in_either
from workbench.core.columnar import end_to_end
from workbench.core.errors import SettingError
from workbench.core.pairwise import later_in_run, pairs_in_runs
from workbench.engine import NO_SCORE, LevelResult, Pairs, Scope, in_one_group, pair_details
from workbench.export.group_files import group_scores
from workbench.export.job import Columns, FinishedJob, group_numbers, words

MOST_EXACT_PAIRS = 10_000_000


@dataclass(frozen=True)
class Listing:
    """The pairs that match at any of some levels, in ref order."""

    a: Ints
    b: Ints
    levels: list[tuple[LevelResult, Pairs, Ints]]  # a level, its matches, and the line of each


def pairs(job: FinishedJob) -> Columns:
    return _describe(job, _list_pairs(job, job.result.levels))


def grouped_pairs(job: FinishedJob) -> Columns:
    """The first level's pairs, group by group."""
    listing = _list_pairs(job, job.result.levels[:1])
    group = job.marks.group[listing.a]
    columns = [("dedupe_group", group_numbers(group)), *group_scores(job, group), *_describe(job, listing)]
    order = np.argsort(group, kind="stable")
    return [(heading, cells.take(order)) for heading, cells in columns]


def _list_pairs(job: FinishedJob, levels: tuple[LevelResult, ...]) -> Listing:
    found = [job.matches(level) for level in levels]
    if job.output.all_exact_matches:
        found = [_with_every_exact_pair(job, matches) for matches in found]
    place, count = job.batch.ref_order.astype(np.int64), max(len(job.batch), 1)
    keys = [place[matches.a] * count + place[matches.b] for matches in found]
    listed = distinct(np.concatenate(keys))
    row = np.argsort(place)
    lines = [np.searchsorted(listed, key) for key in keys]
    return Listing(row[listed // count], row[listed % count], list(zip(levels, found, lines, strict=True)))


def _with_every_exact_pair(job: FinishedJob, matches: Pairs) -> Pairs:
    exact, batch = matches.take(matches.exact), job.batch
    if not len(exact):
        return matches
    label = connected(len(batch), exact.a, exact.b)
    rows = in_either(exact.a, exact.b)
    rows = rows[np.lexsort((batch.ref_order[rows], label[rows]))]
    followers = later_in_run(label[rows])
    if followers.sum() > MOST_EXACT_PAIRS:
        reason = f"it would list {followers.sum():,} pairs, and the limit is {MOST_EXACT_PAIRS:,}"
        raise SettingError("output.all_exact_matches", reason)
    a, b = pairs_in_runs(rows, followers)
    every = Pairs(a, b, np.full(len(a), exact.score[0]), np.ones(len(a), bool))
    return end_to_end([matches, every.take(Scope.within(batch, job.written, job.result.settings).may_pair(a, b))])


def _describe(job: FinishedJob, listing: Listing) -> Columns:
    a, b = listing.a, listing.b
    columns: Columns = [
        ("ref_a", job.refs(a)),
        ("ref_b", job.refs(b)),
        ("source_a", job.sources(a)),
        ("source_b", job.sources(b)),
    ]
    for level, matches, lines in listing.levels:
        name, group = level.plan.level, job.groups_at(level)
        score = np.full(len(a), NO_SCORE, np.int16)
        score[lines] = matches.score
        # A blank score may be an exact match or no match, so a second column says which.
        kind = in_one_group(group, a, b).astype(np.int8)
        kind[lines] = 2 + matches.exact
        columns += [
            (f"score_{name}", job.scores(score, kind == 3)),
            (f"match_{name}", words(["", "indirect", "fuzzy", "exact"], kind)),
        ]
        if job.output.component_scores or job.output.compare_results:
            columns += _details(job, level, listing, np.flatnonzero(kind == 2))
    if not job.output.refs_only:
        columns += job.own_columns(a, "_a") + job.own_columns(b, "_b")
    return columns


def _details(job: FinishedJob, level: LevelResult, listing: Listing, fuzzy: Ints) -> Columns:
    """How the fuzzy pairs were scored; blank on the other lines."""
    name = level.plan.level
    details = pair_details(job.batch, job.result, name, listing.a[fuzzy], listing.b[fuzzy], job.progress)
    columns: Columns = []
    if job.output.component_scores:
        columns += [(f"{component}_score_{name}", pa.array(points)) for component, points in details.scores.items()]
    if job.output.compare_results:
        columns += [(f"{component}_cell_{name}", cells) for component, cells in details.cells.items()]
        columns.append((f"acronym_{name}", pc.if_else(details.acronym, "true", "false")))
    position = np.full(len(listing.a), -1)
    position[fuzzy] = np.arange(len(fuzzy))
    return [(heading, cells.take(pa.array(position, mask=position < 0))) for heading, cells in columns]
