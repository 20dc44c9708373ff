"""Compares two surnames. In the rules, a pair is the codes of two words that are not equal."""

from workbench.core.arrays import Ints, Mask
from workbench.core.matching import Part
from workbench.core.pairwise import among
from workbench.core.store.pageable import Pageable, Paged
from workbench.engine.levels import LevelDescription
from workbench.engine.prepare.fields import Fields
from workbench.engine.scoring.comparers.names import tuning
from workbench.engine.scoring.comparers.text import Spellings, compare_codes
from workbench.engine.scoring.rule_lists import Facts, FirstRuleWins, Holds, Rule, fact


class SurnameFacts(Facts["SurnameComparer"]):
    @fact
    def same_sound(self) -> Mask:
        return self.same(self.source.sound)

    @fact
    def slip_apart(self) -> Mask:
        """And of different sounds."""
        return among(~self.same_sound, self.source.words.typo, self.a, self.b)

    @fact
    def neither_swamps_the_other(self) -> Mask:
        """The list does not show one to be a slip by holding the other far more often."""
        return self.least(self.source.rows) * tuning.SURNAME_SLIP_RATIO > self.most(self.source.rows)

    @fact
    def both_established(self) -> Mask:
        return self.least(self.source.rows) >= tuning.ROWS_FOR_A_REAL_SURNAME

    @fact
    def short(self) -> Mask:
        return self.most(self.source.words.length) <= tuning.LONGEST_SHORT_SURNAME


def unlike(pairs: SurnameFacts) -> Mask:
    return ~pairs.same_sound & ~pairs.slip_apart


def two_surnames_with_no_address(pairs: SurnameFacts) -> Holds:
    """Barker and Parker, where the list has plenty of both."""
    return not pairs.source.level.compares_place and pairs.neither_swamps_the_other & pairs.both_established


def two_short_surnames_with_no_forename(pairs: SurnameFacts) -> Holds:
    """Hall and Hill, unless the list is long enough to show that one is a slip."""
    surnames = pairs.source
    if surnames.level.compares_forenames:
        return False
    two = pairs.neither_swamps_the_other & (pairs.both_established | surnames.list_is_small)
    return two & pairs.short & surnames.words.other_letter(pairs.a, pairs.b)


def sound_alike(pairs: SurnameFacts) -> Mask:
    return pairs.same_sound


def short_rhyme(pairs: SurnameFacts) -> Mask:
    """Hall and Ball."""
    return pairs.slip_apart & pairs.short & pairs.source.words.other_first_letter(pairs.a, pairs.b)


def slip(pairs: SurnameFacts) -> Mask:
    return pairs.slip_apart


# `NameComparer.may_agree` must be true wherever a rule here lets two surnames agree.
SURNAME = FirstRuleWins(
    "surname",
    Rule(unlike, Part.UNEQUAL),
    Rule(two_surnames_with_no_address, Part.DOUBTFUL, costly=True),
    Rule(two_short_surnames_with_no_forename, Part.DOUBTFUL),
    Rule(sound_alike, Part.SOUNDS_EQUAL),
    Rule(short_rhyme, Part.DOUBTFUL),
    Rule(slip, Part.APPROX),
    otherwise=Part.UNEQUAL,
)


class SurnameComparer(Pageable):
    """Each array has an entry for every one of `words`, and the methods take their codes."""

    sound: Paged[Ints]
    rows: Paged[Ints]

    def __init__(self, fields: Fields, words: Spellings, level: LevelDescription) -> None:
        self.words, self.level = words, level
        self.sound = fields.name_sounds(forenames=False).codes
        self.rows = fields.parsed.names.surname.counts()
        self.list_is_small = len(fields) < tuning.SMALL_LIST

    def parts(self, left: Ints, right: Ints) -> Ints:
        """The `Part` of each pair."""
        return compare_codes(SURNAME, SurnameFacts(self, left, right))

    def agree(self, left: Ints, right: Ints) -> Mask:
        return self.parts(left, right) <= Part.APPROX
