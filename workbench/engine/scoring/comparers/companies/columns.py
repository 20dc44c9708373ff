"""The arrays that the company rules read, by distinct word and by distinct name."""

from functools import cached_property
from zlib import crc32

import numpy as np
import pyarrow.compute as pc

from workbench.core.arrays import Floats, Ints, Mask, spans, to_numpy
from workbench.core.coded import Coded, translated
from workbench.core.store.pageable import Pageable, Paged
from workbench.engine.cache import derived
from workbench.engine.prepare.fields import Fields
from workbench.engine.scoring.comparers.companies import tuning
from workbench.engine.scoring.comparers.companies.places import PlaceWords, region_names
from workbench.engine.scoring.comparers.text import Spellings
from workbench.parsing.companies.vocabulary import GENERIC, RAREST_BITS, Kind
from workbench.parsing.names.forenames import sole_formal_names
from workbench.parsing.text.words import WordList

_LETTERS_SPELT = 14
_LETTERS_HASHED = 2
_FLAGS = 64
_HALF = _FLAGS // 2


class CompanyColumns(Pageable):
    """The same at every level."""

    name_of_row: Paged[Ints]
    trading_name_of_row: Paged[Ints]
    word_sound: Paged[Ints]
    formal_forename: Paged[Ints]
    word_bits: Paged[Floats]
    word_count: Paged[Ints]
    squeezed: Paged[Ints]  # into `whole_names`
    first_word: Paged[Ints]
    second_word: Paged[Ints]
    _sense_flags: Paged[Ints]
    _key_flags: Paged[Ints]
    is_generic: Paged[Mask]
    may_be_acronym: Paged[Mask]
    ends_with_letter: Paged[Mask]  # such as Fund B
    trade: Paged[Ints]  # the last word of a short name, if it is a trade; or else 0
    later_flags: Paged[Ints]  # for the initials and senses of the words after the first, in such a name

    def __init__(self, fields: Fields) -> None:
        self.fields, self.parsed = fields, fields.parsed.companies
        companies = self.parsed
        self.name_of_row, self.trading_name_of_row = companies.name.codes, companies.trading_name.codes
        self.standardised = companies.options.business_words is not None

        self.known = known = companies.vocabulary
        self.words = Spellings(companies.words.values, fields.compare)
        self.word_sound = fields.company_word_sounds().codes
        formal_names = sole_formal_names(WordList.edited("equivalents", fields.words))
        self.formal_forename = Coded.of(translated(companies.words.values, formal_names)).codes
        held_by = np.bincount(known.sense.codes.take(companies.words.codes), minlength=len(known.sense.values))
        others = np.maximum(held_by.take(known.sense.codes) - 2, 0)  # a pair's own names do not make a word common
        self.word_bits = np.minimum(moved_by_list(known.bits, others, len(companies.name.values)), RAREST_BITS)
        self.word_bits[0] = 0

        self.word_count = np.minimum(np.diff(companies.offsets), tuning.MOST_COMPANY_WORDS).astype(np.int8)
        self.squeezed = companies.squeezed.codes
        self.whole_names = Spellings(companies.squeezed.values, fields.compare)
        self.first_word, self.second_word = companies.word(0).codes, companies.word(1).codes
        telling = self.over_words(np.add, (~known.has(Kind.PLAIN | Kind.VAGUE)).astype(np.int16))
        self.may_be_acronym = (self.words.length.take(self.first_word) <= tuning.LONGEST_ACRONYM) & (telling <= 1)
        # Each sense has a flag in each of two integers, so that few names seem to share one by chance.
        naming, sense = ~known.has(GENERIC), known.sense.codes.astype(np.uint64)
        flags = [np.uint64(1) << digit % _FLAGS for digit in (sense, sense // _FLAGS)]
        self.is_generic = ~self.over_words(np.logical_or, naming)
        self._sense_flags = np.stack([self.over_words(np.bitwise_or, one) for one in flags], axis=1)
        naming_flags = np.stack([self.over_words(np.bitwise_or, one * naming) for one in flags], axis=1)
        self._key_flags = np.where(self.is_generic[:, None], self._sense_flags, naming_flags)

        last = np.append([0], companies.words.codes).take(companies.offsets[1:])
        self.ends_with_letter = known.has(Kind.LETTER).take(last)
        short = (self.word_count > 1) & (self.word_count <= tuning.MOST_WORDS_WITH_A_PLAIN_TRADE)
        self.trade = last * (short & known.has(Kind.TRADE).take(last))
        initial = self.words.initial.astype(np.uint64)
        # A clash of these flags changes a verdict, so they come from the words' text and not from their codes.
        senses = Coded.of(pc.utf8_slice_codeunits(known.sense.values, 0, _LETTERS_HASHED))
        hashes = np.array([crc32(start.encode()) for start in senses.values.to_pylist()], np.uint64)
        of_sense = hashes.take(senses.codes).take(known.sense.codes)
        of_word = np.uint64(1) << initial % _HALF | np.uint64(1) << of_sense % _HALF + _HALF
        self.later_flags = of_word.take(self.second_word) | of_word.take(last)

    def may_have_key_word(self, names: Ints, others: Ints) -> Mask:
        """False only where a name lacks every *key word* of the other: those that are not generic, unless all are."""
        shared = self._sense_flags.take(names, axis=0) & self._key_flags.take(others, axis=0)
        possible: Mask = (shared[:, 0] != 0) & (shared[:, 1] != 0)
        return possible

    def over_words(self, combine: np.ufunc, by_word: Ints) -> Ints:
        """For each name, the values of its words combined. 0 for the blank."""
        combined = np.zeros(len(self.word_count), by_word.dtype)
        if len(combined) > 1:
            combined[1:] = combine.reduceat(by_word.take(self.parsed.words.codes), self.parsed.offsets[1:-1])
        return combined

    def words_of(self, names: Ints) -> Ints:
        """The names' words, end to end."""
        return self.parsed.words.codes.take(spans(self.parsed.offsets.take(names), self.word_count.take(names)))

    @cached_property
    def like_a_sole_occupant(self) -> Mask:
        """The words for one, and their synonyms."""
        sense = self.known.sense.codes
        return np.isin(sense, sense[self.known.has(Kind.SOLE_OCCUPANT)])

    @cached_property
    def may_be_sole_occupant(self) -> Mask:
        """The names with such a word."""
        return self.over_words(np.logical_or, self.like_a_sole_occupant.take(self.known.completed))

    @cached_property
    def spelling(self) -> Ints:
        """A row for each word, with its first characters as code points and then zeros."""
        starts = to_numpy(pc.utf8_slice_codeunits(self.words.values, 0, _LETTERS_SPELT))
        return starts.astype(f"U{_LETTERS_SPELT}").view(np.int32).reshape(-1, _LETTERS_SPELT)

    @cached_property
    def towns(self) -> PlaceWords:
        return PlaceWords([self.fields.parsed.addresses.town], self.parsed)

    @cached_property
    def buildings(self) -> PlaceWords:
        return PlaceWords([self.fields.parsed.addresses.building], self.parsed)

    @cached_property
    def places(self) -> PlaceWords:
        """The parts of an address that may be added to a name."""
        address = self.fields.parsed.addresses
        return PlaceWords(
            [address.town, region_names(address.region), address.locality, address.street.name], self.parsed
        )


@derived
def company_columns(fields: Fields) -> CompanyColumns:
    return CompanyColumns(fields)


def moved_by_list(built_in: Floats, others: Ints, total: int) -> Floats:
    """Bits of rarity, once `others` of a list's `total` are known to share the value."""
    behind = tuning.NAMES_BEHIND_BUILT_IN_RARITY
    bits: Floats = np.log2((behind + total) / (behind * np.exp2(-built_in, dtype=float) + others)).astype(np.float32)
    return bits
