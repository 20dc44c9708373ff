"""Regenerates docs/images/ from the sample: python -m tests.screenshots [FOLDER] [--theme dark] [--all]"""

import sys
from argparse import ArgumentParser
from pathlib import Path

from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtWidgets import QApplication

from tests.scratch_home import scratch_home
from workbench.core.matching import Doubt
from workbench.ui.app import start
from workbench.ui.dialogs.shortcuts_dialog import ShortcutsDialog
from workbench.ui.results.browser import Mode
from workbench.ui.widgets.tasks import Worker
from workbench.ui.widgets.theme import Theme

IN_THE_DOCS = ("start", "columns", "results", "filter", "queue", "export", "rules", "keys", "mailing")


def settle(window):
    while True:
        loop = QEventLoop()
        QTimer.singleShot(400, loop.quit)
        loop.exec()
        if window.workspace.is_settled and not any(worker.busy for worker in window.findChildren(Worker)):
            return


def scenes(window):
    """Each picture's name and widget, once the window has been brought to it."""
    yield "start", window
    window.documents.open_sample()
    yield "columns", window
    window.run()
    yield "results", window
    yield from grid_scenes(window)
    window.ask_to_export()
    window.export_dialog.folder.setText("donors-deduped")
    yield "export", window.export_dialog
    window.export_dialog.reject()
    for name, title in ("advanced", "Advanced"), ("output", "Output"), ("rules", "Matching Rules"):
        window.show_form_tab(title)
        yield name, window
    for name, setting in ("matrix", "rules.individual.name_matrix"), ("words", "words.equivalents"):
        control = window.form.reveal(setting).control
        control.button.click()
        yield name, control.dialog
        control.dialog.reject()
    window.results.key_dock.show()
    window.results.key_dock.raise_()
    window.form.reveal("keys.fuzzy").control.lines[0].edit.entered.emit()
    yield "keys", window
    yield from queue_scenes(window)
    window.documents.open_sample(merge_purge=True)
    window.run()
    yield "merge-purge", window
    window.show_form_tab("Best Record")
    yield "best-record", window
    window.show_mailing()
    yield "mailing", window
    window.workspace.draft.set("tightness", "tight")
    window.run()
    yield "tuning", window
    window.results.panel.notice.buttons[0].click()
    window.show_form_tab("Basic")
    yield "changes", window
    for name, value in ("large_groups.max_size", 2), ("large_groups.action", "skip"):
        window.workspace.draft.set(name, value)
    window.run()
    yield "large-groups", window
    window.show_form_tab("Keys")
    window.results.panel.tabs.setCurrentIndex(Mode.QUEUE)
    yield "narrow", window
    window.commands.list_shortcuts.trigger()
    yield "shortcuts", window.findChild(ShortcutsDialog)


def grid_scenes(window):
    panel = window.results.panel
    grid, headings = panel.grid, list(map(panel.grid.rows.heading, range(panel.grid.rows.columnCount())))
    grid.go_to_column(headings.index("Whole name"))
    panel.marker.edit.trigger()
    yield "parts", panel.marker.parts
    panel.marker.parts.reject()
    panel.columns.arrange.trigger()
    yield "arrange-columns", panel.columns.dialog
    panel.columns.dialog.reject()
    panel.filters.set_condition("`Gift Date` >= '2024-01-01'")
    panel.column_filter.ask()
    yield "filter-dialog", panel.column_filter.dialog
    panel.column_filter.dialog.reject()
    grid.go_to_column(headings.index("Gift Date"))
    panel.docks[1].raise_()
    yield "filter", window
    panel.docks[0].raise_()
    panel.filters.clear()
    grid.horizontalScrollBar().setValue(0)


def queue_scenes(window):
    panel = window.results.panel
    window.reset_layout()
    panel.tabs.setCurrentIndex(Mode.QUEUE)
    settle(window)
    panel.settling.ask(Doubt.INITIAL)
    yield "settle", panel.settling.dialog
    panel.settling.dialog.buttons["drop"].click()
    settle(window)
    while not (panel.topics.doubt and panel.topics.current.cases):
        panel.topics.step(1)
    yield "queue", window


def main():
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=Path(__file__).parents[1] / "docs" / "images")
    parser.add_argument("--theme", type=Theme, default=Theme.LIGHT)
    parser.add_argument("--all", action="store_true", help="every tab and dialog, not only those in the docs")
    arguments = parser.parse_args()
    arguments.folder.mkdir(parents=True, exist_ok=True)
    with scratch_home():
        window = start(QApplication(sys.argv[:1]))
        window.choose_theme(arguments.theme)
        window.showNormal()
        window.resize(1366, 740)
        for name, widget in scenes(window):
            settle(window)
            if arguments.all or name in IN_THE_DOCS:
                widget.grab().save(str(arguments.folder / f"{name}.png"))
        window.close()


if __name__ == "__main__":
    main()
