"""Grades company names: first word, second word and the rest, through the level's matrix."""

from functools import partial

import numpy as np
import pyarrow.compute as pc

from workbench.core.arrays import Floats, Ints, Mask, spans
from workbench.core.matching import Grade, Level, Part
from workbench.core.pairwise import among
from workbench.core.store.pageable import Pageable, Paged
from workbench.engine.cache import derived
from workbench.engine.levels import describe_level
from workbench.engine.prepare.fields import Fields
from workbench.engine.scoring.comparers.companies import tuning
from workbench.engine.scoring.comparers.graded import Frequencies, Graded
from workbench.engine.scoring.comparers.text import Spellings, compare_codes, plain_parts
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
from workbench.parsing.names.forenames import census
from workbench.settings.matrices import grade_table
from workbench.settings.schema import Settings

_LEADING_WORDS = 2  # each is a part of the matrix, and the rest are the third


# Two words that are not equal


class WordFacts(Facts["CompanyComparer"]):
    """Pairs of words, by their codes."""

    @fact
    def slip_apart(self) -> Mask:
        return self.source.words.typo(self.a, self.b)


def sound_alike(pairs: WordFacts) -> Mask:
    companies = pairs.source
    return pairs.same(companies.word_sound) & (pairs.least(companies.words.length) >= tuning.SHORTEST_WORD_WITH_A_SOUND)


def two_real_words(pairs: WordFacts) -> Mask:
    """Dental and Rental, or St Mary's and St Mark's, unless the list holds one far less often."""
    companies = pairs.source

    def both_real(near: WordFacts) -> Mask:
        distinct = companies.words.other_first_letter(near.a, near.b) | near.both(companies.word_is_forename)
        return distinct & (np.abs(np.subtract(*near.sides(companies.word_bits))) < tuning.BITS_RARER_FOR_A_SLIP)

    return pairs.where(pairs.slip_apart, both_real)


def slip(pairs: WordFacts) -> Mask:
    return pairs.slip_apart


WORD = FirstRuleWins(
    "company_word",
    Rule(sound_alike, Part.SOUNDS_EQUAL),
    Rule(two_real_words, Part.DOUBTFUL),
    Rule(slip, Part.APPROX),
    otherwise=Part.UNEQUAL,
)


# Two names taken whole, where word against word is not enough


class CompanyFacts(Facts["CompanyComparer"]):
    """Pairs of distinct names, by their codes."""

    @fact
    def word_by_word(self) -> MatrixCells:
        return MatrixCells(self.source.parts_word_by_word(self.a, self.b), np.zeros(len(self), np.int8))

    @fact
    def poor(self) -> Mask:
        """Word against word, the names are less than likely."""
        return self.source.matrix[self.word_by_word.parts] > Grade.LIKELY

    @fact
    def cells(self) -> MatrixCells:
        return AMENDMENTS.apply(self, self.word_by_word.parts)

    @fact
    def matrix_grade(self) -> Ints:
        return self.source.matrix[self.cells.parts]

    @fact
    def numbers_differ(self) -> Mask:
        return self.differ(self.source.parsed.numbers.codes)


def slip_across_words(pairs: CompanyFacts, parts: Parts) -> Mask:
    """One slip in the whole name, which is also spaced otherwise or has two letters transposed."""
    companies, whole, (first, _, _) = pairs.source, pairs.source.whole_names, parts
    left, right = pairs.sides(companies.squeezed)
    respaced = np.not_equal(*pairs.sides(companies.word_count))
    same_letters = (whole.length[left] == whole.length[right]) & (whole.letters[left] == whole.letters[right])
    long = np.minimum(whole.length[left], whole.length[right]) >= tuning.SHORTEST_COMPANY_FOR_A_SLIP
    suspect = pairs.poor & long & (respaced | (same_letters & (first <= Part.APPROX)))
    return among(suspect, partial(whole.within, edits=1), left, right)


def same_but_for_spacing(pairs: CompanyFacts, parts: Parts) -> Mask:
    """Wal Mart and Walmart."""
    return pairs.same(pairs.source.squeezed) & (pairs.a != pairs.b)


def one_holds_the_other(pairs: CompanyFacts, parts: Parts) -> Holds:
    """Nearly all of a name of several words is somewhere in the other: a branch after its parent's name."""
    companies = pairs.source

    def is_held(inner: Ints, outer: Ints) -> Mask:
        enough = tuning.SHARE_OF_WORDS_CONTAINED * companies.bits_of_name[inner]
        return (companies.word_count[inner] > 1) & (companies.bits_in_common(inner, outer) >= enough)

    if not companies.weighs_words:
        return False
    return pairs.where(pairs.poor & (companies.matrix[parts] > Grade.LIKELY), lambda some: some.either_way(is_held))


