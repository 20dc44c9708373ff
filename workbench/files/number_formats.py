"""A workbook's numbers and dates as its sheet shows them."""

import operator
import re
from collections.abc import Callable
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from decimal import ROUND_HALF_UP, Context, Decimal
from functools import lru_cache

GENERAL = "General"
_ISO = "yyyy-mm-dd"
# Formats that a workbook names by number. Those whose order of day and month is up to the reader's computer get ISO.
BUILT_IN = {
    **dict(enumerate([GENERAL, "0", "0.00", "#,##0", "#,##0.00"])),
    **{9: "0%", 10: "0.00%", 11: "0.00E+00", 14: _ISO, 15: "d-mmm-yy", 16: "d-mmm", 17: "mmm-yy", 18: "h:mm AM/PM"},
    **{19: "h:mm:ss AM/PM", 20: "h:mm", 21: "h:mm:ss", 22: f"{_ISO} hh:mm", 45: "mm:ss", 46: "[h]:mm:ss"},
    **dict.fromkeys((37, 38), "#,##0;(#,##0)"),
    **dict.fromkeys((39, 40), "#,##0.00;(#,##0.00)"),
    **dict.fromkeys((*range(27, 32), 36, *range(50, 59)), _ISO),
}

_TOKEN = re.compile(r'(?is)"[^"]*"?|[\\_*].|\[[^]]*]|general|am/pm|a/p|e[-+]|y+|m+|d+|h+|s+|.')
_CONDITION = re.compile(r"\[(<=|>=|<>|<|>|=)(-?\d+\.?\d*)]")
_DATE_PART = re.compile(r"(?i)y+|m+|d+|h+|s+|\[(?:h+|m+|s+)]")
_TESTS: dict[str, Callable[[float, float], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "=": operator.eq,
    "<>": operator.ne,
}
_DIGITS = ("0", "#", "?")
_ROUNDING = Context(prec=1_000, rounding=ROUND_HALF_UP)
_LONGEST_CODE = 255
_DAY_ZERO = datetime(1899, 12, 30)
_MONTHS = "January February March April May June July August September October November December"
_DAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday"


def displayed_text(value: object, code: str = GENERAL) -> str:
    if isinstance(value, bool):
        return "TRUE" if value else "FALSE"
    if isinstance(value, int | float):
        return _plain(value) if code == GENERAL else _formatted(value, code)
    if isinstance(value, date | time | timedelta):
        moment = _moment(value)
        if any(map(_DATE_PART.fullmatch, tokens := _sections(code)[0])):
            return _dated(moment, tokens)
        return moment.isoformat(" ", "seconds").removesuffix(" 00:00:00").removeprefix("1899-12-30 ")
    return str(value)


def is_date_format(code: str) -> bool:
    return any(map(_DATE_PART.fullmatch, _sections(code)[0]))


def _plain(number: float) -> str:
    """Every digit, where a narrow column would show 4.477E+11 and lose a phone number."""
    text = f"{number:.15g}"
    return f"{Decimal(text):f}" if "e" in text and 1e-10 < abs(number) < 1e21 else text.upper()


@lru_cache(maxsize=1024)
def _sections(code: str) -> list[list[str]]:
    sections: list[list[str]] = [[]]
    for token in _TOKEN.findall(code[:_LONGEST_CODE]):
        if token == ";":
            sections.append([])
        else:
            sections[-1].append(token)
    return sections


def _formatted(number: float, code: str) -> str:
    tokens, signed = _section_for(number, _sections(code)[:3])
    if is_date_format(code):
        with suppress(OverflowError, ValueError):
            return _dated(_DAY_ZERO + timedelta(days=number), tokens)
        return _plain(number)
    words = [token.lower() for token in tokens]
    if "@" in words or not abs(number) < 1e300 or ("/" in words and "?" in words):
        return _plain(number)
    if any(word in _DIGITS for word in words):
        text = _numbered(abs(number), tokens)
    else:
        text = "".join(_plain(abs(number)) if token.lower() == "general" else _literal(token) for token in tokens)
    # A format that hides a number does not take it out of the list.
    return "-" * (signed and any(digit in text for digit in "123456789")) + text.strip() or _plain(number)


def _section_for(number: float, sections: list[list[str]]) -> tuple[list[str], bool]:
    """The section that applies, and whether it leaves the minus sign to be added."""
    tests = [next(filter(None, map(_CONDITION.fullmatch, tokens)), None) for tokens in sections]
    if any(tests):
        for tokens, test in zip(sections, tests, strict=True):
            if test is None or _TESTS[test[1]](number, float(test[2])):
                return tokens, number < 0
    if number < 0 and len(sections) > 1 and "@" not in sections[1]:
        return sections[1], False
    return sections[2 if number == 0 and len(sections) > 2 else 0], number < 0


def _literal(token: str) -> str:
    if token[0] == "[":
        return token[2:-1].partition("-")[0] if token.startswith("[$") else ""
    return {'"': token.strip('"'), "\\": token[1:], "_": "", "*": ""}.get(token[0], token)


def _numbered(number: float, tokens: list[str]) -> str:
    value = Decimal(f"{number:.15g}").scaleb(2 * tokens.count("%"))
    mark = next((place for place, token in enumerate(tokens) if token.lower() in ("e+", "e-")), None)
    if mark is not None:
        power = value.adjusted() if value else 0
        mantissa = _numbered(float(value.scaleb(-power)), tokens[:mark])
        return f"{mantissa}E{'-' if power < 0 else '+'}{_numbered(abs(power), tokens[mark + 1 :] or ['0'])}"
    # With several points, as in 00.00.00.00, they are only punctuation.
    point = tokens.index(".") if tokens.count(".") == 1 else len(tokens)
    places = [place for place, token in enumerate(tokens) if token in _DIGITS] or [0]
    commas = [place for place, token in enumerate(tokens) if token == "," and place > places[0]]
    value = value.scaleb(-3 * sum(place > places[-1] for place in commas))
    decimals = sum(place > point for place in places)
    whole, _, fraction = f"{value.quantize(Decimal(1).scaleb(-decimals), context=_ROUNDING):f}".partition(".")
    before = [place for place in places if place < point]
    whole = whole.lstrip("0")
    fraction = fraction.rstrip("0").ljust(tokens[point:].count("0"), "0")

    parts = ["" if token in _DIGITS or place in commas else _literal(token) for place, token in enumerate(tokens)]
    least = ["0" * (token == "0") for token in tokens]
    if any(place < places[-1] for place in commas):
        whole = whole.zfill(tokens[:point].count("0"))
        whole, before = re.sub(r"(?<=\d)(?=(?:\d{3})+$)", ",", whole), before[:1]
    for place in reversed(before[1:]):
        parts[place], whole = whole[-1:] or least[place], whole[:-1]
    if parts:
        first = before[0] if before else point
        parts[first] = (whole or least[first]) + parts[first]
    for place, digit in zip((place for place in places if place > point), fraction, strict=False):
        parts[place] = digit
    return "".join(parts)


def _moment(value: date | time | timedelta) -> datetime:
    if isinstance(value, timedelta):
        return _DAY_ZERO + value
    if isinstance(value, time):
        return datetime.combine(_DAY_ZERO, value)
    return value if isinstance(value, datetime) else datetime.combine(value, time())


def _dated(moment: datetime, tokens: list[str]) -> str:
    if moment.microsecond > 500_000 and "0" not in tokens and moment.year < 9999:
        moment += timedelta(seconds=1)
    words = [token.lower() for token in tokens]
    units = [(place, word.strip("[]")[0]) for place, word in enumerate(words) if _DATE_PART.fullmatch(word)]
    parts = [_literal(token) for token in tokens]
    hour = (moment.hour + 11) % 12 + 1 if "am/pm" in words or "a/p" in words else moment.hour
    for index, (place, unit) in enumerate(units):
        size = len(words[place].strip("[]"))
        beside = units[index - 1][1] if index else "", units[index + 1][1] if index + 1 < len(units) else ""
        if words[place][0] == "[":
            count = int((moment - _DAY_ZERO).total_seconds()) // {"h": 3600, "m": 60, "s": 1}[unit]
        elif unit == "y":
            count, size = (moment.year, 4) if size > 2 else (moment.year % 100, 2)
        elif unit in "md" and size > 2:
            name = _MONTHS.split()[moment.month - 1] if unit == "m" else _DAYS.split()[moment.weekday()]
            parts[place] = name[: {3: 3, 5: 1}.get(size)]
            continue
        elif unit == "m":
            count = moment.minute if beside[0] == "h" or beside[1] == "s" else moment.month
        else:
            count = {"d": moment.day, "h": hour, "s": moment.second}[unit]
        parts[place] = f"{count:0{size}}"
    thousandths = iter(f"{round(moment.microsecond, -3) % 10**6:06}")
    for place, word in enumerate(words):
        if word in ("am/pm", "a/p"):
            parts[place] = word.upper().split("/")[moment.hour >= 12]
        elif word == "0":
            parts[place] = next(thousandths, "0")
    return "".join(parts).strip()
