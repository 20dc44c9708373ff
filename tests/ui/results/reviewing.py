"""Works the results panel with real key presses and clicks."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMainWindow

from workbench.ui.results import ResultsPanel
from workbench.ui.widgets.tasks import Worker


class Reviewer:
    def __init__(self, qtbot, job):
        self.qtbot, self.job = qtbot, job
        self.window, self.panel = QMainWindow(), ResultsPanel()
        self.grid = self.panel.grid
        self.window.setCentralWidget(self.panel)
        for dock in self.panel.docks:
            self.window.addDockWidget(Qt.DockWidgetArea.BottomDockWidgetArea, dock)
            dock.hide()
        qtbot.addWidget(self.window, before_close_func=lambda _: self.panel.shut_down())
        self.window.resize(1200, 700)
        self.window.show()
        self.panel.set_project(job.project)
        self.activate()
        self.grid.setFocus()

    def activate(self):
        self.window.activateWindow()
        self.qtbot.waitUntil(self.window.isActiveWindow)
        self.wait()

    def wait(self):
        workers = self.window.findChildren(Worker)
        for _ in range(2):
            QApplication.processEvents()
            self.qtbot.waitUntil(lambda: not any(worker.busy for worker in workers), timeout=30_000)

    def press(self, *keys):
        for key in keys:
            chord = QKeySequence(key)[0]
            QTest.keyClick(QApplication.focusWidget(), chord.key(), chord.keyboardModifiers())
            self.wait()

    def type(self, text):
        QTest.keyClicks(QApplication.focusWidget(), text)

    def click(self, ref, modifier=Qt.KeyboardModifier.NoModifier):
        cell = self.grid.visualRect(self.grid.rows.index(self.lines().index(ref), 0))
        QTest.mouseClick(self.grid.viewport(), Qt.MouseButton.LeftButton, modifier, cell.center())
        self.wait()

    def confirm(self, yes):
        box = self.panel.marker.confirmation
        assert box.isVisible()
        next(button for button in box.buttons() if (button is not box.defaultButton()) == yes).click()
        self.activate()

    def lines(self):
        return self.job.refs(self.grid.rows.bands.rows)

    def band(self):
        return sorted(self.job.refs(self.grid.rows.bands.rows_in(self.grid.band)))

    def cursor(self):
        return self.job.refs([self.grid.row])[0]

    def column(self, heading):
        model = self.grid.rows
        headings = [model.headerData(column, Qt.Orientation.Horizontal) for column in range(model.columnCount())]
        return headings.index(heading)

    def headings(self):
        return list(map(self.grid.rows.heading, self.grid.headings.in_order()))

    def go_to(self, heading):
        self.grid.go_to_column(self.column(heading))

    def cell(self, ref, heading):
        return self.grid.rows.line(self.lines().index(ref)).cells[self.column(heading)]

    def notice(self):
        return self.panel.notice.label.text() if self.panel.notice.isVisible() else ""
