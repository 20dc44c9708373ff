"""What people do in any grid, typing and copying, does no harm in this one."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.project.jobs import FOUND, Job, changed, state_of
from tests.ui.results.reviewing import Reviewer


def type_word(me, word):
    for letter in word:
        me.type(letter)


@pytest.mark.parametrize("tab", ["F6", "F7", "F8"])
def test_a_word_typed_on_any_cell_marks_nothing(me, job, tab):
    me.press(tab)
    start = state_of(job.review)
    for column in range(me.grid.rows.columnCount()):
        me.grid.go_to_column(column)
        type_word(me, "Anne skipdogly 14")
        me.press("Escape")
    assert state_of(job.review) == start and job.project.history.done == 0


def test_typing_over_a_cell_edits_it_but_only_enter_keeps_it(me, job):
    me.go_to("Name")
    type_word(me, "n")
    me.press("Down")
    assert job.project.history.done == 0 and "press Enter" in me.notice()
    me.click("a1")
    me.go_to("Name")
    type_word(me, "Anne")
    me.press("Return")
    assert me.cell("a1", "Name").text == "Anne" and job.groups() == FOUND


def test_letter_keys_are_chosen_remembered_and_work_only_on_the_status(qtbot, me, job):
    me.press("N")
    assert job.groups() == FOUND and "F9" in me.notice()
    me.press("F9", "N")
    assert job.groups() == FOUND[1:]
    me.go_to("Whole address")
    me.press("N")
    assert job.groups() == FOUND[1:]
    assert Reviewer(qtbot, job).grid.letters_mark


def test_a_whole_address_is_edited_by_its_parts(me, job):
    me.go_to("Whole address")
    me.press("F2")
    dialog = me.panel.marker.parts
    assert list(dialog.fields) == ["Address", "Town", "Postcode"]
    dialog.fields["Town"].setText("Selby")
    QTest.keyClick(dialog, Qt.Key.Key_Return)
    cell = me.cell("a1", "Whole address")
    assert (cell.text, cell.original) == ("14 High Street, Selby, YO1 7HH", "14 High Street, York, YO1 7HH")
    assert job.review.cells.edits == {0: {"Town": "Selby"}}


def test_copy_takes_the_cell_or_the_chosen_rows_as_shown_and_as_text(qtbot, tmp_path, monkeypatch):
    monkeypatch.setattr("workbench.ui.results.extracting._MOST_COPIED_AT_ONCE", 1)
    me = Reviewer(qtbot, Job.start(tmp_path, changed("a1", Notes="=1+1")))
    for heading, copied in ("Postcode", "YO1 7HH"), ("Notes", "'=1+1"):
        me.go_to(heading)
        me.press("Ctrl+C")
        assert QApplication.clipboard().text() == copied
    for column in set(range(me.grid.rows.columnCount())) - {me.column("Ref"), me.column("Notes")}:
        me.panel.columns.arranger.set_hidden(column, True)
    me.press("Ctrl+Shift+C")
    assert QApplication.clipboard().text() == "Select\ta1\t'=1+1\n"
    me.press("Shift+Down", "Ctrl+C")
    assert QApplication.clipboard().text() == "Select\ta1\t'=1+1\nDrop\ta2\t\n"


@pytest.mark.parametrize(("word", "reviewed"), [("Drop", 0), ("Keep", 0), ("Accept", 1)])
def test_a_bulk_mark_reviews_no_group_unless_it_is_a_verdict_on_groups(me, job, word, reviewed):
    me.panel.filters.set_condition("Ref == 'a3'")
    me.wait()
    next(action for action in me.panel.marker.bulk.actions() if word in action.text()).trigger()
    me.confirm(True)
    assert job.review.counts.reviewed == reviewed


def test_a_whole_address_as_it_is_shown_can_be_searched_for(me):
    address = me.cell("a1", "Whole address").text
    me.press("Ctrl+F")
    me.type(address)
    me.press("Return")
    assert "," in address and {ref[0] for ref in me.lines()} == {"a"}
