"""Which addresses are one door."""

import pytest

from tests.engine.lists import joined, missed, outcome, wrongly_joined

ONE_DOOR = {
    "uk": """
    14 Mill Road ~ 14 Mill Rd.; 14 Mill Road ~ 14 Millroad; 14 Cavendish Road ~ 14 Cavendsih Road
    14 Mill Road ~ Rose Cottage, 14 Mill Road; Rose Cottage, Mill Road ~ Rose Cott, 14 Mill Road
    14A Mill Road ~ 14 a Mill Road; Flat 2, 14 Mill Road ~ 14 Mill Road, Apt 2; 14 Mill Road, Oadby ~ 14 Mill Road
    Flat 2, Ash House, 14 Mill Road ~ 2 Ash House, 14 Mill Road; Flat One, 14 Mill Road ~ Flat 1, 14 Mill Road
    Ground Floor Flat, 14 Mill Road ~ Gnd Flr, 14 Mill Road; 14 St. John's Road ~ 14 Saint Johns Rd
    c/o Mrs Lee, 14 Mill Road ~ 14 Mill Road; 11-15 Mill Road ~ 13 Mill Road
    """,
    "us": """
    12 North Main Street ~ 12 N. Main St.; 12 N Main St ~ 12 Main St; 12 W 42nd St ~ 12 West 42 Street
    12 Fifth Ave ~ 12 5th Avenue; 12 Main St Apt 4B ~ 12 Main St #4-B; 12 Main St Suite 200 ~ 12 Main St, Ste. 200
    P.O. Box 55 ~ Post Office Box 55; P O Box 55 ~ Box 55; 12 Mt Vernon Rd ~ 12 Mount Vernon Road
    120 County Road 12 ~ 120 County Rd 12; 120 Highway 9 ~ 120 Hwy 9
    """,
    "ca": """
    4-123 King St W ~ 123 King Street West, Unit 4; #4 - 123 King St ~ Apt 4, 123 King St
    123 rue Cartier, app. 4 ~ 4-123 rue Cartier; 123 boul. Laurier ~ 123 boulevard Laurier
    """,
    "au": """
    3/14 George St ~ Unit 3, 14 George Street; Unit 3/14 George St ~ U3/14 George St
    3/14-16 George St ~ Unit 3, 14-16 George St; GPO Box 12 ~ G.P.O. Box 12
    """,
}
TWO_DOORS = {
    "uk": """
    14 Mill Road ~ 14a Mill Road; 14a Mill Road ~ 14b Mill Road; 14 Mill Road ~ 41 Mill Road
    Flat 1, 14 Mill Road ~ Flat 11, 14 Mill Road; Flat One, 14 Mill Road ~ Flat Two, 14 Mill Road
    Basement, 14 Mill Road ~ Top Floor, 14 Mill Road; GFF, 14 Mill Road ~ FFF, 14 Mill Road
    Flat 3, Room 1, 14 Mill Road ~ Flat 3, Room 2, 14 Mill Road; 1F1, 14 Mill Road ~ 1F2, 14 Mill Road
    Room 4, Block A, Kings Hall ~ Room 4, Block B, Kings Hall; 14/3 Mill Road ~ 14/4 Mill Road
    2nd Floor Left, 14 Mill Road ~ 2nd Floor Right, 14 Mill Road; Rose Cottage, Mill Road ~ Rose Farm, Mill Road
    East Lodge, Mill Road ~ West Lodge, Mill Road; Plot 1, Mill Road ~ Plot 2, Mill Road
    Unit 1, Riverside Park ~ Unit 2, Riverside Park; 14 Mill Road North ~ 14 Mill Road South
    11-15 Mill Road ~ 17 Mill Road; Home Farm, Mill Road ~ Home Farm Cottage, Mill Road
    Flat 1, Ash House ~ 2 Ash House; PO Box 4 ~ 14 Mill Road
    """,
    "us": """
    12 N Main St ~ 12 S Main St; 12 W 42nd St ~ 12 W 43rd St; 12 Avenue A ~ 12 Avenue B; 12 K St NW ~ 12 L St NW
    12 K St NW ~ 12 K St NE; 12 Oak St ~ 12 Oak Ave; 12 Oak St ~ 12 Elm St; 12 Main St ~ 12 1/2 Main St
    12 Main St Bldg 1 Apt 4 ~ 12 Main St Bldg 2 Apt 4; 12 Main St PMB 45 ~ 12 Main St PMB 46
    12 Main St Upper ~ 12 Main St Lower; 12 Main St, 4B ~ 12 Main St, 4C; 12 Main St Space 1 ~ 12 Main St Space 2
    37-12 82nd St ~ 37-50 82nd St; 450 S 300 E ~ 450 S 400 E; 120 Highway 9 ~ 120 Highway 19
    RR 2 Box 15 ~ RR 3 Box 15; PO Box 15 ~ PO Box 51
    """,
    "ca": "4-12 King St ~ 5-12 King St; 4-12 King St ~ 8 King St; 4-12 King St ~ 4-14 King St",
    "au": """
    3/14 George St ~ 4/14 George St; 3/14 George St ~ 14/3 George St; Shop 3, 14 George St ~ Shop 4, 14 George St
    Unit 3/14 George St ~ Unit 3/16 George St; Locked Bag 5 ~ Locked Bag 6
    """,
}
PLACES = {"uk": "LE{} 7PG", "us": "45{:03}", "ca": "M{0[0]}V {0[1]}T6", "au": "2{:03}"}
NAMES = "Abbott Baptiste Chowdhury Dunmore Eriksen Fairweather Gutierrez Holloway Ibrahim Jankowski Kavanagh Lindqvist"
NAMES += " Montague Nakamura Oyelaran Pemberton Quigley Rasmussen Szabo Thistlewood Underhill Vasquez Whitlock Yardley"


