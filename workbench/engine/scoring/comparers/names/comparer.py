"""Grades personal names through the level's matrix, and applies the vetoes on people."""

from functools import partial

import numpy as np

from workbench.core.arrays import Floats, Ints, Mask
from workbench.core.matching import Doubt, Grade, Level, Part
from workbench.core.pairwise import among, differ, same
from workbench.core.store.pageable import Pageable
from workbench.engine.prepare.fields import Fields
from workbench.engine.scoring.comparers.graded import Graded
from workbench.engine.scoring.comparers.names import tuning
from workbench.engine.scoring.comparers.names.columns import NameColumns
from workbench.engine.scoring.comparers.names.parts import (
    AMENDMENTS,
    NameParts,
    goes_by_middle_name,
    names_are_swapped,
    whole_forenames_agree,
)
from workbench.engine.scoring.comparers.names.rarity import NameRarity
from workbench.engine.scoring.rule_lists import DoubtRules, FirstRuleWins, Holds, Rule, VetoRules, fact
from workbench.engine.scoring.vetoes import Veto, no_vetoes
from workbench.settings.schema import Settings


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
        # The vetoes set first person against first person, which says nothing of a couple in the other order.
        vetoes: Ints = VETOES.vetoes(self) * ~self.same_couple_turned
        return vetoes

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
            return columns.has_neutral_title[bare] & ~names.forename.filled[bare] & other_title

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
    nameless = ~(columns.parsed.surname.filled | columns.parsed.forename.filled)
    blank = pairs.both(nameless) if setting == "both" else pairs.either(nameless)
    company, job = (columns.fields.coded(name).codes for name in ("NormalisedCompany", "JobTitle"))
    return blank & pairs.same(company) & np.equal(*pairs.sides(job))


def jr_only_beside_sr(pairs: NameFacts) -> Holds:
    """Where the list's Jrs mostly live with a Sr, a namesake with no suffix may well be the other generation."""
    if not pairs.source.fathers_live_with_sons:
        return False
    agree = (pairs.matrix_grade <= Grade.LIKELY) | pairs.same_couple_turned
    return agree & pairs.only_one(pairs.source.parsed.suffix.filled)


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
    Rule(jr_only_beside_sr, Grade.POSSIBLE),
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
    return one_name & ~pairs.differ(names.stated_gender) & ~pairs.either(columns.uses_husbands_name)


def other_suffixes(pairs: NameFacts) -> Holds:
    """Jr and Sr."""
    return pairs.source.level_rules.must_match_suffix and pairs.differ(pairs.source.parsed.suffix.codes)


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
    (other_suffixes, Veto.SUFFIX),
    (man_and_boy, Veto.SUFFIX),
    (mrs_and_miss, Veto.MRS_AND_MISS),
    (joint_name_beside_single, Veto.JOINT_NAME),
    (other_partners, Veto.PARTNER),
    (other_further_names, Veto.OTHER_NAMES),
)


# Whether two names that do not match may both be slips for a third, and so share a group


def plainly_other_forenames(pairs: NameFacts) -> Holds:
    """John and Jane. This is the commonest clash and the quickest test, so it comes first."""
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


# Doubts


def initial_only(pairs: NameFacts) -> Mask:
    """J Hale, beside John Hale or another J Hale."""
    return pairs.one_person & pairs.has_initial & (pairs.forename <= Part.CONTAINS)


def name_that_brothers_share(pairs: NameFacts) -> Mask:
    """Mohammed Khan or Asif Khan, beside Mohammed Asif Khan. Either says as little as an initial."""
    columns = pairs.source
    leading = np.logical_or(*(columns.forenames.is_leading[one] for one in pairs.sides(columns.parsed.forename.codes)))
    return pairs.one_person & leading & (pairs.middle == Part.ONE_EMPTY)


def surname_only(pairs: NameFacts) -> Mask:
    """Mrs Hale, beside Mrs Jean Hale."""
    return pairs.one_person & ((pairs.forename == Part.ONE_EMPTY) | (pairs.forename == Part.BOTH_EMPTY))


def suffix_on_one_row(pairs: NameFacts) -> Holds:
    """Lon Carraby, beside Lon Carraby Jr."""
    columns = pairs.source
    return columns.level_rules.must_match_suffix and pairs.one_person & pairs.only_one(columns.parsed.suffix.filled)


def neutral_title(pairs: NameFacts) -> Holds:
    return GRADES.is_on(bare_neutral_title) and pairs.neutral_title_alone


def like_forenames(pairs: NameFacts) -> Holds:
    """Ron and Roy."""
    if not pairs.source.level.compares_forenames:
        return False
    alike = (pairs.grade == Grade.POSSIBLE) & (pairs.forename == Part.DOUBTFUL) & (pairs.surname <= Part.DOUBTFUL)
    return alike & ~pairs.has_initial & ~AMENDMENTS.last_amended_by(pairs.cells, goes_by_middle_name)


def like_surnames(pairs: NameFacts) -> Mask:
    """Barker and Parker."""
    alike = (pairs.grade == Grade.POSSIBLE) & (pairs.surname == Part.DOUBTFUL)
    if pairs.source.level.compares_forenames:
        alike &= (pairs.middle != Part.UNEQUAL) & ~(pairs.has_initial & (pairs.forename == Part.DOUBTFUL))
    return alike


