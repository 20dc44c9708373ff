"""The rules that read cells as dates or amounts: `sum`, `min` and `max`, and the dates behind `newest` and `oldest`."""

import re
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa

from workbench.core.arrays import Floats, Ints, Mask, first_of_each, number_rows, run_starts
from workbench.core.coded import Coded, strings
from workbench.core.errors import InputError
from workbench.core.roles import Role
from workbench.export.merging.donors import Donors
from workbench.export.merging.totals import Totals, decimals_of, in_unit
from workbench.parsing.typed_cells import Amounts, Dates, Kind
from workbench.settings.output.merge import MergeRule, rule_name

_DAY_AND_MONTH = re.compile(r"^(\s*)(\d\d?)([-/. ]+)(\d\d?)(?=[-/. ]+\d)")
_LONGEST_QUOTED = 40


@dataclass(frozen=True)
class _Values:
    """One output column, with an entry for each member."""

    numbers: Floats  # NaN for a blank
    unread: Mask
    units: Coded
    readings: dict[int, Dates | Amounts]  # the whole column of each list that has it


class Figures:
    def __init__(self, donors: Donors) -> None:
        self._donors, self._job = donors, donors.job
        self._list_of = donors.job.batch.list_of[donors.rows]

    @cached_property
    def updated(self) -> Floats:
        """When each member was last updated; NaN if it does not say."""
        when = np.full(len(self._list_of), np.nan)
        for place, column in enumerate(self._job.columns):
            if column.role is Role.UPDATED:
                when = np.fmax(when, self._values(place, Kind.DATE).numbers)
        return when

    def summed(self, place: int, may_give: Mask) -> tuple[Mask, pa.Array]:
        """The members that add something, and the total of each record that has any, written as its first is."""
        values = self._checked(place, Kind.AMOUNT, "sum", may_give)
        gives = may_give & ~np.isnan(values.numbers)
        members = np.flatnonzero(gives)
        if not len(members):
            return gives, strings([])
        numbers, list_of, decimals = values.numbers[members], self._list_of[members], np.zeros(len(members), np.int64)
        cells = Coded.of(self._donors.cells(place).take(members))
        usual = {index: one.format for index, one in values.readings.items() if isinstance(one, Amounts)}
        for index, written_as in usual.items():
            own = np.flatnonzero(list_of == index)
            decimals[own] = decimals_of(cells.take(own).compact(), numbers[own], written_as)
        starts = np.flatnonzero(run_starts(self._donors.record[members]))
        units = Coded(np.maximum.reduceat(values.units.codes[members], starts), values.units.values)
        chosen = number_rows([list_of[starts], units.codes])
        formats = [in_unit(usual[list_of[starts[first]]], units.at(first)) for first in first_of_each(chosen)]
        return gives, Totals.of(numbers, decimals, starts).text(formats, chosen)

    def extreme(self, place: int, may_give: Mask, *, highest: bool) -> tuple[Ints, dict[int, str]]:
        """The member chosen for each record, and new text for those that the select's list would misread."""
        typed, names = self._job.origin.columns, self._job.columns[place].names
        kinds = {typed.kind(index, name) for index, name in names.items()}
        kind = Kind.DATE if Kind.DATE in kinds else Kind.AMOUNT
        values = self._checked(place, kind, "max" if highest else "min", may_give)
        chosen = self._donors.best(may_give & ~np.isnan(values.numbers), -values.numbers if highest else values.numbers)

        convention = np.full(len(self._job.lists), -1)
        for index, reading in values.readings.items():
            convention[index] = reading.month_first if isinstance(reading, Dates) else reading.format.point == ","
        own, theirs = (convention[self._list_of[members]] for members in (self._donors.heads, chosen))
        foreign = chosen[(own != theirs) & (own >= 0)]
        cells = self._job.own_cells[place].take(self._donors.rows[foreign]).to_pylist() if len(foreign) else []
        marks = str.maketrans(".,", ",.")
        texts = (_DAY_AND_MONTH.sub(r"\1\4\3\2", one) if kind is Kind.DATE else one.translate(marks) for one in cells)
        return chosen, dict(zip(foreign.tolist(), texts, strict=True))

    def _values(self, place: int, kind: Kind) -> _Values:
        origin, count = self._job.origin, len(self._list_of)
        numbers, unread, units, readings = np.full(count, np.nan), np.zeros(count, bool), Coded.blank(count), {}
        for index, name in self._job.columns[place].names.items():
            reading = readings[index] = origin.columns.read(index, name, kind)
            members = np.flatnonzero(self._list_of == index)
            lines = origin.lines[self._donors.rows[members]]
            numbers[members], unread[members] = reading.numbers[lines], reading.unread[lines]
            if isinstance(reading, Amounts):
                units = units.otherwise(reading.units.take(lines).placed(members, count))
        return _Values(numbers, unread, units, readings)

    def _checked(self, place: int, kind: Kind, rule: MergeRule, may_give: Mask) -> _Values:
        """Refuses a cell that cannot be read, and a record that has two currencies."""
        values, donors = self._values(place, kind), self._donors
        task = f"{self._job.columns[place].heading} cannot be merged by {rule_name(rule)}"
        if len(unread := np.flatnonzero(values.unread & may_give)):
            first = unread[donors.rows[unread].argmin()]
            others = f" In all, {len(unread):,} cells cannot be read." if len(unread) > 1 else ""
            raise InputError(
                f"{task}: {self._quoted(place, first)}, which is not {kind.value}.{others} "
                "Correct the cell, pick the group's value by hand, or choose another rule."
            )
        priced = may_give & values.units.filled
        leader = donors.best(priced)[donors.record]
        if len(mixed := np.flatnonzero(priced & (values.units.codes != values.units.codes[leader]))):
            raise InputError(
                f"{task}: {self._quoted(place, leader[mixed[0]])} and {self._quoted(place, mixed[0])}, which are in "
                "different units. Correct one, pick the group's value by hand, or choose another rule."
            )
        return values

    def _quoted(self, place: int, member: int) -> str:
        job, row, index = self._job, int(self._donors.rows[member]), self._list_of[member]
        text, loaded = job.own_cells[place][row].as_py(), job.lists[index]
        number = loaded.row_numbers[row - job.batch.starts[index]]
        ref = f" (ref {job.batch.refs[row].as_py()[:_LONGEST_QUOTED]})" if loaded.mailing.columns(Role.REF) else ""
        return f'{loaded.mailing.name} row {number}{ref} holds "{" ".join(text.split())[:_LONGEST_QUOTED]}"'
