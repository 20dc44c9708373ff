"""Settling a kind of doubt, following a notice, and dropping a suppression file on the window."""

from dataclasses import replace

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tests.project.jobs import write
from tests.project.review.doubtful import DOUBTFUL, HEADINGS
from tests.ui.driving import PEOPLE, press, type_into, write_list
from workbench import engine
from workbench.core.matching import Doubt
from workbench.core.roles import Role
from workbench.project import running
from workbench.project.review import marking
from workbench.project.review.outstanding import notices_of
from workbench.ui.dialogs.export_purposes import PRINT, UPDATE
from workbench.ui.results.browser import Mode
from workbench.ui.widgets.tasks import Worker


def settle(operator):
    workers = operator.window.findChildren(Worker)
    for _ in range(2):
        operator.qtbot.wait(1)
        operator.qtbot.waitUntil(lambda: not any(worker.busy for worker in workers), timeout=60_000)


def roles(operator):
    return [source.role for source in operator.project.settings.sources]


def test_a_kind_is_settled_by_keyboard_with_its_effect_told_before_and_after_and_taken_back(operator, tmp_path):
    operator.drop(write(tmp_path / "members.csv", DOUBTFUL, HEADINGS))
    operator.run()
    panel = operator.window.results.panel
    for key in "F7", "Alt+J":
        QTest.keySequence(panel.grid, key)
        settle(operator)
    assert panel.topics.doubt is Doubt.LIKE_FORENAMES and "like forenames" in panel.questions.question.text()
    assert "Doubt: Like forenames" in panel.why.toPlainText()
    QTest.keyClick(panel.grid, Qt.Key.Key_D, Qt.KeyboardModifier.ControlModifier)
    settle(operator)
    dialog = panel.settling.dialog
    assert [label.text() for label in dialog.effects.values()] == [
        "6 to mail (no change).",
        "5 to mail (1 fewer).",
    ]
    dialog.buttons["drop"].click()
    settle(operator)
    assert "6 before, 5 now (1 fewer)" in panel.notice.label.text() and panel.tabs.tabText(1) == "Review queue (2)"
    press(panel.notice, "Take Back")
    settle(operator)
    assert operator.project.settings.doubts.like_forenames is None and operator.project.review.counts.cleaned == 6


def test_notices_are_folded_lead_to_their_rows_and_give_a_role(operator, tmp_path, monkeypatch):
    notices = (
        engine.Notice("About <b>two</b> rows.", np.array([2, 3])),
        engine.Notice("About nothing."),
        engine.Notice("About a column.", offer=engine.RoleOffer(0, "Ref", Role.KEEP_APART)),
    )
    monkeypatch.setattr(running, "run", lambda *given, **named: replace(engine.run(*given, **named), notices=notices))
    operator.drop(write_list(tmp_path / "people.csv"))
    operator.run()
    grid = operator.window.results.panel.grid
    assert [bar.label.text() for bar in operator.notices] == ["About a column."]
    press(operator.notices[0], "2 More Notices")
    for button, rows in ("Show 2 Rows", 2), ("Back to All Rows", 4):
        press(operator.notices[1], button)
        settle(operator)
        assert grid.rows.rowCount() == rows
    operator.notices[1].dismissed.emit()
    press(operator.notices[0], "Use as “Keep apart” and Run")
    operator.wait()
    assert operator.project.result.settings.sources[0].columns == {"Ref": Role.KEEP_APART}
    assert operator.notices[0].buttons[-1].text() == "1 More Notice"
    operator.window.commands.show_notices.trigger()
    assert len(operator.notices) == 3


def test_a_suppression_file_dropped_beside_a_list_suppresses_unless_that_is_undone(operator, tmp_path):
    operator.drop(write_list(tmp_path / "people.csv"))
    operator.run()
    operator.drop(write_list(tmp_path / "deceased_goneaway.csv", PEOPLE[2:3]))
    assert roles(operator) == ["mail", "suppress"] and not operator.news
    operator.run()
    assert operator.project.review.counts.suppressed == 1
    press(operator.window.banners.lists, "Mail It Instead")
    operator.drop(write_list(tmp_path / "guests.csv"))
    assert roles(operator) == ["mail"] * 3


