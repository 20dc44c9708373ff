"""Finds the ignored columns that tell many matched rows apart."""

from collections.abc import Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from workbench.core.arrays import Ints, Mask, evenly_spaced, to_numpy
from workbench.core.headings import find_heading
from workbench.core.pairwise import ordered_pair_keys
from workbench.core.roles import Role
from workbench.engine.batch import Batch
from workbench.engine.result import NO_GROUP, Notice, RoleOffer
from workbench.parsing.heading_languages import reading_headings
from workbench.parsing.mailing_list import MailingList
from workbench.parsing.roles.by_content import sample_of
from workbench.parsing.roles.by_heading import is_foreign
from workbench.parsing.roles.telling import may_tell_apart
from workbench.parsing.text.cleaning import without_fillers

_SAMPLE_PAIRS = 200
_LEAST_SHARE = 0.1  # of the matched pairs
_FEWEST_PAIRS = 2
_MOST_COLUMNS = 200
_MOST_NOTICES = 3


def telling_columns(batch: Batch, group: Ints) -> Iterator[Notice]:
    """A notice for each such column of each list, the most telling first. The user's own `ignore` is left alone."""
    for index, one in enumerate(batch.lists):
        names = [name for name in one.columns(Role.IGNORE) if _is_open(name, one)][:_MOST_COLUMNS]
        if not names:
            continue
        start, end = batch.starts[index : index + 2]
        pairs = _neighbours_in_groups(group[start:end], batch.ref_order[start:end])
        sampled = pairs[:, evenly_spaced(pairs.shape[1], _SAMPLE_PAIRS)]
        told = {name: int(_differ(_picked(one.table[name], sampled)).sum()) for name in names}
        least = max(_FEWEST_PAIRS, _LEAST_SHARE * sampled.shape[1])
        telling = [name for name in names if told[name] >= least and _may_tell_apart(name, one)]
        for name in sorted(telling, key=lambda name: -told[name])[:_MOST_NOTICES]:
            rows = np.unique(pairs[:, _differ(one.table[name].take(pairs.ravel()).combine_chunks())]) + start
            yield Notice(
                f'Matched rows of {one.name} that differ in the ignored column "{name}": {len(rows):,}. '
                f"If they are not duplicates, give it the role {Role.KEEP_APART}.",
                rows.astype(np.int32),
                RoleOffer(index, name, Role.KEEP_APART),
            )


def _is_open(name: str, one: MailingList) -> bool:
    with reading_headings(one.roles):
        return not is_foreign(name) and find_heading(name, one.source.columns) is None


def _may_tell_apart(name: str, one: MailingList) -> bool:
    used = [other for other, role in one.roles.items() if role is not Role.IGNORE]
    with reading_headings(one.roles):
        return may_tell_apart(name, sample_of(one.table[name]), (sample_of(one.table[other]) for other in used))


def _neighbours_in_groups(group: Ints, order: Ints) -> Ints:
    """Two rows of equal length: each member of a group over the next one."""
    rows = np.flatnonzero(group != NO_GROUP)
    rows = rows[np.argsort(ordered_pair_keys(group[rows], order[rows]))]
    pairs: Ints = np.stack([rows[:-1], rows[1:]])[:, group[rows[:-1]] == group[rows[1:]]]
    return pairs


def _picked(cells: pa.ChunkedArray, pairs: Ints) -> pa.Array:
    # Taking rows would first copy the column into one piece.
    return pa.array([cells[row] for row in pairs.ravel().tolist()], pa.string())


def _differ(cells: pa.Array) -> Mask:
    """For the pairs' first cells followed by their second ones: where both are filled, with different words."""
    plain = pc.replace_substring_regex(pc.utf8_lower(without_fillers(cells)), r"[^\pL\pN]", "")
    first, second = plain[: len(plain) // 2], plain[len(plain) // 2 :]
    return to_numpy(pc.and_(pc.not_equal(first, second), pc.and_(pc.not_equal(first, ""), pc.not_equal(second, ""))))
