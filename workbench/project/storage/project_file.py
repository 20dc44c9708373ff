"""One SQLite file: the settings, the review as the last run left it, and every step taken since.

A step is one small transaction. A run is written as a whole new file, which then takes the old one's place.
"""

import os
import sqlite3
import weakref
import zlib
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from secrets import token_hex
from threading import Thread
from typing import Any

import msgspec
import pyarrow as pa

from workbench.core.errors import InputError
from workbench.core.progress import Progress
from workbench.core.store.store import Store
from workbench.project.review.carrying import decided_rows
from workbench.project.review.history import History
from workbench.project.review.state import Review, Step
from workbench.project.storage.packing import pack, unpack
from workbench.settings.editing import from_plain, to_plain
from workbench.settings.schema import Settings

SUFFIX = ".dedupe"
FORMAT_VERSION = 1

_APPLICATION_ID = int.from_bytes(b"DDWB")
_RUN = -1  # the record that steps follow; they are numbered from 0
_SCHEMA = f"""
    PRAGMA application_id = {_APPLICATION_ID};
    PRAGMA user_version = {FORMAT_VERSION};
    CREATE TABLE facts (name TEXT PRIMARY KEY, value);
    CREATE TABLE pieces (record INTEGER, number INTEGER, crc INTEGER, data BLOB, PRIMARY KEY (record, number));
"""
_DAMAGE = (sqlite3.Error, msgspec.MsgspecError, pa.ArrowException, LookupError, ValueError, TypeError)


@dataclass(frozen=True)
class Contents:
    file: "ProjectFile"
    settings: Settings
    folder: Path  # where the project was when the settings were written
    history: History | None


class ProjectFile:
    def __init__(self, path: Path, revision: str, automatic: bool) -> None:
        self.path, self.automatic = path, automatic
        self._revision = revision  # changed by every write, so that two programs cannot mix their decisions

    def write_settings(self, settings: Settings) -> None:
        with self._writing() as database:
            _put_settings(database, settings, self.path)

    def write_step(self, number: int, step: Step) -> None:
        """Record a step, in place of any that were undone."""
        with self._writing() as database:
            database.execute("DELETE FROM pieces WHERE record >= ?", [number])
            _put_record(database, number, step, Progress())
            _put_facts(database, done=number + 1, steps=number + 1)

    def write_done(self, done: int) -> None:
        with self._writing() as database:
            _put_facts(database, done=done)

    def check_unchanged(self) -> None:
        with _write_errors(self.path), closing(_connect(self.path)) as database:
            self._check_revision(database)

    def _check_revision(self, database: sqlite3.Connection) -> None:
        if _facts(database)["revision"] != self._revision:
            raise InputError(
                f"{self.path} has been changed by another window or command. Open it again, or use Save As."
            )

    @contextmanager
    def _writing(self) -> Iterator[sqlite3.Connection]:
        revision = token_hex(8)
        with _write_errors(self.path), closing(_connect(self.path)) as database, database:
            database.executescript("PRAGMA synchronous = NORMAL; BEGIN IMMEDIATE")
            self._check_revision(database)
            yield database
            _put_facts(database, revision=revision)
        self._revision = revision


@dataclass(frozen=True)
class Work:
    """What may change while a file is being staged."""

    settings: Settings
    steps: Sequence[Step] = ()
    done: int = 0


class StagedFile:
    """A whole project, written beside its target. It is removed unless it is put in place."""

    def __init__(self, target: Path, start: Review | None, work: Work, automatic: bool, progress: Progress) -> None:
        self.target, self._automatic, self._work, self._revision = target, automatic, work, token_hex(8)
        self._path = _part_name(target)
        self.discard = weakref.finalize(self, _remove, self._path)
        try:
            with _write_errors(target), closing(_connect(self._path, "rwc")) as database, database:
                database.executescript(f"PRAGMA journal_mode = OFF; {_SCHEMA}")
                _put_record(database, _RUN, start, progress)
                self._put_work(database, work, 0, progress)
                decided = bool(start and decided_rows(start).any())
                _put_facts(database, automatic=automatic, carries_decisions=decided, revision=self._revision)
        except BaseException:
            self.discard()
            raise

    def put_in_place(self, work: Work) -> ProjectFile:
        staged, target = self._work, self.target
        same = sum(one is other for one, other in zip(staged.steps, work.steps, strict=False))
        with _write_errors(target):
            if (staged.settings, staged.done, same) != (work.settings, work.done, len(work.steps)):
                with closing(_connect(self._path)) as database, database:
                    self._put_work(database, work, same, Progress())
            with suppress(OSError):
                self._path.chmod(target.stat().st_mode)
                # Freeing a large file is slow. With a second name, that can wait for another thread.
                _part_name(target).hardlink_to(target)
            # SQLite would roll the old file's journal back into the new one.
            _remove(target.with_name(target.name + "-journal"))
            self._path.replace(target)
            # These include any that a killed process left.
            parts = [part for part in target.parent.glob(".*.part") if part.name.rsplit(".", 2)[0] == f".{target.name}"]
        Thread(target=_remove, args=parts).start()
        return ProjectFile(target, self._revision, self._automatic)

    def _put_work(self, database: sqlite3.Connection, work: Work, first: int, progress: Progress) -> None:
        database.execute("DELETE FROM pieces WHERE record >= ?", [first])
        for number, step in enumerate(work.steps[first:], first):
            _put_record(database, number, step, progress)
        _put_settings(database, work.settings, self.target)
        _put_facts(database, done=work.done, steps=len(work.steps))


