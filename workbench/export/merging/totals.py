"""Adds amounts exactly, and writes the totals as their column does."""

from dataclasses import dataclass, replace
from decimal import Decimal

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from workbench.core.arrays import Floats, Ints, Mask, first_of_each, number_rows, to_numpy
from workbench.core.coded import Coded, strings
from workbench.parsing.typed_cells import AmountFormat

_MOST_DECIMALS = 9  # beyond these is a spreadsheet's rounding error: 0.30000000000000004
_ONE = 10**_MOST_DECIMALS


@dataclass(frozen=True)
class Totals:
    is_negative: Mask
    whole: Ints
    fraction: Ints  # in parts of `_ONE`
    decimals: Ints  # the most that any of its amounts has

    @staticmethod
    def of(numbers: Floats, decimals: Ints, starts: Ints) -> "Totals":
        """One for each run of amounts. Whole numbers and fractions are added apart, as integers."""
        fraction, whole = np.modf(numbers)
        fraction = np.rint(fraction * 10.0**decimals).astype(np.int64) * 10 ** (_MOST_DECIMALS - decimals)
        carry, fraction = np.divmod(np.add.reduceat(fraction, starts), _ONE)
        whole = np.add.reduceat(whole.astype(np.int64), starts) + carry
        borrows = (whole < 0) & (fraction > 0)
        fraction = np.where(borrows, _ONE - fraction, fraction)
        return Totals(whole < 0, np.abs(whole + borrows), fraction, np.maximum.reduceat(decimals, starts))

    def text(self, formats: list[AmountFormat], chosen: Ints) -> pa.Array:
        """Each in its `chosen` format. Totals are many, so only their different whole parts are written one by one."""
        shape = number_rows([chosen, self.is_negative, np.unique(self.whole, return_inverse=True)[1]])
        samples, around = [replace(one, decimals=1) for one in formats], []
        for number, negative, whole in (
            np.array([chosen, self.is_negative, self.whole]).T[first_of_each(shape)].tolist()
        ):
            sample = samples[number]
            written = sample.write((whole + Decimal("0.5")) * (-1 if negative else 1))
            around.append(written.rpartition(f"{sample.point}5")[::2])
        before, after = (strings(side).take(shape) for side in zip(*around, strict=True))
        # The leading 1 keeps the zeros that follow the point.
        digits = pa.array((_ONE + self.fraction) // 10 ** (_MOST_DECIMALS - self.decimals)).cast(pa.string())
        points = strings(one.point for one in formats).take(chosen)
        decimals = pc.binary_join_element_wise(points, pc.utf8_slice_codeunits(digits, 1), "")
        is_padded = np.array([one.pads_whole for one in formats])[chosen] & (self.decimals > 0)
        return pc.binary_join_element_wise(before, pc.if_else(is_padded | (self.fraction > 0), decimals, ""), after, "")


def decimals_of(cells: Coded, numbers: Floats, usual: AmountFormat) -> Ints:
    """How many decimals each of a column's amounts was written with, or needs if that is more."""
    digits = pc.struct_field(pc.extract_regex(cells.values, rf"[{usual.point}](?P<digits>\d+)\D*$"), "digits")
    written = cells.look_up(to_numpy(pc.utf8_length(digits.fill_null("")))).clip(max=usual.decimals)
    nearest, needed = numbers.round(_MOST_DECIMALS), np.zeros(len(numbers), np.int64)
    short = np.arange(len(numbers))
    for places in range(_MOST_DECIMALS):
        short = short[~np.isclose(numbers[short].round(places), nearest[short], rtol=4e-16, atol=0)]
        needed[short] += 1
    return np.where(written > _MOST_DECIMALS, needed, np.maximum(written, needed))


def in_unit(usual: AmountFormat, unit: str) -> AmountFormat:
    """A column's own format, but in this currency, if one is given."""
    own = (usual.before + usual.after).strip()
    if unit in ("", own):
        return usual
    if not own:
        return replace(usual, before=unit)
    return replace(usual, before=usual.before.replace(own, unit), after=usual.after.replace(own, unit))
