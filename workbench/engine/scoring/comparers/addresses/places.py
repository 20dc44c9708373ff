"""Says from the parts of two addresses whether they have the same door, the same way and the same place."""

from workbench.core.arrays import Mask
from workbench.core.matching import Grade, Part
from workbench.engine.scoring.comparers.addresses.parts import AddressParts
from workbench.engine.scoring.rule_lists import FirstRuleWins, Holds, Rule, fact


class AddressFacts(AddressParts):
    @fact
    def same_box(self) -> Mask:
        return self.box == Part.EQUAL

    @fact
    def same_building(self) -> Mask:
        return self.building <= Part.CONTAINS

    @fact
    def same_street(self) -> Mask:
        return self.street <= Part.CONTAINS

    @fact
    def street_missing(self) -> Mask:
        """From either row, or both."""
        return (self.street == Part.ONE_EMPTY) | (self.street == Part.BOTH_EMPTY)

    @fact
    def both_have_doors(self) -> Mask:
        return self.both(self.source.has_door)

    @fact
    def same_door(self) -> Mask:
        """Flats aside."""
        return (self.premise <= Part.CONTAINS) | self.same_building | self.same_box

    @fact
    def one_site(self) -> Mask:
        """Firms at one fine postcode, where their building may go by several names."""
        return self.pinpointed & self.source.level.compares_company

    @fact
    def same_way(self) -> Mask:
        return SAME_WAY.holds(self)

    @fact
    def same_place(self) -> Mask:
        return SAME_PLACE.holds(self)


# The same street, or what stands in for one


def same_street(pairs: AddressFacts) -> Mask:
    return pairs.same_street


def same_box(pairs: AddressFacts) -> Mask:
    return pairs.same_box


def building_for_missing_street(pairs: AddressFacts) -> Mask:
    return pairs.same_building & pairs.street_missing


def postcode_for_missing_street(pairs: AddressFacts) -> Mask:
    """Both rows need a door, and a box is no door on the other's street."""
    return pairs.pinpointed & pairs.street_missing & pairs.both_have_doors & (pairs.box != Part.ONE_EMPTY)


def same_door_at_fine_postcode(pairs: AddressFacts) -> Mask:
    """With a name to vouch for it, this outweighs even another street."""
    return pairs.pinpointed & pairs.same_door & (pairs.street_missing | (not pairs.source.level.address_stands_alone))


def door_with_no_street(pairs: AddressFacts) -> Mask:
    """One number in one place is all that either row has, as in a village whose streets have no names."""
    bare = (pairs.street == Part.BOTH_EMPTY) & (pairs.building == Part.BOTH_EMPTY) & (pairs.premise == Part.EQUAL)
    return bare & (pairs.same_postcode | (pairs.town == Part.EQUAL))


SAME_WAY = FirstRuleWins(
    "same_way",
    Rule(same_street, True),
    Rule(same_box, True),
    Rule(building_for_missing_street, True),
    Rule(postcode_for_missing_street, True),
    Rule(same_door_at_fine_postcode, True),
    Rule(door_with_no_street, True),
    otherwise=False,
)


# The same postcode, or the same way in what may be one town


def other_towns_in_other_countries(pairs: AddressFacts) -> Mask:
    """4600 is Wels in Austria, and Olten in Switzerland. A country alone is too often a form's default."""
    return pairs.where(pairs.differ(pairs.source.read_as), lambda some: some.town == Part.UNEQUAL)


def same_postcode(pairs: AddressFacts) -> Mask:
    return pairs.same_postcode


def other_ways(pairs: AddressFacts) -> Mask:
    return ~pairs.same_way


def other_countries(pairs: AddressFacts) -> Mask:
    return pairs.differ(pairs.source.country)


def other_districts(pairs: AddressFacts) -> Mask:
    """There is more than one Newport, and London has more than one Church Road.

    A town's coarser postcodes are often mistaken for each other, so there a name vouches for any of one area.
    """
    columns, unlike = pairs.source, pairs.postcode == Grade.NO_MATCH
    if columns.level.address_stands_alone:
        return unlike
    return unlike & (pairs.either(columns.has_fine_postcode) | pairs.differ(columns.area))


def other_doors_by_postcode(pairs: AddressFacts) -> Mask:
    """Where each door has its own postcode, as in Ireland. No two that are a slip apart are neighbours."""
    return pairs.both(pairs.source.has_own_postcode) & (pairs.postcode > Grade.LIKELY)


def other_post_offices(pairs: AddressFacts) -> Holds:
    """Each has its own box 12, and no name vouches for a slip in the postcode."""
    if not pairs.source.level.address_stands_alone:
        return False
    return pairs.same_box & ~pairs.same_street & pairs.differ(pairs.source.parsed.postcode.outward.codes)


def same_town(pairs: AddressFacts) -> Mask:
    return (pairs.town <= Part.CONTAINS) & ~pairs.differ(pairs.source.state)


def slip_in_postcode(pairs: AddressFacts) -> Mask:
    return (pairs.postcode <= Grade.LIKELY) & (pairs.town != Part.UNEQUAL)


def neither_gives_a_place(pairs: AddressFacts) -> Holds:
    """Every town has a 14 High Street, so this needs a door, and a name to vouch for it."""
    if pairs.source.level.address_stands_alone:
        return False
    return (pairs.town == Part.BOTH_EMPTY) & (pairs.postcode == Grade.BOTH_EMPTY) & pairs.either(pairs.source.has_door)


def unplaced_in_local_list(pairs: AddressFacts) -> Holds:
    """Where nearly all the list is in one town or postal area, a row that gives neither is there too."""
    if not pairs.source.list_is_local:
        return False
    return (pairs.town != Part.UNEQUAL) & ((pairs.postcode == Grade.ONE_EMPTY) | (pairs.postcode == Grade.BOTH_EMPTY))


SAME_PLACE = FirstRuleWins(
    "same_place",
    Rule(other_towns_in_other_countries, False),
    Rule(same_postcode, True),
    Rule(other_ways, False),
    Rule(other_countries, False),
    Rule(other_districts, False),
    Rule(other_doors_by_postcode, False),
    Rule(other_post_offices, False),
    Rule(same_town, True),
    Rule(slip_in_postcode, True),
    Rule(neither_gives_a_place, True),
    Rule(unplaced_in_local_list, True),
    otherwise=False,
)
