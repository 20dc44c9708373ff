"""No text in any cell or expression can crash a run."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.files.lists import csv_text
from tests.fuzz.engine_targets import ENGINE_TARGETS
from tests.fuzz.making import AWKWARD
from workbench.cli import main

HEADINGS = ["Ref", "Name", "Company", "Address", "Town", "Postcode", "Phone", "Email", "Date of Birth", "SSN"]
CELLS = st.lists(st.sampled_from(AWKWARD) | st.text(max_size=5), max_size=4).map("".join)


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("name", "examples"), [("name_lists", 6), ("address_lists", 6), ("expressions", 30), ("run", 2)]
)
def test_likely_words_in_any_order(name, examples):
    target = ENGINE_TARGETS[name]

    @settings(max_examples=examples)
    @given(st.binary(min_size=40, max_size=300))
    def check(data):
        target.check(*target.make_arguments(data))

    check()


@settings(max_examples=5)
@given(st.lists(st.lists(CELLS, min_size=len(HEADINGS) - 1, max_size=len(HEADINGS) - 1), min_size=1, max_size=8))
def test_any_cells_go_from_file_to_files(tmp_path, cells):
    records = [["0", "Al Tull", *[""] * 8], *([f"r{number}", *row] for number, row in enumerate(cells * 2))]
    (tmp_path / "list.csv").write_bytes(csv_text([HEADINGS, *records], lineterminator="\r\n").encode("utf-8-sig"))
    assert main(["run", str(tmp_path / "list.csv"), "--out", str(tmp_path / "out")]) == 0
    assert f'"rows": {len(records)},' in (tmp_path / "out" / "summary.json").read_text(encoding="utf-8")
