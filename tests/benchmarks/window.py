"""Opens a job in the real window, runs it and exports it. With no job, it only shows the window."""

import argparse
import os
import sys
from functools import partial
from pathlib import Path
from shutil import rmtree
from time import perf_counter

from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtWidgets import QApplication

from tests.benchmarks import table
from tests.scratch_home import scratch_home
from workbench.ui.app import start


def timed(window, action):
    """From the action until the grid shows its outcome."""
    began, loop, panel = perf_counter(), QEventLoop(), window.results.panel
    action()
    while window.workspace.worker.busy or panel.browser.worker.busy:
        QTimer.singleShot(2, loop.quit)
        loop.exec()
    window.repaint()
    return perf_counter() - began


def run_again(window, name):
    """After each of several changes to the settings."""
    level = window.workspace.project.result.levels[0].plan
    minimum = f"rules.{level.level}.minimum_score"
    changes = {f"minimum score {change:+}": {minimum: level.model.minimum_score + change} for change in (-10, 30)}
    changes |= {
        "initials kept": {minimum: None, "doubts.initial": "keep"},
        "movers dropped": {"doubts.moved": "drop"},
    }

    def run_with(settings):
        for setting in settings.items():
            window.workspace.draft.set(*setting)
        window.run()

    for change, settings in changes.items():
        seconds, project = timed(window, partial(run_with, settings)), window.workspace.project
        assert not project.out_of_date
        table.timed(f"{name}: {change}", seconds, 1.5, f"{project.review.counts.groups:,} groups")


def main(home):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("job", type=Path, nargs="?", help="a job or a list")
    parser.add_argument("out", type=Path, nargs="?", help="the folder to export to")
    parser.add_argument("--again", metavar="NAME", help="also run again with other minimum scores and doubts")
    given = parser.parse_args()
    window = start(QApplication(sys.argv[:1]))
    QApplication.processEvents()
    window.repaint()
    if not given.job:
        rmtree(home, ignore_errors=True)
        os._exit(0)  # the window is up; what it imports ahead is not waited for
    problems = []
    window.workspace.failed.connect(lambda problem, _: problems.append(problem))
    table.timed("window: open", timed(window, lambda: window.documents.open([given.job])))
    table.timed("window: run", timed(window, window.run))
    if not problems:
        table.timed("window: export", timed(window, lambda: window.workspace.export(given.out, own_layout=False)))
    if given.again and not problems:
        run_again(window, given.again)
    window.close()
    if problems:
        raise problems[0]


if __name__ == "__main__":
    with scratch_home() as home:
        main(home)
