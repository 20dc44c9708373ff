"""Opens and saves what the user points at: lists, projects, jobs and their own defaults."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import Literal

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QFileDialog, QWidget

from workbench.core.errors import InputError
from workbench.core.user_folders import autosave_folder
from workbench.files.writing import OutputFolder
from workbench.project.project import SUFFIX
from workbench.project.sources.sample import sample_settings
from workbench.settings.job import job_text, load_job
from workbench.settings.schema import Settings
from workbench.settings.sources import Source
from workbench.ui.dialogs.export_dialog import work_stem
from workbench.ui.dialogs.file_filters import ANY_FILTER, JOB_FILTER, JOB_SUFFIX, LIST_FILTER, PROJECT_FILTER
from workbench.ui.dialogs.saving import ask_where_to_save
from workbench.ui.preferences import Preferences
from workbench.ui.widgets.theme import Tone
from workbench.ui.window.workspace import Workspace

NewRole = Literal["mail", "suppress"]

_LAST_PRIORITY = 9999


class Documents(QObject):
    told = Signal(str, Tone)
    list_opened = Signal(Path)  # by itself, and not yet read
    mail_lists_added = Signal(list)  # their paths, before they are read

    def __init__(self, window: QWidget, workspace: Workspace, preferences: Preferences) -> None:
        super().__init__(window)
        self._window, self._workspace, self._preferences = window, workspace, preferences

    def open(self, paths: Sequence[Path], *, add: bool = False) -> None:
        """Open a project or a job, or lists: as a new project or, with `add`, into the open one."""
        paths = [path.absolute() for path in paths]
        wholes = [path for path in paths if path.suffix.lower() in (SUFFIX, JOB_SUFFIX)]
        with self._telling_problems():
            if wholes and len(paths) > 1:
                raise InputError(f"Open {wholes[0].name} by itself: a project or a job names its own lists.")
            if wholes and wholes[0].suffix.lower() == SUFFIX:
                self._workspace.open(wholes[0])
            elif wholes:
                self._load_job(wholes[0])
            elif paths:
                if not (add and self._workspace.project):
                    self._start_project()
                self._add_lists(paths, "mail")
                if len(paths) == 1:
                    self.list_opened.emit(paths[0])

    def open_sample(self, merge_purge: bool = False) -> None:
        self._workspace.start(sample_settings(merge_purge))

    def ask_to_open(self, *, add: bool = False) -> None:
        self.open(self._ask_for_files("Open", ANY_FILTER), add=add)

    def ask_for_lists(self, role: NewRole = "mail") -> None:
        title = "Add suppression lists" if role == "suppress" else "Add lists"
        if paths := self._ask_for_files(title, LIST_FILTER):
            if not self._workspace.project:
                self._start_project()
            self._add_lists(paths, role)

    def ask_for_job(self) -> None:
        if path := self._ask_for_file("Load a job", JOB_FILTER):
            self.open([path])

    def ask_to_relink(self, index: int) -> None:
        old = Path(self._workspace.draft.settings.sources[index].path)
        beside = old.parent if old.parent.is_dir() else None  # where next month's file is likeliest to be
        if path := self._ask_for_file(f"Choose the file to use for {old.name}", LIST_FILTER, beside):
            with self._telling_problems():
                self._workspace.relink(index, path)

    def save_project(self) -> None:
        project = self._workspace.project
        if project and project.path and not project.is_automatic:
            self.told.emit(f"{project.path.name} is saved. Every change is saved as you make it.", Tone.GOOD)
        else:
            self.save_project_as()

    def save_project_as(self) -> None:
        if path := self._ask_where("Save the project", PROJECT_FILTER, SUFFIX):
            with self._telling_problems():
                self._workspace.save_as(path)

    def save_job(self) -> None:
        if not (path := self._ask_where("Save the job", JOB_FILTER, JOB_SUFFIX)):
            return
        settings = self._workspace.draft.settings
        with self._telling_problems():
            with OutputFolder(path.parent, protect=[Path(source.path) for source in settings.sources]) as folder:
                folder.write_text(path.name, job_text(settings, path.parent))
            self._preferences.remember(path)
            self.told.emit(f"Saved the job {path}.", Tone.GOOD)

    def save_defaults(self) -> None:
        self._preferences.save_own_defaults(self._workspace.draft.settings)
        self.told.emit("New projects will start with these settings.", Tone.GOOD)

    def forget_defaults(self) -> None:
        self._preferences.save_own_defaults(Settings())
        self.told.emit("New projects will start with the built-in settings.", Tone.GOOD)

    def recent(self) -> dict[Path, str]:
        """The recent files that are still there, with their captions."""
        captions = {}
        for path in self._preferences.recent:
            try:
                when = datetime.fromtimestamp(path.stat().st_mtime)
            except OSError:
                continue
            is_automatic = path.is_relative_to(autosave_folder())  # its name holds the date
            captions[path] = path.stem if is_automatic else f"{path.name} · {when.day} {when:%b %H:%M}"
        return captions

    def _start_project(self) -> None:
        try:
            defaults = self._preferences.own_defaults()
        except InputError as problem:
            self._workspace.start(Settings())
            self.told.emit(str(problem), Tone.WARNING)
        else:
            self._workspace.start(defaults)
            if defaults != Settings():
                self.told.emit("This project starts with your saved defaults, shown in bold on the form.", Tone.ACCENT)

    def _add_lists(self, paths: Sequence[Path], role: NewRole) -> None:
        sources = list(self._workspace.draft.settings.sources)
        ranks = [one.priority for one in sources if one.role != "suppress" and one.priority and one.priority > 1]
        # A new list must not outrank those that the user has ranked.
        blank = Source("", priority=min(max(ranks) + 1, _LAST_PRIORITY)) if ranks and role == "mail" else Source("")
        known = len(sources)
        for path in paths:
            # A workbook may come in once for each of its sheets.
            if any(Path(source.path) == path and source.sheet is None for source in sources):
                self.told.emit(f"{path.name} is already one of the lists.", Tone.WARNING)
            else:
                sources.append(replace(blank, path=str(path), role=role))
        if role == "mail":
            self.mail_lists_added.emit([Path(source.path) for source in sources[known:]])
        self._workspace.set_sources(sources)

    def _load_job(self, path: Path) -> None:
        job = load_job(path)
        if job.sources or not self._workspace.project:
            self._workspace.start(job)
        else:
            self._workspace.apply(replace(job, sources=self._workspace.draft.settings.sources))
            self.told.emit(f"The settings of {path.name} now apply to these lists.", Tone.GOOD)
        self._preferences.remember(path)

    def _ask_for_files(self, title: str, kinds: str) -> list[Path]:
        names, _ = QFileDialog.getOpenFileNames(self._window, title, str(self._preferences.folder), kinds)
        if names:
            self._preferences.folder = Path(names[0]).parent
        return [Path(name) for name in names]

    def _ask_for_file(self, title: str, kinds: str, folder: Path | None = None) -> Path | None:
        name, _ = QFileDialog.getOpenFileName(self._window, title, str(folder or self._preferences.folder), kinds)
        if name:
            self._preferences.folder = Path(name).parent
        return Path(name) if name else None

    def _ask_where(self, title: str, kinds: str, suffix: str) -> Path | None:
        assert self._workspace.project
        suggested = Path(f"{work_stem(self._workspace.project)}{suffix}")
        try:
            return ask_where_to_save(self._window, title, suggested, {kinds: suffix})
        except InputError as problem:
            self.told.emit(str(problem), Tone.WARNING)
            return None

    @contextmanager
    def _telling_problems(self) -> Iterator[None]:
        try:
            yield
        except InputError as problem:
            self.told.emit(str(problem), Tone.DANGER)
