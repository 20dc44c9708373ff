"""Finds the mail rows that a flag, a note, a condition or a suppression list rules out, before any select is chosen."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
from msgspec import structs

from workbench.core.arrays import Mask, flags_at
from workbench.core.columnar import end_to_end, taken
from workbench.core.matching import Level
from workbench.core.workers import Workers
from workbench.engine.cache import Stage, remembered
from workbench.engine.hits import Hits, StopReport
from workbench.engine.levels import ONE_PERSON, describe_level
from workbench.engine.planning import matcher_for
from workbench.engine.prepare.fields import Fields
from workbench.engine.result import Notice
from workbench.engine.suppression.blocks import EveryBlock
from workbench.engine.suppression.by_cells import SharedRefs, hits_by_ref, repeated_rows
from workbench.engine.suppression.by_contact import hits_by_contact
from workbench.engine.suppression.by_mention import hits_by_mention
from workbench.engine.suppression.by_name import hits_by_name
from workbench.engine.suppression.copies import Trail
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
from workbench.engine.suppression.settling import best_of_each_row, settled
from workbench.engine.suppression.statements import Statement, open_rows, statements
from workbench.settings.doubts import Doubts
from workbench.settings.output import TABLES_OF_NO_BEARING
from workbench.settings.rules import LevelRules, Rules
from workbench.settings.schema import LargeGroups, Settings

_OF_NO_BEARING = ("sources", "levels", "grouping", *TABLES_OF_NO_BEARING)
HITS = Stage(
    inputs=("first_level",), settings=tuple(name for name in Settings.__struct_fields__ if name not in _OF_NO_BEARING)
)


@dataclass(frozen=True)
class Findings:
    hits: Hits  # the best of each row that has any
    further_hits: Hits  # the other applied ones
    report: StopReport
    notices: tuple[Notice, ...]


def find_hits(fields: Fields, first_level: Level, settings: Settings, workers: Workers) -> Findings:
    """An excluded row is its own suppressor. Raises InputError if a suppression list or a condition cannot be used."""
    # A missed suppression does harm, so no large group is skipped, and no rule, doubt or tightness cancels a hit.
    if settings.tightness == "tight":
        settings = structs.replace(settings, tightness="medium")
    rules = Rules(**{level.value: _no_stricter(fields, level, settings, workers.part(0, 0)) for level in Level})
    settings = structs.replace(settings, large_groups=LargeGroups(), mode="dedupe", rules=rules, doubts=Doubts())
    return _find_hits(fields, first_level, settings, workers)


def _no_stricter(fields: Fields, level: Level, settings: Settings, workers: Workers) -> LevelRules:
    """The level's rules, less its post-matching ones and a raised minimum. With weights of its own, that is no rise."""
    rules = structs.replace(settings.rules.of(level), post=())
    can_match = any(one.supplies & describe_level(level).needs.any_role for one in fields.batch.lists)
    if rules.minimum_score is None or rules.weights or not can_match:
        return rules
    automatic = structs.replace(rules, minimum_score=None)
    usual = structs.replace(settings, rules=structs.replace(settings.rules, **{level.value: automatic}))
    return rules if rules.minimum_score < matcher_for(fields, level, usual, workers).model.minimum_score else automatic


