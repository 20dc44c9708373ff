"""Kinds of doubt, the evidence for and against them, and those who have moved."""

import pytest

from tests.engine.lists import AWAY, FIRMS, HOME, PEOPLE, at_home, dedupe, marks_of, outcome, selects, why
from workbench.core.matching import Doubt

NEXT_STREET = "40 Granby Lane, Leicester | LE1 6FB"
CONTACTS = f"{PEOPLE}|email|phone"


def doubted(rows, settings=None, columns=PEOPLE):
    """The outcome, then the kinds of doubt."""
    result = dedupe(rows, settings, columns)
    kinds = {kind.word for kinds in result.levels[0].doubts.kinds.tolist() for kind in Doubt(kinds)}
    return " ".join([marks_of(result), *sorted(kinds)])


@pytest.mark.parametrize(
    ("column", "one", "other", "wanted"),
    [
        ("email", "", "", "AA initial"),
        ("email", "jh70@example.org", "JH70@example.org", "AA"),
        ("email", "info@example.org", "info@example.org", "AA initial"),
        ("email", "jh70@example.org", "john.hale@example.net", "AA initial"),
        ("email", "", "jane.hale@example.org", "--"),
        ("email", "jane.hale@example.org", "jane.hale@example.org", "AA initial"),
        ("birth_date", "01/01/1951", "01/01/1981", "--"),
        ("phone", "07700 900314", "07700 900314", "AA"),
        ("phone", "01632 960314", "01632 960314", "AA initial"),
        ("email|phone", "a1@example.org | 07700 900314", "b2@example.org | 07700 900871", "--"),
        ("birth_date", "04/03/1971", "1971-03-04", "AA"),
        ("birth_date", "04/03/1971", "19/08/1998", "--"),
        ("birth_year", "1971", "1972", "--"),
        ("age", "15", "12", "--"),
        ("custom", "NH482913", "NH482913", "AA"),
        ("custom", "NH482913", "NH770251", "--"),
        ("company", "Vale Dental", "Vale Dental Ltd", "AA initial"),
        ("company", "Vale Dental", "Harlow Tools", "--"),
    ],
)
def test_evidence_removes_a_doubt_one_way_or_the_other(column, one, other, wanted):
    assert (
        doubted([f"John Hale | {HOME} | {one}", f"J Hale | {HOME} | {other}"], columns=f"{PEOPLE}|{column}") == wanted
    )


@pytest.mark.parametrize(
    ("column", "values", "wanted"),
    [
        ("birth_year", ["1951", "1951.0", "1984", ""], "AA-A"),
        ("age", ["46", "49", "13", "0"], "AA-A"),
        ("keep_apart", ["Room 1", "room 1", "Room 2"], "AA-"),
        ("custom", ["943 476 5919", "9434765919", "401 023 2137"], "AA-"),
    ],
)
def test_namesakes_at_one_door_are_told_apart_by_other_columns(column, values, wanted):
    assert outcome([f"John Hale | {HOME} | {value}" for value in values], columns=f"{PEOPLE}|{column}") == wanted


def test_a_custom_column_that_only_numbers_the_rows_parts_no_one():
    rows = [f"{name} | {HOME} | {number * 7919}" for number, name in enumerate(["Ann Lowe", "Raj Sethi"] * 3, 100)]
    assert outcome(rows, columns=f"{PEOPLE}|custom") == "ABABAB"


@pytest.mark.parametrize(
    ("email", "wanted"), [("ron.hale@", "AA"), ("hale@", "-- like_forenames"), ("sue@", "-- like_forenames")]
)
def test_like_forenames_are_one_person_only_if_their_email_is_named_for_them(email, wanted):
    assert (
        doubted([f"{name} Hale | {HOME} | {email}example.org |" for name in ("Ron", "Roy")], columns=CONTACTS) == wanted
    )


def test_a_doubt_is_idle_where_other_rows_join_the_pair_anyway():
    rows = [
        f"{name} | {HOME} | {email} |"
        for name, email in [("John Hale", ""), ("John Hale", "j@x.org"), ("J Hale", "j@x.org")]
    ]
    assert doubted(rows, columns=CONTACTS) == "AAA"


def test_an_email_that_john_and_jane_both_use_does_not_say_who_j_is():
    rows = [f"{name} Hale | {HOME} | jj27@example.org |" for name in ("J", "John", "Jane")]
    assert doubted(rows, columns=CONTACTS).endswith(" initial")


def test_a_kind_set_to_keep_is_not_bridged_and_one_set_to_drop_joins_whole_groups():
    assert outcome(at_home("John Hale", "J Hale", "Mr Hale"), {"doubts.initial": "keep"}).count("A") == 2
    assert outcome(at_home("Ronald Hale", "Ron Hale", "Roy Hale"), {"doubts.like_forenames": "drop"}) == "AAA"


