"""Decides where each piece of an address goes on the envelope. It reads a pattern of kinds, and never any text."""

from dataclasses import dataclass
from enum import IntEnum
from string import Formatter

from workbench.core.roles import Role
from workbench.export.mailing.kinds import Kind
from workbench.export.mailing.pieces import DOOR_NUMBER_ROLES, FIRM_ROLES, Joint
from workbench.locales import Locale


class Form(IntEnum):
    """How a piece is printed."""

    TYPED = 0
    CAPITALS = 1
    REGION = 2
    POSTCODE = 3


class Fault(IntEnum):
    NONE = 0
    NO_ADDRESS = 1
    JUNK = 2
    NO_POSTCODE = 3
    NO_PLACE = 4  # a street, with no town or postcode


@dataclass(frozen=True, eq=False)
class Piece:
    place: int
    role: Role  # of its column
    joint: Joint
    kind: Kind


Line = list[str | tuple[int, Form]]  # punctuation, and pieces by their places


@dataclass(frozen=True)
class Arrangement:
    lines: list[Line]
    last_lines: int  # how many of them hold the town, postcode and country
    fault: Fault
    has_postcode: bool


_LINE_ROLES = (Role.BUILDING, Role.STREET, Role.ADDRESS)
_COUNTRIES = (Kind.COUNTRY, Kind.NEEDLESS_COUNTRY)
_REGIONS = (Kind.REGION, Kind.REGION_CODE)
_POSTCODES = (Kind.POSTCODE, Kind.DIGITS)
_STREETS = (Kind.DOOR, Kind.STREET)
_NUMBERS = (Kind.NUMBER, Kind.DIGITS)
_EMPTY = (Kind.JUNK, Kind.PLACEHOLDER)
_NEVER_TOWNS = (Kind.NUMBER, Kind.DOOR, Kind.UNIT, Kind.PLACEHOLDER, *_POSTCODES)


def arrange(pieces: list[Piece], locale: Locale) -> Arrangement:
    """Every piece is placed once, but for repeats, the home country and a county that the post does not need."""
    firm = [one for one in pieces if one.role in FIRM_ROLES and one.kind is not Kind.LEFT_OUT]
    left = [one for one in pieces if one.role not in FIRM_ROLES and one.kind is not Kind.LEFT_OUT]
    country = _take_country(left)
    postcode = _take_postcode(left)
    region = _take_region(left, locale)
    town = _take_town(left, region, postcode, locale)
    if region and not town and _is_town_after_all(region, locale):
        town, region = region, None
    last = _last_lines(town, region, postcode, locale) + [_line_of(one, Form.CAPITALS) for one in country]
    upper = [_line_of(one) for one in firm] + _street_lines(left, locale)
    is_made_up = town and town.kind is Kind.JUNK and not (region or postcode)
    fault = Fault.JUNK if is_made_up else _fault(left, firm, town or region, postcode)
    return Arrangement(upper + last, len(last), fault, bool(postcode))


def _line_of(piece: Piece, form: Form = Form.TYPED) -> Line:
    return [(piece.place, form)]


def _last_lines(town: Piece | None, region: Piece | None, postcode: Piece | None, locale: Locale) -> list[Line]:
    envelope = locale.envelope
    town_form = Form.CAPITALS if "town" in envelope.capitals else Form.TYPED
    forms = {"town": (town, town_form), "region": (region, Form.REGION), "postcode": (postcode, Form.POSTCODE)}
    parts = {name: _line_of(piece, form) for name, (piece, form) in forms.items() if piece}
    lines = [_filled(template, parts) for template in envelope.last_lines]
    if region and not any("{region}" in template for template in envelope.last_lines):
        # Where the country's regions are listed, another word in their column may be the post town.
        is_needless = town and postcode and (region.kind in _REGIONS or "regions" not in locale.lists)
        lines[1:1] = [] if is_needless else [_line_of(region)]
    return [line for line in lines if line]


def _fault(lines: list[Piece], firm: list[Piece], place: Piece | None, postcode: Piece | None) -> Fault:
    if all(one.kind in _EMPTY for one in lines):
        if any(one and one.kind is Kind.JUNK for one in (*lines, place)):
            return Fault.JUNK
        return Fault.NONE if firm and postcode else Fault.NO_ADDRESS  # a large firm has a postcode of its own
    return Fault.NONE if place or postcode or len(lines) > 1 else Fault.NO_PLACE


