"""Finds the cell of the name matrix for two rows: how their surnames, forenames and middle names agree."""

import numpy as np
import pyarrow.compute as pc

from workbench.core.arrays import Ints, Mask, to_numpy
from workbench.core.matching import Part
from workbench.core.pairwise import among
from workbench.engine.scoring.comparers.names import tuning
from workbench.engine.scoring.comparers.names.columns import NameColumns
from workbench.engine.scoring.rule_lists import Amendments, Facts, Holds, MatrixCells, Parts, fact
from workbench.parsing.text.phonetics import spelling_keys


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
    left, right = pairs.sides(names.middle.codes)
    for column in names.first_barrel, names.surname:
        of_left, of_right = pairs.sides(column.codes)
        left, right = left * (left != of_right), right * (right != of_left)
    middle = columns.forenames.parts(left, right)
    return surname, columns.forenames.parts(*pairs.sides(names.forename.codes)), middle


def doubtful_middle_name(pairs: NameParts, parts: Parts) -> Mask:
    """A middle name is often all that tells two people apart, so it gets no benefit of the doubt."""
    _, _, middle = parts
    return middle == Part.DOUBTFUL


def middle_name_left_out(pairs: NameParts, parts: Parts) -> Mask:
    """John Paul George Neave and John George Neave. An initial is too little to go on."""
    names, (_, _, middle) = pairs.source.parsed, parts

    def is_third_of(short: Ints, long: Ints) -> Mask:
        word = names.middle.codes[short]
        whole: Mask = (word == names.third.codes[long]) & ~pairs.source.forenames.is_initial[word]
        return whole & ~names.third.filled[short]

    return pairs.where(middle == Part.UNEQUAL, lambda some: some.either_way(is_third_of))


def half_of_double_barrel(pairs: NameParts, parts: Parts) -> Mask:
    """Baker and Lloyd-Baker, or de Vries and Jansen-de Vries; but not Martin Ruiz and Ortega Ruiz."""
    columns, names, (surname, _, _) = pairs.source, pairs.source.parsed, parts

    def has_as_half(double: Ints, single: Ints) -> Mask:
        first, last = names.first_barrel.codes, names.last_barrel.codes
        one_word = (first[single] == last[single]) & (last[single] != 0)  # after its particles
        word, other = np.where(one_word, last[single], names.surname.codes[single]), names.inner_surname.codes[single]
        is_first, is_last = (columns.surnames.agree(half[double], word) for half in (first, last))
        fits = (other == 0) | (first[double] == last[double]) | columns.surnames.agree(other, first[double])
        same_ends = (first[double] == first[single]) & (last[double] == last[single])  # Silva dos Santos
        holds: Mask = ((is_first | is_last) & fits) | (same_ends & (first[single] != 0))
        return holds

    unequal = surname == Part.UNEQUAL
    return pairs.either_way(lambda x, y: among(unequal & columns.double_barrelled[x], has_as_half, x, y))


def other_surname(pairs: NameParts, parts: Parts) -> Mask:
    """Jose Garcia Lopez and Jose Garcia, or Jane Holt née Barr and Jane Barr."""
    columns, names, (surname, forename, _) = pairs.source, pairs.source.parsed, parts

    def has_as_other(long: Ints, short: Ints) -> Mask:
        # Maria Ortega Ruiz is the daughter of Maria Ruiz Gomez.
        both_have_two = names.inner_surname.filled[long] & names.inner_surname.filled[short]
        return columns.surnames.agree(names.other_surname.codes[long], names.surname.codes[short]) & ~both_have_two

    hopeful = (surname == Part.UNEQUAL) & (forename <= Part.CONTAINS)
    return pairs.either_way(lambda x, y: among(hopeful & names.other_surname.filled[x], has_as_other, x, y))


def last_name_is_the_given_one(pairs: NameParts, parts: Parts) -> Holds:
    """Mohammed Asif and Mohammed Arif: what is read as a surname tells two relatives apart, as a forename does."""
    columns, names, (surname, forename, _) = pairs.source, pairs.source.parsed, parts

    def are_two_forenames(some: NameParts) -> Mask:
        shared = columns.may_be_called_by_last_name(some.a) | columns.may_be_called_by_last_name(some.b)
        last = some.sides(names.surname.codes)
        syllables = some.same(names.forename.codes) & columns.are_two_syllables(names.forename.codes[some.a], *last)
        return syllables | among(shared, lambda x, y: ~columns.forenames.agree(x, y), *last)

    alike = (surname > Part.EQUAL) & (surname <= Part.DOUBTFUL) & (surname != Part.CONTAINS)
    return columns.level.compares_forenames and pairs.where(alike & (forename <= Part.CONTAINS), are_two_forenames)


def another_syllable(pairs: NameParts, parts: Parts) -> Holds:
    """Nguyen Van An and Nguyen Van Anh, whose given names are one only to an English ear."""
    columns, names, (surname, forename, _) = pairs.source, pairs.source.parsed, parts

    def differ(some: NameParts) -> Mask:
        return columns.are_two_syllables(names.surname.codes[some.a], *some.sides(names.forename.codes))

    alike = (surname == Part.EQUAL) & (forename > Part.EQUAL) & (forename <= Part.APPROX)
    return columns.level.compares_forenames and pairs.where(alike, differ)


