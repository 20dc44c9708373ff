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
from workbench.engine.scoring.comparers.names.parts import AMENDMENTS, NameParts, names_are_swapped
from workbench.engine.scoring.comparers.names.rarity import NameRarity
from workbench.engine.scoring.rule_lists import DoubtRules, FirstRuleWins, Holds, Rule, VetoRules, fact
from workbench.engine.scoring.vetoes import Veto, no_vetoes
from workbench.settings.schema import Settings


class NameFacts(NameParts):
    @fact
    def matrix_grade(self) -> Ints:
        return self.source.matrix[self.cells.parts]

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


def couple_in_other_order(pairs: NameFacts) -> Mask:
    """John and Mary Hale, beside Mary and John Hale."""
    return pairs.same_couple_turned


def matrix(pairs: NameFacts) -> Ints:
    return pairs.matrix_grade


GRADES = FirstRuleWins(
    "name",
    Rule(blank_name_in_same_post, Grade.LIKELY),
    Rule(jr_only_beside_sr, Grade.POSSIBLE),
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


def initial_beside_forename(pairs: NameFacts) -> Holds:
    """J Hale and John Hale."""
    columns = pairs.source
    left, right = (columns.words.length.take(side) for side in pairs.sides(columns.parsed.forename.codes))
    return columns.level.compares_forenames and (np.minimum(left, right) == 1) & (np.maximum(left, right) > 1)


def like_forenames(pairs: NameFacts) -> Holds:
    """Ron and Roy."""
    return pairs.source.level.compares_forenames and (pairs.forename == Part.DOUBTFUL) & (pairs.surname == Part.EQUAL)


DOUBTS = DoubtRules("name_doubt", (initial_beside_forename, Doubt.INITIAL), (like_forenames, Doubt.LIKE_FORENAMES))


class NameComparer(Pageable):
    """The methods take pairs of rows."""

    def __init__(self, fields: Fields, level: Level, settings: Settings) -> None:
        self._columns = NameColumns(fields, level, settings)
        self._names = fields.parsed.names
        self._rarity = NameRarity(self._columns)

    def grade(self, a: Ints, b: Ints) -> Graded:
        pairs = NameFacts(self._columns, a, b)
        grade, vetoes = GRADES.decide(pairs), no_vetoes(len(a))
        if self._columns.level.compares_forenames:
            # The vetoes set first person against first person, which says nothing of a couple in the other order.
            vetoes = VETOES.vetoes(pairs) * ~pairs.same_couple_turned
        return Graded(
            grade=grade,
            vetoes=vetoes,
            rarity=partial(self._rarity.beyond_usual, pairs, grade),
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
        if (columns.matrix[:, Part.UNEQUAL] == Grade.NO_MATCH).all():
            hopeful = among(hopeful, self._forenames_may_agree, a, b)
        return hopeful | columns.have_like_letters(a, b) | (left == first[b]) | (right == first[a])

    def _forenames_may_agree(self, a: Ints, b: Ints) -> Mask:
        forenames, joint = self._columns.forenames, self._columns.joint
        first, middle, initial = self._names.forename.codes, self._names.middle.codes, forenames.initial
        left, right = first[a], first[b]
        crossed = initial.take(left) == initial.take(middle[b])
        crossed |= initial.take(right) == initial.take(middle[a])
        return forenames.may_agree(left, right) | crossed | (joint[a] & joint[b])

    def name_bits(self, rows: Ints) -> Floats:
        """How unlikely a stranger is to have each row's forename and surname. 0 unless it has both in full."""
        return self._rarity.of_whole_names(rows)

    def shared_bits(self, a: Ints, b: Ints) -> Floats:
        """How unlikely a stranger is to agree as well as these agreeing names do, middle names included."""
        return np.minimum(self.name_bits(a), self.name_bits(b))

    def same_forename(self, a: Ints, b: Ints) -> Mask:
        """Whole forenames that agree, whatever the surnames."""
        forenames, first = self._columns.forenames, self._names.forename.codes
        return forenames.agree(first[a], first[b]) & ~self.lacks_forename(a, b)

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
