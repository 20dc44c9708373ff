"""Measures how rare it is for two rows' names to agree as they do."""

from functools import partial

import numpy as np

from workbench.core.arrays import Floats, Ints, Mask, first_of_each, number_rows
from workbench.core.coded import Coded
from workbench.core.matching import Grade, Part
from workbench.core.pairwise import among
from workbench.core.store.pageable import Pageable, Paged
from workbench.engine.cache import derived
from workbench.engine.prepare.fields import Fields
from workbench.engine.scoring.comparers.names import tuning
from workbench.engine.scoring.comparers.names.columns import NameColumns
from workbench.engine.scoring.comparers.names.parts import NameParts
from workbench.engine.scoring.comparers.names.surnames import surname_entries
from workbench.parsing.names.customs import is_counted
from workbench.parsing.names.forenames import census
from workbench.parsing.names.tables import GROUP_SHARES, POPULATION, NameTable, surname_table


class _Chances(Pageable):
    """How likely a stranger is to have each word as one part of a name."""

    _built_in: Paged[Floats]
    _bearers: Paged[Ints]
    entry: Paged[Ints]

    def __init__(self, column: Coded, people: Ints, table: NameTable, entry: Ints, usual_bits: float) -> None:
        """`people` has one row for each different name, so that no one's own rows make their name common."""
        self.table, self.entry = table, entry
        bearers = np.maximum(table.counts.take(entry), tuning.BEARERS_OF_AN_UNKNOWN_NAME)
        self._built_in, self._bearers = (bearers / POPULATION).astype(np.float32), column.take(people).counts()
        self._total = len(people) + tuning.PEOPLE_ASSUMED
        # How often two strangers agree. The list can make that likelier than in a whole population.
        rows = column.counts()[1:]
        in_list = (rows * (rows - 1.0)).sum() / (rows.sum() + tuning.PEOPLE_ASSUMED) ** 2
        self.usual_bits = float(-np.log2(max(in_list, 2**-usual_bits)))

    def bits(self, words: Ints) -> Floats:
        """The list can only make a name commoner, and only with more bearers than a family has."""
        strangers = self._bearers.take(words) - tuning.NAMES_IN_A_FAMILY
        chance = np.maximum(self._built_in.take(words), strangers.astype(np.float32) / np.float32(self._total))
        bits: Floats = -np.log2(chance) * (words != 0)
        return bits

    def shared(self, left: Ints, right: Ints) -> Floats:
        """Of two spellings, the commoner counts."""
        bits: Floats = np.minimum(self.bits(left), self.bits(right))
        return bits


@derived
def _chances(fields: Fields) -> tuple[_Chances, _Chances]:
    names, forenames = fields.parsed.names, census().table
    people = first_of_each(number_rows([names.forename.codes, names.surname.codes]))
    return (
        _Chances(names.forename, people, forenames, forenames.find(names.forename.values), tuning.USUAL_FORENAME_BITS),
        _Chances(names.surname, people, surname_table(), surname_entries(fields), tuning.USUAL_SURNAME_BITS),
    )


@derived
def _counted(fields: Fields) -> Mask:
    """The rows of the countries whose names the built-in counts describe."""
    return fields.parsed.by_locale(is_counted).astype(bool)


