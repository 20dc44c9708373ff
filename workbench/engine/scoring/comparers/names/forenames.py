"""Compares two given names: initials, short forms, spellings and slips. A pair is the codes of two words."""

import re
from collections.abc import Iterable
from functools import partial

import numpy as np
from rapidfuzz.distance import OSA

from workbench.core.arrays import Ints, Mask
from workbench.core.matching import Part
from workbench.core.pairwise import among, once_each, same
from workbench.engine.scoring.comparers.names import tuning
from workbench.engine.scoring.comparers.names.forename_words import Forenames
from workbench.engine.scoring.comparers.names.slips import Edit, edits, for_each_pair, too_common_for_a_slip
from workbench.engine.scoring.comparers.text import plain_parts
from workbench.engine.scoring.rule_lists import Facts, FirstRuleWins, Holds, Rule, fact
from workbench.parsing.text.words import name_words


class ForenameFacts(Facts["ForenameComparer"]):
    @fact
    def has_initial(self) -> Mask:
        return self.either(self.source.is_initial)

    @fact
    def both_known(self) -> Mask:
        return self.both(self.source.known)

    @fact
    def same_sound(self) -> Mask:
        return self.same(self.source.sound)

    @fact
    def same_spelling(self) -> Mask:
        return self.same(self.source.spelling)

    @fact
    def both_rare(self) -> Mask:
        """In the census, and in this list: Kirsty is not rare beside one Kiraty, whatever the census says."""
        rows = self.source.rows
        one_is_common = self.most(rows) >= tuning.COMMONER_IN_THE_LIST * np.maximum(self.least(rows), 1)
        return (self.most(self.source.births) < tuning.WELL_KNOWN_BIRTHS) & ~one_is_common

    @fact
    def both_plausible(self) -> Mask:
        """Both are rare, and each is a name or is spelt like one."""
        return among(self.both_rare, self.source.both_look_like_names, self.a, self.b)

    @fact
    def two_names(self) -> Mask:
        """Each is a name in its own right, however alike they are."""
        return TWO_NAMES.holds(self)

    @fact
    def may_be_fuzzy(self) -> Mask:
        """The settings let these two agree without being equivalents."""
        return ~self.both_known | self.source.options.fuzzy_forenames

    @fact
    def compared_as_typed(self) -> Mask:
        """The settings let their letters be compared, and not only the names that they stand for."""
        return self.may_be_fuzzy & (self.source.options.match_raw | ~self.either(self.source.is_short_form))

    @fact
    def slip_apart(self) -> Mask:
        """From each other, or from what a short form stands for: Bill and Willaim."""
        names = self.source

        def near_formal(form: Ints, other: Ints) -> Mask:
            return among(names.is_short_form[form] & ~names.known[other], names.formal.near_formal_of, form, other)

        return among(self.compared_as_typed, names.words.typo, self.a, self.b) | self.either_way(near_formal)

    @fact
    def may_be_garbled(self) -> Mask:
        """One is no known name, or they are long, sound alike and one is an uncommon spelling."""
        names = self.source
        variants = self.same_sound & (self.least(names.words.length) >= tuning.SHORTEST_FORENAME_WITH_VARIANTS)
        variants &= self.least(names.births) < tuning.UNCOMMON_SPELLING_BIRTHS
        return variants | (~self.has_initial & ~self.both_known)

    def initials_among(self, couples: Iterable[str]) -> Mask:
        """The two first letters are one of these couples, either way round."""
        low, high = self.least(self.source.initial), self.most(self.source.initial)
        return np.logical_or.reduce([(low == ord(min(two))) & (high == ord(max(two))) for two in couples])


# An initial beside another initial or a name


def same_initial(pairs: ForenameFacts) -> Mask:
    return pairs.same(pairs.source.initial)


def as_the_settings_say(pairs: ForenameFacts) -> Part:
    return Part[pairs.source.options.initial_matches_forename.upper()]


def initial_of_equivalent(pairs: ForenameFacts) -> Holds:
    """B and Rebecca, who may be Becky."""
    return pairs.source.options.initial_matches_equivalent and _starts_an_equivalent(pairs)


def misheard_initial(pairs: ForenameFacts) -> Holds:
    """M and N, or M and Neil."""
    setting = pairs.source.options.fuzzy_initials
    if setting == "off":
        return False
    return pairs.initials_among(name_words("misheard_initials")) & (
        setting == "full" or pairs.both(pairs.source.is_initial)
    )


