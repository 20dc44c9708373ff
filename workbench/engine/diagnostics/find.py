"""Finds the rows that fit one typed name or address, typos and short forms included."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from workbench.core.arrays import Floats, Ints, to_numpy
from workbench.core.coded import Coded, are_listed, share, strings
from workbench.core.progress import Progress
from workbench.engine.batch import Batch
from workbench.engine.cache import derived
from workbench.engine.prepare.fields import Fields
from workbench.engine.prepare.prepared import prepare_batch
from workbench.engine.scoring.comparers.text import Spellings
from workbench.locales import reading_as
from workbench.parsing.addresses.streets import standard_name
from workbench.parsing.names.forenames import equivalents
from workbench.parsing.phones import each_number
from workbench.parsing.text.folding import plain_words
from workbench.parsing.text.words import WordList, address_words, ambiguous_street_types, company_words, standard_forms
from workbench.settings.schema import Settings

MOST_FOUND = 500
_SEARCHED = (
    *("Title", "Forename", "Middle", "Surname", "PartnerForename", "PartnerSurname", "NormalisedCompany", "Flat"),
    *("Premise", "Building", "Street", "POBox", "Locality", "Town", "Region", "Postcode", "Phone", "Email"),
)
_BARRELS = ("first_barrel", "last_barrel")
_MOST_WORDS = 16
_NEAR = 0.7  # what a typo, short form or initial counts for, beside the word itself
_LEAST_SHARE = 0.6  # of the typed words
_MOST_BEHIND_BEST = 1.5  # words


def find(batch: Batch, settings: Settings, text: str, progress: Progress) -> Ints:
    """Rows that fit most of the words, best first. A key is not needed, so any of the row's fields will do."""
    fields = prepare_batch(batch, settings, progress).fields()
    with reading_as(fields.parsed.locales):
        idle = {*address_words("flat"), *address_words("box"), *address_words("box_prefix")}
        idle |= {*company_words("legal"), *company_words("weak_legal"), *company_words("none"), *company_words("noise")}
        typed = plain_words(text).split()[:_MOST_WORDS]
        words = [word for word in typed if word not in idle] or typed
        if len(words) > 1 and "".join(words).isdecimal():
            words = [each_number(strings([text]), fields.parsed.locale)[0][0].as_py() or "".join(words)]
        names = [(name, 0) for name in (*filter(fields.has, _SEARCHED), *_BARRELS)]
        names += [(name, place) for name, one in fields.parsed.contacts.items() for place in range(1, len(one.columns))]
        fit = np.zeros(len(fields), np.float32)
        for word in words:
            progress.check()
            fit += np.maximum.reduce([np.zeros_like(fit), *(_fit(fields, *name, word) for name in names)])
        rows = np.flatnonzero(fit > max(_LEAST_SHARE * len(words), fit.max(initial=0) - _MOST_BEHIND_BEST, 0))
        return rows[np.argsort(-fit[rows], kind="stable")[:MOST_FOUND]]


def _fit(fields: Fields, name: str, place: int, word: str) -> Floats:
    column, owner, words = _searchable(fields, name, place)
    stands_for = equivalents(WordList.edited("equivalents", fields.words)).stands_for
    same = {word, standard_name(word), standard_forms(WordList("business_words")).get(word, word)}
    same.add(ambiguous_street_types().get(word, word))
    related = set(stands_for.get(word, ())) | {form for form, formal in stands_for.items() if word in formal}
    fit = np.zeros(len(words.values), np.float32)
    if name.endswith("Forename"):
        fit[are_listed(words.values, related | {word[0]})] = _NEAR
        fit[to_numpy(pc.starts_with(words.values, word))] = _NEAR
    if word.isalpha():
        known, typed = share([Coded(np.arange(len(fit)), words.values), Coded.of(strings([word]))])
        fit[Spellings(known.values, fields.compare).typo(known.codes, np.repeat(typed.codes, len(fit)))] = _NEAR
    fit[are_listed(words.values, same)] = 1
    best = np.zeros(len(column.values), np.float32)
    np.maximum.at(best, owner, fit[words.codes])
    return best[column.codes]


@derived
def _searchable(fields: Fields, name: str, place: int) -> tuple[Coded, Ints, Coded]:
    """A column; then the words of each distinct value, and the value unspaced, each with the code of its value.

    A `place` after 0 asks for a further phone or email.
    """
    column = getattr(fields.parsed.names, name).compact() if name in _BARRELS else fields.coded(name)
    column = fields.parsed.contacts[name].columns[place] if place else column
    spaced = pc.ascii_upper(column.values)
    for mark in "@._-/":
        spaced = pc.replace_substring(spaced, mark, " ")
    split = pc.split_pattern(spaced, " ")
    owner = np.concatenate([to_numpy(pc.list_parent_indices(split)), np.arange(len(spaced))])
    return column, owner, Coded.of(pa.chunked_array([split.values, pc.replace_substring(spaced, " ", "")]))
