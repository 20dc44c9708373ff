"""Finding the row of headings."""

from collections.abc import Sequence
from statistics import median

from workbench.parsing.role_guess_content import is_value
from workbench.parsing.role_guess_headings import read_heading

HEAD_ROWS = 100
_RECORDS_BEFORE_GIVING_UP = 5


def find_header(rows: Sequence[Sequence[str]]) -> int | None:
    """The header's place among a file's first filled rows; None if the file starts with its records."""
    filled = [[cell.strip() for cell in row if cell.strip()] for row in rows]
    usual = median(map(len, filled[len(filled) // 2 :]))
    best, best_known, records = None, 0, 0
    for place, cells in enumerate(filled):
        known = sum(not heading.loose for heading in map(read_heading, cells) if heading)
        values = sum(map(is_value, cells))
        if known > max(best_known, values) and (known > 1 or len(cells) >= usual):
            best, best_known = place, known
        elif values and len(cells) > 0.6 * usual:
            records += 1
            if best_known > 1 or records == _RECORDS_BEFORE_GIVING_UP:
                break
    first_full = next(place for place, cells in enumerate(filled) if len(cells) > 0.6 * usual)
    if best is not None and (best_known > 1 or best <= first_full):
        return best
    # Unfamiliar headings are told by what they are not: values, or words that recur below.
    above = [cell for cells in filled[:first_full] if len(cells) > 1 for cell in cells]
    return None if any(map(is_value, above + filled[first_full])) or _recurs(rows[first_full:]) else first_full


def _recurs(rows: Sequence[Sequence[str]]) -> bool:
    first, *rest = rows
    others = [row for row in rest if row != first]
    return any(cell.strip() and any(row[index] == cell for row in others) for index, cell in enumerate(first))
