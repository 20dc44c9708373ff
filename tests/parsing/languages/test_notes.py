"""Notes of death, moving and opting out in each language. The cells are in notes.toml."""

import re
import tomllib
from pathlib import Path

import pytest

from tests.engine.lists import outcome

CELLS = tomllib.loads(Path(__file__).with_name("notes.toml").read_text(encoding="utf-8"))
COLUMNS = {"n": "full_name", "r": "notes", "a": "address", "c": "company"}


@pytest.mark.parametrize("country", CELLS)
def test_a_note_stops_its_row_and_the_same_words_about_something_else_stop_no_one(country):
    wanted = [
        (cell.strip(), fate)
        for fate in ("stop", "mail")
        for cell in re.split("[;\n]", CELLS[country][fate])
        if cell.strip()
    ]
    rows = [
        [*({"n": "Maria Tarvo", "r": "", "a": f"Orvanto {door}", "c": ""} | {cell[0]: cell[2:]}).values()]
        for door, (cell, _) in enumerate(wanted, 1)
    ]
    marks = outcome(rows, {"nationality": country}, "|".join(COLUMNS.values()))
    assert [(cell, "stop" if mark == "x" else "mail") for (cell, _), mark in zip(wanted, marks, strict=True)] == wanted
