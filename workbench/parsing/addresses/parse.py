"""Parses addresses: each cell is cut into pieces, then each row's pieces are given their slots."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import pyarrow.compute as pc

from workbench.core.arrays import Ints, first_of_each, number_rows, to_numpy
from workbench.core.coded import Coded, join, share, strings
from workbench.core.roles import Role
from workbench.core.workers import Workers
from workbench.locales import Locale, all_locales
from workbench.locales.addresses import AddressWord
from workbench.parsing.addresses.patterns import LineOptions, Piece, read_address_line, read_place
from workbench.parsing.addresses.postcodes import Postcodes, halves_known_in, parse_postcodes
from workbench.parsing.addresses.rows import PLACE_ROLES, Slot, read_row
from workbench.parsing.addresses.streets import (
    Streets,
    parse_streets,
    standard_flat,
    standard_name,
    standard_number,
    standard_region,
)
from workbench.parsing.text.folding import LETTER, squeeze
from workbench.parsing.text.habits import plain_addresses
from workbench.parsing.text.tokens import Pieces, patterns, tokenise
from workbench.parsing.text.words import WordList, address_words, ambiguous_street_types, standard_forms, word_rewrites

# In the order in which an address is written.
LINE_COLUMNS = (Role.BUILDING, Role.PREMISE, Role.STREET, Role.ADDRESS, *PLACE_ROLES)
CODE_COLUMNS = (Role.FLAT, Role.PO_BOX, Role.POSTCODE, Role.DELIVERY_POINT)

# A language's own rewrites come between these two sets.
_TIDYING = (("['\"`]", ""), (r"^(\d+)\.0$", r"\1"))
_SPLITTING = (
    ("&", " AND "),
    ("[,;|\r\n()]", " , "),
    ("#", " # "),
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
    "a": "street_prefix",
    "d": "direction",
    "B": "block",
    "b": "building",
    "f": "flat",
    "F": "floor",
    "g": "storey",
    "o": "ordinal",
    "x": "box",
    "p": "box_prefix",
    "#": "number_word",
}
_USUAL_POSTCODE_DIGITS = 5


@dataclass(frozen=True)
class AddressOptions:
    locale: Locale
    verify_postcode: bool
    street_line: int
    premise_first: bool


@dataclass(frozen=True)
class Addresses:
    flat: Coded
    premise: Coded
    building: Coded
    street: Streets
    box: Coded
    locality: Coded  # shares its values with `town`
    town: Coded
    region: Coded
    country: Coded
    postcode: Postcodes
    delivery_point: Coded
    rest: Coded  # whatever else is compared, so that rows which differ in it are not taken to be identical


@dataclass(frozen=True)
class _Column:
    role: Role
    cells: Ints
    pieces: Pieces


def parse_addresses(
    columns: Mapping[Role, Sequence[Coded]], rows: int, options: AddressOptions, workers: Workers
) -> Addresses:
    """The standard parts of each row's address, whichever of `columns` they were typed in."""
    lines = [(role, cells) for role in LINE_COLUMNS for cells in columns.get(role, ())]
    cut = workers.map(lambda line: _Column(line[0], line[1].codes, _cut(line[1], line[0], options)), lines)
    slots = _fill_slots(cut, rows, options, workers) if cut else dict.fromkeys(Slot, Coded.blank(rows))
    slots |= _lone_towns(slots, options.locale)

    def typed(role: Role) -> Coded:
        return columns[role][0] if columns.get(role) else Coded.blank(rows)

    postcode = typed(Role.POSTCODE)
    if options.verify_postcode:
        postcode = postcode.only(postcode.where(lambda codes: pc.match_substring_regex(codes, r"\d")))
    finishing: list[Callable[[], Any]] = [
        lambda: parse_streets(slots[Slot.STREET]),
        lambda: parse_postcodes(postcode.otherwise(slots[Slot.POSTCODE]), options.locale, options.verify_postcode),
        lambda: slots[Slot.BUILDING].map(standard_name),
        lambda: share([slots[slot].map(standard_name) for slot in (Slot.LOCALITY, Slot.TOWN)]),
        lambda: typed(Role.FLAT).map(standard_flat).otherwise(slots[Slot.FLAT].map(standard_flat)),
        lambda: slots[Slot.PREMISE].map(standard_number),
    ]
    street, postcode_parts, building, (locality, town), flat, premise = workers.map(lambda finish: finish(), finishing)
    flat, premise = _split_slashed(flat, premise, options.locale)
    if slots[Slot.BLOCK].filled.any() or slots[Slot.ROOM].filled.any():
        flat = join([slots[Slot.BLOCK].map(standard_flat), flat, slots[Slot.ROOM].map(standard_flat)], "/")
    box = typed(Role.PO_BOX).map(partial(re.sub, r"\D", "")).otherwise(slots[Slot.BOX])
    route = rf"^(?:{'|'.join(address_words('box_route'))}) ?\d+$"
    routed = box.filled & building.where(partial(pc.match_substring_regex, pattern=route))
    if routed.any():  # every rural route has its own box 15
        box = join([building.only(routed), box], "/")
    delivery_point = typed(Role.DELIVERY_POINT)
    return Addresses(
        flat,
        premise,
        building,
        street,
        box.map(standard_number),
        locality,
        town,
        slots[Slot.REGION].map(standard_region),
        slots[Slot.COUNTRY].compact(),
        postcode_parts,
        delivery_point.recode(squeeze(delivery_point.values)),
        Coded.blank(rows),
    )


