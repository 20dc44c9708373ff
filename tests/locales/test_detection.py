"""A country's signs are tried on every list, so a new file must not take these from their own countries."""

import pyarrow as pa
import pytest

from workbench.core.coded import Coded
from workbench.parsing.nationality import Addressed, countries_of, detect_locale

ADDRESSES = {
    "uk": [
        "14 High Street,York,YO1 7HH",
        "Flat 2,1200 London Road,Leigh-on-Sea,SS9 2AH",
        "3 Quay St,Wellington,TA21 8AA",
    ],
    "us": ["1200 NW 5th St,Miami,FL,33125", "4410 SE Main St,Portland,OR,97215", "9 Rue Royale,Paris,TX,75460"],
    "ca": ["4-1230 King St W,Toronto,ON,M6K 1G4", "1500 Rue Peel,Montréal,QC,H3A 1S8"],
    "au": ["3/14 Queen Street,Perth,WA,6000", "1200 Nepean Hwy,Cheltenham,VIC,3192"],
    "il": ["הרצל 12,חיפה,3303112", "רוטשילד 40/3,תל אביב,6688312"],
}


@pytest.mark.parametrize("code", ADDRESSES)
def test_each_address_is_its_own_countrys(code):
    assert {detect_locale(pa.array([address])).code for address in ADDRESSES[code]} == {code}


@pytest.mark.parametrize(
    ("address", "home", "wanted"),
    [
        ("9 Rue Royale, Paris TX 75460", "US", "US"),
        ("9 Rue Royale, Paris TX 75460", "GB", "US"),
        ("12 Via Del Mar, San Diego 92101", "US", "US"),
        ("Apt 3, 1200 NW 5th St", "US", "US"),
        ("1204-123 Main St, Toronto", "CA", "CA"),
        ("Cascina Rossa 3, Lodi, MI, 20100", "IT", "IT"),
        ("Rue Haute 12, 7100 La Louviere", "BE", "BE"),
        ("Hauptstr. 12, 79098 Freiburg", "GB", "DE"),
        ("Kerkstraat 12, 1017 GL Amsterdam", "BE", "NL"),
        ("Via Roma 12, Milano, MI, 20121", "GB", "IT"),
        ("Via Roma 12, 27100 Pavia", "GB", "IT"),
        ("Vía Roma 12, 43840 Salou", "GB", "ES"),
        ("VIA ROMA 12 2º B, 43840 SALOU", "GB", "ES"),
        ("VIA ROMA 12, 43840 SALOU", "ES", "ES"),
        ("Via Roma 12, 27100 Pavia (PV)", "ES", "IT"),
        ("Via Roma 12, 70121 Bari", "ES", "IT"),
    ],
)
def test_only_its_own_signs_move_a_row_to_a_country(address, home, wanted):
    row = Addressed([Coded.of(pa.array([address]))], Coded.blank(1), Coded.blank(1))
    assert countries_of(row, home).text().to_pylist() == [wanted]


def test_a_rooms_code_beside_a_home_postcode_is_no_foreign_postcode():
    lines = Coded.of(pa.array(["20 Elm Dr Ste E321GH, Ames", "2 Elm Way, London E3 2GH", "2 Elm Way, London E3 2GH"]))
    addresses = Addressed([lines], Coded.of(pa.array(["50010", "00000", ""])), Coded.blank(3))
    assert countries_of(addresses, "US").text().to_pylist() == ["US", "GB", "GB"]
