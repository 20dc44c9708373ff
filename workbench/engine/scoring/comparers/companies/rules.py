"""The rules that say how two organisations' names stand to each other."""

from enum import IntEnum
from functools import partial
from typing import Self

import numpy as np

from workbench.core.arrays import Ints, Mask, spans
from workbench.core.matching import Grade, Level, Part
from workbench.core.pairwise import among
from workbench.engine.levels import describe_level
from workbench.engine.scoring.comparers.companies import tuning
from workbench.engine.scoring.comparers.companies.columns import CompanyColumns
from workbench.engine.scoring.comparers.companies.differences import Differences, differences
from workbench.engine.scoring.comparers.companies.words import word_parts
from workbench.engine.scoring.comparers.text import plain_parts
from workbench.engine.scoring.rule_lists import (
    Amendments,
    Facts,
    FirstRuleWins,
    Holds,
    MatrixCells,
    Parts,
    Rule,
    VetoRules,
    fact,
)
from workbench.engine.scoring.vetoes import Veto
from workbench.settings.matrices import cell_index, grade_table
from workbench.settings.schema import Settings

_LEADING_WORDS = 2  # each is a part of the matrix, and the rest are the third


class Kinship(IntEnum):
    """A rule may answer with one of these in place of a `Grade`. Each is the grade `POSSIBLE`, with a doubt."""

    RELATED = len(Grade)
    RENAMED = len(Grade) + 1


class LevelMatrix:
    """A level's company matrix, and the columns that it is applied to."""

    def __init__(self, columns: CompanyColumns, level: Level, settings: Settings) -> None:
        overrides = settings.rules.of(level).company_matrix
        self.columns, self.at_an_address = columns, describe_level(level).compares_place
        self.grades = grade_table(level, "company", overrides)
        unequal = self.grades[Part.UNEQUAL], self.grades[:, Part.UNEQUAL]
        self.grades_unequal_words = any((grades <= Grade.POSSIBLE).any() for grades in unequal)
        self.set_by_user = np.zeros(self.grades.shape, bool)
        for cell in overrides:
            self.set_by_user[cell_index(cell)] = True


class CompanyFacts(Facts[LevelMatrix]):
    """Pairs of distinct names, by their codes. They are the own or trading names of the pairs of `rows`."""

    def __init__(self, source: LevelMatrix, a: Ints, b: Ints, rows: tuple[Ints, Ints]) -> None:
        super().__init__(source, a, b)
        self.rows, self.columns = rows, source.columns

    def rebuilt(self, places: Ints) -> Self:
        rows = self.rows[0].take(places), self.rows[1].take(places)
        return type(self)(self.source, self.a.take(places), self.b.take(places), rows)

    @fact
    def cells(self) -> MatrixCells:
        columns = self.columns
        rest = plain_parts(*(count > _LEADING_WORDS for count in self.sides(columns.word_count)))
        both = np.flatnonzero((rest == Part.EQUAL) & (self.a != self.b))
        rest[both] = _rest_parts(columns, self.a[both], self.b[both])
        first, second = (word_parts(columns, *self.sides(word)) for word in (columns.first_word, columns.second_word))
        return AMENDMENTS.apply(self, (first, second, rest))

    @fact
    def matrix_grade(self) -> Ints:
        return self.source.grades[self.cells.parts]

    @fact
    def worded_otherwise(self) -> Mask:
        """Some word does not agree with the one in its place, and no amendment or cell of the user's settles that."""
        parts = self.cells.parts
        one_for_one = np.logical_and.reduce([(part <= Part.APPROX) | (part == Part.BOTH_EMPTY) for part in parts])
        settled = one_for_one | (self.cells.amended_by != 0) | self.source.set_by_user[parts]
        otherwise: Mask = ~settled & (self.a != 0) & (self.b != 0)
        return otherwise

    @fact
    def differences(self) -> Differences:
        return differences(self.columns, self.a, self.b, self.rows)

    @fact
    def alike_at_a_glance(self) -> Mask:
        """The first words or the whole names are alike, or one name may be the other's acronym."""
        columns = self.columns
        words, (left, right) = columns.words, self.sides(columns.first_word)
        same_initial = words.initial.take(left) == words.initial.take(right)
        alike = (word_parts(columns, left, right) != Part.UNEQUAL) | (
            same_initial & self.either(columns.may_be_acronym)
        )
        alike |= among(same_initial & ~alike, partial(words.begins, shortest=tuning.SHORTEST_CLIPPED_WORD), left, right)
        return alike | among(~alike, columns.whole_names.typo, *self.sides(columns.squeezed))

    @fact
    def may_be_sole_occupants(self) -> Mask:
        """Each name has a word for one, or its synonym."""
        return self.both(self.columns.may_be_sole_occupant) & self.source.at_an_address

    @fact
    def in_two_trades(self) -> Mask:
        """Short names that end in unlike trades, and can have no more than a first word in common."""
        left, right = self.sides(self.columns.trade)
        apart = (left != 0) & (right != 0) & (np.bitwise_and(*self.sides(self.columns.later_flags)) == 0)
        two: Mask = apart & ~self.columns.words.may_be_typo(left, right)
        return two

    @fact
    def may_agree(self) -> Mask:
        """By integer tests, nearly always."""

        def in_some_word(some: CompanyFacts) -> Mask:
            hopeful = some.either_way(some.columns.may_have_key_word) | some.may_be_sole_occupants
            return hopeful | some.where(~hopeful, lambda rest: rest.alike_at_a_glance)

        return self.where(~self.in_two_trades, in_some_word)

    @property
    def may_be_graded(self) -> Mask:
        """Also by a matrix that grades names whose first or second words are unequal."""
        return self.may_agree | self.source.grades_unequal_words

    @fact
    def trading_a(self) -> Ints:
        return self.columns.trading_name_of_row.take(self.rows[0])

    @fact
    def trading_b(self) -> Ints:
        return self.columns.trading_name_of_row.take(self.rows[1])

    def agree_as(self, left: Ints, right: Ints) -> Mask:
        """Whether these other names of the same rows are both filled, and agree."""
        others = CompanyFacts(self.source, left, right, self.rows)
        hopeful = others.where((left != 0) & (right != 0), lambda some: some.may_be_graded)
        return others.where(hopeful, lambda some: NAMES.decide(some) <= Grade.LIKELY)


