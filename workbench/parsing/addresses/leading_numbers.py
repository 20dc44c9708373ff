"""Takes the house numbers off the front of a column's cells, so that each street is cut once and not once a house."""

from collections.abc import Callable

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from workbench.core.arrays import Ints, offsets_of, text_bytes, to_numpy
from workbench.core.coded import Coded
from workbench.core.roles import Role
from workbench.locales import Locale
from workbench.parsing.addresses.patterns import Piece
from workbench.parsing.addresses.slots import CutColumn
from workbench.parsing.text.tokens import Pieces
from workbench.parsing.text.words import address_words

_MOST_DIGITS = 4
_STAND_IN = "1"  # for the number, so that what follows is read as it would be after any


def cut_after_numbers(cells: Coded, role: Role, locale: Locale, cut: Callable[[pa.Array], Pieces]) -> list[CutColumn]:
    """The pieces that `cut` gives the cells, as a column of leading numbers and a column of the rest."""
    bare = pc.ascii_ltrim(cells.values, "0123456789")
    digits = to_numpy(pc.binary_length(cells.values)) - to_numpy(pc.binary_length(bare))
    # A number as long as a postcode may be one.
    numbered = np.flatnonzero((digits > 0) & (digits <= min(_MOST_DIGITS, (locale.postcode.digits or np.inf) - 1)))
    endings = Coded.of(pc.ascii_upper(bare.take(numbered)))
    clear = _stand_clear(endings.values, locale)
    parted = numbered.compress(to_numpy(clear).take(endings.codes))

    # The parted cells' distinct endings come first, and then the other cells.
    whole = np.ones(len(digits), bool)
    whole[parted] = False
    cell_of = np.cumsum(whole, dtype=np.int32) + (clear.true_count - 1)
    cell_of[parted] = (
        (np.cumsum(to_numpy(clear), dtype=np.int32) - 1).take(endings.codes).compress(~whole.take(numbered))
    )
    stood_in = pc.binary_join_element_wise(_STAND_IN, endings.values.filter(clear), "")
    pieces = cut(pa.concat_arrays([stood_in, cells.values.filter(whole)]))

    # A placeholder (999 Unknown) has lost its number.
    starts = pieces.offsets[:-1]
    kinds = np.append(pieces.kinds, [0]).take(starts)
    has_number = (np.arange(len(starts)) < len(stood_in)) & (np.diff(pieces.offsets) > 0) & (kinds == Piece.NUMBER)
    kept = np.delete(np.arange(len(pieces.kinds)), starts[has_number])
    rest = Pieces(pieces.offsets - offsets_of(has_number), pieces.kinds.take(kept), pieces.text.take(kept))
    number_of = np.zeros(len(digits), np.int32)
    number_of[parted] = (_numbers(cells.values, parted, digits) + 1) * has_number.take(cell_of.take(parted))
    # The role is any that is not a line's, since the settings count those.
    numbers = CutColumn(Role.STREET, number_of.take(cells.codes), _number_pieces(int(number_of.max(initial=0))))
    return [numbers, CutColumn(role, cell_of.take(cells.codes), rest)]


def _stand_clear(endings: pa.Array, locale: Locale) -> pa.Array:
    """Which endings cannot be part of the number before them, as the A of 14 A and the "and" of 14 and 16 are."""
    words = "|".join(["[A-Z]{2}", *(rf"{form}\b" for form in address_words("direction") if len(form) == 1)])
    joins = rf"^,? (?:{'|'.join(filter(None, [*address_words('conjunction'), locale.address.number_suffix]))})\b"
    return pc.and_not(pc.match_substring_regex(endings, f"^,? (?:{words})"), pc.match_substring_regex(endings, joins))


def _numbers(values: pa.Array, chosen: Ints, digits: Ints) -> Ints:
    """The numbers that the chosen values start with."""
    data, bounds = text_bytes(values)
    text, starts, counts = np.frombuffer(data, np.uint8), bounds.take(chosen), digits.take(chosen)
    numbers = np.zeros(len(chosen), np.int32)
    for place in range(_MOST_DIGITS):
        numbers = np.where(place < counts, numbers * 10 + text.take(starts + place, mode="clip") - ord("0"), numbers)
    return numbers


def _number_pieces(count: int) -> Pieces:
    """A cell with no piece, and then a cell for each number from 0."""
    text = Coded.of(pa.array(np.arange(count)).cast(pa.string()))
    return Pieces(np.append([0], np.arange(count + 1)), np.full(count, Piece.NUMBER, np.uint8), text)
