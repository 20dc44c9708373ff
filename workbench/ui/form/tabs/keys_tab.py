"""The Keys tab: the keys, what to do with large groups, and a preview of the key under the cursor."""

from functools import partial

from PySide6.QtCore import QTimer, Slot
from PySide6.QtWidgets import QFrame, QVBoxLayout

from workbench.core.wording import counted
from workbench.engine import KeyPreview, preview_key
from workbench.settings.catalogue import catalogue
from workbench.ui.form.controls.expression_lists import KeyList
from workbench.ui.form.draft import Draft
from workbench.ui.form.tabs.tab import Tab
from workbench.ui.widgets.plain_text import plain_label
from workbench.ui.widgets.tables import RecordTable
from workbench.ui.widgets.tasks import Worker
from workbench.ui.widgets.theme import Tone, set_look, set_tone

_PAUSE_MS = 200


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


class KeyPreviewBox(QFrame):
    def __init__(self, draft: Draft) -> None:
        super().__init__()
        set_look(self, "footer")
        self._draft, self._key = draft, ""
        self._previewed: object = None
        self.cost = plain_label(wrap=True)
        self.values = RecordTable("The key's values", ["Commonest values", "Rows"])
        self.values.setFixedHeight(self.fontMetrics().height() * 7)
        column = QVBoxLayout(self)
        column.setContentsMargins(12, 8, 12, 8)
        column.addWidget(self.cost)
        column.addWidget(self.values)
        self._worker = Worker(self)
        self._worker.problem.connect(lambda problem: self._say(str(problem), Tone.DANGER))
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self._start)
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
        wanted = self._key, self._draft.batch, self._draft.settings
        if wanted == self._previewed:
            return
        self._previewed = wanted
        self._worker.cancel()
        self.values.show_records([])
        self.values.setVisible(bool(self._key))
        self._say("Working out the key…" if self._key else "Click a key to see its values and cost.", Tone.MUTED)
        self._pause.start()

    def _start(self) -> None:
        if self._key and self._draft.batch is None:
            self._say("The preview needs every list to have been read.", Tone.MUTED)
        elif self._key and self._draft.batch is not None:
            self._worker.start(partial(preview_key, self._draft.batch, self._draft.settings, self._key), self._show)

    def _show(self, preview: KeyPreview) -> None:
        figures = preview.statistics
        too_large = figures.largest > self._draft.settings.large_groups.max_size
        self._say(
            f"Covers {counted(figures.rows_covered, 'row')} ({figures.blanks:,} blank) in "
            f"{counted(figures.groups, 'group')}. The largest has {counted(figures.largest, 'row')}"
            f"{', over the ceiling' if too_large else ''}. In full, they cost "
            f"{counted(figures.comparisons, 'comparison')}.",
            Tone.WARNING if too_large else None,
        )
        self.values.show_records(preview.examples)

    def _say(self, text: str, tone: Tone | None) -> None:
        self.cost.setText(text)
        set_tone(self.cost, tone)
