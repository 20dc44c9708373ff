"""From a source's settings to a list that the engine can run."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pyarrow as pa

from workbench.core.arrays import Ints
from workbench.core.errors import InputError
from workbench.core.progress import Progress
from workbench.core.roles import MAX_CUSTOM_COLUMNS, REPEATABLE_ROLES, Role
from workbench.core.suggestions import suggest
from workbench.engine.batch import MailingList
from workbench.files.cells import as_text
from workbench.files.grid import RowNote, Understood
from workbench.files.reading import read_records
from workbench.files.records import Records, column_names
from workbench.parsing.role_guess import guess_roles
from workbench.settings.sources import Source


@dataclass(frozen=True)
class LoadedList:
    mailing: MailingList
    headings: tuple[str, ...]  # one for each column, as in the file: they may be blank or repeated
    understood: Understood
    bad_rows: tuple[RowNote, ...]  # kept, though ragged
    skipped_rows: tuple[RowNote, ...]  # titles, blank rows, totals
    row_numbers: Ints  # each record's row in the file, from 1
    sha256: str


def load_list(source: Source, progress: Progress) -> LoadedList:
    records, sha256 = read_records(source, progress)
    if records.bad_rows and source.on_bad_row == "stop":
        first = records.bad_rows[0]
        raise InputError(f"{Path(source.path).name}, row {first.row:,}, {first.reason}, and on_bad_row is stop.")
    return _loaded(source.name or Path(source.path).stem, source, records, sha256)


def list_from_table(name: str, table: pa.Table, source: Source) -> LoadedList:
    """A list from columns of any type. Every row is a record."""
    headings = tuple(table.column_names)
    text = pa.table([as_text(column) for column in table.columns], names=column_names(headings))
    records = Records(text, headings, Understood("table"), np.arange(1, table.num_rows + 1), (), ())
    return _loaded(name, source, records, "")


def _loaded(name: str, source: Source, records: Records, sha256: str) -> LoadedList:
    given = _given_roles(name, source, records.table.column_names)
    roles = guess_roles(records.table, records.headings, given)
    return LoadedList(
        MailingList(name, source, records.table, roles),
        records.headings,
        records.understood,
        records.bad_rows,
        records.skipped_rows,
        records.row_numbers,
        sha256,
    )


def column_called(heading: str, names: Collection[str]) -> str | None:
    """The column that a heading in the settings means, whatever its case or spacing."""
    if heading in names:
        return heading
    wanted = "".join(column_names([heading])[0].casefold().split())
    return next((name for name in names if "".join(name.casefold().split()) == wanted), None)


def _given_roles(name: str, source: Source, names: list[str]) -> dict[str, Role]:
    given = {}
    for heading, role in source.columns.items():
        if (column := column_called(heading, names)) is None:
            raise InputError(
                f'{name} has no column "{heading}", which its columns setting names.{suggest(heading, names)}'
            )
        given[column] = role
    for role, count in Counter(given.values()).items():
        if count > 1 and role not in REPEATABLE_ROLES:
            both = " and ".join(f'"{column}"' for column in given if given[column] is role)
            raise InputError(f"{name} can have one {role} column, but its columns setting names {both}.")
        if count > MAX_CUSTOM_COLUMNS and role is Role.CUSTOM:
            raise InputError(f"{name} has {count} custom columns; the limit is {MAX_CUSTOM_COLUMNS}.")
    return given
