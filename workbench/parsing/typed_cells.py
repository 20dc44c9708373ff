"""Reads a column of text as dates or as amounts, and writes an amount back as the column does.

A column's own cells say whether the day or the month comes first, and which mark is the decimal one; where they
do not, the country does. Two lists may differ in that, so read each list's column by itself.
"""

import math
import re
from dataclasses import dataclass
from datetime import date
from enum import Enum

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from workbench.core.arrays import Floats, Ints, Mask, to_numpy
from workbench.core.coded import Coded, replaced_in_turn, strings
from workbench.locales import Locale, lexicons_in_use
from workbench.parsing.dates import birth_date
from workbench.parsing.text.cleaning import without_fillers

_BLANK = r"^[\s?.*_–—-]*$"
_SAMPLE = 400  # distinct values that decide a column's kind

_SPACE = r"[ \x{A0}\x{202F}]"
_UNIT = r"[A-Z]{0,3}\p{Sc}|\pL{2,3}\.?"
_AMOUNT = (
    rf"^(?P<open>\(?)(?P<sign>[-+−]?) ?(?P<before>(?:(?:{_UNIT}){_SPACE}?)?)(?P<inner>[-+−(]?)"
    rf"(?P<digits>[.,]?\d(?:(?:[\d.,'’]|{_SPACE})*\d)?)(?:[.,]-)?"
    rf"(?P<after>(?:{_SPACE}?(?:{_UNIT}|%))?)(?P<close>[-)]?)$"
)
_NUMERIC_DATE = r"\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.] ?\d\d?[-/.] ?(?:\d\d|\d{4})|\d\d? \d\d? \d{4}"
_WORDED_DATE = r"(?:\pL+\.?,? )?(?:\d\d?\pL{0,2}\.?[-/ ]?(?:\pL\pL )?\pL{3,}|\pL{3,}\.?[-/ ]\d\d?\pL{0,2}\b)"
_WRITTEN_DATE = (
    rf"^(?:{_NUMERIC_DATE}|{_WORDED_DATE}[-/., ]*(?:\pL\pL )?(?:\d\d|\d{{4}})|\d{{4}}[-/ ]\pL{{3,}}[-/ ]\d\d?)$"
)
_YEAR = r"((?:19|20)\d\d)"
_PACKED_DATE = r"^(?:\d{8}|\d{5})(?:\.0)?$"  # 20260131, or a spreadsheet's count of days
_TIME = r"(?i)(?:T|,? +)(?P<hour>\d\d?):(?P<minute>\d\d)(?::(?P<second>\d\d)[.\d]*)? ?(?P<half>[AP]M)? ?[-+:\dA-Z]*$"
_SECOND = 1e-5  # a day's seconds fit after the point


class Kind(Enum):
    """Each value is what a message calls a cell of that kind."""

    DATE = "a date"
    AMOUNT = "an amount"
    TEXT = "text"


@dataclass(frozen=True)
class AmountFormat:
    """How a column writes its amounts."""

    before: str = ""  # a currency sign, with its space
    after: str = ""
    thousands: str = ""
    point: str = "."
    decimals: int = 0  # the most that any cell has
    pads_whole: bool = True  # whether a whole amount is written with decimals too
    negative: str = "-{before}{digits}{after}"

    def read(self, text: str) -> float:
        """An amount, as it would be read in this column. NaN if it is none."""
        own = (self.before + self.after).strip()
        parts = _amount_parts(strings([text.strip()]))
        if parts["unit"][0].as_py() != own and _is_lettered(parts["unit"])[0]:
            return math.nan
        return float(_signed(parts, self.point == ",")[0])

    def write(self, amount: float) -> str:
        amount = round(amount, self.decimals)
        decimals = self.decimals if self.pads_whole or amount % 1 else 0
        digits = f"{abs(amount):,.{decimals}f}".translate({ord(","): self.thousands, ord("."): self.point})
        form = self.negative if amount < 0 else "{before}{digits}{after}"
        return form.format(before=self.before, digits=digits, after=self.after)