def _take(left: list[Piece], piece: Piece | None) -> Piece | None:
    if piece:
        left.remove(piece)
    return piece


def _take_country(left: list[Piece]) -> list[Piece]:
    """The last line, if there is to be one. A country's name that other places follow is a village's."""
    named = []
    for one in reversed(left):
        if one.kind in _COUNTRIES or (one.role is Role.COUNTRY and one.kind not in (*_REGIONS, *_POSTCODES, *_EMPTY)):
            named.append(one)
        elif one.kind not in _POSTCODES and not (one.kind in _REGIONS and one.role is Role.REGION):
            break
    for one in named:
        left.remove(one)
    return [one for one in reversed(named) if one.kind is not Kind.NEEDLESS_COUNTRY]


def _take_postcode(left: list[Piece]) -> Piece | None:
    def may_be(one: Piece) -> bool:
        if one.role in DOOR_NUMBER_ROLES or one.kind not in _POSTCODES:
            return False
        before_street = one is left[0] or any(other.place > one.place and other.kind in _STREETS for other in left)
        return one.kind is Kind.POSTCODE or one.role not in _LINE_ROLES or not before_street

    return _take(left, next(filter(may_be, reversed(left)), None))


def _take_region(left: list[Piece], locale: Locale) -> Piece | None:
    def may_be(one: Piece) -> bool:
        if one.role is Role.REGION:
            if one.kind is Kind.TOWN and "regions" in locale.lists and not locale.address.states:
                return False  # Fulham, London: the county's column has the post town
            return one.kind not in _NEVER_TOWNS
        if one.kind not in _REGIONS or one.role in DOOR_NUMBER_ROLES or (one is left[0] and one.role in _LINE_ROLES):
            return False
        if one.joint is Joint.SPACE and one.role in _LINE_ROLES and left.index(one) == 1:
            return False  # 12 Oak Ct
        # In its own column Washington is the town, and Kent is the county.
        is_town = one.role is Role.TOWN and one.joint is Joint.CELL and one.kind is Kind.REGION
        return not (locale.address.states and (is_town or any(one.place < other.place for other in towns)))

    towns = [one for one in left if one.role is Role.TOWN and one.kind not in (*_NEVER_TOWNS, *_REGIONS)]
    possible = [one for one in reversed(left) if may_be(one)]
    known = (one for one in possible if one.kind in _REGIONS and (one.role is Role.REGION or not locale.address.states))
    return _take(left, next(known, None) or next(iter(possible), None))


def _take_town(left: list[Piece], region: Piece | None, postcode: Piece | None, locale: Locale) -> Piece | None:
    """The last that can be one in a column meant for places; else the last line, unless it is the only one."""
    placed = [
        one for one in left if one.role not in (*_LINE_ROLES, *DOOR_NUMBER_ROLES) and one.kind not in _NEVER_TOWNS
    ]
    if placed and not _is_swapped(placed, left):
        return _take(left, next((one for one in reversed(placed) if one.role in (Role.TOWN, Role.REGION)), placed[-1]))
    lines = [one for one in left if one.role not in DOOR_NUMBER_ROLES and one not in placed]
    if not lines:
        return None
    last, before = lines[-1], [one for one in left if one is not lines[-1] and one.kind not in _NUMBERS]
    after = [one for one in (region, postcode) if one and one.place == last.place + 1 and one.joint is not Joint.CELL]
    if last.kind is Kind.TOWN:
        may_be_house = len(left) == 1 and postcode and locale.postcode.few_houses  # one named Windermere
        return None if may_be_house else _take(left, last)
    if region and region.kind is Kind.TOWN:
        return None
    if last.joint is Joint.WEAK_SPACE and postcode and not after:
        return None
    is_town = last.kind in (Kind.WORDS, *_COUNTRIES) or (last.kind in _REGIONS and region is not None)
    is_town |= last.kind is Kind.VAGUE and any(one.kind in _STREETS for one in before)
    is_town |= bool(postcode and postcode.place == last.place - 1 and last.joint is Joint.SPACE)
    return _take(left, last) if is_town and before else None


