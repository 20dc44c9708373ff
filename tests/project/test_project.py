import os

import pytest

from tests.project.jobs import ROWS, Job, changed, write
from workbench.core.errors import InputError
from workbench.core.progress import Cancelled, Progress
from workbench.project.project import Project
from workbench.project.review import marking


@pytest.fixture
def job(tmp_path):
    return Job.start(tmp_path)


def test_a_setting_that_bears_on_the_results_puts_them_out_of_date(job):
    assert job.set("output.format", "xlsx").set("engine.threads", 1).project.out_of_date == ""
    assert "settings" in job.set("tightness", "tight").project.out_of_date
    assert job.set("tightness", "medium").project.out_of_date == ""


def test_a_changed_file_is_noticed_whether_or_not_the_project_was_open(job):
    job.save()
    write(job.file, ROWS[:-1])
    for project in job.project, job.reopened().project:
        assert project.changed_files() == [(0, "changed")]
        assert "donors.csv has changed" in project.out_of_date
    assert job.run().project.changed_files() == [] and job.project.out_of_date == ""


def test_a_file_that_was_only_touched_has_not_changed(job):
    job.save()
    os.utime(job.file, (1, 1))
    project = job.reopened().project
    assert (project.changed_files(), project.out_of_date) == ([], "")


def test_a_moved_file_can_be_reviewed_without_and_relinked(job):
    job.save()
    moved = job.file.rename(job.folder / "moved.csv")
    job = job.reopened().do(marking.make_select, "b2")
    assert job.project.changed_files() == [(0, "missing")]
    assert len(job.export()) == len(ROWS)
    with pytest.raises(InputError, match=r"donors\.csv"):
        job.run()
    job.project.relink(0, moved)
    job.project.adopt(job.project.load_task()(Progress()))
    assert (job.project.changed_files(), job.project.out_of_date) == ([], "")
    assert job.run().mailed("b") == ["b2"]


def test_next_months_file_under_another_name_keeps_the_decisions(job):
    job.do(marking.not_duplicates, "c1").project.relink(0, write(job.folder / "march.csv", changed("u1", Town="Wells")))
    assert "march.csv" in job.project.out_of_date
    assert job.run().mailed("c") == ["c1", "c2"]


def test_lists_move_with_their_project(tmp_path):
    (tmp_path / "old").mkdir()
    Job.start(tmp_path / "old").save()
    project = Project.open((tmp_path / "old").rename(tmp_path / "new") / "job.dedupe", Progress())
    assert project.settings.sources[0].path == str(tmp_path / "new" / "donors.csv")
    assert (project.changed_files(), project.out_of_date) == ([], "")


def test_a_late_result_never_replaces_a_newer_one(job):
    older = job.project.run_task()(Progress())
    job.set("tightness", "tight").run().project.adopt(older)
    assert job.project.result.settings.tightness == "tight"


def test_no_decision_is_lost_to_a_run(job):
    def mark_meanwhile(*_):
        with pytest.raises(InputError, match="Wait for the run"):
            job.do(marking.keep, "b2")

    outcome = job.project.run_task()(Progress(mark_meanwhile))
    job.do(marking.keep, "b2")
    with pytest.raises(InputError, match="run it again"):
        job.project.adopt(outcome)
    assert job.run().mailed("b") == ["b1", "b2"]


def test_a_run_cancelled_while_it_is_saved_leaves_the_project_as_it_was(job):
    before = job.do(marking.keep, "b2").save().read_bytes()
    progress = Progress(lambda stage, _: progress.cancel() if stage.startswith("Saving") else None)
    with pytest.raises(Cancelled):
        job.project.run_task()(progress)
    assert job.project.path.read_bytes() == before
    assert sorted(path.name for path in job.folder.iterdir()) == ["donors.csv", "job.dedupe"]
    assert job.do(marking.drop, "b2").mailed("b") == ["b1"]


def test_a_run_with_the_same_lists_keeps_the_batch_and_its_stages(job):
    batch = job.project.batch
    assert job.set("tightness", "loose").run().project.batch is batch
    assert job.set("sources.0.priority", 5).run().project.batch.lists[0].source.priority == 5
