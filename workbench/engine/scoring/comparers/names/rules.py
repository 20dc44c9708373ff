"""The rules that grade two rows' names through the level's matrix, and the vetoes on people."""

from itertools import product

import numpy as np
from rapidfuzz.distance import Prefix

from workbench.core.arrays import Ints, Mask
from workbench.core.matching import Grade, Part
from workbench.core.pairwise import among
from workbench.engine.scoring.comparers.names import tuning
from workbench.engine.scoring.comparers.names.parts import (
    NameParts,
    names_are_swapped,
)
from workbench.engine.scoring.comparers.names.slips import for_each_pair
from workbench.engine.scoring.rule_lists import FirstRuleWins, Holds, Rule, VetoRules, fact
from workbench.engine.scoring.vetoes import Veto, no_vetoes


class NameFacts(NameParts):
    @fact
    def matrix_grade(self) -> Ints:
        return self.source.matrix[self.cells.parts]

    @fact
    def grade(self) -> Ints:
        return GRADES.decide(self)

    @fact
    def vetoes(self) -> Ints:
        if not self.source.level.compares_forenames:
            return no_vetoes(len(self))
        # The vetoes set first person against first person, which says nothing of a match with the second.
        vetoes: Ints = self.first_persons_vetoes * ~(self.same_couple_turned | self.fits_second_person)
        return vetoes

    @fact
    def first_persons_vetoes(self) -> Ints:
        return VETOES.vetoes(self)

    @fact
    def fits_second_person(self) -> Mask:
        """One row is a joint name, and the other is not its first person but its second."""
        columns = self.source
        if not (columns.level.compares_forenames and columns.has_partners and GRADES.is_on(second_of_joint_name)):
            return np.zeros(len(self), bool)

        def fits(some: NameFacts) -> Mask:
            turned = some.with_partners_first()
            # The Mrs of Mr and Mrs Hale is not just any woman of the house.
            named = (turned.forename <= Part.CONTAINS) | turned.same(turned.source.parsed.title.codes)
            return named & (turned.grade <= Grade.LIKELY) & (turned.vetoes == 0)

        not_the_first = (self.matrix_grade > Grade.LIKELY) | (self.first_persons_vetoes != 0) | self.neutral_title_alone
        return self.where(not_the_first & self.only_one(columns.joint), fits)

    def with_partners_first(self) -> "NameFacts":
        return NameFacts(self.source.partners_first, self.a, self.b)

    @fact
    def one_person(self) -> Mask:
        """The names are compared as people's, and are graded as one person's."""
        return (self.grade <= Grade.LIKELY) & self.source.level.compares_forenames

    @fact
    def has_initial(self) -> Mask:
        return np.logical_or(*map(self.source.forenames.is_initial.take, self.sides(self.source.parsed.forename.codes)))

    @fact
    def neutral_title_alone(self) -> Mask:
        """A row has only a surname and a title that anyone in the house might bear, which the other row lacks."""
        columns, names = self.source, self.source.parsed

        def beside_another(bare: Ints, other: Ints) -> Mask:
            says_more = names.forename.filled[other] | names.title.filled[other]
            other_title = (names.title.codes[bare] != names.title.codes[other]) & says_more
            return names.neutral_title[bare] & ~names.forename.filled[bare] & other_title

        lacks = (self.forename == Part.ONE_EMPTY) | (self.forename == Part.BOTH_EMPTY)
        lacks &= (self.matrix_grade <= Grade.LIKELY) & columns.level.compares_forenames
        return self.where(lacks, lambda some: some.either_way(beside_another))

    @fact
    def both_joint(self) -> Mask:
        return self.both(self.source.joint)

    @fact
    def same_couple_turned(self) -> Mask:
        """The first people of two joint names clash, but each is the other's second."""
        columns, names = self.source, self.source.parsed
        if not (columns.level.compares_forenames and GRADES.is_on(couple_in_other_order)):
            return np.zeros(len(self), bool)

        def is_partner(x: Ints, y: Ints) -> Mask:
            forename = columns.forenames.agree(names.forename.codes[x], names.partner_forename.codes[y])
            return forename & columns.surnames.agree(names.surname.codes[x], names.partner_surname.codes[y])

        clashing = (self.matrix_grade == Grade.NO_MATCH) & self.both_joint
        return self.where(clashing, lambda some: is_partner(some.a, some.b) & is_partner(some.b, some.a))


# Grades


def blank_name_in_same_post(pairs: NameFacts) -> Holds:
    """A blank name beside the same job at the same company."""
    columns, setting = pairs.source, pairs.source.options.blank_name_company
    if setting == "off" or not columns.level.compares_forenames:
        return False
    nameless = ~columns.parsed.named
    blank = pairs.both(nameless) if setting == "both" else pairs.either(nameless)
    company, job = (columns.fields.coded(name).codes for name in ("NormalisedCompany", "JobTitle"))
    return blank & pairs.same(company) & np.equal(*pairs.sides(job))


