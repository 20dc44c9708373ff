import pytest

from tests.engine.lists import HOME, PEOPLE, dedupe, outcome
from workbench.engine.result import Status


def stopped(heading, cells):
    rows = [f"Ann Lowe | {house} Mill Lane, York | YO{house} 7HH | {cell}" for house, cell in enumerate(cells, 1)]
    return outcome(rows, {}, f"{PEOPLE}|{heading}")


def test_a_status_is_read_with_its_heading():
    cells = ["Invalid", "bad", "Not valid", "Valid", "Unknown"]
    assert stopped("Address Status=notes", cells) == "xxx--"
    for heading in "Status", "Email Status", "Email Address Status", "Previous Address Status":
        assert stopped(f"{heading}=notes", cells) == "-----"


def test_a_bracket_in_a_notes_column_is_about_the_name_before_it():
    cells = ["Gift for Thomas Hale (deceased)", "Ann Lowe (deceased)", "Left gift in Will (deceased)"]
    assert stopped("Notes=notes", cells) == "-xx"


def test_an_estate_in_a_list_of_organisations_is_one_of_them():
    rows = [
        "Estate of Norah Wick | 1 Mill Lane, York | YO1 7HH",
        "Estate of the late Tom Hale | 9 Bay Road, Hull | HU1 2AB",
    ]
    assert outcome(rows, {}, "company|address|postcode") == "-x"
    assert outcome([f"{row} |" for row in rows], {}, "company|address|postcode|full_name") == "xx"


def test_a_sentence_stops_only_the_person_that_it_is_about():
    own = ["Funeral 3 May 2024", "See obituary", "Passed peacefully at home", "Please take her off the list"]
    assert stopped("Notes=notes", own) == "xxxx"
    others = ["Her dog died", "Phone is dead", "Funeral of her husband 3 May 2024", "Did not take her off the list"]
    assert stopped("Notes=notes", others) == "----"


@pytest.mark.parametrize(
    ("remark", "select"),
    [
        ("Merged into 40217, do not mail", 1),
        ("Dupe of 40217", 1),
        ("Do not use this record, see the main record", 1),
        ("40217 merged into this record", 0),
        ("Not a duplicate of 40217", 0),
    ],
)
def test_a_remark_about_the_record_only_passes_it_over_as_the_select(remark, select):
    result = dedupe([f"Ann Lowe | {HOME} | {note}" for note in (remark, "")], {}, f"{PEOPLE}|Notes=notes")
    assert result.marks.status[[select, 1 - select]].tolist() == [Status.SELECT, Status.DROP]


def test_a_wish_for_the_mail_to_stop_counts_unless_it_is_denied():
    cells = ["Asked for the letters to stop", "Would rather we didn't write", "Does not want the letters to stop"]
    assert stopped("Notes=notes", [*cells, "The tree she planted has died"]) == "xx--"


def test_a_death_stops_the_same_name_with_a_slip_in_it():
    rows = [f"Dorothy Engstrom | {HOME} | Deceased", f"Dorthy Engstrom | {HOME} |", f"Doris Engstrom | {HOME} |"]
    assert outcome(rows, {}, f"{PEOPLE}|Notes=notes") == "xx-"
