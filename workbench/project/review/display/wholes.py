"""A row's whole name and whole address, however its list spreads them over columns."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from workbench.core.roles import Role
from workbench.parsing.mailing_list import MailingList
from workbench.project.review.cells import ABSENT, NAME_ORDER, Cells


@dataclass(frozen=True)
class Whole:
    roles: tuple[Role, ...]  # in reading order
    separator: str

    def is_spread(self, cells: Cells) -> bool:
        """Whether the lists, taken together, hold it in more than one column."""
        return sum(column.role in self.roles for column in cells.columns) > 1

    def parts(self, cells: Cells, row: int) -> dict[str, str]:
        """The row's cells that make it up, by column: those of the block at which it is mailed, if they are filled."""
        segment, line = cells.locate(row)
        mailing, texts = segment.mailing, cells.row(row)
        choices = self._choices(mailing, int(mailing.block_of_row[line]) if mailing.blocks else 0)
        names = next((names for names in choices if any(texts[name].strip() for name in names)), choices[0])
        return {name: texts[name] for name in names}

    def joined(self, parts: Mapping[str, str], roles: Mapping[str, Role]) -> str:
        filled = {name: text.strip() for name, text in parts.items() if text.strip()}
        return "".join(text + self._after(roles[name]) for name, text in filled.items()).rstrip(self.separator)

    def column(self, cells: Cells) -> pa.ChunkedArray:
        """The `joined` parts of every row."""
        chunks = []
        for index, segment in enumerate(cells.segments):
            mailing, rows = segment.mailing, cells.rows_in(index)
            whole = pa.repeat("", len(rows))
            for block in () if segment.owner == ABSENT else mailing.block_numbers or [0]:
                own = pa.array(mailing.block_of_row == block if block else np.ones(len(rows), bool))
                for names in self._choices(mailing, block):
                    parts = [(cells.cells_at(index, name, rows), mailing.roles[name]) for name in names]
                    found = self._join(parts, len(rows))
                    whole = pc.if_else(pc.and_(own, pc.equal(whole, "")), found, whole)
            chunks.append(whole)
        return pa.chunked_array(chunks, pa.string())

    def _after(self, role: Role) -> str:
        """A house number runs on into its street."""
        return " " if role is Role.PREMISE else self.separator

    def _join(self, parts: list[tuple[pa.Array, Role]], count: int) -> pa.Array:
        pieces = [pa.repeat("", count)]
        for cells, role in parts:
            text = pc.utf8_trim_whitespace(cells)
            pieces += [text, pc.if_else(pc.equal(text, ""), "", self._after(role))]
        return pc.utf8_rtrim(pc.binary_join_element_wise(*pieces, ""), self.separator)

    def _choices(self, mailing: MailingList, block: int) -> list[list[str]]:
        """The columns that may hold it for a row that is mailed at this block, the likeliest first."""
        names = [name for role in self.roles for name in mailing.columns(role)]
        by_block = {
            one: [name for name in names if mailing.blocks.get(name, 0) == one]
            for one in (block, 0, *mailing.block_numbers)
        }
        if block:  # a shared column, such as the country, serves a block that lacks its role
            held = {mailing.roles[name] for name in by_block[block]}
            lent = [name for name in by_block[0] if mailing.roles[name] not in held] if held else []
            by_block[block] = [name for name in names if name in by_block[block] + lent]
        return [names for names in by_block.values() if names] or [[]]


WHOLE_NAME = Whole(NAME_ORDER, " ")
WHOLE_ADDRESS = Whole(
    (
        *(Role.NAME_AND_ADDRESS, Role.FLAT, Role.BUILDING, Role.PREMISE, Role.STREET, Role.ADDRESS, Role.PO_BOX),
        *(Role.TOWN, Role.REGION, Role.POSTCODE, Role.COUNTRY),
    ),
    ", ",
)
