from dataclasses import replace

import pytest

from tests.engine.lists import mailing, outcome
from workbench.core.roles import Role

COLUMNS = "Own=full_name|A=full_name|A1=address|A2=address|AZ=postcode|B=forename|BS=surname|B1=street|BZ=postcode"
BLOCKS = {name: 1 + name.startswith("B") for name in ("A", "A1", "A2", "AZ", "B", "BS", "B1", "BZ")}


def read(one, row=0):
    roles = Role.FULL_NAME, Role.FORENAME, Role.SURNAME, Role.COMPANY, Role.ADDRESS, Role.STREET, Role.POSTCODE
    return "|".join(filter(None, (cells[row].as_py() for role in roles for cells in one.cells(role))))


@pytest.mark.parametrize(
    ("row", "mailed", "second"),
    [
        ("Own|Al|1 Ash|Flat 2|A1|Jo|Dray|Weir|B2", "Al|1 Ash|Flat 2|A1", "Jo|Dray|Weir|B2"),
        ("Own|Al|N/A||A1|Jo|Dray|Weir|B2", "Jo|Dray|Weir|B2", "Jo|Dray|Weir|B2"),
        ("Own||1 Ash||A1|||Weir|", "Own|1 Ash|A1", "Own|Weir"),
        ("||1 Ash||A1|Jo|Dray|Weir|B2", "1 Ash|A1", "Jo|Dray|Weir|B2"),
        ("|Al||||||Weir|B2", "Al|Weir|B2", "Weir|B2"),
        ("Own||||||||B2", "Own|B2", "Own|B2"),
    ],
)
def test_a_row_is_read_at_its_first_filled_block_with_that_blocks_name(row, mailed, second):
    one = replace(mailing([row], COLUMNS), blocks=BLOCKS)
    assert (read(one), read(replace(one, read_at=2))) == (mailed, second)


def test_a_name_and_address_in_one_cell_is_split():
    labels = {
        "Mr Dean Mason, 67 London Road, Corby": "Mr Dean Mason|67 London Road, Corby",
        "Mr and Mrs Mason\nRose Cottage\nCorby": "Mr and Mrs Mason|Rose Cottage\nCorby",
        "Dean Mason 67 London Road Corby": "Dean Mason|67 London Road Corby",
        "Dean Mason Flat 2 67 London Road": "Dean Mason|Flat 2 67 London Road",
        "Edda Voss P.O. Box 12 Ely": "Edda Voss|P.O. Box 12 Ely",
        "Mason, Dean, 67 London Road": "Mason, Dean|67 London Road",
        "MASON, DEAN ALAN, 67 London Road": "MASON, DEAN ALAN|67 London Road",
        "Mason, Flat 2, 67 London Road": "Mason|Flat 2, 67 London Road",
        "Lon Carraby, Jr., 215 Creek Rd": "Lon Carraby, Jr.|215 Creek Rd",
        "Studio 54 Ltd, 3 Weir Close": "Studio 54 Ltd|3 Weir Close",
        "3 Weir Close, Bath": "3 Weir Close, Bath",
        "Edda Voss": "Edda Voss",
        "": "",
    }
    one = mailing([[label] for label in labels], "name_and_address")
    assert {label: read(one, row) for row, label in enumerate(labels)} == labels
    assert [row for row, firm in enumerate(one.cells(Role.COMPANY)[0].to_pylist()) if firm] == [9]


def test_firms_in_labels_are_matched_as_firms():
    firms = ["Apex Dental Ltd", "Apex Roofing Ltd", "Apex Dental Limited"]
    assert outcome([[f"{firm}\n3 Weir Close\nBath\nBA2 6PL"] for firm in firms], columns="name_and_address") == "A-A"
