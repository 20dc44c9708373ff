"""Reading vCards (2.1, 3 and 4) as a table with a row for each card, headed as address books head their CSV."""

import io
import quopri
import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from vobject.base import ParseError, getLogicalLines, parseLine
from vobject.icalendar import stringToTextValues

from workbench.core.progress import Progress
from workbench.files import limits
from workbench.files.grid import READING, Grid, ReadAs, RowNote, gather
from workbench.files.limits import FileProblem
from workbench.files.packed_rows import PackedRows
from workbench.files.text import replaced, to_utf8

_NAME = ("Last Name", "First Name", "Middle Name", "Title", "Suffix")
_ADDRESS = ("PO Box", "Street 2", "Street", "City", "State", "Postal Code", "Country")
_PLAIN = {
    "FN": "Full Name",
    "TITLE": "Job Title",
    "EMAIL": "Email",
    "URL": "Website",
    "BDAY": "Birthday",
    "DEATHDATE": "Date of Death",
    "NOTE": "Notes",
    "UID": "Card UID",
    "REV": "Last Updated",
}
_PLACES = {"HOME": "Home", "WORK": "Work"}
_PHONES = {"FAX": "Fax", "PAGER": "Pager", "CELL": "Mobile Phone", "HOME": "Home Phone", "WORK": "Work Phone"}
# Pictures, keys, and what only the address book itself has a use for.
_NOT_DETAILS = re.compile(r"VERSION|PRODID|PHOTO|LOGO|SOUND|KEY|X-AB(?!RELATED|DATE).*|X-MS-(?:OL-.*|CARDPICTURE)")
_SECTIONS = ("N", "FN", "ORG", "TITLE", "ADR", "TEL", "EMAIL")
_ORDER = (
    *("Title", "First Name", "Middle Name", "Last Name", "Suffix", "Company", "Department"),
    *("Street", "Street 2", "PO Box", "City", "State", "Postal Code", "Country"),
)


class _Property(NamedTuple):
    name: str
    marks: frozenset[str]  # its parameters' names and values, in capitals: HOME, CELL, PREF
    value: str  # still escaped


class _Column(NamedTuple):
    """Columns sort by these fields."""

    section: int
    kind: tuple[bool, str]
    copy: int
    part: int
    heading: str


def read_vcards(data: bytes, encoding: str, progress: Progress) -> Grid:
    """`data` is UTF-8. A card with a line that cannot be read, or with no end, is kept and listed."""
    cards: PackedRows[dict[int, str]] = PackedRows()
    columns: dict[_Column, int] = {}  # numbered as they are met
    faults = []
    for number, (properties, fault) in enumerate(_cards(data, progress.part(0, 0.9)), 1):
        cards.append({columns.setdefault(column, len(columns)): value for column, value in _cells(properties)})
        limits.check_shape(number, len(columns))
        if fault:
            faults.append(RowNote(number, fault))
    if not columns:
        raise FileProblem("is empty.")
    ordered = sorted(columns)
    keys = [columns[column] for column in ordered]
    cells = gather(([card.get(key, "") for key in keys] for card in cards), progress.part(0.9, 1), len(cards))
    return Grid(cells, ReadAs("vcard", encoding=encoding), [column.heading for column in ordered], faults=faults)


