"""Puts postcodes in standard form, and repairs the usual slips."""

import re
from collections import defaultdict
from dataclasses import dataclass
from functools import partial

import pyarrow as pa
import pyarrow.compute as pc

from workbench.core.arrays import Mask
from workbench.core.coded import Coded, map_where, strings
from workbench.locales import Locale, locales_in_use
from workbench.locales.addresses import Halves, Postcode
from workbench.parsing.text.folding import fold, squeeze

# What each mark of a layout does to the character in its place.
_REPAIRS = {"9": str.maketrans("OI", "01"), "A": str.maketrans("01", "OI"), "?": {}}


@dataclass(frozen=True)
class Postcodes:
    code: Coded  # without an optional inward half, such as a ZIP's +4
    outward: Coded
    inward: Coded
    invalid: Mask
    as_typed: Mask  # filled, and valid with no repair

    @property
    def precise(self) -> Mask:
        """Narrow enough to stand for a street."""
        return self.inward.filled


def halves_known_in(locale: Locale) -> list[Halves]:
    """The two-part forms that are recognised in this locale's lists: those distinctive anywhere, then its own."""
    distinctive = [halves for one in locales_in_use() if (halves := one.postcode.halves) and halves.distinctive]
    own = locale.postcode.halves
    return [*distinctive, own] if own and not own.distinctive else distinctive


def parse_postcodes(typed: Coded, locale: Locale, verify: bool) -> Postcodes:
    """Without `verify`, a postcode is only folded and split at its first space, and none is invalid."""
    typed = typed.compact()
    if not verify:
        code = typed.recode(pc.utf8_trim_whitespace(fold(typed.values)))
        halves = pc.split_pattern(pc.binary_join_element_wise(code.values, "", " "), " ")
        outward, inward = (code.recode(pc.list_element(halves, half)) for half in (0, 1))
        return Postcodes(code, outward, inward, code.filled & False, code.filled)
    # A spreadsheet may have turned a ZIP into 2139.0.
    whole = typed.recode(squeeze(map_where(typed.values, pc.ends_with(typed.values, ".0"), lambda text: text[:-2])))
    valid = f"^(?:{locale.postcode.valid or '.*'}|)$"
    filler = pc.is_in(whole.values, strings(digit * length for digit in "09" for length in (4, 5, 7, 9)))
    faulty = pc.or_(pc.invert(pc.match_substring_regex(whole.values, valid)), filler)
    values = map_where(whole.values, faulty, partial(_repair, form=locale.postcode))
    invalid = whole.where(lambda _: pc.invert(pc.match_substring_regex(values, valid)))
    code, outward, inward = map(whole.recode, _split(values, locale))
    return Postcodes(code, outward, inward, invalid, whole.filled & ~whole.where(lambda _: faulty))


def printed_postcodes(typed: Coded, locale: Locale) -> pa.Array:
    """As the post office writes them, with any optional half; blank where a postcode is not valid."""
    parsed, halves = parse_postcodes(typed, locale, verify=True), locale.postcode.halves
    code = parsed.code.text()
    if halves and halves.inward_optional:
        in_full = pc.binary_join_element_wise(code, parsed.inward.text(), halves.separator)
        code = pc.if_else(parsed.inward.filled, in_full, code)
    return pc.if_else(parsed.invalid, "", code)


def _split(values: pa.Array, locale: Locale) -> tuple[pa.Array, pa.Array, pa.Array]:
    """The standard form, outward half and inward half of squeezed postcodes. One of no known form is all outward."""
    cut_alike = defaultdict(list)  # such forms are sought in one pass
    for one in halves_known_in(locale):
        cut_alike[one.inward_length, one.separator, one.inward_optional].append(f"(?:{one.outward})(?:{one.inward})")
    code, outward, inward = values, values, pa.repeat("", len(values))
    for (length, separator, optional), forms in cut_alike.items():
        fits = pc.match_substring_regex(values, f"^(?:{'|'.join(forms)})$")
        if fits.true_count:
            first, last = pc.utf8_slice_codeunits(values, 0, -length), pc.utf8_slice_codeunits(values, -length)
            code = pc.if_else(fits, first if optional else pc.binary_join_element_wise(first, last, separator), code)
            outward, inward = pc.if_else(fits, first, outward), pc.if_else(fits, last, inward)
    return code, outward, inward


def _repair(code: str, form: Postcode) -> str:
    """Blank for a placeholder. Otherwise with no prefix, O and I told from 0 and 1, and lost zeros put back."""
    if not code.strip("0") or not code.strip("9") or not re.search(r"\d", code):
        return ""
    if form.prefix:
        code = re.sub(rf"^(?:{form.prefix})(?=\d{{4}})", "", code)
    readings = [
        "".join(character.translate(_REPAIRS[mark]) for character, mark in zip(code, layout, strict=True))
        for layout in form.layouts
        if len(layout) == len(code)
    ]
    if len(readings) == 1:
        return readings[0]
    if readings:
        return next((one for one in readings if re.fullmatch(form.valid or ".*", one)), code)
    digits = code.translate(_REPAIRS["9"])
    if form.lost_zeros and digits.isdecimal() and len(digits) >= min(form.lost_zeros):
        return digits.zfill(form.lost_zeros.get(len(digits), 0))
    return code


def postal_area(outward: str, locale: Locale) -> str:
    """The area of an outward code: LE for LE2, and 100 for 10027."""
    return outward[: locale.postcode.area_digits] if outward.isdecimal() else re.sub(r"\d.*", "", outward)
