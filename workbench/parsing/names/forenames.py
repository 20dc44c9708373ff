"""What is known about forenames: how common each is, its gender, and the names that it may stand for."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from nicknames import NickNamer

from workbench.core.arrays import Ints, Mask, to_numpy
from workbench.core.coded import Coded, strings
from workbench.parsing.text.words import WordList, forms, listed_forenames, name_words, table_lines

UNKNOWN_GENDER, MALE, FEMALE = 0, 1, 2
KNOWN_BIRTHS = 1000  # a rarer spelling may well be a typo
_COMMON_BIRTHS = 20_000
_ONE_GENDER_PERCENT = 97


@dataclass(frozen=True)
class Census:
    names: pa.Array
    births: Ints
    gender: Ints

    def look_up(self, words: pa.Array) -> tuple[Ints, Ints]:
        """Births and gender; zeros for a word that is not a forename."""
        index = to_numpy(pc.index_in(words, self.names).fill_null(0))
        return self.births[index], self.gender[index]


@dataclass(frozen=True)
class Equivalents:
    stands_for: dict[str, frozenset[str]]  # a form, and the formal names that it may be (itself, if formal)
    may_stand_for: dict[str, frozenset[str]]  # old or rare short forms that are names in their own right


@cache
def census() -> Census:
    """The counted forenames, then those that the locales list, which are all taken to be common."""
    rows = pc.split_pattern(strings(table_lines("forenames")), ",")
    births, female = (to_numpy(pc.list_element(rows, column).cast(pa.int32())) for column in (1, 2))
    gender = np.select([female >= _ONE_GENDER_PERCENT, female <= 100 - _ONE_GENDER_PERCENT], [FEMALE, MALE])
    by_key = {"either": UNKNOWN_GENDER, "male": MALE, "female": FEMALE}
    listed = {name: by_key[key] for name, key in listed_forenames().items()}
    return Census(
        pa.concat_arrays([strings([""]), pc.list_element(rows, 0), strings(listed)]),
        np.concatenate([[0], births, np.full(len(listed), _COMMON_BIRTHS)]),
        np.concatenate([[UNKNOWN_GENDER], gender, list(listed.values())]).astype(np.int8),
    )


@lru_cache(maxsize=8)
def equivalents(words: WordList) -> Equivalents:
    stands_for: dict[str, set[str]] = defaultdict(set)
    may_stand_for: dict[str, set[str]] = defaultdict(set)
    for row in map(forms, words.lines()):
        for form in row:
            stands_for[form].add(row[0])
    removed = {row[0] for row in map(forms, words.remove) if row}
    common = set(census().names.filter(census().births >= _COMMON_BIRTHS).to_pylist())
    for formal, shorts in NickNamer().nickname_lookup.items():
        for short in map(str.upper, shorts if formal.upper() not in removed else ()):
            # The library has Daisy for Margaret and Jack for John, who today are different people.
            (may_stand_for if short in common else stands_for)[short].add(formal.upper())
    return Equivalents(*({form: frozenset(names) for form, names in t.items()} for t in (stands_for, may_stand_for)))


@lru_cache(maxsize=8)
def sole_formal_names(words: WordList) -> dict[str, str]:
    """Each short form that the list gives one formal name: Bill, but not Sam."""
    formals = defaultdict(set)
    for row in map(forms, words.lines()):
        for form in row:
            formals[form].add(row[0])
    return {form: names.pop() for form, names in formals.items() if len(names) == 1}


def has_feminine_ending(words: pa.Array) -> Mask:
    """Whether each folded word ends in a letter that makes a woman's name of a man's: Daniel, Daniela."""
    return to_numpy(pc.is_in(pc.utf8_slice_codeunits(words, -1), strings(name_words("feminine_ending"))))


def formal_names(forenames: Coded, known: Equivalents) -> Coded:
    formals = sorted({formal for formals in known.stands_for.values() for formal in formals})
    births = dict(zip(formals, census().look_up(strings(formals))[0], strict=True))
    commonest = strings(max(sorted(formals), key=births.__getitem__) for formals in known.stands_for.values())
    return forenames.recode(
        pc.coalesce(commonest.take(pc.index_in(forenames.values, strings(known.stands_for))), forenames.values)
    )


def genders(words: pa.Array, known: Equivalents) -> Ints:
    """Each word's gender as a forename. Sam has none, since it may be Samantha."""
    gender = census().look_up(words)[1]
    pairs = [(form, formal) for form, formals in known.stands_for.items() for formal in formals]
    own, formal = (census().look_up(strings(pair[side] for pair in pairs)) for side in (0, 1))
    crossing = (own[1] != formal[1]) & (formal[1] != UNKNOWN_GENDER) & (formal[0] >= _COMMON_BIRTHS)
    either = strings(pairs[index][0] for index in np.flatnonzero(crossing))
    return np.where(to_numpy(pc.is_in(words, either)), UNKNOWN_GENDER, gender).astype(np.int8)
