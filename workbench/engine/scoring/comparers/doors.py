"""Compares house numbers and flats."""

import re

import numpy as np
import pyarrow.compute as pc

from workbench.core.arrays import Ints, Mask, to_numpy
from workbench.core.coded import Coded, map_text, share
from workbench.core.matching import Part
from workbench.core.store.pageable import pageable
from workbench.engine.scoring.comparers.graded import among, same
from workbench.engine.scoring.comparers.text import plain_parts
from workbench.parsing.addresses.parse import Addresses
from workbench.settings import reading

_WIDEST_RANGE = 60  # wider than this, 2-140 is more likely a flat and a house number


@pageable
class DoorComparer:
    def __init__(self, address: Addresses, options: reading.Addresses, by_side: bool) -> None:
        """With `by_side`, 12 is across the road from 11-15."""
        self._by_side = by_side
        self._address, self._options = address, options
        self._premise = address.premise.codes
        values = address.premise.values
        bounds = np.array([_bounds(text) for text in values.to_pylist()], np.int64)
        self._low, self._high = bounds.T
        self._slashed, self._hyphened = (to_numpy(pc.match_substring(values, mark)) for mark in "/-")
        self._flat_value, self._premise_value = (column.codes for column in share([address.flat, address.premise]))
        self._bare, self._before_slash, self._digit_set = (
            Coded.of(map_text(values, change)).codes
            for change in (
                lambda text: re.sub(r"(?<=\d)[A-Z]\b", "", text),
                lambda text: text.partition("/")[0],
                lambda text: "".join(sorted(text)),
            )
        )

    def screen(self) -> Ints:
        """A code for each row, such that rows with different codes have doors that clash. 0 may agree with any."""
        address, options, values = self._address, self._options, self._address.premise.values
        codes = np.arange(len(values), dtype=np.int32)
        if options.loose_premise or options.ignore_premise_suffix:
            codes = Coded.of(map_text(values, lambda text: "".join(sorted(re.sub(r"/.*|\D", "", text))))).codes
        codes = (codes * ((self._low == self._high) | (not options.premise_ranges)))[self._premise]
        box_alone = address.box.filled & ~(
            address.premise.filled | address.street.full.filled | address.building.filled
        )
        return np.where(address.box.filled, (address.box.codes + len(values)) * box_alone, codes)

    def premise_parts(self, a: Ints, b: Ints) -> Ints:
        left, right = self._premise[a], self._premise[b]
        parts = plain_parts(left, right)
        parts[among(parts == Part.UNEQUAL, self._near, left, right)] = Part.CONTAINS
        return parts

    def flat_parts(self, a: Ints, b: Ints) -> Ints:
        return plain_parts(self._address.flat.codes[a], self._address.flat.codes[b])

    def flat_is_not_number(self, a: Ints, b: Ints) -> Mask:
        """Flat 1, Ash House against 2 Ash House: one row has only a flat, the other only another number."""
        flat, premise = self._flat_value, self._premise_value
        only = [(flat[row] + premise[row]) * ((flat[row] == 0) | (premise[row] == 0)) for row in (a, b)]
        clash: Mask = (only[0] != only[1]) & (only[0] != 0) & (only[1] != 0) & ((flat[a] == 0) != (flat[b] == 0))
        return clash

    def _near(self, left: Ints, right: Ints) -> Mask:
        options, low, high = self._options, self._low, self._high
        near = np.zeros(len(left), bool)
        if options.premise_ranges:
            for inner, outer in (left, right), (right, left):
                inside = (low[outer] < high[outer]) & (low[outer] <= low[inner]) & (high[inner] <= high[outer])
                across = ((high[outer] - low[outer]) % 2 == 0) & ((low[inner] - low[outer]) % 2 == 1)
                # Two hyphenated numbers are two addresses, as in Queens: 37-12 and 37-50.
                near |= inside & ~self._hyphened[inner] & ~(across & self._by_side)
        if options.ignore_premise_suffix:
            near |= same(self._bare, left, right)
        if options.loose_premise:
            near |= same(self._digit_set, left, right)
            near |= same(self._before_slash, left, right) & (self._slashed[left] != self._slashed[right])
        return near


def _bounds(premise: str) -> tuple[int, int]:
    """11-15 is 11 to 15, and 121-5 is 121 to 125. -1 for what is not a number."""
    numbers = re.match(r"([0-9]{1,9})[A-Z]?(?:-([0-9]{1,9}))?", premise)
    if not numbers:
        return -1, -1
    low, high = numbers.group(1), numbers.group(2) or numbers.group(1)
    high = low[: max(len(low) - len(high), 0)] + high
    return int(low), int(high if 0 < int(high) - int(low) <= _WIDEST_RANGE else low)