def _cut(cells: Coded, role: Role, options: AddressOptions) -> Pieces:
    tokens = tokenise(plain_addresses(cells.values), (*_TIDYING, *word_rewrites("address"), *_SPLITTING))
    classes = tokens.classes("w", [*_word_classes(role, options.locale), *_shape_classes(options.locale)])
    line = LineOptions(options.premise_first, options.verify_postcode, options.locale.postcode.digits)
    return tokens.cut(classes, partial(read_place if role in PLACE_ROLES else read_address_line, options=line))


def _word_classes(role: Role, locale: Locale) -> list[tuple[str, Iterable[str]]]:
    classes: list[tuple[str, Iterable[str]]] = [(",", [","]), ("-", ["-", "/"]), ("k", address_words("country"))]
    if role not in PLACE_ROLES:
        classes += [("S", ambiguous_street_types())]
        classes += [(letter, address_words(kind)) for letter, kind in _WORD_CLASSES.items()]
    if locale.address.states:  # elsewhere, a state's code is just a short word
        regions = standard_forms(WordList("regions")).values()
        classes.append(("e", [code for code in regions if len(code) <= locale.address.longest_state_code]))
    return classes


def _shape_classes(locale: Locale) -> list[tuple[str, str]]:
    halves, own = halves_known_in(locale), locale.address
    numbers = [rf"\d{{{locale.postcode.digits or _USUAL_POSTCODE_DIGITS}}}"]
    numbers += filter(None, (one.postcode.distinctive_number for one in all_locales()))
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
        ("m", r".*\d.*"),
    ]
    return [(letter, shape) for letter, shape in shapes if shape]


