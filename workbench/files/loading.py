"""From a source's settings to a list that the engine can run."""

import dataclasses
from collections import Counter
from collections.abc import Collection, Mapping
from pathlib import Path

import numpy as np
import pyarrow as pa
from msgspec.structs import replace

from workbench.core.arrays import Ints
from workbench.core.errors import InputError
from workbench.core.headings import find_heading
from workbench.core.progress import Progress
from workbench.core.roles import MAX_CUSTOM_COLUMNS, REPEATABLE_ROLES, Role
from workbench.core.wording import suggest
from workbench.files.cells import as_text
from workbench.files.grid import ReadAs, RowNote
from workbench.files.layouts import (
    FILE_OPTIONS,
    Layout,
    layout_for,
    read_with_layout,
    saved_layouts,
    store_layout,
)
from workbench.files.records import Records, column_names
from workbench.parsing.mailing_list import MailingList
from workbench.parsing.roles.guess import guess_roles
from workbench.settings.normalise import NO_RULES, Normalise
from workbench.settings.sources import Source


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
    layout = next((one for one in saved_layouts() if one.name == loaded.read_as.layout), None)
    again = _loaded(source, _records_of(loaded), loaded.sha256, layout, shared)
    return dataclasses.replace(again, mailing=dataclasses.replace(again.mailing, table=loaded.mailing.table))


def list_from_table(name: str, table: pa.Table, source: Source, shared: Normalise = NO_RULES) -> LoadedList:
    """A list from columns of any type. Every row is a record."""
    headings = tuple(table.column_names)
    text = pa.table([as_text(column) for column in table.columns], names=column_names(headings))
    records = Records(text, headings, ReadAs("table"), np.arange(1, table.num_rows + 1), (), ())
    return _loaded(source, records, "", None, shared, name)


def save_layout(name: str, loaded: LoadedList, progress: Progress) -> None:
    """Remember the list's roles and file options, for other files that look like its own."""
    store_layout(layout_for(name.strip(), loaded.mailing.source, _records_of(loaded), loaded.mailing.roles, progress))


def column_called(heading: str, names: Collection[str]) -> str | None:
    """The column that a heading in the settings means, though reading may have renamed it."""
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
    present = {heading: role for heading, role in source.columns.items() if column_called(heading, to_come) is None}
    given = _given_roles(called, present, names, "its columns setting")
    if layout:
        used = {heading: role for heading, role in layout.columns.items() if role is not Role.IGNORE}
        saved = _given_roles(called, used, names, f'the layout "{layout.name}"')
        displaced = set(given.values()) - REPEATABLE_ROLES
        given = (
            dict.fromkeys(names, Role.IGNORE) | {k: role for k, role in saved.items() if role not in displaced} | given
        )
    roles = guess_roles(records.table, records.headings, given)
    if (customs := list(roles.values()).count(Role.CUSTOM)) > MAX_CUSTOM_COLUMNS:
        raise InputError(f"{called} has {customs} custom columns; the limit is {MAX_CUSTOM_COLUMNS}.")
    blocks = {
        column: block for heading, block in source.blocks.items() if block and (column := column_called(heading, names))
    }
    return LoadedList(
        MailingList(name or source.name or Path(source.path).stem, source, records.table, roles, blocks=blocks),
        records.headings,
        records.read_as,
        records.bad_rows,
        records.skipped_rows,
        records.row_numbers,
        sha256,
    )


def _given_roles(called: str, columns: Mapping[str, Role], names: list[str], giver: str) -> dict[str, Role]:
    given = {}
    for heading, role in columns.items():
        if (column := column_called(heading, names)) is None:
            raise InputError(f'{called} has no column "{heading}", which {giver} names.{suggest(heading, names)}')
        given[column] = role
    for role, count in Counter(given.values()).items():
        if count > 1 and role not in REPEATABLE_ROLES:
            both = " and ".join(f'"{column}"' for column in given if given[column] is role)
            raise InputError(f"{called} can have one {role} column, but {giver} names {both}.")
    return given
