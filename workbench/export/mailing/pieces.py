"""Cuts the cells of an address into pieces, as typed. What a comma does not part, a postcode may."""

import re
from dataclasses import dataclass, replace
from enum import StrEnum

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from workbench.core.arrays import Ints, Mask, in_either, offsets_of, to_numpy
from workbench.core.coded import Coded, change_where, map_where, matching, strings
from workbench.core.roles import Role
from workbench.export.mailing.kinds import (
    STREET_TYPES,
    UNITS,
    Kind,
    any_of,
    are_postcodes,
    compass_points,
    countries_named,
    either,
    kinds_of,
    regions_of,
)
from workbench.files.cells import any_cell_holds
from workbench.locales import Locale
from workbench.locales.addresses import AddressWord
from workbench.parsing.text.casing import ordinal_endings, well_cased_text
from workbench.parsing.text.cleaning import without_fillers
from workbench.parsing.text.words import address_words, envelope_words

FIRM_ROLES = (Role.COMPANY, Role.DEPARTMENT)
DOOR_NUMBER_ROLES = (Role.FLAT, Role.PREMISE, Role.PO_BOX)
_STREET_ROLES = (Role.ADDRESS, Role.STREET)
_LONGEST_INITIALS = 5
_MOST_COMMAS = 11  # in one cell. What follows them stays one piece
_BREAKS = "\r\n\x0b\x0c\x85\u2028\u2029"
_UNTIDY = f"  |[\t\xa0{_BREAKS}]"
_BEFORE_NUMBERS: tuple[AddressWord, ...] = (*UNITS, "weak_unit", "box", "route", "box_route", "number_word")


class Joint(StrEnum):
    """What stood before a piece."""

    CELL = "|"
    COMMA = ","
    SPACE = " "
    WEAK_SPACE = "~"  # after a word such as Hill, which may not have ended the street


@dataclass(frozen=True)
class Pieces:
    """In order of cell. `kind` and `joint` hold the codes of their letters."""

    cell: Ints
    text: pa.Array
    joint: Ints
    kind: Ints


def cut_cells(cells: pa.Array, role: Role, locale: Locale, townless: Mask, countries: pa.Array) -> Pieces:
    """The pieces of distinct cells, of rows in these countries. A town is sought inside those that are `townless`."""
    cells = _single_spaced(cells, is_address=role not in FIRM_ROLES)
    if role in FIRM_ROLES:
        return _firms(cells)
    if role is Role.POSTCODE:
        pieces = _postcode_cells(cells)
    else:
        pieces = _at_commas(_without_blind_capitals(well_cased_text(cells)))
        # A cell in mixed case may have a line in capitals. A short one may be initials.
        several = np.bincount(pieces.cell, minlength=1).take(pieces.cell) > 1
        pieces = _cased(pieces, several & (to_numpy(pc.binary_length(pieces.text)) > _LONGEST_INITIALS))
    if role in DOOR_NUMBER_ROLES:
        pieces.kind[_sought(pieces, True, r"^(?:\pL?\d\S*|\d*\pL|\d[\d ]+)$")] = ord(Kind.NUMBER)
    else:
        # Most lines are a number and a street. With no other number, they hold no postcode for the searches to find.
        number = r"\d{1,3}" if _postcode_leads(locale) else r"\d+"
        plain = _sought(pieces, role in _STREET_ROLES, rf"^{number} \D*[A-Z]{{3}}\D*$")
        pieces.kind[plain] = ord(Kind.DOOR)
        may_end_address = townless.take(pieces.cell) | (role not in _STREET_ROLES)
        pieces = _with_countries_cut(pieces, may_end_address, countries)
        pieces = _with_states_cut(_with_postcodes_cut(pieces, locale), locale)
    if role in _STREET_ROLES:
        pieces.kind[townless.take(pieces.cell)] = 0  # a town may yet be cut from these
        pieces = _with_towns_cut(pieces, townless)
    unknown = np.flatnonzero(pieces.kind == 0)
    pieces.kind[unknown] = kinds_of(pieces.text.take(unknown), locale)
    return pieces


