"""One group's rows beside the record that will be exported for it. The export's own code merges them."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cache, cached_property

import numpy as np
import pyarrow as pa
from msgspec import structs

from workbench.core.arrays import Ints
from workbench.core.errors import InputError, SettingError
from workbench.core.roles import Role
from workbench.engine import NO_ROW, Status
from workbench.export.job import FinishedJob, typed_columns
from workbench.export.layout import Column
from workbench.export.merging.donors import Bar, Donors
from workbench.export.merging.plan import Unit, plan_merge
from workbench.export.merging.records import merge
from workbench.export.typed_columns import Origin, TypedColumns
from workbench.project.exporting import job_of_group
from workbench.project.review import picks
from workbench.project.review.cells import Cells
from workbench.project.review.display.rows import Badge, badge, row_name
from workbench.project.review.state import Pick, Review, Step
from workbench.project.sources.batches import read_table
from workbench.settings.output.merge import Merge, MergeRule
from workbench.settings.schema import Settings

_NOT_MAILED = "This row is not mailed, so it has no record."
_ALONE = "No other row is merged into this one."
_APART = "That row is mailed separately, or was dropped by hand, so it gives nothing to this record."
_NO_COLUMN = "That row's list has no such column."
_NO_ADDRESS = "That row has no address there."
_OWN_REF = "A record keeps its select's ref. To keep another, make that row the select."


@dataclass(frozen=True)
class Field:
    """One output column. A *position* is that of a row in `GroupRecord.rows`."""

    column: Column
    unit: Unit
    cells: list[str]  # for each position
    lacking: frozenset[int]  # the positions whose list has no such column
    merged: str
    givers: frozenset[int]  # the positions that `merged` comes from
    rule: MergeRule | None  # None where only `output.fill_blanks`, or nothing, acts
    picked: tuple[Pick, ...]  # in force for the unit, whether or not they may be applied
    by_hand: bool
    fault: str  # why the export will refuse this column
    bars: dict[int, Bar]  # by position


@dataclass(frozen=True)
class GroupRecord:
    review: Review
    rows: list[int]  # the record's select, then its drops, then the rest of the group
    titles: list[tuple[Badge, str]]  # each one's status and name
    parts: int  # how many of them make up the record; none if it is not mailed
    fields: list[Field]
    problem: str  # with the merge settings, which are then left out

    @property
    def is_mailed(self) -> bool:
        return self.parts > 0

    def why_not(self, field: Field, position: int) -> str:
        """Why the record cannot take this value; blank if it can."""
        if not self.is_mailed:
            return _NOT_MAILED
        if position >= self.parts or self.parts == 1:
            return _APART if position else _ALONE
        if field.column.role is Role.REF:
            return _OWN_REF
        if self._name_in(field, position) is None:
            return _NO_COLUMN
        if field.unit.block and not any(one.cells[position].strip() for one in self.fields_of(field.unit)):
            return _NO_ADDRESS
        return field.bars[position].value if position in field.bars else ""

    def take_value(self, field: Field, position: int) -> Step:
        """Raises InputError if `why_not` gives a reason."""
        name = self._name_in(field, position)
        if (reason := self.why_not(field, position)) or name is None:
            raise InputError(reason)
        return picks.take_value(self.review, self.rows[position], name, field.picked)

    def return_to_rule(self, field: Field) -> Step:
        if not field.picked:
            raise InputError(f"No value has been picked for {field.unit.label}.")
        return picks.return_to_rule(self.review, field.picked)

    def fields_of(self, unit: Unit) -> list[Field]:
        return [self.fields[place] for place in unit.places]

    def _name_in(self, field: Field, position: int) -> str | None:
        """The row's own name for the column or, if its list lacks that, for another part of the address."""
        owner = int(self.review.cells.owners[self.rows[position]])
        columns = (one.column for one in (field, *self.fields_of(field.unit)))
        return next((column.names[owner] for column in columns if owner in column.names), None)


