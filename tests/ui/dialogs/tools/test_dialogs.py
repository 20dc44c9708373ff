import pytest
from PySide6.QtWidgets import QAbstractButton, QComboBox, QLineEdit, QSpinBox

from tests.ui.driving import choose, read_list, type_into, write_list


@pytest.fixture
def tools(operator, tmp_path):
    operator.drop(write_list(tmp_path / "people.csv"))
    return operator.window.commands.tools


def open_tool(tools, name):
    getattr(tools, name).trigger()
    return tools.dialog


def finish(qtbot, worker):
    qtbot.waitUntil(lambda: not worker.busy, timeout=30_000)


def test_a_lookup_is_shown_and_saved(qtbot, tools, tmp_path, answer_file_dialog):
    dialog = open_tool(tools, "lookup")
    dialog.run_button.click()
    assert "Choose a main file and a reference file" in dialog.status.text()
    answer_file_dialog(write_list(tmp_path / "towns.csv", [["1", "Yorke"], ["2", "Bath"]], ["Ref", "Town"]))
    dialog.reference.browse_button.click()
    finish(qtbot, dialog.reference.worker)
    choose(dialog.main.column, "Town")
    dialog.most.setValue(1)
    dialog.run_button.click()
    finish(qtbot, dialog.worker)
    assert [dialog.results.rows.text(0, column) for column in range(3)] == ["York", "Yorke", "1"]
    assert "Rows matched: 3." in dialog.status.text()
    for name, outcome in ("people.csv", "is an input"), ("found", "Written to"):
        answer_file_dialog(tmp_path / name)
        dialog.save_button.click()
        finish(qtbot, dialog.worker)
        assert outcome in dialog.status.text()
    assert [row["MATCHING"] for row in read_list(tmp_path / "found.csv")] == ["Yorke", "Yorke", "", "Bath"]
    choose(dialog.method, "Metaphone")
    assert not dialog.save_button.isEnabled() and not dialog.results.rows.rowCount() and not dialog.most.isEnabled()


def test_a_file_that_cannot_be_read_says_why(qtbot, operator, tmp_path):
    dialog = open_tool(operator.window.commands.tools, "lookup")
    dialog.main.open(tmp_path / "gone.csv")
    finish(qtbot, dialog.main.worker)
    assert dialog.main.problem.isVisible() and "gone.csv" in dialog.main.problem.text()


def test_match_codes_follow_the_rules_as_they_are_edited(qtbot, operator, tools):
    dialog = open_tool(tools, "codes")
    assert (dialog.list.column.currentText(), dialog.definition.currentData()) == ("Name", "name")
    rules = dialog.rules["name"].control
    rules.edit_button.click()
    type_into(rules.dialog.controls["weight"].edit, "3")
    rules.dialog.accept()
    assert rules.dialog.problem.text().startswith("Weight: it must be a number from 0")
    type_into(rules.dialog.controls["weight"].edit, "0.95")
    rules.dialog.accept()
    assert operator.project.settings.codes.name[0].weight == 0.95
    dialog.run_button.click()
    finish(qtbot, dialog.worker)
    assert [dialog.results.rows.text(0, column) for column in (0, 2, 3)] == ["1", "whole name", "80.75"]
    choose(dialog.list.column, "Address")
    assert dialog.definition.currentData() == "address" and dialog.rules["address"].isVisible()


def test_the_profile_shows_roles_values_and_patterns(qtbot, tools):
    dialog = open_tool(tools, "profile")
    finish(qtbot, dialog.worker)
    postcode = dialog.columns.topLevelItem(4)
    assert [postcode.text(column) for column in range(4)] == ["Postcode", "Postcode", "100%", "3"]
    dialog.columns.setCurrentItem(postcode)
    assert (dialog.values.topLevelItem(0).text(0), dialog.patterns.topLevelItem(0).text(0)) == ("YO1 7HH", "AA9 9AA")


@pytest.mark.parametrize("name", ["lookup", "codes"])
def test_every_control_is_named(tools, name):
    dialog = open_tool(tools, name)
    for widget in (
        one for kind in (QComboBox, QSpinBox, QLineEdit, QAbstractButton) for one in dialog.findChildren(kind)
    ):
        assert not widget.isVisible() or isinstance(widget.parent(), QSpinBox) or widget.accessibleName(), widget
