"""The rules that read cells as dates or amounts: `sum`, `min` and `max`, and the dates behind `newest` and `oldest`."""

import re
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from workbench.core.arrays import Floats, Ints, Mask, first_of_each, number_rows, run_starts, to_numpy
from workbench.core.coded import Coded, strings
from workbench.core.errors import InputError
from workbench.core.roles import Role
from workbench.export.merging.donors import Donors
from workbench.parsing.typed_cells import AmountFormat, Amounts, Dates, Kind

_MOST_DECIMALS = 9  # beyond these is a spreadsheet's rounding error: 0.30000000000000004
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
        starts = np.flatnonzero(run_starts(self._donors.record[members]))
        decimals = self._decimals(place, values, members)
        # Whole numbers and fractions are added apart, as integers, so that 0.1 + 0.2 is 0.3 at any size.
        fraction, whole = np.modf(values.numbers[members])
        fraction = np.rint(fraction * 10.0**decimals).astype(np.int64) * 10 ** (_MOST_DECIMALS - decimals)
        parts = [
            np.add.reduceat(whole.astype(np.int64), starts),
            np.add.reduceat(fraction, starts),
            np.maximum.reduceat(decimals, starts),
            self._list_of[members[starts]],
            np.maximum.reduceat(values.units.codes[members], starts),
        ]
        total = number_rows([np.unique(part, return_inverse=True)[1] for part in parts])
        units, formats, texts = values.units.values.to_pylist(), dict[tuple[int, int, int], AmountFormat](), []
        for ones, billionths, places, index, unit in np.array(parts).T[first_of_each(total)].tolist():
            if (key := (places, index, unit)) not in formats:
                formats[key] = _format_of(values.readings[index], units[unit], places)
            texts.append(formats[key].write(ones + Decimal(billionths).scaleb(-_MOST_DECIMALS)))
        return gives, strings(texts).take(total)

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
                codes = np.zeros(count, np.int32)
                codes[members] = reading.units.codes[lines]
                units = units.otherwise(Coded(codes, reading.units.values))
        return _Values(numbers, unread, units, readings)

    def _checked(self, place: int, kind: Kind, rule: str, may_give: Mask) -> _Values:
        """Refuses a cell that cannot be read, and a record that has two currencies."""
        values, donors = self._values(place, kind), self._donors
        task = f"{self._job.columns[place].heading} cannot be merged by {rule}"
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

    def _decimals(self, place: int, values: _Values, members: Ints) -> Ints:
        """How many each of these members was written with."""
        cells, decimals = Coded.of(self._donors.cells(place).take(members)), np.zeros(len(members), np.int64)
        for index, reading in values.readings.items():
            assert isinstance(reading, Amounts)
            digits = pc.extract_regex(cells.values, rf"[{reading.format.point}](?P<digits>\d+)\D*$")
            written = cells.look_up(to_numpy(pc.utf8_length(pc.struct_field(digits, "digits").fill_null(""))))
            decimals = np.where(self._list_of[members] == index, written.clip(max=reading.format.decimals), decimals)
        # A cell may have the other decimal mark, or more decimals than can be kept.
        numbers = values.numbers[members]
        nearest = numbers.round(_MOST_DECIMALS)
        needed = np.full(len(members), _MOST_DECIMALS)
        for places in reversed(range(_MOST_DECIMALS)):
            needed[np.isclose(numbers.round(places), nearest, rtol=4e-16, atol=0)] = places
        return np.where(decimals > _MOST_DECIMALS, needed, np.maximum(decimals, needed))


def _format_of(reading: Dates | Amounts, unit: str, decimals: int) -> AmountFormat:
    """The column's own, but in this currency."""
    assert isinstance(reading, Amounts)
    usual = replace(reading.format, decimals=decimals)
    own = (usual.before + usual.after).strip()
    if unit in ("", own):
        return usual
    if not own:
        return replace(usual, before=unit)
    return replace(usual, before=usual.before.replace(own, unit), after=usual.after.replace(own, unit))
