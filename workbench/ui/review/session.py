"""The project under review, as every part of the results page sees it."""

from collections.abc import Callable

from PySide6.QtCore import QObject, Signal

from workbench.core.errors import InputError
from workbench.engine import Batch
from workbench.project.project import Project
from workbench.project.review.history import History
from workbench.project.review.state import Review, Step


class ReviewSession(QObject):
    """Takes, undoes and redoes steps in the project, and tells the results page of each change."""

    restarted = Signal()  # another run or project: every row number has changed
    stepped = Signal(object, bool)  # a Step, and whether it was undone
    refused = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.project: Project | None = None
        self.history: History | None = None
        self._done = 0

    @property
    def review(self) -> Review:
        assert self.history
        return self.history.review

    @property
    def batch(self) -> Batch:
        assert self.project and self.project.run_batch is not None
        return self.project.run_batch

    def set_project(self, project: Project | None) -> None:
        if project and project is not self.project:
            project.subscribe(self._follow)
        self.project, self.history = project, None
        self._follow(restart=True)

    def take(self, plan: Callable[[Review], Step]) -> bool:
        """Take the step that `plan` gives, and say whether it could be taken."""
        return self._attempt(lambda project: project.take(plan(self.review)))

    def undo(self) -> None:
        self._attempt(Project.undo)

    def redo(self) -> None:
        self._attempt(Project.redo)

    def _attempt(self, change: Callable[[Project], None]) -> bool:
        if not self.project or not self.history:
            return False
        try:
            change(self.project)
        except InputError as error:
            self.refused.emit(str(error))
            return False
        return True

    def _follow(self, restart: bool = False) -> None:
        history, was_done = self.project.history if self.project else None, self._done
        self._done = history.done if history else 0
        if restart or history is not self.history:
            self.history = history
            self.restarted.emit()
        elif history and history.done != was_done:
            self.stepped.emit(history.steps[min(history.done, was_done)], history.done < was_done)
