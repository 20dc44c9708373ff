"""Parses addresses: cells are cut into pieces, each row's pieces are given their slots, and those are standardised."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain
from typing import Any

import numpy as np

from workbench.core.arrays import Mask, flags_at
from workbench.core.coded import Coded, join_sparse, share
from workbench.core.roles import Role
from workbench.core.workers import Workers
from workbench.locales import Locale
from workbench.parsing.addresses.cells import AddressOptions, cut_cells
from workbench.parsing.addresses.continental import cells as continental_cells
from workbench.parsing.addresses.continental import doors as continental_doors
from workbench.parsing.addresses.continental import streets as continental_streets
from workbench.parsing.addresses.doors import (
    DoorForms,
    Units,
    codes_in,
    english_forms,
    parse_doors,
    standard_box_route,
    standard_boxes,
)
from workbench.parsing.addresses.leading_numbers import cut_after_numbers
from workbench.parsing.addresses.postcodes import Postcodes, parse_postcodes
from workbench.parsing.addresses.rows import LEFTOVERS, PLACE_ROLES, Slot
from workbench.parsing.addresses.slots import CutColumn, Slots, fill_slots
from workbench.parsing.addresses.streets import Streets, parse_streets, standard_names, standard_region
from workbench.parsing.addresses.vocabulary import long_forms, words_of_kinds
from workbench.parsing.text.folding import squeeze
from workbench.parsing.text.tokens import Pieces
from workbench.parsing.text.words import StandardForms

__all__ = ["CODE_COLUMNS", "LINE_COLUMNS", "AddressOptions", "Addresses", "grammar_of", "parse_addresses"]

# In the order in which an address is written.
LINE_COLUMNS = (Role.BUILDING, Role.PREMISE, Role.STREET, Role.ADDRESS, *PLACE_ROLES)
CODE_COLUMNS = (Role.FLAT, Role.PO_BOX, Role.POSTCODE, Role.DELIVERY_POINT)


@dataclass(frozen=True)
class Addresses:
    flat: Coded
    units: Units  # the parts of `flat`
    premise: Coded
    building: Coded
    inner_building: Coded  # a name before the building's, where there is no house number
    building_is_numbered: Mask  # the house number is the building's own: 3 Mill Cottages, Back Lane
    building_is_unmarked: Mask  # by a word such as House, so it may be a firm or a district
    street: Streets
    box: Coded
    locality: Coded  # shares its values with `town`
    town: Coded
    region: Coded
    country: Coded
    postcode: Postcodes
    delivery_point: Coded
    leftovers: Coded  # the numbers and letters that no other part holds, split by spaces
    rest: Coded  # whatever else is compared, so that rows which differ in it are not taken to be identical


@dataclass(frozen=True)
class Grammar:
    """The steps that differ between English addresses and continental ones."""

    cut_cells: Callable[..., Pieces]
    parse_streets: Callable[[Coded], Streets]
    doors: DoorForms
    place_words: StandardForms  # the short forms in the names of buildings and towns
    leading_numbers_stand_clear: bool  # so that a line can be cut without its number


def grammar_of(locale: Locale) -> Grammar:
    if not locale.address.continental:
        return Grammar(cut_cells, parse_streets, english_forms(locale), long_forms(), True)
    doors = DoorForms(continental_doors.standard_premise, continental_doors.standard_flats)
    place_words = words_of_kinds("leading_building", "qualifier", "street_word")
    return Grammar(continental_cells.cut_cells, continental_streets.parse_streets, doors, place_words, False)


def parse_addresses(
    columns: Mapping[Role, Sequence[Coded]], rows: int, options: AddressOptions, workers: Workers
) -> Addresses:
    """The standard parts of each row's address, whichever of `columns` they were typed in."""

    def cut(line: tuple[Role, Coded]) -> list[CutColumn]:
        role, cells = line
        to_pieces = partial(grammar.cut_cells, role=role, options=options, numbered=bool(columns.get(Role.PREMISE)))
        is_main_line = role is Role.ADDRESS and cells is max(columns[role], key=lambda one: len(one.values))
        if is_main_line and grammar.leading_numbers_stand_clear:
            return cut_after_numbers(cells, role, locale, to_pieces)
        return [CutColumn(role, cells.codes, to_pieces(cells.values))]

    def typed(role: Role) -> Coded:
        return columns[role][0] if columns.get(role) else Coded.blank(rows)

    def names(*named: Slot) -> list[Coded]:
        return [standard_names(slots[slot], grammar.place_words) for slot in named]

    locale, postcode, grammar = options.locale, typed(Role.POSTCODE), grammar_of(options.locale)
    lines = workers.map(cut, [(role, cells) for role in LINE_COLUMNS for cells in columns.get(role, ())])
    slots, unmarked = fill_slots(list(chain.from_iterable(lines)), rows, options.street_line, workers)
    if options.verify_postcode:
        postcode = postcode.only(postcode.matches(r"\d"))
    postcode = postcode.otherwise(slots[Slot.POSTCODE])
    slots |= _without_repeats(slots)
    flats = [typed(Role.FLAT), slots[Slot.FLAT], slots[Slot.ROOM]]
    has_door = typed(Role.FLAT).filled | typed(Role.PO_BOX).filled
    slots |= _lone_towns(slots, unmarked & ~has_door, postcode.filled & locale.postcode.few_houses, locale)

    codes_of = partial(codes_in, language_is_known=bool(locale.iso))
    finishing: list[Callable[[], Any]] = [
        lambda: grammar.parse_streets(slots[Slot.STREET]),
        lambda: parse_postcodes(postcode, locale, options.verify_postcode),
        lambda: names(Slot.BUILDING, Slot.INNER_BUILDING),
        lambda: share(names(Slot.LOCALITY, Slot.TOWN)),
        lambda: parse_doors(slots[Slot.BLOCK], flats, slots[Slot.PREMISE], locale, grammar.doors),
        lambda: standard_boxes(typed(Role.PO_BOX).otherwise(slots[Slot.BOX])),
        lambda: join_sparse([slots[slot].map(codes_of) for slot in LEFTOVERS], " "),
    ]
    street, postcode_parts, (building, inner), (locality, town), (units, premise), box, leftovers = workers.map(
        lambda finish: finish(), finishing
    )
    codes, outward = share([leftovers, postcode_parts.outward])
    leftovers = leftovers.only(codes.codes != outward.codes)  # London SW1
    route = slots[Slot.BOX_ROUTE].map(standard_box_route)  # every rural route has its own box 15
    numbered = slots[Slot.NUMBERED_BUILDING].filled & building.filled
    delivery_point = typed(Role.DELIVERY_POINT)
    return Addresses(
        flat=units.whole,
        units=units,
        premise=premise,
        building=building.otherwise(route),
        inner_building=inner,
        building_is_numbered=numbered,
        building_is_unmarked=unmarked & building.filled,
        street=street,
        box=join_sparse([route.map(lambda name: name.replace(" ", "")), box], "/"),
        locality=locality,
        town=town,
        region=slots[Slot.REGION].map(standard_region),
        country=slots[Slot.COUNTRY].compact(),
        postcode=postcode_parts,
        delivery_point=delivery_point.recode(squeeze(delivery_point.values)),
        leftovers=leftovers,
        rest=join_sparse([inner, building.only(numbered), leftovers], ", "),
    )


