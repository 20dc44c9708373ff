"""Cheap tests that discard pairs before any name rule sees them. They must pass whatever a rule lets agree."""

from functools import partial

import numpy as np

from workbench.core.arrays import Ints, Mask
from workbench.core.matching import Grade, Part
from workbench.core.pairwise import among, same
from workbench.engine.scoring.comparers.names.columns import NameColumns
from workbench.parsing.text.words import name_words


def may_agree(columns: NameColumns, a: Ints, b: Ints) -> Mask:
    left, right = columns.parsed.surname.codes.take(a), columns.parsed.surname.codes.take(b)
    hopeful = (left == right) & (left != 0)
    # Names are tried the other way round only where the surnames differ.
    unequal = np.flatnonzero(~hopeful)
    rows = a.take(unequal), b.take(unequal)
    surnames = left.take(unequal).astype(np.intp), right.take(unequal).astype(np.intp)  # once, for every look-up
    hopeful[unequal] = _surnames_may_agree(columns, *rows, *surnames)
    if (columns.matrix[:, Part.UNEQUAL] == Grade.NO_MATCH).all():
        hopeful = among(hopeful, partial(_forenames_may_agree, columns), a, b)
    hopeful[unequal.compress(_may_be_swapped(columns, *rows, *surnames))] = True
    if columns.has_partners and columns.level.compares_forenames:
        one, other = columns.joint.take(a), columns.joint.take(b)
        hopeful |= among(one != other, partial(may_agree, columns.partners_first), a, b)
        hopeful |= (left == columns.parsed.partner_surname.codes.take(b)) & one & other
    return hopeful


def _surnames_may_agree(columns: NameColumns, a: Ints, b: Ints, left: Ints, right: Ints) -> Mask:
    hopeful: Mask = (left == 0) | (right == 0) | (columns.matrix[Part.UNEQUAL] != Grade.NO_MATCH).any()
    hopeful |= columns.words.may_be_typo(left, right) | same(columns.surnames.sound, left, right)
    hopeful |= columns.has_two_surnames.take(a) | columns.has_two_surnames.take(b)
    hopeful |= same(columns.surnames.gendered_stem, left, right)
    if name_words("same_letters"):
        hopeful |= same(columns.surnames.respelt, left, right)
    return hopeful


def _may_be_swapped(columns: NameColumns, a: Ints, b: Ints, left: Ints, right: Ints) -> Mask:
    first = columns.parsed.forename.codes
    swapped: Mask = columns.have_like_letters(a, b) | (left == first.take(b)) | (right == first.take(a))
    return swapped


def _forenames_may_agree(columns: NameColumns, a: Ints, b: Ints) -> Mask:
    names, forenames, initial = columns.parsed, columns.forenames, columns.forenames.initial
    left, right = (names.forename.codes.take(rows).astype(np.intp) for rows in (a, b))
    starts, other_starts = initial.take(left), initial.take(right)
    has_initial = forenames.is_initial.take(left) | forenames.is_initial.take(right)
    hopeful = (left == right) | (has_initial & (starts == other_starts))
    # Most pairs that agree are done with here.
    doubtful = np.flatnonzero(~hopeful)
    a, b, left, right = (column.take(doubtful) for column in (a, b, left, right))
    starts, other_starts, has_initial = starts.take(doubtful), other_starts.take(doubtful), has_initial.take(doubtful)
    also = among(has_initial, lambda x, y: forenames.parts(x, y) != Part.UNEQUAL, left, right)
    also |= among(~has_initial, forenames.may_agree, left, right)
    also |= columns.joint.take(a) & columns.joint.take(b)
    also |= starts == initial.take(names.middle.codes.take(b))
    also |= other_starts == initial.take(names.middle.codes.take(a))
    also |= names.known_as.filled.take(a) | names.known_as.filled.take(b)
    joined = ~also & (starts == other_starts)
    also |= among(joined, lambda x, y: columns.may_be_joined_as(x, y) | columns.may_be_joined_as(y, x), a, b)
    hopeful[doubtful] = also
    return hopeful
