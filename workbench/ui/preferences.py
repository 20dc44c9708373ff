"""What the window remembers from one day to the next."""

import json
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QByteArray, QSettings

from workbench.core.errors import InputError
from workbench.core.user_folders import documents_folder, preferences_path
from workbench.settings.editing import from_plain, to_plain
from workbench.settings.schema import Settings
from workbench.ui.widgets.theme import Theme

APPLICATION_NAME = "Dedupe Workbench"

_MOST_RECENT = 8

Layouts = dict[str, list[str]]  # the sorted headings of lists, by their paths


class Preferences:
    def __init__(self) -> None:
        self._store = QSettings(str(preferences_path()), QSettings.Format.IniFormat)

    @property
    def recent(self) -> list[Path]:
        """Projects and jobs, the latest first."""
        return [Path(path) for path in self._text("recent").split("\n") if path]

    def remember(self, path: Path) -> None:
        self._set_recent([path, *(other for other in self.recent if other != path)][:_MOST_RECENT])

    def layouts(self, project: Path) -> Layouts:
        """Those of a recent project's lists, known without opening it."""
        layouts: Layouts = json.loads(self._text("headings") or "{}").get(str(project), {})
        return layouts

    def save_layouts(self, project: Path, layouts: Layouts) -> None:
        known = {str(path): self.layouts(path) for path in self.recent} | {str(project): layouts}
        self._store.setValue("headings", json.dumps(known))

    @property
    def theme(self) -> Theme:
        return next((theme for theme in Theme if theme == self._text("theme")), Theme.SYSTEM)

    @theme.setter
    def theme(self, theme: Theme) -> None:
        self._store.setValue("theme", theme.value)

    @property
    def folder(self) -> Path:
        """Where file dialogs start."""
        return Path(self._text("folder") or documents_folder())

    @folder.setter
    def folder(self, folder: Path) -> None:
        self._store.setValue("folder", str(folder))

    def own_defaults(self) -> Settings:
        """The settings that new projects start with."""
        try:
            return from_plain(json.loads(self._text("defaults") or "{}"))
        except (InputError, ValueError) as error:
            raise InputError(f"Your saved defaults were not used. {error}") from error

    def save_own_defaults(self, settings: Settings) -> None:
        self._store.setValue("defaults", json.dumps(to_plain(replace(settings, sources=()))))

    def layout(self, name: str) -> QByteArray:
        return QByteArray.fromBase64(self._text(f"layout/{name}").encode())

    def save_layout(self, name: str, state: QByteArray) -> None:
        self._store.setValue(f"layout/{name}", state.toBase64().toStdString())

    def _set_recent(self, paths: list[Path]) -> None:
        self._store.setValue("recent", "\n".join(map(str, paths)))

    def _text(self, name: str) -> str:
        return str(self._store.value(name, ""))
