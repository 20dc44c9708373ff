"""Format 2, as docs/project-format.md describes it: the one place where stored names meet those in memory.

Every stored name is written out here. To rename something in memory, change its side and leave the stored name alone.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import Any

import msgspec
import numpy as np
import pyarrow as pa

from workbench.core.arrays import Ints, to_numpy
from workbench.core.roles import Role
from workbench.core.store.store import Store
from workbench.core.store.tables import stored
from workbench.engine import NO_ROW, NO_SCORE, Reason, Status
from workbench.export.error_rates import Population
from workbench.files.grid import ReadAs, RowNote
from workbench.files.loading import LoadedList
from workbench.parsing.mailing_list import MailingList
from workbench.project.review.cells import ABSENT, Cells, Edit, Segment, blank_segment
from workbench.project.review.ledger import Arrival, Change, Ledger, Query, Rulings, Verdict
from workbench.project.review.state import Check, Pick, Review, Step, Turnover
from workbench.project.storage.records import Records
from workbench.settings.schema import Settings
from workbench.settings.sources import Source


@dataclass(frozen=True)
class _Column:
    """A column of a stored table. It is left out if every row has the `usual` value."""

    attribute: str
    kind: type[np.generic]
    usual: int = 0
    codes: Sequence[IntEnum] = ()  # what a stored 0, 1, 2… stands for. A new member goes at the end


_STATUSES = Status.UNIQUE, Status.SELECT, Status.DROP, Status.SUPPRESSED, Status.EXCLUDED, Status.SUPPRESSOR
_REASONS = (
    *(Reason.NONE, Reason.EXACT_MATCH, Reason.FUZZY_MATCH, Reason.SUPPRESSION),
    *(Reason.EXCLUSION_PHRASE, Reason.COPY_OF_EXCLUDED, Reason.REVIEWER),
)
_VERDICTS = Verdict.NONE, Verdict.KEEP, Verdict.DROP, Verdict.SELECT
_QUERIES = (
    *(Query.NONE, Query.NEW_COPY, Query.NOW_MATCHES, Query.CHANGED),
    *(Query.TWIN, Query.NOW_BARRED, Query.LAPSED, Query.UNRECORDED),
)
_CHANGES = Change.NONE, Change.NEW, Change.GONE, Change.MERGED, Change.SPLIT, Change.ALTERED
_ARRIVALS = Arrival.AS_BEFORE, Arrival.NEW, Arrival.CHANGED, Arrival.STOPPED, Arrival.RELEASED
_POPULATIONS = {"drops": Population.DROPS, "near misses": Population.NEAR_MISSES}

ROW_COLUMNS = {
    "group": _Column("group", np.int32),
    "status": _Column("status", np.int8, codes=_STATUSES),
    "reason": _Column("reason", np.int8, codes=_REASONS),
    "because of": _Column("cause", np.int32, NO_ROW),
    "first in group": _Column("leads", np.bool_),
    "mark": _Column("verdict", np.int8, codes=_VERDICTS),
    "decided group": _Column("decided_group", np.int32),
    "left off": _Column("left_off", np.bool_),
    "reviewed": _Column("reviewed", np.bool_),
    "in bulk": _Column("in_bulk", np.bool_),
    "asked about": _Column("asked", np.int32, NO_ROW),
    "why asked": _Column("query", np.int8, codes=_QUERIES),
    "in place of": _Column("in_place_of", np.int32, NO_ROW),
    "edited since run": _Column("edited_since_run", np.bool_),
    "former group": _Column("former_group", np.int32),
    "run group": _Column("found_group", np.int32),
    "run status": _Column("found_status", np.int8, codes=_STATUSES),
    "run reason": _Column("found_reason", np.int8, codes=_REASONS),
    "score": _Column("score", np.int16, NO_SCORE),
    "rank": _Column("rank", np.int32),
    "seed": _Column("seed", np.bool_),
    "person": _Column("person", np.int32),
    "people to mail": _Column("keep", np.int16),
    "group change": _Column("change", np.int8, codes=_CHANGES),
    "row change": _Column("arrival", np.int8, codes=_ARRIVALS),
    "baseline group": _Column("earlier_group", np.int32),
}
PAIR_COLUMNS = {
    "row": _Column("a", np.int32),
    "other row": _Column("b", np.int32),
    "same": _Column("same", np.bool_),
    "in bulk": _Column("in_bulk", np.bool_),
}


@dataclass(frozen=True)
class SavedRun:
    """The review as the last run left it, without that run's result."""

    settings: Settings
    cells: Cells
    ledger: Ledger
    rulings: Rulings
    last_group: int
    turnover: Turnover | None
    picks: tuple[Pick, ...]


