"""Projects saved by every released format open whole. `make_fixtures.py` says how they were made."""

import csv
import json
import re
import shutil
import sqlite3
import zlib
from contextlib import closing
from dataclasses import fields
from pathlib import Path

import msgspec
import pytest

from tests.project.jobs import ROWS, Job, state_of
from tests.project.storage.make_fixtures import settings_for, standing, write_lists
from workbench.cli import main
from workbench.core.errors import InputError
from workbench.core.progress import Progress
from workbench.project.project import Project
from workbench.project.review import marking
from workbench.project.review.ledger import Ledger, Rulings
from workbench.project.storage import records, schema
from workbench.settings.editing import to_plain

FORMATS = Path(__file__).with_name("formats")
RECORDED = sorted(FORMATS.glob("*/*.json"))
EVERYTHING = sorted(FORMATS.glob("*/everything.dedupe"))
OPENING = {"Opening the project", "Checking the source files"}


def named(path):
    return f"{path.parent.name}/{path.stem}"


def copied(fixture, folder):
    return Path(shutil.copy(fixture.with_suffix(".dedupe"), folder))


def execute(path, statement, *values):
    with closing(sqlite3.connect(path)) as database, database:
        return database.execute(statement, values).fetchall()


def as_recorded(now, record):
    """Without the columns that have been added since the record was made, and in its words."""
    headings, *rows = csv.reader(line.replace("dropped by hand", "reviewer's decision") for line in now["marked"])
    recorded = list(csv.reader(record["marked"]))
    kept = [place for place, heading in enumerate(headings) if heading in recorded[0]]
    return now | {"marked": [[row[place] for place in kept] for row in (headings, *rows)]}, record | {
        "marked": recorded
    }


def each_step(project):
    """Yields with the project as it stood after no steps, one step and so on."""
    while project.history and project.history.to_undo:
        project.undo()
    while project.history:
        yield
        if not project.history.to_redo:
            break
        project.redo()


def assert_stands_as(project, recorded):
    found = [standing(project) for _ in each_step(project)]
    for now, then in map(as_recorded, found, recorded):
        assert now == then
    assert len(found) == len(recorded)


def test_there_are_projects_of_every_format():
    assert [int(path.parent.name) for path in EVERYTHING] == list(range(1, records.FORMAT_VERSION + 1))


@pytest.mark.parametrize("fixture", RECORDED, ids=named)
def test_a_project_opens_as_it_stood_at_every_step(fixture, tmp_path):
    path, record = copied(fixture, tmp_path), json.loads(fixture.read_text("utf-8"))
    Project.open(path, Progress())
    assert execute(path, "PRAGMA user_version") == [(records.FORMAT_VERSION,)]
    project = Project.open(path, Progress())
    assert to_plain(project.settings) == record["settings"]
    assert (project.history.done if project.history else 0) == record["done"]
    assert_stands_as(project, record["standings"])
    assert ("earlier version" in project.out_of_date) == bool(record["standings"])


def test_the_earliest_project_opens(tmp_path):
    job = Job(tmp_path, Project.open(copied(FORMATS / "1" / "small", tmp_path), Progress()))
    assert job.mailed("a") == ["a1", "a2"] and ["u1", "u2"] in job.groups() and job.mailed("b") == []
    assert job.export()[0]["Notes"] == "edited"


@pytest.mark.parametrize("fixture", EVERYTHING, ids=named)
def test_every_kind_of_decision_reaches_next_months_files(fixture, tmp_path):
    write_lists(tmp_path, 1)
    path, before = copied(fixture, tmp_path), fixture.read_bytes()
    assert main(["run", str(path), "--out", str(tmp_path / "out")]) == 0 and path.read_bytes() == before
    job = Job(tmp_path, Project.open(path, Progress()))
    ids = job.ids()
    assert job.project.settings == settings_for(tmp_path)
    job.run()
    mailed = " ".join(ref for ref in job.mailed() if ref[0] != "j")
    assert mailed == "G2 G3 G4 a0 b1 c0 c1 d0 d2 e0 e2 f0 f1 g1 h0 h1 i0 k0 l0 p0 s0 t0 u0 v0 w0 y0 z0"
    assert {ref: ids[ref] for ref in ids if ref[0] != "x"}.items() <= job.ids().items()
    assert (job.statuses()["r0"], job.review.cells.row(job.row("s0"))["Notes"]) == ("excluded", "rang, שלום")


