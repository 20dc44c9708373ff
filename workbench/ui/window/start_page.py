"""What a user sees first: somewhere to drop a list, the samples and recent work."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtWidgets import QFrame, QHBoxLayout, QPushButton, QScrollArea, QToolButton, QVBoxLayout, QWidget

from workbench.ui.widgets.actions import make_button
from workbench.ui.widgets.icons import icon
from workbench.ui.widgets.plain_text import plain_caption, plain_label
from workbench.ui.widgets.theme import Tone, set_look, set_tone

_CENTRE = Qt.AlignmentFlag.AlignHCenter
_WIDTH = 680
_MOST_RECENT = 5


class StartPage(QScrollArea):
    files_requested = Signal()
    sample_requested = Signal(bool)  # true for the merge/purge sample
    recent_chosen = Signal(Path)

    def __init__(self) -> None:
        super().__init__(widgetResizable=True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.recent_buttons: list[QPushButton] = []
        title = plain_label("Clean a mailing list")
        set_look(title, "title")
        middle = QWidget(maximumWidth=_WIDTH)
        column = QVBoxLayout(middle)
        column.addStretch(2)
        column.addWidget(title)
        promise = "Find the duplicates, review them and export. Your data stays on this computer, unchanged."
        column.addWidget(plain_label(promise, wrap=True, tone=Tone.MUTED))
        column.addSpacing(14)
        column.addWidget(self._drop_target())
        column.addSpacing(14)
        lower = QHBoxLayout()
        lower.setSpacing(28)
        lower.addLayout(self._samples(), 1)
        lower.addLayout(self._recent(), 1)
        column.addLayout(lower)
        column.addStretch(3)
        content = QWidget()
        QHBoxLayout(content).addWidget(middle)
        self.setWidget(content)
        self.setFocusProxy(self.choose_button)

    def show_recent(self, captions: Mapping[Path, str]) -> None:
        for button in self.recent_buttons:
            button.hide()
            button.deleteLater()
        self.recent_buttons = []
        for path, caption in list(captions.items())[:_MOST_RECENT]:
            text = plain_caption(self.fontMetrics().elidedText(caption, Qt.TextElideMode.ElideMiddle, _WIDTH // 2 - 70))
            slot = partial(self.recent_chosen.emit, path)
            self.recent_buttons.append(make_button(text, slot, str(path), icon_name="history", look="link"))
            self._recent_column.insertWidget(len(self.recent_buttons), self.recent_buttons[-1])
        self._no_recent.setVisible(not captions)

    def show_drag(self, over: bool) -> None:
        set_tone(self._target, Tone.ACCENT if over else None)

    def _drop_target(self) -> QFrame:
        self._target = QFrame()
        set_look(self._target, "target")
        sign = QToolButton()
        sign.setIconSize(QSize(40, 40))
        sign.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        sign.setStyleSheet("border: none")
        sign.setIcon(icon("file-spreadsheet", Tone.ACCENT))
        sign.setAccessibleName("Drop target")
        heading = plain_label("Drop one or more lists here")
        set_look(heading, "heading")
        kinds = plain_label("CSV and other text, Excel, OpenDocument, dBase or Parquet", tone=Tone.MUTED)
        self.choose_button = make_button(
            "Choose files…", self.files_requested.emit, "Open lists, a project or a job", look="primary"
        )
        column = QVBoxLayout(self._target)
        column.setContentsMargins(20, 30, 20, 32)
        for widget in sign, heading, kinds:
            column.addWidget(widget, alignment=_CENTRE)
        column.addSpacing(8)
        column.addWidget(self.choose_button, alignment=_CENTRE)
        return self._target

    def _samples(self) -> QVBoxLayout:
        column = _headed_column("New here?")
        self.sample_buttons = []
        for text, about, icon_name, merge_purge in (
            ("Try the sample", "A fictional charity's donors, with duplicates to find.", "sparkles", False),
            ("Try a merge/purge", "Adds its event guests and its do-not-mail list.", "merge", True),
        ):
            slot = partial(self.sample_requested.emit, merge_purge)
            self.sample_buttons.append(make_button(text, slot, about, icon_name=icon_name, look="link"))
            column.addWidget(self.sample_buttons[-1])
            column.addWidget(note := plain_label(about, wrap=True, tone=Tone.MUTED))
            note.setContentsMargins(25, 0, 0, 6)
        column.addStretch()
        return column

    def _recent(self) -> QVBoxLayout:
        self._recent_column = _headed_column("Recent")
        self._no_recent = plain_label("Your work is saved as you go, and appears here.", wrap=True, tone=Tone.MUTED)
        self._recent_column.addWidget(self._no_recent)
        self._recent_column.addStretch()
        return self._recent_column


def _headed_column(text: str) -> QVBoxLayout:
    heading = plain_label(text)
    set_look(heading, "section")
    column = QVBoxLayout()
    column.setSpacing(3)
    column.addWidget(heading)
    return column
