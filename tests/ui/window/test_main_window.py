import json
from collections import Counter
from pathlib import Path
from threading import Event

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel

from tests.ui.driving import PEOPLE, choose, press, read_list, type_into, write_list
from workbench.cli import main
from workbench.project.project import Project
from workbench.project.sources.sample import sample_settings
from workbench.settings.job import load_job
from workbench.ui.dialogs.shortcuts_dialog import ShortcutsDialog
from workbench.ui.window.error_dialog import ErrorDialog


@pytest.fixture
def people(tmp_path):
    return write_list(tmp_path / "people.csv")


def refs(path):
    return [row["Ref"] for row in read_list(path)]


def make_the_drop_the_select(operator):
    grid = QApplication.focusWidget()
    assert operator.window.results.isAncestorOf(grid)
    QTest.keyClick(grid, Qt.Key.Key_Down)
    QTest.keyClick(grid, Qt.Key.Key_S, Qt.KeyboardModifier.AltModifier)


def test_open_run_change_a_select_and_export(qtbot, operator, people, tmp_path):
    before = people.read_bytes()
    operator.drop(people)
    assert operator.window.preview.panel.isVisible() and not operator.window.commands.export.isEnabled()
    operator.run()
    assert refs(operator.export(tmp_path / "first") / "cleaned.csv") == ["1", "3", "4"]
    operator.window.activateWindow()
    operator.window.results.panel.setFocus()
    qtbot.waitUntil(lambda: QApplication.focusWidget() is not None)
    make_the_drop_the_select(operator)
    out = operator.export(tmp_path / "second")
    assert [list(row.values()) for row in read_list(out / "cleaned.csv")] == PEOPLE[1:]
    assert [row["dedupe_status"] for row in read_list(out / "marked.csv")] == ["drop", "select", "unique", "unique"]
    assert "3 rows to mail, of 4" in operator.news and people.read_bytes() == before


def test_the_charity_job_gives_the_same_files_as_the_command_line(operator, answer_file_dialog, tmp_path):
    donors, guests, opted_out = (Path(source.path) for source in sample_settings(merge_purge=True).sources)
    operator.drop(guests, donors, opted_out)
    choose(operator.control("sources.2.role").box, "Suppress")
    choose(operator.control("sources.2.level").box, "Family")
    operator.window.form.lists.choose(1)
    operator.window.form.lists.up_button.click()
    for name in "fill_blanks", "salutations", "list_count":
        operator.control(f"output.{name}").box.click()
    for name in "groups", "pairs":
        operator.control("output.files").boxes[name].click()
    operator.run()
    from_window = operator.export(tmp_path / "window")
    answer_file_dialog(job := tmp_path / "charity.toml")
    operator.window.commands.save_job.trigger()
    assert [source.priority for source in load_job(job).sources[:2]] == [2, 1]
    assert main(["run", "--job", str(job), "--out", str(tmp_path / "command")]) == 0
    written = {path.name: path.read_bytes() for path in from_window.iterdir()}
    assert written == {path.name: path.read_bytes() for path in (tmp_path / "command").iterdir()}
    summary = json.loads(written["summary.json"])
    assert len(written) == 6 and summary["suppressed"] > 0 and summary["drop"] > 0


@pytest.mark.parametrize("content", [None, b"", b"a,b\n1,2\n3,4\n"], ids=["missing", "empty", "no usable columns"])
def test_a_bad_list_gets_one_message_and_no_result(operator, tmp_path, content):
    path = tmp_path / "bad.csv"
    if content is not None:
        path.write_bytes(content)
    operator.drop(path)
    operator.run()
    assert path.name in operator.news or "column" in operator.news
    assert operator.project.result is None and not operator.window.commands.export.isEnabled()
    assert operator.window.preview.isVisible()


def test_a_misspelt_job_leaves_the_open_project_alone(operator, people, tmp_path):
    operator.drop(people)
    project = operator.project
    (job := tmp_path / "job.toml").write_text('tightnes = "loose"')
    operator.drop(job)
    assert "Did you mean tightness?" in operator.news and operator.project is project
    job.write_text('tightness = "loose"')
    operator.drop(job)
    assert operator.control("tightness").box.currentText() == "Loose" and len(project.settings.sources) == 1


def test_a_damaged_project_is_refused_and_left_untouched(operator, tmp_path):
    (path := tmp_path / "old.dedupe").write_bytes(b"not a project")
    operator.drop(path)
    assert "old.dedupe" in operator.news and operator.project is None and path.read_bytes() == b"not a project"


def test_an_unwritable_folder_loses_nothing(operator, people, tmp_path):
    operator.drop(people)
    operator.run()
    operator.export(people / "inside a file")
    assert "inside a file" in operator.news and operator.window.banners.news.property("tone") == "danger"
    assert refs(operator.export(tmp_path / "out") / "cleaned.csv") == ["1", "3", "4"]


def test_a_bad_value_never_reaches_a_run(operator, people):
    operator.drop(people)
    edit = operator.control("large_groups.max_size").edit
    type_into(edit, "20x")
    operator.window.form.setCurrentIndex(0)
    operator.run()
    assert operator.project.result is None and "cannot be used" in operator.state and edit.hasFocus()
    type_into(edit, "200")
    operator.run()
    assert operator.project.result.settings.large_groups.max_size == 200 and not operator.state


