"""Each country's list, run as a user would run it, with no options."""

import csv
import json

import pytest

from tests.locales.fictional import FACTS, rows_of
from workbench.cli import main
from workbench.locales import countries

MIXED_HEADINGS = ["Title", "First Name", "Last Name", "Address", "Postcode", "Town", "State", "Country"]


def run(folder, headings, rows):
    """The nationality, the addressees of whom no row is mailed, and the share of the copies that are dropped."""
    with (folder / "list.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([headings, *(cells for _, cells in rows)])
    assert main(["run", str(folder / "list.csv"), "--out", str(folder)]) == 0
    with (folder / "marked.csv").open(encoding="utf-8-sig", newline="") as file:
        statuses = [row["dedupe_status"] for row in csv.DictReader(file)]
    mailed = [who for (who, _), status in zip(rows, statuses, strict=True) if status in ("unique", "select")]
    everyone = {who for who, _ in rows}
    found = 1 - (len(mailed) - len(set(mailed))) / (len(rows) - len(everyone))
    return json.loads((folder / "summary.json").read_text("utf-8"))["nationality"], everyone - set(mailed), found


def test_every_country_has_a_list():
    assert {*FACTS, "other"} == set(countries())


@pytest.mark.parametrize("code", FACTS)
def test_a_countrys_list_is_detected_and_loses_almost_no_one(tmp_path, code):
    nationality, lost, found = run(tmp_path, FACTS[code]["headings"].split(","), rows_of(code, 1000))
    assert nationality == code
    assert len(lost) <= 2
    assert found > 0.95


@pytest.mark.parametrize("named", [True, False], ids=["with a country column", "by the addresses alone"])
def test_one_list_mixes_them_all(tmp_path, named):
    rows = [
        ((code, who), [*cells, *[""] * (7 - len(cells)), FACTS[code]["name"] * named])
        for code in FACTS
        for who, cells in rows_of(code, 1000 if code == "uk" else 100, seed=2)
    ]
    nationality, lost, found = run(tmp_path, MIXED_HEADINGS, rows)
    assert nationality == "uk"
    assert len(lost) <= 6
    assert found > 0.95
