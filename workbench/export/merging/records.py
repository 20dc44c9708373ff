"""The record that is mailed for each group: the select's cells, with what rules, picks and filling take from drops."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from workbench.core.arrays import Ints, Mask, flags_at, run_starts, to_numpy
from workbench.core.coded import strings
from workbench.core.errors import InputError
from workbench.core.roles import Role
from workbench.export.job import FinishedJob, TextColumn
from workbench.export.mentions import rewritten_mentions
from workbench.export.merging.choosing import Chooser
from workbench.export.merging.donors import Donors
from workbench.export.merging.figures import Figures
from workbench.export.merging.listing import listed
from workbench.export.merging.picked import picked_members
from workbench.export.merging.plan import Unit, plan_merge
from workbench.export.survivors import rewritten_joint_names
from workbench.files.cells import cells_at
from workbench.parsing.roles.blocks import DOOR_ROLES, NAME_PARTS

# Of a name whose parts come from several rows, the first of these says whose row it is.
_NAMING_ROLES = (Role.FULL_NAME, Role.FORENAME, Role.SURNAME)


@dataclass(frozen=True)
class Fill:
    """Values that selects take for one unit. A value that is worked out may have several donors."""

    unit: Unit
    select: Ints  # rising
    donor: Ints
    text: pa.Array | None = None  # one for each different select; None where the donor's cells are copied
    by_hand: bool = False


@dataclass(frozen=True)
class MergedRecords:
    """One record for each mailed row. A *place* is a column's position in `FinishedJob.columns`."""

    job: FinishedJob
    fills: list[Fill]
    faults: dict[int, InputError]  # by place, for the columns whose rule met a cell that it cannot use

    @cached_property
    def rows(self) -> Ints:
        return np.flatnonzero(self.job.mailed)

    @property
    def changed_places(self) -> list[int]:
        """The columns in which some record may differ from its own row."""
        return sorted({place for fill in self.fills for place in fill.unit.places} | self._corrections.keys())

    def cells(self, place: int) -> TextColumn:
        cells = cells_at(self.job.own_cells[place], self.origins(place))
        for positions, text in self.rewritten(place):
            cells = pc.replace_with_mask(cells, pa.array(flags_at(positions, len(cells))), text)
        return cells

    def origins(self, place: int) -> Ints:
        """The row from which each cell of a column is copied, unless it is `rewritten`."""
        origins = self.rows
        for fill in self.fills_of(place):
            if fill.text is None:
                origins = origins.copy()
                origins[np.searchsorted(self.rows, fill.select)] = fill.donor
        return origins

    def origins_of(self, role: Role) -> Ints:
        """`origins` for the first column that has a role. It is `rows` itself where that is never merged."""
        places = (place for place, column in enumerate(self.job.columns) if column.role is role and column.block <= 1)
        return next(map(self.origins, places), self.rows)

    def rewritten(self, place: int) -> Iterator[tuple[Ints, pa.Array]]:
        """The cells that no row holds, such as sums, by rising position among the records. A later one prevails."""
        for fill in self.fills_of(place):
            if fill.text is not None:
                yield np.searchsorted(self.rows, fill.select[run_starts(fill.select)]), fill.text
        if corrected := self._corrections.get(place):
            yield np.searchsorted(self.rows, list(corrected)), strings(corrected.values())

    def name_origins(self, role: Role) -> Ints:
        """`origins_of` for a part of the name. Unless it was picked by hand, a cell that only says the name again
        in another layout is not taken: a drop's Name, where the select has a Forename and Surname."""
        origins = self.origins_of(role)
        if origins is self.rows:
            return origins
        cells, batch = self.job.fields.parsed.name_cells, self.job.fields.batch
        whole, in_parts = (
            np.logical_or.reduce([np.zeros(len(batch), bool), *(cells[one].filled for one in roles if one in cells)])
            for roles in (_NAMING_ROLES[:1], _NAMING_ROLES[1:])
        )
        is_spare = in_parts & ~whole if role is Role.FULL_NAME else whole & ~in_parts
        if role in (Role.TITLE, Role.SUFFIX):
            is_spare &= np.array([role not in one.supplies for one in batch.lists]).take(batch.list_of)
        for fill in self.fills:
            if fill.by_hand and self.job.columns[fill.unit.places[0]].role in NAME_PARTS:
                is_spare[fill.select] = False
        return np.where(is_spare.take(self.rows), self.rows, origins)

    @cached_property
    def name_rows(self) -> Ints:
        """The row whose name each record has."""
        rows = self.rows
        for origins in map(self.name_origins, _NAMING_ROLES):
            rows = rows if origins is self.rows else np.where(rows == self.rows, origins, rows)
        return rows

    @cached_property
    def address_rows(self) -> Ints:
        """The row whose address each record is mailed at: that of its first block with a door, or else its first."""
        columns = self.job.columns
        places = sorted((place for place, one in enumerate(columns) if one.block), key=lambda at: columns[at].block)
        if not any(fill.unit.block for fill in self.fills):
            return self.rows
        rows = self.origins(places[0])
        for place in reversed(places if columns[places[-1]].block > 1 else []):
            if columns[place].role in DOOR_ROLES:
                has_door = to_numpy(pc.not_equal(pc.utf8_trim_whitespace(self.cells(place)), ""))
                rows = np.where(has_door, self.origins(place), rows)
        return rows

    def fills_of(self, place: int) -> list[Fill]:
        return [fill for fill in self.fills if place in fill.unit.places]

    @cached_property
    def _corrections(self) -> dict[int, dict[int, str]]:
        """With no one to take out of a name, the rows need not be parsed."""
        found = rewritten_joint_names(self.job, self.rows) if self.job.suppressed_half.any() else {}
        for place, row, text in rewritten_mentions(self.job, self.rows):
            found.setdefault(place, {})[row] = text
        return {place: dict(sorted(texts.items())) for place, texts in found.items()}


