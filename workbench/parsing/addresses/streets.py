"""Standard forms of streets, buildings and places, worked out once for each distinct value."""

import re
from dataclasses import dataclass
from functools import partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from workbench.core.arrays import Ints, offsets_of, spans, to_numpy
from workbench.core.coded import Coded, join, map_where, places_in, strings, translated
from workbench.locales import by_reading
from workbench.parsing.addresses.vocabulary import directions, long_forms, street_kinds, usual_kinds, words_of_kinds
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
    name_words: Coded  # the name with its spaces, where it is compared word by word: GIUSEPPE GARIBALDI


def parse_streets(typed: Coded) -> Streets:
    typed = typed.compact()
    full = typed.through(_spelt_out(pc.replace_substring(typed.values, " ,", "")))
    name, kind, direction, number = map(full.through, _taken_apart(full.values))
    return Streets(full, name, kind, direction, number, Coded.blank(len(full)))


def _spelt_out(streets: pa.Array) -> Coded:
    typed, start, end = _words_of(streets)
    words = typed.recode(_written_out(typed.values))
    last = end - 1 - ((end - start > 2) & words.is_in(directions())[end - 1])
    # St is Street unless a name follows, and Cr is a county road if a number does.
    no_name_follows = np.roll(words.is_in(usual_kinds() | directions()), -1)
    no_name_follows[last] = no_name_follows[end - 1] = True
    no_name_follows[start] = False
    code_follows = np.roll(typed.matches(r"^\d|^.$"), -1)
    code_follows[end - 1] = False
    for forms, applies in (ambiguous_street_types(), no_name_follows), (address_words("route"), code_follows):
        place = places_in(typed.values, strings(forms), missing=-1).take(typed.codes)
        codes = np.where(applies & (place >= 0), place + len(words.values), words.codes)
        words = Coded(codes, pa.concat_arrays([words.values, strings(forms.values())]))
    idle = (end - start > 1) & words.is_in(words_of_kinds("article", "plain_street"))[start]
    return _joined(words, start + idle, end, " ")


def _written_out(words: pa.Array) -> pa.Array:
    """Short forms in full, and a direction parted from the numbered street that it was run into: W13TH."""
    words, direction = translated(words, long_forms()), address_words("direction")
    glued = f"^({'|'.join(direction)})([0-9]+[A-Z]{{2}})$"
    return map_where(
        words,
        pc.match_substring_regex(words, glued),
        partial(re.sub, glued, lambda word: f"{direction[word[1]]} {word[2]}"),
    )


def _taken_apart(streets: pa.Array) -> tuple[Coded, Coded, Coded, Coded]:
    """Name, kind, direction and number. Words are taken off either end for as long as a name is left."""
    words, start, end = _words_of(streets)
    is_direction, is_kind = words.is_in(directions()), words.is_in(street_kinds())
    named = (end - start > 2) | ((end - start == 2) & ~is_kind[start] & ~is_direction[start])
    after = words.take(end - 1).only(named & is_direction[end - 1])
    end = end - after.filled
    kind = words.take(end - 1).only((end - start > 1) & is_kind[end - 1])
    # South Lake is a name and its direction, but South Street is a name and its kind.
    bare = (end - start == 2) & is_direction[start] & ~kind.is_in(usual_kinds())
    kind = kind.only(~bare)
    end = end - kind.filled
    is_prefix = words.is_in(address_words("street_prefix"))
    prefix = words.take(start).only(~kind.filled & (end - start > 1) & is_prefix[start])
    start = start + prefix.filled
    before = words.take(start).only((end - start > 1) & is_direction[start])
    name = _joined(words, start + before.filled, end, "")
    numbered = name.only(name.matches(r"\d"))
    # A last letter is as telling as a number, though N, S, E and W have been written out.
    lettered = words.matches("^[A-Z]$") | is_direction
    number = numbered.map(partial(re.sub, r"\D", "")).otherwise(words.take(end - 1).only(lettered[end - 1]))
    return name, kind.otherwise(prefix).compact(), join([before, after], ""), number.compact()


def _words_of(streets: pa.Array) -> tuple[Coded, Ints, Ints]:
    """All the words, and where each street's start and end. A blank street has one blank word."""
    split = pc.split_pattern(streets, " ")
    offsets = to_numpy(split.offsets)
    return Coded.of(split.values), offsets[:-1], offsets[1:]


def _joined(words: Coded, start: Ints, end: Ints, separator: str) -> Coded:
    return join_runs(offsets_of(end - start), words.take(spans(start, end - start)), separator)


def standard_names(typed: Coded, forms: StandardForms) -> Coded:
    """`standard_name`, of the values that it may change."""
    typed = typed.compact()
    words, start, _ = _words_of(typed.values)
    short = np.logical_or.reduceat(words.is_in([*forms, *address_words("article"), "-", "/"]), start)
    listed = pc.or_(pc.is_in(typed.values, strings(_latin_towns())), pc.invert(pc.string_is_ascii(typed.values)))
    return typed.recode(map_where(typed.values, pc.or_(listed, pa.array(short)), partial(standard_name, forms=forms)))


def standard_name(name: str, forms: StandardForms | None = None) -> str:
    """A building or a place, with abbreviations written out: those of `forms`, or else the English grammar's."""
    if not name.isascii() and (place := place_in_own_script(name)) is not None:
        return place
    words = [
        (long_forms() if forms is None else forms).get(word, word) for word in name.split() if word not in ("-", "/")
    ]
    place = " ".join(words[1:] if len(words) > 1 and words[0] in address_words("article") else words)
    return _latin_towns().get(place, place)


@by_reading()
def _latin_towns() -> StandardForms:
    return {form: town for form, town in standard_forms(_TOWNS).items() if form.isascii()}


def standard_region(name: str) -> str:
    return standard_forms(_REGIONS).get(name, name)
