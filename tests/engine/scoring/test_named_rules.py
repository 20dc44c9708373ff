"""The names of the rules that decide a pair, and what switching one off changes."""

import pytest

from tests.engine.lists import AWAY, FIRMS, HOME, PEOPLE, at_home, at_own_door, outcome, why
from workbench.core.matching import Level
from workbench.core.switches import rule_names, switched_off

TWO_DOORS = [at_own_door("Ann Lowe", number) for number in (27, 29)]
WITH_IDS = f"{PEOPLE}|birth_date|custom"
GRADED_BY = {
    "name.matrix": (at_home("Ann Lowe", "Anne Lowe"), PEOPLE),
    "name.couple_in_other_order": (at_home("John & Mary Hale", "Mary & John Hale"), PEOPLE),
    "name_parts.half_of_double_barrel": (at_home("Ann Lloyd-Baker", "Ann Baker"), PEOPLE),
    "company_parts.acronym": (at_home("Vale Motor Hire", "VMH"), FIRMS),
    "company.other_numbers": (at_home("Osprey 1", "Osprey 2"), FIRMS),
    "address.same_way_and_place": (TWO_DOORS, PEOPLE),
    "postcode.one_slip": ([f"Ann Lowe | 1 Mill Road | LE2 7P{last}" for last in "GH"], PEOPLE),
    "birth_date.same_day_of_another_year": (
        [f"Ann Lowe | {HOME} | {year}-03-04 | " for year in (1948, 1970)],
        WITH_IDS,
    ),
}


@pytest.mark.parametrize("rule", GRADED_BY)
def test_an_explanation_names_the_rule_behind_each_grade(rule):
    rows, columns = GRADED_BY[rule]
    assert rule in [component.rule for component in why(rows, columns=columns).components]


def test_an_explanation_names_the_vetoes_that_stand_and_the_conflict():
    rules = why(TWO_DOORS).rules
    assert (rules.vetoes, rules.outweighing) == (["address_veto.other_house_numbers"], [])
    assert rules.conflict == "conflict.clashing_doors"
    assert why(at_home("John Hale", "Peter Hale")).rules.conflict == "conflict.clashing_names"


def test_an_explanation_names_what_outweighed_a_veto():
    told = why([f"Ann Lowe | {place} | 1970-03-04 | A12345" for place in (HOME, AWAY)], columns=WITH_IDS)
    assert told.matched and not told.rules.vetoes and not told.rules.conflict
    assert told.rules.outweighing == [
        "outweighs_veto.address_need_not_agree",
        "outweighs_threshold.place_need_not_agree",
    ]


def test_jr_only_beside_sr_can_be_switched_off():
    homes = [at_own_door(f"John Hale {suffix}", number) for number in range(100, 220) for suffix in ("Jr", "Sr")]
    rows = [*at_home("Wade Okonedo Jr", "Wade Okonedo"), *homes]
    assert outcome(rows)[:2] == "--"
    with switched_off("name.jr_only_beside_sr"):
        assert outcome(rows)[:2] == "AA"


def test_the_keys_pair_other_house_numbers_once_their_veto_is_off():
    assert outcome(TWO_DOORS, {"levels": "family"}) == "--"
    with switched_off("address_veto.other_house_numbers"):
        assert outcome(TWO_DOORS, {"levels": "family"}) == "AA"


@pytest.mark.parametrize("level", Level)
def test_with_every_rule_off_nothing_that_differs_matches(level):
    rows = [
        f"Ann Whitlock | Harlow Tools | {HOME}",
        "Ann Whitlcok | Harlow Tolos | 27 Cavendsh Road, Leicester | LE2 7PG",
    ]
    arguments = rows, {"levels": level.value}, "full_name|company|address|postcode"
    assert outcome(*arguments) == "AA"
    with switched_off(*rule_names()):
        assert outcome(*arguments) == "--"


def test_putting_swapped_names_back_can_be_switched_off():
    rows = [*at_home("Lowe Ann", "Ms Lowe"), *(at_own_door("Ann Lowe", number) for number in range(100, 600))]
    by_surname = {"keys.exact": "Surname + Premise"}
    assert outcome(rows, by_surname)[:2] == "AA"
    with switched_off("name_parse.swapped_by_frequency"):
        assert outcome(rows, by_surname)[:2] == "--"
