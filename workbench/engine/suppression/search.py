"""Finds the mail rows that a suppression list or an exclusion phrase rules out, before any select is chosen."""

from dataclasses import dataclass, replace

import numpy as np
from msgspec import structs

from workbench.core.arrays import Ints, Mask, lowest_in_group
from workbench.core.columnar import end_to_end, taken
from workbench.core.matching import Level
from workbench.core.workers import Workers
from workbench.engine.candidates.automatic_keys import automatic_exact_key, automatic_fuzzy_keys
from workbench.engine.candidates.scope import Scope
from workbench.engine.candidates.search import KeySet, find_candidates, score_candidates
from workbench.engine.grouping.linking import Links, link
from workbench.engine.hits import Detail, Hits, StopReport
from workbench.engine.levels import ONE_PERSON, describe_level
from workbench.engine.planning import matcher_for
from workbench.engine.prepare.fields import Fields
from workbench.engine.result import Notice, Pairs
from workbench.engine.scoring.matcher import Matcher, build_matcher
from workbench.engine.suppression.lists import incomplete_suppressors, suppression_level
from workbench.settings.rules import Rules
from workbench.settings.schema import LargeGroups, Settings

_NEIGHBOURS_TESTED = 5  # among one suppressor's hits: enough to see past copies of one person


@dataclass(frozen=True)
class Findings:
    hits: Hits  # the best of each row that has any
    further_hits: Hits  # the other applied ones
    report: StopReport
    notices: tuple[Notice, ...]


def find_hits(fields: Fields, first_level: Level, settings: Settings, workers: Workers) -> Findings:
    """An excluded row is its own suppressor."""
    # A missed suppression does harm, so no large group is skipped, and no post-matching rule cancels a hit.
    rules = Rules(**{level.value: structs.replace(settings.rules.of(level), post=()) for level in Level})
    settings = structs.replace(settings, large_groups=LargeGroups(), mode="dedupe", rules=rules)
    batch = fields.batch
    mail = batch.rows_of("mail")
    excluded = fields.parsed.stops.noted & mail & settings.text.drop_excluded
    rows = np.flatnonzero(excluded).astype(np.int32)
    found = [_hits(rows, rows, np.zeros(len(rows), np.int16))]
    searches: dict[Level, Mask] = {}
    for index, one in enumerate(batch.lists):
        if one.source.role == "suppress":
            level = suppression_level(one, batch, settings)
            searches[level] = searches.get(level, False) | (batch.list_of == index)
    # A row that names no one stands for its firm, but not for the named people at its door.
    by_first_level = describe_level(first_level).nameless_row_speaks_for_group or not fields.has("Surname")
    nameless = ~fields.parsed.names.surname.filled & by_first_level
    for level, marked in (ONE_PERSON, excluded & ~nameless), (first_level, excluded & nameless):
        if marked.any():
            searches[level] = searches.get(level, False) | marked
    for step, (level, suppressors) in enumerate(searches.items()):
        part = workers.part(step / len(searches), (step + 1) / len(searches))
        found.append(_search(matcher_for(fields, level, settings, part), mail & ~excluded, suppressors, excluded, part))
    report = StopReport(fields.parsed.stops.noted * np.int8(Detail.OPTED_OUT), ((),) * len(batch.lists))
    notices = tuple(map(Notice, incomplete_suppressors(fields, settings)))
    return Findings(*_best_of_each_row(end_to_end(found), batch.ref_order), report, notices)


def _links(matcher: Matcher, rows: Mask, others: Mask, workers: Workers) -> Links:
    """Between these rows and the others. The user's keys only add to the automatic ones."""
    fields, level, settings = matcher.fields, matcher.level, matcher.settings
    automatic = automatic_fuzzy_keys(fields, level, settings)
    fuzzy = tuple(dict.fromkeys([*automatic, *(settings.keys.fuzzy or ())]))
    keys = KeySet(automatic_exact_key(fields, level, settings), automatic, fuzzy)
    candidates = find_candidates(fields, level, keys, Scope.between(rows, others), settings, workers.part(0, 0.4))
    return link(candidates, score_candidates(candidates, matcher, matcher.model.floor, workers.part(0.4, 1)), matcher)


