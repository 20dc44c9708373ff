"""Grades addresses and postcodes, and applies the built-in constraints."""

import re
from functools import partial

import numpy as np
import pyarrow.compute as pc

from workbench.core.arrays import Ints, Mask, first_of_each, number_rows
from workbench.core.coded import Coded, share, strings
from workbench.core.matching import Grade, Level, Part
from workbench.core.store.pageable import pageable
from workbench.engine.prepare.fields import Fields
from workbench.engine.scoring.comparers.doors import DoorComparer
from workbench.engine.scoring.comparers.graded import (
    Frequencies,
    Graded,
    Veto,
    among,
    differ,
    grade_of_blanks,
    same,
    veto_flags,
)
from workbench.engine.scoring.comparers.text import Spellings, plain_parts
from workbench.parsing.countries import country_codes
from workbench.parsing.text.folding import squeeze
from workbench.settings.schema import Settings

_GARBLED_WORD = 7  # letters
_FEWEST_FOR_LOCAL = 200
_MOST_STRANGE_LETTERS = 1
_CUT_SHORT = 14  # letters


class PostcodeComparer:
    def __init__(self, fields: Fields, settings: Settings) -> None:
        self._postcode = fields.parsed.addresses.postcode
        code = self._postcode.code
        self._spellings = Spellings(pc.replace_substring(code.values, " ", ""), settings.compare)
        self._frequencies = Frequencies(code)

    def grade(self, a: Ints, b: Ints) -> Graded:
        postcode = self._postcode
        left, right = postcode.code.codes[a], postcode.code.codes[b]
        grade = grade_of_blanks(left == 0, right == 0)
        equal = (left == right) & (left != 0)
        grade[same(postcode.outward.codes, a, b)] = Grade.POSSIBLE
        grade[self._spellings.within(left, right, 1)] = Grade.LIKELY
        grade[equal & ~differ(postcode.inward.codes, a, b)] = Grade.SURE
        return Graded(grade, veto_flags(len(a)), rarity=lambda: self._frequencies.beyond_usual(left, right) * equal)


