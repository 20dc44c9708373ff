import re

from hypothesis import given, settings
from hypothesis import strategies as st

from workbench.core.coded import Coded, matching, strings

CELLS = st.lists(st.text("abé ", max_size=4), max_size=60)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(CELLS, st.integers(0, 3))
def test_a_sign_that_straddles_two_cells_matches_neither(cells, skipped):
    found = matching(strings(["ab"] * skipped + cells)[skipped:], "^ab", "ab")
    assert found.to_pylist() == [bool(re.match("ab", cell)) for cell in cells]


@settings(max_examples=60, derandomize=True, deadline=None)
@given(CELLS, st.sampled_from([str.upper, str.strip, lambda cell: cell[:1]]))
def test_mapping_a_column_changes_every_cell_and_keeps_the_blank_first(cells, change):
    mapped = Coded.of(strings(cells)).map(change)
    assert mapped.text().to_pylist() == list(map(change, cells))
    assert mapped.filled.tolist() == [bool(change(cell)) for cell in cells]
