"""Says whom each hit stops: a whole row or half a joint name, the person's other copies, and no one else."""

from dataclasses import replace

import numpy as np

from workbench.core.arrays import Mask, first_of_each, flags_at, lowest_in_group, number_rows
from workbench.core.columnar import taken
from workbench.core.matching import Level
from workbench.core.pairwise import among
from workbench.core.workers import Workers
from workbench.engine.hits import Detail, Hits
from workbench.engine.levels import ONE_PERSON, describe_level
from workbench.engine.suppression.by_name import links_between, oriented
from workbench.engine.suppression.rows import CHANNEL_FIELDS, RowFacts

_NEIGHBOURS_TESTED = 5  # among one suppressor's hits: enough to see past copies of one person
_BOTH_HALVES = 3


def settled(hits: Hits, rows: RowFacts, level: Level | None) -> Hits:
    """`level` is the one at which they were found, or None for hits by an email, phone or ref."""
    gone = rows.gone_away[hits.suppressor]
    hits = taken(hits, ~gone | among(gone, rows.is_where_they_left, hits.row, hits.suppressor))
    if level and not describe_level(level).group_is_one_person:
        return hits
    row, by = hits.row, hits.suppressor
    # An email or phone that has opted out is not used for anyone in the row.
    outright = ~rows.deceased[by] & (level is None and rows.channel in CHANNEL_FIELDS)
    by_one_person = rows.named[by] & (~rows.joint[by] | (rows.half[by] != 0)) & ~outright
    half = np.zeros(len(row), np.int8)
    halved = np.flatnonzero(rows.joint[row] & by_one_person)
    half[halved] = rows.half_meant(row[halved], by[halved])
    # Of "John (deceased) and Mary Hale", only John's own rows are hit.
    single = np.flatnonzero(~rows.joint[row] & (rows.half[by] != 0) & ~outright)
    meant, survives = rows.half_meant(by[single], row[single]), np.zeros(len(row), bool)
    survives[single] = meant != rows.half[by[single]]

    # "Mr and Mrs Rudge (Deceased)" does not say which of them died, nor does "J Hale" beside John and Jane.
    several = _fits_several(replace(hits, applied=hits.applied & ~survives), rows)
    which_died = rows.deceased[by] & rows.joint[by] & (rows.half[by] == 0) & ~rows.joint[row]
    unclear = rows.in_mail[by] & (which_died | several) & ~outright
    doubtful = hits.doubtful | unclear | several | (rows.joint[row] & by_one_person)
    return taken(replace(hits, half=half * hits.applied, applied=hits.applied & ~unclear, doubtful=doubtful), ~survives)


def copies_of(hits: Hits, rows: RowFacts, mail: Mask, workers: Workers) -> Hits:
    """Other copies of the people who were hit. Jasper is no copy of Joel, though both match J."""
    hits, _ = best_of_each_row(hits, rows)
    hit_of = np.full(len(mail), -1)
    hit_of[hits.row] = np.arange(len(hits.row))
    stopped, others = ~rows.joint & rows.named & (hit_of >= 0), mail & (hit_of < 0)
    if not (stopped.any() and others.any()):
        return taken(hits, slice(0))
    matcher = rows.matcher(ONE_PERSON)
    linked = oriented(links_between(matcher, others, stopped, workers).pairs, stopped)
    source = hit_of[linked.suppressor]
    by = hits.suppressor[source]
    # A row that was hit for its family or its address need not fit the suppressor's name, nor need its copies.
    clash = rows.names_clash(linked.row, by)
    chosen = ~clash | among(clash, rows.names_clash, linked.suppressor, by)
    chosen &= ~rows.gone_away[by] | among(rows.gone_away[by], rows.is_where_they_left, linked.row, linked.suppressor)
    copies = settled(taken(linked, chosen), rows, ONE_PERSON)
    source = hit_of[copies.suppressor]
    score = np.minimum(copies.score, hits.score[source])
    doubtful = copies.doubtful | hits.doubtful[source] | (score < matcher.model.review_score)
    return replace(copies, suppressor=hits.suppressor[source], score=score, doubtful=doubtful)


def best_of_each_row(hits: Hits, rows: RowFacts) -> tuple[Hits, Hits]:
    """The hit that gives each row its status, and the other applied ones."""
    order = rows.fields.batch.ref_order
    halves = np.zeros(len(order), np.int8)
    np.bitwise_or.at(halves, hits.row[hits.applied], hits.half[hits.applied])
    hits = replace(hits, half=hits.half * (halves[hits.row] != _BOTH_HALVES))
    is_own, no_cause = hits.row == hits.suppressor, rows.detail[hits.suppressor] == Detail.NONE
    merit = (order[hits.suppressor], no_cause, hits.doubtful, -hits.score, ~is_own, hits.half != 0, ~hits.applied)
    hits = taken(hits, np.lexsort(merit))
    hits = taken(hits, np.sort(first_of_each(number_rows([hits.row, hits.suppressor]))))
    best = lowest_in_group(hits.row, places := np.arange(len(hits.row))) == places
    return taken(hits, best), taken(hits, hits.applied & ~best)


def _fits_several(hits: Hits, rows: RowFacts) -> Mask:
    """Hits by a suppressor, such as "Mr J Tarrant", that also hits someone who is plainly another person."""
    applied = taken(hits, hits.applied & rows.named[hits.row])
    applied = taken(applied, np.bincount(applied.suppressor)[applied.suppressor] > 1)
    order = np.lexsort(
        (rows.fields.batch.ref_order[applied.row], ~rows.names.forename.filled[applied.row], applied.suppressor)
    )
    row, suppressor = applied.row[order], applied.suppressor[order]
    several = [suppressor[:0]]
    for step in range(1, _NEIGHBOURS_TESTED + 1):
        places = np.flatnonzero((suppressor[step:] == suppressor[:-step]) & (row[step:] != row[:-step]))
        several.append(suppressor[places[rows.names_clash(row[places], row[places + step])]])
    return flags_at(np.concatenate(several), len(rows.fields))[hits.suppressor]
