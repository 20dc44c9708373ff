"""The Basic tab: the lists, and the few settings that most jobs need."""

from workbench.ui.form.row import SettingRow
from workbench.ui.form.tabs.lists_panel import ListsPanel
from workbench.ui.form.tabs.tab import Tab


class BasicTab(Tab):
    def build(self) -> None:
        page = self.add_page()
        page.add_heading("Lists")
        self.lists = ListsPanel(self.draft)
        page.column.addWidget(self.lists)
        page.add_heading("Matching")
        page.add_rows(self.settings)

    def reveal(self, name: str) -> SettingRow | None:
        match name.split("."):
            case ["sources", index, setting, *_]:
                self.lists.choose(int(index))
                if row := self.lists.rows.get(setting):
                    row.setFocus()
                return row
        return super().reveal(name)
