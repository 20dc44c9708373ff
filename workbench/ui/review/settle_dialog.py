"""Settles a kind of doubt for the whole list, having said what each answer would change."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QDialog, QGridLayout, QHBoxLayout, QVBoxLayout, QWidget

from workbench.core.errors import InputError
from workbench.core.matching import Doubt
from workbench.core.wording import counted
from workbench.export.doubts import doubt_setting
from workbench.project.memory import under_limits
from workbench.project.project import Project
from workbench.project.review.settling import Forecast, forecast
from workbench.settings.doubts import EXAMPLES, Answer
from workbench.ui.form.captions import ANSWER_CAPTIONS
from workbench.ui.widgets.actions import make_button
from workbench.ui.widgets.plain_text import plain_label
from workbench.ui.widgets.tasks import TaskProgress, Worker
from workbench.ui.widgets.theme import Tone, set_look

_TIPS: dict[Answer | None, str] = {
    "keep": "They are different: mail both rows of every such pair, and run again",
    "drop": "They are the same: mail one row of every such pair, and run again",
    None: "Put the pairs back in the review queue, and run again",
}


class SettleDialog(QDialog):
    answered = Signal(object)  # an Answer, or None to unsettle the kind

    def __init__(self, parent: QWidget, project: Project, kind: Doubt) -> None:
        super().__init__(parent)
        assert project.review
        self.setWindowTitle("Settle a Kind of Doubt")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        now = project.review.result.settings.doubts.answer_to(kind)
        answers = [answer for answer in _TIPS if answer != now]
        self.buttons = {
            answer: make_button(f"&{ANSWER_CAPTIONS[answer]}", partial(self._answer, answer), _TIPS[answer])
            for answer in answers
        }
        self.effects = {answer: plain_label("Working out what would change…", wrap=True) for answer in answers}
        settled = f" Settled as: {ANSWER_CAPTIONS[now].lower()}." if now else ""
        self._lay_out(kind, f"Rows to mail now: {project.review.counts.cleaned:,}.{settled}")
        self.worker = Worker(self)
        self.worker.crashed.connect(self.reject)
        self.finished.connect(self.worker.cancel)
        self._start(project, kind)

    def _lay_out(self, kind: Doubt, standing: str) -> None:
        title = plain_label(doubt_setting(kind).label)
        set_look(title, "heading")
        choices = QGridLayout()
        choices.setColumnStretch(1, 1)
        for place, (answer, button) in enumerate(self.buttons.items()):
            choices.addWidget(button, place, 0)
            choices.addWidget(self.effects[answer], place, 1)
        note = "The answer goes for every such pair, now and in later runs. Your own decisions still hold."
        cancel = make_button("Cancel", self.reject, "Leave this kind as it is")
        foot, column = QHBoxLayout(), QVBoxLayout(self)
        foot.addWidget(plain_label(note, wrap=True, tone=Tone.MUTED), 1)
        foot.addWidget(cancel, 0, Qt.AlignmentFlag.AlignBottom)
        column.setSpacing(10)
        column.addStrut(32 * self.fontMetrics().height())
        column.addWidget(title)
        column.addWidget(plain_label(f"Such as: {EXAMPLES[kind]}\n{standing}", wrap=True))
        column.addLayout(choices)
        column.addLayout(foot)
        cancel.setFocus()

    def _start(self, project: Project, kind: Doubt) -> None:
        review, batch, store, settings = project.review, project.run_batch, project.store, project.settings
        assert review and batch is not None
        if reason := project.out_of_date:
            self._refuse(InputError(f"{reason} Run again first to see what this would change."))
            return
        answers = list(self.effects)

        def work(progress: TaskProgress) -> None:
            with under_limits("The trial run", store, settings, progress) as watched:
                for answer in answers:
                    progress.post(partial(self._show, answer, forecast(review, batch, kind, answer, watched)))

        self.worker.start(work, lambda _: None, self._refuse)

    def _show(self, answer: Answer | None, found: Forecast) -> None:
        text = f"{found.to_mail:,} to mail ({difference_text(found.newly_mailed - found.no_longer_mailed)})."
        if swapped := min(found.newly_mailed, found.no_longer_mailed):
            text += f" {counted(swapped, 'row')} would be mailed in place of another."
        self._say(answer, text)

    def _refuse(self, problem: InputError) -> None:
        for answer in self.effects:
            self._say(answer, str(problem))

    def _say(self, answer: Answer | None, text: str) -> None:
        self.effects[answer].setText(text)
        self.buttons[answer].setAccessibleDescription(text)

    def _answer(self, answer: Answer | None) -> None:
        self.accept()
        self.answered.emit(answer)


def difference_text(difference: int) -> str:
    return f"{abs(difference):,} {'more' if difference > 0 else 'fewer'}" if difference else "no change"


def to_mail_text(before: int, now: int) -> str:
    return f"To mail: {before:,} before, {now:,} now ({difference_text(now - before)})."
