"""The present scoring beside a proposed one."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QGroupBox

from workbench.engine import Model
from workbench.project.review.lessons import Lesson, Proposal
from workbench.settings.catalogue import describe
from workbench.settings.rules import Weights
from workbench.ui.form.captions import caption
from workbench.ui.widgets.plain_text import plain_label
from workbench.ui.widgets.theme import Tone

_BECOMES = " → "


def agreement_table(lesson: Lesson, proposal: Proposal) -> QGroupBox:
    both, pairs = (lesson.now, proposal.standing), len(lesson.judged)
    rows = [
        ["Minimum score", *(str(one.model.minimum_score) for one in both)],
        [f"Agrees with you, of {pairs:,} judged pairs", *(f"{pairs - one.wrong:,}" for one in both)],
        ["Joins a pair that is not the same", *(f"{one.wrongly_joined:,}" for one in both)],
        ["Misses a pair that is the same", *(f"{one.missed:,}" for one in both)],
    ]
    return _table("Minimum score and agreement", ["Now", "Proposed"], rows)


def points_table(old: Model, new: Model) -> QGroupBox:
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
