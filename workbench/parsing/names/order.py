"""Spots a surname that comes first with no comma to say so: by custom, as in Chan Wei Ming, or by mistake."""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from workbench.core.arrays import Floats, Ints, Mask, distinct, offsets_of, spans, to_numpy
from workbench.core.coded import Coded, strings
from workbench.core.switches import Switch
from workbench.parsing.names.classes import TITLE, NamePart
from workbench.parsing.names.forenames import census
from workbench.parsing.names.tables import KNOWN_SURNAME, surname_table
from workbench.parsing.text.tokens import Span, Tokens
from workbench.parsing.text.words import name_words

_SWAP = Switch("name_parse.swapped_by_frequency")
_SWAPPED_SHARE = 0.01  # about how many rows of an ordinary list are swapped
_ODDS_NEEDED = 1.5
_BEARERS_FOR_A_ROW = 1000  # what each other row of the list adds to the built-in counts
_INITIAL_AS_SURNAME = 0.01  # its odds of being one
_UNSEEN_AS_FORENAME, _UNSEEN_AS_SURNAME = 100, 300  # bearers credited to every word

# Chinese, Korean and Vietnamese names are made of such syllables, in whatever Latin spelling.
_SYLLABLE = "(?:(?:[B-DF-HJ-NP-TV-Z]|[CSZTPKN]H|T[SRZ]|NGH?|HS|SZ|[GHK]W)?[AEIOUY]{1,3}(?:[CHKLMNPTW]|N[GH]|RK|CH)?|NG)"
LEAST_ASIAN_PERCENT = 40
_SELDOM_GIVEN = 8  # times as many bear it as a surname
_GIVEN_NAMES = NamePart.FORENAME, NamePart.MIDDLE, NamePart.THIRD
_READ_PARTS = (*_GIVEN_NAMES, NamePart.FOURTH, NamePart.LAST_MIDDLE, NamePart.SURNAME, NamePart.AFTER_SURNAME)


def family_names(words: pa.Array) -> tuple[Mask, Mask]:
    """Which words are surnames that custom puts first; and which of those are seldom given names: Chan, not Kim."""
    return _family_names(words, surname_table().find(words), census().births_of(words))


def are_syllables(words: pa.Array) -> Mask:
    """Which words are spelt as one syllable of a Chinese, Korean or Vietnamese name."""
    return to_numpy(pc.match_substring_regex(words, f"^{_SYLLABLE}$"))


def as_given_syllables(words: pa.Array) -> tuple[Mask, Mask]:
    """Which words are of one or two such syllables, as Xiaoming is; and which are surnames elsewhere, as King is."""
    table = surname_table()
    entry = table.find(words)
    from_elsewhere = (table.counts[entry] >= KNOWN_SURNAME) & (table.percents["asian"][entry] < LEAST_ASIAN_PERCENT)
    return to_numpy(pc.match_substring_regex(words, f"^{_SYLLABLE}{{1,2}}$")), from_elsewhere


def swapped_by_frequency(forename: Coded, surname: Coded) -> Mask:
    """The rows whose words are far likelier the other way round. The two columns share their values."""
    if not _SWAP.on:
        return np.zeros(len(forename), bool)
    words, entry = forename.values, surname_table().find(forename.values)
    births = census().births_of(words)
    as_forename, as_surname = forename.counts(), surname.counts()

    def odds_of_surname(own_forename: int, own_surname: int) -> Floats:
        # A row is judged by the other rows, less the share of them that is swapped too.
        given = np.maximum(as_forename - own_forename - _SWAPPED_SHARE * as_surname, 0) * _BEARERS_FOR_A_ROW
        family = np.maximum(as_surname - own_surname - _SWAPPED_SHARE * as_forename, 0) * _BEARERS_FOR_A_ROW
        odds: Floats = (surname_table().counts[entry] + family + _UNSEEN_AS_SURNAME) / (
            births + given + _UNSEEN_AS_FORENAME
        )
        return odds.astype(np.float32)

    as_first, odds = odds_of_surname(1, 0), odds_of_surname(0, 1)
    as_first[~_family_names(words, entry, births)[1]] *= _SWAPPED_SHARE
    initial = to_numpy(pc.binary_length(words)) == 1
    as_first[initial], odds[initial] = 0, _INITIAL_AS_SURNAME
    as_first[0], odds[0] = 0, np.inf
    swapped: Mask = as_first.take(forename.codes) > _ODDS_NEEDED * odds.take(surname.codes)
    return swapped


def read_surname_first(tokens: Tokens, classes: Ints) -> dict[NamePart, Coded]:
    """The parts of the cells that are a family name and syllables, in either order. Other cells' are blank."""
    family, seldom_given = family_names(tokens.words.values)
    holders = np.searchsorted(tokens.offsets, np.flatnonzero(family.take(tokens.words.codes)), side="right") - 1
    with_family = distinct(holders)
    lengths = tokens.offsets[with_family + 1] - tokens.offsets[with_family]
    used = tokens.words.take(spans(tokens.offsets[with_family], lengths))
    code, used = distinct(np.append(used.codes, [0])), used.compact()
    words, own = used.values, np.full(len(used.values), ord("w"), np.uint8)
    for letter, holds in (
        ("g", are_syllables(words)),
        ("j", pc.match_substring_regex(words, f"^{_SYLLABLE}-{_SYLLABLE}$")),
        ("k", family[code]),
        ("e", seldom_given[code]),
        ("v", pc.is_in(words, strings(name_words("middle_marker")))),
        (TITLE, classes[code] == ord(TITLE)),
    ):
        own[np.asarray(holds)] = ord(letter)
    pieces = Tokens(offsets_of(lengths), used).cut(own, _read_syllables)
    place = np.zeros(len(tokens.offsets) - 1, np.int32)
    place[with_family] = np.arange(1, len(with_family) + 1)
    firsts = {part: pieces.first(part) for part in _READ_PARTS}
    return {part: Coded(np.insert(one.codes, 0, 0), one.values).take(place) for part, one in firsts.items()}


def _family_names(words: pa.Array, entry: Ints, births: Ints) -> tuple[Mask, Mask]:
    table = surname_table()
    bearers = table.counts[entry]
    family = (table.percents["asian"][entry] >= LEAST_ASIAN_PERCENT) & (bearers >= np.maximum(births, KNOWN_SURNAME))
    family[family] = are_syllables(words.filter(family))
    return family, family & (bearers > _SELDOM_GIVEN * births)


def _read_syllables(pattern: str) -> list[Span]:
    """e and k are family names, of which k is also given; g is a syllable, j two with a hyphen, and v Van or Thi."""
    for shape in (
        "T*(?P<family>[ek])(?P<marker>v)(?P<given>[gek]{1,2})",
        "T*(?P<family>[ek])(?P<marker>)(?P<given>j|[gekv]{1,2}g)",
        "T*(?P<family>e)(?P<marker>)(?P<given>[gek]{1,2}k)",
        "T*(?P<marker>v)(?P<given>[gek]{1,2})(?P<family>[ek])",
        "T*(?P<given>[gek]{1,2})(?P<marker>v)(?P<family>[ek])",
    ):
        if name := re.fullmatch(shape, pattern):
            places = [*range(*name.span("given")), *range(*name.span("marker"))]
            given = [(part, place, place + 1) for part, place in zip(_GIVEN_NAMES, places, strict=False)]
            after = [(NamePart.AFTER_SURNAME, name.end("family"), len(pattern))] * (name.end("family") < len(pattern))
            return [(NamePart.SURNAME, *name.span("family")), *given, *after]
    return []
