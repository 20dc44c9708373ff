"""Cuts the cells of one address column into pieces: a flat, a number, a street, a town."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from typing import get_args

import numpy as np
import pyarrow as pa

from workbench.core.arrays import Ints, offsets_of, spans
from workbench.core.coded import Coded, are_listed, places_in, strings
from workbench.core.roles import Role
from workbench.locales import Locale, by_reading, locales_in_use
from workbench.locales.addresses import AddressWord
from workbench.parsing.addresses.patterns import LineOptions, read_address_line, read_place, read_town
from workbench.parsing.addresses.postcodes import halves_known_in
from workbench.parsing.addresses.vocabulary import glued_flat_words, phrases
from workbench.parsing.text.folding import LETTER
from workbench.parsing.text.habits import plain_addresses
from workbench.parsing.text.tokens import Pieces, Tokens, join_runs, listed_classes, tokenise
from workbench.parsing.text.words import (
    StandardForms,
    WordList,
    address_words,
    ambiguous_street_types,
    standard_forms,
    word_rewrites,
)

# A language's own rewrites come between these two sets.
_TIDYING = (("['\"`]", ""), (r"^(\d+)\.0$", r"\1"))
_SPLITTING = (
    ("&", " AND "),
    ("[,;|\r\n()]", " , "),
    ("#", " # "),
    ("^-([0-9])", r"- \1"),
    (f"[^0-9{LETTER},#/ -]", " "),
    (f"([{LETTER}]{{3}}|^NO)([0-9])", r"\1 \2"),
    (r"([0-9])([A-Z]{4}|[A-MO-QU-Z][A-Z]{2})", r"\1 \2"),
    (f"([{LETTER}]{{2}})[-/]|[-/]([{LETTER}]{{2}})", r"\1 \2"),
)
# The class that each kind of word gives its token, as `patterns` lists them. The first that fits counts.
_WORD_CLASSES: dict[str, AddressWord] = {
    "t": "street_type",
    "y": "weak_street_type",
    "r": "route",
    "h": "box_route",
    "a": "street_prefix",
    "d": "direction",
    "B": "block",
    "b": "building",
    "f": "flat",
    "F": "floor",
    "o": "ordinal",
    "g": "storey",
    "G": "box_series",
    "x": "box",
    "p": "box_prefix",
    "P": "postcode_prefix",
    "D": "weak_unit",
    "#": "number_word",
    "v": "after_street_number",
    "A": "conjunction",
    "c": "landmark",
}
_USUAL_POSTCODE_DIGITS = 5

_WordClasses = list[tuple[str, Iterable[str]]]


@dataclass(frozen=True)
class AddressOptions:
    locale: Locale
    verify_postcode: bool
    street_line: int
    premise_first: bool


def cut_cells(cells: pa.Array, role: Role, options: AddressOptions, numbered: bool) -> Pieces:
    """`numbered` says that house numbers have a column of their own, so that Seven Sisters Road starts with none."""
    locale = options.locale
    tokens = tokenise(plain_addresses(cells), (*_TIDYING, *word_rewrites("address"), *_SPLITTING))
    tokens = with_phrases(tokens, phrases(*get_args(AddressWord)))
    words: _WordClasses = [(",", [","]), ("-", ["-", "/"]), ("k", address_words("country"))]
    words += [("N", address_words("placeholder"))]
    if role is Role.TOWN:
        words, read = words + _state_classes(locale) + _line_classes(), read_town
    elif role in (Role.REGION, Role.COUNTRY):
        words, read = words + _state_classes(locale), read_place
    else:
        highest = 0 if numbered and role is not Role.PREMISE else locale.address.highest_spelt_number
        spelt = [
            form for form, number in address_words("cardinal").items() if form != number and int(number) <= highest
        ]
        words, read = [*words, *_line_classes(), ("C", spelt), *_state_classes(locale)], read_address_line
    line = LineOptions(options.premise_first, options.verify_postcode, locale.postcode.digits)
    return tokens.cut(classes_of(tokens, words, _shape_classes(locale)), partial(read, options=line))


def with_phrases(tokens: Tokens, table: StandardForms) -> Tokens:
    """Each listed phrase as one token, in its standard form. Of two that overlap, the earlier or longer wins."""
    words = tokens.words
    first, second = (are_listed(words.values, {phrase.split()[place] for phrase in table}) for place in (0, 1))
    starts = np.flatnonzero(first.take(words.codes[:-1]))
    starts = starts.compress(second.take(words.codes.take(starts + 1)))
    if not len(starts):
        return tokens
    room = tokens.offsets.take(np.searchsorted(tokens.offsets, starts, side="right")) - starts
    lengths, found = np.zeros((2, len(starts)), np.int64)
    for length in sorted({len(phrase.split()) for phrase in table}):
        fitting = np.flatnonzero(room >= length)
        sizes = np.full(len(fitting), length)
        runs = join_runs(offsets_of(sizes), words.take(spans(starts[fitting], sizes)), " ")
        place = places_in(runs.values, strings(table), missing=-1).take(runs.codes)
        lengths[fitting[place >= 0]], found[fitting[place >= 0]] = length, place[place >= 0]
    reach = np.maximum.accumulate(starts + lengths)
    chosen = (lengths > 0) & (starts >= np.append([0], reach[:-1]))
    starts, lengths = starts[chosen], lengths[chosen]
    codes = words.codes.copy()
    codes[starts] = found[chosen] + len(words.values)
    absorbed = spans(starts + 1, lengths - 1)
    joined = Coded(np.delete(codes, absorbed), pa.concat_arrays([words.values, strings(table.values())]))
    return Tokens(tokens.offsets - np.searchsorted(absorbed, tokens.offsets), joined)


def classes_of(tokens: Tokens, words: _WordClasses, shapes: list[tuple[str, str]]) -> Ints:
    """Each distinct token's class: a listed word's or, failing that, its shape's."""
    listed, of_listed = listed_classes(words, 0)
    by_word = of_listed.take(places_in(tokens.words.values, listed, missing=len(listed)))
    return np.where(by_word, by_word, tokens.classes("w", shapes))