def test_a_changed_setting_marks_the_results_and_export_says_so(operator, people):
    operator.drop(people)
    operator.run()
    operator.control("output.refs_only").box.click()
    assert not operator.state
    choose(operator.control("tightness").box, "Tight")
    assert "out of date" in operator.state
    operator.window.commands.export.trigger()
    dialog = operator.window.export_dialog
    assert "out of date" in dialog.caution.label.text() and dialog.export_button.text() == "Export anyway"
    press(dialog.caution, "Run again")
    operator.wait()
    assert operator.project.result.settings.tightness == "tight" and not operator.state


def test_export_keeps_the_inputs_layout_and_never_suggests_a_used_folder(operator, tmp_path):
    operator.drop(write_list(tmp_path / "people.csv", delimiter=";"))
    operator.run()
    used = operator.export(tmp_path / "people-deduped", own_layout=True)
    assert (used / "cleaned.csv").read_text().startswith("Ref;Name;")
    operator.window.commands.export.trigger()
    dialog = operator.window.export_dialog
    assert dialog.folder.text() == f"{used}-2" and not dialog.occupied.isVisible()
    dialog.folder.setText(str(used))
    assert dialog.occupied.isVisible() and dialog.export_button.text() == "Replace"


def test_a_run_shows_its_stage_and_can_be_cancelled(qtbot, operator, people, monkeypatch):
    def endless(progress):
        while not Event().wait(0.002):
            progress.report("Comparing", 0.5)

    operator.drop(people)
    operator.run()
    result, bar = operator.project.result, operator.window.run_bar
    monkeypatch.setattr(Project, "run_task", lambda *_: endless)
    QTest.keyClick(operator.window, Qt.Key.Key_F5)
    qtbot.waitUntil(lambda: bar.stage.text() == "Comparing…")
    assert bar.bar.isVisible() and bar.bar.value() == bar.bar.maximum() / 2
    QTest.keyClick(operator.window, Qt.Key.Key_Escape)
    assert "cancelled" in operator.news and operator.project.result is result
    qtbot.waitUntil(bar.bar.isHidden)  # a toolbar hides its widgets when the event loop next lays it out


def test_run_may_be_pressed_while_the_list_is_still_being_read(operator):
    operator.window.start.sample_buttons[0].click()
    operator.run()
    assert operator.project.review.counts.drop > 0


def test_a_saved_project_reopens_from_the_start_page_and_a_moved_list_is_relinked(
    open_operator, people, answer_file_dialog, tmp_path
):
    first = open_operator()
    first.drop(people)
    first.run()
    answer_file_dialog(tmp_path / "a & b")
    first.window.commands.save.trigger()
    first.wait()
    first.window.results.key_dock.close()
    first.window.close()
    moved = people.rename(tmp_path / "moved.csv")
    second = open_operator()
    (button,) = second.window.start.recent_buttons
    assert button.text().startswith("a && b")  # how much of the rest is cut depends on the font
    button.click()
    second.wait()
    assert second.project.review.counts.drop == 1 and second.window.results.isVisible()
    assert second.window.results.key_dock.isHidden() and "moved or deleted" in second.state
    answer_file_dialog(moved)
    press(second.window.banners.state, "Find it…")
    second.wait()
    assert second.window.workspace.draft.settings.sources[0].path == str(moved) and not second.state


def test_own_defaults_start_new_projects_until_forgotten(operator, people):
    commands = operator.window.commands
    operator.drop(people)
    type_into(operator.control("large_groups.max_size").edit, "400")
    commands.save_defaults.trigger()
    for expected in 400, 100:
        commands.new.trigger()
        operator.drop(people)
        assert operator.project.settings.large_groups.max_size == expected and len(operator.project.lists) == 1
        commands.forget_defaults.trigger()


def test_a_list_is_not_added_twice(operator, people):
    operator.drop(people)
    operator.drop(people)
    assert len(operator.project.lists) == 1 and "already" in operator.news


def test_shortcuts_are_listed_and_none_clash(operator):
    operator.window.commands.list_shortcuts.trigger()
    table = operator.window.findChild(ShortcutsDialog).table
    listed = {table.topLevelItem(at).text(0): table.topLevelItem(at).text(1) for at in range(table.topLevelItemCount())}
    assert listed["Run"] == "F5 or Ctrl+R" and listed["Open"] == "Ctrl+O"
    assert max(Counter(keys for both in listed.values() for keys in both.split(" or ")).values()) == 1


def test_no_label_reads_text_as_html(operator, people):
    operator.drop(people)
    for title in operator.window.form.tabs:
        operator.window.show_form_tab(title)
    operator.run()
    assert all(label.textFormat() != Qt.TextFormat.AutoText for label in operator.window.findChildren(QLabel))


def test_the_unexpected_gets_one_dialog_with_details(operator, capsys):
    dialog = ErrorDialog(operator.window)
    dialog.report(KeyError, KeyError("<b>first</b>"), None)
    dialog.report(KeyError, KeyError("second"), None)
    assert dialog.isVisible() and "<b>first</b>" in dialog.detailedText() and "second" in capsys.readouterr().err
