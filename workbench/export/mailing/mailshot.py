"""Who is in the mailing, in which cell and in what order, and their rows in the printer's layout."""

from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cached_property, partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from workbench.core.arrays import Ints, Mask, order_by, to_numpy
from workbench.core.coded import Coded, Text, strings
from workbench.core.lazy import Lazy
from workbench.engine import RowValues, holds
from workbench.export.job import Columns
from workbench.export.mailing.arranging import Fault
from workbench.export.mailing.fitting import GREETING_FIELDS, Room, Wording, is_one_of
from workbench.export.mailing.records import Records
from workbench.export.mailing.selection import dealt, picked
from workbench.files.cells import cells_at
from workbench.settings.expressions import source_of, values_in
from workbench.settings.grammar import parse_value
from workbench.settings.output.mailing import LINE_FIELDS, Mailing, field_named
from workbench.settings.validation import blaming

REASONS = {
    Fault.NONE: "",
    Fault.NO_ADDRESS: "no address",
    Fault.JUNK: "junk",
    Fault.NO_POSTCODE: "no postcode",
    Fault.NO_PLACE: "no town or postcode",
}


class Fate(IntEnum):
    MAILING = 0
    OVERSEAS = 1
    UNMAILABLE = 2
    UNSELECTED = 3


@dataclass(frozen=True)
class Proof:
    """One piece of mail, whatever the layout holds."""

    addressee: str
    lines: list[str]
    salutation: str
    ref: str
    list_name: str
    cell: str


@dataclass(frozen=True)
class PrintFile:
    """The rows of one file, in its order. A seed's record is there once for each cell."""

    records: Records
    settings: Mailing
    wording: Wording  # of every record
    held: Ints  # positions among the records
    cell: Ints  # a place in `settings.cells`; -1 for none

    def __len__(self) -> int:
        return len(self.held)

    @property
    def headings(self) -> list[str]:
        return [column.heading for column in self.settings.columns]

    @cached_property
    def rows(self) -> Ints:
        return self.records.rows.take(self.held)

    def take(self, positions: Ints) -> "PrintFile":
        return replace(self, held=self.held.take(positions), cell=self.cell.take(positions))

    def columns(self) -> Columns:
        """Its cells in the layout. For a few rows, `take` them first."""
        with blaming("mailing.columns"):
            return [(column.heading, self._cells(column.value)) for column in self.settings.columns]

    def proof(self, position: int) -> Proof:
        one = self.take(np.array([position]))
        addressee, salutation, *identity = (
            one._cells(name)[0].as_py() for name in ("Addressee", "Salutation", "Ref", "List", "Cell")
        )
        return Proof(addressee, self.wording.lines.take(one.held).to_lists()[0], salutation, *identity)

    def longest(self, count: int) -> Ints:
        """The positions of the envelopes with the longest line or addressee, longest first."""
        addressees = to_numpy(pc.utf8_length(self.wording.greetings[0]))
        lengths = np.maximum(self.wording.lines.longest(), addressees).take(self.held)
        return order_by([lengths.max(initial=0) - lengths])[:count]

    def sample(self, count: int) -> Ints:
        """The positions of a random proof, which is the same each time."""
        return picked(np.arange(len(self)), count, "random")

    def in_order(self) -> "PrintFile":
        with blaming("mailing.sort_by"):
            keys = list(map(self._order, self.settings.sort_by))
        return self.take(order_by(keys)) if keys and len(self) else self

    @cached_property
    def values(self) -> RowValues:
        merged = self.records.merged_cells
        replaced = Lazy({heading: partial(self._merged, heading) for heading in merged})
        return RowValues(self.records.job.fields, self.rows, self.named, replaced)

    @cached_property
    def named(self) -> Lazy[Text | Coded | Mask]:
        job, greetings = self.records.job, zip(GREETING_FIELDS, self.wording.greetings, strict=True)
        codes = Coded.of(strings([*(cell.code for cell in self.settings.cells), ""]))
        return Lazy(
            {
                "Ref": lambda: job.refs(self.rows),
                "List": lambda: job.sources(self.rows),
                "Cell": lambda: codes.take(self.cell),
                **{name: partial(cells_at, text, self.held) for name, text in greetings},
                **{name: partial(self.wording.lines.line, place, self.held) for place, name in enumerate(LINE_FIELDS)},
                "IsNew": lambda: job.is_new.take(self.rows),
            }
        )

    def _cells(self, expression: str) -> Text:
        """Text that is to be written as it stands is not coded first."""
        cells = self.named.get(expression)
        return cells if isinstance(cells, pa.Array | pa.ChunkedArray) else self.values.text(expression).text()

    def _order(self, expression: str) -> Ints:
        """The mailing's own fields sort as text, whatever they look like, and refs as they do everywhere."""
        if is_one_of(expression, ("Ref",)):
            return self.records.job.batch.ref_order.take(self.rows)
        sources = map(source_of, values_in(parse_value(expression)))
        is_own = any(field_named(source, expression) for source in sources)
        return self.values.order(f"{expression} + ''" if is_own else expression)

    def _merged(self, heading: str) -> Text:
        return cells_at(self.records.merged_cells[heading], self.held)


