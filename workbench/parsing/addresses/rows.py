"""Decides which of a row's address pieces is the street, the town and so on, whichever lines they were typed in."""

from collections.abc import Sequence
from enum import IntEnum
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from workbench.core.roles import Role
from workbench.parsing.addresses.patterns import Piece

PLACE_ROLES = (Role.TOWN, Role.REGION, Role.COUNTRY)


class Slot(IntEnum):
    FLAT = 0
    PREMISE = 1
    BUILDING = 2
    STREET = 3
    BOX = 4
    LOCALITY = 5
    TOWN = 6
    REGION = 7
    POSTCODE = 8
    COUNTRY = 9
    BLOCK = 10
    ROOM = 11  # inside a flat
    BOX_ROUTE = 12
    INNER_BUILDING = 13  # a name before the building's: Rose Cottage, Home Farm
    NUMBERED_BUILDING = 14  # the building, if the house number is its own and not the street's
    FIRST_LEFTOVER = 15
    SECOND_LEFTOVER = 16
    THIRD_LEFTOVER = 17


LEFTOVERS = (Slot.FIRST_LEFTOVER, Slot.SECOND_LEFTOVER, Slot.THIRD_LEFTOVER)


class PlacedPiece(NamedTuple):
    order: int  # among the row's pieces
    kind: Piece
    role: Role
    on_street_line: bool  # the line that the settings say holds the street


_NAMED = {Piece.STREET, Piece.WAY, Piece.BUILDING, Piece.TEXT, Piece.CODED_TEXT, Piece.TOWN, Piece.REGION}
_MAY_HOLD_CODES = {Piece.STREET, Piece.WAY, Piece.BUILDING, Piece.CODED_TEXT, Piece.NUMBER, Piece.BOX, Piece.BOX_ROUTE}
_MAY_HOLD_CODES |= {Piece.FLAT, Piece.FLOOR, Piece.BLOCK}
_REMEMBERED_SHAPES = 4096
_PIECES = {chr(piece): piece for piece in Piece}
_SIGNS_OF_A_LINE = {chr(piece) for piece in (Piece.NUMBER, Piece.FLAT, Piece.BOX)}


def read_row(cells: Sequence[str], roles: Sequence[Role], street_column: int | None) -> dict[Slot, int]:
    """Which of a row's pieces, counted across its cells, fills each slot. `cells` holds each column's pattern."""
    used = _roles_as_used(cells, roles)
    return _read_pieces(
        tuple((letter, used[column], column == street_column) for column, cell in enumerate(cells) for letter in cell)
    )


@lru_cache(maxsize=_REMEMBERED_SHAPES)  # most shapes differ only in where the lines break
def _read_pieces(shape: tuple[tuple[str, Role, bool], ...]) -> dict[Slot, int]:
    pieces = [PlacedPiece(order, _PIECES[letter], role, marked) for order, (letter, role, marked) in enumerate(shape)]
    lines = [piece for piece in pieces if piece.role not in PLACE_ROLES]
    slots = _lines(lines)
    last_line = max(filter(None, (slots[Slot.STREET], slots[Slot.BUILDING], slots[Slot.BOX])), default=None)
    places = [piece for piece in lines if piece.kind in _NAMED and (last_line is None or piece > last_line)]
    places += [piece for piece in pieces if piece.role in (Role.TOWN, Role.REGION) and piece.kind in _NAMED]
    used = set(slots.values())
    # A place may be a misread line, so its numbers count too.
    leftovers = [piece for piece in lines if piece.kind in _MAY_HOLD_CODES and piece not in used]
    slots |= _places(places) | dict(zip(LEFTOVERS, leftovers, strict=False))
    slots[Slot.POSTCODE] = _first(_of(pieces, Piece.POSTCODE)[::-1])
    slots[Slot.COUNTRY] = _first([piece for piece in pieces if piece.role is Role.COUNTRY], _of(pieces, Piece.COUNTRY))
    return {slot: found.order for slot, found in slots.items() if found}


def _roles_as_used(cells: Sequence[str], roles: Sequence[Role]) -> list[Role]:
    """A town column is one more line if it holds a door, or the street of a number that ends the lines."""
    used, before = list(roles), ""
    for column, cell in enumerate(cells):
        if roles[column] is Role.TOWN:
            wants_street = before.endswith(chr(Piece.NUMBER)) and chr(Piece.STREET) not in before
            if not _SIGNS_OF_A_LINE.isdisjoint(cell) or (wants_street and cell == chr(Piece.STREET)):
                used[column] = Role.ADDRESS
        before += cell
    return used


