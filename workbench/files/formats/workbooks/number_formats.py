"""A workbook's values as its sheet shows them, and with whatever digits the sheet hides."""

import re
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from functools import partial

from workbench.files.formats.workbooks.date_formats import MONTHS, date_text, day_count_text, is_date_format, iso
from workbench.files.formats.workbooks.format_codes import GENERAL, Tokens, literal, section_for

_SCALED = re.compile(r"[0#?],+(?![0#?,])")  # in thousands or millions
_DIGITS = ("0", "#", "?")
_SHOWN_DATE = re.compile(rf"(?i)\d[-/:]\d\d?\b|\d\.\d\d?\.\d|\b(?:{'|'.join(name[:3] for name in MONTHS)})")


def displayed_text(value: object, code: str = GENERAL, from_1904: bool = False) -> str:
    """`from_1904` is for a workbook that counts its days from that year."""
    if isinstance(value, bool):
        return "TRUE" if value else "FALSE"
    if isinstance(value, int | float):
        if code == GENERAL:
            return _plain(value)
        if not is_date_format(code):
            return _formatted(value, *section_for(value, code))
        try:
            return day_count_text(value, code, from_1904)
        except (OverflowError, ValueError):
            return _plain(value)
    if isinstance(value, date | time | timedelta):
        return date_text(value, code)
    return str(value)


def digit_layout(example: float, code: str) -> Callable[[float], str] | None:
    """How the format shows numbers of this one's sign and `conditions_met`; None unless it only lays out digits."""
    tokens, signed = section_for(example, code)
    words = [token.lower() for token in tokens]
    has_digits_once = any(word in (*_DIGITS, "general", "@") for word in words) and words.count("general") < 2
    return partial(_formatted, tokens=tokens, signed=signed) if has_digits_once and not is_date_format(code) else None


def without_loss(shown: str, value: str) -> str:
    """For a file that stores a cell as shown beside its number or ISO date: the first, unless it hides digits."""
    numbers = re.findall(r"\d+", shown)
    with suppress(ValueError):
        if re.match(r"\d{4}-", value):
            moment = datetime.fromisoformat(value).replace(tzinfo=None)
            is_whole = len(numbers) >= 2 + 2 * bool(moment.hour or moment.minute) and str(moment.year) in shown
            return shown if is_whole and str(moment.day) in shown.replace(str(moment.year), "", 1) else iso(moment)
        is_date = _SHOWN_DATE.search(shown)  # a page gives a date's value as a count of days
        if not is_date and not _shows(shown, float(value)):
            return _plain(float(value))
    return shown


def _shows(text: str, number: float) -> bool:
    """Whether the text has all of a number's digits, and its sign. A word may stand for a flag."""
    digits = re.sub(r"\D", "", text)
    if not digits:
        return bool(text) and number in (0, 1, -1)
    wanted = f"{abs(number):.14e}".partition("e")[0].replace(".", "").rstrip("0")
    is_signed = number >= 0 or any(sign in text for sign in "-−(")
    return wanted in digits and is_signed and not re.search(r"\dE[-+]", text)


def _plain(number: float) -> str:
    """Every digit, where a narrow column would show 4.477E+11 and lose a phone number."""
    text = f"{number:.15g}"
    return f"{Decimal(text):f}" if "e" in text and 1e-10 < abs(number) < 1e21 else text.upper()


def _formatted(number: float, tokens: Tokens, signed: bool) -> str:
    words = [token.lower() for token in tokens]
    is_scaled = "e+" in words or "e-" in words or _SCALED.search("".join(word[0] for word in words))
    if "@" in words or is_scaled or not abs(number) < 1e21 or ("/" in words and "?" in words):
        return _plain(number)
    if any(word in _DIGITS for word in words):
        text = _numbered(abs(number), tokens).strip()
    elif "general" in words:
        text = "".join(_plain(abs(number)) if token.lower() == "general" else literal(token) for token in tokens)
    else:
        text = "".join(map(literal, tokens)).strip()
        return text if _shows(text, number) else _plain(number)
    # Some formats show that a number is negative only by its colour.
    is_unsigned = number < 0 and (signed or not any(sign in text for sign in "-−("))
    return "-" * is_unsigned + text.strip() if any(map(str.isdigit, text)) else _plain(number)


def _numbered(number: float, tokens: Tokens) -> str:
    value = Decimal(f"{number:.15g}").scaleb(2 * tokens.count("%"))
    # With several points, as in 00.00.00.00, they are only punctuation.
    point = tokens.index(".") if tokens.count(".") == 1 else len(tokens)
    places = [place for place, token in enumerate(tokens) if token in _DIGITS]
    commas = [place for place, token in enumerate(tokens) if token == "," and place > places[0]]
    whole, _, fraction = f"{value:f}".partition(".")
    before, after = [place for place in places if place < point], [place for place in places if place > point]
    whole = whole.lstrip("0")
    fraction = fraction.rstrip("0").ljust(tokens[point:].count("0"), "0")

    parts = ["" if token in _DIGITS or place in commas else literal(token) for place, token in enumerate(tokens)]
    least = ["0" * (token == "0") for token in tokens]
    if any(place < places[-1] for place in commas):
        whole = whole.zfill(tokens[:point].count("0"))
        whole, before = re.sub(r"(?<=\d)(?=(?:\d{3})+$)", ",", whole), before[:1]
    for place in reversed(before[1:]):
        parts[place], whole = whole[-1:] or least[place], whole[:-1]
    first = before[0] if before else point
    parts[first] = (whole or least[first]) + parts[first]
    for place, digit in zip(after, fraction, strict=False):
        parts[place] = digit
    if hidden := fraction[len(after) :]:
        is_money = any(unicodedata.category(sign) == "Sc" for part in parts for sign in part)
        if point == len(tokens):
            parts[places[-1]] += "." + hidden.ljust(2 * is_money, "0")
        else:
            parts[max(places[-1], point)] += hidden
    return "".join(parts)