def like_surnames_with_one_forename(pairs: NameParts, parts: Parts) -> Holds:
    """Two John Barkers at one door are likelier than John Barker and John Parker; but not Ann Hall and Ann Ball."""
    columns, names, (surname, _, _) = pairs.source, pairs.source.parsed, parts

    def share_a_forename(some: NameParts) -> Mask:
        words, last = columns.words, some.sides(names.surname.codes)
        rhyme = (np.maximum(*(words.length[one] for one in last)) <= tuning.LONGEST_SHORT_SURNAME) & words.other_letter(
            *last
        )
        return whole_forenames_agree(some) & ~rhyme

    return columns.level.compares_place and pairs.where(surname == Part.DOUBTFUL, share_a_forename)


def whole_forenames_agree(pairs: NameParts) -> Mask:
    forenames, (left, right) = pairs.source.forenames, pairs.sides(pairs.source.parsed.forename.codes)
    return among(~forenames.is_initial[left] & ~forenames.is_initial[right], forenames.agree, left, right)


def known_as(pairs: NameParts, parts: Parts) -> Mask:
    """Winston (Chip) Aldercott and Chip Aldercott."""
    forenames, names, (_, forename, _) = pairs.source.forenames, pairs.source.parsed, parts

    def is_known_as(one: Ints, other: Ints) -> Mask:
        first = names.forename.codes[other]
        return forenames.agree(names.known_as.codes[one], first) & ~forenames.is_initial[first]

    clash = (forename == Part.UNEQUAL) | (forename == Part.DOUBTFUL)
    return pairs.either_way(lambda x, y: among(clash & names.known_as.filled[x], is_known_as, x, y))


def joined_forenames(pairs: NameParts, parts: Parts) -> Mask:
    """Mary Ann and Maryann."""
    columns, names, (_, forename, _) = pairs.source, pairs.source.parsed, parts

    def is_joined(two: Ints, one: Ints) -> Mask:
        codes = names.forename.codes[two], names.middle.codes[two], names.forename.codes[one]
        first, second, whole = (columns.words.values.take(part) for part in codes)
        return to_numpy(pc.equal(spelling_keys(pc.binary_join_element_wise(first, second, "")), spelling_keys(whole)))

    def holds(some: NameParts) -> Mask:
        return some.either_way(lambda x, y: among(columns.may_be_joined_as(x, y), is_joined, x, y))

    return pairs.where((forename >= Part.APPROX) & (forename != Part.ONE_EMPTY), holds)


def called_by_second_name(pairs: NameParts, parts: Parts) -> Mask:
    """Mohammed Asif Khan and Asif Khan."""
    forenames, names, (_, forename, middle) = pairs.source.forenames, pairs.source.parsed, parts

    def drops_leading_name(long: Ints, short: Ints) -> Mask:
        second, first = names.middle.codes[long], names.forename.codes[short]
        whole = ~forenames.is_initial[second] & ~forenames.is_initial[first]
        return among(whole & forenames.is_leading[names.forename.codes[long]], forenames.agree, second, first)

    hopeful = (forename == Part.UNEQUAL) & (middle == Part.ONE_EMPTY)
    return pairs.where(hopeful, lambda some: some.either_way(drops_leading_name))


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


def surname_at_the_other_end(pairs: NameParts, parts: Parts) -> Mask:
    """Lee Min Ho and Min Ho Lee."""
    names, (surname, _, _) = pairs.source.parsed, parts
    first, middle, last = names.forename.codes, names.middle.codes, names.surname.codes

    def turned(x: Ints, y: Ints) -> Mask:
        holds: Mask = (first[x] == last[y]) & (middle[x] == first[y]) & (last[x] == middle[y]) & (middle[x] != 0)
        return holds

    return pairs.where(surname > Part.CONTAINS, lambda some: some.either_way(turned))


def lone_word_is_the_forename(pairs: NameParts, parts: Parts) -> Holds:
    """Leon, which alone is read as a surname, and Leon Garbutt."""
    names, (surname, forename, _) = pairs.source.parsed, parts

    def is_forename_of(lone: Ints, other: Ints) -> Mask:
        return (names.surname.codes[lone] == names.forename.codes[other]) & ~names.title.filled[lone]

    hopeful = (surname == Part.UNEQUAL) & (forename == Part.ONE_EMPTY)
    return pairs.source.level.compares_forenames and pairs.where(hopeful, lambda some: some.either_way(is_forename_of))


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


# `screening.may_agree` must be true wherever a rule here lets two names agree.
AMENDMENTS = Amendments[NameParts](
    "name_parts",
    (doubtful_middle_name, (None, None, Part.UNEQUAL)),
    (middle_name_left_out, (None, None, Part.CONTAINS)),
    (half_of_double_barrel, (Part.CONTAINS, None, None)),
    (other_surname, (Part.CONTAINS, None, None)),
    (last_name_is_the_given_one, (Part.EQUAL, Part.DOUBTFUL, None)),
    (another_syllable, (None, Part.DOUBTFUL, None)),
    (known_as, (None, Part.SOUNDS_EQUAL, None)),
    (joined_forenames, (None, Part.SOUNDS_EQUAL, Part.ONE_EMPTY)),
    (called_by_second_name, (None, Part.CONTAINS, None)),
    (goes_by_middle_name, (None, Part.DOUBTFUL, Part.ONE_EMPTY)),
    (swapped, (Part.APPROX, Part.APPROX, None)),
    (surname_at_the_other_end, (Part.APPROX, Part.APPROX, Part.EQUAL)),
    (like_surnames_with_one_forename, (Part.APPROX, None, None)),
    (lone_word_is_the_forename, (Part.ONE_EMPTY, Part.EQUAL, None)),
    (put_back_in_one_row, (Part.APPROX, None, None)),
)
