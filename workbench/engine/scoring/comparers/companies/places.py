"""Finds the words of a name that only say where the row is."""

from collections import defaultdict

import numpy as np
import pyarrow.compute as pc

from workbench.core.arrays import Ints, Mask, flags_at, spans, to_numpy
from workbench.core.coded import Coded
from workbench.parsing.companies.parse import Companies, parse_companies
from workbench.parsing.text.words import WordList, standard_forms


class PlaceWords:
    """A column of places, read as names are, so that St Albans is the same words in both."""

    def __init__(self, column: Coded, companies: Companies) -> None:
        places = parse_companies(column, None, companies.options)
        self.of_row, self._offsets = places.name.codes, places.offsets
        as_company_words = to_numpy(pc.index_in(places.words.values, companies.words.values).fill_null(0))
        self._words = as_company_words.take(places.words.codes)

    def hold(self, rows: Ints, words: Ints) -> Mask:
        """Whether each row's place has the word beside it."""
        place = self.of_row.take(rows)
        starts = self._offsets.take(place)
        counts = self._offsets.take(place + 1) - starts
        asked = np.repeat(np.arange(len(rows)), counts)
        return flags_at(asked.compress(self._words.take(spans(starts, counts)) == words.take(asked)), len(rows))


def region_names(regions: Coded) -> Coded:
    """Each region in all its forms, end to end: TX TEXAS."""
    forms = defaultdict(list)
    for form, standard in standard_forms(WordList("regions")).items():
        forms[standard].append(form)
    return regions.map(lambda region: " ".join(forms.get(region, [region])))
