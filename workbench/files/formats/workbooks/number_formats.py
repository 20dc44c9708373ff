"""A workbook's numbers and dates as its sheet shows them, and with whatever digits the sheet hides."""

import operator
import re
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from decimal import Decimal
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
_SCALED = re.compile(r"[0#?],+(?![0#?,])")  # in thousands or millions
_DURATION = re.compile(r"(?i)\[[hms]+]")
_TESTS: dict[str, Callable[[float, float], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "=": operator.eq,
    "<>": operator.ne,
}
_DIGITS = ("0", "#", "?")
_LONGEST_CODE = 255
_DAY_ZERO = datetime(1899, 12, 30)
_DAYS_FROM_1900_TO_1904 = 1462
_MONTHS = "January February March April May June July August September October November December"
_SHOWN_DATE = re.compile(rf"(?i)\d[-/:]\d\d?\b|\d\.\d\d?\.\d|\b(?:{'|'.join(name[:3] for name in _MONTHS.split())})")
_DAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday"


def displayed_text(value: object, code: str = GENERAL, from_1904: bool = False) -> str:
    """`from_1904` is for a workbook that counts its days from that year."""
    if isinstance(value, bool):
        return "TRUE" if value else "FALSE"
    if isinstance(value, int | float):
        if from_1904 and value >= 1 and is_date_format(code) and not _DURATION.search(code):
            value += _DAYS_FROM_1900_TO_1904
        return _plain(value) if code == GENERAL else _formatted(value, code)
    if isinstance(value, date | time | timedelta):
        return _dated_in_full(_moment(value), _sections(code)[0])
    return str(value)


def without_loss(shown: str, value: str) -> str:
    """For a file that stores a cell as shown beside its number or ISO date: the first, unless it hides digits."""
    numbers = re.findall(r"\d+", shown)
    with suppress(ValueError):
        if re.match(r"\d{4}-", value):
            moment = datetime.fromisoformat(value).replace(tzinfo=None)
            is_whole = len(numbers) >= 2 + 2 * bool(moment.hour or moment.minute) and str(moment.year) in shown
            return shown if is_whole and str(moment.day) in shown.replace(str(moment.year), "", 1) else _iso(moment)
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
            return _dated_in_full(_DAY_ZERO + timedelta(days=number), tokens)
        return _plain(number)
    words = [token.lower() for token in tokens]
    is_scaled = "e+" in words or "e-" in words or _SCALED.search("".join(word[0] for word in words))
    if "@" in words or is_scaled or not abs(number) < 1e21 or ("/" in words and "?" in words):
        return _plain(number)
    if any(word in _DIGITS for word in words):
        text = _numbered(abs(number), tokens).strip()
    elif "general" in words:
        text = "".join(_plain(abs(number)) if token.lower() == "general" else _literal(token) for token in tokens)
    else:
        text = "".join(map(_literal, tokens)).strip()
        return text if _shows(text, number) else _plain(number)
    # Some formats show that a number is negative only by its colour.
    is_unsigned = number < 0 and (signed or not any(sign in text for sign in "-−("))
    return "-" * is_unsigned + text.strip() if any(map(str.isdigit, text)) else _plain(number)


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
    # With several points, as in 00.00.00.00, they are only punctuation.
    point = tokens.index(".") if tokens.count(".") == 1 else len(tokens)
    places = [place for place, token in enumerate(tokens) if token in _DIGITS]
    commas = [place for place, token in enumerate(tokens) if token == "," and place > places[0]]
    whole, _, fraction = f"{value:f}".partition(".")
    before, after = [place for place in places if place < point], [place for place in places if place > point]
    whole = whole.lstrip("0")
    fraction = fraction.rstrip("0").ljust(tokens[point:].count("0"), "0")

    parts = ["" if token in _DIGITS or place in commas else _literal(token) for place, token in enumerate(tokens)]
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


def _moment(value: date | time | timedelta) -> datetime:
    if isinstance(value, timedelta):
        return _DAY_ZERO + value
    if isinstance(value, time):
        return datetime.combine(_DAY_ZERO, value)
    return value if isinstance(value, datetime) else datetime.combine(value, time())


def _iso(moment: datetime) -> str:
    return moment.isoformat(" ", "seconds").removesuffix(" 00:00:00").removeprefix("1899-12-30 ")


def _dated_in_full(moment: datetime, tokens: list[str]) -> str:
    """A format that hides the year, month or day gives way to ISO's, and a time that it hides is added."""
    if moment.microsecond > 500_000 and "0" not in tokens and moment.year < 9999:
        moment += timedelta(seconds=1)
    parts = [token.lower() for token in tokens if _DATE_PART.fullmatch(token)]
    units = {part[0] for part in parts if not part.startswith("ddd") and part != "mmmmm"}
    shows_time = "h" in units or not (moment.hour or moment.minute)
    if units >= set("ymd"):
        return _dated(moment, tokens) + ("" if shows_time else f" {moment:%H:%M:%S}")
    is_time = moment.date() == _DAY_ZERO.date() and "m" in units and ("h" in units or not moment.hour)
    return _dated(moment, tokens) if "[" in units or (is_time and units <= set("hms")) else _iso(moment)


def _dated(moment: datetime, tokens: list[str]) -> str:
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
            count, size = moment.year, 4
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
