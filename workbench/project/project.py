"""A job in progress: its settings, lists, results and decisions, saved as they change.

Slow work is handed out as a *task*, a function of a `Progress` for a worker thread. What a task returns takes effect
only when it is given to `adopt`, on the thread that owns the project.
"""

from collections.abc import Callable, Sequence
from contextlib import nullcontext, suppress
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path
from typing import Any, Literal, TypeVar

from msgspec import structs

from workbench.core.errors import InputError
from workbench.core.progress import Progress
from workbench.core.stamps import stamp_of
from workbench.core.store.store import Store
from workbench.engine import Batch, KeyReport, Result, changed_tables
from workbench.export.job import FinishedJob
from workbench.files.loading import LoadedList
from workbench.project.earlier_results import with_todays_stops
from workbench.project.exporting import export_review, finished_job
from workbench.project.memory import in_store, limits_of, under_limits
from workbench.project.restoring import restore
from workbench.project.review.history import History
from workbench.project.review.state import Review, Step
from workbench.project.running import Loaded, load, make_ready, with_readings
from workbench.project.sources.list_names import list_names
from workbench.project.sources.readings import Reading, moved_with, reading_for, recognise
from workbench.project.storage import automatic
from workbench.project.storage.project_file import SUFFIX, ProjectFile, read_project, unless_it_holds_work
from workbench.project.storage.records import writing_to
from workbench.project.storage.staging import StagedFile, Target, Work, remove_abandoned_parts
from workbench.settings.output import TABLES_OF_NO_BEARING
from workbench.settings.schema import Settings

__all__ = ["SUFFIX", "Outcome", "Project"]

_FROM_EARLIER_VERSION = (
    "They come from an earlier version of Dedupe Workbench, and your decisions carry over to the next run. "
    "Until then, an export leaves out anyone whom this version would not mail."
)


@dataclass(frozen=True)
class Outcome:
    serial: int
    basis: Review | None = None  # for a run, the review whose decisions it carried; for a save, the last run's
    loaded: Loaded | None = None
    review: Review | None = None
    staged: StagedFile | None = None


T = TypeVar("T")
Task = Callable[[Progress], Outcome]


