import json

import pytest

from workbench.cli import main
from workbench.project.sources.list_names import list_names
from workbench.settings.sources import Source


@pytest.mark.parametrize(
    ("paths", "names"),
    [
        (["a/donors.csv", "a/guests.csv"], ["donors", "guests"]),
        (["a/donors.csv", "a/donors.xlsx", "a/guests.csv"], ["donors.csv", "donors.xlsx", "guests"]),
        (["may/donors.csv", "june/donors.csv"], ["may/donors.csv", "june/donors.csv"]),
        (["a/book.xlsx", "a/book.xlsx"], ["a/book.xlsx (1)", "a/book.xlsx (2)"]),
    ],
)
def test_no_two_lists_share_a_name(paths, names):
    assert list_names([Source(path) for path in paths]) == names


def test_files_of_one_name_are_counted_apart_and_stay_so_in_a_project(tmp_path):
    files = [tmp_path / month / "donors.csv" for month in ("may", "june")]
    for file in files:
        file.parent.mkdir()
        file.write_text("Name,Address,Postcode\nAnn Lowe,1 Ash Lane,YO1 7HH\n")
    project = str(tmp_path / "donors.dedupe")
    for folder, arguments in ("first", [*map(str, files), "--save-project", project]), ("again", [project]):
        assert main(["run", *arguments, "--out", str(tmp_path / folder)]) == 0
        summary = json.loads((tmp_path / folder / "summary.json").read_text("utf-8"))
        assert list(summary["columns"]) == ["may/donors.csv", "june/donors.csv"]
