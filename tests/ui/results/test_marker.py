"""Every marking action, through real key presses."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QToolBar

from tests.project.jobs import FOUND, state_of

A, B, C = FOUND
CTRL = Qt.KeyboardModifier.ControlModifier


@pytest.mark.parametrize(
    ("keys", "groups", "mailed"),
    [
        (["Down", "Alt+S"], FOUND, ["a2"]),
        (["Down", "Alt+K"], FOUND, ["a1", "a2"]),
        (["Down", "Down", "Down", "Alt+O"], [A[:3], B, C], ["a1", "a4"]),
        (["Shift+Down", "Alt+P"], [A[:2], A[2:], B, C], ["a1", "a4"]),
        (["Alt+N"], [B, C], A),
        (["Alt+A"], FOUND, ["a1"]),
        (["Alt+Y"], FOUND, ["a1"]),
        (["Space", "Shift+Space", "Down", "Down", "Down", "Shift+Down", "Alt+G"], [A + B, C], ["a1"]),
        (["Alt+L", "Space", "Alt+Up", "Alt+Down", "Alt+Down", "Alt+G"], [A + C, B], None),
    ],
)
def test_each_key_is_one_step_that_undoes_and_redoes(me, job, keys, groups, mailed):
    start, lines = state_of(job.review), me.lines()
    me.press(*keys)
    assert job.groups() == groups and mailed in (None, job.mailed("a"))
    assert "1 of" in me.panel.counts.text() or job.review.counts.reviewed != 1
    end = state_of(job.review)
    me.press("Ctrl+Z")
    assert state_of(job.review) == start != end and sorted(me.lines()) == sorted(lines)
    me.press("Ctrl+Y")
    assert state_of(job.review) == end


def test_a_new_select_rises_to_the_top_of_its_band_and_the_cursor_follows(me):
    me.press("Down", "Down", "Alt+S")
    assert me.lines()[0] == me.cursor() == "a3"
    assert (me.cell("a3", "Status").text, me.cell("a1", "Status").text) == ("Select", "Drop")


def test_accept_goes_to_the_next_group_still_to_review(me):
    me.press("Space", "Alt+A", "Ctrl+Home", "Alt+A")
    assert me.cursor() == "c1"
    me.press("Ctrl+Z")
    assert me.cursor() == "a1"


def test_the_counts_follow_each_mark(me):
    assert me.panel.counts.text().startswith("12 rows = 7 to mail + 5 dropped")
    me.press("Down", "Alt+K")
    assert "8 to mail + 4 dropped" in me.panel.counts.text() and "1 of 3 groups" in me.panel.counts.text()
    me.press("Alt+D")
    assert "7 to mail + 5 dropped" in me.panel.counts.text()


@pytest.mark.parametrize(("yes", "mailed"), [(False, ["a1"]), (True, [])])
def test_dropping_the_last_kept_row_asks_first(me, job, yes, mailed):
    me.press("Alt+D")
    assert job.mailed("a") == ["a1"]
    me.confirm(yes)
    assert job.mailed("a") == mailed


def test_letters_typed_in_an_open_menu_mark_nothing(me, job):
    menu = me.window.menuBar().addMenu("&Mark")
    menu.addActions(me.panel.mark_actions)
    other = me.window.menuBar().addMenu("&View")
    other.addAction("&Zoom")
    other.popup(me.window.pos())
    QTest.keyClick(me.window.windowHandle(), Qt.Key.Key_O, Qt.KeyboardModifier.AltModifier)
    other.close()
    assert job.project.history.done == 0


def test_a_refusal_says_why(me):
    me.click("u1")
    me.press("Alt+O")
    assert "Only a row in a group" in me.notice()


def test_the_mouse_does_the_same(me, job):
    me.click("u1")
    me.click("u2", CTRL)
    merge = next(action for action in me.panel.marker.marks if action.iconText() == "Merge")
    QTest.mouseClick(me.panel.findChild(QToolBar).widgetForAction(merge), Qt.MouseButton.LeftButton)
    assert ["u1", "u2"] in job.groups()


@pytest.mark.parametrize("on_a_worker", [False, True])
def test_select_all_marks_everything_in_one_step(me, job, monkeypatch, on_a_worker):
    for module in ("marker", "browser") * on_a_worker:
        monkeypatch.setattr(f"workbench.ui.results.{module}.MOST_ROWS_AT_ONCE", 3)
    me.press("Ctrl+A", "Alt+N")
    assert job.groups() == []
    me.press("Ctrl+Z")
    assert job.groups() == FOUND


def test_a_bulk_mark_acts_on_the_rows_that_pass_the_filter(me, job):
    me.press("Ctrl+F")
    me.type("tarrent")
    me.press("Return")
    assert me.lines() == A and job.project.history.done == 0
    next(action for action in me.panel.marker.bulk.actions() if "Select" in action.text()).trigger()
    me.confirm(True)
    assert job.mailed("a") == ["a3"]


def test_a_cell_is_edited_in_the_project_only(me, job):
    me.press(*["Right"] * me.column("Name"), "F2")
    me.type("Sir Sidney Dank")
    me.press("Return")
    assert (me.cell("a1", "Name").text, me.cell("a1", "Name").original) == ("Sir Sidney Dank", "Mr John Tarrant")
    assert job.project.history.done == 1 and "Sidney" not in job.file.read_text()
    assert job.export("cleaned")[0]["Name"] == "Sir Sidney Dank"
    me.press("Ctrl+Z")
    assert me.cell("a1", "Name").original is None and job.project.out_of_date == ""


def test_a_row_is_added_and_taken_away_again(me, job):
    me.press("Ctrl+Shift+N")
    dialog = me.panel.marker.new_row
    for name, text in ("Ref", "n1"), ("Name", "Dr Helen Marsh"):
        QTest.keyClicks(dialog.fields[name], text)
    QTest.keyClick(dialog, Qt.Key.Key_Return)
    me.activate()
    assert me.cursor() == "n1" and job.export("cleaned")[-1]["Name"] == "Dr Helen Marsh"
    me.press("Ctrl+Z")
    assert "n1" not in me.lines() and job.review.counts.rows == 12
