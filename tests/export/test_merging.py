from decimal import Decimal

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from workbench.api import dedupe
from workbench.core.errors import InputError, SettingError

RITA = "Ms Rita Madden | 4 Elm Road | LS6 1AA"
IN_ORDER = {"grouping.identify_master": False}


def ritas(headings, *rows):
    return "\n".join([f"Name | Address | Postcode | {headings}", *(f"{RITA} | {row}" for row in rows)])


def merged(job, *lists, rules, more=None, **output):
    return job(*lists, settings={"merge": {"columns": rules}, **IN_ORDER, **(more or {})}, **output)


def test_each_rule_gives_its_value_and_says_from_where(job):
    done = merged(
        job,
        ritas(
            "Own | Early | Usual | Long | New | Old | Least | Most | Total | Tags | Gift Aid | Last Updated",
            "  | N/A | Gold | ab | a | a | 30/12/2021 | £95 | £132.00 | Raffle | Y | 2021-11-24",
            "x |  | BRONZE | abcd | b | b | 02/02/2019 | £1,200.50 | £1,000.50 | Legacy; raffle | N | 2024-02-02",
            "y | c | Bronze | wxyz |  | c | 01/01/2024 | £300 |  | Gala |  | 2025-06-01",
            "z | d | Bronze |  | d | d |  |  | £20.00 | Legacy | Y | ",
        ),
        rules={
            **{"Own": "select", "early": "first_filled", "Usual": "commonest", "Long": "longest", "New": "newest"},
            **{"Old": "oldest", "Least": "min", "Most": "max", "Total": "sum", "Tags": "list", "gift_aid": "strictest"},
        },
        more={"sources.0.columns": {"Usual": "ignore"}},
        fill_blanks=True,
    )
    assert done.lines("cleaned")[1][3:] == [
        *("", "c", "Bronze", "abcd", "b", "a", "02/02/2019", "£1,200.50", "£1,152.50", "Raffle; Legacy; Gala", "N"),
        "2021-11-24",
        "Early from a 3; Usual from a 3; Long from a 2; New from a 2; Least from a 2; Most from a 2; "
        "Total from a 1, a 2, a 4; Tags from a 1, a 2, a 3; Gift Aid from a 2",
    ]
    assert done.column("marked", "Total") == ["£132.00", "£1,000.50", "", "£20.00"]


@pytest.mark.parametrize(
    ("cells", "total"),
    [
        (["0.1", "0.2"], "0.3"),
        (["0.30000000000000004", "1"], "1.3"),
        (["90071992547409.91", "0.01", "0.01"], "90071992547409.93"),
        (["1.200,50 €", "0,75 €"], "1.201,25 €"),
        (["($5.00)", "$2.50"], "($2.50)"),
        (["20.0000", "1.5000"], "21.5000"),
        (["-0.25", "0.2"], "-0.05"),
        (["20.5", "20.5", "3"], "44"),
        (["", "7"], "7"),
        (["007", ""], "007"),
        (["", "N/A"], ""),
    ],
)
def test_a_sum_is_exact_and_written_as_the_column_is(job, cells, total):
    assert merged(job, ritas("Total", *cells), rules={"Total": "sum"}).column("cleaned", "Total") == [total]


@settings(max_examples=5, deadline=None, derandomize=True)
@given(st.lists(st.integers(-(10**13), 10**13), min_size=2, max_size=14))
def test_any_pence_add_up(job, pence):
    done = merged(job, ritas("Total", *(f"{Decimal(one) / 100:.2f}" for one in pence)), rules={"Total": "sum"})
    assert Decimal(done.column("cleaned", "Total")[0]) == Decimal(sum(pence)) / 100


@pytest.mark.parametrize(
    ("rule", "cells", "words"),
    [
        (
            "sum",
            ["20", "see notes"],
            'Total cannot be merged by “Add them up” (sum): a row 3 holds "see notes", which is not an amount',
        ),
        ("max", ["01/02/2020", "03/02/2020", "soon"], 'a row 4 holds "soon", which is not a date'),
        ("sum", ["£20", "$5"], 'a row 2 holds "£20" and a row 3 holds "$5", which are in different units'),
    ],
)
def test_a_cell_that_cannot_be_used_is_named(job, rule, cells, words):
    with pytest.raises(InputError) as refusal:
        merged(job, ritas("Total", *cells), rules={"Total": rule})
    assert words in str(refusal.value)