def _cards(data: bytes, progress: Progress) -> Iterator[tuple[list[_Property], str | None]]:
    """Each card's properties, and its fault. Line by line, since vobject gives up on a whole file for one bad card."""
    # Files that are joined end to end leave marks, and no line end, between cards.
    data = replaced(replaced(data, rb"\xef\xbb\xbf", b""), rb"(?i)(END:VCARD)[ \t]*(BEGIN:)", b"\\1\n\\2")
    data = replaced(data, rb"\r*\n|\r", b"\n")
    stream = io.TextIOWrapper(io.BytesIO(data), "utf-8")
    card: list[_Property] | None = None
    fault, agents = None, 0
    for line, number in getLogicalLines(stream):
        edge = line.strip().upper()
        if edge == "BEGIN:VCARD" and card and card[-1].name == "AGENT" and not card[-1].value:
            agents += 1  # someone else's card, within this one
        elif agents:
            agents -= edge == "END:VCARD"
        elif edge in ("BEGIN:VCARD", "END:VCARD"):
            progress.report(READING, stream.buffer.tell() / len(data))
            if card is not None:
                yield card, fault if edge == "END:VCARD" else "is a card with no end"
            card, fault = [] if edge == "BEGIN:VCARD" else None, None
        elif edge:
            card = card or []
            try:
                card.append(_property(line, number))
            except ParseError:
                # Most often the rest of a note, whose line break was not escaped.
                card.append(_Property("UNREAD-TEXT", frozenset(), line))
                fault = f"is a card whose line {number:,} is not a vCard property"
    if card:
        yield card, "is a card with no end"


def _property(line: str, number: int) -> _Property:
    name, parameters, value, _ = parseLine(line, number)
    marks = frozenset(mark.strip().upper() for one in parameters for text in one for mark in text.split(","))
    if "QUOTED-PRINTABLE" in marks:
        charset = next((one[-1] for one in parameters if one[0].upper() == "CHARSET"), None)
        try:
            value = (
                to_utf8(quopri.decodestring(value.encode()), charset, Progress()).data.decode().replace("\r\n", "\n")
            )
        except FileProblem:
            raise FileProblem(f"has text in line {number:,} that is not in the encoding that it states.") from None
    if ["PREF", "1"] not in parameters and any(one[0].upper() == "PREF" and one[1:] for one in parameters):
        marks -= {"PREF"}
    return _Property(name.upper(), marks, value)


def _cells(properties: list[_Property]) -> Iterator[tuple[_Column, str]]:
    copies: Counter[tuple[str, str]] = Counter()
    addressed = {_kind(one) for one in properties if one.name == "ADR" and one.value.strip("; ")}
    for one in sorted(properties, key=lambda one: "PREF" not in one.marks):
        if _NOT_DETAILS.fullmatch(one.name) or not one.marks.isdisjoint(("BASE64", "B")) or not one.value.strip("; "):
            continue
        if one.name == "LABEL":  # an address as it is printed
            if addressed:
                continue
            one = one._replace(name="ADR", value=";;" + re.sub(r"(?<!\\);", r"\\;", one.value))
        kind = _kind(one)
        copies[one.name, kind] += 1
        copy = copies[one.name, kind]
        section = _SECTIONS.index(one.name) if one.name in _SECTIONS else len(_SECTIONS)
        for part, value in _parts(one).items():
            words = (kind, str(copy) if copy > 1 else "", part)
            heading = " ".join(filter(None, words if one.name == "ADR" else (part, *words[:2])))
            place = _ORDER.index(part) if part in _ORDER else 0
            if value := value.strip():
                yield _Column(section, (kind.startswith("Other"), kind), copy, place, heading), value


def _kind(one: _Property) -> str:
    """What the property's heading is made from."""
    if one.name == "ADR":
        return next((word for mark, word in _PLACES.items() if mark in one.marks), "Other")
    if one.name == "TEL":
        return next((word for mark, word in _PHONES.items() if mark in one.marks), "Phone")
    if one.name in ("N", "ORG"):
        return ""
    return _PLAIN.get(one.name) or one.name.removeprefix("X-").replace("-", " ").title()


def _parts(one: _Property) -> dict[str, str]:
    """A value's parts by name. Any past the last that has a name are joined to it."""
    names = {"N": _NAME, "ADR": _ADDRESS, "ORG": ("Company", "Department")}.get(one.name)
    values = stringToTextValues(one.value, listSeparator=";", charList="\\;,:Nn")
    if names is None:
        return {"": re.sub(r"(?i)^(?:tel|mailto):", "", ";".join(values))}
    last = len(names) - 1
    return dict(zip(names, [*values[:last], ", ".join(filter(None, values[last:]))], strict=False))
