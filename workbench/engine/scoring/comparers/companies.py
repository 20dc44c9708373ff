"""Grades company names: first word, second word and the rest, through the level's matrix."""

import numpy as np
import pyarrow.compute as pc

from workbench.core.arrays import Floats, Ints, Mask, spans
from workbench.core.matching import Grade, Level, Part
from workbench.core.store.pageable import pageable
from workbench.engine.prepare.fields import Fields
from workbench.engine.scoring.comparers.graded import (
    SMALL_LIST,
    Frequencies,
    Graded,
    Veto,
    among,
    differ,
    same,
    veto_flags,
)
from workbench.engine.scoring.comparers.text import Spellings, plain_parts
from workbench.parsing.names.forenames import census
from workbench.settings.matrices import grade_table
from workbench.settings.schema import Settings

_COMMON_FORENAME = 100_000  # births
_BITS_RARER_FOR_A_TYPO = 4
_CONTAINED = 0.85  # of a name's words, weighted by rarity
_MOST_WORDS = 12  # compared word against word; later ones are ignored


@pageable
class CompanyComparer:
    """Inside, a pair is two distinct names rather than two rows."""

    def __init__(self, fields: Fields, level: Level, settings: Settings) -> None:
        self._companies = companies = fields.parsed.companies
        self._level = level
        self._by_rarity = level is Level.BUSINESS and len(fields) >= SMALL_LIST
        self._table = grade_table(level, "company", settings.rules.of(level).company_matrix)
        self._name, self._squeezed = companies.name.codes, companies.squeezed.codes
        self._whole = fields.memo.get(
            "company spellings", lambda: Spellings(companies.squeezed.values, settings.compare)
        )
        self._words = Spellings(companies.words.values, settings.compare)
        self._sound = fields.sounds("company words", companies.words.values).codes
        self._count = np.minimum(np.diff(companies.offsets), _MOST_WORDS)
        self._first, self._second = companies.word(0).codes, companies.word(1).codes
        self._bits = Frequencies(companies.words).bits
        name_of_word = np.repeat(np.arange(len(self._count)), self._count)
        words = companies.words.codes[spans(companies.offsets[:-1], self._count)]
        self._all_bits = np.bincount(name_of_word, self._bits[words], len(self._count))
        self._word_flags = np.zeros(len(self._count), np.uint64)  # names with no flag in common share no word
        np.bitwise_or.at(self._word_flags, name_of_word, np.uint64(1) << (words % 64).astype(np.uint64))
        self._is_short = (self._count == 1) & (self._whole.length[self._squeezed] <= 6)
        self._is_forename = census().look_up(pc.ascii_rtrim(companies.words.values, "S"))[0] >= _COMMON_FORENAME

    def grade(self, a: Ints, b: Ints) -> Graded:
        left, right = self._name[a], self._name[b]
        parts, acronym = self._parts(left, right)
        grade = self._table[parts]
        numbers = differ(self._companies.numbers.codes, left, right)
        numbered = self._companies.numbers.filled
        grade[(numbered[left] != numbered[right]) & (grade < Grade.POSSIBLE)] = Grade.POSSIBLE
        grade[numbers] = Grade.NO_MATCH
        return Graded(
            grade,
            veto_flags(len(a), (Veto.COMPANY_NUMBER, numbers)),
            parts,
            acronym,
            lambda: self._rarity(left, right, grade),
        )

    def may_agree(self, a: Ints, b: Ints) -> Mask:
        """A quick test: false only where the names can have no grade."""
        left, right = self._name[a], self._name[b]
        hopeful = self._word_parts(self._first[left], self._first[right]) != Part.UNEQUAL
        hopeful |= (self._table[Part.UNEQUAL] != Grade.NO_MATCH).any() | self._is_short[left] | self._is_short[right]
        if self._by_rarity:
            hopeful |= (self._word_flags[left] & self._word_flags[right]) != 0
        return hopeful | among(~hopeful, self._whole.typo, self._squeezed[left], self._squeezed[right])

    def excuses(self, a: Ints, b: Ints) -> Mask:
        left, right = self._name[a], self._name[b]
        return self._whole.typo(self._squeezed[left], self._squeezed[right], extra=1)

    def _parts(self, left: Ints, right: Ints) -> tuple[tuple[Ints, Ints, Ints], Mask]:
        first = self._word_parts(self._first[left], self._first[right])
        second = self._word_parts(self._second[left], self._second[right])
        rest = plain_parts(self._count[left] > 2, self._count[right] > 2)
        both = np.flatnonzero((rest == Part.EQUAL) & (left != right))
        rest[both] = self._rest_parts(left[both], right[both])

        def overrule(chosen: Mask, state: Part) -> None:
            first[chosen], second[chosen], rest[chosen] = state, Part.EQUAL, Part.EQUAL

        # Spacing never separates companies, so the names are also compared whole.
        poor = self._table[first, second, rest] > Grade.LIKELY
        x, y, whole = self._squeezed[left], self._squeezed[right], self._whole
        respaced = self._count[left] != self._count[right]
        transposed = (
            (whole.length[x] == whole.length[y]) & (whole.letters[x] == whole.letters[y]) & (first <= Part.APPROX)
        )
        overrule(among(poor & (respaced | transposed), self._one_slip, x, y), Part.APPROX)
        overrule(same(self._squeezed, left, right) & (left != right), Part.EQUAL)
        if self._by_rarity:
            overrule(
                among(poor & (self._table[first, second, rest] > Grade.LIKELY), self._one_holds_other, left, right),
                Part.CONTAINS,
            )
        acronym = among(poor, self._is_acronym, left, right) | among(poor, self._is_acronym, right, left)
        overrule(acronym, Part.CONTAINS)
        return (first, second, rest), acronym

    def _word_parts(self, left: Ints, right: Ints) -> Ints:
        parts = plain_parts(left, right)
        places = np.flatnonzero(parts == Part.UNEQUAL)
        left, right = left[places], right[places]
        typo = np.flatnonzero(self._words.typo(left, right))
        x, y = left[typo], right[typo]
        # Dental and Rental, St Mary's and St Mark's.
        two_words = self._words.other_first_letter(x, y) | (self._is_forename[x] & self._is_forename[y])
        two_words &= np.abs(self._bits[x] - self._bits[y]) < _BITS_RARER_FOR_A_TYPO
        parts[places[typo]] = np.where(two_words, Part.DOUBTFUL, Part.APPROX)
        # Short words are often initials, which sound alike by chance.
        sounds = same(self._sound, left, right) & (np.minimum(self._words.length[left], self._words.length[right]) > 3)
        parts[places[sounds]] = Part.SOUNDS_EQUAL
        return parts

    def _rest_parts(self, left: Ints, right: Ints) -> Ints:
        """The worst of the words from the third on, as far as the shorter name goes."""
        lengths = np.minimum(self._count[left], self._count[right]) - 2
        words, offsets = self._companies.words.codes, self._companies.offsets
        each = self._word_parts(*(words[spans(offsets[name] + 2, lengths)] for name in (left, right)))
        parts = np.where(self._count[left] == self._count[right], Part.EQUAL, Part.CONTAINS).astype(np.int8)
        np.maximum.at(parts, np.repeat(np.arange(len(left)), lengths), each)
        return parts

    def _one_slip(self, left: Ints, right: Ints) -> Mask:
        return self._whole.within(left, right, 1) & (
            np.minimum(self._whole.length[left], self._whole.length[right]) > 5
        )

    def _is_acronym(self, short: Ints, long: Ints) -> Mask:
        letters, initials = self._squeezed[short], self._companies.acronym.codes[long]
        length = self._whole.length[letters]
        if self._level is not Level.BUSINESS:
            exact: Mask = self._is_short[short] & (letters == initials) & (length > 2)
            return exact
        # At one address, an acronym may leave off a last word such as Group or Services.
        nearly = self._is_short[short] & (self._whole.length[initials] == length + 1)
        partial = among(nearly, lambda x, y: self._whole.begins(x, y, 2), letters, initials)
        return partial | (self._is_short[short] & (letters == initials) & (length > 1))

    def _one_holds_other(self, left: Ints, right: Ints) -> Mask:
        """Nearly all of one name, of two words or more, is somewhere in the other: a branch after its parent's name."""
        return np.logical_or(
            *(
                (self._count[x] > 1) & (self._shared_bits(x, y) >= _CONTAINED * self._all_bits[x])
                for x, y in ((left, right), (right, left))
            )
        )

    def _shared_bits(self, left: Ints, right: Ints) -> Floats:
        """The rarity of the words of `left` that `right` has too, wherever they stand."""
        words, offsets = self._companies.words.codes, self._companies.offsets
        pair = np.repeat(np.arange(len(left)), self._count[left])
        own = words[spans(offsets[left], self._count[left])]
        others = self._count[right][pair]
        word = np.repeat(np.arange(len(own)), others)
        found = np.zeros(len(own), bool)
        found[word[own[word] == words[spans(offsets[right][pair], others)]]] = True
        return np.bincount(pair, self._bits[own] * found, len(left))

    def _rarity(self, left: Ints, right: Ints, grade: Ints) -> Floats:
        """Names that do not agree still earn something for the words that they share."""
        rarity, poor = np.zeros(len(left), np.float32), np.flatnonzero(grade > Grade.LIKELY)
        rarity[poor] = self._shared_bits(left[poor], right[poor]) / 2
        return rarity
