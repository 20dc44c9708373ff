"""Finds the words of a name that only say where the row is."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
import pyarrow.compute as pc

from workbench.core.arrays import Ints, Mask, flags_at, spans, to_numpy
from workbench.core.coded import Coded, places_in, translated
from workbench.parsing.companies.parse import Companies
from workbench.parsing.text.words import WordList, standard_forms


class PlaceWords:
    """Finds the words of companies among those of their rows' addresses."""

    def __init__(self, columns: Sequence[Coded], companies: Companies) -> None:
        self._companies = companies
        self._columns = [self._read(column) for column in columns if len(column.values) > 1]
        self._in_some = [flags_at(words, len(companies.words.values)) for _, _, words in self._columns]

    def hold(self, sides: Sequence[Ints], owner: Ints, words: Ints) -> Mask:
        """Whether each word is in the address of its `owner`, which is a position in each array of rows."""
        held = np.zeros(len(words), bool)
        for (of_row, offsets, place_words), in_some in zip(self._columns, self._in_some, strict=True):
            possible = np.flatnonzero(in_some.take(words) & ~held)
            for rows in sides:
                place = of_row.take(rows.take(owner.take(possible)))
                starts = offsets.take(place)
                counts = offsets.take(place + 1) - starts
                asked = np.repeat(possible, counts)
                held[asked.compress(place_words.take(spans(starts, counts)) == words.take(asked))] = True
        return held

    def _read(self, column: Coded) -> tuple[Ints, Ints, Ints]:
        """Each row's place, and each place's words as words of companies."""
        split = pc.split_pattern(column.values, " ")
        words = Coded.of(split.values)
        standard = translated(words.values, self._companies.options.standard_forms)
        as_company_words = places_in(standard, self._companies.words.values)
        return column.codes, to_numpy(split.offsets), as_company_words.take(words.codes)


def region_names(regions: Coded) -> Coded:
    """Each region in all its forms, end to end: TX TEXAS."""
    forms = defaultdict(list)
    for form, standard in standard_forms(WordList("regions")).items():
        forms[standard].append(form)
    return regions.map(lambda region: " ".join(forms.get(region, [region])))
