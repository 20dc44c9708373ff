"""Turns a result into files. `export` writes them all, or none."""

import json
from collections.abc import Callable, Sequence
from pathlib import Path

import pyarrow as pa

from workbench.core.progress import Progress
from workbench.core.workers import thread_pool
from workbench.engine import Batch, Marks, Result
from workbench.export import cleaned, group_files, pair_files, row_files
from workbench.export.error_rates import Estimate
from workbench.export.job import Columns, FinishedJob
from workbench.export.normalised import normalised_file
from workbench.export.summary import Summary, summarise
from workbench.files.loading import LoadedList
from workbench.files.writing import OutputFolder
from workbench.settings.output import Output

TABLES: dict[str, Callable[[FinishedJob], Columns]] = {
    "marked": row_files.marked,
    "cleaned": cleaned.cleaned,
    "dropped": row_files.dropped,
    "groups": group_files.groups,
    "pairs": pair_files.pairs,
    "grouped_pairs": pair_files.grouped_pairs,
    "large_groups": group_files.large_groups,
    "normalised": normalised_file,
    "uncompared": row_files.uncompared,
}


def export(
    lists: Sequence[LoadedList],
    batch: Batch,
    result: Result,
    marks: Marks,
    output: Output,
    folder: Path,
    progress: Progress,
    *,
    own_layout: bool = False,
    spot_check: Sequence[Estimate] | None = None,
) -> Summary:
    """Write the files that `output` asks for, `cleaned` and the summary. `own_layout` follows the first mail list."""
    job = FinishedJob(lists, batch, result, marks, output, Progress(lambda stage, done: progress.check()))
    stems = [stem for stem in TABLES if stem in (*output.files, "cleaned")]
    first = next(one for one in lists if one.mailing.source.role != "suppress")
    like = first.read_as if own_layout else output.format
    inputs = [*(one.mailing.source.path for one in lists), *(path for path, _ in result.table_stamps)]
    with OutputFolder(folder, inputs, batch.store.limits.blocks_out) as target, thread_pool(1, progress) as ahead:
        # What the run has freed goes back first, or the tables would be built on top of it.
        ahead.executor.submit(pa.default_memory_pool().release_unused)
        coming = {stems[0]: ahead.executor.submit(_table, job, stems[0])}
        summary: Summary = summarise(job) | {"files": {}, "guarded_cells": 0}
        for number, stem in enumerate(stems):
            step = progress.part(number / len(stems), (number + 1) / len(stems))
            step.report(f"Writing {stem}", 0)
            # Unless memory is short, each table is built while the one before it is written.
            for wanted in stems[number : number + (1 if batch.store.file else 2)]:
                coming[wanted] = coming.get(wanted) or ahead.executor.submit(_table, job, wanted)
            table = coming.pop(stem).result()
            summary["files"][stem] = table.num_rows
            summary["guarded_cells"] += target.write_table(
                stem, table, like, step, guard_formulas=output.guard_formulas
            )
            del table
        if "report" in output.files:
            from workbench.export.report import report

            target.write_text("report.html", report(job, summary, spot_check))
        target.write_text("summary.json", json.dumps(summary, indent=2, ensure_ascii=False) + "\n")
    return summary


def _table(job: FinishedJob, stem: str) -> pa.Table:
    headings, cells = zip(*TABLES[stem](job), strict=True)
    return pa.table(list(cells), names=list(headings))