def test_a_row_with_no_copies_keeps_whatever_it_holds_and_a_group_its_own_currency(job):
    omar, una = "Omar Tull | 1 Ash Lane | YO1 7HH", "Una Birtle | 9 Dock Road | HU1 1AA"
    rows = ritas("Total", "£1", "£2", "£3") + f"\n{omar} | see notes\n{una} | $4\n{una} | $5"
    assert merged(job, rows, rules={"Total": "sum"}).column("cleaned", "Total") == ["£6", "see notes", "$9"]


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        ({"Totl": "sum"}, "no list to mail has a column Totl. Did you mean Total?"),
        ({"Total": "newest"}, "no column says when each row was last updated"),
        ({"Address": "list"}, "Address is part of a name or address"),
        ({"Total": "sum", "total": "max"}, "Total and total are one column"),
    ],
)
def test_a_rule_that_cannot_be_followed_is_refused(job, rules, words):
    with pytest.raises(SettingError) as refusal:
        merged(job, ritas("Total", "1"), rules=rules)
    assert words in str(refusal.value)


def test_months_and_decimal_marks_are_read_as_the_country_writes_them(job):
    rows = ritas("Gift | Total", "3. Mai 2024 | 1.200", "Oktober 2024 | 50", "März 2023 | ")
    done = merged(job, rows, rules={"Gift": "max", "Total": "sum"}, more={"nationality": "de"})
    assert [done.column("cleaned", name) for name in ("Gift", "Total")] == [["Oktober 2024"], ["1.250"]]


def test_lists_may_differ_in_their_headings_and_in_how_they_write(job):
    done = merged(
        job,
        (ritas("Email | Last Gift | Total", "r@example.org | 24/11/2021 | 1,000.50"), {"priority": 1}),
        (
            ritas("E-mail Address | last_gift | Total", "rita@example.org | 03/25/2020 | 2,25", " | 02/03/2024 | "),
            {"priority": 2},
        ),
        rules={"E-mail Address": "longest", "Last Gift": "max", "Total": "sum"},
    )
    assert done.lines("cleaned")[1][3:6] == ["rita@example.org", "03/02/2024", "1,002.75"]


MOVER = """Name | Address 1 | Address 2 | Town | Postcode | Last Updated
    Edda Voss | Flat 2 | 31 Priory Crescent | Bridlington | YO16 7SE | 2016-03-04
    Edda Voss | 5 Larch Close | | Yeovil | BA21 4RW | 2026-09-19
    Edda Voss | | | Stoke-on-Trent | | 2026-10-01"""


@pytest.mark.parametrize(
    ("rules", "line"),
    [
        ({"Town": "newest"}, 2),
        ({"Address 1": "newest", "Address 2": "newest", "Town": "newest"}, 2),
        ({"Address 1": "longest", "Town": "oldest", "Postcode": "newest"}, 2),
        ({"Town": "longest"}, 1),
    ],
)
def test_an_address_is_always_one_rows_whole_address(job, rules, line):
    done = merged(job, MOVER, rules=rules, more={"levels": ["name_only"]})
    assert [row[1:5] for row in done.lines("cleaned")[1:]] == [done.lines("marked")[line][1:5]]


def test_filling_a_line_brings_its_address_but_moves_no_one(job):
    rows = """Name | Address 1 | Address 2 | Postcode
        Edda Voss | 5 Larch Close | | BA21 4RW
        Edda Voss | 31 Priory Crescent | Marton | YO16 7SE
        Edda Voss | 5 Larch Cl | Preston | BA21 4RW"""
    done = merged(job, rows, rules={"Address 2": "first_filled"}, more={"levels": ["name_only"]})
    assert done.lines("cleaned")[1][1:] == ["5 Larch Cl", "Preston", "BA21 4RW", "address from a 3"]


def test_a_household_pools_its_gifts_and_refusals_but_not_birth_dates_or_consent(job):
    rows = """Name | Address | Postcode | Date of Birth | Total | Gift Aid | Email OK
        Isla Fenn | 14 High Street | CT23 6RF | | 5 | | Y
        Rory Fenn | 14 High Street | CT23 6RF | 1999-03-21 | 6 | Y | N"""
    rules = {
        "Name": "longest",
        "Date of Birth": "max",
        "Total": "sum",
        "Gift Aid": "strictest",
        "Email OK": "strictest",
    }
    done = merged(job, rows, rules=rules, more={"levels": ["family"]})
    assert done.lines("cleaned")[1][3:7] == ["", "11", "", "N"]


def test_the_strictest_answer_to_an_opt_out_is_yes_and_its_email_stays_behind(job):
    done = merged(
        job,
        ritas("Email | Do Not Email | Newsletter", "r@example.org | N | Y", "rita@example.org | Y | ask Bob"),
        rules={"Do Not Email": "strictest", "Newsletter": "strictest", "Email": "longest"},
    )
    assert done.lines("cleaned")[1][3:6] == ["r@example.org", "Y", "ask Bob"]


