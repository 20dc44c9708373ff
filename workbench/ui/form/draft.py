"""The settings being edited, which are always valid, and the edits that were refused."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from PySide6.QtCore import QObject, Signal

from workbench.core.errors import InputError
from workbench.core.matching import Level
from workbench.core.progress import Progress
from workbench.engine import Batch, Plan, choose_levels
from workbench.export.mailing.records import Records
from workbench.files.loading import LoadedList
from workbench.settings.editing import get_value, with_value
from workbench.settings.schema import Settings


class Draft(QObject):
    edited = Signal()  # the user has changed `settings`
    updated = Signal()  # anything here has changed
    lists_changed = Signal()
    replaced = Signal()  # whatever was typed is void

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.settings = Settings()
        self.batch: Batch | None = None
        self.loaded: Sequence[LoadedList | InputError | None] = ()  # for each source, as `Project.lists` has it
        self.plan: Plan | None = None
        # Gives a task that makes the rows to mail; or None, until the job has been run.
        self.records_task: Callable[[], Callable[[Progress], Records] | None] = lambda: None
        self.problems: dict[str, InputError] = {}
        self._refused: dict[str, Any] = {}

    def value(self, name: str) -> Any:
        return get_value(self.settings, name)

    def set(self, name: str, value: Any) -> None:
        """Change a setting, or note why it cannot be changed. None resets it."""
        before = self.settings
        self._refused.pop(name, None)
        # An earlier edit that clashed with this setting may be allowed now.
        for waiting, wanted in {name: value, **self._refused}.items():
            self._try(waiting, wanted)
        if self.settings != before:
            self.edited.emit()
        self.updated.emit()

    def refuse(self, name: str, problem: InputError) -> None:
        """Note that a control holds something that is not a value."""
        self._refused.pop(name, None)
        self.problems[name] = problem
        self.updated.emit()

    def forget_problems(self, prefix: str) -> None:
        """Stop holding a run back for controls that are no longer shown."""
        for name in [name for name in self.problems if name.startswith(prefix)]:
            del self.problems[name]
            self._refused.pop(name, None)

    def replace(self, settings: Settings) -> None:
        self.settings = settings
        self.forget_problems("")
        self.replaced.emit()
        self.updated.emit()

    def set_lists(self, batch: Batch | None, plan: Plan | None) -> None:
        if batch is not self.batch or plan != self.plan:
            self.batch, self.plan = batch, plan
            self.lists_changed.emit()
            self.updated.emit()

    @property
    def levels(self) -> tuple[Level, ...]:
        """The levels that a run would use, the deciding one first."""
        return self.settings.levels or self.automatic("levels") or (Level.INDIVIDUAL,)

    @property
    def headings(self) -> list[str]:
        """The lists' columns, then those that normalisation makes."""
        return self._headings(("mail", "seed", "suppress"))

    @property
    def mail_headings(self) -> list[str]:
        """The same, without those that only suppression lists have."""
        return self._headings(("mail", "seed"))

    def automatic(self, name: str) -> Any:
        """What an automatic setting comes to for these lists; None if that is not known."""
        levels = self.plan.levels if self.plan else ()
        match name.split("."):
            case ["nationality"] if self.plan:
                return self.plan.nationality
            case ["channel"] if self.plan:
                return self.plan.channel
            case ["levels"] if self.batch is not None:
                with suppress(InputError):
                    return choose_levels(self.batch, self.settings)
            case ["keys", "exact" | "fuzzy" as kind] if levels:
                return tuple(dict.fromkeys(key for one in levels for key in getattr(one, f"{kind}_keys")))
            case ["rules", level, rule]:
                return next((getattr(one.model, rule, None) for one in levels if one.level == level), None)
        return None

    def _headings(self, roles: tuple[str, ...]) -> list[str]:
        lists = self.batch.lists if self.batch is not None else ()
        own = [name for one in lists if one.source.role in roles for name in one.roles]
        options = [
            self.settings.normalise.for_list(one.normalise) for one in self.settings.sources if one.role in roles
        ]
        return list(dict.fromkeys([*own, *(name for one in options if one.active for name in one.columns)]))

    def _try(self, name: str, value: Any) -> None:
        try:
            self.settings = with_value(self.settings, name, value)
        except InputError as problem:
            self.problems[name], self._refused[name] = problem, value
        else:
            self.problems.pop(name, None)
            self._refused.pop(name, None)
