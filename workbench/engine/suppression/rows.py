"""What the search asks of rows and of pairs of rows: what they hold, whom they name and where they are."""

from copy import copy
from functools import cached_property
from itertools import count

import numpy as np
import pyarrow.compute as pc

from workbench.core.arrays import Ints, Mask, to_numpy
from workbench.core.coded import Coded, share
from workbench.core.matching import Grade, Level, Part
from workbench.core.pairwise import among, differ, same
from workbench.core.roles import NAME_ROLES
from workbench.core.workers import Workers
from workbench.engine.hits import Detail
from workbench.engine.levels import ONE_PERSON
from workbench.engine.planning import matcher_for
from workbench.engine.prepare.fields import Fields
from workbench.engine.scoring.comparers.graded import Graded
from workbench.engine.scoring.comparers.names.columns import forename_comparer
from workbench.engine.scoring.components import STREET_FIELDS, comparer_of
from workbench.engine.scoring.matcher import Matcher, build_matcher
from workbench.engine.scoring.vetoes import Veto, has_any
from workbench.locales import greetings_in_use
from workbench.parsing.names.forenames import formal_names
from workbench.parsing.names.parse import Names
from workbench.parsing.notes.vocabulary import Channel
from workbench.parsing.text.words import WordList
from workbench.settings.schema import Settings

CHANNEL_FIELDS = {Channel.EMAIL: "Email", Channel.PHONE: "Phone"}

_OF_ONE_PERSON = Veto.MRS_AND_MISS | Veto.JOINT_NAME
# How far each fact shows which person of a joint name is meant.
_SAME_FORENAME, _SAME_INITIAL, _OTHER_INITIAL, _SAME_GENDER, _OTHER_GENDER, _OTHER_SURNAME = 4, 2, -3, 3, -10, -4
_AS_TYPED = 1  # settles a tie: E is Eric before it is Ted


