import pytest
from PySide6.QtCore import QModelIndex, QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.ui.driving import choose, type_into, write_list
from workbench.core.matching import Grade, Level, Part
from workbench.parsing.text.words import builtin_lines
from workbench.settings.editing import from_plain
from workbench.settings.matrices import grade_table
from workbench.settings.schema import Settings


@pytest.mark.parametrize("typed", ["0", "lots", "2.5", "1000000"])
def test_a_bad_number_is_marked_with_the_reason_and_left_as_typed(form, draft, typed):
    row = form.reveal("large_groups.max_size")
    type_into(row.control.edit, typed)
    assert row.control.edit.text() == typed
    assert row.problem.isVisible() and "whole number from 1 to 100000" in row.problem.text()
    assert not form.tabIcon(form.currentIndex()).isNull()
    type_into(row.control.edit, "250")
    assert draft.settings.large_groups.max_size == 250
    assert not draft.problems and not row.problem.isVisible()


def test_a_decimal_can_be_typed_a_key_at_a_time(form, draft):
    type_into(form.reveal("compare.minimum_similarity").control.edit, "0.75")
    assert draft.settings.compare.minimum_similarity == 0.75


def test_a_bad_condition_is_marked_on_its_own_line(form, draft):
    rules = form.reveal("rules.individual.post").control
    for text in "not matches(Town)", "AddressScore > 3 and empty(UPER(Town))":
        rules.add_button.click()
        type_into(rules.lines[-1].edit, text)
    good, bad = rules.lines
    assert not good.reason.isVisible() and "Did you mean UPPER?" in bad.reason.text()
    assert bad.edit.fault.position == bad.edit.text().index("UPER")
    assert list(draft.problems) == ["rules.individual.post"]
    bad.remove_button.click()
    choose(good.outcome.box, "Keep")
    assert not draft.problems
    assert [(rule.when, rule.action) for rule in draft.settings.rules.individual.post] == [
        ("not matches(Town)", "keep")
    ]


def test_an_edit_that_clashes_with_another_setting_is_taken_once_that_changes(form, draft):
    draft.replace(from_plain({"keys.fuzzy": ["Surname + [Premise]"]}))
    blanks = form.reveal("keys.allow_blank")
    blanks.control.box.click()
    assert "one or the other" in blanks.problem.text() and not draft.settings.keys.allow_blank
    form.reveal("keys.fuzzy").reset_button.click()
    assert draft.settings.keys.allow_blank and not draft.problems


def test_loading_settings_clears_what_was_typed(form, draft):
    edit = form.reveal("large_groups.max_size").control.edit
    type_into(edit, "x")
    draft.replace(Settings())
    assert edit.text() == "100" and not draft.problems


def test_names_are_completed(form, draft):
    draft.set("keys.fuzzy", [])
    keys = form.reveal("keys.fuzzy").control
    keys.add_button.click()
    QApplication.processEvents()
    edit = keys.lines[0].edit
    QTest.keyClicks(edit, "PostOut + namek")
    QTest.keyClick(edit.completions.popup(), Qt.Key.Key_Return)
    assert draft.settings.keys.fuzzy == ("PostOut + NameKey",)


def test_levels_keep_their_order_and_each_has_a_rules_tab(form, draft):
    levels = form.reveal("levels").control
    for level in "family", "individual", "address":
        levels.boxes[level].click()
    choose(levels.first, "Address")
    assert draft.settings.levels == ("address", "family", "individual")
    type_into(form.reveal("rules.family.minimum_score").control.edit, "-")
    tabs = form.tabs["Matching Rules"].levels
    assert [tabs.tabText(place) for place in range(tabs.count())] == ["Address", "Family", "Individual"]
    levels.boxes["family"].click()
    assert tabs.count() == 2 and not draft.problems


def test_a_bad_weight_marks_its_cell(form, draft):
    cells = form.reveal("rules.individual.weights").control.cells
    type_into(cells["name", "sure"], "70")
    type_into(cells["address", "likely"], "x")
    assert [path for path, cell in cells.items() if cell.property("tone")] == [("address", "likely")]
    assert draft.settings.rules.individual.weights["name"].sure == 70


