"""The vetoes on addresses. Each applies only if the level's `constraints` setting names it."""

from collections.abc import Collection

from workbench.core.matching import Part
from workbench.engine.scoring.comparers.addresses.places import AddressFacts
from workbench.engine.scoring.rule_lists import Holds, VetoRules
from workbench.engine.scoring.vetoes import Veto


def other_places(pairs: AddressFacts) -> Holds:
    return "location" in pairs.source.constraints and ~pairs.same_place


def other_house_numbers(pairs: AddressFacts) -> Holds:
    """Beside one box, the numbers do not matter."""
    return "premise" in pairs.source.constraints and (pairs.premise == Part.UNEQUAL) & ~pairs.same_box


def other_boxes(pairs: AddressFacts) -> Holds:
    return "premise" in pairs.source.constraints and pairs.box == Part.UNEQUAL


def other_flats(pairs: AddressFacts) -> Holds:
    return "flat" in pairs.source.constraints and pairs.flat == Part.UNEQUAL


def flat_is_not_the_number(pairs: AddressFacts) -> Holds:
    """Flat 1, Ash House, beside 2 Ash House."""
    if "flat" not in pairs.source.constraints:
        return False
    clash = pairs.source.doors.flat_is_not_number
    return pairs.where(pairs.same_building | pairs.crossed, lambda some: some.either_way(clash))


def flat_missing_with_no_name(pairs: AddressFacts) -> Holds:
    """Only a name could say that a row with no flat is at the other's."""
    if "flat" not in pairs.source.constraints or not pairs.source.level.address_stands_alone:
        return False
    return (pairs.flat == Part.ONE_EMPTY) | (pairs.flat == Part.CONTAINS)


def other_leftovers(pairs: AddressFacts) -> Holds:
    """Gate 4 and Gate 5; Stair A and Stair B."""
    if "flat" not in pairs.source.constraints:
        return False
    return (pairs.leftovers == Part.UNEQUAL) | pairs.differ(pairs.source.buildings.code)


def other_directions(pairs: AddressFacts) -> Holds:
    """North Main Street and South Main Street."""
    return "directional" in pairs.source.constraints and pairs.differ(pairs.source.parsed.street.direction.codes)


def other_numbered_streets(pairs: AddressFacts) -> Holds:
    """41st Street and 42nd Street."""
    return "numeric_street" in pairs.source.constraints and pairs.differ(pairs.source.parsed.street.number.codes)


def other_buildings(pairs: AddressFacts) -> Holds:
    """Where no box or pair of numbers on the street says which door it is."""
    columns = pairs.source
    if "building" not in columns.constraints:
        return False
    numbered = pairs.both(columns.parsed.premise.filled) & ~pairs.both(columns.parsed.building_is_numbered)
    return (pairs.building == Part.UNEQUAL) & ~numbered & ~pairs.same_box & ~pairs.one_site


def other_inner_buildings(pairs: AddressFacts) -> Holds:
    """Rose Cottage and Ivy Cottage, at Home Farm. On a firm's row, such a line is its own name or department."""
    columns = pairs.source
    if "building" not in columns.constraints or columns.level.compares_company:
        return False
    inner = columns.buildings.inner
    return pairs.where(pairs.differ(inner), lambda some: ~columns.lines.within(*some.sides(inner), 1))


def door_missing(pairs: AddressFacts) -> Holds:
    return "no_empty_premise" in pairs.source.constraints and ~pairs.both_have_doors


VETOES = VetoRules(
    "address_veto",
    (other_places, Veto.LOCATION),
    (other_house_numbers, Veto.PREMISE),
    (other_boxes, Veto.PREMISE),
    (other_flats, Veto.FLAT),
    (flat_is_not_the_number, Veto.FLAT),
    (flat_missing_with_no_name, Veto.FLAT),
    (other_leftovers, Veto.ADDRESS_REST),
    (other_directions, Veto.DIRECTIONAL),
    (other_numbered_streets, Veto.NUMERIC_STREET),
    (other_buildings, Veto.BUILDING),
    (other_inner_buildings, Veto.BUILDING),
    (door_missing, Veto.NO_PREMISE),
)


def other_doors_are_vetoed(constraints: Collection[str]) -> bool:
    """Whether different house or box numbers rule a match out, so that the keys need not pair them."""
    return "premise" in constraints and VETOES.is_on(other_house_numbers) and VETOES.is_on(other_boxes)


def other_places_are_vetoed(constraints: Collection[str]) -> bool:
    return "location" in constraints and VETOES.is_on(other_places)