def test_nothing_comes_from_a_suppression_list_or_an_excluded_row(job):
    rows = """Name | Address | Postcode | Email | Mobile | Total | Gone Away
        Edda Voss | 5 Larch Close | BA21 4RW | edda.voss@example.org | 07700 900314 | 1 |
        Edda Voss | 5 Larch Cl | BA21 4RW | edda.voss@example.org | 07700 900314 | 2 |
        Edda Voss | 31 Priory Crescent | YO16 7SE | edda.voss@example.org | 07700 900314 | 40 | Y"""
    stop = (
        "Name | Address | Postcode | Total | Secret\nOmar Voss | 5 Larch Close | BA21 4RW | 500 | x",
        {"role": "suppress"},
    )
    assert merged(job, rows, stop, rules={"Total": "sum"}).column("cleaned", "Total") == ["3"]
    with pytest.raises(SettingError, match="no list to mail has a column Secret"):
        merged(job, rows, stop, rules={"Secret": "list"})


def test_a_very_large_group_names_only_its_first_rows(job):
    done = merged(job, ritas("Total", *["1"] * 25), rules={"Total": "sum"})
    assert done.column("cleaned", "Total") == ["25"]
    assert done.column("cleaned", "dedupe_filled")[0].endswith("a 9, a 10 and 15 more")


def test_every_rule_copes_with_a_list_that_has_no_duplicates(job):
    rules = ["first_filled", "commonest", "longest", "newest", "oldest", "min", "max", "sum", "list", "strictest"]
    rows = ritas(" | ".join([*(f"X{rule}" for rule in rules), "Last Updated"]), " | ".join(["1"] * 10 + ["2020-01-02"]))
    done = merged(job, rows, rules={f"X{rule}": rule for rule in rules} | {"Address": "commonest"})
    assert done.lines("cleaned")[1][3:] == [*["1"] * 10, "2020-01-02", ""]


def test_the_id_map_names_each_drop_and_what_it_became(job):
    house = "Ref | Name | Address | Postcode\n" + "\n".join(f"{ref} | {RITA}" for ref in ("007", "008"))
    done = job((house, {"priority": 1}), (ritas("Total", "1"), {"priority": 2}), files=["id_map"])
    assert done.lines("id_map") == [
        ["source", "ref", "surviving_source", "surviving_ref"],
        ["a", "008", "a", "007"],
        ["b", "1", "a", "007"],
    ]


def test_the_mailing_file_has_the_merged_address_and_values(job):
    columns = [{"heading": name, "value": value} for name, value in (("First", "Line1"), ("Seen", "`Last Updated`"))]
    more = {"levels": ["name_only"], "mailing": {"columns": columns}}
    done = merged(job, MOVER, rules={"Town": "newest", "Last Updated": "max"}, more=more, files=["mailing"])
    assert done.lines("mailing")[1:] == [["5 Larch Close", "2026-10-01"]]


def test_a_frames_sums_are_numbers():
    rita = {"Name": "Ms Rita Madden", "Address": "4 Elm Road", "Postcode": "LS6 1AA"}
    frame = pd.DataFrame([rita | {"Total": 0.1, "Gifts": 2}, rita | {"Total": 0.2, "Gifts": 3}])
    cleaned = dedupe(frame, {"merge": {"columns": {"Total": "sum", "Gifts": "sum"}}}).cleaned
    assert cleaned[["Total", "Gifts"]].to_numpy().tolist() == [[0.3, 5]]
    assert (cleaned.dtypes[frame.columns] == frame.dtypes).all()


def test_answers_are_read_in_the_lists_language(job):
    anna = "Anna | Brandt | Lindenweg 4 | 50667 | Köln"
    rows = f"Vorname | Nachname | Straße | PLZ | Ort | Lastschrift\n{anna} | ja\n{anna} | nein"
    assert merged(job, rows, rules={"Lastschrift": "strictest"}).column("cleaned", "Lastschrift") == ["nein"]


def test_with_the_id_map_a_drops_refusals_pass_to_its_select_unless_a_rule_says_otherwise(job):
    rows = ritas("Do Not Email | Do Not Call | Email Consent", "N | N | Y", "Y | Y | N")
    done = merged(job, rows, rules={"Do Not Call": "select"}, files=["cleaned", "id_map"])
    assert done.lines("cleaned")[1][3:] == ["Y", "N", "N", "Do Not Email from a 2; Email Consent from a 2"]
