"""The arrays and options that the name rules read, prepared once for a level."""

from functools import cached_property

import numpy as np

from workbench.core.arrays import Ints, Mask
from workbench.core.coded import Coded, are_listed, places_in, strings
from workbench.core.matching import Level
from workbench.core.pairwise import among
from workbench.core.store.pageable import Pageable, Paged
from workbench.engine.cache import FORENAME_COMPARER, derived, remembered
from workbench.engine.levels import describe_level
from workbench.engine.prepare.fields import Fields
from workbench.engine.scoring.comparers.names import tuning
from workbench.engine.scoring.comparers.names.forenames import ForenameComparer
from workbench.engine.scoring.comparers.names.generations import holds_both_generations
from workbench.engine.scoring.comparers.names.surnames import SurnameComparer, surname_entries
from workbench.engine.scoring.comparers.text import Spellings
from workbench.locales.names import NameWord
from workbench.parsing.names.order import LEAST_ASIAN_PERCENT, are_syllables, family_names
from workbench.parsing.names.parse import Names
from workbench.parsing.names.tables import KNOWN_SURNAME, surname_table
from workbench.parsing.text.words import name_words
from workbench.settings.matrices import grade_table
from workbench.settings.schema import Settings


class NameColumns(Pageable):
    """Each array has an entry for every row. All parts of all names are codes of `words`."""

    married_or_single: Paged[Ints]
    man_or_boy: Paged[Ints]
    _letters: Paged[Ints]
    joint: Paged[Mask]
    double_barrelled: Paged[Mask]
    husbands_initial: Paged[Ints]
    has_two_surnames: Paged[Mask]
    in_unknown_country: Paged[Mask]  # one that the row names, and that has no file

    def __init__(self, fields: Fields, names: Names, level: Level, settings: Settings) -> None:
        """`names` are those of the fields, with either person of the joint names first."""
        self.fields, self.level, self.options = fields, describe_level(level), settings.names
        self.parsed, self._made_for = names, (level, settings)
        self.level_rules = settings.rules.of(level)
        self.matrix = grade_table(level, "name", self.level_rules.name_matrix)
        self.words, self.forenames = _words(fields), forename_comparer(fields, settings)
        self.surnames = SurnameComparer(fields, self.words, self.level)
        self._letters = self.words.letters.take(names.surname.codes) | self.words.letters.take(names.forename.codes)
        self.joint, self.double_barrelled = names.joint, names.last_barrel.filled
        self.married_or_single = _which_of(names.title, "married_title", "single_title")
        self.man_or_boy = _which_of(names.title, "man_title", "boy_title")
        self.husbands_initial = _husbands_initial(names)
        self.has_two_surnames = self.double_barrelled | names.other_surname.filled
        self.in_unknown_country = fields.parsed.by_locale(lambda locale: not locale.iso) & fields.parsed.country.filled
        # Once the partners are first, there is no further person to try.
        self.has_partners = names is fields.parsed.names and bool(self.joint.any())
        people_at_home = self.level.compares_forenames and self.level.compares_place
        self.fathers_live_with_sons = (
            people_at_home and self.level_rules.must_match_suffix and holds_both_generations(fields)
        )

    @cached_property
    def partners_first(self) -> "NameColumns":
        return NameColumns(self.fields, self.fields.partners_first().parsed.names, *self._made_for)

    def may_be_called_by_last_name(self, rows: Ints) -> Mask:
        """The name that comes first may be one that relatives share: Mohammed Asif or Kim Jung, but not Kim Johnson."""
        first, last, table = (
            self.parsed.forename.codes.take(rows),
            self.parsed.surname.codes.take(rows),
            surname_table(),
        )
        entry = surname_entries(self.fields).take(last)
        asian = (table.percents["asian"][entry] >= LEAST_ASIAN_PERCENT) | (table.counts[entry] < KNOWN_SURNAME)
        return self.forenames.is_leading.take(first) | (_family_names(self.fields).take(first) & asian)

    def are_two_syllables(self, family: Ints, one: Ints, other: Ints) -> Mask:
        """For the codes of a family name and two given ones: An and Anh, beside Nguyen. Each letter counts in those."""
        forenames = self.forenames

        def both_syllables(left: Ints, right: Ints) -> Mask:
            syllables = [are_syllables(self.words.values.take(codes)) for codes in (left, right)]
            return syllables[0] & syllables[1] & ~forenames.formal.share_formal(left, right)

        named = [(forenames.births[word] > 0) & ~forenames.is_initial[word] for word in (one, other)]
        hopeful = _family_names(self.fields)[family] & named[0] & named[1] & (one != other)
        return among(hopeful, both_syllables, one, other)

    def may_be_joined_as(self, two: Ints, one: Ints) -> Mask:
        """A row's two given names have about the length, and the initial, of another's forename."""
        words, first = self.words, self.parsed.forename.codes
        start, whole, rest = first.take(two), first.take(one), words.length.take(self.parsed.middle.codes.take(two))
        fits = np.abs(words.length.take(start) + rest - words.length.take(whole)) <= 1
        return fits & (rest > 1) & (words.initial.take(start) == words.initial.take(whole))

    def have_like_letters(self, a: Ints, b: Ints) -> Mask:
        """In forename and surname taken together, as swapped names have."""
        return np.bitwise_count(self._letters.take(a) ^ self._letters.take(b)) <= tuning.MOST_LETTERS_UNSHARED_IN_A_SWAP


@derived
def _words(fields: Fields) -> Spellings:
    return Spellings(fields.parsed.names.surname.values, fields.compare)


@remembered(FORENAME_COMPARER)
def forename_comparer(fields: Fields, settings: Settings) -> ForenameComparer:
    return ForenameComparer(fields, _words(fields), settings)


@derived
def _family_names(fields: Fields) -> Mask:
    return family_names(fields.parsed.names.surname.values)[0]


def _husbands_initial(names: Names) -> Ints:
    """For each row, the code of the letter that is the man's form of its title, as M is of Mme; else 0."""
    letters = name_words("husbands_initial")
    wanted = [
        letters.get(title, "") if title not in letters.values() else "" for title in names.title.values.to_pylist()
    ]
    if not any(wanted):
        return np.zeros(len(names.title), np.int8)
    return names.title.look_up(places_in(strings(wanted), names.forename.values))


def _which_of(title: Coded, *kinds: NameWord) -> Ints:
    """For each row, the place of its title's kind among these, counted from 1; 0 for any other."""
    of_kind = [are_listed(title.values, name_words(kind)) for kind in kinds]
    return np.select(of_kind, range(1, len(kinds) + 1)).astype(np.int8).take(title.codes)
