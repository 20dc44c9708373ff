"""Finds the pairs that score too little to be kept, but may be someone who has moved or changed their name."""

from collections.abc import Iterator

import numpy as np

from workbench.core.arrays import Ints, first_of_each, is_among, number_rows, sort_with_order
from workbench.core.coded import filled_cells
from workbench.core.columnar import end_to_end
from workbench.core.pairwise import in_order, later_in_run, pair_keys, pairs_in_runs
from workbench.core.workers import Workers
from workbench.engine.cache import LEADS, remembered
from workbench.engine.candidates.search import Candidates, scores_of
from workbench.engine.prepare.fields import Fields
from workbench.engine.scoring.components import IDENTIFIER_FIELDS, is_id, movers_of
from workbench.engine.scoring.holders import columns_of
from workbench.engine.scoring.matcher import Matcher
from workbench.engine.scoring.movers import Movers
from workbench.engine.scoring.scorer import Scored

_MOST_ROWS_IN_A_LEAD = 40
_PAIRS_SCORED_AT_ONCE = 100_000


def movers_for(matcher: Matcher) -> Movers | None:
    """None where the level or the lists have no name or no address to move from."""
    if matcher.description.mover_key and matcher.who and matcher.where:
        return movers_of(matcher.fields, matcher.level, matcher.who)
    return None


@remembered(LEADS)
def leads_of(fields: Fields, candidates: Candidates, matcher: Matcher, workers: Workers) -> Scored:
    """Pairs that `scores_of` does not give. They are sought whatever the keys, so they count only if in doubt."""
    door = fields.compound("AddressKey").columns
    found = [np.zeros((2, 0), np.int32)]
    if movers := movers_for(matcher):
        for rows, name in movers.leads:
            a, b = pairs = _pairs_sharing(rows, name, candidates)
            found.append(pairs[:, np.logical_or.reduce([column.codes[a] != column.codes[b] for column in door])])
        found += _under_other_names(fields, candidates, matcher)
    a, b = np.concatenate(found, axis=1)
    keys, scored, order = pair_keys(a, b), scores_of(fields, candidates, matcher, workers), fields.batch.ref_order
    new = first_of_each(number_rows([np.minimum(a, b), np.maximum(a, b)]))
    new = new[~is_among(keys[new], np.sort(pair_keys(scored.a, scored.b))) & candidates.scope.may_pair(a[new], b[new])]
    pairs = in_order(order, a[new], b[new]).astype(np.int32)
    chunks = workers.split(pairs, _PAIRS_SCORED_AT_ONCE)
    return end_to_end(workers.map(lambda chunk: matcher.score(chunk[0], chunk[1]), chunks))


def _under_other_names(fields: Fields, candidates: Candidates, matcher: Matcher) -> Iterator[Ints]:
    """Rows with an identifier in common and, if they are people, a forename; but with other surnames or companies."""
    *kept, changed = (fields.coded(field).codes for field in matcher.description.mover_key)
    for field in (IDENTIFIER_FIELDS[name] for name in matcher.components if is_id(fields, name)):
        columns = columns_of(fields, field)
        rows, values = filled_cells(columns)
        # Thousands share a birthday.
        also = [*kept, fields.parsed.addresses.premise.codes] if field == "BirthDate" else kept
        a, b = pairs = _pairs_sharing(rows, number_rows([values, *(codes[rows] for codes in also)]), candidates)
        yield pairs[:, changed[a] != changed[b]]


def _pairs_sharing(rows: Ints, numbers: Ints, candidates: Candidates) -> Ints:
    """Every two of the compared rows that have one number, unless very many have it."""
    compared = candidates.exact.compared[rows]
    rows, numbers = rows[compared], numbers[compared]
    sizes = np.bincount(numbers).take(numbers)
    few = (sizes > 1) & (sizes <= _MOST_ROWS_IN_A_LEAD)
    numbers, order = sort_with_order(numbers[few])
    return np.array(pairs_in_runs(rows[few][order], later_in_run(numbers)), np.int32)