def _starts_an_equivalent(pairs: ForenameFacts) -> Mask:
    swap = pairs.source.is_initial[pairs.a]
    return pairs.source.formal.has_initial(np.where(swap, pairs.b, pairs.a), np.where(swap, pairs.a, pairs.b))


WITH_INITIAL = FirstRuleWins(
    "initial",
    Rule(same_initial, as_the_settings_say),
    Rule(initial_of_equivalent, Part.SOUNDS_EQUAL),
    Rule(misheard_initial, Part.DOUBTFUL),
    otherwise=Part.UNEQUAL,
)


# Whether two like spellings are two names. The census knows few of the world's names, so their shape counts too.


def both_in_the_census(pairs: ForenameFacts) -> Mask:
    """Unless one is about as rare as slips for the other would be."""
    names, fewer = pairs.source, pairs.least(pairs.source.births)
    too_common = partial(too_common_for_a_slip, names.words, names.bearers, tuning.FORENAME_SLIPS)
    return among(fewer > 0, too_common, pairs.a, pairs.b)


def rare_with_another_letter(pairs: ForenameFacts) -> Mask:
    """Rajesh and Ramesh; but not Celine and Cekine, which is no one's name and has the next key."""
    names = pairs.source
    replaced = pairs.both_plausible & names.words.other_letter(pairs.a, pairs.b)
    mistyped = replaced & pairs.either(names.known) & (pairs.least(names.births) == 0)
    return replaced & ~among(mistyped, lambda *some: edits(names.words, *some) != Edit.OTHER, pairs.a, pairs.b)


def plausible_with_a_far_key(pairs: ForenameFacts) -> Mask:
    """The table lacks one, but it is spelt like a name, and neither ear nor finger would give it."""
    names = pairs.source
    replaced = (pairs.least(names.births) == 0) & names.words.other_letter(pairs.a, pairs.b) & ~pairs.same_sound
    replaced = among(replaced, names.both_look_like_names, pairs.a, pairs.b)
    return among(replaced, lambda *some: edits(names.words, *some) == Edit.OTHER, pairs.a, pairs.b)


def rare_with_another_start(pairs: ForenameFacts) -> Mask:
    """Oisin and Roisin, but not two first letters that changed places."""
    words = pairs.source.words
    return pairs.both_rare & np.not_equal(*pairs.sides(words.initial)) & np.not_equal(*pairs.sides(words.letters))


def rare_and_further_apart(pairs: ForenameFacts) -> Mask:
    """Jiahui and Jiahao."""
    near = partial(pairs.source.words.within, edits=1)
    return pairs.both_plausible & ~among(pairs.both_plausible, near, pairs.a, pairs.b)


def rare_feminine_form(pairs: ForenameFacts) -> Mask:
    """Amit and Amita."""
    names, length = pairs.source, pairs.source.words.length

    def is_feminine_of(long: Ints, short: Ints) -> Mask:
        adds_ending = names.ends_feminine[long] & ~names.ends_feminine[short] & (length[long] > length[short])
        return adds_ending & (names.births[long] < tuning.WELL_KNOWN_BIRTHS)

    return pairs.either_way(is_feminine_of)


def other_sounds_in_another_script(pairs: ForenameFacts) -> Mask:
    """Names in scripts that leave out vowels are short, and often one letter apart."""
    words = pairs.source.words
    short = pairs.least(words.length) <= tuning.LONGEST_SHORT_FOREIGN_FORENAME
    return words.foreign[pairs.a] & ~pairs.same_sound & (pairs.both_rare | short)


TWO_NAMES = FirstRuleWins(
    "two_forenames",
    Rule(both_in_the_census, True),
    Rule(rare_with_another_letter, True, costly=True),
    Rule(plausible_with_a_far_key, True),
    Rule(rare_with_another_start, True),
    Rule(rare_and_further_apart, True),
    Rule(rare_feminine_form, True),
    Rule(other_sounds_in_another_script, True),
    otherwise=False,
)


# Two whole names that are not equal


def equivalent(pairs: ForenameFacts) -> Mask:
    """Bill and William, or Bill and Will."""
    formal = pairs.source.formal
    return pairs.either_way(formal.is_formal_of) | formal.share_formal(pairs.a, pairs.b)


def sound_alike(pairs: ForenameFacts) -> Mask:
    """Two names in their own right must be nearer still: spellings of one name."""
    return pairs.compared_as_typed & (pairs.same_spelling | (pairs.same_sound & ~pairs.two_names))


def slip(pairs: ForenameFacts) -> Mask:
    return pairs.slip_apart & ~pairs.two_names


