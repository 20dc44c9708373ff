"""Firms as whole rows: what their addresses, phones and departments add to their names."""

from itertools import combinations, product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.engine.lists import FIRMS, batch_of, outcome
from tests.engine.scoring.test_doubts import doubted
from workbench.core.matching import Level
from workbench.core.progress import Progress
from workbench.engine import prepare_batch
from workbench.engine.scoring.matcher import build_matcher
from workbench.settings.editing import from_plain

IN_THE_US = "company|address|town|region|postcode"
WITH_PHONES = f"{FIRMS}|phone"
DOUBTS_DROPPED = {"doubts.renamed": "drop", "doubts.related_organisation": "drop"}


def in_kelby(*rows):
    return [f"{row} | Kelby | OH | 44101" for row in rows]


@pytest.mark.parametrize(
    ("one", "other", "wanted"),
    [
        ("Kelby Pediatric Associates", "Kelby Podiatric Associates", "-- renamed"),
        ("Keenan Recruitment", "Cannon Recruitment", "--"),
        ("Tull Family Medical Center", "Wray Family Medical Center", "-- renamed"),
        ("Tull Psychiatric Hospital", "Wray Psychiatric Hospital", "-- renamed"),
        ("Norvia Kelby Hospital", "Tarvin Kelby Hospital", "-- renamed"),
        ("Kelby Hospital", "Kelby Oncology Hospital", "-- renamed"),
        ("Wray Memorial Hospital", "Norvia Medical Center", "-- renamed"),
        ("Norvia St Anne's Hospital", "Tarvin St Anne's Hospital", "AA"),
        ("Wray Regional Hospital", "Norvia Health Wray Hospita", "AA"),
        ("Wray County Health Center", "Wray Co. Health Center", "AA"),
    ],
)
def test_only_a_brand_may_differ_between_sole_occupants(one, other, wanted):
    assert doubted(in_kelby(f"{one} | 40 Dock Rd", f"{other} | 40 Dock Rd"), columns=IN_THE_US) == wanted


def test_a_hospital_on_one_floor_is_a_tenant():
    rows = in_kelby("Wray Hospital | 40 Dock Rd", "Norvia Wray Hospital | 40 Dock Rd, Suite 400")
    assert outcome(rows, columns=IN_THE_US) == "--"


@pytest.mark.parametrize(
    ("name", "one", "other", "wanted"),
    [
        ("Quillon Tools", "1206 Highway 62", "1206 Tarvin Drive", "AA"),
        ("First Baptist Church", "1206 Highway 62", "1206 Tarvin Drive", "--"),
        ("Quillon Tools", "1206 N Main St", "1206 S Main St", "--"),
        ("Quillon Tools", "1206 3rd St", "1206 4th St", "--"),
        ("Kelby Hospital", "500 Porter Ave", "500 Porter St", "AA"),
    ],
)
def test_a_rare_firm_at_one_number_in_one_postcode_is_one_site(name, one, other, wanted):
    assert outcome(in_kelby(f"{name} | {one}", f"{name} | {other}"), columns=IN_THE_US) == wanted


def test_one_phone_at_one_door_outweighs_the_towns_name():
    rows = [f"The Palm | 9001 Dock Blvd | {town} | 310-555-0111" for town in ("Kelby", "West Tarvin")]
    assert outcome(rows, columns="company|address|town|phone") == "AA"


@pytest.mark.parametrize(
    ("one", "other", "wanted"),
    [
        ("Kelby Rowing Club | 4 Dock Rd | Kelby | OH | 44101", "Kelby Rowing Club | 9 Elm St | Kelby | OH | 44101", 1),
        ("Kelby Rowing Club | 4 Dock Rd | Kelby | OH | 44101", "Kelby Rowing Club | Suite 9 | Kelby | OH | 44101", 1),
        ("Kelby Rowing Club | 4 Dock Rd | Kelby | OH | 44101", "Kelby Rowing Club | 9 Elm St | Kelby | TX | 75001", 0),
        ("Quillon Tools | 4 Dock Rd | Kelby | OH | 44101", "Quillon Tools | 9 Elm St | Kelby | TX | 75001", 1),
        (
            "Kelby Hospital | 4 Dock Rd | Kelby | OH | 44101",
            "Kelby General Hospital | 9 Elm St | Kelby | OH | 44101",
            0,
        ),
    ],
)
def test_a_body_named_for_its_town_moves_only_under_that_name_and_within_its_state(one, other, wanted):
    assert doubted([one, other], columns=IN_THE_US) == "--" + " moved" * wanted


