"""The toolbar: the steps of a job from left to right, and the progress of the one under way."""

from collections.abc import Sequence

from PySide6.QtCore import QSize, Qt, Slot
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QProgressBar, QSizePolicy, QToolBar

from workbench.ui.widgets.plain_text import plain_label
from workbench.ui.widgets.theme import Tone, set_look
from workbench.ui.window.workspace import Activity, Workspace

_STEPS = 1000


class RunBar(QToolBar):
    def __init__(self, workspace: Workspace, steps: Sequence[QAction | None], run: QAction, cancel: QAction) -> None:
        super().__init__("Toolbar", movable=False, iconSize=QSize(16, 16))
        self.setObjectName("toolbar")
        self.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.toggleViewAction().setVisible(False)
        self._workspace, self._activity = workspace, Activity.IDLE
        for step in steps:
            self.addAction(step) if step else self.addSeparator()
        self.stage = plain_label(tone=Tone.MUTED)
        self.stage.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.stage.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self.stage.setContentsMargins(0, 0, 6, 0)
        self.bar = QProgressBar(maximum=_STEPS, textVisible=False)
        self.bar.setAccessibleName("Progress")
        self.bar.setFixedWidth(200)
        self.addWidget(self.stage)
        self._bar_action, self._cancel = self.addWidget(self.bar), cancel
        self.addAction(cancel)
        set_look(self.widgetForAction(run), "primary")
        workspace.worker.progressed.connect(self._show_progress)
        workspace.changed.connect(self._follow_activity)
        self._show_progress("", 0)

    @Slot()
    def _follow_activity(self) -> None:
        if self._workspace.activity is not self._activity:
            self._activity = self._workspace.activity
            self._show_progress(self._activity.value, 0)

    def _show_progress(self, stage: str, done: float) -> None:
        self.stage.setText(stage and f"{stage}…")
        self.bar.setValue(round(done * _STEPS))
        is_busy = self._activity is not Activity.IDLE
        self._bar_action.setVisible(is_busy)
        self._cancel.setVisible(is_busy)
