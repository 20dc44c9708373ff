"""From a source's settings to a list that the engine can run."""

import dataclasses
from collections import Counter
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import TypeVar

import numpy as np
import pyarrow as pa
from msgspec.structs import replace

from workbench.core.arrays import Ints
from workbench.core.errors import InputError
from workbench.core.headings import find_heading
from workbench.core.progress import Progress
from workbench.core.roles import CONTACT_ROLES, MAX_CUSTOM_COLUMNS, REPEATABLE_ROLES, STOP_ROLES, Role
from workbench.core.wording import suggest
from workbench.files.cells import as_text
from workbench.files.grid import ReadAs, RowNote
from workbench.files.layouts import (
    FILE_OPTIONS,
    Layout,
    layout_for,
    layout_used,
    read_with_layout,
    store_layout,
)
from workbench.files.records import Records, column_names
from workbench.parsing.mailing_list import MailingList
from workbench.parsing.roles.blocks import BLOCK_ROLES, blocks_of
from workbench.parsing.roles.guess import guess_roles, overruled
from workbench.settings.normalise import NO_RULES, Normalise
from workbench.settings.sources import Source

_Value = TypeVar("_Value")


@dataclasses.dataclass(frozen=True)
class LoadedList:
    mailing: MailingList
    headings: tuple[str, ...]  # one for each column, as in the file: they may be blank or repeated
    read_as: ReadAs
    bad_rows: tuple[RowNote, ...]  # kept, though ragged
    skipped_rows: tuple[RowNote, ...]  # titles, blank rows, totals
    row_numbers: Ints  # each record's row in the file, from 1
    sha256: str


def load_list(source: Source, progress: Progress, shared: Normalise = NO_RULES) -> LoadedList:
    """Read a source's file and give its columns roles. Any fault is an `InputError` that names its cause.

    `shared` is the job's normalisation, whose targets may be given roles before they exist.
    """
    records, sha256, layout = read_with_layout(source, progress)
    read_as = replace(records.read_as, layout=layout and layout.name)
    return _loaded(source, dataclasses.replace(records, read_as=read_as), sha256, layout, shared)


def reload_list(loaded: LoadedList, source: Source, progress: Progress, shared: Normalise = NO_RULES) -> LoadedList:
    """The list of an unchanged file under new settings. It is read again only if they are about reading."""
    if any(getattr(source, one) != getattr(loaded.mailing.source, one) for one in ("path", "layout", *FILE_OPTIONS)):
        return load_list(source, progress, shared)
    again = _loaded(source, _records_of(loaded), loaded.sha256, layout_used(loaded.read_as), shared)
    return dataclasses.replace(again, mailing=dataclasses.replace(again.mailing, table=loaded.mailing.table))


def list_from_table(name: str, table: pa.Table, source: Source, shared: Normalise = NO_RULES) -> LoadedList:
    """A list from columns of any type. Every row is a record."""
    headings = tuple(table.column_names)
    text = pa.table([as_text(column) for column in table.columns], names=column_names(headings))
    records = Records(text, headings, ReadAs("table"), np.arange(1, table.num_rows + 1), (), ())
    return _loaded(source, records, "", None, shared, name)


def save_layout(name: str, loaded: LoadedList, progress: Progress) -> None:
    """Remember the list's roles and file options, for other files that look like its own."""
    mailing, earlier = loaded.mailing, layout_used(loaded.read_as)
    named = (*mailing.source.columns, *(earlier.ignored if earlier else ()))
    chosen = {column_called(heading, mailing.roles) for heading in named}
    ignored = tuple(column for column in mailing.columns(Role.IGNORE) if column in chosen)
    store_layout(replace(layout_for(name.strip(), mailing, _records_of(loaded), progress), ignored=ignored))


def column_called(heading: str, names: Collection[str]) -> str | None:
    """The column that a heading in the settings or a layout means, though reading may have renamed it."""
    return heading if heading in names else find_heading(column_names([heading])[0], names)


def _records_of(one: LoadedList) -> Records:
    return Records(
        one.mailing.table.slice(), one.headings, one.read_as, one.row_numbers, one.bad_rows, one.skipped_rows
    )


def _loaded(
    source: Source, records: Records, sha256: str, layout: Layout | None, shared: Normalise, name: str = ""
) -> LoadedList:
    called = name or Path(source.path).name
    if records.bad_rows and source.on_bad_row == "stop":
        first = records.bad_rows[0]
        raise InputError(f"{called}: row {first.row:,} {first.reason}, and on_bad_row is stop.")
    names = records.table.column_names
    to_come = [name for name in shared.for_list(source.normalise).targets if column_called(name, names) is None]
    given = _by_column(called, _without(source.columns, to_come), names, "its columns setting")
    chosen = _by_column(called, _without(source.blocks, to_come), names, "its blocks setting")
    if layout:
        saved = _roles_under(layout, records, called)
        in_blocks = _by_column(called, layout.blocks, names, f'the layout "{layout.name}"')
        fixed = {column: in_blocks.get(column, 0) for column, role in saved.items() if role is not Role.IGNORE}
        roles = overruled(saved, given, chosen, fixed)
        chosen = fixed | chosen
    else:
        roles = guess_roles(records.table, records.headings, given, chosen)
    blocks = blocks_of(roles, chosen)
    _check_roles(called, roles, blocks)
    return LoadedList(
        MailingList(name or source.name or Path(source.path).stem, source, records.table, roles, blocks=blocks),
        records.headings,
        records.read_as,
        records.bad_rows,
        records.skipped_rows,
        records.row_numbers,
        sha256,
    )


def _roles_under(layout: Layout, records: Records, called: str) -> dict[str, Role]:
    """A column that the layout makes nothing of may yet say who is not to be mailed, or be a further email or phone."""
    names = records.table.column_names
    used = {heading: role for heading, role in layout.columns.items() if role is not Role.IGNORE}
    wanted = STOP_ROLES | CONTACT_ROLES.intersection(used.values())
    ignored = {column_called(heading, names) for heading in layout.ignored}
    guessed = guess_roles(records.table, records.headings, {})
    roles = {name: role if role in wanted and name not in ignored else Role.IGNORE for name, role in guessed.items()}
    return roles | _by_column(called, used, names, f'the layout "{layout.name}"')


def _without(setting: Mapping[str, _Value], names: Collection[str]) -> dict[str, _Value]:
    return {heading: value for heading, value in setting.items() if column_called(heading, names) is None}


def _by_column(called: str, setting: Mapping[str, _Value], names: list[str], giver: str) -> dict[str, _Value]:
    found = {}
    for heading, value in setting.items():
        if (column := column_called(heading, names)) is None:
            raise InputError(f'{called} has no column "{heading}", which {giver} names.{suggest(heading, names)}')
        found[column] = value
    return found


def _check_roles(called: str, roles: Mapping[str, Role], blocks: Mapping[str, int]) -> None:
    places = {column: (role, blocks.get(column, 0)) for column, role in roles.items()}
    for (role, block), count in Counter(places.values()).items():
        if role is Role.CUSTOM and count > MAX_CUSTOM_COLUMNS:
            raise InputError(f"{called} has {count} custom columns; the limit is {MAX_CUSTOM_COLUMNS}.")
        if count > 1 and role not in REPEATABLE_ROLES:
            both = " and ".join(f'"{column}"' for column in roles if places[column] == (role, block))
            hint = " If they belong to different addresses, give each its block." if role in BLOCK_ROLES else ""
            raise InputError(f"{called} can have one {role} column, but its columns setting names {both}.{hint}")