def merged_records(job: FinishedJob) -> MergedRecords:
    """Raises InputError for a rule that cannot be followed. The work is done once for each job."""
    records = job.once(merge)
    for fault in records.faults.values():
        raise fault
    return records


def merge(job: FinishedJob) -> MergedRecords:
    """A column with a cell that its rule cannot use keeps the select's value, and is listed in `faults`."""
    units = plan_merge(job.columns, job.settings)
    records = MergedRecords(job, [], {})
    if not job.picks and not any(unit.rules or unit.fills_blanks for unit in units):
        return records
    donors = job.once(Donors)
    figures = Figures(donors)
    for unit in units:
        job.progress.check()
        picked = picked_members(donors, unit)
        fills = [Fill(unit, donors.rows[donors.head[picked]], donors.rows[picked], by_hand=True)]
        if unit.fills_blanks or set(unit.rules.values()) - {"select"}:
            is_open = ~flags_at(donors.record[picked], len(donors.heads))[donors.record]
            try:
                fills.extend(_by_rule(donors, figures, unit, donors.may_give(unit) & is_open))
            except InputError as fault:
                records.faults[unit.places[0]] = fault
        records.fills.extend(fill for fill in fills if len(fill.select))
    return records


def _by_rule(donors: Donors, figures: Figures, unit: Unit, may_give: Mask) -> Iterator[Fill]:
    place, chooser = unit.places[0], Chooser(donors, figures)
    if unit.fills_blanks:
        yield _copied(donors, unit, chooser.for_blanks(unit, may_give))
    elif unit.block:
        yield _copied(donors, unit, chooser.for_address(unit, may_give))
    elif (rule := unit.rules[place]) == "list":
        yield _worked_out(donors, unit, *listed(donors, place, may_give))
    elif rule == "sum":
        yield _worked_out(donors, unit, *figures.summed(place, may_give))
    elif rule in ("min", "max"):
        chosen, rewritten = figures.extreme(place, may_give, highest=rule == "max")
        foreign = flags_at(np.array(list(rewritten)), len(may_give))
        yield _copied(donors, unit, np.where(foreign[chosen], donors.heads, chosen))
        yield _worked_out(donors, unit, foreign, strings(rewritten.values()))
    else:
        yield _copied(donors, unit, chooser.for_column(place, rule, may_give))


def _copied(donors: Donors, unit: Unit, chosen: Ints) -> Fill:
    """A drop that says just what its select does gives nothing."""
    chosen = chosen[chosen != donors.heads]
    select, donor = donors.rows[donors.head[chosen]], donors.rows[chosen]
    differs = np.full(len(chosen), unit.fills_blanks)
    for place in () if unit.fills_blanks else unit.places:
        cells = donors.job.own_cells[place]
        differs |= to_numpy(pc.not_equal(cells.take(select), cells.take(donor)))
    return Fill(unit, select[differs], donor[differs])


def _worked_out(donors: Donors, unit: Unit, gives: Mask, text: pa.Array) -> Fill:
    """`text` has a cell for each record in which any member `gives`. Where only the select does, its own cell stays."""
    has_donor = flags_at(donors.record[gives & ~donors.is_select], len(donors.heads))
    has_text = flags_at(donors.record[gives], len(donors.heads))
    members = np.flatnonzero(gives & has_donor[donors.record])
    return Fill(unit, donors.rows[donors.head[members]], donors.rows[members], text.filter(has_donor[has_text]))
