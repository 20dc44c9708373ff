"""Tells one version of the matcher from another, so that no one has to remember to number them."""

import hashlib
from functools import cache
from importlib.metadata import version
from importlib.resources import files
from pathlib import Path

# All that can change what a list's columns are taken for, or which of its rows match or are stopped.
_BEARING_ON_RESULTS = {
    "workbench": ("engine", "files", "locales", "parsing", "settings"),
    "workbench.resources": ("countries", "languages", "words"),
}


@cache
def matcher_fingerprint() -> str:
    """The same on every machine that has this version's rules and words."""
    digest = hashlib.sha256(version("dedupe-workbench").encode())
    for package, folders in _BEARING_ON_RESULTS.items():
        for folder in (Path(str(files(package)), name) for name in folders):
            for path in sorted(folder.rglob("[!.]*.*"), key=Path.as_posix):
                if path.suffix != ".pyc":
                    digest.update(path.read_bytes().replace(b"\r\n", b"\n"))
    return digest.hexdigest()
