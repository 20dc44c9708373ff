"""Grades addresses, and applies the built-in constraints.

An address is a *door* (a number, building or box, and a flat), on a *way* (a street, or what stands in for one), in a
*place* (a postcode or town).
"""

from functools import partial

import numpy as np

from workbench.core.arrays import Floats, Ints, Mask
from workbench.core.matching import Grade, Level, Part
from workbench.core.pairwise import among, differ, same
from workbench.core.store.pageable import Pageable
from workbench.engine.prepare.fields import Fields
from workbench.engine.scoring.comparers.addresses import tuning
from workbench.engine.scoring.comparers.addresses.columns import AddressColumns
from workbench.engine.scoring.comparers.addresses.constraints import VETOES, other_places_are_vetoed
from workbench.engine.scoring.comparers.addresses.parts import AddressParts
from workbench.engine.scoring.comparers.addresses.places import SAME_PLACE, AddressFacts, other_districts
from workbench.engine.scoring.comparers.addresses.postcodes import PostcodeComparer
from workbench.engine.scoring.comparers.addresses.slips import ONE_DOOR, SlipFacts
from workbench.engine.scoring.comparers.graded import Frequencies, Graded
from workbench.engine.scoring.rule_lists import FirstRuleWins, Holds, Rule, fact
from workbench.engine.scoring.vetoes import Veto, VetoBits, no_vetoes
from workbench.settings.schema import Settings


class GradeFacts(AddressFacts):
    @fact
    def vetoes(self) -> Ints:
        """A row with no address clashes with nothing, so it can break only the constraint that asks for a door."""
        vetoes = VETOES.vetoes(self)
        vetoes[~self.both(self.source.has_line)] &= VetoBits(Veto.NO_PREMISE)
        return vetoes


# What keeps two addresses on one way, with no veto, from being likely


def no_door_among_namesakes(pairs: GradeFacts) -> Holds:
    """A street has more than one Smith."""
    return pairs.source.level.street_holds_namesakes and ~pairs.either(pairs.source.has_door) & ~pairs.pinpointed


def other_building_with_no_name(pairs: GradeFacts) -> Holds:
    """Even at one house number, where the constraint does not apply. An unmarked name there may be a firm's."""
    columns = pairs.source
    if not columns.level.address_stands_alone or "building" not in columns.constraints:
        return False
    return (pairs.building == Part.UNEQUAL) & ~pairs.either(columns.parsed.building_is_unmarked)


def part_missing_with_no_name(pairs: GradeFacts) -> Holds:
    """3 Mill Cottages, Back Lane is not 3 Back Lane, and Rose Cottage at Home Farm is not Home Farm."""
    columns = pairs.source
    if not columns.level.address_stands_alone:
        return False
    terrace = (pairs.building == Part.ONE_EMPTY) & pairs.either(columns.parsed.building_is_numbered) & ~pairs.crossed
    within = (pairs.building == Part.EQUAL) & pairs.only_one(columns.parsed.inner_building.filled)
    unexplained = (pairs.leftovers == Part.ONE_EMPTY) | (pairs.leftovers == Part.CONTAINS)
    return terrace | within | (unexplained & (pairs.flat != Part.EQUAL))


def door_unknown_with_no_name(pairs: GradeFacts) -> Holds:
    """Only a name could say that a row with no number is at the other's door."""
    if not pairs.source.level.address_stands_alone:
        return False
    same_flat = pairs.pinpointed & (pairs.flat == Part.EQUAL)
    return ~(pairs.same_door | same_flat | (pairs.both_have_doors & (pairs.premise != Part.ONE_EMPTY)))


def box_without_the_street(pairs: GradeFacts) -> Holds:
    """Unless the settings let a box stand for the address, any streets beside it must agree too."""
    if pairs.source.options.match_box_and_postcode:
        return False
    return pairs.same_box & ~pairs.same_street & (pairs.street != Part.BOTH_EMPTY)


NOT_LIKELY = FirstRuleWins(
    "address_not_likely",
    Rule(no_door_among_namesakes, True),
    Rule(other_building_with_no_name, True),
    Rule(part_missing_with_no_name, True),
    Rule(door_unknown_with_no_name, True),
    Rule(box_without_the_street, True),
    otherwise=False,
)


