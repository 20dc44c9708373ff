"""Follows each hit from copy to copy of the person, until no more are found."""

from dataclasses import dataclass, replace

import numpy as np

from workbench.core.arrays import Ints, Mask, first_of_each, flags_at, is_among, lowest_in_group, number_rows
from workbench.core.columnar import end_to_end, taken
from workbench.core.pairwise import among, ordered_pair_keys
from workbench.core.workers import Workers
from workbench.engine.hits import BOTH_HALVES, Detail, Hits
from workbench.engine.levels import ONE_PERSON
from workbench.engine.suppression.blocks import EveryBlock
from workbench.engine.suppression.by_cells import SharedRefs
from workbench.engine.suppression.by_name import matches_of
from workbench.engine.suppression.rows import RowFacts

_DIRECT = -1


@dataclass(frozen=True)
class _Origins:
    """Of each hit."""

    cause: Ints  # the `Detail` that its suppressor gave
    half: Ints  # the person of the suppressor's joint name whom that was about, or 0
    reached_from: Ints  # the place of the hit on the copy before it


class Trail:
    """The applied hits so far, and how each was reached."""

    def __init__(self, rows: RowFacts, blocks: EveryBlock, refs: SharedRefs) -> None:
        self._rows, self._blocks, self._refs = rows, blocks, refs
        none = np.zeros(0, np.int8)
        self._hits, self._origins = Hits.of(none, none, 0), _Origins(none, none, none)

    def start_from(self, hits: Hits, said: RowFacts) -> None:
        by = hits.suppressor
        self._add(hits, _Origins(said.detail[by], said.half[by], np.full(len(by), _DIRECT)))

    def copies(self, mail: Mask, workers: Workers) -> list[Hits]:
        """Hits on the other copies among `mail`, by the first suppressors. Doubtful ones may not be applied."""
        found: list[Hits] = []
        followed = np.zeros(len(mail), np.int8)  # the people of each row, as bits
        # Going away holds at one address, so it has nothing to add where death or an opt-out has been.
        for gone_away in False, True:
            while len(sources := self._not_yet_followed(followed, gone_away)):
                row = self._hits.row[sources]
                followed[row] |= _people(self._hits.half[sources])
                others = mail & (followed != BOTH_HALVES) & ~flags_at(row, len(mail))
                if others.any():
                    share = 0.5 ** len(found)
                    found.append(self._step(sources, others, workers.part(1 - share, 1 - share / 2)))
        return found

    def _add(self, hits: Hits, origins: _Origins) -> None:
        self._hits = end_to_end([self._hits, taken(hits, hits.applied)])
        self._origins = end_to_end([self._origins, taken(origins, hits.applied)])

    def _not_yet_followed(self, followed: Ints, gone_away: bool) -> Ints:
        """The place of the best such hit on each row."""
        rows, hits, cause = self._rows, self._hits, self._origins.cause
        waiting = (_people(hits.half) & ~followed[hits.row] != 0) & rows.stands_for_someone[hits.row]
        places = np.flatnonzero(waiting & (np.equal(cause, Detail.GONE_AWAY) == gone_away))
        hits, order = taken(hits, places), rows.fields.batch.ref_order
        merit = (order[hits.suppressor], cause[places] == Detail.NONE, hits.doubtful, -hits.score, hits.half)
        places = places[np.lexsort(merit)]
        return places[first_of_each(number_rows([self._hits.row[places]]))]

    def _step(self, sources: Ints, others: Mask, workers: Workers) -> Hits:
        rows, blocks, hits = self._rows, self._blocks, self._hits
        hit_of, (detail, half) = np.zeros(len(others), np.intp), np.zeros((2, len(others)), np.int8)
        row = hits.row[sources]
        hit_of[row], detail[row], half[row] = sources, self._origins.cause[sources], hits.half[sources]
        facts, stopped = blocks.facts(rows.saying(detail, half)), flags_at(row, len(others))
        mail = others[blocks.row] & ~blocks.stranger
        matches, _ = matches_of(facts, ONE_PERSON, mail, blocks.speaking_for(stopped, facts), workers)
        linked = end_to_end([matches, self._refs.hits(others, stopped)])
        linked = taken(linked, ~self._is_someone_else(blocks.row[linked.row], hit_of[blocks.row[linked.suppressor]]))
        copies = blocks.settled(linked, facts, ONE_PERSON)
        copies = taken(copies, self._is_news(copies.row, hits.suppressor[hit_of[copies.suppressor]]))

        source, of_one = hit_of[copies.suppressor], ~rows.joint[copies.suppressor] | (half[copies.suppressor] != 0)
        # One person's copy, such as J Hale, never takes both people of a joint name.
        applied = copies.applied & ~(of_one & rows.joint[copies.row] & (copies.half == 0))
        score = np.minimum(copies.score, hits.score[source])
        doubtful = copies.doubtful | hits.doubtful[source] | (score < rows.matcher(ONE_PERSON).model.review_score)
        copies = Hits(copies.row, hits.suppressor[source], score, copies.half, applied, doubtful | ~applied)
        self._add(copies, replace(taken(self._origins, source), reached_from=source))
        return copies

    def _is_news(self, row: Ints, suppressor: Ints) -> Mask:
        """Where a suppressor has hit a row already, it knew better than a copy which half is meant."""
        hits = taken(self._hits, flags_at(row, len(self._rows.fields))[self._hits.row])
        known = np.sort(ordered_pair_keys(hits.row, hits.suppressor))
        news: Mask = (row != suppressor) & ~is_among(ordered_pair_keys(row, suppressor), known)
        return news

    def _is_someone_else(self, row: Ints, source: Ints) -> Mask:
        """Jasper is no copy of Joel, though both match J, however many rows lie between them."""
        rows, hits, origins = self._rows, self._hits, self._origins
        stopped, by = hits.row[source], hits.suppressor[source]
        # One person's hit on the whole of a joint name says nothing of either person's own rows.
        other: Mask = rows.joint[stopped] & (hits.half[source] == 0) & ~rows.joint[row]
        other &= rows.named[by] & (~rows.joint[by] | (origins.half[source] != 0))
        namesakes = [(by, origins.half[source]), (self._fullest_name_hit_by(by), np.zeros(len(by), np.int8))]
        earlier = source
        while (has_more := origins.reached_from[earlier] != _DIRECT).any():
            earlier = np.where(has_more, origins.reached_from[earlier], earlier)
            namesakes.append((hits.row[earlier], hits.half[earlier]))
        for namesake, half in namesakes:
            # A row that was hit for its family or its address need not fit the suppressor's name, nor need its copies.
            clash = among(~other & (namesake != stopped), rows.names_clash, row, namesake)
            other |= clash & ~among(clash, rows.names_clash, stopped, namesake)
            halved = np.flatnonzero((half != 0) & ~rows.joint[row])
            other[halved] |= rows.half_meant(namesake[halved], row[halved]) == BOTH_HALVES - half[halved]
        return other

    def _fullest_name_hit_by(self, suppressors: Ints) -> Ints:
        """Which says who is meant, where a record has only an email or an initial."""
        rows, names, count = self._rows, self._rows.names, len(self._rows.fields)
        hits = taken(self._hits, flags_at(suppressors, count)[self._hits.suppressor])
        row, fullest = hits.row, np.zeros(count, np.int32)
        gaps = (rows.joint[row], ~rows.have_whole_forenames(row, row), ~names.suffix.filled[row], ~rows.named[row])
        rank = number_rows([*gaps, names.gender[row] == 0, rows.fields.batch.ref_order[row]])
        fullest[hits.suppressor] = row[lowest_in_group(hits.suppressor, rank)]
        return fullest[suppressors]


def _people(half: Ints) -> Ints:
    return np.where(half == 0, BOTH_HALVES, half).astype(np.int8)
