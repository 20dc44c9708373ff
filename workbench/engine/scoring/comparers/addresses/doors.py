"""Compares house numbers and flats. In the rules, a pair is the codes of two house numbers that are not equal."""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from workbench.core.arrays import Ints, Mask, to_numpy
from workbench.core.coded import Coded, change_where, map_text, share
from workbench.core.matching import Part
from workbench.core.store.pageable import Pageable, Paged
from workbench.engine.scoring.comparers.addresses import tuning
from workbench.engine.scoring.comparers.text import compare_codes
from workbench.engine.scoring.rule_lists import Facts, FirstRuleWins, Holds, Rule
from workbench.parsing.addresses.parse import Addresses
from workbench.settings import reading

NumberFacts = Facts["DoorComparer"]
_STEM_AND_ENDING = r"^(\d+)(?:(\pL)|/(.+))$"  # 14A; 17/3


def same_but_for_hyphen(pairs: NumberFacts) -> Holds:
    """41-25 and 4125, in Queens."""
    return pairs.same(pairs.source.without_hyphen)


def within_range(pairs: NumberFacts) -> Holds:
    """13 lies in 11-15."""
    doors = pairs.source
    low, high = doors.low, doors.high

    def lies_in(inner: Ints, outer: Ints) -> Mask:
        inside = (low[outer] < high[outer]) & (low[outer] <= low[inner]) & (high[inner] <= high[outer])
        across_the_road = ((high[outer] - low[outer]) % 2 == 0) & ((low[inner] - low[outer]) % 2 == 1)
        # Two hyphenated numbers are two addresses, as in Queens: 37-12 and 37-50.
        return inside & ~doors.hyphened[inner] & ~(across_the_road & doors.by_side)

    return doors.options.premise_ranges and pairs.either_way(lies_in)


def same_but_for_letter(pairs: NumberFacts) -> Holds:
    """12 and 12a."""
    return pairs.source.options.ignore_premise_suffix and pairs.same(pairs.source.without_letter)


def digits_transposed(pairs: NumberFacts) -> Holds:
    """41 and 14."""
    return pairs.source.options.loose_premise and pairs.same(pairs.source.sorted_digits)


def same_before_slash(pairs: NumberFacts) -> Holds:
    """88 and 88/2, but not 88/1 and 88/2."""
    doors = pairs.source
    return doors.options.loose_premise and pairs.same(doors.before_slash) & pairs.only_one(doors.slashed)


# `DoorComparer.screen` must give one code to any two numbers that a rule here lets agree.
HOUSE_NUMBER = FirstRuleWins(
    "house_number",
    Rule(same_but_for_hyphen, Part.EQUAL),
    Rule(within_range, Part.CONTAINS),
    Rule(same_but_for_letter, Part.CONTAINS),
    Rule(digits_transposed, Part.CONTAINS),
    Rule(same_before_slash, Part.CONTAINS),
    otherwise=Part.UNEQUAL,
)


