"""The file to mail."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from workbench.core.arrays import Ints
from workbench.export.filling import Fill, find_fills, provenance
from workbench.export.job import Columns, FinishedJob
from workbench.export.joint_names import corrected_names
from workbench.export.salutations import salutations
from workbench.files.cells import cells_at


@dataclass(frozen=True)
class Mailing:
    """The rows to mail, and how they differ from the lists' own."""

    rows: Ints
    fills: list[Fill]
    corrections: dict[int, dict[int, str]]  # new text, by the column's place and then the row
    added: Columns

    def origins(self, place: int) -> Ints:
        """The row from which each cell of a column comes."""
        origins = self.rows.copy() if self.fills else self.rows
        for fill in self.fills:
            if place in fill.columns:
                origins[np.searchsorted(self.rows, fill.select)] = fill.donor
        return origins


def prepare_mailing(job: FinishedJob) -> Mailing:
    rows, output = np.flatnonzero(job.mailed), job.output
    fills = find_fills(job) if output.fill_blanks else []
    added = salutations(job, rows) if output.salutations else []
    if output.list_count:
        added.append(("dedupe_lists", pa.array(_list_counts(job)[rows])))
    if output.fill_blanks:
        added.append(("dedupe_filled", provenance(job, fills, rows)))
    return Mailing(rows, fills, corrected_names(job, rows), added)


def cleaned(job: FinishedJob) -> Columns:
    mailing = prepare_mailing(job)
    sheet: Columns = []
    for place, column in enumerate(job.columns):
        cells = cells_at(job.own_cells[place], mailing.origins(place))
        if corrected := mailing.corrections.get(place):
            changed = np.isin(mailing.rows, list(corrected))
            cells = pc.replace_with_mask(cells, pa.array(changed), pa.array(corrected.values(), pa.string()))
        sheet.append((column.heading, cells))
    return sheet + mailing.added


def _list_counts(job: FinishedJob) -> Ints:
    drop, select = job.drops
    list_of, lists = job.batch.list_of, len(job.lists)
    elsewhere = list_of[drop] != list_of[select]
    others = np.unique(select[elsewhere].astype(np.int64) * lists + list_of[drop[elsewhere]])
    return 1 + np.bincount(others // lists, minlength=len(job.batch))
