"""The cells of the next run: the new lists, with the old edits, added rows and absent rows."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa

from workbench.core.arrays import Ints, Mask
from workbench.core.progress import Progress
from workbench.core.roles import Role
from workbench.core.store.tables import same_cells
from workbench.engine import NO_ROW
from workbench.files.loading import LoadedList
from workbench.parsing.mailing_list import MailingList
from workbench.parsing.text.folding import fold_text
from workbench.project.review.cells import ABSENT, Cells, Segment, blank_segment
from workbench.project.review.editions.columns import WHERE_ROLES, WHO_ROLES, paired_columns
from workbench.project.review.editions.likeness import Likeness
from workbench.project.review.editions.lists import next_owners
from workbench.project.review.editions.recognition import Recognition, recognise
from workbench.project.review.state import Review
from workbench.settings.schema import Settings


@dataclass(frozen=True)
class Lineage:
    """New cells, and what became of each old row."""

    cells: Cells
    new_row: Ints  # the row that has its decisions: itself, in its list or absent. NO_ROW if it is forgotten
    successor: Ints  # the row of the new lists that it is, or that has taken its place; else NO_ROW
    likeness: Ints  # to its successor
    lapsed: Mask  # an edit no longer fits it


def first_cells(lists: Sequence[LoadedList]) -> Cells:
    return Cells(tuple(lists), tuple(Segment(one.mailing, index) for index, one in enumerate(lists)))


def trace(earlier: Review, lists: Sequence[LoadedList], progress: Progress) -> Lineage:
    """A row that was worked on and is not found for certain is kept as absent, in case a later file brings it back."""
    old, owners = earlier.cells, next_owners(earlier.cells, lists)
    successor, likeness = np.full(len(old), NO_ROW, np.int32), np.full(len(old), Likeness.UNRELATED, np.int8)
    worth_keeping = earlier.worked_on | (old.owners == ABSENT)
    segments: list[Segment] = []

    def placed(segment: Segment) -> Ints:
        segments.append(segment)
        return sum(map(len, segments[:-1])) + np.arange(len(segment))

    for owner, loaded in enumerate(lists):
        new_rows = placed(Segment(loaded.mailing, owner))
        mine = [index for index, held in enumerate(owners) if held == owner]
        if from_file := [index for index in mine if not old.segments[index].added]:
            rows = np.concatenate([old.rows_in(index) for index in from_file])
            known = _recognised(earlier, from_file, rows, loaded.mailing, progress)
            successor[rows], likeness[rows] = np.append(new_rows, NO_ROW)[known.found], known.likeness
            # Forget a twin, and it would be taken for the other when it came back alone.
            for twins in known.twins, earlier.ledger.found_group[rows]:
                worth_keeping[rows] |= np.isin(twins, twins[earlier.worked_on[rows]], kind="table") & (twins != 0)
        if added := [old.rows_in(index) for index in mine if old.segments[index].added]:
            rows = np.concatenate(added)
            successor[rows] = placed(blank_segment(loaded.mailing, owner, len(rows)))
            likeness[rows] = Likeness.UNCHANGED
    new_row = np.where(likeness <= Likeness.MOVED, successor, np.int32(NO_ROW))
    for index, (segment, owner) in enumerate(zip(old.segments, owners, strict=True)):
        rows = old.rows_in(index)
        if len(lines := np.flatnonzero(worth_keeping[rows] & (new_row[rows] == NO_ROW))):
            home, table = segment.mailing if owner == ABSENT else lists[owner].mailing, segment.mailing.table
            mailing = replace(segment.mailing, name=home.name, source=home.source, table=table.take(lines))
            new_row[rows[lines]] = placed(Segment(mailing, ABSENT, segment.added))
    cells, lapsed = _with_old_edits(Cells(tuple(lists), tuple(segments)), old, new_row, likeness)
    return Lineage(cells, new_row, successor, likeness, lapsed)


def _recognised(earlier: Review, segments: list[int], rows: Ints, new: MailingList, progress: Progress) -> Recognition:
    """`rows` are those of the `segments`."""
    old, ran = earlier.cells, earlier.result.settings
    olds = [old.segments[index].mailing for index in segments]
    if same_cells(olds[0].table, new.table):
        places = np.arange(len(rows))
        there = places < new.table.num_rows
        return Recognition(
            np.where(there, places, NO_ROW), np.where(there, Likeness.UNCHANGED, Likeness.UNRELATED), places + 1
        )
    edited = np.flatnonzero(np.isin(rows, list(old.edits)))
    for index in segments:
        if texts := [old.row(row) for row in np.intersect1d(rows[edited], old.rows_in(index)).tolist()]:
            olds.append(replace(old.segments[index].mailing, table=pa.Table.from_pylist(texts)))
    # Only how cells are read matters here. A looser or tighter matching must not change who is who.
    reading = Settings(nationality=earlier.result.nationality, words=ran.words, names=ran.names, engine=ran.engine)
    return recognise(olds, edited, new, reading, progress)


def _with_old_edits(cells: Cells, old: Cells, new_row: Ints, likeness: Ints) -> tuple[Cells, Mask]:
    """An edit holds while the file's cell says what it said. If the file has since been changed there, it wins."""
    lapsed, edits, pairings = np.zeros(len(old), bool), [], dict[tuple[int, int], dict[str, str]]()
    for row, texts in old.edits.items():
        target = int(new_row[row])
        before, after = old.locate(row)[0].mailing, cells.locate(target)[0].mailing
        if (key := (id(before), id(after))) not in pairings:
            pairings[key] = paired_columns(before, after)
        was, now = old.original(row), cells.original(target)
        for name, text in texts.items():
            if (column := pairings[key].get(name)) is None:
                lapsed[row] = True
            elif _says_the_same(was[name], now[column], _may_be_abbreviated(after.roles[column], likeness[row])):
                edits.append((target, column, text))
            elif not _says_the_same(text, now[column], abbreviated=False):
                lapsed[row] = True
    return cells.with_edits(edits), lapsed


def _may_be_abbreviated(role: Role, likeness: int) -> bool:
    """Whether the parser has found that the details to which this column belongs are as they were."""
    if role in WHO_ROLES:
        return likeness <= Likeness.MOVED
    if role in WHERE_ROLES:
        return likeness <= Likeness.UPDATED
    return likeness <= Likeness.TWIN and role not in (Role.REF, Role.IGNORE)


def _says_the_same(one: str, other: str, abbreviated: bool) -> bool:
    """Abbreviated words keep their initials. If those differ, words have moved to or from another column."""
    first, second = (re.findall(r"[^\W_]+", fold_text(text)) for text in (one, other))
    return "".join(first) == "".join(second) or (abbreviated and [w[0] for w in first] == [w[0] for w in second])
