"""Phone numbers: the national number, which is compared, and the numbers in a cell."""

import re
from functools import cache

import pyarrow as pa
import pyarrow.compute as pc

from workbench.core.coded import map_where, matching_among, spread
from workbench.locales import Locale
from workbench.parsing.heading_languages import reading_heading, words_of
from workbench.parsing.text.cleaning import without_rounded_numbers
from workbench.parsing.text.folding import fold, squeeze
from workbench.parsing.text.words import contact_words

# No country's code begins another's, so the first digits tell its length.
_ANY_COUNTRY_CODE = r"^(?:[17]|2[07]|3[0-469]|4[013-9]|5[1-8]|6[0-6]|8[1246]|9[0-58]|\d{3})0?"
_SHORTEST_PHONE = 6
ONE_DIGIT = "|".join(f"{digit}+" for digit in "0123456789")
_SHORTEST_OF_SEVERAL = 7  # digits
_LONGEST_CELL = 300
_FIRST_NUMBER_WITHIN = 100  # characters
_SHORTEST_WHOLE = 9  # digits, with an area code
_NOT_ONE_NUMBER = rf"[^\d ().+-]|\d.*\+|(?:\d\D*){{{2 * _SHORTEST_WHOLE}}}"
_DIGITS_AND_MARKS = re.compile(r"\+? ?\(?\d[\d ()./-]*", re.ASCII)
_DIALLING_MARKS = re.compile(r"^\W*00|\(0\)")


def each_number(cells: pa.Array, locale: Locale) -> list[pa.Array]:
    """The first, second… number of each cell, without the country's code, the trunk prefix or an extension.

    A placeholder is blank.
    """
    typed = fold(without_rounded_numbers(cells))
    return [_national(numbers, locale) for numbers in spread(typed, _is_odd(typed), _numbers)]


def first_number(cells: pa.Array) -> pa.Array:
    """The first number of each cell as it is typed, with its marks; blank if there is none."""
    typed = pc.utf8_trim_whitespace(fold(pc.utf8_slice_codeunits(cells, 0, _FIRST_NUMBER_WITHIN)))
    # A spreadsheet may have added a decimal, or left only 4.42E+11.
    typed = pc.if_else(pc.ends_with(typed, ".0"), pc.utf8_slice_codeunits(typed, 0, -2), typed)
    typed = pc.if_else(pc.match_substring(typed, "E+"), "", typed)
    typed = map_where(typed, _is_odd(typed), lambda cell: "".join(_numbers(cell)[:1]))
    found = pc.extract_regex(typed, f"(?P<number>{_DIGITS_AND_MARKS.pattern})")
    return pc.ascii_ltrim(pc.struct_field(found, 0).fill_null(""), " ")


def _is_odd(typed: pa.Array) -> pa.Array:
    """The cells that may hold words, or more than one number."""
    odd = pc.or_(_is_marked(typed), pc.greater_equal(pc.binary_length(typed), 2 * _SHORTEST_WHOLE))
    return matching_among(typed, odd, _NOT_ONE_NUMBER)


def _is_marked(typed: pa.Array) -> pa.Array:
    return pc.invert(pc.ascii_is_decimal(pc.replace_substring(typed, " ", "")))


def _national(typed: pa.Array, locale: Locale) -> pa.Array:
    marked = _is_marked(typed)
    number = pc.replace_substring_regex(typed.filter(marked), r"\.0$|\(0\)", "")
    digits = pc.ascii_ltrim(
        squeeze(pc.replace_with_mask(typed, marked, pc.replace_substring_regex(number, r"\D+", ""))), "0"
    )
    if plan := _numbering_plan(locale.iso):
        code, longest = plan
        start = pc.ascii_ltrim(typed, " (")
        dialled = pc.or_(pc.starts_with(start, "+"), pc.starts_with(start, "00"))
        abroad = pc.or_(pc.greater(pc.binary_length(digits), longest), dialled)
        national = pc.ascii_ltrim(pc.utf8_slice_codeunits(digits, len(code)), "0")
        digits = pc.if_else(pc.and_(abroad, pc.starts_with(digits, code)), national, digits)
    else:
        abroad = pc.match_substring_regex(typed, r"^\W*(?:\+|00)")
        digits = pc.if_else(
            abroad, pc.replace_substring_regex(digits, _ANY_COUNTRY_CODE, "", max_replacements=1), digits
        )
    filler = pc.match_substring_regex(digits, f"^(?:.?(?:{ONE_DIGIT})|123456(?:7|78|789|7890)?)$")
    return pc.if_else(pc.or_(filler, pc.less(pc.binary_length(digits), _SHORTEST_PHONE)), "", digits)


def is_mobile(numbers: pa.Array, locale: Locale) -> pa.Array:
    """The national numbers whose form shows it. In some countries none does."""
    return pc.match_substring_regex(numbers, f"^(?:{locale.phones.mobile})$" if locale.phones.mobile else r"\b\B")


def is_mobile_heading(heading: str) -> bool:
    with reading_heading(heading):
        return any(word.removesuffix("phone") in contact_words("mobile_heading") for word in words_of(heading))


def _numbers(cell: str) -> list[str]:
    """Words part two numbers. So do a space between whole ones, and a slash after one: 617/555-0100 is one."""

    def digits(text: str) -> int:
        return sum(map(str.isdigit, _DIALLING_MARKS.sub("", text)))

    numbers = []
    for run in _DIGITS_AND_MARKS.findall(cell[:_LONGEST_CELL]):
        start = 0
        for gap in re.finditer("[ /]", run):
            before, after = digits(run[start : gap.start()]), digits(run[gap.end() :])
            if before >= _SHORTEST_OF_SEVERAL if gap[0] == "/" else min(before, after) >= _SHORTEST_WHOLE:
                numbers.append(run[start : gap.start()])
                start = gap.end()
        numbers.append(run[start:])
    return [number for number in numbers if digits(number) >= _SHORTEST_OF_SEVERAL] or numbers[:1]


@cache
def _numbering_plan(country: str) -> tuple[str, int] | None:
    """A country's calling code, and the digits of its longest mobile number; None if the country is not known."""
    if not country:
        return None
    import phonenumbers  # slow to load, and many lists have no phones

    plan = phonenumbers.PhoneMetadata.metadata_for_region(country)
    lengths = plan.mobile.possible_length if plan and plan.mobile else ()
    return (str(plan.country_code), max(lengths)) if plan and lengths else None
