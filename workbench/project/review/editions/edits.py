"""Carries edits and picked values to the next edition, for as long as the cells beneath them say the same."""

import re
from collections.abc import Sequence

import numpy as np

from workbench.core.arrays import Ints, Mask
from workbench.core.roles import STOP_ROLES, Role
from workbench.engine import NO_ROW
from workbench.parsing.text.folding import fold_text
from workbench.project.review.cells import Cells
from workbench.project.review.editions.columns import NOT_DETAILS, WHERE_ROLES, paired_columns
from workbench.project.review.editions.likeness import Likeness
from workbench.project.review.state import Pick

_ADDRESS_ROLES = (*WHERE_ROLES, Role.NAME_AND_ADDRESS, Role.REGION, Role.COUNTRY, Role.DELIVERY_POINT)


def with_old_edits(cells: Cells, old: Cells, new_row: Ints, likeness: Ints) -> tuple[Cells, Mask]:
    """The new cells with the edits that hold, and the old rows with an edit that has lapsed."""
    lapsed, edits, pairings = np.zeros(len(old), bool), [], _Pairings(old, cells)
    for row, texts in old.edits.items():
        target = int(new_row[row])
        after = cells.locate(target)[0].mailing
        was, now = old.original(row), cells.original(target)
        for name, text in texts.items():
            column = pairings.new_name(row, target, name)
            if column is not None and _still_fits(was[name], now[column], after.roles[column], likeness[row]):
                edits.append((target, column, text))
            elif column is None or _words(text) != _words(now[column]):
                lapsed[row] = True
    return cells.with_edits(edits), lapsed


def carried_picks(
    picks: Sequence[Pick], cells: Cells, old: Cells, new_row: Ints, likeness: Ints
) -> tuple[tuple[Pick, ...], list[int]]:
    """The picks that hold, by new row, and the old rows whose picked cell has changed or lost its column."""
    held, lapsed, pairings = [], [], _Pairings(old, cells)
    for pick in picks:
        target = int(new_row[pick.row])
        column, roles = pairings.new_name(pick.row, target, pick.column), cells.locate(target)[0].mailing.roles
        was, now = old.row(pick.row)[pick.column], cells.row(target)
        if column is not None and _still_fits(was, now[column], roles[column], likeness[pick.row]):
            others = new_row[list(pick.picked_for)]
            held.append(Pick(target, column, tuple(others[others != NO_ROW].tolist())))
        else:
            lapsed.append(pick.row)
    return tuple(held), lapsed


class _Pairings:
    """Pairs the columns of two lists once, however many of their rows are asked about."""

    def __init__(self, old: Cells, new: Cells) -> None:
        self._old, self._new = old, new
        self._known: dict[tuple[int, int], dict[str, str]] = {}

    def new_name(self, row: int, target: int, name: str) -> str | None:
        before, after = self._old.locate(row)[0].mailing, self._new.locate(target)[0].mailing
        if (key := (id(before), id(after))) not in self._known:
            self._known[key] = paired_columns(before, after)
        return self._known[key].get(name)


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
