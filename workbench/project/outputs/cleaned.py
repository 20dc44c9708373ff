"""The file to mail."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from workbench.core.arrays import Ints
from workbench.files.cells import cells_at
from workbench.project.outputs.filling import Fill, find_fills, provenance
from workbench.project.outputs.joint_names import corrected_names
from workbench.project.outputs.outcome import Outcome, Sheet
from workbench.project.outputs.salutations import salutations


@dataclass(frozen=True)
class Mailing:
    """The rows to mail, and how they differ from the lists' own."""

    rows: Ints
    fills: list[Fill]
    corrections: dict[int, dict[int, str]]  # new text, by the column's place and then the row
    added: Sheet

    def origins(self, place: int) -> Ints:
        """The row from which each cell of a column comes."""
        origins = self.rows.copy() if self.fills else self.rows
        for fill in self.fills:
            if place in fill.columns:
                origins[np.searchsorted(self.rows, fill.select)] = fill.donor
        return origins


def prepare_mailing(outcome: Outcome) -> Mailing:
    rows, output = np.flatnonzero(outcome.mailed), outcome.output
    fills = find_fills(outcome) if output.fill_blanks else []
    added = salutations(outcome, rows) if output.salutations else []
    if output.list_count:
        added.append(("dedupe_lists", pa.array(_list_counts(outcome)[rows])))
    if output.fill_blanks:
        added.append(("dedupe_filled", provenance(outcome, fills, rows)))
    return Mailing(rows, fills, corrected_names(outcome, rows), added)


def cleaned(outcome: Outcome) -> Sheet:
    mailing = prepare_mailing(outcome)
    sheet: Sheet = []
    for place, column in enumerate(outcome.columns):
        cells = cells_at(outcome.own_cells[place], mailing.origins(place))
        if corrected := mailing.corrections.get(place):
            changed = np.isin(mailing.rows, list(corrected))
            cells = pc.replace_with_mask(cells, pa.array(changed), pa.array(corrected.values(), pa.string()))
        sheet.append((column.heading, cells))
    return sheet + mailing.added


def _list_counts(outcome: Outcome) -> Ints:
    drop, select = outcome.drops
    list_of, lists = outcome.batch.list_of, len(outcome.lists)
    elsewhere = list_of[drop] != list_of[select]
    others = np.unique(select[elsewhere].astype(np.int64) * lists + list_of[drop[elsewhere]])
    return 1 + np.bincount(others // lists, minlength=len(outcome.batch))
