"""Lists of different layouts as one table: columns line up by role, then by heading."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import pyarrow as pa

from workbench.core.headings import heading_key
from workbench.core.roles import Role
from workbench.files.loading import LoadedList


@dataclass
class Column:
    heading: str
    role: Role
    names: dict[int, str] = field(default_factory=dict)  # its name in each list that has it, by the list's index

    def cells(self, lists: Sequence[LoadedList]) -> pa.ChunkedArray:
        """One cell for each row of the batch, blank where the list lacks the column."""
        chunks: list[pa.Array] = []
        for index, one in enumerate(lists):
            table = one.mailing.table
            chunks += table[self.names[index]].chunks if index in self.names else [pa.repeat("", table.num_rows)]
        return pa.chunked_array(chunks, pa.string())


def line_up(lists: Sequence[LoadedList]) -> list[Column]:
    """The output columns. Suppression lists give none, so their cells can reach no file."""
    columns: list[Column] = []
    for index, one in enumerate(lists):
        if one.mailing.source.role != "suppress":
            _add_list(columns, index, one)
    return columns


def _add_list(columns: list[Column], index: int, loaded: LoadedList) -> None:
    earlier = list(columns)
    unplaced = []
    for (name, role), heading in zip(loaded.mailing.roles.items(), _headings(loaded), strict=True):
        same_role = (column for column in earlier if column.role is role and index not in column.names)
        if role is not Role.IGNORE and (column := next(same_role, None)):
            column.names[index] = name
        else:
            unplaced.append((name, role, heading))
    for name, role, heading in unplaced:
        namesakes = [column for column in earlier if heading_key(column.heading) == heading_key(heading)]
        # A Name that holds people and a Name that holds companies are two columns.
        column = next((c for c in namesakes if index not in c.names and Role.IGNORE in (role, c.role)), None)
        if column is None:
            column = Column(f"{heading} ({loaded.mailing.name})" if namesakes else heading, role)
            columns.insert(_place_for(role, columns) if earlier else len(columns), column)
        elif role is not Role.IGNORE:
            column.role = role
        column.names[index] = name


def _headings(loaded: LoadedList) -> list[str]:
    """As in the file, unless it has none, or an earlier export left one that an added column would repeat."""
    return [
        name if loaded.read_as.header_row == 0 or heading.startswith("dedupe_") else heading
        for name, heading in zip(loaded.mailing.roles, loaded.headings, strict=True)
    ]


def _place_for(role: Role, columns: list[Column]) -> int:
    """A further address line follows the others; any other column goes last."""
    lines = [place for place, column in enumerate(columns) if column.role is Role.ADDRESS]
    return lines[-1] + 1 if role is Role.ADDRESS and lines else len(columns)
