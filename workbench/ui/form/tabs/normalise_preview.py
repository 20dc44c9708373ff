"""Values before and after the rules, and the largest blocks of the blocking keys."""

from functools import partial

from PySide6.QtCore import Slot
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QHeaderView

from workbench.core.wording import counted
from workbench.engine import BlockingPreview, RulePreview, preview_normalising
from workbench.ui.form.captions import sentence
from workbench.ui.form.controls.basic import SteadyComboBox
from workbench.ui.form.draft import Draft
from workbench.ui.form.tabs.preview_box import LISTS_UNREAD, PreviewBox
from workbench.ui.widgets.icons import icon
from workbench.ui.widgets.plain_text import set_help
from workbench.ui.widgets.tables import RecordTable
from workbench.ui.widgets.theme import Tone

_NOT_CONVERTED = "Not converted"


class NormalisePreviewBox(PreviewBox):
    def __init__(self, draft: Draft) -> None:
        super().__init__(draft, RecordTable("Values before and after", ["Before", "After"]), lines=8)
        self._previews: list[RulePreview | BlockingPreview] = []
        self.choice = SteadyComboBox()
        set_help(self.choice, "Rule or key to preview")
        self.choice.activated.connect(self._show_chosen)
        self.column.insertWidget(0, self.choice)
        self.values.header().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.worker.problem.connect(lambda problem: self._show_only(str(problem), Tone.DANGER))
        draft.updated.connect(self._follow_draft)
        self._show([])

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._follow_draft()

    @Slot()
    def _follow_draft(self) -> None:
        if self.isVisible() and self.ask_for((self.draft.batch, self.draft.settings)):
            self.values.setEnabled(False)

    def start(self) -> None:
        if self.draft.batch is None:
            self._show_only(LISTS_UNREAD, Tone.MUTED)
        else:
            self.say("Working out the preview…", Tone.MUTED)
            self.worker.start(partial(preview_normalising, self.draft.batch, self.draft.settings), self._show)

    def _show(self, previews: list[RulePreview | BlockingPreview]) -> None:
        titles, earlier = [one.title for one in previews], [one.title for one in self._previews]
        chosen = next((place for place, title in enumerate(titles) if title not in earlier), self.choice.currentIndex())
        self._previews = previews
        if not previews:
            self._show_only("Add a rule to see values before and after it.", Tone.MUTED)
            return
        self.choice.clear()
        self.choice.addItems([sentence(title) for title in titles])
        self.choice.setCurrentIndex(min(chosen, len(previews) - 1))
        self.choice.show()
        self.values.show()
        self.values.setEnabled(True)
        self._show_chosen()

    def _show_chosen(self) -> None:
        preview = self._previews[self.choice.currentIndex()]
        if isinstance(preview, BlockingPreview):
            self.say(f"Complete in {counted(preview.complete, 'row')}, and incomplete in {preview.incomplete:,}.", None)
            self.values.setHeaderLabels(["Largest blocks", "Rows"])
            self.values.show_records(preview.examples)
            return
        failures = f" {preview.unconverted:,} cannot be converted; their rows are kept." if preview.unconverted else ""
        self.say(f"Converts {counted(preview.converted, 'value')}.{failures}", Tone.WARNING if failures else None)
        self.values.setHeaderLabels(["Before", "After"])
        self.values.show_records([(old, _NOT_CONVERTED if new is None else new) for old, new in preview.examples])
        for place, (_, new) in enumerate(preview.examples):
            if new is None and (item := self.values.topLevelItem(place)):
                item.setIcon(1, icon("triangle-alert", Tone.WARNING))

    def _show_only(self, text: str, tone: Tone) -> None:
        self.say(text, tone)
        self.choice.hide()
        self.values.hide()
