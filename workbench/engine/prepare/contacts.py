"""Every phone and email of each row, from however many columns, and however many to a cell."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import reduce

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from workbench.core.arrays import Ints, Mask, connected, flags_at, to_numpy
from workbench.core.coded import Coded, share, strings
from workbench.core.roles import Role
from workbench.engine.batch import Batch
from workbench.locales import Locale
from workbench.parsing import contacts, phones
from workbench.parsing.text.cleaning import without_fillers

MOST_CONTACTS = 8  # phones of one row, or emails


@dataclass(frozen=True)
class Contacts:
    """A row's values fill `columns` from the first on. The columns share their values, and there is at least one."""

    first: Coded  # in its standard form, which keeps the dots and tags that are ignored in comparing emails
    columns: tuple[Coded, ...]
    in_mobile_column: Mask  # by value

    @property
    def values(self) -> pa.Array:
        return self.columns[0].values

    @property
    def is_plain(self) -> bool:
        """`first` is all that there is to compare."""
        return len(self.columns) == 1 and self.columns[0] is self.first

    def in_common(self, a: Ints, b: Ints, only: Mask | None = None) -> Ints:
        """For each pair of rows, the code of a value that both hold, or 0. `only` says which values count."""
        found = np.zeros(len(a), np.int32)
        theirs = [column.codes.take(b) for column in self.columns]
        for own in (column.codes.take(a) for column in reversed(self.columns)):
            shared = np.logical_or.reduce([own == other for other in theirs]) & (own != 0)
            found = np.where(shared if only is None else shared & only.take(own), own, found)
        return found

    def linked(self) -> Coded:
        """One value for each row, the same for rows that any chain of shared values joins."""
        first, *later = self.columns
        if not later:
            return first
        a, b = np.concatenate([[first.codes[one.filled], one.codes[one.filled]] for one in later], axis=1)
        # By their sorted order, so that a chain's value does not depend on the order of the rows.
        order = to_numpy(pc.sort_indices(self.values)).astype(np.int32)
        rank = np.argsort(order).astype(np.int32)
        return Coded(order[connected(len(rank), rank[a], rank[b])][rank].take(first.codes), self.values)


def read_contacts(batch: Batch, role: Role, locale: Locale) -> Contacts:
    """`role` is that of phones or of emails."""
    found, mobile = [Coded.blank(len(batch))], [np.zeros(len(batch), bool)]
    for index, typed in enumerate(map(Coded.of, batch.cells(role))):
        values = without_fillers(typed.values)
        each = phones.each_number(values, locale) if role is Role.PHONE else contacts.each_email(values)
        found += map(typed.recode, each)
        mobile += [_under_mobile_heading(batch, role, index)] * len(each)
    first = reduce(Coded.otherwise, found)
    found, mobile = found[1:] or found, mobile[1:] or mobile
    if role is Role.EMAIL:
        found = [column.recode(plain) if (plain := contacts.mailboxes(column.values)) else column for column in found]
    found = share(found) if len(found) > 1 else found
    mobiles = np.concatenate([column.codes[rows] for column, rows in zip(found, mobile, strict=True)])
    return Contacts(first, _packed(found), flags_at(mobiles, len(found[0].values)))


def with_national_numbers(known: Contacts, batch: Batch, abroad: Mapping[Locale, Ints]) -> Contacts:
    """With the phones of rows abroad also as they are dialled there. A list of phones alone has only the home form."""
    found = list(known.columns)
    chosen = flags_at(np.concatenate(list(abroad.values())), len(batch))
    place = np.cumsum(chosen) - 1
    for cells in batch.cells(Role.PHONE):
        typed = without_fillers(Coded.of(cells.filter(pa.array(chosen))).text())
        each = [phones.each_number(typed.take(place[rows]), locale) for locale, rows in abroad.items()]
        position = np.zeros(len(batch), np.int32)
        position[np.concatenate(list(abroad.values()))] = 1 + np.arange(len(typed))
        for number in range(max(map(len, each))):
            numbers = [one[number] if number < len(one) else pa.repeat("", len(one[0])) for one in each]
            found.append(Coded.of(pa.concat_arrays([strings([""]), *numbers])).take(position))
    found = share(found)  # the known values keep their codes
    mobile = np.pad(known.in_mobile_column, (0, len(found[0].values) - len(known.values)))
    return Contacts(known.first, _packed(found), mobile)


def _under_mobile_heading(batch: Batch, role: Role, index: int) -> Mask:
    headings = (one.columns(role)[index : index + 1] for one in batch.lists)
    is_mobile = [role is Role.PHONE and any(map(phones.is_mobile_heading, heading)) for heading in headings]
    return np.array(is_mobile, bool).take(batch.list_of)


def _packed(columns: list[Coded]) -> tuple[Coded, ...]:
    """With each row's repeats taken out, and its values moved up to fill the gaps."""
    if len(columns) == 1:
        return (columns[0],)
    packed = np.zeros((MOST_CONTACTS, len(columns[0])), np.int32)
    count = np.zeros(len(columns[0]), np.int8)
    for column in columns:
        rows = np.flatnonzero(column.filled & (count < MOST_CONTACTS))
        rows = rows[(packed[: count.max(initial=0), rows] != column.codes[rows]).all(axis=0)]
        packed[count[rows], rows] = column.codes[rows]
        count[rows] += 1
    return tuple(Coded(codes.copy(), columns[0].values) for codes in packed[: count.max(initial=1)])
