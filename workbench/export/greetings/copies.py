"""Makes one name of each person's copies: the fullest, in the spelling that most of them share."""

from collections.abc import Callable
from dataclasses import dataclass, fields, replace
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from workbench.core.arrays import Ints, Mask, first_of_each, lowest_in_group, number_rows, run_starts, to_numpy
from workbench.core.coded import Coded, places_in
from workbench.export.addressees import People, fullest_mentions
from workbench.export.greetings.reading import Form, Part
from workbench.export.greetings.typed import TypedNames
from workbench.export.job import FinishedJob
from workbench.export.spellings import COMMON_BIRTHS, MOST_SLIPS, slips_between
from workbench.parsing.names.forenames import census
from workbench.parsing.names.tables import KNOWN_SURNAME, surname_table
from workbench.parsing.text.casing import well_cased
from workbench.parsing.text.folding import squeeze
from workbench.parsing.text.words import name_words

_WITH_DETAIL = r"[^\x00-\x7F]|['-]|\p{Ll}\p{Lu}"  # that another copy may have lost: Müller, O'Neill, MacDonald


@dataclass(frozen=True)
class PrintedNames:
    """People's names as they are printed, by `Part`."""

    piece: Ints
    row: Ints
    is_partner: Mask
    form: Ints
    title: Coded
    given: Coded
    called: Coded
    before_surname: Coded
    surname: Coded
    first_surname: Coded
    suffix: Coded
    tail: Coded

    def __len__(self) -> int:
        return len(self.piece)

    @cached_property
    def shared(self) -> Ints:
        """The places of those who are not alone on their piece."""
        starts = run_starts(self.piece)
        return np.flatnonzero(~(starts & np.roll(starts, -1)))

    def take(self, chosen: Ints) -> "PrintedNames":
        return PrintedNames(*(getattr(self, field.name).take(chosen) for field in fields(self)))


def as_typed(typed: TypedNames, people: People) -> PrintedNames:
    """Each mention in its own words. Half of a joint name that is not understood is printed as it was parsed."""
    parts = typed.parts(people.member, people.is_partner)
    form = typed.form.take(people.member)
    if (unread := form <= Form.AS_TYPED).any():
        for part, parsed in (Part.TITLE, people.title), (Part.GIVEN, people.forename), (Part.SURNAME, people.surname):
            used = parsed.only(unread).compact()
            parts[part] = parts[part].otherwise(used.recode(well_cased(used.values, keep_typed=False)))
    return PrintedNames(people.piece, people.row, people.is_partner, form, *parts.values())


def each_once(job: FinishedJob, people: People, names: PrintedNames, settled: Mask) -> PrintedNames:
    """One name for each person, in the order in which they first appear. A `settled` mention is not respelt."""
    if not len(shared := names.shared):
        return names
    people, copies, settled = people.take(shared), names.take(shared), settled[shared]
    fullest = fullest_mentions(job, people)
    first = first_of_each(fullest)[fullest]
    first_settled = _first_with(settled, fullest, -1)

    def chosen(sources: Ints) -> Ints:
        return np.where(first_settled >= 0, first_settled, sources)

    surname = _surname_sources(job, people, copies.surname, _first_with(copies.surname.filled, fullest, first))
    if job.level_description.group_shares_surname:  # its surnames have matched, but for those of partners
        is_kin = people.surname.filled & (people.surname.codes == job.fields.parsed.names.surname.codes[people.row])
        head = _first_with(is_kin, first_of_each(people.piece)[people.piece], surname)
        of_family = _commonest(copies.surname, np.where(is_kin, head, surname), _surname_rank(job))
        surname = np.where(_spell_alike(copies.surname, surname, of_family), of_family, surname)
    given = _first_with(copies.called.filled, fullest, _first_with(copies.given.filled, fullest, first))
    given = _commonest(copies.called, given, _forename_rank)
    # In a household, a bare "Mrs Smith" may not be the Chloe Smith whom it fits, so it lends her no title.
    lends = copies.given.filled | ~copies.given.filled[given] | job.one_person_to_a_group
    title = _first_with(copies.title.filled & lends, fullest, given)
    suffix = _first_with(copies.suffix.filled, fullest, first)

    is_first = first == np.arange(len(shared))
    kept = np.ones(len(names), bool)
    kept[shared] = is_first
    places = np.cumsum(kept)[shared[is_first]] - 1
    kept = np.flatnonzero(kept)

    def sources(among_copies: Ints) -> Ints:
        every = kept.copy()
        every[places] = shared[chosen(among_copies)[is_first]]
        return every

    of_given, of_surname = sources(given), sources(surname)
    chosen_names, surnames = names.take(of_given), names.surname.take(of_surname)
    respelt = np.flatnonzero(chosen_names.surname.codes != surnames.codes)
    return replace(
        chosen_names,
        given=_before(chosen_names.given, surnames, respelt),
        before_surname=_before(chosen_names.before_surname, surnames, respelt),
        title=names.title.take(sources(title)),
        surname=surnames,
        first_surname=names.first_surname.take(of_surname),
        suffix=names.suffix.take(sources(suffix)),
        tail=names.tail.take(kept),
    )