def _all(letter: str, pieces: pa.Array) -> Ints:
    return np.full(len(pieces), ord(letter), np.uint8)


def _single_spaced(cells: pa.Array, is_address: bool) -> pa.Array:
    """A line break becomes a comma, which in an address keeps the break after it."""
    untidy = matching(cells, _UNTIDY, _UNTIDY)
    if not untidy.true_count:
        return cells
    tidy = pc.utf8_trim_whitespace(cells.filter(untidy))
    if is_address:  # some programs part the lines with two spaces
        parted = pc.match_substring_regex(tidy, r"\S  \S.*  \S.*  \S")
        tidy = pc.if_else(parted, pc.replace_substring(tidy, "  ", "\n"), tidy)
    tidy = pc.replace_substring_regex(tidy, f"[ ,]*[{_BREAKS}][{_BREAKS}\\s,]*", ",\n" if is_address else " ")
    return pc.replace_with_mask(cells, untidy, pc.replace_substring_regex(tidy, r"[\t\pZ]+", " "))


def _without_blind_capitals(cells: pa.Array) -> pa.Array:
    """Undoes a spreadsheet's PROPER, where its result is no word: 14Th St Nw, Po Box."""
    ordinal = rf"\d{either(ending.capitalize() for ending in ordinal_endings())}\b"
    point = either(form.capitalize() for form in address_words("direction") if len(form) == 2)
    prefix = either(form.capitalize() for form in address_words("box_prefix") if form in envelope_words("capitals"))
    box = rf"\b{prefix}( (?i:{any_of('box')})\b)"
    street = rf"(?:\d|,|\b(?i:{any_of(*STREET_TYPES)})\.?) "
    sign = rf"{ordinal}| {point}\b|{box}"
    ended = pc.binary_join_element_wise(cells, "", "\n")  # or cells that are searched together would run on

    def mended(cell: str) -> str:
        cell = re.sub(ordinal, lambda found: found[0].lower(), cell)
        cell = re.sub(rf"({street})({point})\b", lambda found: found[1] + found[2].upper(), cell)
        return re.sub(box, lambda found: found[0].removesuffix(found[1]).upper() + found[1], cell)

    return map_where(cells, matching(ended, sign, sign), mended)


def _firms(cells: pa.Array) -> Pieces:
    """A CRM's "Lowe Household" is no firm, and the addressee says it already."""
    household = pc.match_substring_regex(cells, f"(?i)\\S {either(envelope_words('household'))}$|^ *$")
    filled = np.flatnonzero(~to_numpy(household))
    text = well_cased_text(cells.take(filled), names_firms=True)
    return Pieces(filled, text, _all(Joint.CELL, text), _all(Kind.WORDS, text))


def _postcode_cells(cells: pa.Array) -> Pieces:
    """In this column, whatever looks like a code is the postcode, valid or not. A spreadsheet may have marked it."""
    pieces = _at_commas(pc.ascii_ltrim(cells, "'"))
    is_code = to_numpy(pc.match_substring_regex(pieces.text, r"^[\pL -]{0,4}\d(?:\pL{0,3}[\d .-])*\pL{0,3}$"))
    pieces.kind[is_code] = ord(Kind.POSTCODE)
    for filler in "0", "9":
        pieces.kind[to_numpy(pc.equal(pc.ascii_trim(pieces.text, f"{filler} -"), ""))] = ord(Kind.LEFT_OUT)
    return _cased(pieces, ~is_code)


