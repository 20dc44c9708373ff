"""How unlikely it is that another, unrelated organisation has a name."""

import numpy as np

from workbench.core.arrays import Floats, Ints, first_alike, first_of_each, flags_at, number_rows
from workbench.core.store.pageable import Pageable, Paged
from workbench.engine.scoring.comparers.companies import tuning
from workbench.engine.scoring.comparers.companies.columns import CompanyColumns, moved_by_list


def bits_in_a_name(columns: CompanyColumns, words: Ints, bits: Floats, owner: Ints) -> Floats:
    """What each word, with these bits of its own, adds to the rarity of the name that is its `owner`."""
    original = flags_at(
        owner.compress(columns.known.bits.take(words) > tuning.BITS_OF_A_STOCK_WORD), int(owner.max(initial=0)) + 1
    ).take(owner)
    added: Floats = np.maximum(bits - np.where(original, tuning.BITS_FORESEEN, tuning.BITS_FORESEEN_IN_A_STOCK_NAME), 0)
    added *= np.where(columns.known.is_telling.take(words), 1, tuning.SHARE_FOR_A_VAGUE_WORD)
    added[first_alike([owner, columns.known.sense.codes.take(words)]) != np.arange(len(words))] = 0
    return added


class NameRarity(Pageable):
    """A name is as rare as its words, unless the list has it at many addresses, as it does a chain's."""

    _other_addresses: Paged[Ints]  # by name

    def __init__(self, columns: CompanyColumns) -> None:
        self._columns, address, key = columns, columns.fields.parsed.addresses, columns.parsed.telling_words
        key_of_row = key.codes.take(columns.name_of_row)
        sites = first_of_each(number_rows([key_of_row, address.street.name.codes, address.box.codes]))
        addresses = np.bincount(key_of_row.take(sites), minlength=len(key.values))
        self._sites = len(sites)
        self._other_addresses = np.maximum(addresses - 2, 0).take(key.codes)  # a firm that has moved has two

    def bits(self, rows: Ints) -> Floats:
        """0 where the row has no name."""
        columns = self._columns
        names = columns.name_of_row.take(rows)
        counts, words = columns.word_count.take(names), columns.words_of(names)
        owner, bits = np.repeat(np.arange(len(rows)), counts), columns.word_bits.take(words)
        independent = tuning.BITS_OF_ANY_NAME + np.bincount(
            owner, bits_in_a_name(columns, words, bits, owner), len(rows)
        )
        beyond = np.maximum(independent - tuning.BITS_OF_A_DISTINCTIVE_NAME, 0)
        by_words = independent - beyond * tuning.SHARE_LOST_TO_IMITATION
        by_list = moved_by_list(by_words, self._other_addresses.take(names), self._sites)
        return np.where(names != 0, np.minimum(by_words, by_list), 0).astype(np.float32)