# Grades


def same_box_and_postcode(pairs: GradeFacts) -> Holds:
    return pairs.source.options.match_box_and_postcode and pairs.same_box & pairs.same_postcode


def same_door_street_and_place(pairs: GradeFacts) -> Mask:
    """With no slip in any. An equal box or building stands in for a missing number or street."""
    stand_in = pairs.same_box | (pairs.building == Part.EQUAL)
    number = (pairs.premise == Part.EQUAL) | ((pairs.premise != Part.UNEQUAL) & stand_in)
    street = (pairs.street == Part.EQUAL) | ((pairs.street == Part.BOTH_EMPTY) & stand_in)
    flat = (pairs.flat == Part.EQUAL) | (pairs.flat == Part.BOTH_EMPTY)
    rest = np.equal(*pairs.sides(pairs.source.parsed.rest.codes))
    return number & flat & rest & (pairs.building != Part.UNEQUAL) & street & pairs.same_place


def same_way_and_no_veto(pairs: GradeFacts) -> Mask:
    """A slip in the street, or a number or flat on one row only."""
    return pairs.same_way & (pairs.vetoes == 0) & ~NOT_LIKELY.holds(pairs)


def same_door_by_postcode(pairs: GradeFacts) -> Mask:
    """Where each door has its own, and its address may be only a townland."""
    return pairs.same_postcode & pairs.both(pairs.source.has_own_postcode) & (pairs.vetoes == 0)


def same_flat_or_district_alone(pairs: GradeFacts) -> Holds:
    """With a name to vouch for it. At a fine postcode, what was taken for a district may be a house: Woodside."""
    if pairs.source.level.address_stands_alone:
        return False
    district = pairs.pinpointed & pairs.same(pairs.source.parsed.locality.codes) & (pairs.flat != Part.UNEQUAL)
    return ~pairs.either(pairs.source.has_line) & (district | ((pairs.flat == Part.EQUAL) & pairs.same_postcode))


def same_way_and_place(pairs: GradeFacts) -> Mask:
    """But another door, or none."""
    return pairs.same_way & pairs.same_place


def same_door_and_way_in_unknown_place(pairs: GradeFacts) -> Mask:
    return pairs.same_way & pairs.same_door & (pairs.town != Part.UNEQUAL)


def same_fine_postcode(pairs: GradeFacts) -> Mask:
    return pairs.pinpointed


def same_door_and_postcode(pairs: GradeFacts) -> Mask:
    return pairs.same_door & pairs.same_postcode


def both_blank(pairs: GradeFacts) -> Mask:
    return ~pairs.either(pairs.source.has_line)


def one_blank(pairs: GradeFacts) -> Mask:
    return pairs.only_one(pairs.source.has_line)


GRADES = FirstRuleWins(
    "address",
    Rule(same_box_and_postcode, Grade.SURE),
    Rule(same_door_street_and_place, Grade.SURE),
    Rule(same_way_and_no_veto, Grade.LIKELY),
    Rule(same_door_by_postcode, Grade.LIKELY),
    Rule(same_flat_or_district_alone, Grade.LIKELY),
    Rule(same_way_and_place, Grade.POSSIBLE),
    Rule(same_door_and_way_in_unknown_place, Grade.POSSIBLE),
    Rule(same_fine_postcode, Grade.POSSIBLE),
    Rule(same_door_and_postcode, Grade.POSSIBLE),
    Rule(both_blank, Grade.BOTH_EMPTY),
    Rule(one_blank, Grade.ONE_EMPTY),
    otherwise=Grade.NO_MATCH,
)


# Grades in lists that have towns, but no doors or streets


def same_town(pairs: AddressParts) -> Mask:
    return pairs.town <= Part.CONTAINS


def both_towns_blank(pairs: AddressParts) -> Mask:
    return pairs.town == Part.BOTH_EMPTY


def one_town_blank(pairs: AddressParts) -> Mask:
    return pairs.town == Part.ONE_EMPTY


TOWN_GRADES = FirstRuleWins(
    "town_alone",
    Rule(same_town, Grade.POSSIBLE),
    Rule(both_towns_blank, Grade.BOTH_EMPTY),
    Rule(one_town_blank, Grade.ONE_EMPTY),
    otherwise=Grade.NO_MATCH,
)


