"""Tells from a list's own rows whether "John Smith" beside "John Smith Jr" is more likely his father."""

import numpy as np

from workbench.core.arrays import number_rows
from workbench.engine.prepare.fields import Fields
from workbench.engine.scoring.comparers.names import tuning


def holds_both_generations(fields: Fields) -> bool:
    """True where a Jr's namesakes at his address are more often a Sr than another copy of him.

    A namesake with no suffix is then more likely the other generation too.
    """
    names = fields.parsed.names
    if not names.suffix.filled.any():
        return False
    address = fields.compound("AddressString")
    rows = np.flatnonzero(address.filled & names.suffix.filled)
    namesakes = number_rows([column.codes[rows] for column in (names.surname, names.forename, *address.columns)])
    generation = number_rows([namesakes, names.suffix.codes[rows]])
    alike, same = np.bincount(namesakes)[namesakes], np.bincount(generation)[generation]
    other_generation, copies = (np.minimum(count, tuning.MOST_NAMESAKES_COUNTED) for count in (alike - same, same - 1))
    return bool(other_generation.sum() > copies.sum() + tuning.COPIES_ASSUMED)
