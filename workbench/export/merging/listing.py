"""The `list` rule: every different value of a record's rows, in one cell."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from workbench.core.arrays import Ints, Mask, first_of_each, flags_at, number_rows, run_starts, to_numpy
from workbench.core.coded import Coded
from workbench.export.merging.donors import Donors, is_filled, squeezed
from workbench.parsing.text.cleaning import without_fillers

_SEPARATOR = "; "


def listed(donors: Donors, place: int, may_give: Mask) -> tuple[Mask, pa.Array]:
    """The members that add something, and the text of each record that has any.

    A cell that is a list already is taken apart, so that merging last month's output repeats nothing.
    """
    lists = pc.split_pattern(donors.cells(place), _SEPARATOR.strip())
    items, member = without_fillers(lists.flatten()), to_numpy(pc.list_parent_indices(lists))
    offered = np.flatnonzero(is_filled(items) & may_give[member])
    value = number_rows([donors.record[member[offered]], Coded.of(squeezed(items.take(offered))).codes])
    kept = np.sort(offered[first_of_each(value)])
    return flags_at(member[kept], len(donors.rows)), joined_runs(
        items.take(kept), donors.record[member[kept]], _SEPARATOR
    )


def joined_runs(items: pa.Array, owners: Ints, separator: str) -> pa.Array:
    """One text for each run of items with the same owner."""
    bounds = np.append(np.flatnonzero(run_starts(owners)), [len(owners)]).astype(np.int32)
    return pc.binary_join(pa.ListArray.from_arrays(bounds, items), separator)
