"""The Matching Rules tab, with a sub-tab for each level in use."""

from PySide6.QtCore import Slot
from PySide6.QtWidgets import QTabWidget

from workbench.core.matching import Level
from workbench.ui.form.captions import caption
from workbench.ui.form.row import SettingRow
from workbench.ui.form.tables import describe_table
from workbench.ui.form.tabs.tab import Page, Tab


class RulesTab(Tab):
    def build(self) -> None:
        self._pages: dict[Level, Page] = {}
        self.levels = QTabWidget()
        self.levels.setAccessibleName("Levels")
        self.levels.currentChanged.connect(self._fill_current)
        self.column.addWidget(self.levels)
        self.draft.updated.connect(self._follow_levels)
        self._follow_levels()

    def reveal(self, name: str) -> SettingRow | None:
        if not (page := self._pages.get(Level(name.split(".")[1]))):
            return None
        self.levels.setCurrentWidget(page)
        return page.reveal(name)

    @Slot()
    def _follow_levels(self) -> None:
        if self.draft.levels == tuple(self._pages):
            return
        self.levels.blockSignals(True)
        self.levels.clear()
        kept = {level: self._pages.get(level) or Page(self.draft) for level in self.draft.levels}
        for page in set(self._pages.values()) - set(kept.values()):
            for row in page.rows:
                row.retire()
            page.deleteLater()
        self._pages = kept
        for level, page in kept.items():
            self.levels.addTab(page, caption(level))
        self.levels.blockSignals(False)
        self._fill_current()

    @Slot()
    def _fill_current(self) -> None:
        level, page = list(self._pages.items())[self.levels.currentIndex()]
        if not page.rows:
            about = f"{describe_table(f'rules.{level}').help} Grey values are automatic: type over one to change it."
            page.add_note(about)
            page.add_rows(setting for setting in self.settings if setting.name.startswith(f"rules.{level}."))
