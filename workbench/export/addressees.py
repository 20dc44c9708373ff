"""Finds the people whom each piece of mail is for, each of them once."""

from dataclasses import dataclass, fields, replace

import numpy as np
import pyarrow.compute as pc

from workbench.core.arrays import (
    Ints,
    Mask,
    first_of_each,
    flags_at,
    lowest_in_group,
    number_rows,
    run_starts,
    spans,
    to_numpy,
)
from workbench.core.coded import Coded, share, strings
from workbench.core.pairwise import differ
from workbench.engine import NO_GROUP, NO_ROW, Reason, names_agree
from workbench.export.job import FinishedJob, dropped_by_hand
from workbench.export.spelling import Spelling
from workbench.locales import greetings_in_use

# More people than this are never named one by one, so a name need be compared with no more.
_MOST_COMPARED = 12


@dataclass(frozen=True)
class People:
    piece: Ints  # the place of their piece of mail, in rising order
    row: Ints
    is_partner: Mask  # the second of a joint name
    gender: Ints
    surname_key: Ints
    title: Coded
    forename: Coded
    surname: Coded
    suffix: Coded

    def take(self, chosen: Ints) -> "People":
        return People(*(getattr(self, field.name).take(chosen) for field in fields(self)))


def people_of(job: FinishedJob, rows: Ints) -> People:
    """The people in the mailed rows and their drops. Those of a piece who share a surname are side by side.

    Whoever is stopped or was dropped by hand is left out, whichever of the rows name them.
    """
    members, pieces = rows, np.arange(len(rows))
    if job.level_description.names_everyone_in_group:
        drop, select = job.drops
        # One person's joint name that the reviewer has set aside brings no partner to the envelope.
        set_aside = job.fields.parsed.names.joint[drop] & (job.marks.reason[drop] == Reason.REVIEWER)
        drop, select = (side[~(set_aside & job.one_person_to_a_group)] for side in (drop, select))
        members, pieces = np.concatenate([rows, drop]), np.concatenate([pieces, np.searchsorted(rows, select)])
    people = _named_in(job, members, pieces, stopped_halves(job)[members])
    unwanted = _fits_any(job, people, _left_off(job, rows)) & (people.row != rows[people.piece])
    people = _spelt(job, _each_once(job, people.take(np.flatnonzero(~unwanted))))
    return _in_order(_with_one_surname(job, people) if job.level_description.group_shares_surname else people)


def survivors_of(job: FinishedJob, rows: Ints, halves: Ints) -> People:
    """The one person left in each of these joint names. `halves` is what `stopped_halves` gives."""
    return _spelt(job, _named_in(job, rows, np.arange(len(rows)), halves[rows]))


def stopped_halves(job: FinishedJob) -> Ints:
    """For each row, which person of its joint name is not to be mailed: 1, 2, or 0 for neither.

    Whoever is stopped in one copy of a couple's name is stopped in the rest, such as those merged by hand.
    """
    halves, group, hits = job.suppressed_half, job.marks.group, job.result.hits
    if not job.one_person_to_a_group or not (halved := _rows_in_groups(job, halves > 0)).size:
        return halves
    copies = _rows_in_groups(job, job.fields.parsed.names.joint & (halves == 0) & np.isin(group, group[halved]))
    copies = np.setdiff1d(copies, hits.row[hits.half > 0])  # the reviewer has overruled those
    couples = _named_in(job, copies, group[copies], halves[copies])
    stopped = couples.take(np.flatnonzero(_fits_any(job, couples, _stopped_in(job, halved, group[halved]))))
    halves = halves.copy()
    halves[stopped.row] = 1 + stopped.is_partner
    return halves


