from tests.ui.driving import choose, type_into, write_list
from workbench.core.progress import Progress
from workbench.engine import Batch
from workbench.files.loading import load_list
from workbench.settings.editing import from_plain
from workbench.settings.grouping import MasterPriority, Preference
from workbench.settings.sources import Source


def add_line(control, column):
    control.add_button.click()
    choose(control.lines[-1].column, column)
    return control.lines[-1]


def test_a_preference_is_worded_for_its_column(form, draft, gifts):
    control = form.reveal("grouping.prefer").control
    assert form.currentWidget() is form.tabs["Best Record"]
    assert add_line(control, "Last Gift").end.currentText() == "The latest"
    choose(add_line(control, "Total").end, "The lowest")
    control.add_button.click()
    assert draft.settings.grouping.prefer == (Preference(highest="Last Gift"), Preference(lowest="Total"))


def test_a_column_is_merged_in_one_way_only(form, draft, gifts):
    row = form.reveal("merge.columns")
    choose(add_line(row.control, "Total").rule, "Add them up")
    second = add_line(row.control, "Total")
    assert "twice" in row.problem.text()
    choose(second.column, "Status")
    assert draft.settings.merge.columns == {"Total": "sum", "Status": "first_filled"} and not draft.problems


def test_a_rule_that_the_lists_cannot_follow_is_explained_at_once(form, gifts):
    control = form.reveal("merge.columns").control
    choose(add_line(control, "Status").rule, "From the newest row")
    assert "no column says when" in control.warning.text()
    choose(control.lines[0].rule, "List them all")
    assert control.warning.isHidden()


def test_the_first_rule_offered_suits_the_column(form, draft, tmp_path):
    headings = ["Name", "Address", "ZIP", "Phone", "Gift Aid", "Do Not Email", "Total"]
    rows = [["Ann Lowe", "4 Elm Street", "27601", "9195550100", aid, "Y", "5"] for aid in "YN"]
    draft.set("sources", [source := Source(str(write_list(tmp_path / "gifts.csv", rows, headings)))])
    draft.loaded = [load_list(source, Progress())]
    draft.set_lists(Batch([draft.loaded[0].mailing]), None)
    control = form.reveal("merge.columns").control
    offered = [add_line(control, heading).rule.currentData() for heading in headings[2:]]
    assert offered == ["first_filled", "first_filled", "strictest", "strictest", "max"]
    choose(control.lines[0].rule, "Add them up")
    assert "“Add them up”" in control.warning.text() and "_" not in control.warning.text()


def test_a_jobs_column_that_no_list_has_is_not_lost(form, draft, gifts):
    draft.replace(from_plain({"merge.columns": {"Tags": "list"}}))
    add_line(form.reveal("merge.columns").control, "Last Gift")
    assert draft.settings.merge.columns == {"Tags": "list", "Last Gift": "max"}


def test_points_are_given_by_a_built_condition_and_read_as_words(form, draft, gifts):
    control = form.reveal("grouping.master_priorities").control
    control.add_button.click()
    control.dialog.accept()
    assert "Choose a column" in control.dialog.problem.text()
    line = control.dialog.controls["when"].builder.lines[0]
    choose(line.column, "Last Gift")
    choose(line.test, "is before")
    type_into(line.edit, "2026-01-01")
    type_into(control.dialog.controls["score"].edit, "-20")
    control.dialog.accept()
    assert draft.settings.grouping.master_priorities[-1] == MasterPriority("`Last Gift` < '2026-01-01'", -20)
    assert control.view.currentItem().text() == "−20 if Last Gift is before 2026-01-01"
