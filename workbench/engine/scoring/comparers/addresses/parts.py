"""Says how each part of two addresses agrees: door, building, street, town and postcode."""

from collections.abc import Callable
from functools import partial

import numpy as np

from workbench.core.arrays import Ints, Mask
from workbench.core.coded import Coded
from workbench.core.matching import Grade, Part
from workbench.core.pairwise import among
from workbench.engine.scoring.comparers.addresses import tuning
from workbench.engine.scoring.comparers.addresses.columns import AddressColumns
from workbench.engine.scoring.comparers.text import Spellings, compare_column, plain_parts
from workbench.engine.scoring.rule_lists import Facts, FirstRuleWins, Holds, Rule, fact
from workbench.parsing.addresses.continental.streets import is_one_street_name


class AddressParts(Facts[AddressColumns]):
    """Pairs of rows. A fact named for a part is its `Part`, except that the postcode's is its `Grade`."""

    @fact
    def door_reworded(self) -> Mask:
        """One row has its flat in its house number."""
        return self.where(self.only_one(self.source.parsed.flat.filled), DOOR_REWORDED.holds)

    @fact
    def premise(self) -> Ints:
        return _equal_where(self.door_reworded, self.source.doors.premise_parts(self.a, self.b))

    @fact
    def flat(self) -> Ints:
        return _equal_where(self.door_reworded, compare_column(FLAT, self, self.source.parsed.flat.codes))

    @fact
    def leftovers(self) -> Ints:
        return compare_column(LEFTOVERS, self, self.source.parsed.leftovers.codes)

    @fact
    def box(self) -> Ints:
        parts = plain_parts(*self.sides(self.source.parsed.box.codes))
        return BOX.refine(parts, parts == Part.ONE_EMPTY, self)

    @fact
    def building(self) -> Ints:
        return compare_column(BUILDING, self, self.source.building)

    @fact
    def street_as_spelt(self) -> Ints:
        return compare_column(STREET_SPELLING, self, self.source.street)

    @fact
    def street(self) -> Ints:
        return STREET.decide(self)

    @fact
    def town(self) -> Ints:
        parts = towns_as_typed(self)
        return TOWN.refine(parts, (parts == Part.UNEQUAL) | (parts == Part.ONE_EMPTY), self)

    @fact
    def postcode(self) -> Ints:
        return self.source.postcodes.grade(self.a, self.b).grade

    @fact
    def same_postcode(self) -> Mask:
        return self.same(self.source.parsed.postcode.code.codes)

    @fact
    def pinpointed(self) -> Mask:
        """One postcode, and one that covers only a few doors."""
        return self.same_postcode & self.same(self.source.parsed.postcode.inward.codes)

    @fact
    def crossed(self) -> Mask:
        """Neither the streets nor the buildings agree, but one row's building is the other's street."""
        columns = self.source
        agree = partial(_lines_agree, columns.lines)

        def street_is_building(one: Ints, other: Ints) -> Mask:
            building = columns.building[other]
            return among(building != 0, agree, columns.street[one], building)

        neither = (self.street_as_spelt > Part.CONTAINS) & (self.building > Part.CONTAINS)
        return self.where(neither, lambda some: some.either_way(street_is_building))


def _equal_where(equal: Mask, parts: Ints) -> Ints:
    parts[equal] = Part.EQUAL
    return parts


def _lines_agree(lines: Spellings, left: Ints, right: Ints) -> Mask:
    return lines.within(left, right, 1) | _lines_overlap(lines, left, right)


def _lines_overlap(lines: Spellings, left: Ints, right: Ints) -> Mask:
    start, end = tuning.SHORTEST_START_OF_A_LINE, tuning.SHORTEST_END_OF_A_LINE
    return lines.begins(left, right, start) | lines.ends(left, right, end)


# A door with a flat, and one without