def test_the_matrix_editor_changes_only_the_chosen_cells(form, draft):
    draft.set("rules.individual.name_matrix", {"equal/contains/any": "no_match"})
    control = form.reveal("rules.individual.name_matrix").control
    expected = grade_table(Level.INDIVIDUAL, "name", control.value())
    expected[Part.EQUAL, Part.APPROX] = Grade.POSSIBLE
    control.button.click()
    control.dialog.every_third.click()
    control.dialog.table.setCurrentCell(Part.EQUAL, Part.APPROX)
    control.dialog.set_grade(Grade.POSSIBLE)
    control.dialog.accept()
    assert (grade_table(Level.INDIVIDUAL, "name", draft.settings.rules.individual.name_matrix) == expected).all()


def test_a_word_list_keeps_only_its_differences(form, draft):
    first, *rest = builtin_lines("exclusions")
    control = form.reveal("words.exclusions").control
    control.button.click()
    control.dialog.text.setPlainText("\n".join([*rest, "", "  Lapsed member "]))
    control.dialog.accept()
    changes = draft.settings.words.exclusions
    assert (changes.add, changes.remove) == (("Lapsed member",), (first,))


def test_advanced_settings_can_be_searched_and_narrowed_to_the_changed(form, draft):
    form.reveal("names.match_raw").control.box.click()
    tab = form.tabs["Advanced"]
    type_into(tab.search, "MRS miss")
    assert {row.setting.name for row in tab.page.rows if row.isVisible()} == {
        "names.prevent_mrs_matching_miss",
        "grouping.prevent_prefix_bridging",
    }
    tab.search.clear()
    tab.changed_only.click()
    assert [row.setting.name for row in tab.page.rows if row.isVisible()] == ["names.match_raw"]


def test_scrolling_past_a_choice_does_not_change_it(form, draft):
    box = form.reveal("tightness").control.box
    still = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier, Qt.ScrollPhase.NoScrollPhase, False
    QApplication.sendEvent(box, QWheelEvent(QPointF(5, 5), QPointF(5, 5), QPoint(), QPoint(0, -120), *still))
    assert box.currentText() == "Medium" and draft.settings == Settings()


def test_dragging_a_list_ranks_it(form, draft):
    draft.replace(from_plain({"sources": [{"path": name} for name in ("a.csv", "b.csv", "c.csv")]}))
    form.lists.view.model().moveRow(QModelIndex(), 2, QModelIndex(), 0)
    assert [source.priority for source in draft.settings.sources] == [2, 3, 1]
    form.lists.choose(0)
    form.lists.down_button.click()
    assert [source.priority for source in draft.settings.sources] == [3, 2, 1]
    assert [form.lists.view.item(place).text()[0] for place in range(3)] == ["c", "b", "a"]


def test_six_lists_are_in_view_and_stay_in_place_while_one_is_set_up(form, draft):
    draft.replace(from_plain({"sources": [{"path": f"{name}.csv"} for name in "abcdef"]}))
    view = form.lists.view
    QApplication.processEvents()
    assert view.viewport().rect().contains(view.visualItemRect(view.item(5)).bottomLeft())
    type_into(form.reveal("sources.1.priority").control.edit, "9")
    choose(form.reveal("sources.0.role").control.box, "Suppress")
    assert [view.item(place).text()[0] for place in range(6)] == list("abcdef")
    form.lists.choose(1)
    assert not form.lists.up_button.isEnabled()
    form.setCurrentIndex(1)
    form.setCurrentIndex(0)
    assert [view.item(place).text()[0] for place in range(6)] == list("cdefba")


def test_every_tab_title_fits_and_the_arrow_keys_cross_the_rows(form, draft):
    form.resize(form.sizeHint())
    draft.set("rules.individual.minimum_score", "x")
    QApplication.processEvents()
    for row in form.rows:
        for place in range(4):
            assert row.rect().contains(row.tabRect(place))
            assert row.tabRect(place).width() > row.fontMetrics().horizontalAdvance(row.tabText(place))
    form.setFocus()
    visited = []
    for key in Qt.Key.Key_Down, Qt.Key.Key_Right, Qt.Key.Key_Left, Qt.Key.Key_Left:
        QTest.keyClick(QApplication.focusWidget(), key)
        visited.append(list(form.tabs)[form.currentIndex()])
    assert visited == ["Normalise", "Best Record", "Normalise", "Keys"]