def _left_off(job: FinishedJob, rows: Ints) -> People:
    """The people who are not to be named on the pieces of these mailed rows, though they are in their groups."""
    marks = job.marks
    piece_of_group = np.full(int(marks.group.max(initial=0)) + 1, NO_ROW)
    piece_of_group[marks.group[rows]] = np.arange(len(rows))
    if job.one_person_to_a_group:
        halved = _rows_in_groups(job, job.suppressed_half > 0)
        return _stopped_in(job, halved, piece_of_group[marks.group[halved]])
    by_hand = _rows_in_groups(job, dropped_by_hand(marks.status, marks.cause))
    return _named_in(job, by_hand, piece_of_group[marks.group[by_hand]], np.zeros(len(by_hand), np.int8))


def _rows_in_groups(job: FinishedJob, chosen: Mask) -> Ints:
    return np.flatnonzero(chosen & (job.marks.group != NO_GROUP))


def _stopped_in(job: FinishedJob, rows: Ints, pieces: Ints) -> People:
    """The person who is stopped in each of these joint names."""
    return _named_in(job, rows, pieces, 3 - job.suppressed_half[rows])


def _fits_any(job: FinishedJob, people: People, others: People) -> Mask:
    """Which of the people may be one of the others of their piece."""
    starts, ends = (np.searchsorted(others.piece, people.piece, side) for side in ("left", "right"))
    counts = np.minimum(ends - starts, _MOST_COMPARED)
    mine = np.repeat(np.arange(len(counts)), counts)
    one, other = people.take(mine), others.take(spans(starts, counts))
    fits = _fits_plainly(one, other) | _fits_plainly(other, one)
    if len(first := np.flatnonzero(~one.is_partner & ~other.is_partner)):
        fits[first] |= names_agree(job.fields, job.settings, one.row[first], other.row[first])
    fits &= (one.row != other.row) & ((one.gender == other.gender) | (one.gender == 0) | (other.gender == 0))
    return flags_at(mine[fits], len(counts))


def _named_in(job: FinishedJob, rows: Ints, pieces: Ints, half: Ints) -> People:
    """`half` is the person to leave out of each row."""
    names = job.fields.parsed.names
    first = np.flatnonzero((half != 1) & (names.surname.filled | names.forename.filled)[rows])
    second = np.flatnonzero((half != 2) & names.joint[rows])
    member = np.concatenate([first, second])
    order = np.argsort(pieces[member].astype(np.int64) * len(rows) + member, kind="stable")
    row, is_partner = rows[member[order]], order >= len(first)

    def either(own: Coded, partners: Coded) -> Coded:
        if own.values is not partners.values:
            own, partners = share([own, partners])
        return Coded(np.where(is_partner, partners.codes[row], own.codes[row]), own.values)

    surname = either(names.surname, names.partner_surname)
    return People(
        pieces[member[order]],
        row,
        is_partner,
        np.where(is_partner, names.partner_gender[row], names.gender[row]),
        surname.codes,
        either(names.title, names.partner_title),
        either(names.forename, names.partner_forename),
        surname,
        names.suffix.take(row).only(~is_partner),
    )


def _each_once(job: FinishedJob, people: People) -> People:
    """A name gives way to the first one in its piece that is as full and fits it: J Smith to John Smith."""
    length = to_numpy(pc.utf8_length(people.forename.values))[people.forename.codes]
    lacks = 2 - np.minimum(length, 2) + 3 * ~people.surname.filled
    order = np.argsort(people.piece * 6 + lacks, kind="stable")
    start = np.flatnonzero(run_starts(people.piece))
    start = np.repeat(start, np.diff(start, append=len(order)))
    earlier = np.minimum(np.arange(len(order)) - start, _MOST_COMPARED)
    name, fuller = np.repeat(order, earlier), order[spans(start, earlier)]
    fits = np.flatnonzero(_same_person(job, people, name, fuller))
    fits = fits[run_starts(name[fits])]
    kept_as = np.arange(len(order))
    kept_as[name[fits]] = fuller[fits]
    while not np.array_equal(kept_as[kept_as], kept_as):
        kept_as = kept_as[kept_as]

    # In a household, a bare "Mrs Smith" may not be the Chloe Smith whom it fits, so it lends her no title.
    lends = np.flatnonzero(people.title.filled & (people.forename.filled | job.one_person_to_a_group))
    lends = lends[~people.title.filled[kept_as[lends]]]
    lends = lends[np.unique(kept_as[lends], return_index=True)[1]]
    title_of = np.arange(len(order))
    title_of[kept_as[lends]] = lends
    # People are named in the order in which they first appear.
    kept = kept_as[first_of_each(kept_as)[kept_as] == np.arange(len(order))]
    return replace(people, title=people.title.take(title_of)).take(kept)


