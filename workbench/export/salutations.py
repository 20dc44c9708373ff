"""Words the addressee and the salutation of each piece of mail, by filling in the locales' `greetings`.

People who share a surname are named together.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from string import Formatter

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from workbench.core.arrays import Ints, Mask, first_of_each, number_rows, offsets_of, run_starts, to_numpy
from workbench.core.coded import Coded, strings
from workbench.core.roles import NAME_ROLES
from workbench.export.addressees import People, people_of
from workbench.export.job import Columns, FinishedJob, words
from workbench.locales import Greetings, Locale, greetings_in_use, lexicons_in_use, lexicons_of, locale_named
from workbench.parsing.text.habits import in_script

MOST_NAMED = 3  # more of one surname are a family; more surnames are the residents


@dataclass(frozen=True)
class _Surnames:
    """People in runs: those of one piece who share a surname."""

    people: People
    run: Ints
    first: Mask
    last: Mask
    size: Ints

    @staticmethod
    def of(people: People) -> "_Surnames":
        first = run_starts(people.piece) | run_starts(people.surname_key)
        run = np.cumsum(first) - 1
        return _Surnames(people, run, first, np.roll(first, -1), np.bincount(run)[run])

    def all(self, holds: Mask) -> Mask:
        every: Mask = np.bincount(self.run[~holds], minlength=len(self.run))[self.run] == 0
        return every


@dataclass(frozen=True)
class _Naming:
    """Which parts of each person's name are written, in whatever language."""

    surnames: _Surnames
    family: Mask  # the person's run is named as a family, by its surname alone
    title: Coded
    others: list[Coded]

    def worded(self, greetings: Greetings, family: str, further_family: str, pieces: int) -> pa.Array:
        """The names of each piece. The two templates are for a family that opens the piece, and for any other."""
        runs, piece = self.surnames, self.surnames.people.piece
        title = self.title.map(lambda word: greetings.printed_titles.get(word, word))
        names = pc.ascii_ltrim(pc.binary_join_element_wise(*map(_spaced, [title, *self.others]), ""), " ")
        opens = run_starts(piece)
        joiner = np.select([opens, runs.first | runs.last], [0, 1], 2) * ~self.family
        # A family is written once, in the place of its last member.
        whole, opening_run = self.family & runs.last, opens[runs.first][runs.run]
        joiner[whole & ~opening_run] = 1
        surnames = names.filter(whole)
        families = pc.if_else(
            opening_run[whole], _fill(family, surname=surnames), _fill(further_family, surname=surnames)
        )
        names = pc.replace_with_mask(names, pa.array(whole), families)
        joiners = ["", greetings.before_last, greetings.between]
        nameless = to_numpy(pc.equal(names, ""))
        before = words([*joiners, *map(str.rstrip, joiners)], joiner + len(joiners) * nameless)
        offsets = offsets_of(np.bincount(piece, minlength=pieces)).astype(np.int32)
        each = pa.ListArray.from_arrays(offsets, pc.binary_join_element_wise(before, names, ""))
        return pc.ascii_ltrim_whitespace(pc.binary_join(each, ""))


@dataclass(frozen=True)
class _Pieces:
    """Whom each piece of mail is for."""

    addressed: _Naming
    greeted: _Naming
    unnamed: Mask
    companies: pa.Array  # of the unnamed pieces
    crowd: Mask
    unknown: Mask  # there is no one to greet, or it would be a guess

    def worded(self, greetings: Greetings) -> tuple[pa.Array, pa.Array]:
        """The addressees and the salutations."""
        pieces, family = len(self.unknown), greetings.family
        addressee = self.addressed.worded(greetings, family, greetings.further_family or family, pieces)
        stand_ins = pc.if_else(pc.equal(self.companies, ""), greetings.occupier, self.companies)
        addressee = pc.replace_with_mask(addressee, pa.array(self.unnamed), stand_ins)
        addressee = pc.if_else(self.crowd, greetings.residents, addressee)
        family = greetings.greeted_family or family
        names = self.greeted.worded(greetings, family, family, pieces)
        salutation = _fill(greetings.salutation, names=names, addressee=addressee)
        return addressee, pc.if_else(self.unknown, greetings.unknown, salutation)


def salutations(job: FinishedJob, rows: Ints) -> Columns:
    """The two added columns. A name is worded in the language of its script, and no name in that of the list."""
    pieces = _pieces(job, rows)
    own, for_latin = _greetings_of(locale_named(job.result.nationality))
    addressee, salutation = pieces.worded(for_latin)
    stand_ins = strings([for_latin.occupier, for_latin.residents])
    stand_in = pc.is_in(addressee, stand_ins)
    # A company cell that says only "The Occupier" names no one, in any language.
    pieces = replace(pieces, companies=pc.if_else(pc.is_in(pieces.companies, stand_ins), "", pieces.companies))
    for lexicon in lexicons_in_use():
        if lexicon.greetings and lexicon.script.letters:
            chosen = pc.or_(in_script(addressee, lexicon.script), pc.and_(stand_in, lexicon.greetings is own))
            if chosen.true_count:
                reworded = pieces.worded(lexicon.greetings)
                addressee = pc.if_else(chosen, reworded[0], addressee)
                salutation = pc.if_else(chosen, reworded[1], salutation)
    return [("dedupe_addressee", addressee), ("dedupe_salutation", salutation)]


