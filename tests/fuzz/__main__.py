"""Fuzz targets one after another, and print the arguments behind each kind of failure."""

import argparse
import random
import sys
import time
import traceback
from contextlib import nullcontext
from pathlib import Path

from tests.scratch_home import scratch_home

SLOW_SECONDS = 3
SECONDS_BETWEEN_TALLIES = 60


class Fuzzer:
    def __init__(self, name, target, wanted):
        self.name, self.target, self.wanted = name, target, wanted
        self.calls = self.values = 0
        self.started, self.tallied = time.process_time(), time.monotonic()
        self.shortest = {}

    def any_bytes(self):
        return random.randbytes(min(random.randint(1, self.target.most_bytes) for _ in range(random.randint(1, 2))))

    def at_random(self):
        while self.values < self.wanted:
            self.attempt(self.any_bytes())
        self.tally()

    def guided(self, corpus):
        """This ends the process."""
        for number in range(40):
            Path(corpus, str(number)).write_bytes(self.any_bytes())
        options = [f"-runs={self.wanted}", f"-max_len={self.target.most_bytes}", "-len_control=0", "-timeout=600"]
        atheris.Setup([sys.argv[0], str(corpus), *options], self.attempt)
        atheris.Fuzz()

    def attempt(self, data):
        arguments, started = self.target.make_arguments(data), time.process_time()
        try:
            self.values += self.target.check(*arguments) or 1
        except Exception as error:
            self.values += 1
            frames = [one for one in traceback.extract_tb(error.__traceback__) if "site-packages" not in one.filename]
            self.tell(f"{type(error).__name__} at {frames[-1].filename}:{frames[-1].lineno}", arguments, error)
        if time.process_time() - started > SLOW_SECONDS:
            self.tell("by being slow", arguments)
        self.calls += 1
        if time.monotonic() > self.tallied + SECONDS_BETWEEN_TALLIES:
            self.tally()

    def tally(self):
        self.tallied, seconds = time.monotonic(), time.process_time() - self.started
        print(f"{self.name}: {self.calls} calls, {self.values} values, {seconds:.0f} s of CPU", flush=True)

    def tell(self, fault, arguments, error=""):
        if len(repr(arguments)) < self.shortest.get(fault, sys.maxsize):
            self.shortest[fault] = len(repr(arguments))
            print(f"{self.name} FAILED {fault}: {str(error)[:200]!r} on {arguments!r}", flush=True)


parser = argparse.ArgumentParser("python -m tests.fuzz", description=__doc__)
parser.add_argument("targets", nargs="*", metavar="TARGET[=RUNS]", help="from catalogue.py; by default, every parser")
parser.add_argument("--runs", type=int, default=200_000, help="where a call takes a column, each value is a run")
parser.add_argument("--guided", action="store_true", help="one target, guided by coverage. Slower, and needs atheris")
options = parser.parse_args()
if options.guided:
    import atheris

with atheris.instrument_imports(include=["workbench"]) if options.guided else nullcontext():
    from tests.fuzz.catalogue import ALL_TARGETS, PARSER_TARGETS

with scratch_home() as home:
    for name, _, runs in (one.partition("=") for one in options.targets or PARSER_TARGETS):
        fuzzer = Fuzzer(name, ALL_TARGETS[name], int(runs or options.runs))
        if options.guided:
            fuzzer.guided(home)
        else:
            fuzzer.at_random()
