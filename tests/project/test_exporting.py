"""An export replaces the earlier export, and nothing else."""

import json

import pytest

from tests.project.jobs import ROWS, Job, write
from workbench.core.errors import InputError
from workbench.core.progress import Progress


@pytest.fixture
def job(tmp_path):
    job = Job.start(tmp_path).set("output.files", ["marked", "pairs", "report"])
    job.export()
    return job


def exported(job, **options):
    job.project.export_task(job.folder / "out", **options)(Progress())
    return sorted(path.name for path in (job.folder / "out").iterdir())


def test_the_files_of_the_earlier_export_go_and_others_stay(job):
    for name in "notes.txt", "dropped.csv":
        (job.folder / "out" / name).write_text("mine")
    job.set("output.format", "xlsx").set("output.files", ["cleaned"])
    assert exported(job) == ["cleaned.xlsx", "dropped.csv", "notes.txt", "summary.json"]


@pytest.mark.parametrize("own_layout", [False, True])
def test_an_export_by_the_first_version_is_replaced_too(job, own_layout):
    exported(job.set("output.format", "xlsx"), own_layout=own_layout)
    summary = job.folder / "out" / "summary.json"
    summary.write_text(json.dumps({k: v for k, v in json.loads(summary.read_text()).items() if k != "written"}))
    job.set("output.format", "parquet").set("output.files", ["cleaned"])
    assert exported(job) == ["cleaned.parquet", "summary.json"]


@pytest.mark.parametrize("text", ['{"written": ["../donors.csv", "notes.txt"]}', "[1]", "{", '{"written": 3}', "{}"])
def test_a_summary_that_is_not_ours_removes_nothing(job, text):
    for name, content in ("summary.json", text), ("notes.txt", "mine"):
        (job.folder / "out" / name).write_text(content)
    assert {"notes.txt", "pairs.csv"} <= set(exported(job.set("output.files", ["cleaned"]))) and job.file.exists()


def test_an_earlier_file_that_cannot_be_removed_stops_the_export(job):
    before = exported(job)
    (job.folder / "out" / "cleaned.csv").chmod(0o444)
    with pytest.raises(InputError, match=r"cleaned\.csv is read-only"):
        exported(job.set("output.format", "xlsx"))
    assert sorted(path.name for path in (job.folder / "out").iterdir()) == before


@pytest.mark.parametrize("how", ["added", "replaced"])
def test_a_list_that_came_after_the_run_is_neither_overwritten_nor_removed(job, how):
    path = write(job.folder / "out" / "cleaned.csv", ROWS[:3])
    before = path.read_bytes()
    job.set("sources", [*(job.project.settings.sources if how == "added" else ()), {"path": str(path)}])
    with pytest.raises(InputError, match="is an input"):
        exported(job)
    assert "cleaned.csv" in exported(job.set("output.format", "xlsx")) and path.read_bytes() == before
