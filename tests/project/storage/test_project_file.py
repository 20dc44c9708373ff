import csv
import sqlite3
import subprocess
import sys
import zlib
from contextlib import closing
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.project.jobs import Job, state_of
from workbench.cli import main
from workbench.core.errors import InputError
from workbench.core.progress import Progress
from workbench.project.project import Project
from workbench.project.review import marking
from workbench.project.storage.records import FORMAT_VERSION

# Marks for ever, saying so after each mark, in a project that was never given a name.
REVIEWER = """
import itertools, sys
from pathlib import Path
from tests.project.jobs import Job
from workbench.project.review import marking
job = Job.start(Path(sys.argv[1]), autosave_folder=Path(sys.argv[1], "automatic"))
job.do(marking.not_duplicates, "c1").do(marking.merge, "u1", "u2")
for count in itertools.count(3):
    job.project.take(marking.edit(job.review, 0, {"Notes": str(count)}))
    print(count, flush=True)
"""


@pytest.fixture
def job(tmp_path):
    job = Job.start(tmp_path)
    job.save()
    return job


def execute(path, statement):
    with closing(sqlite3.connect(path)) as database, database:
        return database.execute(statement).fetchall()


def test_a_process_killed_in_mid_review_loses_no_decision(tmp_path):
    command = [sys.executable, "-c", REVIEWER, str(tmp_path)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, cwd=Path(__file__).parents[3]) as reviewer:
        lines = [reviewer.stdout.readline() for _ in range(20)]
        reviewer.kill()
        made = int([*lines, *reviewer.stdout][-1])
    (path,) = (tmp_path / "automatic").glob("*.dedupe")
    job = Job(tmp_path, Project.open(path, Progress()))
    assert job.project.history.done in (made, made + 1)
    assert job.review.cells.row(0)["Notes"] == str(job.project.history.done)
    assert job.mailed("c") == ["c1", "c2"] and ["u1", "u2"] in job.groups()


def test_a_project_reopens_as_it_was_left_with_its_undo_and_redo(job):
    job.set("output.format", "xlsx").do(marking.keep, "a2").do(marking.split, "a3", "a4").do(marking.accept, "b1")
    job.project.undo()
    again = job.reopened()
    assert state_of(again.review) == state_of(job.review)
    assert again.project.settings == job.project.settings
    assert again.project.result.levels[0].keys.keys == job.project.result.levels[0].keys.keys
    assert (again.project.out_of_date, again.project.batch is again.project.run_batch) == ("", True)
    assert (again.project.history.to_undo.label, again.project.history.to_redo.label) == ("Split", "Accept")
    again.do(marking.take_out, "c2")
    assert again.reopened().project.history.to_redo is None
    assert execute(job.project.path, "PRAGMA user_version") == [(FORMAT_VERSION,)]


def test_a_list_large_enough_to_be_stored_in_pieces_comes_back_whole(tmp_path):
    job = Job.start(
        tmp_path,
        [[str(n), "Mr Ian Rudd", f"{n // 2} Long Road", "Ely", f"CB{n // 20} 4DT", "שלום"] for n in range(5000)],
    )
    job.do(marking.not_duplicates, "4999").save()
    assert job.reopened().export() == job.export()


def test_a_second_run_saves_the_cells_whole_even_if_the_files_copy_is_damaged(job):
    for harm in "0", "1":
        execute(job.project.path, f"UPDATE records SET crc = crc + {harm} WHERE name = 'cells 0.arrow'")
        job.run()
        assert job.reopened().review.cells.row(0) == job.review.cells.row(0)


def test_decisions_made_while_a_save_is_under_way_are_in_it(job):
    job.do(marking.keep, "a2")
    outcome = job.project.save_task(job.folder / "other.dedupe")(Progress())
    job.project.undo()
    job.do(marking.keep, "b2").project.adopt(outcome)
    assert job.project.path.name == "other.dedupe"
    assert state_of(job.reopened().review) == state_of(job.review)


def test_naming_an_automatic_project_moves_it(tmp_path):
    job = Job.start(tmp_path, autosave_folder=tmp_path / "automatic").do(marking.keep, "b2")
    assert job.reopened().project.is_automatic
    job.save()
    assert not job.project.is_automatic and not list((tmp_path / "automatic").iterdir())
    assert job.reopened().mailed("b") == ["b1", "b2"]


