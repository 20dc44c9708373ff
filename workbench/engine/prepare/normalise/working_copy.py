"""A list's columns while rules work on them."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

import pyarrow as pa

from workbench.core.coded import Coded, Text
from workbench.core.errors import InputError
from workbench.core.headings import find_heading
from workbench.core.roles import CONTACT_ROLES, MAX_CUSTOM_COLUMNS, REPEATABLE_ROLES, Role
from workbench.core.wording import suggest
from workbench.parsing.mailing_list import MailingList
from workbench.parsing.roles.blocks import BLOCK_ROLES

# Two columns with one of these roles may hold quite different things.
_UNALIKE_ROLES = REPEATABLE_ROLES - CONTACT_ROLES - {Role.ADDRESS}


def column_in(one: MailingList, heading: str, lists: Sequence[MailingList]) -> str | None:
    """A list's column of this heading or, failing that, of the role and place which the heading has in another list.

    The second address line stands for the second address line, and the shipping town for the shipping town.
    """
    if (name := find_heading(heading, one.roles)) is not None:
        return name
    for other in lists:
        theirs = find_heading(heading, other.roles)
        if theirs is not None and (role := other.roles[theirs]) not in _UNALIKE_ROLES:
            block, line = next(
                (block, names.index(theirs)) for block, names in enumerate(_by_block(other, role)) if theirs in names
            )
            own = _by_block(one, role)
            if block < len(own) and line < len(own[block]):
                return own[block][line]
    return None


def _by_block(one: MailingList, role: Role) -> list[list[str]]:
    return [list(names) for _, names in groupby(one.columns(role), one.blocks.get)]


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

    def is_shorter_than_its_model(self, heading: str) -> bool:
        """Whether the heading is another list's further line, phone or block, and this list has fewer."""
        roles = {other.roles[name] for other in self._lists if (name := find_heading(heading, other.roles)) is not None}
        lacks_it = column_in(self.mailing, heading, self._lists) is None
        return lacks_it and any(self.mailing.columns(role) for role in roles - _UNALIKE_ROLES)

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
        """The column joins its source's block, and takes the role from the source and any rival there."""
        blocks = dict(self.mailing.blocks)
        if source in blocks and role in BLOCK_ROLES:
            blocks.setdefault(name, blocks[source])
        rivals = (
            [source]
            if role in REPEATABLE_ROLES
            else [one for one in self.mailing.roles if blocks.get(one) == blocks.get(name)]
        )
        roles = (
            dict(self.mailing.roles)
            | {one: Role.IGNORE for one in rivals if self.mailing.roles[one] is role}
            | {name: role}
        )
        blocks = {one: block for one, block in blocks.items() if roles[one] in BLOCK_ROLES}
        self.mailing = replace(self.mailing, roles=roles, blocks=blocks)
        if len(self.mailing.columns(Role.CUSTOM)) > MAX_CUSTOM_COLUMNS:
            raise InputError(f"With {name}, {self.mailing.name} has over {MAX_CUSTOM_COLUMNS} custom columns.")