def test_keep_beats_a_loose_match_and_a_delete_rule_beats_drop():
    rows = at_home("Ron Hale", "Roy Hale")
    assert doubted(rows, {"tightness": "loose"}) == "AA like_forenames"
    assert outcome(rows, {"tightness": "loose", "doubts.like_forenames": "keep"}) == "--"
    deleting = {"rules.individual.post": [{"when": "not matches(Forename)", "action": "delete"}]}
    assert doubted(rows, deleting | {"doubts.like_forenames": "drop"}) == "--"


def test_a_rare_name_at_two_addresses_may_have_moved_and_a_common_one_has_not():
    rare, common = (
        [f"{name} | {door}" for door in (HOME, NEXT_STREET)] for name in ("Ottoline Thistlewood", "John Smith")
    )
    assert (doubted(rare), doubted(common)) == ("-- moved", "--")
    assert outcome(rare + common, {"doubts.moved": "drop"}) == "AA--"
    told = why(rare)
    assert (told.doubts, told.rules.doubts) == (Doubt.MOVED, ["doubt.rare_name_at_two_addresses"])


def test_a_movers_copies_at_each_address_come_along_but_not_a_relative():
    names = "Ottoline Thistlewood", "Mrs O Thistlewood", "Mr Oscar Thistlewood"
    rows = [f"{name} | {door}" for door in (HOME, NEXT_STREET) for name in names[: 3 if door == HOME else 2]]
    assert outcome(rows, {"doubts.moved": "drop"}) == "AA-AA"


def test_a_name_at_many_addresses_is_a_chain_and_no_mover():
    rows = [f"Quillon Zarebski Bakery | {number} Road {number}, Leicester | LE{number} 7PG" for number in range(1, 12)]
    assert doubted(rows[:2], columns=FIRMS) == "-- moved"
    assert set(outcome(rows, {"doubts.moved": "drop"}, FIRMS)) == {"-"}


def test_a_movers_newest_address_is_the_select():
    rows = [f"Ottoline Thistlewood | {HOME} | 03/04/2016", f"Ottoline Thistlewood | {NEXT_STREET} | 2026-01-09"]
    dropping = {"doubts.moved": "drop"}
    assert [selects(some, dropping, f"{PEOPLE}|updated") for some in (rows, rows[::-1])] == [[1], [0]]
    assert selects(rows, dropping, f"{PEOPLE}|ignore") == [1]


def test_a_rare_name_and_birth_date_are_one_person_at_any_address():
    rows = [f"Ottoline Thistlewood | {door} | 04/03/1971" for door in (HOME, AWAY)]
    assert doubted(rows, columns=f"{PEOPLE}|birth_date") == "AA"


@pytest.mark.parametrize(("born", "wanted"), [("", "-- renamed"), ("04/03/1991", "AA")])
def test_another_surname_at_one_door_needs_a_birth_date_beside_the_contact(born, wanted):
    rows = [f"{name} | {HOME} | jane77@example.org | | {born}" for name in ("Miss Jane Barr", "Mrs Jane Holt")]
    assert doubted(rows, columns=f"{CONTACTS}|birth_date") == wanted


def test_a_shared_phone_never_joins_two_firms_but_is_asked_about():
    rows = [f"{name} | {HOME} | office@example.org | 01632 960100" for name in ("Vale Dental", "Harlow Tools")]
    assert doubted(rows, columns=f"{FIRMS}|email|phone") == "-- renamed"


def test_a_rare_name_at_one_number_outweighs_a_wrong_postcode_and_a_common_one_does_not():
    doors = "200 Heron Dr, Iowa City, IA | 52242", "200 Heron Dr, Iowa City, IA | 50309"
    assert outcome([f"{name} | {door}" for name in ("Riadh Kolvane", "John Smith") for door in doors]) == "AA--"


def test_rows_with_no_person_match_by_company():
    rows = [" | Vale Dental Ltd |", " | Vale Dental Limited |", " | Harlow Tools |", "Ann Lowe | Vale Dental |"]
    rows += [" | Quillon Print | Buyer", " | Quillon Print | Director"]
    assert outcome(at_home(*rows), columns="full_name|company|job_title|address|postcode") == "AA----"


def test_a_jr_with_another_email_and_any_other_phone_is_another_person():
    rows = [
        f"Lon Hale | {HOME} | a1@example.org | 01632 960314",
        f"Lon Hale Jr | {HOME} | b2@example.org | 01632 960315",
    ]
    assert doubted(rows, columns=CONTACTS) == "--"
