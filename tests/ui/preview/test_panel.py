import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QInputDialog

from tests.files.lists import HEADINGS, PEOPLE, ROLES, csv_text
from tests.files.test_fixed_width import WIDTHS, laid_out
from tests.files.test_workbooks import workbook
from workbench.core.errors import InputError
from workbench.core.progress import Progress
from workbench.files.loading import load_list
from workbench.settings.sources import Source
from workbench.ui.preview import PreviewPanel
from workbench.ui.preview.row_notes import RowNotesDialog


@pytest.fixture
def opened(qtbot, tmp_path):
    """Opens content in a panel that is answered as the window would answer it."""
    panel = PreviewPanel()
    qtbot.addWidget(panel)
    panel.setFixedSize(930, 600)
    panel.show()

    def answer(source):
        try:
            panel.show_list(load_list(source, Progress()))
        except InputError as error:
            panel.show_problem(source, error)

    def open_content(content=None, **options):
        if content is not None:
            (tmp_path / "list").write_bytes(content.encode() if isinstance(content, str) else content)
        answer(Source(str(tmp_path / "list"), **options))
        return panel

    panel.source_changed.connect(answer)
    return open_content


def choose(box, text):
    box.setCurrentIndex(box.findText(text))
    box.activated.emit(box.currentIndex())


def shown_roles(panel):
    return [panel.table.roles.box(column).currentData() for column in range(panel.table.rows.columnCount())]


def cell(panel, row, column, role=Qt.ItemDataRole.DisplayRole):
    return panel.table.rows.index(row, column).data(role)


def test_it_shows_what_was_understood(opened, qtmodeltester):
    panel = opened(("Donors\n" + csv_text(delimiter=";")).encode("cp1252"))
    options = panel.options
    assert (options.delimiter.currentText(), options.encoding.currentData()) == ("Semicolon", "cp1252")
    assert (options.header_row.value(), options.sheet.isVisible()) == (2, False)
    assert (shown_roles(panel), cell(panel, 0, 1)) == (ROLES, "Ms Zoë Penhale")
    assert (panel.summary.text(), panel.notes.text()) == ("4 rows · 5 columns", "1 skipped row")
    qtmodeltester.check(panel.table.rows)


def test_a_role_moves_to_the_column_that_it_is_chosen_for_until_reset(opened):
    panel = opened(csv_text())
    choose(panel.table.roles.box(0), "Town")
    assert shown_roles(panel) == ["town", "full_name", "address", "ignore", "postcode"]
    choose(panel.table.roles.box(4), "Town")
    assert shown_roles(panel) == ["ignore", "full_name", "address", "ignore", "town"]
    panel.reset.click()
    assert (shown_roles(panel), panel.reset.isEnabled()) == (ROLES, False)


def test_a_list_with_nothing_to_match_on_says_so_until_a_role_is_chosen(opened):
    panel = opened("Kx,Zed\n7,Tull\n")
    assert panel.notice.isVisible() and "No name, company or address" in panel.notice.label.text()
    choose(panel.table.roles.box(1), "Surname")
    assert not panel.notice.isVisible()


def test_options_can_be_typed_and_a_bad_one_put_right(opened, qtbot):
    panel = opened("Name:Town\nAl Tull:Bath\n")
    for box, text in (panel.options.delimiter, ":"), (panel.options.encoding, "klingon"):
        box.lineEdit().selectAll()
        qtbot.keyClicks(box, text)
        qtbot.keyClick(box, Qt.Key.Key_Return)
    assert "no such encoding" in panel.notice.label.text()
    choose(panel.options.encoding, "UTF-8")
    assert cell(panel, 0, 1) == "Bath"
    choose(panel.table.roles.box(1), "Region")
    panel.options.header_row.setValue(0)
    assert cell(panel, 0, 1) == "Town"


def test_a_workbook_with_two_lists_offers_its_sheets(opened, tmp_path):
    workbook(tmp_path / "list", North=[HEADINGS, *PEOPLE[:2]], South=[HEADINGS, *PEOPLE[2:]])
    panel = opened()
    assert "several sheets" in panel.notice.label.text() and panel.options.sheet.isVisible()
    choose(panel.options.sheet, "South")
    assert (cell(panel, 0, 0), panel.notice.isVisible()) == ("00419", False)


