import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.benchmarks.learning import started
from tests.benchmarks.selects import EARLIER, sound_share, write_list
from tests.engine.lists import AWAY, HOME, PEOPLE, at_home, batch_of, dedupe, mailing
from workbench.core.errors import SettingError
from workbench.core.progress import Progress
from workbench.engine import Status, run, why_preferred
from workbench.settings.editing import from_plain

MOVERS = f"{PEOPLE}|email|updated"
GIFTS = f"{PEOPLE}|Last Gift=ignore|Total=ignore"
CONTACTS = "full_name|job_title|company|address|postcode"
FIRM = f"Harlow Tools | {HOME}"


def selects(rows, changes=None, columns=PEOPLE):
    return (dedupe(rows, changes, columns).marks.status == Status.SELECT).nonzero()[0].tolist()


def at_doors(*doors):
    return [f"Ann Lowe | {door}" for door in doors]


# The last row is the best, though an earlier one has the lower ref and an address that is at least as long.
WORSE_FIRST = {
    "initial": at_home("J Hale", "J Hale", "John Hale"),
    "no forename": at_home("Mr Hale", "Mr John Hale"),
    "no title": at_home("Ann Lowe", "Mrs Ann Lowe"),
    "nickname": at_home("Bill Hale", "William Hale"),
    "nickname, with the commoner surname": at_home("Bill Price", "William Pryce"),
    "rarer surname": at_home("Ann Pryce", "Ann Price"),
    "slip in a surname": at_home("Ann Whitlcok", "Ann Whitlock"),
    "slip in a forename": at_home("Margaert Lowe", "Margaret Lowe"),
    "capitals": at_home("ANN LOWE", "ann lowe", "Ann Lowe"),
    "a remark": at_home("Ann Lowe (duplicate - do not use)", "Ann Lowe"),
    "slip in a street": at_doors("4 Churrch Lane, Leeds | LS6 1AA", "4 Church Lane, Leeds | LS6 1AA"),
    "half a surname": at_home("Ann Whitlock", "Ann Sayle-Whitlock"),
    "names changed over": at_home("Whitlock Ann", "Ann Whitlock"),
    "no number": at_doors("Cavendish Road, Leicester, Leics | LE2 7PG", HOME),
    "no flat": at_doors("27 Cavendish Road, Leicester, Leicestershire | LE2 7PG", f"Flat 2, {HOME}"),
    "half a postcode": at_doors("27 Cavendish Road, Leicester, Leics | LE2", HOME),
    "a letter for a digit": at_doors("4 Elm Road, Leeds | LS6 IAA", "4 Elm Road, Leeds | LS6 1AA"),
}


@pytest.mark.parametrize("rows", WORSE_FIRST.values(), ids=WORSE_FIRST)
def test_the_whole_name_and_the_complete_address_are_preferred(rows):
    assert selects(rows) == [len(rows) - 1]


def test_the_spelling_that_most_copies_share_beats_the_commoner_one():
    assert selects(at_home("Ann Thompson", "Ann Thomson", "Ann Thomson")) == [1]
    assert selects(at_doors("27 Cavendishh Road, Leicester | LE2 7PG", HOME, HOME)) == [1]


def test_a_common_name_does_not_beat_a_relative_s_rare_one():
    assert selects(at_home("Oriel Hale", "John Hale", "John Hale"), {"levels": "family"}) == [0]


def test_the_earlier_priorities_give_the_longest_address_and_lowest_ref():
    assert selects(at_home("J Hale", "John Hale"), EARLIER) == [0]


def test_the_newest_address_wins_and_then_its_best_row():
    rows = [("Ann Lowe", HOME, "12/30/2025"), ("A Lowe", AWAY, "01/02/2026"), ("Ann Lowe", AWAY, "")]
    rows = [f"{name} | {door} | ann.lowe@example.org | {day}" for name, door, day in rows]
    assert selects(rows, columns=MOVERS) == [2]
    assert selects(rows, {"grouping.master_priorities": []}, MOVERS) == [1]


def test_a_slip_in_the_newest_copy_is_not_a_new_address():
    doors = {"2026-01-01": "27 Cavendis Road, Leicester | LE2 7PG", "2020-01-01": HOME, "2021-01-01": HOME}
    assert selects([f"Ann Lowe | {door} | | {day}" for day, door in doors.items()], columns=MOVERS) == [1]


@pytest.mark.parametrize(
    ("priorities", "select"),
    [((None, None), 0), ((1, 1), 1), ((3, 3), 1), ((None, 1), 1), ((None, 2), 0), ((2, None), 1)],
)
def test_lists_with_no_priority_rank_in_order_and_equal_ones_tie(priorities, select):
    names = "J Hale", "John Hale"
    lists = [mailing(at_home(name), name=name, priority=one) for name, one in zip(names, priorities, strict=True)]
    assert selects(lists) == [select]