@remembered(HITS)
def _find_hits(fields: Fields, first_level: Level, settings: Settings, workers: Workers) -> Findings:
    batch, own = fields.batch, find_exclusions(fields, settings)
    rows = RowFacts(fields, own.detail, own.half, settings, workers)
    channel = str(fields.parsed.stops.channel.name).lower()
    noted = np.flatnonzero(rows.in_mail & (own.detail != 0))
    found = [replace(Hits.of(noted, noted, 0), half=own.half[noted], doubtful=own.half[noted] != 0)]
    if not (len(noted) or _pairs_of_lists(rows)):
        return Findings(found[0], found[0], StopReport(own.detail, ((),) * len(batch.lists), channel), own.notices)
    score = rows.matcher(first_level).model.exact_score
    by_ref, matched_on, notices = _hits_by_ref(rows, score)
    blocks, refs = EveryBlock(rows, workers), SharedRefs(rows, score)
    trail, said = Trail(rows, blocks, refs), list(statements(own, rows))
    for step, one in enumerate(said):
        part = workers.part(0.7 * step / len(said), 0.7 * (step + 1) / len(said))
        direct = [*_direct_hits(one, blocks, first_level, score, part)]
        direct.append(settled(refs.hits(one.mail, one.suppressors), one.rows, ONE_PERSON))
        for hits in by_ref:
            direct.append(settled(taken(hits, one.mail[hits.row] & one.suppressors[hits.suppressor]), one.rows, None))
        found.append(end_to_end([*direct, hits_by_mention(one.rows, one.mail, one.suppressors)]))
        trail.start_from(found[-1], one.rows)
    found += trail.copies(open_rows(own, rows), workers.part(0.7, 1))

    so_far = end_to_end(found)
    left = rows.in_mail & ~flags_at(so_far.row[so_far.stops_row], len(batch))
    found += [repeated_rows(rows, stop, other, left, score) for stop, other in _pairs_of_lists(rows)]
    notices += _about_records(rows, matched_on)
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


def _direct_hits(
    said: Statement, blocks: EveryBlock, first_level: Level, score: int, workers: Workers
) -> Iterator[Hits]:
    """By name, company or address at each suppressor's level, and by email and phone."""
    facts, mail, levels = blocks.facts(said.rows), said.mail[blocks.row], _by_level(said, first_level)
    for step, (level, suppressors) in enumerate(levels.items()):
        part = workers.part(step / len(levels), (step + 1) / len(levels))
        hits = hits_by_name(facts, level, mail, blocks.speaking_for(suppressors, facts), part)
        yield blocks.settled(hits, facts, level)
    own = ~blocks.further
    if by_contact := list(hits_by_contact(facts, mail & own, said.suppressors[blocks.row] & own, score)):
        yield blocks.settled(end_to_end(by_contact), facts, None)


def _by_level(said: Statement, first_level: Level) -> dict[Level, Mask]:
    rows, excluded = said.rows, said.suppressors & said.rows.in_mail
    # A row that names no one stands for its firm, but not for the named people at its door.
    by_first_level = describe_level(first_level).nameless_row_speaks_for_group or not rows.fields.has("Surname")
    nameless = ~rows.names.surname.filled & by_first_level
    levels: dict[Level, Mask] = {}
    for level, chosen in (ONE_PERSON, excluded & ~nameless), (first_level, excluded & nameless), *_records(rows):
        if (chosen := chosen & said.suppressors).any():
            levels[level] = chosen | levels.get(level, False)
    return levels


def _records(rows: RowFacts) -> Iterator[tuple[Level, Mask]]:
    batch = rows.fields.batch
    for index, one in enumerate(batch.lists):
        if one.source.role == "suppress":
            yield from records_by_level(one, batch.list_of == index, rows, rows.settings)


def _about_records(rows: RowFacts, matched_on: tuple[tuple[str, ...], ...]) -> Iterator[Notice]:
    """Of records that lack what the rest of their list is matched on."""
    batch = rows.fields.batch
    usable, by_door = rows.has_contact.copy(), np.zeros(len(batch), bool)
    for level, records in _records(rows):
        if field := describe_level(level).needs.field:
            usable |= records & rows.fields.coded(field).filled
        else:
            by_door |= records & rows.has_door
    for index, one in enumerate(batch.lists):
        if not matched_on[index] or {BY_REF, BY_EXACT_KEYS}.intersection(matched_on[index]):
            continue
        own, opening = batch.list_of == index, f"Rows of the suppression list {one.name} with"
        if len(unusable := np.flatnonzero(own & ~usable & ~by_door)):
            yield Notice(f"{opening} too little to match on: {len(unusable):,}.", unusable)
        by_name = not describe_level(suppression_level(one, batch, rows.settings)).address_stands_alone
        if by_name and len(nameless := np.flatnonzero(own & by_door)):
            yield Notice(f"{opening} no name, which suppress everyone at their address: {len(nameless):,}.", nameless)