def test_the_ruler_adds_moves_and_removes_breaks(opened, qtbot):
    panel = opened(laid_out([HEADINGS, *PEOPLE]))
    ruler = panel.ruler
    assert ruler.isVisible() and not ruler.grab().isNull()

    def at(place):
        return QPoint(round(ruler.x_of(place)), 40)

    qtbot.mouseClick(ruler, Qt.MouseButton.LeftButton, pos=at(2))
    assert (cell(panel, 0, 0), cell(panel, 0, 1)) == ("00", "417")
    qtbot.mousePress(ruler, Qt.MouseButton.LeftButton, pos=at(2))
    qtbot.mouseRelease(ruler, Qt.MouseButton.LeftButton, pos=at(3))
    assert cell(panel, 0, 0) == "004"
    qtbot.keyClick(ruler, Qt.Key.Key_Right)
    qtbot.keyClick(ruler, Qt.Key.Key_Space)
    assert panel.table.rows.loaded.read_as.widths == WIDTHS
    choose(panel.options.delimiter, "Comma")
    assert not ruler.isVisible()
    choose(panel.options.delimiter, "Fixed width")
    assert panel.table.rows.loaded.read_as.widths == WIDTHS


def test_ragged_and_skipped_rows_are_listed(opened, qtmodeltester):
    panel = opened(csv_text([HEADINGS, [], PEOPLE[0][:3], *PEOPLE[1:]]))
    assert "Row 3 has 3 cells" in panel.notice.label.text()
    panel.notes.click()
    model = panel.findChild(RowNotesDialog).table.model()
    listed = [[model.index(row, column).data() for column in range(3)] for row in range(model.rowCount())]
    assert listed == [["3", "Kept", "has 3 cells, not 5"], ["2", "Skipped", "blank"]]
    qtmodeltester.check(model)


def test_a_saved_layout_is_used_next_time(opened, qtbot):
    panel = opened("Kx,Zed\n7,Tull\n")
    choose(panel.table.roles.box(1), "Surname")
    panel.layouts.menu().aboutToShow.emit()
    panel.layouts.menu().actions()[0].trigger()
    dialog = panel.findChild(QInputDialog)
    dialog.setTextValue("R&D")
    with qtbot.waitSignal(panel.layouts.saved):
        dialog.accept()
    opened("Kx,Zed\n8,Dray\n")
    assert (shown_roles(panel)[1], 'layout "R&D"' in panel.summary.text()) == ("surname", True)
    panel.layouts.menu().aboutToShow.emit()
    actions = {action.text(): action for action in panel.layouts.menu().actions()}
    assert actions["R&&D"].isChecked()
    actions["No layout"].trigger()
    assert shown_roles(panel)[1] == "ignore"


def test_markup_stays_text(opened):
    panel = opened("Name,Address,<i>Notes</i>\n<b>Al</b>,1 Ash Lane,=1+1\n")
    assert (cell(panel, 0, 0), cell(panel, 0, 2)) == ("<b>Al</b>", "=1+1")
    assert "&lt;b&gt;" in cell(panel, 0, 0, Qt.ItemDataRole.ToolTipRole)
    assert "&lt;i&gt;" in panel.table.roles.box(2).toolTip()


def test_the_tab_key_reaches_the_role_of_a_column_out_of_view(opened, qtbot):
    panel = opened(csv_text([["Name", *(f"Note {letter}" for letter in "abcdefghijklmnop")], ["Al Tull"] + ["x"] * 16]))
    with qtbot.waitActive(panel):
        panel.activateWindow()
    panel.table.roles.box(0).setFocus()
    for _ in range(16):
        qtbot.keyClick(panel.focusWidget(), Qt.Key.Key_Tab)
    assert panel.focusWidget().accessibleName() == "Role of Note p"
    assert panel.table.roles.rect().contains(panel.focusWidget().geometry())


def shown_blocks(panel):
    boxes = map(panel.table.roles.block_box, range(panel.table.rows.columnCount()))
    return [box.currentIndex() if box.isVisible() else None for box in boxes]


def test_blocks_are_shown_and_a_role_moves_within_its_own(opened):
    panel = opened("Name,Home Street,Home Zip,Work Street,Work Zip,Kx\nAl Tull,1 Ash Lane,02134,3 Weir Close,02135,\n")
    assert shown_blocks(panel) == [0, 1, 1, 2, 2, None] and "2 address blocks" in panel.summary.text()
    choose(panel.table.roles.box(5), "Postcode")
    assert shown_roles(panel) == ["full_name", "address", "postcode", "address", "ignore", "postcode"]
    choose(panel.table.roles.block_box(5), "Block 1")
    assert shown_blocks(panel) == [0, 1, None, 2, 2, 1]
    panel.reset.click()
    assert shown_blocks(panel) == [0, 1, 1, 2, 2, None]


def test_a_second_block_and_a_second_phone_can_be_added(opened):
    panel = opened("Name,Address,Phone,Kx,Zed\nAl Tull,1 Ash Lane,01904 496001,,\n")
    assert shown_blocks(panel) == [None] * 5
    choose(panel.table.roles.box(3), "Phone")
    choose(panel.table.roles.box(4), "Address")
    panel.blocks.setChecked(True)
    choose(panel.table.roles.block_box(4), "Block 2")
    assert shown_roles(panel) == ["full_name", "address", "phone", "phone", "address"]
    assert shown_blocks(panel) == [0, 1, None, None, 2]