def _search(matcher: Matcher, mail: Mask, suppressors: Mask, excluded: Mask, workers: Workers) -> Hits:
    fields, level, joint = matcher.fields, matcher.level, matcher.fields.parsed.names.joint
    links = _links(matcher, mail, suppressors, workers)
    hits, near = _oriented(links.pairs, suppressors), _oriented(links.near_misses, suppressors)
    if describe_level(level).group_is_one_person:
        hits = replace(hits, half=(joint[hits.row] & ~joint[hits.suppressor]).astype(np.int8))
        if (joint & (mail | suppressors)).any():
            rows = mail if (joint & suppressors).any() else mail & joint
            of_partners = build_matcher(fields.partners_first(), level, matcher.settings).with_model(matcher.model)
            second = _oriented(_links(of_partners, rows, suppressors, workers).pairs, suppressors)
            second = taken(second, joint[second.row] != joint[second.suppressor])
            hits = end_to_end([hits, replace(second, half=joint[second.row] * np.int8(2))])
        # "Mr and Mrs Rudge (Deceased)" does not say which of them died, nor does "J Hale" beside John and Jane.
        several = _fits_several(hits, matcher)
        unclear = excluded[hits.suppressor] & ((joint[hits.suppressor] & ~joint[hits.row]) | several)
        hits = replace(hits, applied=~unclear, doubtful=unclear | several)
    hits = replace(hits, doubtful=hits.doubtful | (hits.half != 0) | (hits.score < matcher.model.review_score))
    near = taken(near, ~excluded[near.suppressor])
    near = replace(near, applied=~near.applied, doubtful=near.applied)
    return end_to_end([hits, _copies(taken(hits, hits.stops_row), matcher, mail, workers), near])


def _copies(hits: Hits, matcher: Matcher, mail: Mask, workers: Workers) -> Hits:
    """Other copies of the people who were hit. Jasper is no copy of Joel, though both match J."""
    fields = matcher.fields
    if not len(hits.row) or not fields.has("Surname"):
        return hits
    hits, _ = _best_of_each_row(hits, fields.batch.ref_order)
    hit_of = np.full(len(fields), -1)
    hit_of[hits.row] = np.arange(len(hits.row))
    single = ~fields.parsed.names.joint
    of_people = matcher_for(fields, ONE_PERSON, matcher.settings, workers)
    links = _links(of_people, mail & single & (hit_of < 0), single & (hit_of >= 0), workers)
    copies = _oriented(links.pairs, hit_of >= 0)
    source = hit_of[copies.suppressor]
    copies = _hits(copies.row, hits.suppressor[source], np.minimum(copies.score, hits.score[source]))
    copies = replace(copies, doubtful=copies.score < matcher.model.review_score)
    return taken(copies, links.binding | ~matcher.conflict(copies.row, copies.suppressor))


def _fits_several(hits: Hits, matcher: Matcher) -> Mask:
    """Hits by a suppressor, such as "Mr J Tarrant", that also hits someone who is plainly another person."""
    names, ref_order = matcher.fields.parsed.names, matcher.fields.batch.ref_order
    order = np.lexsort((ref_order[hits.row], ~names.forename.filled[hits.row], hits.suppressor))
    row, suppressor = hits.row[order], hits.suppressor[order]
    several = []
    for step in range(1, _NEIGHBOURS_TESTED + 1):
        places = np.flatnonzero(suppressor[step:] == suppressor[:-step])
        several.append(suppressor[places[matcher.conflict(row[places], row[places + step])]])
    return np.isin(hits.suppressor, np.concatenate(several))


def _best_of_each_row(hits: Hits, order: Ints) -> tuple[Hits, Hits]:
    halves = np.zeros(len(order), np.int8)
    np.bitwise_or.at(halves, hits.row[hits.applied], hits.half[hits.applied])
    hits = replace(hits, half=hits.half * (halves[hits.row] != 3))  # both halves are the whole
    by_merit = np.lexsort((order[hits.suppressor], ~hits.doubtful, -hits.score, hits.half != 0, ~hits.applied))
    hits = taken(hits, by_merit)
    best = lowest_in_group(hits.row, places := np.arange(len(hits.row))) == places
    return taken(hits, best), taken(hits, hits.applied & ~best)


def _oriented(pairs: Pairs, suppressors: Mask) -> Hits:
    first = suppressors[pairs.a]
    return _hits(np.where(first, pairs.b, pairs.a), np.where(first, pairs.a, pairs.b), pairs.score)


def _hits(row: Ints, suppressor: Ints, score: Ints) -> Hits:
    return Hits(row, suppressor, score, np.zeros(len(row), np.int8), np.ones(len(row), bool), np.zeros(len(row), bool))
