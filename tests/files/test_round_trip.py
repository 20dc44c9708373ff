"""Properties of reading and writing, whatever the cells or bytes."""

import re

import pyarrow as pa
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from tests.files.lists import HEADINGS, PEOPLE, load, load_text, rows, write
from workbench.core.errors import InputError
from workbench.files.grid import ReadAs

AWKWARD = st.sampled_from([*",;\t|\"\r\n =<&'", "\r\n", "_x000D_", "_x005F", "\ufeff", "\0", "\x1a", "é", "ד", "😀"])
TEXT = st.lists(AWKWARD | st.characters(codec="utf-8"), max_size=6).map("".join)
TABLES = st.integers(1, 3).flatmap(lambda width: st.lists(st.lists(TEXT, min_size=width, max_size=width), max_size=5))
FORMATS = {
    "csv": ("csv", {"delimiter": ",", "encoding": "utf-8"}),
    "utf-16": (ReadAs("delimited", encoding="utf-16", delimiter="¬"), {"delimiter": "¬"}),
    "xlsx": ("xlsx", {}),
    "parquet": ("parquet", {}),
    "ods": (ReadAs("ods"), {}),
}


@pytest.mark.parametrize("form", FORMATS)
@given(cells=TABLES)
@example(cells=[['a, "b"', " c"], [" d", " e"]])
@example(cells=[["_x005F_x000D_", "  a  \n b"]])
def test_any_table_survives_write_and_read(tmp_path, form, cells):
    like, options = FORMATS[form]
    records = [[f"r{number}", *row] for number, row in enumerate(cells)]
    names = HEADINGS[: len(records[0])] if records else HEADINGS
    table = pa.table({name: pa.array([row[index] for row in records], pa.string()) for index, name in enumerate(names)})
    try:
        path = write(tmp_path, table, like, guard_formulas=False)
    except InputError as refusal:
        assert form == "ods" and "control character" in str(refusal)
        return
    if form == "ods":  # which has one kind of line break
        records = [[re.sub(r"\r\n?", "\n", cell) for cell in row] for row in records]
    assert rows(load(path, **options)) == records


@settings(max_examples=200)
@given(st.lists(AWKWARD | st.sampled_from([*HEADINGS, *PEOPLE[0], "Total", "sep=", "   "]), max_size=25).map("".join))
def test_any_text_is_read_or_refused_with_every_row_accounted_for(tmp_path, text):
    try:
        loaded = load_text(tmp_path, text)
    except InputError:
        return
    header = [loaded.read_as.header_row] if loaded.read_as.header_row else []
    numbers = sorted([*header, *loaded.row_numbers, *(note.row for note in loaded.skipped_rows)])
    assert numbers == list(range(1, len(numbers) + 1))


@pytest.mark.parametrize("form", ["xlsx", "ods", "dbf", "parquet"])
@given(place=st.floats(0, 1), damage=st.binary(max_size=4), cut=st.booleans())
def test_a_damaged_file_is_read_or_refused(tmp_path, form, place, damage, cut):
    whole = write(tmp_path, pa.table(list(zip(*PEOPLE, strict=True)), names=HEADINGS), ReadAs(form)).read_bytes()
    at = int(place * len(whole))
    try:
        loaded = load_text(tmp_path, whole[:at] + damage + (b"" if cut else whole[at + len(damage) :]))
    except InputError as refusal:
        assert str(refusal).startswith("list.csv ")
    else:
        loaded.mailing.table.validate(full=True)
