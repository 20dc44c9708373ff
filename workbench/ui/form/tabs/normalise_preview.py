"""Values before and after the rules, and the largest blocks of the blocking keys."""

from functools import partial

from PySide6.QtCore import QTimer, Slot
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QFrame, QHeaderView, QVBoxLayout

from workbench.core.wording import counted
from workbench.engine import BlockingPreview, RulePreview, preview_normalising
from workbench.ui.form.captions import sentence
from workbench.ui.form.controls.basic import SteadyComboBox
from workbench.ui.form.draft import Draft
from workbench.ui.widgets.icons import icon
from workbench.ui.widgets.plain_text import plain_label, set_help
from workbench.ui.widgets.tables import RecordTable
from workbench.ui.widgets.tasks import Worker
from workbench.ui.widgets.theme import Tone, set_look, set_tone

_PAUSE_MS = 200
_NOT_CONVERTED = "Not converted"


class NormalisePreviewBox(QFrame):
    def __init__(self, draft: Draft) -> None:
        super().__init__()
        set_look(self, "footer")
        self._draft = draft
        self._previewed: object = None
        self._previews: list[RulePreview | BlockingPreview] = []
        self.choice = SteadyComboBox()
        set_help(self.choice, "Rule or key to preview")
        self.choice.activated.connect(self._show_chosen)
        self.verdict = plain_label(wrap=True)
        self.values = RecordTable("Values before and after", ["Before", "After"])
        self.values.header().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.values.setFixedHeight(self.fontMetrics().height() * 8)
        column = QVBoxLayout(self)
        column.setContentsMargins(12, 8, 12, 8)
        for widget in self.choice, self.verdict, self.values:
            column.addWidget(widget)
        self._worker = Worker(self)
        self._worker.problem.connect(lambda problem: self._show_only(str(problem), Tone.DANGER))
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self._start)
        draft.updated.connect(self._follow_draft)
        self._show([])

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._follow_draft()

    @Slot()
    def _follow_draft(self) -> None:
        wanted = self._draft.batch, self._draft.settings
        if self.isVisible() and wanted != self._previewed:
            self._previewed = wanted
            self._worker.cancel()
            self.values.setEnabled(False)
            self._pause.start()

    def _start(self) -> None:
        if self._draft.batch is None:
            self._show_only("The preview needs every list to have been read.", Tone.MUTED)
        else:
            self._say("Working out the preview…", Tone.MUTED)
            self._worker.start(partial(preview_normalising, self._draft.batch, self._draft.settings), self._show)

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
            self._say(
                f"Complete in {counted(preview.complete, 'row')}, and incomplete in {preview.incomplete:,}.", None
            )
            self.values.setHeaderLabels(["Largest blocks", "Rows"])
            self.values.show_records(preview.examples)
            return
        failures = f" {preview.unconverted:,} cannot be converted; their rows are kept." if preview.unconverted else ""
        self._say(f"Converts {counted(preview.converted, 'value')}.{failures}", Tone.WARNING if failures else None)
        self.values.setHeaderLabels(["Before", "After"])
        self.values.show_records([(old, _NOT_CONVERTED if new is None else new) for old, new in preview.examples])
        for place, (_, new) in enumerate(preview.examples):
            if new is None and (item := self.values.topLevelItem(place)):
                item.setIcon(1, icon("triangle-alert", Tone.WARNING))

    def _show_only(self, text: str, tone: Tone) -> None:
        self._say(text, tone)
        self.choice.hide()
        self.values.hide()

    def _say(self, text: str, tone: Tone | None) -> None:
        self.verdict.setText(text)
        set_tone(self.verdict, tone)
