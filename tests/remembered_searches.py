"""Spares the tests Arrow's compiling of a long pattern each time that they search the same few cells with it.

Arrow keeps no compiled pattern, and for a dozen rows the compiling is a fifth of a run. Every answer is still Arrow's.
"""

from contextlib import contextmanager
from functools import lru_cache
from unittest.mock import patch

_FUNCTIONS = ("match_substring_regex", "extract_regex", "replace_substring_regex")
_MOST_BYTES = 4000


@contextmanager
def remembered_searches():
    import pyarrow.compute as pc  # only now has the choice of memory pool been made

    with patch.multiple(pc, **{name: _remembering(getattr(pc, name)) for name in _FUNCTIONS}):
        yield


def _remembering(search):
    import pyarrow as pa

    @lru_cache(5000)
    def answer(cells, *args, **named):
        return search(pa.array(cells, pa.string()), *args, **named)

    def recall(values, *args, **named):
        if isinstance(values, pa.StringArray) and values.nbytes <= _MOST_BYTES:
            return answer(tuple(values.to_pylist()), *args, **named)
        return search(values, *args, **named)

    return recall
