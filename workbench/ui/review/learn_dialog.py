"""Learn from My Decisions: shows what other weights and another minimum would change, before they are set."""

from collections.abc import Sequence

from msgspec import structs
from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QDialog, QGridLayout, QGroupBox, QHBoxLayout, QProgressBar, QVBoxLayout, QWidget

from workbench.core.errors import InputError
from workbench.core.progress import Progress
from workbench.core.wording import counted
from workbench.engine import Model
from workbench.project.memory import under_limits
from workbench.project.project import Project
from workbench.project.review.lessons import Lesson, Proposal, learn
from workbench.settings.catalogue import describe
from workbench.settings.rules import Weights
from workbench.ui.form.captions import caption
from workbench.ui.widgets.actions import make_button
from workbench.ui.widgets.notice import Notice
from workbench.ui.widgets.plain_text import plain_label
from workbench.ui.widgets.tasks import Worker
from workbench.ui.widgets.theme import Tone

_BECOMES = " → "


class LearnDialog(QDialog):
    settings_proposed = Signal(object)

    def __init__(self, parent: QWidget, project: Project) -> None:
        super().__init__(parent)
        self.setWindowTitle("Learn from My Decisions")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.lesson: Lesson | None = None
        self._project = project
        self.status, self.caution, self.worker = plain_label(wrap=True), Notice(), Worker(self)
        self._bar = QProgressBar(maximum=1000, textVisible=False)
        self._bar.setAccessibleName("Progress")
        self.apply = make_button("&Apply and Run", self._apply, "Set these values, and run again", look="primary")
        self.apply.setEnabled(False)
        self._close = make_button("Cancel", self.reject, "Leave the settings as they are")
        buttons, self._column = QHBoxLayout(), QVBoxLayout(self)
        buttons.addStretch()
        buttons.addWidget(self.apply)
        buttons.addWidget(self._close)
        self._column.setSpacing(10)
        self._column.addStrut(36 * self.fontMetrics().height())
        for widget in self.status, self._bar, self.caution:
            self._column.addWidget(widget)
        self._column.addStretch()
        self._column.addLayout(buttons)
        self.worker.progressed.connect(self._show_progress)
        self.worker.crashed.connect(self.reject)
        self.finished.connect(self.worker.cancel)
        self._start()

    def _start(self) -> None:
        project = self._project
        review, batch, store, settings = project.review, project.run_batch, project.store, project.settings
        assert review and batch is not None
        if reason := project.out_of_date:
            self._refuse(InputError(f"{reason} Run again first; your decisions are kept."))
            return

        def work(progress: Progress) -> Lesson:
            with under_limits("Learning", store, settings, progress) as watched:
                return learn(review, batch, watched)

        self._show_progress("Reading your decisions", 0)
        self.worker.start(work, self._show, self._refuse)

    def _show_progress(self, stage: str, done: float) -> None:
        self.status.setText(f"{stage}…")
        self._bar.setValue(round(done * self._bar.maximum()))

    def _refuse(self, problem: InputError) -> None:
        self._end(str(problem), proposed=False)

    def _show(self, lesson: Lesson) -> None:
        self.lesson, proposal = lesson, lesson.proposal
        if caution := _caution(lesson):
            self.caution.tell(caution, Tone.WARNING)
        if proposal:
            note = "The values go into the Matching Rules tab, where they can be reset. Your decisions still hold."
            for widget in (
                _agreement_table(lesson, proposal),
                _points_table(lesson.now.model, proposal.standing.model),
                plain_label(note, wrap=True, tone=Tone.MUTED),
            ):
                self._column.insertWidget(self._column.count() - 2, widget)
                widget.show()
        self._end(_effect(lesson, proposal) if proposal else _nothing_to_change(lesson), proposed=bool(proposal))

    def _end(self, text: str, *, proposed: bool) -> None:
        self.status.setText(text)
        self._bar.hide()
        self.apply.setEnabled(proposed)
        self.apply.setVisible(proposed)
        self._close.setText("Cancel" if proposed else "Close")
        width = self._column.totalSizeHint().width()
        self.resize(width, self._column.totalHeightForWidth(width))

    def _apply(self) -> None:
        assert self.lesson and self.lesson.proposal
        settings = structs.replace(self._project.settings, rules=self.lesson.proposal.rules)
        self.accept()
        self.settings_proposed.emit(settings)


