"""Which addresses are one door."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.engine.lists import batch_of, cells_of, joined, missed, outcome, wrongly_joined
from workbench.core.matching import Level
from workbench.core.progress import Progress
from workbench.engine import prepare_batch
from workbench.engine.scoring.components import comparer_of
from workbench.settings.editing import from_plain

ONE_DOOR = {
    "uk": """
    14 Mill Road ~ 14 Mill Rd.; 14 Mill Road ~ 14 Millroad; 14 Cavendish Road ~ 14 Cavendsih Road
    14 Mill Road ~ Rose Cottage, 14 Mill Road; Rose Cottage, Mill Road ~ Rose Cott, 14 Mill Road
    14A Mill Road ~ 14 a Mill Road; Flat 2, 14 Mill Road ~ 14 Mill Road, Apt 2; 14 Mill Road, Oadby ~ 14 Mill Road
    Flat 2, Ash House, 14 Mill Road ~ 2 Ash House, 14 Mill Road; Flat One, 14 Mill Road ~ Flat 1, 14 Mill Road
    Ground Floor Flat, 14 Mill Road ~ Gnd Flr, 14 Mill Road; 14 St. John's Road ~ 14 Saint Johns Rd
    c/o Mrs Lee, 14 Mill Road ~ 14 Mill Road; 11-15 Mill Road ~ 13 Mill Road
    Flat A, 14 Mill Road ~ 14a Mill Road; 14 Mill Road Flat B ~ 14-B Mill Road; Flat 3, 17 Mill Road ~ 17/3 Mill Road
    Flat 2/1, 48 Orr Street ~ 2/1, 48 Orr Street; 1FL, 4 Union Grove ~ First Floor Left, 4 Union Grove
    Fernlea Care Home, Park Road ~ Fernlea Nursing Home, Park Road; Fernlea, Park Road ~ Fernlea Rest Home, Park Road
    Flat 2, Ash House, 14 Mill Road ~ 2 Ash House, Mill Road; 3 Albert Terrace, Mill Road ~ 3 Albert Terrace
    Rose Cottage, Home Farm, Mill Road ~ Rose Cottage, Mill Road; One Canada Square ~ 1 Canada Sq
    Rose Cottage, Off Mill Lane ~ Rose Cottage, Mill Lane; Level 3, 14 Mill Road ~ Third Floor, 14 Mill Road
    Harlow Tools Ltd, 14 Mill Road ~ Accounts, 14 Mill Road; 14 Mill Cr ~ 14 Mill Crescent; Flat 2 ~ Flat 2
    HMS Kent, BFPO 318 ~ H.M.S. Kent, B.F.P.O. 318
    Flat 2, Block C, 14 Mill Road ~ Flat 2, 14 Mill Road; 14 Mill Road, Address unknown ~ 14 Mill Road
    """,
    "us": """
    12 North Main Street ~ 12 N. Main St.; 12 N Main St ~ 12 Main St; 12 W 42nd St ~ 12 West 42 Street
    12 Fifth Ave ~ 12 5th Avenue; 12 Main St Apt 4B ~ 12 Main St #4-B; 12 Main St Suite 200 ~ 12 Main St, Ste. 200
    P.O. Box 55 ~ Post Office Box 55; P O Box 55 ~ Box 55; 12 Mt Vernon Rd ~ 12 Mount Vernon Road
    120 County Road 12 ~ 120 County Rd 12; 120 Highway 9 ~ 120 Hwy 9
    RR 2 Box 15 ~ Rural Route #2, Box #15; R.R. 2 Box 15 ~ Route 2 Box 15; RR2 Box 15 ~ RFD 2 Box 15
    HC 68 Box 23A ~ Star Route 68 Box 23-A; PO Box A ~ P.O. Drawer A; PO Box #55 ~ POB 55; Caller 55 ~ PO Box 55
    4410 County Road J ~ 4410 Co. Rd. J; 2200 FM1960 ~ 2200 Farm to Market Road 1960; 120 Hwy #9 ~ 120 US Highway 9
    88 Twenty-First St ~ 88 21st St; 88 W 48 TH St ~ 88 West 48th Street; 310 MLK Blvd ~ 310 Dr. Martin Luther King Blvd
    32½ Vine St ~ 32-1/2 Vine St; 41-25 Kissena Blvd ~ 4125 Kissena Blvd; N6W23001 Blue Rd ~ N6 W23001 Blue Rd
    100 North East Main St ~ 100 N.E. Main St; 12 Oak Lndg ~ 12 Oak Landing; Two Penn Plaza ~ 2 Penn Plz
    1378Nw124thSt ~ 1378 NW 124th St; 3308 W13th Ct ~ 3308 West 13th Court; 322MILLSTAPT601 ~ 322 Mill St #601
    1 Edmond PlSte 100 ~ 1 Edmond Pl, Suite 100; 110 Oak St Ste 203, 110 Oak St Suite 203 ~ 110 Oak St Ste 203
    12 Oak St, 12 Oak St ~ 12 Oak St; 12 Oak St, PO Box 4 ~ PO Box 4; 12 Oak St, PO Box 4 ~ 12 Oak St
    12 Oak St between 5th and 6th ~ 12 Oak St at 5th Ave; 12 Oak St (near 5th Ave) ~ 12 Oak St (at 6th Ave)
    700B Oak St ~ 700 Oak St Apt B; 12 Oak St Fl 3 ~ 12 Oak St 3rd Floor; 100 Erie NE ~ 100 Erie St NE; 846 ~ 846
    1051 ~ PO Box 1051; 196 -198 Elm St ~ 196 Elm St; 12 7 Mile Rd ~ 12 7 Mile Road; 41 & 45 Mall Rd ~ 41 Mall Rd
    Pier 39 ~ Pier 39; 12 Pacific Hwy Ste 5 ~ 12 Pacific Highway #5; University of Ames ~ Univ of Ames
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
    14 Mill Road North ~ 14 Mill Road South
    Unit 1, Riverside Park ~ Unit 2, Riverside Park
    11-15 Mill Road ~ 17 Mill Road; Home Farm, Mill Road ~ Home Farm Cottage, Mill Road
    Flat 1, Ash House ~ 2 Ash House; PO Box 4 ~ 14 Mill Road
    Mill Cottage, Back Lane ~ Hill Cottage, Back Lane; 1FL, 4 Union Grove ~ 1FR, 4 Union Grove
    3 Mill Cottages, Back Lane ~ 3 Church Cottages, Back Lane; Flat A, 14 Mill Road ~ 14b Mill Road
    Rose Cottage, Home Farm, Mill Road ~ Ivy Cottage, Home Farm, Mill Road; 17/3 Mill Road ~ Flat 4, 17 Mill Road
    Pitch 4, Sandy Farm ~ Pitch 5, Sandy Farm; Flat 1, Stair A, 14 Mill Road ~ Flat 1, Stair B, 14 Mill Road
    14 Mill Road, Pod 4 ~ 14 Mill Road, Pod 5; Cluster A, 14 Mill Road ~ Cluster B, 14 Mill Road
    First Floor Flat, 14 Mill Road ~ Second Floor Flat, 14 Mill Road; Flat G/L, 48 Orr St ~ Flat G/R, 48 Orr St
    """,
    "us": """
    12 W 42nd St ~ 12 W 43rd St; 12 Avenue A ~ 12 Avenue B; 12 K St NW ~ 12 L St NW
    12 Oak St ~ 12 Elm St; 12 Main St ~ 12 1/2 Main St
    12 Main St Bldg 1 Apt 4 ~ 12 Main St Bldg 2 Apt 4; 12 Main St PMB 45 ~ 12 Main St PMB 46
    12 Main St Upper ~ 12 Main St Lower; 12 Main St, 4B ~ 12 Main St, 4C; 12 Main St Space 1 ~ 12 Main St Space 2
    37-12 82nd St ~ 37-50 82nd St; 450 S 300 E ~ 450 S 400 E; 120 Highway 9 ~ 120 Highway 19
    RR 2 Box 15 ~ RR 3 Box 15; PO Box 15 ~ PO Box 51
    PO Box A ~ PO Box B; Drawer A ~ Drawer E; PO Box #15 ~ PO Box #16; 61 Broadway ~ 61 Broad St
    18 Parkway ~ 18 Park St; 12 N Main St ~ 12 S Main St; 12 K St, NW ~ 12 K St, NE
    12 Oak St Hngr 4 ~ 12 Oak St Hngr 5; 12 Oak St Slip 4 ~ 12 Oak St Slip 5; 12 Oak St 4º B ~ 12 Oak St 4º C
    12 Avenue N ~ 12 Avenue S; 12 County Road J ~ 12 County Road K; N6W23001 Blue Rd ~ N7W23001 Blue Rd
    12 Oak St Apt 4 E ~ 12 Oak St Apt 4 W; 12 Oak St, Pod A ~ 12 Oak St, Pod B; 88 Twenty-First St ~ 88 Twenty-Third St
    12 Oak St Apt 4, Bldg A ~ 12 Oak St Apt 4, Bldg B; Unit 2050 Box 4190 ~ Unit 2051 Box 4190
    """,
    "ca": "4-12 King St ~ 5-12 King St; 4-12 King St ~ 8 King St; 4-12 King St ~ 4-14 King St",
    "au": """
    3/14 George St ~ 4/14 George St; 3/14 George St ~ 14/3 George St; Shop 3, 14 George St ~ Shop 4, 14 George St
    Unit 3/14 George St ~ Unit 3/16 George St; Locked Bag 5 ~ Locked Bag 6
    """,
}
PLACES = {"uk": "LE{} 7PG", "us": "45{:03}", "ca": "M{0[0]}V {0[1]}T6", "au": "2{:03}"}
STARTS, ENDINGS = "Abbo Bapt Chow Dunm Erik Fair Guti Holl", "ttsley istewick dhury oreland ksendal weather errez"
NAMES = [start + ending for start in STARTS.split() for ending in ENDINGS.split()]


def lived_in(nationality):
    """Each pair has a person, town and postcode of its own."""

    def row(address, number):
        name = NAMES[number]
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
    3 Mill Cottages, Back Lane ~ 3 Back Lane; Well House, Mill Road ~ Wall House, Mill Road; 0 ~ 0; TBC ~ TBC
    Rose Cottage, Home Farm, Mill Road ~ Home Farm, Mill Road; Flat 2, Room 1, 14 Mill Road ~ Flat 2, 14 Mill Road
    No address held ~ No address held; Same as above ~ Same as above; X ~ X; 14 Mill Road, Pod 4 ~ 14 Mill Road
    """
    chosen = {"settings": {"levels": "address"}, **lived_in("uk")}
    assert wrongly_joined(doubtful, **chosen) == []
    assert wrongly_joined(TWO_DOORS["uk"], **chosen) == []
    same = """
    14 Mill Road ~ 14 Mill Rd; Flat 2, 14 Mill Road ~ 14 Mill Road, Apt 2; Flat A, 14 Mill Road ~ 14a Mill Road
    Flat 2, Ash House, Mill Road ~ 2 Ash House, Mill Road; Harlow Tools, 14 Mill Road ~ c/o Mrs Lee, 14 Mill Road
    14 Mill Road, 14 Mill Road ~ 14 Mill Road; Rosemount ~ Rosemount; 14 Mill Road, Pod 4 ~ 14 Mill Rd Pod 4
    """
    assert missed(same, **chosen) == []


