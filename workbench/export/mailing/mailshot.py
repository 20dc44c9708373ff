"""Who is in the mailing, in which cell and in what order, and their rows in the printer's layout."""

from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cached_property, partial

import numpy as np
import pyarrow as pa

from workbench.core.arrays import Ints, Mask, order_by
from workbench.core.coded import Coded, Text, strings
from workbench.engine import RowValues, holds
from workbench.export.job import Columns
from workbench.export.mailing.arranging import Fault
from workbench.export.mailing.lines import Lines
from workbench.export.mailing.records import Lazy, Records
from workbench.export.mailing.selection import dealt, picked
from workbench.files.cells import cells_at
from workbench.settings.output.mailing import LINE_FIELDS, Mailing, field_named, sources_in
from workbench.settings.validation import blaming

REASONS = {
    Fault.NONE: "",
    Fault.NO_ADDRESS: "no address",
    Fault.JUNK: "junk",
    Fault.NO_POSTCODE: "no postcode",
    Fault.NO_PLACE: "no town or postcode",
}
# A layout with fewer lines than this takes parts of the envelope, and is not given the whole address in them.
_FEWEST_LINES = 3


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
    lines: Lines  # of every record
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
        return Proof(addressee, self.lines.take(one.held).to_lists()[0], salutation, *identity)

    def longest(self, count: int) -> Ints:
        """The positions of the envelopes with the longest line or addressee, longest first."""
        lengths = np.maximum(self.lines.longest(), self.records.addressee_lengths).take(self.held)
        return order_by([lengths.max(initial=0) - lengths])[:count]

    def sample(self, count: int) -> Ints:
        """The positions of a random proof, which is the same each time."""
        return picked(np.arange(len(self))[::-1] + len(self.records.rows), count, "random")

    def in_order(self) -> "PrintFile":
        with blaming("mailing.sort_by"):
            keys = [self.values.order(expression) for expression in self.settings.sort_by]
        return self.take(order_by(keys)) if keys and len(self) else self

    @cached_property
    def values(self) -> RowValues:
        merged = self.records.merged_cells
        replaced = Lazy({heading: partial(self._merged, heading) for heading in merged})
        return RowValues(self.records.job.fields, self.rows, self.named, replaced)

    @cached_property
    def named(self) -> Lazy[Text | Coded | Mask]:
        records, job = self.records, self.records.job
        codes = Coded.of(strings([*(cell.code for cell in self.settings.cells), ""]))
        return Lazy(
            {
                "Ref": lambda: job.refs(self.rows),
                "List": lambda: job.sources(self.rows),
                "Cell": lambda: codes.take(self.cell),
                "Addressee": lambda: cells_at(records.addressee, self.held),
                "Salutation": lambda: cells_at(records.salutation, self.held),
                **{name: partial(self.lines.line, place, self.held) for place, name in enumerate(LINE_FIELDS)},
                "IsNew": lambda: job.is_new.take(self.rows),
            }
        )

    def _cells(self, expression: str) -> Text:
        """Text that is to be written as it stands is not coded first."""
        cells = self.named.get(expression)
        return cells if isinstance(cells, pa.Array | pa.ChunkedArray) else self.values.text(expression).text()

    def _merged(self, heading: str) -> Text:
        return cells_at(self.records.merged_cells[heading], self.held)


class Mailshot:
    """Raises SettingError for a condition or an order that cannot be followed."""

    def __init__(self, records: Records, settings: Mailing) -> None:
        self.records, self.settings = records, settings
        self.most_lines, self.line_limit = _room_for_lines(settings)
        self.lines = records.fitted(self.most_lines, self.line_limit)
        self.fault = records.fault
        if settings.require_postcode:
            lacking = (records.fault == Fault.NONE) & ~records.has_postcode & ~records.abroad & ~records.is_seed
            self.fault = np.where(lacking, np.int8(Fault.NO_POSTCODE), records.fault)
        self.fate = self._fates()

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
        return PrintFile(self.records, self.settings, self.lines, held, cell)

    def _fates(self) -> Ints:
        records, settings = self.records, self.settings
        fate = np.where(self.fault != Fault.NONE, Fate.UNMAILABLE, records.abroad * Fate.OVERSEAS).astype(np.int8)
        if settings.where and settings.where.strip():
            tested = np.flatnonzero(~records.is_seed)
            with blaming("mailing.where"):
                fate[tested[~holds(self.file_of(tested).values, settings.where)]] = Fate.UNSELECTED
        if settings.quantity is not None:
            eligible = np.flatnonzero((fate == Fate.MAILING) & ~records.is_seed)
            fate[np.delete(eligible, picked(records.rows.take(eligible), settings.quantity, settings.pick))] = (
                Fate.UNSELECTED
            )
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


def lines_in_layout(settings: Mailing) -> int:
    """How many of Line1, Line2… the columns use, before any is missing."""
    used = {field_named(source, text) for name, text, source in sources_in(settings) if name == "mailing.columns"}
    return next((place for place, name in enumerate(LINE_FIELDS) if name not in used), len(LINE_FIELDS))


def _room_for_lines(settings: Mailing) -> tuple[int, int]:
    """How many lines an address may have, and how long each may be. A line's column with a width limits them all."""
    names = {name.casefold() for name in LINE_FIELDS}
    widths = [column.width for column in settings.columns if column.value.strip().casefold() in names]
    most = lines_in_layout(settings)
    return most if most >= _FEWEST_LINES else len(LINE_FIELDS), min(
        filter(None, [*widths, settings.max_line_length]), default=0
    )
