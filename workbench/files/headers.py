"""Finding the row of headings, among titles and records."""

import re
from collections import Counter
from collections.abc import Sequence
from statistics import median

from workbench.core.roles import Role
from workbench.parsing.roles.by_content import is_detail, is_figure
from workbench.parsing.roles.by_heading import read_heading

HEAD_ROWS = 100
_RECORDS_BEFORE_GIVING_UP = 5
_NUMBERED_IN_ADDRESSES = (Role.FLAT, Role.PO_BOX, Role.BUILDING)
# A database's name for a field: CAND_ST1, ns_1.addr, addrLine1, ADD1, V2.
_CODE = re.compile(r"_*[A-Za-z][A-Za-z\d.]*_[\w.]*|[a-z]+[A-Z][A-Za-z]*\d{0,2}|[A-Za-z]+\d{1,2}")


def find_header(rows: Sequence[Sequence[str]]) -> int | None:
    """The header's place among a file's first filled rows; None if the file starts with its records."""
    counts = Counter(cell for row in set(map(tuple, rows)) for cell in enumerate(row))
    filled = [
        [(cell.strip(), counts[index, cell] > 1) for index, cell in enumerate(row) if cell.strip()] for row in rows
    ]
    usual = median(map(len, filled[len(filled) // 2 :]))
    best, best_known, records = None, 0, 0
    for place, cells in enumerate(filled):
        # "Mobile" or "Customer" is a value if the column has it again.
        known = sum(is_heading(cell) and not recurs for cell, recurs in cells)
        codes = _codes(rows, place)
        others = [cell for cell, _ in cells if not is_heading(cell) and cell not in codes]
        details, figures = sum(map(is_detail, others)), sum(map(is_figure, others))
        known += len([code for code in codes if not is_heading(code)]) * (2 * len(codes) > len(cells) > 1)
        if known > max(best_known, details) and (known > 1 or (len(cells) >= usual and not figures)):
            best, best_known = place, known
        elif details + figures and len(cells) > 0.6 * usual:
            records += 1
            if best_known > 1 or records == _RECORDS_BEFORE_GIVING_UP:
                break
    first_full = next(place for place, cells in enumerate(filled) if len(cells) > 0.6 * usual)
    if best is not None and (best_known > 1 or best <= first_full):
        return best
    # Unfamiliar headings are told by what they are not. A record above them would be lost as a title.
    above = [cell for cells in filled[:first_full] if len(cells) > 1 for cell, _ in cells]
    codes = _codes(rows, first_full)
    is_record = any(
        recurs or (cell not in codes and (is_detail(cell) or is_figure(cell))) for cell, recurs in filled[first_full]
    )
    return None if is_record or any(map(is_detail, above)) or _is_like_the_rest(rows[first_full:]) else first_full


def _is_like_the_rest(rows: Sequence[Sequence[str]]) -> bool:
    """Whether each of the first row's cells is shaped like much of its column, as a rare name is among others."""
    columns = [
        [_shape(cell) for cell in column if cell.strip()] for column in zip(*rows, strict=True) if column[0].strip()
    ]
    is_alike = all(len(column) > 1 and 3 * column[1:].count(column[0]) >= len(column) - 1 for column in columns)
    only_ids = len(columns) == 1 and len({re.sub(r"\d+", "0", row[0]) for row in rows if row[0]}) == 1 < len(rows)
    return (is_alike and any(" " in column[0] for column in columns)) or (only_ids and rows[0][0][-1:].isdigit())


def _shape(cell: str) -> str:
    """Its words' case: "Aa Aa" for Una Birtle."""
    return " ".join("A" if word.isupper() else "Aa" if word[0].isupper() else "a" for word in cell.split())


def _codes(rows: Sequence[Sequence[str]], place: int) -> set[str]:
    """A row's coded headings. An id or a district (CUST_17, SW1) is none, since its column has more like it."""
    found = set()
    for index, cell in enumerate(rows[place]):
        if _CODE.fullmatch(code := cell.strip()):
            below = [value for row in rows[place + 1 :] if (value := row[index].strip())]
            if place + 1 < len(rows) and 2 * sum(map(bool, map(_CODE.fullmatch, below))) <= len(below):
                found.add(code)
    return found


def completed_from_above(headings: Sequence[str], above: Sequence[str]) -> list[str]:
    """In a header of two rows, a heading that spans both is stored in the upper one."""
    return [
        upper if not heading.strip() and is_heading(upper) else heading
        for heading, upper in zip(headings, above, strict=True)
    ]


def is_heading(cell: str) -> bool:
    """Whether a cell is a familiar heading, and not a value such as "Flat 2"."""
    heading = read_heading(cell)
    if heading is None or heading.loose or is_figure(cell.strip()):
        return False
    return heading.role not in _NUMBERED_IN_ADDRESSES or not any(map(str.isdigit, cell))