def _without_repeats(slots: Slots) -> Slots:
    """The slots that change when a line that was typed twice counts once."""

    def repeats(slot: Slot, *others: Slot) -> Mask:
        if len(slots[slot].values) == 1:
            return slots[slot].filled
        return slots[slot].filled & np.logical_or.reduce([slots[slot].codes == slots[other].codes for other in others])

    again = {slot: repeats(slot, Slot.STREET) for slot in (Slot.BUILDING, Slot.LOCALITY, Slot.TOWN)}
    if (twice := np.logical_or.reduce(list(again.values()))).any():
        again[Slot.FLAT] = twice & repeats(Slot.FLAT, Slot.PREMISE)
    again[Slot.INNER_BUILDING] = repeats(Slot.INNER_BUILDING, Slot.BUILDING)
    parts = Slot.PREMISE, Slot.STREET, Slot.FLAT, Slot.BLOCK, Slot.BUILDING, Slot.BOX, Slot.BOX_ROUTE
    again |= {slot: repeats(slot, *parts) for slot in LEFTOVERS}
    return {slot: slots[slot].only(~rows) for slot, rows in again.items() if rows.any()}


def _lone_towns(slots: Slots, unmarked: Mask, pinpointed: Mask, locale: Locale) -> Slots:
    """The building and town slots, with a lone name moved to the town unless it may be a house's.

    It may where it is marked as a building, or where a town or a fine postcode places it. It may not if it is other
    rows' town, or if a state follows.
    """
    name, town = slots[Slot.BUILDING], slots[Slot.TOWN]
    lone = name.filled & (~town.filled | (name.codes == town.codes))
    for slot in Slot.STREET, Slot.PREMISE, Slot.BOX, Slot.FLAT:
        lone &= ~slots[slot].filled
    if not lone.any():
        return {}
    before_state = slots[Slot.REGION].filled & locale.address.town_before_state
    lone &= before_state | (unmarked & ~pinpointed) | flags_at(town.codes, len(name.values)).take(name.codes)
    return {Slot.BUILDING: name.only(~lone), Slot.TOWN: Coded(np.where(lone, name.codes, town.codes), name.values)}