@by_reading()
def _line_classes() -> _WordClasses:
    both = address_words("route").keys() & address_words("street_type").keys()
    # The lists hold C/O as two words, though it is typed as one.
    care_of = [form.replace(" ", joint) for form in address_words("care_of") for joint in " /"]
    classes: _WordClasses = [
        ("H", ["#"]),
        ("S", ambiguous_street_types()),
        ("R", both),
        ("q", care_of),
        ("f", glued_flat_words()),
    ]
    return classes + [(letter, address_words(kind)) for letter, kind in _WORD_CLASSES.items()]


def _state_classes(locale: Locale) -> _WordClasses:
    return [("e", region_codes(locale))] if locale.address.states else []  # else a code is just a short word


def region_codes(locale: Locale) -> list[str]:
    regions = standard_forms(WordList("regions")).values()
    return [code for code in regions if len(code) <= locale.address.longest_state_code]


def _shape_classes(locale: Locale) -> list[tuple[str, str]]:
    halves, own = halves_known_in(locale), locale.address
    numbers = [rf"\d{{{locale.postcode.digits or _USUAL_POSTCODE_DIGITS}}}"]
    numbers += filter(None, (one.postcode.distinctive_number for one in locales_in_use()))
    shapes = [
        ("m", own.flat_code),
        ("l", own.number_suffix),
        ("f", own.flat_word),
        ("z", "|".join(numbers)),
        ("n", r"\d+[A-Z]?(?:-\d*[A-Z]?)?"),
        ("/", r"[A-Z]?\d+[A-Z]?/[\w-]+"),
        ("o", r"\d+(?:ST|ND|RD|TH)"),
        ("U", "|".join(f"(?:{one.outward})(?:{one.inward})" for one in halves)),
        ("u", "|".join(one.outward for one in halves)),
        ("i", "|".join(one.inward for one in halves)),
        ("l", f"[{LETTER}]"),
        ("m", r".*\d.*|[A-Z][-/][A-Z]"),
    ]
    return [(letter, shape) for letter, shape in shapes if shape]
