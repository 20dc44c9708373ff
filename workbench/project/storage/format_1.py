"""Migrates format 1, which stored each object under the names that its fields then had, to the records of format 2.

It works on plain data alone, so that nothing in memory can change what it does.
"""

import sqlite3
from itertools import groupby
from typing import Any

import msgspec
import numpy as np
import pyarrow as pa

from workbench.core.progress import Progress
from workbench.project.storage.cache import unpack
from workbench.project.storage.records import Records, checked, get_facts

_RUN = -1  # the record that steps followed; they were numbered from 0
_ROW_COLUMNS = {
    **{name: name for name in ("group", "status", "reason", "reviewed", "score", "rank", "seed")},
    "cause": "because of",
    "leads": "first in group",
    "circle": "decided group",
    "in_bulk": "in bulk",
    "asked": "asked about",
    "found_group": "run group",
    "found_status": "run status",
    "found_reason": "run reason",
    "change": "group change",
}
_SELECT_WAS, _SELECT_IS, _NO_REASON = -1, 3, 7


def read_records(database: sqlite3.Connection, progress: Progress) -> tuple[dict[int, Records], Any]:
    """The records of every step, and the run's result as a cache of version 1 would hold it."""
    facts, objects = get_facts(database), {}
    rows = database.execute("SELECT record, crc, data FROM pieces ORDER BY record, number")
    for number, held in groupby(rows, lambda row: row[0]):
        progress.report("Opening the project", 0)
        objects[number] = unpack([checked(crc, data) for _, crc, data in held])
    review = objects.pop(_RUN)
    settings = msgspec.json.decode(checked(facts["settings_crc"], facts["settings"].encode()))
    project = {"settings.json": settings, **(_run(review) if review else {})}
    return {0: project} | {number + 1: _step(step) for number, step in objects.items()}, review and review["result"]


def holds_work(database: sqlite3.Connection) -> bool:
    """Its own flag did not count edits and added rows."""
    facts = get_facts(database)
    if facts["done"] or facts["carries_decisions"]:
        return True
    crc, outline = database.execute("SELECT crc, data FROM pieces WHERE record = ? AND number = 0", [_RUN]).fetchone()
    review = msgspec.msgpack.decode(checked(crc, outline))
    return bool(review and review["cells"]["edits"])


def _run(review: dict[str, Any]) -> Records:
    cells, turnover = review["cells"], review["turnover"]
    changes = turnover and {name.replace("_", " "): count for name, count in turnover.items()}
    records: Records = {
        "run.json": {
            "settings": review["result"]["settings"],
            "lists": [_list(one) for one in cells["lists"]],
            "sections": [_section(one) for one in cells["parts"]],
            "edits": [[row, name, text] for row, texts in cells["edits"].items() for name, text in texts.items()],
            "pairs": len(review["rulings"]["a"]),
            "last group": review["last_group"],
            "changes": changes and changes | {"baseline files": [], "groups left": []},
        },
        "rows.arrow": _rows(review["ledger"]),
        "pairs.arrow": _pairs(review["rulings"]),
    }
    for number, loaded in enumerate(cells["lists"]):
        records[f"file rows {number}.arrow"] = pa.table({"row": loaded["row_numbers"]})
    for number, part in enumerate(cells["parts"]):
        records[f"cells {number}.arrow"] = part["mailing"]["table"]
    return records


def _step(step: dict[str, Any]) -> Records:
    check = step["check"]
    return {
        "step.json": {
            "label": step["label"],
            "rows": len(step["rows"]),
            "pairs": len(step["rulings"]["a"]),
            "edits": step["edits"],
            "adds to": step["adds_to"],
            "spot check": check
            and {
                "of": check["sample"].replace("_", " "),
                "row": check["a"],
                "other row": check["b"],
                "same": check["same"],
            },
        },
        "rows.arrow": _rows(step["entries"]).append_column("row", pa.array(step["rows"])),
        "pairs.arrow": _pairs(step["rulings"]),
    }


def _rows(ledger: dict[str, Any]) -> pa.Table:
    columns = {now: ledger[then] for then, now in _ROW_COLUMNS.items()}
    columns["mark"] = np.where(ledger["verdict"] == _SELECT_WAS, _SELECT_IS, ledger["verdict"])
    columns["why asked"] = np.where(ledger["asked"] >= 0, _NO_REASON, 0)
    return pa.table(columns)


def _pairs(rulings: dict[str, Any]) -> pa.Table:
    names = {"a": "row", "b": "other row", "same": "same", "in_bulk": "in bulk"}
    return pa.table({now: rulings[then] for then, now in names.items()})


def _list(loaded: dict[str, Any]) -> dict[str, Any]:
    read = {"sheets": []} | loaded["understood"]
    options = "format", "sheet", "sheets", "encoding", "delimiter", "widths", "line_end", "header_row", "layout"
    return {
        "sha256": loaded["sha256"],
        "headings": loaded["headings"],
        "ragged rows": [[note["row"], note["reason"]] for note in loaded["bad_rows"]],
        "skipped rows": [[note["row"], note["reason"]] for note in loaded["skipped_rows"]],
        **{name.replace("_", " "): read.get(name) for name in options},
    }


def _section(part: dict[str, Any]) -> dict[str, Any]:
    mailing = part["mailing"]
    return {
        "list": None if part["owner"] < 0 else part["owner"],
        "added": part["added"],
        "rows": mailing["table"].num_rows,
        "name": mailing["name"],
        "source": mailing["source"],
        "columns": list(mailing["roles"].items()),
    }
