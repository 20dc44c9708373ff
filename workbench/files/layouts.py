"""Saved layouts: the roles and file options of a kind of file that comes again and again."""

import msgspec

from workbench.core.errors import InputError
from workbench.core.roles import Role
from workbench.core.suggestions import suggest
from workbench.core.user_folders import layouts_path
from workbench.files.writing import OutputFolder

NO_LAYOUT = "none"
FILE_OPTIONS = ("sheet", "delimiter", "encoding", "header_row", "widths")

Signature = tuple[str, ...]


class Layout(msgspec.Struct, frozen=True, omit_defaults=True):
    name: str
    signature: Signature  # how its files look when read with its options
    columns: dict[str, Role]
    clues: tuple[Signature, ...] = ()  # how they look without
    sheet: str | None = None
    delimiter: str | None = None
    encoding: str | None = None
    header_row: int | None = None
    widths: tuple[int, ...] | None = None


def saved_layouts() -> list[Layout]:
    """The newest first."""
    path = layouts_path()
    try:
        return msgspec.json.decode(path.read_bytes(), type=list[Layout])
    except (FileNotFoundError, NotADirectoryError):
        return []
    except (OSError, msgspec.DecodeError) as error:
        raise InputError(f"The saved layouts in {path} cannot be read ({error}). Mend or delete that file.") from None


def layout_named(name: str) -> Layout:
    layouts = {layout.name.casefold(): layout for layout in saved_layouts()}
    if name.casefold() not in layouts:
        raise InputError(f'No layout is saved as "{name}".{suggest(name, (one.name for one in layouts.values()))}')
    return layouts[name.casefold()]


def store_layout(layout: Layout) -> None:
    if layout.name.casefold() in ("", NO_LAYOUT):
        raise InputError(f'A layout needs a name, other than "{NO_LAYOUT}".')
    _store([layout, *_others(layout.name)])


def delete_layout(name: str) -> None:
    _store(_others(name))


def _others(name: str) -> list[Layout]:
    return [layout for layout in saved_layouts() if layout.name.casefold() != name.casefold()]


def _store(layouts: list[Layout]) -> None:
    path = layouts_path()
    with OutputFolder(path.parent) as folder:
        folder.write_text(path.name, msgspec.json.format(msgspec.json.encode(layouts).decode()))