def _rest_parts(columns: CompanyColumns, left: Ints, right: Ints) -> Ints:
    """The worst of the words from the third on, as far as the shorter name goes."""
    count, words, offsets = columns.word_count, columns.parsed.words.codes, columns.parsed.offsets
    lengths = np.minimum(count[left], count[right]) - _LEADING_WORDS
    each = word_parts(columns, *(words[spans(offsets[name] + _LEADING_WORDS, lengths)] for name in (left, right)))
    parts = np.where(count[left] == count[right], Part.EQUAL, Part.CONTAINS).astype(np.int8)
    np.maximum.at(parts, np.repeat(np.arange(len(left)), lengths), each)
    return parts


# Two names taken whole, where word against word is not enough


def slip_across_words(pairs: CompanyFacts, parts: Parts) -> Mask:
    """One slip in the whole name, which is also spaced otherwise or has two letters transposed."""
    columns, whole, (first, _, _) = pairs.columns, pairs.columns.whole_names, parts
    left, right = pairs.sides(columns.squeezed)
    respaced = np.not_equal(*pairs.sides(columns.word_count))
    same_letters = (whole.length[left] == whole.length[right]) & (whole.letters[left] == whole.letters[right])
    long = np.minimum(whole.length[left], whole.length[right]) >= tuning.SHORTEST_COMPANY_FOR_A_SLIP
    suspect = _poor(pairs, parts) & long & (respaced | (same_letters & (first <= Part.APPROX)))
    suspect &= ~pairs.only_one(columns.ends_with_letter)
    return among(suspect, partial(whole.within, edits=1), left, right)


def same_but_for_spacing(pairs: CompanyFacts, parts: Parts) -> Mask:
    """Wal Mart and Walmart."""
    return pairs.same(pairs.columns.squeezed) & (pairs.a != pairs.b)


def acronym(pairs: CompanyFacts, parts: Parts) -> Mask:
    """RBS and Royal Bank of Scotland."""
    columns = pairs.columns
    shortest = tuning.SHORTEST_ACRONYM_AT_AN_ADDRESS if pairs.source.at_an_address else tuning.SHORTEST_ACRONYM_ANYWHERE

    def spells(short: Ints, long: Ints) -> Mask:
        letters, count = columns.first_word[short], columns.word_count[long]
        fits: Mask = (columns.words.length[letters] == count) & (count >= shortest) & (columns.word_count[short] == 1)
        owner = np.repeat(np.arange(len(long)), count * fits)
        place = spans(np.zeros_like(count), count * fits)
        fits[owner[columns.spelling[letters[owner], place] != columns.words.initial[columns.words_of(long[fits])]]] = (
            False
        )
        return fits

    poor = _poor(pairs, parts)
    return pairs.either_way(lambda x, y: among(poor & columns.may_be_acronym[x], spells, x, y))


