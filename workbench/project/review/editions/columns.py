"""Lines up the columns of two editions of a list, and gives their cells in forms that can be compared."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from workbench.core.arrays import Ints, Mask
from workbench.core.coded import Coded
from workbench.core.headings import heading_key
from workbench.core.pairwise import differ
from workbench.core.roles import REPEATABLE_ROLES, STOP_ROLES, Role
from workbench.parsing.mailing_list import MailingList
from workbench.parsing.text.folding import squeeze
from workbench.project.review.cells import NAME_ORDER, PASSING_ROLES

# In reading order. An edition may spread the same name or address over other columns.
WHO_ROLES = (*NAME_ORDER, Role.COMPANY)
WHERE_ROLES = (Role.FLAT, Role.BUILDING, Role.PREMISE, Role.STREET, Role.ADDRESS, Role.PO_BOX, Role.TOWN, Role.POSTCODE)
ENVELOPE_ROLES = frozenset({*WHO_ROLES, *WHERE_ROLES, Role.NAME_AND_ADDRESS})
# Any other role is one of a row's details.
NOT_DETAILS = PASSING_ROLES | {Role.REF, Role.IGNORE}


def paired_columns(old: MailingList, new: MailingList) -> dict[str, str]:
    """The new name of each old column that has one: by heading, or failing that by role."""
    pairs = {name: name for name in old.roles if name in new.roles}
    unpaired = {heading_key(name): name for name in reversed(list(new.roles)) if name not in pairs}
    for name in old.roles:
        if name not in pairs and (key := heading_key(name)) in unpaired:
            pairs[name] = unpaired.pop(key)
    # Do Not Email is not Do Not Mail under a new heading.
    for role in set(new.roles.values()) - {Role.IGNORE, Role.KEEP_APART, *STOP_ROLES}:
        renamed = [name for name in old.columns(role) if name not in pairs]
        taken = set(pairs.values())
        pairs |= zip(renamed, [name for name in new.columns(role) if name not in taken], strict=False)
    return pairs


def lined_up(olds: Sequence[MailingList], new: MailingList) -> list[MailingList]:
    """The old lists and then the new one, with a paired column under its new name and role in all of them.

    A column that only one side has says nothing about a change, unless it is part of the name or address. A new one
    is left out. An old one is ignored, and still shows which twins differed. A detail that was ignored stays so for
    this comparison, as no decision rested on it. The first old list speaks for its side.
    """
    pairings = [paired_columns(old, new) for old in olds]
    was = {after: olds[0].roles[before] for before, after in pairings[0].items()}
    kept = {
        name: Role.IGNORE if was.get(name) is Role.IGNORE and role not in ENVELOPE_ROLES | NOT_DETAILS else role
        for name, role in new.roles.items()
        if name in was or role in ENVELOPE_ROLES
    }
    blocks = {name: block for name, block in new.blocks.items() if name in kept}
    new = replace(new, table=pa.table({name: new.table[name] for name in kept}), roles=kept, blocks=blocks)
    return [*(_laid_out_as(old, new, pairs) for old, pairs in zip(olds, pairings, strict=True)), new]


def _laid_out_as(old: MailingList, new: MailingList, pairs: Mapping[str, str]) -> MailingList:
    names = {name: pairs[name] for name in old.roles if pairs.get(name) in new.roles}
    roles = {name: new.roles[name] for name in names.values()}
    blocks = {name: new.blocks.get(name, 0) for name in roles}
    block_now = {old.blocks.get(name, 0): blocks[now] for name, now in names.items() if roles[now] in WHERE_ROLES}
    for name, role in old.roles.items():
        if name not in pairs and role is not Role.REF:
            # A part of an address goes with the rest of its block, and is ignored if all that has gone.
            before = old.blocks.get(name, 0)
            block = block_now.get(before, 0) if before or role not in WHO_ROLES else 0
            is_taken = any((held, blocks[other]) == (role, block) for other, held in roles.items())
            fits = role in ENVELOPE_ROLES and (role in REPEATABLE_ROLES or not is_taken)
            fits &= before <= 1 or before in block_now
            names[name], roles[name], blocks[name] = (name, role, block) if fits else (name, Role.IGNORE, 0)
    table = pa.table({names[name]: old.table[name] for name in old.roles if name in names})
    roles = {name: roles[name] for name in table.column_names}
    return replace(old, table=table, roles=roles, blocks={name: block for name, block in blocks.items() if block})


def differ_in_left_out(old: MailingList, lines: Ints, new: MailingList, found: Ints, kept: Collection[str]) -> Mask:
    """Which of these pairs of lines differ in a detail that both lists have, but that `lined_up` has not `kept`."""
    differing = np.zeros(len(lines), bool)
    for before, after in paired_columns(old, new).items():
        if after not in kept and new.roles[after] not in NOT_DETAILS:
            cells = [*old.table[before].take(lines).chunks, *new.table[after].take(found).chunks]
            codes = Coded.of(letters_and_digits(pa.chunked_array(cells, pa.string()))).codes
            differing |= differ(codes, np.arange(len(lines)), len(lines) + np.arange(len(lines)))
    return differing


def lines_of(mailing: MailingList, lines: Ints) -> MailingList:
    return replace(mailing, table=mailing.table.take(lines))


def cell_codes(lists: Sequence[MailingList], name: str) -> Ints:
    """A number for each cell of a column in all the lists, the same whatever its case and padding; 0 for a blank."""
    chunks = [chunk for one in lists for chunk in _cells(one, name).chunks]
    return Coded.of(pc.utf8_upper(pc.utf8_trim_whitespace(pa.chunked_array(chunks, pa.string())))).codes


def joined_text(mailing: MailingList, roles: Collection[Role]) -> pa.ChunkedArray:
    """Each row's cells of these roles, in the order given, from the block at which it is mailed."""
    columns = [cells for role in roles for cells in mailing.cells(role)]
    return pc.binary_join_element_wise(*columns, " ") if columns else _cells(mailing, None)


def letters_and_digits(text: pa.ChunkedArray) -> pa.Array:
    """Without case, spacing or punctuation, except that two numbers stay two: 1-3 is not 13."""
    return squeeze(pc.replace_substring_regex(text, r"(\d)[^\pL\d]+(\d)", r"\1X\2").combine_chunks())


def _cells(mailing: MailingList, name: str | None) -> pa.ChunkedArray:
    if name is not None and name in mailing.roles:
        return mailing.table[name]
    return pa.chunked_array([pa.repeat("", mailing.table.num_rows)])
