"""Reads birth dates as YYYYMMDD, however they were typed."""

import re
from datetime import date, timedelta

from workbench.locales import by_reading, lexicons_in_use
from workbench.parsing.text.folding import fold_text

# What forms and databases store for "not known".
_FILLERS = {"19000101", "18991230", "18991231", "00010101", "19010101", "17530101", "11111111"}
_FILLERS |= {"19700101", "99991231", "99990101", "99999999"}
_SPREADSHEET_EPOCH = date(1899, 12, 30)
_REMEMBERED_WORDS = 1024
_LAST_SHORT_YEAR = 29  # 29 is 2029 and 30 is 1930; fixed, so that results do not change with the day


def birth_date(text: str, month_first: bool) -> str:
    """YYYYMMDD, or blank. Impossible days and months are kept, since a typo still resembles its date."""
    typed = re.sub(r"[T ]\d{1,2}:\d\d.*|\.0$", "", fold_text(text[:40]))
    parts = re.findall(r"\d+|[A-Z]{3,}", typed, re.ASCII)
    named = [month for part in parts if part.isalpha() and (month := _month(part))]
    numbers = [part for part in parts if part.isdecimal()]
    if len(numbers) == 1 and not named:
        numbers = _unpack(numbers[0])
    elif len(numbers) == 2 and named:
        day, year = numbers[::-1] if len(numbers[0]) == 4 else numbers
        numbers = [_full_year(year), str(named[0]), day]
    if len(numbers) != 3:
        return ""
    if len(numbers[0]) != 4:
        day, month = numbers[1::-1] if month_first else numbers[:2]
        day, month = (month, day) if int(month) > 12 >= int(day) else (day, month)
        numbers = [_full_year(numbers[2]), month, day]
    found = numbers[0] + numbers[1].zfill(2) + numbers[2].zfill(2)
    return found if len(found) == 8 and int(found[:4]) and found not in _FILLERS else ""


def birth_year(text: str, month_first: bool) -> str:
    """Four digits, from a year or a whole date; or blank."""
    year = (
        found[1]
        if (found := re.fullmatch(r"\s*(\d{4})(?:\.0)?\s*", text, re.ASCII))
        else birth_date(text, month_first)[:4]
    )
    return year if "1900" < year < "2200" else ""


def age(text: str) -> str:
    """Whole years, or blank. A band, such as 45-54, is no age, and 0 is how many forms store an unknown one."""
    found = re.fullmatch(r"\s*0*([1-9]\d?|1[01]\d)(?:\.\d+)?\s*[^\W\d]*\s*", text, re.ASCII)
    return found[1] if found else ""


@by_reading(_REMEMBERED_WORDS)
def _month(word: str) -> int:
    """The number of the month whose name starts most like the word, or has its consonants (Mrz); else 0."""
    years = (one.dates.months or () for one in reversed(lexicons_in_use()))
    months = [(fold_text(name), number) for names in years for number, name in enumerate(names, 1)]
    forms = [word[:4], word[:3], *([".*".join(word)] if set(word).isdisjoint("AEIOU") else [])]
    return next((number for form in forms for name, number in months if re.match(form, name)), 0)


def _unpack(digits: str) -> list[str]:
    if len(digits) == 5:
        day = _SPREADSHEET_EPOCH + timedelta(int(digits))
        return [str(day.year), str(day.month), str(day.day)]
    if len(digits) == 8 and (digits[4:6] not in ("19", "20") or int(digits[2:4]) > 31):
        return [digits[:4], digits[4:6], digits[6:]]
    return [digits[:2], digits[2:4], digits[4:]] if len(digits) in (6, 8) else []


def _full_year(year: str) -> str:
    return year if len(year) != 2 else ("20" if int(year) <= _LAST_SHORT_YEAR else "19") + year
