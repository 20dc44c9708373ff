import csv
import errno
import os
import subprocess
import sys
from pathlib import Path

import pyarrow as pa
import pytest

from tests.files.lists import PEOPLE, csv_text, load_text, write
from workbench.core.errors import InputError
from workbench.core.progress import Cancelled, Progress
from workbench.files.writing import OutputFolder

TABLE = pa.table({"Name": ["Al Tull"]})
EARLIER = {"cleaned.csv": "earlier cleaned", "marked.csv": "earlier marked"}


@pytest.fixture
def folder(tmp_path):
    for name, text in EARLIER.items():
        (tmp_path / name).write_text(text)
    return tmp_path


def contents(folder):
    return {path.name: path.read_text() for path in folder.iterdir()}


def export(folder, progress=None, **options):
    with OutputFolder(folder, **options) as output:
        for stem in "dropped", "marked", "cleaned":
            output.write_table(stem, TABLE, "csv", progress or Progress())


def test_formulas_are_guarded_and_counted_and_nothing_else_is(tmp_path):
    run = ["=1+1", "+SUM(A1)", "-2+3+cmd|' /C calc'!A0", "@SUM(1)", "+1+SUM (1)", "\t=1", "-\nA1!B"]
    safe = ["+44 (0)20 7946 0000", "-12.5", "@handle", "+1 555 0100 x12 (home)", "a=b", "", "NULL", "00417"]
    table = pa.table({"=heading": run + safe})
    for guard, mark in (True, "'"), (False, ""):
        with OutputFolder(tmp_path) as output:
            assert output.write_table("out", table, "csv", Progress(), guard_formulas=guard) == guard * (len(run) + 1)
        with (tmp_path / "out.csv").open(newline="") as file:
            assert [row[0] for row in csv.reader(file)] == [mark + cell for cell in ("=heading", *run)] + safe


def test_csv_is_marked_as_utf8_only_when_that_matters(tmp_path):
    assert write(tmp_path, pa.table({"a": ["Zoe"], "n": [None]}), "csv").read_bytes() == b"a,n\r\nZoe,\r\n"
    assert write(tmp_path, pa.table({"a": ["Zoë"]}), "csv").read_bytes() == "a\r\nZoë\r\n".encode("utf-8-sig")


@pytest.mark.parametrize(
    "content",
    [
        csv_text(delimiter=";", lineterminator="\r\n").encode("cp1252"),
        csv_text(delimiter="\t").encode("utf-16"),
        csv_text(delimiter="¬").encode("utf-8-sig"),
        csv_text(PEOPLE, lineterminator="\r").encode(),
    ],
)
def test_a_files_own_layout_gives_back_the_same_bytes(tmp_path, content):
    loaded = load_text(tmp_path, content)
    assert write(tmp_path, loaded.mailing.table, loaded.read_as, headings=loaded.headings).read_bytes() == content


def test_a_letter_that_the_own_encoding_lacks_is_refused(tmp_path):
    loaded = load_text(tmp_path, csv_text().encode("cp1252"))
    with pytest.raises(InputError, match='"ד", which cp1252 lacks'):
        write(tmp_path, pa.table({"Name": ["דוד"]}), loaded.read_as)


def test_a_finished_export_replaces_the_earlier_files_and_keeps_them_private(folder):
    (folder / "marked.csv").chmod(0o600)
    before = (folder / "marked.csv").stat().st_mode
    export(folder)
    assert contents(folder) == dict.fromkeys([*EARLIER, "dropped.csv"], "Name\nAl Tull\n")
    assert (folder / "marked.csv").stat().st_mode == before


def test_an_input_is_never_overwritten_under_any_name(folder, tmp_path_factory):
    other_name = tmp_path_factory.mktemp("in") / "donors.csv"
    other_name.hardlink_to(folder / "cleaned.csv")
    with pytest.raises(InputError, match=r"cleaned\.csv is an input"):
        export(folder, protect=[other_name])
    assert contents(folder) == EARLIER


def test_a_read_only_target_stops_the_whole_export(folder):
    (folder / "cleaned.csv").chmod(0o444)
    with pytest.raises(InputError, match=r"cleaned\.csv is read-only"):
        export(folder)
    assert contents(folder) == EARLIER


def test_a_target_locked_at_the_last_moment_undoes_the_others(folder, monkeypatch):
    rename = Path.replace

    def locked(path, target):
        if target.name == "cleaned.csv":
            raise PermissionError(errno.EACCES, "Permission denied")
        return rename(path, target)

    monkeypatch.setattr(Path, "replace", locked)
    with pytest.raises(InputError, match=r"Cannot write .*cleaned\.csv"):
        export(folder)
    assert contents(folder) == EARLIER


def test_a_full_disk_leaves_the_earlier_files(folder, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(InputError, match="No space left"):
        export(folder)
    assert contents(folder) == EARLIER


def test_a_cancel_leaves_the_earlier_files(folder):
    progress = Progress(lambda *_: progress.cancel())
    with pytest.raises(Cancelled):
        export(folder, progress)
    assert contents(folder) == EARLIER


def test_a_kill_leaves_the_earlier_files_and_a_later_export_clears_up(folder):
    script = (
        "import os, sys; from workbench.files.writing import OutputFolder\n"
        "with OutputFolder(sys.argv[1]) as output: output.write_text('marked.csv', 'new'); os._exit(9)"
    )
    assert subprocess.run([sys.executable, "-c", script, folder]).returncode == 9
    assert {name: (folder / name).read_text() for name in EARLIER} == EARLIER
    for left in list(folder.rglob("*")):
        os.utime(left, (0, 0))
    export(folder)
    assert set(contents(folder)) == {*EARLIER, "dropped.csv"}


def test_a_folder_that_cannot_be_made_is_named(folder):
    with pytest.raises(InputError, match=r"Cannot write to the folder .*marked\.csv"):
        export(folder / "marked.csv" / "out")
