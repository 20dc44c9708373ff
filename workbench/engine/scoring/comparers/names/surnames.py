"""Compares two surnames. In the rules, a pair is the codes of two words that are not equal."""

import re
from functools import partial

import numpy as np
import pyarrow.compute as pc

from workbench.core.arrays import Floats, Ints, Mask
from workbench.core.coded import Coded, map_where, strings
from workbench.core.matching import Part
from workbench.core.pairwise import among
from workbench.core.store.pageable import Pageable, Paged
from workbench.engine.cache import derived
from workbench.engine.levels import LevelDescription
from workbench.engine.prepare.fields import Fields
from workbench.engine.scoring.comparers.names import tuning
from workbench.engine.scoring.comparers.names.slips import bearers, too_common_for_a_slip
from workbench.engine.scoring.comparers.text import Spellings, compare_codes
from workbench.engine.scoring.rule_lists import Facts, FirstRuleWins, Rule, fact
from workbench.parsing.names.tables import KNOWN_SURNAME, surname_table
from workbench.parsing.text.phonetics import spelling_keys
from workbench.parsing.text.words import name_words

_TAIL = 3  # letters of an ending by which words are picked out; the shortest ending has one fewer


class SurnameFacts(Facts["SurnameComparer"]):
    @fact
    def same_sound(self) -> Mask:
        return self.same(self.source.sound)

    @fact
    def slip_apart(self) -> Mask:
        """And of different sounds."""
        return among(~self.same_sound, self.source.words.typo, self.a, self.b)

    @fact
    def two_names(self) -> Mask:
        """Each is a surname in its own right, and neither is as rare as slips for the other would be."""
        surnames = self.source
        too_common = partial(too_common_for_a_slip, surnames.words, surnames.bearers, tuning.SURNAME_SLIPS)
        return among(self.both(surnames.known), too_common, self.a, self.b)

    @fact
    def short(self) -> Mask:
        return self.most(self.source.words.length) <= tuning.LONGEST_SHORT_SURNAME


def forms_for_each_gender(pairs: SurnameFacts) -> Mask:
    """Kowalski and Kowalska."""
    return pairs.same(pairs.source.gendered_stem)


def same_letters(pairs: SurnameFacts) -> Mask:
    """Dijk and Dyk."""
    return pairs.same(pairs.source.respelt)


def unlike(pairs: SurnameFacts) -> Mask:
    return ~pairs.same_sound & ~pairs.slip_apart


def two_surnames(pairs: SurnameFacts) -> Mask:
    """Barker and Parker. At one address, Reid and Reed are spellings of one; with no address they are two."""
    surnames = pairs.source
    if not surnames.level.compares_place:
        return pairs.two_names
    return pairs.two_names & ~among(pairs.two_names, surnames.are_spellings, pairs.a, pairs.b)


def sound_alike(pairs: SurnameFacts) -> Mask:
    return pairs.same_sound


def short_rhyme(pairs: SurnameFacts) -> Mask:
    """Hall and Ball."""
    return pairs.slip_apart & pairs.short & pairs.source.words.other_first_letter(pairs.a, pairs.b)


def slip(pairs: SurnameFacts) -> Mask:
    return pairs.slip_apart


def _one_family_but_two_people(pairs: SurnameFacts) -> Part:
    return Part.DOUBTFUL if pairs.source.level.compares_forenames else Part.SOUNDS_EQUAL


# `screening.may_agree` must be true wherever a rule here lets two surnames agree.
SURNAME = FirstRuleWins(
    "surname",
    Rule(forms_for_each_gender, _one_family_but_two_people),
    Rule(same_letters, Part.SOUNDS_EQUAL),
    Rule(unlike, Part.UNEQUAL),
    Rule(two_surnames, Part.DOUBTFUL, costly=True),
    Rule(sound_alike, Part.SOUNDS_EQUAL),
    Rule(short_rhyme, Part.DOUBTFUL),
    Rule(slip, Part.APPROX),
    otherwise=Part.UNEQUAL,
)


class SurnameComparer(Pageable):
    """Each array has an entry for every one of `words`, and the methods take their codes."""

    sound: Paged[Ints]
    gendered_stem: Paged[Ints]
    respelt: Paged[Ints]
    bearers: Paged[Floats]
    known: Paged[Mask]

    def __init__(self, fields: Fields, words: Spellings, level: LevelDescription) -> None:
        self.words, self.level = words, level
        self.sound = fields.name_sounds(forenames=False).codes
        counted = surname_table().counts.take(surname_entries(fields))
        self.bearers, self.known = bearers(counted, fields.parsed.names.surname.counts()), counted >= KNOWN_SURNAME
        self.gendered_stem, self.respelt = _gendered_stems(fields), _respelt(fields)

    def parts(self, left: Ints, right: Ints) -> Ints:
        """The `Part` of each pair."""
        return compare_codes(SURNAME, SurnameFacts(self, left, right))

    def agree(self, left: Ints, right: Ints) -> Mask:
        return self.parts(left, right) <= Part.APPROX

    def are_spellings(self, left: Ints, right: Ints) -> Mask:
        used = Coded(np.concatenate([left, right]), self.words.values).compact()
        keys = used.recode(spelling_keys(used.values, surnames=True)).codes
        same: Mask = keys[: len(left)] == keys[len(left) :]
        return same


@derived
def surname_entries(fields: Fields) -> Ints:
    """The place of each word of the names in the table of surnames."""
    return surname_table().find(fields.parsed.names.surname.values)


@derived
def _respelt(fields: Fields) -> Ints:
    """A code for each word, the same for those that differ only in letters that a language writes in two ways."""
    words = typed = fields.parsed.names.surname.values
    for letters, standard in name_words("same_letters").items():
        words = pc.replace_substring(words, letters, standard)
    return np.zeros(len(words), np.int8) if words is typed else Coded.of(words).codes


@derived
def _gendered_stems(fields: Fields) -> Ints:
    """A code for each word with an ending that varies by gender, the same for all its forms; else 0."""
    words, endings = fields.parsed.names.surname.values, name_words("gendered_ending")
    tails = strings({ending[-_TAIL:] for ending in endings})
    chosen = pc.or_(*(pc.is_in(pc.utf8_slice_codeunits(words, -length), tails) for length in (_TAIL - 1, _TAIL)))
    shape = re.compile(f"(.{{{tuning.SHORTEST_GENDERED_STEM},}}?)({'|'.join(endings)})")

    def stem(word: str) -> str:
        found = shape.fullmatch(word)
        return found[1] + endings[found[2]] if found else ""

    return Coded.of(map_where(pc.if_else(chosen, words, ""), chosen, stem)).codes
