"""Which new list is the next edition of which old one. Their order in the job says nothing."""

from collections.abc import Sequence
from itertools import product

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from workbench.core.roles import Role
from workbench.files.loading import LoadedList
from workbench.parsing.mailing_list import MailingList
from workbench.project.review.cells import ABSENT, Cells
from workbench.project.review.editions.columns import WHERE_ROLES, WHO_ROLES, joined_text, lines_of

_ROWS_SAMPLED = 2000
# What two lists' rows may have in common. Each way is worth up to 1, for lists with just the same rows.
_WAYS_OF_SHARING = (WHO_ROLES, (*WHO_ROLES, *WHERE_ROLES), (Role.REF, *WHO_ROLES))
_FOR_THE_PATH, _FOR_THE_NAME, _FOR_THE_HEADINGS, _FOR_THE_ROLE = 0.3, 0.2, 0.2, 0.05

Label = tuple[str, str, str]


def next_owners(old: Cells, lists: Sequence[LoadedList]) -> list[int]:
    """For each old segment, the index of the new list that it belongs to, or ABSENT."""
    olds: dict[Label, MailingList] = {}
    for segment in sorted(old.segments, key=lambda segment: (segment.owner == ABSENT, segment.added)):
        olds.setdefault(_label(segment.mailing), segment.mailing)
    news = [one.mailing for one in lists]
    files = {_label(one.mailing): one.sha256 for one in old.lists}
    owner: dict[Label, int] = {}

    def still_open() -> list[tuple[Label, int]]:
        pairs = product(olds.keys() - owner.keys(), set(range(len(news))) - set(owner.values()))
        return [(label, index) for label, index in sorted(pairs) if _may_follow(olds[label], news[index])]

    for label, index in still_open():
        if (label, files.get(label)) == (_label(news[index]), lists[index].sha256):
            owner[label] = index
    pairs = still_open()
    if len({label for label, _ in pairs}) < len(pairs) or len({index for _, index in pairs}) < len(pairs):
        samples = {label: _texts(_sampled(olds[label])) for label in dict(pairs)}
        shared: dict[tuple[Label, int], float] = {}
        for index in {index for _, index in pairs}:
            texts = _texts(news[index])
            shared |= {pair: _shared(olds[pair[0]], samples[pair[0]], texts) for pair in pairs if pair[1] == index}
        pairs.sort(key=lambda pair: -shared[pair] - _outward_likeness(olds[pair[0]], news[pair[1]]))
    for label, index in pairs:
        if label not in owner and index not in owner.values():
            owner[label] = index
    return [owner.get(_label(segment.mailing), ABSENT) for segment in old.segments]


def _label(mailing: MailingList) -> Label:
    return mailing.source.path, mailing.name, mailing.source.role


def _may_follow(old: MailingList, new: MailingList) -> bool:
    """A suppression list holds the same people as a list to mail, and is still not that list."""
    same_kind = (old.source.role == "suppress") == (new.source.role == "suppress")
    return same_kind or old.source.path == new.source.path


def _outward_likeness(old: MailingList, new: MailingList) -> float:
    return (
        _FOR_THE_PATH * (old.source.path == new.source.path)
        + _FOR_THE_NAME * (old.name == new.name)
        + _FOR_THE_HEADINGS * (old.roles.keys() == new.roles.keys())
        + _FOR_THE_ROLE * (old.source.role == new.source.role)
    )


def _sampled(mailing: MailingList) -> MailingList:
    count = mailing.table.num_rows
    return lines_of(mailing, np.arange(0, count, count // _ROWS_SAMPLED + 1))


def _texts(mailing: MailingList) -> list[pa.ChunkedArray]:
    return [pc.utf8_upper(pc.replace_substring(joined_text(mailing, roles), " ", "")) for roles in _WAYS_OF_SHARING]


def _shared(old: MailingList, samples: Sequence[pa.ChunkedArray], texts: Sequence[pa.ChunkedArray]) -> float:
    """The rows in both lists as a share of the rows in either, estimated for each way of sharing and summed."""
    total = 0.0
    for sample, text in zip(samples, texts, strict=True):
        sought = pc.unique(sample.filter(pc.not_equal(sample, "")))
        found = len(pc.unique(text.filter(pc.is_in(text, sought))))
        both = min(old.table.num_rows * found / max(len(sought), 1), len(text))
        total += both / max(old.table.num_rows + len(text) - both, 1)
    return total
