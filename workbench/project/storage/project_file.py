"""One SQLite file: the settings, the review as the last run left it, and every step taken since.

A step is one small transaction. A run is written as a whole new file, which takes the old one's place.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from secrets import token_hex
from weakref import WeakValueDictionary

from workbench.core.errors import InputError
from workbench.core.progress import Progress
from workbench.core.store.store import Store
from workbench.core.store.tables import TextTable
from workbench.engine import Result
from workbench.project.review.state import Step
from workbench.project.storage import format_1
from workbench.project.storage.cache import cached_result, unpack
from workbench.project.storage.fingerprint import matcher_fingerprint
from workbench.project.storage.records import (
    DAMAGE,
    FORMAT_VERSION,
    Records,
    connect,
    format_of,
    get_facts,
    get_pieces,
    get_records,
    put_facts,
    put_records,
    reading,
    writing_to,
)
from workbench.project.storage.schema import SavedRun, saved_run, saved_step, step_records
from workbench.settings.editing import from_plain, to_plain
from workbench.settings.schema import Settings

SUFFIX = ".dedupe"
CACHE = "cache"


class ProjectFile:
    """A project file as this program last saw it. Every write is refused if another program has written since."""

    def __init__(self, path: Path, revision: str, automatic: bool, cells: Records | None = None) -> None:
        """`cells` are the records of the lists' cells that it was written from."""
        self.path, self.automatic, self._cells = path, automatic, WeakValueDictionary(cells or {})
        self._revision = revision  # changed by every write
        self._refusal: InputError | None = None

    def refuse_changes(self, reason: InputError) -> None:
        """For a file that no longer holds what is in memory. It can only be replaced whole."""
        self._refusal = reason

    def pieces_of(self, name: str, cells: TextTable) -> list[bytes]:
        """The record as stored, if it was written from these cells and is sound. Copying it spares packing them."""
        with suppress(InputError), reading(self.path) as database:
            self._check_revision(database)
            if self._cells.get(name) is cells:
                return get_pieces(database, 0, name)
        return []

    def write_settings(self, settings: Settings) -> None:
        with self._writing() as database:
            put_settings(database, settings, self.path)

    def write_step(self, done: int, step: Step) -> None:
        """Record the step that follows `done` others, in place of any that were undone."""
        with self._writing() as database:
            put_steps(database, done, [step], Progress())
            put_facts(database, done=done + 1, steps=done + 1)

    def write_done(self, done: int) -> None:
        with self._writing() as database:
            put_facts(database, done=done)

    def check_unchanged(self) -> None:
        with writing_to(self.path), closing(connect(self.path)) as database:
            self._check_revision(database)

    @contextmanager
    def claimed(self) -> Iterator[None]:
        """For replacing or removing the file. From its start, any other program's write is refused, and so not lost."""
        unclaimed = self._revision
        with self._transaction(token_hex(8)):
            pass
        try:
            yield
        except BaseException:
            with self._transaction(unclaimed):
                pass
            raise

    @contextmanager
    def _writing(self) -> Iterator[sqlite3.Connection]:
        if self._refusal:
            raise self._refusal
        with self._transaction(token_hex(8)) as database:
            yield database

    @contextmanager
    def _transaction(self, revision: str) -> Iterator[sqlite3.Connection]:
        with writing_to(self.path), closing(connect(self.path)) as database, database:
            database.executescript("PRAGMA synchronous = NORMAL; BEGIN IMMEDIATE")
            self._check_revision(database)
            yield database
            put_facts(database, revision=revision)
        self._revision = revision

    def _check_revision(self, database: sqlite3.Connection) -> None:
        if get_facts(database)["revision"] != self._revision:
            raise InputError(
                f"{self.path} has been changed by another window or command. Open it again, or use Save As."
            )


@dataclass(frozen=True)
class Contents:
    file: ProjectFile
    is_current: bool  # false for an earlier format, which must be written afresh before it is changed
    settings: Settings
    folder: Path  # where the project was when the settings were written
    run: SavedRun | None
    result: Result | None  # None if there was no run, or if its result must be worked out again
    by_this_matcher: bool
    steps: list[Step]
    done: int


def read_project(path: Path, progress: Progress, store: Store) -> Contents:
    with reading(path) as database:
        facts, is_current = get_facts(database), format_of(database) == FORMAT_VERSION
        records, cache = (
            (get_records(database, progress), None) if is_current else format_1.read_records(database, progress)
        )
        run = saved_run(records[0], store) if records[0].keys() != {"settings.json"} else None
        if not 0 <= facts["done"] <= facts["steps"] == len(records) - 1:
            raise ValueError("some decisions are missing")
        result = None
        if run:
            with suppress(*DAMAGE):
                cache = cache or unpack(get_pieces(database, 0, CACHE))
                result = cached_result(cache, facts.get("cache version", 1), run.settings)
        return Contents(
            ProjectFile(path, facts["revision"], bool(facts["automatic"])),
            is_current,
            from_plain(records[0]["settings.json"]),
            Path(facts["folder"]),
            run,
            result,
            facts.get("matched by") == matcher_fingerprint(),
            [saved_step(records[number]) for number in range(1, len(records))],
            facts["done"],
        )


def unless_it_holds_work(path: Path) -> ProjectFile | None:
    """The project at this path, or None if it has any decision, edit or added row."""
    with reading(path) as database:
        facts = get_facts(database)
        is_current = format_of(database) == FORMAT_VERSION
        if (facts["done"] or facts["carries work"]) if is_current else format_1.holds_work(database):
            return None
        return ProjectFile(path, facts["revision"], bool(facts["automatic"]))


def put_settings(database: sqlite3.Connection, settings: Settings, path: Path) -> None:
    put_records(database, 0, {"settings.json": to_plain(settings)}, Progress())
    put_facts(database, folder=str(path.parent))


def put_steps(database: sqlite3.Connection, kept: int, steps: list[Step], progress: Progress) -> None:
    """Keep the first `kept` steps, and follow them with these."""
    database.execute("DELETE FROM records WHERE step > ?", [kept])
    for number, step in enumerate(steps, kept + 1):
        put_records(database, number, step_records(step), progress)
