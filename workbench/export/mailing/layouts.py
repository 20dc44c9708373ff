"""Printers' layouts, saved by name in the user's folders."""

from pathlib import Path

import msgspec
from msgspec.structs import replace

from workbench.core.errors import InputError
from workbench.core.user_folders import layouts_path
from workbench.core.wording import suggest
from workbench.files.saved import read_saved, write_saved
from workbench.settings.output.mailing import Mailing, MailingColumn, validate_mailing

FORMAT = 1


class _Layout(msgspec.Struct, frozen=True):
    """As stored, so its names never change: what a printer asks of every job."""

    name: str
    columns: tuple[tuple[str, str, int], ...]  # heading, value and width
    fixed_width: bool = False
    max_line_length: int = 0
    file_per_cell: bool = False


class _Version(msgspec.Struct):
    format: int


class _File(_Version):
    layouts: list[_Layout]


def layout_names() -> list[str]:
    return sorted((layout.name for layout in _saved()), key=str.casefold)


def with_layout(mailing: Mailing, name: str) -> Mailing:
    """With the layout of that name, in any case. Who is mailed, the cells and the order are left as they are."""
    layout = next((one for one in _saved() if _key(one.name) == _key(name)), None)
    if layout is None:
        raise InputError(f'No printer\'s layout is saved as "{name}".{suggest(name, layout_names())}')
    return replace(
        mailing,
        columns=tuple(MailingColumn(*column) for column in layout.columns),
        fixed_width=layout.fixed_width,
        max_line_length=layout.max_line_length,
        file_per_cell=layout.file_per_cell,
    )


def save_layout(name: str, mailing: Mailing) -> None:
    """In place of any of the same name."""
    if not name.strip():
        raise InputError("A layout needs a name.")
    validate_mailing(mailing)
    columns = tuple((column.heading, column.value, column.width) for column in mailing.columns)
    layout = _Layout(name.strip(), columns, mailing.fixed_width, mailing.max_line_length, mailing.file_per_cell)
    _store([*_others(name), layout])


def delete_layout(name: str) -> None:
    _store(_others(name))


def _path() -> Path:
    return layouts_path().with_name("printers.json")


def _key(name: str) -> str:
    return name.strip().casefold()


def _others(name: str) -> list[_Layout]:
    return [layout for layout in _saved() if _key(layout.name) != _key(name)]


def _saved() -> list[_Layout]:
    path, what = _path(), "printers' layouts"
    if (version := read_saved(path, _Version, what)) and version.format > FORMAT:
        raise InputError(f"The {what} in {path} were saved by a later version of Dedupe Workbench.")
    file = read_saved(path, _File, what)
    return file.layouts if file else []


def _store(layouts: list[_Layout]) -> None:
    write_saved(_path(), _File(FORMAT, layouts))