class Project:
    def __init__(
        self,
        settings: Settings | None = None,
        autosave_folder: Path | None = None,
        store: Store | None = None,
        readings: Sequence[Reading] = (),
    ) -> None:
        """With an `autosave_folder`, `keep_set_up` and the first run make a project file there.

        `readings` are those of its files that are in `store` already.
        """
        self.settings = settings or Settings()
        self.store = store or Store()
        self.history: History | None = None
        self.run_batch: Batch | None = None  # the rows as the last run saw them
        self._loaded = Loaded(
            tuple(reading_for(source, readings) for source in self.settings.sources), None, self.store
        )
        self._autosave_folder = autosave_folder
        self._file: ProjectFile | None = None
        self._origin: ProjectFile | None = None  # the file of a project that was opened read-only
        self._listeners: list[Callable[[], object]] = []
        self._serials, self._last_load, self._last_run = count(1), 0, 0
        self._running: set[int] = set()

    @staticmethod
    def open(path: Path, progress: Progress, *, read_only: bool = False) -> "Project":
        """Unless it is `read_only`, a file of an earlier format, or without its results, is written afresh."""
        path = path.resolve()
        contents = read_project(path, progress, store := Store())
        remove_abandoned_parts(path.parent)
        sources = tuple(moved_with(source, contents.folder, path.parent) for source in contents.settings.sources)
        project = Project(structs.replace(contents.settings, sources=sources), store=store)
        store.set_limits(limits_of(project.settings))
        project._file, project._origin = (None, contents.file) if read_only else (contents.file, None)
        is_current, hindrance = contents.is_current, None
        if contents.run:
            restored = restore(contents, contents.run, store, progress)
            project.history, project.run_batch = restored.history, restored.batch
            is_current, hindrance = is_current and not restored.ran_again, restored.hindrance
            stored = restored.history.start.cells.lists
            # An earlier version's copies have its guesses at the roles, so the files are to be read again.
            usable = () if restored.history.start.from_earlier_version else stored
            readings = tuple(recognise(source, usable, progress) for source in sources)
            as_run = [Reading(one.mailing.source, held=one) for one in stored]
            project._loaded = with_readings(Loaded(tuple(as_run), project.run_batch, store), readings)
        if project._file and hindrance:
            project._file.refuse_changes(hindrance)
        elif project._file and not is_current:
            project._write_afresh(project._file, progress)
        return project

    @staticmethod
    def of_list(settings: Settings, first: LoadedList) -> "Project":
        """A project whose first list has no file."""
        project = Project(settings)
        project.store.set_limits(limits_of(settings))
        readings = (
            Reading(settings.sources[0], held=in_store(first, project.store), has_file=False),
            *project._loaded.readings[1:],
        )
        project._loaded = Loaded(readings, None, project.store)
        return project

    @property
    def path(self) -> Path | None:
        return self._file.path if self._file else None

    @property
    def is_automatic(self) -> bool:
        return bool(self._file and self._file.automatic)

    @property
    def lists(self) -> tuple[LoadedList | InputError | None, ...]:
        """For each source: its list, why it cannot be read, or None if it has not been tried."""
        return tuple(reading.held for reading in self._loaded.readings)

    @property
    def batch(self) -> Batch | None:
        return self._loaded.batch

    @property
    def review(self) -> Review | None:
        return self.history.review if self.history else None

    @property
    def result(self) -> Result | None:
        return self.history.review.result if self.history else None

    @property
    def files_run(self) -> dict[str, str]:
        """The path and SHA-256 of each list, as the last run read it."""
        return {one.mailing.source.path: one.sha256 for one in self.review.cells.lists} if self.review else {}

    @property
    def out_of_date(self) -> str:
        """Why a run might now give other results; blank if it would not."""
        if not (review := self.review):
            return ""
        if review.from_earlier_version:
            return _FROM_EARLIER_VERSION
        if _bearing_on_results(review.result.settings) != _bearing_on_results(self.settings):
            return "The settings have changed since the last run."
        for reading, ran in zip(self._loaded.readings, review.cells.lists, strict=True):
            stamp = stamp_of(reading.source.path)
            if stamp and (stamp != reading.stamp or reading.sha256 != ran.sha256):
                return f"{Path(reading.source.path).name} has changed since the last run."
        for name in changed_tables(review.result.table_stamps):
            return f"{name} has changed since the last run."
        return "Cells have been edited or rows added since the last run." if self._unedited_batch is None else ""

    def changed_files(self) -> list[tuple[int, Literal["missing", "changed"]]]:
        """The sources, by index, whose files have gone, or are not as they were when last read."""
        changed: list[tuple[int, Literal["missing", "changed"]]] = []
        ran = self.files_run
        for index, reading in enumerate(self._loaded.readings):
            differs = reading.held is None and ran.get(reading.source.path, reading.sha256) != reading.sha256
            if not (stamp := stamp_of(reading.source.path)):
                changed.append((index, "missing"))
            elif reading.stamp and (stamp != reading.stamp or differs):
                changed.append((index, "changed"))
        return changed

    def subscribe(self, listener: Callable[[], object]) -> None:
        """Have the listener called after any change."""
        self._listeners.append(listener)

    def close(self) -> None:
        self._listeners.clear()

    def set_settings(self, settings: Settings) -> None:
        if settings != self.settings:
            self.settings = settings
            self._take_readings(self._loaded)
            self._notify()
            if self._file:
                self._file.write_settings(settings)

    def relink(self, index: int, path: Path) -> None:
        """Point a list at a file that has moved, or at next month's."""
        sources = list(self.settings.sources)
        sources[index] = structs.replace(sources[index], path=str(path.absolute()))
        self.set_settings(structs.replace(self.settings, sources=tuple(sources)))

    def take(self, step: Step) -> None:
        """Each of `take`, `undo` and `redo` is saved before it takes effect, so the screen never shows more."""
        history = self._open_history()
        if self._file:
            self._file.write_step(history.done, step)
        history.add(step)
        self._notify()

    def undo(self) -> None:
        history = self._open_history()
        if history.to_undo:
            self._move(history.done - 1, history.undo)

    def redo(self) -> None:
        history = self._open_history()
        if history.to_redo:
            self._move(history.done + 1, history.redo)

    def load_task(self) -> Task:
        """A file that cannot be read leaves its error in `lists`."""
        serial, known, settings = next(self._serials), self._loaded, self.settings
        return self._under_limits("Reading", lambda progress: Outcome(serial, loaded=load(known, settings, progress)))

    def keep_set_up(self) -> None:
        """Give the project an automatic file now, so that quitting during its first run loses nothing."""
        with suppress(InputError):  # the run will report it
            if not self._file and (target := self._own_target()):
                self._file = StagedFile.of(target, None, self._work(), Progress()).put_in_place(self._work())
                self._notify()

    def run_task(self, on_keys: Callable[[KeyReport], None] | None = None, *, last: bool = False) -> Task:
        """The `last` run keeps nothing to speed up another."""
        self.keep_set_up()
        serial, known, settings, basis = next(self._serials), self._loaded, self.settings, self.review
        batch, target = self._unedited_batch, self._own_target()

        def work(progress: Progress) -> Outcome:
            self._running.add(serial)
            try:
                ready = make_ready(known, settings, basis, batch, progress.part(0, 0.1))
                if target and target.automatic and not basis:
                    automatic.prune_beside(target.path)
                staged = StagedFile(target, ready.cells) if target else None
                with staged.putting_cells(progress) if staged else nullcontext():
                    review = ready.review(settings, on_keys, last, progress.part(0.1, 0.95))
                if staged:
                    staged.put_the_rest(review, Work(settings), progress.part(0.95, 1))
                return Outcome(serial, basis, ready.loaded, review, staged)
            finally:
                self._running.discard(serial)

        return self._under_limits("The run", work)

    def save_target(self, path: Path, *, overwrite: bool = False) -> Target:
        """Refuses a path that may not be saved to.

        Without `overwrite`, only this project's own file, or one with no work in it, is replaced.
        """
        path = path.resolve()
        if any(path == Path(source.path).resolve() for source in self.settings.sources):
            raise InputError(f"{path} is one of the lists. Give the project another name.")
        with writing_to(path):
            if overwrite or not path.exists():
                return Target(path, overwrite=overwrite)
        own = next((file for file in (self._file, self._origin) if file and file.path == path), None)
        if not (there := own or unless_it_holds_work(path)):
            raise InputError(
                f"{path} holds decisions or edits that would be lost. Run that project, or choose another name."
            )
        there.check_unchanged()
        return Target(path, replaces=there)

    def save_task(self, path: Path, *, overwrite: bool = False) -> Task:
        """Save As, to a path that `save_target` allows."""
        return self.save_to_task(self.save_target(path, overwrite=overwrite))

    def save_to_task(self, target: Target) -> Task:
        """It is refused if another program has written there since the target was chosen."""
        serial = next(self._serials)
        start, so_far = self.history.start if self.history else None, self._work()
        return lambda progress: Outcome(serial, start, staged=StagedFile.of(target, start, so_far, progress))

    def finished_job(self) -> FinishedJob:
        """The results as they stand, ready to be turned into tables."""
        return self.job_task(lambda job: job)(Progress())

    def job_task(self, work: Callable[[FinishedJob], T]) -> Callable[[Progress], T]:
        """A task that gives `work` the results as they stand now."""
        review, batch, store, settings = self._exportable(), self._unedited_batch, self.store, self.settings

        def task(progress: Progress) -> T:
            job = finished_job(with_todays_stops(review, store, progress), batch, store, settings)
            return work(replace(job, progress=progress))

        return task

    def export_task(self, folder: Path, *, own_layout: bool = False) -> Callable[[Progress], dict[str, Any]]:
        review, batch, store, settings = self._exportable(), self._unedited_batch, self.store, self.settings

        def work(progress: Progress) -> dict[str, Any]:
            mailable = with_todays_stops(review, store, progress.part(0, 0))
            return export_review(mailable, batch, store, settings, folder, progress, own_layout=own_layout)

        return self._under_limits("The export", work)

    def adopt(self, outcome: Outcome) -> None:
        """An outcome that a later one has overtaken is ignored."""
        if outcome.serial > self._last_run:
            if outcome.review and outcome.loaded:
                self._adopt_run(outcome, outcome.review)
                self.run_batch = outcome.loaded.batch
            elif outcome.staged:
                self._adopt_save(outcome, outcome.staged)
            if outcome.loaded and outcome.serial > self._last_load:
                self._last_load = outcome.serial
                self._take_readings(outcome.loaded)
            self._notify()

    def _under_limits(self, name: str, work: Callable[[Progress], T]) -> Callable[[Progress], T]:
        store, settings = self.store, self.settings

        def task(progress: Progress) -> T:
            with under_limits(name, store, settings, progress) as watched:
                return work(watched)

        return task

    def _adopt_run(self, outcome: Outcome, review: Review) -> None:
        staged_for = outcome.staged and outcome.staged.target.replaces
        if outcome.basis is not self.review or (self._file and self._file is not staged_for):
            raise InputError("The project changed while it was being run. Nothing is lost: run it again.")
        if outcome.staged:
            self._file = outcome.staged.put_in_place(Work(self.settings))
        self.history, self._last_run = History(review), outcome.serial

    def _adopt_save(self, outcome: Outcome, staged: StagedFile) -> None:
        history, old = self.history, self._file
        if outcome.basis is not (history and history.start):
            raise InputError("The project was run while it was being saved. Save it again.")
        self._file = staged.put_in_place(self._work())
        if old and old.automatic and old.path != staged.target.path:
            automatic.remove(old)

    def _own_target(self) -> Target | None:
        """Where a run is saved."""
        if self._file:
            return Target(self._file.path, self._file.automatic, replaces=self._file)
        if self._autosave_folder and self.settings.sources:
            return Target(automatic.automatic_path(self._autosave_folder, list_names(self.settings.sources)[0]), True)
        return None

    def _write_afresh(self, file: ProjectFile, progress: Progress) -> None:
        """If that cannot be done, the project can still be reviewed and exported, and each change is refused."""
        start, target = self.history.start if self.history else None, Target(file.path, file.automatic, file)
        try:
            self._file = StagedFile.of(target, start, self._work(), progress).put_in_place(self._work())
        except InputError as problem:
            file.refuse_changes(problem)

    def _exportable(self) -> Review:
        if not self.review:
            raise InputError("There is nothing to export yet. Run first.")
        return self.review

    @property
    def _unedited_batch(self) -> Batch | None:
        """The last run's batch, unless cells have been edited or rows added since."""
        return self.run_batch if self.history and self.history.review.cells is self.history.start.cells else None

    def _work(self) -> Work:
        history = self.history
        return Work(self.settings, tuple(history.steps), history.done) if history else Work(self.settings)

    def _take_readings(self, loaded: Loaded) -> None:
        known = [*loaded.readings, *self._loaded.readings]
        self._loaded = with_readings(loaded, [reading_for(source, known) for source in self.settings.sources])

    def _open_history(self) -> History:
        if self._running:
            raise InputError("Wait for the run to end, or cancel it, before changing anything.")
        if not self.history:
            raise InputError("There is nothing to review yet. Run first.")
        return self.history

    def _move(self, done: int, move: Callable[[], None]) -> None:
        if self._file:
            self._file.write_done(done)
        move()
        self._notify()

    def _notify(self) -> None:
        for listener in tuple(self._listeners):
            listener()


def _bearing_on_results(settings: Settings) -> Settings:
    """Paths are left out because a list is known by its content."""
    sources, plain = tuple(structs.replace(source, path="") for source in settings.sources), Settings()
    of_no_bearing = {name: getattr(plain, name) for name in TABLES_OF_NO_BEARING}
    return structs.replace(settings, sources=sources, **of_no_bearing)