def _lines(lines: list[PlacedPiece]) -> dict[Slot, PlacedPiece | None]:
    """The door and the street."""
    box, route = _first(_of(lines, Piece.BOX)), _first(_of(lines, Piece.BOX_ROUTE))
    # Without its box, a route is only the way that the carrier goes.
    street = _street(lines, box) or (None if box else route)
    numbers = _of(lines, Piece.NUMBER)
    premise = _first([one for one in numbers if one.role is Role.PREMISE], _numbers_of(street, numbers), numbers)
    names = [piece for piece in lines if piece.kind in _NAMED and piece != street]
    building = _building(names, street, box)
    flats, block = _of(lines, Piece.FLAT), _first(_of(lines, Piece.BLOCK))
    neighbours = list(pairwise(lines))
    spare = [number for number in numbers if premise and number < premise]
    spare += [after for before, after in neighbours if before == street and after in numbers and after != premise]
    flat = _first(flats, spare, _of(lines, Piece.FLOOR))
    if block and not (flat or premise or (building and building.kind is Piece.BUILDING)):
        building, block = block, None
    return {
        Slot.BLOCK: block,
        Slot.FLAT: flat,
        Slot.ROOM: _first(flats[1:]),
        Slot.PREMISE: premise,
        Slot.BUILDING: building,
        Slot.INNER_BUILDING: None
        if premise
        else _first([name for name in names[::-1] if building and name < building]),
        Slot.NUMBERED_BUILDING: building if (premise, building) in neighbours else None,
        Slot.STREET: street,
        Slot.BOX: box,
        Slot.BOX_ROUTE: box and route,
    }


def _street(lines: list[PlacedPiece], box: PlacedPiece | None) -> PlacedPiece | None:
    ways = [piece for piece in lines if piece.role is not Role.BUILDING]
    numbered = [
        piece
        for before, piece in pairwise(ways)
        if before.kind is Piece.NUMBER and piece.kind in _NAMED and piece.kind is not Piece.BUILDING
    ]
    return _first(
        _of([piece for piece in ways if piece.role is Role.STREET][::-1], Piece.STREET, Piece.WAY),
        _of(numbered, Piece.STREET),
        _of(ways, Piece.STREET),
        [piece for piece in ways if piece.kind in _NAMED and (piece.on_street_line or piece.role is Role.STREET)],
        numbered[::-1],
        [way for way in _of(ways, Piece.WAY) if not box or way < box],  # after a box, Forest Hill is a town
        _of(ways, Piece.LANDMARK),
    )


def _numbers_of(street: PlacedPiece | None, numbers: list[PlacedPiece]) -> list[PlacedPiece]:
    """The numbers before the street, nearest first."""
    return [number for number in numbers[::-1] if street and number < street]


def _building(names: list[PlacedPiece], street: PlacedPiece | None, box: PlacedPiece | None) -> PlacedPiece | None:
    """The piece that names the building: one marked as such or, failing that, the name before the street."""
    above = [piece for piece in names if piece < street] if street else [] if box else names[:1]
    # Later buildings are nearer the door's own name than a leading "The Surgery" or "Accounts Office".
    return _first(
        [piece for piece in names if piece.role is Role.BUILDING],
        _of(above[::-1], Piece.BUILDING),
        above[::-1] if street else _of(names, Piece.BUILDING),
        [] if street or box else _of(names, Piece.CODED_TEXT),
        _of(above, Piece.TEXT),
        _of(names, Piece.BUILDING),
    )


def _places(places: list[PlacedPiece]) -> dict[Slot, PlacedPiece | None]:
    """The town, locality and region. A region column's piece is a town if the list mostly has it as one."""
    regions = [p for p in places if p.kind is Piece.REGION or (p.role is Role.REGION and p.kind is not Piece.TOWN)]
    others = [piece for piece in places if piece not in regions][::-1]
    town = _first([piece for piece in others if piece.role is Role.TOWN], _of(others, Piece.TOWN), others)
    if not town and (len(regions) > 1 or (regions and regions[0].role is Role.TOWN)):
        town = regions.pop(0)  # New York, NY
    locality = _first([piece for piece in others[::-1] if piece != town])
    return {Slot.TOWN: town, Slot.LOCALITY: locality, Slot.REGION: _first(regions[::-1])}


def _of(pieces: list[PlacedPiece], *kinds: Piece) -> list[PlacedPiece]:
    return [piece for piece in pieces if piece.kind in kinds]


def _first(*preferences: list[PlacedPiece]) -> PlacedPiece | None:
    return next((pieces[0] for pieces in preferences if pieces), None)
