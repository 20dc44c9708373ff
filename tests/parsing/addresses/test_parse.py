import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import structs

from tests.engine.lists import dedupe, parsed, readings
from workbench.locales import locale_named
from workbench.parsing.addresses.postcodes import postal_area

DOOR = "Flat Premise Building Street POBox"
DOORS = {
    "uk": {
        "27a Cavendish Rd.": "|27A||CAVENDISH ROAD|",
        "No. 27 A Cavendish Road": "|27A||CAVENDISH ROAD|",
        "27Cavendish Road": "|27||CAVENDISH ROAD|",
        "27 - 29 Cavendish Road": "|27-29||CAVENDISH ROAD|",
        "27 Cavendish Road, Flat 2": "2|27||CAVENDISH ROAD|",
        "Flat Two, 27 Cavendish Road": "2|27||CAVENDISH ROAD|",
        "2 Ash House, 27 Cavendish Road": "2|27|ASH HOUSE|CAVENDISH ROAD|",
        "Flat 2 Ash Hse 27 Cavendish Road": "2|27|ASH HOUSE|CAVENDISH ROAD|",
        "Flat 2, Room 3, 27 Cavendish Road": "2/3|27||CAVENDISH ROAD|",
        "Flat 2, Block C, 27 Cavendish Road": "C/2|27||CAVENDISH ROAD|",
        "Block C Flat 2, 27 Cavendish Road": "C/2|27||CAVENDISH ROAD|",
        "Basement, 27 Cavendish Road": "BASEMENT|27||CAVENDISH ROAD|",
        "GFF, 27 Cavendish Road": "GROUND|27||CAVENDISH ROAD|",
        "First Floor Flat 27 Cavendish Road": "1ST|27||CAVENDISH ROAD|",
        "2nd Floor Left, 27 Cavendish Road": "2NDLEFT|27||CAVENDISH ROAD|",
        "1F2, 27 Leith Walk": "1F2|27||LEITH WALK|",
        "27 (1F2) Leith Walk": "1F2|27||LEITH WALK|",
        "Flat G/R, 48 Orr Street": "GR|48||ORR STREET|",
        "The Old Post Office, 3 Mill Lane": "|3|OLD POST OFFICE|MILL LANE|",
        "Home Farm Cottage Mill Lane": "||HOME FARM COTTAGE|MILL LANE|",
        "Park Lane Medical Centre, 2 Park Lane": "|2|PARK LANE MEDICAL CENTRE|PARK LANE|",
        "Plot 12, Mill Lane": "||PLOT 12|MILL LANE|",
        "3 St. John's St": "|3||SAINT JOHNS STREET|",
        "3 Flat Lane": "|3||FLAT LANE|",
        "3 Box Lane": "|3||BOX LANE|",
        "3 Canada Road": "|3||CANADA ROAD|",
        "3 Tower Hill": "|3||TOWER HILL|",
        "3 The Avenue": "|3||AVENUE|",
        "P.O. Box 012": "||||12",
        "Garden Flat 3 Mill Lane": "GARDEN|3||MILL LANE|",
        "1FL, 4 Union Grove": "1STLEFT|4||UNION GROVE|",
        "12 (PF2) Leith Walk": "PF2|12||LEITH WALK|",
        "14 & 16 Mill Lane": "|14-16||MILL LANE|",
        "Seven Sisters Road": "|||SEVEN SISTERS ROAD|",
        "3 Pier Road": "|3||PIER ROAD|",
        "2 Near Park": "|2||NEAR PARK|",
        "3 Hill and Dale Road": "|3||HILL AND DALE ROAD|",
        "c/o Rose Cottage, off Mill Lane": "||ROSE COTTAGE|MILL LANE|",
        "Address withheld at her request": "||||",
        "0": "||||",
        "Via None 12": "||VIA NONE 12||",
    },
    "us": {
        "123 N. Main St. #4-B": "4B|123||NORTH MAIN STREET|",
        "123 Main St, 4B": "4B|123||MAIN STREET|",
        "123 Main St No 4": "4|123||MAIN STREET|",
        "123 Main St Apt AA": "AA|123||MAIN STREET|",
        "123 Main St Rear": "REAR|123||MAIN STREET|",
        "123 Main St Bldg 2 Apt 4": "2/4|123||MAIN STREET|",
        "123 Main St Ste 200 PMB 45": "200/45|123||MAIN STREET|",
        "123 1/2 Main St": "|1231/2||MAIN STREET|",
        "123 West 42 Street": "|123||WEST 42 STREET|",
        "123 Fifth Ave": "|123||5TH AVENUE|",
        "123 K Street N.W.": "|123||K STREET NORTHWEST|",
        "450 S 300 E": "|450||SOUTH 300 EAST|",
        "12345 US Hwy 1": "|12345||US HIGHWAY 1|",
        "RR 2 Box 15": "||RR 2||RR2/15",
        "Post Office Box 55012": "||||55012",
        "Rural Route #2, Box #15": "||RR 2||RR2/15",
        "RR 2": "|||RR 2|",
        "PO Box A, Forest Hill, MD": "||||A",
        "123 K Street, NW, 3rd floor": "3RD|123||K STREET NORTHWEST|",
        "123 Martin Luther King, Jr. Ave, SE": "|123||MARTIN LUTHER KING AVENUE SOUTHEAST|",
        "123 Main St, Key West, FL": "|123||MAIN STREET|",
        "123 Main St & 5th Ave": "|123||MAIN STREET|",
        "12345 W 8 Mile Rd": "|12345||WEST 8 MILE ROAD|",
        "123 CR 100 N": "|123||COUNTY ROAD 100 NORTH|",
        "123 Mtn Brook Holw": "|123||MOUNTAIN BROOK HOLLOW|",
        "123½ Main St": "|1231/2||MAIN STREET|",
        "W180 N8085 Town Hall Rd": "|W180N8085||TOWN HALL ROAD|",
    },
    "ca": {
        "4-123 King St W": "4|123||KING STREET WEST|",
        "#4 - 123 King St W": "4|123||KING STREET WEST|",
        "Unit 1204-55 Bloor St": "1204|55||BLOOR STREET|",
        "123, boul. René-Lévesque, app. 4": "4|123||RENE LEVESQUE BOULEVARD|",
        "10234 104 St NW": "|10234||104 STREET NORTHWEST|",
    },
    "au": {
        "3/14 George St": "3|14||GEORGE STREET|",
        "Unit 3/14 George St": "3|14||GEORGE STREET|",
        "U3/14 George St": "3|14||GEORGE STREET|",
        "U 3 14 George St": "3|14||GEORGE STREET|",
        "Shop 3, 14 George St": "3|14||GEORGE STREET|",
        "Villa 3, 14 George St": "3|14||GEORGE STREET|",
        "3/14-16 George St": "3|14-16||GEORGE STREET|",
        "Locked Bag 5": "||||LOCKED5",
    },
}
POSTCODES = {
    "uk": {"le27pg": "LE2 7PG", "LE2 7PG.": "LE2 7PG", "0X1 2JD": "OX1 2JD", "SW1A OAA": "SW1A 0AA", "n/a": ""},
    "us": {"2139": "02139", "2139.0": "02139", "02139-4307": "02139", "21394307": "02139", "00000": ""},
    "ca": {"m5v2t6": "M5V 2T6", "K1A OB1": "K1A 0B1"},
    "au": {"800": "0800", "2150": "2150"},
}