def test_only_a_rare_name_outweighs_another_street_type_or_office():
    pairs = "12 Oak St ~ 12 Oak Ave; 12 Oak St Dept 4 ~ 12 Oak St Dept 5"
    assert missed(pairs, settings={"nationality": "us"}, **lived_in("us")) == []
    assert wrongly_joined(pairs, settings={"nationality": "us", "levels": "address"}, **lived_in("us")) == []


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


def test_a_placeholder_or_a_bare_town_is_no_address():
    lines = ["No address held", "NFA", "London", "Leeds, West Yorkshire", "Sans domicile fixe", "High Street", "0"]
    rows = [f"David {name} | {line} |" for name, line in zip(NAMES, lines, strict=False) for _ in range(2)]
    assert set(outcome([*rows, "Tom Hale | 27 Cavendish Road, Leicester | LE2 7PG"])) == {"-"}


def test_at_the_address_level_a_street_needs_its_place():
    rows = """
    14 High Street |
    14 High Street |
    12 Church Road, London | SE19 2ET
    12 Church Road, London | SE5 7AB
    PO Box 9, Bath | BA1 0AA
    PO Box 9, Bath | BA2 0AA
    9 Park Road, Bath | BA2 6PL
    9 Old Park Road, Bath | BA2 3AA
    """
    assert outcome(rows, {"levels": "address"}, "address|postcode") == "--------"


