"""The one way to run a function on a worker thread."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any, TypeVar

from PySide6.QtCore import QObject, QTimer, Signal

from workbench.core.errors import InputError
from workbench.core.progress import Cancelled, Progress

T = TypeVar("T")

_POLL_MS = 10


class TaskProgress(Progress):
    """A task's progress, and its way to reach the window before it ends."""

    def __init__(self) -> None:
        # The listener must not hold `self`: the cycle would keep posted data alive until a collection.
        latest: deque[tuple[str, float]] = deque(maxlen=1)
        super().__init__(lambda stage, done: latest.append((stage, done)))
        self.latest = latest
        self.posted: deque[Callable[[], object]] = deque()

    def post(self, call: Callable[[], object]) -> None:
        """Have `call` made on the window's thread, unless the task has been abandoned by then."""
        self.posted.append(call)


@dataclass(frozen=True)
class _Task:
    future: Future[Any]
    progress: TaskProgress
    on_done: Callable[[Any], object]
    on_problem: Callable[[InputError], object] | None


class Worker(QObject):
    """Runs one task at a time. A new task abandons the old, so a late outcome never replaces a newer one.

    The task's thread never touches Qt: a timer collects its reports, so a closed window cannot be called.
    An exception other than `InputError` is raised again on the window's thread, for the error dialog.
    """

    progressed = Signal(str, float)  # the stage, and the share done
    busy_changed = Signal(bool)
    problem = Signal(InputError)  # from a task that was given no `on_problem`
    stopped = Signal()  # after `stop`
    crashed = Signal()  # just before an unexpected exception is raised again

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._task: _Task | None = None
        self._timer = QTimer(self, interval=_POLL_MS)
        self._timer.timeout.connect(self._collect)

    @property
    def busy(self) -> bool:
        return self._task is not None

    def start(
        self,
        function: Callable[[TaskProgress], T],
        on_done: Callable[[T], object],
        on_problem: Callable[[InputError], object] | None = None,
    ) -> None:
        """Call `function` on a new thread, then one of the callbacks on this one."""
        self.stop()
        progress, thread = TaskProgress(), ThreadPoolExecutor(1, "worker")
        self._set_task(_Task(thread.submit(function, progress), progress, on_done, on_problem))
        thread.shutdown(wait=False)

    def stop(self) -> None:
        """Ask the task to stop at its next report. If it has already done its work, that is still delivered."""
        if self._task:
            self._task.progress.cancel()

    def cancel(self) -> None:
        """Abandon the task at once: nothing more is heard from it."""
        self.stop()
        self._set_task(None)

    def _set_task(self, task: _Task | None) -> None:
        was_busy, self._task = self.busy, task
        if task:
            self._timer.start()
        else:
            self._timer.stop()
        if self.busy != was_busy:
            self.busy_changed.emit(self.busy)

    def _collect(self) -> None:
        if not (task := self._task):
            return
        finished = task.future.done()
        while task.progress.posted and task is self._task:
            task.progress.posted.popleft()()
        if task is not self._task:
            return
        if finished:
            self._set_task(None)
            self._deliver(task)
        elif task.progress.latest:
            self.progressed.emit(*task.progress.latest.pop())

    def _deliver(self, task: _Task) -> None:
        try:
            outcome = task.future.result()
        except Cancelled:
            self.stopped.emit()
        except InputError as error:
            (task.on_problem or self.problem.emit)(error)
        except Exception:
            self.crashed.emit()
            raise
        else:
            task.on_done(outcome)
