"""The Keys tab: the keys, what to do with large groups, and a preview of the key under the cursor."""

from functools import partial

from PySide6.QtCore import Slot

from workbench.core.wording import counted
from workbench.engine import KeyPreview, preview_key
from workbench.settings.catalogue import catalogue
from workbench.ui.form.controls.expression_lists import KeyList
from workbench.ui.form.draft import Draft
from workbench.ui.form.tabs.preview_box import LISTS_UNREAD, PreviewBox
from workbench.ui.form.tabs.tab import Tab
from workbench.ui.widgets.tables import RecordTable
from workbench.ui.widgets.theme import Tone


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


class KeyPreviewBox(PreviewBox):
    def __init__(self, draft: Draft) -> None:
        super().__init__(draft, RecordTable("The key's values", ["Commonest values", "Rows"]), lines=7)
        self._key = ""
        self.worker.problem.connect(lambda problem: self.say(str(problem), Tone.DANGER))
        draft.updated.connect(self._follow_draft)
        draft.replaced.connect(self.show_key)
        self.show_key()

    @Slot()
    @Slot(str)
    def show_key(self, key: str = "") -> None:
        self._key = key
        self._follow_draft()

    @Slot()
    def _follow_draft(self) -> None:
        if self.ask_for((self._key, self.draft.batch, self.draft.settings)):
            self.values.show_records([])
            self.values.setVisible(bool(self._key))
            self.say("Working out the key…" if self._key else "Click a key to see its values and cost.", Tone.MUTED)

    def start(self) -> None:
        if self._key and self.draft.batch is None:
            self.say(LISTS_UNREAD, Tone.MUTED)
        elif self._key and self.draft.batch is not None:
            self.worker.start(partial(preview_key, self.draft.batch, self.draft.settings, self._key), self._show)

    def _show(self, preview: KeyPreview) -> None:
        figures = preview.statistics
        too_large = figures.largest > self.draft.settings.large_groups.max_size
        self.say(
            f"Covers {counted(figures.rows_covered, 'row')} ({figures.blanks:,} blank) in "
            f"{counted(figures.groups, 'group')}. The largest has {counted(figures.largest, 'row')}"
            f"{', over the ceiling' if too_large else ''}. In full, they cost "
            f"{counted(figures.comparisons, 'comparison')}.",
            Tone.WARNING if too_large else None,
        )
        self.values.show_records(preview.examples)