def _poor(pairs: CompanyFacts, parts: Parts) -> Mask:
    poor: Mask = pairs.source.grades[parts] > Grade.LIKELY
    return poor


AMENDMENTS = Amendments[CompanyFacts](
    "company_parts",
    (slip_across_words, (Part.APPROX, Part.EQUAL, Part.EQUAL)),
    (same_but_for_spacing, (Part.EQUAL, Part.EQUAL, Part.EQUAL)),
    (acronym, (Part.CONTAINS, Part.EQUAL, Part.EQUAL)),
)


# Two names whose words do not agree one for one


def plainly_unlike(pairs: CompanyFacts) -> Mask:
    return ~pairs.may_agree


def successor(pairs: CompanyFacts) -> Mask:
    """Kelby Hospital and Norvia Medical Center, since one address seldom holds two."""
    found = pairs.differences
    return (
        pairs.may_be_sole_occupants
        & found.sole_occupants
        & ~found.marked
        & ~found.shares_a_name
        & (found.sides_adding == 2)
    )


def nothing_in_common(pairs: CompanyFacts) -> Mask:
    found = pairs.differences
    return ~pairs.alike_at_a_glance & ~found.shares_a_key_word & ~(pairs.may_be_sole_occupants & found.shares_a_name)


def rival_words(pairs: CompanyFacts) -> Mask:
    """Harlow UK and Harlow International."""
    return pairs.differences.rivals & _may_be_kin(pairs)


def reworded(pairs: CompanyFacts) -> Mask:
    """The same words in another order, or shortened, or as synonyms."""
    found = pairs.differences
    return (found.sides_left_over == 0) & (found.spelt_out | pairs.source.at_an_address)


def offshoot_or_sibling(pairs: CompanyFacts) -> Mask:
    """A school and its Friends; Infant and Junior."""
    found = pairs.differences
    return found.marked & (_may_be_kin(pairs) | (found.only_marked & found.shares_a_name))


def adds_nothing(pairs: CompanyFacts) -> Holds:
    """Harlow Tools Group, or Harlow Tools Leeds in Leeds."""
    found = pairs.differences
    enough = found.shares_more_than_a_town | ((found.spelt_out | found.shares_a_name) & (found.sides_left_over == 1))
    return pairs.source.at_an_address and (found.sides_adding == 0) & enough


def adds_a_description(pairs: CompanyFacts) -> Holds:
    """Zorello and Zorello Restaurant."""
    found = pairs.differences
    return pairs.source.at_an_address and found.only_describing & (found.sides_adding == 1) & found.shares_a_name


def branded_sole_occupant(pairs: CompanyFacts) -> Holds:
    """Kelby Hospital and Norvia Kelby Hospital; or two brands before one whole name, such as St Anne's."""
    found = pairs.differences
    held = found.spelt_out & (found.sides_left_over == 1)
    enough = np.where(found.sides_adding < 2, found.shares_a_name | held, found.shares_a_whole_name)
    return pairs.source.at_an_address and found.sole_occupants & found.only_brands & ~found.marked & enough


def like_words(pairs: CompanyFacts) -> Mask:
    """Apex Dental and Apex Rental."""
    return pairs.differences.only_doubtful & pairs.differences.spelt_out


def renamed_sole_occupant(pairs: CompanyFacts) -> Mask:
    """Norvia Kelby Hospital and Tarn Kelby Hospital, in Kelby."""
    found = pairs.differences
    alike = pairs.may_be_sole_occupants | (found.shared_bits >= tuning.BITS_BEYOND_A_KIND)
    return found.sole_occupants & ~found.marked & alike


def extends_the_other(pairs: CompanyFacts) -> Mask:
    """A church, and the church's playgroup."""
    return (pairs.differences.sides_adding < 2) & _may_be_kin(pairs)


def shares_a_distinctive_name(pairs: CompanyFacts) -> Mask:
    """But Apex Dental is not Apex Roofing."""
    found = pairs.differences
    return (_may_be_kin(pairs) & ~found.other_trades) | (
        found.shares_a_name & (found.shared_bits >= tuning.BITS_BEYOND_A_WORD)
    )


def _may_be_kin(pairs: CompanyFacts) -> Mask:
    found = pairs.differences
    extended = (found.shares_a_name & (found.sides_adding < 2)) | (found.spelt_out & (found.sides_left_over < 2))
    kin: Mask = found.shares_distinctive | extended | (pairs.matrix_grade <= Grade.POSSIBLE)
    return kin


