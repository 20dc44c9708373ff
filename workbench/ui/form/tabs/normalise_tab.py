"""The Normalise tab: the job's rules and blocking keys or one list's own, over a preview of what they do."""

from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import Slot
from PySide6.QtWidgets import QHBoxLayout, QWidget

from workbench.settings.catalogue import describe
from workbench.settings.normalise import ListNormalise
from workbench.ui.form.controls.basic import Choice, SteadyComboBox
from workbench.ui.form.controls.normalise_controls import FOLLOWS
from workbench.ui.form.row import SettingRow
from workbench.ui.form.tabs.normalise_preview import NormalisePreviewBox
from workbench.ui.form.tabs.tab import Page, Tab
from workbench.ui.widgets.plain_text import plain_label, set_help

_ALL = "All lists"
_HEADINGS = {"state_column": "Skipping rows that are already done", "on_create": "In the grid"}


class NormaliseTab(Tab):
    def build(self) -> None:
        self.scope = SteadyComboBox()
        set_help(self.scope, "Settings for", "A list follows the settings for all lists, except where it has its own.")
        self.scope.activated.connect(self._show_page)
        self._bar = QWidget()
        row = QHBoxLayout(self._bar)
        row.setContentsMargins(12, 8, 12, 4)
        row.addWidget(plain_label("Settings for"))
        row.addWidget(self.scope, 1)
        self.page, self.preview = Page(self.draft), NormalisePreviewBox(self.draft)
        for widget, stretch in (self._bar, 0), (self.page, 1), (self.preview, 0):
            self.column.addWidget(widget, stretch)
        self._lists: list[str] | None = None
        self._follow_lists()
        self.draft.updated.connect(self._follow_lists)

    def reveal(self, name: str) -> SettingRow | None:
        wanted = int(name.split(".")[1]) + 1 if name.startswith("sources.") else 0
        if wanted != self.scope.currentIndex():
            self.scope.setCurrentIndex(wanted)
            self._show_page()
        return super().reveal(name)

    @Slot()
    def _follow_lists(self) -> None:
        sources = self.draft.settings.sources
        self._bar.setVisible(
            len(sources) > 1 or bool(self.scope.currentIndex() > 0) or any(one.normalise for one in sources)
        )
        if (lists := [one.name or Path(one.path).name for one in sources]) != self._lists:
            self._lists = lists
            self.scope.clear()
            self.scope.addItems([_ALL, *lists])
            self._show_page()

    def _show_page(self) -> None:
        for row in self.page.rows:
            row.retire()
        old, self.page = self.page, Page(self.draft)
        self.column.replaceWidget(old, self.page)
        old.hide()
        old.deleteLater()
        self.page.show()
        index = self.scope.currentIndex() - 1
        own = [replace(one, name=f"sources.{index}.normalise.{one.name}") for one in describe(ListNormalise)]
        for setting in own if index >= 0 else self.settings:
            if heading := _HEADINGS.get(setting.name.rpartition(".")[2]):
                self.page.add_heading(heading)
            self.page.add_rows([setting])
            control = self.page.rows[-1].control
            if index >= 0 and isinstance(control, Choice):
                control.box.setItemText(0, FOLLOWS)
