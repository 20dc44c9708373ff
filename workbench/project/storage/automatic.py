"""The projects that the window makes by itself, so that decisions are safe before the operator names a file."""

import re
from contextlib import suppress
from datetime import datetime
from itertools import count
from pathlib import Path

from workbench.core.errors import InputError
from workbench.project.storage.project_file import SUFFIX, holds_decisions

# A project holds a copy of its lists, so those with no decisions in them are not kept for ever.
_UNDECIDED_KEPT = 5


def automatic_path(folder: Path, list_name: str) -> Path:
    """A new name in the folder, which is first cleared of its older projects that hold no decisions."""
    with suppress(OSError):  # writing the project will report it
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        newest_first = sorted(folder.glob(f"*{SUFFIX}"), key=lambda path: -path.stat().st_mtime)
        for path in [path for path in newest_first if _is_undecided(path)][_UNDECIDED_KEPT:]:
            path.unlink()
    name = re.sub(r"[^\w -]+", "_", list_name)[:50]
    stem = f"{name} {datetime.now():%Y-%m-%d %H.%M}"
    paths = (folder / f"{stem}{f' ({copy})' if copy > 1 else ''}{SUFFIX}" for copy in count(1))
    return next(path for path in paths if not path.exists())


def _is_undecided(path: Path) -> bool:
    try:
        return not holds_decisions(path)
    except InputError:
        return False