class RowFacts:
    """`detail` and `half` are what each row says of itself. The methods take pairs of rows."""

    def __init__(self, fields: Fields, detail: Ints, half: Ints, settings: Settings, workers: Workers) -> None:
        self.fields, self.detail, self.half, self.settings, self._workers = fields, detail, half, settings, workers
        self.names, self.channel = fields.parsed.names, fields.parsed.stops.channel
        self._matchers: dict[Level, Matcher] = {}
        self.turns = count()  # of the searches among these rows, by which each is remembered

    def saying(self, detail: Ints, half: Ints) -> "RowFacts":
        """The same rows, with these causes."""
        rows = copy(self)
        rows.detail, rows.half = detail, half
        return rows

    def matcher(self, level: Level) -> Matcher:
        if level not in self._matchers:
            self._matchers[level] = matcher_for(self.fields, level, self.settings, self._workers)
        return self._matchers[level]

    def matcher_of_partners(self, level: Level) -> Matcher:
        """With the two people of each joint name changed over."""
        return build_matcher(self.fields.partners_first(), level, self.settings).with_model(self.matcher(level).model)

    @cached_property
    def in_mail(self) -> Mask:
        return self.fields.batch.rows_of("mail")

    @cached_property
    def named(self) -> Mask:
        return self.names.named

    @cached_property
    def joint(self) -> Mask:
        return self.names.joint

    @property
    def has_firm(self) -> Mask:
        return self.fields.parsed.companies.name.filled

    @cached_property
    def has_door(self) -> Mask:
        return np.logical_or.reduce([self.fields.compound(name).filled for name in STREET_FIELDS])

    @cached_property
    def has_contact(self) -> Mask:
        filled = (contacts.columns[0].filled for contacts in self.fields.parsed.contacts.values())
        return np.logical_or.reduce([np.zeros(len(self.fields), bool), *filled])

    @cached_property
    def stands_for_someone(self) -> Mask:
        """In a list of people: by a name, or else by an email or phone."""
        someone: Mask = self.named | (self.has_contact & self.named.any())
        return someone

    @property
    def deceased(self) -> Mask:
        return np.equal(self.detail, Detail.DECEASED)

    @property
    def gone_away(self) -> Mask:
        return np.equal(self.detail, Detail.GONE_AWAY)

    def is_family_of(self, row: Ints, member: Ints) -> Mask:
        """The Pym Family, beside Tom Pym. The parser reads only a surname there, so the cells themselves are asked."""
        signs = "|".join(one.family_sign for one in greetings_in_use() if one.family_sign)
        of_one = [self.names.forename.filled[side] | self.names.title.filled[side] for side in (row, member)]
        found = np.zeros(len(row), bool)
        if signs and len(bare := np.flatnonzero(self.named[row] & ~of_one[0] & of_one[1])):
            for cells in (one.take(row[bare]) for role in NAME_ROLES for one in self.fields.batch.cells(role)):
                found[bare] |= to_numpy(pc.match_substring_regex(cells, rf"(?i)(?:^|\PL)(?:{signs})(?:$|\PL)"))
        return found

    def have_whole_forenames(self, a: Ints, b: Ints) -> Mask:
        length, forename = self._forename_lengths, self.names.forename.codes
        return np.minimum(length[forename[a]], length[forename[b]]) > 1

    def have_one_name(self, a: Ints, b: Ints) -> Mask:
        """In every part."""
        names = self.names
        own = (names.title, names.forename, names.middle, names.surname, names.suffix)
        partner = (names.partner_title, names.partner_forename, names.partner_surname)
        return np.logical_and.reduce([part.codes[a] == part.codes[b] for part in (*own, *partner)])

    def names_agree(self, a: Ints, b: Ints) -> Mask:
        """As one person's do, Miss and Mrs or Bill and W included."""
        matcher = self.matcher(ONE_PERSON)
        agree = among(self.named[a] & self.named[b], lambda a, b: self._agree(matcher, a, b), a, b)
        by_partner = ~agree & (self.joint[a] != self.joint[b]) & self.named[a] & self.named[b]
        return agree | among(by_partner, lambda a, b: self._agree(self.matcher_of_partners(ONE_PERSON), a, b), a, b)

    def names_clash(self, a: Ints, b: Ints) -> Mask:
        """Two people, though they share a personal email or a ref. Part of a name clashes with no name that has it."""
        matcher = self.matcher(ONE_PERSON)
        clash = among(self.named[a] & self.named[b], lambda a, b: self._clash(matcher, a, b), a, b)
        by_partner = clash & (self.joint[a] | self.joint[b])
        fits = among(by_partner, lambda a, b: ~self._clash(self.matcher_of_partners(ONE_PERSON), a, b), a, b)
        return clash & ~fits

    def firms_clash(self, a: Ints, b: Ints) -> Mask:
        def clash(a: Ints, b: Ints) -> Mask:
            return comparer_of(self.fields, Level.BUSINESS, self.settings, "company").grade(a, b).grade > Grade.LIKELY

        return among(self.has_firm[a] & self.has_firm[b], clash, a, b)

    def at_one_door(self, a: Ints, b: Ints) -> Mask:
        def agree(a: Ints, b: Ints) -> Mask:
            graded = comparer_of(self.fields, ONE_PERSON, self.settings, "address").grade(a, b)
            agreeing: Mask = (graded.grade <= Grade.LIKELY) & (graded.vetoes == 0)
            return agreeing

        return among(self.has_door[a] & self.has_door[b], agree, a, b)

    def live_apart(self, a: Ints, b: Ints) -> Mask:
        """Both say where, and the places differ."""
        doors = self.has_door[a] & self.has_door[b]
        return np.where(doors, ~self.at_one_door(a, b), differ(self.fields.coded("Postcode").codes, a, b))

    def is_where_they_left(self, row: Ints, gone: Ints) -> Mask:
        """Whether a row would be reached at the address, email or phone from which the other has gone away."""
        if field := CHANNEL_FIELDS.get(self.channel):
            contacts = self.fields.parsed.contacts.get(field)
            return contacts.in_common(row, gone) != 0 if contacts else np.zeros(len(row), bool)
        postcode = self.fields.coded("Postcode").codes
        # A suppression record with no door does not say which address it means.
        unplaced = ~self.has_door[gone] & (same(postcode, row, gone) | ~(self.in_mail[gone] | (postcode[gone] != 0)))
        return self.at_one_door(row, gone) | unplaced | (~self.has_door[row] & ~differ(postcode, row, gone))

    def half_meant(self, joint: Ints, other: Ints) -> Ints:
        """The person of each joint name who is more like the other row's, or like its noted half. 0 if neither is."""
        second = self.half[other] == 2
        first, partner = (self._likeness(joint, np.full(len(joint), one), other, second) for one in (False, True))
        return np.select([first > partner, partner > first], [1, 2]).astype(np.int8)

    def _likeness(self, a: Ints, a_is_partner: Mask, b: Ints, b_is_partner: Mask) -> Ints:
        names, left, right = self.names, np.arange(len(a)), np.arange(len(a), 2 * len(a))
        rows, is_partner = np.concatenate([a, b]), np.concatenate([a_is_partner, b_is_partner])
        forename = np.where(is_partner, names.partner_forename.codes[rows], names.forename.codes[rows])
        surname = np.where(is_partner, names.partner_surname.codes[rows], names.surname.codes[rows])
        gender = np.where(is_partner, names.partner_gender[rows], names.gender[rows])
        whole, initial = forename * (self._forename_lengths[forename] > 1), self._initials[0].codes[forename]
        agree = forename_comparer(self.fields, self.settings).agree
        one_name = among((whole[left] != 0) & (whole[right] != 0), agree, whole[left], whole[right])
        fits = one_name | same(initial, left, right) | self._is_initial_of_formal(forename[left], forename[right])
        points: Ints = _SAME_FORENAME * one_name + _AS_TYPED * same(whole, left, right)
        points += _AS_TYPED * same(initial, left, right)
        points += _SAME_INITIAL * fits + _OTHER_INITIAL * (differ(initial, left, right) & ~fits)
        points += _SAME_GENDER * same(gender, left, right) + _OTHER_GENDER * differ(gender, left, right)
        return points + _OTHER_SURNAME * differ(surname, left, right)

    def _agree(self, matcher: Matcher, a: Ints, b: Ints) -> Mask:
        graded, names = matcher.comparer("name").grade(a, b), matcher.fields.parsed.names
        forenames = names.forename.codes[a], names.forename.codes[b]
        by_initial = same(names.surname.codes, a, b) & self._is_initial_of_formal(*forenames)
        # Miss J Holt is as likely to be the daughter of Mrs J Holt.
        of_two = has_any(graded.vetoes, ~_OF_ONE_PERSON) | self._told_apart(a, b)
        of_two |= has_any(graded.vetoes, Veto.MRS_AND_MISS) & ~self.have_whole_forenames(a, b)
        agree: Mask = ((graded.grade <= Grade.LIKELY) | by_initial | self._by_a_slip(graded, names, a, b)) & ~of_two
        return agree

    def _clash(self, matcher: Matcher, a: Ints, b: Ints) -> Mask:
        graded, names = matcher.comparer("name").grade(a, b), matcher.fields.parsed.names
        assert graded.parts
        surnames, forenames, _ = graded.parts
        by_initial = self._is_initial_of_formal(names.forename.codes[a], names.forename.codes[b])
        other_forename = np.isin(forenames, (Part.UNEQUAL, Part.DOUBTFUL)) & ~by_initial
        other_forename &= ~self._by_a_slip(graded, names, a, b)
        # People change their surnames, and a forename alone may have been read as a surname.
        other_surname = (surnames == Part.UNEQUAL) & (forenames > Part.CONTAINS)
        for lone, other in (a, b), (b, a):
            other_surname &= names.forename.filled[lone] | (names.surname.codes[lone] != names.forename.codes[other])
        mother_and_daughter = has_any(graded.vetoes, Veto.MRS_AND_MISS) & (forenames > Part.CONTAINS)
        vetoed = has_any(graded.vetoes, ~_OF_ONE_PERSON) | mother_and_daughter | self._told_apart(a, b)
        clash: Mask = vetoed | ((graded.grade > Grade.LIKELY) & (other_forename | other_surname))
        return clash

    def _by_a_slip(self, graded: Graded, names: Names, a: Ints, b: Ints) -> Mask:
        """Dorthy and Dorothy Engstrom."""
        assert graded.parts
        _, forenames, middles = graded.parts
        alike = same(names.surname.codes, a, b) & (forenames == Part.DOUBTFUL) & (middles != Part.UNEQUAL)
        one_name = forename_comparer(self.fields, self.settings).are_likely_one_name
        return among(alike, one_name, names.forename.codes[a], names.forename.codes[b])

    def _told_apart(self, a: Ints, b: Ints) -> Mask:
        """By their births, or by a column that keeps rows apart."""

        def vetoed(a: Ints, b: Ints) -> Mask:
            matcher = self.matcher(ONE_PERSON)
            return has_any(matcher.judged(matcher.score(a, b)).standing_vetoes, Veto.BIRTH_DATE | Veto.KEPT_APART)

        return among(np.logical_or.reduce([differ(codes, a, b) for codes in self.telling_columns]), vetoed, a, b)

    @cached_property
    def telling_columns(self) -> list[Ints]:
        """The codes of what may tell two people of one name apart."""
        births = (self.fields.coded(name) for name in ("BirthDate", "BirthYear", "Age"))
        return [column.codes for column in (*births, *self.fields.parsed.kept_apart)]

    def _is_initial_of_formal(self, one: Ints, other: Ints) -> Mask:
        """For the codes of two forenames: W beside Bill."""
        typed, formal = self._initials
        found = np.zeros(len(one), bool)
        for initial, whole in (one, other), (other, one):
            stands_for = typed.codes[initial] == formal.codes[whole]
            found |= stands_for & (self._forename_lengths[initial] == 1) & (typed.codes[initial] != typed.codes[whole])
        return found & self.settings.names.use_equivalents

    @cached_property
    def _initials(self) -> list[Coded]:
        """Of each word of the names, and of the formal name that it may stand for."""
        words = self.names.forename.values
        every = Coded(np.arange(len(words), dtype=np.int32), words)
        formal = formal_names(every, WordList.edited("equivalents", self.fields.words)).text()
        return share([Coded.of(pc.utf8_slice_codeunits(one, 0, 1)) for one in (words, formal)])

    @cached_property
    def _forename_lengths(self) -> Ints:
        return to_numpy(pc.utf8_length(self.names.forename.values))
