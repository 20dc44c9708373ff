"""A list's columns while rules work on them."""

from collections.abc import Sequence
from dataclasses import replace

import pyarrow as pa

from workbench.core.coded import Coded, Text
from workbench.core.errors import InputError
from workbench.core.headings import find_heading
from workbench.core.roles import MAX_CUSTOM_COLUMNS, REPEATABLE_ROLES, Role
from workbench.core.wording import suggest
from workbench.parsing.mailing_list import MailingList


def column_in(one: MailingList, heading: str, lists: Sequence[MailingList]) -> str | None:
    """A list's column of this heading or, failing that, of the role which the heading has in another list."""
    if (name := find_heading(heading, one.roles)) is not None:
        return name
    roles = [other.roles[theirs] for other in lists if (theirs := find_heading(heading, other.roles)) is not None]
    return next((name for role in roles if role not in REPEATABLE_ROLES for name in one.columns(role)), None)


class WorkingCopy:
    def __init__(self, mailing: MailingList, lists: Sequence[MailingList]) -> None:
        self.mailing = mailing
        self.written: dict[str, str] = {}  # the name of each column written, by its heading in the settings
        self._lists = lists

    def __len__(self) -> int:
        return int(self.mailing.table.num_rows)

    def find(self, heading: str, reader: str) -> str:
        """The column's name. `reader` is what wants it, for the message if it is missing."""
        if (name := column_in(self.mailing, heading, self._lists)) is None:
            others = " To leave this list out, turn off its own normalise.active." if len(self._lists) > 1 else ""
            hint = suggest(heading, self.mailing.roles) + others
            raise InputError(f'{self.mailing.name} has no column "{heading}", which {reader} names.{hint}')
        return name

    def read(self, heading: str, reader: str) -> Coded:
        return Coded.of(self.mailing.table[self.find(heading, reader)])

    def held(self, heading: str) -> Text:
        """A column that is about to be written; blank if it is new."""
        name = find_heading(heading, self.mailing.roles)
        return pa.repeat("", len(self)) if name is None else self.mailing.table[name]

    def write(self, heading: str, cells: Text, after: str | None = None) -> str:
        """Returns the column's name. A new column goes last, or just `after` another."""
        table, name = self.mailing.table, find_heading(heading, self.mailing.roles)
        if name is None:
            name, place = heading, len(table.column_names) if after is None else table.column_names.index(after) + 1
            table = table.add_column(place, name, cells)
        else:
            place = table.column_names.index(name)
            table = table.remove_column(place).add_column(place, name, cells)
        roles = {column: self.mailing.roles.get(column, Role.IGNORE) for column in table.column_names}
        self.mailing, self.written[heading] = replace(self.mailing, table=table, roles=roles), name
        return name

    def give_role(self, name: str, role: Role, source: str) -> None:
        """The column takes the role from any that cannot share it, and from its own source."""
        roles = {
            other: Role.IGNORE if held is role and (role not in REPEATABLE_ROLES or other == source) else held
            for other, held in self.mailing.roles.items()
        }
        self.mailing = replace(self.mailing, roles=roles | {name: role})
        if len(self.mailing.columns(Role.CUSTOM)) > MAX_CUSTOM_COLUMNS:
            raise InputError(f"With {name}, {self.mailing.name} has over {MAX_CUSTOM_COLUMNS} custom columns.")
