"""The Keys tab: the keys, what to do with large groups, and a preview of the key under the cursor."""

from workbench.settings.catalogue import catalogue
from workbench.ui.form.controls.expression_lists import KeyList
from workbench.ui.form.tabs.key_preview import KeyPreviewBox
from workbench.ui.form.tabs.tab import Tab


class KeysTab(Tab):
    def build(self) -> None:
        page = self.add_page()
        page.add_sections(setting for setting in self.settings if setting.name.startswith("keys."))
        page.add_rows([catalogue()["speed"]])
        page.add_sections(setting for setting in self.settings if not setting.name.startswith("keys."))
        self.preview = KeyPreviewBox(self.draft)
        self.column.addWidget(self.preview)
        for row in page.rows:
            if isinstance(row.control, KeyList):
                row.control.chosen.connect(self.preview.show_key)