def test_a_suppression_file_by_itself_is_offered_as_one_and_becomes_one_when_a_list_joins_it(operator, tmp_path):
    operator.drop(write_list(tmp_path / "Do Not Mail 2025.csv", PEOPLE[2:3]))
    assert roles(operator) == ["mail"] and "must not be mailed" in operator.window.banners.lists.label.text()
    operator.drop(write_list(tmp_path / "people.csv"))
    assert roles(operator) == ["suppress", "mail"]
    window = operator.window
    assert window.form.lists.view.item(1).text().startswith("Do Not Mail")  # where it will stay
    window.workspace.draft.set("sources.0.role", "seed")
    assert "to be mailed: Do Not Mail 2025.csv" in window.banners.lists.label.text()
    press(window.banners.lists, "Suppress Again")
    assert roles(operator) == ["suppress", "mail"] and window.banners.lists.isHidden()


def test_a_list_with_few_addresses_is_offered_a_run_for_email_which_is_no_run_to_print(operator, tmp_path):
    rows = [
        ["Ann Hale", "14 High Street", "ann@example.org", "N"],
        ["Bea Roe", "", "bea@example.org", "Y"],
        ["Cal Vane", "", "cal@example.org", "N"],
    ]
    operator.drop(write_list(tmp_path / "news.csv", rows, ["Name", "Address", "Email", "Email Opt Out"]))
    operator.run()
    window = operator.window
    assert operator.control("channel").box.currentText() == "Auto: Post"
    press(operator.notices[0], "Run for Email")
    operator.wait()
    assert operator.project.review.counts.excluded == 1
    assert window.results.panel.notice.buttons[0].text() == "Show Changes"
    operator.project.take(marking.keep(operator.project.review, np.array([1])))
    window.workspace.draft.set("mailing.quantity", 2)
    window.commands.export.trigger()
    dialog = window.export_dialog
    assert dialog.purposes.buttons[PRINT].isChecked() and dialog.other_channel.isVisible()
    assert "Mailed by your decision" in notices_of(operator.project.review)[-1].text
    dialog.purposes.buttons[UPDATE].click()
    assert operator.project.settings.output.fill_blanks and dialog.other_channel.isHidden()
    dialog.reject()
    assert not operator.project.settings.output.fill_blanks


def test_a_lists_own_condition_is_checked_as_it_is_typed(operator, tmp_path):
    operator.drop(write_list(tmp_path / "people.csv"))
    line = operator.control("sources.0.exclude_when").line
    type_into(line.edit, "Twon == 'BATH'")
    assert "Town" in line.reason.text() and operator.window.workspace.draft.problems
    type_into(line.edit, "Town == 'BATH'")
    assert operator.project.settings.sources[0].exclude_when == "Town == 'BATH'"


def test_export_leads_to_the_unanswered_queue_and_why_quotes_what_excluded_a_row(operator, tmp_path):
    notes = "", "", "<b>Keen</b>; died in 2024", ""
    rows = [[*row[1:], note] for row, note in zip(PEOPLE, notes, strict=True)]
    operator.drop(write_list(tmp_path / "people.csv", rows, ["Name", "Address", "Town", "Postcode", "Notes"]))
    operator.run()
    window, panel = operator.window, operator.window.results.panel
    settle(operator)
    panel.why.compare(2, None)
    assert "(deceased). Notes: “<b>Keen</b>; died in 2024”." in panel.why.toPlainText()
    window.show_mailing()
    window.commands.export.trigger()
    assert "has 1 unanswered case." in window.export_dialog.caution.label.text()
    press(window.export_dialog.caution, "Review")
    assert panel.isVisible() and panel.browser.mode is Mode.QUEUE and window.form_dock.isHidden()
