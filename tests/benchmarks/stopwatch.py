"""Times whole processes, start-up included, and reports each beside its limit."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryFile
from threading import Timer
from time import perf_counter
from typing import NamedTuple

from tests.benchmarks import table

COMMAND = Path(sys.executable).with_name("dedupe-workbench")
WAYS = ("command", "python", "window")


class Figures(NamedTuple):
    seconds: float
    cpu: float
    megabytes: float


class Failure(Exception):
    pass


def script(name, *arguments):
    return [sys.executable, "-m", f"tests.benchmarks.{name}", *arguments]


class Stopwatch:
    def __init__(self, options, scratch):
        self.options, self.out = options, scratch / "out"
        self.missed = 0
        self._job = scratch / "job.toml"
        # A window opens off screen unless Qt is told otherwise.
        self._environment = {"QT_QPA_PLATFORM": "offscreen", **os.environ}

    def wants(self, name):
        return re.search(self.options.only, name)

    def job(self, way, sources, settings):
        """The command that takes these lists from file to file, one of the `WAYS`."""
        from tomli_w import dumps

        sources = [source if isinstance(source, dict) else {"path": source} for source in sources]
        self._job.write_text(dumps(json.loads(json.dumps({**settings, "sources": sources}, default=str))), "utf-8")
        if way == "command":
            return [COMMAND, "run", "--job", self._job, "--out", self.out]
        return script("python_call" if way == "python" else "window", self._job, self.out)

    def time(self, name, command, *, against=None, times=None, seconds=None, note=lambda: ""):
        """Report the median run. Its limit is `seconds`, or `times` the figures that it is held `against`."""
        try:
            runs = [self._run(command)[0] for _ in range(self.options.runs)]
        except Failure as failure:
            return self._fail(name, failure)
        figures = Figures(*map(median, zip(*runs, strict=True)))
        limit, over, notes = "", False, [note()]
        if seconds:
            limit, over = f"{seconds} s", self.cost(figures) > seconds
        if against:
            ratio = self.cost(figures) / self.cost(against)
            notes.insert(0, f"{ratio:.2f}×")
            limit, over = (f"{times}×", ratio > times) if times else (limit, over)
        self.missed += table.row(name, *figures, limit=limit, over=over, note=", ".join(filter(None, notes)))
        return figures

    def relay(self, name, command):
        """Run a script that times its own steps, and pass on its rows."""
        try:
            rows = [line for line in self._run(command, exit_codes=(0, 1))[1] if line.startswith("|")]
        except Failure as failure:
            return self._fail(name, failure)
        self.missed += sum(table.OVER in row or table.FAILED in row for row in rows)
        return print(*rows, sep="\n", flush=True)

    def cost(self, figures):
        return figures.cpu if self.options.cpu else figures.seconds

    def _fail(self, name, failure):
        self.missed += 1
        table.row(name, note=f"{table.FAILED} {failure}")

    def _run(self, command, exit_codes=(0,)):
        with TemporaryFile("w+", encoding="utf-8") as output:
            began = perf_counter()
            process = subprocess.Popen(list(map(str, command)), stdout=output, stderr=output, env=self._environment)
            patience = Timer(self.options.timeout, process.kill)
            patience.start()
            try:
                _, status, usage = os.wait4(process.pid, 0)
            finally:
                patience.cancel()
            seconds, process.returncode = perf_counter() - began, os.waitstatus_to_exitcode(status)
            output.seek(0)
            lines = output.read().splitlines()
        if seconds >= self.options.timeout:
            raise Failure(f"stopped after {seconds:.0f} s")
        if process.returncode not in exit_codes or "Traceback (most recent call last):" in lines:
            raise Failure(f"exit code {process.returncode}: {''.join(lines[-1:])}")
        megabytes = usage.ru_maxrss / 2 ** (20 if sys.platform == "darwin" else 10)
        return Figures(seconds, usage.ru_utime + usage.ru_stime, megabytes), lines