def second_of_joint_name(pairs: NameFacts) -> Mask:
    """Mary Hale, beside John and Mary Hale."""
    return pairs.fits_second_person


def jr_only_beside_sr(pairs: NameFacts) -> Holds:
    """Where the list's Jrs mostly live with a Sr, a namesake with no suffix may well be the other generation."""
    if not pairs.source.fathers_live_with_sons:
        return False
    agree = (pairs.matrix_grade <= Grade.LIKELY) | pairs.same_couple_turned
    return agree & pairs.only_one(pairs.source.parsed.suffix.filled)


def lasting_suffix_in_one_row(pairs: NameFacts) -> Holds:
    """João Silva Filho is always so called, and João Silva is his father."""
    columns, names = pairs.source, pairs.source.parsed
    if not (columns.level.compares_forenames and columns.level_rules.must_match_suffix):
        return False
    return (pairs.matrix_grade <= Grade.LIKELY) & pairs.either(names.lasting_suffix) & ~pairs.both(names.suffix.filled)


def half_of_compound_forename(pairs: NameFacts) -> Holds:
    """Jean-Pierre and Jean. The initial J may be either's."""
    half = pairs.either(pairs.source.parsed.compound_forename) & (pairs.middle == Part.ONE_EMPTY)
    half &= (pairs.matrix_grade <= Grade.LIKELY) & (pairs.forename == Part.EQUAL)
    return pairs.source.level.compares_forenames and half


def other_ending_in_unknown_country(pairs: NameFacts) -> Holds:
    """Ozols and Ozola, or István and Istvánné: in a language that is not known, an ending may make a wife's name."""
    columns, names = pairs.source, pairs.source.parsed

    def ends_otherwise(some: NameFacts) -> Mask:
        ours, theirs = zip(*(some.sides(part.codes) for part in (names.forename, names.surname)), strict=True)
        holds = np.zeros(len(some), bool)
        for one, other in product(ours, theirs):
            unshared = ~np.equal(one, theirs).any(axis=0) & ~np.equal(other, ours).any(axis=0)
            holds |= among(unshared, lambda *words: for_each_pair(_one_stem, columns.words, *words) > 0, one, other)
        return holds

    suspect = pairs.both(columns.in_unknown_country) & (pairs.matrix_grade <= Grade.LIKELY)
    return columns.level.compares_forenames and pairs.where(suspect, ends_otherwise)


def _one_stem(one: str, other: str) -> bool:
    stem, ending = Prefix.similarity(one, other), Prefix.distance(one, other)
    return stem >= tuning.SHORTEST_GENDERED_STEM and ending <= tuning.LONGEST_UNKNOWN_ENDING


def bare_neutral_title(pairs: NameFacts) -> Mask:
    """Dr Sayle may be Mrs Anne Sayle, or her husband."""
    return pairs.neutral_title_alone


def couple_in_other_order(pairs: NameFacts) -> Mask:
    """John and Mary Hale, beside Mary and John Hale."""
    return pairs.same_couple_turned


def matrix(pairs: NameFacts) -> Ints:
    return pairs.matrix_grade


GRADES = FirstRuleWins(
    "name",
    Rule(blank_name_in_same_post, Grade.LIKELY),
    Rule(second_of_joint_name, Grade.LIKELY),
    Rule(jr_only_beside_sr, Grade.POSSIBLE),
    Rule(lasting_suffix_in_one_row, Grade.POSSIBLE),
    Rule(half_of_compound_forename, Grade.POSSIBLE),
    Rule(other_ending_in_unknown_country, Grade.POSSIBLE),
    Rule(bare_neutral_title, Grade.POSSIBLE),
    Rule(couple_in_other_order, Grade.LIKELY),
    otherwise=matrix,
)


# Vetoes, at the levels that compare forenames


def other_genders(pairs: NameFacts) -> Holds:
    """Unless the genders are only guessed, and from what is really one forename."""
    if not pairs.source.level_rules.must_match_gender:
        return False
    genders_differ = pairs.differ(pairs.source.parsed.gender)
    return genders_differ & ~pairs.where(genders_differ, _guessed_from_one_name)


def _guessed_from_one_name(pairs: NameFacts) -> Mask:
    """The forenames are the same, or one is a slip that is no one's name, or one is really the surname."""
    columns, names = pairs.source, pairs.source.parsed
    near = pairs.forename == Part.APPROX
    left, right = pairs.sides(names.forename.codes)
    slip = near & (np.minimum(columns.forenames.births[left], columns.forenames.births[right]) == 0)
    one_name = pairs.same(names.forename.codes) | slip | pairs.where(near, names_are_swapped)
    # But Mrs John Hale is not John Hale.
    return one_name & ~pairs.differ(names.stated_gender) & ~pairs.either(names.uses_husbands_name)


