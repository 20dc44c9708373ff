"""Each whole-column operation against plain Python."""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from workbench.core import arrays

SMALL = st.lists(st.integers(0, 9), max_size=30)


def ints(values):
    return np.array(values, np.int64)


@given(st.lists(st.integers(0, 9) | st.integers(0, 2**56), max_size=30))
def test_sorting_is_stable(values):
    ordered, order = arrays.sort_with_order(ints(values))
    assert ordered.tolist() == sorted(values)
    assert order.tolist() == sorted(range(len(values)), key=values.__getitem__)


@given(st.lists(st.tuples(*[st.sampled_from([0, 1, 2, 2**31 - 1, 2**40])] * 4), max_size=30))
def test_rows_are_numbered_in_sorted_order_however_wide(rows):
    distinct = sorted(set(rows))
    assert arrays.number_rows(list(ints(rows).reshape(-1, 4).T)).tolist() == [distinct.index(row) for row in rows]


@given(SMALL)
def test_runs_and_first_places(values):
    ordered = sorted(values)
    assert arrays.run_starts(ints(ordered)).tolist() == [ordered.index(v) == place for place, v in enumerate(ordered)]
    firsts = [values.index(v) if v in values else len(values) for v in range(max(values, default=-1) + 1)]
    assert arrays.first_of_each(ints(values)).tolist() == firsts


@given(SMALL, st.randoms(use_true_random=False))
def test_the_lowest_of_each_group(group, random):
    rank = random.sample(range(-50, 50), len(group))
    wanted = [min((p for p, g in enumerate(group) if g == own), key=rank.__getitem__) for own in group]
    assert arrays.lowest_in_group(ints(group), ints(rank)).tolist() == wanted


@given(st.lists(st.tuples(st.integers(0, 99), st.integers(0, 5))))
def test_spans_run_end_to_end(runs):
    wanted = [place for start, length in runs for place in range(start, start + length)]
    assert arrays.spans(*ints(runs).reshape(-1, 2).T).tolist() == wanted


@given(SMALL, SMALL)
def test_membership(values, others):
    assert arrays.is_among(ints(values), ints(sorted(others))).tolist() == [value in others for value in values]


@given(st.lists(st.tuples(st.integers(0, 19), st.integers(0, 19)), max_size=25))
def test_connected_nodes_take_their_lowest(links):
    label = list(range(20))
    for a, b in links:
        low, high = sorted((label[a], label[b]))
        label = [low if held == high else held for held in label]
    assert arrays.connected(20, *ints(links).reshape(-1, 2).T).tolist() == label


def test_rows_are_connected_through_labels_of_any_kind_but_not_through_blanks():
    kinds = np.array([0, 7, 7, 0, 0, 0]), np.array([0, 0, 2, 2, 0, 5])
    assert arrays.connected_by(*kinds).tolist() == [0, 1, 1, 1, 4, 5]


@given(SMALL, SMALL)
def test_every_pair_with_equal_keys_is_found_once_and_in_order(own, theirs):
    a, b = arrays.pairs_with_equal_keys(ints(own), ints(theirs))
    expected = [(i, j) for i, key in enumerate(own) for j, other in enumerate(theirs) if key == other]
    assert list(zip(a.tolist(), b.tolist(), strict=True)) == expected
