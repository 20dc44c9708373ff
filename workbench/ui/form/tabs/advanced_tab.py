"""The Advanced tab: every setting that no other tab claims, with a search."""

from PySide6.QtCore import Slot
from PySide6.QtWidgets import QCheckBox, QHBoxLayout, QLineEdit

from workbench.ui.form.row import SettingRow
from workbench.ui.form.tabs.tab import Tab
from workbench.ui.widgets.icons import icon
from workbench.ui.widgets.plain_text import plain_label, set_help
from workbench.ui.widgets.theme import Tone


class AdvancedTab(Tab):
    def build(self) -> None:
        self.search = QLineEdit(placeholderText="Search these settings", clearButtonEnabled=True)
        self.search.addAction(icon("search", Tone.MUTED), QLineEdit.ActionPosition.LeadingPosition)
        set_help(self.search, "Search settings", "Looks in each setting's label, help and name.")
        self.changed_only = QCheckBox("Changed only")
        set_help(self.changed_only, "Changed only", "Show only the settings that differ from the built-in defaults.")
        bar = QHBoxLayout()
        bar.setContentsMargins(12, 8, 12, 4)
        bar.setSpacing(8)
        bar.addWidget(self.search)
        bar.addWidget(self.changed_only)
        self.column.addLayout(bar)
        super().build()
        self._nothing = plain_label("No setting on this tab fits.", tone=Tone.MUTED)
        self.page.column.addWidget(self._nothing)
        self._nothing.hide()
        for signal in self.search.textChanged, self.changed_only.toggled, self.draft.replaced:
            signal.connect(self._filter)

    def reveal(self, name: str) -> SettingRow | None:
        self.search.clear()
        self.changed_only.setChecked(False)
        return super().reveal(name)

    @Slot()
    def _filter(self) -> None:
        shown = [row for row in self.page.rows if self._fits(row)]
        for row in self.page.rows:
            row.setVisible(row in shown)
        for section, heading in self.page.headings.items():
            heading.setVisible(any(row.setting.section == section for row in shown))
        self._nothing.setVisible(not shown)

    def _fits(self, row: SettingRow) -> bool:
        setting = row.setting
        text = f"{setting.section} {setting.label} {setting.help} {setting.name}".casefold()
        found = all(word in text for word in self.search.text().casefold().split())
        return found and (row.is_changed or not self.changed_only.isChecked())
