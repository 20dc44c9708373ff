"""Writing a set of output files so that a fault leaves the earlier ones as they were."""

import os
import shutil
import stat
import time
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path
from types import TracebackType
from typing import BinaryIO, Self

import pyarrow as pa
from msgspec.structs import replace

from workbench.core.disk import discard, is_same_file, move, new_folder, patiently
from workbench.core.errors import InputError
from workbench.core.progress import Progress
from workbench.files.excerpts import Excerpt
from workbench.files.formats.delimited_output import write_delimited
from workbench.files.formats.fixed_width import write_fixed_width
from workbench.files.grid import ReadAs
from workbench.files.limits import FileProblem

_STAGE_PREFIX = ".dedupe-writing-"
_ABANDONED_AFTER_SECONDS = 3600
_PLAIN = {"csv": ReadAs("delimited"), "xlsx": ReadAs("xlsx"), "parquet": ReadAs("parquet")}


def file_name(stem: str, like: str | ReadAs) -> str:
    """What `write_table` calls the file."""
    like = _writable(like)
    if like.format == "delimited":
        return stem + {None: ".csv", ",": ".csv", ";": ".csv", "\t": ".tsv"}.get(like.delimiter, ".txt")
    return stem + {"fixed_width": ".txt"}.get(like.format, f".{like.format}")


def _writable(like: str | ReadAs) -> ReadAs:
    """The layout itself or, for a format that is only read, the nearest that is written."""
    if isinstance(like, str):
        return _PLAIN[like]
    if like.format in ("xls", "xlsb", "html", "xml"):
        return replace(like, format="xlsx")
    return _PLAIN["csv"] if like.format in ("vcard", "table") else like