DOUBTS = DoubtRules(
    "name_doubt",
    (initial_only, Doubt.INITIAL),
    (name_that_brothers_share, Doubt.INITIAL),
    (surname_only, Doubt.SURNAME_ONLY),
    (suffix_on_one_row, Doubt.GENERATION),
    (neutral_title, Doubt.NEUTRAL_TITLE),
    (like_forenames, Doubt.LIKE_FORENAMES),
    (like_surnames, Doubt.LIKE_SURNAMES),
)


class NameComparer(Pageable):
    """The methods take pairs of rows."""

    def __init__(self, fields: Fields, level: Level, settings: Settings) -> None:
        self._columns = NameColumns(fields, fields.parsed.names, level, settings)
        self._names = fields.parsed.names
        self._rarity = NameRarity(self._columns)

    def grade(self, a: Ints, b: Ints) -> Graded:
        pairs = NameFacts(self._columns, a, b)
        return Graded(
            grade=pairs.grade,
            vetoes=pairs.vetoes,
            rarity=partial(self._rarity.beyond_usual, pairs, pairs.grade),
            deciding_rules=partial(AMENDMENTS.deciding_rules, pairs.cells, GRADES, pairs),
            veto_rules=partial(VETOES.rules_behind, pairs),
            doubts=DOUBTS.doubts(pairs),
            doubt_rules=partial(DOUBTS.rules_behind, pairs),
            parts=pairs.cells.parts,
        )

    def may_agree(self, a: Ints, b: Ints) -> Mask:
        """Integer tests that are false only where the surnames or the forenames rule out any grade."""
        columns, first, last = self._columns, self._names.forename.codes, self._names.surname.codes
        left, right = last.take(a), last.take(b)
        hopeful = (left == right) | (left == 0) | (right == 0) | (columns.matrix[Part.UNEQUAL] != Grade.NO_MATCH).any()
        hopeful |= among(~hopeful, columns.words.may_be_typo, left, right) | same(columns.surnames.sound, left, right)
        hopeful |= columns.double_barrelled[a] | columns.double_barrelled[b]
        hopeful |= same(columns.surnames.gendered_stem, left, right)
        if (columns.matrix[:, Part.UNEQUAL] == Grade.NO_MATCH).all():
            hopeful = among(hopeful, self._forenames_may_agree, a, b)
        hopeful |= columns.has_other_names.take(a) | columns.has_other_names.take(b)
        return hopeful | columns.have_like_letters(a, b) | (left == first[b]) | (right == first[a])

    def _forenames_may_agree(self, a: Ints, b: Ints) -> Mask:
        forenames, joint = self._columns.forenames, self._columns.joint
        first, middle, initial = self._names.forename.codes, self._names.middle.codes, forenames.initial
        left, right = first[a], first[b]
        crossed = initial.take(left) == initial.take(middle[b])
        crossed |= initial.take(right) == initial.take(middle[a])
        crossed |= self._columns.may_be_joined_as(a, b) | self._columns.may_be_joined_as(b, a)
        return forenames.may_agree(left, right) | crossed | (joint[a] & joint[b])

    def name_bits(self, rows: Ints) -> Floats:
        """How unlikely a stranger is to have each row's forename and surname. 0 unless it has both in full."""
        return self._rarity.of_whole_names(rows)

    def shared_bits(self, a: Ints, b: Ints) -> Floats:
        """How unlikely a stranger is to agree as well as these agreeing names do, middle names included."""
        return self._rarity.of_agreement(NameFacts(self._columns, a, b))

    def same_forename(self, a: Ints, b: Ints) -> Mask:
        """Whole forenames that agree, whatever the surnames."""
        return whole_forenames_agree(NameFacts(self._columns, a, b))

    def may_be_slips(self, a: Ints, b: Ints) -> Mask:
        """Names that, though they do not match each other, may both be slips for one true name."""
        return SLIPS_OF_ONE_NAME.holds(NameFacts(self._columns, a, b))

    def chance_by_grade(self) -> Floats:
        """How often two strangers get each grade, before rarity."""
        return self._rarity.chance_by_grade()

    def details_shared(self, a: Ints, b: Ints) -> Ints:
        """How much small agreement there is. It earns no points, but tells which John a "J A Smith" is."""
        names, forenames = self._names, self._columns.forenames
        whole = same(names.forename.codes, a, b) & ~forenames.is_initial[names.forename.codes[a]]
        middle = same(forenames.initial, names.middle.codes[a], names.middle.codes[b])
        parts = whole.astype(np.int64) + middle + same(names.suffix.codes, a, b)
        return tuning.DETAILS_IN_A_PART_OF_A_NAME * parts + same(names.title.codes, a, b) + same(names.gender, a, b)

    def lacks_part(self, a: Ints, b: Ints) -> Mask:
        """A row has no forename or no surname."""
        whole = self._names.forename.filled, self._names.surname.filled
        return ~np.logical_and.reduce([filled[rows] for filled in whole for rows in (a, b)])

    def lacks_forename(self, a: Ints, b: Ints) -> Mask:
        """A row has an initial at most."""
        length, first = self._columns.words.length, self._names.forename.codes
        return np.minimum(length[first[a]], length[first[b]]) <= 1

    def stated_genders_differ(self, a: Ints, b: Ints) -> Mask:
        """By a title or a gender column, rather than by a guess from the forename."""
        return differ(self._names.stated_gender, a, b)
