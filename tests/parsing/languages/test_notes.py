"""Notes of death, moving and opting out in each language. The cells are in notes.toml."""

import re
import tomllib
from pathlib import Path

import pytest

from tests.engine.lists import outcome

CELLS = tomllib.loads(Path(__file__).with_name("notes.toml").read_text(encoding="utf-8"))
COLUMNS = {"n": "full_name", "r": "notes", "a": "address", "c": "company"}


def stopped(country, text):
    """For each cell, whether a row that holds it is excluded."""
    cells = [cell.strip() for cell in re.split("[;\n]", text) if cell.strip()]
    rows = [
        [*({"n": "Maria Tarvo", "r": "", "a": f"Orvanto {door}", "c": ""} | {cell[0]: cell[2:]}).values()]
        for door, cell in enumerate(cells, 1)
    ]
    marks = outcome(rows, {"nationality": country}, "|".join(COLUMNS.values()))
    return {cell: mark == "x" for cell, mark in zip(cells, marks, strict=True)}


@pytest.mark.parametrize("country", CELLS)
def test_a_note_stops_its_row(country):
    assert [cell for cell, stops in stopped(country, CELLS[country]["stop"]).items() if not stops] == []


@pytest.mark.parametrize("country", CELLS)
def test_the_same_words_about_something_else_stop_no_one(country):
    assert [cell for cell, stops in stopped(country, CELLS[country]["mail"]).items() if stops] == []
