from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.engine.lists import parsed, readings
from workbench.parsing.dates import birth_date


@pytest.mark.parametrize(
    ("role", "field", "nationality", "wanted", "typed"),
    [
        ("phone", "Phone", "uk", "2079460018", ["020 7946 0018 x12", "+44 (0)20 7946 0018", "Tel: 0044 20-7946-0018"]),
        ("phone", "Phone", "uk", "8001111", ["0800 1111", "+44 800 1111", "(+44) 800 1111"]),
        ("phone", "Phone", "us", "2025550143", ["(202) 555-0143", "1-202-555-0143", "202.555.0143", "2025550143.0"]),
        ("phone", "Phone", "au", "255501234", ["(02) 5550 1234", "+61 2 5550 1234"]),
        ("phone", "Phone", "uk", "", ["0000000000", "07777777777", "0123456789", "n/a", "999", "4.47912E+11"]),
        ("email", "Email", "uk", "jo@example.org", [" JO@Example.org", "Jo <jo@example.org>", "mailto:jo@example.org"]),
        ("email", "Email", "uk", "", ["none@none.com", "no_email@example.org", "unknown", "@", "-"]),
        ("website", "Website", "uk", "example.org", ["https://www.example.org/", "WWW.EXAMPLE.ORG", "example.org"]),
        ("custom", "Custom1", "uk", "AB123456C", ["ab 12 34 56 c", "AB-123456-C"]),
        ("custom", "Custom1", "uk", "", ["000000", "999999999", "TBC", "XXXX", "1.23457E+11"]),
        ("birth_date", "BirthDate", "uk", "19710403", ["3/4/71", "03-Apr-71", "3rd April 1971", "03041971", "26026"]),
        ("birth_date", "BirthDate", "us", "19710403", ["4/3/71", "April 3, 1971", "1971-04-03T00:00:00", "19710403"]),
        ("birth_date", "BirthDate", "uk", "", ["01/01/1900", "00/00/0000", "11/11/1111", "31/12/9999", "Apr 1971"]),
    ],
)
def test_standard_forms_and_fillers(role, field, nationality, wanted, typed):
    assert readings(typed, role, field, {"nationality": nationality}) == dict.fromkeys(typed, wanted)


@given(
    st.dates(date(1930, 1, 1), date(2025, 12, 31)),
    st.sampled_from(["%d/%m/%Y", "%d.%m.%y", "%Y-%m-%d", "%Y%m%d", "%d%m%Y", "%d %B %Y", "%b %d, %Y", "%d-%b-%y"]),
)
def test_any_date_survives_any_usual_format(day, form):
    assert birth_date(day.strftime(form), month_first=False) == day.strftime("%Y%m%d")


@given(st.text(max_size=30) | st.text("0123456789/- .", max_size=12), st.booleans())
def test_any_text_gives_eight_digits_or_a_blank(text, month_first):
    found = birth_date(text, month_first)
    assert found == "" or (len(found) == 8 and found.isascii() and found.isdecimal())


def test_a_spreadsheets_missing_value_is_blank():
    rows = ["#N/A | #N/A | #n/a | #N/A"]
    assert parsed(rows, "full_name|company|address|custom", "Surname NormalisedCompany Flat Custom1") == ["|||"]
