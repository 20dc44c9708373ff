"""Notices a suppression file that is set to be mailed, so that the people in it are not mailed by mistake."""

from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal, Slot

from workbench.files.loading import LoadedList
from workbench.project.sources.suspects import is_suspect
from workbench.settings.sources import Source
from workbench.ui.widgets.notice import Notice
from workbench.ui.widgets.theme import Tone
from workbench.ui.window.documents import NewRole
from workbench.ui.window.workspace import Workspace

_Place = tuple[str, str]  # a list's path and sheet


class SuppressionOffers(QObject):
    """Beside a list to mail, such a file becomes a suppression list at once, and one click undoes that.

    By itself it may be there to be deduped, so it is only offered as one until a list to mail joins it.
    """

    roles_set = Signal()

    def __init__(self, workspace: Workspace, notice: Notice) -> None:
        super().__init__(workspace)
        self._workspace, self._notice = workspace, notice
        self._unread: set[str] = set()  # paths, as are these:
        self._suspects: set[str] = set()
        self._suppressing: set[_Place] = set()
        self._released: list[_Place] = []  # those that the notice says are suppression lists no longer
        workspace.changed.connect(self._follow)
        workspace.draft.edited.connect(self._follow_roles)
        workspace.replaced.connect(self._forget)

    def consider(self, paths: Sequence[Path]) -> None:
        """Look at these lists once they have been read."""
        self._unread.update(map(str, paths))

    @Slot()
    def _forget(self) -> None:
        self._unread, self._suspects, self._suppressing, self._released = set(), set(), set(), []
        self._notice.hide()
        self._follow_roles()

    @Slot()
    def _follow_roles(self) -> None:
        """One slip in the Role box would otherwise mail a whole suppression list, with nothing said."""
        sources = self._workspace.draft.settings.sources
        was, self._suppressing = self._suppressing, {_place(one) for one in sources if one.role == "suppress"}
        released = sorted((was | {*self._released}) & ({*map(_place, sources)} - self._suppressing))
        if released == self._released:
            return
        self._released = released
        if released:
            text = f"No longer a suppression list, and so to be mailed: {_names(path for path, _ in released)}."
            self._notice.tell(text, Tone.DANGER, [("Suppress Again", partial(self._give, released, "suppress"))])
        else:
            self._notice.hide()

    @Slot()
    def _follow(self) -> None:
        project = self._workspace.project
        if not project or not self._unread:
            return
        lists = zip(project.settings.sources, project.lists, strict=True)
        mailed = {source.path: held for source, held in lists if source.role == "mail"}
        read = {path: held for path, held in mailed.items() if path in self._unread and isinstance(held, LoadedList)}
        if not read:
            return
        self._unread -= read.keys()
        self._suspects |= {path for path, held in read.items() if is_suspect(held.mailing)}
        if not (paths := sorted(self._suspects & mailed.keys())):
            return
        names, several = _names(paths), len(paths) > 1
        looks = f"{names} {'look like lists' if several else 'looks like a list'} of people who must not be mailed"
        if len(paths) < len(mailed):
            self._set_role(paths, "suppress")
            text = f"{looks}, so {'each is' if several else 'it is'} used as a suppression list."
            undo = f"Mail {'Them' if several else 'It'} Instead"
            self._notice.tell(text, Tone.WARNING, [(undo, partial(self._set_role, paths, "mail"))])
        else:
            offer = "Use as Suppression List" + "s" * several, partial(self._set_role, paths, "suppress")
            self._notice.tell(f"{looks}. Add the list to mail, or Run will mail them.", Tone.WARNING, [offer])

    def _set_role(self, paths: list[str], role: NewRole) -> None:
        self._suspects.difference_update(paths)
        self._give([_place(one) for one in self._workspace.draft.settings.sources if one.path in paths], role)

    def _give(self, places: list[_Place], role: NewRole) -> None:
        self._suppressing.difference_update(places)
        self._notice.hide()
        sources = self._workspace.draft.settings.sources
        self._workspace.set_sources(
            [replace(one, role=role, level=None) if _place(one) in places else one for one in sources]
        )
        self.roles_set.emit()


def _place(source: Source) -> _Place:
    return source.path, str(source.sheet)


def _names(paths: Iterable[str]) -> str:
    return ", ".join(Path(path).name for path in paths)
