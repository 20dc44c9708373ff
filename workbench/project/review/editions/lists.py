"""Which new list is the next edition of which old one. Their order in the job says nothing."""

from collections.abc import Sequence
from functools import cache
from itertools import product

import pyarrow as pa
import pyarrow.compute as pc

from workbench.core.arrays import evenly_spaced
from workbench.core.roles import Role
from workbench.files.loading import LoadedList
from workbench.parsing.mailing_list import MailingList
from workbench.project.review.cells import ABSENT, Cells
from workbench.project.review.editions.columns import WHERE_ROLES, WHO_ROLES, joined_text, lines_of

_ROWS_SAMPLED = 2000
# What two lists' rows may have in common. Each way is worth up to 1, for lists with just the same rows.
_BY_REF = (Role.REF, *WHO_ROLES)
_WAYS_OF_SHARING = (WHO_ROLES, (*WHO_ROLES, *WHERE_ROLES), _BY_REF)
_FOR_THE_PATH, _FOR_THE_NAME, _FOR_THE_HEADINGS, _FOR_THE_ROLE = 0.3, 0.2, 0.2, 0.05
_LEAST_RECORDS_KEPT = 0.5  # by a suppression list that has a new name

Label = tuple[str, str, str]


def next_owners(old: Cells, lists: Sequence[LoadedList]) -> list[int]:
    """For each old segment, the index of the new list that it belongs to, or ABSENT."""
    olds: dict[Label, MailingList] = {}
    for segment in sorted(old.segments, key=lambda segment: (segment.owner == ABSENT, segment.added)):
        olds.setdefault(_label(segment.mailing), segment.mailing)
    news = [one.mailing for one in lists]
    files_run = {_label(one.mailing): one.sha256 for one in old.lists}
    owner: dict[Label, int] = {}

    @cache
    def found(label: Label, index: int, roles: tuple[Role, ...]) -> float:
        return _share_found(_text(_sampled(olds[label]), roles), new_text(index, roles))

    @cache
    def new_text(index: int, roles: tuple[Role, ...]) -> pa.ChunkedArray:
        return _text(news[index], roles)

    def is_certain(label: Label, index: int) -> bool:
        """Suppression lists may hold the same people for other reasons, so their rows do not outweigh their paths."""
        return label == _label(news[index]) and (
            _suppresses(news[index]) or files_run.get(label) == lists[index].sha256
        )

    def may_follow(label: Label, index: int) -> bool:
        before, after = olds[label], news[index]
        if before.source.path == after.source.path:
            return True
        if _suppresses(before) != _suppresses(after):
            return False
        if before.name == after.name:
            return True
        if _suppresses(before):
            return label in files_run and found(label, index, _BY_REF) >= _LEAST_RECORDS_KEPT
        in_its_place = label in files_run and before.source.role == after.source.role
        return in_its_place or any(found(label, index, roles) for roles in _WAYS_OF_SHARING[1:])

    def likeness(label: Label, index: int) -> float:
        before, after = olds[label].table.num_rows, news[index].table.num_rows
        in_both = [min(before * found(label, index, roles), after) for roles in _WAYS_OF_SHARING]
        shared = sum(both / max(before + after - both, 1) for both in in_both)
        return shared + _outward_likeness(olds[label], news[index])

    for test in is_certain, may_follow:
        still_open = product(olds.keys() - owner.keys(), set(range(len(news))) - set(owner.values()))
        pairs = [pair for pair in sorted(still_open) if test(*pair)]
        if any(len(set(side)) < len(pairs) for side in zip(*pairs, strict=True)):
            pairs.sort(key=lambda pair: -likeness(*pair))
        for label, index in pairs:
            if label not in owner and index not in owner.values():
                owner[label] = index
    return [owner.get(_label(segment.mailing), ABSENT) for segment in old.segments]


def _label(mailing: MailingList) -> Label:
    return mailing.source.path, mailing.name, mailing.source.role


def _suppresses(mailing: MailingList) -> bool:
    return mailing.source.role == "suppress"


def _outward_likeness(old: MailingList, new: MailingList) -> float:
    return (
        _FOR_THE_PATH * (old.source.path == new.source.path)
        + _FOR_THE_NAME * (old.name == new.name)
        + _FOR_THE_HEADINGS * (old.roles.keys() == new.roles.keys())
        + _FOR_THE_ROLE * (old.source.role == new.source.role)
    )


def _sampled(mailing: MailingList) -> MailingList:
    return lines_of(mailing, evenly_spaced(mailing.table.num_rows, _ROWS_SAMPLED))


def _text(mailing: MailingList, roles: Sequence[Role]) -> pa.ChunkedArray:
    return pc.utf8_upper(pc.replace_substring(joined_text(mailing, roles), " ", ""))


def _share_found(sample: pa.ChunkedArray, text: pa.ChunkedArray) -> float:
    sought = pc.unique(sample.filter(pc.not_equal(sample, "")))
    return len(pc.unique(text.filter(pc.is_in(text, sought)))) / max(len(sought), 1)