class DoorComparer(Pageable):
    low: Paged[Ints]
    high: Paged[Ints]
    without_hyphen: Paged[Ints]
    without_letter: Paged[Ints]
    before_slash: Paged[Ints]
    sorted_digits: Paged[Ints]
    _premise: Paged[Ints]
    _flat_value: Paged[Ints]
    _box_value: Paged[Ints]
    _premise_value: Paged[Ints]
    _stem_value: Paged[Ints]
    _ending_value: Paged[Ints]
    slashed: Paged[Mask]
    hyphened: Paged[Mask]

    def __init__(self, address: Addresses, options: reading.Addresses, by_side: bool) -> None:
        """With `by_side`, 12 is across the road from 11-15."""
        self.by_side, self.options = by_side, options
        self._address, self._premise = address, address.premise.codes

        # By the code of the house number:
        values = address.premise.values
        self.low, self.high = _bounds(values)
        self.slashed, self.hyphened = (to_numpy(pc.match_substring(values, mark)) for mark in "/-")
        unhyphened = _replaced(values, r"^(\d\d+)-(\d\d+[A-Z]?)$", r"\1\2")
        self.without_hyphen = Coded.of(unhyphened).codes
        self.without_letter = Coded.of(_replaced(values, r"(\d)[A-Z]\b", r"\1")).codes
        self.before_slash = Coded.of(_replaced(values, "/.*", "")).codes
        self.sorted_digits = Coded.of(map_text(values, _sorted) if options.loose_premise else values).codes
        self._stems = _replaced(unhyphened, _STEM_AND_ENDING, r"\1")
        parts = values, self._stems, _replaced(values, _STEM_AND_ENDING, r"\2\3")
        # These have one set of values, so that a flat or a box can be compared with a number or a part of one.
        shared = share([Coded.of(one) for one in (address.flat.values, address.box.values, *parts)])
        self._flat_value, self._box_value, self._premise_value, self._stem_value, self._ending_value = (
            one.codes for one in shared
        )

    def screen(self) -> Ints:
        """A code for each row, such that rows with different codes have doors that clash. 0 may agree with any."""
        address, options, stems = self._address, self.options, self._stems
        if options.loose_premise or options.ignore_premise_suffix:
            stems = map_text(address.premise.values, lambda text: _sorted(re.sub(r"/.*|\D", "", text)))
        single = (self.low == self.high) | (not options.premise_ranges)
        numbers, boxes = share([Coded.of(stems), address.box])
        codes = (numbers.codes * single).take(self._premise) * ~address.building_is_numbered
        box_alone = ~(address.premise.filled | address.street.full.filled | address.building.filled)
        return np.where(address.box.filled, boxes.codes * box_alone, codes)

    def premise_parts(self, a: Ints, b: Ints) -> Ints:
        return compare_codes(HOUSE_NUMBER, Facts(self, self._premise[a], self._premise[b]))

    def flat_ends_number(self, a: Ints, b: Ints) -> Mask:
        """The flat and number of `b` are the number of `a`: Flat A, 14 is 14A, and Flat 3, 17 is 17/3."""
        number = self._premise.take(a)
        stem = self._stem_value.take(number)
        joined: Mask = (stem == self._numbers(b)) & (self._ending_value.take(number) == self._flats(b))
        return joined & (stem != self._premise_value.take(number))

    def number_is_flat(self, a: Ints, b: Ints) -> Mask:
        """The number that `a` has in its building is the flat of `b`."""
        same: Mask = self._address.building_is_numbered.take(a) & (self._numbers(a) == self._flats(b))
        return same

    def number_is_box(self, a: Ints, b: Ints) -> Mask:
        """The house number of `a` is the box of `b`."""
        box = self._box_value.take(self._address.box.codes.take(b))
        same: Mask = (self._numbers(a) == box) & (box != 0)
        return same

    def flat_is_not_number(self, a: Ints, b: Ints) -> Mask:
        """`a` has only a flat, and `b` only a house number, which is another number."""
        flat, number = self._flats(a), self._numbers(b)
        clash: Mask = (flat != number) & (flat != 0) & (number != 0) & (self._numbers(a) == 0) & (self._flats(b) == 0)
        return clash

    def _flats(self, rows: Ints) -> Ints:
        return self._flat_value.take(self._address.flat.codes.take(rows))

    def _numbers(self, rows: Ints) -> Ints:
        return self._premise_value.take(self._premise.take(rows))


def _replaced(numbers: pa.Array, pattern: str, replacement: str) -> pa.Array:
    """Plain numbers, which are nearly all, stay as they are."""
    odd = pc.and_not(pc.not_equal(numbers, ""), pc.ascii_is_decimal(numbers))
    return change_where(numbers, odd, lambda some: pc.replace_substring_regex(some, pattern, replacement))


def _sorted(text: str) -> str:
    return "".join(sorted(text))


def _bounds(numbers: pa.Array) -> tuple[Ints, Ints]:
    """11-15 is 11 to 15, and 121-5 is 121 to 125. -1 for what is not a number."""
    found = pc.extract_regex(numbers, r"^(?P<low>[0-9]{1,9})[A-Z]?(?:-(?P<high>[0-9]{1,9}))?")
    first, last = (pc.if_else(found.is_valid(), found.field(end), "") for end in ("low", "high"))
    low, ending = (to_numpy(pc.if_else(pc.equal(end, ""), "-1", end).cast(pa.int64())) for end in (first, last))
    high = low - low % 10 ** to_numpy(pc.binary_length(last)).astype(np.int64) + ending
    return low, np.where((low < high) & (high - low <= tuning.WIDEST_RANGE), high, low)
