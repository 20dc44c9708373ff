"""Standard forms of streets, buildings, places and house numbers, worked out once for each distinct value."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from workbench.core.arrays import Ints, Mask, offsets_of, spans, to_numpy
from workbench.core.coded import Coded, join, strings
from workbench.locales.addresses import AddressWord
from workbench.parsing.text.folding import plain_words
from workbench.parsing.text.habits import place_in_own_script
from workbench.parsing.text.tokens import join_runs
from workbench.parsing.text.words import StandardForms, WordList, address_words, ambiguous_street_types, standard_forms

_TOWNS, _REGIONS = WordList("towns"), WordList("regions")


@dataclass(frozen=True)
class Streets:
    full: Coded  # NORTH MAIN STREET
    name: Coded  # MAIN
    kind: Coded  # STREET
    direction: Coded  # NORTH
    number: Coded  # the 5 of 5TH AVENUE, or the A of AVENUE A


@cache
def _words(*kinds: AddressWord) -> StandardForms:
    """The address words of several kinds. For a word of two kinds, the later gives its standard form."""
    return {form: standard for kind in kinds for form, standard in address_words(kind).items()}


@cache
def _long_forms() -> StandardForms:
    streets = _words("route", "street_prefix", "weak_street_type", "street_type", "direction")
    return _words("abbreviation", "building", "ordinal") | streets


def _kinds() -> set[str]:
    return set(_words("street_type", "weak_street_type").values())


def _directions() -> set[str]:
    return set(address_words("direction").values())


def parse_streets(typed: Coded) -> Streets:
    typed = typed.compact()
    full = _spelt_out(typed.values).take(typed.codes)
    name, kind, direction = (part.take(full.codes) for part in _taken_apart(full.values))
    numbered = name.only(name.where(lambda names: pc.match_substring_regex(names, r"\d|^(?:AVENUE)?[A-Z]$")))
    return Streets(full, name, kind, direction, numbered.map(lambda text: re.sub(r"\D", "", text) or text[-1:]))


def _spelt_out(streets: pa.Array) -> Coded:
    long_forms = _long_forms()
    words, start, end = _words_of(streets)
    words = words.map(lambda word: long_forms.get(word, word))
    last = end - 1 - ((end - start > 2) & _is_one_of(words, _directions())[end - 1])
    # St is Street unless a name follows.
    no_name_follows = np.roll(_is_one_of(words, _kinds() | _directions()), -1)
    no_name_follows[last] = no_name_follows[end - 1] = True
    no_name_follows[start] = False
    for form, street_type in ambiguous_street_types().items():
        is_type = _is_one_of(words, [long_forms.get(form, form)]) & no_name_follows
        words = Coded.of(pc.if_else(is_type, street_type, words.text()))
    return _joined(
        words, start + ((end - start > 1) & _is_one_of(words, _words("article", "plain_street"))[start]), end, " "
    )


def _taken_apart(streets: pa.Array) -> tuple[Coded, Coded, Coded]:
    """Name, kind and direction. Words are taken off either end for as long as a name is left."""
    words, start, end = _words_of(streets)
    is_direction = _is_one_of(words, _directions())
    after = words.take(end - 1).only((end - start > 2) & is_direction[end - 1])
    end = end - after.filled
    kind = words.take(end - 1).only((end - start > 1) & _is_one_of(words, _kinds())[end - 1])
    end = end - kind.filled
    is_prefix = _is_one_of(words, address_words("street_prefix"))
    prefix = words.take(start).only(~kind.filled & (end - start > 1) & is_prefix[start])
    start = start + prefix.filled
    before = words.take(start).only((end - start > 1) & is_direction[start])
    return _joined(words, start + before.filled, end, ""), kind.otherwise(prefix).compact(), join([before, after], "")


def _words_of(streets: pa.Array) -> tuple[Coded, Ints, Ints]:
    """All the words, and where each street's start and end. A blank street has one blank word."""
    split = pc.split_pattern(streets, " ")
    offsets = to_numpy(split.offsets)
    return Coded.of(split.values), offsets[:-1], offsets[1:]


def _is_one_of(words: Coded, listed: Iterable[str]) -> Mask:
    return words.where(lambda values: pc.is_in(values, strings(listed)))


def _joined(words: Coded, start: Ints, end: Ints, separator: str) -> Coded:
    return join_runs(offsets_of(end - start), words.take(spans(start, end - start)), separator)


def standard_name(name: str) -> str:
    """A building or a place, with abbreviations written out."""
    if not name.isascii() and (place := place_in_own_script(name)) is not None:
        return place
    long_forms = _long_forms()
    words = [long_forms.get(word, word) for word in name.split() if word != "-"]
    place = " ".join(words[1:] if len(words) > 1 and words[0] in address_words("article") else words)
    return _latin_towns().get(place, place)


@cache
def _latin_towns() -> StandardForms:
    return {form: town for form, town in standard_forms(_TOWNS).items() if form.isascii()}


def standard_region(name: str) -> str:
    return standard_forms(_REGIONS).get(name, name)


def standard_number(number: str) -> str:
    """Without spaces or leading zeros: 014 A is 14A."""
    return re.sub(r"(?<!\d)0+(?=\d)", "", number.replace(" ", ""))


def standard_flat(flat: str) -> str:
    """A flat's code without words such as Flat, and with a slash between numbers: 2-1 is 2/1, and 4-B is 4B."""
    standard, idle = _words("ordinal", "cardinal", "storey"), _words("flat", "floor", "block", "number_word")
    spaced = re.sub(r"(?<=\d) ?[-/] ?(?=\d)", "\n", flat).replace("#", " ")
    parts = ([standard.get(w, w) for w in plain_words(part).split() if w not in idle] for part in spaced.split("\n"))
    return "/".join(standard_number("".join(part)) for part in parts if part)