def lived_in(nationality):
    """Each pair has a person, town and postcode of its own."""

    def row(address, number):
        name = NAMES.split()[number]
        postcode = PLACES[nationality].format(f"{number:02}" if nationality == "ca" else number)
        return f"David {name} | {address} | {name}ville | {postcode}"

    return {"row": row, "columns": "full_name|address|town|postcode"}


@pytest.mark.parametrize("nationality", ONE_DOOR)
def test_one_door_however_it_is_typed(nationality):
    assert missed(ONE_DOOR[nationality], settings={"nationality": nationality}, **lived_in(nationality)) == []


@pytest.mark.parametrize("nationality", TWO_DOORS)
def test_namesakes_next_door_stay_apart(nationality):
    assert wrongly_joined(TWO_DOORS[nationality], settings={"nationality": nationality}, **lived_in(nationality)) == []


def test_the_address_level_needs_the_very_door():
    doubtful = """
    14 Mill Road ~ Flat 2, 14 Mill Road; Mill Road ~ 14 Mill Road; Mill Road ~ Mill Road; 11-15 Mill Road ~ 12 Mill Road
    14 Mill Road ~ 14 Station Street; 4 Ash House, Mill Road ~ 4 Elm House, Mill Road
    """
    chosen = {"settings": {"levels": "address"}, **lived_in("uk")}
    assert wrongly_joined(doubtful, **chosen) == []
    assert wrongly_joined(TWO_DOORS["uk"], **chosen) == []
    assert missed("14 Mill Road ~ 14 Mill Rd; Flat 2, 14 Mill Road ~ 14 Mill Road, Apt 2", **chosen) == []


def test_loose_house_numbers():
    pairs = "88 Mill Road ~ 88/2 Mill Road; 41 Mill Road ~ 14 Mill Road; 88 Mill Road ~ 887 Mill Road"
    pairs += "; 88/1 Mill Road ~ 88/2 Mill Road"
    found = joined(pairs, settings={"addresses.loose_premise": True}, **lived_in("uk"))
    assert list(found.values()) == [True, True, False, False]


def test_the_postcode_or_the_street_and_town_must_agree():
    rows = """
    Ann Lowe | 14 Mill Road | Oadby | LE2 7PG
    Ann Lowe | 14 Mill Road | Leicester | LE2 7PG
    Raj Sethi | 9 Church Lane | Falmouth | TR11 2AN
    Raj Sethi | 9 Church Lane | Falmouth |
    Raj Sethi | 9 Church Lane | Carlisle | CA2 5DT
    Tom Wilson | 3 Park Road | Leeds |
    Tom Wilson | 3 Park Road | Bolton |
    """
    assert outcome(rows, columns="full_name|address|town|postcode") == "AABB---"


@pytest.mark.parametrize("level", ["individual", "address"])
def test_two_towns_of_one_name_are_two_places(level):
    american = """
    John Smith | 12 Main St, Springfield, IL | 62701
    John Smith | 12 Main St, Springfield, MA | 01103
    Ann Lowe | 40 Oak St, Portland, OR |
    Ann Lowe | 40 Oak St, Portland, ME |
    """
    british = ["John Smith | 12 High St, Newport | NP20 1AA", "John Smith | 12 High St, Newport | PO30 1SS"]
    assert outcome(american, {"levels": level}) + outcome(british, {"levels": level}) == "------"


def test_at_the_address_level_two_short_streets_are_no_typo():
    assert outcome(["12 Lake St, Dayton OH 45402", "12 Lane St, Dayton OH 45402"], columns="address") == "--"


@pytest.mark.parametrize(
    ("place", "neighbour"),
    [
        ("Leicester | LE2 7PG", "27 Cavendish Road, Leicester | LE2 7PG"),
        ("Dayton, OH | 45402", "410 Cedar Avenue, Akron, OH | 44301"),
        ("Address unknown | LE2 7PG", "27 Cavendish Road, Leicester | LE2 7PG"),
    ],
)
def test_a_town_and_postcode_are_no_door(place, neighbour):
    rows = [f"Ann Lowe | {place}", f"Raj Sethi | {place}", f"Tom Hale | {neighbour}"]
    assert outcome(rows, {"levels": "address"}) == "---"


def test_towns_of_one_name_in_two_countries_are_two_places():
    rows = [f"Ann Lowe | 1 Ash Road | Perth | {country}" for country in ("UK", "Scotland", "Australia")]
    assert outcome(rows, columns="full_name|address|town|country") == "AA-"


def test_general_delivery_is_no_door():
    rows = [f"{name} | General Delivery | Dayton | 45402" for name in ("Ann Lowe", "Raj Sethi")]
    assert outcome(rows, {"levels": "address"}, "full_name|address|town|postcode") == "--"