def _at_commas(cells: pa.Array) -> Pieces:
    """Without fillers, and without pieces that are only punctuation."""
    split = pc.split_pattern(cells, ",", max_splits=_MOST_COMMAS)
    text, starts = pc.ascii_trim(split.values, " ;\n"), to_numpy(split.offsets)
    joint = _all(Joint.COMMA, text)
    joint[starts[:-1]] = joint[to_numpy(pc.starts_with(split.values, "\n"))] = ord(Joint.CELL)
    if any_cell_holds(text, "\n"):
        text = pc.replace_substring(text, "\n", " ")
    kept = to_numpy(pc.binary_length(pc.ascii_trim(without_fillers(text), " .-?*_/'\"#"))) > 0
    fillers = np.flatnonzero(~kept)
    kept[fillers] = to_numpy(is_deliverable(text.take(fillers)))
    places = np.flatnonzero(kept)
    cell = np.repeat(np.arange(len(cells), dtype=np.int32), np.diff(starts))
    return Pieces(cell.take(places), text.take(places), joint.take(places), np.zeros(len(places), np.uint8))


def is_deliverable(cells: pa.Array) -> pa.Array:
    """General Delivery tells no two people apart, so matching takes it for a filler; but the post goes there."""
    return pc.is_in(pc.ascii_upper(pc.ascii_trim_whitespace(cells)), strings(envelope_words("deliverable")))


def _cased(pieces: Pieces, chosen: Mask) -> Pieces:
    if not chosen.any():
        return pieces
    mask = pa.array(chosen)
    return replace(pieces, text=change_where(pieces.text, mask, well_cased_text))


def _sought(pieces: Pieces, among: Mask | bool, pattern: str) -> Ints:
    """The places of the pieces, as yet of no kind, in which a pattern is found."""
    places = np.flatnonzero(among & (pieces.kind == 0))
    if not len(places):
        return places
    text = pieces.text if len(places) == len(pieces.text) else pieces.text.take(places)
    return places.compress(to_numpy(pc.match_substring_regex(text, pattern, ignore_case=True)))


def _halves(pieces: Pieces, places: Ints, pattern: str) -> tuple[Ints, pa.Array, pa.Array]:
    """Those of `places` that fit a pattern with the groups `head` and `tail`, and their two halves."""
    if not len(places):  # a long pattern is slow to compile
        return places, strings([]), strings([])
    found = pc.extract_regex(pieces.text.take(places), f"(?i)^{pattern}$")
    fits, found = to_numpy(found.is_valid()), found.drop_null()
    return places.compress(fits), found.field("head"), found.field("tail")


def _cut(pieces: Pieces, places: Ints, heads: pa.Array, tails: pa.Array, joint: Joint = Joint.SPACE) -> Pieces:
    if not len(places):
        return pieces
    counts = np.ones(len(pieces.text), np.int32)
    counts[places] = 2
    origin, first = np.repeat(np.arange(len(counts)), counts), offsets_of(counts).take(places)
    cell, joints, kind = pieces.cell.take(origin), pieces.joint.take(origin), pieces.kind.take(origin)
    joints[first + 1] = ord(joint)
    origin[first] = len(counts) + np.arange(len(places))
    origin[first + 1] = origin[first] + len(places)
    return Pieces(cell, pa.concat_arrays([pieces.text, heads, tails]).take(origin), joints, kind)


def _with_countries_cut(pieces: Pieces, among: Mask, countries: pa.Array) -> Pieces:
    """Sydney NSW 2000 Australia: a country's name after what may be a postcode."""
    code = r"\S \S+ (?:.*\d{4}|.*\d \d\pL\pL|.*\pL\d\d\pL\pL|.*\d\pL\d)"
    places, heads, tails = _halves(
        pieces, _sought(pieces, among, rf"{code} \D+$"), rf"(?P<head>.*{code}) (?P<tail>\D+)"
    )
    if not len(places):
        return pieces
    names = Coded.of(tails)
    fits = names.where(lambda names: pc.not_equal(countries_named(names, countries), ""))
    return _cut(pieces, places[fits], heads.filter(fits), tails.filter(fits))


