"""Which row of the new lists is which row of the old: by content or ref, never by position."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from workbench.core.arrays import Ints, Mask, number_rows, offsets_of, to_numpy
from workbench.core.progress import Progress
from workbench.core.roles import Role
from workbench.core.store.tables import same_cells
from workbench.engine import NO_ROW
from workbench.files.loading import LoadedList
from workbench.parsing.mailing_list import MailingList
from workbench.project.review.cells import ABSENT, Cells, Segment, blank_segment

# An edit follows a changed row only if this share of its filled cells is as before: a ref may have been reused.
_LEAST_LIKENESS_FOR_EDITS = 0.5


@dataclass(frozen=True)
class Lineage:
    """New cells, and where each old row is in them."""

    cells: Cells
    new_row: Ints  # NO_ROW for a row that has gone and had no decision to keep
    changed: Mask  # by old row
    lapsed: Mask  # by old row: an edit no longer fits it


def first_cells(lists: Sequence[LoadedList]) -> Cells:
    return Cells(tuple(lists), tuple(Segment(one.mailing, index) for index, one in enumerate(lists)))


def trace(old: Cells, decided: Mask, lists: Sequence[LoadedList], progress: Progress) -> Lineage:
    """Rows that have gone but are `decided` or edited are kept as absent, in case a later file brings them back."""
    owners = _owners(old.parts, [one.mailing for one in lists])
    new_row, likeness = np.full(len(old), NO_ROW, np.int32), np.ones(len(old))
    rows_of = [slice(start, end) for start, end in zip(old.starts[:-1], old.starts[1:], strict=True)]
    parts: list[Segment] = []

    def place(part: Segment, rows: Any) -> None:
        new_row[rows] = sum(map(len, parts)) + np.arange(len(part))
        parts.append(part)

    for owner, loaded in enumerate(lists):
        start, free = sum(map(len, parts)), np.ones(loaded.mailing.table.num_rows, bool)
        parts.append(Segment(loaded.mailing, owner))
        mine = [index for index, held in enumerate(owners) if held == owner]
        for index in (index for index in mine if not old.parts[index].added):
            found, likeness[rows_of[index]] = _match(old.parts[index].mailing, loaded.mailing, free, progress)
            new_row[rows_of[index]] = np.where(found == NO_ROW, NO_ROW, start + found)
        if added := [np.arange(*old.starts[index : index + 2]) for index in mine if old.parts[index].added]:
            place(blank_segment(loaded.mailing, owner, sum(map(len, added))), np.concatenate(added))
    worth_keeping = decided.copy()
    worth_keeping[list(old.edits)] = True
    for part, rows, owner in zip(old.parts, rows_of, owners, strict=True):
        if len(lines := np.flatnonzero(worth_keeping[rows] & (new_row[rows] == NO_ROW))):
            home = part.mailing if owner == ABSENT else lists[owner].mailing
            mailing = replace(part.mailing, name=home.name, source=home.source, table=part.mailing.table.take(lines))
            place(Segment(mailing, ABSENT, part.added), rows.start + lines)
    cells, lapsed = _with_old_edits(Cells(tuple(lists), tuple(parts)), old, new_row, likeness)
    return Lineage(cells, new_row, likeness < 1, lapsed)


def _with_old_edits(cells: Cells, old: Cells, new_row: Ints, likeness: Ints) -> tuple[Cells, Mask]:
    lapsed, edits = np.zeros(len(old), bool), []
    for row, texts in old.edits.items():
        target = int(new_row[row])
        names = dict(_paired_columns(old.locate(row)[0].mailing, cells.locate(target)[0].mailing))
        was, now = old.original(row), cells.original(target)
        for name, text in texts.items():
            current = now[names[name]] if name in names else None
            if current == was[name] and likeness[row] >= _LEAST_LIKENESS_FOR_EDITS:
                edits.append((target, names[name], text))
            elif current != text:
                lapsed[row] = True
    return cells.with_edits(edits), lapsed


def _owners(parts: Sequence[Segment], lists: Sequence[MailingList]) -> list[int]:
    """The new list that each old part belongs to: by path, by name, or else the next one left with its role."""
    olds = list(dict.fromkeys(_label(part.mailing) for part in sorted(parts, key=lambda part: part.owner == ABSENT)))
    news = [_label(one) for one in lists]
    owner: dict[tuple[str, str, str], int] = {}
    for traits in (0, 1, 2), (0,), (1,), (2,):
        for old in olds:
            alike = (index for index, new in enumerate(news) if all(old[trait] == new[trait] for trait in traits))
            if old not in owner and (found := [index for index in alike if index not in owner.values()]):
                owner[old] = found[0]
    return [owner.get(_label(part.mailing), ABSENT) for part in parts]


def _label(mailing: MailingList) -> tuple[str, str, str]:
    return mailing.source.path, mailing.name, mailing.source.role


def _paired_columns(old: MailingList, new: MailingList) -> list[tuple[str, str]]:
    """Columns of the same name, then columns of the same role."""
    pairs = [(name, name) for name in new.roles if name in old.roles]
    for role in sorted(set(new.roles.values()) - {Role.IGNORE}):
        renamed = [name for name in old.columns(role) if name not in new.roles]
        pairs += zip(renamed, (name for name in new.columns(role) if name not in old.roles), strict=False)
    return pairs


def _match(old: MailingList, new: MailingList, free: Mask, progress: Progress) -> tuple[Ints, Ints]:
    """Each old row's place among the `free` new rows, which it takes, and how alike the two are from 0 to 1."""
    count = old.table.num_rows
    if free.all() and same_cells(old.table, new.table):
        free[:] = False
        return np.arange(count), np.ones(count)
    found, likeness = np.full(count, NO_ROW), np.ones(count)
    codes: dict[Role | None, list[Ints]] = {Role.REF: [], Role.IGNORE: [], None: []}
    for old_name, new_name in _paired_columns(old, new):
        progress.report("Finding the rows of the last run", 0)
        codes.get(new.roles[new_name], codes[None]).append(_codes(old.table[old_name], new.table[new_name]))
    refs, others, identifying = codes.values()
    if not identifying:
        return found, likeness

    def pair_off(columns: list[Ints], among: Any = True) -> Ints:
        progress.check()
        rows = np.flatnonzero(np.append(found == NO_ROW, free) & among)
        olds, news = _same_values([column[rows] for column in columns], int(np.searchsorted(rows, count)))
        found[rows[olds]] = rows[news] - count
        free[rows[news] - count] = False
        return rows[olds]

    pair_off(refs + identifying + others)
    pair_off(refs + identifying)
    pair_off(identifying)
    if refs:
        changed = pair_off(refs, among=refs[0] != 0)
        was, now = (np.array([column[rows] for column in identifying]) for rows in (changed, found[changed] + count))
        likeness[changed] = ((was == now) & (was != 0)).sum(axis=0) / ((was != 0) | (now != 0)).sum(axis=0).clip(1)
        # With nothing else in common, it is another person under a reused ref.
        strangers = changed[likeness[changed] == 0]
        free[found[strangers]], found[strangers], likeness[strangers] = True, NO_ROW, 1
    return found, likeness


def _codes(old: pa.ChunkedArray, new: pa.ChunkedArray) -> Ints:
    """A number for each cell of both columns, the same whatever its case and padding; 0 for a blank."""
    cells = pa.chunked_array([pa.array([""]), *old.chunks, *new.chunks])
    encoded = pc.dictionary_encode(pc.utf8_upper(pc.utf8_trim_whitespace(cells)))
    return np.concatenate([to_numpy(chunk.indices) for chunk in encoded.chunks])[1:]


def _same_values(columns: list[Ints], olds: int) -> tuple[Ints, Ints]:
    """Pair the first `olds` rows with later rows of the same values: first with first, second with second."""
    value = number_rows(columns)
    order = np.argsort(value, kind="stable")
    old_count = np.bincount(value[:olds], minlength=len(value))
    starts = offsets_of(np.bincount(value))
    places = np.flatnonzero(order < olds)
    held = value[order[places]]
    partners = places + old_count[held]
    paired = partners < starts[held + 1]
    return order[places[paired]], order[partners[paired]]