@pageable
class AddressComparer:
    """An address is a door (number, building or box, and flat), on a street, in a place."""

    def __init__(self, fields: Fields, postcodes: PostcodeComparer, level: Level, settings: Settings) -> None:
        self._address = address = fields.parsed.addresses
        self._postcodes, self._level, self._options = postcodes, level, settings.addresses
        self._constraints = settings.rules.of(level).constraints
        self.doors = DoorComparer(address, settings.addresses, by_side=level is Level.ADDRESS)
        self._lines, self._street, self._building, self._name = fields.memo.get(
            "lines", lambda: _lines(fields, settings)
        )
        self._places = Spellings(squeeze(address.town.values), settings.compare)
        self._post_town = fields.memo.get("post towns", lambda: _usual(address.town, address.postcode.outward))
        self._building_number = address.building.map(partial(re.sub, r"\D", "")).codes
        area = fields.memo.get("areas", lambda: address.postcode.outward.map(_area))
        self._area, self._local = area.codes, _is_local(area, address.town)
        self._state = address.region.codes * address.region.where(lambda names: pc.less_equal(pc.utf8_length(names), 3))
        self._country = address.country.recode(country_codes(address.country.values)).codes
        self._letters = self._lines.letters[self._name] | self._lines.letters[self._building]
        if level is Level.BUSINESS:
            self._building = self._building * ~_named_after_company(fields)
        self._street_sound = fields.sounds("streets", address.street.name.values).codes[address.street.name.codes]
        self._has_door = address.premise.filled | address.building.filled | address.box.filled
        self._has_line = self._has_door | address.street.full.filled
        self._towns_only = not self._has_line.any()
        self._frequencies = Frequencies(address.town if self._towns_only else address.street.full)
        unknown = strings(re.sub(r"\W", "", code).upper() for code in self._options.default_delivery_points)
        point = address.delivery_point
        self._delivery_point = point.only(~point.where(lambda codes: pc.is_in(codes, unknown))).codes

    def grade(self, a: Ints, b: Ints) -> Graded:
        address, town = self._address, self._town_parts(a, b)
        rare = self._address.town if self._towns_only else self._address.street.full
        rarity = partial(self._frequencies.beyond_usual, rare.codes[a], rare.codes[b])
        if self._towns_only:
            grades = np.array([Grade.POSSIBLE] * 5 + [Grade.ONE_EMPTY, Grade.BOTH_EMPTY, Grade.NO_MATCH], np.int8)
            return Graded(grades[town], veto_flags(len(a)), rarity=lambda: rarity() * (town <= Part.CONTAINS))

        premise, flat = self.doors.premise_parts(a, b), self.doors.flat_parts(a, b)
        building, street = self._building_parts(a, b), self._street_parts(a, b)
        box = plain_parts(address.box.codes[a], address.box.codes[b])
        postcode = self._postcodes.grade(a, b).grade
        same_code = same(address.postcode.code.codes, a, b)
        pinpointed = self.pinpointed(a, b)

        # One row's building may be the other's street: "12 Ash Court" and "12 Ash Court, Mill Road".
        crossed = among((street > Part.CONTAINS) & (building > Part.CONTAINS), self._crossed, a, b)
        street[crossed] = Part.CONTAINS
        if self._level is Level.ADDRESS:  # no name vouches that Lake Street is a slip for Lane Street
            names = self._name[a], self._name[b]
            two_streets = self._lines.other_letter(*names) & (self._lines.length[names[0]] <= 4) & ~pinpointed
            street[two_streets] = Part.UNEQUAL
        same_box = box == Part.EQUAL
        same_building, same_street = building <= Part.CONTAINS, street <= Part.CONTAINS
        same_door = (premise <= Part.CONTAINS) | same_building | same_box
        no_streets = (street == Part.ONE_EMPTY) | (street == Part.BOTH_EMPTY)
        same_way = same_street | same_box | (same_building & no_streets)
        same_way |= pinpointed & no_streets & self._has_door[a] & self._has_door[b] & (box != Part.ONE_EMPTY)
        same_way |= pinpointed & same_door & (no_streets | (self._level is not Level.ADDRESS))

        nowhere = (town == Part.BOTH_EMPTY) & (postcode == Grade.BOTH_EMPTY)
        if self._local:
            nowhere = (town != Part.UNEQUAL) & ((postcode == Grade.ONE_EMPTY) | (postcode == Grade.BOTH_EMPTY))
        near_code = (postcode <= Grade.LIKELY) & (town != Part.UNEQUAL)
        # There is more than one Newport, and London has more than one Church Road.
        same_town = (town <= Part.CONTAINS) & ~differ(self._state, a, b)
        same_town &= (postcode != Grade.NO_MATCH) | ~differ(self._area, a, b)
        located = same_code | (same_way & (same_town | near_code | nowhere) & ~differ(self._country, a, b))

        numberless = ~(address.premise.filled[a] & address.premise.filled[b])
        flats_differ = (flat == Part.UNEQUAL) | among(same_building | crossed, self.doors.flat_is_not_number, a, b)
        if self._level is Level.ADDRESS:
            flats_differ |= flat == Part.ONE_EMPTY
        clashes = {
            "location": (Veto.LOCATION, ~located),
            "premise": (Veto.PREMISE, ((premise == Part.UNEQUAL) & ~same_box) | (box == Part.UNEQUAL)),
            "flat": (Veto.FLAT, flats_differ),
            "directional": (Veto.DIRECTIONAL, differ(address.street.direction.codes, a, b)),
            "numeric_street": (Veto.NUMERIC_STREET, differ(address.street.number.codes, a, b)),
            "building": (Veto.BUILDING, (building == Part.UNEQUAL) & numberless & ~same_box),
            "no_empty_premise": (Veto.NO_PREMISE, ~(self._has_door[a] & self._has_door[b])),
        }
        vetoes = veto_flags(len(a), *(clashes[name] for name in self._constraints))

        sure = same_door & located & ((flat == Part.EQUAL) | (flat == Part.BOTH_EMPTY))
        sure &= (street == Part.EQUAL) | ((street == Part.BOTH_EMPTY) & (same_box | (building == Part.EQUAL)))
        sure &= (premise == Part.EQUAL) | ((premise != Part.UNEQUAL) & (same_box | (building == Part.EQUAL)))
        sure &= building != Part.UNEQUAL
        likely = same_way & (vetoes == 0)
        if self._level is Level.FAMILY:  # a street has more than one Smith
            likely &= self._has_door[a] | self._has_door[b] | pinpointed
        if self._level is Level.ADDRESS:
            likely &= (building != Part.UNEQUAL) | ("building" not in self._constraints)
            likely &= (
                same_door
                | (pinpointed & (flat == Part.EQUAL))
                | (self._has_door[a] & self._has_door[b] & (premise != Part.ONE_EMPTY))
            )
        if self._options.match_box_and_postcode:
            sure |= same_box & same_code
        else:
            likely &= ~same_box | same_street | (street == Part.BOTH_EMPTY)
        possible = (same_way & (located | (same_door & (town != Part.UNEQUAL)))) | pinpointed | (same_door & same_code)

        otherwise = grade_of_blanks(~self._has_line[a], ~self._has_line[b])
        grade = np.select([sure, likely, possible], [Grade.SURE, Grade.LIKELY, Grade.POSSIBLE], otherwise)
        vetoes[otherwise != Grade.NO_MATCH] &= np.uint16(Veto.NO_PREMISE)
        return Graded(grade.astype(np.int8), vetoes, rarity=lambda: rarity() * (same_street & ~crossed))

    def may_agree(self, a: Ints, b: Ints) -> Mask:
        """Integer tests that are false only for rows with other streets, other buildings and other postcodes."""
        address = self._address
        one, other = self._lines.letters[self._name[a]], self._lines.letters[self._name[b]]
        strange = np.minimum(np.bitwise_count(one & ~self._letters[b]), np.bitwise_count(other & ~self._letters[a]))
        hopeful: Mask = (strange <= _MOST_STRANGE_LETTERS) | same(address.postcode.code.codes, a, b)
        return hopeful | same(self._street_sound, a, b) | same(address.box.codes, a, b)

    def pinpointed(self, a: Ints, b: Ints) -> Mask:
        """One postcode, and one that covers only a few doors."""
        return same(self._address.postcode.code.codes, a, b) & same(self._address.postcode.inward.codes, a, b)

    def delivery_points_differ(self, a: Ints, b: Ints) -> Mask:
        return differ(self._delivery_point, a, b)

    def _street_parts(self, a: Ints, b: Ints) -> Ints:
        street = self._address.street
        parts = self._text_parts(self._street[a], self._street[b])
        places = np.flatnonzero(parts == Part.UNEQUAL)
        a, b = a[places], b[places]
        # Mill Road is not Mill Lane, but either may be typed as Mill, or with a slip in Mill.
        open_kind = ~differ(street.kind.codes, a, b)
        alike = among(open_kind, self._names_alike, a, b)
        parts[places[alike]] = Part.APPROX
        return parts

    def _names_alike(self, a: Ints, b: Ints) -> Mask:
        street, lines, left, right = self._address.street, self._lines, self._name[a], self._name[b]
        alike = lines.typo(left, right) | same(self._street_sound, a, b) | same(street.number.codes, a, b)
        # A garbled "Rd" or "North" is read as part of the name.
        extra = np.abs(lines.length[left] - lines.length[right])
        for part, overlap in (street.kind, lines.begins), (street.direction, lines.ends):
            lacking = ~part.filled[np.where(lines.length[left] > lines.length[right], a, b)]
            alike |= among(lacking & (extra <= _GARBLED_WORD), partial(overlap, shortest=3), left, right)
        return alike

    def _building_parts(self, a: Ints, b: Ints) -> Ints:
        """Home Farm is not Home Farm Cottage, nor Barn 1 Barn 2, but a long name may have been cut short."""
        left, right = self._building[a], self._building[b]
        parts = self._text_parts(left, right)
        short = np.minimum(self._lines.length[left], self._lines.length[right]) < _CUT_SHORT
        parts[((parts == Part.CONTAINS) & short) | (differ(self._building_number, a, b) & (parts < Part.ONE_EMPTY))] = (
            Part.UNEQUAL
        )
        return parts

    def _text_parts(self, left: Ints, right: Ints) -> Ints:
        parts = plain_parts(left, right)
        places = np.flatnonzero(parts == Part.UNEQUAL)
        left, right = left[places], right[places]
        parts[places[self._lines.begins(left, right, 6) | self._lines.ends(left, right, 9)]] = Part.CONTAINS
        parts[places[self._lines.within(left, right, 1)]] = Part.APPROX
        return parts

    def _crossed(self, a: Ints, b: Ints) -> Mask:
        crossings = (self._text_parts(self._street[x], self._building[y]) <= Part.CONTAINS for x, y in ((a, b), (b, a)))
        return np.logical_or(*crossings)

    def _town_parts(self, a: Ints, b: Ints) -> Ints:
        town, locality = self._address.town.codes, self._address.locality.codes
        parts = plain_parts(town[a], town[b])
        places = np.flatnonzero((parts == Part.UNEQUAL) | (parts == Part.ONE_EMPTY))
        a, b = a[places], b[places]
        alike = self._places.begins(town[a], town[b], 4)
        coded = self._address.postcode.code.filled
        for x, y in (a, b), (b, a):
            alike |= ~coded[y] & (self._post_town[x] == town[y]) & (town[y] != 0)
        for left, right in (town, town), (town, locality), (locality, town), (locality, locality):
            alike |= self._places.typo(left[a], right[b])
        parts[places[alike]] = Part.APPROX
        return parts


