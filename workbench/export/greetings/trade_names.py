"""Finds the firms in a column of names that have no word such as Ltd, and so were parsed as people."""

from collections.abc import Callable
from itertools import pairwise

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from workbench.core.arrays import Ints, Mask, evenly_spaced, to_numpy
from workbench.core.coded import Coded, strings
from workbench.export.job import FinishedJob
from workbench.export.spellings import COMMON_BIRTHS
from workbench.parsing.names.forenames import KNOWN_BIRTHS, census
from workbench.parsing.names.tables import KNOWN_SURNAME, surname_table
from workbench.parsing.text.words import company_words, dictionary_words

_COMMON_BEARERS = 5000  # with fewer, an ordinary word is seldom a surname: Grill and Garden, but not Green
_ROWS_JUDGED = 2000  # of each list
_FEWEST_FIRMS = 5
_SHARE_OF_FIRMS = 0.15  # of a list's surnames that are ordinary words


def trade_names(job: FinishedJob, rows: Ints) -> Mask:
    """Those with no title or known forename whose surname is an ordinary word: Harbor Village.

    In a list that has many such surnames, only a title or common forename with a known surname is a person's.
    """
    names = job.fields.parsed.names
    is_word = _holds(_are_ordinary, names.surname, rows)
    is_firm = is_word & ~names.title.filled.take(rows)
    is_firm[is_firm] = ~_holds(_may_be_forenames, names.forename, rows[is_firm])
    doubtful = np.flatnonzero(job.once(_lists_of_firms).take(job.batch.list_of.take(rows)))
    rows = rows.take(doubtful)
    is_plain = _holds(_are_forenames, names.forename, rows) | names.title.filled.take(rows)
    is_plain &= _holds(_are_forenames, names.middle, rows) | ~names.middle.filled.take(rows)
    is_plain &= _holds(_are_surnames, names.surname, rows) & ~is_word.take(doubtful)
    is_firm[doubtful] = ~is_plain
    return is_firm


def _lists_of_firms(job: FinishedJob) -> Mask:
    surname, found = job.fields.parsed.names.surname, []
    for start, end in pairwise(job.batch.starts):
        rows = start + evenly_spaced(end - start, _ROWS_JUDGED)
        firms = np.count_nonzero(_holds(_are_ordinary, surname, rows))
        found.append(firms >= max(_FEWEST_FIRMS, _SHARE_OF_FIRMS * np.count_nonzero(surname.filled[rows])))
    return np.array(found, bool)


def _holds(test: Callable[[pa.Array], Mask], part: Coded, rows: Ints) -> Mask:
    words = part.take(rows).compact()
    return words.look_up(test(words.values))


def _are_forenames(words: pa.Array) -> Mask:
    """Initials, and common forenames that are not mostly surnames."""
    births = census().births_of(words)
    common = (births >= COMMON_BIRTHS) & (births > surname_table().count(words))
    forenames: Mask = common | (to_numpy(pc.utf8_length(words)) == 1)
    return forenames


def _may_be_forenames(words: pa.Array) -> Mask:
    """Any that is common or is no other word: Frieda, but not Lucky."""
    births, is_word = census().births_of(words), to_numpy(pc.is_in(words, dictionary_words()))
    forenames: Mask = births >= np.where(is_word, COMMON_BIRTHS, KNOWN_BIRTHS)
    return forenames | _are_forenames(words)


def _are_surnames(words: pa.Array) -> Mask:
    known: Mask = surname_table().count(words) >= KNOWN_SURNAME
    return known


def _are_ordinary(words: pa.Array) -> Mask:
    """Words of the dictionary or of trade, by which few people are called."""
    listed = pa.concat_arrays([dictionary_words(), strings({*company_words("bodies"), *company_words("trades")})])
    is_listed = to_numpy(pc.is_in(words, listed))
    is_rare = (surname_table().count(words) < _COMMON_BEARERS) & (census().births_of(words) < KNOWN_BIRTHS)
    ordinary: Mask = is_listed & is_rare
    return ordinary
