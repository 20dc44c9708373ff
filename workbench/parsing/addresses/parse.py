"""Parses addresses: each cell is cut into pieces, then each row's pieces are given their slots."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import pyarrow.compute as pc

from workbench.core.arrays import Ints, first_of_each, number_rows, to_numpy
from workbench.core.coded import Coded, join, share, strings
from workbench.core.roles import Role
from workbench.core.workers import Workers
from workbench.parsing.addresses import postcodes
from workbench.parsing.addresses.patterns import Habits, Piece, read_address_line, read_place
from workbench.parsing.addresses.postcodes import Postcodes, parse_postcodes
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
from workbench.parsing.text.hebrew import plain_addresses
from workbench.parsing.text.tokens import Pieces, patterns, tokenise
from workbench.parsing.text.words import WordList, jobs, standard_forms

# In the order in which an address is written.
LINE_COLUMNS = (Role.BUILDING, Role.PREMISE, Role.STREET, Role.ADDRESS, *PLACE_ROLES)
CODE_COLUMNS = (Role.FLAT, Role.PO_BOX, Role.POSTCODE, Role.DELIVERY_POINT)

_REWRITES = (
    ("['\"`]", ""),
    (r"^(\d+)\.0$", r"\1"),
    (r"^P\.O\.?", "PO "),
    (r"^([NS])\.([EW])\b", r"\1\2"),
    (r"^U(\d)", r"UNIT \1"),
    ("&", " AND "),
    ("[,;|\r\n()]", " , "),
    ("#", " # "),
    (f"[^0-9{LETTER},#/ -]", " "),
    (f"([{LETTER}]{{3}}|^NO)([0-9])", r"\1 \2"),
    (r"([0-9])([A-Z]{4}|[A-MO-QU-Z][A-Z]{2})", r"\1 \2"),
    (f"([{LETTER}]{{2}})[-/]|[-/]([{LETTER}]{{2}})", r"\1 \2"),
)
# Edinburgh's flat 1F2 is no half of a postcode; 12 1/2 is a house number like 12A; U is Unit.
_LOCAL_CLASSES = {"uk": [("m", r"\dF\d")], "us": [("l", "1/2")], "au": [("f", "U")]}


@dataclass(frozen=True)
class AddressOptions:
    nationality: str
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


@dataclass(frozen=True)
class _Column:
    role: Role
    cells: Ints
    pieces: Pieces


def parse_addresses(
    columns: Mapping[Role, Sequence[Coded]], rows: int, options: AddressOptions, workers: Workers
) -> Addresses:
    lines = [(role, cells) for role in LINE_COLUMNS for cells in columns.get(role, ())]
    cut = workers.map(lambda line: _Column(line[0], line[1].codes, _cut(line[1], line[0], options)), lines)
    slots = _fill_slots(cut, rows, options, workers) if cut else dict.fromkeys(Slot, Coded.blank(rows))
    slots |= _lone_towns(slots, options.nationality)

    def typed(role: Role) -> Coded:
        return columns[role][0] if columns.get(role) else Coded.blank(rows)

    postcode = typed(Role.POSTCODE)
    if options.verify_postcode:
        postcode = postcode.only(postcode.where(lambda codes: pc.match_substring_regex(codes, r"\d")))
    finishing: list[Callable[[], Any]] = [
        lambda: parse_streets(slots[Slot.STREET]),
        lambda: parse_postcodes(postcode.otherwise(slots[Slot.POSTCODE]), options.nationality, options.verify_postcode),
        lambda: slots[Slot.BUILDING].map(standard_name),
        lambda: share([slots[slot].map(standard_name) for slot in (Slot.LOCALITY, Slot.TOWN)]),
        lambda: typed(Role.FLAT).map(standard_flat).otherwise(slots[Slot.FLAT].map(standard_flat)),
        lambda: slots[Slot.PREMISE].map(standard_number),
    ]
    street, postcode_parts, building, (locality, town), flat, premise = workers.map(lambda finish: finish(), finishing)
    if options.nationality == "ca":  # 4-123 is unit 4 of number 123
        premise = premise.map(partial(re.sub, r"^(\w+)-(?=\d)", r"\1/"))
    if options.nationality in ("au", "ca"):  # Unit 3/14 George Street
        both = flat.where(partial(pc.match_substring, pattern="/")) & ~premise.filled
        flat, premise = flat.only(~both), premise.otherwise(flat.only(both))
    if options.nationality in ("au", "ca", "il"):
        flat, premise = _split_slashed(flat, premise, flat_first=options.nationality != "il")
    if slots[Slot.BLOCK].filled.any() or slots[Slot.ROOM].filled.any():
        flat = join([slots[Slot.BLOCK].map(standard_flat), flat, slots[Slot.ROOM].map(standard_flat)], "/")
    box = typed(Role.PO_BOX).map(partial(re.sub, r"\D", "")).otherwise(slots[Slot.BOX])
    routed = box.filled & building.where(partial(pc.match_substring_regex, pattern=r"^(?:RR|HC|PSC|CMR) ?\d+$"))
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
    )


def _cut(cells: Coded, role: Role, options: AddressOptions) -> Pieces:
    tokens, words = tokenise(plain_addresses(cells.values), _REWRITES), jobs("address_words")
    digits = postcodes.DIGITS.get(options.nationality, 0)
    # Outside North America and Australia, a state code is just a short word.
    states = [code for code in standard_forms(WordList("regions")).values() if len(code) <= 3]
    states = [] if options.nationality in ("uk", "il") else states
    address_words = [
        *(("t", words["street_type"]), ("S", ["ST"]), ("y", words["weak_street_type"]), ("r", words["route"])),
        *(("a", words["street_prefix"]), ("d", words["direction"]), ("B", words["block"]), ("b", words["building"])),
        ("f", words["flat"]),
        *(("F", words["floor"]), ("g", words["storey"]), ("o", words["ordinal"]), ("x", words["box"])),
        *(("p", words["box_prefix"]), ("#", words["number_word"])),
    ]
    classes = tokens.classes(
        "w",
        [
            *((",", [","]), ("-", ["-", "/"]), ("k", words["country"])),
            *([] if role in PLACE_ROLES else address_words),
            ("e", states),
            *_LOCAL_CLASSES.get(options.nationality, ()),
            ("z", rf"\d{{{digits or 5}}}|\d{{5}}-?\d{{4}}"),
            ("n", r"\d+[A-Z]?(?:-\d*[A-Z]?)?"),
            ("/", r"[A-Z]?\d+[A-Z]?/[\w-]+"),
            ("o", r"\d+(?:ST|ND|RD|TH)"),
            ("U", postcodes.LETTERED),
            ("u", postcodes.UK_OUTWARD),
            ("i", f"{postcodes.UK_INWARD}|{postcodes.CANADIAN_INWARD}"),
            ("l", f"[{LETTER}]"),
            ("m", r".*\d.*"),
        ],
    )
    habits = Habits(options.premise_first, options.verify_postcode, digits)
    return tokens.cut(classes, partial(read_place if role in PLACE_ROLES else read_address_line, habits=habits))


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


def _lone_towns(slots: dict[Slot, Coded], nationality: str) -> dict[Slot, Coded]:
    """A name by itself is no house's if other rows have it as their town, or if a state follows: "Dayton, OH"."""
    name, town = slots[Slot.BUILDING], slots[Slot.TOWN]
    lone = name.filled & ~town.filled
    for slot in Slot.STREET, Slot.PREMISE, Slot.BOX:
        lone &= ~slots[slot].filled
    if not lone.any():
        return {}
    before_state = slots[Slot.REGION].filled & (nationality in ("us", "ca", "au"))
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


def _split_slashed(flat: Coded, premise: Coded, flat_first: bool) -> tuple[Coded, Coded]:
    """3/1 is flat 3 of number 1 in Australia, and flat 1 of number 3 in Israel."""
    slashed = premise.only(premise.where(lambda numbers: pc.match_substring(numbers, "/")))
    left, right = (slashed.map(partial(re.sub, other_side, "")) for other_side in ("/.*", "^[^/]*/"))
    own_flat, own_premise = (left, right) if flat_first else (right, left)
    return flat.otherwise(own_flat), own_premise.otherwise(premise)
