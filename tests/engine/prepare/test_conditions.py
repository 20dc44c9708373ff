import pytest

from tests.engine.lists import PEOPLE, batch_of, outcome
from workbench.core.errors import ExpressionError
from workbench.core.progress import Progress
from workbench.engine.prepare.conditions import rows_where
from workbench.settings.schema import Settings

DONORS = """
Mrs Ann Lowe | 3 High St, St. Albans, Herts | al13ed | ann@example.org | £1,250.50 | +44 20 7946 0018
Dr Raj Sethi | 14 Mill Lane, King's Lynn | PE30 1AA | none@none.com | 9 |
Tom O'Hale | Flat 2, 120 Mill Ln, York | | | n/a |
"""
ROWS = {
    "city == 'st albans'": [0],
    "Town = 'KINGS LYNN' or Town = 'York'": [1, 2],
    "Street == 'Mill Ln'": [1, 2],
    "Postcode == 'AL1 3ED'": [0],
    "Surname == 'O''Hale'": [2],
    "Title == 'Doctor'": [1],
    "Phone == '(020) 7946 0018'": [0],
    "Gender != 'F'": [1, 2],
    "empty(Email)": [1, 2],
    "empty(`Gift`)": [2],
    "`Gift` > 10": [0],
    "`Gift` <= 10": [1],
    "gift in (9, 'none')": [1],
    "Town in ('york', 'St Albans')": [0, 2],
    "Gift not in (9, 1250.5)": [2],
    "Premise >= 14 and not (Flat == 2)": [1],
    "LEFT(PostOut, 2) == 'pe'": [1],
}
PAIRS = """
Ann Lowe | 3 Mill Lane, York | YO1 7HH | ann@example.org
A Lowe | 3 Mill Lane, York | YO1 7HH | ANN@example.org
Raj Sethi | 5 Mill Lane, York | YO1 7HH |
R Sethi | 5 Mill Lane, York | YO1 7HH |
Tom Whitlock | 7 Mill Lane, York | YO1 7HH | tom@example.org
Tom Whitlcok | 7 Mill Lane | YO1 7HH |
"""
DELETED = {
    "matches(Email)": "--AABB",
    "empty(Email)": "AA--BB",
    "Town == 'YORK'": "----AA",
    "NameScore < 70 and Score > 0": "AABB--",
    "Forename in ('Ann', 'A', 'Raj')": "--AABB",
    "Forename not in ('Ann')": "AA----",
    "PhoneScore > 0": "AABBCC",
}


def test_conditions_on_rows_compare_standardised_values():
    batch = batch_of(DONORS, f"{PEOPLE}|email|Gift=ignore|phone")
    assert {text: rows_where(batch, Settings(), text, Progress()).nonzero()[0].tolist() for text in ROWS} == ROWS


def test_a_month_is_compared_as_a_whole_and_an_event_s_year_is_text():
    rows = ["Ann Lowe | 14/03/2024 | Marathon 2024", "Raj Sethi | 01/04/2024 | March 2024", "Tom Hale | 02/2024 | Gala"]
    batch = batch_of(rows, "full_name|Gift=ignore|Event=ignore")
    wanted = {"Gift == 'Mar 2024'": [0], "Gift <= '2024-03'": [0, 2], "Event == 'Marathon 2024'": [0]}
    assert {text: rows_where(batch, Settings(), text, Progress()).nonzero()[0].tolist() for text in wanted} == wanted


def test_a_missing_column_is_pointed_at():
    with pytest.raises(ExpressionError) as raised:
        rows_where(batch_of(["Ann Lowe"], "full_name"), Settings(), "not empty(`Gift`)", Progress())
    assert raised.value.position == 10


def test_a_delete_removes_the_pairs_for_which_it_holds_of_both_rows():
    batch = batch_of(PAIRS, f"{PEOPLE}|email")

    def deleting(when):
        rules = {"post": [{"when": when, "action": "delete"}], "weights": {"name": {"sure": 70, "likely": 60}}}
        return outcome(batch, {"rules.individual": rules})

    assert {when: deleting(when) for when in DELETED} == DELETED


def test_a_keep_beats_a_delete_but_never_makes_a_match():
    rules = [{"when": "Town == 'York'", "action": "keep"}, {"when": "Score > 0", "action": "delete"}]
    assert outcome(PAIRS, {"rules.individual.post": rules}, f"{PEOPLE}|email") == "AABB--"


def test_a_delete_parts_rows_that_differ_only_in_what_it_reads():
    rows = [f"Ann Lowe | 3 Mill Lane | YO1 7HH | {branch}" for branch in ("North", "north", "South")]
    rules = [{"when": "not matches(`Branch`)", "action": "delete"}]
    assert outcome(rows, {"rules.individual.post": rules}, f"{PEOPLE}|Branch=ignore") == "AA-"


def test_countries_and_genders_are_compared_however_they_are_written():
    batch = batch_of(
        ["Mrs Ann Lowe | United Kingdom", "Mr Raj Sethi | UK", "Mr Tom Hale | France"], "full_name|country"
    )
    assert rows_where(batch, Settings(), "Country == 'GB'", Progress()).tolist() == [True, True, False]
    assert rows_where(batch, Settings(), "Gender == 'male'", Progress()).tolist() == [False, True, True]
