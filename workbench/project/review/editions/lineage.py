"""The cells of the next run: the new lists, with the old edits, added rows and absent rows."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import product

import numpy as np
import pyarrow as pa

from workbench.core.arrays import Ints, Mask, offsets_of
from workbench.core.progress import Progress
from workbench.core.roles import Role
from workbench.core.store.tables import same_cells
from workbench.engine import NO_ROW
from workbench.files.loading import LoadedList
from workbench.parsing.mailing_list import MailingList
from workbench.parsing.text.folding import fold_text
from workbench.project.review.cells import ABSENT, Cells, Segment, blank_segment
from workbench.project.review.editions.columns import WHERE_ROLES, WHO_ROLES, lines_of, paired_columns
from workbench.project.review.editions.likeness import Likeness
from workbench.project.review.editions.lists import next_owners
from workbench.project.review.editions.recognition import Recognition, recognise
from workbench.project.review.ledger import NO_ROWS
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
    _follow_between_lists(earlier, owners, segments, successor, likeness, progress)
    new_row = np.where(likeness <= Likeness.MOVED, successor, np.int32(NO_ROW))
    for index, (segment, owner) in enumerate(zip(old.segments, owners, strict=True)):
        rows = old.rows_in(index)
        if len(lines := np.flatnonzero(worth_keeping[rows] & (new_row[rows] == NO_ROW))):
            home = segment.mailing if owner == ABSENT else lists[owner].mailing
            mailing = replace(lines_of(segment.mailing, lines), name=home.name, source=home.source)
            new_row[rows[lines]] = placed(Segment(mailing, ABSENT, segment.added))
    cells, lapsed = _with_old_edits(Cells(tuple(lists), tuple(segments)), old, new_row, likeness)
    return Lineage(cells, new_row, successor, likeness, lapsed)


def _recognised(earlier: Review, segments: list[int], rows: Ints, new: MailingList, progress: Progress) -> Recognition:
    """`rows` are those of the `segments`."""
    old = earlier.cells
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
    return recognise(olds, edited, new, _how_to_read(earlier), progress)


def _follow_between_lists(
    earlier: Review, owners: list[int], news: list[Segment], successor: Ints, likeness: Ints, progress: Progress
) -> None:
    """Fill in the rows that have gone unchanged to another list, as when two lists are sent as one."""
    starts = offsets_of(np.array([len(segment) for segment in news]))
    for (index, old), (start, new) in product(enumerate(earlier.cells.segments), zip(starts, news, strict=False)):
        # A record on another suppression list is another request to stop.
        if old.added or new.added or new.owner == owners[index] or {_role(old), _role(new)} != {"mail"}:
            continue
        rows = earlier.cells.rows_in(index)
        lost = np.flatnonzero(likeness[rows] > Likeness.MOVED)
        if not earlier.worked_on[rows[lost]].any():
            continue
        claimed = successor[likeness <= Likeness.MOVED]
        if len(free := np.flatnonzero(~np.isin(start + np.arange(len(new)), claimed, kind="table"))):
            before, after = lines_of(old.mailing, lost), lines_of(new.mailing, free)
            known = recognise([before], NO_ROWS, after, _how_to_read(earlier), progress)
            same = known.likeness <= Likeness.TWIN
            found = start + free[known.found[same]]
            mistaken = np.isin(successor, found, kind="table")
            successor[mistaken], likeness[mistaken] = NO_ROW, Likeness.UNRELATED
            successor[rows[lost[same]]], likeness[rows[lost[same]]] = found, known.likeness[same]


def _role(segment: Segment) -> str:
    return segment.mailing.source.role


def _how_to_read(earlier: Review) -> Settings:
    """Only how cells are read matters. A looser or tighter matching must not change who is who."""
    ran = earlier.result.settings
    return Settings(nationality=earlier.result.nationality, words=ran.words, names=ran.names, engine=ran.engine)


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
            column = pairings[key].get(name)
            if column is not None and _still_fits(was[name], now[column], after.roles[column], likeness[row]):
                edits.append((target, column, text))
            elif column is None or _words(text) != _words(now[column]):
                lapsed[row] = True
    return cells.with_edits(edits), lapsed


def _still_fits(was: str, now: str, role: Role, likeness: int) -> bool:
    """Whether an edit to a cell that said `was` is still an edit to the cell that says `now`."""
    in_address = role in (*WHERE_ROLES, Role.REGION, Role.COUNTRY, Role.DELIVERY_POINT)
    if in_address and likeness == Likeness.MOVED:
        return False
    # Where the parser found no change, words may have been abbreviated. They keep their initials, unless they have
    # moved to or from another column.
    parsed_alike = (
        in_address or role in WHO_ROLES or (likeness <= Likeness.TWIN and role not in (Role.REF, Role.IGNORE))
    )
    first, second = _words(was), _words(now)
    return "".join(first) == "".join(second) or (parsed_alike and [w[0] for w in first] == [w[0] for w in second])


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", fold_text(text))