def test_old_automatic_projects_are_cleared_only_if_they_hold_no_decisions(tmp_path):
    folder = tmp_path / "automatic"
    decided = Job.start(tmp_path, autosave_folder=folder).do(marking.keep, "b2").run().project.path
    for _ in range(8):
        Job.start(tmp_path, autosave_folder=folder)
    assert decided.exists() and len(list(folder.iterdir())) == 7


@pytest.mark.parametrize(
    ("harm", "message"),
    [
        (lambda path: execute(path, f"PRAGMA user_version = {FORMAT_VERSION + 1}"), "newer version"),
        (lambda path: execute(path, "PRAGMA application_id = 7"), "not a Dedupe Workbench project"),
        (lambda path: execute(path, "DELETE FROM records WHERE step = 1"), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:5000]), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes().replace(b"Keep", b"Drop")), "damaged"),
        (lambda path: path.write_text("Ref,Name\n" * 50), "not a project"),
        (lambda path: path.write_text(""), "not a Dedupe Workbench project"),
    ],
)
def test_a_project_that_cannot_be_used_gets_a_message_and_is_left_alone(job, harm, message):
    path = job.do(marking.keep, "b2").project.path
    harm(path)
    before = path.read_bytes()
    with pytest.raises(InputError, match=message):
        Project.open(path, Progress())
    assert path.read_bytes() == before


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    job = Job.start(tmp_path_factory.mktemp("job")).do(marking.keep, "b2")
    return job, job.save().read_bytes()


@given(st.floats(0, 1, exclude_max=True), st.binary(min_size=1, max_size=40))
def test_damage_anywhere_is_reported_or_harmless(saved, share, noise):
    job, whole = saved
    place, path = int(share * len(whole)), job.folder / "harmed.dedupe"
    path.write_bytes(whole[:place] + noise + whole[place + len(noise) :])
    try:
        review = Project.open(path, Progress()).review
    except InputError as error:
        assert "harmed.dedupe" in str(error)
    else:
        assert state_of(review) == state_of(job.review)


def test_cells_that_cannot_be_unpacked_are_called_damage(job):
    wrong = f"data = CAST('no table here' AS BLOB), crc = {zlib.crc32(b'no table here')}"
    execute(job.project.path, f"UPDATE records SET {wrong} WHERE name = 'cells 0.arrow'")
    with pytest.raises(InputError, match="is damaged"):
        job.reopened()


def test_two_programs_cannot_mix_their_decisions(job):
    job.reopened().do(marking.keep, "b2")
    for change in lambda: job.do(marking.keep, "a2"), job.run:
        with pytest.raises(InputError, match="another window"):
            change()
    assert job.mailed("a") == ["a1"] and job.reopened().mailed("b") == ["b1", "b2"]


def test_a_decision_that_cannot_be_saved_is_not_taken_until_the_project_is_saved_elsewhere(job):
    job.do(marking.keep, "a2").project.path.unlink()
    with pytest.raises(InputError, match="cannot be written"):
        job.do(marking.keep, "b2")
    job.save("rescued.dedupe")
    assert job.reopened().mailed("a") == ["a1", "a2"] and job.mailed("b") == ["b1"]


def test_saving_never_replaces_a_list_or_other_decisions_unasked(job):
    job.do(marking.keep, "b2")
    other = Job.start(job.folder)
    for name, message in ("donors.csv", "one of the lists"), ("job.dedupe", "holds decisions"):
        with pytest.raises(InputError, match=message):
            other.save(name)
    other.save(overwrite=True)
    assert other.reopened().mailed("b") == ["b1"]


def test_the_command_line_applies_the_decisions_and_leaves_the_project_alone(job):
    path = job.do(marking.make_select, "b2").do(marking.not_duplicates, "c1").project.path
    before = path.read_bytes()
    assert main(["run", str(path), "--out", str(job.folder / "cli")]) == 0
    with (job.folder / "cli" / "marked.csv").open(newline="", encoding="utf-8-sig") as file:
        assert list(csv.DictReader(file)) == job.export()
    assert path.read_bytes() == before
