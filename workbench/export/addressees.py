"""Finds the people whom each piece of mail is for, each of them once. `greetings` words their names."""

from dataclasses import dataclass, fields

import numpy as np
import pyarrow.compute as pc

from workbench.core.arrays import (
    Ints,
    Mask,
    first_alike,
    flags_at,
    only_in_first,
    order_by,
    run_starts,
    spans,
    to_numpy,
)
from workbench.core.coded import Coded, share
from workbench.core.pairwise import among, differ
from workbench.engine import BOTH_HALVES, NO_GROUP, Reason, names_agree
from workbench.export.job import FinishedJob, dropped_by_hand
from workbench.export.spellings import spell_one_forename, spell_one_surname
from workbench.locales.names import NameWord
from workbench.parsing.names.forenames import formal_names
from workbench.parsing.text.phonetics import spelling_keys
from workbench.parsing.text.words import WordList, name_words

# More people than this are never named one by one, so a name need be compared with no more.
_MOST_COMPARED = 12
_GENERATIONS: tuple[tuple[NameWord, NameWord], ...] = ("married_title", "single_title"), ("man_title", "boy_title")


@dataclass(frozen=True)
class People:
    """One entry for each time that a row names someone, with the name as it was parsed."""

    piece: Ints  # the place of their piece of mail, in rising order
    member: Ints  # the place of their row among those that were read
    row: Ints
    is_partner: Mask  # the second of a joint name
    gender: Ints
    title: Coded
    forename: Coded
    surname: Coded

    def __len__(self) -> int:
        return len(self.row)

    def take(self, chosen: Ints) -> "People":
        return People(*(getattr(self, field.name).take(chosen) for field in fields(self)))


def drops_to_name(job: FinishedJob, rows: Ints) -> tuple[Ints, Ints]:
    """The drops whose names go on the mail of these rows, best first, and the place of each one's piece.

    Where a group has several pieces, each names its own row alone, so that no one is on two.
    """
    if job.settings.salutations.names == "select" or not job.level_description.names_everyone_in_group:
        return rows[:0], rows[:0]
    (drop, select), group, names = job.drops, job.marks.group, job.fields.parsed.names
    pieces, places = _each_with_its_run(rows, select)
    drop = drop[places]
    # One person's joint name that the reviewer has set aside brings no partner to the envelope.
    set_aside = names.joint[drop] & (job.marks.reason[drop] == Reason.REVIEWER)
    named = ~(set_aside & job.one_person_to_a_group)
    if job.level_description.group_shares_surname:  # a name that is back to front would be printed so
        surname = names.surname.codes[rows[pieces]]
        named &= (names.forename.codes[drop] != surname) | (names.surname.codes[drop] == surname) | (surname == 0)
    if job.settings.grouping.keep > 1:
        mailed = np.bincount(group[_rows_in_groups(job, job.mailed)], minlength=int(group.max(initial=0)) + 1)
        named &= mailed[group[drop]] == 1
    return drop[named], pieces[named]


def without_stopped(job: FinishedJob, people: People, rows: Ints) -> People:
    """Less whoever is stopped or was dropped by hand, whichever rows name them. The first members are the `rows`.

    A mailed row always keeps someone, since the operator has chosen to mail it.
    """
    unwanted = _fits_any(job, people, _left_off(job, rows))
    if not unwanted.any():
        return people
    own = people.member < len(rows)
    unwanted &= ~own | flags_at(people.piece[own & ~unwanted], len(rows))[people.piece]
    return people.take(np.flatnonzero(~unwanted))


def stopped_halves(job: FinishedJob) -> Ints:
    """For each row, which person of its joint name is not to be mailed: 1, 2, or 0 for neither.

    Whoever is stopped in one copy of a couple's name is stopped in the rest, such as those merged by hand.
    """
    halves, group, hits = job.suppressed_half, job.marks.group, job.result.hits
    if not job.one_person_to_a_group or not (halved := _rows_in_groups(job, halves > 0)).size:
        return halves
    copies = _rows_in_groups(job, job.fields.parsed.names.joint & (halves == 0) & np.isin(group, group[halved]))
    copies = only_in_first(copies, hits.row[hits.half > 0])  # the reviewer has overruled those
    couples = named_in(job, copies, group[copies], halves[copies])
    stopped = couples.take(np.flatnonzero(_fits_any(job, couples, _stopped_in(job, halved, group[halved]))))
    halves = halves.copy()
    halves[stopped.row] = 1 + stopped.is_partner
    return halves


def _left_off(job: FinishedJob, rows: Ints) -> People:
    """The people who are not to be named on the pieces of these mailed rows, though they are in their groups."""
    marks = job.marks
    stopped = job.suppressed_half > 0 if job.one_person_to_a_group else dropped_by_hand(marks.status, marks.cause)
    stopped = _rows_in_groups(job, stopped)
    stopped = stopped[np.argsort(marks.group[stopped], kind="stable")]
    pieces = np.flatnonzero(np.isin(marks.group[rows], marks.group[stopped]))
    owners, places = _each_with_its_run(marks.group[rows[pieces]], marks.group[stopped])
    stopped, pieces = stopped[places], pieces[owners]
    if job.one_person_to_a_group:
        return _stopped_in(job, stopped, pieces)
    return named_in(job, stopped, pieces, np.zeros(len(stopped), np.int8))


