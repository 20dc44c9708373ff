from datetime import date, datetime, timedelta

import pytest

from workbench.project.review import marking

RULES = [{"type": "lookup", "table": "countries", "source": "Country", "target": "ISO"}]
DONE = "Name|Country|ISO|Done|Note\nIvo Marsden|France|XX|TRUE|a\nUna Birtle|Spain|XX||b"


def test_only_rows_that_are_normalised_get_the_state_and_the_time(job):
    columns = job.run(DONE, rules=RULES, state_column="Done", date_column="When", all_records=False)
    assert (columns["ISO"], columns["Done"], columns["When"][0]) == (["XX", "ES"], ["TRUE", "true"], "")
    assert abs(datetime.now() - datetime.fromisoformat(columns["When"][1])) < timedelta(hours=2)
    assert job.run(DONE, rules=RULES, state_column="Done")["ISO"] == ["FR", "ES"]


@pytest.mark.parametrize(("days", "wanted"), [(0, ["FR"] * 4), (1, ["FR", "FR", "", ""]), (2, ["FR", "FR", "FR", ""])])
def test_recent_days(job, days, wanted):
    today, yesterday, earlier = (date.today() - timedelta(ago) for ago in range(3))
    changed = [f"{today}T09:30:00Z", f"{yesterday:%d/%m/%Y} 23:59", f"{earlier}", ""]
    text = "\n".join(["Name|Country|Changed", *(f"Ivo Marsden|France|{day}" for day in changed)])
    assert job.run(text, rules=RULES, modified_column="Changed", recent_days=days)["ISO"] == wanted


def test_a_forced_row_is_normalised_and_its_flag_reset(job):
    text = "Name|Country|Done|Force\nIvo Marsden|France|true|true\nUna Birtle|Spain|true|"
    columns = job.run(text, rules=RULES, state_column="Done", all_records=False, force_column="Force")
    assert (columns["ISO"], columns["Force"]) == (["FR", ""], ["false", ""])


@pytest.mark.parametrize(("on_create", "wanted"), [(True, "IT"), (False, "")])
def test_a_row_added_in_the_grid(job, on_create, wanted):
    job.run(DONE, rules=RULES, on_create=on_create)
    job.project.take(marking.add_row(job.project.review, 0, {"Name": "Rory Pell", "Country": "Italia"}))
    assert job.again()["ISO"] == ["FR", "ES", wanted]
    assert job.again()["ISO"] == ["FR", "ES", wanted]


@pytest.mark.parametrize(
    ("check_on_save", "edit", "wanted"),
    [
        (True, {"Country": "Italia"}, "IT"),
        (False, {"Country": "Italia"}, "XX"),
        (True, {"Note": "c"}, "XX"),
        (True, {"Name": "Ivor Marsden"}, "FR"),  # the blocking key reads it
    ],
)
def test_an_edit_clears_the_state(job, check_on_save, edit, wanted):
    keys = [{"column": "Block", "inputs": [["Surname", 4]]}]
    job.run(DONE, rules=RULES, blocking_keys=keys, state_column="Done", all_records=False, check_on_save=check_on_save)
    job.project.take(marking.edit(job.project.review, 0, edit))
    assert job.again()["ISO"][0] == wanted


def test_undoing_the_edit_restores_the_state(job):
    job.run(DONE, rules=RULES, state_column="Done")
    job.project.take(marking.edit(job.project.review, 0, {"Country": "Italia"}))
    assert job.project.review.cells.row(0)["Done"] == "false"
    job.project.undo()
    assert job.project.review.cells.row(0)["Done"] == "TRUE"


def test_a_state_column_is_not_read_as_a_region(job):
    text = "Name|Country|Address|State\nIvo Marsden|France|1 Ash Lane|false"
    assert "dedupe_Region" not in job.run(text, rules=RULES, state_column="State")
