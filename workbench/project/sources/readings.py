"""Keeps track of which source files have been read, and notices when one has moved or changed."""

import hashlib
import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from msgspec import structs

from workbench.core.errors import InputError
from workbench.core.progress import Progress
from workbench.core.stamps import Stamp, stamp_of
from workbench.core.store.store import Store
from workbench.files.loading import LoadedList, load_list, reload_list
from workbench.project.memory import in_store
from workbench.settings.normalise import Normalise
from workbench.settings.sources import Source


@dataclass(frozen=True)
class Reading:
    source: Source
    stamp: Stamp | None = None
    sha256: str | None = None
    held: LoadedList | InputError | None = None
    earlier: LoadedList | None = None  # the same file under other settings, which may spare reading it again
    has_file: bool = True  # false for a list that was handed over in memory


def reading_for(source: Source, known: Sequence[Reading]) -> Reading:
    """A known reading that serves this source too, or else an empty one."""
    for reading in sorted(known, key=lambda reading: reading.source != source):
        if _how_read(reading.source) == _how_read(source):
            return replace(reading, source=source, held=_under(source, reading.held))
    for reading in known:
        earlier = reading.held if isinstance(reading.held, LoadedList) else reading.earlier
        if reading.source.path == source.path and earlier:
            return Reading(source, reading.stamp, reading.sha256, earlier=earlier)
    return Reading(source)


def read_all(readings: Sequence[Reading], shared: Normalise, store: Store, progress: Progress) -> tuple[Reading, ...]:
    """Read each file that has not been read, or has changed since."""
    count = len(readings)
    return tuple(
        _read(one, shared, store, progress.part(index / count, (index + 1) / count))
        for index, one in enumerate(readings)
    )


def recognise(source: Source, stored: Sequence[LoadedList], progress: Progress) -> Reading:
    """A reading from a project's own copy of the list, if the file still holds the same bytes."""
    progress.report("Checking the source files", 0)
    stamp, sha256 = stamp_of(source.path), None
    with suppress(OSError, ValueError), Path(source.path).open("rb") as file:
        sha256 = hashlib.file_digest(file, "sha256").hexdigest()
    copies = [
        Reading(structs.replace(one.mailing.source, path=source.path), stamp, sha256, one)
        for one in stored
        if one.sha256 == sha256 and Path(one.mailing.source.path).name == Path(source.path).name
    ]
    return replace(reading_for(source, copies), stamp=stamp, sha256=sha256)


def moved_with(source: Source, old_folder: Path, new_folder: Path) -> Source:
    """Follow a file that was moved or copied along with its project."""
    if old_folder != new_folder:
        with suppress(ValueError):  # on another drive
            path = os.path.normpath(new_folder / os.path.relpath(source.path, old_folder))
            if stamp_of(path):
                return structs.replace(source, path=path)
    return source


def _read(reading: Reading, shared: Normalise, store: Store, progress: Progress) -> Reading:
    stamp = stamp_of(reading.source.path)
    if isinstance(reading.held, LoadedList) and (stamp == reading.stamp or not reading.has_file):
        return reading
    source, earlier = reading.source, reading.earlier if stamp == reading.stamp else None
    try:
        loaded = reload_list(earlier, source, progress, shared) if earlier else load_list(source, progress, shared)
    except InputError as error:
        return Reading(reading.source, stamp, earlier.sha256 if earlier else None, error, earlier)
    return Reading(reading.source, stamp, loaded.sha256, in_store(loaded, store))


def _how_read(source: Source) -> Source:
    return structs.replace(
        source, role="mail", priority=1, level=None, dedupe_within=True, normalise=None, exclude_when=None
    )


def _under(source: Source, held: LoadedList | InputError | None) -> LoadedList | InputError | None:
    if isinstance(held, LoadedList) and held.mailing.source != source:
        return replace(held, mailing=replace(held.mailing, source=source))
    return held
