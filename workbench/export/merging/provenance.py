"""The column `dedupe_filled`, which says where merged values came from."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from workbench.core.arrays import Ints, distinct, run_starts
from workbench.export.job import FinishedJob
from workbench.export.merging.listing import joined_runs
from workbench.export.merging.records import Fill, MergedRecords

_MOST_NAMED = 10  # a spreadsheet's cell could not hold all the rows of a very large group


def provenance(records: MergedRecords) -> pa.Array:
    """For each record, text such as `Email from guests 17; Total from donors 2, guests 17`."""
    filled = distinct(np.concatenate([records.rows[:0], *(fill.select for fill in records.fills)]))
    parts = [_spread(_notes(records.job, fill), distinct(fill.select), filled) for fill in records.fills]
    text = pc.binary_join_element_wise(pa.repeat("", len(filled)), *parts, "")
    return _spread(pc.utf8_slice_codeunits(text, 2), filled, records.rows)


def _notes(job: FinishedJob, fill: Fill) -> pa.Array:
    starts = np.flatnonzero(run_starts(fill.select))
    sizes = np.diff(starts, append=len(fill.select))
    named = np.arange(len(fill.select)) - np.repeat(starts, sizes) < _MOST_NAMED
    donor = fill.donor[named]
    each = pc.binary_join_element_wise(job.sources(donor), job.refs(donor).combine_chunks(), " ")
    names = joined_runs(each, fill.select[named], ", ")
    long = np.flatnonzero(sizes > _MOST_NAMED)
    more = _spread(
        pa.array([f" and {size - _MOST_NAMED} more" for size in sizes[long]], pa.string()), starts[long], starts
    )
    return pc.binary_join_element_wise(f"; {fill.unit.label}{' picked' * fill.by_hand} from ", names, more, "")


def _spread(text: pa.Array, held_by: Ints, rows: Ints) -> pa.Array:
    position = np.full(len(rows), len(held_by), np.int32)
    position[np.searchsorted(rows, held_by)] = np.arange(len(held_by))
    return pa.concat_arrays([text, pa.repeat("", 1)]).take(position)