class GroupRecords:
    """Merges one group at a time, and remembers what is slow to learn about the whole lists."""

    def __init__(self, review: Review) -> None:
        self._cells, self._result = review.cells, review.result
        self._read_table: Callable[[str], pa.Table] = cache(read_table)

    def serves(self, review: Review) -> bool:
        return review.cells is self._cells and review.result is self._result

    def of_row(self, review: Review, settings: Settings, row: int) -> GroupRecord:
        """The record that a row of a mail or seed list goes into. `settings` are today's."""
        ledger, group = review.ledger, review.members(np.array([row]))
        group = group[np.argsort(self._cells.owners[group], kind="stable")]
        whole = Origin(self._typed, self._cells.lines_in_lists(group))
        job, problem = replace(job_of_group(review, group, settings, self._read_table), part_of=whole), ""
        try:
            units = plan_merge(job.columns, job.settings)
        except SettingError as error:
            job, problem = replace(job, todays_settings=structs.replace(settings, merge=Merge())), error.reason
            units = plan_merge(job.columns, job.settings)

        select = int(ledger.cause[row]) if ledger.status[row] == Status.DROP else row if ledger.mailed[row] else NO_ROW
        is_part = (picks.record_of(ledger, group) == select) & (select != NO_ROW)
        order = np.lexsort((ledger.rank[group], ~is_part, group != select))
        own = set(group[is_part].tolist())
        picked = picks.picks_in_force(review, [pick for pick in review.standing_picks if pick.row in own])
        reader = _FieldReader(job, order, len(own), self._cells)
        fields = dict(field for unit in units for field in reader.fields(unit, picked))
        rows = group[order].tolist()
        titles = [(badge(review, one), row_name(review, one)) for one in rows]
        return GroupRecord(review, rows, titles, len(own), [fields[at] for at in sorted(fields)], problem)

    @cached_property
    def _typed(self) -> TypedColumns:
        return typed_columns(self._cells.edited_lists(), self._result)


class _FieldReader:
    """Reads one record out of a group's job. `order` has the job's row at each position, the record's `parts` first."""

    def __init__(self, job: FinishedJob, order: Ints, parts: int, cells: Cells) -> None:
        self._job, self._order, self._parts, self._cells = job, order, parts, cells
        self._records, self._donors = merge(job), job.once(Donors)
        self._position = np.argsort(order)
        owners = job.batch.list_of[order]
        self._of_list = {owner: np.flatnonzero(owners == owner).tolist() for owner in set(owners.tolist())}
        self._changed = set(self._records.changed_places)

    def fields(self, unit: Unit, picked: list[Pick]) -> Iterator[tuple[int, Field]]:
        """Each with its place."""
        job, donors = self._job, self._donors
        names = {named for place in unit.places for named in job.columns[place].names.items()}
        own = tuple(pick for pick in picked if (int(self._cells.owners[pick.row]), pick.column) in names)
        bars: dict[int, Bar] = {}
        for bar, members in donors.bars(unit, np.ones(len(donors.rows), bool)):
            bars = dict.fromkeys(self._position[donors.rows[members]].tolist(), bar) | bars
        for place in unit.places:
            cells = job.own_cells[place].take(self._order).to_pylist()
            merged, givers, by_hand = self._merged(place, cells[0]) if self._parts else ("", [], False)
            rule = unit.rules.get(place, next(iter(unit.rules.values()), None)) if self._parts else None
            column, fault = job.columns[place], str(self._records.faults.get(place, ""))
            lacking = frozenset().union(*(at for owner, at in self._of_list.items() if owner not in column.names))
            yield place, Field(column, unit, cells, lacking, merged, frozenset(givers), rule, own, by_hand, fault, bars)

    def _merged(self, place: int, own: str) -> tuple[str, list[int], bool]:
        """The record's value, the positions that give it, and whether it was picked."""
        records, select = self._records, self._order[0]
        if place not in self._changed:
            return own, [0], False
        text = records.cells(place)[int(np.searchsorted(records.rows, select))].as_py()
        for fill in records.fills_of(place):
            if len(donors := fill.donor[fill.select == select]):
                return text, self._position[donors].tolist(), fill.by_hand
        return text, [0], False
