"""The SQLite file beneath a project: a few facts, and named records that are JSON documents or tables."""

import os
import sqlite3
import stat
import zlib
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from itertools import groupby
from pathlib import Path
from typing import Any

import msgspec
import pyarrow as pa

from workbench.core.errors import InputError
from workbench.core.progress import Progress
from workbench.core.store.tables import TextTable
from workbench.core.workers import in_turn
from workbench.project.storage.cache import BYTES_A_PIECE

FORMAT_VERSION = 2
APPLICATION_ID = int.from_bytes(b"DDWB")
SCHEMA = f"""
    PRAGMA page_size = 16384;
    PRAGMA application_id = {APPLICATION_ID};
    PRAGMA user_version = {FORMAT_VERSION};
    CREATE TABLE facts (name TEXT PRIMARY KEY, value);
    CREATE TABLE records (
        step INTEGER, name TEXT, piece INTEGER, crc INTEGER, data BLOB, PRIMARY KEY (step, name, piece)
    );
"""
DAMAGE = (sqlite3.Error, msgspec.MsgspecError, pa.ArrowException, LookupError, ValueError, TypeError, AttributeError)

Records = dict[str, Any]  # by name: plain data for a name that ends in .json, a table for .arrow
Piece = bytes | memoryview


def put_records(database: sqlite3.Connection, step: int, records: Records, progress: Progress) -> None:
    for name, value in records.items():
        pieces = [msgspec.json.encode(value)] if name.endswith(".json") else table_pieces(value)
        put_pieces(database, step, name, pieces, progress)


def put_pieces(database: sqlite3.Connection, step: int, name: str, pieces: Iterable[Piece], progress: Progress) -> None:
    for number, data in enumerate(pieces):
        progress.report("Saving the project", number / (number + 30))
        database.execute("REPLACE INTO records VALUES (?, ?, ?, ?, ?)", [step, name, number, zlib.crc32(data), data])


def get_records(database: sqlite3.Connection, progress: Progress) -> dict[int, Records]:
    """The documents and tables of every step."""
    rows = database.execute(
        "SELECT step, name, crc, data FROM records WHERE name GLOB '*.json' OR name GLOB '*.arrow' "
        "ORDER BY step, name, piece"
    )
    steps: dict[int, Records] = {}
    for (step, name), held in groupby(rows, lambda row: row[:2]):
        progress.report("Opening the project", 0)
        pieces = (checked(crc, data) for *_, crc, data in held)
        value = msgspec.json.decode(next(pieces)) if name.endswith(".json") else pa.concat_tables(map(_table, pieces))
        steps.setdefault(step, {})[name] = value
    return steps


def get_pieces(database: sqlite3.Connection, step: int, name: str) -> list[bytes]:
    rows = database.execute("SELECT crc, data FROM records WHERE step = ? AND name = ? ORDER BY piece", [step, name])
    return [checked(crc, data) for crc, data in rows]


def get_facts(database: sqlite3.Connection) -> dict[str, Any]:
    return dict(database.execute("SELECT name, value FROM facts"))


def put_facts(database: sqlite3.Connection, **facts: object) -> None:
    database.executemany("REPLACE INTO facts VALUES (?, ?)", facts.items())


def format_of(database: sqlite3.Connection) -> int:
    return int(database.execute("PRAGMA user_version").fetchone()[0])


def checked(crc: int, data: bytes) -> bytes:
    if zlib.crc32(data) != crc:
        raise ValueError("a checksum is wrong")
    return data


def connect(path: Path, mode: str = "rw", timeout: float = 5) -> sqlite3.Connection:
    # Only as a URI can SQLite be told not to create the file. Its authority must be empty, even for a share.
    uri = path.absolute().as_uri()
    uri = f"{uri if uri.startswith('file:///') else 'file://' + uri[5:]}?mode={mode}"
    return sqlite3.connect(uri, timeout, uri=True, check_same_thread=False)


@contextmanager
def reading(path: Path) -> Iterator[sqlite3.Connection]:
    """One consistent view of a project. Any fault in it becomes an `InputError`."""
    if not os.path.isfile(path):  # noqa: PTH113 (Path.is_file raises for a folder that may not be read)
        raise InputError(f"The project {path} was not found.")
    try:
        with closing(connect(path)) as database:
            database.execute("BEGIN")
            if database.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
                raise InputError(f"{path} is not a Dedupe Workbench project. It has been left as it is.")
            if (version := format_of(database)) > FORMAT_VERSION:
                raise InputError(
                    f"{path} was saved by a newer version of Dedupe Workbench (format {version}; this one reads "
                    f"up to {FORMAT_VERSION}). Upgrade to open it. It has been left as it is."
                )
            yield database
    except sqlite3.OperationalError as error:
        raise InputError(f"The project {path} cannot be read: {error}. It has been left as it is.") from error
    except DAMAGE as error:
        raise InputError(f"{path} is damaged, or is not a project ({error}). It has been left as it is.") from error


@contextmanager
def writing_to(path: Path) -> Iterator[None]:
    """Any fault becomes an `InputError`. A rename would go straight through a read-only file, so that is one too."""
    try:
        if path.exists() and not (path.stat().st_mode & stat.S_IWUSR and os.access(path, os.W_OK)):
            raise InputError(f"The project {path} is read-only. Make it writable, or save it somewhere else.")
        yield
    except (sqlite3.Error, OSError, KeyError) as error:
        reason = getattr(error, "strerror", None) or error
        raise InputError(f"The project {path} cannot be written: {reason}. Save it somewhere else.") from error


def table_pieces(table: TextTable) -> Iterator[Piece]:
    """Sliced only as it is written, since a table may be paged."""
    rows = table.num_rows // (table.nbytes // BYTES_A_PIECE + 1) + 1
    return in_turn(_packed, (table.slice(start, rows) for start in range(0, table.num_rows or 1, rows)))


def _packed(table: pa.Table) -> Piece:
    sink = pa.BufferOutputStream()
    with pa.CompressedOutputStream(sink, "zstd") as packed, pa.ipc.new_stream(packed, table.schema) as writer:
        writer.write_table(table)
    return memoryview(sink.getvalue())


def _table(piece: bytes) -> pa.Table:
    try:
        table = pa.ipc.open_stream(pa.CompressedInputStream(pa.BufferReader(piece), "zstd")).read_all()
    except OSError as error:  # Arrow's word for bytes that cannot be unpacked
        raise ValueError(error) from error
    table.validate(full=True)
    return table
