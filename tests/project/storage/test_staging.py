"""Saving a whole project loses nothing, and leaves nothing behind."""

import subprocess
import sys
from pathlib import Path

import pytest

from tests.project.jobs import Job
from workbench.cli import main
from workbench.core.errors import InputError
from workbench.core.progress import Cancelled, Progress
from workbench.project.project import Project
from workbench.project.review import marking
from workbench.settings.schema import Settings
from workbench.settings.sources import Source

# Stages a project, says so, and waits to be killed.
SAVER = """
import sys
from pathlib import Path
from workbench.core.progress import Progress
from workbench.project.project import Project
outcome = Project().save_task(Path(sys.argv[1], "killed.dedupe"))(Progress())
print(flush=True)
sys.stdin.read()
"""


@pytest.fixture
def job(tmp_path):
    job = Job.start(tmp_path)
    job.save()
    return job


def parts(folder):
    return list(folder.glob("*.part"))


@pytest.mark.parametrize("own", [True, False], ids=["the same project", "another run"])
def test_a_mark_made_while_a_command_saves_is_kept(job, own):
    path = job.project.path
    command = job.reopened(read_only=True).run() if own else Job.start(job.folder)
    outcome = command.project.save_task(path)(Progress())
    job.do(marking.keep, "b2")
    with pytest.raises(InputError, match="another window"):
        command.project.adopt(outcome)
    assert job.reopened().mailed("b") == ["b1", "b2"] and not parts(job.folder)


def test_a_mark_made_in_the_instant_of_replacing_is_refused(job, monkeypatch):
    command, replace = job.reopened(read_only=True).run(), Path.replace

    def mark_first(path, target):
        with pytest.raises(InputError, match="another window"):
            job.do(marking.keep, "b2")
        return replace(path, target)

    monkeypatch.setattr(Path, "replace", mark_first)
    command.save()
    assert job.mailed("b") == ["b1"]


def test_marking_goes_on_after_a_replacement_that_failed(job, monkeypatch):
    def fail(path, target):
        raise PermissionError(13, "In use")

    monkeypatch.setattr(Path, "replace", fail)
    with pytest.raises(InputError, match="In use"):
        job.reopened(read_only=True).run().save()
    assert job.do(marking.keep, "b2").reopened().mailed("b") == ["b1", "b2"] and not parts(job.folder)


def test_a_project_made_meanwhile_under_the_same_name_is_not_replaced(job):
    outcome = job.project.save_task(job.folder / "new.dedupe")(Progress())
    other = Job.start(job.folder).do(marking.keep, "b2")
    other.save("new.dedupe")
    with pytest.raises(InputError, match="just been made"):
        job.project.adopt(outcome)
    assert other.reopened().mailed("b") == ["b1", "b2"]


def test_a_command_does_not_replace_a_project_that_was_changed_while_it_ran(job, monkeypatch, capsys):
    run_task = Project.run_task
    monkeypatch.setattr(
        Project, "run_task", lambda one, last: job.set("tightness", "tight") and run_task(one, last=last)
    )
    assert main(["run", str(job.file), "--out", str(job.folder / "out"), "--save-project", str(job.project.path)]) == 2
    assert "another window" in capsys.readouterr().err and job.reopened().project.settings.tightness == "tight"


def test_a_named_project_among_the_automatic_ones_is_not_pruned(tmp_path):
    (folder := tmp_path / "automatic").mkdir()
    named = Job.start(tmp_path).save("automatic/mine.dedupe")
    for _ in range(7):
        Job.start(tmp_path, autosave_folder=folder)
    assert named.exists()


def test_a_read_only_project_is_not_replaced(job, capsys):
    path = job.project.path
    path.chmod(0o444)
    before = path.read_bytes()
    assert main(["run", str(job.file), "--out", str(job.folder / "out"), "--save-project", str(path)]) == 2
    assert "read-only" in capsys.readouterr().err and not (job.folder / "out").exists()
    with pytest.raises(InputError, match="read-only"):
        job.run()
    assert path.read_bytes() == before


@pytest.mark.parametrize("next_use", [Job.reopened, lambda job: job.save("other.dedupe")], ids=["open", "save"])
def test_what_a_kill_left_is_removed_and_what_is_being_written_is_not(job, next_use):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "cwd": Path(__file__).parents[3]}
    (unrelated := job.folder / ".video.mp4.0a1b2c3d.part").write_text("someone else's")
    with subprocess.Popen([sys.executable, "-c", SAVER, str(job.folder)], **pipes) as saver:
        saver.stdout.readline()
        next_use(job)
        assert len(parts(job.folder)) == 2
        saver.kill()
    next_use(job)
    assert parts(job.folder) == [unrelated]


@pytest.mark.parametrize("work", ["edit", "added row"])
def test_edits_and_added_rows_still_count_as_work_after_a_run(tmp_path, work):
    folder = tmp_path / "automatic"
    job = Job.start(tmp_path, autosave_folder=folder)
    cells = {"Name": "Dr Ian Rudd"}
    job.project.take(marking.edit(job.review, 0, cells) if work == "edit" else marking.add_row(job.review, 0, cells))
    path = job.run().project.path
    for _ in range(7):
        other = Job.start(tmp_path, autosave_folder=folder)
    assert path.exists()
    with pytest.raises(InputError, match="would be lost"):
        other.save(path)


def test_the_set_up_is_saved_before_the_first_run_ends(job):
    settings = Settings(sources=(Source(str(job.file), columns={"Notes": "custom"}),), tightness="tight")
    project, progress = Project(settings, job.folder / "automatic"), Progress()
    progress.cancel()
    with pytest.raises(Cancelled):
        project.run_task()(progress)
    assert Project.open(project.path, Progress()).settings == settings
