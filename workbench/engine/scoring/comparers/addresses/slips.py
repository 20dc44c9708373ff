"""Says which addresses that do not agree may yet be one door, written wrongly. Only a rare name can vouch for it."""

import numpy as np

from workbench.core.arrays import Ints, Mask
from workbench.core.matching import Grade, Part
from workbench.engine.scoring.comparers.addresses import tuning
from workbench.engine.scoring.comparers.addresses.places import (
    AddressFacts,
    other_doors_by_postcode,
    other_towns_in_other_countries,
)
from workbench.engine.scoring.rule_lists import FirstRuleWins, Holds, Rule, fact
from workbench.parsing.addresses.doors import Use
from workbench.parsing.addresses.parse import Addresses
from workbench.parsing.addresses.vocabulary import directions
from workbench.parsing.text.words import address_words


class SlipFacts(AddressFacts):
    @fact
    def in_one_town(self) -> Mask:
        """Or at one postcode. A row that gives no place contradicts none."""
        near = (self.postcode != Grade.NO_MATCH) & (self.town != Part.UNEQUAL)
        return self.same_postcode | near | ((self.town <= Part.CONTAINS) & ~self.differ(self.source.area))


def other_doors(pairs: SlipFacts) -> Mask:
    return (
        ~pairs.same_door
        | (pairs.premise == Part.UNEQUAL)
        | (pairs.box == Part.UNEQUAL)
        | other_doors_by_postcode(pairs)
    )


def other_dwellings(pairs: SlipFacts) -> Mask:
    """Two units are offices only if a word such as Suite says so, and none such as Apt says otherwise."""
    columns, units = pairs.source, pairs.source.parsed.units
    one, other = pairs.sides(units.use)
    other_blocks = pairs.differ(units.block.codes) & pairs.either(units.flat.filled)
    offices = ((one | other) == Use.OFFICE) & ~other_blocks
    clash = (pairs.flat == Part.UNEQUAL) | (pairs.leftovers == Part.UNEQUAL)
    return (
        (clash & ~offices) | pairs.either_way(columns.doors.flat_is_not_number) | pairs.differ(columns.buildings.code)
    )


def other_houses(pairs: SlipFacts) -> Mask:
    """Two terraces of one street, or two cottages of one farm."""
    terraces = (pairs.building == Part.UNEQUAL) & pairs.both(pairs.source.parsed.building_is_numbered)
    return terraces | pairs.differ(pairs.source.buildings.inner)


def other_numbered_streets(pairs: SlipFacts) -> Mask:
    return pairs.differ(pairs.source.parsed.street.number.codes)


def other_directions(pairs: SlipFacts) -> Mask:
    """North Main Street and South Main Street both exist."""
    return pairs.differ(pairs.source.parsed.street.direction.codes)


def box_is_not_enough(pairs: SlipFacts) -> Holds:
    """Where the settings say that a box does not stand for the address."""
    return not pairs.source.options.match_box_and_postcode and pairs.same_box & ~pairs.same_street


def other_states(pairs: SlipFacts) -> Mask:
    named = pairs.differ(pairs.source.state) | pairs.differ(pairs.source.country)
    return (named & ~pairs.same_postcode) | other_towns_in_other_countries(pairs)


def other_street_type(pairs: SlipFacts) -> Mask:
    """Maple Street and Maple Avenue. Also one street, with another suite or postal district."""
    return pairs.in_one_town & pairs.source.lines.typo(*pairs.sides(pairs.source.street_name))


def clipped_street(pairs: SlipFacts) -> Mask:
    """Penn Avenue and Pennsylvania Avenue."""
    clipped = pairs.source.lines.begins(*pairs.sides(pairs.source.street_name), tuning.SHORTEST_CLIPPED_STREET)
    return pairs.in_one_town & pairs.same(pairs.source.parsed.street.kind.codes) & clipped


def words_left_out(pairs: SlipFacts) -> Mask:
    """King Drive and Martin Luther King Drive. A row with no street has left them all out."""

    def holds(some: SlipFacts) -> Mask:
        one, other = (_own_words(pairs.source.parsed, rows) for rows in (some.a, some.b))
        return np.array([bool(x & y) and (x <= y or y <= x) for x, y in zip(one, other, strict=True)], bool)

    no_street = pairs.same_postcode & pairs.street_missing & (pairs.building != Part.UNEQUAL)
    return no_street | pairs.where(pairs.in_one_town, holds)


def _own_words(address: Addresses, rows: Ints) -> list[set[str]]:
    """The words of each row's street, or else its building, but for those that any may have."""
    parts = address.street.full, address.street.kind, address.building
    general = directions() | address_words("building").keys()
    texts = zip(*(part.take(rows).text().to_pylist() for part in parts), strict=True)
    return [set((street or building).split()) - general - {kind} for street, kind, building in texts]


def wrong_postcode(pairs: SlipFacts) -> Mask:
    """In one town. Two towns of one name may each have a High Street, unless a state says that they are one."""
    one_town = (pairs.town <= Part.CONTAINS) & (pairs.same(pairs.source.state) | _on_uncommon_street(pairs))
    return pairs.same_way & one_town


def neighbouring_town(pairs: SlipFacts) -> Mask:
    """In one postal district or area, or else on an uncommon street in one state or at a high number."""
    columns = pairs.source
    one_state = pairs.same(columns.state)
    near = pairs.same(columns.parsed.postcode.outward.codes) | (
        pairs.same(columns.area) & one_state & pairs.same_street
    )
    high = columns.doors.low.take(columns.parsed.premise.codes.take(pairs.a)) >= tuning.LOWEST_UNCOMMON_NUMBER
    not_far = (
        one_state | pairs.same(columns.area) | (high & (pairs.premise == Part.EQUAL) & ~pairs.differ(columns.area))
    )
    return pairs.same_way & (near | (not_far & _on_uncommon_street(pairs)))


def _on_uncommon_street(pairs: SlipFacts) -> Mask:
    one, other = (pairs.source.line_is_common.take(name) for name in pairs.sides(pairs.source.street_name))
    return pairs.same_street & ~(one | other)


ONE_DOOR = FirstRuleWins(
    "one_door",
    Rule(other_doors, False),
    Rule(other_dwellings, False, costly=True),
    Rule(other_houses, False),
    Rule(other_numbered_streets, False),
    Rule(other_directions, False),
    Rule(box_is_not_enough, False),
    Rule(other_states, False),
    Rule(other_street_type, True, costly=True),
    Rule(clipped_street, True),
    Rule(wrong_postcode, True),
    Rule(neighbouring_town, True),
    Rule(words_left_out, True, costly=True),
    otherwise=False,
)