class Mailshot:
    """Raises SettingError for a condition or an order that cannot be followed."""

    def __init__(self, records: Records, settings: Mailing) -> None:
        self.records, self.settings = records, settings
        self.room = Room.of(settings)
        self.wording = records.fitted(self.room)
        self.fault = records.fault
        if settings.require_postcode:
            lacking = (records.fault == Fault.NONE) & ~records.has_postcode & ~records.abroad & ~records.is_seed
            self.fault = np.where(lacking, np.int8(Fault.NO_POSTCODE), records.fault)
        self.fate = self._fates()

    @property
    def line_limit(self) -> int:
        return self.room.line_length

    @cached_property
    def mailing(self) -> PrintFile:
        return self._in_cells(Fate.MAILING).in_order()

    @cached_property
    def overseas(self) -> PrintFile:
        return self._in_cells(Fate.OVERSEAS).in_order()

    @cached_property
    def unmailable(self) -> PrintFile:
        return self.file_of(np.flatnonzero(self.fate == Fate.UNMAILABLE))

    def file_of(self, held: Ints, cell: Ints | None = None) -> PrintFile:
        cell = np.full(len(held), -1, np.int32) if cell is None else cell
        return PrintFile(self.records, self.settings, self.wording, held, cell)

    def _fates(self) -> Ints:
        records, settings = self.records, self.settings
        fate = np.where(self.fault != Fault.NONE, Fate.UNMAILABLE, records.abroad * Fate.OVERSEAS).astype(np.int8)
        if settings.where and settings.where.strip():
            tested = np.flatnonzero(~records.is_seed)
            with blaming("mailing.where"):
                fate[tested[~holds(self.file_of(tested).values, settings.where)]] = Fate.UNSELECTED
        if settings.quantity is not None:
            eligible = np.flatnonzero((fate == Fate.MAILING) & ~records.is_seed)
            taken = picked(records.rows.take(eligible), settings.quantity, settings.pick)
            fate[np.delete(eligible, taken)] = Fate.UNSELECTED
        return fate

    def _in_cells(self, fate: Fate) -> PrintFile:
        held, cells = np.flatnonzero(self.fate == fate), self.settings.cells
        if not cells:
            return self.file_of(held)
        held = np.repeat(held, np.where(self.records.is_seed.take(held), len(cells), 1))
        is_seed, cell = self.records.is_seed.take(held), np.zeros(len(held), np.int32)
        cell[is_seed] = np.arange(np.count_nonzero(is_seed)) % len(cells)
        cell[~is_seed] = dealt(int(np.count_nonzero(~is_seed)), cells)
        return self.file_of(held, cell)