def run_records(review: Review) -> Records:
    cells, turnover = review.cells, review.turnover
    records: Records = {
        "run.json": {
            "settings": msgspec.to_builtins(review.result.settings),
            "lists": [_list_document(one) for one in cells.lists],
            "sections": [_section_document(one) for one in cells.segments],
            "edits": [[row, name, text] for row, texts in cells.edits.items() for name, text in texts.items()],
            "pairs": len(review.rulings),
            "last group": review.last_group,
            "changes": turnover and _changes_document(turnover),
            "picks": _pick_documents(review.picks),
        },
        "rows.arrow": _table(review.ledger, ROW_COLUMNS),
        "pairs.arrow": _table(review.rulings, PAIR_COLUMNS),
    }
    for number, loaded in enumerate(cells.lists):
        records[f"file rows {number}.arrow"] = pa.table({"row": loaded.row_numbers})
    return records


def cell_records(cells: Cells) -> Records:
    """The rest of a run's records: the cells as they were read, which a re-run seldom changes."""
    segments = enumerate(cells.segments)
    return {f"cells {number}.arrow": one.mailing.table for number, one in segments if not one.added}


def saved_run(records: Records, store: Store) -> SavedRun:
    run = records["run.json"]
    segments = tuple(_segment(one, records, number, store) for number, one in enumerate(run["sections"]))
    mailings = [one.mailing for one in segments if one.owner != ABSENT and not one.added]
    lists = tuple(
        _loaded_list(document, mailing, records[f"file rows {number}.arrow"])
        for number, (document, mailing) in enumerate(zip(run["lists"], mailings, strict=True))
    )
    edits: dict[int, dict[str, str]] = {}
    for row, name, text in run["edits"]:
        edits.setdefault(row, {})[name] = text
    cells = Cells(lists, segments, edits)
    return SavedRun(
        msgspec.convert(run["settings"], Settings),
        cells,
        Ledger(**_arrays(records["rows.arrow"], ROW_COLUMNS, len(cells))),
        Rulings(**_arrays(records["pairs.arrow"], PAIR_COLUMNS, run["pairs"])),
        run["last group"],
        run["changes"] and _turnover(run["changes"]),
        _picks(run),
    )


def step_records(step: Step) -> Records:
    check = step.check
    population = check and next(name for name, one in _POPULATIONS.items() if one is check.sample)
    records: Records = {
        "step.json": {
            "label": step.label,
            "rows": len(step.rows),
            "pairs": len(step.rulings),
            "edits": step.edits,
            "adds to": step.adds_to,
            "spot check": check and {"of": population, "row": check.a, "other row": check.b, "same": check.same},
            "picks": _pick_documents(step.picks),
        },
        "rows.arrow": _table(step.entries, ROW_COLUMNS, row=step.rows),
    }
    return records | ({"pairs.arrow": _table(step.rulings, PAIR_COLUMNS)} if len(step.rulings) else {})


def saved_step(records: Records) -> Step:
    step, rows = records["step.json"], records["rows.arrow"]
    edits: tuple[Edit, ...] = tuple((row, name, text) for row, name, text in step["edits"])
    check = step["spot check"]
    return Step(
        step["label"],
        to_numpy(rows["row"]),
        Ledger(**_arrays(rows, ROW_COLUMNS, step["rows"])),
        Rulings(**_arrays(records["pairs.arrow"], PAIR_COLUMNS, step["pairs"])) if step["pairs"] else Rulings.of(),
        edits,
        step["adds to"],
        check and Check(_POPULATIONS[check["of"]], check["row"], check["other row"], check["same"]),
        _picks(step),
    )


def _pick_documents(picks: Sequence[Pick]) -> list[dict[str, Any]]:
    return [
        {"row": pick.row, "column": pick.column, "for": pick.picked_for, "withdrawn": pick.withdrawn} for pick in picks
    ]


def _picks(document: Mapping[str, Any]) -> tuple[Pick, ...]:
    return tuple(
        Pick(one["row"], one["column"], tuple(one["for"]), one["withdrawn"]) for one in document.get("picks", ())
    )


