"""Every setting of a list, changed in a project that has run. The re-run must equal a new project's run.

A list's settings are fixed in a batch, so it is the project that must know when to make another.
"""

import pytest
import xlsxwriter

from tests.engine.changes import NORMALISE_CHANGES, UNTIDY, UNTIDY_COLUMNS, comparable, normalised_cells
from tests.engine.lists import cells_of
from tests.project.jobs import HEADINGS, ROWS, Job, write
from workbench.core.errors import InputError
from workbench.core.progress import Progress
from workbench.files.loading import load_list, save_layout
from workbench.project.project import Project
from workbench.project.review import marking
from workbench.settings.catalogue import describe
from workbench.settings.editing import from_plain
from workbench.settings.sources import Source

# The second list's settings before, and the other value. The first list is always the same.
LIST_CHANGES = {
    "path": ({}, "ragged.csv"),
    "name": ({"role": "suppress", "path": "ragged.csv"}, "Stop"),
    "role": ({}, "seed"),
    "priority": ({}, 0),
    "level": ({"role": "suppress"}, "address"),
    "dedupe_within": ({}, False),
    "columns": ({}, {"Name": "ignore"}),
    "blocks": ({"path": "blocks.csv"}, {"Home Address": 2, "Home Postcode": 2, "Work Address": 1, "Work Postcode": 1}),
    "exclude_when": ({}, "Town == 'Leeds'"),
    "sheet": ({"path": "book.xlsx", "sheet": "North"}, "South"),
    "delimiter": ({}, ";"),
    "encoding": ({"path": "accents.csv"}, "cp1252"),
    "header_row": ({}, 2),
    "widths": ({}, [3, 60]),
    "layout": ({"layout": "none"}, "No names"),
    "on_bad_row": ({"path": "ragged.csv"}, "stop"),
}


def test_every_setting_of_a_list_has_a_change():
    tested = {*LIST_CHANGES, *(f"normalise.{name}" for name in NORMALISE_CHANGES)}
    # check_on_save acts on an edit, and not on a run.
    assert {setting.name for setting in describe(Source)} == tested | {"normalise.check_on_save"}


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(tmp_path / "first.csv", [ROWS[0], ROWS[10]])
    write(tmp_path / "second.csv", [*ROWS[1:10], ROWS[11]])
    write(tmp_path / "ragged.csv", [ROWS[1], ["z1", "", *ROWS[4][2:]], ROWS[5][:4]])
    write(tmp_path / "accents.csv", [["e1", "Mr Jöhn Tárránt", *ROWS[0][2:]]])
    write(
        tmp_path / "blocks.csv",
        [
            ["Ann Lowe", "3 Mill Lane", "LE2 7PG", "Unit 12, Harbour Trading Estate", "TR11 2AN"],
            ["A Lowe", "3 Mill Lane, Oadby", "LE2 7PG", "", ""],
        ],
        ["Name", "Home Address", "Home Postcode", "Work Address", "Work Postcode"],
    )
    with xlsxwriter.Workbook(tmp_path / "book.xlsx") as book:
        for name, row in ("North", ROWS[1]), ("South", ROWS[4]):
            sheet = book.add_worksheet(name)
            sheet.write_row(0, 0, HEADINGS)
            sheet.write_row(1, 0, row)
    return tmp_path


def seen(job, settings):
    """All that a run under these settings gives, or its refusal."""
    job.project.set_settings(settings)
    try:
        result = job.run().review.result
    except InputError as refusal:
        return str(refusal)
    return comparable(result), normalised_cells(job.project.run_batch, settings)


def check_rerun(new_job, before, after):
    job = new_job(before)
    first, rerun, fresh = seen(job, before), seen(job, after), seen(new_job(after), after)
    assert not isinstance(first, str) and first != rerun == fresh


@pytest.mark.sweep
@pytest.mark.parametrize("name", LIST_CHANGES)
def test_after_a_lists_setting_changes_a_rerun_equals_a_fresh_run(folder, name):
    beside, value = LIST_CHANGES[name]
    if name == "layout":
        nameless = from_plain({"sources": [{"path": "second.csv", "columns": {"Name": "ignore"}}]}).sources[0]
        save_layout(value, load_list(nameless, Progress()), Progress())
    first = {"path": "first.csv", "layout": "none"}
    before, after = (
        from_plain({"sources": [first, {"path": "second.csv"} | beside | more]}) for more in ({}, {name: value})
    )
    check_rerun(lambda settings: Job(folder, Project(settings)), before, after)


@pytest.mark.sweep
@pytest.mark.parametrize("name", NORMALISE_CHANGES)
def test_after_a_lists_own_normalise_setting_changes_a_rerun_equals_a_fresh_run(tmp_path, name):
    roles = dict(column.split("=") for column in UNTIDY_COLUMNS.split("|"))
    *rows, added = cells_of(UNTIDY)
    source = {"path": str(write(tmp_path / "untidy.csv", rows, list(roles))), "columns": roles}
    value, beside = NORMALISE_CHANGES[name]
    before, after = (
        from_plain({"nationality": "uk", "normalise": beside, "sources": [source | more]})
        for more in ({}, {"normalise": {name: value}})
    )

    def new_job(settings):
        job = Job(tmp_path, Project(settings)).run()
        job.project.take(marking.add_row(job.review, 0, dict(zip(roles, added, strict=True))))
        return job

    check_rerun(new_job, before, after)
