"""The file that a tool reads, and the table that it makes."""

import dataclasses
from pathlib import Path

import numpy as np
import pyarrow as pa
from msgspec.structs import replace

from workbench.core.errors import InputError
from workbench.core.progress import Progress
from workbench.core.wording import suggest
from workbench.files.grid import ReadAs
from workbench.files.loading import LoadedList, column_called, load_list
from workbench.files.writing import OutputFolder
from workbench.settings.sources import Source

_FORMATS: dict[str, str | ReadAs] = {
    ".csv": "csv",
    ".txt": "csv",
    ".tsv": ReadAs("delimited", delimiter="\t"),
    ".xlsx": "xlsx",
    ".parquet": "parquet",
}


@dataclasses.dataclass(frozen=True)
class ToolResult:
    table: pa.Table
    headings: tuple[str, ...]
    report: str
    inputs: tuple[str, ...]  # paths that must not be written over

    def write(self, path: Path, progress: Progress) -> int:
        """Returns how many cells were guarded."""
        like = format_for(path)
        with OutputFolder(path.parent, protect=self.inputs) as folder:
            return folder.write_table(path.stem, self.table, like, progress, self.headings, name=path.name)


def format_for(path: Path) -> str | ReadAs:
    if path.suffix.lower() not in _FORMATS:
        raise InputError(f"The output's name must end in one of {', '.join(_FORMATS)}, and {path} does not.")
    return _FORMATS[path.suffix.lower()]


def load_with_column(source: Source, heading: str, progress: Progress) -> tuple[LoadedList, str]:
    """The list, and the name of its column with this heading."""
    loaded = load_list(source, progress)
    first_row = [column[0].as_py() for column in loaded.mailing.table.slice(0, 1).columns if len(column)]
    # A heading such as "word" does not look like one, but the user has just said that it is.
    if loaded.read_as.header_row == 0 and column_called(heading, first_row) is not None:
        loaded = load_list(replace(source, header_row=int(loaded.row_numbers[0])), progress)
    names = loaded.mailing.table.column_names
    if (name := column_called(heading, names)) is None:
        hint = suggest(heading, names) or f" Its columns are {', '.join(names[:12])}{'…' if names[12:] else '.'}"
        raise InputError(f'{Path(source.path).name} has no column "{heading}".{hint}')
    return loaded, name


def with_blank_values(loaded: LoadedList) -> LoadedList:
    """In a file of one column, a blank row before the last value is a blank value, and keeps its place."""
    numbers, names = loaded.row_numbers, loaded.mailing.table.column_names
    among = range((loaded.read_as.header_row or 0) + 1, int(numbers.max(initial=0)))
    blanks = {note.row for note in loaded.skipped_rows if note.reason == "blank" and note.row in among}
    if len(names) != 1 or not blanks:
        return loaded
    numbers = np.append(numbers, list(blanks))
    cells = pa.chunked_array([*loaded.mailing.table[names[0]].chunks, pa.repeat("", len(blanks))])
    mailing = dataclasses.replace(loaded.mailing, table=pa.table({names[0]: cells.take(np.argsort(numbers))}))
    skipped = tuple(note for note in loaded.skipped_rows if note.row not in blanks)
    return dataclasses.replace(loaded, mailing=mailing, row_numbers=np.sort(numbers), skipped_rows=skipped)


def reading_faults(*lists: LoadedList) -> str:
    """The end of a tool's report."""
    text = f"Errors: {sum(len(one.bad_rows) for one in lists):,}."
    for one in lists:
        for what, notes in ("Faulty rows kept", one.bad_rows), ("Rows that are not records", one.skipped_rows):
            if notes:
                rows = ", ".join(str(note.row) for note in notes[:10]) + ("…" if len(notes) > 10 else ".")
                text += f" {what} in {Path(one.mailing.source.path).name}: {rows}"
    return text
