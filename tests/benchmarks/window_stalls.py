"""The window's longest stall while a list is opened, run, filtered, tuned and exported.

python -m tests.benchmarks.window_stalls FILE
"""

import sys
from pathlib import Path
from time import perf_counter
from unittest.mock import patch

from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtWidgets import QApplication, QFileDialog

from tests.scratch_home import scratch_home
from workbench.project.review.display.columns import MarkColumn
from workbench.project.review.display.views import Show
from workbench.ui.app import start
from workbench.ui.widgets.tasks import Worker

LIMIT = 0.1


def measure(window, name, action, at_most=600):
    """Do something, then beat every 2 ms until all work is over. Returns the longest gap between beats."""
    loop, timer = QEventLoop(), QTimer(interval=2)
    beats, stages = [perf_counter()], [""]

    def beat():
        beats.append(perf_counter())
        stages.append(window.run_bar.stage.text())
        busy = not window.workspace.is_settled or any(worker.busy for worker in window.findChildren(Worker))
        if beats[-1] - beats[0] > (at_most if busy else 0.3):
            loop.quit()

    timer.timeout.connect(beat)
    timer.start()
    QTimer.singleShot(0, action)
    loop.exec()
    timer.stop()
    gaps = [(end - begin, stage) for begin, end, stage in zip(beats, beats[1:], stages, strict=False)]
    over = ", ".join(f"{gap * 1000:.0f} ms {stage}" for gap, stage in gaps if gap > LIMIT)
    print(f"{name:12} {beats[-1] - beats[0]:5.1f} s, longest stall {max(gaps)[0] * 1000:4.0f} ms  {over}")
    return max(gaps)[0]


def grid_steps(window, home):
    """What the operator does to the grid, by name."""
    panel = window.results.panel
    grid, address = panel.grid, panel.grid.rows.columns.index(MarkColumn.ADDRESS)

    def export_shown():
        with patch.object(QFileDialog, "getSaveFileName", return_value=(str(home / "rows.csv"), "")):
            panel.extracts.export_shown.trigger()

    def tune():
        window.workspace.draft.set("tightness", "loose")
        window.run()

    return {
        "scroll": lambda: grid.go_to_column(grid.rows.columnCount() - 1),
        "move column": lambda: panel.columns.arranger.move(address, -1),
        "sort": lambda: panel.browser.sort_by(address),
        "copy rows": panel.extracts.copy_rows.trigger,
        "export shown": export_shown,
        "ask filter": panel.column_filter.by_column.trigger,
        "close filter": lambda: panel.column_filter.dialog.reject(),
        "filter": lambda: panel.filters.set_condition("contains(`Whole address`, 'road')"),
        "tune": tune,
        "what changed": lambda: panel.filters.show_only(Show.CHANGED),
        "accept": panel.marker.marks[0].trigger,
    }


def main():
    with scratch_home() as home:
        window = start(QApplication(sys.argv[:1]))
        window.showNormal()
        window.resize(1366, 740)
        measure(window, "start-up", lambda: None)
        stalls = [
            measure(window, "open", lambda: window.documents.open([Path(sys.argv[1])])),
            measure(window, "part of a run", window.run, at_most=0.7),
            measure(window, "cancel", window.workspace.cancel),
            measure(window, "run", window.run),
            measure(window, "export", lambda: window.workspace.export(Path(home, "out"), own_layout=False)),
        ]
        stalls += [measure(window, name, step) for name, step in grid_steps(window, home).items()]
        window.close()
    return int(max(stalls) > LIMIT)


if __name__ == "__main__":
    sys.exit(main())