@pytest.mark.parametrize("nationality", DOORS)
def test_doors_and_streets(nationality):
    assert readings(DOORS[nationality], "address", DOOR, {"nationality": nationality}) == DOORS[nationality]


@pytest.mark.parametrize("nationality", POSTCODES)
def test_postcodes_are_repaired(nationality):
    wanted = POSTCODES[nationality]
    assert readings(wanted, "postcode", "Postcode", {"nationality": nationality}) == wanted


@pytest.mark.parametrize(
    ("typed", "nationality", "wanted"),
    [
        ("3 High St St Albans AL1 3ED", "uk", "HIGH STREET|SAINT ALBANS||AL1 3ED"),
        ("100 Main St West Chester PA 19380-1234", "us", "MAIN STREET|WEST CHESTER|PA|19380"),
        ("55 Bloor St W, Toronto, Ontario, M4W 1A5, Canada", "ca", "BLOOR STREET WEST|TORONTO|ON|M4W 1A5"),
        ("14 St Kilda Rd St Kilda VIC 3182", "au", "SAINT KILDA ROAD|SAINT KILDA|VIC|3182"),
    ],
)
def test_an_address_in_one_cell_tells_its_nationality_and_parts(typed, nationality, wanted):
    assert dedupe([typed], columns="address").nationality == nationality
    assert parsed([typed], "address", "Street Town Region Postcode") == [wanted]