def _greetings_of(locale: Locale) -> tuple[Greetings, Greetings]:
    """A locale's own greetings, and those that it uses for names in Latin letters."""
    lexicons = [one for one in (locale, *lexicons_of([locale])) if one.greetings]
    own, for_latin = lexicons[0].greetings, next(one.greetings for one in lexicons if not one.script.letters)
    assert own and for_latin
    return own, for_latin


def _pieces(job: FinishedJob, rows: Ints) -> _Pieces:
    people = people_of(job, rows)
    surnames = _Surnames.of(people)
    titled = people.title.filled & ~_has_title(people, lambda greetings: greetings.unspoken_titles)
    all_titled, several = surnames.all(titled), surnames.size > 1
    # Jr and Sr, or a Mr beside someone with no title, cannot be listed under one surname.
    listable = (all_titled | surnames.all(people.forename.filled)) & surnames.all(~people.suffix.filled)
    family = (surnames.size > MOST_NAMED) | (several & ~listable) | _typed_as_family(job, people, ~several)
    family &= people.surname.filled
    greeted, sure = _greeted(surnames, all_titled, family)

    count = np.bincount(people.piece[surnames.first], minlength=len(rows))
    crowd, unnamed = count > MOST_NAMED, count == 0
    guessed = np.bincount(people.piece[~sure], minlength=len(rows)) > 0
    addressed = _addressed(surnames, all_titled, family)
    return _Pieces(addressed, greeted, unnamed, _companies(job, rows[unnamed]), crowd, crowd | unnamed | guessed)


def _addressed(surnames: _Surnames, all_titled: Mask, family: Mask) -> _Naming:
    people = surnames.people
    # Mr J and Mrs Smith are written Mr and Mrs J Smith.
    wife = (surnames.size == 2) & surnames.last & all_titled & ~people.forename.filled
    wife &= _has_title(people, lambda greetings: greetings.wife_titles)
    forename = people.forename.take(np.arange(len(wife)) - wife).only(~np.roll(wife, -1))
    others = [forename.only(~family), people.surname.only(surnames.last), people.suffix.only(~family)]
    return _Naming(surnames, family, people.title.only(all_titled & ~family), others)


def _greeted(surnames: _Surnames, all_titled: Mask, family: Mask) -> tuple[_Naming, Mask]:
    """How each person is greeted, and whether that is more than a guess."""
    people, alone = surnames.people, surnames.size == 1
    in_full = surnames.all(people.forename.where(lambda names: pc.greater(pc.utf8_length(names), 1)))
    knighted = _has_title(people, lambda greetings: greetings.forename_titles)
    by_title = all_titled & surnames.all(~knighted & ~_repeats_title(surnames))
    as_knight = alone & knighted & in_full
    # "Dear Mr, Mrs and Miss Wilson" is not how anyone writes.
    family = family | (~alone & ~by_title & ~in_full) | (by_title & (surnames.size > 2))
    title = people.title.only((by_title | as_knight) & ~family)
    others = [people.forename.only(~by_title & ~family), people.surname.only(surnames.last & ~as_knight)]
    return _Naming(surnames, family, title, others), (by_title | in_full | family) & people.surname.filled


def _has_title(people: People, listed: Callable[[Greetings], Iterable[str]]) -> Mask:
    wanted = strings(title for greetings in greetings_in_use() for title in listed(greetings))
    return people.title.where(lambda titles: pc.is_in(titles, wanted))


def _repeats_title(surnames: _Surnames) -> Mask:
    several, repeats = np.flatnonzero(surnames.size > 1), np.zeros(len(surnames.run), bool)
    kind = number_rows([surnames.run[several], surnames.people.title.codes[several]])
    repeats[several] = first_of_each(kind)[kind] != np.arange(len(several))
    return repeats


def _typed_as_family(job: FinishedJob, people: People, alone: Mask) -> Mask:
    """The Pardew Family parses to a surname alone."""
    bare = np.flatnonzero(alone & ~people.title.filled & ~people.forename.filled)
    family = np.zeros(len(alone), bool)
    sign = "(?i)" + "|".join(one.family_sign for one in greetings_in_use() if one.family_sign)
    for column in (column for role in NAME_ROLES for column in job.batch.cells(role)):
        family[bare] |= to_numpy(pc.match_substring_regex(column.take(people.row[bare]), sign))
    return family


def _companies(job: FinishedJob, rows: Ints) -> pa.Array:
    """As typed, but without fillers and notes."""
    companies = job.fields.parsed.others.get("Company")
    return companies.take(rows).text() if companies else pa.repeat("", len(rows))


def _fill(template: str, **columns: pa.Array) -> pa.Array:
    """The template for each row, with the columns in the places that name them."""
    parts = [(text, columns[place] if place else "") for text, place, _, _ in Formatter().parse(template)]
    return pc.binary_join_element_wise(*(part for pair in parts for part in pair), "")


def _spaced(part: Coded) -> pa.Array:
    return pc.if_else(pc.equal(part.values, ""), "", pc.binary_join_element_wise(" ", part.values, "")).take(part.codes)
