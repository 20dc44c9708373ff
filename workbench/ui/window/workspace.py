"""The open project and the slow work done on it. It holds no widgets: the window listens to its signals."""

from collections.abc import Callable, Sequence
from enum import Enum
from functools import partial
from pathlib import Path
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QObject, QTimer, Signal, Slot

from workbench.core.errors import InputError
from workbench.core.user_folders import autosave_folder
from workbench.engine import KeyReport, plan
from workbench.project.project import Outcome, Project
from workbench.settings.schema import Settings
from workbench.settings.sources import Source
from workbench.ui.form.draft import Draft
from workbench.ui.widgets.tasks import TaskProgress, Worker

_PAUSE_MS = 250  # after an edit, so that typing does not start work at every key


class Activity(Enum):
    IDLE = ""
    READING = "Reading"
    OPENING = "Opening"
    RUNNING = "Running"
    EXPORTING = "Exporting"
    SAVING = "Saving"


class Workspace(QObject):
    replaced = Signal()  # `project` is another one, or None
    changed = Signal()  # the project or the activity
    failed = Signal(InputError, Activity)
    cancelled = Signal(Activity)
    run_started = Signal()
    keys_built = Signal(KeyReport)
    run_finished = Signal()
    exported = Signal(Path, object)  # the folder and the summary

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.project: Project | None = None
        self.activity = Activity.IDLE
        self.running_settings = Settings()  # those of the latest run, finished or not
        self.draft = Draft(self)
        self.draft.edited.connect(self._take_draft)
        self.worker = Worker(self)
        self.worker.stopped.connect(self._end_cancelled)
        self.worker.crashed.connect(self._end)
        self._planner = Worker(self)
        self._run_when_read = False
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self._catch_up)

    @property
    def is_writing(self) -> bool:
        """Whether files are being written, which nothing but Cancel may interrupt."""
        return self.activity in (Activity.EXPORTING, Activity.SAVING)

    @property
    def is_settled(self) -> bool:
        """Whether no work is going on or waiting to start."""
        return not (self.worker.busy or self._planner.busy or self._pause.isActive())

    def start(self, settings: Settings) -> None:
        self._replace(Project(settings, autosave_folder()))

    def open(self, path: Path, swap: tuple[Path, Path] | None = None) -> None:
        """`swap` is the file of one of the project's lists, and the file to use instead."""

        def take(project: Project) -> None:
            self._replace(project)
            if swap:
                self.swap_file(*swap)

        self._start(Activity.OPENING, partial(Project.open, path), take)

    def close(self) -> None:
        self._replace(None)

    def apply(self, settings: Settings) -> None:
        """Take settings that did not come from the form."""
        self.draft.replace(settings)
        self._take_draft()

    def set_sources(self, sources: Sequence[Source]) -> None:
        self.draft.set("sources", sources)
        self._catch_up()

    def relink(self, index: int, path: Path) -> None:
        assert self.project
        self.project.relink(index, path)
        self.draft.replace(replace(self.draft.settings, sources=self.project.settings.sources))
        self._catch_up()

    def swap_file(self, old: Path, new: Path) -> None:
        """Point the list that reads `old` at `new`, which stops being a list of its own."""
        sources = self.draft.settings.sources
        if old != new and any(Path(one.path) == old for one in sources):
            others = [one for one in sources if Path(one.path) != new]
            self.set_sources([replace(one, path=str(new)) if Path(one.path) == old else one for one in others])

    def run(self) -> None:
        assert self.project
        if self.activity is Activity.READING:
            self._run_when_read = True
            self.project.keep_set_up()
            return
        self.running_settings = self.project.settings
        posts: list[Callable[[Callable[[], object]], None]] = []
        task = self.project.run_task(lambda report: posts[0](partial(self.keys_built.emit, report)))

        def work(progress: TaskProgress) -> Outcome:
            posts.append(progress.post)
            return task(progress)

        self._start(Activity.RUNNING, work, self._adopt_run)
        self.run_started.emit()

    def export(self, folder: Path, own_layout: bool) -> None:
        assert self.project
        task = self.project.export_task(folder, own_layout=own_layout)
        self._start(Activity.EXPORTING, task, partial(self.exported.emit, folder))

    def save_as(self, path: Path) -> None:
        """The user has already agreed to replace anything at `path`."""
        assert self.project
        self._start(Activity.SAVING, self.project.save_task(path, overwrite=True), self.project.adopt)

    def cancel(self) -> None:
        # Writing is waited for, so that the window says truly whether the files were written.
        if self.is_writing:
            self.worker.stop()
        elif self.worker.busy:
            self.worker.cancel()
            self._end_cancelled()

    def _replace(self, project: Project | None) -> None:
        self.worker.cancel()
        self._planner.cancel()
        self._pause.stop()
        old, self.project = self.project, project
        self.activity, self._run_when_read = Activity.IDLE, False
        self.draft.set_lists(None, None)
        self.draft.replace(project.settings if project else Settings())
        self.replaced.emit()
        if old:
            old.close()
        if project:
            project.subscribe(self.changed.emit)
        self.changed.emit()
        self._catch_up()

    @Slot()
    def _take_draft(self) -> None:
        if not self.project:
            return
        self._planner.cancel()
        self._pause.start()
        try:
            self.project.set_settings(self.draft.settings)
        except InputError as problem:
            self.failed.emit(problem, Activity.SAVING)

    def _start(self, activity: Activity, task: Callable[[TaskProgress], Any], then: Callable[[Any], object]) -> None:
        self._planner.cancel()
        self.activity = activity
        self.worker.start(task, partial(self._finish, then), self._fail)
        self.changed.emit()

    def _finish(self, then: Callable[[Any], object], outcome: Any) -> None:
        activity, run_next = self.activity, self._run_when_read
        self._end()
        try:
            then(outcome)
        except InputError as problem:
            self.failed.emit(problem, activity)
        if run_next:
            self.run()
        elif activity is Activity.RUNNING:
            self._pause.start()  # the grid has enough to do just now
        else:
            self._catch_up()

    def _fail(self, problem: InputError) -> None:
        activity = self.activity
        self._end()
        self.failed.emit(problem, activity)
        if activity is not Activity.READING:
            self._catch_up()

    @Slot()
    def _end_cancelled(self) -> None:
        activity = self.activity
        self._end()
        self.cancelled.emit(activity)

    def _end(self) -> None:
        self.activity, self._run_when_read = Activity.IDLE, False
        self.changed.emit()

    def _adopt_run(self, outcome: Outcome) -> None:
        assert self.project
        self.project.adopt(outcome)
        self.run_finished.emit()

    @Slot()
    def _catch_up(self) -> None:
        """Read any list that is not read yet, then work out what the automatic settings come to."""
        self._pause.stop()
        if not self.project or self.activity not in (Activity.IDLE, Activity.READING):
            return
        batch = self.project.batch if self.project.settings.sources else None
        self.draft.set_lists(batch, self.draft.plan if batch is not None else None)
        if any(loaded is None for loaded in self.project.lists):
            self._start(Activity.READING, self.project.load_task(), self.project.adopt)
        elif batch is not None:
            # A problem is left for Run to report: the user may be half-way through setting the job up.
            show = partial(self.draft.set_lists, batch)
            self._planner.start(partial(plan, batch, self.project.settings), show, lambda _: show(None))
