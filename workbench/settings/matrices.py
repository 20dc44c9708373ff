"""The matrices that turn the states of a name's or company's three parts into a grade."""

from collections.abc import Mapping
from functools import cache
from itertools import product

import numpy as np

from workbench.core.arrays import Ints
from workbench.core.matching import Grade, Level, Part, compares_forenames, compares_place

NAME_PARTS = ("Surname", "Forename", "Middle")
COMPANY_PARTS = ("First word", "Second word", "The rest")
ANY = "any"

_EMPTY = (Part.ONE_EMPTY, Part.BOTH_EMPTY)


def cell_name(first: Part, second: Part, third: Part) -> str:
    return "/".join(Part(part).name.lower() for part in (first, second, third))


def cell_index(name: str) -> tuple[int | slice, ...]:
    """Where a cell's name points in the table. Raises ValueError if it names no cell."""
    states = [state.strip().lower() for state in name.split("/")]
    allowed = [*(part.name.lower() for part in Part), ANY]
    if len(states) != 3 or not all(state in allowed for state in states):
        raise ValueError(f'"{name}" is not a cell. Join three of these with /: {", ".join(allowed)}.')
    return tuple(slice(None) if state == ANY else Part[state.upper()].value for state in states)


def grade_table(level: Level, component: str, overrides: Mapping[str, str]) -> Ints:
    """Grades indexed by three `Part`s. Of two overrides of a cell, the one with fewer `any`s wins."""
    table = _built_in_table(level, component).copy()
    for name in sorted(overrides, key=lambda name: -name.lower().count(ANY)):
        table[cell_index(name)] = Grade[overrides[name].upper()]
    return table


@cache
def _built_in_table(level: Level, component: str) -> Ints:
    rule = _company_grade if component == "company" else _name_grade
    return np.array([rule(level, *parts) for parts in product(Part, repeat=3)], np.int8).reshape((len(Part),) * 3)


def _name_grade(level: Level, surname: Part, forename: Part, middle: Part) -> Grade:
    by_surname = _alone(surname)
    if not compares_forenames(level):
        return by_surname
    if Part.UNEQUAL in (surname, forename):
        return Grade.NO_MATCH
    if surname in _EMPTY:
        return Grade.POSSIBLE if forename <= Part.CONTAINS and middle is not Part.UNEQUAL else by_surname
    by_forename = Grade.LIKELY if forename in _EMPTY else _alone(forename)
    if middle is Part.UNEQUAL:
        return Grade.NO_MATCH if forename is Part.DOUBTFUL else Grade.POSSIBLE
    if forename in _EMPTY and by_surname is not Grade.SURE:
        return Grade.POSSIBLE
    if not compares_place(level) and (forename in _EMPTY or Grade.SURE not in (by_surname, by_forename)):
        return Grade.POSSIBLE  # with no address behind it, one part must be sure
    return max(by_surname, by_forename)


def _company_grade(level: Level, first: Part, second: Part, rest: Part) -> Grade:
    if first is Part.UNEQUAL or first in _EMPTY:
        return _alone(first)
    if second is Part.UNEQUAL:
        return Grade.NO_MATCH
    if rest is Part.UNEQUAL or second is Part.ONE_EMPTY:
        return Grade.POSSIBLE
    if rest is Part.ONE_EMPTY or Part.CONTAINS in (second, rest):
        # Extra words are likely the same firm only at the same address.
        return Grade.LIKELY if compares_place(level) and first is not Part.DOUBTFUL else Grade.POSSIBLE
    return max(_alone(part) for part in (first, second, rest) if part is not Part.BOTH_EMPTY)


def _alone(part: Part) -> Grade:
    """The grade of a name that has only this part."""
    if Part.EQUAL < part <= Part.CONTAINS:
        return Grade.LIKELY
    return {
        Part.EQUAL: Grade.SURE,
        Part.DOUBTFUL: Grade.POSSIBLE,
        Part.ONE_EMPTY: Grade.ONE_EMPTY,
        Part.BOTH_EMPTY: Grade.BOTH_EMPTY,
    }.get(part, Grade.NO_MATCH)