def cut_short(pairs: ForenameFacts) -> Mask:
    """Christop and Christopher."""
    begins = partial(pairs.source.words.begins, shortest=tuning.SHORTEST_CUT_FORENAME)
    return among(pairs.compared_as_typed & ~pairs.both_known & ~pairs.two_names, begins, pairs.a, pairs.b)


def clipped(pairs: ForenameFacts) -> Mask:
    """Ben, which is known to be a short form, and Bennett; but not two that a language lists, as Jan and Jannik."""
    names, length = pairs.source, pairs.source.words.length
    hopeful = pairs.either_way(names.may_be_clipped) & pairs.compared_as_typed & pairs.same(names.gender)
    hopeful &= ~pairs.both(names.is_listed)
    hopeful &= pairs.most(length) - pairs.least(length) >= tuning.SHORTEST_CLIPPED_FORENAME
    return among(hopeful, partial(names.words.begins, shortest=tuning.SHORTEST_CLIPPED_FORENAME), pairs.a, pairs.b)


def contracted(pairs: ForenameFacts) -> Mask:
    """Fredk and Frederick: the start of a name, and then only consonants of it."""
    names = pairs.source

    def is_written_for(short: Ints, long: Ints) -> Mask:
        hopeful = (
            ~names.known[short]
            & names.known[long]
            & pairs.same(names.initial)
            & (names.words.letters[short] & ~names.words.letters[long] == 0)
        )
        return among(hopeful, lambda x, y: for_each_pair(_is_contraction, names.words, x, y) > 0, short, long)

    return pairs.compared_as_typed & pairs.either_way(is_written_for)


def _is_contraction(short: str, long: str) -> bool:
    shape = re.fullmatch("(..+?)([^AEIOUY]{2,})", short)
    return bool(shape and len(short) < len(long) and re.fullmatch(".*".join([shape[1], *shape[2]]), long))


def two_names_a_slip_apart(pairs: ForenameFacts) -> Mask:
    """Samina and Sabina."""
    return pairs.slip_apart & pairs.two_names


def start_of_another_name(pairs: ForenameFacts) -> Mask:
    """Vijay and Vijayalakshmi."""
    begins = partial(pairs.source.words.begins, shortest=tuning.SHORTEST_CUT_FORENAME)
    return among(pairs.compared_as_typed & ~pairs.both_known, begins, pairs.a, pairs.b)


def short_names_a_letter_apart(pairs: ForenameFacts) -> Mask:
    """Ron and Roy."""
    words = pairs.source.words
    short = pairs.compared_as_typed & (pairs.most(words.length) <= tuning.LONGEST_SHORT_FORENAME)
    return among(short, partial(words.within, edits=1), pairs.a, pairs.b)


def loose_equivalent(pairs: ForenameFacts) -> Mask:
    """A form that may stand for the other, but is more often a name of its own."""
    return pairs.may_be_fuzzy & pairs.either_way(pairs.source.loose_formal.is_formal_of)


# `ForenameComparer.may_agree` must be true wherever a rule here holds.
WHOLE_NAMES = FirstRuleWins(
    "forename",
    Rule(equivalent, Part.SOUNDS_EQUAL),
    Rule(sound_alike, Part.SOUNDS_EQUAL),
    Rule(slip, Part.APPROX, costly=True),
    Rule(cut_short, Part.CONTAINS),
    Rule(clipped, Part.CONTAINS),
    Rule(contracted, Part.CONTAINS),
    Rule(two_names_a_slip_apart, Part.DOUBTFUL),
    Rule(start_of_another_name, Part.DOUBTFUL),
    Rule(short_names_a_letter_apart, Part.DOUBTFUL),
    Rule(loose_equivalent, Part.DOUBTFUL),
    otherwise=Part.UNEQUAL,
)


# Whether two forms that do not match each other may both stand for one name, and so share a group


def initial_of_same_sound(pairs: ForenameFacts) -> Mask:
    """C and Katherine."""
    return pairs.initials_among(name_words("same_sound_initials")) & pairs.only_one(pairs.source.is_initial)


def initial_of_another_form(pairs: ForenameFacts) -> Mask:
    """W and Bill."""
    return pairs.where(pairs.has_initial, _starts_an_equivalent)


def two_rare_names(pairs: ForenameFacts) -> Mask:
    """Harjit and Harjot. So could Agela and Angla be, were both not slips of a common name."""
    names = pairs.source
    rare = pairs.may_be_garbled & (pairs.most(names.births) < tuning.WELL_KNOWN_BIRTHS)
    doubtful = pairs.where(rare, lambda some: names.parts(some.a, some.b) == Part.DOUBTFUL)
    return doubtful & ~pairs.where(doubtful, _slips_of_common_names)