def _area(outward: str) -> str:
    return outward[:3] if outward.isdecimal() else re.sub(r"\d.*", "", outward)


def _is_local(area: Coded, town: Coded) -> bool:
    """Whether nearly all the list is in one town or postal area, so that a row which gives neither is there too."""
    counts = [column.counts()[1:] for column in (area, town)]
    return any(rows.sum() >= _FEWEST_FOR_LOCAL and rows.max() >= 0.9 * rows.sum() for rows in counts)


def _named_after_company(fields: Fields) -> Mask:
    """Rows that repeat the company's name as their first line, where it tells no door from another."""
    names = fields.parsed.companies.name, fields.parsed.addresses.building
    starts = (pc.utf8_slice_codeunits(pc.replace_substring(name.values, " ", ""), 0, 8) for name in names)
    company, building = share([name.recode(start) for name, start in zip(names, starts, strict=True)])
    named: Mask = company.codes == building.codes
    return named


def _usual(town: Coded, district: Coded) -> Ints:
    """For each row, the town that most rows of its postal district give."""
    both = np.flatnonzero(town.filled & district.filled)
    together = number_rows([district.codes[both], town.codes[both]])
    examples = both[first_of_each(together)]
    districts = district.codes[examples]
    majority = np.bincount(together) * 2 > np.bincount(district.codes[both])[districts]
    usual = np.zeros(len(district.values), np.int32)
    usual[districts[majority]] = town.codes[examples[majority]]
    return usual[district.codes]


def _lines(fields: Fields, settings: Settings) -> tuple[Spellings, Ints, Ints, Ints]:
    """Streets, buildings and streets' bare names, squeezed and over one set of values."""
    address = fields.parsed.addresses
    columns: list[Coded] = [address.street.full, address.building, address.street.name]
    street, building, name = share([one.recode(pc.replace_substring(one.values, " ", "")) for one in columns])
    return Spellings(street.values, settings.compare), street.codes, building.codes, name.codes
