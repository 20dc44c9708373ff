"""What is known about forenames: how common each is, its gender, and the names that it may stand for."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from nicknames import NickNamer

from workbench.core.arrays import Ints, Mask, to_numpy
from workbench.core.coded import Coded, are_listed, strings
from workbench.locales import Lexicon, by_reading, lexicons_in_use, locales_in_use
from workbench.parsing.names.customs import first_language
from workbench.parsing.names.tables import KNOWN_SURNAME, NameTable, read_table, surname_table
from workbench.parsing.text.folding import plain_words
from workbench.parsing.text.words import WordList, forms, name_words

UNKNOWN_GENDER, MALE, FEMALE = 0, 1, 2
KNOWN_BIRTHS = 1000  # a rarer spelling may well be a typo
_COMMON_BIRTHS = 20_000
_ONE_GENDER_PERCENT = 92
_MOSTLY_A_SURNAME = 10  # times as many bearers


@dataclass(frozen=True)
class Census:
    table: NameTable
    gender: Ints

    @property
    def names(self) -> pa.Array:
        return self.table.names

    @property
    def births(self) -> Ints:
        """How many of `POPULATION` people were given each name."""
        return self.table.counts

    def births_of(self, words: pa.Array) -> Ints:
        """0 for a word that is not a forename."""
        return self.table.count(words)

    def look_up(self, words: pa.Array) -> tuple[Ints, Ints]:
        """Births and gender; zeros for a word that is not a forename."""
        index = self.table.find(words)
        return self.births[index], self.gender[index]


class FormsOfNames(dict[str, frozenset[str]]):
    """Each form, and the formal names that it may be (itself, if formal)."""

    @cached_property
    def pairs(self) -> tuple[pa.Array, Coded, Ints]:
        """A row for each form and formal name: the one, the other, and the form's first letter as a code point."""
        rows = [(form, formal) for form, formals in self.items() for formal in sorted(formals)]
        initials = np.array([ord(form[0]) for form, _ in rows], int)
        return strings(form for form, _ in rows), Coded.of(strings(formal for _, formal in rows)), initials


@dataclass(frozen=True)
class Equivalents:
    stands_for: FormsOfNames
    may_stand_for: FormsOfNames  # old or rare short forms that are names in their own right


@by_reading()
def census() -> Census:
    """The counted forenames, then those that the languages list, which are all taken to be common.

    The country's first language may overrule a counted gender. Any other disagreement leaves the name with none.
    """
    counted, listed = read_table("forenames"), _listed_genders(lexicons_in_use())
    female = to_numpy(counted["female"].combine_chunks())
    gender = np.select([female >= _ONE_GENDER_PERCENT, female <= 100 - _ONE_GENDER_PERCENT], [FEMALE, MALE])
    own = np.array(list(listed.values()), np.int8)
    table, genders = NameTable.of(counted, listed, _COMMON_BIRTHS), np.concatenate([[UNKNOWN_GENDER], gender, own])
    if any(map(str.isascii, listed)):  # the counts have no other script
        entry, first = table.find(strings(listed)), _listed_genders([first_language(locales_in_use()[-1])])
        prevails = np.array([name in first for name in listed]) | (table.counts[entry] < _COMMON_BIRTHS)
        genders[entry] = own * (prevails | (genders[entry] == own))
        table.counts[entry] = np.maximum(table.counts[entry], _COMMON_BIRTHS)
    return Census(table, genders.astype(np.int8))


def _listed_genders(lexicons: Iterable[Lexicon]) -> dict[str, int]:
    by_key, found = {"either": UNKNOWN_GENDER, "male": MALE, "female": FEMALE}, dict[str, int]()
    for key, names in (entry for one in lexicons for entry in one.forenames.items()):
        for name in plain_words(names).split():
            found[name] = by_key[key] if found.get(name, by_key[key]) == by_key[key] else UNKNOWN_GENDER
    return found


@by_reading(8)
def equivalents(words: WordList) -> Equivalents:
    stands_for = _listed_formal_names(words)
    may_stand_for: dict[str, set[str]] = defaultdict(set)
    removed = {row[0] for row in map(forms, words.remove) if row}
    common = set(census().names.filter(census().births >= _COMMON_BIRTHS).to_pylist())
    for formal, shorts in NickNamer().nickname_lookup.items():
        for short in map(str.upper, shorts if formal.upper() not in removed else ()):
            # The library has Daisy for Margaret and Jack for John, who today are different people.
            (may_stand_for if short in common else stands_for)[short].add(formal.upper())
    tables = stands_for, may_stand_for
    return Equivalents(*(FormsOfNames({form: frozenset(names) for form, names in one.items()}) for one in tables))


@by_reading(8)
def sole_formal_names(words: WordList) -> dict[str, str]:
    """Each short form that the list gives one formal name: Bill, but not Sam."""
    return {form: names.pop() for form, names in _listed_formal_names(words).items() if len(names) == 1}


def _listed_formal_names(words: WordList) -> dict[str, set[str]]:
    """Each form, and the names that open its lines."""
    formals = defaultdict(set)
    for row in _rows(words):
        for form in row:
            formals[form].add(row[0])
    return formals


@by_reading(8)
def _rows(words: WordList) -> list[list[str]]:
    return list(map(forms, words.lines()))


def has_feminine_ending(words: pa.Array) -> Mask:
    """Whether each folded word ends in a letter that makes a woman's name of a man's: Daniel, Daniela."""
    return are_listed(pc.utf8_slice_codeunits(words, -1), name_words("feminine_ending"))


def formal_names(forenames: Coded, words: WordList) -> Coded:
    """The commonest name that each forename may stand for."""
    forms, commonest = _commonest_formal_names(words)
    return forenames.recode(pc.coalesce(commonest.take(pc.index_in(forenames.values, forms)), forenames.values))


def genders(names: pa.Array, words: WordList) -> Ints:
    """Each word's gender as a forename. Sam has none, since it may be Samantha."""
    either = to_numpy(pc.is_in(names, _forms_for_either_gender(words)))
    return np.where(either, UNKNOWN_GENDER, census().look_up(names)[1]).astype(np.int8)


def word_kinds(words: pa.Array) -> tuple[Mask, Mask]:
    """Which words are taken for forenames, and which others for surnames. Taylor is among the first, but not Smith."""
    births, bearers = census().births_of(words), surname_table().count(words)
    forename = (births >= KNOWN_BIRTHS) & (births * _MOSTLY_A_SURNAME > bearers)
    return forename, ~forename & (bearers >= KNOWN_SURNAME)


@by_reading(8)
def _commonest_formal_names(words: WordList) -> tuple[pa.Array, pa.Array]:
    stands_for = equivalents(words).stands_for
    formals = sorted({formal for formals in stands_for.values() for formal in formals})
    births = dict(zip(formals, census().births_of(strings(formals)), strict=True))
    return strings(stands_for), strings(max(sorted(formals), key=births.__getitem__) for formals in stands_for.values())


@by_reading(8)
def _forms_for_either_gender(words: WordList) -> pa.Array:
    pairs = [(form, formal) for form, formals in equivalents(words).stands_for.items() for formal in formals]
    own, formal = (census().look_up(strings(pair[side] for pair in pairs)) for side in (0, 1))
    crossing = (own[1] != formal[1]) & (formal[1] != UNKNOWN_GENDER) & (formal[0] >= _COMMON_BIRTHS)
    native = _listed_genders([first_language(locales_in_use()[-1])])  # in Dutch, Jan is never Janet
    return strings(pairs[index][0] for index in np.flatnonzero(crossing) if pairs[index][0] not in native)
