"""The Output tab. Its labels say little by themselves, so each option has its help beneath it."""

from collections.abc import Iterable

from workbench.settings.catalogue import Setting
from workbench.ui.form.captions import sentence
from workbench.ui.form.controls.basic import Switch
from workbench.ui.form.tabs.tab import Page, Tab

_OF_EVERY_FILE = ("output.files", "output.format", "output.guard_formulas")
_OF_THE_CLEANED_LIST = ("output.salutations", "output.list_count")
_OF_THE_REPORT = ("output.client", "output.job_name")


class OutputTab(Tab):
    def build(self) -> None:
        page, settings = self.add_page(), {setting.name: setting for setting in self.settings}
        _add_with_help(page, map(settings.pop, _OF_EVERY_FILE))
        page.add_heading("The cleaned list")
        _add_with_help(page, map(settings.pop, _OF_THE_CLEANED_LIST))
        page.add_heading("The report")
        _add_with_help(page, map(settings.pop, _OF_THE_REPORT))
        page.add_heading("Pair and group files")
        _add_with_help(page, settings.values())


def _add_with_help(page: Page, settings: Iterable[Setting]) -> None:
    for setting in settings:
        page.add_rows([setting])
        if isinstance(page.rows[-1].control, Switch):
            page.add_note(sentence(setting.help)).setContentsMargins(22, 0, 0, 2)
