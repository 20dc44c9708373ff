"""Runs the small examples in this folder through the command line.

A case gives `rows` (cells split by |, under `columns`) and one or more `jobs` (TOML settings). A row's first
cell has one mark for each job:

    -  unique     A  in group A     A*  its select     A/B  in either     !  suppressed     x  excluded

Optional: `repeat` (copies of the rows), `second` (another mail list), `suppress` (rows without marks), `source`,
`second_source` and `suppress_source` (TOML for that list), `summary`, `expect` ("file:column" = values, for the last
job) and `error` (words of the refusal). A case with a `command` runs that instead, among its `files`.
"""

import csv
import json
import tomllib
from pathlib import Path

import pytest

from workbench.cli import main

ALONE = {"-": "unique", "!": "suppressed", "x": "excluded"}
CASES = [
    pytest.param(case, id=f"{path.stem}: {case['name']}")
    for path in sorted(Path(__file__).parent.glob("*.toml"))
    for case in tomllib.loads(path.read_text("utf-8"))["case"]
]


@pytest.mark.sweep
@pytest.mark.parametrize("case", CASES)
def test_case(case, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for name, text in case.get("files", {}).items():
        Path(name).write_text(text, encoding="utf-8", newline="")
    marks, sources = write_lists(case)
    for number, job in enumerate(case.get("jobs", [""])):
        Path("job.toml").write_text(job + sources, encoding="utf-8")
        folder = Path("." if "command" in case else f"out{number}")
        code = main(case.get("command", f"run --job job.toml --out {folder}").split())
        message = capsys.readouterr().err
        if "error" in case:
            assert code == 2
            assert all(word.lower() in message.lower() for word in case["error"]), message
            assert not list(Path().glob("out*/*"))
            return
        assert code == 0, message
        if marks:
            check_marks([row[number] for row in marks], read(folder / "marked.csv"), job)
            check_balance(folder)
    if "summary" in case:
        summary = json.loads((folder / "summary.json").read_text("utf-8"))
        assert {name: summary[name] for name in case["summary"]} == case["summary"]
    for place, wanted in case.get("expect", {}).items():
        name, column = place.split(":")
        assert [row[column] for row in read(folder / f"{name}.csv")] == wanted, place


def write_lists(case):
    marks, sources = [], ""
    for name, settings in ("rows", "source"), ("second", "second_source"), ("suppress", "suppress_source"):
        if name not in case:
            continue
        lines = case[name].strip().splitlines() * case.get("repeat", 1)
        rows = [[cell.strip() for cell in line.split("|")] for line in lines]
        if name != "suppress":
            marks += [row.pop(0).split() for row in rows]
        with Path(f"{name}.csv").open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([case.get("columns", "Name|Address|Postcode").split("|"), *rows])
        role = "suppress" if name == "suppress" else "mail"
        sources += f"\n[[sources]]\npath = '{name}.csv'\nrole = '{role}'\n{case.get(settings, '')}\n"
    return marks, sources


def read(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        rows = csv.DictReader(file)
        assert rows.fieldnames
        return list(rows)


def check_marks(marks, marked, job):
    got = [(row["dedupe_group"], row["dedupe_status"]) for row in marked]
    report = f"with {job!r}: wanted {' '.join(marks[:8])}, got {got[:8]}"
    rows = list(zip(marks, got, strict=True))
    groups = {mark[0]: group for mark, (group, _) in rows if mark[0].isupper() and "/" not in mark}
    assert len(set(groups.values())) == len(groups), report
    assert all(got.count((group, "select")) == 1 for group in groups.values()), report
    for mark, (group, status) in rows:
        if mark in ALONE:
            assert status == ALONE[mark], report
        else:
            assert group in [groups[letter] for letter in mark.rstrip("*").split("/")], report
            assert status in (["select"] if "*" in mark else ["select", "drop"]), report


def check_balance(folder):
    summary = json.loads((folder / "summary.json").read_text("utf-8"))
    statuses = [row["dedupe_status"] for row in read(folder / "marked.csv")]
    assert (
        len(read(folder / "cleaned.csv")) == summary["cleaned"] == statuses.count("unique") + statuses.count("select")
    )
    assert len(statuses) == summary["rows"] == sum(summary[n] for n in ("cleaned", "drop", "suppressed", "excluded"))