def initial_may_be_husbands_title(pairs: NameFacts) -> Holds:
    """M. Gaudin and Mme Marie Gaudin, in a country where M. is usually an initial."""
    columns, names = pairs.source, pairs.source.parsed

    def is_title_beside(man: Ints, woman: Ints) -> Mask:
        holds: Mask = (names.forename.codes[man] == columns.husbands_initial[woman]) & names.forename.filled[man]
        return holds & ~names.title.filled[man]

    titled = pairs.most(columns.husbands_initial) > 0
    return columns.level_rules.must_match_gender and pairs.where(titled, lambda some: some.either_way(is_title_beside))


def other_suffixes(pairs: NameFacts) -> Holds:
    """Jr and Sr."""
    return pairs.source.level_rules.must_match_suffix and pairs.differ(pairs.source.parsed.suffix_of_either.codes)


def man_and_boy(pairs: NameFacts) -> Holds:
    """Mr and Master."""
    return pairs.source.level_rules.must_match_suffix and pairs.differ(pairs.source.man_or_boy)


def mrs_and_miss(pairs: NameFacts) -> Holds:
    return pairs.source.options.prevent_mrs_matching_miss and pairs.differ(pairs.source.married_or_single)


def joint_name_beside_single(pairs: NameFacts) -> Holds:
    return pairs.source.level_rules.must_match_joint_names and pairs.only_one(pairs.source.joint)


def other_partners(pairs: NameFacts) -> Mask:
    """John and Mary Hale, beside John and Susan Hale."""
    columns, names = pairs.source, pairs.source.parsed

    def clash(joint: NameFacts) -> Mask:
        forename = columns.forenames.parts(*joint.sides(names.partner_forename.codes))
        surname = columns.surnames.parts(*joint.sides(names.partner_surname.codes))
        return _is_clash(forename) | (surname == Part.UNEQUAL) | joint.differ(names.partner_gender)

    return pairs.where(pairs.both_joint, clash)


def other_further_names(pairs: NameFacts) -> Mask:
    """J A B Tasker and J A C Tasker; two numbers after one name; or two functions, such as Reception and Accounts."""
    forenames, names = pairs.source.forenames, pairs.source.parsed

    def clash(some: NameFacts) -> Mask:
        third, fourth = (_is_clash(forenames.parts(*some.sides(one.codes))) for one in (names.third, names.fourth))
        return third | fourth | some.differ(names.rest.codes)

    return pairs.where(pairs.both(names.others.filled), clash)


def _is_clash(forename: Ints) -> Mask:
    return (forename == Part.UNEQUAL) | (forename == Part.DOUBTFUL)


VETOES = VetoRules(
    "name_veto",
    (other_genders, Veto.GENDER),
    (initial_may_be_husbands_title, Veto.GENDER),
    (other_suffixes, Veto.SUFFIX),
    (man_and_boy, Veto.SUFFIX),
    (mrs_and_miss, Veto.MRS_AND_MISS),
    (joint_name_beside_single, Veto.JOINT_NAME),
    (other_partners, Veto.PARTNER),
    (other_further_names, Veto.OTHER_NAMES),
)


# Whether two names that do not match may both be slips for a third, and so share a group


def plainly_other_forenames(pairs: NameFacts) -> Holds:
    """John and Jane. This is the commonest clash and the quickest test, so it comes early."""
    columns = pairs.source
    if not columns.level.compares_forenames:
        return False
    return columns.forenames.plainly_differ(*pairs.sides(columns.parsed.forename.codes))


def surnames_too_far_apart(pairs: NameFacts) -> Mask:
    unequal = pairs.surname == Part.UNEQUAL
    return unequal & ~among(unequal, pairs.source.words.garbled, *pairs.sides(pairs.source.parsed.surname.codes))


def other_middle_names(pairs: NameFacts) -> Holds:
    return pairs.source.level.compares_forenames and pairs.middle == Part.UNEQUAL


def forenames_too_far_apart(pairs: NameFacts) -> Holds:
    columns, clash = pairs.source, _is_clash(pairs.forename)
    if not columns.level.compares_forenames:
        return False
    return clash & ~among(clash, columns.forenames.may_be_one_name, *pairs.sides(columns.parsed.forename.codes))


SLIPS_OF_ONE_NAME = FirstRuleWins(
    "slips_of_one_name",
    Rule(plainly_other_forenames, False),
    Rule(surnames_too_far_apart, False, costly=True),
    Rule(other_middle_names, False),
    Rule(forenames_too_far_apart, False, costly=True),
    otherwise=True,
)
