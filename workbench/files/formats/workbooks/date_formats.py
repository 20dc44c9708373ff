"""A workbook's dates and times as its sheet shows them, and with whatever parts the sheet hides."""

import re
from collections.abc import Callable
from datetime import date, datetime, time, timedelta
from functools import lru_cache
from operator import attrgetter

from workbench.files.formats.workbooks.format_codes import Tokens, literal, section_for, sections_of

MONTHS = "January February March April May June July August September October November December".split()  # noqa: SIM905
_DAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_DATE_PART = re.compile(r"(?i)y+|m+|d+|h+|s+|\[(?:h+|m+|s+)]")
_DURATION = re.compile(r"(?i)\[[hms]+]")
_HALVES = ("am/pm", "a/p")
_SECONDS_IN = {"h": 3600, "m": 60, "s": 1}
_DAY_ZERO = datetime(1899, 12, 30)
_DAYS_FROM_1900_TO_1904 = 1462
_FALSE_LEAP_DAY = 60  # Excel counts a 29 February 1900


@lru_cache(maxsize=1024)
def is_date_format(code: str) -> bool:
    return any(map(_DATE_PART.fullmatch, sections_of(code)[0]))


def day_count_text(number: float, code: str, from_1904: bool) -> str:
    """Raises OverflowError or ValueError for a count that is beyond the calendar."""
    days = number
    if number >= 1 and not _DURATION.search(code):
        days += _DAYS_FROM_1900_TO_1904 if from_1904 else number < _FALSE_LEAP_DAY
    moment = _DAY_ZERO + timedelta(milliseconds=round(days * 86_400_000))
    return _layout(section_for(number, code)[0]).in_full(moment)


def date_text(value: date | time | timedelta, code: str) -> str:
    return _layout(sections_of(code)[0]).in_full(_moment(value))


def iso(moment: datetime) -> str:
    return moment.isoformat(" ", "seconds").removesuffix(" 00:00:00").removeprefix("1899-12-30 ")


def _moment(value: date | time | timedelta) -> datetime:
    if isinstance(value, timedelta):
        return _DAY_ZERO + value
    if isinstance(value, time):
        return datetime.combine(_DAY_ZERO, value)
    return value if isinstance(value, datetime) else datetime.combine(value, time())


class _Layout:
    """A section of a format, studied once: a column of times of day may have no two alike."""

    def __init__(self, tokens: Tokens) -> None:
        words = [token.lower() for token in tokens]
        parts = [word for word in words if _DATE_PART.fullmatch(word)]
        self._units = {part[0] for part in parts if not part.startswith("ddd") and part != "mmmmm"}
        self._shows_date, self._shows_fractions = self._units >= set("ymd"), "0" in tokens
        fields = [_field(words, place) for place in range(len(words))]
        self._values = [field[1] for field in fields if field]
        self._template = "".join(
            field[0] if field else literal(token).replace("%", "%%")
            for token, field in zip(tokens, fields, strict=True)
        )

    def in_full(self, moment: datetime) -> str:
        """A format that hides the year, month or day gives way to ISO's, and a time that it hides is added."""
        if moment.microsecond > 500_000 and not self._shows_fractions and moment.year < 9999:
            moment += timedelta(seconds=1)
        units = self._units
        if self._shows_date:
            hides_time = "h" not in units and (moment.hour or moment.minute)
            return self._shown(moment) + (f" {moment.time().isoformat('seconds')}" if hides_time else "")
        is_time = moment.date() == _DAY_ZERO.date() and "m" in units and ("h" in units or not moment.hour)
        return self._shown(moment) if "[" in units or (is_time and units <= set("hms")) else iso(moment)

    def _shown(self, moment: datetime) -> str:
        return (self._template % tuple([value(moment) for value in self._values])).strip()


_layout = lru_cache(maxsize=1024)(_Layout)


def _field(words: list[str], place: int) -> tuple[str, Callable[[datetime], object]] | None:
    """For a token that shows part of a moment, its %-format and how that part is found."""
    word = words[place]
    if word in _HALVES:
        return "%s", lambda moment: word.upper().split("/")[moment.hour >= 12]
    if word == "0":
        digit = words[:place].count("0")
        return "%s", lambda moment: f"{round(moment.microsecond, -3) % 10**6:06}"[digit : digit + 1] or "0"
    if not _DATE_PART.fullmatch(word):
        return None
    unit, size = word.strip("[]")[0], len(word.strip("[]"))
    count, name = f"%0{size}d", {3: "%.3s", 5: "%.1s"}.get(size, "%s")
    if word[0] == "[":
        return count, lambda moment: int((moment - _DAY_ZERO).total_seconds()) // _SECONDS_IN[unit]
    match unit:
        case "y":
            return "%04d", attrgetter("year")
        case "m" if size > 2:
            return name, lambda moment: MONTHS[moment.month - 1]
        case "d" if size > 2:
            return name, lambda moment: _DAYS[moment.weekday()]
        case "m":
            is_minute = _first_unit(words[:place][::-1]) == "h" or _first_unit(words[place + 1 :]) == "s"
            return count, attrgetter("minute" if is_minute else "month")
        case "h" if any(half in words for half in _HALVES):
            return count, lambda moment: (moment.hour + 11) % 12 + 1
    return count, attrgetter({"d": "day", "h": "hour", "s": "second"}[unit])


def _first_unit(words: list[str]) -> str:
    return next((word.strip("[]")[0] for word in words if _DATE_PART.fullmatch(word)), "")
