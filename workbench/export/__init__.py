"""Turns a result into files. `export` writes them all, or none."""

import json
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from pathlib import Path

import pyarrow as pa

from workbench.core.progress import Progress
from workbench.core.workers import thread_pool
from workbench.export import cleaned, group_files, pair_files, row_files
from workbench.export.error_rates import Estimate
from workbench.export.job import Columns, FinishedJob
from workbench.export.mailing.checking import check_mailing
from workbench.export.mailing.tables import STEMS, OutputTable, mailing_tables
from workbench.export.merging.id_map import id_map
from workbench.export.normalised import normalised_file
from workbench.export.summary import Summary, summarise
from workbench.files.excerpts import Excerpt
from workbench.files.grid import ReadAs
from workbench.files.writing import OutputFolder, file_name

TABLES: dict[str, Callable[[FinishedJob], Columns | Excerpt]] = {
    "marked": row_files.marked,
    "cleaned": cleaned.cleaned,
    "dropped": row_files.dropped,
    "id_map": id_map,
    "groups": group_files.groups,
    "pairs": pair_files.pairs,
    "grouped_pairs": pair_files.grouped_pairs,
    "large_groups": group_files.large_groups,
    "normalised": normalised_file,
    "uncompared": row_files.uncompared,
}


REPORT, SUMMARY = "report.html", "summary.json"


def export(
    job: FinishedJob,
    folder: Path,
    progress: Progress,
    *,
    own_layout: bool = False,
    protect: Iterable[str] = (),
    spot_check: Sequence[Estimate] | None = None,
    decisions: Summary | None = None,
) -> Summary:
    """Write the files that the job asks for, `cleaned` and the summary, in place of the folder's earlier export.

    `own_layout` follows the first mail list. Neither the job's inputs nor the `protect` paths are ever replaced.
    """
    job, batch, output = replace(job, progress=progress.unheard()), job.batch, job.output
    check_mailing(job.settings, batch.lists)
    first = next(one for one in job.lists if one.mailing.source.role != "suppress")
    like = first.read_as if own_layout else output.format
    tables = [OutputTable(stem, work, like) for stem, work in TABLES.items() if stem in (*output.files, "cleaned")]
    tables += mailing_tables(job.settings.mailing, output.format) if "mailing" in output.files else ()
    inputs = [*protect, *(one.mailing.source.path for one in job.lists), *(path for path, _ in job.result.table_stamps)]
    with OutputFolder(folder, inputs, batch.store.limits.blocks_out) as target, thread_pool(1, progress) as ahead:
        target.supersede(_earlier_files(folder))
        # What the run has freed goes back first, or the tables would be built on top of it.
        ahead.executor.submit(pa.default_memory_pool().release_unused)
        coming = {tables[0].stem: ahead.executor.submit(_built, job, tables[0])}
        counting, files, guarded = ahead.executor.submit(summarise, job), {}, 0
        for number, (stem, _, layout) in enumerate(tables):
            step = progress.step(number, len(tables))
            step.report(f"Writing {stem}", 0)
            # Unless memory is short, each table is built while the one before it is written.
            for wanted in tables[number : number + (1 if batch.store.file else 2)]:
                coming[wanted.stem] = coming.get(wanted.stem) or ahead.executor.submit(_built, job, wanted)
            table = ahead.wait(coming.pop(stem))
            files[stem] = len(table.rows)
            guarded += target.write_table(stem, table, layout, step, guard_formulas=output.guard_formulas)
            del table
        summary: Summary = ahead.wait(counting) | {"files": files, "guarded_cells": guarded}
        if "report" in output.files:
            from workbench.export.report import report

            target.write_text(REPORT, report(job, summary, spot_check))
        summary |= {"written": [*target.names, SUMMARY]} | ({"decisions": decisions} if decisions else {})
        target.write_text(SUMMARY, json.dumps(summary, indent=2, ensure_ascii=False) + "\n")
    return summary


def _earlier_files(folder: Path) -> list[str]:
    """What the folder's summary says was exported there. Left beside newer files, they could still be mailed."""
    try:
        summary = json.loads((folder / SUMMARY).read_bytes())
        names = summary["written"] if "written" in summary else _files_of_first_version(summary, folder)
        # A summary can be edited, so it is believed only about names that an export could have given.
        possible = rf"({'|'.join(TABLES)}|{STEMS})\.[a-z]+"
        return [name for name in names if name == REPORT or re.fullmatch(possible, name)]
    except (OSError, ValueError, LookupError, TypeError, StopIteration, RecursionError):
        return []


def _files_of_first_version(summary: Summary, folder: Path) -> list[str]:
    """Its summaries name the tables, but do not say whether they were written in the input's own layout."""
    output = summary["settings"]["output"]
    read_as = next(one["read_as"] for one in summary["lists"] if one["role"] != "suppress")
    like = output["format"]
    if not (folder / file_name("cleaned", like)).exists():
        like = ReadAs(read_as["format"], delimiter=read_as.get("delimiter"))
    return [file_name(stem, like) for stem in summary["files"]] + [REPORT] * ("report" in output["files"])


def _built(job: FinishedJob, table: OutputTable) -> Excerpt:
    if isinstance(columns := table.columns(job), Excerpt):
        return columns
    headings, cells = zip(*columns, strict=True)
    return Excerpt.of(pa.table(list(cells), names=list(headings)))
