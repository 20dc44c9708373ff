"""The buttons under the grid."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QToolBar, QToolButton

from workbench.ui.results.marker import Marker
from workbench.ui.widgets.icons import icon
from workbench.ui.widgets.plain_text import explain


def mark_bar(marker: Marker) -> QToolBar:
    bar = QToolBar(iconSize=QSize(15, 15), toolButtonStyle=Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
    bar.setAccessibleName("Marking")
    bar.setStyleSheet("QToolBar { padding: 0; spacing: 0 }")
    bar.addActions([*marker.marks, marker.hold])
    bulk = QToolButton(popupMode=QToolButton.ToolButtonPopupMode.InstantPopup)
    bulk.setText("Bulk")
    bulk.setToolButtonStyle(bar.toolButtonStyle())
    bulk.setIcon(icon("layers"))
    bulk.setMenu(marker.bulk)
    explain(bulk, "Bulk", "Mark every row that passes the filter")
    marker.bulk.menuAction().enabledChanged.connect(bulk.setEnabled)
    bar.addWidget(bulk)
    bar.addSeparator()
    for action in marker.undo, marker.redo:
        bar.addAction(action)
        bar.widgetForAction(action).setProperty("toolButtonStyle", Qt.ToolButtonStyle.ToolButtonIconOnly)
    return bar
