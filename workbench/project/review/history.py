"""The steps taken since the last run, with undo and redo."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from workbench.core.columnar import end_to_end
from workbench.project.review.cells import Cells
from workbench.project.review.ledger import Ledger
from workbench.project.review.state import Review, Step


@dataclass(frozen=True)
class _Replaced:
    """What a step replaced."""

    entries: Ledger
    cells: Cells


class History:
    def __init__(self, start: Review, steps: Sequence[Step] = (), done: int = 0) -> None:
        self.start = self.review = start
        self.steps = list(steps)  # those past `done` have been undone
        self._replaced: list[_Replaced] = []
        if done:
            self._advance(self.steps[:done])

    @property
    def done(self) -> int:
        return len(self._replaced)

    @property
    def to_undo(self) -> Step | None:
        return self.steps[self.done - 1] if self.done else None

    @property
    def to_redo(self) -> Step | None:
        return self.steps[self.done] if self.done < len(self.steps) else None

    def add(self, step: Step) -> None:
        self.steps[self.done :] = [step]
        self.redo()

    def redo(self) -> None:
        self._advance([self.steps[self.done]])

    def undo(self) -> None:
        step, replaced, review = self.steps[self.done - 1], self._replaced.pop(), self.review
        if step.adds_to is None:
            ledger = review.ledger.with_entries(step.rows, replaced.entries, shared=review.ledger)
        else:
            ledger = review.ledger.take(slice(len(replaced.cells)))
        self.review = replace(
            review,
            cells=replaced.cells,
            ledger=ledger,
            rulings=review.rulings.take(slice(len(review.rulings) - len(step.rulings))),
            checks=review.checks[:-1] if step.check else review.checks,
        )

    def _advance(self, steps: Sequence[Step]) -> None:
        review = self.review
        cells, ledger = review.cells, review.ledger
        for step in steps:
            if step.adds_to is None:
                self._replaced.append(_Replaced(ledger.take(step.rows), cells))
                ledger = ledger.with_entries(step.rows, step.entries, shared=review.ledger)
            else:
                self._replaced.append(_Replaced(step.entries, cells))
                cells, ledger = cells.with_row(step.adds_to), ledger.followed_by(step.entries)
            if step.edits:
                cells = cells.with_edits(step.edits)
        self.review = replace(
            review,
            cells=cells,
            ledger=ledger,
            rulings=end_to_end([review.rulings, *(step.rulings for step in steps)]),
            checks=(*review.checks, *(step.check for step in steps if step.check)),
        )
