"""What a change of settings did to the count to mail, and the way back to the run before."""

from dataclasses import dataclass

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from workbench.project.project import Project
from workbench.project.review.history import History
from workbench.settings.catalogue import catalogue
from workbench.settings.editing import get_value
from workbench.settings.output import TABLES_OF_NO_BEARING
from workbench.settings.schema import Settings
from workbench.ui.form.captions import caption
from workbench.ui.review.session import ReviewSession
from workbench.ui.review.settle_dialog import to_mail_text
from workbench.ui.widgets.actions import make_action

_MOST_NAMED = 2


@dataclass(frozen=True)
class _Run:
    settings: Settings
    to_mail: int  # with the operator's decisions, as they stood when it was replaced


class Tuning(QObject):
    settings_proposed = Signal(object)

    def __init__(self, parent: QObject, session: ReviewSession) -> None:
        super().__init__(parent)
        self._session = session
        self._project: Project | None = None
        self._history: History | None = None
        self._before: _Run | None = None  # the latest run whose settings were not the present run's
        self.go_back = make_action(
            self,
            "&Back to the Previous Run's Settings",
            self._go_back,
            icon_name="history",
            tip="Put them back, and run",
        )
        self.go_back.setEnabled(False)

    def take_run(self) -> str:
        """For new results. If other settings made them, returns what changed, and what that did."""
        session, news = self._session, ""
        earlier = self._history.review if self._history and session.project is self._project else None
        self._project, self._history = session.project, session.history
        if not earlier or not session.history:
            self._before = None
        elif changes := _changes(earlier.result.settings, session.review.result.settings):
            self._before = _Run(earlier.result.settings, earlier.counts.cleaned)
            more = f", and {len(changes) - _MOST_NAMED} more" * (len(changes) > _MOST_NAMED)
            news = f"{'; '.join(changes[:_MOST_NAMED])}{more}. "
            news += to_mail_text(self._before.to_mail, session.review.counts.cleaned)
        self.go_back.setEnabled(self._before is not None)
        return news

    def _go_back(self) -> None:
        if self._before and self._session.project:
            self.settings_proposed.emit(_tuned_as(self._session.project.settings, self._before.settings))


def _tuned_as(now: Settings, other: Settings) -> Settings:
    """`now`, with all that `other` says about matching. A list that has been added, removed or replaced stays so."""
    theirs = {(one.path, one.sheet): one for one in other.sources}
    places = [(one.path, one.sheet) for one in now.sources]
    sources = other.sources if sorted(places, key=str) == sorted(theirs, key=str) else now.sources
    return replace(other, sources=sources, **{name: getattr(now, name) for name in TABLES_OF_NO_BEARING})


def _changes(before: Settings, now: Settings) -> list[str]:
    """In words, each setting that going back would change."""
    before, found = _tuned_as(now, before), []
    for name, setting in catalogue().items():
        if (old := get_value(before, name)) != (new := get_value(now, name)):
            is_short = all(isinstance(value, str | int | float | None) and len(str(value)) < 30 for value in (old, new))
            found.append(f"{setting.label}: {_words(old)} → {_words(new)}" if is_short else f"{setting.label} changed")
    return found


def _words(value: object) -> str:
    return caption("auto" if value is None else value)
