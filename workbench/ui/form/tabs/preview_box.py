"""The box at the foot of a tab, which tries the settings on the lists after a pause in typing."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QFrame, QVBoxLayout

from workbench.ui.form.draft import Draft
from workbench.ui.widgets.plain_text import plain_label
from workbench.ui.widgets.tables import RecordTable
from workbench.ui.widgets.tasks import Worker
from workbench.ui.widgets.theme import Tone, set_look, set_tone

LISTS_UNREAD = "The preview needs every list to have been read."
_PAUSE_MS = 200


class PreviewBox(QFrame):
    def __init__(self, draft: Draft, values: RecordTable, lines: int) -> None:
        super().__init__()
        set_look(self, "footer")
        self.draft, self.values, self.verdict = draft, values, plain_label(wrap=True)
        values.setFixedHeight(self.fontMetrics().height() * lines)
        self.column = QVBoxLayout(self)
        self.column.setContentsMargins(12, 8, 12, 8)
        self.column.addWidget(self.verdict)
        self.column.addWidget(values)
        self.worker = Worker(self)
        self._previewed: object = None
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self.start)

    def start(self) -> None:
        raise NotImplementedError

    def ask_for(self, wanted: object) -> bool:
        """Start after the pause. False, and nothing is done, if the preview is already of this."""
        if wanted == self._previewed:
            return False
        self._previewed = wanted
        self.worker.cancel()
        self._pause.start()
        return True

    def say(self, text: str, tone: Tone | None) -> None:
        self.verdict.setText(text)
        set_tone(self.verdict, tone)