def flat_ends_number(pairs: AddressParts) -> Mask:
    """14A, and Flat A at 14. In Edinburgh, 17/3 and Flat 3 at 17."""
    return pairs.either_way(pairs.source.doors.flat_ends_number)


def number_in_building(pairs: AddressParts) -> Mask:
    """2 Ash House, and Flat 2, Ash House."""
    return pairs.where(pairs.either_way(pairs.source.doors.number_is_flat), lambda some: some.building <= Part.CONTAINS)


DOOR_REWORDED = FirstRuleWins(
    "door_reworded", Rule(flat_ends_number, True), Rule(number_in_building, True), otherwise=False
)


# A box, and none


def bare_number_is_the_box(pairs: AddressParts) -> Holds:
    """1051, with no street, is PO Box 1051 if a name vouches for it."""
    columns = pairs.source
    if columns.level.address_stands_alone:
        return False
    return ~pairs.either(columns.parsed.street.full.filled) & pairs.either_way(columns.doors.number_is_box)


BOX = FirstRuleWins("box", Rule(bare_number_is_the_box, Part.EQUAL), otherwise=Part.ONE_EMPTY)


# Two flats, or two sets of leftover numbers and letters, that are not equal


def block_or_room_left_out(pairs: AddressParts) -> Mask:
    """Apt 4, and Building 2 Apt 4."""
    units = pairs.source.parsed.units
    parts = units.block.codes, units.flat.codes, units.room.codes
    shared = np.logical_or.reduce([pairs.same(codes) for codes in parts])
    return shared & ~np.logical_or.reduce([pairs.differ(codes) for codes in parts])


def some_left_out(pairs: AddressParts) -> Mask:
    leftovers = pairs.source.parsed.leftovers
    one, other = (leftovers.values.take(codes).to_pylist() for codes in pairs.sides(leftovers.codes))
    sets = ((set(left.split()), set(right.split())) for left, right in zip(one, other, strict=True))
    return np.array([left <= right or right <= left for left, right in sets], bool)


FLAT = FirstRuleWins("flat", Rule(block_or_room_left_out, Part.CONTAINS), otherwise=Part.UNEQUAL)
LEFTOVERS = FirstRuleWins("leftovers", Rule(some_left_out, Part.CONTAINS), otherwise=Part.UNEQUAL)


# Two buildings that are not equal


def other_numbers(pairs: AddressParts) -> Mask:
    """Barn 1 is not Barn 2."""
    return pairs.differ(pairs.source.buildings.code)


def slip_in_building(pairs: AddressParts) -> Mask:
    """Mill Cottage is not Hill Cottage, and only a name can vouch that Well House is Wall House."""
    lines, sides = pairs.source.lines, pairs.sides(pairs.source.building)
    other_name = lines.other_letter if pairs.source.level.address_stands_alone else lines.other_first_letter
    return lines.within(*sides, 1) & ~other_name(*sides)


def institution_renamed(pairs: AddressParts) -> Mask:
    """Fernlea Care Home, and Fernlea Nursing Home or Fernlea House."""
    names = pairs.source.buildings
    renamed = pairs.same(names.own_name) & pairs.either(names.is_institution)
    return renamed & pairs.pinpointed if pairs.source.level.address_stands_alone else renamed


def inner_building(pairs: AddressParts) -> Mask:
    """Rose Cottage, and Rose Cottage at Home Farm."""
    columns = pairs.source
    return pairs.either_way(lambda x, y: columns.building.take(x) == columns.buildings.inner.take(y))


def long_name_cut_short(pairs: AddressParts) -> Mask:
    """A short one must be whole: Home Farm is not Home Farm Cottage."""
    lines, (left, right) = pairs.source.lines, pairs.sides(pairs.source.building)
    long = np.minimum(lines.length[left], lines.length[right]) >= tuning.SHORTEST_CUT_BUILDING
    return among(long, partial(_lines_overlap, lines), left, right)


