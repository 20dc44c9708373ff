"""Carries the operator's edits to the next edition, for as long as the cells beneath them say the same."""

import re

import numpy as np

from workbench.core.arrays import Ints, Mask
from workbench.core.roles import STOP_ROLES, Role
from workbench.parsing.text.folding import fold_text
from workbench.project.review.cells import Cells
from workbench.project.review.editions.columns import NOT_DETAILS, WHERE_ROLES, paired_columns
from workbench.project.review.editions.likeness import Likeness

_ADDRESS_ROLES = (*WHERE_ROLES, Role.NAME_AND_ADDRESS, Role.REGION, Role.COUNTRY, Role.DELIVERY_POINT)


def with_old_edits(cells: Cells, old: Cells, new_row: Ints, likeness: Ints) -> tuple[Cells, Mask]:
    """The new cells with the edits that hold, and the old rows with an edit that has lapsed."""
    lapsed, edits, pairings = np.zeros(len(old), bool), [], dict[tuple[int, int], dict[str, str]]()
    for row, texts in old.edits.items():
        target = int(new_row[row])
        before, after = old.locate(row)[0].mailing, cells.locate(target)[0].mailing
        if (key := (id(before), id(after))) not in pairings:
            pairings[key] = paired_columns(before, after)
        was, now = old.original(row), cells.original(target)
        for name, text in texts.items():
            column = pairings[key].get(name)
            if column is not None and _still_fits(was[name], now[column], after.roles[column], likeness[row]):
                edits.append((target, column, text))
            elif column is None or _words(text) != _words(now[column]):
                lapsed[row] = True
    return cells.with_edits(edits), lapsed


def _still_fits(was: str, now: str, role: Role, likeness: int) -> bool:
    """Whether an edit to a cell that said `was` is still an edit to the cell that says `now`."""
    if role in _ADDRESS_ROLES and likeness == Likeness.MOVED:
        return False
    first, second = _words(was), _words(now)
    if not first and not second:
        return was.strip() == now.strip() or role not in STOP_ROLES  # a tick is no word
    if first == second or role in NOT_DETAILS:
        return first == second
    return "".join(first) == "".join(second) or (len(first) == len(second) and all(map(_abbreviates, first, second)))


def _abbreviates(one: str, other: str) -> bool:
    """Whether the shorter word is the longer with letters left out, as Ln is Lane."""
    short, long = sorted((one, other), key=len)
    letters = iter(long)
    return short == long or (long.isalpha() and short[0] == long[0] and all(letter in letters for letter in short))


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", fold_text(text))
