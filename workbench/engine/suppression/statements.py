"""Sorts what rows say into sets that can each be searched for at once. A row may be in several."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pyarrow.compute as pc

from workbench.core.arrays import Ints, Mask, to_numpy
from workbench.engine.hits import Detail
from workbench.engine.suppression.exclusions import Exclusions
from workbench.engine.suppression.rows import RowFacts
from workbench.parsing.names.parse import Names

_LASTING = (Detail.DECEASED, Detail.OPTED_OUT)


@dataclass(frozen=True)
class Statement:
    rows: RowFacts  # with the cause, and the half, that each suppressor gives in this set
    suppressors: Mask
    mail: Mask  # the rows that they are tried against


def statements(own: Exclusions, rows: RowFacts) -> Iterator[Statement]:
    """Those that have any suppressors."""
    whole, of_half = own.of_whole, own.of_halves.any(axis=0)
    none, left = np.zeros_like(whole), np.equal(whole, Detail.GONE_AWAY)
    lasting = np.isin(whole, _LASTING)
    records = rows.fields.batch.rows_of("suppress") & ~left & ((whole != 0) | ~of_half)
    sets = [(whole, none, lasting | records, open_rows(own, rows)), (whole, none, left, whole == 0)]
    # A joint name that has lost one person may lose the other, so rows that name different people must meet.
    joint = np.flatnonzero(of_half)
    first = np.where(_first_sorts_first(rows.names, joint), 1, 2)
    for person in (first, 3 - first) if len(joint) else ():
        detail, half = none.copy(), none.copy()
        detail[joint] = own.of_halves[person - 1, joint]
        half[joint] = person * (detail[joint] != 0)
        sets.append((detail, half, half != 0, open_rows(own, rows)))
    for detail, half, suppressors, mail in sets:
        if suppressors.any():
            yield Statement(rows.saying(detail, half), suppressors, mail & rows.in_mail & ~suppressors)


def open_rows(own: Exclusions, rows: RowFacts) -> Mask:
    """The mail rows that a hit may stop, or pass through: a row that is only gone away may lead to the new address."""
    return rows.in_mail & ~np.isin(own.of_whole, _LASTING)


def _first_sorts_first(names: Names, joint: Ints) -> Mask:
    """An order of a couple's two people that does not depend on which was written first."""
    gender, other = names.gender[joint], names.partner_gender[joint]
    forenames = (column.values.take(column.codes[joint]) for column in (names.forename, names.partner_forename))
    by_forename = to_numpy(pc.less_equal(*forenames))
    return np.where(gender == other, by_forename, (gender == 1) | (other == 2))
