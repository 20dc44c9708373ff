"""Choosing a workbook's sheet."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

import pyarrow as pa

from workbench.core.errors import InputError
from workbench.core.progress import Cancelled
from workbench.core.roles import NAME_ROLES, STREET_ROLES, Role
from workbench.core.wording import suggest
from workbench.files.grid import FileFormat, Grid, ReadAs, RowNote
from workbench.files.limits import FileProblem, SheetProblem
from workbench.files.records import records_of
from workbench.parsing.roles.guess import guess_roles

_ROWS_TO_JUDGE_BY = 300


@dataclass(frozen=True)
class Sheet:
    name: str
    hidden: bool
    read: Callable[[], tuple[pa.Table, Sequence[RowNote]]]  # its cells, and the rows that are at fault


def read_sheet(form: FileFormat, sheets: Sequence[Sheet], chosen: str | None, encoding: str | None = None) -> Grid:
    """The chosen sheet, else the only one in view that holds records."""
    names = tuple(sheet.name for sheet in sheets)

    def grid(sheet: Sheet) -> Grid:
        cells, faults = sheet.read()
        return Grid(cells, ReadAs(form, sheet=sheet.name, sheets=names, encoding=encoding), faults=faults)

    if chosen is not None:
        for sheet in sheets:
            if sheet.name.strip().casefold() == chosen.strip().casefold():
                return grid(sheet)
        raise SheetProblem(f'has no sheet "{chosen}".{suggest(chosen, names)}', names)
    in_view = [sheet for sheet in sheets if not sheet.hidden] or sheets
    if len(in_view) == 1:
        return grid(in_view[0])
    best: list[Grid] = []
    best_likeness = 1
    for one in map(grid, in_view):
        if (likeness := _list_likeness(one)) > best_likeness:
            best, best_likeness = [one], likeness
        elif likeness == best_likeness:
            # Only the names of rivals are needed, not their cells.
            best.append(Grid(pa.table({}), one.read_as) if best else one)
    if not best:
        raise FileProblem("is empty.")
    if len(best) > 1:
        rivals = listed([one.read_as.sheet or "" for one in best])
        raise SheetProblem(f"has several sheets of records: {rivals}. Choose which sheet to read.", names)
    return best[0]


def listed(names: Sequence[str]) -> str:
    """The first few names, for a message."""
    return ", ".join(f'"{name}"' for name in names[:12]) + "…" * (len(names) > 12)


def _list_likeness(grid: Grid) -> int:
    """0 for an empty sheet, 1 for notes, 2 for some other table, and 3 for a list of names or addresses."""
    try:
        records = records_of(Grid(grid.cells.slice(0, _ROWS_TO_JUDGE_BY), grid.read_as), None)
    except FileProblem:
        return 0
    if not records.table.num_rows:
        return 1
    roles = guess_roles(records.table, records.headings, {})
    return 3 if _is_list(roles, any(records.headings)) else 1 + (records.table.num_columns > 1)


def _is_list(roles: Mapping[str, Role], headed: bool) -> bool:
    used = set(roles.values()) - {Role.IGNORE, Role.REF}
    return not used.isdisjoint(NAME_ROLES | STREET_ROLES | {Role.COMPANY}) and (
        len(used) > 1 or (headed and len(roles) > 1)
    )


@contextmanager
def damage_explained(kind: str) -> Iterator[None]:
    """Turn whatever a format's library raises on a damaged file, even a Rust panic, into a `FileProblem`."""
    try:
        yield
    except (InputError, Cancelled, MemoryError, KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:
        raise FileProblem(f"is a damaged or incomplete {kind}. Save or download it again.") from error
