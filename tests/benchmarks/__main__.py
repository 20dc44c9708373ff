"""Time every feature on generated lists, and print Markdown tables. Exits with 1 on a failure or a missed limit.

A job is timed as a whole process, from file to file. A ratio is to the row in italics that has the same list and
settings. The limits are meant for a million rows on a quiet machine. It runs on Linux and macOS.
"""

import argparse
import os
import platform
import sys
from pathlib import Path

from tests.benchmarks import table
from tests.benchmarks.generated.stock import Stock
from tests.benchmarks.sections import SECTIONS
from tests.benchmarks.stopwatch import WAYS, Stopwatch
from tests.scratch_home import scratch_home


def parse(arguments):
    listing = "".join(f"\n  {name:9} {section.__doc__}" for name, section in SECTIONS.items())
    parser = argparse.ArgumentParser(
        "python -m tests.benchmarks",
        description=__doc__,
        epilog=f"sections:{listing}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add = parser.add_argument
    add("sections", nargs="*", metavar="SECTION", help="by default, all")
    add("--rows", type=int, nargs="+", default=[20_000, 1_000_000], help="the sizes of list (20000 1000000)")
    add("--through", choices=WAYS, nargs="+", help="by default, all three for start and run, and the command elsewhere")
    add("--only", default="", metavar="PATTERN", help="only the rows whose names this regular expression finds")
    add("--runs", type=int, default=1, help="report the median of this many runs of each job (1)")
    add("--cpu", action="store_true", help="hold CPU seconds against the limits, for a busy machine")
    add("--timeout", type=float, default=600, metavar="SECONDS", help="give up on a job after this long (600)")
    add("--seed", type=int, default=1)
    add("--lists", type=Path, metavar="FOLDER", help="keep the generated lists here, and reuse them")
    add("--peer-python", metavar="PYTHON", help="a Python that has splink, pandas and nicknames")
    options = parser.parse_args(arguments)
    if unknown := set(options.sections) - set(SECTIONS):
        parser.error(f"there is no section {min(unknown)}: choose from {', '.join(SECTIONS)}")
    if "race" in options.sections and not options.peer_python:
        parser.error("race needs --peer-python")
    left_out = {"scale"} if options.peer_python else {"scale", "race"}
    options.sections = options.sections or [name for name in SECTIONS if name not in left_out]
    return options


def main(arguments=None):
    options = parse(arguments)
    print(f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}.")
    with scratch_home() as scratch:
        watch = Stopwatch(options, scratch)
        stock = Stock((options.lists or scratch).absolute(), options.seed)
        for name in options.sections:
            for rows in [1000] if name == "start" else options.rows:
                table.begin(f"{name.title()}, {rows:,} rows")
                SECTIONS[name](watch, stock, rows)
    print(f"\nFailed or over the limit: {watch.missed}.")
    return int(watch.missed > 0)


if __name__ == "__main__":
    sys.exit(main())
