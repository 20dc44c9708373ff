from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from tests.project.jobs import HEADINGS, ROWS, Job, changed, write
from tests.ui.results.reviewing import Reviewer
from workbench.project.review.display.columns import MarkColumn
from workbench.ui.results.painting import reads_right_to_left


def test_the_model_keeps_qts_rules(me, qtmodeltester):
    qtmodeltester.check(me.grid.rows)
    me.press("Alt+N", "Ctrl+Z")
    assert me.grid.rows.rowCount() == len(ROWS)


def test_what_differs_from_the_select_is_highlighted(me):
    assert me.cell("a3", "Name").other == "Mr John Tarrant"
    assert me.cell("a2", "Name").other is me.cell("a3", "Ref").other is me.cell("b2", "Notes").other is None
    picture, line = me.grid.viewport().grab().toImage(), me.lines().index("a3")
    columns = me.column("Ref"), me.column("Name")
    ref, name = (picture.pixel(me.grid.visualRect(me.grid.rows.index(line, n)).topRight()) for n in columns)
    assert ref != name


def test_a_heading_sorts_up_and_then_down(me):
    me.go_to("Town")
    town = QPoint(me.grid.headings.sectionViewportPosition(me.column("Town")) + 20, 8)
    for first in "u1", "a1":
        QTest.mouseClick(me.grid.headings.viewport(), Qt.MouseButton.LeftButton, pos=town)
        me.wait()
        assert me.lines()[0] == first


def test_rows_from_another_pane_are_shown_with_their_groups(me, job):
    me.panel.show_rows(job.rows("b2", "u1"), "Uncompared")
    me.wait()
    assert me.lines() == ["b1", "b2", "u1"]


def test_a_re_run_offers_a_view_of_what_changed(me, job):
    job.run([*ROWS, ["u5", *ROWS[8][1:]]])
    assert "1 row new, 1 group new" in me.notice()
    me.panel.notice.buttons[0].click()
    me.wait()
    assert me.lines() == ["u1", "u5"] and [me.cell(ref, "Change").text for ref in me.lines()] == ["", "New row"]


def test_a_suppression_shows_the_record_that_caused_it(me, job):
    job.add_list("deceased", [["z1", *ROWS[8][1:]]], role="suppress").run()
    me.press("Ctrl+J")
    me.click("u1")
    assert me.band() == ["u1", "z1"] and me.cell("u1", "Reason").text == "On suppression list deceased"
    assert "On suppression list deceased" in me.panel.why.toPlainText()
    assert "deceased #z1" in me.panel.why.toPlainText()
    me.press("Down", "Alt+K")
    assert "cannot be marked" in me.notice()


def test_names_laid_out_differently_are_compared_in_one_column(me, job):
    rows, headings = (
        [["g1", "Mr", "Bill", "Pryce", *ROWS[6][2:]]],
        ["Ref", "Title", "Forename", "Surname", *HEADINGS[2:]],
    )
    job.set(
        "sources", [*job.project.settings.sources, {"path": str(write(job.folder / "g.csv", rows, headings))}]
    ).run()
    me.wait()
    assert (me.cell("g1", "Whole name").text, me.cell("g1", "Whole name").other) == (
        "Mr Bill Pryce",
        "Mr William Pryce",
    )
    me.press(*["Right"] * me.grid.rows.columns.index(MarkColumn.NAME), "Alt+B")
    assert me.lines()[0] == "a1" and me.lines()[-1] in ("u1", "u2")


def test_markup_in_a_cell_stays_text(qtbot, tmp_path):
    me = Reviewer(qtbot, Job.start(tmp_path, changed("a1", Ref="<b>a1</b>")))
    me.press("Ctrl+J")
    me.click("<b>a1</b>")
    assert "<b>a1</b>" in me.panel.why.toPlainText()
    assert "&lt;b&gt;a1" in me.grid.rows.index(me.grid.line, me.column("Ref")).data(Qt.ItemDataRole.ToolTipRole)


def test_hebrew_reads_right_to_left(qtbot, tmp_path):
    assert reads_right_to_left("12 הרצל") and not reads_right_to_left("Zoë שלום") and not reads_right_to_left("12")
    me = Reviewer(qtbot, Job.start(tmp_path, changed("a1", Notes="שלום")))
    notes = me.grid.rows.index(0, me.column("Notes"))
    me.grid.setColumnWidth(notes.column(), 200)
    me.grid.scrollTo(notes)
    box = me.grid.visualRect(notes).adjusted(2, 2, -2, -2)
    picture = me.grid.viewport().grab(box).toImage()
    width, height = picture.size().toTuple()
    inked = [x for x in range(width) for y in range(height) if picture.pixel(x, y) != picture.pixel(0, 0)]
    assert min(inked) > width / 2


def test_with_no_results_it_offers_to_run(me, qtbot):
    me.panel.set_project(None)
    assert not me.grid.isVisible()
    assert not any(action.isEnabled() for action in me.panel.mark_actions if not action.isSeparator())
