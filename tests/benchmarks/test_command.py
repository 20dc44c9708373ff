"""That the benchmarks still work. Nothing here depends on how long anything takes."""

import subprocess
import sys

import pytest

from tests.benchmarks.table import FAILED
from tests.benchmarks.variants import untried, variants
from tests.docs.pages import ROOT
from workbench.settings.editing import from_plain


def benchmark(*arguments):
    if sys.platform == "win32":
        pytest.skip("The benchmarks measure a process with os.wait4, which Windows lacks")
    command = [sys.executable, "-m", "tests.benchmarks", *arguments, "--rows", "50"]
    return subprocess.run(command, capture_output=True, text=True, cwd=ROOT)


def test_every_setting_has_a_valid_value_to_time():
    assert untried() == []
    for variant in variants():
        assert from_plain(variant.beside | {variant.name: variant.value}) != from_plain(variant.beside)


@pytest.mark.sweep
def test_a_job_is_timed_each_way():
    ran = benchmark("run", "--only", "^us$")
    assert ran.returncode == 0, ran.stdout + ran.stderr
    rows = [line.split(" | ") for line in ran.stdout.splitlines() if line.startswith("| us")]
    assert [row[0] for row in rows] == ["| us, command", "| us, python", "| us, window"]
    assert all(float(row[1]) > 0 for row in rows)


def test_a_job_that_does_not_finish_is_a_failure_not_a_figure():
    ran = benchmark("shapes", "--only", "surname", "--timeout", "0.001")
    assert ran.returncode == 1
    assert ran.stdout.count(FAILED) == 2