@pytest.mark.parametrize(
    ("prefer", "select"),
    [
        ([{"highest": "Last Gift"}], 2),
        ([{"lowest": "`last gift`"}], 1),
        ([{"highest": "Total"}], 1),
        ([{"lowest": "Total"}, {"lowest": "Last Gift"}], 3),
    ],
)
def test_preferences_are_typed_come_before_points_and_pass_over_blanks(prefer, select):
    cells = " | n/a", "24/11/2021 | £1,200.50", "02/02/2026 | £95", "30/12/2025 | £95.00"
    names = "Ann Lowe", "A Lowe", "A Lowe", "A Lowe"
    rows = [f"{name} | {HOME} | {more}" for name, more in zip(names, cells, strict=True)]
    assert selects(rows, {"grouping.prefer": prefer}, GIFTS) == [select]


def test_each_list_s_dates_are_read_in_its_own_order():
    days = {"ours": ("03/04/2026", "25/12/2020"), "theirs": ("05/01/2026", "12/25/2020")}
    lists = [
        mailing([f"Ann Lowe | {HOME} | {day} |", f"{name} Sethi | {AWAY} | {other} |"], GIFTS, name, priority=1)
        for name, (day, other) in days.items()
    ]
    assert selects(lists, {"grouping.prefer": [{"highest": "Last Gift"}]}) == [2]


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"grouping.prefer": [{}]}, "either highest or lowest"),
        ({"grouping.prefer": [{"highest": "Total", "lowest": "Total"}]}, "either highest or lowest"),
        ({"grouping.prefer": [{"highest": "Totl"}]}, "Did you mean Total"),
        ({"grouping.prefer": [{"highest": "Total"}]}, 'Total in row 2 of list is "ask Jo"'),
        ({"grouping.master_priorities": [{"when": "Total > 5", "score": 1}]}, 'Total in row 2 of list is "ask Jo"'),
        ({"grouping.master_priorities": [{"when": "misspelt(Nom)", "score": 1}]}, "No list has"),
        ({"rules.individual.post": [{"when": "misspelt(Town)", "action": "delete"}]}, "belongs in master priorities"),
    ],
)
def test_what_cannot_be_ranked_is_refused(changes, message):
    with pytest.raises(SettingError, match=message):
        dedupe([f"Ann Lowe | {HOME} | | {total}" for total in ("£20", "ask Jo")], changes, GIFTS)


def test_a_preferred_code_is_ordered_by_its_number():
    rows = [f"Ann Lowe | {HOME} | {code}" for code in ("S1000", "s999", "S01001")]
    picks = [{"grouping.prefer": [{end: "Code"}]} for end in ("lowest", "highest")]
    assert [selects(rows, one, f"{PEOPLE}|Code=ignore") for one in picks] == [[1], [2]]


def test_the_reason_for_a_select_is_the_first_thing_that_tells():
    batch = batch_of(
        [*at_home("Ann Whitlcok", "Ann Whitlock", "Ann Whitlock"), "Ann Whitlock | 27 Cavendish Rd | LE2 7PG"]
    )
    result = run(batch, from_plain({}), Progress())
    reasons = [why_preferred(batch, result, 1, other, Progress()) for other in (0, 2, 3)]
    assert any("misspelt(Surname)" in one.when for one in reasons[0].priorities)
    assert [one.reason for one in reasons] == ["it has more points", "its ref is lower", "its address is longer"]
    assert why_preferred(batch, result, 0, 1, Progress()) is None


def test_keep_mails_different_people_and_a_copy_is_dropped_for_its_own_person():
    people = [
        "Ann Dray | Clerk",
        "Ian Roe | MD",
        "Mr I Roe | MD",
        " | Owner",
        "U Sayle | Manager",
        "Una Sayle | Manager",
    ]
    changes = {"levels": "business", "grouping.keep": 3, "grouping.prefer": [{"lowest": "Seniority"}]}
    marks = dedupe([f"{one} | {FIRM}" for one in people], changes, CONTACTS).marks
    assert marks.cause.tolist() == [-1, -1, 1, 0, 5, -1]


def test_an_initial_does_not_make_two_people_one():
    rows = at_home("J Hale", "John Hale", "James Hale")
    assert selects(rows, {"levels": "family", "grouping.keep": 5, "grouping.identify_master": False}) == [0, 2]
    assert selects(at_home("J Hale", "John Hale"), {"grouping.keep": 2}) == [1]


@settings(max_examples=10)
@given(st.permutations(range(5)))
def test_the_select_does_not_depend_on_the_order_of_the_rows(order):
    names = "Ann Thistlewod", "Ann Thistlewood", "A Thistlewood", "Ann Thistelwood", "Ann Thistlewood"
    assert [order[row] for row in selects([f"{at} | {names[at]} | {HOME}" for at in order], None, f"ref|{PEOPLE}")] == [
        1
    ]


def test_the_select_is_nearly_always_a_sound_row(tmp_path):
    sound = write_list("uk", 2000, tmp_path / "uk.csv", seed=3)
    assert sound_share(started(tmp_path / "uk.csv", "individual", {}).result.marks, sound) >= 0.95
