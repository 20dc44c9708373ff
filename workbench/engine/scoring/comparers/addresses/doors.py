"""Compares house numbers and flats. In the rules, a pair is the codes of two house numbers that are not equal."""

import re

import numpy as np
import pyarrow.compute as pc

from workbench.core.arrays import Ints, Mask, to_numpy
from workbench.core.coded import Coded, map_text, share
from workbench.core.matching import Part
from workbench.core.store.pageable import Pageable, Paged
from workbench.engine.scoring.comparers.addresses import tuning
from workbench.engine.scoring.comparers.text import compare_codes, plain_parts
from workbench.engine.scoring.rule_lists import Facts, FirstRuleWins, Holds, Rule
from workbench.parsing.addresses.parse import Addresses
from workbench.settings import reading

NumberFacts = Facts["DoorComparer"]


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
    Rule(within_range, Part.CONTAINS),
    Rule(same_but_for_letter, Part.CONTAINS),
    Rule(digits_transposed, Part.CONTAINS),
    Rule(same_before_slash, Part.CONTAINS),
    otherwise=Part.UNEQUAL,
)


class DoorComparer(Pageable):
    low: Paged[Ints]
    high: Paged[Ints]
    without_letter: Paged[Ints]
    before_slash: Paged[Ints]
    sorted_digits: Paged[Ints]
    _premise: Paged[Ints]
    _flat_value: Paged[Ints]
    _premise_value: Paged[Ints]
    slashed: Paged[Mask]
    hyphened: Paged[Mask]

    def __init__(self, address: Addresses, options: reading.Addresses, by_side: bool) -> None:
        """With `by_side`, 12 is across the road from 11-15."""
        self.by_side, self.options = by_side, options
        self._address = address
        self._premise = address.premise.codes
        self._flat_value, self._premise_value = (column.codes for column in share([address.flat, address.premise]))

        # By the code of the house number:
        values = address.premise.values
        bounds = np.array([_bounds(text) for text in values.to_pylist()], np.int64)
        self.low, self.high = bounds.T
        self.slashed, self.hyphened = (to_numpy(pc.match_substring(values, mark)) for mark in "/-")
        self.without_letter = Coded.of(map_text(values, lambda text: re.sub(r"(?<=\d)[A-Z]\b", "", text))).codes
        self.before_slash = Coded.of(map_text(values, lambda text: text.partition("/")[0])).codes
        self.sorted_digits = Coded.of(map_text(values, lambda text: "".join(sorted(text)))).codes

    def screen(self) -> Ints:
        """A code for each row, such that rows with different codes have doors that clash. 0 may agree with any."""
        address, options, values = self._address, self.options, self._address.premise.values
        codes = np.arange(len(values), dtype=np.int32)
        if options.loose_premise or options.ignore_premise_suffix:
            codes = Coded.of(map_text(values, lambda text: "".join(sorted(re.sub(r"/.*|\D", "", text))))).codes
        codes = (codes * ((self.low == self.high) | (not options.premise_ranges)))[self._premise]
        box_alone = address.box.filled & ~(
            address.premise.filled | address.street.full.filled | address.building.filled
        )
        return np.where(address.box.filled, (address.box.codes + len(values)) * box_alone, codes)

    def premise_parts(self, a: Ints, b: Ints) -> Ints:
        return compare_codes(HOUSE_NUMBER, Facts(self, self._premise[a], self._premise[b]))

    def flat_parts(self, a: Ints, b: Ints) -> Ints:
        return plain_parts(self._address.flat.codes[a], self._address.flat.codes[b])

    def flat_is_not_number(self, a: Ints, b: Ints) -> Mask:
        """One row has only a flat, and the other only a house number, which is another number."""
        flat, premise = self._flat_value, self._premise_value
        only = [(flat[row] + premise[row]) * ((flat[row] == 0) | (premise[row] == 0)) for row in (a, b)]
        clash: Mask = (only[0] != only[1]) & (only[0] != 0) & (only[1] != 0) & ((flat[a] == 0) != (flat[b] == 0))
        return clash


def _bounds(premise: str) -> tuple[int, int]:
    """11-15 is 11 to 15, and 121-5 is 121 to 125. -1 for what is not a number."""
    numbers = re.match(r"([0-9]{1,9})[A-Z]?(?:-([0-9]{1,9}))?", premise)
    if not numbers:
        return -1, -1
    low, high = numbers.group(1), numbers.group(2) or numbers.group(1)
    high = low[: max(len(low) - len(high), 0)] + high
    return int(low), int(high if 0 < int(high) - int(low) <= tuning.WIDEST_RANGE else low)