def _effect(lesson: Lesson, proposal: Proposal) -> str:
    if proposal.standing.cost < lesson.now.cost:
        why = "These values agree better with your decisions."
    else:
        why = "Your decisions fit the automatic values as well as your own, but the two differ on other rows."
    effect = f"{counted(proposal.newly_dropped, 'row')} would be newly dropped, and {proposal.newly_kept:,} newly kept."
    if proposal.newly_suppressed:
        effect += f" {counted(proposal.newly_suppressed, 'more row')} would be suppressed or excluded."
    return f"{why}\n{effect}"


def _nothing_to_change(lesson: Lesson) -> str:
    pairs, wrong = len(lesson.judged), lesson.now.wrong
    if not wrong:
        return f"The settings already agree with all {pairs:,} pairs that you judged, so there is nothing to change."
    return (
        f"The settings agree with {pairs - wrong:,} of the {pairs:,} pairs that you judged, and no change to the "
        "weights or minimum does clearly better. The Why pane names the rule that decided each pair."
    )


def _caution(lesson: Lesson) -> str:
    judged, cautions = lesson.judged, []
    if judged.one_sided:
        same = int(judged.same.sum())
        kind, few = ("the same", len(judged) - same) if same * 2 > len(judged) else ("not the same", same)
        cautions.append(
            f"You judged {'nearly ' * bool(few)}every pair {kind}. One kind of answer cannot show where the line lies, "
            "so only a return to the usual values was tried. The spot check (F8) may bring up the other kind."
        )
    if lesson.proposal and (freed := lesson.proposal.no_longer_suppressed):
        cautions.append(f"{counted(freed, 'row')} would no longer be suppressed or excluded.")
    return "\n".join(cautions)


def _agreement_table(lesson: Lesson, proposal: Proposal) -> QGroupBox:
    both, pairs = (lesson.now, proposal.standing), len(lesson.judged)
    rows = [
        ["Minimum score", *(str(one.model.minimum_score) for one in both)],
        [f"Agrees with you, of {pairs:,} judged pairs", *(f"{pairs - one.wrong:,}" for one in both)],
        ["Joins a pair that is not the same", *(f"{one.wrongly_joined:,}" for one in both)],
        ["Misses a pair that is the same", *(f"{one.missed:,}" for one in both)],
    ]
    return _table("Minimum score and agreement", ["Now", "Proposed"], rows)


def _points_table(old: Model, new: Model) -> QGroupBox:
    grades = describe(Weights)
    rows = [
        [
            caption(name),
            *(_change(getattr(weights, grade.name), getattr(new.weights[name], grade.name)) for grade in grades),
            _change(old.thresholds[name], new.thresholds[name]),
        ]
        for name, weights in old.weights.items()
    ]
    return _table("Weights", [*(grade.label for grade in grades), "Threshold"], rows)


def _change(old: int, new: int) -> str:
    return str(old) if old == new else f"{old}{_BECOMES}{new}"


def _table(title: str, headings: Sequence[str], rows: Sequence[Sequence[str]]) -> QGroupBox:
    box = QGroupBox(title)
    grid = QGridLayout(box)
    grid.setHorizontalSpacing(16)
    grid.setColumnStretch(0, 1)
    for row, texts in enumerate([["", *headings], *rows]):
        for column, text in enumerate(texts):
            changed = _BECOMES in text
            label = plain_label(text, tone=Tone.ACCENT if changed else None if row else Tone.MUTED)
            if changed:
                label.setStyleSheet("font-weight: bold")
            grid.addWidget(label, row, column, Qt.AlignmentFlag.AlignRight if column else Qt.AlignmentFlag.AlignLeft)
    return box
