"""The settings of the printer's file, a page for each step."""

from PySide6.QtWidgets import QTabWidget

from workbench.ui.form.captions import sentence
from workbench.ui.form.mailing.saved_layouts import LAYOUT_SETTINGS, SavedLayouts
from workbench.ui.form.row import SettingRow
from workbench.ui.form.tabs.tab import Page, Tab


class MailingTab(Tab):
    def build(self) -> None:
        settings = {setting.name: setting for setting in self.settings}
        columns, selection, greetings = self._pages = [Page(self.draft) for _ in range(3)]
        self.layouts = SavedLayouts(self.draft)
        columns.column.addWidget(self.layouts)
        columns.add_rows(settings.pop(f"mailing.{name}") for name in LAYOUT_SETTINGS)
        for setting in settings.values():
            if setting.name.startswith("salutations."):
                greetings.add_rows([setting])
                greetings.add_note(sentence(setting.help)).setContentsMargins(0, 0, 0, 6)
            else:
                selection.add_rows([setting])
        selection.add_note(
            "To add seeds, give a list the role Seed on the Basic tab. They are always mailed, in every cell."
        )
        self.steps = QTabWidget()
        self.steps.setAccessibleName("Parts of the mailing")
        for page, title in (columns, "Layout"), (selection, "Who Is Mailed"), (greetings, "Greetings"):
            self.steps.addTab(page, title)
        self.column.addWidget(self.steps)

    def reveal(self, name: str) -> SettingRow | None:
        page = next((page for page in self._pages if page.row_for(name)), self._pages[0])
        self.steps.setCurrentWidget(page)
        return page.reveal(name)
