"""A list whose columns have their roles: what the readers make, and the engine takes."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import zip_longest

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from workbench.core.arrays import Ints, Mask, to_numpy
from workbench.core.roles import STREET_ROLES, Role
from workbench.core.store.tables import TextTable
from workbench.parsing.text.cleaning import without_fillers
from workbench.settings.sources import Source

_NAME = frozenset({Role.FULL_NAME, Role.TITLE, Role.FORENAME, Role.MIDDLE, Role.SURNAME, Role.SUFFIX})


@dataclass(frozen=True)
class MailingList:
    name: str
    source: Source
    table: TextTable  # every column `pa.string()`, with no nulls, under a name of its own
    roles: Mapping[str, Role]  # for every column, in order
    added_rows: int = 0  # how many of the last rows were added in the grid
    blocks: Mapping[str, int] = field(default_factory=dict)  # from 1, for the columns of each name and address block
    read_at: int | None = None  # a block to read in place of the one at which each row is mailed

    @property
    def supplies(self) -> frozenset[Role]:
        """The roles for which `cells` gives anything."""
        return frozenset(self.roles.values())

    def cells(self, role: Role) -> list[pa.ChunkedArray]:
        """The first, second… column of a role, with each row's cells from its own block."""
        if not any(name in self.blocks for name in self._with_kin(role)):
            return [self.table[name] for name in self.columns(role)]
        each = [self._cells_in(block, role) for block in self.block_numbers]
        place = np.searchsorted(self.block_numbers, self.block_of_row).astype(np.int8)
        return [
            pc.choose(place, *(cells[index] if index < len(cells) else self._blank() for cells in each))
            for index in range(max(map(len, each)))
        ]

    @property
    def block_numbers(self) -> list[int]:
        return sorted(set(self.blocks.values()))

    @cached_property
    def block_of_row(self) -> Ints:
        """The first block in which each row has an address."""
        block = np.full(self.table.num_rows, self.read_at or min(self.block_numbers, default=1), np.int8)
        for number in () if self.read_at else reversed(self.block_numbers):
            block[self.has_address_in(number)] = number
        return block

    def has_address_in(self, block: int) -> Mask:
        return self._filled(
            [name for name in self.blocks if self.blocks[name] == block and self.roles[name] in STREET_ROLES]
        )

    def _cells_in(self, block: int, role: Role) -> list[pa.ChunkedArray]:
        """A block with no name, firm or country of its own takes the row's."""
        own, shared = ([name for name in self.columns(role) if self.blocks.get(name, 0) == one] for one in (block, 0))
        has_own = self._filled([name for name in self._with_kin(role) if self.blocks.get(name) == block])
        columns = ([self.table[name] for name in names] for names in (own, shared))
        return [pc.if_else(has_own, *pair) for pair in zip_longest(*columns, fillvalue=self._blank())]

    def _with_kin(self, role: Role) -> list[str]:
        """The role's columns and, for a part of a name, those of the other parts."""
        return [name for name, held in self.roles.items() if held is role or {held, role} <= _NAME]

    def _filled(self, names: list[str]) -> Mask:
        filled = np.zeros(self.table.num_rows, bool)
        for name in names:
            filled |= to_numpy(pc.not_equal(without_fillers(self.table[name].combine_chunks()), ""))
        return filled

    def _blank(self) -> pa.ChunkedArray:
        return pa.chunked_array([pa.repeat("", self.table.num_rows)])

    def columns(self, role: Role) -> list[str]:
        """In the file's order, except that Address 1 comes before Address 2 wherever they stand."""
        names = [name for name, held in self.roles.items() if held is role]
        numbered = [re.fullmatch(r"(\D*)([0-9]?)", name) for name in names]
        if role is Role.ADDRESS and all(numbered) and len({one[1].strip(" _").lower() for one in numbered if one}) == 1:
            return sorted(names, key=lambda name: name[-1] if name[-1:].isdigit() else "")
        return names
