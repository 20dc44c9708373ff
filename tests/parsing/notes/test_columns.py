from tests.engine.lists import PEOPLE, outcome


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