BUILDING = FirstRuleWins(
    "building",
    Rule(other_numbers, Part.UNEQUAL),
    Rule(slip_in_building, Part.APPROX),
    Rule(institution_renamed, Part.CONTAINS),
    Rule(inner_building, Part.CONTAINS),
    Rule(long_name_cut_short, Part.CONTAINS),
    otherwise=Part.UNEQUAL,
)


# Two streets that are not equal


def same_name_and_kind(pairs: AddressParts) -> Mask:
    """Calle de Alcalá and Calle Alcalá; Königstraße and Koenigstrasse."""
    columns = pairs.source
    return (
        pairs.same(columns.last_word) & pairs.same(columns.street_name) & pairs.same(columns.parsed.street.kind.codes)
    )


def slip_in_street(pairs: AddressParts) -> Mask:
    return pairs.source.lines.within(*pairs.sides(pairs.source.street), 1)


def street_cut_short(pairs: AddressParts) -> Mask:
    """Where names are compared word by word, only a long one: Via Roma is not Via Romagna."""
    columns = pairs.source
    left, right = pairs.sides(columns.street)
    long = np.minimum(columns.lines.length[left], columns.lines.length[right]) >= tuning.SHORTEST_CUT_STREET
    return among(long | ~other_words(pairs), partial(_lines_overlap, columns.lines), left, right)


def other_kinds(pairs: AddressParts) -> Mask:
    """Mill Road is not Mill Lane, though either may be typed as Mill."""
    return pairs.differ(pairs.source.parsed.street.kind.codes)


def slip_in_name(pairs: AddressParts) -> Mask:
    return pairs.source.lines.typo(*pairs.sides(pairs.source.street_name))


def forenames_shortened(pairs: AddressParts) -> Mask:
    """Via G. Garibaldi. They may be left out if a name vouches for it, or if that is the country's habit."""
    columns = pairs.source

    def holds(some: AddressParts) -> Mask:
        words = columns.parsed.street.name_words
        one, other = (words.take(rows).text().to_pylist() for rows in (some.a, some.b))
        may_omit = some.both(columns.may_lack_forenames) | (not columns.level.address_stands_alone)
        return np.array(list(map(is_one_street_name, one, other, may_omit)), bool)

    return pairs.where(pairs.same(columns.last_word), holds)


def other_words(pairs: AddressParts) -> Mask:
    """Bergstraße is not Weinbergstraße."""
    one, other = pairs.sides(pairs.source.last_word)
    return (one != 0) & (other != 0)


def same_numbered_street(pairs: AddressParts) -> Mask:
    return pairs.same(pairs.source.parsed.street.number.codes)


def garbled_kind(pairs: AddressParts) -> Mask:
    """A mistyped "Road" was read as the end of the name. But Broadway is not Broad Street."""
    columns = pairs.source
    kind, (one, other) = (
        columns.parsed.street.kind,
        (columns.lines.letters[side] for side in pairs.sides(columns.street)),
    )
    strange = np.bitwise_count(np.where(kind.filled[pairs.a], other & ~one, one & ~other))
    plausible = ~pairs.either(kind.filled) | (strange <= tuning.MOST_STRANGE_LETTERS)
    return plausible & _has_garbled_word(pairs, kind, columns.lines.begins)


def garbled_direction(pairs: AddressParts) -> Mask:
    """A mistyped "North" was read as the start of the name."""
    return _has_garbled_word(pairs, pairs.source.parsed.street.direction, pairs.source.lines.ends)


def _has_garbled_word(pairs: AddressParts, part: Coded, overlap: Callable[..., Mask]) -> Mask:
    """The longer name is the shorter and about a word more, and its row lacks this part."""
    length, (left, right) = pairs.source.lines.length, pairs.sides(pairs.source.street_name)
    extra = length[left] - length[right]
    suspect = ~part.filled[np.where(extra > 0, pairs.a, pairs.b)] & (np.abs(extra) <= tuning.LONGEST_GARBLED_WORD)
    return among(suspect, partial(overlap, shortest=tuning.SHORTEST_BARE_STREET), left, right)


