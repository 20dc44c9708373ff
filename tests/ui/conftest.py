"""The main window, and someone to work it."""

import pytest
from PySide6.QtWidgets import QFileDialog

from tests.project.jobs import Job
from tests.ui.driving import Operator
from tests.ui.results.reviewing import Reviewer


@pytest.fixture
def open_operator(qtbot):
    """Opens a main window, as starting the program again would."""
    from workbench.ui.window.main_window import MainWindow

    def open_one():
        window = MainWindow()
        qtbot.addWidget(window)
        with qtbot.waitActive(window):
            window.showNormal()
            window.resize(1366, 740)
            window.activateWindow()
        return Operator(qtbot, window)

    return open_one


@pytest.fixture
def operator(open_operator):
    return open_operator()


@pytest.fixture
def answer_file_dialog(monkeypatch):
    """Gives the path that the user picks in the next file dialogs."""

    def answer(path):
        monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(path), ""))
        monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(path), ""))
        monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *_: ([str(path)], ""))

    return answer


@pytest.fixture
def job(tmp_path):
    return Job.start(tmp_path)


@pytest.fixture
def me(qtbot, job):
    """Someone at the results panel alone, reviewing `job`."""
    return Reviewer(qtbot, job)