# Screens, which must pass whatever a rule lets agree


def _may_share_a_way(pairs: AddressFacts) -> Mask:
    columns, address = pairs.source, pairs.source.parsed
    one, other = map(columns.lines.letters.take, pairs.sides(columns.street_name))
    own, others = pairs.sides(columns.letters)
    strange = np.minimum(np.bitwise_count(one & ~others), np.bitwise_count(other & ~own))
    hopeful: Mask = strange <= tuning.MOST_STRANGE_LETTERS
    return hopeful | pairs.same(address.street.number.codes) | pairs.same(address.box.codes)


def _may_be_near(pairs: AddressFacts) -> Holds:
    """Every town has a High Street. In two districts, only one door can make anything of that."""
    if not (other_places_are_vetoed(pairs.source.constraints) and SAME_PLACE.is_on(other_districts)):
        return True
    return ~pairs.where(pairs.both(pairs.source.has_line) & other_districts(pairs), lambda far: ~far.same_door)


class AddressComparer(Pageable):
    def __init__(self, fields: Fields, postcodes: PostcodeComparer, level: Level, settings: Settings) -> None:
        self._columns = columns = AddressColumns(fields, postcodes, level, settings)
        self._towns_only = not columns.has_line.any()
        self._rare_column = columns.parsed.town if self._towns_only else columns.parsed.street.full
        self._frequencies = Frequencies(self._rare_column)

    def grade(self, a: Ints, b: Ints) -> Graded:
        pairs = GradeFacts(self._columns, a, b)
        if self._towns_only:
            return Graded(
                grade=TOWN_GRADES.decide(pairs),
                vetoes=no_vetoes(len(a)),
                rarity=lambda: self._rarity(pairs) * same_town(pairs),
                deciding_rules=partial(TOWN_GRADES.deciding_rules, pairs),
            )
        return Graded(
            grade=GRADES.decide(pairs),
            vetoes=pairs.vetoes,
            rarity=lambda: self._rarity(pairs) * (pairs.same_street & ~pairs.crossed),
            deciding_rules=partial(GRADES.deciding_rules, pairs),
            veto_rules=partial(VETOES.rules_behind, pairs),
        )

    def may_agree(self, a: Ints, b: Ints) -> Mask:
        """Cheap tests, false only for rows at other postcodes, and on other streets or at other doors far apart."""
        pairs = AddressFacts(self._columns, a, b)
        return pairs.same_postcode | pairs.where(
            ~pairs.same_postcode, lambda some: some.where(_may_share_a_way(some), _may_be_near)
        )

    def one_door_but_for_a_slip(self, a: Ints, b: Ints) -> Mask:
        """One house number on one street, whatever is wrong with the place, the street's type or an office's suite.

        Never two dwellings. It also holds where nothing is wrong.
        """
        return among(self.may_agree(a, b), lambda x, y: ONE_DOOR.holds(SlipFacts(self._columns, x, y)), a, b)

    def buildings_may_be_slips(self, a: Ints, b: Ints) -> Mask:
        """Each could be a slip for one name, though not for the other. East Lodge and West Lodge could not."""
        columns = self._columns
        sides = columns.building.take(a), columns.building.take(b)
        alike = columns.lines.within(*sides, 2) & same(columns.lines.initial, *sides)
        return alike & ~differ(columns.buildings.code, a, b) & ~differ(columns.buildings.inner, a, b)

    def has_door(self, rows: Ints) -> Mask:
        """Whether each row has a house number, a building or a box. A placeholder or a bare town has none."""
        return self._columns.has_door.take(rows)

    def pinpointed(self, a: Ints, b: Ints) -> Mask:
        """One postcode, and one that covers only a few doors."""
        return AddressParts(self._columns, a, b).pinpointed

    def delivery_points_differ(self, a: Ints, b: Ints) -> Mask:
        return differ(self._columns.delivery_point, a, b)

    def _rarity(self, pairs: AddressParts) -> Floats:
        return self._frequencies.beyond_usual(*pairs.sides(self._rare_column.codes))
