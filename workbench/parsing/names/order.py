"""Spots a forename and surname typed in each other's places, from how the list itself uses the two words."""

import numpy as np

from workbench.core.arrays import Mask
from workbench.core.coded import Coded
from workbench.core.switches import Switch
from workbench.parsing.names.forenames import census

_RULE = Switch("name_parse.swapped_by_share_of_list")
_FEWEST_ROWS = 500  # a shorter list says too little about its words
_SWAPPED_SHARE = 0.01  # about how many rows of an ordinary list are swapped
_ODDS_NEEDED = 1.5
# Uses credited to every word. One that the list has not shown is far likelier a surname, unless the census knows it.
_UNSEEN_AS_FORENAME, _UNSEEN_AS_SURNAME = 0.03, 0.5


def swapped_by_share_of_list(forename: Coded, surname: Coded) -> Mask:
    """The rows that are likelier swapped than as typed, if `_SWAPPED_SHARE` of all rows are.

    The two columns share their values.
    """
    both = forename.filled & surname.filled
    if not _RULE.on or both.sum() < _FEWEST_ROWS:
        return np.zeros(len(both), bool)
    as_forename, as_surname = forename.only(both).counts(), surname.only(both).counts()
    births = census().look_up(forename.values)[0]
    unseen = _UNSEEN_AS_FORENAME + births * (both.sum() / census().births.sum())
    first, last = forename.codes, surname.codes

    # Each row is judged by the other rows, less the share of them that is swapped too.
    def forename_weight(word: np.ndarray, own_forename: int) -> np.ndarray:
        weight: np.ndarray = np.maximum(as_forename[word] - own_forename - _SWAPPED_SHARE * as_surname[word], 0)
        return weight + unseen[word]

    def surname_weight(word: np.ndarray, own_surname: int) -> np.ndarray:
        weight: np.ndarray = np.maximum(as_surname[word] - own_surname - _SWAPPED_SHARE * as_forename[word], 0)
        return weight + _UNSEEN_AS_SURNAME

    suspects = np.flatnonzero(both & (as_surname + 1 > as_forename * _SWAPPED_SHARE).take(first))
    first, last = first[suspects], last[suspects]
    as_typed = forename_weight(first, 1) * surname_weight(last, 1)
    turned = forename_weight(last, 0) * surname_weight(first, 0) * _SWAPPED_SHARE
    swapped = np.zeros(len(both), bool)
    swapped[suspects] = turned > as_typed * _ODDS_NEEDED
    return swapped
