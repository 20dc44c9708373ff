"""The file of rows to mail, in the lists' own columns: each group's merged record, and each unique row."""

import numpy as np
import pyarrow as pa

from workbench.core.arrays import Ints, distinct
from workbench.export.job import Columns, FinishedJob
from workbench.export.merging.provenance import provenance
from workbench.export.merging.records import MergedRecords, merged_records
from workbench.export.salutations import salutations
from workbench.files.excerpts import Excerpt


def cleaned(job: FinishedJob) -> Columns | Excerpt:
    records = merged_records(job)
    if not records.changed_places:
        return job.excerpt(records.rows, added_columns(records))
    return [(column.heading, records.cells(place)) for place, column in enumerate(job.columns)] + added_columns(records)


def added_columns(records: MergedRecords) -> Columns:
    job, rows = records.job, records.rows
    added = salutations(job, rows) if job.output.salutations else []
    if job.output.list_count:
        added.append(("dedupe_lists", pa.array(_list_counts(job)[rows])))
    if job.output.fill_blanks or records.fills or set(job.settings.merge.columns.values()) - {"select"}:
        added.append(("dedupe_filled", provenance(records)))
    return added


def _list_counts(job: FinishedJob) -> Ints:
    drop, select = job.drops
    list_of, lists = job.batch.list_of, len(job.lists)
    elsewhere = list_of[drop] != list_of[select]
    others = distinct(select[elsewhere].astype(np.int64) * lists + list_of[drop[elsewhere]])
    return 1 + np.bincount(others // lists, minlength=len(job.batch))