def _is_swapped(placed: list[Piece], left: list[Piece]) -> bool:
    """Whether the town's column has the only street, and a known town ends the lines."""
    lines = [one.kind for one in left if one.role in _LINE_ROLES]
    has_street = any(kind in (*_STREETS, Kind.VAGUE, Kind.MIXED) for kind in lines)
    return placed[-1].kind is Kind.STREET and lines[-1:] == [Kind.TOWN] and not has_street


def _is_town_after_all(region: Piece, locale: Locale) -> bool:
    """With no other town: an unlisted name in the region's column, or New York in a line."""
    if region.kind in _REGIONS:
        return locale.address.states and region.kind is Kind.REGION and region.role is not Role.REGION
    return region.kind is Kind.TOWN or "regions" in locale.lists


def _filled(template: str, parts: dict[str, Line]) -> Line:
    """Punctuation stands only between two parts that are there."""
    line: Line = []
    for before, name, _, _ in Formatter().parse(template):
        if name in parts:
            line += [before] * bool(line) + parts[name]
    return line


def _street_lines(pieces: list[Piece], locale: Locale) -> list[Line]:
    """What is left, a piece to a line, but for those that belong together."""
    envelope = locale.envelope
    lines: list[tuple[Piece, Line]] = []
    for previous, one in zip([None, *pieces], pieces, strict=False):
        typed = _line_of(one)
        if previous and (between := _between(previous, one, pieces, locale)):
            lines[-1][1].extend([between, *typed])
        else:
            words = {Role.FLAT: envelope.before_flat, Role.PO_BOX: envelope.before_box}
            is_bare = one.kind in _NUMBERS and one.joint is Joint.CELL
            lines.append((one, [words[one.role], *typed] if is_bare and one.role in words else typed))
    for number in [entry for entry in lines if _is_house_number(*entry)]:
        later = [entry for entry in lines[lines.index(number) + 1 :] if entry[0].role is not Role.PO_BOX]
        if number[0].role is Role.PREMISE:
            later.sort(key=lambda entry: (entry[0].role is not Role.STREET, entry[0].kind is not Kind.STREET))
        if later and later[0][0].kind not in (Kind.UNIT, *_NUMBERS):
            street, line = later[0]
            door = {"premise": number[1], "street": list(line)}
            line[:] = [*number[1], ", ", *line] if street.kind is Kind.DOOR else _filled(envelope.door, door)
            lines.remove(number)
        elif envelope.flat_last and (at := lines.index(number)) and lines[at - 1][0].kind is Kind.DOOR:
            lines[at - 1][1].extend([" ", envelope.before_flat, *lines.pop(at)[1]])  # a second line that says only 200
    flats = [entry for entry in lines if entry[0].role is Role.FLAT] if envelope.flat_last else []
    if flats and len(flats) < len(lines):
        lines = [entry for entry in lines if entry not in flats]
        streets = (line for one, line in lines if one.kind in (*_STREETS, Kind.MIXED))
        next(streets, lines[-1][1]).extend(part for _, line in flats for part in (" ", *line))
    return [line for _, line in lines]


def _is_house_number(piece: Piece, line: Line) -> bool:
    is_number = piece.kind in _NUMBERS or (piece.role is Role.PREMISE and piece.kind is Kind.MIXED)
    return is_number and len(line) == 1 and piece.role not in (Role.FLAT, Role.PO_BOX)


def _between(previous: Piece, piece: Piece, pieces: list[Piece], locale: Locale) -> str:
    """What joins a piece to the line before it; blank if it starts a line."""
    if piece.place != previous.place + 1 or piece.joint is Joint.CELL:
        return ""
    if piece.joint is not Joint.COMMA:
        return " "
    if piece.kind in _NUMBERS:  # Calle Mayor, 12; but Rose Cottage, 12, High Street
        ends_cell = not any(one.place == piece.place + 1 and one.joint is Joint.COMMA for one in pieces)
        return ", " * (ends_cell or locale.envelope.door.startswith("{street}"))
    runs_on = piece.kind in (Kind.RUN_ON, Kind.REGION_CODE) or (piece.kind is Kind.UNIT and previous.kind in _STREETS)
    return ", " * runs_on
