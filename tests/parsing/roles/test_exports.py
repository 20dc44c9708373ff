"""Other programs' exports, filled with invented rows: who is where must come through, and nothing else with it."""

import random
import re
from pathlib import Path

import pyarrow as pa
import pytest

from workbench.core.roles import NAME_ROLES, STREET_ROLES, Role
from workbench.files.loading import list_from_table
from workbench.settings.sources import Source

PEOPLE = [
    "Mr|William|Ostrander|Tilbury Coffee|418|Juniper Avenue||Dayton|OH|45410",
    "Ms|Lena|Fairclough|Marek Shoe Repair Ltd|92|Larkspur Drive|Apt 4|Tempe|AZ|85281",
    "Mrs|Carol|Ostrander|Juno Nails|418|Juniper Avenue||Dayton|OH|45410",
    "Mr|Wei|Zhang|Oakes Deli|60|Harbor St|Apt 19|Duluth|MN|55802",
    "Ms|Odile|Marchetti|Pell & Sons|260|Bay Road||Duluth|MN|55802",
    "Dr|Harold|Voss|Brightwater|1530|Mesa Road||Salem|OR|97301",
    "Ms|Lena|Fairclough|Marek Shoe Repair Ltd|92|Larkspur Drive|Apt 31|Tempe|AZ|85281",
    "Mr|Hal|Yoder|Yoder Feed Co|14|Mill Rd||Arthur|IL|61911",
]
OTHERS = [
    "Edna Pruitt",
    "James Carter",
    "Rory Pell",
    "Ada Keel",
    "Dean Mason",
    "Ruth Ockenden",
    "Owen Brand",
    "Joy Gee",
]
PARAGRAPHS = Path(__file__).with_name("exports.txt").read_text("utf-8").strip().split("\n\n")[1:]
LAYOUTS = dict(paragraph.splitlines() for paragraph in PARAGRAPHS)


def parts_of(place, person):
    chance = random.Random(place)
    names = ["title", "first", "last", "firm", "number", "street", "flat", "town", "state", "zip"]
    parts = dict(zip(names, person.split("|"), strict=True))
    line, other, year = "{number} {street}".format(**parts), OTHERS[place], 1940 + 7 * place
    return parts | {
        "name": "{first} {last}".format(**parts),
        "line": line,
        "lines": f"{line} {parts['flat']}".strip(),
        "email": f"own{place}@example.org",
        "phone": f"937-555-011{place}",
        "born": f"{year}-03-1{place}",
        "year": year,
        "age": 2026 - year,
        "id": chance.randrange(10**5, 10**6),
        "date": f"2025-0{place + 1}-14",
        "long_ago": f"19{60 + 3 * place}-0{place + 1}-02",
        "amount": f"{chance.randrange(5, 300)}.00",
        "count": chance.randrange(1, 12),
        "code": f"WEB{chance.randrange(30)}",
        "product": chance.choice(["Linen Tea Towel", "Spring Appeal", "Blue Mug", "Garden Party", "Oak Tray"]),
        "staff": chance.choice(["Robin Achterberg", "Mary Sandoval", "Peter Lisle"]),
        "other": other,
        "unexplained": OTHERS[place - 1],  # a name that may well keep rows apart
        "other_first": other.split()[0],
        "other_last": other.split()[1],
        "other_line": f"{place + 5} Linden Court",
        "other_phone": f"480-555-019{place}",
        "other_email": f"other{place}@example.net",
    }


def filled_in(layout, rows):
    columns = (column.partition("=") for column in layout.split("|"))
    return pa.table({heading: [text.format(**row) for row in rows] for heading, _, text in columns})


def words(*texts):
    return set(re.findall(r"\w+", " ".join(texts)))


@pytest.mark.parametrize("program", LAYOUTS)
def test_an_export_needs_no_options(program):
    layout, rows = LAYOUTS[program], [parts_of(*one) for one in enumerate(PEOPLE)]
    mailing = list_from_table(program, filled_in(layout, rows), Source("")).mailing
    used = {f"{name}={role}{mailing.blocks.get(name, '')}" for name, role in mailing.roles.items() if role != "ignore"}

    def read(row, *roles):
        return words(*(cells[row].as_py() for role in roles for cells in mailing.cells(role)))

    for row, parts in enumerate(rows):
        own = words(*(parts[one] for one in ("name", "lines", "town", "state", "zip")))
        door = words(parts["lines"])
        assert read(row, *NAME_ROLES) == (words(parts["name"]) if re.search("{name}|{last}", layout) else set()), used
        assert "{firm}" not in layout or read(row, Role.COMPANY) == words(parts["firm"]), used
        assert door <= read(row, *STREET_ROLES) <= own - words(parts["name"]), used
        assert parts["zip"] in read(row, Role.POSTCODE, Role.ADDRESS), used
        assert read(row, Role.TOWN, Role.REGION, Role.POSTCODE) <= own, used
        assert read(row, Role.KEEP_APART) <= words(parts["unexplained"], parts["flat"]), used
        for role in Role.PHONE, Role.EMAIL:
            assert read(row, role) - {"Phone"} == (words(parts[role]) if f"{{{role}}}" in layout else set()), used
        assert read(row, Role.BIRTH_DATE, Role.BIRTH_YEAR) <= words(parts["born"]), used
    assert ("{born}" in layout) <= (Role.BIRTH_DATE in mailing.supplies), used