def both_garbled(pairs: ForenameFacts) -> Mask:
    """Jhon and Joh."""
    return among(pairs.may_be_garbled, pairs.source.words.garbled, pairs.a, pairs.b)


def _slips_of_common_names(pairs: ForenameFacts) -> Mask:
    names = pairs.source
    words, place = np.unique([pairs.a, pairs.b], return_inverse=True)
    common = np.flatnonzero((names.births >= tuning.WELL_KNOWN_BIRTHS) & (names.rows > 0))
    near = names.words.typo(np.repeat(words, len(common)), np.tile(common, len(words)))
    is_slip = np.count_nonzero(near.reshape(len(words), len(common)), axis=1) > 0
    return np.logical_and(*is_slip[place.reshape(2, -1)])


FORMS_OF_ONE_NAME = FirstRuleWins(
    "forms_of_one_forename",
    Rule(initial_of_same_sound, True),
    Rule(initial_of_another_form, True),
    Rule(two_rare_names, False),
    Rule(both_garbled, True),
    otherwise=False,
)


def _differ_inside(one: str, other: str) -> bool:
    return one[-1] == other[-1] and OSA.distance(one, other) == 1


class ForenameComparer(Forenames):
    """The methods take the codes of `words`, and compare pairwise."""

    def parts(self, left: Ints, right: Ints) -> Ints:
        """The `Part` of each pair."""
        parts = plain_parts(left, right)
        unequal = parts == Part.UNEQUAL
        initials = self.is_initial.take(left) | self.is_initial.take(right)
        for chosen, rules in (
            (unequal & initials, WITH_INITIAL),
            (among(unequal & ~initials, self.may_agree, left, right), WHOLE_NAMES),
        ):
            if len(places := np.flatnonzero(chosen)):
                parts[places] = once_each(partial(self._decide, rules), left[places], right[places])
        return parts

    def agree(self, left: Ints, right: Ints) -> Mask:
        return self.parts(left, right) <= Part.CONTAINS

    def may_agree(self, left: Ints, right: Ints) -> Mask:
        """True wherever `parts` is not UNEQUAL; at the cost of integer tests only."""
        words, known, short = self.words, self.known, self.is_short_form
        left, right = left.astype(np.intp), right.astype(np.intp)  # once, rather than in every look-up
        hopeful: Mask = (words.length.take(left) <= 1) | (words.length.take(right) <= 1)
        hopeful |= (self._formal_bits.take(left) & self._formal_bits.take(right) != 0) | words.may_be_typo(left, right)
        hopeful |= same(self.spelling, left, right) | same(self.sound, left, right)
        rare_left, rare_right = ~known.take(left), ~known.take(right)
        hopeful |= (rare_left & short.take(right)) | (rare_right & short.take(left))
        one, other = words.letters.take(left), words.letters.take(right)
        common = one & other
        hopeful |= (rare_left | rare_right | short.take(left) | short.take(right)) & (
            (common == one) | (common == other)
        )
        return hopeful

    def may_be_one_name(self, left: Ints, right: Ints) -> Mask:
        """Forms that may both stand for one name, though they do not match each other."""
        return FORMS_OF_ONE_NAME.holds(ForenameFacts(self, left, right))

    def are_likely_one_name(self, left: Ints, right: Ints) -> Mask:
        """Dorthy and Dorothy: both are names, so a dedupe only asks, but one house seldom holds both.

        They are long, sound alike, and differ by a letter that is not the last. One is well known.
        """
        pairs = ForenameFacts(self, left.astype(np.intp), right.astype(np.intp))
        hopeful = pairs.same_sound & (pairs.least(self.words.length) >= tuning.SHORTEST_FORENAME_WITH_VARIANTS)
        hopeful &= (pairs.most(self.births) >= tuning.WELL_KNOWN_BIRTHS) & pairs.compared_as_typed
        return among(hopeful, lambda *some: for_each_pair(_differ_inside, self.words, *some) > 0, left, right)

    def plainly_differ(self, left: Ints, right: Ints) -> Mask:
        """Two known names with nothing in common; at the cost of integer tests only."""
        both_known = self.known.take(left) & self.known.take(right)
        return both_known & ~among(both_known, self.may_agree, left, right)

    def _decide(self, rules: FirstRuleWins[ForenameFacts], left: Ints, right: Ints) -> Ints:
        return rules.decide(ForenameFacts(self, left.astype(np.intp), right.astype(np.intp)))
