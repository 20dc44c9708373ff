"""Tells a slip in a name from another person's name, among those who share a piece of mail.

These tests are looser than the matcher's, since a wrong answer here words an envelope and drops no row.
"""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from rapidfuzz.distance import OSA, Prefix
from rapidfuzz.process import cpdist

from workbench.core.arrays import Ints, Mask, to_numpy
from workbench.parsing.names.forenames import KNOWN_BIRTHS, census
from workbench.parsing.names.tables import KNOWN_SURNAME, surname_table

COMMON_BIRTHS = 10 * KNOWN_BIRTHS  # a name in its own right, however near another
MOST_SLIPS = 2  # between spellings of one name; a name that differs more has been changed
_COMMON_SURNAME = 20_000  # bearers
_FAR_RARER = 50  # Petar is a name, but beside Peter it is likelier a slip
_SHORTEST_WITH_A_SLIP = 4
_SHORTEST_WITH_TWO = 6
_SHORTEST_CUT = 3  # Val, of Valerie. It must lose as many letters too, since Paul is not short for Paula


def slips_between(one: pa.Array, other: pa.Array) -> Ints:
    """Counted to one more than `MOST_SLIPS`."""
    return cpdist(one.to_pylist(), other.to_pylist(), scorer=OSA.distance, score_cutoff=MOST_SLIPS)


def spell_one_forename(one: pa.Array, other: pa.Array, cut: bool = True) -> Mask:
    """Serek and Derek, Mralene and Marleene, D and Savid and, with `cut`, Val and Valerie; but not Jean and Jen."""
    slips = slips_between(one, other)
    rarer, commoner = np.sort([census().births_of(side).astype(np.int64) for side in (one, other)], axis=0)
    shorter, longer = np.sort([to_numpy(pc.utf8_length(side)) for side in (one, other)], axis=0)
    is_unlikely = (rarer < KNOWN_BIRTHS) | ((rarer < COMMON_BIRTHS) & (rarer * _FAR_RARER <= commoner))
    one_slip = (slips == 1) & is_unlikely & (longer >= _SHORTEST_WITH_A_SLIP)
    two_slips = (slips == 2) & (rarer < KNOWN_BIRTHS) & (commoner < COMMON_BIRTHS) & (shorter >= _SHORTEST_WITH_TWO)
    is_cut = (cpdist(one.to_pylist(), other.to_pylist(), scorer=Prefix.similarity) == shorter) & (
        np.minimum(shorter, longer - shorter) >= _SHORTEST_CUT
    )
    alike: Mask = one_slip | two_slips | (is_cut & cut) | _mends(one, other)
    return alike


def spell_one_surname(one: pa.Array, other: pa.Array) -> Mask:
    """Wickham and Wcikham, or Wilwman and Wlieman; but not Barker and Parker."""
    slips = slips_between(one, other)
    rarer = np.minimum(*(surname_table().count(side) for side in (one, other)))
    longer = np.maximum(*(to_numpy(pc.utf8_length(side)) for side in (one, other)))
    most_slips = (longer >= _SHORTEST_WITH_A_SLIP).astype(int) + (longer >= _SHORTEST_WITH_TWO)
    alike: Mask = (slips <= most_slips) & (rarer < np.where(slips > 1, KNOWN_SURNAME, _COMMON_SURNAME))
    return alike


def _mends(initial: pa.Array, name: pa.Array) -> Mask:
    """Whether an initial, in place of its first letter, makes a common name of an unknown one."""
    mended = pc.binary_join_element_wise(initial, pc.utf8_slice_codeunits(name, 1), "")
    is_mended = (census().births_of(name) < KNOWN_BIRTHS) & (census().births_of(mended) >= COMMON_BIRTHS)
    mends: Mask = is_mended & (to_numpy(pc.utf8_length(initial)) == 1)
    return mends
