from dataclasses import dataclass

import numpy as np

from workbench.core.columnar import end_to_end, taken


@dataclass(frozen=True)
class Scores:
    row: np.ndarray
    points: np.ndarray


SCORES = Scores(np.array([4, 5, 6], np.int32), np.array([[1, 2], [3, 4], [5, 6]], np.int8))


def test_every_column_is_cut_alike():
    chosen = taken(SCORES, np.array([2, 0]))
    assert (chosen.row.tolist(), chosen.points.tolist()) == ([6, 4], [[5, 6], [1, 2]])


def test_tables_join_in_order_and_keep_their_types():
    joined = end_to_end([taken(SCORES, slice(2, 3)), taken(SCORES, slice(0)), taken(SCORES, SCORES.row == 5)])
    assert (joined.row.tolist(), joined.points.tolist()) == ([6, 5], [[5, 6], [3, 4]])
    assert (joined.row.dtype, joined.points.dtype) == (np.int32, np.int8)
