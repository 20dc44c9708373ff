import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from workbench.core.arrays import connected
from workbench.engine import join_strongest_first

ROWS = 14
PAIRS = st.lists(st.tuples(st.integers(0, ROWS - 1), st.integers(0, ROWS - 1)), max_size=25)


def columns(pairs):
    return np.array(pairs, np.int32).reshape(-1, 2).T


def conflict_between(pairs, rows=ROWS):
    table = np.zeros((rows, rows), bool)
    for a, b in pairs:
        table[a, b] = table[b, a] = True
    return lambda a, b: table[a, b]


def one_at_a_time(units, links, opposed):
    label = units.tolist()
    for a, b in links:
        joined = {label[a], label[b]}
        if not any({label[x], label[y]} == joined for x, y in opposed):
            label = [min(joined) if one in joined else one for one in label]
    return label


@settings(max_examples=200, derandomize=True, deadline=None)
@given(PAIRS.map(lambda pairs: pairs[:3]), PAIRS, PAIRS.map(lambda pairs: pairs[:8]))
def test_the_groups_are_those_of_taking_the_links_one_at_a_time(bound, links, opposed):
    units = connected(ROWS, *columns(bound))
    label = join_strongest_first(units, *columns(links), conflict_between(opposed), np.unique(columns(opposed)))
    assert label.tolist() == one_at_a_time(units, links, opposed)


def test_only_a_groups_first_witnesses_are_tested():
    units, witnesses, conflict = np.array([0, 0, 0, 3]), np.arange(4), conflict_between([(2, 3)], 4)

    def labels(most):
        return join_strongest_first(units, *columns([(0, 3)]), conflict, witnesses, most_witnesses=most).tolist()

    assert labels(3) == labels(None) == [0, 0, 0, 3]
    assert labels(2) == [0, 0, 0, 0]