def test_a_list_that_names_no_place_is_of_one_place():
    assert outcome(["14 High Street", "14 High St", "3 Mill Lane"], columns="address") == "AA-"


def test_a_row_with_no_place_is_where_the_rest_of_a_short_list_is():
    rows = [f"{number} Mill Lane | LE2 7PG" for number in range(1, 21)]
    assert outcome(["7 Mill Lane |", *rows], columns="address|postcode").count("A") == 2


def test_the_town_column_may_hold_the_street():
    rows = """
    David Jones | Flat 2 | 9 Albion Road | CT14 6AB
    David Jones | Flat 2 | 31 Albion Road | CT14 6AB
    David Jones | Flat 2, 9 Albion Road | Deal | CT14 6AB
    """
    assert outcome(rows, columns="full_name|address|town|postcode") == "A-A"


SLIPS = """
    200 Heron Dr | Ames IA 50010 | 200 Heron Dr | Ames IA 52242
    410 W Maple St | Ames IA 50010 | 410 W Maple Ave | Ames IA 50010
    305 Hwy 69 | Ames IA 50010 | 305 N US Highway 69 | Ames IA 52242
    1301 Penn Ave | Ames IA 50010 | 1301 Pennsylvania Ave | Ames IA 50010
    70 Pine St Ste 200 | Ames IA 50010 | 70 Pine St #450 | Ames IA 50010
    70 Pine St 3rd Floor | Ames IA 50010 | 70 Pine St Room 12 | Ames IA 50010
    1290 Ventura Blvd | Studio City | 1290 Ventura Blvd | Los Angeles
    12 Main St | Clive IA 50325 | 12 Main St | Des Moines IA 50309
    9501 S King Dr | Ames IA 50010 | 9501 S Martin Luther King Dr | Ames IA 50010
    12 Main St | | 12 Main St | Ames IA 50010
"""
NO_SLIPS = """
    92 Pine St Apt 4 | Ames IA 50010 | 92 Pine St Apt 31 | Ames IA 50010
    92 Pine St #4 | Ames IA 50010 | 92 Pine St #5 | Ames IA 50010
    92 Pine St Apt 4 Rm 1 | Ames IA 50010 | 92 Pine St Apt 4 Rm 2 | Ames IA 50010
    92 Pine St Ground Floor | Ames IA 50010 | 92 Pine St Top Floor | Ames IA 50010
    92 Pine St | Ames IA 50010 | 94 Pine St | Ames IA 50010
    92 Pine St | Ames IA 50010 | 92 Elm St | Ames IA 50010
    92 W 42nd St | Ames IA 50010 | 92 W 43rd St | Ames IA 50010
    92 N Pine St | Ames IA 50010 | 92 S Pine St | Ames IA 50010
    61 Broadway | Ames IA 50010 | 61 Broad St | Ames IA 50010
    12 Heron Dr | Salem OR 97301 | 12 Heron Dr | Salem MA 01970
    12 Main St | Ames | 12 Main St | Dayton
    12 Heron Dr | Ames | 12 Heron Dr | Dayton
    Heron Dr | Ames IA 50010 | Heron Dr | Ames IA 50010
"""