class NameRarity:
    def __init__(self, columns: NameColumns) -> None:
        self._columns, self._counted = columns, _counted(columns.fields)
        self._of_forename, self._of_surname = _chances(columns.fields)
        whole = self._of_surname.usual_bits + self._of_forename.usual_bits * columns.level.compares_forenames
        self._usual_bits = np.zeros(len(Grade), np.float32)
        self._usual_bits[[Grade.SURE, Grade.LIKELY]] = whole
        self._usual_bits[Grade.POSSIBLE] = whole * tuning.SHARE_FOR_PART_OF_A_NAME

    def chance_by_grade(self) -> Floats:
        """How often two strangers get each grade, before rarity."""
        chances: Floats = np.exp2(-self._usual_bits)
        chances[Grade.LIKELY] *= tuning.SPELLINGS_OF_A_NAME
        return chances

    def of_whole_names(self, rows: Ints) -> Floats:
        names = self._columns.parsed
        first, last = names.forename.codes.take(rows), names.surname.codes.take(rows)
        whole = (first != 0) & ~self._columns.forenames.is_initial.take(first) & (last != 0)
        apart = self._of_forename.bits(first) + self._of_surname.bits(last)
        uncounted = self._columns.words.foreign.take(last) | ~self._counted.take(rows)
        most = np.where(uncounted, np.float32(tuning.MOST_BITS_BEYOND_THE_TABLES), np.float32(np.inf))
        bits: Floats = np.minimum(apart - self._bits_for_going_together(first, last), most) * whole
        return bits

    def of_agreement(self, pairs: NameParts) -> Floats:
        """For pairs of whole names that agree; else 0."""
        names, forenames = self._columns.parsed, self._columns.forenames
        bits = np.minimum(self.of_whole_names(pairs.a), self.of_whole_names(pairs.b))
        left, right = pairs.sides(names.middle.codes)
        whole = np.minimum(self._of_forename.shared(left, right), tuning.MOST_BITS_FOR_A_MIDDLE_NAME)
        middle = np.where(forenames.is_initial[left] | forenames.is_initial[right], tuning.BITS_OF_AN_INITIAL, whole)
        loose = (pairs.surname != Part.EQUAL).astype(np.float32) + (pairs.forename != Part.EQUAL)
        total = bits + middle * (pairs.middle <= Part.CONTAINS) - loose * np.log2(tuning.SPELLINGS_OF_A_NAME)
        agreed: Floats = (np.maximum(total, 0) * (bits > 0)).astype(np.float32)
        return agreed

    def beyond_usual(self, pairs: NameParts, grade: Ints) -> Floats:
        """Bits. Names that clash still earn some for a badly garbled surname, or one in another place."""
        columns, clash = self._columns, grade == Grade.NO_MATCH
        surnames = pairs.sides(columns.parsed.surname.codes)
        garbled = among(clash & (pairs.surname == Part.UNEQUAL), partial(columns.words.typo, extra=1), *surnames)
        same_surname = (pairs.surname <= Part.DOUBTFUL) | garbled
        bits = self._of_surname.shared(*surnames) * same_surname
        if columns.level.compares_forenames:
            bits += self._forename_bits(pairs)
            places = np.flatnonzero(clash & ~same_surname)
            a, b = pairs.a[places], pairs.b[places]
            bits[places] += np.maximum(self._bits_elsewhere(a, b), self._bits_elsewhere(b, a))
        usual = np.where(clash, self._usual_bits[Grade.POSSIBLE], self._usual_bits[grade])
        return np.where(pairs.both(self._counted), bits, np.minimum(bits, usual)) - self._usual_bits[grade]

    def _bits_for_going_together(self, first: Ints, last: Ints) -> Floats:
        """A Garcia is likelier than others to be Maria, and a Zhang to be Wei."""
        given, family = (
            {group: one.table.percents[group].take(one.entry.take(words)) / np.float32(100) for group in GROUP_SHARES}
            for one, words in ((self._of_forename, first), (self._of_surname, last))
        )
        times = sum(given[group] * family[group] / share for group, share in GROUP_SHARES.items())
        bits: Floats = np.log2(np.maximum(times, 1))
        return bits

    def _forename_bits(self, pairs: NameParts) -> Floats:
        is_initial, (left, right) = self._columns.forenames.is_initial, pairs.sides(self._columns.parsed.forename.codes)
        initials = is_initial[left] | is_initial[right]
        alike = (pairs.forename <= Part.CONTAINS) | ((pairs.forename == Part.DOUBTFUL) & ~initials)
        return np.where(initials, np.float32(tuning.BITS_OF_AN_INITIAL), self._of_forename.shared(left, right)) * alike

    def _bits_elsewhere(self, a: Ints, b: Ints) -> Floats:
        """For a surname of `a` that is a forename or middle name of `b`."""
        names, words = self._columns.parsed, self._columns.words
        surname = names.surname.codes[a]
        found = words.typo(surname, names.forename.codes[b]) | words.typo(surname, names.middle.codes[b])
        return self._of_surname.bits(surname) * found * tuning.SHARE_FOR_PART_OF_A_NAME
