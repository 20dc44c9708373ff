import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tests.ui.driving import PEOPLE, press, read_list, write_list
from workbench.project.review.cases import review_queue
from workbench.project.review.display.questions import case_detail

NEWCOMER = ["5", "Mr Omar Khan", "2 Canal Street", "Hull", "HU5 2QT"]


@pytest.fixture
def january(operator, tmp_path):
    """The operator has made row 2 the select."""
    operator.drop(write_list(tmp_path / "january.csv"))
    operator.run()
    QTest.keyClick(operator.window.results.panel.grid, Qt.Key.Key_Down)
    QTest.keyClick(operator.window.results.panel.grid, Qt.Key.Key_S, Qt.KeyboardModifier.AltModifier)
    return operator


@pytest.fixture
def february(tmp_path):
    return write_list(tmp_path / "february.csv", [*PEOPLE[:3], NEWCOMER])


def mailed(operator, folder):
    operator.wait()
    operator.run()
    return [row["Ref"] for row in read_list(operator.export(folder) / "cleaned.csv")]


@pytest.mark.parametrize("name", ["february.csv", "january.csv"], ids=["new name", "overwritten"])
def test_next_months_file_is_offered_last_months_decisions(january, open_operator, february, tmp_path, name):
    january.window.close()
    later = open_operator()
    later.drop(february.replace(tmp_path / name))
    assert "january.csv" in later.news
    press(later.window.banners.news, "Use That Project")
    assert mailed(later, tmp_path / "out") == ["2", "3", "5"]


def test_a_newer_copy_dropped_on_the_project_can_replace_the_old(january, february, tmp_path):
    january.drop(february)
    press(january.window.banners.news, "Replace the Old List")
    assert mailed(january, tmp_path / "out") == ["2", "3", "5"] and len(january.project.lists) == 1


def test_the_lists_panel_replaces_a_file(january, february, answer_file_dialog, tmp_path):
    answer_file_dialog(february)
    january.window.form.lists.relink_button.click()
    assert mailed(january, tmp_path / "out") == ["2", "3", "5"]


def test_a_list_with_other_columns_gets_no_offer(january, tmp_path):
    for add, ref in (True, "Id"), (False, "URN"):
        other = write_list(tmp_path / f"{ref}.csv", headings=[ref, "Contact", "Street", "City", "Postcode"])
        january.window.documents.open([other], add=add)
        january.wait()
        assert not january.news


def test_a_project_with_no_work_in_it_is_not_offered(operator, february, tmp_path):
    operator.drop(write_list(tmp_path / "january.csv"))
    operator.run()
    operator.window.documents.open([february])
    operator.wait()
    assert not operator.news


def test_a_lapsed_decision_is_told_after_the_run_and_named_in_the_queue(january, tmp_path):
    write_list(tmp_path / "january.csv", [PEOPLE[0], ["2", "Mr Jon Tarrant", *PEOPLE[1][2:]], *PEOPLE[2:]])
    january.run()
    told = january.notices[0].label.text()
    assert "has lapsed" in told and "january row 3" in told
    review = january.project.review
    detail = case_detail(review, review_queue(review), 0)
    assert "chose as the select: 2, Mr J Tarrant, 14 High St" in detail


def test_what_changed_outlasts_a_second_run(january, february):
    january.window.workspace.relink(0, february)
    january.wait()
    for _ in range(2):
        january.run()
        assert january.window.results.panel.notice.label.text().startswith("Since the previous edition: 1 row new")


def test_quitting_during_the_first_run_keeps_the_set_up(operator, open_operator, february):
    operator.drop(february)
    operator.window.workspace.draft.set("tightness", "tight")
    operator.window.commands.run.trigger()
    operator.window.close()
    later = open_operator()
    later.window.documents.open(list(later.window.documents.recent()))
    later.wait()
    assert later.project.settings.tightness == "tight" and later.project.settings.sources[0].path == str(february)