def test_which_doors_are_one_but_for_a_slip():
    pairs, chosen = cells_of(SLIPS) + cells_of(NO_SLIPS), from_plain({"nationality": "us"})
    rows = [row for pair in pairs for row in (pair[:2], pair[2:])]
    fields = prepare_batch(batch_of(rows, "address|town"), chosen, Progress()).fields()
    addresses = comparer_of(fields, Level.INDIVIDUAL, chosen, "address")
    a, b = np.arange(len(rows)).reshape(-1, 2).T
    for holds in addresses.one_door_but_for_a_slip(a, b), addresses.one_door_but_for_a_slip(b, a):
        assert [pair for pair, one in zip(pairs, holds, strict=True) if one] == cells_of(SLIPS)


ODD = "Flat|Block|Box|Floor|Top|St|Road|W|2|14a|2/1|1F2|4-12|W13th|#|,|-|Mill|House|RR|Hwy|at|and|Dept|½|B|Court|PO|é"


@settings(max_examples=6)
@given(
    st.lists(st.lists(st.sampled_from(ODD.split("|")), max_size=6).map(" ".join), min_size=30, max_size=50),
    st.sampled_from(["uk", "us", "ca", "au"]),
    st.sampled_from(["{} 7 Quarry Road", "7 Quarry {}", "Quarry Works {}", "{} Quarry"]),
)
def test_identical_addresses_are_one_door_however_odd(lines, nationality, form):
    pairs = "; ".join(f"{form.format(line)} ~ {form.format(line)}" for line in lines)
    assert missed(pairs, settings={"nationality": nationality}, **lived_in(nationality)) == []


def test_a_house_may_be_named_after_a_town():
    rows = ["Ann Lowe | Woodside | Falmouth | TR11 2AN"] * 2 + ["Tom Hale | 3 Mill Lane | Woodside | LU1 4AA"]
    assert outcome(rows, columns="full_name|address|town|postcode") == "AA-"


def test_a_firm_may_be_its_own_address():
    rows = ["Harlow Foundry | Harlow Foundry | Dayton | 45402"] * 2
    assert outcome(rows, {"nationality": "us"}, "company|address|town|postcode") == "AA"
