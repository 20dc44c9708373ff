"""A project whose version ignored its Deceased column."""

import csv
import shutil
from pathlib import Path

import pytest

from tests.project.jobs import Job, state_of, write
from tests.project.storage.make_fixtures import FLAGGED
from workbench.cli import main
from workbench.core.progress import Progress
from workbench.project.project import Project
from workbench.project.review.display.pairs import explain_pair

STILL_TO_MAIL = ["Mr Basil Kemp (Gone away)", "Mr Ron Whitlock", "Mr Roy Whitlock", "Mrs Mary Hale"]


@pytest.fixture
def job(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(tmp_path / "flagged.csv", FLAGGED[1:], FLAGGED[0])
    path = shutil.copy(Path(__file__).parent / "storage/formats/2/flagged.dedupe", tmp_path)
    return Job(tmp_path, Project.open(Path(path), Progress()))


def test_it_opens_as_it_stood_and_can_be_reviewed(job):
    assert job.mailed() == ["a0", "b0", "c0", "d0", "d1", "e0"] and job.project.history.done == 2
    misses = job.review.result.levels[0].near_misses
    assert job.refs([*misses.a, *misses.b]) == ["d0", "d1"]
    assert explain_pair(job.review, job.project.run_batch, 0, *job.rows("a0", "a1"), Progress()).matched
    job.save("copy.dedupe")
    assert "earlier version" in job.reopened().project.out_of_date


def test_its_export_leaves_out_the_dead_even_if_the_list_has_gone(job):
    Path("flagged.csv").unlink()
    job, before = job.reopened(), state_of(job.review)
    assert [row["Name"] for row in job.export("cleaned")] == STILL_TO_MAIL
    assert job.summary["excluded"] == 4 and "left out: 4." in job.summary["notices"][0]
    assert [row["Ref"] for row in job.export() if row["dedupe_detail"] == "deceased"] == ["a0", "a1", "c0", "e1"]
    assert state_of(job.review) == before


def test_the_next_run_guesses_the_roles_afresh_and_carries_the_decisions(job):
    assert main(["run", "flagged.dedupe", "--out", "monthly"]) == 0
    with Path("monthly/cleaned.csv").open(newline="", encoding="utf-8-sig") as file:
        assert [row["Name"] for row in csv.DictReader(file)] == STILL_TO_MAIL
    assert job.run().mailed() == ["b0", "d0", "d1", "e0"] and job.asked() == ["a0", "c0"]
    assert not job.reopened().project.out_of_date
