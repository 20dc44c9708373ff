"""Progress reports, which are also the points where work can be cancelled."""

from collections.abc import Callable
from threading import Event


class Cancelled(Exception):
    """Raised inside a task by its next progress report after `Progress.cancel`."""


class Progress:
    """Handed to a long task. The listener gets a stage name and the share done, on the task's thread."""

    def __init__(self, listener: Callable[[str, float], None] | None = None) -> None:
        self._listener = listener
        self._cancelled = Event()

    def cancel(self) -> None:
        self._cancelled.set()

    def check(self) -> None:
        if self._cancelled.is_set():
            raise Cancelled

    def report(self, stage: str, done: float) -> None:
        self.check()
        if self._listener:
            self._listener(stage, done)

    def part(self, start: float, end: float) -> "Progress":
        """The progress of a step that fills this task from `start` to `end`."""
        return self.heard_by(lambda stage, done: self.report(stage, start + (end - start) * done))

    def step(self, place: int, count: int) -> "Progress":
        """The progress of one of so many equal steps."""
        return self.part(place / count, (place + 1) / count)

    def unheard(self) -> "Progress":
        """For work whose reports would only muddle this task's. It is still cancelled with it."""
        return self.heard_by(lambda stage, done: None)

    def heard_by(self, listener: Callable[[str, float], None]) -> "Progress":
        """A progress with a listener of its own, which is cancelled along with this one."""
        step = Progress(listener)
        step._cancelled = self._cancelled
        return step
