"""Puts postcodes in standard form, and repairs the usual slips."""

import re
from dataclasses import dataclass

import pyarrow.compute as pc

from workbench.core.arrays import Mask
from workbench.core.coded import Coded, map_where, strings
from workbench.parsing.text.folding import fold, squeeze

UK_OUTWARD, UK_INWARD = r"[A-Z]{1,2}\d[A-Z\d]?", r"\d[A-Z]{2}"
CANADIAN_OUTWARD, CANADIAN_INWARD = r"[A-Z]\d[A-Z]", r"\d[A-Z]\d"
LETTERED = f"{UK_OUTWARD}{UK_INWARD}|{CANADIAN_OUTWARD}{CANADIAN_INWARD}"
DIGITS = {"us": 5, "au": 4, "il": 7, "other": 5}

_VALID = {
    "uk": UK_OUTWARD + UK_INWARD,
    "ca": CANADIAN_OUTWARD + CANADIAN_INWARD,
    "us": r"\d{5}|\d{9}",
    "au": r"\d{4}",
    "il": r"\d{5}|\d{7}",
    "other": ".*",
}
_AS_DIGIT, _AS_LETTER = str.maketrans("OI", "01"), str.maketrans("01", "OI")


@dataclass(frozen=True)
class Postcodes:
    code: Coded  # a ZIP without its +4
    outward: Coded
    inward: Coded
    invalid: Mask

    @property
    def precise(self) -> Mask:
        """Narrow enough to stand for a street."""
        return self.inward.filled


def parse_postcodes(typed: Coded, nationality: str, verify: bool) -> Postcodes:
    typed = typed.compact()
    if not verify:
        code = typed.recode(pc.utf8_trim_whitespace(fold(typed.values)))
        halves = pc.split_pattern(pc.binary_join_element_wise(code.values, "", " "), " ")
        outward, inward = (code.recode(pc.list_element(halves, half)) for half in (0, 1))
        return Postcodes(code, outward, inward, code.filled & False)
    # A spreadsheet may have turned a ZIP into 2139.0.
    whole = typed.recode(squeeze(map_where(typed.values, pc.ends_with(typed.values, ".0"), lambda text: text[:-2])))
    valid = f"^(?:{_VALID[nationality]}|)$"
    filler = pc.is_in(whole.values, strings(digit * length for digit in "09" for length in (4, 5, 7, 9)))
    faulty = pc.or_(pc.invert(pc.match_substring_regex(whole.values, valid)), filler)
    values = map_where(whole.values, faulty, lambda code: _repair(code, nationality))
    invalid = whole.where(lambda _: pc.invert(pc.match_substring_regex(values, valid)))

    lettered = pc.match_substring_regex(values, f"^(?:{LETTERED})$")
    digits = pc.ascii_is_decimal(values)
    long_zip = pc.and_(digits, pc.equal(pc.binary_length(values), {"us": 9, "il": 7}.get(nationality, -1)))
    cut = pc.utf8_slice_codeunits
    outward = pc.if_else(lettered, cut(values, 0, -3), pc.if_else(long_zip, cut(values, 0, 5), values))
    inward = pc.if_else(lettered, cut(values, -3), pc.if_else(long_zip, cut(values, 5), ""))
    code = pc.if_else(
        lettered, pc.binary_join_element_wise(outward, inward, " "), outward if nationality == "us" else values
    )
    return Postcodes(whole.recode(code), whole.recode(outward), whole.recode(inward), invalid)


def _repair(code: str, nationality: str) -> str:
    if not code.strip("0") or code.strip("9") == "" or not re.search(r"\d", code):
        return ""
    if nationality == "uk" and 5 <= len(code) <= 7:
        area, district = code[:1].translate(_AS_LETTER), code[1:-3]
        ending = code[-3].translate(_AS_DIGIT) + code[-2:].translate(_AS_LETTER)
        options = [district[:1] + district[1:].translate(_AS_DIGIT), district[:1].translate(_AS_LETTER) + district[1:]]
        options.append(district.translate(_AS_DIGIT))
        return next((area + one + ending for one in options if re.fullmatch(_VALID["uk"], area + one + ending)), code)
    if nationality == "ca" and len(code) == 6:
        return "".join(letter.translate(_AS_DIGIT if place % 2 else _AS_LETTER) for place, letter in enumerate(code))
    if nationality in ("us", "au") and (digits := code.translate(_AS_DIGIT)).isdecimal() and len(digits) >= 3:
        return digits.zfill(DIGITS[nationality] if len(digits) <= 6 else 9)
    return code
