"""The normalised file, and the summary's account of the rules."""

from typing import Any

import numpy as np
import pyarrow as pa

from workbench.core.coded import Coded, join, strings
from workbench.core.headings import find_heading
from workbench.engine import Batch, Prepared
from workbench.export.job import Columns, FinishedJob, TextColumn, cells_at


def normalised_file(job: FinishedJob) -> Columns:
    rows = np.flatnonzero(job.written)
    prepared = job.prepared
    own: Columns = [(column.heading, cells) for column, cells in zip(job.columns, job.own_cells, strict=True)]
    added: Columns = []
    if lists := prepared.normalised.lists:
        own = _with_columns(_rewritten(job, prepared.batch), prepared.blocking_columns())
        added = [("dedupe_unconverted", _unconverted(prepared))] if any(one.rules for one in lists) else []
    parsed = job.fields.table()
    added += [(f"dedupe_{name}", parsed[name]) for name in parsed.column_names]
    own, added = ([(heading, cells_at(cells, rows)) for heading, cells in held] for held in (own, added))
    return own + job.identity(rows) + added


def rule_summaries(job: FinishedJob, index: int, most_listed: int) -> dict[str, Any]:
    """What the rules did to one list, by the row numbers of its file; empty if there are none."""
    if not (lists := job.prepared.normalised.lists):
        return {}
    one, numbers = lists[index], job.lists[index].row_numbers
    rules = [
        {
            "rule": str(rule.rule),
            "converted": rule.converted,
            "unconverted": len(rule.unconverted),
            "first_unconverted_rows": numbers[rule.unconverted[:most_listed]].tolist(),
        }
        for rule in one.rules
    ]
    roles = {name: role.value for name, role in one.mailing.roles.items()}
    return {"normalised": {"rows": int(one.done.sum()), "rules": rules, "columns": roles}}


def _rewritten(job: FinishedJob, batch: Batch) -> Columns:
    """The lists' own columns as the rules left them, then the columns that the rules made."""
    columns = [(column.heading, dict(column.names)) for column in job.columns]
    for index, (one, before) in enumerate(zip(batch.lists, job.batch.lists, strict=True)):
        for name in one.roles if one.source.role != "suppress" else ():
            if name not in before.roles:
                names = next(
                    (held for heading, held in columns if index not in held and find_heading(name, [heading])), None
                )
                if names is None:
                    columns.append((name, names := {}))
                names[index] = name
    return [
        (heading, batch.join([names.get(index) for index in range(len(batch.lists))])) for heading, names in columns
    ]


def _with_columns(held: Columns, columns: dict[str, TextColumn]) -> Columns:
    """A column that is there already is replaced."""
    headings = [heading for heading, _ in held]
    placed = {find_heading(heading, headings) or heading: cells for heading, cells in columns.items()}
    return [(heading, placed.pop(heading, cells)) for heading, cells in held] + list(placed.items())


def _unconverted(prepared: Prepared) -> pa.Array:
    """For each row, the rules that could not convert its values."""
    batch, failures = prepared.batch, []
    for start, one in zip(batch.starts, prepared.normalised.lists, strict=False):
        for applied in one.rules:
            failed = np.zeros(len(batch), np.int32)
            failed[start + applied.unconverted] = 1
            failures.append(Coded(failed, strings(["", str(applied.rule)])))
    return join(failures, "; ").text()
