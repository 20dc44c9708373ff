"""Times the review of a large list in the real window: python -m tests.benchmarks.review FILE [PART...]

The parts are `grid` (marks, scrolling, views, reopening) and `stalls` (loading, running, exporting, Cancel).
It exits with 1 if any figure is over its limit.
Make a list with `python -m tests.benchmarks.generated.lists uk 1000000 FILE`.
"""

import sys
from functools import partial
from pathlib import Path
from statistics import median
from time import perf_counter

from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.benchmarks import table
from tests.benchmarks.window_stalls import measure
from tests.scratch_home import scratch_home
from workbench.core.progress import Cancelled, Progress
from workbench.project.review.display.views import Show
from workbench.ui.app import start
from workbench.ui.widgets.tasks import Worker

CONTROL = Qt.KeyboardModifier.ControlModifier
ALT = Qt.KeyboardModifier.AltModifier


class Bench:
    def __init__(self, window):
        self.window, self.panel, self.grid = window, window.results.panel, window.results.panel.grid
        self.failed = False

    def report(self, name, times, limit=None):
        note = f"median of {len(times)}; worst {max(times):.3f}" if len(times) > 1 else ""
        self.failed |= table.timed(name, median(times), limit, note)

    def wait(self, busy):
        loop = QEventLoop()
        while busy():
            QTimer.singleShot(2, loop.quit)
            loop.exec()

    def settle(self):
        workers = self.window.findChildren(Worker)
        QApplication.processEvents()
        self.wait(lambda: not self.window.workspace.is_settled or any(worker.busy for worker in workers))

    def timed(self, action):
        """From the action until the grid has been repainted with its outcome."""
        self.settle()
        began = perf_counter()
        action()
        self.wait(
            lambda: any(part.worker.busy for part in (self.window.workspace, self.panel.browser, self.panel.marker))
        )
        self.grid.viewport().repaint()
        return perf_counter() - began

    def key(self, key, modifier=Qt.KeyboardModifier.NoModifier):
        return self.timed(lambda: QTest.keyClick(self.grid, key, modifier))

    def mark(self, key, modifier=ALT):
        history = self.window.workspace.project.history
        done, took = history.done, self.key(key, modifier)
        assert history.done != done, f"{key} did nothing"
        return took

    def marks(self):
        times = {name: [] for name in ("accept", "make select", "keep", "take out", "not duplicates", "merge", "undo")}
        for band in range(0, 50_000, 5000):
            for name, key in zip(times, "ASKONG", strict=False):
                self.grid.go_to_band(band % (self.grid.rows.listing.review.counts.groups - 1))
                if key == "G":
                    self.key("L", ALT)
                    self.key(Qt.Key.Key_Space)
                self.key(Qt.Key.Key_Down)
                times[name].append(self.mark(key))
                times["undo"].append(self.mark("Z", CONTROL))
        for name, taken in times.items():
            self.report(name, taken, 0.05)
        self.report("open the queue", [self.key(Qt.Key.Key_F7)])
        self.report("answer in the queue", [self.mark(key) for key in "YN" * 5], 0.05)
        self.report("open the spot check", [self.key(Qt.Key.Key_F8)])
        self.report("answer in the spot check", [self.mark(key) for key in "YN" * 5], 0.05)
        self.key(Qt.Key.Key_F6)

    def views(self):
        grid, filters, bar = self.grid, self.panel.filters, self.grid.verticalScrollBar()
        places = range(0, bar.maximum(), bar.maximum() // 30)
        self.report("scroll", [self.timed(lambda place=place: bar.setValue(place)) for place in places], 0.05)
        self.report("select all", [self.key("A", CONTROL)], 0.5)
        self.report("accept all", [self.mark("A")])
        self.report("undo accept all", [self.mark("Z", CONTROL)])
        for show in Show.GROUPS, Show.DROP, Show.UNIQUE, Show.ALL:
            self.report(f"filter: {show.value}", [self.timed(lambda show=show: filters.show_only(show))], 0.5)
        for name, apply, text in (
            ("search", partial(enter, filters.search), "smith"),
            ("search", partial(enter, filters.search), "john road"),
            ("condition", filters.set_condition, "empty(Flat)"),
        ):
            self.report(f"{name}: {text}", [self.timed(partial(apply, text))], 0.5)
            filters.clear()
        for column in range(grid.rows.columnCount()):
            name = f"sort: {grid.rows.headerData(column, Qt.Orientation.Horizontal)}"
            self.report(name, [self.timed(lambda column=column: self.panel.browser.sort_by(column))], 0.5)

    def reopen(self):
        path = self.window.workspace.project.path
        self.window.workspace.close()
        self.report("reopen", [self.timed(lambda: self.window.documents.open([path]))], 3)
        assert self.grid.rows.rowCount()

    def cancel(self, after):
        """Until the work has really stopped: the window itself is free at once."""
        progress, task = Progress(), self.window.workspace.project.run_task()
        ended, pressed = [], []

        def work(_):
            try:
                task(progress)
            except Cancelled:
                ended.append(perf_counter())

        worker = Worker(self.window)
        worker.start(work, lambda _: None)
        began = perf_counter()
        self.wait(lambda: worker.busy and perf_counter() < began + after)
        pressed.append(perf_counter())
        progress.cancel()
        self.wait(lambda: worker.busy)
        return [end - pressed[0] for end in ended]


def enter(box, text):
    box.setText(text)
    box.returnPressed.emit()


def main():
    parts = sys.argv[2:] or ["grid", "stalls"]
    with scratch_home() as home:
        window = start(QApplication(sys.argv[:1]))
        window.resize(1366, 740)
        window.activateWindow()
        bench = Bench(window)
        bench.settle()
        stalls = {"loading": measure(window, "open", lambda: window.documents.open([Path(sys.argv[1])]))}
        if "stalls" in parts:
            # A cancelled run keeps the stages that it finished, so each try is stopped in a later one.
            waits = [wait for after in (0.3, 0.6, 0.9, 1.2) for wait in bench.cancel(after)]
            bench.report("slowest Cancel", [max(waits, default=0)], 0.5)
        stalls["running"] = measure(window, "run", window.run)
        print(f"{window.workspace.project.review.counts}")
        if "stalls" in parts:
            stalls["exporting"] = measure(window, "export", lambda: window.workspace.export(Path(home, "out"), False))
            bench.mark("A")
            stalls["running again"] = measure(window, "run again", window.run)
        for name, stall in stalls.items():
            bench.report(f"longest stall: {name}", [stall], 0.1)
        if "grid" in parts:
            bench.marks()
            bench.views()
            bench.reopen()
        window.close()
    return int(bench.failed)


if __name__ == "__main__":
    sys.exit(main())
