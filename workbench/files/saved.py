"""The small JSON files in which a user's layouts are kept."""

from pathlib import Path
from typing import TypeVar

import msgspec

from workbench.core.errors import InputError
from workbench.files.writing import OutputFolder

T = TypeVar("T")


def read_saved(path: Path, shape: type[T], what: str) -> T | None:
    """None if there is no file. One that cannot be read is an `InputError`, so that saving never replaces it."""
    try:
        return msgspec.json.decode(path.read_bytes(), type=shape)
    except (FileNotFoundError, NotADirectoryError):
        return None
    except (OSError, msgspec.DecodeError) as error:
        raise InputError(f"The {what} in {path} cannot be read ({error}). Mend or delete that file.") from None


def write_saved(path: Path, contents: object) -> None:
    with OutputFolder(path.parent) as folder:
        folder.write_text(path.name, msgspec.json.format(msgspec.json.encode(contents).decode()))
