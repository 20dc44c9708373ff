"""The group card, worked with clicks and keys."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QWidget

from tests.project.jobs import write
from tests.project.test_picks import HEADINGS, ROWS, changed, start
from workbench.settings.sources import Source
from workbench.ui.review.card import GroupCard
from workbench.ui.review.session import ReviewSession


class AtTheCard:
    def __init__(self, qtbot, job):
        self.qtbot, self.job, self.owner = qtbot, job, QWidget()
        self.session = ReviewSession(self.owner)
        self.card = GroupCard(self.session)
        self.model, self.table = self.card.model, self.card.tables.rows
        qtbot.addWidget(self.card)
        self.card.resize(1330, 200)
        self.card.show()
        self.session.set_project(job.project)

    def wait(self):
        self.qtbot.waitUntil(lambda: not self.card.worker.busy)
        return self

    def open(self, ref):
        self.card.show_row(self.job.row(ref))
        return self.wait()

    def fields(self):
        return [self.model.headerData(line, Qt.Orientation.Vertical) for line in range(self.model.rowCount())]

    def index(self, heading, column):
        return self.model.index(self.fields().index(heading), column)

    def merged(self, heading):
        return self.index(heading, 0).data()

    def click(self, heading, column):
        self.table.scrollTo(index := self.index(heading, column))
        QTest.mouseClick(self.table.viewport(), Qt.MouseButton.LeftButton, pos=self.table.visualRect(index).center())
        return self.wait()

    def press(self, *keys):
        for key in keys:
            QTest.keyClick(self.table, getattr(Qt.Key, f"Key_{key}"))
            self.wait()


@pytest.fixture
def at(qtbot, tmp_path):
    return AtTheCard(qtbot, start(tmp_path)).open("a3")


def test_the_card_shows_the_group_with_what_differs_first_and_marked(at):
    headings = [at.model.headerData(column, Qt.Orientation.Horizontal) for column in range(4)]
    assert headings == ["As it will be exported", "Select · Record a1", "Drop · Record a2", "Drop · Record a3"]
    assert at.fields() == ["Address", "Postcode", "Email", "Total", "Last Gift", "Ref", "Name"]
    assert at.index("Email", 2).data(Qt.ItemDataRole.BackgroundRole)
    assert not at.index("Postcode", 3).data(Qt.ItemDataRole.BackgroundRole)
    at.card.differences_first.click()
    assert at.fields() == HEADINGS[:-1]


def test_a_click_takes_a_value_and_delete_or_undo_gives_it_back(at):
    assert at.click("Email", 2).merged("Email") == "john@example.net"
    assert at.job.export("cleaned")[0]["Email"] == "john@example.net"
    at.press("Delete")
    assert at.merged("Email") == "jt@example.org" and not at.card.back.isEnabled()
    at.session.undo()
    assert at.wait().merged("Email") == "john@example.net" and at.card.back.isEnabled()


def test_the_keyboard_alone_picks_and_the_ring_stays_put(at):
    at.press("Down", "Down", "Down", "Right", "Return", "Return", "A")
    assert at.merged("Total") == "£1.00" and at.table.currentIndex() == at.index("Total", 3)
    assert at.job.project.history.done == 1


def test_a_click_that_changes_nothing_or_is_refused_decides_nothing(at):
    at.click("Name", 2).click("Ref", 2)
    assert at.job.project.history.done == 0 and "keeps its select's ref" in at.card.hint.text()


def test_the_card_follows_the_rules_and_names_a_cell_that_they_cannot_use(at):
    at.job.set("merge.columns", {"Total": "sum"})
    assert at.wait().merged("Total") == "£13.50"
    at.job.run(changed("a2", Total="<b>lots</b>"), HEADINGS)
    assert at.open("a1").merged("Total") == "Cannot be merged"
    assert "&lt;b&gt;lots" in at.index("Total", 0).data(Qt.ItemDataRole.ToolTipRole)
    assert at.click("Total", 1).merged("Total") == "£5.00"


def test_a_row_that_is_not_mailed_has_no_record(at):
    at.job.add_list("stop", [[*ROWS[-1][:3], "Bath", "BA2 3QR", ""]], role="suppress").run()
    assert at.open("u1").model.headerData(0, Qt.Orientation.Horizontal) == "Not mailed"
    assert at.merged("Name") == "" and not at.card.use.isEnabled()
    at.card.show_row(len(ROWS))
    assert "suppression list" in at.card.message.text() and at.card.message.isVisible()


def test_values_stay_beside_their_headings_at_the_foot_of_the_card(at):
    at.card.resize(700, 125)  # the rows, but not the merged record, have a scroll bar beneath
    at.qtbot.waitUntil(at.table.horizontalScrollBar().isVisible)
    at.table.scrollToBottom()
    last = at.model.rowCount() - 1
    assert at.table.rowViewportPosition(0) < 0
    assert at.card.tables.merged.rowViewportPosition(last) == at.table.rowViewportPosition(last)


def test_a_column_that_a_list_lacks_is_no_difference_and_a_name_s_fields_stay_together(at):
    guests = [["g1", "Mr", "John", "Tarrant", "14 High Street", "YO1 7HH"]]
    path = write(at.job.folder / "guests.csv", guests, ["Ref", "Title", "Forename", "Surname", "Address", "Postcode"])
    at.job.set("sources", [*at.job.project.settings.sources, Source(str(path))]).run()
    fields = at.open("g1").fields()
    assert fields[-5:] == ["Ref", "Name", "Title", "Forename", "Surname"]
    column = at.table.currentIndex().column()
    assert at.index("Ref", column).data() == "g1"
    assert not at.index("Surname", column).data(Qt.ItemDataRole.BackgroundRole)
