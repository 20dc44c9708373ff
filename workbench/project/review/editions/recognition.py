"""Which row of a new edition is which row of the earlier ones.

What a row says comes first. Its ref and its ignored columns only tell twins apart and vouch for a row that has
changed, and only as far as they have held steady for the rest of the list. Its position says nothing.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, chain

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from workbench.core.arrays import (
    Ints,
    Mask,
    first_of_each,
    number_rows,
    offsets_of,
    order_by,
    pairs_with_equal_keys,
    spans,
)
from workbench.core.pairwise import differ, ordered_pair_keys
from workbench.core.progress import Progress
from workbench.core.roles import Role
from workbench.engine import NO_ROW
from workbench.parsing.mailing_list import MailingList
from workbench.project.review.cells import PASSING_ROLES
from workbench.project.review.editions.columns import NOT_DETAILS, cell_codes, differ_in_left_out, lined_up, lines_of
from workbench.project.review.editions.likeness import Details, Likeness
from workbench.settings.schema import Settings

_STEADY = 0.5  # a column is steady if more than this share of the rows known by their details kept their cell
_REWRITTEN = 0.1  # at this share or less it has been written afresh, as the date of the export is
_MOST_PAIRS_FOR_A_VALUE = 400  # a value that would pair more rows than this says nothing about any of them


@dataclass(frozen=True)
class Recognition:
    """An entry for each old row."""

    found: Ints  # its line in the new edition, or the line that has taken its place; else NO_ROW
    likeness: Ints
    twins: Ints  # from 1, and equal for rows that were seen to be the same but for their refs and ignored columns


def recognise(
    olds: Sequence[MailingList], copy_of: Ints, new: MailingList, settings: Settings, progress: Progress
) -> Recognition:
    """`olds` are the list's last edition, then its absent rows. Their last rows are earlier ones again, as edited.

    `copy_of` says which row each of those stands for: a correction may have been made in the file too.
    """
    lists = lined_up(olds, new)
    if not all(one.roles for one in (lists[0], lists[-1])):
        count = sum(one.table.num_rows for one in olds) - len(copy_of)
        return Recognition(np.full(count, NO_ROW), np.full(count, Likeness.UNRELATED), 1 + np.arange(count))
    known = _Search(lists, copy_of, progress).run(settings)
    # An absent row may have a birth date, say, that the last edition lacked and the new one has again.
    for old, start in zip(olds[1:], accumulate(one.table.num_rows for one in olds), strict=False):
        rows = start + np.flatnonzero(known.likeness[start : start + old.table.num_rows] < Likeness.SIMILAR)
        if len(rows):
            differing = differ_in_left_out(old, rows - start, new, known.found[rows], lists[-1].roles)
            known.likeness[rows[differing]] = Likeness.SIMILAR
    return known


@dataclass(frozen=True)
class _OtherCells:
    """The ref and the ignored columns, the steadiest first. A ref that is not steady is blank, and in neither list."""

    ref: Ints
    steady: list[Ints]
    unsteady: list[Ints]


class _Search:
    """A *row* here is a position among the old rows, the edited copies and the new rows, end to end."""

    def __init__(self, lists: Sequence[MailingList], copy_of: Ints, progress: Progress) -> None:
        self._lists, self._progress = lists, progress
        self._starts = offsets_of(np.array([one.table.num_rows for one in lists]))
        self._first_new, total = self._starts[-2:]
        self._count = self._first_new - len(copy_of)
        self._own = np.concatenate([np.arange(self._count), copy_of, np.arange(self._first_new, total)])
        self._is_copy = self._own != np.arange(total)
        self._partner = np.full(total, NO_ROW)
        self._likeness = np.full(self._count, Likeness.UNRELATED, np.int8)

        roles = {name: role for one in lists for name, role in one.roles.items()}
        codes = {}
        for name in roles:
            progress.report("Finding the rows of the last run", 0)
            codes[name] = cell_codes(lists, name)
        self._blank = np.zeros(total, np.int32)
        self._ref = next((codes[name] for name in roles if roles[name] is Role.REF), self._blank)
        self._ignored = [codes[name] for name in roles if roles[name] in (Role.IGNORE, Role.NOTES)]
        # A flag, an age or a date of change may tell twins apart, but is never a sign of someone else.
        self._passing = [codes[name] for name in roles if roles[name] in PASSING_ROLES - {Role.NOTES}]
        self._ref_is_position = all(map(_is_numbered_by_row, (lists[0], lists[-1])))
        details = [codes[name] for name in roles if roles[name] not in NOT_DETAILS]
        self._spelling = number_rows([self._blank, *details])

    def run(self, settings: Settings) -> Recognition:
        originals = np.flatnonzero(~self._is_copy)
        a, b = self._only_pairs(originals, self._spelling[originals])
        others = (*self._ignored, *self._passing, self._ref)
        kept = [column for column in others if self._steadiness(column, a, b) > _REWRITTEN]
        # Nearly every row is the same in all these, and is spared the parsing.
        self._take(*self._only_pairs(originals, number_rows([self._spelling, *kept])[originals]), Likeness.UNCHANGED)
        left = np.flatnonzero(self._is_open(np.arange(len(self._own))))
        twins = self._spelling + 1
        if len(left) and left[0] < self._first_new <= left[-1]:
            with_twins = np.flatnonzero(np.isin(self._spelling, self._spelling[left], kind="table"))
            details = Details(self._parts_of_lists(with_twins), settings, self._progress)
            self._by_details(with_twins, details)
            twins[with_twins] = twins.max() + 1 + details.whole
        found = self._partner[: self._count]
        lines = np.where(found == NO_ROW, NO_ROW, found - self._first_new)
        return Recognition(lines, self._likeness, twins[: self._count])

    def _cells_by_trust(self, a: Ints, b: Ints) -> _OtherCells:
        """Judged by these pairs, which are known by their details alone."""
        # Of two columns that are equally steady, the ref goes last: it is the likelier to have been reassigned.
        rated = [(self._steadiness(column, a, b), column) for column in (*self._ignored, self._ref)]
        ref = self._ref if rated[-1][0] > _STEADY else self._blank
        rated.sort(key=lambda one: -one[0])
        unsteady = [column for share, column in rated if share <= _STEADY and column is not self._ref]
        return _OtherCells(ref, [column for share, column in rated if share > _STEADY], [*unsteady, *self._passing])

    def _steadiness(self, column: Ints, a: Ints, b: Ints) -> float:
        """The share of pairs with a cell on both sides that have the same cell. With no pair to go by, it is 1."""
        before, after = column[: self._first_new], column[self._first_new :]
        if not np.isin(after[after != 0], before, kind="table").any():
            return 0
        was, now = column[a], column[b]
        return (np.count_nonzero((was == now) & (was != 0)) + 1) / (np.count_nonzero((was != 0) & (now != 0)) + 1)

    def _by_details(self, rows: Ints, details: Details) -> None:
        whole, name, who = np.zeros((3, len(self._blank)), np.int32)
        whole[rows], name[rows], who[rows] = details.whole, details.name_as_spelt, details.who
        filled = rows[details.whole != 0]
        originals = filled[~self._is_copy[filled]]
        paired = np.flatnonzero(~self._is_open(np.arange(self._count)) & (whole[: self._count] == 0))
        a, b = self._only_pairs(originals, whole[originals])
        others = self._cells_by_trust(np.append(paired, a), np.append(self._partner[paired], b))
        for among in originals, filled[self._is_copy[filled] | (filled >= self._first_new)]:
            self._tell_apart(among, whole, who, [name, *others.steady, *others.unsteady, self._spelling], others)
            self._pair_in_turn(among, whole, others)
        self._pair_changed(rows, details, others)

    def _tell_apart(self, rows: Ints, whole: Ints, who: Ints, columns: Sequence[Ints], others: _OtherCells) -> None:
        """Pair rows that have the same details and no twin, or that some of the `columns` tell from their twins."""
        a, b = self._only_pairs(rows, whole[rows])
        self._take_if_open(a, b, Likeness.UNCHANGED, who, others)
        waiting, is_new = self._is_open(rows), rows >= self._first_new
        rows = rows[np.isin(whole[rows], np.intersect1d(whole[rows[waiting & is_new]], whole[rows[waiting & ~is_new]]))]
        news = rows[rows >= self._first_new]
        # By all the columns, then without the least trusted, and so on; then by each alone.
        leading = list(accumulate((column[rows] for column in columns), _numbered_with, initial=whole[rows]))
        for keys in chain(leading[:0:-1], (_numbered_with(whole[rows], column[rows]) for column in columns[1:])):
            self._progress.check()
            a, b = self._only_pairs(rows, keys)
            if not len(open_pairs := np.flatnonzero(self._is_open(a) & self._is_open(b))):
                continue
            a, b = a[open_pairs], b[open_pairs]
            # Where a steady cell has gone to another twin, either that cell or the rest may have moved.
            crossed = np.zeros(len(a), bool)
            for column in others.steady:
                crossed |= differ(column, a, b) & np.isin(
                    ordered_pair_keys(whole[a], column[a]), ordered_pair_keys(whole[news], column[news])
                )
            self._take_if_open(a, b, np.where(crossed, Likeness.TWIN, Likeness.UNCHANGED), who, others)

    def _take_if_open(self, a: Ints, b: Ints, likeness: Likeness | Ints, who: Ints, others: _OtherCells) -> None:
        taken = self._is_open(a) & self._is_open(b) & ~self._is_another_record(a, b, who, others)
        taken &= ~self._has_anothers_cell(a, b, others)
        self._take(a[taken], b[taken], np.broadcast_to(likeness, len(a))[taken])

    def _is_another_record(self, a: Ints, b: Ints, who: Ints, others: _OtherCells) -> Mask:
        """A twin who has not been seen before: it has a ref that no old row had, and there is a second sign.

        Either another steady cell differs too, or the old ref and name are on another row, which has changed.
        """
        ref, news = others.ref, np.flatnonzero(self._partner[self._first_new :] == NO_ROW) + self._first_new
        unseen: Mask = differ(ref, a, b) & ~np.isin(ref[b], ref[: self._first_new])
        differences = np.sum([differ(column, a, b) for column in (self._blank, *others.steady)], axis=0)
        lives_on = (who[a] != 0) & np.isin(ordered_pair_keys(who[a], ref[a]), ordered_pair_keys(who[news], ref[news]))
        return unseen & ((differences > 1) | lives_on)

    def _has_anothers_cell(self, a: Ints, b: Ints, others: _OtherCells) -> Mask:
        """The new row has a steady ignored cell that only one old row had, and that row is still unaccounted for."""
        anothers = np.zeros(len(a), bool)
        for column in others.steady:
            if column is not others.ref and (changed := differ(column, a, b)).any():
                olds = column[: self._count]
                sole = (np.bincount(olds)[olds] == 1) & (self._partner[: self._count] == NO_ROW)
                anothers |= changed & np.isin(column[b], olds[sole])
        return anothers

    def _pair_in_turn(self, rows: Ints, whole: Ints, others: _OtherCells) -> None:
        """Pair the twins that nothing tells apart, unless their other cells showed that they were two records.

        It is a guess, and said to be one, if they were spelt differently or one of them has gone.
        """
        rows = rows[self._is_open(rows)]
        cells, exactly = np.zeros((2, len(self._blank)), np.int32)
        cells[rows] = number_rows([column[rows] for column in (whole, *others.steady, *others.unsteady)])
        exactly[rows] = number_rows([cells[rows], self._spelling[rows]])
        taken = []
        for columns in [exactly], [whole, *others.steady]:
            left = rows[self._is_open(rows)]
            twins, is_new = number_rows([column[left] for column in columns]), left >= self._first_new
            olds, news = (np.bincount(twins[side], minlength=len(left)) for side in (~is_new, is_new))
            order, first = order_by([twins, is_new]), offsets_of(olds + news)[:-1]
            a, b = (order[spans(starts, np.minimum(olds, news))] for starts in (first, first + olds))
            eldest = left[first_of_each(twins)[twins]]
            unlike, respelt = (
                np.isin(twins[a], twins[~is_new & (one[left] != one[eldest])]) for one in (cells, exactly)
            )
            self._take(
                left[a[~unlike]], left[b[~unlike]], np.where(respelt, Likeness.TWIN, Likeness.UNCHANGED)[~unlike]
            )
            taken.append(left[a[~unlike]])
        gone, paired = rows[self._is_open(rows) & (rows < self._starts[1])], np.concatenate(taken)
        self._likeness[self._own[paired[np.isin(exactly[paired], exactly[gone])]]] = Likeness.TWIN

    def _pair_changed(self, rows: Ints, details: Details, others: _OtherCells) -> None:
        """Pair each row that is left with the one most like it. Of two equally like it, neither is sure."""
        ref, places = others.ref[rows], np.flatnonzero(self._is_open(rows) & ~self._is_copy[rows])
        is_new = rows[places] >= self._first_new
        found = [np.array(_sharing(key[places], is_new)) for key in details.keys(ref)]
        a, b = places[np.unique(np.concatenate(found, axis=1), axis=1)]
        likeness, signs = details.compare(a, b, ref, self._ref_is_position)
        likeness[(likeness < Likeness.SIMILAR) & self._has_anothers_cell(rows[a], rows[b], others)] = Likeness.SIMILAR
        rank = number_rows([likeness, signs.max(initial=0) - signs])
        for step in np.unique(rank[likeness != Likeness.UNRELATED]):
            self._progress.check()
            equal = np.flatnonzero(rank == step)
            equal = equal[self._is_open(rows[a[equal]]) & self._is_open(rows[b[equal]])]
            alone = (np.bincount(a[equal])[a[equal]] == 1) & (np.bincount(b[equal])[b[equal]] == 1)
            self._take(rows[a[equal[alone]]], rows[b[equal[alone]]], likeness[equal[alone]])
            for pair in equal[~alone]:
                old, new = rows[a[pair : pair + 1]], rows[b[pair : pair + 1]]
                if self._partner[old[0]] == self._partner[new[0]] == NO_ROW:
                    self._take(old, new, max(likeness[pair], Likeness.SIMILAR))

    def _take(self, olds: Ints, news: Ints, likeness: Likeness | Ints) -> None:
        olds = self._own[olds]
        self._partner[olds], self._partner[news], self._likeness[olds] = news, olds, likeness

    def _is_open(self, rows: Ints) -> Mask:
        unpaired: Mask = self._partner[self._own[rows]] == NO_ROW
        return unpaired

    def _only_pairs(self, rows: Ints, keys: Ints) -> tuple[Ints, Ints]:
        """The old and the new row of each key that has just one of each."""
        a, b = _sharing(keys + 1, rows >= self._first_new, most_pairs=1)
        return rows[a], rows[b]

    def _parts_of_lists(self, rows: Ints) -> list[MailingList]:
        return [
            lines_of(one, rows[(rows >= start) & (rows < end)] - start)
            for one, start, end in zip(self._lists, self._starts, self._starts[1:], strict=False)
        ]


def _is_numbered_by_row(mailing: MailingList) -> bool:
    numbers = pa.chunked_array([np.arange(1, mailing.table.num_rows + 1)]).cast(pa.string())
    return any(pc.utf8_ltrim(mailing.table[name], "0 ").equals(numbers) for name in mailing.columns(Role.REF))


def _numbered_with(numbers: Ints, column: Ints) -> Ints:
    return number_rows([numbers, column])


def _sharing(keys: Ints, is_new: Mask, most_pairs: int = _MOST_PAIRS_FOR_A_VALUE) -> tuple[Ints, Ints]:
    """The positions of every old and new row that have the same key, other than 0."""
    size = int(keys.max(initial=0)) + 1
    olds, news = np.bincount(keys[~is_new], minlength=size), np.bincount(keys[is_new], minlength=size)
    a = np.flatnonzero(~is_new & (keys != 0) & (olds * news <= most_pairs)[keys])
    b = np.flatnonzero(is_new)
    old, new = pairs_with_equal_keys(keys[a], keys[b])
    return a[old], b[new]
