"""Writing a set of output files so that a fault leaves the earlier ones as they were."""

import os
import shutil
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from types import TracebackType
from typing import BinaryIO, Self

import pyarrow as pa

from workbench.core.errors import InputError
from workbench.core.progress import Progress
from workbench.files.formats.delimited_output import write_delimited
from workbench.files.grid import Understood
from workbench.files.limits import FileProblem

_STAGE_PREFIX = ".dedupe-writing-"
_PLAIN = {"csv": Understood("delimited"), "xlsx": Understood("xlsx"), "parquet": Understood("parquet")}


def file_name(stem: str, like: str | Understood) -> str:
    """What `write_table` calls the file."""
    like = _PLAIN[like] if isinstance(like, str) else like
    if like.format == "delimited":
        return stem + {None: ".csv", ",": ".csv", ";": ".csv", "\t": ".tsv"}.get(like.delimiter, ".txt")
    return stem + {"fixed_width": ".txt", "xls": ".xlsx", "table": ".csv"}.get(like.format, f".{like.format}")


class OutputFolder:
    """Files are written in a hidden folder beside their targets, and take their places when all are complete."""

    def __init__(self, folder: Path | str, protect: Iterable[Path | str] = ()) -> None:
        self.folder = Path(folder)
        self.names: list[str] = []
        self._protected = [Path(path) for path in protect]

    def __enter__(self) -> Self:
        with _explained(f"to the folder {self.folder}"):
            self._created = [one for one in (self.folder, *self.folder.parents) if not one.exists()]
            self.folder.mkdir(parents=True, exist_ok=True)
            self._stage = Path(tempfile.mkdtemp(prefix=_STAGE_PREFIX, dir=self.folder))
        return self

    def __exit__(self, kind: type[BaseException] | None, error: object, trace: TracebackType | None) -> None:
        try:
            if kind is None:
                for name in self.names:
                    with _explained(self.folder / name):
                        (self._stage / name).replace(self.folder / name)
        finally:
            shutil.rmtree(self._stage, ignore_errors=True)
            for folder in self._created if kind else ():
                with suppress(OSError):
                    folder.rmdir()

    def write_table(
        self,
        stem: str,
        table: pa.Table,
        like: str | Understood,
        progress: Progress,
        headings: Sequence[str] | None = None,
        guard_formulas: bool = True,
    ) -> int:
        """Write as "csv", "xlsx" or "parquet", or like a file that was read. Returns how many cells were guarded."""
        like = _PLAIN[like] if isinstance(like, str) else like
        headings = table.column_names if headings is None else headings
        with self._open(file_name(stem, like)) as file:
            return write_delimited(file, table, headings, like, guard_formulas, progress)

    def write_text(self, name: str, text: str) -> None:
        with self._open(name) as file:
            file.write(text.encode(errors="backslashreplace"))

    @contextmanager
    def _open(self, name: str) -> Iterator[BinaryIO]:
        target = self.folder / name
        with _explained(target):
            if target.exists() and any(path.exists() and path.samefile(target) for path in self._protected):
                raise InputError(f"{target} is an input, and would be overwritten. Choose another folder.")
            with (self._stage / name).open("wb") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
        self.names.append(name)


@contextmanager
def _explained(target: object) -> Iterator[None]:
    try:
        yield
    except FileProblem as problem:
        problem.name_file(target)
        raise
    except OSError as error:
        raise InputError(f"Cannot write {target}: {error.strerror or error}.") from None
