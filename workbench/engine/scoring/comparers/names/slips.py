"""Tells a slip from a second name, by how often each spelling occurs and by the kind of edit between them."""

from collections.abc import Callable
from enum import IntEnum
from functools import partial

import numpy as np
from rapidfuzz.distance import OSA

from workbench.core.arrays import Floats, Ints, Mask
from workbench.core.pairwise import among, once_each
from workbench.engine.scoring.comparers.names import tuning
from workbench.engine.scoring.comparers.names.tuning import SlipLimits
from workbench.engine.scoring.comparers.text import Spellings

_KEY_ROWS = "QWERTYUIOP", "ASDFGHJKL", "ZXCVBNM"


class Edit(IntEnum):
    """What turns a name into another spelling, from what typists do most often to what they seldom do."""

    MOVED_OR_DOUBLED = 0  # two letters change places, or one is doubled or made single
    DROPPED_OR_NEXT_KEY = 1
    OTHER = 2


def bearers(counted: Ints, rows: Ints) -> Floats:
    """Each spelling's built-in count, moved by the list's rows. One row of each is the pair's own."""
    moved: Floats = (counted + tuning.BEARERS_FOR_A_ROW * np.maximum(rows - 1, 0)).astype(np.float32)
    return moved


def too_common_for_a_slip(words: Spellings, bearers: Floats, limits: SlipLimits, left: Ints, right: Ints) -> Mask:
    """The rarer spelling occurs more often than slips of its kind for the commoner one would."""
    ratios, fewest = np.array(limits.ratios), np.array(limits.fewest_bearers)

    def too_common(edit: Ints | Edit, common: Ints, rare: Ints) -> Mask:
        holds: Mask = (bearers[common] < bearers[rare] * ratios[edit]) & (bearers[rare] >= fewest[edit])
        holds |= bearers[rare] >= limits.never_a_slip
        return holds

    turn = bearers.take(left) < bearers.take(right)
    pair = np.where(turn, right, left), np.where(turn, left, right)
    whatever_the_edit = too_common(Edit.MOVED_OR_DOUBLED, *pair)
    depends = too_common(Edit.OTHER, *pair) & ~whatever_the_edit
    return whatever_the_edit | among(depends, lambda *some: too_common(edits(words, *some), *some), *pair)


def edits(words: Spellings, names: Ints, typed: Ints) -> Ints:
    """The `Edit` that makes each typed spelling of its name."""
    return for_each_pair(_edit, words, names, typed)


def for_each_pair(work: Callable[[str, str], int], words: Spellings, left: Ints, right: Ints) -> Ints:
    """`work` on the text of each distinct pair of codes."""
    return once_each(partial(_worked, work, words), left, right)


def _worked(work: Callable[[str, str], int], words: Spellings, left: Ints, right: Ints) -> Ints:
    return np.array(list(map(work, *(words.values.take(codes).to_pylist() for codes in (left, right)))), np.int8)


def _edit(name: str, typed: str) -> Edit:
    if OSA.distance(name, typed) != 1:
        return Edit.OTHER
    place = next(place for place, (one, other) in enumerate(zip(name + "<", typed + ">", strict=False)) if one != other)
    if len(name) == len(typed):
        if sorted(name) == sorted(typed):
            return Edit.MOVED_OR_DOUBLED
        keys = name[place] + typed[place]
        next_key = place and any(keys in row or keys[::-1] in row for row in _KEY_ROWS)
        return Edit.DROPPED_OR_NEXT_KEY if next_key else Edit.OTHER
    longer = max(name, typed, key=len)
    if place and longer[place] == longer[place - 1]:
        return Edit.MOVED_OR_DOUBLED
    return Edit.DROPPED_OR_NEXT_KEY if place and longer is name else Edit.OTHER
