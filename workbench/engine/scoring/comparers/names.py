"""Grades personal names: surname, forename and middle name, through the level's matrix."""

from functools import partial

import numpy as np
import pyarrow.compute as pc

from workbench.core.arrays import Floats, Ints, Mask, to_numpy
from workbench.core.coded import strings
from workbench.core.matching import Grade, Level, Part
from workbench.core.store.pageable import pageable
from workbench.engine.prepare.fields import Fields
from workbench.engine.scoring.comparers.forenames import ForenameComparer
from workbench.engine.scoring.comparers.generations import holds_both_generations
from workbench.engine.scoring.comparers.graded import (
    SMALL_LIST,
    Frequencies,
    Graded,
    Veto,
    among,
    differ,
    same,
    veto_flags,
)
from workbench.engine.scoring.comparers.text import Spellings, plain_parts
from workbench.parsing.names.forenames import MALE
from workbench.settings.matrices import grade_table
from workbench.settings.schema import Settings

_FEWEST_USUAL_BITS = 5  # a name on one row in 32 is common, even in a list of little else
_ROWS_FOR_A_REAL_NAME, _TYPO_RATIO = 10, 30


@pageable
class NameComparer:
    def __init__(self, fields: Fields, level: Level, settings: Settings) -> None:
        self._fields, self._level, self._options = fields, level, settings.names
        self._names = names = fields.parsed.names
        self._rules = settings.rules.of(level)
        self._table = grade_table(level, "name", self._rules.name_matrix)
        self._words = fields.memo.get("name spellings", lambda: Spellings(names.surname.values, settings.compare))
        self._forenames = fields.memo.get(
            "forenames", lambda: ForenameComparer(fields, self._words, settings), (settings.names, settings.words)
        )
        self._sound = fields.name_sounds(forenames=False).codes
        # Swapped names are alike in their letters taken together.
        self._letters = self._words.letters[names.surname.codes] | self._words.letters[names.forename.codes]
        self._marital, self._boy_or_man = (
            to_numpy(pc.index_in(names.title.values, strings(["", *titles])).fill_null(0))[names.title.codes].astype(
                np.int8
            )
            for titles in (("MRS", "MISS"), ("MR", "MASTER"))
        )
        self._joint, self._double = names.joint, names.last_barrel.filled
        self._suffixes_count = (
            level is Level.INDIVIDUAL and self._rules.must_match_suffix and holds_both_generations(fields)
        )
        wife = (self._marital == 1) | names.title.where(lambda titles: pc.is_in(titles, strings(["גברת", "אלמנת"])))
        self._husbands_name = wife & (self._forenames.gender == MALE)[names.forename.codes]
        self._surname_counts = names.surname.counts()
        self._initial = fields.coded("Initial")
        self._frequencies = [Frequencies(column) for column in (names.surname, names.forename, self._initial)]

    def grade(self, a: Ints, b: Ints) -> Graded:
        surname, forename, middle = parts = self._parts(a, b)
        grade = self._table[parts]
        vetoes = np.zeros(len(a), np.uint16)
        if self._level is not Level.FAMILY:
            vetoes = self._vetoes(a, b, forename)
            turned = among((grade == Grade.NO_MATCH) & self._joint[a] & self._joint[b], self._partners_turned, a, b)
            grade[turned], vetoes[turned] = Grade.LIKELY, 0
            if self._suffixes_count:
                suffixed = self._names.suffix.filled
                grade[(suffixed[a] != suffixed[b]) & (grade < Grade.POSSIBLE)] = Grade.POSSIBLE
            if self._options.blank_name_company != "off":
                grade[self._same_post(a, b)] = Grade.LIKELY
        return Graded(
            grade, vetoes, (surname, forename, middle), rarity=lambda: self._rarity(a, b, surname, forename, grade)
        )

    def may_agree(self, a: Ints, b: Ints) -> Mask:
        """Integer tests that are false only where the surnames or the forenames rule out any grade."""
        names, words = self._names, self._words
        first, last = names.forename.codes, names.surname.codes
        left, right = last.take(a), last.take(b)
        hopeful = (left == right) | (left == 0) | (right == 0) | (self._table[Part.UNEQUAL] != Grade.NO_MATCH).any()
        hopeful |= among(~hopeful, words.may_be_typo, left, right) | same(self._sound, left, right)
        hopeful |= self._double[a] | self._double[b]
        if (self._table[:, Part.UNEQUAL] == Grade.NO_MATCH).all():
            hopeful = among(hopeful, self._forenames_may_agree, a, b)
        swapped = np.bitwise_count(self._letters[a] ^ self._letters[b]) <= 2
        return hopeful | swapped | (left == first[b]) | (right == first[a])

    def _forenames_may_agree(self, a: Ints, b: Ints) -> Mask:
        first, middle, initial = self._names.forename.codes, self._names.middle.codes, self._forenames.initial
        left, right = first[a], first[b]
        crossed = initial.take(left) == initial.take(middle[b])
        crossed |= initial.take(right) == initial.take(middle[a])
        return self._forenames.may_agree(left, right) | crossed | (self._joint[a] & self._joint[b])

    def excuses(self, a: Ints, b: Ints) -> Mask:
        first = self._names.forename.codes
        plain = self._forenames.plainly_differ(first.take(a), first.take(b)) & (self._level is not Level.FAMILY)
        return among(~plain, self._parts_excuse, a, b)

    def _parts_excuse(self, a: Ints, b: Ints) -> Mask:
        surname, forename, middle = self._parts(a, b)
        names, words = self._names, self._words
        garbled = among(
            surname == Part.UNEQUAL,
            words.garbled,
            names.surname.codes[a],
            names.surname.codes[b],
        )
        excused = (surname != Part.UNEQUAL) | garbled
        if self._level is not Level.FAMILY:
            clash = (forename == Part.UNEQUAL) | (forename == Part.DOUBTFUL)
            excused &= ~clash | among(clash, self._forenames.excuses, names.forename.codes[a], names.forename.codes[b])
            excused &= middle != Part.UNEQUAL
        return excused

    def chance(self) -> Floats:
        """How often two strangers get each grade, before rarity."""
        chances: Floats = np.exp2(-self._usual_bits())
        chances[Grade.LIKELY] *= 4  # a name has several near spellings
        return chances

    def details_shared(self, a: Ints, b: Ints) -> Ints:
        """How much small agreement there is. It earns no points, but tells which John a "J A Smith" is."""
        names, initial = self._names, self._forenames.initial
        whole = same(names.forename.codes, a, b) & ~self._forenames.is_initial[names.forename.codes[a]]
        middle = same(initial, names.middle.codes[a], names.middle.codes[b])
        shared: Ints = 3 * whole + 3 * middle + 3 * same(names.suffix.codes, a, b)
        return shared + same(names.title.codes, a, b) + same(names.gender, a, b)

    def lacks_part(self, a: Ints, b: Ints) -> Mask:
        whole = self._names.forename.filled, self._names.surname.filled
        lacking: Mask = ~np.logical_and.reduce([filled[rows] for filled in whole for rows in (a, b)])
        return lacking

    def lacks_forename(self, a: Ints, b: Ints) -> Mask:
        """A row has an initial at most."""
        length, first = self._words.length, self._names.forename.codes
        lacking: Mask = np.minimum(length[first[a]], length[first[b]]) <= 1
        return lacking

    def stated_genders_differ(self, a: Ints, b: Ints) -> Mask:
        return differ(self._names.stated_gender, a, b)

    def _parts(self, a: Ints, b: Ints) -> tuple[Ints, Ints, Ints]:
        names, forenames = self._names, self._forenames
        surname = self._surname_parts(a, b)
        if self._level is Level.FAMILY and not self._rules.name_matrix:
            forename, middle = (np.full(len(a), Part.BOTH_EMPTY, np.int8) for _ in range(2))
        else:
            forename = forenames.parts(names.forename.codes[a], names.forename.codes[b])
            middle = self._middle_parts(a, b)
            if self._options.cross_match_initial:
                crossed = among(forename == Part.UNEQUAL, self._goes_by_middle_name, a, b)
                forename[crossed], middle[crossed] = Part.DOUBTFUL, Part.ONE_EMPTY
        swapped = among(surname > Part.CONTAINS, self._swapped, a, b)
        surname[swapped] = forename[swapped] = Part.APPROX
        surname[(names.swapped[a] != names.swapped[b]) & (surname == Part.EQUAL)] = Part.APPROX
        return surname, forename, middle

    def _surname_parts(self, a: Ints, b: Ints) -> Ints:
        names = self._names
        left, right = names.surname.codes[a], names.surname.codes[b]
        parts = self._word_parts(left, right)
        for one, other in (a, right), (b, left):
            double = np.flatnonzero(names.last_barrel.filled[one] & (parts == Part.UNEQUAL))
            for barrel in names.first_barrel, names.last_barrel:
                parts[double[self._word_parts(barrel.codes[one[double]], other[double]) <= Part.APPROX]] = Part.CONTAINS
        return parts

    def _word_parts(self, left: Ints, right: Ints) -> Ints:
        parts = plain_parts(left, right)
        places = np.flatnonzero(parts == Part.UNEQUAL)
        left, right = left[places], right[places]
        sounds = same(self._sound, left, right)
        typo = np.flatnonzero(among(~sounds, self._words.typo, left, right))
        rhyme = self._words.other_first_letter(left[typo], right[typo]) & (self._words.length[left[typo]] <= 4)
        parts[places[typo]] = np.where(rhyme, Part.DOUBTFUL, Part.APPROX)
        parts[places[sounds]] = Part.SOUNDS_EQUAL
        if self._level in (Level.NAME_ONLY, Level.FAMILY):
            alike = np.flatnonzero(parts[places] != Part.UNEQUAL)
            parts[places[alike[self._two_surnames(left[alike], right[alike])]]] = Part.DOUBTFUL
        return parts

    def _two_surnames(self, left: Ints, right: Ints) -> Mask:
        """Hall and Hill, with no address or no forename behind them, unless the list shows one to be a slip."""
        counts = self._surname_counts.take(left), self._surname_counts.take(right)
        fewer, more = np.minimum(*counts), np.maximum(*counts)
        two: Mask = fewer * _TYPO_RATIO > more
        if self._level is Level.NAME_ONLY:
            return two & (fewer >= _ROWS_FOR_A_REAL_NAME)
        short = self._words.other_letter(left, right) & (self._words.length[left] <= 4)
        return two & short & ((fewer >= _ROWS_FOR_A_REAL_NAME) | (len(self._names.surname) < SMALL_LIST))

    def _middle_parts(self, a: Ints, b: Ints) -> Ints:
        names = self._names
        left, right = names.middle.codes[a], names.middle.codes[b]
        # In "Anna Lloyd Baker" beside "Anna M Lloyd-Baker", Lloyd is no middle name.
        left, right = left * (left != names.first_barrel.codes[b]), right * (right != names.first_barrel.codes[a])
        parts = self._forenames.parts(left, right)
        parts[parts == Part.DOUBTFUL] = Part.UNEQUAL
        return parts

    def _goes_by_middle_name(self, a: Ints, b: Ints) -> Mask:
        first, middle = self._names.forename.codes, self._names.middle.codes
        initial = self._forenames.initial
        return np.logical_or(
            *(
                among(initial[first[one]] == initial[middle[other]], self._given_names_agree, first[one], middle[other])
                for one, other in ((a, b), (b, a))
            )
        )

    def _given_names_agree(self, left: Ints, right: Ints) -> Mask:
        agree: Mask = self._forenames.parts(left, right) <= Part.CONTAINS
        return agree

    def _swapped(self, a: Ints, b: Ints) -> Mask:
        first, last, initial = self._names.forename.codes, self._names.surname.codes, self._forenames.is_initial

        def holds(x: Ints, y: Ints) -> Mask:
            """x's surname is y's forename, whole; and what is left agrees as forenames do."""
            surname = ~initial[last[x]] & (self._word_parts(last[x], first[y]) <= Part.APPROX)
            return among(surname, self._given_names_agree, first[x], last[y])

        alike = np.bitwise_count(self._letters[a] ^ self._letters[b]) <= 2
        return np.logical_or(*(among(alike | (last[x] == first[y]), holds, x, y) for x, y in ((a, b), (b, a))))

    def _vetoes(self, a: Ints, b: Ints, forename: Ints) -> Ints:
        names, rules = self._names, self._rules
        # One name cannot tell two genders, nor can a forename that is really the surname.
        first, births = names.forename.codes, self._forenames.births
        slip = (forename == Part.APPROX) & ((births.take(first.take(a)) == 0) | (births.take(first.take(b)) == 0))
        one_name = same(first, a, b) | slip | among(forename == Part.APPROX, self._swapped, a, b)
        # But Mrs John Hale is not John Hale.
        one_name &= ~differ(names.stated_gender, a, b) & ~self._husbands_name[a] & ~self._husbands_name[b]
        gender = differ(names.gender, a, b) & ~one_name
        generations = differ(names.suffix.codes, a, b) | differ(self._boy_or_man, a, b)
        joint_a, joint_b = self._joint.take(a), self._joint.take(b)
        return veto_flags(
            len(a),
            (Veto.GENDER, gender & rules.must_match_gender),
            (Veto.SUFFIX, generations & rules.must_match_suffix),
            (Veto.MRS_AND_MISS, differ(self._marital, a, b) & self._options.prevent_mrs_matching_miss),
            (Veto.JOINT_NAME, (joint_a != joint_b) & rules.must_match_joint_names),
            (Veto.PARTNER, among(joint_a & joint_b, self._partners_differ, a, b)),
        )

    def _partners_turned(self, a: Ints, b: Ints) -> Mask:
        """John and Mary Hale, Mary and John Hale."""
        names = self._names
        agree = [
            self._given_names_agree(names.forename.codes[x], names.partner_forename.codes[y])
            & (self._word_parts(names.surname.codes[x], names.partner_surname.codes[y]) <= Part.APPROX)
            for x, y in ((a, b), (b, a))
        ]
        return agree[0] & agree[1]

    def _partners_differ(self, a: Ints, b: Ints) -> Mask:
        first, last = self._names.partner_forename.codes, self._names.partner_surname.codes
        forename = self._forenames.parts(first[a], first[b])
        clash: Mask = (
            (forename == Part.UNEQUAL) | (forename == Part.DOUBTFUL) | differ(self._names.partner_gender, a, b)
        )
        return clash | (self._word_parts(last[a], last[b]) == Part.UNEQUAL)

    def _same_post(self, a: Ints, b: Ints) -> Mask:
        """A blank name beside the same job at the same company."""
        nameless = ~(self._names.surname.filled | self._names.forename.filled)
        blank = nameless[a] & nameless[b] if self._options.blank_name_company == "both" else nameless[a] | nameless[b]
        company, job = (self._fields.coded(name).codes for name in ("NormalisedCompany", "JobTitle"))
        same_post: Mask = blank & same(company, a, b) & (job[a] == job[b])
        return same_post

    def _bits_elsewhere(self, a: Ints, b: Ints) -> Floats:
        """For a surname of `a` that is a forename or middle name of `b`."""
        surname = self._names.surname.codes[a]
        given = self._names.forename.codes[b], self._names.middle.codes[b]
        found = self._words.typo(surname, given[0]) | self._words.typo(surname, given[1])
        bits: Floats = self._frequencies[0].bits[surname] * found / 2
        return bits

    def _usual_bits(self) -> Floats:
        surname, forename, _ = (max(frequencies.usual, _FEWEST_USUAL_BITS) for frequencies in self._frequencies)
        whole = surname if self._level is Level.FAMILY else surname + forename
        return np.array([whole, whole, whole / 2, 0, 0, 0], np.float32)

    def _rarity(self, a: Ints, b: Ints, surname: Ints, forename: Ints, grade: Ints) -> Floats:
        of_surname, of_forename, of_initial = self._frequencies
        first, last = self._names.forename.codes, self._names.surname.codes
        # Names that clash still earn something for a badly garbled part, or a word in another place.
        clash = grade == Grade.NO_MATCH
        garbled = partial(self._words.typo, extra=1)
        same_surname = (surname <= Part.CONTAINS) | among(clash & (surname == Part.UNEQUAL), garbled, last[a], last[b])
        bits = of_surname.shared(last[a], last[b]) * same_surname
        if self._level is not Level.FAMILY:
            initials = self._forenames.is_initial[first[a]] | self._forenames.is_initial[first[b]]
            given = np.where(initials, of_initial.bits[self._initial.codes[a]], of_forename.shared(first[a], first[b]))
            bits += given * ((forename <= Part.DOUBTFUL) & ~(initials & (forename == Part.DOUBTFUL)))
            places = np.flatnonzero(clash & ~same_surname)
            bits[places] += np.maximum(*(self._bits_elsewhere(x[places], y[places]) for x, y in ((a, b), (b, a))))
        rarity: Floats = bits - self._usual_bits()[grade]
        return rarity