def _same_person(job: FinishedJob, people: People, name: Ints, fuller: Ints) -> Mask:
    a, b, joint = people.row[name], people.row[fuller], job.fields.parsed.names.joint
    same: Mask = ~joint[a] & ~joint[b] & job.one_person_to_a_group
    open_question = ~same & (a != b) & ~differ(people.gender, name, fuller)
    with_partner = people.is_partner[name] | people.is_partner[fuller]
    if len(pairs := np.flatnonzero(open_question & ~with_partner)):
        same[pairs] = names_agree(job.fields, job.settings, a[pairs], b[pairs])
    pairs = np.flatnonzero(open_question & with_partner)
    same[pairs] = _fits_plainly(people.take(name[pairs]), people.take(fuller[pairs]))
    return same


def _fits_plainly(name: People, fuller: People) -> Mask:
    short, full = name.forename.text(), fuller.forename.text()
    forename = pc.or_(pc.equal(short, full), pc.equal(short, pc.utf8_slice_codeunits(full, 0, 1)))
    title = (name.title.codes == fuller.title.codes) | ~name.title.filled | ~fuller.title.filled
    fits: Mask = (name.surname_key == fuller.surname_key) & (
        to_numpy(forename) & name.forename.filled | title & ~name.forename.filled
    )
    return fits


def _with_one_surname(job: FinishedJob, people: People) -> People:
    """A family's surnames have matched, so all take the commonest spelling. A double-barrelled one is left alone."""
    names = job.fields.parsed.names
    key = people.surname_key
    kin = np.flatnonzero((key == names.surname.codes[people.row]) & ~names.last_barrel.filled[people.row])
    rarity = len(names.surname) - names.surname.counts()[key[kin]]
    best = kin[lowest_in_group(people.piece[kin], rarity * len(kin) + np.arange(len(kin)))]
    # Someone whose names are the wrong way round would become Carrick Carrick.
    swapped = names.forename.codes[people.row[kin]] == key[best]
    spelt_as = np.arange(len(key))
    spelt_as[kin[~swapped]] = best[~swapped]
    return replace(people, surname_key=key[spelt_as], surname=people.surname.take(spelt_as))


def _in_order(people: People) -> People:
    """As they first appear, but by surname, and with Mr before Mrs where all have titles."""
    household = number_rows([people.piece, people.surname_key])
    all_titled = np.bincount(household, ~people.title.filled)[household] == 0
    leading = strings(title for greetings in greetings_in_use() for title in greetings.leading_titles)
    leads = all_titled & people.title.where(lambda titles: pc.is_in(titles, leading))
    return people.take(np.argsort(first_of_each(household)[household] * 2 + ~leads, kind="stable"))


def _spelt(job: FinishedJob, people: People) -> People:
    spelling = Spelling(job.batch, people.row, job.settings.text.consider_casing)
    title, forename, surname = map(spelling.of, (people.title, people.forename, people.surname))
    # Alone and with no title, Nguyen Van Minh is written in his own order.
    alone = (np.bincount(people.piece)[people.piece] == 1) & ~people.title.filled & ~people.is_partner
    after = spelling.of(job.fields.parsed.names.after_surname.take(people.row).only(alone))
    forename, surname = surname.only(after.filled).otherwise(forename), after.otherwise(surname)
    printed = {word: text for greetings in greetings_in_use() for word, text in greetings.printed_suffixes.items()}
    suffix = people.suffix.map(lambda word: printed.get(word, word))
    return replace(people, title=title, forename=forename, surname=surname, suffix=suffix)
