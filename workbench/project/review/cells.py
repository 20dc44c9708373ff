"""The cells under review: the lists as read, with the operator's edits and added rows laid over them.

A *row* is a position in `Cells`. It begins with the rows of the last run's batch. After those come rows that have left
their file but carry decisions, and then rows added since the run.
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import groupby
from operator import itemgetter

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from msgspec import structs

from workbench.core.arrays import Ints, Mask, offsets_of, run_starts
from workbench.core.coded import strings
from workbench.core.roles import STOP_ROLES, Role
from workbench.export.layout import Column, line_up
from workbench.files.cells import cells_at
from workbench.files.loading import LoadedList
from workbench.parsing.mailing_list import MailingList

ABSENT = -1
NAME_ORDER = (Role.TITLE, Role.FULL_NAME, Role.FORENAME, Role.MIDDLE, Role.SURNAME, Role.SUFFIX)
# These change while the addressee stays the same.
PASSING_ROLES = STOP_ROLES | {Role.UPDATED, Role.AGE}
_READ_TOGETHER = 1 << 14  # rows

Edit = tuple[int, str, str]  # row, column name, text


@dataclass(frozen=True)
class Segment:
    """A run of rows, before edits. An added row is a blank one, so all that it holds is edits."""

    mailing: MailingList
    owner: int  # its list's index, or ABSENT
    added: bool = False

    def __len__(self) -> int:
        return int(self.mailing.table.num_rows)


def blank_segment(mailing: MailingList, owner: int, count: int) -> Segment:
    blanks = pa.table({name: pa.repeat("", count) for name in mailing.roles})
    return Segment(replace(mailing, table=blanks), owner, added=True)


@dataclass(frozen=True)
class Cells:
    lists: tuple[LoadedList, ...]
    segments: tuple[Segment, ...]
    edits: Mapping[int, Mapping[str, str]] = field(default_factory=dict)

    def __len__(self) -> int:
        return int(self.starts[-1])

    @cached_property
    def starts(self) -> Ints:
        return offsets_of(np.array([len(segment) for segment in self.segments], np.int64))

    @cached_property
    def owners(self) -> Ints:
        """Each row's list."""
        return np.repeat(np.array([segment.owner for segment in self.segments], np.int16), np.diff(self.starts))

    @cached_property
    def columns(self) -> list[Column]:
        """The output's columns, then any that only a suppression list has."""
        order = sorted(range(len(self.lists)), key=lambda index: self.lists[index].mailing.source.role == "suppress")
        columns = line_up([_as_mail(self.lists[index]) for index in order])
        for column in columns:
            column.names = {order[place]: name for place, name in column.names.items()}
        return columns

    def name(self, row: int) -> str:
        """That of the block at which the row is mailed."""
        alone = replace(self.locate(row)[0].mailing, table=pa.Table.from_pylist([self.row(row)]))
        return " ".join(cells[0].as_py() for role in NAME_ORDER for cells in alone.cells(role)).strip()

    def rows_of(self, role: str) -> Mask:
        """The rows of the mail, suppress or seed lists."""
        return np.repeat([segment.mailing.source.role == role for segment in self.segments], np.diff(self.starts))

    def rows_in(self, segment: int) -> Ints:
        return np.arange(*self.starts[segment : segment + 2])

    def segment_of(self, rows: Ints) -> Ints:
        return np.searchsorted(self.starts, rows, side="right") - 1

    def cells_at(self, segment: int, name: str, rows: Ints) -> pa.Array:
        """One column's cells, as edited, for some rows of one segment."""
        return self._edited(segment, name).take(rows - self.starts[segment]).combine_chunks()

    def locate(self, row: int) -> tuple[Segment, int]:
        index = int(np.searchsorted(self.starts, row, side="right")) - 1
        return self.segments[index], row - int(self.starts[index])

    def original(self, row: int) -> dict[str, str]:
        segment, line = self.locate(row)
        cells: dict[str, str] = segment.mailing.table.slice(line, 1).to_pylist()[0]
        return cells

    def row(self, row: int) -> dict[str, str]:
        return self.original(row) | dict(self.edits.get(row, {}))

    def ref(self, row: int) -> str:
        segment, line = self.locate(row)
        if names := segment.mailing.columns(Role.REF):
            typed = self.edits.get(row, {}).get(names[0])
            return str(segment.mailing.table[names[0]][line].as_py()) if typed is None else typed
        return "added" if segment.added else str(line + 1)

    def column(self, names: Mapping[int, str]) -> pa.ChunkedArray:
        """A cell for every row, from the column of that name in each list; blank in other lists."""
        chunks: list[pa.Array] = []
        for index, segment in enumerate(self.segments):
            held = segment.owner in names
            chunks += self._edited(index, names[segment.owner]).chunks if held else [pa.repeat("", len(segment))]
        return pa.chunked_array(chunks, pa.string())

    def with_row(self, owner: int) -> "Cells":
        """With a blank row added to a list."""
        *earlier, last = self.segments
        mailing = self.lists[owner].mailing
        if last.added and last.owner == owner:
            return replace(self, segments=(*earlier, blank_segment(mailing, owner, len(last) + 1)))
        return replace(self, segments=(*self.segments, blank_segment(mailing, owner, 1)))

    def without_last_row(self) -> "Cells":
        """Undoes `with_row`."""
        *earlier, last = self.segments
        shorter = [blank_segment(last.mailing, last.owner, len(last) - 1)] if len(last) > 1 else []
        return replace(self, segments=(*earlier, *shorter))

    def with_edits(self, edits: Iterable[Edit]) -> "Cells":
        """A cell that is given its original text again is no longer edited."""
        merged = dict(self.edits)
        for row, changes in groupby(edits, itemgetter(0)):
            original, texts = self.original(row), {**merged.pop(row, {}), **{name: text for _, name, text in changes}}
            if differing := {name: text for name, text in texts.items() if text != original[name]}:
                merged[row] = differing
        return replace(self, edits=merged)

    def in_list_order(self) -> Ints:
        """The row behind each row of `edited_lists`, end to end."""
        present = np.flatnonzero(self.owners != ABSENT)
        return present[np.argsort(self.owners[present], kind="stable")]

    def edited_lists(self) -> list[LoadedList]:
        """The lists with their edits and added rows. An untouched list is returned as it is."""
        touched = {int(self.owners[row]) for row in self.edits} | {
            segment.owner for segment in self.segments if segment.added
        }
        return [self._edited_list(index) if index in touched else one for index, one in enumerate(self.lists)]

    def lists_of(self, rows: Ints) -> list[LoadedList]:
        """`edited_lists`, cut down to these few rows, which are in list order. No other row is read."""
        lists, lines = [], self.lines_in_lists(rows)
        for owner, loaded in enumerate(self.lists):
            own = self.owners[rows] == owner
            table = self._table_of(rows[own], loaded.mailing)
            beyond = lines[own] - len(loaded.row_numbers) + 1  # an added row is numbered on from the file's last
            numbers = np.append(loaded.row_numbers[lines[own][beyond <= 0]], beyond[beyond > 0])
            numbers[beyond > 0] += loaded.row_numbers[-1:].sum()
            lists.append(replace(loaded, mailing=replace(loaded.mailing, table=table), row_numbers=numbers))
        return lists

    def lines_in_lists(self, rows: Ints) -> Ints:
        """Where each row is in its own one of `edited_lists`."""
        before, lengths = [], Counter[int]()
        for segment in self.segments:
            before.append(lengths[segment.owner])
            lengths[segment.owner] += len(segment)
        segments = self.segment_of(rows)
        lines: Ints = rows - self.starts[segments] + np.array(before)[segments]
        return lines

    def _table_of(self, rows: Ints, mailing: MailingList) -> pa.Table:
        """For rising rows of one list."""
        parts = [pa.table({name: strings([]) for name in mailing.roles})]
        nearby = run_starts(self.segment_of(rows)) | run_starts(rows // _READ_TOGETHER)
        for run in np.split(rows, np.flatnonzero(nearby))[1:]:
            segment, first = self.locate(int(run[0]))
            span = segment.mailing.table.slice(first, int(run[-1] - run[0]) + 1)
            parts.append(cells_at(span, run - run[0]).select(list(mailing.roles)))
        table = pa.concat_tables(parts).combine_chunks()
        if self.edits.keys().isdisjoint(rows.tolist()):
            return table
        edited = zip(rows.tolist(), table.to_pylist(), strict=True)
        return pa.Table.from_pylist([cells | dict(self.edits.get(row, {})) for row, cells in edited], table.schema)

    def _edited_list(self, owner: int) -> LoadedList:
        loaded = self.lists[owner]
        segments = [index for index, segment in enumerate(self.segments) if segment.owner == owner]
        names = list(loaded.mailing.roles)
        table = pa.concat_tables(pa.table({name: self._edited(index, name) for name in names}) for index in segments)
        last = int(loaded.row_numbers.max(initial=0))
        numbers = np.append(loaded.row_numbers, last + 1 + np.arange(table.num_rows - len(loaded.row_numbers)))
        added = sum(len(self.segments[index]) for index in segments if self.segments[index].added)
        return replace(loaded, mailing=replace(loaded.mailing, table=table, added_rows=added), row_numbers=numbers)

    def _edited(self, segment: int, name: str) -> pa.ChunkedArray:
        column, (start, end) = self.segments[segment].mailing.table[name], self.starts[segment : segment + 2]
        rows = sorted(row for row, cells in self.edits.items() if start <= row < end and name in cells)
        if not rows:
            return column
        edited = np.zeros(len(column), bool)
        edited[np.array(rows) - start] = True
        texts = pa.array([self.edits[row][name] for row in rows], pa.string())
        return pa.chunked_array([pc.replace_with_mask(column.combine_chunks(), pa.array(edited), texts)])


def _as_mail(loaded: LoadedList) -> LoadedList:
    source = structs.replace(loaded.mailing.source, role="mail")
    return replace(loaded, mailing=replace(loaded.mailing, source=source))