def acronym(pairs: CompanyFacts, parts: Parts) -> Mask:
    """RBS and Royal Bank of Scotland."""
    companies = pairs.source
    at_an_address = companies.level.compares_place
    shortest = tuning.SHORTEST_ACRONYM_AT_AN_ADDRESS if at_an_address else tuning.SHORTEST_ACRONYM_ANYWHERE

    def spells(short: Ints, long: Ints) -> Mask:
        letters = companies.squeezed[short]
        return (letters == companies.parsed.acronym.codes[long]) & (companies.whole_names.length[letters] >= shortest)

    return pairs.either_way(lambda x, y: among(pairs.poor & companies.may_be_acronym[x], spells, x, y))


def acronym_without_last_word(pairs: CompanyFacts, parts: Parts) -> Holds:
    """At one address, an acronym may leave off a last word such as Group or Services."""
    companies, whole = pairs.source, pairs.source.whole_names

    def nearly_spells(short: Ints, long: Ints) -> Mask:
        letters, initials = companies.squeezed[short], companies.parsed.acronym.codes[long]
        begins = partial(whole.begins, shortest=tuning.SHORTEST_ACRONYM_AT_AN_ADDRESS)
        return among(whole.length[initials] == whole.length[letters] + 1, begins, letters, initials)

    if not companies.level.compares_place:
        return False
    return pairs.either_way(lambda x, y: among(pairs.poor & companies.may_be_acronym[x], nearly_spells, x, y))


# `CompanyComparer.may_agree` must be true wherever a rule here holds.
AMENDMENTS = Amendments[CompanyFacts](
    "company_parts",
    (slip_across_words, (Part.APPROX, Part.EQUAL, Part.EQUAL)),
    (same_but_for_spacing, (Part.EQUAL, Part.EQUAL, Part.EQUAL)),
    (one_holds_the_other, (Part.CONTAINS, Part.EQUAL, Part.EQUAL)),
    (acronym, (Part.CONTAINS, Part.EQUAL, Part.EQUAL)),
    (acronym_without_last_word, (Part.CONTAINS, Part.EQUAL, Part.EQUAL)),
)


# Grades and vetoes


def other_numbers(pairs: CompanyFacts) -> Mask:
    """Osprey 1 and Osprey 2."""
    return pairs.numbers_differ


def number_in_one_name(pairs: CompanyFacts) -> Mask:
    """Names that otherwise agree."""
    return pairs.only_one(pairs.source.parsed.numbers.filled) & (pairs.matrix_grade <= Grade.LIKELY)


def matrix(pairs: CompanyFacts) -> Ints:
    return pairs.matrix_grade


GRADES = FirstRuleWins(
    "company",
    Rule(other_numbers, Grade.NO_MATCH),
    Rule(number_in_one_name, Grade.POSSIBLE),
    otherwise=matrix,
)
VETOES = VetoRules("company_veto", (other_numbers, Veto.COMPANY_NUMBER))


