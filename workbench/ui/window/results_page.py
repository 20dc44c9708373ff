"""The results grid with its panes around it. They are docked here, so that they come and go with the grid."""

from PySide6.QtCore import Qt, QTimer, Signal, Slot
from PySide6.QtWidgets import QDockWidget, QMainWindow, QTabWidget

from workbench.engine import KeyReport, Result
from workbench.ui.results import ResultsPanel
from workbench.ui.results.large_groups import KeyStatisticsPane
from workbench.ui.window.workspace import Activity, Workspace

_BOTTOM = Qt.DockWidgetArea.BottomDockWidgetArea
_PANE_HEIGHT = 215
_REMEDIES_HEIGHT = 280
_CARD_SHARE = 0.48  # of the page's height
_BREATH_MS = 40  # between two steps that together would stall the window


class ResultsPage(QMainWindow):
    warned = Signal()  # of large groups, while the run goes on

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.setWindowFlags(Qt.WindowType.Widget)
        self.setTabPosition(Qt.DockWidgetArea.AllDockWidgetAreas, QTabWidget.TabPosition.North)
        self._workspace = workspace
        self._early_reports: list[KeyReport] = []
        self._reported: Result | None = None
        self._card_has_had_room = False
        self.panel = ResultsPanel()
        self.setCentralWidget(self.panel)
        self.key_statistics = KeyStatisticsPane()
        self.key_statistics.rows_requested.connect(self.panel.show_rows)
        self.key_dock = QDockWidget("Large Groups")
        self.key_dock.setObjectName("large_groups")
        self.key_dock.setWidget(self.key_statistics)
        self.docks = [*self.panel.docks, self.key_dock]
        for dock in self.docks:
            # Height is scarce, and the tabs already name the panes.
            dock.setFeatures(dock.features() | QDockWidget.DockWidgetFeature.DockWidgetVerticalTitleBar)
            self.addDockWidget(_BOTTOM, dock)
            if dock is not self.docks[0]:
                self.tabifyDockWidget(self.docks[0], dock)
        self.docks[0].raise_()
        self.resizeDocks([self.docks[0]], [_PANE_HEIGHT], Qt.Orientation.Vertical)
        self.tabifiedDockWidgetActivated.connect(self.panel.focus_pane)
        self._card_dock = next(dock for dock in self.docks if dock.widget() is self.panel.card)
        self._card_dock.visibilityChanged.connect(self._make_room_for_card)
        self._soon_warn, self._soon_report = (QTimer(self, singleShot=True, interval=_BREATH_MS) for _ in range(2))
        self._soon_warn.timeout.connect(self._warn)
        self._soon_report.timeout.connect(self._show_final_reports)
        workspace.replaced.connect(self._take_project)
        workspace.run_started.connect(self._early_reports.clear)
        workspace.keys_built.connect(self._show_early_report)
        workspace.changed.connect(self._soon_report.start)

    @Slot()
    def _take_project(self) -> None:
        self.panel.set_project(self._workspace.project)

    def _make_room_for_card(self, shown: bool) -> None:
        """A whole record needs more lines than the other panes. After the first time, the height is the operator's."""
        if shown and self.panel.session.history and not self._card_has_had_room:
            self._card_has_had_room = True
            if self._card_dock.height() < (height := int(self.height() * _CARD_SHARE)):
                self.resizeDocks([self._card_dock], [height], Qt.Orientation.Vertical)

    def _show_early_report(self, report: KeyReport) -> None:
        self._early_reports.append(report)
        used = self._workspace.running_settings.large_groups
        self.key_statistics.show_reports(tuple(self._early_reports), used, finished=False)
        if used.warn and report.large_groups:
            self._soon_warn.start()

    @Slot()
    def _warn(self) -> None:
        self.warned.emit()
        self.key_dock.show()
        self.key_dock.raise_()
        if self.key_statistics.has_uncompared_rows and self.key_dock.height() < _REMEDIES_HEIGHT:
            self.resizeDocks([self.key_dock], [_REMEDIES_HEIGHT], Qt.Orientation.Vertical)

    @Slot()
    def _show_final_reports(self) -> None:
        project = self._workspace.project
        result = project.result if project else None
        if self._workspace.activity is Activity.RUNNING or (result is self._reported and not self._early_reports):
            return
        self._reported = result
        self._early_reports.clear()
        reports = [level.keys for level in result.levels] if result else []
        settings = result.settings if result else self._workspace.draft.settings
        self.key_statistics.show_reports(reports, settings.large_groups, finished=True)
