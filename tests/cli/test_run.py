import csv
import io
import json
import subprocess
import sys
from pathlib import Path

import pytest

from workbench.cli import main

LIST = """\
Name,Address,Postcode
Mr Gil Pardew,"14 High Street, Margate",CT23 6RF
Gil Pardew,14 High St,CT23 6RF
Mrs Mona Pardew,14 High Street,CT23 6RF
Omar Tull,"1 Ash Lane, York",YO1 7HH
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("list.csv").write_text(LIST)
    Path("stop.csv").write_text('Name,Address,Postcode\nOmar Tull,"1 Ash Lane, York",YO1 7HH\n')


def statuses(command):
    assert main([*command.split(), "--out", "out"]) == 0
    with Path("out/marked.csv").open(encoding="utf-8-sig") as file:
        return [row["dedupe_status"] for row in csv.DictReader(file)]


def test_a_run_tells_its_counts_and_shows_no_bar_off_a_terminal(capsys):
    assert statuses("run list.csv") == ["select", "drop", "unique", "unique"]
    said = capsys.readouterr()
    assert "To mail: 3. Dropped: 1." in said.out
    assert "%" not in said.err


def test_a_run_tells_how_many_rows_are_in_doubt_until_their_kind_is_settled(capsys):
    Path("list.csv").write_text(LIST + 'O Tull,"1 Ash Lane, York",YO1 7HH\n')
    statuses("run list.csv")
    assert "Rows in doubt: 2 (initial 2)." in capsys.readouterr().out
    assert statuses("run list.csv --set doubts.initial=keep")[-2:] == ["unique", "unique"]
    assert "doubt" not in capsys.readouterr().out


def test_a_suppression_file_given_as_a_list_to_mail_is_pointed_out(capsys):
    Path("stop.csv").rename("deceased.csv")
    for option, warned in ("", True), ("--suppress", False):
        statuses(f"run list.csv {option} deceased.csv")
        assert ("name it after --suppress" in capsys.readouterr().err) is warned


def test_a_terminal_gets_a_progress_bar(monkeypatch):
    terminal = io.StringIO()
    terminal.isatty = lambda: True
    monkeypatch.setattr(sys, "stderr", terminal)
    statuses("run list.csv")
    assert "Writing" in terminal.getvalue()
    assert "% |" in terminal.getvalue()


def test_suppress():
    assert statuses("run --suppress stop.csv list.csv")[3] == "suppressed"


def test_set_overrides_the_job_whose_paths_are_relative_to_it():
    Path("jobs").mkdir()
    Path("jobs/job.toml").write_text("levels = ['family']\n[[sources]]\npath = '../list.csv'")
    assert statuses("run --job jobs/job.toml") == ["select", "drop", "drop", "unique"]
    assert statuses("run list.csv --job jobs/job.toml --set levels=individual") == [
        "select",
        "drop",
        "unique",
        "unique",
    ]


def test_set_reaches_the_named_files():
    statuses("run list.csv --set sources.0.name=donors")
    assert json.loads(Path("out/summary.json").read_text())["lists"][0]["name"] == "donors"


def test_a_saved_project_runs_with_its_settings_and_is_left_unchanged():
    first = statuses("run list.csv --set levels=family --save-project projects/spring.dedupe")
    saved = Path("projects/spring.dedupe").read_bytes()
    assert statuses("run projects/spring.dedupe") == first == ["select", "drop", "drop", "unique"]
    assert statuses("run projects/spring.dedupe --suppress stop.csv")[3] == "suppressed"
    assert Path("projects/spring.dedupe").read_bytes() == saved


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("run nowhere.csv --out out", "nowhere.csv"),
        ("run empty.csv --out out", "empty.csv"),
        ("run list.csv --suppress nowhere.csv --out out", "nowhere.csv"),
        ("run list.csv --set tightnes=loose --out out", "tightness"),
        ("run list.csv --job nowhere.toml --out out", "nowhere.toml"),
        ("run --suppress stop.csv --out out", "no list"),
        ("run list.csv ./list.csv --suppress list.csv --out out", "both"),
        ("run list.csv old.dedupe --out out", "one project"),
        ("run old.dedupe --out out", "old.dedupe"),
        ("run list.csv --out out --save-project list.csv", ".dedupe"),
        # The folder is refused before the missing list is even looked for.
        ("run nowhere.csv --out list.csv/out", "list.csv/out"),
    ],
)
def test_bad_input_gets_one_message_and_leaves_nothing(command, words, capsys):
    Path("empty.csv").touch()
    assert main(command.split()) == 2
    message = capsys.readouterr().err
    assert words in message.replace("\\", "/")
    assert message.count("\n") == 1
    assert {path.name for path in Path().iterdir()} == {"list.csv", "stop.csv", "empty.csv"}
    assert Path("list.csv").read_text() == LIST


def test_an_input_is_never_overwritten():
    Path("list.csv").rename("cleaned.csv")
    assert main(["run", "cleaned.csv", "--out", "."]) == 2
    assert Path("cleaned.csv").read_text() == LIST
    assert not Path("marked.csv").exists()


def test_a_run_never_imports_qt():
    script = (
        "import sys, workbench.cli as c; c.main(['run', 'list.csv', '--out', 'o']); print('PySide6' in sys.modules)"
    )
    said = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert said.split()[-1] == "False"
    assert Path("o/cleaned.csv").exists()
