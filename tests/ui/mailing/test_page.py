import pytest

from tests.ui.driving import PEOPLE, choose, press, read_list, type_into, write_list
from workbench.ui.dialogs.export_purposes import CLEAN, PRINT, UPDATE

MORE = [
    ["5", "Mr Alan Birtle", "<b>The Old Rectory On The Green</b>, Church Lane", "Ely", "CB7 4AB"],
    ["6", "Mrs Nora Vance", "", "", ""],
]


@pytest.fixture
def window(operator, tmp_path):
    operator.drop(write_list(tmp_path / "people.csv", [*PEOPLE, *MORE]))
    operator.window.commands.show_mailing.trigger()
    operator.window.mailing.run_button.click()
    operator.wait()
    return operator.window


def wait_for_pieces(qtbot, page, pieces):
    qtbot.waitUntil(lambda: page.tally.isEnabled() and page.tally.figures["Pieces to print"].text() == str(pieces))


def test_the_preview_steps_through_envelopes_and_sets_rows_aside(qtbot, window):
    page = window.mailing
    wait_for_pieces(qtbot, page, 4)
    assert page.envelope.lines == ["Mr John Tarrant", "14 High Street", "YORK", "YO1 7HH"]
    page.next_button.click()
    assert page.greeting.text().endswith("Dear Mrs Okafor") and page.place.text() == "2 of 4"
    page.views.setCurrentIndex(1)
    assert page.envelope.lines[0] == "Mr Alan Birtle" and "Rectory" in page.envelope.lines[1]
    page.views.setCurrentIndex(4)
    assert [page.table.rows.text(0, column) for column in (0, 1)] == ["no address", "Mrs Nora Vance"]
    page.views.setCurrentIndex(3)
    assert not page.envelope.lines and not page.next_button.isEnabled()


def test_the_counts_follow_the_form_and_the_file_is_what_was_shown(qtbot, operator, window, tmp_path):
    page, where = window.mailing, operator.control("mailing.where")
    where.button.click()
    line = where.dialog.builder.lines[0]
    choose(line.column, "Town")
    choose(line.test, "is not")
    choose(line.value, "Bath")
    qtbot.waitUntil(lambda: where.dialog.builder.verdict.text() == "Holds for 4 of the 5 rows that are kept.")
    where.dialog.accept()
    wait_for_pieces(qtbot, page, 3)
    type_into(operator.control("mailing.quantity").edit, "2")
    operator.control("mailing.cells").add_button.click()
    choose(operator.control("salutations.style").box, "Informal")
    wait_for_pieces(qtbot, page, 2)
    assert page.preview.counts.cells == {"A": 1, "B": 1} and not operator.state
    shown = [[page.table.rows.text(row, column) for column in range(13)] for row in range(2)]
    window.commands.export.trigger()
    dialog = window.export_dialog
    assert dialog.purposes.buttons[PRINT].isChecked()
    type_into(dialog.client.control.edit, "Hale Hospice")
    dialog.folder.setText(str(tmp_path / "out"))
    dialog.export_button.click()
    operator.wait()
    assert [list(row.values()) for row in read_list(tmp_path / "out" / "mailing.csv")] == shown
    assert "Hale Hospice" in (tmp_path / "out" / "report.html").read_text("utf-8")


def test_a_layout_with_a_missing_column_is_named_before_any_export(qtbot, window):
    window.workspace.draft.set("mailing.columns", [{"heading": "GIFT", "value": "`Last Gift`"}])
    qtbot.waitUntil(window.mailing.notice.isVisible)
    assert "Last Gift" in window.mailing.notice.label.text() and not window.mailing.envelope.lines
    window.commands.export.trigger()
    dialog = window.export_dialog
    assert "No list has a column Last Gift" in dialog.problem.label.text() and not dialog.export_button.isEnabled()
    dialog.purposes.buttons[CLEAN].click()
    assert dialog.export_button.isEnabled()


def test_shares_that_make_no_sense_stop_the_export_and_lead_to_their_cells(operator, window):
    cells = operator.control("mailing.cells")
    cells.add_button.click()
    type_into(cells.lines[0].share, "-5")
    window.commands.export.trigger()
    window.form.setCurrentIndex(0)
    dialog = window.export_dialog
    assert dialog.problem.label.text().startswith("Test cells: The share of A") and not dialog.export_button.isEnabled()
    press(dialog.problem, "Show the setting")
    assert cells.isVisible()


def test_a_purpose_chooses_the_files_unless_the_dialog_is_cancelled(operator, window, tmp_path):
    window.show_results()
    window.workspace.draft.set("output.files", ["cleaned", "pairs"])
    window.commands.export.trigger()
    window.export_dialog.purposes.buttons[PRINT].click()
    window.export_dialog.reject()
    assert operator.project.settings.output.files == ("cleaned", "pairs")
    window.commands.export.trigger()
    window.export_dialog.purposes.buttons[UPDATE].click()
    window.export_dialog.folder.setText(str(tmp_path / "crm"))
    window.export_dialog.export_button.click()
    operator.wait()
    assert [(row["ref"], row["surviving_ref"]) for row in read_list(tmp_path / "crm" / "id_map.csv")] == [("2", "1")]
    assert (tmp_path / "crm" / "pairs.csv").exists()
