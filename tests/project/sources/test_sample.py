import csv
from collections import Counter

import pytest

from tests.benchmarks.generated.lists import KINDS, make_list
from workbench.core.progress import Progress
from workbench.project.project import Project
from workbench.project.sources.sample import sample_settings


def summary_of(settings, folder):
    project = Project(settings)
    project.adopt(project.run_task()(Progress()))
    return project.export_task(folder)(Progress())


def test_the_sample_has_duplicates_and_exclusions(tmp_path):
    summary = summary_of(sample_settings(), tmp_path)
    assert summary["rows"] == 3000
    assert 500 < summary["drop"] < 750
    assert summary["excluded"] >= 10
    assert [notice.startswith("Rows excluded as ") for notice in summary["notices"]] == [True, True]


def test_the_merge_purge_sample_suppresses_rows_of_both_lists(tmp_path):
    donors, guests, _ = summary_of(sample_settings(merge_purge=True), tmp_path)["lists"]
    assert donors["suppressed"] >= 40
    assert guests["suppressed"] >= 40
    assert guests["drop"] > 250
    assert (tmp_path / "report.html").exists()


@pytest.mark.parametrize("kind", KINDS)
def test_generated_lists_repeat_for_a_seed_and_their_keys_fit_them(kind, tmp_path):
    key = make_list(kind, 500, tmp_path / "a.csv", seed=3)
    make_list(kind, 500, tmp_path / "b.csv", seed=3)
    assert (tmp_path / "a.csv").read_bytes() == (tmp_path / "b.csv").read_bytes()
    with key.open() as file:
        people = Counter(row["individual"] for row in csv.DictReader(file))
    assert people.total() == 500
    assert 350 < len(people) < 450
