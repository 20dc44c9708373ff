"""The tokens of each definition, made coarser as the sensitivity falls.

Each step works on the output of the step before, so values that share a token at one sensitivity share it below.
"""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from workbench.core.arrays import to_numpy
from workbench.core.coded import Coded, join, map_text, share
from workbench.engine.cache import derived
from workbench.engine.prepare.fields import Fields
from workbench.parsing.names.forenames import sole_formal_names
from workbench.parsing.text.folding import squeeze
from workbench.parsing.text.phonetics import sounds, spelling_key
from workbench.parsing.text.words import WordList
from workbench.settings.codes import Definition

_SPELLING, _SOUND, _CONSONANTS = 94, 89, 84  # the highest sensitivity at which each step is taken
_LENGTHS = ((54, 2), (64, 3), (74, 4), (79, 6))
_SHORTEST_ACRONYM = 3
_COMPANY_ROOM = 3  # a company's name is several words long


@derived
def token(fields: Fields, definition: Definition, name: str, sensitivity: int) -> Coded:
    match definition:
        case "name":
            return _of_name(fields, name, sensitivity)
        case "company":
            return _of_company(fields, name, sensitivity).take(fields.parsed.companies.name.codes)
        case "address":
            return _of_address(fields, name, sensitivity)
    dates = fields.coded("BirthDate")
    if name == "year":
        start, end = (0, 4) if sensitivity >= 75 else (2, 4) if sensitivity >= 60 else (2, 3)
        return dates.recode(pc.utf8_slice_codeunits(dates.values, start, end))
    return dates.map(lambda date: "".join(sorted([date[4:6], date[6:]])))


def coarsened(column: Coded, sensitivity: int, room: int = 1) -> Coded:
    """`room` multiplies the length that is kept. A single letter, and any word with a digit, stays as it is."""
    column = column.compact()
    words = codes = squeeze(column.values)
    if sensitivity <= _SPELLING:
        codes = map_text(codes, spelling_key)
    if sensitivity <= _SOUND:
        codes = sounds(codes, "strict", 0)
    if sensitivity <= _CONSONANTS:
        codes = pc.ascii_rtrim(codes, "aeiou")
    if length := next((length for highest, length in _LENGTHS if sensitivity <= highest), 0):
        codes = pc.utf8_slice_codeunits(codes, 0, length * room)
    as_typed = pc.or_(pc.match_substring_regex(words, r"^.$|\d"), pc.equal(codes, ""))
    return column.recode(pc.if_else(as_typed, words, codes))


def forename_code(column: Coded, sensitivity: int, fields: Fields) -> Coded:
    """A forename's code, kept one step finer than other words' because John and Joan sound the same."""
    return coarsened(_formal(column, sensitivity, fields), min(sensitivity + 5, 95 if sensitivity > _SPELLING else 94))


def _formal(forenames: Coded, sensitivity: int, fields: Fields) -> Coded:
    if sensitivity > _SPELLING:
        return forenames
    formal = sole_formal_names(WordList.edited("equivalents", fields.words))
    return forenames.map(lambda name: formal.get(name, name))


def _of_name(fields: Fields, name: str, sensitivity: int) -> Coded:
    match name:
        case "surname":
            return coarsened(fields.coded("Surname"), sensitivity)
        case "forename":
            return forename_code(fields.coded("Forename"), sensitivity, fields)
        case "middle":
            middle = fields.coded("Middle")
            return middle if sensitivity > _SOUND else middle.recode(pc.utf8_slice_codeunits(middle.values, 0, 1))
        case "either_order":
            first, last = share(
                [forename_code(fields.coded(part), sensitivity, fields) for part in ("Forename", "Surname")]
            )
            rank = to_numpy(pc.rank(first.values))
            swap = rank[first.codes] > rank[last.codes]
            ordered = np.where(swap, [last.codes, first.codes], [first.codes, last.codes])
            return join([Coded(codes, first.values) for codes in ordered], "+").only(first.filled & last.filled)
    return fields.coded(name.title())


def _of_company(fields: Fields, name: str, sensitivity: int) -> Coded:
    """By distinct company name."""
    companies = fields.parsed.companies
    match name:
        case "numbers":
            return companies.numbers
        case "name":
            words = companies.squeezed
        case "first_word":
            words = companies.word(0)
        case "first_two_words":
            words = join([companies.word(0), companies.word(1)], "")
        case _:
            words = companies.acronym.only(companies.acronym.where(_could_be_an_acronym))
    return coarsened(words, sensitivity, _COMPANY_ROOM)


def _of_address(fields: Fields, name: str, sensitivity: int) -> Coded:
    address = fields.parsed.addresses
    match name:
        case "street":
            rest = [address.street.kind, address.street.direction] if sensitivity > _CONSONANTS else []
            return join([coarsened(address.street.name, sensitivity), *rest], " ")
        case "door":
            box = address.box.map(lambda number: number and f"BOX{number}")
            return address.premise.otherwise(coarsened(address.building, sensitivity)).otherwise(box)
        case "town":
            return coarsened(address.town, sensitivity)
        case "postcode":
            return address.postcode.code if sensitivity >= 75 else address.postcode.outward
    # Flat 2, with nothing to say where, is no address.
    return address.flat.only(address.street.name.filled | address.premise.filled | address.building.filled)


def _could_be_an_acronym(initials: pa.Array) -> pa.Array:
    return pc.greater_equal(pc.utf8_length(initials), _SHORTEST_ACRONYM)
