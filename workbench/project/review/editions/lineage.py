"""The cells of the next run: the new lists, with the old edits, added rows and absent rows."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import product

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from workbench.core.arrays import Ints, Mask, offsets_of, to_numpy
from workbench.core.progress import Progress
from workbench.core.roles import CONTACT_ROLES, STREET_ROLES, Role
from workbench.core.store.tables import same_cells
from workbench.engine import NO_ROW
from workbench.files.loading import LoadedList
from workbench.parsing.mailing_list import MailingList
from workbench.project.review.cells import ABSENT, Cells, Segment, blank_segment
from workbench.project.review.editions.columns import ENVELOPE_ROLES, joined_text, lines_of, paired_columns
from workbench.project.review.editions.edits import carried_picks, with_old_edits
from workbench.project.review.editions.likeness import Likeness
from workbench.project.review.editions.lists import next_owners
from workbench.project.review.editions.recognition import Recognition, recognise
from workbench.project.review.ledger import NO_ROWS
from workbench.project.review.state import Pick, Review
from workbench.settings.schema import Settings


@dataclass(frozen=True)
class Lineage:
    """New cells, and what became of each old row."""

    cells: Cells
    new_row: Ints  # the row that has its decisions: itself, in its list or absent. NO_ROW if it is forgotten
    successor: Ints  # the row of the new lists that it is, or that has taken its place; else NO_ROW
    likeness: Ints  # to its successor
    lapsed: Mask  # an edit or a picked value no longer fits it
    picks: tuple[Pick, ...]  # by new row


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
            successor[rows], likeness[rows] = np.append(new_rows, [NO_ROW])[known.found], known.likeness
            # Forget a twin, and it would be taken for the other when it came back alone.
            for twins in known.twins, earlier.ledger.found_group[rows]:
                worth_keeping[rows] |= np.isin(twins, twins[earlier.worked_on[rows]], kind="table") & (twins != 0)
        added = [row for index in mine if old.segments[index].added for row in _fitting(old, index, loaded.mailing)]
        if added:
            successor[added] = placed(blank_segment(loaded.mailing, owner, len(added)))
            likeness[added] = Likeness.UNCHANGED
    _follow_between_lists(earlier, owners, segments, successor, likeness, progress)
    new_row = np.where(likeness <= Likeness.MOVED, successor, np.int32(NO_ROW))
    for index, (segment, owner) in enumerate(zip(old.segments, owners, strict=True)):
        rows = old.rows_in(index)
        if len(lines := np.flatnonzero(worth_keeping[rows] & (new_row[rows] == NO_ROW))):
            home = segment.mailing if owner == ABSENT else lists[owner].mailing
            mailing = replace(lines_of(segment.mailing, lines), name=home.name, source=home.source)
            new_row[rows[lines]] = placed(Segment(mailing, ABSENT, segment.added))
    cells, lapsed = with_old_edits(Cells(tuple(lists), tuple(segments)), old, new_row, likeness)
    picks, unpicked = carried_picks(earlier.standing_picks, cells, old, new_row, likeness)
    lapsed[unpicked] = True
    return Lineage(cells, new_row, successor, likeness, lapsed, picks)


def _fitting(old: Cells, segment: int, new: MailingList) -> list[int]:
    """The added rows whose name and address have columns to go in. The others wait, since nothing else holds them."""
    before = old.segments[segment].mailing
    pairs = paired_columns(before, new)
    lost = {name for name, role in before.roles.items() if name not in pairs and role in ENVELOPE_ROLES}
    return [row for row in old.rows_in(segment).tolist() if lost.isdisjoint(old.edits.get(row, ()))]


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
    old, starts = earlier.cells, offsets_of(np.array([len(segment) for segment in news]))
    # A record on another suppression list is another request to stop.
    movable = [index for index, segment in enumerate(old.segments) if _is_mail_from_file(segment)]
    for owner, (start, new) in product(sorted({owners[index] for index in movable}), zip(starts, news, strict=False)):
        if owner == new.owner or not _is_mail_from_file(new):
            continue
        befores, lost = [], []
        for index in (index for index in movable if owners[index] == owner):
            mailing, rows = old.segments[index].mailing, old.rows_in(index)
            lines = np.flatnonzero(likeness[rows] > Likeness.MOVED)
            if earlier.worked_on[rows[lines]].any():
                lines = lines[_has_more_than_a_name(lines_of(mailing, lines), new.mailing)]
                befores.append(lines_of(mailing, lines))
                lost.append(rows[lines])
        if not sum(map(len, lost)):
            continue
        claimed = successor[likeness <= Likeness.MOVED]
        if len(free := np.flatnonzero(~np.isin(start + np.arange(len(new)), claimed, kind="table"))):
            known = recognise(befores, NO_ROWS, lines_of(new.mailing, free), _how_to_read(earlier), progress)
            same = known.likeness <= Likeness.TWIN
            rows, found = np.concatenate(lost)[same], start + free[known.found[same]]
            mistaken = np.isin(successor, found, kind="table")
            successor[mistaken], likeness[mistaken] = NO_ROW, Likeness.UNRELATED
            successor[rows], likeness[rows] = found, known.likeness[same]


def _is_mail_from_file(segment: Segment) -> bool:
    return segment.mailing.source.role == "mail" and not segment.added


def _has_more_than_a_name(old: MailingList, new: MailingList) -> Mask:
    """The old rows with an address, phone or email that the new list could bear out."""
    paired = {old.roles[name] for name in paired_columns(old, new)}
    roles = paired & {*STREET_ROLES, *CONTACT_ROLES} | ({Role.ADDRESS} if Role.NAME_AND_ADDRESS in paired else set())
    return to_numpy(pc.not_equal(pc.utf8_trim_whitespace(joined_text(old, roles)), ""))


def _how_to_read(earlier: Review) -> Settings:
    """Only how cells are read matters. A looser or tighter matching must not change who is who."""
    ran = earlier.result.settings
    return Settings(
        nationality=earlier.result.nationality, channel=ran.channel, words=ran.words, names=ran.names, engine=ran.engine
    )
