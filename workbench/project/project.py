"""A job in progress: its settings, lists, results and decisions."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from workbench.core.errors import InputError
from workbench.core.progress import Progress
from workbench.engine.batch import Batch
from workbench.engine.pipeline import run
from workbench.engine.result import KeyReport, Result
from workbench.project.loading import LoadedList, load_list
from workbench.project.outputs import export
from workbench.settings.schema import Settings


@dataclass(frozen=True)
class Outcome:
    settings: Settings
    lists: tuple[LoadedList | InputError, ...]
    batch: Batch | None
    result: Result | None = None


class Project:
    def __init__(self, settings: Settings | None = None, autosave_folder: Path | None = None) -> None:
        self.settings = settings or Settings()
        self.path: Path | None = None
        self.lists: tuple[LoadedList | InputError | None, ...] = (None,) * len(self.settings.sources)
        self.batch: Batch | None = None
        self._ran: Outcome | None = None
        self._listeners: list[Callable[[], None]] = []

    def subscribe(self, listener: Callable[[], None]) -> None:
        self._listeners.append(listener)

    @property
    def result(self) -> Result | None:
        return self._ran.result if self._ran else None

    @property
    def out_of_date(self) -> str:
        if self.result and replace(self.result.settings, output=self.settings.output) != self.settings:
            return "The settings have changed since the last run."
        return ""

    def set_settings(self, settings: Settings) -> None:
        if settings.sources != self.settings.sources:
            self.lists, self.batch = (None,) * len(settings.sources), None
        self.settings = settings
        self._notify()

    def load_task(self) -> Callable[[Progress], Outcome]:
        settings, known, batch = self.settings, self.lists, self.batch

        def load(progress: Progress) -> Outcome:
            if batch is not None:
                return Outcome(settings, tuple(one for one in known if one), batch)
            lists: list[LoadedList | InputError] = []
            for source in settings.sources:
                try:
                    lists.append(load_list(source, progress))
                except InputError as error:
                    lists.append(error)
            good = [one.mailing for one in lists if isinstance(one, LoadedList)]
            return Outcome(settings, tuple(lists), Batch(good) if len(good) == len(lists) else None)

        return load

    def run_task(self, on_keys: Callable[[KeyReport], None] | None = None) -> Callable[[Progress], Outcome]:
        load = self.load_task()

        def work(progress: Progress) -> Outcome:
            loaded = load(progress.part(0, 0.15))
            if loaded.batch is None:
                raise next(one for one in loaded.lists if isinstance(one, InputError))
            result = run(loaded.batch, loaded.settings, progress.part(0.15, 1), on_keys)
            return Outcome(loaded.settings, loaded.lists, loaded.batch, result)

        return work

    def export_task(self, folder: Path, *, own_layout: bool = False) -> Callable[[Progress], dict[str, Any]]:
        ran, output = self._ran, self.settings.output
        if not ran or ran.batch is None or not ran.result:
            raise InputError("There is nothing to export yet. Run first.")
        lists, batch, result = [one for one in ran.lists if isinstance(one, LoadedList)], ran.batch, ran.result
        return lambda progress: export(
            lists, batch, result, result.marks, output, folder, progress, own_layout=own_layout
        )

    def adopt(self, outcome: Outcome) -> None:
        if outcome.settings.sources == self.settings.sources:
            self.lists, self.batch = outcome.lists, outcome.batch
        if outcome.result:
            self._ran = outcome
        self._notify()

    def close(self) -> None:
        self._listeners.clear()

    def _notify(self) -> None:
        for listener in self._listeners:
            listener()
