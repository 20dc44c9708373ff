"""Time writing and reading a list in every format, and the longest that either would freeze a window.

python -m tests.benchmarks.file_formats LIST.csv [FORMAT…]
"""

import gc
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import xlwt

from tests.benchmarks.table import FAILED, timed
from tests.files.lists import load, write
from tests.scratch_home import scratch_home
from workbench.files.grid import ReadAs

FORMATS = ("delimited", "fixed_width", "xlsx", "xls", "ods", "dbf", "parquet")
XLS_ROWS = 65_535


def measure(name, task):
    """Report the task's time with the longest that another thread had to wait, and return its outcome."""
    gc.collect()  # what an earlier step left, such as xlwt's cells, is no part of this one
    gc.freeze()  # as the window does
    start, longest = time.perf_counter(), 0.0
    with ThreadPoolExecutor(1) as pool:
        future = pool.submit(task)
        while not future.done():
            before = time.perf_counter()
            time.sleep(0.002)
            longest = max(longest, time.perf_counter() - before)
    timed(name, time.perf_counter() - start, note=f"longest stall {longest * 1000:.0f} ms")
    return future.result()


def write_xls(folder, table):
    """The product reads this format but does not write it."""
    book = xlwt.Workbook()
    sheet = book.add_sheet("List")
    for column, heading in enumerate(table.column_names):
        for row, cell in enumerate([heading, *table[heading].to_pylist()]):
            sheet.write(row, column, cell)
    book.save(folder / "out.xls")
    return folder / "out.xls"


def main(path, *formats):
    whole = load(path).mailing.table
    for form in formats or FORMATS:
        with tempfile.TemporaryDirectory() as folder:
            if form == "xls":
                table = whole.slice(0, XLS_ROWS)
                name, written = f"read xls, {table.num_rows:,} rows", write_xls(Path(folder), table)
            else:
                table, name = whole, f"read {form}"
                written = measure(f"write {form}", partial(write, Path(folder), table, ReadAs(form)))
            if measure(name, partial(load, written)).mailing.table.columns != table.columns:
                timed(name, None, note=f"{FAILED} the cells differ from those written")


if __name__ == "__main__":
    with scratch_home():
        main(*sys.argv[1:])
