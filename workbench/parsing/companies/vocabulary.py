"""What is known of the words of organisations' names before any list is read."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntFlag, auto
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from rapidfuzz.distance import OSA
from rapidfuzz.process import cdist

from workbench.core.arrays import Floats, Ints, Mask, to_numpy
from workbench.core.coded import Coded, places_in, strings, translated
from workbench.locales import by_reading, lexicons_in_use
from workbench.locales.companies import CompanyWord
from workbench.parsing.names.forenames import census
from workbench.parsing.names.tables import POPULATION, surname_table
from workbench.parsing.text.folding import plain_words
from workbench.parsing.text.words import WordList, company_words, graded_dictionary, standard_forms


class Kind(IntFlag):
    """What a word may be. The language file describes those that it lists."""

    PLAIN = auto()
    VAGUE = auto()
    BODY = auto()
    TRADE = auto()
    OFFSHOOT = auto()
    QUALIFIER = auto()
    SOLE_OCCUPANT = auto()
    BESIDE_SOLE_OCCUPANT = auto()
    PRACTICE = auto()
    LISTED = auto()  # under any key of the language file
    IN_DICTIONARY = auto()
    FORENAME = auto()
    SURNAME = auto()
    LETTER = auto()
    NUMBER = auto()
    STRAY = auto()  # a legal form or noise word that is misspelt or cut short


# Words that name no one body, and words that are not proper names.
GENERIC = Kind.PLAIN | Kind.VAGUE | Kind.BODY | Kind.TRADE | Kind.OFFSHOOT
ORDINARY = Kind.LISTED | Kind.IN_DICTIONARY

_LISTED_KINDS: dict[CompanyWord, Kind] = {
    "plain": Kind.PLAIN,
    "vague": Kind.VAGUE,
    "bodies": Kind.BODY,
    "trades": Kind.TRADE,
    "offshoots": Kind.OFFSHOOT,
    "qualifiers": Kind.QUALIFIER,
    "sole_occupants": Kind.SOLE_OCCUPANT,
    "beside_sole_occupants": Kind.BESIDE_SOLE_OCCUPANT,
    "practices": Kind.PRACTICE,
    "numbers": Kind.NUMBER,
    "rivals": Kind.LISTED,
    "common": Kind.LISTED,
    "very_common": Kind.LISTED,
}

# A word with this many bits is in one name in 2 ** bits.
RAREST_BITS = 22
_LISTED_BITS: dict[CompanyWord, float] = {"common": 7.5, "very_common": 5.5}
_OTHER_LISTED_BITS = 9.5
_LETTER_BITS = 8
_DICTIONARY_BITS = {"1": 11.5, "2": 13, "3": 15}  # by the dictionary's grade
_BITS_OF_NAMING_AFTER_SOMEONE = 1

_COMMON_FORENAME_BIRTHS = 20_000
_COMMON_SURNAME_BEARERS = 10_000
_SHORTEST_SINGULAR = 3
_SHORTEST_STEM = 5
_SHORTEST_CUT_WORD = 4
_SHORTEST_KNOWN_MISSPELT = 6  # shorter words are a slip from many names
_SHORTEST_WITH_TWO_SLIPS = 10


@dataclass(frozen=True)
class Vocabulary:
    """By distinct word."""

    kinds: Ints
    bits: Floats
    rivalry: Ints  # a bit for each set of rivals that the word is in
    stem: Coded  # without a plural or an ending
    sense: Coded  # the same for synonyms
    number: Coded  # its digits, or those that it spells
    completed: Ints  # the word that it would be the start of, if a name were cut there; or else itself

    @cached_property
    def is_telling(self) -> Mask:
        """The words that every wording of a name has."""
        return ~self.has(Kind.PLAIN | Kind.VAGUE) | self.has(Kind.BODY | Kind.LETTER)

    def has(self, kind: Kind) -> Mask:
        has: Mask = self.kinds & kind != 0
        return has


def describe_words(words: pa.Array, synonyms: bool) -> Vocabulary:
    """`words` are distinct, folded and standardised, and the first is blank."""
    singular = _singular(words)
    known = _known_words()
    entry = places_in(singular, known.words)
    kinds, bits = known.kinds.take(entry), known.bits.take(entry)
    forms = pa.concat_arrays([words, singular])
    births, bearers = (table.count(forms).reshape(2, -1).max(axis=0) for table in (census().table, surname_table()))
    forename, letter = births >= _COMMON_FORENAME_BIRTHS, to_numpy(pc.binary_length(words)) == 1
    number = _numbers_of(words)
    for kind, holds in (
        (Kind.FORENAME, forename),
        (Kind.SURNAME, bearers >= _COMMON_SURNAME_BEARERS),
        (Kind.LETTER, letter & ~number.filled),
        (Kind.NUMBER, number.filled),
    ):
        kinds[holds] |= np.uint16(kind)
    with np.errstate(divide="ignore"):
        as_a_name = np.log2(POPULATION / (births + bearers)) + _BITS_OF_NAMING_AFTER_SOMEONE
    bits = np.minimum(bits, np.where(letter, _LETTER_BITS, np.minimum(as_a_name, RAREST_BITS)), dtype=np.float32)
    stem = pc.if_else(pa.array(entry == 0), singular, known.stems.take(entry))
    sense = translated(stem, _senses()) if synonyms else stem
    sense = pc.if_else(pa.array(known.kinds.take(entry) & Kind.NUMBER != 0), number.text(), sense)
    whole = places_in(translated(words, _completions()), words)
    completed = np.where((kinds == 0) & (whole != 0), whole, np.arange(len(words), dtype=np.int32))
    return Vocabulary(kinds, bits, known.rivalry.take(entry), Coded.of(stem), Coded.of(sense), number, completed)


def _numbers_of(words: pa.Array) -> Coded:
    """Each word's digits, or those that it spells: 4 for FOURTH."""
    spelt = translated(words, company_words("numbers"))
    has_digit = pc.match_substring_regex(spelt, r"\d")
    digits = pc.replace_substring_regex(spelt.filter(has_digit), r"\D", "")
    return Coded.of(pc.replace_with_mask(pa.repeat("", len(words)), has_digit, digits))