def test_departments_part_two_addresses_but_not_one():
    def rows(*addresses):
        return [f"{row} | {unit}" for row, unit in zip(in_kelby(*addresses), ("Sales", "Research"), strict=True)]

    columns, here = f"{IN_THE_US}|department", "Quillon Tools | 4 Dock Rd"
    assert doubted(rows(here, here), columns=columns) == "AA"
    assert doubted(rows(here, "Quillon Tools | 9 Elm St"), columns=columns) == "--"


def at_the_centre(*practices):
    return [f"{name} | Tarvin Health Centre, 4 Dock Road, Leeds | LS1 4AB | {phone}" for name, phone in practices]


def test_neighbours_named_after_their_building_are_in_doubt_only_without_phones_of_their_own():
    names = "Tarvin Health Centre - Dr Tull", "Tarvin Health Centre - Dr Wray"
    found = [
        doubted(at_the_centre(*zip(names, ("0113 496 0111", phone), strict=True)), columns=WITH_PHONES)
        for phone in ("", "0113 496 0742")
    ]
    assert found == ["-- renamed", "--"]


def test_a_dropped_doubt_does_not_chain_a_buildings_firms():
    rows = at_the_centre(
        ("Tarvin Health Centre - Dr Tull", "0113 496 0111"),
        ("Tarvin Health Centre - Dr Wray", "0113 496 0742"),
        ("Tarvin Health Centre - Dr Hale", ""),
    )
    assert outcome(rows, DOUBTS_DROPPED, WITH_PHONES) in ("A-A", "-AA")


def test_a_dropped_doubt_does_not_chain_sibling_sites():
    sites = ("Quillon Nursery North", "4 "), ("Quillon Nursery South", "90 "), ("Quillon Nursery Trust", "")
    rows = [f"{name} | {number}Dock Road, Leeds | LS1 4AB | 0113 496 0111" for name, number in sites]
    rows[1] = rows[1].replace("0111", "0742")
    assert outcome(rows, DOUBTS_DROPPED, WITH_PHONES)[:2] != "AA"


FURTHER = {"town": "Kelby", "phone": "01632 960551", "email": "office@example.org", "department": "Sales"}
STARTS = "", "Norvia", "Tarvin", "John", "J", "St Anne's"
ENDS = "", "Hospital", "Medical Centre", "Group", "Services", "Restaurant", "Builders", "Builders Ltd", "Hospital Trust"


@settings(max_examples=3, deadline=None, derandomize=True)
@given(st.permutations(sorted(FURTHER)), st.integers(0, len(FURTHER) - 1), st.randoms(use_true_random=False))
def test_one_more_field_in_agreement_never_breaks_a_firms_match(roles, count, draw):
    names = [" ".join(filter(None, words)) for words in product(STARTS, ("Kelby", "Wray", "Kelby Wray"), ENDS)]
    rows = [[name, draw.choice(["500 Porter Road", "500 Porter Street"]), "LE2 7PG"] for name in names]
    a, b = np.array(list(combinations(range(len(rows)), 2))).T
    chosen = from_plain({"levels": "business"})

    def matched(roles):
        batch = batch_of([[*row, *(FURTHER[role] for role in roles)] for row in rows], "|".join([FIRMS, *roles]))
        matcher = build_matcher(prepare_batch(batch, chosen, Progress()).fields(), Level.BUSINESS, chosen)
        return matcher.verdicts(matcher.score(a, b)).matched

    before = matched(roles[:count])
    for further in roles[count:]:
        broken = before & ~matched([*roles[:count], further])
        assert [(rows[x], rows[y]) for x, y in zip(a[broken], b[broken], strict=True)] == [], further
