"""Hiding, moving and freezing the grid's columns."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from tests.project.jobs import ROWS
from tests.ui.results.reviewing import Reviewer


def test_columns_are_hidden_moved_and_frozen_by_key_and_stay_so(qtbot, me, job):
    me.go_to("Score")
    me.press("Ctrl+0")
    me.go_to("Whole address")
    me.press("Alt+Shift+Left", "Ctrl+9")
    me.grid.setColumnWidth(me.column("Name"), 222)
    arranged = me.headings()
    assert arranged[:5] == ["Status", "Group", "Whole address", "Name", "Doubt or cause"]
    me.press("F7")
    assert me.headings() == arranged
    job.run([*ROWS, ["u5", *ROWS[8][1:]]])
    again = Reviewer(qtbot, job)
    assert [one for one in again.headings() if one != "Change"] == arranged
    assert again.grid.headings.frozen()[-1] == again.column("Whole address")
    assert again.grid.columnWidth(again.column("Name")) == 222


def test_the_dialog_hides_moves_and_resets_but_keeps_the_status(me):
    usual = me.headings()
    me.press("Ctrl+4")
    dialog = me.panel.columns.dialog
    for place in 0, 1:
        dialog.list.setCurrentRow(place)
        QTest.keyClick(dialog.list, Qt.Key.Key_Space)
    dialog.list.setCurrentRow(2)
    dialog.down.click()
    assert me.headings()[:3] == ["Status", "Whole address", "Name"] and dialog.frozen.value() == 2
    dialog.reset.click()
    assert me.headings() == usual and me.grid.headings.frozen_count == 3


def test_a_frozen_column_stays_in_sight_and_answers_the_mouse(me):
    me.window.resize(700, 500)
    grid, name = me.grid, me.column("Name")
    me.wait()
    box = grid.visualRect(grid.rows.index(4, name))
    before = grid.viewport().grab(box.adjusted(0, 0, -3, 0)).toImage()
    me.press("End")
    assert grid.horizontalScrollBar().value() > 0
    assert grid.viewport().grab(box.adjusted(0, 0, -3, 0)).toImage() == before
    QTest.mouseClick(grid.viewport(), Qt.MouseButton.LeftButton, pos=box.center())
    assert (grid.line, grid.currentIndex().column()) == (4, name) and grid.horizontalScrollBar().value() > 0
    QTest.mouseClick(grid.headings.viewport(), Qt.MouseButton.LeftButton, pos=QPoint(box.center().x(), 8))
    me.wait()
    assert grid.headings.sorted_by == (name, False)
    me.press("Right")
    assert grid.visualRect(grid.currentIndex()).left() >= grid.headings.frozen_width()


def test_a_frozen_column_is_resized_by_its_edge_while_the_rest_are_scrolled(me):
    me.window.resize(700, 500)
    me.wait()
    me.press("End")
    headings, width = me.grid.headings, me.grid.columnWidth(me.column("Name"))
    edge = QPoint(headings.frozen_width(), 8)
    QTest.mousePress(headings.viewport(), Qt.MouseButton.LeftButton, pos=edge)
    QTest.mouseMove(headings.viewport(), edge + QPoint(20, 0))
    QTest.mouseRelease(headings.viewport(), Qt.MouseButton.LeftButton, pos=edge + QPoint(20, 0))
    assert me.grid.columnWidth(me.column("Name")) == width + 20