def _with_postcodes_cut(pieces: Pieces, locale: Locale) -> Pieces:
    """Leeds LS6 1AA and, where the code stands before the town, 79098 Freiburg."""
    if not locale.postcode.valid:
        return pieces
    for code in r"\S+ \S{2,4}", r"\S{4,}":
        if _postcode_leads(locale):
            sought = _sought(pieces, True, r"^(?:\pL{1,2}-)?\d[\d -]{3}\D*\d*\D+\d{0,2}$")
            places, heads, tails = _halves(pieces, sought, rf"(?P<head>{code}) (?P<tail>\D.*)")
            fits = are_postcodes(heads, locale)
        else:
            sought = _sought(pieces, True, r" (?:\S*\d\S* \S*\d\S*|\S*\d\S*\d\S\S+|\S*\d\S\S+\d\S*|\S+\d\S\S)$")
            places, heads, tails = _halves(pieces, sought, rf"(?P<head>.+?)(?: -)? (?P<tail>{code})")
            numbered = pc.match_substring_regex(heads, rf"(?i)(?:\b{any_of(*_BEFORE_NUMBERS)}\.?|#)$")
            is_state = pc.is_in(
                pc.ascii_upper(pc.replace_substring_regex(heads, "^.* ", "")), strings(regions_of(locale))
            )
            fits = are_postcodes(tails, locale) & ~to_numpy(pc.and_not(numbered, is_state))
        fits &= ~are_postcodes(pieces.text.take(places), locale)
        pieces = _cut(pieces, places[fits], heads.filter(fits), tails.filter(fits))
    return pieces


def _postcode_leads(locale: Locale) -> bool:
    return any(re.search(r"\{postcode\}.*\{town\}", line) for line in locale.envelope.last_lines)


def _with_states_cut(pieces: Pieces, locale: Locale) -> Pieces:
    """Dayton OH. A state's name, or a code at the end of a street's line, is cut only before a postcode."""
    if not (locale.address.states and (regions := regions_of(locale))):
        return pieces
    names = either(regions)
    before_code = np.roll(pieces.joint == ord(Joint.SPACE), -1)
    codes = either(code for code in regions.values() if len(code) <= locale.address.longest_state_code)
    whole = np.zeros(len(pieces.text), bool)
    whole[_sought(pieces, before_code, f"^{names}$")] = True
    sought = in_either(
        _sought(pieces, before_code & ~whole, rf"^(?:\D+|\S+ .+ .+) {names}\.?$"),
        _sought(pieces, True, rf"^\D+ {codes}$"),
    )
    return _cut(pieces, *_halves(pieces, sought, rf"(?P<head>.+?) (?P<tail>{names}\.?)"))


def _with_towns_cut(pieces: Pieces, townless: Mask) -> Pieces:
    """12 Elm Street Cambridge: what follows a street's type, its direction and its flat may be a town."""
    any_type = any_of(*STREET_TYPES, "weak_street_type")
    after = rf"(?: {any_type}\.?)*(?: {compass_points()}\.?)?(?: (?:{any_of(*UNITS)}\.? |# ?)\S+)?"
    endings = {
        Joint.SPACE: rf"(?:\d.*?\S[^\s.] {any_of(*STREET_TYPES)}\.?|\b{any_of('box')} \d+)",
        Joint.WEAK_SPACE: rf"\d.*?\S\S {any_of('weak_street_type')}\.?",
    }
    no_town = rf"^{any_of(*STREET_TYPES, *UNITS, 'building')}\.?$"
    for joint, ending in endings.items():
        uncut = ~np.isin(pieces.joint, (ord(Joint.SPACE), ord(Joint.WEAK_SPACE))) & townless.take(pieces.cell)
        sought = _sought(pieces, uncut, rf"{ending} .*\pL\pL\pL\D*$")
        places, heads, tails = _halves(pieces, sought, rf"(?P<head>.*?{ending}{after}) (?P<tail>\pL\D\D+)")
        fits = ~to_numpy(pc.match_substring_regex(tails, no_town, ignore_case=True))
        pieces = _cut(pieces, places[fits], heads.filter(fits), tails.filter(fits), joint)
    return pieces