class OutputFolder:
    """Files are written in a hidden folder beside their targets, and take their places when all are complete."""

    def __init__(self, folder: Path | str, protect: Iterable[Path | str] = (), in_flight: int = 4) -> None:
        """`in_flight` is how many blocks of rows are turned into delimited text at once."""
        self.folder, self._in_flight = Path(folder), in_flight
        self.names: list[str] = []
        self._superseded: list[str] = []
        self._protected = [Path(path) for path in protect]

    def __enter__(self) -> Self:
        with _explained(f"to the folder {self.folder}"):
            self._created = [one for one in (self.folder, *self.folder.parents) if not one.exists()]
            self.folder.mkdir(parents=True, exist_ok=True)
            for stage in filter(_is_abandoned, self.folder.glob(f"{_STAGE_PREFIX}*")):
                discard(stage)
            self._stage = new_folder(self.folder, _STAGE_PREFIX)
        # One file goes to the disk while the next is written.
        self._syncer, self._synced = ThreadPoolExecutor(), dict[str, Future[None]]()
        return self

    def __exit__(self, kind: type[BaseException] | None, error: object, trace: TracebackType | None) -> None:
        try:
            self._syncer.shutdown()
            if kind is None:
                self._put_in_place()
        finally:
            discard(self._stage)
            # Only a folder that is still empty can be removed.
            for folder in self._created:
                with suppress(OSError):
                    folder.rmdir()

    def write_table(
        self,
        stem: str,
        table: pa.Table | Excerpt,
        like: str | ReadAs,
        progress: Progress,
        headings: Sequence[str] | None = None,
        guard_formulas: bool = True,
        name: str = "",
    ) -> int:
        """Write as "csv", "xlsx" or "parquet", or like a file that was read. Returns how many cells were guarded."""
        like, excerpt = _writable(like), Excerpt.of(table)
        headings = excerpt.headings if headings is None else headings
        with self._open(name or file_name(stem, like)) as file:
            return _write(file, excerpt, headings, like, guard_formulas, self._in_flight, progress)

    def write_text(self, name: str, text: str) -> None:
        with self._open(name) as file:
            file.write(text.encode(errors="backslashreplace"))

    def supersede(self, names: Iterable[str]) -> None:
        """Have these files removed when the new ones take their places. An input is left where it is."""
        self._superseded += names

    def _put_in_place(self) -> None:
        """All or none. Each target is at every moment a whole file, the earlier or the new."""
        for name, synced in self._synced.items():
            with _explained(self.folder / name):
                synced.result()
        with _explained(f"to the folder {self.folder}"):
            earlier = new_folder(self._stage)
        with ExitStack() as undo:
            for name in set(self._superseded) - set(self.names):
                target = self.folder / name
                with _explained(target):
                    if target.is_file() and not self._is_input(target) and self._check_target(target):
                        move(target, earlier / name)
                        undo.callback(_put_back, earlier / name, target)
            for name in self.names:
                target = self.folder / name
                with _explained(target):
                    if existed := self._check_target(target):
                        try:
                            (earlier / name).hardlink_to(target)
                        except OSError:
                            shutil.copy2(target, earlier / name)
                    move(self._stage / name, target)
                undo.callback(partial(_put_back, earlier / name, target) if existed else partial(discard, target))
            undo.pop_all()

    def _is_input(self, target: Path) -> bool:
        return any(path.exists() and is_same_file(path, target) for path in self._protected)

    def _check_target(self, target: Path) -> bool:
        """Whether there is a file to replace. A rename would go straight through a read-only or open one."""
        if not target.exists():
            return False
        if self._is_input(target):
            raise InputError(f"{target} is an input, and would be overwritten. Choose another folder.")
        if not target.is_file():
            raise FileProblem("is in the way: it is not a file.")
        if not target.stat().st_mode & stat.S_IWUSR:
            raise FileProblem("is read-only. Choose another folder, or make the file writable.")
        try:
            patiently(lambda: target.open("r+b")).close()
        except PermissionError:
            raise FileProblem("is locked. Close it in any other program, or choose another folder.") from None
        return True

    @contextmanager
    def _open(self, name: str) -> Iterator[BinaryIO]:
        target = self.folder / name
        with _explained(target):
            self._check_target(target)
            with (self._stage / name).open("wb") as file:
                with suppress(OSError):  # there is no earlier file, or the drive keeps no permissions
                    shutil.copymode(target, self._stage / name)
                yield file
                file.flush()
                self._synced[name] = self._syncer.submit(_sync_and_close, os.dup(file.fileno()))
        if name not in self.names:
            self.names.append(name)


def _put_back(earlier: Path, target: Path) -> None:
    with _explained(target):
        move(earlier, target)


def _sync_and_close(descriptor: int) -> None:
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def _write(
    file: BinaryIO,
    excerpt: Excerpt,
    headings: Sequence[str],
    like: ReadAs,
    guard: bool,
    in_flight: int,
    progress: Progress,
) -> int:
    if like.format == "delimited":
        return write_delimited(file, excerpt, headings, like, guard, in_flight, progress)
    table = excerpt.table()
    if like.format == "fixed_width":
        return write_fixed_width(file, table, headings, like, guard, progress)
    if like.format == "parquet":
        from workbench.files.formats.parquet import write_parquet

        write_parquet(file, table, headings, progress)
    elif like.format == "dbf":
        from workbench.files.formats.dbf import write_dbf

        write_dbf(file, table, headings, like, progress)
    else:
        from workbench.files.formats.workbooks.output import write_workbook

        write_workbook(file, table, headings, like, progress)
    return 0


def _is_abandoned(stage: Path) -> bool:
    """Whether a killed export left it. One still at work has written something lately."""
    try:
        return time.time() - max(one.stat().st_mtime for one in (stage, *stage.iterdir())) > _ABANDONED_AFTER_SECONDS
    except OSError:
        return False


@contextmanager
def _explained(target: object) -> Iterator[None]:
    try:
        yield
    except FileProblem as problem:
        problem.name_file(target)
        raise
    except OSError as error:
        raise InputError(f"Cannot write {target}: {error.strerror or error}.") from None
