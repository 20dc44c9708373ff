"""The chosen list's rows, with a role over each column."""

from msgspec.structs import replace
from PySide6.QtCore import Qt, Slot
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QStackedWidget

from workbench.core.errors import InputError
from workbench.files.loading import LoadedList
from workbench.settings.sources import Source
from workbench.ui.form.tabs.lists_panel import LIST_SETTINGS, ListsPanel
from workbench.ui.preview import PreviewPanel
from workbench.ui.widgets.plain_text import plain_label
from workbench.ui.widgets.theme import Tone
from workbench.ui.window.workspace import Activity, Workspace


class PreviewPage(QStackedWidget):
    def __init__(self, workspace: Workspace, lists: ListsPanel) -> None:
        super().__init__()
        self._workspace, self._lists = workspace, lists
        self._shown: LoadedList | InputError | None = None
        self._shown_path = ""
        self.waiting = plain_label(tone=Tone.MUTED)
        self.waiting.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.panel = PreviewPanel()
        self.panel.source_changed.connect(self._change_source)
        self.addWidget(self.waiting)
        self.addWidget(self.panel)
        workspace.changed.connect(self._refresh)
        lists.current_changed.connect(self._refresh)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._refresh()

    @Slot()
    def _refresh(self) -> None:
        project, index = self._workspace.project, self._lists.current
        if not project or not 0 <= index < len(project.lists) or not self.isVisible():
            return
        source, loaded = project.settings.sources[index], project.lists[index]
        if loaded is None:
            is_reading = not self._workspace.is_settled or self._workspace.activity is not Activity.IDLE
            self.waiting.setText("Reading the list…" if is_reading else "This list has not been read. Run reads it.")
            # A list that is being read again stays in view, so that the control just used keeps its place.
            if source.path != self._shown_path:
                self.setCurrentWidget(self.waiting)
            return
        if loaded is not self._shown:
            self._shown, self._shown_path = loaded, source.path
            if isinstance(loaded, InputError):
                self.panel.show_problem(source, loaded)
            else:
                self.panel.show_list(loaded)
        self.setCurrentWidget(self.panel)

    def _change_source(self, changed: Source) -> None:
        # The panel's copy may be older than the form's in what the form edits.
        sources = list(self._workspace.draft.settings.sources)
        own = {name: getattr(sources[self._lists.current], name) for name in LIST_SETTINGS}
        sources[self._lists.current] = replace(changed, **own)
        self._workspace.set_sources(sources)