@pytest.mark.parametrize("fixture", sorted(FORMATS.glob("*/edited.dedupe")), ids=named)
def test_a_project_with_only_edits_is_not_replaced(fixture, tmp_path):
    with pytest.raises(InputError, match="would be lost"):
        Job.start(tmp_path).save(copied(fixture, tmp_path).name)


def test_a_read_only_project_of_an_earlier_format_can_be_reviewed_and_saved_elsewhere(tmp_path):
    path = copied(EVERYTHING[0], tmp_path)
    path.chmod(0o444)
    job = Job(tmp_path, Project.open(path, Progress()))
    with pytest.raises(InputError, match="read-only"):
        job.do(marking.keep, "i1")
    job.save("new.dedupe")
    assert job.do(marking.keep, "i1").reopened().mailed("i") == ["i0", "i1"]
    assert path.read_bytes() == EVERYTHING[0].read_bytes()


def rename_in_cache(path):
    change_cache(path, lambda outline: outline.update(verdicts=outline.pop("marks")))


def change_cache(path, change):
    """What a change to the classes of a result does to every project that was saved before it."""
    ((data,),) = execute(path, "SELECT data FROM records WHERE name = 'cache' AND piece = 0")
    outline = msgspec.msgpack.decode(data)
    change(outline)
    data = msgspec.msgpack.encode(outline)
    execute(path, "UPDATE records SET data = ?, crc = ? WHERE name = 'cache' AND piece = 0", data, zlib.crc32(data))


@pytest.mark.parametrize(
    "harm",
    [
        rename_in_cache,
        lambda path: execute(path, "DELETE FROM records WHERE name = 'cache'"),
        lambda path: execute(path, "UPDATE records SET crc = 0 WHERE name = 'cache'"),
        lambda path: execute(path, "UPDATE facts SET value = 0 WHERE name = 'cache version'"),
    ],
)
def test_results_are_rebuilt_and_nothing_else_depends_on_them(tmp_path, harm):
    job = Job.start(tmp_path).do(marking.make_select, "b2").edit("a1", Notes="rang").do(marking.merge, "u1", "u2")
    marked, path = job.export(), job.save()
    harm(path)
    again = job.reopened()
    assert state_of(again.review) == state_of(job.review) and again.project.history.done == 3
    assert again.export() == marked and "earlier version" not in again.project.out_of_date
    stages = set()
    Project.open(path, Progress(lambda stage, _: stages.add(stage)))
    assert stages <= OPENING


def test_an_earlier_versions_project_that_has_lost_its_cache_opens_as_it_stood(tmp_path):
    execute(path := copied(EVERYTHING[-1], tmp_path), "DELETE FROM records WHERE name = 'cache'")
    record = json.loads(EVERYTHING[-1].with_suffix(".json").read_text("utf-8"))
    (tmp_path / "whole").mkdir()
    lost, whole = (Project.open(one, Progress()) for one in (path, copied(EVERYTHING[-1], tmp_path / "whole")))
    # The whole one is held to the record above. Each export of an earlier version's results costs a run.
    assert [state_of(lost.review) for _ in each_step(lost)] == [state_of(whole.review) for _ in each_step(whole)]
    now, then = as_recorded(standing(lost), record["standings"][-1])
    assert now == then


