import pytest
from PySide6.QtWidgets import QMessageBox

from tests.ui.driving import choose, type_into
from workbench.core.user_folders import layouts_path
from workbench.export.mailing.layouts import layout_names
from workbench.settings.output.mailing import Mailing, MailingCell, MailingColumn
from workbench.ui.form.mailing.layout import HEADING, WIDTH

TWO_COLUMNS = (MailingColumn("URN", "Ref"), MailingColumn("NAME", "Addressee"))


@pytest.fixture
def row(form, draft, gifts):
    draft.set("mailing.columns", TWO_COLUMNS)
    return form.reveal("mailing.columns")


def test_columns_are_picked_renamed_and_ordered(row, draft):
    layout = row.control
    layout.add_button.click()
    choose(layout.dialog.column, "Last Gift")
    layout.dialog.capitals.click()
    layout.dialog.accept()
    layout.up_button.click()
    layout.add_button.click()
    choose(layout.dialog.kind, "The same text on every row")
    type_into(layout.dialog.text, "<i>St Luke's")
    type_into(layout.dialog.heading, "urn")
    layout.dialog.accept()
    assert "Another column is headed" in layout.dialog.problem.text()
    type_into(layout.dialog.heading, "CODE")
    layout.dialog.accept()
    layout.table.item(2, HEADING).setText("WHO")
    layout.table.setCurrentCell(0, HEADING)
    layout.remove_button.click()
    assert draft.settings.mailing.columns == (
        MailingColumn("Last Gift", "UPPER(`Last Gift`)"),
        MailingColumn("WHO", "Addressee"),
        MailingColumn("CODE", "'<i>St Luke''s'"),
    )
    assert [layout.table.item(at, 1).text() for at in (0, 2)] == ["Last Gift, in capitals", "“<i>St Luke's”"]


def test_a_typed_value_that_names_a_missing_column_is_refused(row, draft):
    row.control.edit_button.click()
    dialog = row.control.dialog
    choose(dialog.kind, "An expression")
    type_into(dialog.typed, "Cell + `Totl`")
    dialog.accept()
    assert "Did you mean Total?" in dialog.problem.text() and draft.settings.mailing.columns == TWO_COLUMNS


def test_fixed_width_waits_for_every_width(form, row, draft):
    fixed = form.reveal("mailing.fixed_width")
    fixed.control.box.click()
    assert "width for URN" in fixed.problem.text()
    row.control.table.item(0, WIDTH).setText("wide")
    assert "whole number" in row.problem.text()
    for place, width in enumerate(["8", "40"]):
        row.control.table.item(place, WIDTH).setText(width)
    assert draft.settings.mailing.fixed_width and not draft.problems


def test_cells_start_as_halves_and_show_their_part(form, draft):
    row = form.reveal("mailing.cells")
    row.control.add_button.click()
    assert draft.settings.mailing.cells == (MailingCell("A", 50), MailingCell("B", 50))
    second = row.control.lines[1]
    type_into(second.share, "0")
    assert "above 0" in row.problem.text() and not second.part.text()
    type_into(second.share, "150")
    assert [line.part.text() for line in row.control.lines] == ["25%", "75%"]


def test_a_layout_is_saved_loaded_and_deleted_and_an_unsaved_one_is_not_lost(form, row, draft):
    bar = form.tabs["Mailing"].layouts
    draft.set("mailing.quantity", 9)
    choose(bar.choice, "Standard layout")
    assert draft.settings.mailing == Mailing(quantity=9) and row.control.table.rowCount() == 13
    choose(bar.choice, "This job's own layout")
    bar.save_button.click()
    type_into(bar.dialog.name, "<b>Hale & Sons")
    bar.dialog.save_button.click()
    choose(bar.choice, "Standard layout")
    choose(bar.choice, "<b>Hale & Sons")
    assert draft.settings.mailing.columns == TWO_COLUMNS and layout_names() == ["<b>Hale & Sons"]
    bar.delete_button.click()
    bar.question.button(QMessageBox.StandardButton.Yes).click()
    assert draft.settings.mailing.columns == TWO_COLUMNS and layout_names() == []


def test_a_damaged_file_of_layouts_is_reported_and_left_alone(form):
    path = layouts_path().with_name("printers.json")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("{")
    form.reveal("mailing.columns")
    assert "cannot be read" in form.tabs["Mailing"].layouts.problem.text() and path.read_text() == "{"