def _each_with_its_run(wanted: Ints, ordered: Ints, most: int | None = None) -> tuple[Ints, Ints]:
    """The place of each wanted value, beside each place of a sorted array that holds it, or the first so many."""
    starts, ends = (np.searchsorted(ordered, wanted, side) for side in ("left", "right"))
    counts = (ends - starts).clip(0, most)
    return np.repeat(np.arange(len(wanted)), counts), spans(starts, counts)


def _rows_in_groups(job: FinishedJob, chosen: Mask) -> Ints:
    return np.flatnonzero(chosen & (job.marks.group != NO_GROUP))


def _stopped_in(job: FinishedJob, rows: Ints, pieces: Ints) -> People:
    """The person who is stopped in each of these joint names."""
    return named_in(job, rows, pieces, BOTH_HALVES - job.suppressed_half[rows])


def _fits_any(job: FinishedJob, people: People, others: People) -> Mask:
    """Which of the people may be one of the others of their piece."""
    if not len(others):
        return np.zeros(len(people), bool)
    mine, theirs = _each_with_its_run(people.piece, others.piece, _MOST_COMPARED)
    one, other = people.take(mine), others.take(theirs)
    fits = _fits_plainly(one, other) | _fits_plainly(other, one)
    fits |= _fits_in_another_form(job, one, other) | _fits_in_another_form(job, other, one)
    if len(first := np.flatnonzero(~one.is_partner & ~other.is_partner)):
        fits[first] |= names_agree(job.fields, job.settings, one.row[first], other.row[first])
    fits &= (one.row != other.row) & ((one.gender == other.gender) | (one.gender == 0) | (other.gender == 0))
    return flags_at(mine[fits], len(people))


def named_in(job: FinishedJob, rows: Ints, pieces: Ints, half: Ints) -> People:
    """The people of these rows, each row in one of the pieces. `half` is the person to leave out of each, or 0."""
    names = job.fields.parsed.names
    first = np.flatnonzero((half != 1) & names.named[rows])
    second = np.flatnonzero((half != 2) & names.joint[rows])
    member = np.concatenate([first, second])
    order = np.argsort(pieces.take(member).astype(np.int64) * len(rows) + member, kind="stable")  # in rising runs
    member, is_partner = member[order], order >= len(first)
    row, partners = rows[member], np.flatnonzero(is_partner)

    def either(own: Coded, of_partner: Coded) -> Coded:
        own, of_partner = own.take(row), of_partner.take(row[partners])
        if not len(partners):
            return own
        if own.values is not of_partner.values:
            own, of_partner = share([own, of_partner])
        codes = own.codes.copy()
        codes[partners] = of_partner.codes
        return Coded(codes, own.values)

    return People(
        pieces[member],
        member,
        row,
        is_partner,
        np.where(is_partner, names.partner_gender.take(row), names.gender.take(row)),
        either(names.title, names.partner_title),
        either(names.forename, names.partner_forename),
        either(names.surname, names.partner_surname),
    )


def fullest_mentions(job: FinishedJob, people: People) -> Ints:
    """For each, the first name in its piece that is as full and fits it: John Smith, for J Smith."""
    length = people.forename.look_up(to_numpy(pc.utf8_length(people.forename.values)))
    lacks = 2 - np.minimum(length, 2) + 3 * ~people.surname.filled
    order = order_by([people.piece, lacks])
    # A name that is repeated takes no place among those with which the others are compared.
    names, row = job.fields.parsed.names, people.row[order]
    parts = (people.title, people.forename, people.surname)
    details = [names.middle.codes[row], names.suffix.codes[row], people.is_partner[order]]
    first = first_alike([people.piece[order], *(part.codes[order] for part in parts), *details])
    kept_as = np.empty(len(order), np.intp)
    kept_as[order] = order[first]
    order = order[first == np.arange(len(order))]
    start = np.flatnonzero(run_starts(people.piece[order]))
    start = np.repeat(start, np.diff(start, append=len(order)))
    earlier = np.minimum(np.arange(len(order)) - start, _MOST_COMPARED)
    name, fuller = np.repeat(order, earlier), order[spans(start, earlier)]
    fits = np.flatnonzero(_same_person(job, people, name, fuller))
    fits = fits[run_starts(name[fits])]
    kept_as[name[fits]] = fuller[fits]
    while not np.array_equal(kept_as[kept_as], kept_as):
        kept_as = kept_as[kept_as]
    return kept_as


