"""The Output tab. Its labels say little by themselves, so each option has its help beneath it."""

from workbench.ui.form.controls import Switch
from workbench.ui.form.tab import Tab
from workbench.ui.plain_text import plain_label
from workbench.ui.theme import Tone


class OutputTab(Tab):
    def build(self) -> None:
        page = self.add_page()
        for setting in self.settings:
            page.add_rows([setting])
            if isinstance(page.rows[-1].control, Switch):
                page.column.addWidget(note := plain_label(setting.help, wrap=True, tone=Tone.MUTED))
                note.setContentsMargins(22, 0, 0, 2)
