"""Time writing and reading a list in every format, and the longest that either would freeze a window.

python -m tests.benchmarks.file_formats LIST.csv [FORMAT…]
"""

import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from tests.files.lists import load, write
from workbench.files.grid import Understood

FORMATS = ("delimited", "fixed_width", "xlsx", "ods", "dbf", "parquet")


def measure(task):
    """The task's outcome, and its time with the longest that another thread had to wait."""
    start, longest = time.perf_counter(), 0.0
    with ThreadPoolExecutor(1) as pool:
        future = pool.submit(task)
        while not future.done():
            before = time.perf_counter()
            time.sleep(0.002)
            longest = max(longest, time.perf_counter() - before)
    return future.result(), f"{time.perf_counter() - start:5.2f} s (stall {longest * 1000:3.0f} ms)"


def main(path, *formats):
    loaded, figures = measure(partial(load, path))
    table = loaded.mailing.table
    print(f"{table.num_rows:,} rows of {table.num_columns} columns, first read in {figures}")
    for form in formats or FORMATS:
        with tempfile.TemporaryDirectory() as folder:
            written, writing = measure(partial(write, Path(folder), table, Understood(form)))
            again, reading = measure(partial(load, written))
            print(f"{form:12} out {writing}   in {reading}   {'same' if again.mailing.table == table else 'DIFFERENT'}")


if __name__ == "__main__":
    main(*sys.argv[1:])
