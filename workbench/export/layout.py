"""Lists of different layouts as one table: columns line up by role, then by heading."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import pyarrow as pa

from workbench.core.headings import heading_key
from workbench.core.roles import CONTACT_ROLES, STOP_ROLES, Role
from workbench.files.loading import LoadedList
from workbench.parsing.mailing_list import MailingList
from workbench.parsing.notes.flags import flag_of
from workbench.parsing.phones import is_mobile_heading
from workbench.parsing.roles.blocks import PLACE_ROLES, label_of

_OPPOSITE_KINDS = {"billing", "shipping"}
_SHARED = 0  # the block of a column that belongs to none


@dataclass
class Column:
    heading: str
    role: Role
    names: dict[int, str] = field(default_factory=dict)  # its name in each list that has it, by the list's index
    block: int = _SHARED  # from 1, among the blocks of all the lists. A list with one address has one block

    def cells(self, lists: Sequence[LoadedList]) -> pa.ChunkedArray:
        """One cell for each row of the batch, blank where the list lacks the column."""
        chunks: list[pa.Array] = []
        for index, one in enumerate(lists):
            table = one.mailing.table
            chunks += table[self.names[index]].chunks if index in self.names else [pa.repeat("", table.num_rows)]
        return pa.chunked_array(chunks, pa.string())

    @cached_property
    def key(self) -> str:
        return heading_key(self.heading)

    @property
    def subject(self) -> Hashable:
        """What tells it from other columns of its role."""
        if self.role in (Role.OPT_IN, Role.OPT_OUT):
            return flag_of(self.heading, self.role).channels
        if self.role is Role.PHONE:
            return is_mobile_heading(self.heading)
        return self.key if self.role is Role.KEEP_APART else None


def line_up(lists: Sequence[LoadedList]) -> list[Column]:
    """The output columns. Suppression lists give none, so their cells can reach no file."""
    columns: list[Column] = []
    kinds: list[str] = []  # of the output's blocks
    for index, one in enumerate(lists):
        if one.mailing.source.role != "suppress":
            blocks = _output_blocks(one.mailing, kinds)
            own = [
                Column(heading, role, {index: name}, blocks.get(name, _SHARED))
                for (name, role), heading in zip(one.mailing.roles.items(), _headings(one), strict=True)
            ]
            _add_list(columns, own, one.mailing.name)
    return columns


def _output_blocks(mailing: MailingList, kinds: list[str]) -> dict[str, int]:
    """The output's block for each column that has one. `kinds` gains those that are new."""
    places = [name for name, role in mailing.roles.items() if role in PLACE_ROLES]
    blocks = mailing.blocks or dict.fromkeys(places, 1)
    own = {
        block: next(filter(None, (label_of(name).kind for name in places if blocks.get(name) == block)), "")
        for block in sorted(set(blocks.values()))
    }

    def may_be_first(block: int, kind: str) -> bool:
        only_addresses = len(own) == len(kinds) == 1 and {kind, kinds[0]} != _OPPOSITE_KINDS
        return block == min(own) and (not kind or not kinds[0] or only_addresses)

    tests: tuple[Callable[[int, str, int], bool], ...] = (
        lambda block, kind, place: bool(kind) and kind == kinds[place],
        lambda block, kind, place: place == 0 and may_be_first(block, kind),
        lambda block, kind, place: kind == kinds[place],
    )
    found: dict[int, int] = {}
    for test in tests:
        for block, kind in own.items():
            free = (place for place in range(len(kinds)) if place + 1 not in found.values())
            if block not in found and (fitting := [place for place in free if test(block, kind, place)]):
                found[block] = fitting[0] + 1
                kinds[fitting[0]] = kinds[fitting[0]] or kind
    for block in [block for block in own if block not in found]:
        kinds.append(own[block])
        found[block] = len(kinds)
    return {name: found[block] for name, block in blocks.items()}


def _add_list(columns: list[Column], own: list[Column], list_name: str) -> None:
    earlier, free, unplaced = list(columns), list(columns), own
    for fits in _ways_to_fit(earlier, own) if earlier else ():
        waiting, unplaced = unplaced, []
        for column in waiting:
            if (place := next((place for place, other in enumerate(free) if fits(column, other)), None)) is None:
                unplaced.append(column)
                continue
            other = free.pop(place)
            other.names |= column.names
            if other.role is Role.IGNORE:
                other.role, other.block = column.role, column.block
    for column in unplaced:
        if any(other.key == column.key for other in earlier):
            column.heading = f"{column.heading} ({list_name})"
        columns.insert(_place_for(column, columns) if earlier else len(columns), column)


def _ways_to_fit(earlier: list[Column], own: list[Column]) -> Iterator[Callable[[Column, Column], bool]]:
    """Tests of a list's column against an earlier one, the surest first."""
    first_block = min((column.block for column in own if column.block), default=_SHARED)

    def same_role(column: Column, other: Column) -> bool:
        return column.role is other.role and column.role is not Role.IGNORE

    def is_only_contact(column: Column, among: list[Column]) -> bool:
        return column.role in CONTACT_ROLES and sum(one.role is column.role for one in among) == 1

    yield lambda a, b: same_role(a, b) and a.role in CONTACT_ROLES | STOP_ROLES and a.key == b.key
    yield lambda a, b: same_role(a, b) and a.block == b.block and a.subject == b.subject
    # A name that serves all of one list's blocks goes with that of the first block in another.
    yield lambda a, b: same_role(a, b) and a.block != b.block and {a.block, b.block} <= {_SHARED, first_block}
    yield lambda a, b: same_role(a, b) and is_only_contact(a, own) and is_only_contact(b, earlier)
    # A Name that holds people and a Name that holds companies are two columns.
    yield lambda a, b: a.key == b.key and Role.IGNORE in (a.role, b.role)


def _headings(loaded: LoadedList) -> list[str]:
    """As in the file, unless it has none, or an earlier export left one that an added column would repeat."""
    return [
        name if loaded.read_as.header_row == 0 or heading.startswith("dedupe_") else heading
        for name, heading in zip(loaded.mailing.roles, loaded.headings, strict=True)
    ]


def _place_for(column: Column, columns: list[Column]) -> int:
    """A further address line follows the others of its block; any other column goes last."""
    lines = [place for place, other in enumerate(columns) if (other.role, other.block) == (Role.ADDRESS, column.block)]
    return lines[-1] + 1 if column.role is Role.ADDRESS and lines else len(columns)
