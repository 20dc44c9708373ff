"""The room that results get, trying other settings, and what notices say."""

from tests.project.jobs import HEADINGS, ROWS, write
from tests.ui.driving import press, write_list
from tests.ui.window.test_doubts_and_notices import settle


def test_results_take_the_forms_room_and_give_it_back(operator, tmp_path):
    window = operator.window
    operator.drop(write(tmp_path / "donors.csv"))
    operator.run()
    settle(operator)
    grid = window.results.panel.grid
    address = grid.headings.in_order()[3]
    assert not window.form_dock.isVisible() and grid.rows.heading(address) == "Whole address"
    assert grid.visualRect(grid.rows.index(0, address)).right() < grid.viewport().width()
    window.commands.show_preview.trigger()
    assert window.form_dock.isVisible()


def test_new_settings_tell_the_count_before_and_after_and_can_be_taken_back(operator, tmp_path):
    operator.drop(write(tmp_path / "donors.csv"))
    operator.run()
    panel, draft, first = operator.window.results.panel, operator.window.workspace.draft, operator.project.settings
    assert not panel.tuning.go_back.isEnabled()
    draft.set("levels", ["address"])
    operator.run()
    assert panel.notice.label.text() == "Levels changed. To mail: 7 before, 6 now (1 fewer)."
    draft.set("output.format", "xlsx")
    press(panel.notice, "Go Back")
    operator.wait()
    now = operator.project.result.settings
    assert (now.levels, now.output.format) == (first.levels, "xlsx") and "6 before, 7 now" in panel.notice.label.text()
    operator.drop(write_list(tmp_path / "guests.csv"))
    operator.run()
    panel.tuning.go_back.trigger()
    operator.wait()
    assert len(operator.project.settings.sources) == 2 and operator.project.settings.levels == ("address",)


def test_a_notice_about_suppression_records_leads_to_them(operator, tmp_path):
    operator.drop(write(tmp_path / "donors.csv"))
    operator.drop(
        write(tmp_path / "do-not-mail.csv", [ROWS[8][1:5], ["", "1 Far Way", "Ely", "CB7 4DL"]], HEADINGS[1:5])
    )
    operator.run()
    operator.window.commands.show_notices.trigger()
    press(next(bar for bar in operator.notices if "with no name" in bar.label.text()), "Show 1 Row")
    settle(operator)
    assert list(map(operator.project.review.cells.ref, operator.window.results.panel.grid.rows.bands.rows)) == ["2"]


def test_the_news_of_a_printers_file_counts_its_pieces(operator, tmp_path):
    operator.drop(write(tmp_path / "donors.csv"))
    for name, value in ("output.files", ["mailing"]), ("mailing.quantity", 5):
        operator.window.workspace.draft.set(name, value)
    operator.run()
    operator.export(tmp_path / "out")
    assert "5 pieces for the printer, 2 not selected." in operator.news
