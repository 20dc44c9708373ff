"""Fuzz one target, guided by coverage, and print the arguments behind each kind of failure. Needs atheris.

python -m tests.fuzz names|addresses|expressions|run|text|vcard|html|xml|xlsb|xlsx|zip|gzip|dbf SECONDS
"""

import random
import sys
import tempfile
import traceback
from pathlib import Path

import atheris

from tests.scratch_home import scratch_home

with atheris.instrument_imports(include=["workbench"]):
    from tests.fuzz.file_targets import FILE_TARGETS
    from tests.fuzz.targets import TARGETS

name, seconds = sys.argv[1:]
make_arguments, target = (TARGETS | FILE_TARGETS)[name]
shortest = {}


def attempt(data):
    arguments = make_arguments(data)
    try:
        target(*arguments)
    except Exception as error:
        frames = [frame for frame in traceback.extract_tb(error.__traceback__) if "workbench" in frame.filename]
        place = f"{type(error).__name__} at {frames[-1].filename}:{frames[-1].lineno}" if frames else repr(error)
        if len(repr(arguments)) < shortest.get(place, sys.maxsize):
            shortest[place] = len(repr(arguments))
            print(f"FAILED {place}: {str(error)[:200]!r} on {arguments!r}", flush=True)


with scratch_home(), tempfile.TemporaryDirectory() as corpus:
    # A run costs much the same for one row as for hundreds, so some of the first inputs are long.
    for size in range(12, 4000, 100):
        Path(corpus, str(size)).write_bytes(random.randbytes(size))
        Path(corpus, f"short{size}").write_bytes(random.randbytes(12 + size // 100))
    atheris.Setup([sys.argv[0], corpus, f"-max_total_time={seconds}", "-len_control=0", "-timeout=300"], attempt)
    atheris.Fuzz()
