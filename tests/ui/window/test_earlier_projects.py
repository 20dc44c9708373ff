"""The window on a project that an earlier version saved."""

import shutil
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tests.project.storage.make_fixtures import write_lists
from tests.project.storage.test_formats import EVERYTHING
from tests.ui.window.test_doubts_and_notices import settle


def test_every_pane_works_and_the_banner_stays_until_the_next_run(operator, tmp_path):
    write_lists(tmp_path, 2)
    operator.drop(Path(shutil.copy(EVERYTHING[0], tmp_path)))
    assert "earlier version" in operator.project.out_of_date and "earlier version" in operator.state
    panel = operator.window.results.panel
    for tab in reversed(range(panel.tabs.count())):
        panel.tabs.setCurrentIndex(tab)
        settle(operator)
    for _ in range(2):
        QTest.keyClick(panel.grid, Qt.Key.Key_Down)
    settle(operator)
    assert "MILL LANE" in panel.why.toPlainText()
    operator.run()
    assert not operator.project.out_of_date
