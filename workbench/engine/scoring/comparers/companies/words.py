"""Compares two words of organisations' names that are not equal."""

from functools import partial

import numpy as np

from workbench.core.arrays import Ints, Mask
from workbench.core.matching import Part
from workbench.core.pairwise import among
from workbench.engine.scoring.comparers.companies import tuning
from workbench.engine.scoring.comparers.companies.columns import CompanyColumns
from workbench.engine.scoring.comparers.text import plain_parts
from workbench.engine.scoring.rule_lists import Facts, FirstRuleWins, Holds, Rule, fact
from workbench.parsing.companies.vocabulary import ORDINARY, Kind

_VOWELS = [ord(vowel) for vowel in "AEIOU"]


class WordFacts(Facts[CompanyColumns]):
    """Pairs of words, by their codes."""

    @fact
    def slip_apart(self) -> Mask:
        return self.source.words.typo(self.a, self.b)

    @fact
    def sound_alike(self) -> Mask:
        """And not spelt far apart, as Keenan and Cannon are."""
        words = self.source.words
        alike = self.same(self.source.word_sound) & (self.least(words.length) >= tuning.SHORTEST_WORD_WITH_A_SOUND)
        return among(alike, partial(words.typo, extra=1), self.a, self.b)

    @fact
    def shared_kinds(self) -> Ints:
        return np.bitwise_and(*self.sides(self.source.known.kinds))

    @fact
    def shorter(self) -> Ints:
        return np.where(np.less(*self.sides(self.source.words.length)), self.a, self.b)

    @fact
    def longer(self) -> Ints:
        longer: Ints = self.a + self.b - self.shorter
        return longer

    @fact
    def may_be_shortened(self) -> Mask:
        """The longer is an ordinary word, and has the first letter and all the others of the shorter, which is not."""
        words, kinds, short, long = self.source.words, self.source.known.kinds, self.shorter, self.longer
        fits: Mask = self.same(words.initial) & (words.letters.take(short) & ~words.letters.take(long) == 0)
        fits &= words.length.take(long) - words.length.take(short) >= tuning.LETTERS_LOST_IN_CLIPPING
        fits &= kinds.take(long) & ORDINARY != 0
        return fits & (kinds.take(short) & (Kind.LISTED | Kind.LETTER | Kind.NUMBER) == 0)


def same_stem(pairs: WordFacts) -> Mask:
    """Plumbers and Plumbing."""
    return pairs.same(pairs.source.known.stem.codes)


def short_forename(pairs: WordFacts) -> Mask:
    """Bob and Robert."""
    return pairs.same(pairs.source.formal_forename)


def two_real_words(pairs: WordFacts) -> Mask:
    """Dental and Rental, or St Mary's and St Mark's; but Deign is a slip for Design."""
    ordinary = (pairs.shared_kinds & ORDINARY != 0) & (pairs.slip_apart | pairs.sound_alike)
    names = (pairs.shared_kinds & (Kind.FORENAME | Kind.SURNAME) != 0) & pairs.slip_apart & ~pairs.sound_alike
    bits = pairs.source.known.bits
    obscure = (pairs.most(bits) >= tuning.BITS_OF_AN_UNUSUAL_WORD) & (
        pairs.most(bits) - pairs.least(bits) >= tuning.BITS_RARER_FOR_A_SLIP
    )
    real: Mask = (ordinary | names) & ~obscure
    return real


def sound_alike(pairs: WordFacts) -> Mask:
    return pairs.sound_alike


def other_first_letter(pairs: WordFacts) -> Mask:
    """Harbord and Garbord, unless one is unknown and far the rarer."""
    columns = pairs.source

    def both_likely(near: WordFacts) -> Mask:
        as_common = np.abs(np.subtract(*near.sides(columns.word_bits))) < tuning.BITS_RARER_FOR_A_SLIP
        return columns.words.other_first_letter(near.a, near.b) & (as_common | (near.least(columns.known.kinds) != 0))

    return pairs.where(pairs.slip_apart, both_likely)


def slip(pairs: WordFacts) -> Mask:
    return pairs.slip_apart


def clipped(pairs: WordFacts) -> Holds:
    """Refrig for Refrigeration. An everyday word stands for no other: Car is not Carpet."""
    columns = pairs.source

    def begins(short: Ints, long: Ints) -> Mask:
        return columns.words.begins(short, long, tuning.SHORTEST_CLIPPED_WORD)

    unusual = columns.known.bits.take(pairs.shorter) >= tuning.BITS_OF_AN_UNUSUAL_WORD
    return columns.standardised and among(pairs.may_be_shortened & unusual, begins, pairs.shorter, pairs.longer)


def contracted(pairs: WordFacts) -> Holds:
    """Plbg for Plumbing: some of the word's consonants, in order."""
    spelling = pairs.source.spelling

    def is_contraction(short: Ints, long: Ints) -> Mask:
        wanted, each, found = spelling[short], np.arange(len(short)), np.zeros(len(short), np.intp)
        for letters in spelling[long].T[:-1]:
            found += (letters == wanted[each, found]) & (letters != 0)
        fits: Mask = (wanted[each, found] == 0) & ~np.isin(wanted[:, 1:], _VOWELS).any(axis=1)
        return fits & (found >= tuning.SHORTEST_CLIPPED_WORD)

    return pairs.source.standardised and among(pairs.may_be_shortened, is_contraction, pairs.shorter, pairs.longer)


WORD = FirstRuleWins(
    "company_word",
    Rule(same_stem, Part.APPROX),
    Rule(short_forename, Part.APPROX),
    Rule(two_real_words, Part.DOUBTFUL),
    Rule(sound_alike, Part.SOUNDS_EQUAL),
    Rule(other_first_letter, Part.DOUBTFUL),
    Rule(slip, Part.APPROX),
    Rule(clipped, Part.APPROX),
    Rule(contracted, Part.APPROX),
    otherwise=Part.UNEQUAL,
)


def word_parts(columns: CompanyColumns, left: Ints, right: Ints) -> Ints:
    """The `Part` of each pair of words."""
    parts, pairs = plain_parts(left, right), WordFacts(columns, left, right)
    # Every rule needs one of these, and most pairs have none.
    near = pairs.same(columns.words.initial) | columns.words.may_be_typo(left, right)
    near |= pairs.same(columns.word_sound) | pairs.same(columns.formal_forename)
    return WORD.refine(parts, near & (parts == Part.UNEQUAL), pairs)
