"""Headings in each language. The lists are in headings.txt."""

from pathlib import Path

import pyarrow as pa
import pytest

from tests.engine.lists import outcome
from workbench.core.roles import Role
from workbench.parsing.heading_languages import languages_of_headings
from workbench.parsing.notes.flags import flag_of
from workbench.parsing.notes.vocabulary import Channel
from workbench.parsing.roles.blocks import blocks_of
from workbench.parsing.roles.guess import guess_roles

_PARAGRAPHS = Path(__file__).with_name("headings.txt").read_text(encoding="utf-8").strip().split("\n\n")[1:]
LISTS = [[line.split("|") for line in paragraph.splitlines()] for paragraph in _PARAGRAPHS]


def guessed(headings, row):
    return guess_roles(pa.table({name: [cell] for name, cell in zip(headings, row, strict=True)}), tuple(headings), {})


@pytest.mark.parametrize(("languages", "headings", "row", "roles"), LISTS, ids=[one[1][0] for one in LISTS])
def test_a_list_is_read_in_the_language_of_its_headings(languages, headings, row, roles):
    assert guessed(headings, row) == dict(zip(headings, roles, strict=True))
    assert (list(languages_of_headings(headings)) or ["-"]) == languages


def test_languages_that_explain_the_headings_equally_are_all_given():
    assert languages_of_headings(["Navn", "Adresse", "Postnr"]) == ("da", "no")


def test_a_heading_is_read_the_same_after_the_guess():
    _, headings, row, _ = LISTS[2]
    blocks = blocks_of(guessed(headings, row), {})
    assert (blocks["Rechnungsort"], blocks["Lieferort"]) == (1, 2)
    assert flag_of("Einwilligung Telefon", Role.OPT_IN).channels == Channel.PHONE


@pytest.mark.parametrize("column", ["Verstorben=deceased", "Werbesperre=opt_out", "Décédé=deceased"])
def test_a_flag_column_stops_rows_wherever_they_are(column):
    yes, no = ("oui", "non") if "é" in column else ("ja", "nein")
    rows = [f"Ann Lowe | 1 Mill Road | LE2 7PG | {yes}", f"Tom Hale | 2 Mill Road | LE2 7PG | {no}"]
    assert outcome(rows, columns=f"full_name|address|postcode|{column}") == "x-"