# `AddressComparer.may_agree` must be true wherever a rule here lets two streets agree.
STREET_SPELLING = FirstRuleWins(
    "street_spelling",
    Rule(same_name_and_kind, Part.EQUAL),
    Rule(slip_in_street, Part.APPROX),
    Rule(street_cut_short, Part.CONTAINS),
    Rule(other_kinds, Part.UNEQUAL),
    Rule(slip_in_name, Part.APPROX, costly=True),
    Rule(forenames_shortened, Part.APPROX, costly=True),
    Rule(other_words, Part.UNEQUAL),
    Rule(same_numbered_street, Part.APPROX),
    Rule(garbled_kind, Part.APPROX),
    Rule(garbled_direction, Part.APPROX),
    otherwise=Part.UNEQUAL,
)


# Any two streets, beside the rest of the address


def two_short_names(pairs: AddressParts) -> Holds:
    """No name vouches that Lake Street is a slip for Lane Street."""
    if not pairs.source.level.address_stands_alone:
        return False
    lines, (left, right) = pairs.source.lines, pairs.sides(pairs.source.street_name)
    return lines.other_letter(left, right) & (lines.length[left] <= tuning.LONGEST_SHORT_STREET) & ~pairs.pinpointed


def slip_at_another_postcode(pairs: AddressParts) -> Holds:
    """No name vouches that Old Church Road, at another postcode, is Church Road."""
    if not pairs.source.level.address_stands_alone:
        return False
    elsewhere = (pairs.postcode == Grade.POSSIBLE) | (pairs.postcode == Grade.NO_MATCH)
    return elsewhere & pairs.differ(pairs.source.street_name) & ~pairs.same_postcode


def unknown_words_with_no_name(pairs: AddressParts) -> Holds:
    """In a language that is not known, a further word may make another door: 12 ter rue Pasteur."""
    columns = pairs.source
    if not columns.level.address_stands_alone:
        return False

    def other_names(some: AddressParts) -> Mask:
        slip = (slip_in_street(some) | slip_in_name(some)) & ~some.either(columns.parsed.street.number.filled)
        return some.differ(columns.street_name) & ~slip

    return pairs.where(pairs.either(columns.in_unknown_country) & (pairs.street_as_spelt <= Part.CONTAINS), other_names)


def building_is_the_street(pairs: AddressParts) -> Mask:
    """12 Ash Court, beside 12 Ash Court, Mill Road."""
    return pairs.crossed


def as_spelt(pairs: AddressParts) -> Ints:
    return pairs.street_as_spelt


STREET = FirstRuleWins(
    "street",
    Rule(two_short_names, Part.UNEQUAL),
    Rule(slip_at_another_postcode, Part.UNEQUAL),
    Rule(unknown_words_with_no_name, Part.UNEQUAL),
    Rule(building_is_the_street, Part.CONTAINS),
    otherwise=as_spelt,
)


# Two towns that are not equal, or a town and a blank


def town_cut_short(pairs: AddressParts) -> Mask:
    return pairs.source.towns.begins(*pairs.sides(pairs.source.parsed.town.codes), tuning.SHORTEST_CUT_TOWN)


def town_or_locality_alike(pairs: AddressParts) -> Mask:
    """Either of one row's is either of the other's, but for a slip."""
    places = pairs.source.parsed.town.codes, pairs.source.parsed.locality.codes
    return np.logical_or.reduce([pairs.source.towns.typo(x[pairs.a], y[pairs.b]) for x in places for y in places])


def towns_as_typed(pairs: AddressParts) -> Ints:
    return plain_parts(*pairs.sides(pairs.source.parsed.town.codes))


TOWN = FirstRuleWins(
    "town",
    Rule(town_cut_short, Part.APPROX),
    Rule(town_or_locality_alike, Part.APPROX, costly=True),
    otherwise=towns_as_typed,
)
