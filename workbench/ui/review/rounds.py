"""The two rounds of yes-or-no questions, the review queue and the spot check, and the bar that asks them."""

from dataclasses import dataclass
from typing import Protocol

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from workbench.core.arrays import Ints, Mask
from workbench.core.wording import counted
from workbench.export.error_rates import Estimate, Population
from workbench.project.review import spot_check
from workbench.project.review.cases import Cases, answer, pending, review_queue
from workbench.project.review.display.questions import case_detail
from workbench.project.review.state import Review, Step
from workbench.ui.widgets.actions import make_button
from workbench.ui.widgets.plain_text import plain_label
from workbench.ui.widgets.theme import Tone, set_look

_SAMPLE_STEP = 50


class Round(Protocol):
    @property
    def when_empty(self) -> str: ...

    def draw(self, review: Review) -> Cases: ...

    def pending(self, cases: Cases, review: Review) -> Mask: ...

    def answer(self, review: Review, cases: Cases, index: int, rows: Ints, *, same: bool) -> Step: ...

    def detail(self, review: Review, cases: Cases, index: int | None) -> str: ...


@dataclass(frozen=True)
class QueueRound:
    every_group: bool = False
    scores: tuple[int, int] | None = None
    when_empty: str = "Nothing doubtful is left to review.\nTo go through the rest too, tick Every group."

    def draw(self, review: Review) -> Cases:
        cases = review_queue(review, every_group=self.every_group or self.scores is not None)
        return cases.take((cases.score >= self.scores[0]) & (cases.score <= self.scores[1])) if self.scores else cases

    def pending(self, cases: Cases, review: Review) -> Mask:
        return pending(cases, review)

    def answer(self, review: Review, cases: Cases, index: int, rows: Ints, *, same: bool) -> Step:
        return answer(review, cases, index, rows, same=same)

    def detail(self, review: Review, cases: Cases, index: int | None) -> str:
        return "" if index is None else case_detail(review, cases, index)


@dataclass(frozen=True)
class SpotCheckRound:
    when_empty: str = "This run has no drops or near misses to check."

    def draw(self, review: Review) -> Cases:
        return spot_check.draw(review).take(slice((len(review.checks) // _SAMPLE_STEP + 1) * _SAMPLE_STEP))

    def pending(self, cases: Cases, review: Review) -> Mask:
        return spot_check.unchecked(cases, review)

    def answer(self, review: Review, cases: Cases, index: int, rows: Ints, *, same: bool) -> Step:
        return spot_check.judge(review, cases, index, same=same)

    def detail(self, review: Review, cases: Cases, index: int | None) -> str:
        if not review.checks:
            return "Judge a random sample of drops and near misses, to learn this file's error rates."
        return "\n".join(map(_estimate_text, spot_check.estimates(review)))


def _estimate_text(estimate: Estimate) -> str:
    drops = estimate.kind is Population.DROPS
    title = "Wrongly dropped" if drops else "Duplicates among near misses"
    if not estimate.judged:
        return f"{title}: {'none judged yet' if estimate.population else 'there are none to judge'}."
    everyone = counted(estimate.population, "drop" if drops else "near miss", "drops" if drops else "near misses")
    return (
        f"{title}: {estimate.wrong} of {estimate.judged}, so {estimate.rate:.1%} of {everyone} "
        f"(95% interval {estimate.low:.1%} to {estimate.high:.1%})."
    )


class QuestionBar(QWidget):
    answered = Signal(bool)
    skipped = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.question, self.detail = plain_label(wrap=True), plain_label(tone=Tone.MUTED, wrap=True)
        set_look(self.question, "heading")
        self.buttons = [
            make_button("Yes (Alt+Y)", lambda: self.answered.emit(True), "They are the same", icon_name="check"),
            make_button("No (Alt+N)", lambda: self.answered.emit(False), "They are different", icon_name="x"),
            make_button("Skip (Alt+Down)", self.skipped.emit, "Leave this undecided"),
        ]
        words = QVBoxLayout()
        words.setSpacing(0)
        words.addWidget(self.question)
        words.addWidget(self.detail)
        row = QHBoxLayout(self)
        row.setContentsMargins(10, 3, 6, 3)
        row.setSpacing(6)
        row.addLayout(words, 1)
        for button in self.buttons:
            row.addWidget(button, 0, Qt.AlignmentFlag.AlignTop)

    def ask(self, question: str, detail: str, *, answerable: bool) -> None:
        self.question.setText(question)
        self.detail.setText(detail)
        for button in self.buttons:
            button.setEnabled(answerable)