def matrix_at_best_possible(pairs: CompanyFacts) -> Ints:
    return np.maximum(pairs.matrix_grade, Grade.POSSIBLE)


WORDING = FirstRuleWins(
    "company_wording",
    Rule(plainly_unlike, matrix_at_best_possible),
    Rule(successor, Kinship.RENAMED, costly=True),
    Rule(nothing_in_common, matrix_at_best_possible),
    Rule(rival_words, Kinship.RELATED),
    Rule(reworded, Grade.LIKELY),
    Rule(offshoot_or_sibling, Kinship.RELATED),
    Rule(adds_nothing, Grade.LIKELY),
    Rule(adds_a_description, Grade.LIKELY),
    Rule(branded_sole_occupant, Grade.LIKELY),
    Rule(like_words, Kinship.RENAMED),
    Rule(renamed_sole_occupant, Kinship.RENAMED),
    Rule(extends_the_other, Kinship.RELATED),
    Rule(shares_a_distinctive_name, Kinship.RENAMED),
    otherwise=matrix_at_best_possible,
)


# Any two names


def other_numbers(pairs: CompanyFacts) -> Mask:
    """Osprey 1 and Osprey 2."""
    return pairs.differ(pairs.columns.parsed.numbers.codes) & ~pairs.same(pairs.columns.squeezed)


def number_in_one_name(pairs: CompanyFacts) -> Mask:
    """Names that otherwise agree."""
    numbered = pairs.only_one(pairs.columns.parsed.numbers.filled) & ~pairs.same(pairs.columns.squeezed)
    return numbered & (pairs.matrix_grade <= Grade.LIKELY) & ~pairs.source.set_by_user[pairs.cells.parts]


def other_wording(pairs: CompanyFacts) -> Mask:
    return pairs.worded_otherwise


def by_wording(pairs: CompanyFacts) -> Ints:
    return WORDING.refine(pairs.matrix_grade.copy(), pairs.worded_otherwise, pairs)


def matrix(pairs: CompanyFacts) -> Ints:
    return pairs.matrix_grade


NAMES = FirstRuleWins(
    "company",
    Rule(other_numbers, Grade.NO_MATCH),
    Rule(number_in_one_name, Kinship.RELATED),
    Rule(other_wording, by_wording),
    otherwise=matrix,
)
VETOES = VetoRules("company_veto", (other_numbers, Veto.COMPANY_NUMBER))


# Two rows, of which one or both have a trading name


def own_names(pairs: CompanyFacts) -> Ints:
    return NAMES.decide(pairs)


def other_trading_names(pairs: CompanyFacts) -> Holds:
    """One owner's two businesses."""
    if not pairs.source.at_an_address:
        return False
    both = (pairs.trading_a != 0) & (pairs.trading_b != 0) & (pairs.trading_a != pairs.trading_b)
    return pairs.where(
        both, lambda some: some.agree_as(some.a, some.b) & ~some.agree_as(some.trading_a, some.trading_b)
    )


def trades_as_the_other(pairs: CompanyFacts) -> Mask:
    """Wray Catering t/a The Copper Kettle, and The Copper Kettle."""
    generic = pairs.columns.is_generic

    def agree(some: CompanyFacts) -> Mask:
        left, right = (name * ~generic.take(name) for name in (some.trading_a, some.trading_b))
        crosswise = some.agree_as(left, some.b) | some.agree_as(some.a, right)
        return some.where(crosswise, lambda rest: ~rest.agree_as(rest.a, rest.b))

    return pairs.where(((pairs.trading_a != 0) | (pairs.trading_b != 0)) & (pairs.a != pairs.b), agree)


ROWS = FirstRuleWins(
    "company_trading",
    Rule(other_trading_names, Kinship.RELATED),
    Rule(trades_as_the_other, Grade.LIKELY),
    otherwise=own_names,
)


def deciding_rules(pairs: CompanyFacts) -> list[str]:
    """For each pair, the innermost rule that decides it."""
    names = np.array(AMENDMENTS.deciding_rules(pairs.cells, NAMES, pairs), object)
    reworded = np.flatnonzero(names == f"company.{other_wording.__name__}")
    names[reworded] = WORDING.deciding_rules(pairs.take(reworded))
    return [
        own if rule == ROWS.otherwise_name else rule
        for rule, own in zip(ROWS.deciding_rules(pairs), names, strict=True)
    ]
