"""The settings of the printer's file, a page for each step."""

from PySide6.QtWidgets import QTabWidget

from workbench.ui.form.row import SettingRow
from workbench.ui.form.tabs.tab import Page, Tab

_LAYOUT = ("mailing.max_line_length", "mailing.fixed_width", "mailing.columns", "mailing.sort_by")


class MailingTab(Tab):
    def build(self) -> None:
        settings = {setting.name: setting for setting in self.settings}
        columns, selection, greetings = self._pages = [Page(self.draft) for _ in range(3)]
        columns.add_rows(map(settings.pop, _LAYOUT))
        greetings.add_rows(one for one in self.settings if one.name.startswith("salutations."))
        selection.add_rows(one for one in settings.values() if one.name.startswith("mailing."))
        self.steps = QTabWidget()
        self.steps.setAccessibleName("Parts of the mailing")
        for page, title in (columns, "Layout"), (selection, "Who Is Mailed"), (greetings, "Greetings"):
            self.steps.addTab(page, title)
        self.column.addWidget(self.steps)

    def reveal(self, name: str) -> SettingRow | None:
        page = next((page for page in self._pages if page.row_for(name)), self._pages[0])
        self.steps.setCurrentWidget(page)
        return page.reveal(name)
