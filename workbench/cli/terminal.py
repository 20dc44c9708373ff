"""What a command shows: a progress bar, on a terminal only, and a few lines when it has finished."""

import errno
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from pathlib import Path
from typing import Any, TextIO

from workbench.core.progress import Progress


class _Forgiving:
    """A standard stream that may be closed or full. What it cannot take is dropped, and the first fault is kept."""

    def __init__(self, stream: TextIO | None) -> None:
        self._stream = stream
        self.fault: OSError | None = None

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def isatty(self) -> bool:
        return self._stream is not None and self._stream.isatty()

    def write(self, text: str) -> int:
        if self._stream is not None and self.fault is None:
            try:
                self._stream.write(text)
                self._stream.flush()
            except OSError as error:
                self.fault = error
                # Python would try the same bytes again as it exits.
                with suppress(OSError), Path(os.devnull).open("wb") as nowhere:
                    os.dup2(nowhere.fileno(), self._stream.fileno())
        return len(text)

    def flush(self) -> None:
        self.write("")


@contextmanager
def forgiving_streams() -> Iterator[None]:
    """A command's work is in its files, so it does not fail for having nowhere to print."""
    output, errors = _Forgiving(sys.stdout), _Forgiving(sys.stderr)
    with redirect_stdout(output), redirect_stderr(errors):
        yield
    # A closed pipe is a reader that has seen enough. Windows calls it an invalid argument.
    if output.fault and output.fault.errno not in (errno.EPIPE, errno.EINVAL):
        errors.write(f"Note: Standard output cannot be written: {output.fault.strerror}.\n")


@contextmanager
def progress_bar() -> Iterator[Progress]:
    if not sys.stderr.isatty():
        yield Progress()
        return
    from tqdm import tqdm

    with tqdm(total=1, leave=False, miniters=0, bar_format="{desc:28.28} {percentage:3.0f}% |{bar}| {elapsed}") as bar:

        def show(stage: str, done: float) -> None:
            bar.set_description_str(stage, refresh=stage != bar.desc)
            bar.update(done - bar.n)

        progress = Progress(show)
        try:
            yield progress
        finally:
            # After Ctrl+C, this is what stops the worker threads.
            progress.cancel()


def tell(report: str, guarded: int, path: Path) -> None:
    if guarded:
        print(f"Note: Cells given an apostrophe, so that no spreadsheet runs them: {guarded:,}.", file=sys.stderr)
    print(f"{report}\nWritten to {path}")
