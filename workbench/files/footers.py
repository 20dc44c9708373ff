"""Telling a report's totals and footer from its last records, however little those hold."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from workbench.locales import by_reading
from workbench.parsing.roles.by_content import is_detail
from workbench.parsing.text.words import cell_words

TAIL_ROWS = 40
_TOTAL, _FOOTER = "a total", "a footer"
_LONGEST_LABEL = 200
_AMOUNT = r"[-(]?[£$€₪]? ?(?!0\d)\d[\d,. ]*[%)]?"
_COUNTED = r"(?:records?|rows?|contacts?|entries|items|results?|lines|row\(s\)|record\(s\))"
_MAKER = r"(?:report )?(?:generated|exported|printed|created|prepared|run|downloaded) (?:by|on|at|from|with)\b.*"
_PAGE = r"page \d+(?: ?(?:of|/) ?\d+)?"
_BOILERPLATE = re.compile(
    rf"\W*(?:{_MAKER}|{_PAGE}|end of (?:report|file|list|data)\b.*|(?:copyright\W*(?:\(c\)|©|\d{{4}})|© ?\d{{4}}).*"
    r"|.*\b(?:all rights reserved|do not distribute|internal use only)\b.*"
    r"|(?:strictly |private (?:and|&) )?confidential(?: information| report| data|\s*[:–-] .*| and proprietary.*)?"
    r"|(?:source|notes?|generated|exported|printed|report(?: name| date)?|(?:run|print) (?:date|time)|criteria"
    r"|(?:applied )?filters?(?: applied)?|filtered by|completion time):.*|no filters applied"
    r"|(?:accrual|cash) basis .*\d:\d\d.*|\w+day,? [\w ,/]+ \d\d?:\d\d.*)\W*|[-=_*` ]+",
    re.IGNORECASE | re.DOTALL,
)


class _Line(NamedTuple):
    number: int
    text: str  # of its first filled cell
    reason: str | None  # what its own words show it to be
    is_short: bool  # it was written without the separators that records have


def closing_rows(rows: Mapping[int, Sequence[str]]) -> dict[int, str]:
    """Which of a file's last filled rows, given by number, are not records, and what each is."""
    found: dict[int, str] = {}
    for lines, follows in _runs(rows):
        # Between records it takes more: one such line may be a subtotal, or a firm's name.
        if lines[-1].number != max(rows) and sum(line.reason == _FOOTER for line in lines) < 2:
            continue
        for paragraph in _paragraphs(lines):
            is_apart = paragraph[0].number - 1 != follows or paragraph[0].is_short
            found |= {line.number: line.reason for line in paragraph if line.reason}
            found |= dict.fromkeys(_captions(paragraph, is_apart), _FOOTER)
    return found


def _runs(rows: Mapping[int, Sequence[str]]) -> Iterator[tuple[list[_Line], int]]:
    """Each run of rows that could be a footer's lines, with the number of the record before it."""
    lines: list[_Line] = []
    follows = min(rows, default=0) - 1
    width = max(map(len, rows.values()), default=0)
    for number, row in rows.items():
        values = [cell.strip() for cell in row if cell.strip()]
        reason = _reason(values)
        if reason or (width > 1 and len(values) == 1 and row[0].strip()):
            lines.append(_Line(number, values[0], reason, len(row) < width))
            continue
        if lines:
            yield lines, follows
        lines, follows = [], number
    if lines:
        yield lines, follows


def _paragraphs(lines: list[_Line]) -> Iterator[list[_Line]]:
    start = 0
    for end in range(1, len(lines) + 1):
        if end == len(lines) or lines[end].number > lines[end - 1].number + 1:
            yield lines[start:end]
            start = end


def _captions(paragraph: list[_Line], is_apart: bool) -> Iterator[int]:
    """The lines that only their place shows to be a footer's, such as the report's title and its owner's name."""
    known = [place for place, line in enumerate(paragraph) if line.reason == _FOOTER]
    for place, line in enumerate(paragraph):
        if line.reason or not known or not (is_apart or (place > known[0] and len(known) > 1)):
            continue
        is_title = place + 1 == known[0]
        is_owner = place > 0 and re.fullmatch(_MAKER, paragraph[place - 1].text, re.IGNORECASE)
        # A title or an owner can look like a person or a street, so there the footer must be beyond doubt.
        if not is_detail(line.text) or (len(known) > 1 and (is_title or is_owner or known[0] < place < known[-1])):
            yield line.number


def _reason(values: list[str]) -> str | None:
    if not values or len(values[0]) > 10 * _LONGEST_LABEL:
        return None
    words = [value for value in values if not re.fullmatch(rf"{_AMOUNT}(?: {_COUNTED})?", value)] or values[:1]
    # After an id, Total is a firm and Sum a surname.
    is_labelled = words[0] == values[0] or re.fullmatch(_COUNTED, words[0], re.IGNORECASE)
    if is_labelled and all(len(word) < _LONGEST_LABEL and _total_line().fullmatch(word) for word in words):
        return _TOTAL
    if len(values) > 3:
        return None
    if len(values) == 2 and values[0].isdigit() and _total_line().fullmatch(" ".join(values)):
        return _FOOTER  # 15,record(s) downloaded
    if len(values) == 1:
        return _FOOTER if _is_boilerplate(values[0]) else None
    is_label = values[0].endswith(":") or re.fullmatch(_MAKER, values[0], re.IGNORECASE)
    is_footer = (is_label and _is_boilerplate(values[0])) or _is_page_number(values[-1])
    return _FOOTER if is_footer else None


def _is_boilerplate(line: str) -> bool:
    """An opening counts only as whole words, so that it is not the start of a name."""
    folded = line.casefold()
    opens = any(re.match(rf"{re.escape(words)}(?!(?<=\w)\w)", folded) for words in cell_words("footers"))
    return opens or _is_page_number(line) or bool(_BOILERPLATE.fullmatch(line))


def _is_page_number(cell: str) -> bool:
    word, _, numbers = cell.casefold().partition(" ")
    is_local = word in cell_words("pages") and re.fullmatch(r"\d+(?: ?(?:\w{1,3}|/) ?\d+)?", numbers)
    return bool(is_local or re.fullmatch(_PAGE, cell, re.IGNORECASE))


@by_reading()
def _total_line() -> re.Pattern[str]:
    totals = "|".join(map(re.escape, sorted(cell_words("totals"))))
    return re.compile(
        rf"(?:(?:grand |report |sub-? ?)?totals?(?: (?:number of )?(?:{_COUNTED}|count))?|(?:{_COUNTED} )?count"
        rf"|(?:number of )?{_COUNTED}|sum|{totals})\W*(?:{_AMOUNT}(?: {_COUNTED})?\W*)?"
        rf"|\(?\d[\d,]* {_COUNTED}(?: (?:\w+ed|found|shown|in|of|total)\b.*)?\W*",
        re.IGNORECASE,
    )