def _fill_slots(columns: list[_Column], rows: int, options: AddressOptions, workers: Workers) -> dict[Slot, Coded]:
    texts = share([column.pieces.text for column in columns])
    place_kind = _place_kinds(columns, texts)

    def shape_of(index: int) -> Coded:
        column, text = columns[index], texts[index]
        kinds = column.pieces.kinds
        known = place_kind.take(text.codes) * ((kinds == int(Piece.TEXT)) | (kinds == int(Piece.WAY)))
        return patterns(column.pieces.offsets, np.where(known, known, kinds)).take(column.cells)

    shapes = workers.map(shape_of, range(len(columns)))
    row_shape = number_rows([shape.codes for shape in shapes])
    examples = first_of_each(row_shape)
    roles = [column.role for column in columns]
    address_lines = [index for index, role in enumerate(roles) if role is Role.ADDRESS]
    street_column = dict(enumerate(address_lines, 1)).get(options.street_line)
    # Column 0 of these tables stands for "no piece".
    column_of, position_of = np.zeros((2, len(Slot), len(examples)), np.int32)
    for number, cells in enumerate(zip(*(shape.take(examples).text().to_pylist() for shape in shapes), strict=True)):
        workers.progress.check()
        for slot, found in read_row(cells, roles, street_column).items():
            column_of[slot, number], position_of[slot, number] = found.column + 1, found.position

    codes = np.concatenate([np.zeros(1, np.int32), *(text.codes for text in texts)])
    starts = np.cumsum([1, *map(len, texts)])
    first_piece = np.zeros((len(columns) + 1, rows), np.int32)
    for index, column in enumerate(columns):
        first_piece[index + 1] = (column.pieces.offsets + starts[index]).astype(np.int32).take(column.cells)
    row_shape = row_shape.astype(np.intp)

    def gather(slot: Slot) -> Coded:
        if not column_of[slot].any():
            return Coded.blank(rows)
        places = (column_of[slot].astype(np.intp) * rows).take(row_shape)
        places += np.arange(rows)
        return Coded(codes.take(first_piece.take(places) + position_of[slot].take(row_shape)), texts[0].values)

    return dict(zip(Slot, workers.map(gather, Slot), strict=True))


def _lone_towns(slots: dict[Slot, Coded], locale: Locale) -> dict[Slot, Coded]:
    """The building and town slots, with a lone name moved to the town if it is other rows' town or a state follows."""
    name, town = slots[Slot.BUILDING], slots[Slot.TOWN]
    lone = name.filled & ~town.filled
    for slot in Slot.STREET, Slot.PREMISE, Slot.BOX:
        lone &= ~slots[slot].filled
    if not lone.any():
        return {}
    before_state = slots[Slot.REGION].filled & locale.address.town_before_state
    lone &= before_state | (np.bincount(town.codes, minlength=len(name.values)) > 0).take(name.codes)
    return {Slot.BUILDING: name.only(~lone), Slot.TOWN: Coded(np.where(lone, name.codes, town.codes), name.values)}


def _place_kinds(columns: list[_Column], texts: list[Coded]) -> Ints:
    """Which texts are towns and which regions: by the column that mostly holds them, else by the word list."""
    values = texts[0].values
    uses = {Role.TOWN: np.zeros(len(values)), Role.REGION: np.zeros(len(values))}
    for column, text in zip(columns, texts, strict=True):
        if column.role in uses:
            rows_of_cell = np.bincount(column.cells, minlength=len(column.pieces.offsets))
            uses[column.role] += np.bincount(text.codes, rows_of_cell.take(column.pieces.cells), len(values))
    as_town, as_region = uses[Role.TOWN], uses[Role.REGION]
    listed = to_numpy(pc.is_in(values, strings(standard_forms(WordList("regions")))))
    is_region = (as_region > 2 * as_town) | (listed & (as_town <= as_region))
    return np.select([is_region, as_town > 0], [Piece.REGION, Piece.TOWN]).astype(np.uint8)


def _split_slashed(flat: Coded, premise: Coded, locale: Locale) -> tuple[Coded, Coded]:
    """The flat and the house number, where the locale writes the two as one: 3/1."""
    if not locale.address.slash:
        return flat, premise
    flat_first = locale.address.slash == "flat/number"
    if locale.address.hyphen_is_slash:
        premise = premise.map(partial(re.sub, r"^(\w+)-(?=\d)", r"\1/"))
    if flat_first:  # Unit 3/14 George Street
        both = flat.where(partial(pc.match_substring, pattern="/")) & ~premise.filled
        flat, premise = flat.only(~both), premise.otherwise(flat.only(both))
    slashed = premise.only(premise.where(lambda numbers: pc.match_substring(numbers, "/")))
    left, right = (slashed.map(partial(re.sub, other_side, "")) for other_side in ("/.*", "^[^/]*/"))
    own_flat, own_premise = (left, right) if flat_first else (right, left)
    return flat.otherwise(own_flat), own_premise.otherwise(premise)
