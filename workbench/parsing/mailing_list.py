"""A list whose columns have their roles: what the readers make, and the engine takes."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import zip_longest

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from workbench.core.arrays import Ints, Mask, to_numpy
from workbench.core.roles import Role
from workbench.core.store.tables import TextTable
from workbench.parsing.labels import LABEL_PARTS, split_labels
from workbench.parsing.roles.blocks import DOOR_ROLES, NAME_PARTS
from workbench.parsing.text.cleaning import without_fillers
from workbench.settings.sources import Source

_WHO = NAME_PARTS | {Role.COMPANY}
_AREA = (Role.TOWN, Role.POSTCODE)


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
        roles = frozenset(self.roles.values())
        return roles | frozenset(LABEL_PARTS) if Role.NAME_AND_ADDRESS in roles else roles

    def cells(self, role: Role) -> list[pa.ChunkedArray]:
        """The first, second… column of a role, with each row's cells from its own block."""
        if not any(name in self.blocks for name in self._with_kin(role)):
            return self._columns_in(0, role)
        each = [self._cells_in(block, role) for block in self.block_numbers]
        place = np.searchsorted(self.block_numbers, self.block_of_row).astype(np.int8)
        return [pc.choose(place, *cells) for cells in zip_longest(*each, fillvalue=self._blank)]

    def columns(self, role: Role) -> list[str]:
        """By block, then in the file's order, except that Address 1 comes before Address 2 wherever they stand."""
        return [name for block in (*self.block_numbers, 0) for name in self._names_in(block, role)]

    @property
    def block_numbers(self) -> list[int]:
        return sorted(set(self.blocks.values()))

    @cached_property
    def block_of_row(self) -> Ints:
        """The first block in which each row has an address or, failing that, a town or postcode."""
        block = np.full(self.table.num_rows, self.read_at or min(self.block_numbers, default=1), np.int8)
        for roles in () if self.read_at else (_AREA, DOOR_ROLES):
            for number in reversed(self.block_numbers):
                block[self._filled_in(number, roles)] = number
        return block

    def has_address_in(self, block: int) -> Mask:
        return self._filled_in(block, DOOR_ROLES)

    def _cells_in(self, block: int, role: Role) -> list[pa.ChunkedArray]:
        """Where a block lacks something, it takes the row's, or the name from a block that has no address."""
        kin = _kin_of(role)
        cells, filled = self._columns_in(block, role), self._filled_in(block, kin)
        lenders = [other for other in self.block_numbers if other != block and role in _WHO and not self.read_at]
        for other in 0, *lenders:
            lends = self._filled_in(other, kin) & ~filled
            if other and lends.any():
                lends &= ~self.has_address_in(other)
            if lends.any():
                pairs = zip_longest(self._columns_in(other, role), cells, fillvalue=self._blank)
                cells, filled = [pc.if_else(lends, *pair) for pair in pairs], filled | lends
        return cells or [self._blank] * (role in self.supplies)

    def _columns_in(self, block: int, role: Role) -> list[pa.ChunkedArray]:
        cells = [self.table[name] for name in self._names_in(block, role)]
        for name in self._names_in(block, Role.NAME_AND_ADDRESS) if role in LABEL_PARTS else ():
            part = self._labels[name][role]
            if role is Role.ADDRESS or not cells:
                cells.insert(0, part)
            else:
                cells = [pc.if_else(pc.equal(cells[0], ""), part, cells[0])]
        return cells

    def _names_in(self, block: int, role: Role) -> list[str]:
        names = [name for name, held in self.roles.items() if held is role and self.blocks.get(name, 0) == block]
        numbered = [re.fullmatch(r"(.*\D|)([0-9]?)", name) for name in names]
        if role is Role.ADDRESS and all(numbered) and len({one[1].strip(" _").lower() for one in numbered if one}) == 1:
            return sorted(names, key=lambda name: name[-1] if name[-1:].isdigit() else "")
        return names

    def _with_kin(self, role: Role) -> list[str]:
        return [name for name, held in self.roles.items() if held in _kin_of(role)]

    def _filled_in(self, block: int, roles: Collection[Role]) -> Mask:
        filled = np.zeros(self.table.num_rows, bool)
        for name, role in self.roles.items():
            if role in roles and self.blocks.get(name, 0) == block:
                if name not in self._filled:
                    cells = without_fillers(self.table[name].combine_chunks())
                    self._filled[name] = to_numpy(pc.not_equal(cells, ""))
                filled |= self._filled[name]
        return filled

    @cached_property
    def _filled(self) -> dict[str, Mask]:
        """Which cells hold more than a filler, for the columns that have been asked about."""
        return {}

    @cached_property
    def _labels(self) -> dict[str, dict[Role, pa.ChunkedArray]]:
        return {name: split_labels(self.table[name]) for name in self.columns(Role.NAME_AND_ADDRESS)}

    @cached_property
    def _blank(self) -> pa.ChunkedArray:
        return pa.chunked_array([pa.repeat("", self.table.num_rows)])


def _kin_of(role: Role) -> frozenset[Role]:
    """The roles whose cells move together: the parts of a name, or of a door."""
    kin = NAME_PARTS if role in NAME_PARTS else DOOR_ROLES if role in DOOR_ROLES else frozenset({role})
    return kin | {Role.NAME_AND_ADDRESS} if role in _WHO else kin
