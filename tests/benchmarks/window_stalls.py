"""The window's longest stall while a list is opened, run and exported: python -m tests.benchmarks.window_stalls FILE"""

import sys
from pathlib import Path
from time import perf_counter

from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtWidgets import QApplication

from tests.scratch_home import scratch_home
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


def main():
    with scratch_home() as home:
        window = start(QApplication(sys.argv[:1]))
        measure(window, "start-up", lambda: None)
        stalls = [
            measure(window, "open", lambda: window.documents.open([Path(sys.argv[1])])),
            measure(window, "part of a run", window.run, at_most=0.7),
            measure(window, "cancel", window.workspace.cancel),
            measure(window, "run", window.run),
            measure(window, "export", lambda: window.workspace.export(Path(home, "out"), own_layout=False)),
        ]
        window.close()
    return int(max(stalls) > LIMIT)


if __name__ == "__main__":
    sys.exit(main())
