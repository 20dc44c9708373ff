"""Several phones and emails to a row, and whose they are."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.engine.lists import AWAY, HOME, PEOPLE, dedupe, outcome, parsed, why


@pytest.mark.parametrize(
    ("cell", "other"),
    [
        ("01632 960551 / 07700 900412", "07700 900412"),
        ("01632 960551; +44 7700 900412", "07700900412"),
        ("Home: 01632 960551 Mobile: 07700 900412", "07700 900412"),
        ("07700 900412 or 01632 960551", "07700 900412"),
        ("0116 496 0123 07700 900412", "07700 900412"),
        ("Home 0116 496 0124 Mob 07700 900412", "07700 900412"),
        ("Alex, text only: 07700 900412 (after 6pm)", "07700 900412"),
        ("+44 (0)116 496 0123 +44 7700 900412", "07700 900412"),
        ("617/555-0100", "(617) 555-0100"),
        ("01632 960551/2", "01632 960551"),
        ("01632 960551 ext. 2234", "01632 960551"),
    ],
)
def test_any_number_in_a_cell_counts(cell, other):
    assert outcome([["Ann Lowe", cell], ["Ann Lowe", other]], columns="full_name|phone") == "AA"


def test_any_email_in_any_column_counts_and_the_first_is_the_field():
    rows = [
        "Ann Lowe | | a@example.org, b@example.org",
        "Ann Lowe | c@example.org | b@example.org",
        "Ann Lowe | d@example.org |",
    ]
    assert outcome(rows, columns="full_name|email|email") == "AA-"
    assert parsed(rows, "full_name|email|email", "Email") == ["a@example.org", "c@example.org", "d@example.org"]


def test_quotes_brackets_and_a_full_stop_are_no_part_of_an_email():
    cells = ["'o'dea@example.org'", '"o\'dea@example.org"', "(o'dea@example.org)", "o'dea@example.org."]
    assert set(parsed(cells, "email", "Email")) == {"o'dea@example.org"}


def test_with_no_names_a_shared_contact_joins_neither_two_emails_nor_two_doors():
    assert outcome([f"{name}@example.org | 0116 496 0123" for name in ("al", "bo")], columns="email|phone") == "--"
    rows = [f"The Occupier | {door} | sam.reed@example.org" for door in (HOME, AWAY)]
    assert outcome([*rows, f"Ann Lowe | {HOME} |"], columns=f"{PEOPLE}|email") == "---"
    rows = [f" | Apex Roofing | {HOME} | 07700 900412", f"Bob Lee | Zenith Dental | {AWAY} | 07700 900412"]
    assert outcome(rows, columns="full_name|company|address|postcode|phone") == "--"


def test_tags_never_part_an_email_and_dots_only_away_from_gmail():
    emails = "a.lowe@gmail.com", "alowe+news@googlemail.com", "r.s@example.org", "r.s+x@example.org", "rs@example.org"
    assert outcome(list(emails), columns="email") == "AABB-"


@pytest.mark.parametrize(
    ("column", "value", "wanted"),
    [
        ("email", "al70@example.org", "AA"),
        ("email", "accounts@example.org", "--"),
        ("phone", "07700 900412", "AA"),
        ("phone", "01632 960551", "--"),
        ("Cell Phone=phone", "937 555 0143", "AA"),
    ],
)
def test_only_a_personal_contact_makes_one_person_of_two_addresses(column, value, wanted):
    assert outcome([f"Ann Smith | {door} | {value}" for door in (HOME, AWAY)], columns=f"{PEOPLE}|{column}") == wanted


def test_an_email_that_many_people_give_is_no_ones_own():
    rows = [f"Ann Smith | {door} | kim@example.org" for door in (HOME, AWAY)]
    others = [f"{name} | {AWAY} | kim@example.org" for name in ("Raj Sethi", "Tom Vale", "Una Birtle", "Ivo Pell")]
    assert outcome(rows + others, columns=f"{PEOPLE}|email") == "------"
    assert outcome(rows * 20, columns=f"{PEOPLE}|email") == "A" * 40


def test_a_row_with_no_name_joins_one_holder_of_its_email_and_does_not_bridge_two():
    rows = [f"{name} | hale70@example.org" for name in ("Mr John Hale", "", "Mrs Sue Hale")]
    assert outcome(rows, columns="full_name|email") in ("AA-", "-AA")


def test_the_points_for_a_shared_contact_are_explained():
    told = why(["Ann Lowe | al@example.org", " | al@example.org"], columns="full_name|email")
    assert told.matched and "personal email" in told.components[0].detail
    assert "allowance.personal_email" in told.rules.outweighing


@settings(max_examples=8)
@given(st.lists(st.text(alphabet="0123456789 +/,;:@.ab()x-", max_size=60), min_size=25, max_size=25))
def test_any_cells_can_be_read_and_equal_rows_read_alike(cells):
    found = parsed([[cell, cell] for cell in cells * 2], "phone|email", "Phone AnyPhone Email AnyEmail")
    assert found[: len(cells)] == found[len(cells) :]


def test_a_list_of_emails_is_told_of_its_rows_that_have_none():
    result = dedupe(["Ann Lowe | ann@example.org", "Eve Stone | ask Bob", "Raj Sethi |"], columns="full_name|email")
    assert [one.rows.tolist() for one in result.notices if "email is missing" in one.text] == [[1, 2]]
