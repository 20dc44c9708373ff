"""What the window remembers from one day to the next."""

import json
from hashlib import sha256
from pathlib import Path

import msgspec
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


class ColumnLayout(msgspec.Struct, frozen=True):
    """How the operator has arranged the grid, with each column named by its key."""

    order: tuple[str, ...] = ()
    hidden: tuple[str, ...] = ()
    frozen: int | None = None  # how many of the first columns shown; None for the usual ones
    widths: dict[str, int] = {}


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

    def column_layout(self, headings: list[str]) -> ColumnLayout:
        """The layout for lists that have these headings."""
        try:
            return msgspec.json.decode(self._text(_columns_key(headings)), type=ColumnLayout)
        except msgspec.DecodeError:
            return ColumnLayout()

    def save_column_layout(self, headings: list[str], layout: ColumnLayout) -> None:
        self._store.setValue(_columns_key(headings), msgspec.json.encode(layout).decode())

    @property
    def letter_keys(self) -> bool:
        """Whether plain letters mark rows while the cursor is on Status."""
        return self._text("letter_keys") == "on"

    @letter_keys.setter
    def letter_keys(self, on: bool) -> None:
        self._store.setValue("letter_keys", "on" if on else "off")

    def _set_recent(self, paths: list[Path]) -> None:
        self._store.setValue("recent", "\n".join(map(str, paths)))

    def _text(self, name: str) -> str:
        return str(self._store.value(name, ""))


def _columns_key(headings: list[str]) -> str:
    return f"columns/{sha256(json.dumps(headings).encode()).hexdigest()[:16]}"
