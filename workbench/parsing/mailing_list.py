"""A list whose columns have their roles: what the readers make, and the engine takes."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from workbench.core.roles import Role
from workbench.core.store.tables import TextTable
from workbench.settings.sources import Source


@dataclass(frozen=True)
class MailingList:
    name: str
    source: Source
    table: TextTable  # every column `pa.string()`, with no nulls, under a name of its own
    roles: Mapping[str, Role]  # for every column, in order
    added_rows: int = 0  # how many of the last rows were added in the grid

    def columns(self, role: Role) -> list[str]:
        """In the file's order, except that Address 1 comes before Address 2 wherever they stand."""
        names = [name for name, held in self.roles.items() if held is role]
        numbered = [re.fullmatch(r"(\D*)([0-9]?)", name) for name in names]
        if role is Role.ADDRESS and all(numbered) and len({one[1].strip(" _").lower() for one in numbered if one}) == 1:
            return sorted(names, key=lambda name: name[-1] if name[-1:].isdigit() else "")
        return names
