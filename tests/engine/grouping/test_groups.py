"""Bridging, and the choice of the select."""

from collections import Counter

import pytest

from tests.engine.lists import HOME, PEOPLE, at_home, batch_of, dedupe, mailing, marks_of, outcome, selects
from workbench.engine.result import Status

WITH_REF = f"ref|{PEOPLE}"


def at_doors(*doors):
    return [f"Helen Okafor | {door}, Leicester | LE2 7PG" for door in doors]


BRIDGES = {
    "initial": at_home("John Hale", "J Hale", "Jane Hale"),
    "bare surname": at_home("John Smith", "Smith", "Jane Smith"),
    "short form": at_home("Christine Hale", "Chris Hale", "Christopher Hale"),
    "short form of two men": at_home("Edward Hale", "Ed Hale", "Edwin Hale"),
    "middle initial": at_home("John A Hale", "John Hale", "John P Hale"),
    "suffix": at_home("John Hale Jr", "John Hale", "John Hale Sr"),
    "gender": at_home("Mr J Hale", "Dr J Hale", "Mrs J Hale"),
    "title": at_home("Miss Ann Hale", "Ann Hale", "Mrs Ann Hale"),
    "partner": at_home("John & Mary Hale", "John Hale", "John & Susan Hale"),
    "flat": at_doors("Flat 1, 27 Mill Road", "27 Mill Road", "Flat 2, 27 Mill Road"),
    "house number": at_doors("27 Mill Road", "Mill Road", "29 Mill Road"),
    "range": at_doors("11 Mill Road", "11-15 Mill Road", "15 Mill Road"),
    "direction": at_doors("27 Mill Road North", "27 Mill Road", "27 Mill Road South"),
}


@pytest.mark.parametrize("rows", BRIDGES.values(), ids=BRIDGES)
def test_a_vague_row_never_joins_two_that_clash(rows):
    batch = batch_of(rows)
    assert outcome(batch) in ("AA-", "-AA")
    assert outcome(batch, {"grouping.aggressive_splitting": True}) == "---"


def test_a_bridging_row_stays_with_its_best_side():
    assert outcome(at_home("Jane Hale", "J A Hale", "John A Hale")) == "-AA"
    assert outcome(at_home("Jonathan Hale", "Jon Hale", "J Hale", "Jon Hale")) == "AAAA"


@pytest.mark.parametrize(
    ("houses", "wanted"),
    [
        (["Holcombe Lodge", "Holcombe Lode", "Holcmobe Lodge", "Holcombe Lidge"], 1),
        (["East Lodge", "", "West Lodge"], 2),
        (["Barn 12", "", "Barn 21"], 2),
    ],
)
def test_slips_for_one_house_name_join_but_two_houses_do_not(houses, wanted):
    marks = outcome([f"Ann Lowe | {house}, Mill Lane, Leicester | LE2 7PG" for house in houses])
    assert marks.count("-") + len(set(marks) - {"-"}) == wanted


def test_a_chain_of_typos_does_not_join_two_names():
    assert outcome(at_home("Ann Barton", "Ann Burton", "Ann Buxton", "Ann Buxley", "Ann Huxley")).count("A") < 4


def test_a_missing_address_does_not_join_two_namesakes():
    rows = """
    John Smith | 27 Mill Road | LE2 7PG | js@example.org |
    John Smith | | | js@example.org | 020 7946 0018
    John Smith | 9 Harbour Terrace | TR11 2AN | | 020 7946 0018
    """
    assert outcome(rows, columns=f"{PEOPLE}|email|phone") in ("AA-", "-AA")


def test_an_exact_keys_group_is_never_split():
    rows = [f"John Hale | {HOME} | 71", f"Jane Hale | {HOME} | 71", f"J Hale | {HOME} |"]
    settings = {"keys.exact": "`Account`", "grouping.aggressive_splitting": True}
    assert outcome(rows, settings, f"{PEOPLE}|Account=ignore")[:2] == "AA"


