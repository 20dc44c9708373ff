"""What a command shows: a progress bar, on a terminal only, and a few lines when it has finished."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from workbench.core.progress import Progress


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
