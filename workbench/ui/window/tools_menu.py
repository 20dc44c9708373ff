"""The Tools menu's commands. Each dialog is imported when it is first asked for, which keeps start-up quick."""

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QDialog, QWidget

from workbench.files.loading import LoadedList
from workbench.ui.widgets.actions import make_action
from workbench.ui.window.workspace import Workspace


class ToolCommands(QObject):
    def __init__(self, window: QWidget, workspace: Workspace) -> None:
        super().__init__(window)
        self._window, self._workspace = window, workspace
        self.dialog: QDialog | None = None  # the latest
        self.profile = make_action(self, "Column &Profile…", self._profile, tip="See what each column is filled with")
        self.lookup = make_action(self, "Fuzzy &Lookup…", self._lookup, tip="Look a column up in a reference file")
        self.codes = make_action(self, "Match &Codes…", self._codes, tip="Cluster a column's values by their codes")

    def _lists(self) -> list[LoadedList]:
        project = self._workspace.project
        return [one for one in project.lists if isinstance(one, LoadedList)] if project else []

    def _profile(self) -> None:
        from workbench.ui.dialogs.tools.profile_dialog import ProfileDialog

        self._show(ProfileDialog(self._window, self._lists()))

    def _lookup(self) -> None:
        from workbench.ui.dialogs.tools.lookup_dialog import LookupDialog

        self._show(LookupDialog(self._window, self._lists()))

    def _codes(self) -> None:
        from workbench.ui.dialogs.tools.codes_dialog import CodesDialog

        self._show(CodesDialog(self._window, self._lists(), self._workspace.draft))

    def _show(self, dialog: QDialog) -> None:
        self.dialog = dialog
        dialog.show()