def read_project(path: Path, progress: Progress, store: Store) -> Contents:
    with _reading(path) as database:
        facts, records = _facts(database), list[Any]()
        rows = database.execute("SELECT record, crc, data FROM pieces ORDER BY record, number")
        for number, held in groupby(rows, lambda row: row[0]):
            progress.report("Opening the project", 0)
            pieces = [_checked(crc, data) for _, crc, data in held]
            kind: Any = Review | None if number == _RUN else Step
            records.append(unpack(pieces, kind, progress.check, store))
        start, *steps = records
        if not 0 <= facts["done"] <= len(steps) == facts["steps"]:
            raise ValueError("some decisions are missing")
        return Contents(
            ProjectFile(path, facts["revision"], bool(facts["automatic"])),
            from_plain(msgspec.json.decode(_checked(facts["settings_crc"], facts["settings"].encode()))),
            Path(facts["folder"]),
            History(start, steps, facts["done"]) if start else None,
        )


def holds_decisions(path: Path) -> bool:
    with _reading(path) as database:
        facts = _facts(database)
        return bool(facts["done"] or facts["carries_decisions"])


@contextmanager
def _reading(path: Path) -> Iterator[sqlite3.Connection]:
    if not os.path.isfile(path):  # noqa: PTH113 (Path.is_file raises for a folder that may not be read)
        raise InputError(f"The project {path} was not found.")
    try:
        with closing(_connect(path)) as database:
            database.execute("BEGIN")
            if database.execute("PRAGMA application_id").fetchone()[0] != _APPLICATION_ID:
                raise InputError(f"{path} is not a Dedupe Workbench project. It has been left as it is.")
            if (version := database.execute("PRAGMA user_version").fetchone()[0]) > FORMAT_VERSION:
                raise InputError(
                    f"{path} was saved by a newer version of Dedupe Workbench (format {version}; this one reads "
                    f"{FORMAT_VERSION}). Upgrade to open it. It has been left as it is."
                )
            yield database
    except sqlite3.OperationalError as error:
        raise InputError(f"The project {path} cannot be read: {error}. It has been left as it is.") from error
    except (*_DAMAGE, AttributeError) as error:
        raise InputError(f"{path} is damaged, or is not a project ({error}). It has been left as it is.") from error


@contextmanager
def _write_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, OSError, KeyError) as error:
        reason = getattr(error, "strerror", None) or error
        raise InputError(f"The project {path} cannot be written: {reason}. Save it somewhere else.") from error


def _connect(path: Path, mode: str = "rw") -> sqlite3.Connection:
    # Only as a URI can SQLite be told not to create the file. Its authority must be empty, even for a share.
    uri = path.absolute().as_uri()
    return sqlite3.connect(f"{uri if uri.startswith('file:///') else 'file://' + uri[5:]}?mode={mode}", uri=True)


def _facts(database: sqlite3.Connection) -> dict[str, Any]:
    return dict(database.execute("SELECT name, value FROM facts"))


def _put_facts(database: sqlite3.Connection, **facts: object) -> None:
    database.executemany("REPLACE INTO facts VALUES (?, ?)", facts.items())


def _put_settings(database: sqlite3.Connection, settings: Settings, path: Path) -> None:
    text = msgspec.json.encode(to_plain(settings))
    _put_facts(database, settings=text.decode(), settings_crc=zlib.crc32(text), folder=str(path.parent))


def _put_record(database: sqlite3.Connection, number: int, record: object, progress: Progress) -> None:
    for place, data in enumerate(pack(record)):
        progress.report("Saving the project", place / (place + 30))
        database.execute("INSERT INTO pieces VALUES (?, ?, ?, ?)", [number, place, zlib.crc32(data), data])


def _checked(crc: int, data: bytes) -> bytes:
    if zlib.crc32(data) != crc:
        raise ValueError("a checksum is wrong")
    return data


def _part_name(target: Path) -> Path:
    return target.with_name(f".{target.name}.{token_hex(4)}.part")


def _remove(*paths: Path) -> None:
    for path in paths:
        with suppress(OSError):
            path.unlink()
