"""Notices that a list just opened may be next month's copy of an earlier one, and offers to keep the work done."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Slot

from workbench.files.loading import LoadedList
from workbench.project.project import Project
from workbench.ui.preferences import Layouts, Preferences
from workbench.ui.widgets.notice import Notice
from workbench.ui.widgets.theme import Tone
from workbench.ui.window.workspace import Workspace


class Reruns(QObject):
    def __init__(self, workspace: Workspace, preferences: Preferences, notice: Notice) -> None:
        super().__init__(workspace)
        self._workspace, self._preferences, self._notice = workspace, preferences, notice
        self._awaited: Path | None = None
        self._noted: tuple[Path, Layouts] | None = None
        workspace.changed.connect(self._follow)

    def consider(self, path: Path) -> None:
        """Look at this list once it has been read."""
        self._awaited = path

    @Slot()
    def _follow(self) -> None:
        if not (project := self._workspace.project):
            return
        layouts = _layouts(project)
        if self._awaited and str(self._awaited) in layouts:
            path, self._awaited = self._awaited, None
            self._offer(project, path, layouts)
        if project.path and layouts and (project.path, layouts) != self._noted and _holds_work(project):
            self._noted = project.path, layouts
            self._preferences.save_layouts(*self._noted)

    def _offer(self, project: Project, path: Path, layouts: Layouts) -> None:
        ran = project.files_run
        headings, earlier = layouts[str(path)], {name: layouts[name] for name in ran.keys() & layouts.keys()}
        if not ran and len(project.lists) == 1:
            self._offer_recent_project(path, headings)
        elif str(path) not in ran and (old := _sole_match(earlier, headings)):
            text = f"{path.name} was added beside {old.name}. If it is a newer copy, replace the old list with it."
            self._notice.tell(text, Tone.ACCENT, [("Replace the Old List", partial(self._replace, old, path))])

    def _offer_recent_project(self, path: Path, headings: list[str]) -> None:
        for recent in self._preferences.recent:
            if (old := _sole_match(self._preferences.layouts(recent), headings)) and recent.is_file():
                text = (
                    f"Is this a newer copy of {old.name}? Your settings and decisions for that list are in the project"
                    f" “{recent.stem}”."
                )
                use = partial(self._workspace.open, recent, (old, path))
                self._notice.tell(text, Tone.ACCENT, [("Use That Project", use)])
                return

    def _replace(self, old: Path, new: Path) -> None:
        self._notice.hide()
        self._workspace.swap_file(old, new)


def _layouts(project: Project) -> Layouts:
    lists = [one for one in project.lists if isinstance(one, LoadedList) and one.mailing.source.role == "mail"]
    return {one.mailing.source.path: sorted(one.headings) for one in lists}


def _holds_work(project: Project) -> bool:
    return bool(project.review and (not project.is_automatic or project.review.holds_work))


def _sole_match(layouts: Layouts, headings: list[str]) -> Path | None:
    """With several lists alike, only the user knows which one is being replaced."""
    alike = [name for name, theirs in layouts.items() if theirs == headings]
    return Path(alike[0]) if len(alike) == 1 else None