def _before(given: Coded, surname: Coded, places: Ints) -> Coded:
    """Less a last word that opens the surname of another copy: Ann Lloyd Baker, and A Lloyd-Baker."""
    typed = given.take(places).text()
    shorter = pc.replace_substring_regex(typed, r" \S+$", "")
    halves = pc.replace_substring_regex(surname.take(places).text(), r"[ -][^ -]+$|^[^ -]*$", "")
    is_twice = pc.equal(squeeze(pc.binary_join_element_wise(shorter, halves, "")), squeeze(typed))
    is_twice = pc.and_(is_twice, pc.not_equal(halves, ""))
    codes = given.codes.copy()
    codes[places[to_numpy(is_twice)]] = len(given.values) + np.arange(is_twice.true_count)
    return Coded(codes, pa.concat_arrays([given.values, shorter.filter(is_twice)]))


def _surname_sources(job: FinishedJob, people: People, surnames: Coded, anchor: Ints) -> Ints:
    """Two who were typed with one surname keep one spelling of it, for which their row has one vote."""
    sharing = people.is_partner & ~run_starts(people.row) & ~run_starts(surnames.codes) & surnames.filled
    second = np.flatnonzero(sharing)
    couples, joint = np.stack([anchor[second - 1], anchor[second]]), np.arange(len(anchor))
    np.minimum.at(joint, couples.max(axis=0), couples.min(axis=0))
    return _commonest(surnames.only(~sharing), joint[anchor], _surname_rank(job))


def _first_with(holds: Mask, person: Ints, otherwise: Ints | int) -> Ints:
    """For each mention, the first of its person's for which this holds."""
    first = np.full(len(person), len(person))
    np.minimum.at(first, person[holds], np.flatnonzero(holds))
    return np.where(first[person] < len(person), first[person], otherwise)


def _commonest(names: Coded, anchor: Ints, rank: Callable[[pa.Array], Ints]) -> Ints:
    """Of the mentions with one anchor, the one that best spells the anchor's name. `rank` breaks a tie of votes."""
    disputed = np.bincount(anchor[names.filled & (names.codes != names.codes[anchor])], minlength=len(anchor)) > 0
    voters = np.flatnonzero(disputed[anchor] & names.filled & names.filled[anchor])
    voters = voters[_spell_alike(names, voters, anchor[voters])]
    spelt = names.take(voters).compact()
    keys = spelt.recode(squeeze(spelt.values))
    own, detailed = keys.codes, spelt.matches(_WITH_DETAIL)
    spelling = number_rows([anchor[voters], own])
    votes = np.bincount(spelling)[spelling]
    first = first_of_each(spelling)[spelling]
    order = np.lexsort((~detailed, first, -rank(keys.values)[own], -votes))
    winner = np.arange(len(anchor))
    winner[anchor[voters]] = voters[lowest_in_group(anchor[voters], np.argsort(order))]
    return winner[anchor]


def _spell_alike(names: Coded, a: Ints, b: Ints) -> Mask:
    """The pairs that are spellings of one name. Kowalski and Kowalska are not, being a man's and a woman's."""
    alike: Mask = names.codes[a] == names.codes[b]
    one, other = (squeeze(names.take(side[~alike]).text()) for side in (a, b))
    slips = slips_between(one, other)
    endings = "(?:" + "|".join(name_words("gendered_ending")) + ")$"
    one_stem = to_numpy(pc.equal(*(pc.replace_substring_regex(side, endings, "-") for side in (one, other))))
    alike[~alike] = (slips == 0) | ((slips <= MOST_SLIPS) & ~one_stem)
    return alike


def _forename_rank(keys: pa.Array) -> Ints:
    return np.minimum(census().births_of(keys), COMMON_BIRTHS).astype(np.int64)


def _surname_rank(job: FinishedJob) -> Callable[[pa.Array], Ints]:
    """Known surnames rank alike, above the rest, which rank by how often the lists have them."""

    def rank(keys: pa.Array) -> Ints:
        parsed = job.fields.parsed.names.surname
        in_lists = parsed.counts()[places_in(keys, parsed.values)]
        return np.where(surname_table().count(keys) >= KNOWN_SURNAME, len(parsed), in_lists)

    return rank
