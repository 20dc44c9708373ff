"""One group's rows beside the record that will be exported for it. The export's own code merges them."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache, cached_property

import numpy as np
import pyarrow as pa
from msgspec import structs

from workbench.core.arrays import Ints
from workbench.core.errors import InputError
from workbench.core.roles import Role
from workbench.engine import NO_ROW, Batch, Status
from workbench.export.job import FinishedJob, typed_columns
from workbench.export.layout import Column
from workbench.export.merging.donors import Donors
from workbench.export.merging.plan import Unit, plan_merge
from workbench.export.merging.records import MergedRecords, merge
from workbench.export.typed_columns import Origin, TypedColumns
from workbench.project.exporting import excerpt_of
from workbench.project.review import picks
from workbench.project.review.cells import Cells
from workbench.project.review.state import Pick, Review, Step
from workbench.project.sources.batches import read_table
from workbench.settings.output.merge import Merge
from workbench.settings.schema import Settings

_NOT_MAILED = "No row of this group is mailed."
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
    merged: str
    givers: frozenset[int]  # the positions that `merged` comes from
    rule: str  # a `MergeRule`; blank where only `output.fill_blanks`, or nothing, acts
    picked: tuple[Pick, ...]  # in force for the unit, whether or not they may be applied
    by_hand: bool
    fault: str  # why the export will refuse this column


@dataclass(frozen=True)
class GroupRecord:
    review: Review
    rows: list[int]  # the record's select, then its drops, then the rest of the group
    is_mailed: bool
    fields: list[Field]
    problem: str  # with the merge settings, which are then left out
    _job: FinishedJob
    _job_rows: list[int]  # for each position

    def why_not(self, field: Field, position: int) -> str:
        """Why the record cannot take this value; blank if it can."""
        donors, row = self._job.once(Donors), self._job_rows[position]
        if not self.is_mailed:
            return _NOT_MAILED
        if not len(member := np.flatnonzero((donors.rows == row) & (donors.rows[donors.head] == self._job_rows[0]))):
            return _APART if position else _ALONE
        if field.column.role is Role.REF:
            return _OWN_REF
        if self._name_in(field, position) is None:
            return _NO_COLUMN
        if field.unit.block and not any(one.cells[position].strip() for one in self.fields_of(field.unit)):
            return _NO_ADDRESS
        return next((bar.value for bar, barred in donors.bars(field.unit, by_hand=True) if barred[member[0]]), "")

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
        select = int(ledger.cause[row]) if ledger.status[row] == Status.DROP else row if ledger.mailed[row] else NO_ROW
        job, problem = self._job(review, settings, group), ""
        try:
            units = plan_merge(job.columns, job.settings)
        except InputError as error:
            job, problem = replace(job, todays_settings=structs.replace(settings, merge=Merge())), str(error)
            units = plan_merge(job.columns, job.settings)
        order = np.lexsort((ledger.rank[group], picks.record_of(ledger, group) != select, group != select))
        merged = _Merged(merge(job), order, int(order[0]) if select != NO_ROW else None)
        own = set(group[picks.record_of(ledger, group) == select].tolist())
        picked = picks.picks_in_force(review, [pick for pick in review.standing_picks if pick.row in own])
        fields = {place: merged.field(unit, place, self._cells, picked) for unit in units for place in unit.places}
        in_order = [fields[place] for place in range(len(fields))]
        return GroupRecord(review, group[order].tolist(), select != NO_ROW, in_order, problem, job, order.tolist())

    @cached_property
    def _typed(self) -> TypedColumns:
        return typed_columns(self._cells.edited_lists(), self._result)

    def _job(self, review: Review, settings: Settings, rows: Ints) -> FinishedJob:
        lists = self._cells.lists_of(rows)
        batch = Batch([one.mailing for one in lists], self._read_table)
        result, marks, picked = excerpt_of(review, rows)
        whole = Origin(self._typed, self._cells.lines_in_lists(rows))
        return FinishedJob(lists, batch, result, marks, settings, picks=picked, part_of=whole)


class _Merged:
    """Reads one record out of a group's merged records."""

    def __init__(self, records: MergedRecords, order: Ints, select: int | None) -> None:
        self._records, self._order, self._select = records, order, select
        self._changed = set(records.changed_places)

    def field(self, unit: Unit, place: int, cells: Cells, picked: list[Pick]) -> Field:
        records, job = self._records, self._records.job
        names = {named for one in unit.places for named in job.columns[one].names.items()}
        own = tuple(pick for pick in picked if (int(cells.owners[pick.row]), pick.column) in names)
        typed = job.own_cells[place].take(self._order).to_pylist()
        merged, givers, by_hand = "" if self._select is None else typed[0], self._order[:1], False
        if self._select is not None and place in self._changed:
            merged = records.cells(place)[int(np.searchsorted(records.rows, self._select))].as_py()
            for fill in records.fills_of(place):
                if len(donors := fill.donor[fill.select == self._select]):
                    givers, by_hand = donors, fill.by_hand
        positions = frozenset(np.flatnonzero(np.isin(self._order, givers)).tolist() if self._select is not None else ())
        rule, fault = str(unit.rules.get(place, next(iter(unit.rules.values()), ""))), records.faults.get(place, "")
        return Field(job.columns[place], unit, typed, merged, positions, rule, own, by_hand, str(fault))
