"""Job files: settings as TOML, with paths relative to the file."""

import tomllib
from collections.abc import Callable
from pathlib import Path

import tomli_w
from msgspec.structs import replace

from workbench.core.errors import InputError
from workbench.settings.editing import from_plain, to_plain
from workbench.settings.normalise import with_table_paths
from workbench.settings.schema import Settings


def load_job(path: Path) -> Settings:
    try:
        plain = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise InputError(f"The job {path} cannot be read: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise InputError(f"The job {path} is not UTF-8 text. Save it as UTF-8.") from None
    except (ValueError, RecursionError) as error:
        hint = " Put a Windows path in 'single quotes'." if "\\" in str(error) or "hex" in str(error) else ""
        raise InputError(f"The job {path} is not valid TOML: {error}.{hint}") from None
    try:
        settings = from_plain(plain)
    except InputError as error:
        raise InputError(f"{path}: {error}") from error
    folder = path.absolute().parent
    return _with_paths(settings, lambda path: str(folder / path))


def job_text(settings: Settings, folder: Path) -> str:
    """The changed settings, as the text of a job file to be saved in `folder`."""
    return tomli_w.dumps(to_plain(_with_paths(settings, lambda path: _relative(Path(path), folder))))


def _with_paths(settings: Settings, change: Callable[[str], str]) -> Settings:
    """With the path of every list, lookup table and folder changed."""
    sources = tuple(
        replace(one, path=change(one.path), normalise=one.normalise and with_table_paths(one.normalise, change))
        for one in settings.sources
    )
    paging = replace(settings.paging, location=settings.paging.location and change(settings.paging.location))
    return replace(settings, sources=sources, normalise=with_table_paths(settings.normalise, change), paging=paging)


def _relative(path: Path, folder: Path) -> str:
    path, folder = path.absolute(), folder.absolute()
    return (path.relative_to(folder) if path.is_relative_to(folder) else path).as_posix()