class CompanyComparer(Pageable):
    """`grade`, `may_agree` and `may_be_slips` take pairs of rows. The rest works on distinct names and words."""

    word_sound: Paged[Ints]
    squeezed: Paged[Ints]
    word_count: Paged[Ints]
    _name_of_row: Paged[Ints]
    _first: Paged[Ints]
    _second: Paged[Ints]
    _word_flags: Paged[Ints]
    word_bits: Paged[Floats]
    bits_of_name: Paged[Floats]
    word_is_forename: Paged[Mask]
    may_be_acronym: Paged[Mask]

    def __init__(self, fields: Fields, level: Level, settings: Settings) -> None:
        self.parsed = companies = fields.parsed.companies
        self.level = describe_level(level)
        self.weighs_words = self.level.compares_place and len(fields) >= tuning.SMALL_LIST
        self.matrix = grade_table(level, "company", settings.rules.of(level).company_matrix)
        self._name_of_row = companies.name.codes

        # By word:
        self.words = Spellings(companies.words.values, fields.compare)
        self.word_sound = fields.company_word_sounds().codes
        self.word_bits = Frequencies(companies.words).bits
        births, _ = census().look_up(pc.ascii_rtrim(companies.words.values, "S"))
        self.word_is_forename = births >= tuning.COMMON_FORENAME_BIRTHS

        # By name:
        self.squeezed = companies.squeezed.codes  # into `whole_names`
        self.whole_names = _whole_names(fields)
        self.word_count = count = np.minimum(np.diff(companies.offsets), tuning.MOST_COMPANY_WORDS)
        self.may_be_acronym = (count == 1) & (self.whole_names.length[self.squeezed] <= tuning.LONGEST_ACRONYM)
        self._first, self._second = companies.word(0).codes, companies.word(1).codes
        name_of_word = np.repeat(np.arange(len(count)), count)
        words = companies.words.codes[spans(companies.offsets[:-1], count)]
        self.bits_of_name = np.bincount(name_of_word, self.word_bits[words], len(count))
        self._word_flags = np.zeros(len(count), np.uint64)  # names with no flag in common share no word
        np.bitwise_or.at(self._word_flags, name_of_word, np.uint64(1) << (words % 64).astype(np.uint64))

    def grade(self, a: Ints, b: Ints) -> Graded:
        pairs = CompanyFacts(self, self._name_of_row[a], self._name_of_row[b])
        grade = GRADES.decide(pairs)
        return Graded(
            grade=grade,
            vetoes=VETOES.vetoes(pairs),
            rarity=partial(self._rarity, pairs.a, pairs.b, grade),
            deciding_rules=partial(AMENDMENTS.deciding_rules, pairs.cells, GRADES, pairs),
            veto_rules=partial(VETOES.rules_behind, pairs),
            parts=pairs.cells.parts,
            acronym=AMENDMENTS.last_amended_by(pairs.cells, acronym, acronym_without_last_word),
        )

    def may_agree(self, a: Ints, b: Ints) -> Mask:
        """A quick test: false only where the names can have no grade."""
        left, right = self._name_of_row[a], self._name_of_row[b]
        hopeful = self._word_parts(self._first[left], self._first[right]) != Part.UNEQUAL
        hopeful |= (self.matrix[Part.UNEQUAL] != Grade.NO_MATCH).any()
        hopeful |= self.may_be_acronym[left] | self.may_be_acronym[right]
        if self.weighs_words:
            hopeful |= (self._word_flags[left] & self._word_flags[right]) != 0
        return hopeful | among(~hopeful, self.whole_names.typo, self.squeezed[left], self.squeezed[right])

    def name_bits(self, rows: Ints) -> Floats:
        """How unlikely another organisation is to have each row's name. 0 where it has none."""
        return self.bits_of_name[self._name_of_row[rows]]

    def shared_bits(self, a: Ints, b: Ints) -> Floats:
        """How unlikely another organisation's name is to agree as well as these agreeing names do."""
        return np.minimum(self.name_bits(a), self.name_bits(b))

    def may_be_slips(self, a: Ints, b: Ints) -> Mask:
        """Names that, though they do not match each other, may both be slips for one true name."""
        left, right = self._name_of_row[a], self._name_of_row[b]
        return self.whole_names.typo(self.squeezed[left], self.squeezed[right], extra=1)

    def parts_word_by_word(self, left: Ints, right: Ints) -> Parts:
        rest = plain_parts(self.word_count[left] > _LEADING_WORDS, self.word_count[right] > _LEADING_WORDS)
        both = np.flatnonzero((rest == Part.EQUAL) & (left != right))
        rest[both] = self._rest_parts(left[both], right[both])
        first, second = (self._word_parts(word[left], word[right]) for word in (self._first, self._second))
        return first, second, rest

    def bits_in_common(self, left: Ints, right: Ints) -> Floats:
        """The rarity of the words of `left` that `right` has too, wherever they stand."""
        words, offsets = self.parsed.words.codes, self.parsed.offsets
        pair = np.repeat(np.arange(len(left)), self.word_count[left])
        own = words[spans(offsets[left], self.word_count[left])]
        others = self.word_count[right][pair]
        word = np.repeat(np.arange(len(own)), others)
        found = np.zeros(len(own), bool)
        found[word[own[word] == words[spans(offsets[right][pair], others)]]] = True
        return np.bincount(pair, self.word_bits[own] * found, len(left))

    def _word_parts(self, left: Ints, right: Ints) -> Ints:
        return compare_codes(WORD, WordFacts(self, left, right))

    def _rest_parts(self, left: Ints, right: Ints) -> Ints:
        """The worst of the words from the third on, as far as the shorter name goes."""
        count, words, offsets = self.word_count, self.parsed.words.codes, self.parsed.offsets
        lengths = np.minimum(count[left], count[right]) - _LEADING_WORDS
        each = self._word_parts(*(words[spans(offsets[name] + _LEADING_WORDS, lengths)] for name in (left, right)))
        parts = np.where(count[left] == count[right], Part.EQUAL, Part.CONTAINS).astype(np.int8)
        np.maximum.at(parts, np.repeat(np.arange(len(left)), lengths), each)
        return parts

    def _rarity(self, left: Ints, right: Ints, grade: Ints) -> Floats:
        """Names that do not agree still earn something for the words that they share."""
        rarity, poor = np.zeros(len(left), np.float32), np.flatnonzero(grade > Grade.LIKELY)
        rarity[poor] = self.bits_in_common(left[poor], right[poor]) * tuning.SHARE_FOR_PART_OF_A_NAME
        return rarity


@derived
def _whole_names(fields: Fields) -> Spellings:
    return Spellings(fields.parsed.companies.squeezed.values, fields.compare)
