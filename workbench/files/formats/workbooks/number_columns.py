"""Many numbers in one format. The format is applied once to each shape of number, and the digits are filled in."""

from collections.abc import Callable

import numpy as np
import pyarrow as pa

from workbench.core.arrays import Floats, Ints, to_numpy
from workbench.core.coded import group_by_group, strings
from workbench.core.progress import Progress
from workbench.files.formats.workbooks.format_codes import conditions_met
from workbench.files.formats.workbooks.number_formats import digit_layout, displayed_text

_MOST_DIGITS = 15  # that a workbook keeps
_POWERS = 10 ** np.arange(_MOST_DIGITS + 1)
_SMALLEST = 1e-9
_VALUES_AT_ONCE = 5_000


def displayed_numbers(numbers: Floats, code: str, from_1904: bool, progress: Progress) -> pa.Array:
    """The `displayed_text` of each."""
    encoded = pa.array(numbers).dictionary_encode()
    values = to_numpy(encoded.dictionary)
    digits, places = _digits_and_places(values)
    lengths = np.searchsorted(_POWERS, digits, side="right")

    def shown(alike: Ints) -> pa.Array:
        progress.check()
        example, length = float(values[alike[0]]), int(lengths[alike[0]])
        if length and (layout := digit_layout(example, code)):
            scale = (-1 if example < 0 else 1) * 10 ** int(places[alike[0]])
            return _filled_in(digits.take(alike), length, scale, layout)
        # Dates, and numbers that have no shape.
        return _each(values.take(alike), lambda value: displayed_text(value, code, from_1904), progress)

    return group_by_group([lengths, places, values < 0, *conditions_met(values, code)], shown).take(encoded.indices)


def _each(values: Floats, text: Callable[[float], str], progress: Progress) -> pa.Array:
    texts = []
    for start in range(0, len(values), _VALUES_AT_ONCE):
        progress.check()
        texts.append(strings(map(text, values[start : start + _VALUES_AT_ONCE].tolist())))
    return pa.concat_arrays(texts)


def _digits_and_places(values: Floats) -> tuple[Ints, Ints]:
    """12.5 is 125 with one decimal place. A number too large or too small to be written out gets 0."""
    digits, places = np.zeros(len(values), np.int64), np.zeros(len(values), np.int64)
    left = np.flatnonzero((np.abs(values) >= _SMALLEST) & (np.abs(values) < _POWERS[-1]))
    sizes = np.abs(values.take(left))
    fractions = np.flatnonzero(sizes % 1)  # the result of a sum may have more digits than a sheet shows
    sizes[fractions] = np.fromiter((float(f"{size:.15g}") for size in sizes[fractions]), np.float64, len(fractions))
    for count, power in enumerate(_POWERS):
        whole = np.rint(sizes * power)
        exact = (whole / power == sizes) & (whole < _POWERS[-1])
        digits[left[exact]], places[left[exact]] = whole[exact], count
        left, sizes = left[~exact], sizes[~exact]
    return digits, places


def _filled_in(digits: Ints, length: int, scale: int, layout: Callable[[float], str]) -> pa.Array:
    """The digits go wherever the texts of 111… and 222… differ."""
    ones, twos = (np.frombuffer(layout(int(digit * length) / scale).encode(), np.uint8) for digit in "12")
    texts = np.tile(ones, (len(digits), 1))
    for place in np.flatnonzero(ones != twos)[::-1]:
        digits, last = np.divmod(digits, 10)
        texts[:, place] = last + ord("0")
    return pa.FixedSizeBinaryArray.from_buffers(pa.binary(len(ones)), len(texts), [None, pa.py_buffer(texts)]).cast(
        pa.string()
    )
