"""The queue, the spot check, and the Why, Scores and Find panes."""

from PySide6.QtCore import QPointF, Qt
from PySide6.QtTest import QTest

from tests.project.jobs import FOUND


def open_whole_queue(me):
    me.press("F7")
    me.panel.topics.every_group.click()
    me.wait()


def test_the_queue_takes_one_key_for_each_decision(me, job):
    open_whole_queue(me)
    count = len(me.panel.browser.cases)
    for number in range(count):
        kind = me.panel.topics.current.cases
        assert me.panel.questions.question.text().startswith(f"{kind.index(number) + 1} of {len(kind)}")
        me.press("Alt+Y" if me.band() in (["u3", "u4"], *FOUND[:2]) else "Alt+N")
    assert job.groups() == [*FOUND[:2], ["u3", "u4"]]
    assert me.panel.tabs.tabText(1) == "Review queue (0)" and me.lines() == []
    me.press("Ctrl+Z")
    assert len(me.panel.browser.cases) == 1


def test_accept_in_the_queue_changes_nothing(me, job):
    open_whole_queue(me)
    me.press(*["Alt+A"] * len(me.panel.browser.cases))
    assert job.groups() == FOUND and job.review.counts.reviewed == 3


def test_undo_goes_back_to_the_question(me):
    open_whole_queue(me)
    first = me.band()
    me.press("Alt+N")
    assert me.band() != first
    me.press("Ctrl+Z")
    assert me.band() == first


def test_the_spot_check_gives_rates_with_intervals_and_they_are_exported(me, job):
    me.press("F8", "Alt+N", "Alt+N", "Alt+Y")
    detail = me.panel.questions.detail.text()
    assert "Wrongly dropped: 1 of 2, so 50.0% of 5 drops (95% interval" in detail
    assert "near misses: 0 of 1" in detail
    job.set("output.files", ["marked", "report"]).export()
    assert "50.0%" in (job.folder / "out" / "report.html").read_text("utf-8")


def test_why_explains_a_match_and_any_two_rows_that_did_not(me):
    me.press("Ctrl+J")
    me.click("c2")
    text = me.panel.why.toPlainText()
    assert "PRYCE" in text and "PRICE" in text and "Likely" in text and "Keys shared" in text
    assert "Rule “same door street and place”" in text and "Rule “equal”" not in text
    me.press("Alt+L")
    me.click("u1")
    text = me.panel.why.toPlainText()
    assert "NAIR" in text and "No match" in text and "share no key" in text
    me.press("Alt+G")
    me.click("c2")
    me.click("u1", Qt.KeyboardModifier.ControlModifier)
    assert "You decided that they are the same" in me.panel.why.toPlainText()


def test_find_goes_to_a_misspelt_name_even_when_it_is_filtered_out(me):
    me.panel.filters.showing.setCurrentText("Unique")
    me.press("Ctrl+Shift+F")
    me.type("Wendy Okafur")
    me.press("Return")
    assert "Okafor" in me.panel.finder.found.topLevelItem(0).text(0)
    me.press("Return")
    assert me.cursor() in FOUND[1] and me.grid.hasFocus()


def test_dragging_over_the_histogram_filters(me, job):
    me.press("Ctrl+H")
    chart, score = me.panel.scores.chart, int(job.review.base_scores[job.row("c1")])
    me.wait()
    start, end = (
        chart.mapFromScene(chart.getViewBox().mapViewToScene(QPointF(x, 1))) for x in (score - 0.4, score + 0.4)
    )
    QTest.mousePress(chart.viewport(), Qt.MouseButton.LeftButton, pos=start)
    QTest.mouseRelease(chart.viewport(), Qt.MouseButton.LeftButton, pos=end)
    me.wait()
    assert "c1" in me.lines() and "b1" not in me.lines()
    QTest.mouseClick(chart.viewport(), Qt.MouseButton.LeftButton, pos=end)
    me.wait()
    assert "b1" in me.lines()


def test_another_minimum_is_previewed_and_then_proposed(me, job, qtbot):
    me.press("Ctrl+H")
    minimum = int(job.review.base_scores[job.row("c1")]) + 1
    me.panel.scores.minimum.setValue(minimum)
    me.wait()
    assert "would no longer match" in me.panel.scores.effect.text()
    with qtbot.waitSignal(me.panel.settings_proposed) as proposal:
        me.panel.scores.apply.click()
    assert proposal.args[0].rules.individual.minimum_score == minimum


def test_the_card_follows_the_cursor_and_a_pick_leaves_the_cursor_where_it_is(me, job):
    me.press("Ctrl+I")
    assert sorted(job.refs(me.panel.card.model.record.rows)) == FOUND[0]
    me.press("Return")
    assert job.review.picks and me.cursor() == "a1"
    me.press("Ctrl+Z", "Ctrl+I", "Space")
    assert not job.review.picks and sorted(job.refs(me.panel.card.model.record.rows)) == FOUND[1]


def test_why_says_what_made_a_row_the_select(me):
    me.press("Ctrl+J")
    me.click("a4")
    assert (
        "Record a1 is mailed because it has more points: -4 for the other (Forename is shortened)"
        in me.panel.why.toPlainText()
    )