def _same_person(job: FinishedJob, people: People, name: Ints, fuller: Ints) -> Mask:
    a, b, joint = people.row[name], people.row[fuller], job.fields.parsed.names.joint
    same: Mask = ~joint[a] & ~joint[b] & job.one_person_to_a_group
    open_question = ~same & (a != b) & ~differ(people.gender, name, fuller)
    with_partner = people.is_partner[name] | people.is_partner[fuller]
    if len(pairs := np.flatnonzero(open_question & ~with_partner)):
        same[pairs] = names_agree(job.fields, job.settings, a[pairs], b[pairs])
    pairs = np.flatnonzero(open_question & with_partner)
    one, other = people.take(name[pairs]), people.take(fuller[pairs])
    same[pairs] = _fits_plainly(one, other) | _fits_in_another_form(job, one, other)
    pairs = np.flatnonzero(~with_partner & ~same)
    same[pairs] = _fits_loosely(job, people.take(name[pairs]), people.take(fuller[pairs]))
    return same


def _fits_loosely(job: FinishedJob, name: People, fuller: People) -> Mask:
    """Too unsure to drop a row on, but likelier than that a household has both: W and Bill, or Serek and Derek."""
    names, a, b = job.fields.parsed.names, name.row, fuller.row
    short, full = name.forename.text(), fuller.forename.text()
    is_same, is_slip = to_numpy(pc.equal(short, full)), spell_one_forename(short, full)
    is_initial = to_numpy(pc.equal(short, pc.utf8_slice_codeunits(names.formal.take(b).text(), 0, 1)))
    middles = [pc.utf8_slice_codeunits(names.middle.take(side).text(), 0, 1) for side in (a, b)]
    clash = to_numpy(pc.not_equal(*middles)) & names.middle.filled[a] & names.middle.filled[b]
    # The gender of a forename is a guess, which counts for nothing between Ashley Roe and Mr Ashley Roe.
    clash |= differ(names.stated_gender, a, b) | (differ(names.gender, a, b) & ~is_same)
    clash |= differ(names.suffix.codes, a, b) | _are_of_two_generations(name, fuller)
    is_initial |= to_numpy(pc.equal(short, pc.utf8_slice_codeunits(full, 0, 1)))
    may_fit = ~clash & name.forename.filled & (is_same | is_slip | is_initial)
    are_kin = job.level_description.group_shares_surname | (name.surname.codes == fuller.surname.codes)
    are_kin |= _spell_one_surname(name, fuller, may_fit & ~are_kin)
    fits: Mask = (are_kin & may_fit) | _is_back_to_front(job, a, b)
    return fits


def _fits_in_another_form(job: FinishedJob, name: People, fuller: People) -> Mask:
    """For the second people of joint names, whom the matcher does not compare: Liz or E, beside Elizabeth."""
    short, full = name.forename.text(), fuller.forename.text()
    words = WordList.edited("equivalents", job.fields.words)
    own, formal = (formal_names(one.forename.compact(), words).text() for one in (name, fuller))
    is_form = to_numpy(pc.or_(pc.equal(own, formal), pc.equal(short, pc.utf8_slice_codeunits(formal, 0, 1))))
    is_form |= to_numpy(pc.equal(spelling_keys(short), spelling_keys(full)))
    may_fit = (is_form | spell_one_forename(short, full, cut=False)) & name.forename.filled & fuller.forename.filled
    may_fit &= (name.is_partner | fuller.is_partner) & ~_are_of_two_generations(name, fuller)
    are_kin = name.surname.codes == fuller.surname.codes
    fits: Mask = may_fit & (are_kin | _spell_one_surname(name, fuller, may_fit & ~are_kin))
    return fits


def _spell_one_surname(name: People, fuller: People, chosen: Mask) -> Mask:
    words, codes = name.surname.values, (name.surname.codes, fuller.surname.codes)
    return among(chosen, lambda one, other: spell_one_surname(words.take(one), words.take(other)), *codes)


def _are_of_two_generations(name: People, fuller: People) -> Mask:
    """Mrs and Miss, or Mr and Master."""
    orders = (name, fuller), (fuller, name)
    clashes = [_has_title(one, old) & _has_title(other, young) for old, young in _GENERATIONS for one, other in orders]
    return np.logical_or.reduce(clashes)


def _is_back_to_front(job: FinishedJob, a: Ints, b: Ints) -> Mask:
    """Tillman Hope, beside Hope Tillman. The two columns share their values."""
    names = job.fields.parsed.names
    forename, surname = names.forename.codes, names.surname.codes
    turned: Mask = (forename[a] == surname[b]) & (surname[a] == forename[b]) & (forename[a] != 0) & (surname[a] != 0)
    return turned


def _has_title(people: People, kind: NameWord) -> Mask:
    return people.title.is_in(name_words(kind))


def _fits_plainly(name: People, fuller: People) -> Mask:
    short, full = name.forename.text(), fuller.forename.text()
    forename = pc.or_(pc.equal(short, full), pc.equal(short, pc.utf8_slice_codeunits(full, 0, 1)))
    title = (name.title.codes == fuller.title.codes) | ~name.title.filled | ~fuller.title.filled
    fits: Mask = (name.surname.codes == fuller.surname.codes) & (
        to_numpy(forename) & name.forename.filled | title & ~name.forename.filled
    )
    return fits
