"""Gives parsed names back the accents, apostrophes, hyphens and spaces that parsing took out."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from workbench.core.arrays import Ints, to_numpy
from workbench.core.coded import Coded
from workbench.core.roles import Role
from workbench.engine import Batch
from workbench.parsing.text.casing import well_cased
from workbench.parsing.text.folding import squeeze

_NAME_COLUMNS = (Role.TITLE, Role.FORENAME, Role.MIDDLE, Role.SURNAME, Role.FULL_NAME)
_MOST_WORDS = 5


class Spelling:
    """The words typed in the names of some rows."""

    def __init__(self, batch: Batch, rows: Ints, consider_casing: bool) -> None:
        columns = [column.take(rows) for role in _NAME_COLUMNS for column in batch.cells(role)]
        names = pc.binary_join_element_wise(*columns, " ").combine_chunks() if columns else pa.repeat("", len(rows))
        split = pc.ascii_split_whitespace(pc.replace_substring_regex(names, r"[.,;:&+/()\[\]*\x{A0}]", " "))
        words = Coded.of(split.values)
        words = words.recode(pc.utf8_trim(words.values, "-\"'‘’“”"))
        self._owner = to_numpy(pc.list_parent_indices(split))[words.filled]
        self._words = words.take(np.flatnonzero(words.filled))
        self._letters = squeeze(words.values)
        # Anne-Marie is parsed as Anne, with Marie for a middle name.
        self._first_half = squeeze(pc.list_element(pc.split_pattern(words.values, "-"), 0))
        self._consider_casing = consider_casing

    def of(self, parsed: Coded) -> Coded:
        """One parsed part of each row's name, as it should be printed."""
        typed = self._word_with(self._letters, parsed)
        typed = typed.otherwise(self._words_with(parsed.only(~typed.filled)))
        typed = typed.otherwise(self._word_with(self._first_half, parsed.only(~typed.filled)))
        typed = typed.otherwise(parsed).compact()
        return typed.recode(well_cased(typed.values, self._consider_casing))

    def _word_with(self, letters: pa.Array, parsed: Coded) -> Coded:
        code_of_word = to_numpy(pc.index_in(letters, parsed.values).fill_null(0))[self._words.codes]
        found = np.flatnonzero((code_of_word == parsed.codes[self._owner]) & (code_of_word != 0))
        codes = np.zeros(len(parsed), np.int32)
        codes[self._owner[found]] = self._words.codes[found]
        return Coded(codes, self._words.values)

    def _words_with(self, parsed: Coded) -> Coded:
        """The run of words, such as van der Berg, that has the parsed letters."""
        end = np.flatnonzero(parsed.filled[self._owner])
        owner, run = self._owner[end], self._words.take(end).text()
        owners, runs = [owner[:0]], [run[:0]]
        for _ in range(1, _MOST_WORDS):
            goes_on = (end + 1 < len(self._owner)) & (self._owner.take(end + 1, mode="clip") == owner)
            end, owner = end[goes_on] + 1, owner[goes_on]
            run = pc.binary_join_element_wise(run.filter(goes_on), self._words.take(end).text(), " ")
            fits = to_numpy(pc.equal(squeeze(run), parsed.take(owner).text()))
            owners.append(owner[fits])
            runs.append(run.filter(fits))
        found, codes = Coded.of(pa.chunked_array(runs)), np.zeros(len(parsed), np.int32)
        codes[np.concatenate(owners)] = found.codes
        return Coded(codes, found.values)
