"""Finds the cell of the name matrix for two rows: how their surnames, forenames and middle names agree."""

import numpy as np

from workbench.core.arrays import Ints, Mask
from workbench.core.matching import Part
from workbench.core.pairwise import among
from workbench.engine.scoring.comparers.names.columns import NameColumns
from workbench.engine.scoring.rule_lists import Amendments, Facts, Holds, MatrixCells, Parts, fact


class NameParts(Facts[NameColumns]):
    """Pairs of rows. `surname`, `forename` and `middle` are each a `Part`, after the amendments."""

    @fact
    def cells(self) -> MatrixCells:
        return AMENDMENTS.apply(self, _each_part_alone(self))

    @property
    def surname(self) -> Ints:
        return self.cells.parts[0]

    @property
    def forename(self) -> Ints:
        return self.cells.parts[1]

    @property
    def middle(self) -> Ints:
        return self.cells.parts[2]


def _each_part_alone(pairs: NameParts) -> Parts:
    columns, names = pairs.source, pairs.source.parsed
    surname = columns.surnames.parts(*pairs.sides(names.surname.codes))
    if not columns.level.compares_forenames and not columns.level_rules.name_matrix:  # no cell would heed them
        return surname, np.full(len(pairs), Part.BOTH_EMPTY, np.int8), np.full(len(pairs), Part.BOTH_EMPTY, np.int8)
    # In "Anna Lloyd Baker" beside "Anna M Lloyd-Baker", Lloyd is no middle name.
    (left, right), (left_barrel, right_barrel) = pairs.sides(names.middle.codes), pairs.sides(names.first_barrel.codes)
    middle = columns.forenames.parts(left * (left != right_barrel), right * (right != left_barrel))
    return surname, columns.forenames.parts(*pairs.sides(names.forename.codes)), middle


def doubtful_middle_name(pairs: NameParts, parts: Parts) -> Mask:
    """A middle name is often all that tells two people apart, so it gets no benefit of the doubt."""
    _, _, middle = parts
    return middle == Part.DOUBTFUL


def half_of_double_barrel(pairs: NameParts, parts: Parts) -> Mask:
    """Baker and Lloyd-Baker."""
    columns, names, (surname, _, _) = pairs.source, pairs.source.parsed, parts

    def has_as_half(double: Ints, single: Ints) -> Mask:
        first, last = (
            columns.surnames.agree(half.codes[double], names.surname.codes[single])
            for half in (names.first_barrel, names.last_barrel)
        )
        return first | last

    unequal = surname == Part.UNEQUAL
    return pairs.either_way(lambda x, y: among(unequal & columns.double_barrelled[x], has_as_half, x, y))


def goes_by_middle_name(pairs: NameParts, parts: Parts) -> Holds:
    """Richard Smith and John R Smith."""
    forenames, names, (_, forename, _) = pairs.source.forenames, pairs.source.parsed, parts

    def is_middle_of(one: Ints, other: Ints) -> Mask:
        first, middle = names.forename.codes[one], names.middle.codes[other]
        return among(forenames.initial[first] == forenames.initial[middle], forenames.agree, first, middle)

    if not pairs.source.options.cross_match_initial:
        return False
    return pairs.where(forename == Part.UNEQUAL, lambda some: some.either_way(is_middle_of))


def swapped(pairs: NameParts, parts: Parts) -> Mask:
    """Ann Lowe and Lowe Ann."""
    surname, _, _ = parts
    return pairs.where(surname > Part.CONTAINS, names_are_swapped)


def put_back_in_one_row(pairs: NameParts, parts: Parts) -> Mask:
    """The surnames are equal only because the parser took one row's names to be swapped."""
    surname, _, _ = parts
    return pairs.only_one(pairs.source.parsed.swapped) & (surname == Part.EQUAL)


def names_are_swapped(pairs: NameParts) -> Mask:
    """One row's surname is the other's forename, whole; and what is left agrees as forenames do."""
    columns = pairs.source
    first, last = columns.parsed.forename.codes, columns.parsed.surname.codes

    def holds(x: Ints, y: Ints) -> Mask:
        surname = ~columns.forenames.is_initial[last[x]] & columns.surnames.agree(last[x], first[y])
        return among(surname, columns.forenames.agree, first[x], last[y])

    alike = columns.have_like_letters(pairs.a, pairs.b)
    return pairs.either_way(lambda x, y: among(alike | (last[x] == first[y]), holds, x, y))


# `NameComparer.may_agree` must be true wherever a rule here lets two names agree.
AMENDMENTS = Amendments[NameParts](
    "name_parts",
    (doubtful_middle_name, (None, None, Part.UNEQUAL)),
    (half_of_double_barrel, (Part.CONTAINS, None, None)),
    (goes_by_middle_name, (None, Part.DOUBTFUL, Part.ONE_EMPTY)),
    (swapped, (Part.APPROX, Part.APPROX, None)),
    (put_back_in_one_row, (Part.APPROX, None, None)),
)
