"""Finds the mail rows that a flag, a note, a condition or a suppression list rules out, before any select is chosen."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
from msgspec import structs

from workbench.core.arrays import Mask, flags_at
from workbench.core.columnar import end_to_end, taken
from workbench.core.matching import Level
from workbench.core.pairwise import differ
from workbench.core.workers import Workers
from workbench.engine.cache import Stage, remembered
from workbench.engine.hits import Detail, Hits, StopReport
from workbench.engine.levels import ONE_PERSON, describe_level
from workbench.engine.prepare.blocks import every_block
from workbench.engine.prepare.fields import Fields
from workbench.engine.result import Notice
from workbench.engine.suppression.by_cells import hits_by_ref, repeated_rows
from workbench.engine.suppression.by_contact import hits_by_contact
from workbench.engine.suppression.by_name import hits_by_name
from workbench.engine.suppression.exclusions import find_exclusions
from workbench.engine.suppression.lists import (
    BY_EXACT_KEYS,
    BY_REF,
    records_by_level,
    refusal,
    suppression_level,
    ways_to_match,
)
from workbench.engine.suppression.rows import RowFacts
from workbench.engine.suppression.settling import best_of_each_row, copies_of, settled
from workbench.settings.doubts import Doubts
from workbench.settings.rules import Rules
from workbench.settings.schema import LargeGroups, Settings

_OF_NO_BEARING = ("sources", "levels", "output", "engine", "paging")
HITS = Stage(
    inputs=("first_level",), settings=tuple(name for name in Settings.__struct_fields__ if name not in _OF_NO_BEARING)
)


@dataclass(frozen=True)
class Findings:
    hits: Hits  # the best of each row that has any
    further_hits: Hits  # the other applied ones
    report: StopReport
    notices: tuple[Notice, ...]


@dataclass(frozen=True)
class _Search:
    level: Level | None  # None: by email and phone
    mail: Mask
    suppressors: Mask


def find_hits(fields: Fields, first_level: Level, settings: Settings, workers: Workers) -> Findings:
    """An excluded row is its own suppressor. Raises InputError if a suppression list or a condition cannot be used."""
    # A missed suppression does harm, so no large group is skipped, and no post-matching rule or doubt cancels a hit.
    rules = Rules(**{level.value: structs.replace(settings.rules.of(level), post=()) for level in Level})
    settings = structs.replace(settings, large_groups=LargeGroups(), mode="dedupe", rules=rules, doubts=Doubts())
    return _find_hits(fields, first_level, settings, workers)


@remembered(HITS)
def _find_hits(fields: Fields, first_level: Level, settings: Settings, workers: Workers) -> Findings:
    batch, own = fields.batch, find_exclusions(fields, settings)
    rows, channel = (
        RowFacts(fields, own.detail, own.half, settings, workers),
        str(fields.parsed.stops.channel.name).lower(),
    )
    noted = np.flatnonzero(rows.in_mail & (own.detail != 0))
    found = [replace(Hits.of(noted, noted, 0), half=own.half[noted], doubtful=own.half[noted] != 0)]
    if not (len(noted) or _pairs_of_lists(rows)):
        return Findings(found[0], found[0], StopReport(own.detail, ((),) * len(batch.lists), channel), own.notices)
    mail = rows.in_mail & ((own.detail == 0) | (own.half != 0))
    score = rows.matcher(first_level).model.exact_score

    by_ref, matched_on, notices = _hits_by_ref(rows, score)
    searches = list(_searches(rows, first_level, mail))
    direct, elsewhere = _on_every_block(rows, searches, score, workers.part(0, 0.7))
    direct = end_to_end([direct, *(settled(taken(hits, mail[hits.row]), rows, None) for hits in by_ref)])
    found += [direct, elsewhere, copies_of(taken(direct, direct.stops_row), rows, mail, workers.part(0.7, 1))]

    so_far = end_to_end(found)
    left = rows.in_mail & ~flags_at(so_far.row[so_far.stops_row], len(batch))
    found += [repeated_rows(rows, stop, other, left, score) for stop, other in _pairs_of_lists(rows)]
    notices += _about_records(rows, searches, matched_on)
    best, further = best_of_each_row(end_to_end(found), rows)
    # Should a reviewer keep the row in spite of its flag, whoever its note is about is still left out.
    twice = noted[own.noted_half[noted] != own.half[noted]]
    further = end_to_end([further, replace(Hits.of(twice, twice, 0), half=own.noted_half[twice])])
    return Findings(best, further, StopReport(own.detail, matched_on, channel), (*own.notices, *notices))


def _pairs_of_lists(rows: RowFacts) -> list[tuple[int, int]]:
    """Each suppression list with each mail list."""
    roles = list(enumerate(one.source.role for one in rows.fields.batch.lists))
    return [(stop, mail) for stop, role in roles if role == "suppress" for mail, other in roles if other == "mail"]


def _hits_by_ref(rows: RowFacts, score: int) -> tuple[list[Hits], tuple[tuple[str, ...], ...], list[Notice]]:
    """Also what each list is matched on, and which mail lists it cannot screen. Refuses one that can screen none."""
    batch, settings = rows.fields.batch, rows.settings
    found, notices = [], []
    ways: list[dict[str, None]] = [{} for _ in batch.lists]
    for stop, mail in (pairs := _pairs_of_lists(rows)):
        one, other = batch.lists[stop], batch.lists[mail]
        words = ways_to_match(one, other, suppression_level(one, batch, settings), settings)
        if hits := hits_by_ref(rows, stop, mail, bool(words), score):
            found.append(hits)
            words.append(BY_REF)
        if not words:
            notices.append(Notice(f"The suppression list {one.name} has no column by which to screen {other.name}."))
        ways[stop] |= dict.fromkeys(map(str, words))
    for stop, mail in pairs:
        if not ways[stop]:
            raise refusal(batch.lists[stop], batch.lists[mail])
    if len(found) > 1:  # two lists may give one ref to different people
        lists = sum(flags_at(hits.suppressor, len(batch)).astype(np.int16) for hits in found)
        found = [replace(hits, doubtful=np.asarray(lists)[hits.suppressor] > 1) for hits in found]
    return found, tuple(map(tuple, ways)), notices


def _searches(rows: RowFacts, first_level: Level, mail: Mask) -> Iterator[_Search]:
    batch = rows.fields.batch
    excluded = rows.in_mail & (rows.detail != 0) & (rows.detail != Detail.CONDITION)
    whole, halves = excluded & (rows.half == 0), excluded & (rows.half != 0)
    # A row that names no one stands for its firm, but not for the named people at its door.
    by_first_level = describe_level(first_level).nameless_row_speaks_for_group or not rows.fields.has("Surname")
    nameless = ~rows.names.surname.filled & by_first_level
    wanted: list[tuple[Level | None, Mask]] = [(ONE_PERSON, whole & ~nameless), (first_level, whole & nameless)]
    wanted.append((None, whole | batch.rows_of("suppress")))
    for index, one in enumerate(batch.lists):
        if one.source.role == "suppress":
            wanted += records_by_level(one, batch.list_of == index, rows, rows.settings)
    for level in dict.fromkeys(level for level, _ in wanted):
        if (suppressors := np.logical_or.reduce([chosen for at, chosen in wanted if at is level])).any():
            yield _Search(level, mail, suppressors)
    # A joint name that has lost one person may lose the other, so it is on each side in turn.
    if halves.any():
        yield from (_Search(level, mail & ~halves, halves) for level in (ONE_PERSON, None))


def _on_every_block(rows: RowFacts, searches: list[_Search], score: int, workers: Workers) -> tuple[Hits, Hits]:
    """The hits on the rows' own people, and those on a further block that names someone else."""
    count, blocks = len(rows.fields), every_block(rows.fields, rows.settings, workers)
    own = blocks.row if blocks else np.arange(count)
    every = RowFacts(blocks.fields, rows.detail[own], rows.half[own], rows.settings, workers) if blocks else rows
    further, names = np.arange(len(own)) >= count, every.names
    stranger = further.copy()
    places = np.flatnonzero(further)
    stranger[places] = ~every.names_agree(places, own[places]) & (
        differ(names.surname.codes, places, own[places]) | differ(names.forename.codes, places, own[places])
    )
    found = [Hits.of(own[:0], own[:0], score)]
    for step, search in enumerate(searches):
        # Neither someone else, nor an address that they have not left, speaks for a suppressor.
        mail, suppressors = search.mail[own], search.suppressors[own] & ~stranger & ~(further & every.gone_away)
        if search.level:
            part = workers.part(step / len(searches), (step + 1) / len(searches))
            hits = hits_by_name(every, search.level, mail, suppressors, part)
        else:
            hits = end_to_end([found[0], *hits_by_contact(every, mail & ~further, suppressors & ~further, score)])
        found.append(settled(taken(hits, ~(further[hits.row] & every.gone_away[hits.suppressor])), every, search.level))
    hits = end_to_end(found)
    elsewhere = stranger[hits.row]
    hits = Hits(
        own[hits.row].astype(np.int32),
        own[hits.suppressor].astype(np.int32),
        hits.score,
        hits.half * ~elsewhere,
        hits.applied,
        hits.doubtful | elsewhere,
    )
    return taken(hits, ~elsewhere), taken(hits, elsewhere)


def _about_records(
    rows: RowFacts, searches: list[_Search], matched_on: tuple[tuple[str, ...], ...]
) -> Iterator[Notice]:
    """Of records that lack what the rest of their list is matched on."""
    batch = rows.fields.batch
    usable, by_door = rows.has_contact.copy(), np.zeros(len(batch), bool)
    for search in searches:
        if search.level and (field := describe_level(search.level).needs.field):
            usable |= search.suppressors & rows.fields.coded(field).filled
        elif search.level:
            by_door |= search.suppressors & rows.has_door
    for index, one in enumerate(batch.lists):
        if not matched_on[index] or {BY_REF, BY_EXACT_KEYS}.intersection(matched_on[index]):
            continue
        own, opening = batch.list_of == index, f"Rows of the suppression list {one.name} with"
        if count := int((own & ~usable & ~by_door).sum()):
            yield Notice(f"{opening} too little to match on: {count:,}.")
        by_name = not describe_level(suppression_level(one, batch, rows.settings)).address_stands_alone
        if count := int((own & by_door).sum()) * by_name:
            yield Notice(f"{opening} no name, which suppress everyone at their address: {count:,}.")
