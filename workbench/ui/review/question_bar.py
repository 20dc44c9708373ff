"""The question that the band under the cursor asks, with its answers."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QHBoxLayout, QSizePolicy, QVBoxLayout, QWidget

from workbench.ui.widgets.actions import make_button
from workbench.ui.widgets.plain_text import explain, plain_label
from workbench.ui.widgets.theme import Tone, set_look


class QuestionBar(QWidget):
    answered = Signal(bool)
    skipped = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.question, self.detail = plain_label(), plain_label(tone=Tone.MUTED)
        set_look(self.question, "heading")
        self.every_group = QCheckBox("Every group")
        explain(self.every_group, "Every group", "Go on past the doubtful groups to the confident ones, weakest first.")
        self.buttons = [
            make_button("Yes (Y)", lambda: self.answered.emit(True), "They are the same", icon_name="check"),
            make_button("No (N)", lambda: self.answered.emit(False), "They are different", icon_name="x"),
            make_button("Skip (Space)", self.skipped.emit, "Leave this undecided"),
        ]
        words = QVBoxLayout()
        words.setSpacing(0)
        for label in self.question, self.detail:
            label.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
            words.addWidget(label)
        row = QHBoxLayout(self)
        row.setContentsMargins(10, 3, 6, 3)
        row.addLayout(words, 1)
        for widget in self.every_group, *self.buttons:
            row.addWidget(widget)

    def ask(self, question: str, detail: str, *, answerable: bool) -> None:
        self.question.setText(question)
        self.detail.setText(detail)
        for button in self.buttons:
            button.setEnabled(answerable)