def test_it_does_not_matter_which_line_holds_what():
    rows = """
    Flat 2 | 27 Cavendish Road | Leicester | LE2 7PG
    Flat 2, 27 Cavendish Road | | Leicester | LE2 7PG
    | Flat 2 27 Cavendish Road | Leicester LE2 7PG |
    27 Cavendish Road | Flat 2 | Leicester | LE2 7PG
    27 Cavendish Road | 2 | Leicester | LE2 7PG
    Flat 2, 27 | Cavendish Road, Leicester | LE2 7PG |
    """
    found = parsed(rows, "address|address|town|postcode", "Flat Premise Street Town Postcode")
    assert found == ["2|27|CAVENDISH ROAD|LEICESTER|LE2 7PG"] * 6


def test_what_is_not_understood_is_kept():
    wanted = {
        "14 Mill Road, Pod 4, Leeds | LS6 2QT": "4",
        "Flat 2, Third Floor, 14 Mill Road | LS6 2QT": "3RD",
        "Rose Cottage, Home Farm, Mill Road | LS6 2QT": "ROSE COTTAGE",
        "14 Mill Road, 14 Mill Road | LS6 2QT": "",
        "14 Mill Road, Leeds LS6 | LS6 2QT": "",
    }
    assert readings(wanted, "address|postcode", "AddressRest") == wanted


def test_special_postcodes_are_found_and_valid():
    rows = ["Ann Lowe | 1 Rifles, BFPO 123 |", "Raj Sethi | Giro House, Bootle GIR 0AA |"]
    assert parsed(rows, "full_name|address|postcode", "Postcode", {"nationality": "uk"}) == ["BFPO123", "GIR 0AA"]
    assert not dedupe(rows, {"nationality": "uk"}).notices


def test_a_box_column_keeps_letters():
    wanted = {"P.O. Box 012": "12", "Drawer A": "A", "23-B": "23B", "15.0": "15", "PO Box": ""}
    assert readings(wanted, "po_box", "POBox") == wanted


def test_a_flat_column_reads_as_an_address_line_does():
    wanted = {"#4|": "4", "Apt. 4-B|": "4B", "2/1|": "2/1", "21|": "21", "Ground Floor|": "GROUND", "N/A|Flat 3": "3"}
    assert readings(wanted, "flat|address", "Flat") == wanted


def test_the_address_string_is_the_first_line_squeezed():
    assert parsed(["14 High Street, Margate", "14 HIGH ST"], "address", "AddressString") == ["14HGHSTRT"] * 2


def test_the_street_line_is_followed_by_the_town():
    found = parsed(["Ty Gwyn|Heol y Bryn|Caerphilly"], "address|address|address", "Building Street Town", STREET_LINE)
    assert found == ["TY GWYN|HEOL Y BRYN|CAERPHILLY"]


def test_invalid_postcodes_are_counted_without_being_quoted():
    rows = ["Ann Lowe | 3 Mill Lane | LE2 7PG", "Raj Sethi | 5 Mill Lane | LE27"]
    (notice,) = (one.text for one in dedupe(rows).notices)
    assert notice.endswith(": 1.")
    assert "LE27" not in notice


STREET_LINE = {"addresses.street_line": 2}
WORDS = "Flat|Block|Box|Floor|Top|St|Road|W|U|2|14a|2/1|1F2|4-12|LE2|7PG|02139|NY|#|,|-|Mill|House||é"
WORDS += "|North|East|RR|County|Hwy|at|and|One|c/o|Unknown|Dept|½|Twenty|First|BFPO|W13th|0|A"


@settings(max_examples=8)
@given(
    st.lists(st.lists(st.sampled_from(WORDS.split("|")), max_size=7).map(" ".join), min_size=20, max_size=60),
    st.sampled_from(["uk", "us", "ca", "au", "il", "other"]),
)
def test_any_jumble_of_address_words_is_read_the_same_in_any_order_and_case(lines, nationality):
    rows, chosen = [[line] for line in lines], {"nationality": nationality}
    shouted = [[line.upper()] for line in lines[::-1]]
    assert parsed(rows, "address", DOOR, chosen) == parsed(shouted, "address", DOOR, chosen)[::-1]


def test_a_postal_area_is_the_letters_or_as_many_digits_as_the_country_says():
    locale = locale_named("us")
    coarser = structs.replace(locale, postcode=structs.replace(locale.postcode, area_digits=2))
    assert [postal_area("LE2", locale), postal_area("10027", locale), postal_area("10027", coarser)] == [
        "LE",
        "100",
        "10",
    ]