def test_each_lists_own_settings_can_be_changed_and_the_list_removed(form, draft):
    draft.replace(from_plain({"sources": [{"path": "a.csv"}, {"path": "b.csv"}]}))
    type_into(form.reveal("sources.1.name").control.edit, "Rented list")
    type_into(form.reveal("sources.1.priority").control.edit, "4")
    form.reveal("sources.1.dedupe_within").control.box.click()
    choose(form.reveal("sources.1.role").control.box, "Suppress")
    choose(form.reveal("sources.1.level").control.box, "Family")
    assert draft.settings.sources[1].level == "family"
    choose(form.reveal("sources.1.role").control.box, "Seed")
    form.lists.choose(0)
    form.lists.remove_button.click()
    wanted = {"path": "b.csv", "name": "Rented list", "priority": 4, "dedupe_within": False, "role": "seed"}
    assert draft.settings == from_plain({"sources": [wanted]}) and not draft.problems
    assert form.lists.rows["name"].control.edit.text() == "Rented list"
    form.lists.remove_button.click()
    assert draft.settings == Settings() and not form.lists.rows


def test_automatic_values_and_a_keys_preview_come_from_the_lists(qtbot, operator, tmp_path):
    operator.drop(write_list(tmp_path / "people.csv"))
    plan = operator.window.workspace.draft.plan.levels[0]
    assert operator.control("nationality").box.currentText() == "Auto: United Kingdom"
    assert str(plan.model.minimum_score) in operator.control("rules.individual.minimum_score").edit.placeholderText()
    cells = operator.control("rules.individual.weights").cells
    assert cells["name", "sure"].placeholderText() == str(plan.model.weights["name"].sure)
    assert not cells["email", "sure"].isVisible()
    keys = operator.control("keys.fuzzy")
    assert tuple(line.edit.text() for line in keys.lines) == plan.fuzzy_keys
    keys.automatic_box.click()
    type_into(keys.lines[0].edit, "`Twon`")
    assert "Did you mean Town?" in keys.lines[0].reason.text()
    type_into(keys.lines[0].edit, "UPPER(`Town`)")
    preview = operator.window.form.tabs["Keys"].preview
    qtbot.waitUntil(lambda: preview.values.topLevelItemCount() > 0)
    assert [preview.values.topLevelItem(0).text(column) for column in (0, 1)] == ["YORK", "2"]
    assert "Covers 4 rows" in preview.verdict.text() and "1 comparison." in preview.verdict.text()


def test_a_key_on_a_missing_column_is_taken_once_a_list_brings_it(operator, tmp_path):
    operator.drop(write_list(tmp_path / "people.csv"))
    keys = operator.control("keys.exact")
    keys.automatic_box.click()
    keys.add_button.click()
    type_into(keys.lines[0].edit, "`Account`")
    operator.run()
    assert "cannot be used" in operator.state
    operator.drop(write_list(tmp_path / "accounts.csv", [["Ann Hale", "A1"], ["Bob Hale", "A2"]], ["Name", "Account"]))
    assert operator.project.settings.keys.exact == ("`Account`",) and not operator.state


def test_tab_visits_the_controls_from_top_to_bottom(operator, tmp_path):
    operator.drop(write_list(tmp_path / "people.csv"))
    operator.window.workspace.draft.set("keys.fuzzy", ["Postcode"])
    operator.window.show_form_tab("Keys")
    visited = []
    for _ in range(8):
        QTest.keyClick(QApplication.focusWidget(), Qt.Key.Key_Tab)
        visited.append(QApplication.focusWidget().accessibleName())
    assert visited == [
        *("Automatic exact keys", "Exact keys", "Reset Fuzzy keys", "Automatic fuzzy keys", "Fuzzy keys", "Remove"),
        *("Add a key", "Allow blank fields"),
    ]
