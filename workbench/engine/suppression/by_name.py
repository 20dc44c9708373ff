"""Hits that a level's matcher finds, and those on one person's variants that it would keep apart in a dedupe."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from workbench.core.arrays import Mask, number_rows
from workbench.core.columnar import end_to_end, taken
from workbench.core.matching import Doubt, Grade, Level
from workbench.core.pairwise import among, same
from workbench.core.workers import Workers
from workbench.engine.candidates.automatic_keys import automatic_exact_key, automatic_fuzzy_keys
from workbench.engine.candidates.scope import Scope
from workbench.engine.candidates.search import KeySet, find_candidates, score_candidates
from workbench.engine.grouping.linking import Links, link
from workbench.engine.hits import Hits
from workbench.engine.levels import describe_level
from workbench.engine.result import Pairs
from workbench.engine.scoring.joint_vetoes import other_employers, other_ids
from workbench.engine.scoring.matcher import Matcher
from workbench.engine.scoring.vetoes import PLACE_VETOES, Veto, has_any
from workbench.engine.suppression.joins import held_by, in_common, pairs_sharing
from workbench.engine.suppression.rows import RowFacts

_NO_BAR_TO_A_VARIANT = PLACE_VETOES | Veto.MRS_AND_MISS | Veto.JOINT_NAME | Veto.NAME_ALONE


def hits_by_name(rows: RowFacts, level: Level, mail: Mask, suppressors: Mask, workers: Workers) -> Hits:
    """By name, company or address, as the level has it. Near misses are among them, and are not applied."""
    matcher = rows.matcher(level)
    matches, links = matches_of(rows, level, mail, suppressors, workers)
    hits = end_to_end([matches, *_variants(rows, matcher, mail, suppressors)])
    near = _oriented(links.near_misses, suppressors)
    # An excluded row is near many of its household. Only where it may have moved to is worth asking about.
    moved = links.doubts.take(has_any(links.doubts.kinds, Doubt.MOVED | Doubt.RENAMED))
    moved_to = _oriented(Pairs(moved.a, moved.b, moved.score, np.zeros(len(moved), bool)), suppressors)
    near = end_to_end([taken(near, ~rows.in_mail[near.suppressor]), taken(moved_to, rows.in_mail[moved_to.suppressor])])
    hits = replace(hits, doubtful=hits.doubtful | (hits.score < matcher.model.review_score))
    return end_to_end([hits, replace(near, applied=~near.applied, doubtful=near.applied)])


def matches_of(rows: RowFacts, level: Level, mail: Mask, suppressors: Mask, workers: Workers) -> tuple[Hits, Links]:
    """The pairs that match, by either person of a joint name; and the links of the rows as they are written."""
    links = _links_between(rows.matcher(level), mail, suppressors, workers)
    found = [_oriented(links.pairs, suppressors)]
    if describe_level(level).group_is_one_person and (rows.joint & (mail | suppressors)).any():
        chosen = mail if (rows.joint & suppressors).any() else mail & rows.joint
        partners = _links_between(rows.matcher_of_partners(level), chosen, suppressors, workers)
        second = _oriented(partners.pairs, suppressors)
        found.append(taken(second, rows.joint[second.row] != rows.joint[second.suppressor]))
    return end_to_end(found), links


def _links_between(matcher: Matcher, rows: Mask, others: Mask, workers: Workers) -> Links:
    """The user's keys only add to the automatic ones."""
    fields, level, settings = matcher.fields, matcher.level, matcher.settings
    automatic = automatic_fuzzy_keys(fields, level, settings)
    fuzzy = tuple(dict.fromkeys([*automatic, *(settings.keys.fuzzy or ())]))
    keys = KeySet(automatic_exact_key(fields, level, settings), automatic, fuzzy)
    candidates = find_candidates(fields, level, keys, Scope.between(rows, others), settings, workers.part(0, 0.4))
    return link(candidates, score_candidates(candidates, matcher, matcher.model.floor, workers.part(0.4, 1)), matcher)


def _oriented(pairs: Pairs, suppressors: Mask) -> Hits:
    first = suppressors[pairs.a]
    return Hits.of(np.where(first, pairs.b, pairs.a), np.where(first, pairs.a, pairs.b), pairs.score)


def _variants(rows: RowFacts, matcher: Matcher, mail: Mask, suppressors: Mask) -> Iterator[Hits]:
    """Miss and Mrs, Bill and W, or two employers, at one door; and a name with a postcode, where a row has no door."""
    fields, description = rows.fields, matcher.description
    if not (matcher.who and description.compares_place):
        return
    who = fields.coded("CompanyKey" if description.compares_company else "PhoneticSurname").codes
    postcode, names = fields.coded("Postcode").codes, rows.names
    for place in postcode, fields.parsed.addresses.street.name.codes:
        sides = in_common(held_by(mail & (who != 0), place), held_by(suppressors & (who != 0), place))
        both, places = map(np.concatenate, zip(*sides, strict=True))
        door = 0 if place is postcode else fields.parsed.addresses.premise.codes[both]
        own, theirs = np.split(
            number_rows([places, who[both], np.zeros(len(both), np.int32) + door]), [len(sides[0][0])]
        )
        row, by, _ = pairs_sharing(
            (sides[0][0], own),
            (sides[1][0], theirs),
            fields.batch.ref_order,
            [fields.batch.ref_order],
            [names.forename.codes],
        )
        scored = matcher.score(row, by)
        doorless = ~(rows.has_door[row] & rows.has_door[by]) & same(postcode, row, by)
        fits = scored.grades[:, 0] <= Grade.LIKELY
        judged = matcher.judged(scored)
        new_job = rows.have_whole_forenames(row, by) & other_employers(judged) & np.logical_not(other_ids(judged))
        is_variant = description.group_is_one_person & (~fits | has_any(scored.vetoes, Veto.MRS_AND_MISS) | new_job)
        if description.group_is_one_person:
            fits = np.where(rows.named[by], among(doorless | is_variant, rows.names_agree, row, by), fits)
        barred = has_any(judged.standing_vetoes, ~(_NO_BAR_TO_A_VARIANT | Veto.OTHER_DETAILS))
        barred |= has_any(judged.standing_vetoes, Veto.OTHER_DETAILS) & ~(new_job & ~doorless)
        fits &= ~barred | (rows.joint[row] != rows.joint[by])
        fits &= doorless | among(fits & is_variant, rows.at_one_door, row, by)
        # A postcode holds many a J Smith, which is not enough to go on from a row that was only excluded.
        vague = doorless & ~rows.have_whole_forenames(row, by) & (not description.compares_company)
        hits = Hits.of(row, by, np.maximum(scored.total, matcher.model.review_score).astype(np.int16))
        yield taken(replace(hits, applied=~(vague & rows.in_mail[by]), doubtful=vague | is_variant), fits)