def test_a_field_that_a_result_has_gained_is_blank_in_those_saved_before(tmp_path):
    def without_some(outline):
        del (
            outline["hits"]["doubtful"],
            outline["levels"][0]["doubts"],
            outline["levels"][0]["plan"]["model"]["personal"],
        )

    job = Job.start(tmp_path).add_list("stop", ROWS[4:5], role="suppress").run()
    change_cache(job.save(), without_some)
    stages = set()
    result = Project.open(job.project.path, Progress(lambda stage, _: stages.add(stage))).result
    assert result.hits.doubtful.tolist() == [False, False] and len(result.levels[0].doubts) == 0
    assert stages <= OPENING


def without_cache(path, change):
    ((data,),) = execute(path, "SELECT data FROM records WHERE name = 'run.json'")
    run = json.loads(data)
    change(run["settings"])
    data = json.dumps(run).encode()
    execute(path, "UPDATE records SET data = ?, crc = ? WHERE name = 'run.json'", data, zlib.crc32(data))
    execute(path, "DELETE FROM records WHERE name = 'cache'")


def test_a_project_stands_as_it_was_saved_though_the_matching_now_comes_out_differently(tmp_path):
    job = Job.start(tmp_path).do(marking.make_select, "b2").do(marking.merge, "u1", "u2").edit("a1", Notes="rang")
    before, ids = state_of(job.review), job.ids()
    without_cache(job.save(), lambda settings: settings.update(tightness="tight"))
    job = job.reopened().reopened()
    assert state_of(job.review) == before and job.project.history.done == 3
    assert job.export()[0]["Notes"] == "rang" and "worked out again" in job.summary["notices"][0]
    assert "earlier version" in job.project.out_of_date
    assert job.run().ids() == ids and job.mailed("b") == ["b2"] and not job.reopened().project.out_of_date


def test_a_project_opens_without_the_lookup_table_that_its_results_need(tmp_path):
    table = tmp_path / "towns.csv"
    table.write_text("York,Eboracum\nLeeds,Loidis\n")
    rule = {"type": "lookup", "source": "Town", "target": "Town", "file": str(table)}
    job = Job.start(tmp_path, ROWS).set("normalise.rules", [rule]).run().do(marking.make_select, "b2")
    without_cache(path := job.save(), lambda settings: None)
    table.unlink()
    before, job = path.read_bytes(), job.reopened()
    assert job.mailed("b") == ["b2"] and "towns.csv" in job.project.result.notices[1].text and job.project.out_of_date
    with pytest.raises(InputError, match=r"towns\.csv"):
        job.do(marking.keep, "b1")
    assert path.read_bytes() == before


def test_everything_about_a_row_or_a_pair_is_stored():
    for holder, columns in (Ledger, schema.ROW_COLUMNS), (Rulings, schema.PAIR_COLUMNS):
        assert sorted(column.attribute for column in columns.values()) == sorted(one.name for one in fields(holder))
        for codes in filter(None, (column.codes for column in columns.values())):
            assert sorted(codes) == sorted(type(codes[0]))


def test_every_stored_name_is_in_the_manual(tmp_path):
    def keys(value):
        if isinstance(value, dict):
            return {*value, *(key for name in value.keys() - {"settings", "source"} for key in keys(value[name]))}
        return {key for item in value for key in keys(item)} if isinstance(value, list) else set()

    path = copied(EVERYTHING[0], tmp_path)
    Project.open(path, Progress())
    with records.reading(path) as database:
        stored = {*records.get_facts(database), *schema.ROW_COLUMNS, *schema.PAIR_COLUMNS}
        for step in records.get_records(database, Progress()).values():
            stored |= {re.sub(r"\d+", "N", name) for name in step}
            stored |= keys([value for name, value in step.items() if name in ("run.json", "step.json")])
    page = (Path(__file__).parents[3] / "docs" / "project-format.md").read_text("utf-8")
    assert stored - set(re.findall(r"`([^`]+)`", page)) == set()
