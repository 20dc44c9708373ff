import re

import numpy as np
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


@settings(max_examples=80, derandomize=True, deadline=None)
@given(st.lists(st.tuples(st.text("ab", max_size=2), st.text("bc", max_size=2), st.booleans())), st.integers(0, 200))
def test_columns_change_alike_however_sparse(rows, blanks):
    own, other, kept = zip(*rows, *[("", "", True)] * (blanks + 1), strict=True)
    column = Coded.of(strings(own)).only(np.array(kept))
    cells = [cell * keep for cell, keep in zip(own, kept, strict=True)]
    assert column.compact().text().to_pylist() == cells
    assert column.map(lambda cell: cell[1:] or "none").text().to_pylist() == [cell[1:] or "none" for cell in cells]
    assert column.otherwise(Coded.of(strings(own))).text().to_pylist() == list(own)
    filled = column.otherwise(Coded.of(strings(other)))
    assert filled.text().to_pylist() == [cell or spare for cell, spare in zip(cells, other, strict=True)]
