"""Tells what kind of thing a piece of an address is, by the words and postcodes of its country."""

import re
from collections.abc import Iterable
from enum import StrEnum
from functools import cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from workbench.core.arrays import Ints, Mask, to_numpy
from workbench.core.coded import Coded, are_listed, strings
from workbench.locales import Locale, by_reading
from workbench.locales.addresses import AddressWord
from workbench.parsing.countries import country_codes
from workbench.parsing.text.folding import LETTER, fold, squeeze
from workbench.parsing.text.words import address_words, envelope_words, forms, table_lines

STREET_TYPES: tuple[AddressWord, ...] = ("street_type", "ambiguous_street_type")
UNITS: tuple[AddressWord, ...] = ("flat", "floor", "block")
_TELLING_LETTERS = 3


class Kind(StrEnum):
    NUMBER = "n"  # 12A
    DOOR = "d"  # 12 High Street
    STREET = "s"  # High Street
    BUILDING = "b"  # The Old Rectory
    UNIT = "u"  # Flat 2
    MIXED = "m"  # any other with a digit
    RUN_ON = "t"  # the NW of Connecticut Avenue, NW
    WORDS = "w"
    VAGUE = "v"  # Burgess Hill: a street or a town
    TOWN = "k"  # one that the lists have in a town column
    REGION = "r"
    REGION_CODE = "e"
    POSTCODE = "p"
    DIGITS = "q"  # a postcode or a house number
    COUNTRY = "C"  # the row's own, to be printed as typed
    NEEDLESS_COUNTRY = "c"  # the home country, or a code
    JUNK = "j"
    PLACEHOLDER = "x"
    LEFT_OUT = "="  # a repeat, or a filler


def kinds_of(text: pa.Array, locale: Locale) -> Ints:
    """The kind of each piece is that of the first rule that fits it."""
    kinds = np.full(len(text), ord(Kind.DOOR), np.uint8)
    doors = pc.match_substring_regex(text, r"^\d+[A-Za-z]?(?:-\d+)? .*\pL\pL\pL")
    others = np.flatnonzero(~to_numpy(doors))
    rest = Coded.of(text.take(others))
    folded, regions = fold(rest.values), regions_of(locale)
    squeezed, junk = _with_and(folded), either(envelope_words("junk"))
    codes = [form for form, code in regions.items() if form == code and len(code) <= locale.address.longest_state_code]
    postcode = are_postcodes(folded, locale) if locale.postcode.valid else np.zeros(len(folded), bool)

    def found(pattern: str) -> Mask:
        return to_numpy(pc.match_substring_regex(folded, pattern))

    def among(words: Iterable[str]) -> Mask:
        return are_listed(squeezed, (word.replace(" ", "") for word in words))

    run_on, is_short = envelope_words("run_on"), to_numpy(pc.utf8_length(folded)) <= len("N.W.")
    runs_on = rf"{compass_points()}\.? (?:#|{any_of(*UNITS)}\b)|{either(run_on)}\.? {any_of(*STREET_TYPES)}\b"
    rules = {
        Kind.DIGITS: postcode & ~to_numpy(pc.ascii_is_upper(folded)),
        Kind.POSTCODE: postcode,
        Kind.NUMBER: found(r"^\d+ ?[A-Z]?(?:[ &/-]+\d+[A-Z]?)*\.?$"),
        Kind.REGION_CODE: among(codes) & locale.address.states,
        Kind.REGION: among(regions),
        Kind.RUN_ON: among(run_on) | (among(address_words("direction")) & is_short) | found(rf"^(?:{runs_on})"),
        Kind.PLACEHOLDER: found(rf"^(?:{any_of('placeholder')}[ .]*)+$|^\S+@\S+\.\S+$|^0+$"),
        Kind.JUNK: found(rf"^(?:(?:{junk}|X{{3,}}|Z{{3,}}|A{{3,}})\d*[ .]*)+$"),
        Kind.UNIT: found(rf"^(?:#|{any_of(*UNITS)}\b\.? ?(?:#? ?\w?\d|\w$))|^\S+ {any_of('floor')}\.?$"),
        Kind.STREET: found(rf"[{LETTER}]\.? {any_of(*STREET_TYPES)}\b\.?(?: {any_of('direction')}\.?)?$"),
        Kind.MIXED: found(r"\d"),
        Kind.BUILDING: found(rf" {any_of('building')}$|^{any_of('care_of').replace(' ', '[ /]')}\b"),
        Kind.VAGUE: found(rf" {any_of('weak_street_type')}\.?$"),
    }
    letters = [ord(kind) for kind in rules]
    kinds[others] = rest.look_up(np.select(list(rules.values()), letters, ord(Kind.WORDS)).astype(np.uint8))
    return kinds


def _with_and(folded: pa.Array) -> pa.Array:
    """Squeezed, with & spelt as the lists of regions have it."""
    return squeeze(pc.replace_substring(folded, "&", next(iter(address_words("conjunction").values()), "")))


def are_postcodes(text: pa.Array, locale: Locale) -> Mask:
    """A code may follow its country's letters: D-79098."""
    bare = pc.replace_substring(pc.replace_substring(pc.ascii_upper(text), " ", ""), "-", "")
    fits = to_numpy(pc.match_substring_regex(bare, f"^(?:{locale.postcode.valid})$"))
    marked = np.flatnonzero(to_numpy(pc.match_substring_regex(text, r"^[A-Za-z]{1,2}-\d{4}")))
    if len(marked):
        fits[marked] = are_postcodes(pc.replace_substring_regex(text.take(marked), "^[^-]+-", ""), locale)
    return fits


@cache
def regions_of(locale: Locale) -> dict[str, str]:
    """Each way of writing one of the country's regions, folded, with the first on its line."""
    lines = [forms(line) for line in locale.lists.get("regions", "").splitlines() if not line.startswith("#")]
    return {form: line[0] for line in lines for form in line}


def ends_as_street(lines: pa.Array) -> Mask:
    """Whether no town can be hiding at the end of a line."""
    ending = any_of(*STREET_TYPES, "weak_street_type", "direction", "building")
    return to_numpy(pc.match_substring_regex(fold(lines), rf"\b{ending}\.?$|\d\S*$|^(?:\S+ )?(?:\S\.? )?\S+$"))


def countries_named(names: pa.Array, among: pa.Array) -> pa.Array:
    """Each name's ISO code, if it is among these; else blank. Only a name that starts like one of theirs is read."""
    wanted = set(among.to_pylist())
    lines = [line.split("|") for line in table_lines("countries") if line[:2] in wanted]
    known = strings([*(name for line in lines for name in line), *address_words("country_noise")])
    opening, openings = (pc.utf8_slice_codeunits(squeeze(one), 0, _TELLING_LETTERS) for one in (names, known))
    likely = pc.is_in(opening, openings)
    codes = pc.replace_with_mask(pa.repeat("", len(names)), likely, country_codes(names.filter(likely)))
    return pc.if_else(pc.is_in(codes, among), codes, "")


@by_reading()
def any_of(*kinds: AddressWord) -> str:
    return either(form for kind in kinds for form in address_words(kind))


def compass_points() -> str:
    return either(form for form in address_words("direction") if len(form) <= 2)


def either(words: Iterable[str]) -> str:
    """A pattern for any of these words, the longest first."""
    escaped = (" ".join(map(re.escape, word.split())) for word in words)
    return f"(?:{'|'.join(sorted(escaped, key=len, reverse=True))})"
