from threading import Event, current_thread, main_thread

import pytest
from PySide6.QtCore import QObject

from workbench.core.errors import InputError
from workbench.ui.widgets.tasks import Worker


@pytest.fixture
def worker(qapp):
    owner = QObject()
    yield Worker(owner)
    owner.deleteLater()


def test_work_is_done_elsewhere_and_heard_of_on_the_windows_thread(qtbot, worker):
    heard = []

    def work(progress):
        progress.post(lambda: heard.append(("posted", current_thread())))
        return current_thread()

    worker.start(work, lambda thread: heard.append((thread is main_thread(), current_thread())))
    qtbot.waitUntil(lambda: not worker.busy)
    assert heard == [("posted", main_thread()), (False, main_thread())]


def test_a_late_outcome_never_replaces_a_newer_one(qtbot, worker):
    release, finished, heard = Event(), Event(), []

    def slow(progress):
        release.wait(10)
        progress.post(lambda: heard.append("old report"))
        finished.set()
        return "old"

    worker.start(slow, heard.append)
    worker.start(lambda _: "new", heard.append)
    qtbot.waitUntil(lambda: not worker.busy)
    release.set()
    finished.wait(10)
    qtbot.wait(40)
    assert heard == ["new"]


def test_stopping_ends_the_task_at_its_next_report(qtbot, worker):
    def endless(progress):
        while not Event().wait(0.002):
            progress.report("Counting", 0.5)

    with qtbot.waitSignal(worker.progressed) as report:
        worker.start(endless, pytest.fail)
    with qtbot.waitSignal(worker.stopped):
        worker.stop()
    assert report.args == ["Counting", 0.5]
    assert not worker.busy


def test_work_that_finishes_despite_a_stop_is_delivered(qtbot, worker):
    heard = []
    worker.start(lambda _: "written", heard.append)
    worker.stop()
    qtbot.waitUntil(lambda: not worker.busy)
    assert heard == ["written"]


def test_bad_input_is_a_problem_and_anything_else_is_raised_again(qtbot, worker):
    def refuse(_):
        raise InputError("No such file.")

    with qtbot.waitSignal(worker.problem) as problem:
        worker.start(refuse, pytest.fail)
    with qtbot.captureExceptions() as caught, qtbot.waitSignal(worker.crashed):
        worker.start(lambda _: 1 / 0, pytest.fail)
    assert str(problem.args[0]) == "No such file."
    assert [kind for kind, _, _ in caught] == [ZeroDivisionError]
