"""Writes a whole project beside its target, and then puts it in the target's place in one step."""

import re
import sqlite3
import weakref
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, nullcontext, suppress
from dataclasses import dataclass
from pathlib import Path
from secrets import token_hex
from threading import Thread

from workbench.core.disk import discard, move, set_hidden
from workbench.core.errors import InputError
from workbench.core.progress import Progress
from workbench.project.review.cells import Cells
from workbench.project.review.state import Review, Step
from workbench.project.storage.cache import CACHE_VERSION, pack_result
from workbench.project.storage.fingerprint import matcher_fingerprint
from workbench.project.storage.project_file import CACHE, SUFFIX, ProjectFile, put_settings, put_steps
from workbench.project.storage.records import (
    SCHEMA,
    connect,
    put_facts,
    put_pieces,
    put_records,
    table_pieces,
    writing_to,
)
from workbench.project.storage.schema import cell_records, run_records
from workbench.settings.schema import Settings

_SLOW_TO_FREE_BYTES = 1 << 24
_PART_NAME = re.compile(rf"\..*{re.escape(SUFFIX)}\.[0-9a-f]{{8}}\.part", re.IGNORECASE)


@dataclass(frozen=True)
class Work:
    """What may change while a file is being staged."""

    settings: Settings
    steps: Sequence[Step] = ()
    done: int = 0


@dataclass(frozen=True)
class Target:
    path: Path
    automatic: bool = False
    replaces: ProjectFile | None = None  # the project that is there, which must not change meanwhile
    overwrite: bool = False  # whether anything else that is there may go


class StagedFile:
    """It is removed unless it is put in place. Until then it is locked, which tells it from one that a kill left."""

    def __init__(self, target: Target, cells: Cells | None) -> None:
        self.target, self._revision = target, token_hex(8)
        self._path, self._cells = _part_name(target.path), {} if cells is None else cell_records(cells)
        remove_abandoned_parts(target.path.parent)
        with writing_to(target.path):
            self._database = connect(self._path, "rwc")
        self.discard = weakref.finalize(self, _close_and_remove, self._database, self._path)

    @staticmethod
    def of(target: Target, start: Review | None, work: Work, progress: Progress) -> "StagedFile":
        staged = StagedFile(target, start.cells if start else None)
        staged.put_cells(progress)
        staged.put_the_rest(start, work, progress)
        return staged

    def put_cells(self, progress: Progress) -> None:
        with self._transaction() as database:
            set_hidden(self._path, True)
            database.executescript(f"PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = OFF; {SCHEMA}")
            for name, cells in self._cells.items():
                stored = self.target.replaces and self.target.replaces.pieces_of(name, cells)
                put_pieces(database, 0, name, stored or table_pieces(cells), progress)

    def put_the_rest(self, start: Review | None, work: Work, progress: Progress) -> None:
        with self._transaction() as database:
            if start:
                put_records(database, 0, run_records(start), progress)
                put_pieces(database, 0, CACHE, pack_result(start.result), progress)
            self._put_work(work, 0, progress)
            facts = {
                "carries work": bool(start and start.holds_work),
                "cache version": CACHE_VERSION,
                "matched by": "" if start and start.from_earlier_version else matcher_fingerprint(),
            }
            put_facts(database, automatic=self.target.automatic, revision=self._revision, **facts)
        self._work = work

    @contextmanager
    def putting_cells(self, progress: Progress) -> Iterator[None]:
        """Put the cells on another thread, while the block makes the results."""
        try:
            with ThreadPoolExecutor(1) as beside:
                putting = beside.submit(self.put_cells, progress.heard_by(lambda stage, done: None))
                yield
            putting.result()
        except BaseException:
            self.discard()
            raise

    def put_in_place(self, work: Work) -> ProjectFile:
        staged, target, path = self._work, self.target, self.target.path
        same = sum(one is other for one, other in zip(staged.steps, work.steps, strict=False))
        earlier = _part_name(path)
        try:
            with writing_to(path), target.replaces.claimed() if target.replaces else nullcontext():
                if not (target.replaces or target.overwrite) and path.exists():
                    raise InputError(f"{path} has just been made by another window or command. Choose another name.")
                if (staged.settings, staged.done, same) != (work.settings, work.done, len(work.steps)):
                    with self._database:
                        self._put_work(work, same, Progress())
                with suppress(OSError):
                    self._path.chmod(path.stat().st_mode)
                    if path.stat().st_size > _SLOW_TO_FREE_BYTES:
                        earlier.hardlink_to(path)  # with a second name, freeing it can wait for another thread
                # SQLite would roll the old file's journal back into the new one.
                discard(path.with_name(path.name + "-journal"))
                self._database.close()
                set_hidden(self._path, False)
                move(self._path, path)
        finally:
            self.discard()
            Thread(target=discard, args=[earlier]).start()
        return ProjectFile(path, self._revision, target.automatic, self._cells)

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        try:
            with writing_to(self.target.path), self._database as database:
                yield database
        except BaseException:
            self.discard()
            raise

    def _put_work(self, work: Work, kept: int, progress: Progress) -> None:
        put_steps(self._database, kept, list(work.steps[kept:]), progress)
        put_settings(self._database, work.settings, self.target.path)
        put_facts(self._database, done=work.done, steps=len(work.steps))


def remove_abandoned_parts(folder: Path) -> None:
    """They hold copies of people's details, so none is left because its own project is never saved again."""
    with suppress(OSError):
        for part in folder.glob(".*.part"):
            # An empty one may be about to be locked.
            if _PART_NAME.fullmatch(part.name) and part.stat().st_size and not _is_locked(part):
                with suppress(OSError):  # one that is held can wait for the next time
                    part.unlink()


def _is_locked(part: Path) -> bool:
    try:
        with closing(connect(part, "ro", timeout=0)) as database:
            database.execute("PRAGMA user_version")
    except sqlite3.Error as error:
        return error.sqlite_errorcode == sqlite3.SQLITE_BUSY
    return False


def _part_name(target: Path) -> Path:
    name = target.name if target.suffix.lower() == SUFFIX else target.name + SUFFIX
    return target.with_name(f".{name}.{token_hex(4)}.part")


def _close_and_remove(database: sqlite3.Connection, path: Path) -> None:
    database.close()
    set_hidden(path, True)  # in case it is held for too long to be removed now
    discard(path)
