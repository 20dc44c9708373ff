import pytest

from tests.engine.lists import AWAY, FIRMS, HOME, at_home, joined, missed, outcome, wrongly_joined

ONE_FIRM = """
Marks & Spencer plc ~ Marks and Spencer P.L.C.; Harlow Tools LLC ~ The Harlow Tools Company, Inc.
Wal-Mart ~ Walmart Inc; B&Q ~ B and Q plc; AT&T ~ A T & T Inc; J.P. Morgan ~ JPMorgan; McDonald's ~ McDonalds
7-Eleven ~ 7 Eleven; Bell Inn, The ~ The Bell Inn; Tranter Bros ~ Tranter Brothers; Café Rouge ~ CAFE ROUGE LTD
Kestrel Fund II ~ Kestrel Fund 2; Royal Bank of Scotland ~ RBS; Osprey Enginering ~ Osprey Engineering Pty Ltd
"""
TWO_FIRMS = """
Vale Dental ~ Vale Roofing; Apex Dental ~ Apex Rental; ABC Taxis ~ ABD Taxis; J Smith & Sons ~ P Smith & Sons
Smith & Jones ~ Smith & James; Harlow Holdings ~ Harlow Trading; Harlow North Ltd ~ Harlow South Ltd
Kestrel Property Fund VII ~ Kestrel Property Fund VIII; Osprey No 1 Ltd ~ Osprey No 2 Ltd; Dr A Patel ~ Dr B Patel
1234567 Ontario Inc ~ 1234568 Ontario Inc; St Mary's Infant School ~ St Mary's Junior School; BT ~ BP
St Mary's Primary School ~ St Mark's Primary School; Leeds City Council ~ Leeds City College; N/A ~ N/A
Tranter Homes 2019 Ltd ~ Tranter Homes 2020 Ltd; Merlin Fund A ~ Merlin Fund B
"""


@pytest.mark.parametrize("level", ["business", "company_only"])
def test_legal_forms_spacing_and_punctuation_never_separate_firms(level):
    assert missed(ONE_FIRM, settings={"levels": level}, columns=FIRMS) == []


@pytest.mark.parametrize("level", ["business", "company_only"])
def test_firms_in_one_building_stay_apart(level):
    assert wrongly_joined(TWO_FIRMS, settings={"levels": level}, columns=FIRMS) == []


def test_different_numbers_separate_firms_even_when_loose_and_with_one_phone():
    def row(name, number):
        return f"{name} | {number} Cavendish Road | LE2 7PG | 0116 496 0{number:03}"

    pairs = "Osprey 1 Ltd ~ Osprey 2 Ltd; Studio 54 ~ Studio 45; Osprey 1 Ltd ~ Osprey 1"
    assert list(joined(pairs, row, {"tightness": "loose"}, f"{FIRMS}|phone").values()) == [False, False, True]


def test_different_numbers_separate_firms_that_share_an_office():
    office = f"{HOME} | 0116 496 0123 | office@osprey.example | osprey.example"
    assert outcome([f"Osprey {n} Ltd | {office}" for n in (1, 2)], columns=f"{FIRMS}|phone|email|website") == "--"


def test_branches_are_two_businesses_and_one_company():
    rows = [f"Harlow Tools Ltd | {HOME}", f"Harlow Tools | {AWAY}"]
    assert [outcome(rows, {"levels": level}, FIRMS) for level in ("business", "company_only")] == ["--", "AA"]


def test_a_short_name_does_not_join_two_longer_ones():
    rows = at_home("Vale Motor Repairs", "Vale Motor Repairs Ltd", "Vale Motor", "Vale Motor Hire", "Vale Motor Hire")
    assert outcome(rows, columns=FIRMS) in ("AAABB", "AABBB", "AA-BB")


def test_people_with_no_company_do_not_share_one():
    rows = ["Self-employed", "self employed", "Retired", "RETIRED", "Home Ltd", "Home Limited"]
    assert outcome(rows, {"levels": "company_only"}, "company") == "----AA"
