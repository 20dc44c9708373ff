"""Job files: settings as TOML, with paths relative to the file."""

import tomllib
from pathlib import Path

import tomli_w
from msgspec.structs import replace

from workbench.core.errors import InputError
from workbench.settings.editing import from_plain, to_plain
from workbench.settings.schema import Settings


def load_job(path: Path) -> Settings:
    try:
        settings = from_plain(tomllib.loads(path.read_text(encoding="utf-8-sig")))
    except OSError as error:
        raise InputError(f"The job {path} cannot be read: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise InputError(f"The job {path} is not UTF-8 text. Save it as UTF-8.") from None
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        hint = " Put a Windows path in 'single quotes'." if "\\" in str(error) or "hex" in str(error) else ""
        raise InputError(f"The job {path} is not valid TOML: {error}.{hint}") from None
    except InputError as error:
        raise InputError(f"{path}: {error}") from error
    folder = path.absolute().parent
    return replace(settings, sources=tuple(replace(one, path=str(folder / one.path)) for one in settings.sources))


def job_text(settings: Settings, folder: Path) -> str:
    """The changed settings, as the text of a job file to be saved in `folder`."""
    sources = tuple(replace(one, path=_relative(Path(one.path), folder)) for one in settings.sources)
    return tomli_w.dumps(to_plain(replace(settings, sources=sources)))


def _relative(path: Path, folder: Path) -> str:
    path, folder = path.absolute(), folder.absolute()
    return (path.relative_to(folder) if path.is_relative_to(folder) else path).as_posix()
