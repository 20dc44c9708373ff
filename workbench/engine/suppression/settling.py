"""Says whom each hit stops: a whole row or half a joint name, and no one else."""

from dataclasses import replace

import numpy as np

from workbench.core.arrays import Mask, first_of_each, flags_at, lowest_in_group, number_rows
from workbench.core.columnar import taken
from workbench.core.matching import Level
from workbench.core.pairwise import among
from workbench.engine.hits import BOTH_HALVES, Detail, Hits
from workbench.engine.levels import describe_level
from workbench.engine.suppression.rows import CHANNEL_FIELDS, RowFacts

_NEIGHBOURS_TESTED = 5  # among one suppressor's hits: enough to see past copies of one person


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
    survives |= among(rows.deceased[by], rows.is_family_of, row, by)

    # "Mr and Mrs Rudge (Deceased)" does not say which of them died, nor does "J Hale" beside John and Jane.
    several, contested = _fits_several(replace(hits, applied=hits.applied & ~survives), rows)
    which_died = rows.deceased[by] & rows.joint[by] & (rows.half[by] == 0) & ~rows.joint[row]
    unclear = rows.in_mail[by] & (which_died | (contested & ~rows.have_one_name(row, by))) & ~outright
    doubtful = hits.doubtful | unclear | several | (rows.joint[row] & by_one_person)
    return taken(replace(hits, half=half * hits.applied, applied=hits.applied & ~unclear, doubtful=doubtful), ~survives)


def best_of_each_row(hits: Hits, rows: RowFacts) -> tuple[Hits, Hits]:
    """The hit that gives each row its status, and the other applied ones."""
    order = rows.fields.batch.ref_order
    halves = hits.halves_stopped(len(order))
    hits = replace(hits, half=hits.half * (halves[hits.row] != BOTH_HALVES))
    is_own, no_cause = hits.row == hits.suppressor, rows.detail[hits.suppressor] == Detail.NONE
    merit = (order[hits.suppressor], no_cause, hits.doubtful, -hits.score, ~is_own, hits.half != 0, ~hits.applied)
    hits = taken(hits, np.lexsort(merit))
    hits = taken(hits, np.sort(first_of_each(number_rows([hits.row, hits.suppressor]))))
    best = lowest_in_group(hits.row, places := np.arange(len(hits.row))) == places
    return taken(hits, best), taken(hits, hits.applied & ~best)


def _fits_several(hits: Hits, rows: RowFacts) -> tuple[Mask, Mask]:
    """Hits by someone, such as "Mr J Tarrant", who fits plainly different people; and the hits on those people.

    Each person of a joint name is someone.
    """
    person = hits.suppressor.astype(np.int64) * BOTH_HALVES
    of_couple = np.flatnonzero(rows.joint[hits.suppressor] & ~rows.joint[hits.row])
    person[of_couple] += rows.half_meant(hits.suppressor[of_couple], hits.row[of_couple])
    person, tested = number_rows([person]), np.flatnonzero(hits.applied & rows.named[hits.row])
    pair = number_rows([person, hits.row])
    tested = tested[first_of_each(number_rows([pair[tested]]))]
    counts = np.bincount(person[tested], minlength=len(person))
    tested = tested[counts[person[tested]] > 1]
    row = hits.row[tested]
    tested = tested[np.lexsort((rows.fields.batch.ref_order[row], ~rows.names.forename.filled[row], person[tested]))]
    clashing = [tested[:0]]
    for step in range(1, _NEIGHBOURS_TESTED + 1):
        one, other = tested[:-step], tested[step:]
        clash = among(person[one] == person[other], rows.names_clash, hits.row[one], hits.row[other])
        clashing += [one[clash], other[clash]]
    places = np.concatenate(clashing)
    several = flags_at(person[places], len(person))[person]
    not_all_tested = counts[person] > _NEIGHBOURS_TESTED + 1
    return several, flags_at(pair[places], len(pair))[pair] | (several & not_all_tested)
