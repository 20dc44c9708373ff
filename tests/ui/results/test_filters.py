"""Filters that are built by picking, counted, and exported as shown."""

import pytest

from tests.project.jobs import FOUND, HEADINGS, ROWS, Job, changed, write
from tests.ui.driving import choose, read_list, type_into
from tests.ui.results.reviewing import Reviewer

GIFTS = {"a2": ("£1,200.00", "02/01/2026"), "b1": ("£95.00", "15/12/2025"), "u1": ("£100.00", "31/01/2016")}


@pytest.fixture
def giver(qtbot, tmp_path):
    rows = [[*row, *GIFTS.get(row[0], ("", ""))] for row in ROWS]
    return Reviewer(qtbot, Job.start(tmp_path, rows, [*HEADINGS, "Total", "Last Gift"]))


@pytest.mark.parametrize(
    ("heading", "test", "value", "passing"),
    [
        ("Total", "is at least", "100", ["a2", "u1"]),
        ("Last Gift", "is on or after", "01/01/2026", ["a2"]),
        ("Whole address", "contains", "ln, leeds", ["b2"]),
    ],
)
def test_a_filter_is_picked_on_the_cursors_column(giver, heading, test, value, passing):
    giver.go_to(heading)
    giver.press("Ctrl+G")
    dialog = giver.panel.column_filter.dialog
    choose(dialog.builder.lines[0].test, test)
    type_into(dialog.builder.lines[0].edit, value)
    dialog.accept()
    giver.activate()
    filters = giver.panel.filters
    assert giver.job.refs(giver.panel.browser.passing) == passing and heading in filters.condition_chip.text()
    assert filters.count.isVisible() and filters.count.text().startswith(f"{len(passing)} row")
    filters.condition_chip.click()
    giver.wait()
    assert len(giver.lines()) == len(ROWS) and not filters.count.isVisible()


def test_a_cells_value_filters_every_list_whatever_its_heading_and_sees_edits(me, job):
    guests = write(
        job.folder / "g.csv",
        [["g1", "Al Tull", "2 Weir Close", "Leeds", "LS1 4AP"]],
        ["Id", "Name", "Street", "City", "Zip"],
    )
    job.set("sources", [*job.project.settings.sources, {"path": str(guests)}]).run().edit("u3", Town="Leeds")
    me.wait()
    me.click("b1")
    me.go_to("Town")
    me.press("Ctrl+Shift+G")
    assert sorted(me.lines()) == ["b1", "b2", "g1", "u3"]


def test_a_faulty_condition_says_why_and_can_be_cleared(me):
    me.panel.filters.set_condition("Twon == 'LEEDS'")
    me.wait()
    assert me.lines() == [] and "Town" in me.grid.placeholder
    me.press("Ctrl+K")
    assert len(me.lines()) == len(ROWS)


def test_rows_are_exported_as_shown_guarded_and_never_over_an_input(qtbot, tmp_path, answer_file_dialog):
    job = Job.start(tmp_path, changed("a2", Notes="=1+1"))
    me = Reviewer(qtbot, job.add_list("stop", [["z1", *ROWS[8][1:]]], role="suppress").run())
    me.panel.columns.arranger.set_hidden(me.column("Score"), True)
    me.panel.filters.set_condition("Ref in ('a2', 'u1')")
    me.wait()
    assert me.panel.filters.count.text().startswith("2 rows pass; 6 are shown")
    answer_file_dialog(tmp_path / "rows")
    me.panel.extracts.export_shown.trigger()
    me.wait()
    rows = read_list(tmp_path / "rows.csv")
    assert list(rows[0]) == me.headings() and [row["Ref"] for row in rows] == [*FOUND[0], "u1"]
    assert (rows[1]["Notes"], rows[-1]["Status"]) == ("'=1+1", "Suppressed")
    answer_file_dialog(tmp_path / "rows.csv")
    me.panel.extracts.export_passing.trigger()
    me.wait()
    assert [row["Ref"] for row in read_list(tmp_path / "rows.csv")] == ["a2", "u1"]
    before = job.file.read_bytes()
    answer_file_dialog(job.file)
    me.panel.extracts.export_shown.trigger()
    me.wait()
    assert "is an input" in me.notice() and job.file.read_bytes() == before
