"""What a column holds: how full it is, its commonest values and their patterns of characters."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from workbench.core.arrays import Ints
from workbench.core.coded import Coded, Text

LISTED = 20
_LONGEST_PATTERN = 40


@dataclass(frozen=True)
class Profile:
    rows: int
    filled: int
    distinct: int
    values: list[tuple[str, int]]  # the commonest, with their rows
    patterns: list[tuple[str, int]]


def profile_of(cells: Text) -> Profile:
    typed = Coded.of(cells)
    values = typed.recode(pc.utf8_trim_whitespace(typed.values))
    shapes = values.recode(patterns_of(values.values))
    return Profile(
        len(values), int(values.filled.sum()), len(values.values) - 1, _commonest(values), _commonest(shapes)
    )


def patterns_of(values: pa.Array) -> pa.Array:
    """9 for a digit, a for a small letter and A for any other letter: CT23 6RF is AA99 9AA."""
    shapes = pc.utf8_slice_codeunits(values, 0, _LONGEST_PATTERN)
    # Most text is ASCII, and a table of bytes is far quicker than a pattern for each class.
    _, offsets, text = shapes.buffers()
    shapes = pa.Array.from_buffers(
        pa.string(), len(shapes), [None, offsets, pa.py_buffer(bytes(text or b"").translate(_ASCII))]
    )
    foreign = pc.invert(pc.string_is_ascii(shapes))
    others = shapes.filter(foreign)
    for characters, mark in (r"[\pM\p{Cf}]", ""), (r"[^\PL\p{Ll}]", "A"), (r"\p{Ll}", "a"), (r"\p{Nd}", "9"):
        others = pc.replace_substring_regex(others, characters, mark)
    return pc.replace_with_mask(shapes, foreign, others)


_ASCII = bytes.maketrans(
    b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz", b"9" * 10 + b"A" * 26 + b"a" * 26
)


def _commonest(column: Coded) -> list[tuple[str, int]]:
    counts: Ints = column.counts()[1:]
    top = np.argsort(-counts, kind="stable")[:LISTED]
    return list(zip(column.values.take(top + 1).to_pylist(), counts[top].tolist(), strict=True))
