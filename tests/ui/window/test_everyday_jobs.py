import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel, QTabBar

from tests.ui.driving import PEOPLE, press, read_list, write_list
from workbench.ui.widgets.theme import Theme

WIFE = ["5", "Mrs Ann Tarrant", "14 High Street", "York", "YO1 7HH"]


@pytest.fixture
def operator(operator, tmp_path):
    operator.drop(write_list(tmp_path / "people.csv", [*PEOPLE, WIFE]))
    return operator


def test_ticking_family_and_salutations_gives_one_piece_a_family(operator, tmp_path):
    operator.control("levels").boxes["family"].click()
    operator.run()
    operator.window.commands.export.trigger()
    dialog = operator.window.export_dialog
    dialog.folder.setText(str(tmp_path / "out"))
    dialog.salutations.control.box.click()
    dialog.export_button.click()
    operator.wait()
    greetings = [row["dedupe_salutation"] for row in read_list(tmp_path / "out" / "cleaned.csv")]
    assert len(greetings) == 3 and "Dear Mr and Mrs Tarrant" in greetings


def test_typing_after_a_click_on_the_find_tab_marks_nothing(operator):
    operator.run()
    results = operator.window.results
    bar = next(bar for bar in results.findChildren(QTabBar) if bar.isVisible() and bar.tabText(3) == "Find")
    QTest.mouseClick(bar, Qt.MouseButton.LeftButton, pos=bar.tabRect(3).center())
    QTest.keyClicks(QApplication.focusWidget(), "ann")
    assert results.panel.finder.text.text() == "ann" and not operator.project.history.done
    QTest.mouseClick(bar, Qt.MouseButton.LeftButton, pos=bar.tabRect(0).center())
    assert results.panel.grid.hasFocus()


def test_a_mark_after_an_export_withdraws_its_news(operator, answer_file_dialog, tmp_path):
    operator.run()
    operator.export(tmp_path / "out")
    answer_file_dialog(tmp_path / "named")
    operator.window.commands.save.trigger()
    operator.wait()
    assert "Exported" in operator.news
    operator.window.results.panel.marker.marks[1].trigger()
    assert "do not hold" in operator.news
    press(operator.window.banners.news, "Export…")
    assert operator.window.export_dialog.isVisible()


def test_only_a_changed_setting_is_bold_in_any_theme(operator):
    row = operator.window.form.reveal("levels")
    label = next(label for label in row.findChildren(QLabel) if label.text() == "Levels")
    application = QApplication.instance()
    sheet, palette = application.styleSheet(), application.palette()
    try:
        operator.window.choose_theme(Theme.LIGHT)
        row.control.boxes["family"].click()
        assert label.font().bold()
        operator.window.choose_theme(Theme.DARK)
        assert label.font().bold()
        row.reset()
        assert not label.font().bold()
    finally:
        application.setStyleSheet(sheet)
        application.setPalette(palette)
