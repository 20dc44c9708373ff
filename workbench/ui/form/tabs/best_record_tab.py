"""The settings of the best record, in the order in which they act."""

from workbench.ui.form.tabs.tab import Tab

BEST_RECORD_SETTINGS = (
    *(f"grouping.{name}" for name in ("identify_master", "prefer", "master_priorities", "keep", "share_drops")),
    "merge",
    "output.fill_blanks",
)


class BestRecordTab(Tab):
    def build(self) -> None:
        page, settings = self.add_page(), {setting.name: setting for setting in self.settings}
        page.add_heading("Which row is kept")
        page.add_note("The list's rank on the Basic tab comes first, then what you prefer, then the points.")
        page.add_rows(map(settings.pop, BEST_RECORD_SETTINGS[:-2]))
        page.add_heading("What it takes from the others")
        page.add_note("These apply when you export, and need no new run.")
        page.add_rows(sorted(settings.values(), key=lambda setting: setting.name))
