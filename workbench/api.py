"""Deduping a pandas frame."""

from collections.abc import Mapping
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from workbench.core.arrays import Ints
from workbench.core.errors import InputError, SettingError
from workbench.core.progress import Progress
from workbench.export.cleaned import added_columns
from workbench.export.job import Columns, FinishedJob
from workbench.export.mailing.mailshot import Mailshot
from workbench.export.mailing.tables import long_lines, mailshot_of, unmailable
from workbench.export.merging.id_map import id_map
from workbench.export.merging.records import merged_records
from workbench.export.row_files import verdicts
from workbench.export.summary import Summary, summarise
from workbench.files.loading import list_from_table
from workbench.project.project import Project
from workbench.settings.editing import from_plain, to_plain
from workbench.settings.job import load_job
from workbench.settings.schema import Settings

FRAME = "frame"


@dataclass(frozen=True)
class Deduped:
    """`marked` and `cleaned` keep the index and the dtypes of the frame that was given. The other tables are text.

    The last four are None unless `output.files` names `mailing`. The three that hold envelopes keep the frame's index.
    """

    marked: pd.DataFrame
    cleaned: pd.DataFrame
    summary: Summary
    id_map: pd.DataFrame
    mailing: pd.DataFrame | None = None
    overseas: pd.DataFrame | None = None
    unmailable: pd.DataFrame | None = None
    long_lines: pd.DataFrame | None = None


def dedupe(frame: pd.DataFrame, settings: Mapping[str, Any] | Settings | str | PathLike[str] | None = None) -> Deduped:
    """Find the duplicates among a frame's rows. The frame is not changed.

    `settings` are a job file's path, or its contents, nested or dotted. The frame stands in for the one mail list, so
    its entry in `sources` needs no path; other entries are suppression files. Bad input raises `InputError`.
    """
    if not isinstance(frame, pd.DataFrame):
        raise TypeError(f"dedupe takes a pandas DataFrame, not {type(frame).__name__}")
    if frame.columns.empty:
        raise InputError("The frame has no columns.")
    if isinstance(settings, str | PathLike):
        settings = load_job(Path(settings))
    checked = _with_frame_as_source(settings)
    own = checked.sources[0]
    project = Project.of_list(checked, list_from_table(own.name or FRAME, _as_table(frame), own, checked.normalise))
    project.adopt(project.run_task(last=True)(Progress()))
    job = project.finished_job()
    marked = _extended(frame, verdicts(job, np.arange(len(frame))))
    mailing = _mailing_frames(frame, job.once(mailshot_of)) if "mailing" in checked.output.files else []
    return Deduped(marked, _cleaned(frame, job), summarise(job), _frame_of(id_map(job)), *mailing)


def _mailing_frames(frame: pd.DataFrame, mailshot: Mailshot) -> list[pd.DataFrame]:
    files = mailshot.mailing, mailshot.overseas, mailshot.unmailable
    tables = mailshot.mailing.columns(), mailshot.overseas.columns(), unmailable(mailshot)
    indexed = [_frame_of(columns).set_axis(frame.index[file.rows]) for file, columns in zip(files, tables, strict=True)]
    return [*indexed, _frame_of(long_lines(mailshot))]


def _frame_of(columns: Columns) -> pd.DataFrame:
    return pd.DataFrame({heading: cells.to_pandas() for heading, cells in columns})


def _with_frame_as_source(settings: Mapping[str, Any] | Settings | None) -> Settings:
    plain = to_plain(settings) if isinstance(settings, Settings) else dict(settings or {})
    sources = plain.pop("sources", [])
    if not isinstance(sources, list | tuple) or not all(isinstance(source, Mapping) for source in sources):
        raise SettingError("sources", "it takes a list of dicts.")
    files = [source for source in sources if source.get("role") == "suppress"]
    own = [{**source, "path": FRAME} for source in sources if source not in files] or [{"path": FRAME}]
    files = [{**source, "path": str(source["path"])} if "path" in source else source for source in files]
    checked = from_plain({"sources": own + files, **plain})
    if [source.role == "suppress" for source in checked.sources] != [False] + [True] * len(files) or len(own) > 1:
        raise InputError("The frame is the one list to mail. Any other entry of sources must be a suppression list.")
    return checked


def _as_table(frame: pd.DataFrame) -> pa.Table:
    return pa.table([_as_array(column) for _, column in frame.items()], names=[str(name) for name in frame.columns])


def _as_array(column: "pd.Series[Any]") -> pa.Array | pa.ChunkedArray:
    try:
        array = pa.array(column, from_pandas=True)
        kind = array.type.value_type if pa.types.is_dictionary(array.type) else array.type
        if not isinstance(kind, pa.BaseExtensionType) and not pa.types.is_float16(kind):
            return array
    except (pa.ArrowException, OverflowError, TypeError, UnicodeError):
        pass
    # Arrow cannot turn it into text: a mix of numbers and text, say.
    text = [str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell) for cell in column]
    return pa.array([cell.encode(errors="replace") for cell in text], pa.string(), mask=column.isna().to_numpy())


def _cleaned(frame: pd.DataFrame, job: FinishedJob) -> pd.DataFrame:
    records = merged_records(job)
    cleaned = frame.iloc[records.rows].copy()
    for place in records.changed_places:
        cells = frame.iloc[records.origins(place), place].set_axis(cleaned.index)
        for positions, text in records.rewritten(place):
            cells = _with_text(cells, positions, text.to_pylist())
        cleaned.isetitem(place, cells.array)
    return _extended(cleaned, added_columns(records))


def _with_text(cells: "pd.Series[Any]", positions: Ints, texts: list[str]) -> "pd.Series[Any]":
    """A sum in a column of numbers is a number."""
    new = cells.copy() if isinstance(cells.dtype, pd.StringDtype) else cells.astype(object)
    numbers = pd.to_numeric(pd.Series(texts), errors="coerce")
    if pd.api.types.is_numeric_dtype(cells) and numbers.notna().all():
        new.iloc[positions] = numbers.tolist()
        return new.astype(cells.dtype) if _fits(numbers, cells.dtype) else new.infer_objects()
    new.iloc[positions] = texts
    return new


def _fits(numbers: "pd.Series[Any]", dtype: Any) -> bool:
    try:
        return not pd.api.types.is_integer_dtype(dtype) or bool((numbers.astype(dtype) == numbers).all())
    except (TypeError, ValueError):
        return False


def _extended(frame: pd.DataFrame, added: Columns) -> pd.DataFrame:
    clashes = {heading: f"earlier_{heading}" for heading, _ in added if heading in frame.columns}
    extended = frame.rename(columns=clashes) if clashes else frame.copy()
    for heading, cells in added:
        values = cells.to_pandas(types_mapper=lambda kind: pd.Int64Dtype() if pa.types.is_integer(kind) else None)
        extended[heading] = values.array
    return extended
