"""Work on files that must be done differently from the obvious way, if it is to hold on Windows and on shared drives.

`tempfile` is not used. On Windows its folders shut out all but their owner, even from files that are later moved out,
and where it may not write, it tries two thousand million names.
"""

import ctypes
import os
import shutil
import stat
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from io import FileIO
from pathlib import Path
from typing import TypeVar

from workbench.core.stamps import stamp_of

T = TypeVar("T")

# Only on Windows does a program that has a file open keep others from renaming or removing it.
PAUSES_WHILE_HELD = (0.01, 0.04, 0.15, 0.3, *[0.5] * 9) if sys.platform == "win32" else ()
_REMOVED_ON_CLOSING = getattr(os, "O_TEMPORARY", 0)


def patiently(action: Callable[[], T]) -> T:
    """Sync, search and antivirus programs hold a file for a moment after each change, so a refusal is tried again."""
    for seconds in PAUSES_WHILE_HELD:
        with suppress(PermissionError):
            return action()
        time.sleep(seconds)
    return action()


def move(path: Path, target: Path) -> None:
    """In one step, and in place of any file that is there."""
    patiently(lambda: path.replace(target))


def discard(path: Path) -> None:
    """Remove a file or a folder, if that can be done."""
    with suppress(OSError):
        patiently(lambda: shutil.rmtree(path) if path.is_dir() else path.unlink())
    if os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises where it may not look)
        shutil.rmtree(path, ignore_errors=True)  # all but what is still held


def set_hidden(path: Path, hidden: bool) -> None:
    """A leading dot hides nothing on Windows. The mark stays with a file through a rename."""
    if sys.platform == "win32":
        with suppress(OSError):
            others = path.stat().st_file_attributes & ~(stat.FILE_ATTRIBUTE_HIDDEN | stat.FILE_ATTRIBUTE_NORMAL)
            marks = others | stat.FILE_ATTRIBUTE_HIDDEN * hidden
            ctypes.windll.kernel32.SetFileAttributesW(str(path), marks or stat.FILE_ATTRIBUTE_NORMAL)


def new_folder(parent: Path, prefix: str = "") -> Path:
    """A hidden folder with the permissions of its parent."""
    (folder := _unused(parent, prefix)).mkdir()
    set_hidden(folder, True)
    return folder


def scratch_file(folder: Path, prefix: str = "") -> FileIO:
    """A private file that the system removes when it is closed, however the process ends."""
    path = _unused(folder, prefix)
    file = FileIO(path, "x+", opener=lambda name, flags: os.open(name, flags | _REMOVED_ON_CLOSING, 0o600))
    if not _REMOVED_ON_CLOSING:
        path.unlink()
    return file


def is_same_file(one: Path, other: Path) -> bool:
    """Under any names. Some cloud and network drives number every file 0, so there the likeness of the two decides."""
    first, second = one.stat(), other.stat()
    if first.st_ino and second.st_ino:
        return os.path.samestat(first, second)
    is_namesake = one.resolve().name.casefold() == other.resolve().name.casefold()
    return is_namesake and stamp_of(str(one)) == stamp_of(str(other))


def _unused(folder: Path, prefix: str) -> Path:
    return folder / (prefix + os.urandom(4).hex())