def _table(holder: object, columns: Mapping[str, _Column], **more: Ints) -> pa.Table:
    arrays = dict(more)
    for name, column in columns.items():
        values = getattr(holder, column.attribute)
        if column.codes:
            stored_as = np.zeros(256, np.int8)
            stored_as[list(column.codes)] = np.arange(len(column.codes))
            values = stored_as[values]
        if not arrays or (values != column.usual).any():  # a table needs one column, to have a length
            arrays[name] = values
    return pa.table(arrays)


def _arrays(table: pa.Table, columns: Mapping[str, _Column], count: int) -> dict[str, Ints]:
    if table.num_rows != count:
        raise ValueError("some rows are missing")
    arrays, present = {}, set(table.column_names)
    for name, column in columns.items():
        values = to_numpy(table[name]) if name in present else np.full(count, column.usual)
        values = np.array(column.codes, column.kind)[values] if column.codes else values.astype(column.kind)
        arrays[column.attribute] = values
    return arrays


def _section_document(segment: Segment) -> dict[str, Any]:
    mailing = segment.mailing
    return {
        "list": None if segment.owner == ABSENT else segment.owner,
        "added": segment.added,
        "rows": len(segment),
        "name": mailing.name,
        "source": msgspec.to_builtins(mailing.source),
        "columns": [[name, role.value] for name, role in mailing.roles.items()],
        "blocks": list(mailing.blocks.items()),
    }


def _segment(section: Mapping[str, Any], records: Records, number: int, store: Store) -> Segment:
    owner = ABSENT if section["list"] is None else section["list"]
    table = pa.table({}) if section["added"] else stored(records[f"cells {number}.arrow"], store)
    roles = {name: Role(role) for name, role in section["columns"]}
    source, blocks = msgspec.convert(section["source"], Source), dict(section.get("blocks", ()))
    mailing = MailingList(section["name"], source, table, roles, blocks=blocks)
    return blank_segment(mailing, owner, section["rows"]) if section["added"] else Segment(mailing, owner)


def _list_document(loaded: LoadedList) -> dict[str, Any]:
    read = loaded.read_as
    return {
        "sha256": loaded.sha256,
        "headings": loaded.headings,
        "ragged rows": [[note.row, note.reason] for note in loaded.bad_rows],
        "skipped rows": [[note.row, note.reason] for note in loaded.skipped_rows],
        "format": read.format,
        "sheet": read.sheet,
        "sheets": read.sheets,
        "encoding": read.encoding,
        "delimiter": read.delimiter,
        "widths": read.widths,
        "line end": read.line_end,
        "header row": read.header_row,
        "layout": read.layout,
    }


def _loaded_list(document: Mapping[str, Any], mailing: MailingList, file_rows: pa.Table) -> LoadedList:
    read_as = ReadAs(
        format=document["format"],
        sheet=document["sheet"],
        sheets=tuple(document["sheets"]),
        encoding=document["encoding"],
        delimiter=document["delimiter"],
        widths=document["widths"] and tuple(document["widths"]),
        line_end=document["line end"],
        header_row=document["header row"],
        layout=document["layout"],
    )
    if file_rows.num_rows != mailing.table.num_rows:
        raise ValueError("some rows are missing")
    return LoadedList(
        mailing=mailing,
        headings=tuple(document["headings"]),
        read_as=read_as,
        bad_rows=tuple(RowNote(*note) for note in document["ragged rows"]),
        skipped_rows=tuple(RowNote(*note) for note in document["skipped rows"]),
        row_numbers=to_numpy(file_rows["row"]),
        sha256=document["sha256"],
    )


def _changes_document(turnover: Turnover) -> dict[str, Any]:
    return {
        "baseline files": turnover.editions,
        "groups left": turnover.groups_left.tolist(),
        "new rows": turnover.new_rows,
        "gone rows": turnover.gone_rows,
        "changed rows": turnover.changed_rows,
        "gone groups": turnover.gone_groups,
    }


def _turnover(changes: Mapping[str, Any]) -> Turnover:
    return Turnover(
        editions=tuple(changes["baseline files"]),
        groups_left=np.array(changes["groups left"], np.int32),
        new_rows=changes["new rows"],
        gone_rows=changes["gone rows"],
        changed_rows=changes["changed rows"],
        gone_groups=changes["gone groups"],
    )
