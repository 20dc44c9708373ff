"""Joins rows that share an exact key, and lets one row stand in for its identical copies."""

from dataclasses import dataclass

import numpy as np
from msgspec import structs

from workbench.core.arrays import Ints, Mask, first_alike, first_of_each, lowest_in_group, number_rows
from workbench.core.matching import Grade, Level
from workbench.core.pairwise import in_order
from workbench.core.store.pageable import Pageable, Paged
from workbench.engine.cache import SIGNATURE, remembered
from workbench.engine.candidates.automatic_keys import compared_fields
from workbench.engine.candidates.keys import BuiltKey, build_key, group_sizes, only_in
from workbench.engine.candidates.scope import FREE, Scope
from workbench.engine.prepare.blocking_keys import chosen_fuzzy_keys
from workbench.engine.prepare.fields import Fields
from workbench.engine.prepare.values import column_of
from workbench.engine.scoring.holders import mobiles
from workbench.engine.scoring.judging import JudgedFacts
from workbench.engine.scoring.matcher import build_matcher
from workbench.engine.scoring.vetoes import Veto, has_any
from workbench.settings import expressions as ast
from workbench.settings.doubts import Doubts
from workbench.settings.grammar import parse_condition, parse_key
from workbench.settings.schema import Settings
from workbench.settings.validation import blaming


@dataclass(frozen=True)
class Exact(Pageable):
    keys: list[BuiltKey]
    a: Paged[Ints]  # the links: the first row of a key's group, and each other row
    b: Paged[Ints]
    twin: Paged[Ints]  # the first of each row's identical copies on its side
    compared: Paged[Mask]  # rows that go on to the fuzzy keys; the others are spoken for by their twins


def match_exactly(fields: Fields, level: Level, automatic: tuple[str, ...], scope: Scope, settings: Settings) -> Exact:
    """`automatic` holds the automatic key's expression if it is in use. The user's own keys always are."""
    order = fields.batch.ref_order
    signature = _signature(fields, level, compared_fields(fields, level, settings), settings)
    with blaming("keys.fuzzy"):
        # Identical rows may differ in what a user's own key reads, and then neither speaks for the other.
        chosen = chosen_fuzzy_keys(fields, settings) or ()
        own = [(part.value, text) for text in chosen for part in parse_key(text).parts]
        keyed = [column_of(fields, value, text).codes for value, text in own]
    twin = lowest_in_group(number_rows([signature, *keyed, scope.side, ~scope.rows]), order)

    keys = []
    compared = scope.rows & ((twin == np.arange(len(twin))) | (scope.side == FREE))
    if automatic:
        repeated = scope.rows & (np.bincount(signature[scope.rows], minlength=len(signature)) > 1).take(signature)
        too_little = _too_little(fields, level, settings, signature, repeated)
        keys.append(BuiltKey(automatic[0], only_in(signature, ~too_little), ()))
        compared &= (twin == np.arange(len(twin))) | too_little
    with blaming("keys.exact"):
        keys += [build_key(fields, text, settings) for text in settings.keys.exact or ()]
    keys = [BuiltKey(key.text, only_in(key.numbers, scope.rows), key.columns) for key in keys]

    links = [np.zeros((2, 0), np.int32), *(_links(key.numbers, scope, order) for key in keys)]
    a, b = np.concatenate(links, axis=1)
    distinct = first_of_each(number_rows([a, b]))
    return Exact(keys, a[distinct], b[distinct], twin, compared)


@remembered(SIGNATURE)
def _signature(fields: Fields, level: Level, compared: list[str], settings: Settings) -> Ints:
    """A number that rows share when they agree on the compared fields and all that post-matching rules look at."""
    columns = [column.codes for name in compared for column in fields.compound(name).columns]
    further = [column for name, one in fields.parsed.contacts.items() if name in compared for column in one.columns[1:]]
    columns += [column.codes for column in (*further, *fields.parsed.kept_apart)]
    with blaming(f"rules.{level}.post"):
        for rule in settings.rules.of(level).post:
            values = ast.values_in(parse_condition(rule.when, pairs=True))
            columns += [column_of(fields, value, rule.when).codes for value in values]
    return first_alike([np.zeros(len(fields), np.int8), *columns])


def _too_little(fields: Fields, level: Level, settings: Settings, signature: Ints, repeated: Mask) -> Mask:
    """Repeated rows that would not even match themselves: two bare "J Smith"s need not be one person."""
    matcher = build_matcher(fields, level, structs.replace(settings, doubts=Doubts()))
    rows = np.flatnonzero(repeated)
    examples = rows[first_of_each(number_rows([signature[rows]]))]
    judged = matcher.judged(matcher.score(examples, examples))
    enough = np.ones(len(signature), bool)
    enough[signature[examples]] = judged.matched | _named_and_reachable(judged)
    return ~enough.take(signature)


def _named_and_reachable(rows: JudgedFacts) -> Mask:
    """Rows, each paired with itself, that have a name and a door, email or mobile, however common or odd."""
    scorer, parsed = rows.source, rows.source.fields.parsed
    if not (scorer.who and scorer.description.compares_place):
        return np.zeros(len(rows), bool)
    door = scorer.where is not None and scorer.where.has_door(rows.a) & (rows.grade("address") <= Grade.POSSIBLE)
    reachable = door | rows.graded("email", Grade.SURE)
    if phones := parsed.contacts.get("Phone"):
        reachable |= phones.in_common(rows.a, rows.a, mobiles(scorer.fields)) != 0
    return (rows.who_grade <= Grade.LIKELY) & reachable & ~has_any(rows.standing_vetoes, Veto.NO_PREMISE)


def _links(numbers: Ints, scope: Scope, order: Ints) -> Ints:
    rows = np.flatnonzero(np.append(group_sizes(numbers) > 1, False).take(numbers)).astype(np.int32)
    first = rows[lowest_in_group(numbers[rows], order[rows])]
    # A row that may not pair with the first is linked to the first that it may pair with.
    barred = ~scope.may_pair(rows, first)
    partner = np.where(barred, rows[lowest_in_group(numbers[rows], order[rows] + barred * np.int64(len(order)))], first)
    linked = scope.may_pair(rows, partner) & (rows != partner)
    rows, partner = rows[linked], partner[linked]
    return in_order(order, partner, rows)