def test_the_select_is_by_priority_then_master_priorities_then_address_then_ref():
    short, full = "27 Cavendish Rd | LE2 7PG", "27 Cavendish Road, Leicester | LE2 7PG"
    rows = [f"1 | Mr J Hale | {short}", f"3 | Mr J Hale | {full}", f"2 | Mr J Hale | {full}"]
    assert selects(rows, columns=WITH_REF) == [2]
    rows.append(f"4 | Mr & Mrs J Hale | {short}")
    assert selects(rows, columns=WITH_REF) == [3]
    lists = [mailing(rows, WITH_REF, priority=2), mailing([f"5 | Mr Hale | {short}"], WITH_REF, "house", priority=1)]
    assert selects(lists) == [4]
    assert selects(lists, {"grouping.identify_master": False}) == [0]


def test_a_missing_postcode_counts_against_a_longer_address():
    assert selects(["Ann Lowe | 27 Cavendish Road, Leicester, Leicestershire |", f"Ann Lowe | {HOME}"]) == [1]


def test_master_priorities_are_summed():
    rows = [f"Ann Lowe | {HOME} | {more}" for more in ("a@example.org | | ", " | 020 7946 0018 | Gold")]
    scores = {"not empty(Email)": 10, "not empty(Phone)": 6, "`Tier` == 'gold'": 6}
    settings = {"grouping.master_priorities": [{"when": when, "score": score} for when, score in scores.items()]}
    assert selects(rows, settings, f"{PEOPLE}|email|phone|Tier=ignore") == [1]


@pytest.mark.parametrize(("refs", "lowest"), [(("10", "9", "011"), 1), (("B1", "", "A9"), 2), (("7", "7", "8"), 0)])
def test_refs_that_are_numbers_compare_as_numbers_and_may_repeat(refs, lowest):
    assert selects([f"{ref} | Ann Lowe | {HOME}" for ref in refs], columns=WITH_REF) == [lowest]


def test_a_seed_is_never_dropped_or_suppressed():
    rows = at_home("Ann Lowe", "Raj Sethi")
    stop = mailing(rows[1:], name="stop", role="suppress")
    status = dedupe([mailing(rows), mailing(rows * 2, name="seeds", role="seed", priority=9), stop]).marks.status
    assert status[:2].tolist() == [Status.DROP, Status.SUPPRESSED]
    assert set(status[2:6]) <= {Status.SELECT, Status.UNIQUE}


def test_shared_drops_spread_the_selects_among_equal_lists_only():
    rows = [f"Ann Lowe | {number} Mill Road | LE2 7PG" for number in range(1, 61)]
    lists = [mailing(rows, name=name, priority=priority) for name, priority in (("a", 1), ("b", 1), ("c", 2))]
    won = Counter(row // 60 for row in selects(lists, {"grouping.share_drops": True}))
    assert min(won[0], won[1]) > 15
    assert won[0] + won[1] == 60


def test_all_levels_run_at_once_and_the_first_decides():
    rows = f"""
    Ann Lowe | Harlow Tools | {HOME}
    Tom Lowe | Vale Dental | {HOME}
    Raj Sethi | Harlow Tools | {HOME}
    Ann Lowe | Vale Dental | 9 Harbour Terrace, Falmouth | TR11 2AN
    """
    wanted = {"family": "AA--", "individual": "----", "name_only": "A--A", "address": "AAA-", "business": "A-A-"}
    wanted["company_only"] = "ABAB"
    result = dedupe(rows, {"levels": list(wanted)}, "full_name|company|address|postcode")
    assert [marks_of(result, level) for level in range(6)] == list(wanted.values())
    assert result.marks.status.tolist() == [Status.SELECT, Status.DROP, Status.UNIQUE, Status.UNIQUE]
    assert result.marks.cause[1] == 0
