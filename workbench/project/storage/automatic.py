"""The projects that the window makes by itself, so that work is safe before the operator names a file."""

import re
from contextlib import suppress
from datetime import datetime
from itertools import count
from pathlib import Path

from workbench.core.disk import patiently
from workbench.core.errors import InputError
from workbench.project.storage.project_file import SUFFIX, ProjectFile, unless_it_holds_work

# A project holds a copy of its lists, so those with no work in them are not kept for ever.
_KEPT_WITHOUT_WORK = 5


def automatic_path(folder: Path, list_name: str) -> Path:
    """A name that is not yet used in the folder, which is made if need be."""
    with suppress(OSError):  # writing the project will report it
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    name = re.sub(r"[^\w -]+", "_", list_name)[:50]
    stem = f"{name} {datetime.now():%Y-%m-%d %H.%M}"
    paths = (folder / f"{stem}{f' ({copy})' if copy > 1 else ''}{SUFFIX}" for copy in count(1))
    return next(path for path in paths if not path.exists())


def prune_beside(own: Path) -> None:
    """Remove the oldest of the other projects in its folder that have no work in them."""
    with suppress(OSError):
        others = sorted(set(own.parent.glob(f"*{SUFFIX}")) - {own}, key=lambda path: -path.stat().st_mtime)
        for file in list(filter(None, map(_spare, others)))[_KEPT_WITHOUT_WORK:]:
            remove(file)


def remove(file: ProjectFile) -> None:
    """It is left if another window has written to it."""
    with suppress(InputError, OSError), file.claimed():
        patiently(file.path.unlink)


def _spare(path: Path) -> ProjectFile | None:
    try:
        file = unless_it_holds_work(path)
    except InputError:
        return None
    return file if file and file.automatic else None
