"""Saved layouts: the roles and file options of a kind of file that comes again and again, and how it is known."""

from contextlib import suppress

import msgspec
from msgspec.structs import replace

from workbench.core.errors import InputError
from workbench.core.headings import heading_key
from workbench.core.progress import Progress
from workbench.core.roles import Role
from workbench.core.user_folders import layouts_path
from workbench.core.wording import suggest
from workbench.files.grid import ReadAs
from workbench.files.limits import FileProblem, SheetProblem
from workbench.files.reading import first_lines, read_records
from workbench.files.records import Records
from workbench.files.saved import read_saved, write_saved
from workbench.parsing.mailing_list import MailingList
from workbench.parsing.roles.guess import look_of
from workbench.settings.sources import Source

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
    blocks: dict[str, int] = {}
    ignored: tuple[str, ...] = ()  # by the user's choice. Any other `ignore` is a column that nothing was made of


def saved_layouts() -> list[Layout]:
    """The user's layouts, the newest first. An unreadable file of them is an `InputError`."""
    return read_saved(layouts_path(), list[Layout], "saved layouts") or []


def layout_named(name: str) -> Layout:
    """The layout of that name, in any case. An unknown name is an `InputError` that suggests another."""
    layouts = {layout.name.casefold(): layout for layout in saved_layouts()}
    if name.casefold() not in layouts:
        raise InputError(f'No layout is saved as "{name}".{suggest(name, (one.name for one in layouts.values()))}')
    return layouts[name.casefold()]


def layout_used(read_as: ReadAs) -> Layout | None:
    """The layout that a file was read with, if it is still saved."""
    return next((one for one in saved_layouts() if one.name == read_as.layout), None)


def store_layout(layout: Layout) -> None:
    """Save the layout, in place of any of the same name."""
    if layout.name.casefold() in ("", NO_LAYOUT):
        raise InputError(f'A layout needs a name, other than "{NO_LAYOUT}".')
    write_saved(layouts_path(), [layout, *_others(layout.name)])


def delete_layout(name: str) -> None:
    write_saved(layouts_path(), _others(name))


def _others(name: str) -> list[Layout]:
    return [layout for layout in saved_layouts() if layout.name.casefold() != name.casefold()]


def layout_for(name: str, mailing: MailingList, records: Records, progress: Progress) -> Layout:
    """A layout that reads other files as this one was read. It holds headings, and never a record's cells."""
    source = mailing.source
    if earlier := layout_used(records.read_as):
        source = _with_options(source, earlier)
    options = {option: getattr(source, option) for option in FILE_OPTIONS}
    clues: list[Signature] = []
    if any(value is not None for value in options.values()):
        # A file that cannot be read at all without options is not recognised, but can name the layout.
        with suppress(FileProblem):
            clues = _first_look(Source(source.path), progress)[1]
    if not any(records.headings):
        # What the first look took for headings was a record, and no person belongs in the saved layouts.
        clues = [clue for clue in clues if clue[0] not in ("headings", "header line")]
    return Layout(name, _signature(records), dict(mailing.roles), tuple(clues), **options, blocks=dict(mailing.blocks))


def read_with_layout(source: Source, progress: Progress) -> tuple[Records, str, Layout | None]:
    """The records and hash of a file, and the layout that was named for it or that fits it."""
    layouts = saved_layouts() if source.layout is None else []
    if not layouts:
        named = layout_named(source.layout) if source.layout and source.layout.casefold() != NO_LAYOUT else None
        return *read_records(_with_options(source, named) if named else source, progress), named
    plain, clues = _first_look(source, progress)
    for layout in layouts:
        signature = _keyed(layout.signature)
        if set(clues).isdisjoint((signature, *map(_keyed, layout.clues))):
            continue
        if (with_options := _with_options(source, layout)) != source:
            with suppress(FileProblem):
                records, sha256 = read_records(with_options, progress)
                if _signature(records) == signature:
                    return records, sha256, layout
        # The same columns may come with another separator or fewer title rows.
        if not isinstance(plain, SheetProblem) and signature in clues:
            return *plain, layout
    if isinstance(plain, SheetProblem):
        raise plain
    return *plain, None


def _first_look(source: Source, progress: Progress) -> tuple[tuple[Records, str] | SheetProblem, list[Signature]]:
    """The file as it reads with no layout, and what it could be known again by."""
    try:
        records, sha256 = read_records(source, progress)
    except SheetProblem as problem:
        return problem, [("sheets", *problem.sheets)]
    clues = [_signature(records)]
    read_as = records.read_as
    if read_as.encoding and read_as.line_end and (read_as.widths or records.table.num_columns == 1):
        lines = first_lines(source.path, read_as.encoding, source.sheet) or [""]
        clues.append(("line length", str(max(map(len, lines)))))
        clues += [("header line", heading_key(line)) for line in lines[: read_as.header_row][-1:]]
    return (records, sha256), clues


def _signature(records: Records) -> Signature:
    """What files of one layout share: their headings or, with none, the look of their columns."""
    if any(records.headings):
        return ("headings", *sorted(map(heading_key, records.headings)))
    return ("no header", *look_of(records.table))


def _keyed(saved: Signature) -> Signature:
    """A saved signature with its headings as they are compared today."""
    return (
        (*saved[:1], *sorted(map(heading_key, saved[1:]))) if saved[:1] in (("headings",), ("header line",)) else saved
    )


def _with_options(source: Source, layout: Layout) -> Source:
    unset = [option for option in FILE_OPTIONS if getattr(source, option) is None]
    if source.delimiter is not None and "widths" in unset:
        unset.remove("widths")
    return replace(source, **{option: getattr(layout, option) for option in unset})