@dataclass(frozen=True)
class Amounts:
    numbers: Floats  # for each row; NaN where it is blank or unread
    unread: Mask  # rows that hold something, but no amount
    units: Coded  # each row's currency sign, if it has one
    format: AmountFormat


@dataclass(frozen=True)
class Dates:
    numbers: Floats  # for each row, YYYYMMDD with any time of day after the point; NaN where it is blank or unread
    unread: Mask  # rows that hold something, but no date
    month_first: bool


def kind_of(column: Coded) -> Kind:
    """What at least half of the column's distinct values are, or half of its filled rows. Bare digits are amounts."""
    column = column.recode(_filled_values(column.values))
    rows = column.counts()
    used = np.flatnonzero(rows[1:]) + 1
    if not len(used):
        return Kind.TEXT
    if len(used) > _SAMPLE:  # sorted, so that the order of the rows decides nothing
        used = used.take(to_numpy(pc.sort_indices(column.values.take(used)))[:: len(used) // _SAMPLE].astype(np.intp))
    values, rows = column.values.take(used), rows.take(used)

    def are_most(chosen: Mask) -> bool:
        return bool(chosen.mean() >= 0.5 or 2 * rows[chosen].sum() >= rows.sum())

    if are_most(_are_written_dates(values)):
        return Kind.DATE
    return Kind.AMOUNT if are_most(~read_amounts(Coded.of(values)).unread) else Kind.TEXT


def read_as(column: Coded, kind: Kind, locale: Locale) -> Dates | Amounts:
    """`kind` is DATE or AMOUNT. One-word fillers, such as N/A, are blank."""
    if kind is Kind.DATE:
        return read_dates(column, locale.dates.month_first)
    return read_amounts(column, locale.amounts.decimal_comma)


def read_dates(column: Coded, month_first: bool) -> Dates:
    """`month_first` holds where no cell shows the order. A cell in the order that fewer cells show is unread.

    A month with no day counts as its first.
    """
    column = column.compact()
    values = _filled_values(column.values)
    days = Coded.of(_with_days(_without_time(values)))
    order = pc.extract_regex(days.values, r"^(?P<first>\d\d?)[-/. ]+(?P<second>\d\d?)[-/. ]+\d+$")
    first, second = (_whole(pc.struct_field(order, name)) for name in ("first", "second"))
    day_led, month_led = (first > 12) & (second <= 12), (second > 12) & (first <= 12)
    if lead := np.count_nonzero(month_led) - np.count_nonzero(day_led):
        month_first = bool(lead > 0)

    shaped = _matches(days.values, f"{_WRITTEN_DATE}|{_PACKED_DATE}") & ~(day_led if month_first else month_led)
    numbers = np.full(len(days.values), np.nan)
    numbers[shaped] = [_day_number(text, month_first) for text in days.values.filter(shaped).to_pylist()]
    numbers[0] = 0
    unread = np.isnan(numbers)
    numbers[numbers == 0] = np.nan
    timed = numbers.take(days.codes) + _seconds(values) * _SECOND
    return Dates(column.look_up(timed), column.look_up(unread.take(days.codes)), month_first)


def date_number(text: str, month_first: bool) -> float:
    """One date as `Dates.numbers` holds it, or NaN."""
    return float(read_dates(Coded.of(strings([text])), month_first).numbers[0])


def is_written_date(text: str) -> bool:
    """Whether it has the shape of a date, and is not bare digits."""
    return bool(_are_written_dates(strings([text.strip()]))[0])


def is_month(text: str) -> bool:
    """Whether it is a month and a year, with no day."""
    return bool(_are_months(strings([text.strip()]))[0])


def read_amounts(column: Coded, decimal_comma: bool = False) -> Amounts:
    """`decimal_comma` holds where no cell shows the mark.

    Letters count as a currency (EUR, kr) only if half of the values have the same ones.
    """
    column = column.compact()
    values = _filled_values(column.values)
    parts, filled = _amount_parts(values), to_numpy(pc.not_equal(values, ""))
    by_point, by_comma = (_matches(parts["digits"], _digits(point)) for point in ".,")
    lead = np.count_nonzero(by_comma & ~by_point) - np.count_nonzero(by_point & ~by_comma)
    if not lead:  # a price of 1.200 is over a thousand in any country, as one of 1,200 is
        prices = parts["digits"].filter(_matches(parts["unit"], r"[^%]") & by_comma & by_point)
        lead = np.count_nonzero(_matches(prices, r"\.")) - np.count_nonzero(_matches(prices, ","))
    comma = bool(lead > 0) if lead else decimal_comma

    numbers, units = _signed(parts, comma), Coded.of(parts["unit"])
    is_rare = 2 * units.counts() < np.count_nonzero(filled)
    numbers[units.look_up(_is_lettered(units.values) & is_rare)] = np.nan
    read = ~np.isnan(numbers)
    usual = read & (by_comma if comma else by_point)
    format_ = _format({name: part.filter(usual) for name, part in parts.items()}, "," if comma else ".")
    return Amounts(column.look_up(numbers), column.look_up(filled & ~read), column.through(units.only(read)), format_)


def _filled_values(values: pa.Array) -> pa.Array:
    """A filler of several words stays: "see notes" says that there is a value, and it must not be lost."""
    trimmed = pc.utf8_trim_whitespace(values)
    trimmed = pc.if_else(pc.match_substring(trimmed, " "), trimmed, without_fillers(trimmed))
    return pc.if_else(pc.match_substring_regex(trimmed, _BLANK), "", trimmed)


def _matches(values: pa.Array, pattern: str) -> Mask:
    return to_numpy(pc.match_substring_regex(values, pattern))


def _whole(digits: pa.Array) -> Ints:
    return to_numpy(pc.utf8_lpad(digits.fill_null(""), 1, "0").cast(pa.int64()))


def _are_written_dates(values: pa.Array) -> Mask:
    return _matches(_without_time(values), _WRITTEN_DATE) | _are_months(values)


def _are_months(values: pa.Array) -> Mask:
    return to_numpy(pc.not_equal(_with_days(values), values))


def _with_days(values: pa.Array) -> pa.Array:
    """A month alone becomes its first day. Its name is whole or cut short: Marathon 2024 is no month."""
    names = (name for one in lexicons_in_use() for name in one.dates.whole_months or one.dates.months or ())
    words = "|".join(sorted({re.escape(name[:end]) for name in names for end in range(3, len(name) + 1)}))
    first_days = (
        (rf"^(0?[1-9]|1[0-2])[-/]{_YEAR}$", r"\2-\1-01"),
        (rf"^{_YEAR}[-/](0[1-9]|1[0-2])$", r"\1-\2-01"),
        (rf"(?i)^({words})[-/., ]+{_YEAR}$", r"1 \1 \2"),
    )
    return replaced_in_turn(values, first_days)


def _without_time(values: pa.Array) -> pa.Array:
    days = pc.replace_substring_regex(values, _TIME, "")
    return pc.if_else(pc.equal(days, ""), values, days)


def _seconds(values: pa.Array) -> Ints:
    time = pc.extract_regex(values, _TIME)
    hour, minute, second = (_whole(pc.struct_field(time, name)) for name in ("hour", "minute", "second"))
    half = pc.struct_field(time, "half").fill_null("")
    hour = np.where(_matches(half, "."), hour % 12 + 12 * _matches(half, "(?i)P"), hour)
    seconds: Ints = np.minimum((hour * 60 + minute) * 60 + second, 86_399)
    return seconds


def _day_number(text: str, month_first: bool) -> float:
    """0 for what stands for "not known" (01/01/1900, 00/00/0000), and NaN for what is no date."""
    if not (digits := birth_date(text, month_first)):
        # A date that is only a filler becomes a real one in another year.
        is_filler = birth_date(re.sub(r"\d{4}", "2001", text, count=1), month_first)
        return 0 if is_filler else math.nan
    try:
        date(int(digits[:4]), int(digits[4:6]), int(digits[6:]))
    except ValueError:
        return math.nan if digits[4:] != "0000" else 0
    return int(digits)


def _digits(point: str) -> str:
    """The pattern of a number with this decimal mark. Its digits may be in threes, or in lakhs."""
    mark = rf"(?:[{',' if point == '.' else '.'}'’]|{_SPACE})"
    grouped = rf"[1-9]\d{{0,2}}(?:{mark}\d{{3}}){{1,4}}|[1-9]\d?(?:,\d\d){{1,5}},\d{{3}}"
    return rf"^(?:(?:{grouped}|\d{{1,15}})(?:[{point}]\d+)?|[{point}]\d+)$"


def _amount_parts(values: pa.Array) -> dict[str, pa.Array]:
    found = pc.extract_regex(values, _AMOUNT)
    parts = {field.name: pc.struct_field(found, field.name).fill_null("") for field in found.type}
    parts["unit"] = pc.utf8_trim_whitespace(pc.binary_join_element_wise(parts["before"], parts["after"], ""))
    parts["signs"] = pc.binary_join_element_wise(*(parts[name] for name in ("open", "sign", "inner", "close")), "|")
    return parts


def _is_lettered(units: pa.Array) -> Mask:
    return _matches(units, r"\pL") & ~_matches(units, r"^[A-Z]{0,3}\p{Sc}$")


def _signed(parts: dict[str, pa.Array], comma: bool) -> Floats:
    """A cell that can be read in only one way is read so, and any other by `comma`."""
    digits, numbers = parts["digits"], np.full(len(parts["digits"]), np.nan)
    for point in ".," if comma else ",.":
        fits = _matches(digits, _digits(point))
        bare = pc.replace_substring(pc.replace_substring_regex(digits.filter(fits), rf"[^\d{point}]", ""), ",", ".")
        numbers[fits] = to_numpy(bare.cast(pa.float64()))
    signs = Coded.of(pc.replace_substring(parts["signs"], "|", ""))
    factors = {"": 1, "+": 1, "-": -1, "−": -1, "()": -1}
    return numbers * signs.look_up(np.array([factors.get(sign, np.nan) for sign in signs.values.to_pylist()]))


def _format(parts: dict[str, pa.Array], point: str) -> AmountFormat:
    digits = parts["digits"]
    places = to_numpy(pc.utf8_length(pc.replace_substring_regex(digits, f"^[^{point}]*[{point}]?", "")))
    marks = pc.utf8_slice_codeunits(pc.replace_substring_regex(digits, rf"[\d{point}]", ""), 0, 1)
    before, after, thousands = _commonest(parts["before"]), _commonest(parts["after"]), _commonest(marks)
    if not thousands and (before or after.strip(" %")) and not _matches(digits, r"^\d{4}").any():
        thousands = "," if point == "." else "."  # no price is large enough to show it
    signs = _commonest(parts["signs"].filter(_matches(parts["signs"], "[-−(]"))) or "|-||"
    opening, sign, inner, close = signs.split("|")
    negative = f"{opening}{sign}{{before}}{inner}{{digits}}{{after}}{close}"
    pads_whole = bool(places.all() or _matches(digits, f"[{point}]0+$").any())
    return AmountFormat(
        before, after if not before else "", thousands, point, int(places.max(initial=0)), pads_whole, negative
    )


def _commonest(values: pa.Array) -> str:
    """Of those that are not blank."""
    counts = pc.value_counts(values.filter(pc.not_equal(values, ""))).to_pylist()
    return str(max(((one["counts"], one["values"]) for one in counts), default=(0, ""))[1])
