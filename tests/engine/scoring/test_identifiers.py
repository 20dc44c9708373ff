"""Phones, emails, birth dates and ids beside names and addresses."""

import pytest

from tests.engine.lists import AWAY, HOME, PEOPLE, at_home, dedupe, grades, outcome, why

IDENTIFIED = f"{PEOPLE}|birth_date|custom"


def test_an_id_with_a_birth_date_outweighs_a_clash_of_name_or_address():
    rows = f"""
    Miss Helen Okafor | {HOME} | 03/04/1971 | NH482913
    Mrs Helen Whitlock | {HOME} | 03/04/1971 | NH482913
    Miss Helen Okafor | {AWAY} | 3 April 1971 | nh 482913
    Mr Tom Whitlock | {HOME} | 19/08/1968 | NH482914
    """
    assert outcome(rows, columns=IDENTIFIED) == "AAA-"


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Amy Hale | 03/04/2001 | 482913", "Zoe Hale | 03/04/2001 | 482914"),
        ("Amy Hale | | 482913", "Tom Hale | | 482913"),
        ("John Hale | 19/08/1958 |", "John Hale | 02/11/1987 |"),
        ("Amy Hale | 01/01/1900 | 000000", "Zoe Hale | 01/01/1900 | 000000"),
        ("Amy Hale | 03/04/2001 | Gold", "Zoe Hale | 03/04/2001 | Gold"),
    ],
    ids=["twins", "joint account", "father and son", "fillers", "twins in one category"],
)
def test_relatives_with_something_in_common_stay_apart(one, other):
    assert (
        outcome([f"{one} | {HOME}", f"{other} | {HOME}"], columns="full_name|birth_date|custom|address|postcode")
        == "--"
    )


def test_two_columns_that_a_household_shares_are_not_two_ids():
    rows = [f"{name} | {HOME} | 1001 | 2019" for name in ("Mrs Amy Hale", "Mr Tom Hale")]
    assert outcome(rows, columns=f"{PEOPLE}|custom|custom") == "--"


def test_without_an_address_a_name_needs_other_evidence():
    rows = """
    Helen Okafor | h.okafor@example.org |
    H Okafor | H.Okafor@example.org |
    Raj Sethi | | 020 7946 0018
    Mr Raj Sethi | | +44 20 7946 0018
    John Smith | |
    John Smith | |
    Ann Lowe | none@none.com | 0000000000
    Ann Lowe | none@none.com | 0000000000
    Tom Wilson | tom1@example.org |
    Tom Wilson | tom2@example.org |
    Ben Okafor | h.okafor@example.org |
    """
    assert outcome(rows, {"nationality": "uk"}, "full_name|email|phone") == "AABB-------"


def test_namesakes_who_share_only_a_birthday_or_a_town_stay_apart():
    rows = [f"John Smith | {HOME} | 03/04/1971", f"John Smith | {AWAY} | 03/04/1971"]
    assert outcome(rows, columns=f"{PEOPLE}|birth_date") == "--"
    assert outcome(["John Smith | Leeds"] * 2, columns="full_name|town") == "--"


def test_a_date_matches_itself_with_day_and_month_swapped():
    def row(date, number):
        return f"Helen Okafor | {number} Mill Road | LE2 7PG | {date}"

    found = grades(
        "birth_date", "03/04/1971 ~ 04/03/1971; 03/04/1971 ~ 19/08/1988", row, columns=f"{PEOPLE}|birth_date"
    )
    assert found.pop("no_match") == ["03/04/1971 ~ 19/08/1988"]
    assert set(found) <= {"sure", "likely"}


def test_a_rare_name_counts_for_more_than_a_common_one():
    crowd = [f" | {number} Mill Road | LE2 7PG" for number in range(1, 600)]
    rows = at_home("Ottoline Thistlewood", "O Thistlewood", "John Smith", "J Smith") + crowd
    rare, common = (why(rows, a=a, b=a + 1).components[0] for a in (0, 2))
    assert rare.grade == common.grade
    assert rare.points > common.points


def test_a_pair_matches_at_the_minimum_and_its_score_is_the_sum_of_its_weights():
    rows = [f"Helen Okafor | {HOME}", f"H Okafor | {HOME}"]
    weights = {f"rules.individual.weights.{name}.sure": points for name, points in SURE_WEIGHTS.items()}
    result = dedupe(rows, weights | {"rules.individual.minimum_score": 137})
    assert result.levels[0].matches.score.tolist() == [137]
    missed = dedupe(rows, weights | {"rules.individual.minimum_score": 138}).levels[0]
    assert (len(missed.matches), missed.near_misses.score.tolist()) == (0, [137])


SURE_WEIGHTS = {"name": 70, "address": 61, "postcode": 6}


@pytest.mark.parametrize(
    "phones",
    [("01632 960123", "+44 1632 960123"), ("(937) 555-0143", "+1 937 555 0143"), ("01 496 0173", "00353 1 496 0173")],
)
def test_a_country_code_does_not_hide_a_phone_in_a_list_with_no_addresses(phones):
    assert outcome([f"Ann Voss | {phone}" for phone in phones], columns="full_name|phone") == "AA"
