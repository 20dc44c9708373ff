"""Hits that a level's matcher finds, and those on one person's variants that it would keep apart in a dedupe."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from workbench.core.arrays import Ints, Mask, number_rows
from workbench.core.columnar import end_to_end, taken
from workbench.core.matching import Doubt, Grade, Level
from workbench.core.pairwise import among, same
from workbench.core.workers import Workers
from workbench.engine.cache import SEARCH_FOR_HITS, SEARCH_FOR_VARIANTS, remembered
from workbench.engine.candidates.automatic_keys import automatic_exact_key, automatic_fuzzy_keys
from workbench.engine.candidates.scope import Scope
from workbench.engine.candidates.search import Candidates, KeySet, find_candidates, score_candidates
from workbench.engine.grouping.linking import Links, link
from workbench.engine.hits import Hits
from workbench.engine.levels import describe_level
from workbench.engine.prepare.fields import Fields
from workbench.engine.result import Pairs
from workbench.engine.scoring.joint_vetoes import other_employers, other_ids
from workbench.engine.scoring.matcher import Matcher
from workbench.engine.scoring.scorer import Scored
from workbench.engine.scoring.vetoes import PLACE_VETOES, Veto, has_any
from workbench.engine.suppression.joins import held_by, in_common, pairs_sharing
from workbench.engine.suppression.rows import RowFacts
from workbench.settings.schema import Settings

_NO_BAR_TO_A_VARIANT = PLACE_VETOES | Veto.MRS_AND_MISS | Veto.JOINT_NAME | Veto.NAME_ALONE
_WORTH_ASKING = Doubt.MOVED | Doubt.RENAMED | Doubt.LIKE_FORENAMES | Doubt.LIKE_SURNAMES


def hits_by_name(rows: RowFacts, level: Level, mail: Mask, suppressors: Mask, workers: Workers) -> Hits:
    """By name, company or address, as the level has it. Near misses are among them, and are not applied."""
    matcher = rows.matcher(level)
    matches, links = matches_of(rows, level, mail, suppressors, workers)
    hits = end_to_end([matches, *_variants(rows, matcher, mail, suppressors)])
    near = _oriented(links.near_misses, suppressors)
    # An excluded row is near many of its household. Only a like name, or where it may have moved to, is asked about.
    doubts = links.doubts.take(has_any(links.doubts.kinds, _WORTH_ASKING))
    asked = _oriented(Pairs(doubts.a, doubts.b, doubts.score, np.zeros(len(doubts), bool)), suppressors)
    near = end_to_end([taken(near, ~rows.in_mail[near.suppressor]), taken(asked, rows.in_mail[asked.suppressor])])
    hits = replace(hits, doubtful=hits.doubtful | (hits.score < matcher.model.review_score))
    return end_to_end([hits, replace(near, applied=~near.applied, doubtful=near.applied)])


def matches_of(rows: RowFacts, level: Level, mail: Mask, suppressors: Mask, workers: Workers) -> tuple[Hits, Links]:
    """The pairs that match, by either person of a joint name; and the links of the rows as they are written."""
    links = _links_between(rows.matcher(level), next(rows.turns), mail, suppressors, workers)
    found = [_oriented(links.pairs, suppressors)]
    if describe_level(level).group_is_one_person and (rows.joint & (mail | suppressors)).any():
        chosen = mail if (rows.joint & suppressors).any() else mail & rows.joint
        partners = _links_between(rows.matcher_of_partners(level), next(rows.turns), chosen, suppressors, workers)
        second = _oriented(partners.pairs, suppressors)
        found.append(taken(second, rows.joint[second.row] != rows.joint[second.suppressor]))
    return end_to_end(found), links


def _links_between(matcher: Matcher, turn: int, rows: Mask, others: Mask, workers: Workers) -> Links:
    """The user's keys only add to the automatic ones."""
    fields, level, settings = matcher.fields, matcher.level, matcher.settings
    automatic = automatic_fuzzy_keys(fields, level, settings)
    fuzzy = tuple(dict.fromkeys([*automatic, *(settings.keys.fuzzy or ())]))
    keys = KeySet(automatic_exact_key(fields, level, settings), automatic, fuzzy)
    return link(*_search(fields, turn, matcher, keys, Scope.between(rows, others), settings, workers), matcher)


@remembered(SEARCH_FOR_HITS)
def _search(
    fields: Fields, turn: int, matcher: Matcher, keys: KeySet, scope: Scope, settings: Settings, workers: Workers
) -> tuple[Candidates, Scored]:
    """The candidates are without their keys, which linking does not read."""
    found = find_candidates(fields, matcher.level, keys, scope, settings, workers.part(0, 0.4))
    scored = score_candidates(found, matcher, matcher.model.floor, workers.part(0.4, 1))
    return replace(found, exact=replace(found.exact, keys=[]), buckets=[]), scored


def _oriented(pairs: Pairs, suppressors: Mask) -> Hits:
    first = suppressors[pairs.a]
    return Hits.of(np.where(first, pairs.b, pairs.a), np.where(first, pairs.a, pairs.b), pairs.score)


def _variants(rows: RowFacts, matcher: Matcher, mail: Mask, suppressors: Mask) -> Iterator[Hits]:
    """Miss and Mrs, Bill and W, or two employers, at one door; and a name with a postcode, where a row has no door."""
    fields, description = rows.fields, matcher.description
    if not (matcher.who and description.compares_place):
        return
    postcode = fields.coded("Postcode").codes
    for scored in _near_namesakes(fields, next(rows.turns), matcher, Scope.between(mail, suppressors)):
        row, by = scored.a, scored.b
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


@remembered(SEARCH_FOR_VARIANTS)
def _near_namesakes(fields: Fields, turn: int, matcher: Matcher, scope: Scope) -> list[Scored]:
    """Each row with the suppressors of its surname or firm in its postcode; and with those at its street and number."""
    of_firms, names = matcher.description.compares_company, fields.parsed.names
    found = _sharing_a_place(
        fields, matcher, fields.coded("CompanyKey" if of_firms else "PhoneticSurname").codes, *scope.sides()
    )
    # The second person of a joint name may have a surname of their own.
    own, second = names.surname.codes, names.partner_surname.codes
    if not of_firms and (has_two := (second != 0) & (second != own)).any():
        who, (one, other) = np.where(has_two, second, own), scope.sides()
        for sides in (one & has_two, other), (one & ~has_two, other & has_two):
            found += _sharing_a_place(fields, matcher, who, *sides) if all(side.any() for side in sides) else []
    return found


def _sharing_a_place(fields: Fields, matcher: Matcher, who: Ints, *sides: Mask) -> list[Scored]:
    addresses, order, found = fields.parsed.addresses, fields.batch.ref_order, []
    for place, *door in (fields.coded("Postcode"),), (addresses.street.name, addresses.premise):
        own, theirs = in_common(*(held_by(side & (who != 0), place.codes) for side in sides))
        both, places = map(np.concatenate, zip(own, theirs, strict=True))
        keys = np.split(number_rows([places, who[both], *(one.codes[both] for one in door)]), [len(own[0])])
        forenames = fields.parsed.names.forename.codes
        row, by, _ = pairs_sharing((own[0], keys[0]), (theirs[0], keys[1]), order, [order], [forenames])
        found.append(matcher.score(row, by))
    return found