@dataclass(frozen=True)
class _KnownWords:
    """In the singular. The first is blank, and stands for any other word. A word's first entry is what counts."""

    words: pa.Array
    stems: pa.Array
    kinds: Ints
    bits: Floats
    rivalry: Ints


@by_reading()
def _known_words() -> _KnownWords:
    ordinary, grades = graded_dictionary()
    dictionary, grade = _singular(ordinary), Coded.of(grades)
    by_key = {key: _singular(strings(company_words(key))) for key in _LISTED_KINDS}
    regions = _singular(strings(name for name in standard_forms(WordList("regions")) if len(name) > _SHORTEST_CUT_WORD))
    listed = pc.unique(pa.concat_arrays([strings([""]), *by_key.values(), regions]))

    kinds = np.where(to_numpy(pc.is_in(listed, dictionary)), Kind.LISTED | Kind.IN_DICTIONARY, Kind.LISTED)
    kinds[to_numpy(pc.is_in(listed, regions))] |= Kind.QUALIFIER
    bits = np.full(len(listed), _OTHER_LISTED_BITS)
    for key, kind in _LISTED_KINDS.items():
        among = to_numpy(pc.is_in(listed, by_key[key]))
        kinds[among] |= kind
        bits[among] = _LISTED_BITS.get(key, _OTHER_LISTED_BITS)
    kinds[0], bits[0] = 0, RAREST_BITS
    dictionary_bits = np.array([_DICTIONARY_BITS.get(one, 0) for one in grade.values.to_pylist()])[grade.codes]

    words = pa.concat_arrays([listed, dictionary])
    rivalry = np.zeros(len(words), np.uint64)
    sets = (entry for one in lexicons_in_use() for entry in one.company_words.get("rivals", "").split())
    for number, entry in enumerate(sets):
        rivals = _singular(strings(map(plain_words, entry.split("="))))
        rivalry[: len(listed)][to_numpy(pc.is_in(listed, rivals))] |= np.uint64(1 << number % 64)
    return _KnownWords(
        words,
        _without_ending(words),
        np.append(kinds, np.full(len(dictionary), Kind.IN_DICTIONARY)).astype(np.uint16),
        np.append(bits, dictionary_bits).astype(np.float32),
        rivalry,
    )


@by_reading()
def _senses() -> dict[str, str]:
    synonyms = company_words("synonyms")
    forms, standards = (_without_ending(_singular(strings(one))).to_pylist() for one in (synonyms, synonyms.values()))
    return dict(zip(forms, standards, strict=True))


@by_reading()
def _completions() -> dict[str, str]:
    """The starts of the listed words. Of two words that start alike, the commoner has the start."""
    words = [word for key in _LISTED_KINDS for word in company_words(key)]
    return {word[:length]: word for word in words for length in range(_SHORTEST_CUT_WORD, len(word))}


def misspelt_kinds(words: pa.Array) -> Ints:
    """For words that are not known: the kinds of those that they are a slip from, where that could change a verdict."""
    meant, kinds = _telling_when_misspelt()
    edits = np.where(np.char.str_len(meant) >= _SHORTEST_WITH_TWO_SLIPS, 2, 1)
    near = cdist(words.to_pylist(), meant, scorer=OSA.distance, score_cutoff=2, dtype=np.uint8) <= edits
    found: Ints = np.bitwise_or.reduce(near * kinds, axis=1)
    return found


@by_reading()
def _telling_when_misspelt() -> tuple[list[str], Ints]:
    def long(key: CompanyWord) -> list[str]:
        return [word for word in company_words(key) if len(word) >= _SHORTEST_KNOWN_MISSPELT]

    dropped = [*company_words("legal"), *long("weak_legal"), *company_words("noise")]
    starts = [word[:length] for word in dropped for length in range(_SHORTEST_KNOWN_MISSPELT, len(word))]
    kinds = dict.fromkeys([word for word in dropped + starts if len(word) >= _SHORTEST_SINGULAR], Kind.STRAY)
    kinds |= dict.fromkeys(long("offshoots"), Kind.OFFSHOOT) | dict.fromkeys(long("qualifiers"), Kind.QUALIFIER)
    return list(kinds), np.array(list(kinds.values()), np.uint16)


def _singular(words: pa.Array) -> pa.Array:
    return _without_suffix(words, company_words("plurals"), _SHORTEST_SINGULAR)


def _without_ending(words: pa.Array) -> pa.Array:
    return _without_suffix(words, company_words("endings"), _SHORTEST_STEM)


def _without_suffix(words: pa.Array, suffixes: Iterable[str], shortest: int) -> pa.Array:
    """Each word without the last of these suffixes that leaves enough of it."""
    changed, length = words, pc.utf8_length(words)
    for suffix in suffixes:
        fits = pc.and_(pc.ends_with(words, suffix), pc.greater_equal(length, shortest + len(suffix)))
        stem = pc.utf8_slice_codeunits(words.filter(fits), 0, -len(suffix))
        changed = pc.replace_with_mask(changed, fits, stem)
    return changed
