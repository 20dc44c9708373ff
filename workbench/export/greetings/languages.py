"""Chooses the language in which each piece of mail is worded."""

from dataclasses import dataclass
from functools import cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from workbench.core.arrays import Ints, Mask, first_of_each, number_rows, to_numpy
from workbench.core.coded import Coded
from workbench.core.roles import Role
from workbench.export.greetings.words import keys_of
from workbench.export.job import FinishedJob
from workbench.locales import Greetings, Lexicon, Locale, lexicons_in_use, lexicons_of, locale_of_country
from workbench.parsing.text.habits import in_script

_MOSTLY = 0.9  # of the rows; with so many in one language, the letter is taken to be written in it


@dataclass(frozen=True)
class Languages:
    greetings: list[Greetings]
    of_piece: Ints  # a place in `greetings`


def choose_languages(job: FinishedJob, rows: Ints, title: Coded, names: list[Coded]) -> Languages:
    """`title` is the first of each piece, and `names` hold some of its words, if it names anyone.

    A name in a script with greetings of its own gets those. Otherwise the title decides among the languages of the
    row's country and of the list's. Failing that the street does, and then the country's first language.
    """
    parsed = job.fields.parsed
    in_use = [one for one in lexicons_in_use() if one.greetings]
    country, title = parsed.country.take(rows), title.compact()
    locales = [locale_of_country(iso or parsed.home) for iso in country.values.to_pylist()]
    street, script = _by_street(job, rows, country, locales, in_use), _by_script(names, in_use)
    is_named = np.logical_or.reduce([one.filled for one in names])
    home = _spoken_in(parsed.locale)
    at_home = np.array([_spoken_in(one)[0] in home for one in locales])
    has_few_abroad = at_home.all() or parsed.country.counts()[at_home].sum() >= _MOSTLY * len(parsed.country)

    def choose(piece: int) -> Lexicon:
        if script[piece]:
            return in_use[script[piece] - 1]
        own = [*in_use[street[piece] - 1 : street[piece]], *_spoken_in(locales[country.codes[piece]])]
        spoken = [*home, *own] if has_few_abroad and own[0] not in home else [*own, *home]
        spoken = [one for one in spoken if not (one.script.letters and is_named[piece])]
        typed = keys_of(title.at(piece))
        usual, by_title = spoken[0], [one for one in spoken if typed & _courtesy_titles(_greetings(one))]
        if typed & keys_of(_greetings(usual).titles.borrowed):  # Mr is Monsieur, unless English comes first at home
            by_title = [one for one in home if one is usual or one in by_title]
        return by_title[0] if by_title else usual

    kind = number_rows([country.codes, title.codes, street, script, is_named])
    chosen = np.array([in_use.index(choose(piece)) for piece in first_of_each(kind)], np.int8)
    return Languages([_greetings(one) for one in in_use], chosen.take(kind))


def with_small_particles(job: FinishedJob, rows: Ints) -> Mask:
    """The rows of the countries whose first language writes de Vries, and not De Vries."""
    return job.fields.parsed.by_locale(lambda locale: _greetings(_spoken_in(locale)[0]).small_particle).take(rows)


def _greetings(lexicon: Lexicon) -> Greetings:
    assert lexicon.greetings
    return lexicon.greetings


@cache
def _spoken_in(locale: Locale) -> list[Lexicon]:
    """A country's own greetings come before those of its languages."""
    return [one for one in dict.fromkeys((locale, *lexicons_of([locale]))) if one.greetings]


@cache
def _courtesy_titles(greetings: Greetings) -> frozenset[str]:
    return keys_of(greetings.titles.male, greetings.titles.female, greetings.titles.either)


def _by_script(names: list[Coded], in_use: list[Lexicon]) -> Ints:
    """For each piece, its language's place counted from 1; or 0."""
    found = np.zeros(len(names[0]), np.int8)
    for number, one in enumerate(in_use, 1):
        for part in names if one.script.letters else ():
            if (holds := in_script(part.values, one.script)).true_count:
                found[part.look_up(to_numpy(holds))] = number
    return found


def _by_street(job: FinishedJob, rows: Ints, country: Coded, locales: list[Locale], in_use: list[Lexicon]) -> Ints:
    """As `_by_script`, in the countries of several languages. The earlier language wins where both have a sign."""
    found = np.zeros(len(rows), np.int8)
    for code, locale in enumerate(locales):
        spoken = _spoken_in(locale)
        if not any(_greetings(one).street_sign for one in spoken[1:]):
            continue
        pieces = np.flatnonzero(country.codes == code)
        lines = [line for role in (Role.ADDRESS, Role.STREET) for line in job.batch.cells(role)]
        for one in reversed(spoken):
            for line in lines if (sign := _greetings(one).street_sign) else ():
                signed = pc.match_substring_regex(line.take(pa.array(rows[pieces])), sign, ignore_case=True)
                found[pieces[to_numpy(signed)]] = in_use.index(one) + 1
    return found
