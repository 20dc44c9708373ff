"""The debug log: the one log that the program keeps, and only on request, since it holds personal data."""

import logging
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path

import msgspec

from workbench.core.errors import InputError
from workbench.core.user_folders import log_folder
from workbench.files.loading import LoadedList
from workbench.settings.editing import to_plain
from workbench.settings.schema import Settings

_ROWS_LOGGED = 20
_MOST_BYTES = 20_000_000


def log_path() -> Path:
    return log_folder() / "debug.log"


@contextmanager
def debug_log(task: str, settings: Settings) -> Iterator[logging.Logger]:
    """Each line is flushed as it is written. With the setting off, the log takes nothing."""
    # Not from getLogger, so that no record reaches the handlers of a program that uses this one as a library.
    log = logging.Logger(__name__)
    log.disabled = not settings.engine.debug_log
    if log.disabled:
        yield log
        return
    with closing(_open(log_path())) as file:
        log.addHandler(file)
        log.info("%s began with the settings %s", task, msgspec.json.encode(to_plain(settings)).decode())
        try:
            yield log
        except BaseException:
            with suppress(InputError):  # what stopped the task matters more
                log.exception("%s stopped", task)
            raise
        else:
            log.info("%s ended", task)
        finally:
            log.disabled = True


def log_lists(log: logging.Logger, lists: Sequence[LoadedList]) -> None:
    for one in () if log.disabled else lists:
        mailing, roles = one.mailing, {name: role.value for name, role in one.mailing.roles.items()}
        log.info("List %r: %d rows, SHA-256 %s", mailing.source.path, mailing.table.num_rows, one.sha256 or "none")
        log.info("Read as %r, with the roles %r", one.read_as, roles)
        for number, row in zip(one.row_numbers, mailing.table.slice(0, _ROWS_LOGGED).to_pylist(), strict=False):
            log.info("Row %d: %.2000r", number, list(row.values()))


class _LogFile(RotatingFileHandler):
    """A line that cannot be written stops the task, where logging would print a traceback and go on."""

    def handleError(self, record: logging.LogRecord) -> None:
        error = sys.exception()
        if isinstance(error, OSError):
            raise _unwritable(self.baseFilename, error) from None
        if isinstance(error, InputError):  # the same, on its way out through the handler
            raise error
        super().handleError(record)

    def doRollover(self) -> None:
        with suppress(PermissionError):  # Windows will not rename it while another task has it open, so it grows
            super().doRollover()

    def close(self) -> None:
        with suppress(OSError):  # the same line again
            super().close()


def _unwritable(path: Path | str, error: OSError) -> InputError:
    return InputError(f"The debug log {path} cannot be written: {error.strerror}. Mend that, or turn the log off.")


def _open(path: Path) -> logging.Handler:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.parent.chmod(0o700)
        file = _LogFile(path, "a", _MOST_BYTES, 1, "utf-8", errors="backslashreplace")
    except OSError as error:
        raise _unwritable(path, error) from None
    file.setFormatter(logging.Formatter(f"%(asctime)s [{os.getpid()}] %(message)s"))
    return file
