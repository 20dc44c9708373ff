"""The steps taken since the last run, with undo and redo."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from workbench.core.columnar import end_to_end
from workbench.project.review.cells import Cells, Edit
from workbench.project.review.ledger import Ledger
from workbench.project.review.state import Review, Step


@dataclass(frozen=True)
class _Replaced:
    """What a step replaced, and no more: a history grows in step with the work done."""

    entries: Ledger
    texts: tuple[Edit, ...]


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
        cells = review.cells.with_edits(replaced.texts) if step.edits else review.cells
        if step.adds_to is None:
            ledger = review.ledger.with_entries(step.rows, replaced.entries, shared=review.ledger)
        else:
            cells, ledger = cells.without_last_row(), review.ledger.take(slice(-1))
        self.review = replace(
            review,
            # The run's own cells are known by identity.
            cells=cells if any(earlier.texts for earlier in reversed(self._replaced)) else self.start.cells,
            ledger=ledger,
            rulings=review.rulings.take(slice(len(review.rulings) - len(step.rulings))),
            checks=review.checks[:-1] if step.check else review.checks,
            picks=review.picks[: len(review.picks) - len(step.picks)],
        )

    def _advance(self, steps: Sequence[Step]) -> None:
        review = self.review
        cells, ledger = review.cells, review.ledger
        if added := [step.entries for step in steps if step.adds_to is not None]:
            ledger = end_to_end([ledger, *added])
        typed: dict[tuple[int, str], str] = {}
        for step in steps:
            if step.adds_to is not None:
                cells = cells.with_row(step.adds_to)
            self._replaced.append(_Replaced(ledger.take(step.rows), _texts_before(step, cells, typed)))
            ledger = ledger.with_entries(step.rows, step.entries, shared=review.ledger)
            typed |= {(row, name): text for row, name, text in step.edits}
        self.review = replace(
            review,
            cells=cells.with_edits((*cell, text) for cell, text in typed.items()) if typed else cells,
            ledger=ledger,
            rulings=end_to_end([review.rulings, *(step.rulings for step in steps)]),
            # An id is never given twice, even if its group has since been broken up.
            last_group=max(review.last_group, *(int(step.entries.group.max(initial=0)) for step in steps)),
            checks=(*review.checks, *(step.check for step in steps if step.check)),
            picks=(*review.picks, *(pick for step in steps for pick in step.picks)),
        )


def _texts_before(step: Step, cells: Cells, typed: dict[tuple[int, str], str]) -> tuple[Edit, ...]:
    """What the step's cells hold before it. `typed` has the edits that are not yet in `cells`."""
    rows = {row: cells.row(row) for row in {row for row, _, _ in step.edits}}
    return tuple((row, name, typed.get((row, name), rows[row][name])) for row, name, _ in step.edits)
